"""A CSV file that was opened in a spreadsheet of another language, which left each line in one cell."""

from dataclasses import replace

from slr_desktop.data.parsing.notation import Notation
from slr_desktop.data.reading.grid import Body, Grid, filled_cells, filled_width, read_body
from slr_desktop.data.reading.separator import plain_separator
from slr_desktop.data.reading.text.text_grid import pasted_grid
from slr_desktop.data.table.column import as_text
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.support.errors import Refusal


def with_csv_unpacked(grid: Grid, name: str) -> Grid:
    lines = [line for line in grid.head if filled_width(line)]
    if not lines or filled_width(lines[0]) > 1:
        return grid
    if max(map(filled_width, lines)) > 1:
        if len(lines) > 2 and ";" in lines[0][0] and all(";" in "".join(filled_cells(line)) for line in lines):
            raise Refusal(
                f"{name} was made from a CSV file with semicolons, but cut at its commas. Open the CSV file itself."
            )
        return grid
    separator = plain_separator("\n".join(line[0] for line in lines))
    if not separator:
        return grid
    (cells,), _ = read_body(grid, Body(start=0, width=1, named_width=1, usual_fields=1))
    text = "\n".join(as_text(cells, Notation()).text().fill_null("").to_pylist())
    unpacked = pasted_grid(text, name, ImportOptions(separator=separator))
    return replace(
        grid, head=unpacked.head, blocks=unpacked.blocks, inferred=replace(grid.inferred, separator=separator)
    )
