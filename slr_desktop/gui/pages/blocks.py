"""Text and tables, set as on a printed page."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout

from slr_desktop.gui.result_tables.parted_table import PartedTable
from slr_desktop.gui.result_tables.result_view import ResultTableView
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Text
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
    heading = row(Text(table.title, scale=_HEADING_SCALE, bold=True), view.copy_button(table.title))
    heading.setStretch(0, 1)
    note = [Text(table.note, "muted")] if table.note else []
    return column(heading, PartedTable(view, document), *note, spacing=4)
