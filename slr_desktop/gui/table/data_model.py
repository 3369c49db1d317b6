"""The project's table as a Qt model: editable, sortable, with each row's results beside it."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.editing import write_cells
from slr_desktop.data.table.table import Table
from slr_desktop.drawing.theme import current_theme
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.table.arrangement import SortKey, with_typed_rows
from slr_desktop.gui.table.table_model import (
    ALIGNMENT,
    DISPLAY,
    EDIT,
    INK,
    PAPER,
    RIGHT,
    TOOLTIP,
    Index,
    alignment,
    marking,
)
from slr_desktop.gui.widgets.basic import tooltip
from slr_desktop.project.edits.changes import with_table
from slr_desktop.project.formulas.computed import ComputedColumn
from slr_desktop.project.project import Project
from slr_desktop.results.tables.fitted_table import result_columns, result_names
from slr_desktop.results.tables.shown_cells import shown_cell
from slr_desktop.results.wording.glossary import explain
from slr_desktop.support.arrays import Ints, Mask

_PAGE, _PAGES_KEPT = 128, 3
_SET_INKS = {RowSet.TRAIN: "train", RowSet.TEST: "warning"}  # the test rows' own ink is too pale for text
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable


class Update(Enum):
    """How much of the view a change of the project has replaced."""

    CELLS = auto()
    ROWS = auto()
    COLUMNS = auto()


class _Page(NamedTuple):
    """Of the rows around a position."""

    sets: Ints
    results: list[Column]


class DataModel(QAbstractTableModel):
    """A position is a place in the view, and a row is a place in the table. The last position is a blank for typing."""

    formula_typed = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self.table = document.project.full_table
        self.stored_columns = len(document.project.table.columns)  # the computed ones follow, and then the results
        self.shown_rows = len(self.table)
        self.order: Ints | None = None  # the row at each position, unless all are shown as the table has them
        self.sorted_by: SortKey | None = None
        self.highlighted: Mask | None = None
        self._results = result_names(document.project)
        self._analysis: Analysis | None = None
        self._pages: dict[int, _Page] = {}

    def show_project(self) -> Update:
        """An edit to cells keeps the view's place and selection."""
        project = self._document.project
        old, new, results = self.table, project.full_table, result_names(project)
        self._analysis, self.stored_columns = None, len(project.table.columns)
        if len(new.columns) != len(old.columns) or new.origin is not old.origin or results != self._results:
            self.beginResetModel()
            self.table, self._results, self.shown_rows = new, results, len(new)
            self.order = self.sorted_by = self.highlighted = None
            self.endResetModel()
            update = Update.COLUMNS
        elif len(new) == len(old):
            self.table, update = new, Update.CELLS
        elif self.order is not None and new.columns[0].stored is old.columns[0].stored:  # rows typed at the end
            self.table, self.highlighted, update = new, None, Update.CELLS
            self.arrange(with_typed_rows(self.order, len(old), len(new)), self.sorted_by)
        else:
            self.highlighted, update = None, Update.ROWS
            self.arrange(None, None, new)
        self.show_results()
        return update

    def show_results(self) -> None:
        self._analysis, self._pages = self._document.current, {}

    def arrange(self, order: Ints | None, sorted_by: SortKey | None, table: Table | None = None) -> None:
        table = self.table if table is None else table
        before, after = self.shown_rows, len(table) if order is None else len(order)
        if after > before:
            self.beginInsertRows(QModelIndex(), before + 1, after)
        elif after < before:
            self.beginRemoveRows(QModelIndex(), after + 1, before)
        self.table, self.order, self.sorted_by, self.shown_rows, self._pages = table, order, sorted_by, after, {}
        if after > before:
            self.endInsertRows()
        elif after < before:
            self.endRemoveRows()

    def row_at(self, position: int) -> int:
        if position >= self.shown_rows:
            return len(self.table) + position - self.shown_rows
        return position if self.order is None else int(self.order[position])

    def write(self, name: str, position: int, first_column: int, texts: Sequence[Sequence[str]]) -> None:
        rows = [self.row_at(position + offset) for offset in range(len(texts))]
        edit = self._document.edit if len(rows) == 1 else self._document.edit_rows

        def change(project: Project) -> Project:
            table = write_cells(project.table, rows, first_column, texts)
            kinds, kinds_before = ([column.kind for column in each.columns] for each in (table, project.table))
            suits_the_model = project.model.predictors and kinds == kinds_before
            return replace(project, table=table) if suits_the_model else with_table(project, table)

        edit(name, change)

    def rowCount(self, parent: Index | None = None) -> int:
        return self.shown_rows + 1

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.table.columns) + len(self._results)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE if index.column() < self.stored_columns else _READ_ONLY

    def data(self, index: Index, role: int = DISPLAY) -> object:
        position, at = index.row(), index.column()
        result = at - len(self.table.columns)
        if role == ALIGNMENT:
            return alignment(self.table.columns[at]) if result < 0 else RIGHT
        if position >= self.shown_rows:
            return {DISPLAY: "type here" if at == 0 else None, INK: current_theme()["guide"]}.get(role)
        if role in (DISPLAY, EDIT):
            if result < 0:
                return shown_cell(self.table.columns[at], self.row_at(position), is_result=False)
            if self._analysis is None:
                return ""
            return shown_cell(self._page(position).results[result], position % _PAGE, is_result=True)
        if role == INK and self._analysis:
            row_set = self._page(position).sets[position % _PAGE]
            if row_set not in _SET_INKS:
                return current_theme()["excluded"]
            names_the_set = result == 0
            return current_theme()[_SET_INKS[row_set]] if names_the_set else None
        if role == PAPER and self.highlighted is not None and self.highlighted[self.row_at(position)]:
            return current_theme()["chosen_paper"]
        return marking(self.table.columns[at], self.row_at(position), role) if result < 0 else None

    def setData(self, index: Index, value: object, role: int = EDIT) -> bool:
        text = str(value or "")
        if text == (self.data(index, EDIT) or ""):
            return True
        if text.startswith("=") and self.table.columns[index.column()].kind is not Kind.TEXT:
            self.formula_typed.emit(text)
        else:
            self.write("Edit cell", index.row(), index.column(), [[text]])
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> object:
        if orientation == Qt.Orientation.Vertical:
            number = str(self.row_at(section) + 1) if section < self.shown_rows else "+"
            return {DISPLAY: number, ALIGNMENT: RIGHT}.get(role)
        result = section - len(self.table.columns)
        if result < 0:
            column = self.table.columns[section]
            name, side, hint = column.name, alignment(column), _hint(column)
        else:
            name, side, hint = self._results[result], RIGHT, explain(self._results[result])
        if self.sorted_by and self.sorted_by.position == section:
            name += " ▾" if self.sorted_by.descending else " ▴"
        ink = current_theme()["text" if section < self.stored_columns else "muted"]
        return {DISPLAY: name, ALIGNMENT: side, TOOLTIP: tooltip(hint), INK: ink}.get(role)

    def _page(self, position: int) -> _Page:
        assert self._analysis
        start = position - position % _PAGE
        if start not in self._pages:
            positions = np.arange(start, min(start + _PAGE, self.shown_rows))
            rows = positions if self.order is None else self.order[positions]
            page = _Page(self._analysis.data.rows.sets[rows], result_columns(self._analysis, rows))
            recent = dict(list(self._pages.items())[-_PAGES_KEPT:])
            self._pages = {**recent, start: page}
        return self._pages[start]


def _hint(column: Column) -> str:
    if isinstance(column, ComputedColumn):
        return f"{column.name} = {column.formula}\n{column.problem or 'Double-click to change the formula.'}"
    return f"{column.name}: {column.kind}. Click to sort, double-click to rename, right-click for more."
