"""A run of cells, each a value, a text or empty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from slr_desktop.data.parsing.strings import as_mask, for_each_cell, strings
from slr_desktop.data.table.text_builder import TextBuilder
from slr_desktop.support.arrays import Floats, Ints, Mask, looked_up
from slr_desktop.support.deferred import pa, pc

NO_TEXT = -1
_TRIED_FOR_REPEATS = 2000
_DISTINCT_SHARE, _DISTINCT_SHARE_IF_PARSED = 0.8, 0.995  # each repeat that is found saves parsing it
_MANY_LABELS_TO_A_CELL = 100
Cell = tuple[float, str | None]  # a value or NaN, and a text or None


@dataclass(frozen=True, eq=False)
class Cells:
    """`numbers` is NaN where a cell holds no value. `codes` points into `texts` where it holds text.

    Texts may repeat. An array that would be all NaN or all NO_TEXT is a broadcast that takes no memory.
    """

    numbers: Floats
    codes: Ints
    texts: pa.Array  # of large strings

    @classmethod
    def of_numbers(cls, numbers: Floats) -> Cells:
        return cls(numbers, np.broadcast_to(np.int32(NO_TEXT), len(numbers)), _no_labels())

    @classmethod
    def empty(cls, count: int) -> Cells:
        return cls.of_numbers(np.broadcast_to(np.nan, count))

    @classmethod
    def of_codes(cls, codes: Ints, texts: list[str]) -> Cells:
        """Text cells, each given by its place among `texts`."""
        return cls(cls.empty(len(codes)).numbers, codes, cls.of_text(strings(texts)).texts)

    @classmethod
    def of_text(cls, text: pa.Array, numbers: Floats | None = None, *, is_to_be_parsed: bool = True) -> Cells:
        """Nulls and blank strings are empty cells."""
        numbers = np.broadcast_to(np.nan, len(text)) if numbers is None else numbers
        codes, labels = _codes_and_labels(text, _DISTINCT_SHARE_IF_PARSED if is_to_be_parsed else _DISTINCT_SHARE)
        labels = pc.utf8_trim(labels, " \t\r\n\0\x1a\u00a0\ufeff")
        cells = cls(numbers, codes, labels.cast(pa.large_string()))
        return cells.keeping_labels(pc.binary_length(labels).to_numpy() > 0)

    @classmethod
    def of_mixed(cls, numbers: Sequence[float], texts: Sequence[str | None]) -> Cells:
        return cls.of_text(strings(texts), np.array(numbers, float))

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, rows: slice | Ints | Mask) -> Cells:
        if not self.has_text:
            return Cells.of_numbers(self.numbers[rows])
        codes = self.codes[rows]
        return Cells(self.numbers[rows] if self.has_numbers else Cells.empty(len(codes)).numbers, codes, self.texts)

    def cell(self, row: int) -> Cell:
        code = int(self.codes[row])
        return float(self.numbers[row]), None if code < 0 else self.texts[code].as_py()

    @property
    def is_read(self) -> bool:
        return True

    @property
    def has_text(self) -> bool:
        return len(self.texts) > 0

    @property
    def has_numbers(self) -> bool:
        """False when no cell can hold a value. It does not look at the cells."""
        return self.numbers.strides != (0,)

    def labels(self, most: int | None = None) -> list[str]:
        labels: list[str] = self.texts[:most].to_pylist()
        return labels

    def labels_matching(self, pattern: str) -> Mask:
        """The labels in which an RE2 pattern is found."""
        return for_each_cell(self.texts, lambda part: as_mask(pc.match_substring_regex(part, pattern)))

    def labels_among(self, texts: Sequence[str]) -> Mask:
        return for_each_cell(self.texts, lambda part: as_mask(pc.is_in(part, value_set=strings(texts))))

    def distinct_labels(self) -> tuple[Ints, pa.Array]:
        """Each label's place among the different ones, and those in the order in which they first appear."""
        encoded = self.texts.dictionary_encode()
        return encoded.indices.to_numpy(), encoded.dictionary

    def text(self) -> pa.Array:
        """Each cell's text, or null."""
        return self.texts.take(pa.array(np.ascontiguousarray(self.codes), mask=self.codes < 0))

    def by_label(self, of_each_label: Floats) -> Floats:
        """Spread a value for each label over the cells."""
        return looked_up(of_each_label, self.codes, np.nan)

    def having(self, labels: Mask) -> Mask:
        """The cells that hold one of the chosen labels."""
        return looked_up(labels, self.codes, False)

    def keeping_labels(self, kept: Mask) -> Cells:
        if not kept.any():
            return Cells.of_numbers(self.numbers)
        if kept.all():
            return self
        renumbered = np.where(kept, np.cumsum(kept, dtype=np.int32) - 1, NO_TEXT)
        return Cells(self.numbers, looked_up(renumbered, self.codes, NO_TEXT), self.texts.filter(kept))

    def with_label(self, rows: Mask, label: str) -> Cells:
        """A copy that has one text in all of `rows`."""
        numbers = np.where(rows, np.nan, self.numbers)
        codes = np.where(rows, np.int32(len(self.texts)), self.codes)
        added = strings([label]).cast(pa.large_string())
        return Cells(numbers, codes, pa.concat_arrays([self.texts, added]))

    def without_unused_labels(self) -> Cells:
        if len(self.texts) > _MANY_LABELS_TO_A_CELL * len(self):
            return self._with_few_labels()
        used = np.zeros(len(self.texts) + 1, bool)
        used[self.codes if self.has_text else []] = True
        return self.keeping_labels(used[:-1])

    def _with_few_labels(self) -> Cells:
        """For a sample of a long column of identifiers, without a pass over them all."""
        used = np.unique(self.codes[self.codes >= 0])
        codes = np.where(self.codes < 0, NO_TEXT, np.searchsorted(used, self.codes)).astype(np.int32)
        return Cells(self.numbers, codes, self.texts.take(used))

    def overwritten(self, rows: Ints, new: Cells, length: int) -> Cells:
        """A copy, lengthened with empty cells as needed, that has `new` at `rows`."""
        builder = CellsBuilder(length + len(new))
        for part in (self, Cells.empty(length - len(self)), new):
            builder.add(part)
        whole = builder.finish()
        if whole.has_numbers:
            whole.numbers[rows] = new.numbers
        if whole.has_text:
            whole.codes[rows] = whole.codes[length:]
        return whole[:length]


class CellsBuilder:
    """Gathers runs of cells in place, so that each can be freed as soon as it is added."""

    def __init__(self, expected: int) -> None:
        self._capacity, self._length = expected, 0  # room that is never written to costs no memory
        self._numbers: Floats | None = None
        self._codes: Ints | None = None
        self._labels = TextBuilder()

    def add(self, part: Cells) -> None:
        rows = slice(self._length, self._length + len(part))
        if rows.stop > self._capacity:
            self._capacity = 2 * rows.stop
        if part.has_numbers or self._numbers is not None:
            self._numbers = self._with_room(self._numbers, np.float64(np.nan))
            self._numbers[rows] = part.numbers
        if part.has_text or self._codes is not None:
            self._codes = self._with_room(self._codes, np.int32(NO_TEXT))
            self._codes[rows] = np.where(part.codes < 0, NO_TEXT, part.codes + self._labels.count)
        if part.has_text:
            self._labels.add(part.texts, expected_growth=self._capacity / max(rows.stop, 1))
        self._length = rows.stop

    def finish(self) -> Cells:
        numbers = Cells.empty(self._length).numbers if self._numbers is None else self._numbers[: self._length]
        if self._codes is None:
            return Cells.of_numbers(numbers)
        return Cells(numbers, self._codes[: self._length], self._labels.finish())

    def _with_room(self, array: Any, blank: np.generic) -> Any:
        if array is not None and len(array) >= self._capacity:
            return array
        larger = np.empty(self._capacity, blank.dtype)
        larger[: self._length] = blank if array is None else array[: self._length]
        return larger


def join(parts: Sequence[Cells]) -> Cells:
    builder = CellsBuilder(sum(map(len, parts)))
    for part in parts:
        builder.add(part)
    return builder.finish()


def _codes_and_labels(text: pa.Array, distinct_share: float) -> tuple[Ints, pa.Array]:
    """Looking for repeats is slow, and gains nothing among identifiers or time stamps."""
    is_long = len(text) > 4 * _TRIED_FOR_REPEATS and not text.null_count
    if is_long and len(text[:_TRIED_FOR_REPEATS].unique()) > distinct_share * _TRIED_FOR_REPEATS:
        return np.arange(len(text), dtype=np.int32), text
    encoded = text.dictionary_encode()
    return encoded.indices.fill_null(NO_TEXT).to_numpy(), encoded.dictionary


@cache
def _no_labels() -> pa.Array:
    return strings([]).cast(pa.large_string())
