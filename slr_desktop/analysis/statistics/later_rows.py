"""How a model of a series does on the rows that come after those it was fitted to."""

import math
from dataclasses import replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.design import Design
from slr_desktop.analysis.statistics.series import Series, series
from slr_desktop.model.basis import Basis
from slr_desktop.model.checking.backtest import Backtest, Schedule, backtest
from slr_desktop.support.arrays import Floats

_JUDGED_AHEAD = 0.125  # a forecast is judged up to this share of the series' length ahead
_FEWEST_CUTS = 3


@derived
def own_backtest(analysis: Analysis) -> Backtest | None:
    """None unless the rows are a series, and enough of one to refit."""
    if (found := series(analysis)) is None:
        return None
    tested = backtest_of(analysis, analysis.design, found, Schedule.of(found.moments))
    forecasting_cuts = np.count_nonzero(np.isfinite(tested.forecasts).any(axis=1))
    return tested if forecasting_cuts >= _FEWEST_CUTS else None


@derived
def typical_later_miss(analysis: Analysis) -> float:
    """The mean absolute miss of its forecasts, in the response's own units. NaN without a backtest."""
    tested = own_backtest(analysis)
    return math.nan if tested is None else mean_miss(analysis.design, tested)


def backtest_of(analysis: Analysis, design: Design, found: Series, schedule: Schedule) -> Backtest:
    """For any design of the analysis's rows. Rows that a robust line discounts are discounted in every refit."""
    rows = found.order[schedule.rows]
    sample = design.sample(found.rows[rows], by_recency=False)
    if (shares := analysis.fitted.shares) is not None:
        sample = replace(sample, weights=shares[rows] if sample.weights is None else shares[rows] * sample.weights)
    return backtest(schedule, Basis.suited_to(sample, design.columns), sample, design.halving)


def mean_miss(design: Design, tested: Backtest) -> float:
    """In the response's own units."""
    misses = judged_misses(design, tested)
    is_judged = ~np.isnan(misses)
    return tested.schedule.mean_size(misses, is_judged) if is_judged.any() else math.nan


def judged_misses(design: Design, tested: Backtest) -> Floats:
    moments, decode = tested.schedule.moments, design.response.decode
    share = max(_JUDGED_AHEAD, 2.5 / len(np.unique(moments)))  # in a short series, two periods
    is_near = tested.horizons <= share * (moments[-1] - moments[0])
    return np.where(is_near, decode(tested.sample.y) - decode(tested.forecasts), np.nan)
