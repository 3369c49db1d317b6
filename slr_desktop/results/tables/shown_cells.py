"""The cells of a table as text: in full for the clipboard, and with results rounded for reading."""

import math
from collections.abc import Sequence

from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.table.column import Column
from slr_desktop.project.formulas.computed import ComputedColumn
from slr_desktop.support.arrays import Ints
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import DIGITS, digits_to_tell_apart, number
from slr_desktop.support.progress import checkpoint

MOST_COPIED_CELLS = 1_000_000


def cell_texts(columns: Sequence[Column], rows: Ints) -> list[list[str]]:
    """The names and then the cells, for the clipboard."""
    if len(rows) * len(columns) > MOST_COPIED_CELLS:
        raise Refusal(f"Up to {MOST_COPIED_CELLS:,} cells can be copied. Export the table to a file instead.")
    columns = [column.holding(column.take(rows)) for column in columns]
    lines = [[column.name for column in columns]]
    for row in range(len(rows)):
        checkpoint(len(lines) / len(rows))
        lines.append([column.show(row) for column in columns])
    return lines


def shown_cell(column: Column, row: int, *, is_result: bool) -> str:
    """Data is shown as it was written, and results are rounded for reading."""
    is_result = is_result or isinstance(column, ComputedColumn)
    if is_result and column.kind is Kind.TIME:
        return rounded_time(column.cell(row)[0], column.notation)
    if not is_result or column.kind is not Kind.NUMBER:
        return column.show(row)
    value = column.cell(row)[0]
    # A computed year is no more grouped than a typed one.
    return "" if math.isnan(value) else number(value, grouped=not isinstance(column, ComputedColumn))


def rounded_time(seconds: float, notation: Notation) -> str:
    """To as many digits as any other result, but never coarser than a tenth nor finer than a thousandth."""
    whole_digits = digits_to_tell_apart(seconds, 1)
    places = min(max(DIGITS - whole_digits, 1), 3)
    rounded = round(seconds, places)
    return ("−" if rounded < 0 else "") + values.show(abs(rounded), notation)
