"""Predictions, or solved x, for a whole table of new rows. A bad row is marked and the rest go on."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.other_tables import has_column, passing_in, plain_values
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.prediction.calibration import solve
from slr_desktop.analysis.prediction.cases import fields, held_case, required_fields
from slr_desktop.analysis.prediction.predict import predict
from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.reading.new_rows import read_new_rows
from slr_desktop.data.table.cells import NO_TEXT, Cells
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.editing import keep_rows, replace_column
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.table import Table, free_names
from slr_desktop.project.formulas.computed import ComputedColumn
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats, Ints
from slr_desktop.support.errors import Refusal
from slr_desktop.support.progress import checkpoint

MOST_SOLVED = 5000
_BEYOND, _NEVER_REACHED, _SECOND_ANSWER = "beyond the data", "the fit never reaches it", "has a second answer"
_BOTH_BEYOND = f"{_BEYOND} and {_SECOND_ANSWER}"


def wanted_columns(analysis: Analysis, solving: bool) -> list[str]:
    return [analysis.design.response.name] if solving else [variable.name for variable in fields(analysis)]


def answer_columns(solving: bool) -> int:
    """How many columns are added to the new rows, the note included."""
    return 4 if solving else 6


def average_columns(predicted: Table) -> range:
    """Where the two limits for the average stand, which is just before the note."""
    note = len(predicted.columns) - 1
    return range(note - 2, note)


def answer_rows(analysis: Analysis, origin: Origin, solved_source: int | None = None) -> Table:
    """Predictions for a file or a list. With `solved_source`, it holds responses, and that predictor is solved for."""
    solving = solved_source is not None
    new = read_new_rows(origin, wanted_columns(analysis, solving), 1 if solving else len(required_fields(analysis)))
    return predict_table(analysis, new) if solved_source is None else solve_table(analysis, new, solved_source)


def answer_list(analysis: Analysis, source: int) -> Table | None:
    """For the list that is typed into the project."""
    project = analysis.project
    if not project.cases.listed.strip():
        return None
    solved_source = source if project.cases.listed_are_responses else None
    return answer_rows(analysis, Origin("The list", pasted=project.cases.listed), solved_source)


def predict_table(analysis: Analysis, new: Table) -> Table:
    design, project = analysis.design, analysis.project
    plain = [plain_values(variable, project, new) for variable in design.predictors]
    has_weights = design.weight and has_column(project.full_table[design.weight.name], new)
    results = predict(
        analysis, plain, plain_values(design.weight, project, new) if design.weight and has_weights else None
    )

    remarks = {_BEYOND: results.extrapolates}
    if project.rows.filters:
        remarks["outside the filter"] = ~passing_in(new, project)[0]
    if any(each.levels for each in design.inputs):
        for source, is_unseen in design.unseen(design.input_values(plain)).items():
            remarks[f"no fitted row has this {design.spelling.spell(source.expression)}"] = is_unseen
    for variable, values in zip(design.predictors, plain, strict=True):
        if variable.logged:
            remarks[f"{variable.name} has no logarithm"] = values <= 0
        remarks[f"no readable {variable.name}"] = np.isnan(values)
        # The inputs go out as the values they were read as. Other columns, such as identifiers, stay as written.
        if not variable.levels and not isinstance(project.full_table[variable.name], ComputedColumn):
            new = _with_values(new, variable, values)
    codes = np.full(len(new), NO_TEXT, np.int32)
    for code, rows in enumerate(remarks.values()):  # a later remark overrules an earlier one
        codes[rows] = code
    level = f"{analysis.model.level:g}%"
    answers = {
        f"predicted {design.response.name}": results.value,
        f"one case {level} low": results.low,
        f"one case {level} high": results.high,
        f"average {level} low": results.mean_low,
        f"average {level} high": results.mean_high,
    }
    return _with_answers(new, answers, answer_notation(design.response), list(remarks), codes)


def predict_gaps(analysis: Analysis) -> Table | None:
    """For the rows of the fitted table that lack only the response."""
    rows, table = analysis.data.rows, analysis.project.table
    wanted = np.isnan(rows.y) & (rows.sets != int(RowSet.FILTERED))
    for values in rows.predictors:
        wanted &= ~np.isnan(values)
    if not wanted.any():
        return None
    inputs = keep_rows(replace(table, columns=tuple(table[each.name] for each in fields(analysis))), wanted)
    (name,) = free_names(inputs.names, "row")
    numbers = Column.of(name, Notation(), Cells.of_numbers(np.flatnonzero(wanted) + 1.0))
    return predict_table(analysis, replace(inputs, columns=(numbers, *inputs.columns)))


def solve_table(analysis: Analysis, new: Table, source: int) -> Table:
    if len(new) > MOST_SOLVED:
        raise Refusal(f"x can be solved for up to {MOST_SOLVED:,} values at a time, and this list has {len(new):,}.")
    response, variable, case = analysis.design.response, analysis.design.predictors[source], held_case(analysis)
    responses = plain_values(response, analysis.project, new)
    new = _with_values(new, response, responses)
    unreadable = f"no readable {response.name}"
    notes = [unreadable, _NEVER_REACHED, _SECOND_ANSWER, _BEYOND, _BOTH_BEYOND]
    found, codes = np.full((3, len(new)), np.nan), np.full(len(new), NO_TEXT, np.int32)
    for row, y in enumerate(responses.tolist()):
        checkpoint(row / len(new))
        if math.isnan(y):
            codes[row] = notes.index(unreadable)
            continue
        try:
            solution = solve(analysis, case, source, y)
        except Refusal:
            codes[row] = notes.index(_NEVER_REACHED)
            continue
        found[:, row] = solution.value, solution.low, solution.high
        if solution.others:
            codes[row] = notes.index(_BOTH_BEYOND if solution.extrapolates else _SECOND_ANSWER)
        elif solution.extrapolates:
            codes[row] = notes.index(_BEYOND)
    level = f"{analysis.model.level:g}%"
    answers = dict(zip([f"solved {variable.name}", f"{level} low", f"{level} high"], found, strict=True))
    return _with_answers(new, answers, answer_notation(variable), notes, codes)


def answer_notation(variable: Variable) -> Notation:
    return Notation() if variable.kind is Kind.NUMBER else variable.notation


def _with_values(new: Table, variable: Variable, values: Floats) -> Table:
    position, unread = new.position(variable.name), np.isnan(values)
    column, cells = new.columns[position], Cells.of_numbers(values)
    if unread.any():
        written = column.cells()
        cells = Cells(values, np.where(unread, written.codes, NO_TEXT), written.texts).without_unused_labels()
    return replace_column(new, position, Column.of(column.name, variable.notation, cells))


def _with_answers(new: Table, answers: dict[str, Floats], notation: Notation, notes: list[str], codes: Ints) -> Table:
    *names, note_name = free_names(new.names, *answers, "note")
    finite = map(_without_infinities, answers.values())
    columns = [Column.of(name, notation, Cells.of_numbers(values)) for name, values in zip(names, finite, strict=True)]
    remarks = Cells.of_codes(codes, notes)
    return replace(new, columns=(*new.columns, *columns, Column.of(note_name, Notation(Kind.TEXT), remarks)))


def _without_infinities(values: Floats) -> Floats:
    is_infinite = np.isinf(values)
    return np.where(is_infinite, np.nan, values) if is_infinite.any() else values
