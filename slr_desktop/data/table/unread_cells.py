"""The cells of a column that was passed over for speed. Nothing can rest on them unnoticed."""

from __future__ import annotations

from slr_desktop.data.table.cells import Cell, Cells, join
from slr_desktop.support.arrays import Floats, Ints, Mask
from slr_desktop.support.deferred import pa

END_ROWS = 200


class ColumnNeeded(Exception):
    """The answer may rest on a column that was passed over, so the file must be read whole."""


class UnreadCells(Cells):
    """Only the first and last rows are known. To ask for any other raises `ColumnNeeded`."""

    def __init__(self, length: int, ends: Cells | None = None) -> None:
        self._length, self._ends = length, ends

    @property
    def ends(self) -> Cells:
        """The first `END_ROWS` rows, and then the last."""
        if self._ends is None:
            raise ColumnNeeded
        return self._ends

    def with_ends(self, ends: Cells) -> UnreadCells:
        return UnreadCells(self._length, ends)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, rows: slice | Ints | Mask) -> Cells:
        if not isinstance(rows, slice):
            raise ColumnNeeded
        start, stop, _ = rows.indices(self._length)
        if stop <= END_ROWS:
            return self.ends[start:stop]
        if start < self._length - END_ROWS:
            raise ColumnNeeded
        unknown = self._length - 2 * END_ROWS
        return self.ends[start - unknown : stop - unknown]

    def cell(self, row: int) -> Cell:
        return self[row : row + 1].cell(0)

    @property
    def is_read(self) -> bool:
        return False

    @property
    def has_text(self) -> bool:
        return False

    @property
    def has_numbers(self) -> bool:
        return True

    @property
    def numbers(self) -> Floats:
        raise ColumnNeeded

    @property
    def codes(self) -> Ints:
        raise ColumnNeeded

    @property
    def texts(self) -> pa.Array:
        raise ColumnNeeded


class EndsBuilder:
    """As `CellsBuilder`, but it keeps only the first and last rows."""

    def __init__(self) -> None:
        self._length = 0
        self._first = self._last = Cells.empty(0)

    def add(self, part: Cells) -> None:
        if not self._length:
            self._first = part[:END_ROWS]
        self._length += len(part)
        self._last = part

    def finish(self) -> UnreadCells:
        ends = join([self._first, self._last[-END_ROWS:]])
        if len(ends) < 2 * END_ROWS or self._length < len(ends):
            raise ColumnNeeded
        return UnreadCells(self._length, ends.without_unused_labels())
