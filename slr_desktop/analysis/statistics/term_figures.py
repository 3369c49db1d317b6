"""Figures for whole terms. Each term is judged after all others but the crosses that hold it, as in car's Anova."""

import math
from dataclasses import dataclass, replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.design import Design
from slr_desktop.analysis.statistics.estimates import chance_of_f
from slr_desktop.model import uncertainty
from slr_desktop.model.summary import triangle_of
from slr_desktop.project.terms.factor import Term
from slr_desktop.support.arrays import Floats
from slr_desktop.support.progress import checkpoint


@dataclass(frozen=True)
class TermTest:
    df: int
    squares: float = math.nan  # what the term adds, for least squares
    f: float = math.nan
    p: float = math.nan


@derived
def term_tests(analysis: Analysis) -> dict[Term, TermTest]:
    """F comes from the method's own covariance, so a term of one column has its coefficient's p."""
    fit, inference, unit_root = analysis.fit, analysis.inference, analysis.fit.inverse_triangle()
    tests = {}
    for term in analysis.model.terms:
        checkpoint()
        own, above = analysis.design.indexes(term), _columns_above(analysis.design, term)
        test = TermTest(len(own))
        if analysis.fitted.is_least_squares:
            test = replace(test, squares=uncertainty.wald_statistic(fit, unit_root, own, above))
        if inference and not analysis.is_perfect:
            f = uncertainty.wald_statistic(fit, inference.root, own, above) / len(own)
            test = replace(test, f=f, p=chance_of_f(analysis, len(own), f))
        tests[term] = test
    return tests


@derived
def term_effects(analysis: Analysis) -> dict[Term, float]:
    """The standard deviation of each term's part of the fit, over the response's. One plain column keeps its sign."""
    fit, design = analysis.fit, analysis.design
    if not fit.basis.intercept or not fit.total_squares:
        return {}
    # Without its first row, the triangle holds each column about its mean.
    centred = fit.triangle[1:-1, :-1]
    fitted, effects = centred @ fit.coefficients, {}
    for term in analysis.model.terms:
        checkpoint()
        own, above = design.indexes(term), _columns_above(design, term)
        coefficients = fit.coefficients.copy()
        if above:
            kept = np.setdiff1d(np.arange(1, fit.basis.size), above)
            coefficients[kept] = np.linalg.lstsq(centred[:, kept], fitted)[0]
        part = centred[:, own] @ coefficients[own]
        if term.is_cross:  # only what its own factors could not have given
            factors = [each for each in design.slices if each.is_within(term)]
            below = centred[:, [index for each in factors for index in design.indexes(each)]]
            part = part - below @ np.linalg.lstsq(below, part)[0]
        size = float(np.linalg.norm(part)) / math.sqrt(fit.total_squares)
        is_a_slope = len(own) == 1 and all(each.level is None for each in design.columns[own[0]])
        effects[term] = math.copysign(size, coefficients[own[0]]) if is_a_slope else size
    return effects


@derived
def term_inflation(analysis: Analysis) -> dict[Term, float]:
    """The VIF of each term but the crosses, among those. For several columns it is Fox's GVIF, per column."""
    design = analysis.design
    terms = [term for term in analysis.model.terms if not term.is_cross]
    if not analysis.model.intercept:
        return {}
    columns = analysis.fit.triangle[1:-1, [index for term in terms for index in design.indexes(term)]]
    triangle = triangle_of(columns / np.linalg.norm(columns, axis=0))
    inverse, start, inflation = np.linalg.inv(triangle), 0, {}
    for term in terms:
        own = slice(start, start + len(design.indexes(term)))
        log_volume = _log_volume(triangle[:, own]) + _log_volume(inverse[own].T)
        inflation[term] = math.exp(2 * log_volume / (own.stop - own.start))
        start = own.stop
    return inflation


def _log_volume(columns: Floats) -> float:
    return float(np.log(np.abs(np.diag(triangle_of(columns)))).sum())


def _columns_above(design: Design, term: Term) -> list[int]:
    return [index for cross in design.model.crosses if term.is_within(cross) for index in design.indexes(cross)]
