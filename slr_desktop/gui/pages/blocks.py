"""Text and tables, set as on a printed page."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from slr_desktop.gui.result_tables.parted_table import PartedTable
from slr_desktop.gui.result_tables.result_view import ResultTableView
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Text, tool_button
from slr_desktop.gui.widgets.commands import run_command
from slr_desktop.gui.widgets.layouts import column, row
from slr_desktop.results.tables.result_table import Paragraph, ResultTable

_HEADING_SCALE = 1.15


def paragraph_block(paragraph: Paragraph) -> QLayout:
    text = Text(paragraph.text)
    text.setTextInteractionFlags(text.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
    heading = [Text(paragraph.title, scale=_HEADING_SCALE, bold=True)] if paragraph.title else []
    return column(*heading, text, spacing=4)


def table_block(table: ResultTable, document: Document) -> QLayout:
    view = ResultTableView(document)
    view.show_table(table)
    copy = tool_button("Copy", "Copy this table, to paste into a document or a spreadsheet.")
    copy.setAccessibleName(f"Copy {table.title}")
    copy.clicked.connect(lambda: run_command(view, view.copy))
    heading = row(Text(table.title, scale=_HEADING_SCALE, bold=True), copy)
    heading.setStretch(0, 1)
    note = [Text(table.note, "muted")] if table.note else []
    return column(heading, PartedTable(view, document), *note, spacing=4)
