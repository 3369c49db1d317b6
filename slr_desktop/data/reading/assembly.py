"""From a grid of cells to a table, with an account of every line that was left out."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from slr_desktop.data.reading import limits
from slr_desktop.data.reading.grid import (
    HEAD_LINES,
    Grid,
    Line,
    filled_cells,
    filled_width,
    is_comment,
    is_ruled,
    read_body,
)
from slr_desktop.data.reading.layout.columns import names_and_body, too_many_cells
from slr_desktop.data.reading.layout.head import Head
from slr_desktop.data.reading.layout.heading import Heading
from slr_desktop.data.reading.layout.rules import find_heading
from slr_desktop.data.reading.layout.runs import are_settings
from slr_desktop.data.reading.layout.sideways import runs_sideways, turned
from slr_desktop.data.reading.left_out.account import Account, shown
from slr_desktop.data.reading.left_out.notes import find_notes
from slr_desktop.data.reading.left_out.observations import ColumnReader, table_of_observations
from slr_desktop.data.reading.left_out.raw_rows import RawRows
from slr_desktop.data.reading.left_out.second_table import find_second_table
from slr_desktop.data.reading.passing_over import passing_over_the_rest
from slr_desktop.data.reading.separator import split_number
from slr_desktop.data.table.origin import LeftOut, Origin, Reason
from slr_desktop.data.table.table import Table
from slr_desktop.support.errors import Refusal


def assemble(grid: Grid, origin: Origin, *, preview: bool, needed: Collection[str] = ()) -> Table:
    options, separator = origin.options, grid.inferred.separator or ""
    if options.header_row is None and runs_sideways(grid.head):
        grid = turned(grid)
    head = _checked_head(grid.head, origin)
    heading = find_heading(head, options.header_row)
    names, body = names_and_body(head, heading, separator, origin)
    if needed and grid.can_pass_over_columns:
        body = passing_over_the_rest(body, names, needed)

    above = {index: line for index, line in enumerate(head.lines[: heading.start]) if filled_width(line)}
    taken_back = [above.pop(line - 1) for line in sorted(set(options.kept_lines)) if line - 1 in above]
    raw, overlong = read_body(grid, body, taken_back, preview=preview)
    value_types = {column: each for column, each in head.value_types.items() if column < len(raw)}
    names_as_written = [] if heading.names is None else head.lines[heading.names]
    rows = RawRows(names, raw, value_types, list(above.values()), names_as_written)

    account = Account(rows.blank, heading.start, len(taken_back), options.kept_lines)
    notes = [*above.values(), *_leave_out_what_is_no_row(rows, account)]
    _leave_out_overlong_lines(overlong, account, separator, origin)
    reader = ColumnReader(names, origin, separator, body.decimal, [" ".join(filled_cells(line)) for line in notes])
    table, remarks = table_of_observations(raw, reader, account, grid.filtered_out)

    left_out = [*_left_out_above(above, heading), *sorted(account.left_out, key=lambda each: each.line)]
    found = replace(
        origin,
        inferred=replace(grid.inferred, header_row=0 if heading.names is None else heading.names + 1),
        sheets=grid.sheets,
        left_out=tuple(left_out),
        remarks=(*grid.remarks, *_about_a_table_above(head, origin), *remarks),
    )
    return Table(table.columns, found)


def _checked_head(lines: list[Line], origin: Origin) -> Head:
    header_row = origin.options.header_row
    if not any(map(filled_width, lines)):
        where = f" in its first {HEAD_LINES:,} lines" if len(lines) == HEAD_LINES else ""
        raise Refusal(f"{origin.name} is empty{where}. Open a file that holds a table.")
    limits.check_shape(0, max(map(filled_width, lines)), origin.name)
    if (header_row or 0) > len(lines):
        raise Refusal(f"The names cannot be in line {header_row}: look for them in the first {len(lines)} lines.")
    head = Head(lines, names_end=header_row or 0)
    if not head.value_types and header_row is None:
        raise Refusal(
            f"{origin.name} has no column of numbers{', only one line' if len(lines) == 1 else ''}. Open a table with "
            "rows of numbers, or check the separator (--separator) and the sheet (--sheet) in the import options."
        )
    return head


def _leave_out_what_is_no_row(rows: RawRows, account: Account) -> list[Line]:
    """Returns the notes and comments."""
    end = find_second_table(rows)
    if end is None or account.is_taken_back(end):
        end = len(rows)
    else:
        account.leave_out_the_rest(end, rows.line(end), Reason.SECOND_TABLE)
    notes = []
    for row, reason in find_notes(rows, end):
        notes.append(rows.line(row))
        account.leave_out(row, notes[-1], reason)
    return notes


def _leave_out_overlong_lines(overlong: dict[int, Line], account: Account, separator: str, origin: Origin) -> None:
    """A few are slips. More are a sign that the numbers hold the separator, and those would be the large ones."""
    lines = {row: line for row, line in overlong.items() if not (account.is_out[row] or account.is_taken_back(row))}
    split = {row: line for row, line in lines.items() if split_number(line, separator)}
    rows = len(account.is_out)
    are_too_many = len(lines) > max(1, rows // 20) or len(split) > rows // 100
    if are_too_many and not origin.options.separator:
        row, line = next(iter((split or lines).items()))
        raise too_many_cells(origin.name, account.line_number(row), line, separator)
    for row, line in lines.items():
        account.leave_out(row, [separator.join(line)], Reason.TOO_MANY_CELLS)


def _left_out_above(above: dict[int, Line], heading: Heading) -> list[LeftOut]:
    def reason(index: int, line: Line) -> Reason:
        if is_comment(line):
            return Reason.COMMENT
        if is_ruled(line):
            return Reason.RULED_LINE
        is_below_the_names = heading.names is not None and index > heading.names
        return Reason.MORE_HEADING if is_below_the_names else Reason.ABOVE_THE_TABLE

    in_the_names = (heading.names, heading.units, heading.first_name)
    lines = {index: line for index, line in above.items() if index not in in_the_names}
    return [LeftOut(index + 1, shown(line), reason(index, line)) for index, line in lines.items()]


def _about_a_table_above(head: Head, origin: Origin) -> list[str]:
    passed_over = (run for run in head.runs if run[0] < head.run[0])
    table = next((run for run in passed_over if len(run) > 2 and not are_settings(run, head.types)), None)
    if table is None or origin.options.header_row is not None:
        return []
    return [
        f"A smaller table at line {table[0] + 1} is not read. To read it instead, choose the line of its names in the "
        "import options (--header-row)."
    ]
