"""Turns rows into columns."""

import numpy as np

from slr_desktop.data.parsing.detection import infer_columns
from slr_desktop.data.parsing.notation import Form, Kind, Notation
from slr_desktop.data.parsing.strings import strings
from slr_desktop.data.table.cells import Cells, join
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.reshaping.families import year_run, years_of
from slr_desktop.data.table.reshaping.labels import names_as_values, title_for
from slr_desktop.data.table.reshaping.steps import Step, Transpose
from slr_desktop.data.table.table import Table, unique_names
from slr_desktop.support.errors import require
from slr_desktop.support.progress import checkpoint

MOST_TRANSPOSED_ROWS, MOST_TRANSPOSED_CELLS = 2000, 1_000_000


def transposed(table: Table) -> Table:
    """The first column gives the names, and the names the first column. Doing it again takes it back."""
    _check_size(table)
    first, *others = table.columns
    old_names, rows = table.names[1:], len(table)
    corner = title_for(_mostly_years(old_names) or old_names) or first.name
    steps: tuple[Step, ...] = (*table.reshaping, Transpose(first.name))
    if table.reshaping and isinstance(last := table.reshaping[-1], Transpose):
        corner, steps = last.corner, table.reshaping[:-1]
    corner, *names = unique_names([corner, *map(first.show, range(rows))])
    cells = join([_to_be_read_again(column) for column in others])
    lines = [cells[np.arange(row, len(cells), rows)].without_unused_labels() for row in range(rows)]
    decimal = "," if any(column.notation.decimal == "," for column in others) else "."
    columns = infer_columns(names, lines, ImportOptions(usual_decimal=decimal), separator="\t", decimal=decimal)
    return table.reshaped([_first_column(corner, old_names), *columns], steps)


def _mostly_years(names: list[str]) -> tuple[str, ...]:
    run = year_run(names)
    return run if len(run) > len(names) / 2 else ()


def _first_column(title: str, names: list[str]) -> Column:
    """Years stay numbers beside a few other names, such as that of a column of country codes."""
    if not (run := _mostly_years(names)):
        return names_as_values(title, names)
    years = dict(zip(run, years_of(run) or (), strict=True))
    texts = [None if name in years else name for name in names]
    return Column.of(title, Notation(), Cells.of_mixed([years.get(name, np.nan) for name in names], texts))


def _check_size(table: Table) -> None:
    rows, cells = len(table), len(table) * len(table.columns)
    require(rows > 0 and len(table.columns) > 1, "A table needs a row and two columns to be transposed.")
    require(
        rows <= MOST_TRANSPOSED_ROWS and cells <= MOST_TRANSPOSED_CELLS,
        f"Up to {MOST_TRANSPOSED_ROWS:,} rows and {MOST_TRANSPOSED_CELLS:,} cells can be transposed, and this table "
        f"has {rows:,} rows and {cells:,} cells. Stack its columns instead.",
    )


def _to_be_read_again(column: Column) -> Cells:
    """A plain number means the same in any column. A date, a time or a percentage goes as it is shown."""
    checkpoint()
    notation = column.notation
    is_plain = notation.kind is Kind.NUMBER and notation.form is Form.PLAIN and not notation.unit
    if is_plain or not column.cells().has_numbers:
        return column.cells()
    return Cells.of_text(strings([column.show(row) for row in range(column.length)]))
