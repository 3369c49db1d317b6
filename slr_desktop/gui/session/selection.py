"""Which rows are selected. The table and every plot share it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from slr_desktop.support.arrays import Ints, Mask


@dataclass(frozen=True, eq=False)
class Selection:
    """The mask is made on first use, by a worker, so that selecting ten million rows costs the window nothing."""

    count: int
    mask: Callable[[], Mask]

    @classmethod
    def of_mask(cls, mask: Mask) -> "Selection":
        return cls(int(np.count_nonzero(mask)), lambda: mask)

    @classmethod
    def of_rows(cls, rows: Ints, table_rows: int) -> "Selection":
        return cls(len(rows), _lazy_mask([rows], table_rows))

    @classmethod
    def of_spans(cls, spans: list[range], order: Ints | None, table_rows: int) -> "Selection":
        """`spans` are positions in a table that is sorted by `order`."""
        count, covered = 0, 0
        for span in sorted(spans, key=lambda each: each.start):
            count += len(range(max(span.start, covered), span.stop))
            covered = max(covered, span.stop)
        slices = [slice(span.start, span.stop) for span in spans]
        parts = slices if order is None or count == table_rows else [order[each] for each in slices]
        return cls(count, _lazy_mask(parts, table_rows))


def _lazy_mask(parts: list[slice] | list[Ints], table_rows: int) -> Callable[[], Mask]:
    @cache
    def mask() -> Mask:
        rows = np.zeros(table_rows, bool)
        for part in parts:
            rows[part] = True
        return rows

    return mask
