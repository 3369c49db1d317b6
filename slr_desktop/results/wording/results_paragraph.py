"""The fit as a paper would state it: estimates, intervals, p, n and R²."""

import math
from collections.abc import Iterator

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.statistics.estimates import Coefficient, coefficients, model_statistics, shown_r_squared
from slr_desktop.analysis.statistics.serial import runs
from slr_desktop.analysis.statistics.term_figures import term_tests
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.terms.factor import Term
from slr_desktop.results.tables.statistics_tables import coefficient_notes, r_squared, r_squared_name
from slr_desktop.results.wording.equation import time_scale
from slr_desktop.results.wording.sentences import has_robust_errors, weighting
from slr_desktop.support.formatting import UNDEFINED, count, digits_to_tell_apart, listing, number, p_statement

_MOST_STATED = 10  # of one term. That is every power of a polynomial, but not every month
_MOST_DECIMALS = 8


def results_paragraph(analysis: Analysis) -> str:
    sentences = [_method(analysis), _goodness(analysis), *_estimates(analysis), _on_test_rows(analysis)]
    variables = (*analysis.design.predictors, analysis.design.response)
    sentences += [f"The model counts {time_scale(each)}." for each in variables if each.clock]
    sentences += coefficient_notes(analysis)
    if not analysis.is_finished:
        sentences.append("Gradient descent had not converged, so these are not the best estimates.")
    elif analysis.has_residuals_to_check and runs(analysis):
        sentences.append("Neighbouring residuals were correlated, so these intervals and p-values may be too small.")
    return " ".join(filter(None, sentences))


def _method(analysis: Analysis) -> str:
    design, model = analysis.design, analysis.model
    terms = listing([design.term_name(term) for term in model.terms], len(model.terms))
    method = "robust regression (MM-estimation)"
    if analysis.descent or analysis.fitted.is_least_squares:
        method = model.method.label.lower()
    settings = [method, *weighting(analysis)]
    if not model.intercept:
        settings.append("through the origin")
    if has_robust_errors(analysis):
        settings.append("with robust (HC3) standard errors")
    words = filters_in_words(analysis.project.rows.filters)
    sample = f"n = {analysis.fit.rows:,}" + (f", the rows where {words}" if words else "")
    return f"A regression of {design.response.label} on {terms} was fitted by {', '.join(settings)} ({sample})."


def _goodness(analysis: Analysis) -> str:
    model, figures = model_statistics(analysis), []
    if not math.isnan(shown := shown_r_squared(analysis)[0]):
        figures.append(f"{r_squared_name(analysis)} = {r_squared(shown)}")
    if not math.isnan(model.adjusted_r2):
        figures.append(f"adjusted R² = {r_squared(model.adjusted_r2)}")
    has_a_fair_f = analysis.inference and not has_robust_errors(analysis) and not math.isnan(model.f)
    if has_a_fair_f:
        tested = sum(test.df for test in term_tests(analysis).values())
        figures.append(_f_test(analysis, tested, model.f, model.f_p))
    return f"The model had {', '.join(figures)}." if figures else ""


def _estimates(analysis: Analysis) -> Iterator[str]:
    design, found = analysis.design, coefficients(analysis)
    noun = "slope" if design.is_straight else "coefficient"
    for term in analysis.model.terms:
        own = [found[index] for index in design.indexes(term)]
        if len(own) > 1 and (test := _joint_test(analysis, term)):
            yield f"The {len(own)} coefficients of {design.term_name(term)} together had {test}."
            if len(own) > _MOST_STATED:
                continue
        yield from (f"The {noun} of {each.term} was {_estimate(analysis, each)}." for each in own)
    if analysis.model.intercept:
        yield f"The intercept was {_estimate(analysis, found[0])}."


def _joint_test(analysis: Analysis, term: Term) -> str:
    test = term_tests(analysis)[term]
    return "" if math.isnan(test.f) else _f_test(analysis, test.df, test.f, test.p)


def _f_test(analysis: Analysis, df: int, f: float, p: float) -> str:
    return f"F({df}, {analysis.fit.degrees_of_freedom}) = {number(f, 4)}, {p_statement(p)}"


def _estimate(analysis: Analysis, found: Coefficient) -> str:
    if math.isnan(found.p):
        return number(found.estimate)
    # All three end at the place of the error's second digit.
    estimate, low, high = (_to_step(value, found.se / 10) for value in (found.estimate, found.low, found.high))
    test = f"t({analysis.fit.degrees_of_freedom}) = {found.t:.2f}".replace("-", "−")
    return f"{estimate} ({analysis.model.level:g}% CI {low} to {high}, {test}, {p_statement(found.p)})"


def _to_step(value: float, step: float) -> str:
    decimals = -math.floor(math.log10(step))
    if decimals > _MOST_DECIMALS or abs(value) >= 1e12:
        return number(value, digits_to_tell_apart(value, step))
    return f"{round(value, decimals):z,.{max(decimals, 0)}f}".replace("-", "−")


def _on_test_rows(analysis: Analysis) -> str:
    if analysis.test is None:
        return ""
    tested = r_squared(shown_r_squared(analysis)[-1])
    figures = [f"the RMSE was {analysis.design.response.describe_size(analysis.test.rmse, 3)}"]
    if tested != UNDEFINED:
        figures.append(f"{r_squared_name(analysis)} was {tested}")
    return f"On {count(analysis.test.rows, 'held-out row')}, {listing(figures)}."
