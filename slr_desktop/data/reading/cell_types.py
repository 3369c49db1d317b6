"""What a cell looks like at a glance, for finding the table in a file before any column has a notation."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import lru_cache

from slr_desktop.data.parsing import dates, numbers, times
from slr_desktop.data.parsing.calendar import MONTH_BY_NAME
from slr_desktop.data.parsing.missing import is_missing_value

_SAME_DIGITS = str.maketrans("23456789", "11111111")
_IN_PLACE_OF_A_VALUE = re.compile(r"(?i)[<>≤≥~≈] ?([\d.,]+|lo[dq])|bdl|dn[fs]|ovf|overflow")


class CellType(Enum):
    EMPTY = "empty"
    MISSING = "missing"
    TEXT = "text"
    NUMBER = "number"
    AMOUNT = "number with a unit"
    MOMENT = "date or time"


VALUE_TYPES = (CellType.NUMBER, CellType.AMOUNT, CellType.MOMENT)
NO_CONTENT = (CellType.EMPTY, CellType.MISSING)


def cell_type(cell: str) -> CellType:
    return _type_and_marks(cell.translate(_SAME_DIGITS))[0]


def is_value(cell: str) -> bool:
    return cell_type(cell) in VALUE_TYPES


def is_word(cell: str) -> bool:
    return cell_type(cell) is CellType.TEXT


def has_values(cells: Iterable[str]) -> bool:
    return any(map(is_value, cells))


def fits(found: CellType, usual: CellType) -> bool:
    """Whether a cell is a value of the kind that its column holds. A unit or a flag may be on only some numbers."""
    return found is usual or {found, usual} == {CellType.NUMBER, CellType.AMOUNT}


def is_year(cell: str) -> bool:
    return re.fullmatch(r"(1[89]|2[01])\d\d", cell.strip()) is not None


def proven_mark(cell: str) -> str:
    """The only decimal mark under which a cell is a number, or nothing."""
    marks = _type_and_marks(cell.translate(_SAME_DIGITS))[1]
    return marks if len(marks) == 1 else ""


@lru_cache(maxsize=4096)
def _type_and_marks(cell: str) -> tuple[CellType, str]:
    cell = cell.strip()
    if is_missing_value(cell) or _IN_PLACE_OF_A_VALUE.fullmatch(cell):
        return CellType.MISSING if cell else CellType.EMPTY, ""
    if marks := numbers.possible_marks(cell):
        return CellType.AMOUNT if numbers.affixes(cell)[1] else CellType.NUMBER, marks
    is_moment = len(cell) < 60 and (dates.looks_like_date(cell) or times.looks_like_time(cell))
    return CellType.MOMENT if is_moment and not _is_a_name_with_a_year(cell) else CellType.TEXT, ""


def _is_a_name_with_a_year(cell: str) -> bool:
    """Sales 2020 has the form of March 2020."""
    parts = re.fullmatch(r"(?:\d{4}[-_/ ]?)?([^\W\d_]{3,})[-./, ]*(?:\d{4}|\d\d)?", cell)
    return parts is not None and parts[1].lower() not in {*MONTH_BY_NAME, "week"}
