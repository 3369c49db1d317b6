"""Predictions, or solved x, for a whole table of new rows. A bad row is marked and the rest go on."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.calibration import solve
from slr_desktop.analysis.predict import held_case, predict
from slr_desktop.analysis.rows import UNSEEN, values_like
from slr_desktop.analysis.variable import Variable
from slr_desktop.arrays import Floats, Ints
from slr_desktop.data.cells import Cells
from slr_desktop.data.column import Column
from slr_desktop.data.editing import keep_rows
from slr_desktop.data.notation import Kind, Notation
from slr_desktop.data.origin import ImportOptions
from slr_desktop.data.reading.separator import find_separator, split_lines
from slr_desktop.data.reading.sources import read_again, read_pasted
from slr_desktop.data.strings import strings
from slr_desktop.data.table import Table, find_name, unique_names
from slr_desktop.errors import Refusal
from slr_desktop.formatting import listing
from slr_desktop.progress import checkpoint

MOST_SOLVED = 5000


def read_list(text: str, variables: list[Variable]) -> Table:
    """Typed or pasted lines, with the names on top or in the order of `variables`. Cells stay text for now."""
    text = text.strip("\r\n")
    separator = "\t" if len(variables) == 1 or "\t" in text else find_separator(text[:20_000])
    first_line = split_lines(text, separator, 1)[0]
    is_named = find_name(first_line, variables[0].name) is not None
    kinds = {f"#{position + 1}": Kind.TEXT for position, cell in enumerate(first_line) if cell.strip()}
    return read_pasted(text, ImportOptions(header_row=int(is_named), separator=separator, kinds=kinds))


def predict_table(analysis: Analysis, new: Table) -> Table:
    encoder = analysis.encoder
    new = _with_model_names(new, encoder.fields, len(encoder.predictors))
    plain = [values_like(variable, new) for variable in encoder.predictors]
    has_weights = encoder.weight and find_name(new.names, encoder.weight.name) is not None
    results = predict(analysis, plain, values_like(encoder.weight, new) if encoder.weight and has_weights else None)

    notes = ["beyond the data"]
    codes = np.where(results.extrapolates, 0, -1).astype(np.int32)
    for variable, values in zip(encoder.predictors, plain, strict=True):
        faults = {f"no readable {variable.name}": np.isnan(values)}
        if variable.levels:
            faults[f"no fitted row has this {variable.name}"] = values == UNSEEN
        elif variable.logged:
            faults[f"{variable.name} has no logarithm"] = values <= 0
        for note, rows in faults.items():
            codes[rows] = len(notes)
            notes.append(note)
    level = f"{analysis.settings.level:g}%"
    answers = {
        f"predicted {encoder.response.name}": results.value,
        f"one case {level} low": results.low,
        f"one case {level} high": results.high,
        f"average {level} low": results.mean_low,
        f"average {level} high": results.mean_high,
    }
    return _with_answers(new, answers, Notation(), notes, codes)


def predict_gaps(analysis: Analysis) -> Table | None:
    """For the rows of the fitted table that lack only the response."""
    rows, table = analysis.data.rows, analysis.project.table
    wanted = np.isnan(rows.y)
    for values in rows.predictors:
        wanted &= ~np.isnan(values)
    if not wanted.any():
        return None
    inputs = keep_rows(replace(table, columns=tuple(table[each.name] for each in analysis.encoder.fields)), wanted)
    numbers = Column.of(
        unique_names([*inputs.names, "row"])[-1], Notation(), Cells.of_numbers(np.flatnonzero(wanted) + 1.0)
    )
    return predict_table(analysis, replace(inputs, columns=(numbers, *inputs.columns)))


def solve_table(analysis: Analysis, new: Table, source: int) -> Table:
    if len(new) > MOST_SOLVED:
        raise Refusal(f"x can be solved for up to {MOST_SOLVED:,} values at a time, and this list has {len(new):,}.")
    response, variable, case = analysis.encoder.response, analysis.encoder.predictors[source], held_case(analysis)
    new = _with_model_names(new, [response], 1)
    notes = [f"no readable {response.name}", "the fit never reaches it", "has a second answer", "beyond the data"]
    found, codes = np.full((3, len(new)), np.nan), np.zeros(len(new), np.int32)
    for row, y in enumerate(values_like(response, new).tolist()):
        checkpoint(row / len(new))
        if not math.isnan(y):
            try:
                solution = solve(analysis, case, source, y)
            except Refusal:
                codes[row] = 1
            else:
                found[:, row] = solution.value, solution.low, solution.high
                codes[row] = 2 if solution.others else 3 if solution.extrapolates else -1
    level = f"{analysis.settings.level:g}%"
    answers = dict(zip([f"solved {variable.name}", f"{level} low", f"{level} high"], found, strict=True))
    return _with_answers(new, answers, Notation(variable.notation.kind), notes, codes)


def _with_model_names(new: Table, variables: list[Variable], required: int) -> Table:
    """A table without names is taken to hold the variables in order."""
    origin = new.origin
    if all(find_name(new.names, variable.name) is not None for variable in variables[:required]):
        return new
    if (
        required == 1
        and origin.inferred.separator == ","
        and any(find_name([line.text], variables[0].name) is not None for line in origin.left_out)
    ):
        # Under its one name, 1,5 is one number and not two columns.
        return read_again(origin, replace(origin.options, separator="\t"))
    if origin.inferred.header_row == 0 and required <= len(new.columns) <= len(variables):
        named = (replace(column, name=each.name) for column, each in zip(new.columns, variables, strict=False))
        return replace(new, columns=tuple(named))
    needed = listing([variable.name for variable in variables[:required]])
    raise Refusal(f"The new rows need {needed}: by name in the first line, or just those columns in that order.")


def _with_answers(new: Table, answers: dict[str, Floats], notation: Notation, notes: list[str], codes: Ints) -> Table:
    names = unique_names([*new.names, *answers, "note"])[len(new.columns) :]
    finite = (np.where(np.isinf(values), np.nan, values) for values in answers.values())
    columns = [Column.of(name, notation, Cells.of_numbers(values)) for name, values in zip(names, finite, strict=False)]
    remarks = Cells(Cells.empty(len(codes)).numbers, codes, Cells.of_text(strings(notes)).labels)
    return replace(new, columns=(*new.columns, *columns, Column.of(names[-1], Notation(Kind.TEXT), remarks)))
