"""Operations on Arrow string arrays that numbers and dates share."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from slr_desktop.support.arrays import Floats, Ints, Mask, Scalar, spread_rows
from slr_desktop.support.deferred import pa, pc
from slr_desktop.support.progress import in_parallel

# Characters that stand for plainer ones. NFKC would also turn 10² into 102.
LOOKALIKES = {
    **dict.fromkeys("−–‒‐‑－", "-"),
    **dict.fromkeys("\u00a0\u202f\u2009\u2007\u3000", " "),
    **dict.fromkeys("’ʼ", "'"),
    **dict.fromkeys("\u200b\u200e\u200f\ufeff", ""),
    **dict(zip("０１２３４５６７８９．，＋％／：", "0123456789.,+%/:", strict=True)),
}
PLAIN_CHARACTERS = str.maketrans(LOOKALIKES)
_CELLS_TO_TRY, _CELLS_AT_ONCE = 300, 1 << 17


class Rewrites:
    """Rules that respell unusual cells as usual ones, in order. Both Python and RE2 must accept each pattern."""

    def __init__(self, *rules: tuple[str, str]) -> None:
        self._rules = rules

    @cached_property
    def _compiled(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(pattern), replacement) for pattern, replacement in self._rules]

    @cached_property
    def _any_rule(self) -> re.Pattern[str]:
        return re.compile("|".join(pattern for pattern, _ in self._rules))

    def of_cell(self, cell: str) -> str:
        if self._any_rule.search(cell):
            for pattern, replacement in self._compiled:
                cell = pattern.sub(replacement, cell)
        return cell

    def of_cells(self, text: pa.Array) -> pa.Array:
        """Each rule costs a pass over the cells, so one that changes nothing in a sample is skipped."""
        tried = text.take(spread_rows(len(text), _CELLS_TO_TRY)).drop_null().to_pylist()
        tried = list(filter(self._any_rule.search, set(tried)))
        for pattern, replacement in self._compiled:
            rewritten = [pattern.sub(replacement, cell) for cell in tried]
            if rewritten != tried:
                text = pc.replace_substring_regex(text, pattern.pattern, replacement)
            tried = rewritten
        return text


def strings(texts: Sequence[str | None]) -> pa.Array:
    return pa.array(texts, pa.string())


def offsets_and_bytes(text: pa.Array) -> tuple[Ints, Ints]:
    """Where each cell starts and the last one ends, and the bytes from the first of those places on. Not copies."""
    _, offsets, data = text.buffers()
    if data is None or not len(text):
        return np.zeros(len(text) + 1, np.int64), np.empty(0, np.uint8)
    edges: Ints = np.frombuffer(offsets, np.int64 if pa.types.is_large_string(text.type) else np.int32)
    edges = edges[text.offset : text.offset + len(text) + 1]
    return edges, np.frombuffer(data, np.uint8)[edges[0] : edges[-1]]


def all_bytes(text: pa.Array) -> bytes:
    """Every cell run together: a quick way to learn that a character occurs in none."""
    _, data = offsets_and_bytes(text)
    return data.tobytes()


def has_letters(text: pa.Array) -> bool:
    """Anything that sorts from A on counts as one."""
    _, data = offsets_and_bytes(text)
    return bool(data.max(initial=0) >= ord("A"))


def for_each_cell(text: pa.Array, work: Callable[[pa.Array], NDArray[Scalar]]) -> NDArray[Scalar]:
    """The results of `work`, which is given the cells a stretch at a time and on several cores."""
    if len(text) <= _CELLS_AT_ONCE:
        return work(text)
    starts = range(0, len(text), _CELLS_AT_ONCE)
    parts = in_parallel(lambda start: work(text[start : start + _CELLS_AT_ONCE]), starts)
    first = next(parts)
    results = np.empty(len(text), first.dtype)
    for start, part in zip(starts, chain([first], parts), strict=True):
        results[start : start + len(part)] = part
    return results


def replace_all(text: pa.Array, replacements: Mapping[str, str]) -> pa.Array:
    """Apply the replacements in order, skipping those that the original text has no use for."""
    present = all_bytes(text)
    only_ascii = present.isascii()
    for old, new in replacements.items():
        if old and old != new and (old.isascii() or not only_ascii) and old.encode() in present:
            text = pc.replace_substring(text, old, new)
    return text


def as_mask(flags: pa.Array) -> Mask:
    mask: Mask = flags.fill_null(False).to_numpy(zero_copy_only=False)
    return mask


def plain_text(text: pa.Array) -> pa.Array:
    """Without nulls, padding or lookalike characters."""
    return pc.ascii_trim_whitespace(replace_all(text.cast(pa.string()).fill_null(""), LOOKALIKES))


def on_distinct(text: pa.Array, read: Callable[[pa.Array], Floats]) -> Floats:
    """Apply a slow `read` to each distinct cell once, in lower case. Its last axis runs over the cells."""
    encoded = text.dictionary_encode()
    values: Floats = read(pc.utf8_lower(encoded.dictionary)).take(encoded.indices.to_numpy(), axis=-1)
    return values


def read_the_rest(values: Floats, text: pa.Array, read: Callable[[pa.Array], Floats]) -> Floats:
    """Give the cells that are still NaN a second reading."""
    unread = np.isnan(values)
    if not unread.any():
        return values
    values = values.copy()
    values[unread] = read(text.filter(unread))
    return values


def group_numbers(parts: pa.StructArray, name: str) -> Floats:
    """A named group of `extract_regex` as numbers. NaN where it is empty, or where the pattern has no such group."""
    if name not in parts.type.names:
        return np.full(len(parts), np.nan)
    text = replace_all(pc.struct_field(parts, name), {",": "."})
    numbers: Floats = pc.if_else(pc.equal(text, ""), None, text).cast(pa.float64()).to_numpy(zero_copy_only=False)
    return numbers


def look_up(text: pa.Array, meanings: Mapping[str, float]) -> Floats:
    """NaN for each cell that has no meaning."""
    places = pc.index_in(text, value_set=strings(list(meanings))).fill_null(-1).to_numpy()
    found: Floats = np.array([*meanings.values(), np.nan])[places]
    return found
