"""Computed columns. They store nothing, and work out whichever rows are asked for, so they follow every edit."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

import numpy as np

from slr_desktop.data.parsing.notation import Form, Kind, Notation
from slr_desktop.data.table.cells import Cell, Cells
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.table import Table, companion_options
from slr_desktop.project.formulas.expression import Expression, Reference, Values, evaluate, references
from slr_desktop.project.formulas.parser import parse
from slr_desktop.project.formulas.tokens import names_in
from slr_desktop.support.arrays import Ints
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import quoted
from slr_desktop.support.progress import blocks

MOST_COMPUTED = 100


@dataclass(frozen=True)
class Formula:
    name: str
    text: str


@dataclass(frozen=True, eq=False)
class ComputedColumn(Column):
    formula: str = ""
    expression: Expression | None = None  # None where the formula no longer works, and `problem` says why
    problem: str = ""
    ancestors: tuple[Column, ...] = ()  # every column that it rests on, each after those that it needs

    def cells(self) -> Cells:
        whole = {each.name: each.cells() for each in source_columns(self.ancestors)}
        if self.kind is Kind.TEXT:
            return self._computed(self.length, whole)
        numbers = np.empty(self.length)
        for rows in blocks(self.length):
            part = {name: cells[rows] for name, cells in whole.items()}
            numbers[rows] = self._computed(rows.stop - rows.start, part).numbers
        return Cells.of_numbers(numbers)

    def take(self, rows: Ints) -> Cells:
        return self._computed(len(rows), {each.name: each.take(rows) for each in source_columns(self.ancestors)})

    def cell(self, row: int) -> Cell:
        cells = self.take(np.array([row]))
        return Column.of(self.name, self.notation, cells).cell(0)

    def is_unreadable(self, row: int) -> bool:
        return False

    def holding(self, cells: Cells) -> Column:
        return Column.of(self.name, self.notation, cells)

    def _computed(self, count: int, sources: Mapping[str, Cells]) -> Cells:
        if self.expression is None:
            return Cells.empty(count)
        known = {each.name: as_values(sources[each.name], each.kind) for each in source_columns(self.ancestors)}
        return as_cells(compute([*self.ancestors, self], known)[self.name], self.kind)


def as_values(cells: Cells, kind: Kind) -> Values:
    return cells if kind is Kind.TEXT else cells.numbers


def as_cells(values: Values, kind: Kind) -> Cells:
    cells: Cells = values if kind is Kind.TEXT else Cells.of_numbers(values)
    return cells


def compute(columns: Sequence[Column], known: dict[str, Values]) -> dict[str, Values]:
    """`known`, with the computed ones among `columns` worked out in turn."""
    known = dict(known)
    for column in columns:
        if isinstance(column, ComputedColumn) and column.expression is not None:
            known[column.name] = evaluate(column.expression, known)
    return known


def lineage(columns: Sequence[Column]) -> list[Column]:
    """These columns and all that they rest on, each after those that it needs."""
    found: dict[str, Column] = {}
    for column in columns:
        ancestors = column.ancestors if isinstance(column, ComputedColumn) else ()
        found |= {each.name: each for each in (*ancestors, column)}
    return list(found.values())


def source_columns(columns: Sequence[Column]) -> list[Column]:
    """The columns of the table itself that these are, or are computed from."""
    return [each for each in lineage(columns) if not isinstance(each, ComputedColumn)]


def with_computed(table: Table, formulas: Sequence[Formula]) -> Table:
    """The table with a column for each formula after its own."""
    if not formulas:
        return table
    texts = {formula.name: formula.text for formula in formulas}
    known = {column.name: column for column in table.columns}
    notation = Notation(decimal=companion_options(table).usual_decimal)
    needs = {name: set(names_in(text)) & set(texts) for name, text in texts.items()}
    try:
        order = list(TopologicalSorter(needs).static_order())
    except CycleError as error:
        circle = " needs ".join(reversed(error.args[1]))
        raise Refusal(f"This formula goes round in a circle: {circle}.") from error
    for name in order:
        known[name] = _column(Formula(name, texts[name]), known, notation, len(table))
    return replace(table, columns=(*table.columns, *(known[name] for name in texts)))


def _column(formula: Formula, known: dict[str, Column], notation: Notation, length: int) -> ComputedColumn:
    def find(name: str) -> Reference:
        if name not in known:
            raise Refusal(f"There is no column called {quoted(name)}. A name with spaces goes in [square brackets].")
        column = known[name]
        if isinstance(column, ComputedColumn) and column.problem:
            raise Refusal(f"The formula of {name} does not work.")
        return Reference(name, column.kind)

    blank = ComputedColumn(formula.name, notation, Cells.empty(length), length, formula=formula.text)
    try:
        expression = parse(formula.text, find, notation.decimal)
    except Refusal as refusal:
        return replace(blank, problem=str(refusal))
    ancestors = lineage([known[name] for name in references(expression)])
    written = replace(notation, kind=expression.kind)
    for source in (each.notation for each in ancestors if each.kind is expression.kind):
        if source.form in (Form.MINUTES, Form.SECONDS):  # a pace is written as the times that it comes from are
            written = replace(written, form=source.form)
        written = replace(written, date_order=source.date_order)
    return replace(blank, notation=written, expression=expression, ancestors=tuple(ancestors))
