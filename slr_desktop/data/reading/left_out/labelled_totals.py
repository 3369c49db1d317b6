"""Rows that are called a total. A label alone proves nothing: Total is also a company."""

import re
from collections.abc import Sequence

import numpy as np

from slr_desktop.data.reading.left_out.sums import (
    LABEL_COLUMNS,
    ROUNDING,
    Candidates,
    exceeds_the_sum,
    is_close,
    known,
    sum_of,
)
from slr_desktop.data.table.column import Column
from slr_desktop.support.arrays import Floats
from slr_desktop.support.progress import checkpoint

_TOTAL = (
    r"(grand |sub-?|overall )?totals?|sum|totale|totaal|totalt|summe|gesamt|insgesamt|gesamtergebnis|somme|suma|razem"
    r"|ogółem|celkem|toplam|итого|всего|合计|合計|总计|합계"
)
TOTAL_LABEL = rf"(?i:^(?:.{{0,30}} )?(?:{_TOTAL})(?:[ :].{{0,30}})?$)"
_MOST_LABELLED = 10_000


def total_labels(columns: Sequence[Column]) -> dict[int, str]:
    found: dict[int, str] = {}
    for column in columns[:LABEL_COLUMNS]:
        cells = column.stored
        if cells.has_text and (matching := cells.labels_matching(TOTAL_LABEL)).any():
            rows = np.flatnonzero(cells.having(matching))
            if len(rows) <= _MOST_LABELLED:
                found |= {row: column.show(row) for row in rows.tolist()}
    return dict(sorted(found.items()))


def is_just_total(label: str) -> bool:
    return re.fullmatch(f"(?i)(?:{_TOTAL}):?", label) is not None


def labelled_totals(rows: Candidates, labelled: dict[int, str]) -> list[int]:
    """Called a total, and the sum of all the rows, or of those up to the total before or after."""
    wholes = [sum_of(known(values, rows.ordinary)) for values in rows.numeric] if labelled else []
    edges = [-1, *labelled, len(rows.ordinary)]
    grand, partial = [], []
    for before, row, after in zip(edges, edges[1:-1], edges[2:], strict=False):
        checkpoint()
        is_one_of_several = len(labelled) > 1 or "sub" in labelled[row].casefold()
        # At the top or bottom, some columns may be rates that do not add up. Among the rows, it takes more.
        needed = 1 / 3 if is_one_of_several or rows.is_at_an_end(row) else 1
        stretches = (slice(before + 1, row), slice(row + 1, after))
        parts = [[sum_of(known(values[each], rows.ordinary[each])) for values in rows.numeric] for each in stretches]
        if _is_grand_total(rows, row, labelled[row], _share_that_adds_up(rows, row, wholes) >= needed):
            grand.append(row)
        elif any(_share_that_adds_up(rows, row, sums) >= needed for sums in parts):
            partial.append(row)
    # Subtotals come as a set. One match among many such labels is chance.
    are_a_set = 2 * (len(grand) + len(partial)) > len(labelled)
    return grand + partial if are_a_set else grand


def _is_grand_total(rows: Candidates, row: int, label: str, adds_up: bool) -> bool:
    stands_in_place_of_a_value = rows.columns[0].is_unreadable(row) and rows.columns[0].show(row) == label
    if stands_in_place_of_a_value:
        return True
    if is_just_total(label):
        return adds_up or (rows.is_at_an_end(row) and exceeds_the_sum(rows, row, rows.ordinary))
    return adds_up and rows.is_at_an_end(row)


def _share_that_adds_up(rows: Candidates, row: int, sums: list[float]) -> float:
    columns = zip(rows.numeric, sums, strict=True)
    agreeing = [is_close(values[row], total, ROUNDING) for values, total in columns if _may_add_up(values, row)]
    return float(np.mean(agreeing)) if agreeing else 0


def _may_add_up(values: Floats, row: int) -> bool:
    """Row 3 is not the sum of rows 1 and 2."""
    steps = np.diff(values[max(row - 3, 0) : row + 4])
    return not np.isnan(values[row]) and not np.all(steps == 1)
