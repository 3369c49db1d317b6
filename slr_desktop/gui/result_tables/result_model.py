"""A table of results as a Qt model, with each term explained in a tooltip."""

import math

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QTableView

from slr_desktop.drawing.theme import current_theme
from slr_desktop.gui.table.table_model import LEFT, RIGHT, Index
from slr_desktop.gui.widgets.basic import resized, tooltip
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.wording.glossary import explain
from slr_desktop.support.formatting import Figure, exponent_form, number

Role = Qt.ItemDataRole
_LONG_NUMBER = 1e6


class ResultModel(QAbstractTableModel):
    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self.table = ResultTable("", [], [])
        self.bold = resized(view.font(), bold=True)
        self.is_brief = False

    def show_table(self, table: ResultTable) -> None:
        self.beginResetModel()
        self.table = table
        self.endResetModel()

    def text(self, row: int, column: int, *, is_brief: bool) -> str:
        if remedy := self.table.action_at(row, column):
            return remedy.label
        cell = self.table.rows[row][column]
        return _briefly(cell) if is_brief else cell

    def is_bold(self, row: int, column: int) -> bool:
        return row == self.table.strong_row or self.table.action_at(row, column) is not None

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.table.header)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        table, row, column = self.table, index.row(), index.column()
        if role == Role.DisplayRole:
            return self.text(row, column, is_brief=self.is_brief)
        if role == Role.TextAlignmentRole:
            return self._alignment(column)
        if role == Role.ToolTipRole:
            return tooltip(explain(table.rows[row][0]) or explain(table.header[column]) or table.rows[row][column])
        if role == Role.FontRole and self.is_bold(row, column):
            return self.bold
        if role == Role.ForegroundRole and table.action_at(row, column):
            return current_theme()["train"]
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> object:
        if orientation == Qt.Orientation.Vertical:  # it is not drawn, but a screen reader names the row by it
            is_asked_for = role in (Role.DisplayRole, Role.AccessibleTextRole) and section < len(self.table.rows)
            return str(self.table.rows[section][0]) if is_asked_for else None
        if section >= len(self.table.header):
            return None
        label = self.table.header[section]
        answers: dict[int, object] = {
            Role.DisplayRole: label,
            Role.ToolTipRole: tooltip(explain(label)),
            Role.TextAlignmentRole: self._alignment(section),
        }
        return answers.get(role)

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return LEFT if column < self.table.text_columns else RIGHT


def _briefly(cell: str) -> str:
    """8.014e8 for 801,406,038."""
    if not (isinstance(cell, Figure) and _LONG_NUMBER <= abs(cell.value) < math.inf):
        return cell
    is_plain = cell == number(cell.value)  # a date is not, nor a number that was given more digits on purpose
    return exponent_form(cell.value, 4) if is_plain else cell
