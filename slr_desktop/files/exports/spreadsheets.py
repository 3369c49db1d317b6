"""Tables as CSV and xlsx. Text stays text: none of it can become a formula."""

from __future__ import annotations

import math
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np

from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.dates import SPREADSHEET_1970
from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.parsing.strings import as_mask
from slr_desktop.data.reading.limits import MOST_COLUMNS
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column, as_text
from slr_desktop.data.table.table import Table
from slr_desktop.files.atomic import replacing
from slr_desktop.results.formats.as_text import FORMULA_START, PLAIN_NUMBER, spreadsheet_cell
from slr_desktop.results.formats.convention import PLAIN_CONVENTION, Convention
from slr_desktop.support.arrays import Floats
from slr_desktop.support.deferred import pa, pa_csv, pc, xlsxwriter
from slr_desktop.support.errors import Refusal
from slr_desktop.support.progress import blocks, checkpoint, in_parallel

XLSX_ROWS = 1_048_576
_XLSX_CELL_CHARACTERS = 32_767
_FIRST_SAFE_SERIAL = 61  # spreadsheets disagree about the days before March 1900


def write_table(table: Table, path: Path, convention: Convention = PLAIN_CONVENTION) -> None:
    writers: dict[str, Callable[[Table, BinaryIO], None]] = {
        ".csv": partial(_write_csv, convention),
        ".xlsx": _write_xlsx,
    }
    if path.suffix.lower() not in writers:
        raise Refusal(f"{path.name} must end in .csv or .xlsx.")
    with replacing(path) as stream:
        writers[path.suffix.lower()](table, stream)


def _write_csv(convention: Convention, table: Table, stream: BinaryIO) -> None:
    columns = [(column, column.cells()) for column in table.columns]
    names = [spreadsheet_cell(name) for name in table.names]

    def encoded(rows: slice) -> pa.Buffer:
        batch = [_csv_column(column, cells[rows], convention.decimal) for column, cells in columns]
        options = pa_csv.WriteOptions(include_header=rows.start == 0, delimiter=convention.separator, batch_size=4096)
        sink = pa.BufferOutputStream()
        pa_csv.write_csv(pa.record_batch(batch, names), sink, options)
        return sink.getvalue()

    stream.write("\ufeff".encode())  # without it, Excel reads the file as a Windows code page
    stream.writelines(in_parallel(encoded, blocks(max(len(table), 1))))


def _csv_column(column: Column, cells: Cells, decimal: str) -> pa.Array:
    if column.notation.is_labelled:
        cells = as_text(cells, replace(column.notation, decimal=decimal))
    if cells.has_text and not cells.has_numbers:
        return _without_formulas(cells.text().cast(pa.string()))
    values = pa.array(np.ascontiguousarray(cells.numbers), from_pandas=True)
    if column.kind is Kind.DATE:
        moments = pc.round(pc.multiply(values, 1e6)).cast(pa.int64()).cast(pa.timestamp("us")).cast(pa.string())
        values = pc.replace_substring_regex(moments, r"( 00:00:00)?\.000000$", "")
    elif column.kind is Kind.TIME:
        # With the hours, since a spreadsheet takes 4:35 for hours and minutes.
        values = as_text(Cells.of_numbers(cells.numbers), Notation(Kind.TIME)).text()
    if decimal != ".":
        values = pc.replace_substring(values.cast(pa.string()), ".", decimal)
    if not cells.has_text:
        return values
    return pc.coalesce(_without_formulas(cells.text().cast(pa.string())), values.cast(pa.string()))


def _without_formulas(text: pa.Array) -> pa.Array:
    """An apostrophe goes before each text that a spreadsheet would work out."""
    # A pattern is slow, so it is spared the texts that start with a digit or a letter.
    starts_with_a_digit = as_mask(pc.greater_equal(text, "0")) & as_mask(pc.less(text, ":"))
    is_formula = as_mask(pc.less(text, "A")) & ~starts_with_a_digit
    is_formula[is_formula] = ~as_mask(pc.match_substring_regex(text.filter(is_formula), PLAIN_NUMBER))
    is_formula[is_formula] = as_mask(pc.match_substring_regex(text.filter(is_formula), FORMULA_START))
    return pc.if_else(is_formula, pc.binary_join_element_wise("'", text, ""), text) if is_formula.any() else text


def _write_xlsx(table: Table, stream: BinaryIO) -> None:
    if len(table) >= XLSX_ROWS or len(table.columns) > MOST_COLUMNS:
        raise Refusal(
            f"An xlsx sheet holds {XLSX_ROWS - 1:,} rows of {MOST_COLUMNS:,} columns, "
            f"and this table has {len(table):,} of {len(table.columns):,}. Export it as CSV."
        )
    columns = [
        as_text(column.cells(), column.notation) if column.notation.is_labelled else column.cells()
        for column in table.columns
    ]
    if any(cells.has_text and pc.max(pc.utf8_length(cells.texts)).as_py() > _XLSX_CELL_CHARACTERS for cells in columns):
        raise Refusal(f"An xlsx cell holds {_XLSX_CELL_CHARACTERS:,} characters, and one here has more. Export as CSV.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        workbook = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        try:
            _fill(workbook, table, columns)
        finally:
            try:
                workbook.close()
            except xlsxwriter.exceptions.FileCreateError as error:
                raise error.args[0] from None


def _fill(workbook: xlsxwriter.Workbook, table: Table, columns: list[Cells]) -> None:
    sheet, bold = workbook.add_worksheet("Data"), workbook.add_format({"bold": True})
    sheet.freeze_panes(1, 0)
    for position, (column, cells) in enumerate(zip(table.columns, columns, strict=True)):
        has_hours = column.kind is Kind.DATE and bool(np.any(cells.numbers % DAY > 0))
        date_format = "yyyy-mm-dd hh:mm:ss" if has_hours else "yyyy-mm-dd"
        shown = {Kind.DATE: date_format, Kind.TIME: "[h]:mm:ss"}.get(column.kind)
        width = max(20 if has_hours else 12, min(len(column.name) + 2, 40))
        sheet.set_column(position, position, width, shown and workbook.add_format({"num_format": shown}))
        sheet.write_string(0, position, column.name, bold)
    for rows in blocks(len(table), 32):
        values = [
            _serials(column.kind, cells.numbers[rows]) for column, cells in zip(table.columns, columns, strict=True)
        ]
        texts = [cells[rows].text().to_pylist() for cells in columns]
        for offset, row in enumerate(range(rows.start, rows.stop)):
            checkpoint()
            for position, column in enumerate(table.columns):
                value, text = values[position][offset], texts[position][offset]
                if column.kind is Kind.DATE and value < _FIRST_SAFE_SERIAL:
                    text = column.show(row)
                if text is not None:
                    sheet.write_string(row + 1, position, text)
                elif math.isfinite(value):
                    sheet.write_number(row + 1, position, value)


def _serials(kind: Kind, numbers: Floats) -> list[float]:
    if kind is Kind.DATE:
        numbers = numbers / DAY + SPREADSHEET_1970
    elif kind is Kind.TIME:
        numbers = numbers / DAY
    serials: list[float] = numbers.tolist()
    return serials
