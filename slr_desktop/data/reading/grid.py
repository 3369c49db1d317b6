"""What a text file and a worksheet have in common: lines of cells, somewhere in which lies a table."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from slr_desktop.data.cells import Cells
from slr_desktop.data.origin import ImportOptions

Line = list[str]
HEAD_LINES = 1000


@dataclass(frozen=True)
class Body:
    """Where the rows lie."""

    start: int  # index of the first line
    width: int  # of the widest row, counting columns without a name
    named_width: int
    usual_fields: int
    value_columns: frozenset[int]  # those that may be turned into numbers as they are read
    decimal: str  # the mark that the head shows, or empty


@dataclass(frozen=True)
class Block:
    columns: list[Cells]
    overlong: dict[int, str] = field(default_factory=dict)  # the text of lines that have too many cells, by row


@dataclass(frozen=True)
class Grid:
    head: list[Line]
    blocks: Callable[[Body], Iterator[Block]]
    inferred: ImportOptions
    sheets: tuple[str, ...] = ()


def filled_width(line: Line) -> int:
    return next((index + 1 for index in reversed(range(len(line))) if line[index].strip()), 0)


def padded(line: Line, width: int) -> Line:
    return [*line[:width], *[""] * (width - len(line))]
