"""The error on rows that a fit has not seen, and how much it depends on the luck of the split."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.statistics import checks
from slr_desktop.analysis.statistics.later_rows import own_backtest, typical_later_miss
from slr_desktop.model.checking import validation
from slr_desktop.model.checking.influence import influence
from slr_desktop.model.checking.metrics import in_own_units
from slr_desktop.model.fit import Fit
from slr_desktop.model.methods.ordinary import LeastSquares
from slr_desktop.model.sample import Sample
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import Floats, Ints, spread_rows

_MOST_SEEDS, _FEWEST_SEEDS = 200, 20
_MOST_JUDGED_ROWS, _JUDGED_CELLS = 200_000, 10_000_000
_AMPLE_ROWS_PER_COEFFICIENT = 200
_MOST_REFITTED_ROWS = 20_000
_REFIT_CELL_BUDGET = 1_500_000
_CELL_BUDGET = 40_000_000
_SOLVING_BUDGET = 2_000_000
_USUAL_TEST_PERCENT = 20


@dataclass(frozen=True, eq=False)
class SeedSpread:
    percent: float
    rmses: Floats  # for the seeds from 0 up, without those whose split cannot be fitted


class BesideTheMean(NamedTuple):
    own: float
    of_the_mean: float


def most_refitted_rows(analysis: Analysis, for_least_squares: int) -> int:
    """Least squares is refitted from summaries. Any other method starts from the rows each time."""
    return for_least_squares if isinstance(analysis.model.method, LeastSquares) else _MOST_REFITTED_ROWS


@derived
def typical_miss(analysis: Analysis) -> float:
    """The mean absolute miss on unseen rows, in the response's own units. NaN if no row can be spared."""
    miss = typical_later_miss(analysis) if is_judged_by_forecasts(analysis) else left_out_miss(analysis)
    return miss * analysis.model.honesty_factor


def is_judged_by_forecasts(analysis: Analysis) -> bool:
    """The unseen rows of a series are the later ones. But no backtest shows what a far-off date does to the fit."""
    tested = own_backtest(analysis)
    if tested is None or math.isnan(typical_later_miss(analysis)):
        return False
    return bool(np.diff(tested.schedule.moments).max() <= np.ptp(tested.schedule.moments) / 2)


@derived
def left_out_miss(analysis: Analysis) -> float:
    return mean_size(left_out_misses(analysis))


@derived
def judged_rows(analysis: Analysis) -> Ints:
    """Which of the fitted rows the misses are measured on."""
    return spread_rows(analysis.fit.rows, min(_MOST_JUDGED_ROWS, _JUDGED_CELLS // analysis.fit.basis.size))


@derived
def left_out_misses(analysis: Analysis) -> Floats:
    return unseen_misses(analysis.project, analysis.fit, analysis.data.train[judged_rows(analysis)])


@derived
def misses_beside_the_mean(analysis: Analysis) -> BesideTheMean:
    """Of the fit and of always guessing the mean, on the same left-out rows. Not those that the method discounts."""
    rows, own = judged_rows(analysis), left_out_misses(analysis)
    is_counted = ~np.isnan(own) & ~np.isin(rows, checks.discounted(analysis))
    y = analysis.data.train.y[rows[is_counted]]
    if len(y) < 2:
        return BesideTheMean(math.nan, math.nan)
    actual = np.exp(y) if analysis.design.response.logged else y
    # A fit that favours recent rows does not try to predict the old ones.
    only_forecasts = analysis.model.recency is not None and is_judged_by_forecasts(analysis)
    miss = typical_later_miss(analysis) if only_forecasts else mean_size(own[is_counted])
    of_the_mean = mean_size(actual - actual.mean()) * len(y) / (len(y) - 1)  # each row is left out of its mean
    return BesideTheMean(miss * analysis.model.honesty_factor, of_the_mean)


def unseen_misses(project: Project, fit: Fit, sample: Sample) -> Floats:
    """For some of the fitted rows: observed minus predicted without that row, in the response's own units.

    NaN for a row that the others cannot predict, such as the only one of its category.
    """
    method = project.model.method
    one_row_hardly_counts = fit.rows > _AMPLE_ROWS_PER_COEFFICIENT * fit.basis.size
    if isinstance(method, LeastSquares) or one_row_hardly_counts or len(sample) < fit.rows:
        residuals = influence(fit, sample, math.nan).left_out_residuals()
    else:
        residuals = validation.k_fold_residuals(method, fit.basis, sample, project.rows.split.seed)
    return in_own_units(sample.y, residuals, log_response=project.model.response.log)


def mean_size(misses: Floats) -> float:
    known = misses[~np.isnan(misses)]
    return float(np.abs(known).mean()) if len(known) else math.nan


@derived
def k_fold_rmse(analysis: Analysis) -> float:
    sample, seed = analysis.data.train, analysis.project.rows.split.seed
    if len(sample) > (most := most_refitted_rows(analysis, len(sample))):
        sample = sample[spread_rows(len(sample), most)]
    logged = analysis.design.response.logged
    return validation.k_fold_rmse(analysis.model.method, analysis.fit.basis, sample, seed, log_response=logged)


def mean_only_rmse(analysis: Analysis) -> float:
    """The leave-one-out error of always predicting the mean."""
    rows = analysis.train.rows
    return math.sqrt(analysis.train.total_squares * rows) / (rows - 1) if rows > 1 else math.nan


@derived
def seed_spread(analysis: Analysis) -> SeedSpread | None:
    """None when there are so many rows that it would be slow, and the split hardly matters."""
    rows, design, basis = analysis.data.rows, analysis.design, analysis.fit.basis
    method = analysis.model.method
    seeds = min(_MOST_SEEDS, _CELL_BUDGET // (len(rows) * (basis.size + 4)), _SOLVING_BUDGET // basis.size**2)
    if not isinstance(method, LeastSquares):
        seeds = min(seeds, 2 * _FEWEST_SEEDS, _REFIT_CELL_BUDGET // (len(rows) * basis.size))
    if seeds < _FEWEST_SEEDS:
        return None
    used = rows[np.flatnonzero(rows.in_use())]
    sample = design.sample(used)
    if sample.weights is not None:
        sample = sample[np.flatnonzero(sample.weights > 0)]
    percent = analysis.project.rows.split.percent or _USUAL_TEST_PERCENT
    rmses = validation.split_rmses(method, basis, sample, percent, range(seeds), log_response=design.response.logged)
    return SeedSpread(percent, rmses[np.isfinite(rmses)])
