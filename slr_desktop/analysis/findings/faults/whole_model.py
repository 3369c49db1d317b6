"""Faults of the model as a whole: its response, its size and its worth."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from slr_desktop.analysis.analyse import Analysis, analyse
from slr_desktop.analysis.findings.faults.evidence import FEW_SPARE_ROWS, Evidence
from slr_desktop.analysis.findings.faults.fault import Fault
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.remedy import Place, Remedy, without_term
from slr_desktop.analysis.statistics import estimates, unseen
from slr_desktop.analysis.statistics.term_figures import term_tests
from slr_desktop.model.checking.metrics import in_own_units
from slr_desktop.model.methods.ordinary import LeastSquares
from slr_desktop.project.edits.model_changes import set_degree, set_method
from slr_desktop.support.arrays import spread_rows
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import count, p_statement

_FEWEST_YES_OR_NO_ROWS = 8
_FLATTERING, _VERY_FLATTERING = 1.2, 1.5  # the miss on unseen rows, over that on fitted ones
_CLEARLY_BETTER = 0.85
_HARDLY_BETTER = 0.99
_MOST_DROPPED_TERMS = 3
_FEWEST_TEST_ROWS, _MOST_TEST_ROWS = 5, 10_000
_FAR_WORSE = 1.5
_AS_GOOD = 1.1
_MOST_TESTED_COEFFICIENTS = 100


class _Simpler(NamedTuple):
    miss: float
    size: int
    remedy: Remedy


def yes_or_no(evidence: Evidence) -> Fault | None:
    response, y = evidence.analysis.design.response, evidence.sample.y
    if len(y) < _FEWEST_YES_OR_NO_ROWS or len(np.unique(y)) != 2:
        return None
    if not np.isin(evidence.analysis.data.train.y, np.unique(y)).all():
        return None
    low, high = response.describe(response.low), response.describe(response.high)
    text = (
        f"{response.name} is only ever {low} or {high}, like a no or a yes. The fit gives an average, which can even "
        "fall outside those two, and a range for one case means little. Logistic regression suits such data."
    )
    return Fault(Topic.BINARY, text, 1)


def overfit(analysis: Analysis) -> Fault | None:
    fit, response = analysis.fit, analysis.design.response
    miss, fitted_miss = unseen.left_out_miss(analysis), analysis.train.mae
    if fit.basis.size < 3 or analysis.model.recency or not miss > _FLATTERING * fitted_miss:
        return None
    simpler = sorted(_simpler_models(analysis), key=lambda each: each.miss)
    least = simpler[0].miss if simpler else miss
    is_crowded = fit.basis.size > 3 and fit.rows < 3 * fit.basis.size
    leaves_much = miss > 0.1 * unseen.misses_beside_the_mean(analysis).of_the_mean
    has_a_better_rival = least < _CLEARLY_BETTER * miss
    is_plainly_flattered = is_crowded and leaves_much and miss > _VERY_FLATTERING * fitted_miss
    if not (has_a_better_rival or is_plainly_flattered):
        return None
    text = (
        f"With {count(fit.basis.size, 'coefficient')} for {count(fit.rows, 'row')}, the fit follows the noise: "
        f"it is off by {response.describe_miss(fitted_miss)} on its own rows, "
        f"but by {response.describe_miss(miss)} on a row that is left out."
    )
    # The simplest of those that are about as good comes first.
    near_best = sorted((each for each in simpler if each.miss <= _AS_GOOD * least), key=lambda each: each.size)
    remedies = [each.remedy for each in (*near_best, *simpler[len(near_best) :])]
    attainable = max(min(least, miss), fitted_miss)
    return Fault(Topic.OVERFIT, text, 1 - (attainable / miss) ** 2, lambda: remedies)


def _simpler_models(analysis: Analysis) -> Iterator[_Simpler]:
    """Each is fitted by least squares."""
    for remedy in _simplifications(analysis):
        assert remedy.change
        try:
            simpler = analyse(set_method(remedy.change(analysis.project), LeastSquares))
        except Refusal:
            continue
        yield _Simpler(unseen.left_out_miss(simpler), simpler.fit.basis.size, remedy)


def _simplifications(analysis: Analysis) -> Iterator[Remedy]:
    model, design = analysis.model, analysis.design
    if most_bent := max(model.numerics, key=lambda factor: factor.degree, default=None):
        which = "" if len(model.numerics) == 1 else f" for {most_bent.column}"
        for degree in range(1, most_bent.degree):
            is_a_line = degree == 1 and len(model.factors) == 1
            label = "Use a straight line" if is_a_line else f"Use degree {degree}{which}"
            yield Remedy(label, partial(set_degree, name=most_bent.column, degree=degree))
    if len(model.terms) > 1 and analysis.fit.basis.size <= _MOST_TESTED_COEFFICIENTS:
        tests = term_tests(analysis)
        for term in sorted(tests, key=lambda each: -tests[each].p)[:_MOST_DROPPED_TERMS]:
            if model.without_term(term).terms:
                yield without_term(term, design.term_name(term))


def is_no_better_than_the_mean(analysis: Analysis) -> bool:
    own, of_the_mean = unseen.misses_beside_the_mean(analysis)
    return own > _HARDLY_BETTER * of_the_mean


def could_be_chance(analysis: Analysis) -> bool:
    if analysis.model.recency:  # it follows the latest level, which is of use without any trend
        return False
    return estimates.model_statistics(analysis).f_p > 0.05 and analysis.fit.degrees_of_freedom >= FEW_SPARE_ROWS


def no_relation(analysis: Analysis) -> Fault | None:
    chance, response = estimates.model_statistics(analysis).f_p, analysis.design.response.name
    predictors = analysis.model.predictors
    subject = f"{predictors[0]} says" if len(predictors) == 1 else "These predictors say"
    if could_be_chance(analysis):
        text = f"No relation is evident: chance alone could give a fit this good ({p_statement(chance)})."
    elif is_no_better_than_the_mean(analysis):
        text = f"{subject} too little about {response} to be of use."
    else:
        return None
    return Fault(Topic.NO_RELATION, text, 1, lambda: [Remedy("Explore other columns", opens=Place.EXPLORE)])


def worse_on_test_rows(analysis: Analysis) -> Fault | None:
    test, response = analysis.data.test, analysis.design.response
    if test is None or analysis.test is None or len(test) < _FEWEST_TEST_ROWS:
        return None
    few = test[spread_rows(len(test), _MOST_TEST_ROWS)]
    residuals = few.y - analysis.fit.predict(few.inputs)
    sizes = np.abs(in_own_units(few.y, residuals, log_response=response.logged))
    expected = unseen.typical_miss(analysis)
    luck = 3 * expected * math.sqrt(1 / len(few) + 1 / analysis.fit.rows)
    if not analysis.test.mae > max(_FAR_WORSE * expected, expected + luck):
        return None
    text = (
        f"On the test rows the fit is off by {response.describe_miss(analysis.test.mae)}, far more than on the others."
    )
    is_widespread = np.median(sizes) > expected
    text += " They differ from the fitted rows." if is_widespread else " A few of them account for that."
    return Fault(Topic.TEST_ROWS, text, 1 - (expected / analysis.test.mae) ** 2)
