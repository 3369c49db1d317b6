"""Rows to predict for. Their names are known, so nothing is guessed: every line stays, and every cell as written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.reading import limits
from slr_desktop.data.reading.cell_types import has_values, is_value
from slr_desktop.data.reading.grid import Body, Grid, Line, filled_width, is_comment, is_ruled, padded, read_body
from slr_desktop.data.reading.layout.names import is_units_line
from slr_desktop.data.reading.left_out.raw_rows import blank_rows
from slr_desktop.data.reading.sources import opened
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.editing import keep_rows
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.table import Table, find_name, unique_names
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import listing


def read_new_rows(origin: Origin, names: Sequence[str], required: int) -> Table:
    """The first `required` of `names` must be there: in a header, or in that order after at most a label."""
    with opened(origin) as grid:
        if isinstance(grid, Table):
            return grid
        header = _header(grid, names[:required])
        named_width = 1 if header is None else filled_width(grid.head[header])
        if len(names) == named_width == 1 and grid.inferred.separator in (",", " "):
            # In a list of single values, 1,5 is one number and not two.
            return read_new_rows(replace(origin, options=replace(origin.options, separator="\t")), names, required)
        start = _first_row(grid.head, header)
        rows = [line for line in grid.head[start:] if filled_width(line)]
        if not rows:
            raise Refusal(f"{origin.name} has no rows to predict for.")
        found = _by_position(rows, names, required) if header is None else grid.head[header]
        width = max(filled_width(found), *map(filled_width, rows))
        limits.check_shape(0, width, origin.name)
        fields = Counter(map(len, rows)).most_common(1)[0][0]
        body = Body(start, width=max(width, fields), named_width=max(len(found), fields), usual_fields=fields)
        cells, overlong = read_body(grid, body)
    if overlong or (grid.inferred.separator == "," and width > filled_width(found)):
        raise Refusal(
            f"A line of {origin.name} has more cells than there are names. Put values that hold a comma in quotes."
        )
    columns = [
        Column.of(name, Notation(Kind.TEXT), each)
        for name, each in zip(unique_names(padded(found, width)), cells[:width], strict=True)
    ]
    blank = blank_rows(cells[:width])
    table = Table(tuple(columns), origin)
    return keep_rows(table, ~blank) if blank.any() else table


def _header(grid: Grid, names: Sequence[str]) -> int | None:
    holds_names = (all(find_name(line, name) is not None for name in names) for line in grid.head[:100])
    return next((index for index, holds in enumerate(holds_names) if holds), None)


def _first_row(head: list[Line], header: int | None) -> int:
    if header is None:
        return next((index for index, line in enumerate(head) if filled_width(line) and not is_comment(line)), 0)
    below = head[header + 1] if header + 1 < len(head) else []
    adds_to_the_names = not has_values(below) and (is_ruled(below) or is_units_line(below, head[header]))
    return header + 2 if adds_to_the_names else header + 1


def _by_position(rows: list[Line], names: Sequence[str], required: int) -> Line:
    width = max(map(filled_width, rows))
    has_other_names = len(rows) > 1 and not has_values(rows[0]) and len(rows[0]) > 1
    if required <= width <= len(names) and not (has_other_names and has_values(rows[1])):
        return list(names[:width])
    if width == len(names) + 1 and not has_other_names and not any(is_value(line[0]) for line in rows):
        return ["label", *names]
    raise Refusal(
        f"The new rows need {listing(names[:required])}: by name in the first line, or alone and in that order."
    )
