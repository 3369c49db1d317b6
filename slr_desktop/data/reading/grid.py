"""What a text file and a worksheet have in common: lines of cells, somewhere in which lies a table."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from slr_desktop.data.parsing.strings import strings
from slr_desktop.data.reading.cell_types import has_values
from slr_desktop.data.table.cells import Cells, CellsBuilder
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.table import find_name
from slr_desktop.data.table.unread_cells import EndsBuilder
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import listing, quoted

Line = list[str]
HEAD_LINES, FEWEST_HEAD_LINES = 1000, 12  # a head is shorter than the fewest only if it is the whole file


@dataclass(frozen=True)
class Body:
    """Where the rows lie."""

    start: int  # index of the first line
    width: int  # of the widest row, counting columns without a name
    named_width: int
    usual_fields: int
    value_columns: frozenset[int] = frozenset()  # those that may be turned into numbers as they are read
    decimal: str = ""  # the mark that the head shows, or empty
    word_columns: frozenset[int] = frozenset()
    unread: frozenset[int] = frozenset()  # columns that are wanted only in the first and last block


@dataclass(frozen=True)
class Block:
    columns: list[Cells]
    overlong: dict[int, Line] = field(default_factory=dict)  # the lines that have too many cells, by row
    share: float = 1  # of all the rows, as a low guess


@dataclass(frozen=True)
class Grid:
    head: list[Line]
    blocks: Callable[[Body], Iterator[Block]]
    inferred: ImportOptions
    sheets: tuple[str, ...] = ()
    filtered_out: Sequence[int] = ()  # indexes of the lines that a spreadsheet's filter hides
    remarks: tuple[str, ...] = ()
    can_pass_over_columns: bool = False


def chosen_sheet(sheets: Sequence[str], wanted: str, file_name: str) -> int:
    """The position of the sheet that was asked for by name or by number."""
    for name in (wanted, f"#{wanted}"):
        if (position := find_name(sheets, name)) is not None:
            return position
    if (position := find_name([without_folders(sheet) for sheet in sheets], wanted)) is not None:
        return position
    raise Refusal(f"{file_name} has no sheet {quoted(wanted)}. Its sheets are {listing(list(map(quoted, sheets)))}.")


def without_folders(sheet: str) -> str:
    """A member of a zip file can be asked for by this name too."""
    return sheet.replace("\\", "/").rpartition("/")[2]


def filled_width(line: Line) -> int:
    width = len(line)
    while width and not line[width - 1].strip():
        width -= 1
    return width


def filled_cells(line: Line) -> Line:
    return [cell.strip() for cell in line if cell.strip()]


def is_comment(line: Line) -> bool:
    """A lone # is the name of a column of row numbers, and #1 or #N/A is a cell."""
    if not line or line[0] == "#":
        return filled_width(line) == 1
    if re.fullmatch(r"#\w+", line[0]) and has_values(line[1:]):
        return False  # a label such as #love
    return re.match(r"\s*(#(?!\d|[A-Z/0]+[!?]|N/A)|//|%$|%%|```)", line[0]) is not None


def is_ruled(line: Line) -> bool:
    return re.fullmatch(r"[-=_+*:| ]{3,}", " ".join(line).strip()) is not None


def padded(line: Line, width: int) -> Line:
    return [*line[:width], *[""] * (width - len(line))]


def block_of(lines: Sequence[Line], width: int) -> Block:
    return Block(
        [Cells.of_text(strings(cells)) for cells in zip(*(padded(line, width) for line in lines), strict=True)]
    )


def read_body(
    grid: Grid, body: Body, above: Sequence[Line] = (), *, preview: bool = False
) -> tuple[list[Cells], dict[int, Line]]:
    """The columns of the body after any lines from `above` it, and its overlong lines by row."""
    builders: list[CellsBuilder | EndsBuilder] = []
    overlong: dict[int, Line] = {}
    rows = 0
    taken_back = [block_of(above, body.width)] if above else []
    below = islice(grid.blocks(body), 1 if preview else None)
    for block in chain(taken_back, below):
        expected = len(block.columns[0]) if preview else math.ceil(len(block.columns[0]) / block.share)
        builders = builders or _builders(body, expected)
        for builder, cells in zip(builders, block.columns, strict=True):
            builder.add(cells)
        overlong |= {rows + row: line for row, line in block.overlong.items()}
        rows += len(block.columns[0])
    return [builder.finish() for builder in builders] or [Cells.empty(0)] * body.width, overlong


def _builders(body: Body, expected_rows: int) -> list[CellsBuilder | EndsBuilder]:
    return [EndsBuilder() if column in body.unread else CellsBuilder(expected_rows) for column in range(body.width)]
