"""A run of cells, each a value, a text or empty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from slr_desktop.arrays import Floats, Ints, Mask
from slr_desktop.data.strings import strings
from slr_desktop.deferred import pa, pc, pd
from slr_desktop.progress import checkpoint

NO_TEXT = -1


@dataclass(frozen=True, eq=False)
class Cells:
    """`numbers` is NaN where a cell holds no value. `codes` points into `labels` where it holds text.

    Labels may repeat. An array that would be all NaN or all NO_TEXT is a broadcast that takes no memory.
    """

    numbers: Floats
    codes: Ints
    labels: pd.Series[str]

    @classmethod
    def of_numbers(cls, numbers: Floats) -> Cells:
        return cls(numbers, np.broadcast_to(np.int32(NO_TEXT), len(numbers)), _no_labels())

    @classmethod
    def empty(cls, count: int) -> Cells:
        return cls.of_numbers(np.broadcast_to(np.nan, count))

    @classmethod
    def of_text(cls, text: pa.Array, numbers: Floats | None = None) -> Cells:
        """Nulls and blank strings are empty cells."""
        numbers = np.broadcast_to(np.nan, len(text)) if numbers is None else numbers
        encoded = text.dictionary_encode()
        labels = pc.utf8_trim(encoded.dictionary, " \t\r\n\0\x1a\u00a0\ufeff")
        cells = cls(numbers, encoded.indices.fill_null(NO_TEXT).to_numpy(), _series(labels))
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
        return Cells(self.numbers[rows] if self.has_numbers else Cells.empty(len(codes)).numbers, codes, self.labels)

    @property
    def has_text(self) -> bool:
        return len(self.labels) > 0

    @property
    def has_numbers(self) -> bool:
        """False when no cell can hold a value. It does not look at the cells."""
        return self.numbers.strides != (0,)

    def arrow_labels(self) -> pa.Array:
        labels = pa.array(self.labels)
        return labels.combine_chunks() if isinstance(labels, pa.ChunkedArray) else labels

    def text(self) -> pa.Array:
        """Each cell's text, or null."""
        return self.arrow_labels().take(pa.array(np.ascontiguousarray(self.codes), mask=self.codes < 0))

    def by_label(self, of_each_label: Floats, otherwise: float = np.nan) -> Floats:
        """Spread a value for each label over the cells."""
        return np.append(of_each_label, otherwise)[self.codes]

    def keeping_labels(self, kept: Mask) -> Cells:
        if not kept.any():
            return Cells.of_numbers(self.numbers)
        if kept.all():
            return self
        renumbered = np.append(np.where(kept, np.cumsum(kept) - 1, NO_TEXT), NO_TEXT).astype(np.int32)
        return Cells(self.numbers, renumbered[self.codes], self.labels[kept].reset_index(drop=True))

    def without_unused_labels(self) -> Cells:
        used = np.zeros(len(self.labels) + 1, bool)
        used[self.codes if self.has_text else []] = True
        return self.keeping_labels(used[:-1])

    def overwritten(self, rows: Ints | slice, new: Cells, length: int) -> Cells:
        """A copy, lengthened with empty cells as needed, that has `new` at `rows`."""
        numbers = np.full(length, np.nan)
        numbers[: len(self)] = self.numbers
        numbers[rows] = new.numbers
        if not (self.has_text or new.has_text):
            return Cells.of_numbers(numbers)
        codes = np.full(length, NO_TEXT, np.int32)
        codes[: len(self)] = self.codes
        codes[rows] = np.where(new.codes < 0, NO_TEXT, new.codes + len(self.labels))
        return Cells(numbers, codes, _joined_labels([self, new]))


def join(parts: Sequence[Cells]) -> Cells:
    if len(parts) == 1:
        return parts[0]
    checkpoint()
    numbers = Cells.empty(sum(map(len, parts))).numbers
    if any(part.has_numbers for part in parts):
        numbers = np.concatenate([part.numbers for part in parts])
    if not any(part.has_text for part in parts):
        return Cells.of_numbers(numbers)
    starts = np.cumsum([0, *(len(part.labels) for part in parts)]).tolist()
    codes = [np.where(part.codes < 0, NO_TEXT, part.codes + start) for part, start in zip(parts, starts, strict=False)]
    return Cells(numbers, np.concatenate(codes), _joined_labels(parts))


def _joined_labels(parts: Sequence[Cells]) -> pd.Series[str]:
    return _series(pa.concat_arrays([part.arrow_labels() for part in parts if part.has_text]))


def _series(labels: pa.Array) -> pd.Series[str]:
    return pd.Series(pd.array(labels.cast(pa.large_string()), dtype="str"), copy=False)


@cache
def _no_labels() -> pd.Series[str]:
    return _series(strings([]))
