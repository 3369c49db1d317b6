"""Refits a series as it stood at earlier moments, and records how each fit missed the rows that came next."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.model.basis import Basis
from slr_desktop.model.checking.residual_patterns import neighbour_correlation
from slr_desktop.model.sample import Sample
from slr_desktop.model.summary import triangle_of
from slr_desktop.support.arrays import Floats, Ints, Mask, spread_rows
from slr_desktop.support.progress import checkpoint

_MOST_CUTS = 24
_FIRST_CUT = 0.4  # as a share of the rows
_FEWEST_FITTED = 4
_SIGNIFICANT = 1.7  # standard errors of a correlation, one-sided
_ALL_ROWS_UP_TO = 4000
_ROWS_BESIDE_A_CUT = 200
# A column that the earlier rows say nothing about gets no coefficient, and a vast leverage wherever it matters.
_RIDGE, _MOST_LEVERAGE = 1e-9, 1e12


@dataclass(frozen=True, eq=False)
class Schedule:
    """The rows and cuts of a backtest. Models that share a schedule are compared fairly."""

    rows: Ints  # places in time order. A long series is thinned, except near the cuts
    moments: Floats
    counts: Floats  # how many rows of the series each stands for
    cuts: Ints  # how many of `rows` each fit knows

    @classmethod
    def of(cls, moments: Floats) -> "Schedule":
        """`moments` are in order."""
        count = len(moments)
        first = max(math.ceil(_FIRST_CUT * count), _FEWEST_FITTED)
        wanted = np.linspace(first, count - 1, _MOST_CUTS if first < count else 0).round().astype(int)
        cuts = np.unique(np.searchsorted(moments, moments[wanted]))  # rows of one moment stay together
        cuts = cuts[cuts >= _FEWEST_FITTED]
        if count <= _ALL_ROWS_UP_TO:
            return cls(np.arange(count), moments, np.ones(count), cuts)
        ladder = np.unique(np.geomspace(1, count / _MOST_CUTS, _ROWS_BESIDE_A_CUT).astype(int))
        beside = np.add.outer(cuts, np.concatenate([-ladder, ladder - 1])).ravel()
        rows = np.union1d(spread_rows(count, _ALL_ROWS_UP_TO), beside.clip(0, count - 1))
        return cls(rows, moments[rows], np.gradient(rows.astype(float)), np.searchsorted(rows, cuts))

    def mean_size(self, misses: Floats, judged: Mask) -> float:
        """Of the judged forecasts, each counted for the rows that it stands for."""
        counts = np.broadcast_to(self.counts, misses.shape)
        return float(np.average(np.abs(misses[judged]), weights=counts[judged]))


@dataclass(frozen=True, eq=False)
class Backtest:
    """Each table has a line for each cut and a column for each row of the schedule. NaN marks what was not forecast."""

    schedule: Schedule
    basis: Basis
    sample: Sample
    forecasts: Floats  # on the model's scale
    leverages: Floats  # what each forecast's own variance would be beside the row's, if the textbook were right

    @property
    def horizons(self) -> Floats:
        """How far each row lies beyond the last that the fit knew."""
        return self.schedule.moments - self.schedule.moments[self.schedule.cuts - 1, None]

    def wanders(self, known: int) -> bool:
        """Whether neighbouring moments miss alike, in one plain fit to so many of the first rows."""
        sample = self.sample[:known]
        matrix, y = self.basis.matrix(sample.inputs).T, sample.y - self.basis.offset
        residuals = y - matrix @ np.linalg.lstsq(matrix, y, rcond=None)[0]
        _, moment_of_each = np.unique(self.schedule.moments[:known], return_inverse=True)
        totals = np.bincount(moment_of_each, residuals).astype(float)
        return neighbour_correlation(totals) > _SIGNIFICANT / math.sqrt(len(totals))


def backtest(schedule: Schedule, basis: Basis, sample: Sample, halving: float = math.inf) -> Backtest:
    """By least squares. `sample` has the schedule's rows, and a row's weight halves with each `halving` of its age."""
    matrix = basis.matrix(sample.inputs)
    weights = schedule.counts if sample.weights is None else schedule.counts * sample.weights / sample.weights.mean()
    rows = (np.vstack([matrix, sample.y - basis.offset]) * np.sqrt(weights)).T
    ridge = _RIDGE * np.eye(basis.size + 1)
    forecasts = np.full((len(schedule.cuts), len(sample)), np.nan)
    leverages = forecasts.copy()
    triangle: Floats = ridge
    known = 0
    for line, cut in enumerate(schedule.cuts.tolist()):
        checkpoint()
        now, before = schedule.moments[cut - 1], schedule.moments[max(known - 1, 0)]
        fading = np.exp2((schedule.moments[known:cut, None] - now) / halving / 2)
        faded = triangle * 2 ** ((before - now) / halving / 2)
        triangle, known = triangle_of(np.vstack([faded, rows[known:cut] * fading, ridge])), cut
        if cut <= basis.size:
            continue
        whitened = np.linalg.inv(triangle[:-1, :-1]).T @ matrix[:, cut:]
        leverages[line, cut:] = np.einsum("ij,ij->j", whitened, whitened)
        is_known = leverages[line, cut:] < _MOST_LEVERAGE
        forecasts[line, cut:] = np.where(is_known, triangle[:-1, -1] @ whitened + basis.offset, np.nan)
    return Backtest(schedule, basis, sample, forecasts, leverages * weights / schedule.counts)


@dataclass(frozen=True, eq=False)
class Growth:
    """A miss at a distance d has a variance of a + b·d + c·d²: noise, a wandering level and a wrong slope."""

    unit: float  # of distance
    terms: Floats

    @classmethod
    def of(cls, distances: Floats, misses: Floats, weights: Floats) -> "Growth":
        """By maximum likelihood, in multiplicative steps that keep each term above zero."""
        unit, size = float(distances.max()), float(np.abs(misses).max())
        if not (unit and size):
            return cls(1, np.zeros(3))
        powers, squares = np.vander(distances / unit, 3), np.square(misses / size) + 1e-12
        terms = squares.mean() / powers.mean(axis=0) / 3
        for _ in range(100):
            variances = powers @ terms
            terms *= (weights * squares / variances**2) @ powers / ((weights / variances) @ powers)
        return cls(unit, terms * size**2)

    def deviations(self, distances: Floats) -> Floats:
        deviations: Floats = np.sqrt(np.polyval(self.terms, distances / self.unit))
        return deviations
