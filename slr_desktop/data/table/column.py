"""One immutable column."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.missing import is_listed, is_missing_value
from slr_desktop.data.parsing.notation import COUNTING_FORMS, Kind, Notation
from slr_desktop.data.table.cells import Cell, Cells
from slr_desktop.support.arrays import Floats, Ints
from slr_desktop.support.deferred import pa, pc

EMPTY: Cell = (math.nan, None)


@dataclass(frozen=True, eq=False)
class Column:
    """Edits lie on top of the stored cells, so that the versions in the undo history share those.

    `in_doubt` is a cell that reads differently under two notations. While there is one, the cells stay text.
    """

    name: str
    notation: Notation
    stored: Cells
    length: int
    edits: Mapping[int, Cell] = field(default_factory=dict)
    in_doubt: str = ""

    @classmethod
    def of(cls, name: str, notation: Notation, cells: Cells, in_doubt: str = "") -> Column:
        return cls(name, notation, cells, len(cells), in_doubt=in_doubt)

    @property
    def kind(self) -> Kind:
        return self.notation.kind

    def holding(self, cells: Cells) -> Column:
        return replace(self, stored=cells, length=len(cells), edits={})

    def cells(self) -> Cells:
        """All the cells. After an edit this copies the column."""
        if not self.edits and self.length == len(self.stored):
            return self.stored
        return self.stored.overwritten(
            np.array(list(self.edits), int), _as_cells(list(self.edits.values())), self.length
        )

    def take(self, rows: Ints) -> Cells:
        """Some of the cells, at a cost that does not grow with the column."""
        if not self.edits and self.length == len(self.stored):
            return self.stored[rows]
        is_new = np.isin(rows, list(self.edits)) | (rows >= len(self.stored))
        if is_new.all():
            return _as_cells([self.cell(row) for row in rows.tolist()])
        old = self.stored[np.where(is_new, 0, rows)].without_unused_labels()
        new = _as_cells([self.cell(row) for row in rows[is_new].tolist()])
        return old.overwritten(np.flatnonzero(is_new), new, len(rows))

    def cell(self, row: int) -> Cell:
        if row in self.edits or row >= len(self.stored):
            return self.edits.get(row, EMPTY)
        return self.stored.cell(row)

    def show(self, row: int) -> str:
        value, text = self.cell(row)
        return text or values.show(value, self.notation)

    def is_unreadable(self, row: int) -> bool:
        text = self.cell(row)[1]
        if text is None or self.kind is Kind.TEXT or self.in_doubt:
            return False
        return not is_missing_value(text) and not is_listed(text, self.notation.no_data_codes)

    def read_as(self, notation: Notation) -> Column:
        """The column under another notation. Values that keep their kind are not read again."""
        cells = self.cells()
        if notation.kind is not self.kind:
            cells = as_text(cells, self.notation)
        return Column.of(self.name, notation, read_text(cells, notation))


def read_text(cells: Cells, notation: Notation) -> Cells:
    """Turn into a value each text that is one. A no-data code stays text."""
    if not cells.has_text or notation.kind is Kind.TEXT:
        return cells
    return with_values(cells, values.parse(cells.texts, notation), notation)


def with_values(cells: Cells, parsed: Floats, notation: Notation) -> Cells:
    """`parsed` has a value or NaN for each label."""
    if not np.isnan(parsed).all():
        numbers = cells.by_label(parsed)
        if cells.has_numbers:
            np.copyto(numbers, cells.numbers, where=cells.codes < 0)
        cells = replace(cells, numbers=numbers).keeping_labels(np.isnan(parsed))
    return without_codes(cells, notation)


def without_codes(cells: Cells, notation: Notation) -> Cells:
    """Write each value that is a no-data code as text, so that it is seen in the table but never fitted."""
    if not cells.has_numbers:
        return cells
    for code in notation.no_data_codes:
        is_code = cells.numbers == values.parse_one(code, notation)
        if is_code.any():
            cells = cells.with_label(is_code, code)
    return cells


def as_text(cells: Cells, notation: Notation) -> Cells:
    """The same cells with each value written out."""
    if not cells.has_numbers:
        return cells
    distinct = pa.array(cells.numbers + 0.0, from_pandas=True).dictionary_encode()
    if notation.kind in (Kind.DATE, Kind.TIME) or notation.form in COUNTING_FORMS:
        labels = pa.array([values.show(value, notation) for value in distinct.dictionary.to_pylist()], pa.string())
    else:
        labels = pc.replace_substring(_digits(distinct.dictionary), ".", notation.decimal)
        labels = pc.binary_join_element_wise(labels, "%", "") if notation.unit == "%" else labels
    written = labels.cast(pa.large_string()).take(distinct.indices)
    return Cells.of_text(pc.coalesce(written, cells.text()) if cells.has_text else written)


def _digits(numbers: pa.Array) -> pa.Array:
    """Arrow would write the stamp 201801010700 with an exponent."""
    sizes = np.abs(numbers.to_numpy())
    are_whole = np.all(sizes < 1e15) and np.all(sizes % 1 == 0)
    return (numbers.cast(pa.int64()) if are_whole else numbers).cast(pa.string())


def _as_cells(cells: list[Cell]) -> Cells:
    return Cells.of_mixed([value for value, _ in cells], [text for _, text in cells])
