"""What is typed into the prediction box when a value is dragged along a plot's axis, or moved by a key."""

import math

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.prediction.cases import held_case, value_along, varying
from slr_desktop.analysis.prediction.profile import rows_along
from slr_desktop.analysis.statistics.series import series
from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.project.formulas.computed import ComputedColumn, source_columns
from slr_desktop.project.project import MOST_PERIODS_AHEAD
from slr_desktop.project.terms.variable import Variable
from slr_desktop.results.charts.chart import are_whole
from slr_desktop.support.arrays import Floats, Ints, spread_among

_EXAMPLES = 5000
_DRAGGED_STEPS, _KEYED_STEPS = 150, 40  # across the data, at the least


def inputs_at(analysis: Analysis, along: int, x: float) -> dict[str, str]:
    """The texts of a round value near `x`. A computed column takes the sources of the row that is nearest."""
    variable = varying(analysis)[along]
    column = analysis.project.full_table[variable.name]
    if isinstance(column, ComputedColumn):
        row = int(example_rows(analysis)[np.abs(_examples(analysis, along) - x).argmin()])
        return {source.name: source.show(row) for source in source_columns([column])}
    if (stops := _stops(analysis, along)) is not None:
        return {variable.name: variable.as_typed(float(stops[np.abs(stops - x).argmin()]))}
    if variable.logged and x <= 0:
        x = variable.low
    step = _step(analysis, along, x, _DRAGGED_STEPS)
    value = max(round(x / step), 1) * step if variable.logged else round(x / step) * step
    return {variable.name: variable.as_typed(float(value))}


def inputs_a_step_on(analysis: Analysis, along: int, direction: int) -> dict[str, str]:
    x = value_along(analysis, held_case(analysis), along)
    if (stops := _stops(analysis, along)) is None:
        return inputs_at(analysis, along, x + direction * _step(analysis, along, x, _KEYED_STEPS))
    beyond = stops[stops > x] if direction > 0 else stops[stops < x][::-1]
    return inputs_at(analysis, along, float(beyond[0])) if len(beyond) else {}


@derived
def example_rows(analysis: Analysis) -> Ints:
    return spread_among(analysis.data.rows.in_use(), _EXAMPLES)


def _examples(analysis: Analysis, along: int) -> Floats:
    return np.nan_to_num(rows_along(analysis)[0].predictors[along][example_rows(analysis)])


def _stops(analysis: Analysis, along: int) -> Floats | None:
    """The only values that make sense, where there are such: levels, periods, or what a formula has given."""
    variable, found = varying(analysis)[along], series(analysis)
    if isinstance(analysis.project.full_table[variable.name], ComputedColumn):
        return np.unique(_examples(analysis, along))
    if variable.levels:
        return np.arange(len(variable.levels), dtype=float)
    if found and found.predictor == along and variable.clock:
        return np.union1d(_examples(analysis, along), found.cadence.following(MOST_PERIODS_AHEAD))
    has_season = any(each.levels and each.predictor == along for each in analysis.design.inputs)
    return np.unique(_examples(analysis, along)) if has_season else None


def _step(analysis: Analysis, along: int, x: float, steps: int) -> float:
    variable, examples = varying(analysis)[along], _examples(analysis, along)
    span = x * math.log(variable.high / variable.low) if variable.logged else variable.high - variable.low
    unit = _unit(variable, examples, span / steps)
    at_most = span / steps / unit or 1
    power = 10.0 ** math.floor(math.log10(at_most))
    step = next(factor * power for factor in (5, 2, 1, 0.5) if factor * power <= at_most)
    return unit * (max(step, 1) if are_whole(examples / unit) else step)


def _unit(variable: Variable, examples: Floats, step: float) -> float:
    """Dates and times move by days, hours or minutes."""
    units = (DAY, 3600, 60) if variable.clock else ()
    return next((unit for unit in units if step >= unit or are_whole(examples / unit)), 1)
