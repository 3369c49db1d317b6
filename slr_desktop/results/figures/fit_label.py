"""The equation and R², as short as a figure needs them."""

import math
import re

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction.cases import moved, typical_case, varied
from slr_desktop.analysis.prediction.predict import fitted_values
from slr_desktop.analysis.statistics.estimates import shown_r_squared
from slr_desktop.analysis.statistics.slopes import is_straight_along, slope_at
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.results.charts.chart import GROUP_INKS
from slr_desktop.results.tables.statistics_tables import r_squared, r_squared_name
from slr_desktop.results.wording.equation import equation
from slr_desktop.support.formatting import digits_to_tell_apart, number

_FEW_TERMS, _MOST_TERMS = 5, 10


def is_equation_short(analysis: Analysis) -> bool:
    return len(analysis.design.columns) <= _FEW_TERMS or bool(lines_of_groups(analysis))


def equation_lines(analysis: Analysis) -> list[str]:
    """A line that is too long breaks between terms."""
    lines = lines_of_groups(analysis) or [equation(analysis, most_terms=_terms_to_write(analysis))]
    return [re.sub(r"(?<=[+−×]) | (?=×)", "\u00a0", line) for line in lines]


def _terms_to_write(analysis: Analysis) -> int:
    """Of many, those before a season or a category, whose levels read better in a table."""
    design = analysis.design
    if len(design.columns) <= _MOST_TERMS:
        return _MOST_TERMS
    have_levels = [any(design.inputs[part.source].levels for part in column) for column in design.columns]
    before_levels = have_levels.index(True) if any(have_levels) else len(have_levels)
    return min(max(before_levels, 2), _MOST_TERMS)


def r_squared_line(analysis: Analysis) -> str:
    train, *tested = shown_r_squared(analysis)
    if math.isnan(train):
        return ""
    text = f"{r_squared_name(analysis)} = {r_squared(train)}"
    return f"{text} (test rows: {r_squared(tested[0])})" if tested and not math.isnan(tested[0]) else text


def lines_of_groups(analysis: Analysis) -> list[str]:
    """An equation for each group, where the model is no more than a straight line for each."""
    design, response = analysis.design, analysis.design.response
    if len(design.predictors) != 2 or len(design.measured) != 1:
        return []
    (along,) = design.measured
    (by,) = (position for position, each in enumerate(design.predictors) if each.levels)
    x, group = design.predictors[along], design.predictors[by]
    are_plain = all(each.kind is Kind.NUMBER and not each.logged for each in (x, response))
    if not (are_plain and is_straight_along(analysis, along)) or len(group.levels) > len(GROUP_INKS):
        return []
    lines = []
    for level, name in enumerate(group.levels):
        case = moved(analysis, typical_case(analysis), by, level)
        slope = slope_at(analysis, case, along).estimate
        intercept = float(fitted_values(analysis, varied(analysis, case, along, np.zeros(1)))[0])
        # Far from x = 0 the two parts all but cancel, and need more digits.
        largest = max(abs(intercept), abs(slope * x.low), abs(slope * x.high))
        digits = max(digits_to_tell_apart(largest, (response.high - response.low) / 1000), 4)
        start, rise = (number(value, digits, grouped=False) for value in (intercept, abs(slope)))
        lines.append(f"{name}: {response.name} = {start} {'−' if slope < 0 else '+'} {rise} × {x.name}")
    return lines
