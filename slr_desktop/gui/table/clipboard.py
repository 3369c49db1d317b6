"""Puts tables on the clipboard so that they paste into Word and Excel as tables."""

import json
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from slr_desktop.data.reading.separator import split_lines
from slr_desktop.data.table.column import Column
from slr_desktop.gui.session.document import Document
from slr_desktop.project.filters import filters_in_words
from slr_desktop.results.formats.as_text import spreadsheet_rows, tab_separated
from slr_desktop.results.formats.convention import Convention
from slr_desktop.results.formats.pasted_table import pasted_table
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.tables.shown_cells import cell_texts, shown_cell
from slr_desktop.support.arrays import Ints

_MOST_HTML_CELLS = 20_000
_OWN_CELLS = "application/x-slr-cells"  # without the names and the guarding apostrophes that other programs get


def copy_results(document: Document, table: ResultTable, *, in_full: bool = False) -> None:
    """With its note and any filter. As plain text each figure is in full, and `in_full` offers nothing else."""
    words, decimal = filters_in_words(document.project.rows.filters), document.convention.decimal
    notes = list(filter(None, [table.note, f"Where {words}" if words else ""]))
    rows = spreadsheet_rows(table, decimal)
    formats = _plain_formats([*rows, *([note] for note in notes)], rows[1:])
    if not in_full:
        formats["text/html"] = pasted_table(replace(table, note=" ".join(notes)), decimal)
    copy_table(formats)
    document.told.emit(f"Copied {table.title}.")


def column_formats(
    columns: Sequence[Column], rows: Ints, convention: Convention, *, with_names: bool, results: int = 0
) -> dict[str, str]:
    """By MIME type, and safe in a worker. A word processor gets the last so many columns, the `results`, rounded.

    Other programs get one decimal mark throughout. Pasted back here, each column has its own.
    """
    uniform = [convention.applied_to(column) for column in columns]
    names, *lines = cell_texts(uniform, rows)
    own_lines = lines if uniform == list(columns) else cell_texts(columns, rows)[1:]
    formats = _plain_formats([names, *lines] if with_names else lines, own_lines)
    if len(lines) * len(names) <= _MOST_HTML_CELLS:
        first_result = len(names) - results
        shown = [
            [*line[:first_result], *(shown_cell(column, row, is_result=True) for column in uniform[first_result:])]
            for row, line in zip(rows.tolist(), lines, strict=True)
        ]
        table = ResultTable("", names if with_names else [""] * len(names), shown, text_columns=0)
        formats["text/html"] = pasted_table(table, convention.decimal)
    return formats


def _plain_formats(rows: Sequence[Sequence[str]], own_cells: Sequence[Sequence[str]]) -> dict[str, str]:
    return {"text/plain": tab_separated(rows), _OWN_CELLS: json.dumps(own_cells)}


def copy_table(formats: dict[str, str]) -> None:
    data = QMimeData()
    for kind, text in formats.items():
        data.setData(kind, text.encode())
    QGuiApplication.clipboard().setMimeData(data)


def pasted_cells() -> list[list[str]]:
    data = QGuiApplication.clipboard().mimeData()
    if data.hasFormat(_OWN_CELLS):
        own: list[list[str]] = json.loads(bytes(data.data(_OWN_CELLS).data()))
        return own
    text = data.text().replace("\r\n", "\n").replace("\r", "\n")
    if text.count('"') % 2:  # a quotation mark that is never closed is just a character
        return [line.split("\t") for line in text.removesuffix("\n").split("\n")]
    return [line or [""] for line in split_lines(text, "\t")]
