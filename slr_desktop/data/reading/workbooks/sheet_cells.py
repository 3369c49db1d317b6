"""From the values that a workbook stores to cells."""

import math
import re
from collections.abc import Sequence
from datetime import timedelta

import numpy as np

from slr_desktop.data.parsing.times import show_time
from slr_desktop.data.table.cells import Cells


def column_cells(column: Sequence[object]) -> Cells:
    if set(map(type, column)) <= {float, int}:
        return Cells.of_numbers(np.array(column, float))
    numbers = [cell if isinstance(cell, int | float) and not isinstance(cell, bool) else math.nan for cell in column]
    texts = [written(cell) if number is math.nan else None for cell, number in zip(column, numbers, strict=True)]
    return Cells.of_mixed(numbers, texts)


def written(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, str) and (long := re.fullmatch(r"PT(\d+)H(\d\d)M([\d.]+)S", cell)):  # over a day, in ods
        return ":".join(long.groups())
    return show_time(cell.total_seconds()) if isinstance(cell, timedelta) else str(cell)
