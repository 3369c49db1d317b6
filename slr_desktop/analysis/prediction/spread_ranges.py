"""Ranges that follow the misses, where those fan out, are skewed, or differ from group to group."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.model import uncertainty
from slr_desktop.model.checking import spread
from slr_desktop.model.checking.influence import FULL_LEVERAGE, residuals_and_leverages
from slr_desktop.model.sample import Sample
from slr_desktop.support.arrays import Floats, spread_rows
from slr_desktop.support.deferred import special

_FEWEST_ROWS, _MOST_ROWS = 20, 20_000
_MOST_GUIDES = 30
_HANDICAP_OF_AN_INPUT = 1.25
_EXPECTED_BELOW_ZERO = 5  # the chance of seeing none is then under 1%


@dataclass(frozen=True, eq=False)
class LevelSizes:
    """How large the misses are at each level of one input, beside the others."""

    source: int
    sizes: dict[float, float]

    def at(self, inputs: Sequence[Floats]) -> Floats:
        return np.asarray(np.interp(inputs[self.source], list(self.sizes), list(self.sizes.values())))


@dataclass(frozen=True, eq=False)
class SpreadRanges:
    spread: spread.Spread
    guide: int | None  # the input that the misses change with, or None for the fitted value
    levels: LevelSizes | None
    known_variance: float  # the largest of a fitted value among the rows, which the misses already allow for
    is_never_negative: bool  # among the fitted rows
    is_bounded: bool  # so many rows come so near to zero that it must be a bound

    def limits(self, centre: Floats, inputs: Sequence[Floats]) -> tuple[Floats, Floats]:
        """Of the miss of a case of weight 1."""
        low, high = self.spread.limits(centre if self.guide is None else inputs[self.guide])
        sizes = self.levels.at(inputs) if self.levels else 1
        return low * sizes, high * sizes


def spread_ranges(analysis: Analysis) -> SpreadRanges | None:
    """None where the textbook's assumptions hold, or there are too few rows to tell."""
    inference, train = analysis.inference, analysis.data.train
    sample = train[spread_rows(len(train), _MOST_ROWS)]
    residuals, leverage = residuals_and_leverages(analysis.fit, sample)
    kept = np.flatnonzero(leverage < FULL_LEVERAGE)
    if inference is None or len(kept) < _FEWEST_ROWS or analysis.fit.degrees_of_freedom < _FEWEST_ROWS / 2:
        return None
    sample, remaining = sample[kept], 1 - leverage[kept]
    fitted = analysis.fit.predict(sample.inputs)
    precisions = 1 if sample.weights is None else np.sqrt(sample.weights)
    even = residuals[kept] * precisions / np.sqrt(remaining)  # all alike, if the textbook is right
    if not even.any():
        return None

    guide, fans_out = _guide(analysis, sample, fitted, even)
    response = analysis.design.response
    is_never_negative = response.low >= 0 and not response.logged
    below_zero = special.ndtr(-fitted * precisions / inference.scatter).sum() if is_never_negative else 0
    avoids_zero = below_zero > max(_EXPECTED_BELOW_ZERO, len(sample) / 200)
    misses = even / np.sqrt(remaining)
    along = fitted if guide is None else sample.inputs[guide]
    if fans_out or spread.is_skewed(even) or avoids_zero:
        learned = spread.learn_spread(along, misses, analysis.model.level)
        low, high = learned.limits(along)
        levels = _level_sizes(analysis, sample, even / (high - low))  # what the guide leaves unexplained
    elif (levels := _level_sizes(analysis, sample, even)) is None:
        return None
    if levels:
        learned = spread.learn_spread(along, misses / levels.at(sample.inputs), analysis.model.level)
    known_variance = float(uncertainty.mean_variances(analysis.fit, inference.root, sample.inputs).max())
    return SpreadRanges(learned, guide, levels, known_variance, is_never_negative, bool(avoids_zero))


def _guide(analysis: Analysis, sample: Sample, fitted: Floats, misses: Floats) -> tuple[int | None, bool]:
    """What the size of a miss goes with, and whether it clearly does. An input must well outdo the fitted value."""
    clarity: dict[int | None, float] = {None: spread.fan_clarity(fitted, misses)}
    numbers = [source for source, each in enumerate(analysis.design.inputs) if not each.levels]
    for source in numbers[:_MOST_GUIDES]:
        clarity[source] = spread.fan_clarity(sample.inputs[source], misses) / _HANDICAP_OF_AN_INPUT
    guide = max(clarity, key=clarity.__getitem__)
    return (guide, True) if clarity[guide] > 1 else (None, False)


def _level_sizes(analysis: Analysis, sample: Sample, misses: Floats) -> LevelSizes | None:
    """For the first category or season in which they differ."""
    for source, each in enumerate(analysis.design.inputs):
        if each.levels and (sizes := _sizes_by_level(sample.inputs[source], misses)):
            return LevelSizes(source, sizes)
    return None


def _sizes_by_level(levels: Floats, misses: Floats) -> dict[float, float]:
    """The relative size of a miss at each level. Empty unless they differ, by Levene's test."""
    names, places, counts = np.unique(levels, return_inverse=True, return_counts=True)
    sizes = np.abs(misses) / np.abs(misses).mean()
    means = np.bincount(places, sizes) / counts
    between, within = float(counts @ (means - 1) ** 2), float(np.square(sizes - means[places]).sum())
    if not (1 < len(names) <= len(misses) / 5 and within):
        return {}
    f = between / (len(names) - 1) / (within / (len(misses) - len(names)))
    is_real = special.fdtrc(len(names) - 1, len(misses) - len(names), f) < 2 * special.ndtr(-spread.SIGNIFICANT)
    if not is_real or between < spread.LEAST_CORRELATION**2 * within:
        return {}
    shrunk = (counts * means + 4) / (counts + 4)  # a level of few rows is taken to be like the rest
    return dict(zip(names.tolist(), shrunk.tolist(), strict=True))
