"""The limits of the ranges for a block of cases, on the model's scale."""

from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction.ranges import LearnedRanges, RangeKind
from slr_desktop.analysis.prediction.spread_ranges import SpreadRanges
from slr_desktop.analysis.statistics.estimates import range_t
from slr_desktop.model import uncertainty
from slr_desktop.model.methods.method import Inference
from slr_desktop.support.arrays import Floats, Ints, Mask


@dataclass(frozen=True, eq=False)
class CaseBlock:
    plain: list[Floats]
    inputs: list[Floats]
    centre: Floats
    weights: Floats | float
    is_outside: Mask


def case_limits(
    analysis: Analysis, inference: Inference, learned: LearnedRanges, cases: CaseBlock
) -> tuple[list[Floats], Ints]:
    """Low and high for one case and then for the average, and the kind of each range."""
    t, centre = range_t(analysis.fit.degrees_of_freedom, analysis.model.level), cases.centre
    variances = uncertainty.mean_variances(analysis.fit, inference.root, cases.inputs)
    own_variance = inference.scatter**2 / cases.weights
    mean_margin, margin = t * np.sqrt(variances), t * np.sqrt(variances + own_variance)
    kinds = np.full(len(centre), RangeKind.SPREAD if learned.spread else RangeKind.TEXTBOOK, np.int8)
    low: Floats = centre - margin
    high: Floats = centre + margin
    if learned.spread:
        low, high = _following_the_misses(learned.spread, cases, variances, t)

    for distant, direction, kind in ((learned.behind, -1, RangeKind.SPREAD), (learned.ahead, 1, RangeKind.BACKTEST)):
        if distant is None:
            continue
        distances = direction * (cases.plain[distant.predictor] - distant.last)
        applies = distances > 0
        if not applies.any():
            continue
        at_weight_one = distant.margins(np.maximum(distances, 0), analysis.model.level)
        wider = np.maximum(at_weight_one / np.sqrt(cases.weights), margin)
        low, high = np.where(applies, centre - wider, low), np.where(applies, centre + wider, high)
        # Whatever the cases' own scatter does not explain is doubt about their average.
        wider_mean = np.fmax(np.sqrt(wider**2 - t**2 * own_variance), mean_margin)
        mean_margin = np.where(applies, wider_mean, mean_margin)
        kinds[applies] = kind
    return [low, high, centre - mean_margin, centre + mean_margin], kinds


def _following_the_misses(spread: SpreadRanges, cases: CaseBlock, variances: Floats, t: float) -> tuple[Floats, Floats]:
    below, above = (limit / np.sqrt(cases.weights) for limit in spread.limits(cases.centre, cases.inputs))
    further_doubt = t**2 * np.maximum(variances - spread.known_variance, 0)
    # The range always reaches the prediction.
    low = cases.centre - np.sqrt(np.minimum(below, 0) ** 2 + further_doubt)
    high = cases.centre + np.sqrt(np.maximum(above, 0) ** 2 + further_doubt)
    if not spread.is_never_negative:
        return low, high
    # A temperature that is above zero in every row may yet cross it elsewhere.
    may_cross = high <= 0
    if not spread.is_bounded:
        may_cross |= cases.is_outside
    floor = np.where(may_cross, -np.inf, 0)
    return np.maximum(low, floor), high
