"""Per-row diagnostics and tests of the residuals. They take a pass over the rows, so they come after the line."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.statistics.estimates import residual_scatter
from slr_desktop.analysis.statistics.shapiro_wilk import shapiro_wilk_p
from slr_desktop.model.basis import INTERCEPT
from slr_desktop.model.checking import residual_patterns, validation
from slr_desktop.model.checking.influence import Influence, influence
from slr_desktop.model.methods.robust import DISCOUNTED_SHARE
from slr_desktop.support.arrays import NO_ROWS, Floats, Ints, all_marked_rows, marked_rows
from slr_desktop.support.deferred import special


@dataclass(frozen=True)
class Checks:
    loo_rmse: float = math.nan
    durbin_watson: float = math.nan
    breusch_pagan_p: float = math.nan
    shapiro_p: float = math.nan


@derived
def row_influence(analysis: Analysis) -> Influence:
    return influence(analysis.fit, analysis.data.train, residual_scatter(analysis), analysis.fitted.shares)


@derived
def train_rows(analysis: Analysis) -> Ints:
    """The table row of each fitted row."""
    return all_marked_rows(analysis.data.rows.mask(RowSet.TRAIN))


def table_rows(analysis: Analysis, fitted: Ints) -> Ints:
    """The table rows of some of the fitted rows, which are given in ascending order."""
    rows = analysis.data.rows
    return fitted if analysis.fit.rows == len(rows) else marked_rows(rows.mask(RowSet.TRAIN), fitted)


@derived
def discounted(analysis: Analysis) -> Ints:
    """Which of the fitted rows the method gave little or no weight."""
    shares = analysis.fitted.shares
    return NO_ROWS if shares is None else np.flatnonzero(shares < DISCOUNTED_SHARE)


def weighted_residuals(analysis: Analysis) -> Floats:
    residuals, weights = row_influence(analysis).residuals, analysis.data.train.weights
    return residuals if weights is None else residuals * np.sqrt(weights)


@derived
def durbin_watson(analysis: Analysis) -> float:
    return residual_patterns.durbin_watson(weighted_residuals(analysis))


@derived
def breusch_pagan_p(analysis: Analysis) -> float:
    columns = [product for product in analysis.fit.basis.columns if product != INTERCEPT]
    levels = [product for product in columns if product[0].level is not None]
    if levels and not analysis.model.intercept:  # a full set of levels already holds the constant
        columns.remove(levels[0])
    statistic = residual_patterns.breusch_pagan(
        [INTERCEPT, *columns], analysis.data.train, weighted_residuals(analysis)
    )
    return float(special.chdtrc(len(columns), statistic))


@derived
def leave_one_out_rmse(analysis: Analysis) -> float:
    if not analysis.fitted.is_least_squares:
        return math.nan  # only least squares has a way to it without a fit for each row
    logged = analysis.design.response.logged
    return validation.leave_one_out_rmse(row_influence(analysis), analysis.data.train, log_response=logged)


@derived
def checks(analysis: Analysis) -> Checks:
    if not analysis.has_residuals_to_check:
        return Checks()
    shapiro_p = shapiro_wilk_p(weighted_residuals(analysis))
    return Checks(leave_one_out_rmse(analysis), durbin_watson(analysis), breusch_pagan_p(analysis), shapiro_p)
