"""Gathers runs of texts in place. Joining them at the end would hold each twice, in memory that is slow to get."""

from __future__ import annotations

from typing import Any

import numpy as np

from slr_desktop.data.parsing.strings import offsets_and_bytes
from slr_desktop.support.deferred import pa

_LEAST_GROWTH = 1.5


class TextBuilder:
    def __init__(self) -> None:
        self.count = 0
        self._offsets = np.zeros(1, np.int64)
        self._bytes = np.empty(0, np.uint8)

    def add(self, texts: pa.Array, expected_growth: float) -> None:
        """There will be about `expected_growth` times as much in the end as there is with `texts`."""
        offsets, data = offsets_and_bytes(texts)
        used = int(self._offsets[self.count])
        growth = max(expected_growth, _LEAST_GROWTH)
        self._bytes = _extended(self._bytes, used, data, growth)
        self._offsets = _extended(self._offsets, self.count + 1, offsets[1:] - offsets[0] + used, growth)
        self.count += len(texts)

    def finish(self) -> pa.Array:
        offsets = self._offsets[: self.count + 1]
        buffers = [None, pa.py_buffer(offsets), pa.py_buffer(self._bytes[: offsets[-1]])]
        return pa.Array.from_buffers(pa.large_string(), self.count, buffers)


def _extended(array: Any, used: int, more: Any, growth: float) -> Any:
    needed = used + len(more)
    if needed > len(array):
        larger = np.empty(int(needed * growth), array.dtype)
        larger[:used] = array[:used]
        array = larger
    array[used:needed] = more
    return array
