"""Finds the rows that only sum up other rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slr_desktop.data.reading.left_out.end_rows import closing_summaries, opening_total
from slr_desktop.data.reading.left_out.labelled_totals import is_just_total, labelled_totals, total_labels
from slr_desktop.data.reading.left_out.sums import Candidates
from slr_desktop.data.table.column import Column
from slr_desktop.support.arrays import Ints


@dataclass(frozen=True)
class Totals:
    confirmed: set[int]
    doubtful: set[int]  # called a total, but not the sum


def find_totals(columns: Sequence[Column], after_a_gap: Ints, hidden: Ints) -> Totals:
    """A spreadsheet's total may or may not count the `hidden` rows."""
    labelled = total_labels(columns)
    confirmed: set[int] = set()
    for uncounted in [hidden[:0], hidden] if len(hidden) else [hidden]:
        rows = Candidates(columns, np.ones(columns[0].length, bool), after_a_gap)
        rows.ordinary[uncounted] = False
        rows.ordinary[list(labelled)] = False
        with np.errstate(over="ignore", invalid="ignore"):  # values too large to add up are no total
            for rule in (closing_summaries, opening_total):
                found = rule(rows)
                rows.ordinary[found] = False
                confirmed.update(found)
            confirmed.update(labelled_totals(rows, labelled))
    called_total = {row for row, label in labelled.items() if is_just_total(label)}
    return Totals(confirmed, called_total - confirmed)
