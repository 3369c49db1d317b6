"""From a model's terms and the fitted rows to its columns."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from slr_desktop.analysis.design.design import Design, Input
from slr_desktop.analysis.design.rows import RowValues
from slr_desktop.analysis.remedy import Fixable, without_term
from slr_desktop.model.basis import INTERCEPT, Part, Product
from slr_desktop.project.edits.model_changes import is_logged
from slr_desktop.project.formulas.expression import Expression
from slr_desktop.project.model import MOST_COEFFICIENTS, Model
from slr_desktop.project.terms.factor import Coding, Factor, Levels, Powers, Term
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats
from slr_desktop.support.errors import Refusal


def learn_design(
    model: Model, predictors: Sequence[Variable], response: Variable, weight: Variable | None, fitted: RowValues
) -> Design:
    """`predictors` are in the model's order."""
    predictors = [replace(variable, logged=is_logged(model, variable.name)) for variable in predictors]
    positions = {variable.name: position for position, variable in enumerate(predictors)}
    inputs: list[Input] = []
    sources: dict[tuple[Expression, bool], int] = {}
    columns = [INTERCEPT] if model.intercept else []
    slices = {}
    lacks_a_constant = not model.intercept
    for term in model.terms:
        choices = []
        for factor in term.factors:
            position = positions[factor.column]
            coding = _coding(factor, term, predictors[position], fitted.predictors[position])
            levels = coding if isinstance(coding, Levels) else None
            source = sources.setdefault((coding.expression, levels is None), len(inputs))
            if source == len(inputs):
                inputs.append(Input(position, coding.expression, levels))
            # As in R, the first set of levels stands in for a missing intercept, and so keeps its baseline.
            keeps_baseline = lacks_a_constant and levels is not None and not term.is_cross
            lacks_a_constant = lacks_a_constant and not keeps_baseline
            choices.append(_factor_columns(coding, source, keeps_baseline))
        _check_size(len(columns) + math.prod(map(len, choices)), model, term)
        products = [tuple(sorted(itertools.chain(*chosen))) for chosen in itertools.product(*choices)]
        slices[term] = slice(len(columns), len(columns) + len(products))
        columns += products
    response = replace(response, logged=model.response.log)
    return Design(model, tuple(predictors), response, weight, tuple(inputs), tuple(columns), slices)


def _coding(factor: Factor, term: Term, variable: Variable, fitted: Floats) -> Coding:
    try:
        return factor.coding(variable, fitted)
    except Refusal as refusal:
        raise Fixable(str(refusal), without_term(term, "it")) from refusal


def _factor_columns(coding: Coding, source: int, keeps_baseline: bool) -> list[Product]:
    if isinstance(coding, Powers):
        return [(Part(source),) * power for power in range(1, coding.degree + 1)]
    return [(Part(source, level),) for level in coding.names if keeps_baseline or level != coding.baseline]


def _check_size(columns: int, model: Model, term: Term) -> None:
    coefficients = columns - 1 if model.intercept else columns
    if coefficients <= MOST_COEFFICIENTS:
        return
    name = " × ".join(term.columns)
    remedies = [without_term(term, name)] if len(model.terms) > 1 else []
    cause = f"With {name}, the model would have {coefficients:,} coefficients"
    raise Fixable(f"{cause}, and the limit is {MOST_COEFFICIENTS}. Fit without it.", *remedies)
