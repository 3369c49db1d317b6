"""Where the misses of a fit lie and how far they reach, as smooth functions of one guiding value."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from slr_desktop.model.checking.residual_patterns import skewness
from slr_desktop.model.ranks import ranks
from slr_desktop.support.arrays import Floats

_KNOTS = 8
_TABLE_POINTS = 4 * (_KNOTS - 1) + 1
SIGNIFICANT = 2.8  # standard errors: a chance of about 1 in 200
_LEAST_SKEW = 0.25
LEAST_CORRELATION = 0.05
# How many rows' worth of evidence it takes to bend each curve.
_STIFFNESS_OF_CENTRE, _STIFFNESS_OF_SIZE, _STIFFNESS_OF_A_SIDE = 5, 15, 30
_STEPS, _BENDS = (np.diff(np.eye(_KNOTS), order, axis=0) for order in (1, 2))


@dataclass(frozen=True, eq=False)
class Spread:
    """The limits of a miss, tabulated along the guide."""

    guide: Floats
    low: Floats
    high: Floats

    def limits(self, guide: Floats) -> tuple[Floats, Floats]:
        """Beyond the table, a fan goes on opening, and never closes."""
        both = np.interp(guide, self.guide, self.low + 1j * self.high)  # finding the place is the slow part: do it once
        widths, span = self.high - self.low, self.guide[-1] - self.guide[0]
        opening = (widths[-1] - widths[0]) / span if span else 0.0
        beyond = guide - self.guide[-1] if opening > 0 else guide - self.guide[0]
        extra = np.maximum(opening * beyond, 0) / 2
        return both.real - extra, both.imag + extra


def fan_clarity(guide: Floats, misses: Floats) -> float:
    """How clearly the size of a miss goes with the guide. Above 1, it is both real and large enough to matter."""
    order, sizes = ranks(guide), np.abs(misses)
    if not (np.ptp(order) and np.ptp(sizes)):
        return 0.0
    least = max(SIGNIFICANT / math.sqrt(len(misses)), LEAST_CORRELATION)
    return abs(float(np.corrcoef(order, sizes)[0, 1])) / least


def is_skewed(misses: Floats) -> bool:
    inner = np.sort(misses)[1:-1]  # one wild row is no pattern
    return abs(skewness(inner)) > max(SIGNIFICANT * math.sqrt(6 / len(misses)), _LEAST_SKEW)


def learn_spread(guide: Floats, misses: Floats, level: float) -> Spread:
    """`misses` are those of each row under a fit to the others, and `level` is a percentage."""
    unit = float(np.abs(misses).mean())
    misses, places = misses / unit, _places(guide)
    hats = _hats(places)
    centre, about = _centre(hats, misses)
    size = _log_size(hats, np.abs(about), _STIFFNESS_OF_SIZE)
    scaled = about / np.exp(hats @ size)

    order = np.argsort(guide)
    tabulated = np.linspace(0, 1, _TABLE_POINTS)
    table = _hats(tabulated)
    limits = []
    for sign in (-1, 1):
        on_this_side = sign * scaled > 0
        side = _log_size(hats[on_this_side], sign * scaled[on_this_side], _STIFFNESS_OF_A_SIDE)
        reach = _upper_limit(sign * scaled / np.exp(hats @ side), level)
        limits.append(unit * (table @ centre + sign * reach * np.exp(table @ (size + side))))
    return Spread(np.interp(tabulated, places[order], guide[order]), *limits)


def _places(guide: Floats) -> Floats:
    """From 0 to 1. Ranks alone would crush a long tail, and values alone the crowd beside it."""
    if not np.ptp(guide):
        return np.full(len(guide), 0.5)
    order = ranks(guide)
    places: Floats = ((order - order.min()) / np.ptp(order) + (guide - guide.min()) / np.ptp(guide)) / 2
    return places


def _hats(places: Floats) -> Floats:
    """A column for each knot of a broken line."""
    hats: Floats = np.maximum(1 - np.abs(places[:, None] * (_KNOTS - 1) - np.arange(_KNOTS)), 0)
    return hats


def _centre(hats: Floats, misses: Floats) -> tuple[Floats, Floats]:
    """A broken line near the median miss, and each miss about the line that the other rows give."""
    sizes = np.exp(hats @ _log_size(hats, np.abs(misses), _STIFFNESS_OF_SIZE))
    penalty = _STIFFNESS_OF_CENTRE * _BENDS.T @ _BENDS + np.eye(_KNOTS)
    centre: Floats = np.zeros(_KNOTS)
    for _ in range(8):
        weights = np.square(sizes.mean() / sizes) / np.maximum(np.abs(misses - hats @ centre) / sizes, 0.5)
        inverse = np.linalg.inv((hats.T * weights) @ hats + penalty)
        centre = inverse @ (hats.T @ (weights * misses))
    leverages = np.einsum("ij,ij->i", hats @ inverse, hats) * weights
    return centre, (misses - hats @ centre) / (1 - np.minimum(leverages, 0.5))


def _log_size(hats: Floats, sizes: Floats, stiffness: float) -> Floats:
    """A penalised gamma regression, by Fisher scoring."""
    if not sizes.any():
        return np.zeros(_KNOTS)
    sizes = np.maximum(sizes, sizes.mean() / 1000)
    penalty = stiffness * _BENDS.T @ _BENDS + 0.3 * _STEPS.T @ _STEPS
    inverse = np.linalg.inv(hats.T @ hats + penalty)
    knots: Floats = np.full(_KNOTS, math.log(sizes.mean()))
    for _ in range(25):
        step = inverse @ (hats.T @ (sizes * np.exp(-hats @ knots) - 1) - penalty @ knots)
        knots += step.clip(-1, 1)
        if np.abs(step).max() < 1e-3:
            break
    return knots


def _upper_limit(scaled: Floats, level: float) -> float:
    """The order statistic that a new miss passes no more often than it should. Their mean size is about 1."""
    tail, count = (100 - level) / 200, len(scaled)
    from_the_top = math.floor((count + 1) * tail + 1e-9)
    if from_the_top:
        return float(np.partition(scaled, -from_the_top)[-from_the_top])
    z = -NormalDist().inv_cdf(tail)
    bell_shaped = z * (1 + (z**2 + 1) / (2 * count)) * math.sqrt(math.pi / 2)  # about Student's t, in mean sizes
    return max(float(scaled.max()), bell_shaped)  # too few rows to show so far a tail
