"""Ranges that widen with the time from the latest fitted row."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.statistics.estimates import range_t
from slr_desktop.analysis.statistics.later_rows import own_backtest
from slr_desktop.analysis.statistics.series import series
from slr_desktop.model.checking.backtest import Growth
from slr_desktop.model.sample import Sample
from slr_desktop.support.arrays import Floats, spread_rows

_MOST_MISSES = 20_000
_AS_THE_TEXTBOOK_EXPECTS = 1.15  # the most by which forecasts may miss more than it says
_FEWEST_TO_CONFIRM = 40  # rows. A shorter series may wander without showing it
# Backtests overlap, so they hold few independent misses, and fewer the further ahead they look.
_FEWEST_DEGREES, _MOST_DEGREES = 4, 8
_NEAR = 0.15  # as a share of the longest horizon


@dataclass(frozen=True, eq=False)
class DistantRanges:
    """For moments on one side of the latest fitted row."""

    predictor: int
    last: float
    growth: Growth

    def margins(self, distances: Floats, level: float) -> Floats:
        near, far = range_t(_MOST_DEGREES, level), range_t(_FEWEST_DEGREES, level)
        t = far + (near - far) * np.exp(-distances / self.growth.unit / _NEAR)
        margins: Floats = t * self.growth.deviations(distances)
        return margins


def ranges_ahead(analysis: Analysis, scatter: float) -> DistantRanges | None:
    found, tested = series(analysis), own_backtest(analysis)
    if found is None or tested is None:
        return None
    schedule = tested.schedule
    sample = analysis.design.sample(found.rows[found.order[schedule.rows]], by_recency=False)
    misses = _at_weight_one(sample, tested.forecasts)
    cuts, rows = np.nonzero(np.isfinite(misses))
    chosen = spread_rows(len(cuts), _MOST_MISSES)
    cuts, rows = cuts[chosen], rows[chosen]
    horizons, last = tested.horizons[cuts, rows], float(found.moments[-1])
    size = math.sqrt(np.mean(misses[cuts, rows] ** 2 / (1 + tested.leverages[cuts, rows])))
    is_as_expected = size <= _AS_THE_TEXTBOOK_EXPECTS * scatter and not analysis.model.recency
    if is_as_expected and len(schedule.rows) >= _FEWEST_TO_CONFIRM and not tested.wanders(len(schedule.rows)):
        return DistantRanges(found.predictor, last, Growth(1, np.zeros(3)))  # which leaves the textbook's margin
    # Each doubling of the horizon has the same say, and the last cut has four times that of the first.
    weights = schedule.counts[rows] / horizons * 4 ** (cuts / len(schedule.cuts))
    return DistantRanges(found.predictor, last, Growth.of(horizons, misses[cuts, rows], weights))


def ranges_behind(analysis: Analysis) -> DistantRanges | None:
    design = analysis.design
    if (time := design.recent_by) is None:
        return None
    predictor = design.positions[time.name]
    rows = analysis.data.rows.some(RowSet.TRAIN, _MOST_MISSES)
    sample, ages = design.sample(rows, by_recency=False), time.high - rows.predictors[predictor]
    misses = _at_weight_one(sample, analysis.fit.predict(sample.inputs))
    return DistantRanges(predictor, time.high, Growth.of(ages, misses, np.ones(len(ages))))


def _at_weight_one(sample: Sample, predicted: Floats) -> Floats:
    misses = sample.y - predicted
    return misses if sample.weights is None else misses * np.sqrt(sample.weights)
