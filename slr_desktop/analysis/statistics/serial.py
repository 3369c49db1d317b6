"""The order of the fitted rows in time, and how much less they tell when neighbours miss alike."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.statistics.series import series
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.column import Column
from slr_desktop.model.checking.residual_patterns import neighbour_correlation, without_bias
from slr_desktop.model.sample import Sample
from slr_desktop.support.arrays import Floats, Ints, Mask, spread_among
from slr_desktop.support.progress import blocks

_STRETCHES, _STRETCH_ROWS = 3, 5000
_MARKS = 10_000  # moments, sampled to place the stretches
_FEWEST_ROWS = 10
_EVIDENT = 1.645  # standard errors: one-sided, at 5%
_LEAST_CORRELATION = 0.1


@dataclass(frozen=True, eq=False)
class Runs:
    """Neighbouring rows in order of time, and the correlation of their misses."""

    sample: Sample
    correlation: float

    def inflation(self, source: int) -> float:
        """Of the variance of the slope along one input. Runs matter only as far as the input runs too."""
        values = self.sample.inputs[source]
        steps, spread = np.diff(values), float(values.var())
        persistence = 1 - float(np.mean(np.square(steps))) / (2 * spread) if spread else 0
        shared = self.correlation * max(persistence, 0)
        return (1 + shared) / (1 - shared)


@derived
def time_of(analysis: Analysis) -> Column | None:
    """Time as a predictor, or else a column of dates that the model does not use. Never the order of the file."""
    project = analysis.project
    table = project.full_table
    measured = [table[factor.column] for factor in project.model.numerics]
    if dates := [column for column in measured if column.kind is Kind.DATE]:
        return dates[0]
    if found := series(analysis):
        return table[analysis.design.predictors[found.predictor].name]
    dates = [column for column in table.columns if column.kind is Kind.DATE and not column.in_doubt]
    return next((column for column in dates if column.name not in project.model.columns), None)


def in_time_order(moments: Floats, categories: Sequence[Floats]) -> Ints:
    """Without the rows that have no time. Where moments repeat, each category is a series of its own."""
    known = np.flatnonzero(~np.isnan(moments))
    moments_repeat = len(known) >= 1.5 * len(np.unique(moments[known]))
    # Rows of one moment are shuffled, since a file that is sorted by the response would make them look alike.
    keys = [np.random.default_rng(0).random(len(moments)), moments, *(categories if moments_repeat else ())]
    return known[np.lexsort([key[known] for key in keys])]


def categories_in(analysis: Analysis, sample: Sample) -> list[Floats]:
    design = analysis.design
    return [sample.inputs[design.own_input(at)] for at, each in enumerate(design.predictors) if each.levels]


@derived
def runs(analysis: Analysis) -> Runs | None:
    """None unless the rows have a time, and neighbours evidently miss alike."""
    if (time := time_of(analysis)) is None or not analysis.has_residuals_to_check:
        return None
    rows = _neighbours(analysis, time)
    if len(rows) < _FEWEST_ROWS:
        return None
    sample = analysis.data.train[rows]
    residuals = sample.y - analysis.fit.predict(sample.inputs)
    if sample.weights is not None:
        residuals *= np.sqrt(sample.weights)
    if analysis.fitted.shares is not None:
        residuals *= analysis.fitted.shares[rows]
    correlation = without_bias(neighbour_correlation(residuals), analysis.fit.rows, trends=2)
    if correlation < max(_EVIDENT / math.sqrt(len(rows)), _LEAST_CORRELATION):
        return None
    return Runs(sample, correlation)


def _neighbours(analysis: Analysis, time: Column) -> Ints:
    """The fitted rows in order. Of very many, a few unbroken stretches, since a scattered sample has no neighbours."""
    moments, is_fitted = time.cells().numbers, analysis.data.rows.mask(RowSet.TRAIN)
    if analysis.fit.rows <= _STRETCHES * _STRETCH_ROWS:
        rows, in_table = np.arange(analysis.fit.rows), np.flatnonzero(is_fitted)
    else:
        rows, in_table = _rows_within(_stretches(moments, is_fitted), moments, is_fitted)
    return rows[in_time_order(moments[in_table], categories_in(analysis, analysis.data.train[rows]))]


def _stretches(moments: Floats, is_fitted: Mask) -> list[tuple[float, float]]:
    """The first and last moment of each."""
    marks = np.sort(moments[spread_among(is_fitted, _MARKS)])
    length = math.ceil(len(marks) * _STRETCH_ROWS / np.count_nonzero(is_fitted))
    starts = np.arange(_STRETCHES) * len(marks) // _STRETCHES + (len(marks) // _STRETCHES - length) // 2
    return [(marks[start], marks[start + length]) for start in starts]


def _rows_within(stretches: list[tuple[float, float]], moments: Floats, is_fitted: Mask) -> Ints:
    """Two lines, stretch after stretch: the places of its rows among the fitted ones, and in the table."""
    found: list[list[Ints]] = [[] for _ in stretches]
    passed = 0
    for block in blocks(len(moments)):
        fitted = np.flatnonzero(is_fitted[block])
        times = moments[block].take(fitted)
        for parts, (first, last) in zip(found, stretches, strict=True):
            within = np.flatnonzero((times >= first) & (times <= last))
            parts.append(np.array([passed + within, block.start + fitted[within]]))
        passed += len(fitted)
    return np.hstack([np.hstack(parts)[:, : 4 * _STRETCH_ROWS] for parts in found])
