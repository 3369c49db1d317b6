"""Edits to a table. Each returns a new table that shares all it can with the old one."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from slr_desktop.data.parsing import numbers
from slr_desktop.data.parsing.detection import infer_columns
from slr_desktop.data.parsing.notation import Form, Kind, Notation
from slr_desktop.data.parsing.strings import strings
from slr_desktop.data.parsing.values import parse_one, read_typed
from slr_desktop.data.table.cells import Cell, Cells, join
from slr_desktop.data.table.column import Column, read_text
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.reshaping.steps import Stack
from slr_desktop.data.table.table import Table, free_names, tidy
from slr_desktop.support.arrays import Ints, Mask, spread_rows
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import quoted

_MOST_LOOSE_EDITS = 2000
_LABELS_THAT_SHOW_A_FORM, _SHORT_COLUMN = 3, 300


def blank_table() -> Table:
    return Table(tuple(Column.of(name, Notation(), Cells.empty(0)) for name in "xy"), Origin("New table"))


def write_cells(table: Table, rows: Sequence[int], first_column: int, texts: Sequence[Sequence[str]]) -> Table:
    """Put a line of `texts` in each of `rows`, adding rows and columns as needed."""
    width = max(map(len, texts))
    while len(table.columns) < first_column + width:
        table = add_column(table)
    length = max(len(table), max(rows) + 1)
    columns = [replace(column, length=length) for column in table.columns]
    for offset in range(width):
        typed = {row: line[offset] for row, line in zip(rows, texts, strict=True) if offset < len(line)}
        columns[first_column + offset] = _with_typed(columns[first_column + offset], typed)
    return table.edited(columns)


def clear_cells(table: Table, rows_by_position: Mapping[int, Mask]) -> Table:
    for position, rows in rows_by_position.items():
        column, indexes = table.columns[position], np.flatnonzero(rows)
        table = replace_column(table, position, _with_cells(column, indexes, Cells.empty(len(indexes))))
    return table


def insert_row(table: Table, before: int) -> Table:
    def widened(column: Column) -> Column:
        cells = column.cells()
        return column.holding(join([cells[:before], Cells.empty(1), cells[before:]]))

    return table.edited(map(widened, table.columns))


def keep_rows(table: Table, kept: Mask) -> Table:
    columns = (column.holding(column.cells()[kept].without_unused_labels()) for column in table.columns)
    return table.edited(columns)


def add_column(table: Table) -> Table:
    (name,) = free_names(table.names, "")
    return table.edited((*table.columns, Column.of(name, Notation(), Cells.empty(len(table)))))


def delete_column(table: Table, position: int) -> Table:
    if len(table.columns) == 1:
        raise Refusal("A table needs at least one column. Add another before deleting this one.")
    options = table.origin.options.without_column(table.names[position])
    table = replace(table, origin=replace(table.origin, options=options))
    return table.edited(table.columns[:position] + table.columns[position + 1 :])


def rename_column(table: Table, position: int, name: str) -> Table:
    name = tidy(name)
    if not name or name in table.names[:position] + table.names[position + 1 :]:
        raise Refusal(f"Each column needs a name of its own, and {quoted(name)} is {'taken' if name else 'empty'}.")
    if table.reshaping and isinstance(last := table.reshaping[-1], Stack):
        table = table.reshaped(table.columns, (*table.reshaping[:-1], last.renamed(table.names[position], name)))
    return replace_column(table, position, replace(table.columns[position], name=name))


def change_kind(table: Table, position: int, kind: Kind) -> Table:
    column = table.columns[position]
    if kind is column.kind:
        return table
    old = column.notation
    text = column.read_as(replace(old, kind=Kind.TEXT, form=Form.PLAIN, remarks=(), annotated="", suspected=()))
    options = ImportOptions(
        kinds={column.name: kind},
        missing_values={column.name: old.missing},
        usual_decimal=old.decimal,
        usual_date_order=old.date_order,
    )
    (changed,) = [text] if kind is Kind.TEXT else infer_columns([column.name], [text.stored], options)
    return replace_column(table, position, changed)


def replace_column(table: Table, position: int, column: Column) -> Table:
    return table.edited((*table.columns[:position], column, *table.columns[position + 1 :]))


def _with_typed(column: Column, typed: dict[int, str]) -> Column:
    cells = Cells.of_text(strings(list(typed.values())))
    if _is_blank(column):
        # The first thing typed into a column says what it holds. A lone 12,000 is twelve thousand.
        (first,) = infer_columns([column.name], [cells], ImportOptions(), separator="," if len(typed) == 1 else "\t")
        column = replace(column, notation=first.notation, in_doubt=first.in_doubt)
        if len(typed) > 1:
            return _with_cells(column, np.array(list(typed)), first.stored)
    elif column.notation.decimal == "." and "," in map(numbers.possible_marks, typed.values()) and _is_whole(column):
        column = replace(column, notation=replace(column.notation, decimal=","))  # the first mark that it has seen
    if column.kind is Kind.TEXT:
        return _counting_if_evident(column, _with_cells(column, np.array(list(typed)), cells))
    if column.in_doubt:
        return _with_cells(column, np.array(list(typed)), cells)
    if len(typed) > 1:
        return _with_cells(column, np.array(list(typed)), read_text(cells, column.notation))
    return replace(column, edits={**column.edits, **{row: _read_cell(text, column) for row, text in typed.items()}})


def _counting_if_evident(before: Column, after: Column) -> Column:
    """Typed one by one, Jan and Feb are text. The third label shows that they count."""
    if after.length > _SHORT_COLUMN:
        return after
    filled_before, filled = (np.count_nonzero(each.cells().codes >= 0) for each in (before, after))
    if not filled_before < _LABELS_THAT_SHOW_A_FORM <= filled:
        return after
    (inferred,) = infer_columns([after.name], [after.cells()], ImportOptions(), separator="\t")
    return after if inferred.notation.form is Form.PLAIN else inferred


def _read_cell(text: str, column: Column) -> Cell:
    notation = column.notation
    largest = float(np.fmax.reduce(np.abs(_some_cells(column).numbers), initial=0))
    try:
        value = read_typed(text, notation, column.name, largest)
    except Refusal:
        return math.nan, text.strip() or None  # kept as typed, and marked in the table
    code = next((code for code in notation.no_data_codes if parse_one(code, notation) == value), None)
    return (value, None) if code is None else (math.nan, code)


def _with_cells(column: Column, rows: Ints, cells: Cells) -> Column:
    if len(column.edits) + len(rows) > _MOST_LOOSE_EDITS:
        return column.holding(column.cells().overwritten(rows, cells, column.length))
    new = zip(cells.numbers.tolist(), cells.text().to_pylist(), strict=True)
    return replace(column, edits={**column.edits, **dict(zip(rows.tolist(), new, strict=True))})


def _is_whole(column: Column) -> bool:
    return column.kind is Kind.NUMBER and not np.any(_some_cells(column).numbers % 1 > 0)


def _is_blank(column: Column) -> bool:
    def is_empty(cells: Cells) -> bool:
        return bool(np.isnan(cells.numbers).all() and (cells.codes < 0).all())

    return column.notation == Notation() and is_empty(_some_cells(column)) and is_empty(column.cells())


def _some_cells(column: Column) -> Cells:
    return column.take(spread_rows(column.length, 100))
