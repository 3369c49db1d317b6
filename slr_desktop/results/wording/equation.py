"""The fitted equation as text and as LaTeX."""

import math
import re
from dataclasses import replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction.cases import held_case
from slr_desktop.analysis.prediction.predict import predict_case
from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.model.fit import Fit
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.formulas.computed import ComputedColumn, lineage
from slr_desktop.project.formulas.expression import Expression, Operation, Reference
from slr_desktop.project.formulas.spelling import Spelling
from slr_desktop.project.terms.variable import Variable
from slr_desktop.results.wording.written_sum import WrittenSum, round_centres
from slr_desktop.support.formatting import count, number

_FEWEST_DIGITS, _MOST_RAW_DIGITS, _ALL_DIGITS = 6, 13, 17


def equation(analysis: Analysis, fit: Fit | None = None, most_terms: int | None = None) -> str:
    """With enough digits that working it by hand gives the prediction as it is shown."""
    design, response = analysis.design, analysis.design.response
    fitted_sum, digits = _readable(analysis, fit)
    shown = replace(fitted_sum, coefficients=dict(list(fitted_sum.coefficients.items())[:most_terms]))
    text = shown.written(design, design.spelling, lambda value: number(value, digits, grouped=False))
    if hidden := len(fitted_sum.coefficients) - len(shown.coefficients):
        text += f" + {count(hidden, 'more term')}"
    if response.logged:
        text = f"exp({text})"
    return ", with ".join([f"{response.name} = {text}", *_definitions(analysis)])


def equation_to_copy(analysis: Analysis) -> str:
    return ", ".join([equation(analysis), *_scope(analysis)])


def latex(analysis: Analysis) -> str:
    design = analysis.design
    fitted_sum, digits = _readable(analysis, None)

    def figure(value: float) -> str:
        return re.sub(r"e(.+)", r" \\times 10^{\1}", number(value, digits, grouped=False))

    text = fitted_sum.written(design, _Latex(), figure)
    text = rf"\exp\left({text}\right)" if design.response.logged else text
    remarks = map(_latex_text, [*_definitions(analysis), *_scope(analysis)])
    return r", \quad ".join([f"{_latex_text(design.response.name)} = {text}", *remarks])


def time_scale(variable: Variable) -> str:
    assert variable.clock
    scale = f"{variable.name} in {variable.clock.unit}s"
    if variable.kind is not Kind.DATE:
        return scale
    return f"{scale} since {values.show(variable.clock.origin, variable.notation)}"


def _definitions(analysis: Analysis) -> list[str]:
    """What a reader needs to know to put values in."""
    variables = (*analysis.design.predictors, analysis.design.response)
    columns = lineage([analysis.project.full_table[variable.name] for variable in variables])
    computed = [column for column in columns if isinstance(column, ComputedColumn)]
    formulas = [f"{each.name} = {each.formula}" for each in computed if each.name != each.formula]
    return [*formulas, *(time_scale(variable) for variable in variables if variable.clock)]


def _scope(analysis: Analysis) -> list[str]:
    words = filters_in_words(analysis.project.rows.filters)
    return [f"where {words}"] if words else []


def _readable(analysis: Analysis, fit: Fit | None) -> tuple[WrittenSum, int]:
    shown = fit or analysis.fit
    fitted_sum = WrittenSum(dict(zip(shown.basis.columns, _without_rounding_noise(shown), strict=True)))
    if fit is not None:  # an epoch on the way, from which nothing is predicted
        return fitted_sum, _FEWEST_DIGITS
    digits = _digits_needed(analysis, fitted_sum)
    if digits > _MOST_RAW_DIGITS and (centres := round_centres(shown.basis)):
        fitted_sum = WrittenSum.about(shown, centres)
        digits = _digits_needed(analysis, fitted_sum)
    return fitted_sum, digits


def _without_rounding_noise(fit: Fit) -> list[float]:
    """A line through the origin should not end in + 4e-16."""
    raw_columns = fit.triangle[:-1, :-1] @ fit.basis.conversion(to_raw=False)
    sizes = np.abs(fit.raw) * np.hypot.reduce(np.abs(raw_columns), axis=0)
    response = math.hypot(*fit.triangle[:, -1], fit.triangle[0, 0] * fit.basis.offset)
    cleaned: list[float] = np.where(sizes < 1e-14 * response, 0, fit.raw).tolist()
    return cleaned


def _digits_needed(analysis: Analysis, fitted_sum: WrittenSum) -> int:
    """For the typed case, and for both ends of the data."""
    design, response, typed = analysis.design, analysis.design.response, held_case(analysis)
    plain = [
        np.array([value, each.low, each.high], float)
        for each, value in zip(design.predictors, typed.values, strict=False)
    ]
    centres = tuple(fitted_sum.centres.get(source, 0.0) for source in range(len(design.inputs)))
    as_written = replace(analysis.fit.basis, centres=centres, scales=(1.0,) * len(centres))
    at_the_case, at_the_ends = np.split(as_written.matrix(design.input_values(plain)), [1], axis=1)
    exact = np.array(list(fitted_sum.coefficients.values()))
    size = 1.0 if response.logged else max(abs(response.low), abs(response.high))
    shown = response.describe(float(predict_case(analysis, typed, textbook=True).value[0]))
    close_enough = _ALL_DIGITS
    for digits in range(_FEWEST_DIGITS, _ALL_DIGITS + 1):
        rounded = np.array([float(f"{value:.{digits - 1}e}") for value in exact])
        if np.abs((rounded - exact) @ at_the_ends).max() <= size * 10.0**-response.digits:
            close_enough = min(close_enough, digits)
            if response.describe(float(response.decode(rounded @ at_the_case)[0])) == shown:
                return digits
    return close_enough  # the prediction is zero but for rounding, which no number of digits reproduces


class _Latex(Spelling):
    times = r" \cdot "
    minus = "-"

    def reference(self, reference: Reference) -> str:
        return _latex_text(reference.name)

    def template(self, operation: Operation) -> str:
        return operation.latex or operation.text or rf"\mathrm{{{{{operation.name}}}}}({{0}})"

    def is_level(self, expression: Expression, value: float, name: str) -> str:
        return f"[{self.spell(expression)} = {_latex_text(name)}]"

    def power(self, text: str, power: int) -> str:
        return f"{text}^{{{power}}}"


_LATEX_ESCAPES = str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        **{sign: f"\\{sign}" for sign in "{}$&#_%"},
    }
)


def _latex_text(text: str) -> str:
    return rf"\text{{{text.translate(_LATEX_ESCAPES)}}}"
