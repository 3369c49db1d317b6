"""The arithmetic that shows a row to be a total."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column
from slr_desktop.support.arrays import Floats, Ints, Mask

ROUNDING = 0.005  # published totals are rounded
LABEL_COLUMNS = 3  # a row's label is in one of the first


@dataclass(frozen=True)
class Candidates:
    """The rows among which totals are sought."""

    columns: Sequence[Column]
    ordinary: Mask  # cleared as summaries are found
    after_a_gap: Ints

    @cached_property
    def measures(self) -> list[Cells]:
        return [column.stored for column in self.columns if column.kind is Kind.NUMBER and not column.in_doubt]

    @cached_property
    def numeric(self) -> list[Floats]:
        return [cells.numbers for cells in self.measures]

    def label(self, row: int) -> str:
        return next((text for column in self.columns[:LABEL_COLUMNS] if (text := column.cell(row)[1])), "")

    def filled(self, row: int) -> list[Floats]:
        return [values for values in self.numeric if not np.isnan(values[row])]

    def is_at_an_end(self, row: int) -> bool:
        return not self.ordinary[max(row - 20, 0) : row].any() or not self.ordinary[row : row + 20].any()

    def is_unlabelled(self, row: int) -> bool:
        return not self.columns[0].show(row)

    def lacks_the_label_of_the_others(self, row: int) -> bool:
        labels = self.columns[0]
        return labels.kind is Kind.TEXT and self.is_unlabelled(row) and np.sum(labels.stored.codes < 0).item() == 1


def exceeds_the_sum(rows: Candidates, row: int, others: Mask) -> bool:
    """An export of the top pages or videos still gives the total of them all."""
    parts = [(values[row], known(values, others)) for values in rows.filled(row)]
    exceeds = [bool(np.count_nonzero(part) > 3 and value >= np.abs(part).sum()) for value, part in parts]
    return any(exceeds) and 3 * sum(exceeds) >= len(exceeds)


def known(values: Floats, wanted: Mask) -> Floats:
    """`wanted` may stop short of the last rows."""
    values = values[: len(wanted)]
    wanted = wanted & ~np.isnan(values)
    if not wanted[:1].any():  # below a first row, the rest need not be copied
        values, wanted = values[1:], wanted[1:]
    return values if wanted.all() else values[wanted]


def sum_of(values: Floats) -> float:
    return float(values.sum()) if len(values) > 1 else np.nan


def is_close(written: float, exact: float, tolerance: float) -> bool:
    return written != 0 and bool(abs(written - exact) <= tolerance * abs(written))
