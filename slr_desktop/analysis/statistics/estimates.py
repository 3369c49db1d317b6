"""The coefficient table and the model's statistics, by the conventions of R's lm."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.model import uncertainty
from slr_desktop.model.checking.metrics import Metrics, score
from slr_desktop.model.sample import Sample
from slr_desktop.support.arrays import Floats
from slr_desktop.support.deferred import special


@dataclass(frozen=True)
class Coefficient:
    term: str
    estimate: float
    se: float
    t: float
    p: float
    low: float
    high: float


@dataclass(frozen=True)
class ModelStatistics:
    r2: float = math.nan
    adjusted_r2: float = math.nan
    residual_se: float = math.nan
    f: float = math.nan
    f_p: float = math.nan
    aic: float = math.nan
    bic: float = math.nan


def critical_t(freedom: float, chance: float | Floats) -> Floats:
    """Two-sided."""
    return np.asarray(-special.stdtrit(freedom, chance / 2))


def range_t(freedom: float, level: float) -> float:
    """How many standard errors a range of so many percent reaches to each side."""
    return float(critical_t(freedom, (100 - level) / 100))


@derived
def coefficients(analysis: Analysis) -> list[Coefficient]:
    fit, inference = analysis.fit, analysis.inference
    errors = np.full(fit.basis.size, np.nan) if inference is None else uncertainty.standard_errors(fit, inference.root)
    can_be_tested = (errors > 0) & (not analysis.is_perfect)
    t = fit.raw / np.where(can_be_tested, errors, np.nan)
    p = 2 * special.stdtr(fit.degrees_of_freedom, -np.abs(t))
    margins = range_t(fit.degrees_of_freedom, analysis.model.level) * errors
    columns = np.column_stack([fit.raw, errors, t, p, fit.raw - margins, fit.raw + margins]).tolist()
    return [Coefficient(name, *row) for name, row in zip(analysis.design.column_names, columns, strict=True)]


@derived
def model_statistics(analysis: Analysis) -> ModelStatistics:
    if analysis.fitted.is_least_squares:
        return _of_least_squares(analysis)
    fit, inference = analysis.fit, analysis.inference
    if inference is None:
        return ModelStatistics()
    tested = range(fit.basis.size)[fit.basis.after_intercept]
    f = uncertainty.wald_statistic(fit, inference.root, tested) / len(tested)
    return ModelStatistics(residual_se=inference.scatter, f=f, f_p=chance_of_f(analysis, len(tested), f))


@derived
def shown_r_squared(analysis: Analysis) -> list[float]:
    """Of the fitted rows and any test rows, on the one scale that the model is fitted on. NaN where there is none."""
    fit, data, is_least_squares = analysis.fit, analysis.data, analysis.fitted.is_least_squares

    def unweighted(sample: Sample, scored: Metrics) -> float:
        metrics = score(fit.basis, fit.coefficients, sample) if analysis.design.response.logged else scored
        if analysis.model.intercept or not is_least_squares:
            return metrics.r2
        about_zero = metrics.total_squares + metrics.rows * metrics.mean**2
        return 1 - metrics.rss / about_zero if about_zero else math.nan

    train = model_statistics(analysis).r2 if is_least_squares else unweighted(data.train, analysis.train)
    if data.test is None or analysis.test is None:
        return [train]
    is_weighted = is_least_squares and data.train.weights is not None  # and test rows have no weights
    return [train, math.nan if is_weighted else unweighted(data.test, analysis.test)]


def residual_scatter(analysis: Analysis) -> float:
    """The s that the ranges use. Under a half-life, the weighted squares alone would give far too little."""
    return analysis.inference.scatter if analysis.inference else uncertainty.residual_deviation(analysis.fit)


def chance_of_f(analysis: Analysis, df: int, f: float) -> float:
    return float(special.fdtrc(df, analysis.fit.degrees_of_freedom, f))


@derived
def variance_inflation(analysis: Analysis) -> list[float]:
    """Of each column after the intercept. Empty through the origin, where the centring that defines it is missing."""
    inflation: list[float] = uncertainty.variance_inflation(analysis.fit).tolist() if analysis.model.intercept else []
    return inflation


def _of_least_squares(analysis: Analysis) -> ModelStatistics:
    fit, weights = analysis.fit, analysis.data.train.weights
    rows, freedom, explained = fit.rows, fit.degrees_of_freedom, fit.explained_squares
    r2 = explained / (explained + fit.rss) if explained + fit.rss else math.nan
    if not freedom:
        return ModelStatistics(r2)
    tested = len(fit.basis.columns[fit.basis.after_intercept])
    adjusted = 1 - (1 - r2) * (freedom + tested) / freedom
    residual_se = residual_scatter(analysis)
    if analysis.is_perfect:
        return ModelStatistics(r2, adjusted, residual_se)
    f = (explained / tested) / (fit.rss / freedom)
    log_weights = 0 if weights is None else float(np.log(weights).sum())
    deviance = rows * (math.log(2 * math.pi * fit.rss / rows) + 1) - log_weights
    parameters = fit.basis.size + 1  # the variance counts
    aic, bic = deviance + 2 * parameters, deviance + math.log(rows) * parameters
    return ModelStatistics(r2, adjusted, residual_se, f, chance_of_f(analysis, tested, f), aic, bic)
