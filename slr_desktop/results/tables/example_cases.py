"""Answers at round values across the data, for a list that nothing has been typed into yet."""

import math

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.learn.sketch import on_grid, round_step
from slr_desktop.analysis.prediction.batch import predict_table, solve_table
from slr_desktop.analysis.prediction.cases import typical_inputs, varying
from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.parsing.strings import strings
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.table import Table
from slr_desktop.project.terms.variable import Variable
from slr_desktop.results.charts.dragging import inputs_at

_FEWEST_STEPS = 4


def example_predictions(analysis: Analysis, along: int) -> Table:
    """The other inputs keep their typical values."""
    typical = typical_inputs(analysis)
    cases = [typical | inputs_at(analysis, along, x) for x in _round_values(varying(analysis)[along])]
    return predict_table(analysis, _as_if_typed(cases))


def example_solutions(analysis: Analysis, source: int) -> Table:
    response = analysis.design.response
    cases = [{response.name: response.as_typed(y)} for y in _round_values(response)]
    return solve_table(analysis, _as_if_typed(cases), source)


def _round_values(variable: Variable) -> list[float]:
    if variable.low == variable.high:
        return [variable.low]
    step = round_step((variable.high - variable.low) / _FEWEST_STEPS)
    multiples = range(math.ceil(variable.low / step), math.floor(variable.high / step) + 1)
    return [on_grid(multiple * step, step) for multiple in multiples]


def _as_if_typed(cases: list[dict[str, str]]) -> Table:
    rows = dict.fromkeys(tuple(case.values()) for case in cases)  # several values may snap to one category or day
    columns = [
        Column.of(name, Notation(Kind.TEXT), Cells.of_text(strings(list(texts))))
        for name, texts in zip(cases[0], zip(*rows, strict=True), strict=True)
    ]
    return Table(tuple(columns), Origin("Examples"))
