"""Finds the rows that are not observations: blank lines, comments, repeated names, notes and totals."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import numpy as np

from slr_desktop.arrays import Floats, Ints, Mask
from slr_desktop.data.column import Column
from slr_desktop.data.missing import is_missing_value
from slr_desktop.data.notation import Kind
from slr_desktop.data.reading.layout import is_comment
from slr_desktop.data.table import find_name

_TOTAL = r"(grand |sub-?|overall )?totals?|sum|totale|totaal|summe|gesamt|insgesamt|gesamtergebnis|somme|suma|合计|合計"
_AVERAGE = r"average|mean|avg|mittelwert|durchschnitt|moyenne|promedio"
_STATISTIC = r"median|min(imum)?|max(imum)?|count|n|sd|st\.? ?dev|std\.?( dev)?|standard deviation"
_SUMMARY_LABEL = rf"(?i)^(?:(?:.{{0,30}} )?(?:{_TOTAL})(?:[ :].{{0,30}})?|(?:{_AVERAGE}|{_STATISTIC})[.:]?)$"
_MOST_EXAMINED = 10_000


def blank_rows(columns: Sequence[Column]) -> Mask:
    blank = np.ones(columns[0].length, bool)
    for column in columns:
        blank &= np.isnan(column.stored.numbers) & (column.stored.codes < 0)
        if not blank.any():
            break
    return blank


def row_cells(columns: Sequence[Column], row: int) -> list[str]:
    return [column.show(row) for column in columns]


def notes(columns: Sequence[Column], blank: Mask) -> Iterator[tuple[int, str]]:
    """Rows without a single value that are comments, repeat the names, or stand below the table."""
    valued = [column for column in columns if column.kind is not Kind.TEXT]
    if not valued or not any(column.stored.has_text for column in columns):
        return
    barren = np.ones(len(blank), bool)
    for column in valued:
        barren &= column.stored.codes < 0 if column.in_doubt else np.isnan(column.stored.numbers)
    last_observation = len(barren) - 1 - int(np.argmin(barren[::-1]))
    candidates = np.flatnonzero(barren & ~blank)
    names, in_footer = [column.name for column in columns], False
    most = max(50, _MOST_EXAMINED // len(columns))
    for row in np.union1d(candidates[:most], candidates[-most:]).tolist():
        cells = row_cells(columns, row)
        filled = [cell for cell in cells if cell]
        if is_comment(filled):
            yield row, "a comment"
        elif all(re.fullmatch(r"[-=_+*:]{3,}", cell) for cell in filled):
            yield row, "a ruled line"
        elif len(filled) > 1 and all(find_name(names, cell) is not None for cell in filled):
            yield row, "repeats the names"
        elif row > last_observation:
            reads_as_note = re.search(r":|^\W|(\S+ ){3}", filled[0]) or columns[0].kind is not Kind.TEXT
            lone_note = len(filled) == 1 and cells[0] and reads_as_note and not is_missing_value(filled[0])
            if in_footer := bool(in_footer or blank[row - 1] or lone_note):
                yield row, "a note below the table"


def summaries(columns: Sequence[Column], aside: Mask) -> Iterator[tuple[int, bool]]:
    """Rows that read like a total or an average, and whether their numbers bear that out.

    A label alone proves nothing: Total is also a company, and Max a name.
    """
    labels = _summary_labels(columns)
    numeric = [column.stored.numbers for column in columns if column.kind is Kind.NUMBER and not column.in_doubt]
    ordinary = ~aside if labels or _may_be_bare_total(columns, aside) else None
    if ordinary is None or not numeric:
        return
    ordinary[list(labels)] = False
    edges = [-1, *labels, len(aside)]
    totals = [_sum_and_count(values[ordinary]) for values in numeric] if labels else []
    confirmed = -2
    for before, row, after in zip(edges, edges[1:-1], edges[2:], strict=False):
        label, among_values = labels[row]
        agreeing = []
        for values, whole in zip(numeric, totals, strict=True):
            if not np.isnan(values[row]):
                stretches = (slice(before + 1, row), slice(row + 1, after))
                parts = [whole, *(_sum_and_count(values[part][ordinary[part]]) for part in stretches)]
                agreeing.append(any(_bears_out(label, values[row], *part) for part in parts))
        set_apart = row > 0 and (confirmed == row - 1 or aside[row - 1]) and not ordinary[row:].any()
        if among_values or set_apart or (any(agreeing) and 3 * sum(agreeing) >= len(agreeing)):
            confirmed = row
            yield row, True
        elif re.fullmatch(f"(?i)(?:{_TOTAL}):?", label):
            yield row, False
    if not labels:
        last = len(aside) - 1 - int(np.argmin(aside[::-1]))
        ordinary[last] = False
        filled = [(values[last], *_sum_and_count(values[ordinary])) for values in numeric if not np.isnan(values[last])]
        if filled and all(count > 2 and total and abs(value / total - 1) < 1e-9 for value, total, count in filled):
            yield last, True


def _may_be_bare_total(columns: Sequence[Column], aside: Mask) -> bool:
    """A last row with no label where the others have one, or set apart by a blank line."""
    if aside.all():
        return False
    last = len(aside) - 1 - int(np.argmin(aside[::-1]))
    return last > 2 and (bool(aside[last - 1]) or not columns[0].show(last))


def _summary_labels(columns: Sequence[Column]) -> dict[int, tuple[str, bool]]:
    """By row: the label, and whether it stands in a column of values, where no observation could have it."""
    found: dict[int, tuple[str, bool]] = {}
    for column in columns[:3]:
        cells = column.stored
        if cells.has_text and (matching := cells.labels.str.match(_SUMMARY_LABEL).to_numpy(bool)).any():
            rows: Ints = np.flatnonzero(np.append(matching, False)[cells.codes])
            if len(rows) <= _MOST_EXAMINED:
                among_values = column.kind is not Kind.TEXT and column is columns[0]
                found |= {row: (column.show(row), among_values) for row in rows.tolist()}
    return dict(sorted(found.items()))


def _sum_and_count(values: Floats) -> tuple[float, int]:
    return float(np.nansum(values)), int(np.count_nonzero(~np.isnan(values)))


def _bears_out(label: str, value: float, total: float, count: int) -> bool:
    if count < 2 or re.fullmatch(f"(?i)(?:{_STATISTIC})[.:]?", label):
        return False
    expected = total / count if re.fullmatch(f"(?i)(?:{_AVERAGE})[.:]?", label) else total
    return abs(value - expected) <= 0.005 * abs(expected)  # published totals are rounded
