"""The lines below the names, before any column has a notation."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slr_desktop.data.reading.cell_types import CellType, cell_type, fits, is_value, is_word
from slr_desktop.data.reading.grid import Line, filled_cells
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.table import find_name
from slr_desktop.support.arrays import Ints, Mask
from slr_desktop.support.deferred import pa
from slr_desktop.support.progress import checkpoint

COMMENTED_OUT = r"^(#|//) ?[-+]?\d"
_MOST_CELLS_EXAMINED = 10_000
_LONGEST_FOOTER = 100
_SAME_DIGITS = bytes.maketrans(b"023456789", b"111111111")


@dataclass(frozen=True, eq=False)
class RawRows:
    names: Line
    columns: Sequence[Cells]
    value_types: Mapping[int, CellType]
    above: Sequence[Line]  # the titles and the heading
    names_as_written: Line

    def __len__(self) -> int:
        return len(self.columns[0])

    def line(self, row: int) -> Line:
        return [_written(cells, row) for cells in self.columns]

    def first_cells(self, column: int, count: int) -> Line:
        return [_written(self.columns[column], row) for row in range(min(count, len(self)))]

    @cached_property
    def blank(self) -> Mask:
        return blank_rows(self.columns)

    @cached_property
    def valueless(self) -> Mask:
        """The rows with no value in any column of values. A name such as 2019, or a number in a footer, is none."""
        valueless = np.full(len(self), bool(self.value_types))
        for cells in _unread_last(self.columns[column] for column in self.value_types):
            if cells.has_numbers and valueless.any():
                valueless &= np.isnan(cells.numbers)
        for column, usual in self.value_types.items():
            if self.columns[column].has_text and valueless.any():
                rows = np.flatnonzero(valueless & (self.columns[column].codes >= 0))
                valueless[rows] = ~_are_values(self.columns[column][rows].text(), usual)
        if 0 in self.value_types and self.columns[0].has_text:
            is_commented_out = self.columns[0].labels_matching(COMMENTED_OUT)
            valueless |= self.columns[0].having(is_commented_out)
        for row in self._may_repeat_the_names(valueless):
            valueless[row] |= self.repeats_the_heading(self.line(row))
        for row in reversed(range(len(self))[-_LONGEST_FOOTER:]):
            if not (valueless[row] or self._is_prose(self.line(row))):
                break
            valueless[row] = True
        return valueless

    @cached_property
    def columns_labelled_like_comments(self) -> set[int]:
        lines = map(self.line, self.examined(np.flatnonzero(~self.valueless))[:200])
        return {column for line in lines for column, cell in enumerate(line) if cell.startswith(("#", "//"))}

    def repeats_the_heading(self, line: Line) -> bool:
        cells = filled_cells(line)
        if len(cells) < 2:
            return False
        has_words = any(map(is_word, cells))
        is_every_name = has_words and all(find_name(self.names, cell) == at for at, cell in enumerate(line) if cell)
        return is_every_name or cells == filled_cells(self.names_as_written)

    def stands_above(self, line: Line) -> bool:
        return tuple(filled_cells(line)) in self._above

    def examined(self, rows: Ints) -> list[int]:
        """The first and last of very many rows, as these are looked at one by one."""
        most = max(50, _MOST_CELLS_EXAMINED // len(self.columns))
        return list(np.union1d(rows[:most], rows[-most:]).tolist())

    @cached_property
    def _above(self) -> set[tuple[str, ...]]:
        return {tuple(filled_cells(line)) for line in self.above}

    def _is_prose(self, line: Line) -> bool:
        cells = [line[column] for column in self.value_types]
        words, values = list(filter(is_word, cells)), list(filter(is_value, cells))
        starts_with_a_stray_word = 0 in self.value_types and is_word(line[0])
        is_a_numbered_note = values == line[:1] and any(word.count(" ") > 2 for word in words)
        return is_a_numbered_note or (starts_with_a_stray_word and len(words) > len(values))

    def _may_repeat_the_names(self, valueless: Mask) -> list[int]:
        """Names that are numbers look like a row. They are sought where the first such name recurs."""
        for column, name in enumerate(self.names_as_written[: len(self.columns)]):
            cells = self.columns[column]
            if name.strip().isdecimal() and column in self.value_types:
                is_the_text = cells.having(cells.labels_among([name.strip()]))
                return self.examined(np.flatnonzero(((cells.numbers == float(name)) | is_the_text) & ~valueless))
        return []


def blank_rows(columns: Sequence[Cells]) -> Mask:
    blank = np.ones(len(columns[0]), bool)
    for cells in _unread_last(columns):
        if cells.has_numbers:
            blank &= np.isnan(cells.numbers)
        if cells.has_text:
            blank &= cells.codes < 0
        if not blank.any():
            break
    return blank


def _unread_last(columns: Iterable[Cells]) -> list[Cells]:
    return sorted(columns, key=lambda cells: not cells.is_read)


def _written(cells: Cells, row: int) -> str:
    value, text = cells.cell(row)
    if text is not None:
        return text
    return "" if math.isnan(value) else f"{value:.15g}"


def _are_values(text: pa.Array, usual: CellType) -> Mask:
    """With all digits alike, millions of cells come down to a few forms."""
    if not len(text):
        return np.zeros(0, bool)
    validity, offsets, data = text.buffers()
    same_digits = pa.py_buffer(data.to_pybytes().translate(_SAME_DIGITS))
    forms = pa.Array.from_buffers(text.type, len(text), [validity, offsets, same_digits]).dictionary_encode()
    form_fits = np.ones(len(forms.dictionary), bool)
    for index, form in enumerate(forms.dictionary[:_MOST_CELLS_EXAMINED].to_pylist()):
        checkpoint()
        form_fits[index] = fits(cell_type(form), usual)
    are_values: Mask = form_fits[forms.indices.to_numpy()]
    return are_values
