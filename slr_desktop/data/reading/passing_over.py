"""Which columns of a long text file need not be converted, and the signs in a block that they matter after all."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from slr_desktop.data.parsing.strings import all_bytes, as_mask
from slr_desktop.data.reading.grid import Body, Line
from slr_desktop.data.reading.left_out.labelled_totals import TOTAL_LABEL
from slr_desktop.data.reading.left_out.raw_rows import COMMENTED_OUT
from slr_desktop.data.reading.left_out.sums import LABEL_COLUMNS
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.table import find_name, unique_names
from slr_desktop.data.table.unread_cells import ColumnNeeded
from slr_desktop.support.deferred import pa, pc

_LAST_MARK = ord(";")  # digits and the marks between them come before it, and letters after


def passing_over_the_rest(body: Body, names: Line, needed: Collection[str]) -> Body:
    """Whether a column without a name is in the table depends on all its cells, so it is read."""
    found = unique_names(names)
    read = {find_name(found, name) for name in needed}
    named = [column for column, name in enumerate(names) if name.strip()]
    return replace(body, unread=frozenset(named) - read)


def is_bare(text: bytes) -> bool:
    """Whether it holds no letter, and no sign of a comment or a quotation."""
    characters = np.frombuffer(text, np.uint8)
    return characters.max(initial=0) <= _LAST_MARK and not any(mark in text for mark in (b'"', b"#", b"/"))


def check_for_labels(columns: Sequence[pa.Array], unread: Collection[int]) -> None:
    """A label in one of the first columns can make its row a total or a comment."""
    for text in (each for column, each in enumerate(columns[:LABEL_COLUMNS]) if column in unread):
        if is_bare(all_bytes(text)):
            continue
        if as_mask(pc.match_substring_regex(text, f"{COMMENTED_OUT}|{TOTAL_LABEL}")).any():
            raise ColumnNeeded


def check_for_gaps(columns: Sequence[Cells]) -> None:
    """Only a value shows that a row is no blank line or note. It is cheaper to find that out in the first block."""
    if all(np.isnan(cells.numbers).any() for cells in columns):
        raise ColumnNeeded
