"""Names for the kinds of array in use, and ways to pick and count rows that need little memory."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from slr_desktop.support.progress import blocks

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Scalar = TypeVar("Scalar", bound=np.generic)

NO_ROWS: Ints = np.empty(0, np.int64)


def spread_rows(count: int, most: int) -> Ints:
    """Up to `most` row indexes in order, from the whole table and the same every time."""
    if count <= most:
        return np.arange(count)
    # One row from each stretch, at a varying offset: a fixed stride would fall in step with periodic data.
    edges = np.arange(most + 1) * count // most
    offsets = np.arange(most) * (np.sqrt(5) - 1) / 2 % 1
    rows: Ints = edges[:-1] + (offsets * np.diff(edges)).astype(np.int64)
    return rows


def all_marked_rows(mask: Mask) -> Ints:
    """`np.flatnonzero(mask)` in half the memory."""
    rows, filled = np.empty(np.count_nonzero(mask), np.int32), 0
    for block in blocks(len(mask)):
        marked = np.flatnonzero(mask[block])
        rows[filled : filled + len(marked)] = marked + block.start
        filled += len(marked)
    return rows


def marked_rows(mask: Mask, places: Ints) -> Ints:
    """`np.flatnonzero(mask)[places]` for ascending places, without a list of millions in between."""
    rows, passed = np.empty(len(places), np.int64), 0
    for block in blocks(len(mask)):
        marked = np.flatnonzero(mask[block])
        here = slice(*np.searchsorted(places, [passed, passed + len(marked)]))
        rows[here] = block.start + marked[places[here] - passed]
        passed += len(marked)
    return rows


def spread_among(mask: Mask, most: int) -> Ints:
    """As `spread_rows`, from only the marked rows."""
    count = int(np.count_nonzero(mask))
    places = spread_rows(count, most)
    return places if count == len(mask) else marked_rows(mask, places)


def code_counts(codes: Ints, kinds: int) -> Ints:
    """How often each of 0 to `kinds` - 1 occurs. A code of -1 is not counted."""
    counts = np.zeros(kinds + 1, np.int64)
    for block in blocks(len(codes)):
        counts += np.bincount(np.add(codes[block], 1, dtype=np.intp), minlength=kinds + 1)
    return counts[1:]


def looked_up(values: NDArray[Scalar], codes: Ints, absent: float) -> NDArray[Scalar]:
    """`values[codes]`, with `absent` for a code of -1."""
    if not len(values):
        return np.full(len(codes), absent, values.dtype)
    found = np.empty(len(codes), values.dtype)
    for block in blocks(len(codes)):
        values.take(codes[block], out=found[block], mode="clip")
        found[block][codes[block] < 0] = absent
    return found
