"""The data table: typing, sorting, filtering, and a selection shared with the plots."""

from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelection, QItemSelectionModel, QItemSelectionRange, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView, QWidget

from slr_desktop.gui.session.document import Document
from slr_desktop.gui.session.selection import Selection
from slr_desktop.gui.table.arrangement import SortKey, shown_order, sort_order, with_typed_rows
from slr_desktop.gui.table.cell_editor import CellDelegate, Hint
from slr_desktop.gui.table.data_model import DataModel, Update
from slr_desktop.gui.table.table_model import GridView
from slr_desktop.gui.widgets.commands import run_command
from slr_desktop.support.arrays import Ints, Mask

_MOST_SELECTED_RUNS = 100  # Qt checks each cell against every run. Past this, the rows are only tinted


class DataTable(GridView):
    formula_started = Signal(str)
    formula_chosen = Signal(str)  # the name of a computed column, to be changed

    def __init__(self, document: Document) -> None:
        super().__init__("Data table")
        self.setObjectName("data_table")
        self._document, self.rows = document, DataModel(document)
        self._sorting = document.workers.lane("Sorting", moves_rows=True)
        self._locating = document.workers.lane(moves_rows=True)
        self._filtering = document.workers.lane(moves_rows=True)
        self._sorted: tuple[Ints, SortKey] | None = None  # the order of all rows, and what gave it
        self._shown_project = document.project
        self._is_following = self._is_leading = False
        self._entry_column: int | None = None
        self.setModel(self.rows)
        delegate = CellDelegate(self)
        delegate.typing_changed.connect(document.workers.set_typing)
        self.setItemDelegate(delegate)
        self.setEditTriggers(
            QTableView.EditTrigger.DoubleClicked
            | QTableView.EditTrigger.EditKeyPressed
            | QTableView.EditTrigger.AnyKeyPressed
        )
        self.verticalHeader().setSectionsClickable(True)
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.sectionPressed.disconnect()  # a click sorts, and does not also select the column
        header.sectionEntered.disconnect()
        header.sectionClicked.connect(self._sort_by_click)
        self.doubleClicked.connect(self._choose_formula)
        # Once the cell's editor has closed, and given the focus back.
        self.rows.formula_typed.connect(self.formula_started, Qt.ConnectionType.QueuedConnection)
        document.opened.connect(self._show_new_table)
        document.project_changed.connect(self._show_project)
        document.analysed.connect(self._show_results)
        document.selection_changed.connect(self._follow_selection)

    def cycle_sort(self, column: int) -> None:
        """Ascending, then descending, then as the file has it."""
        current = self.rows.sorted_by
        if current is None or current.position != column:
            self._sort(SortKey(column, descending=False))
        else:
            self._sort(None if current.descending else SortKey(column, descending=True))

    def unsort(self) -> None:
        self._sort(None)

    def selected_columns(self) -> list[int]:
        spans = [range(each.left(), each.right() + 1) for each in self._ranges()]
        return sorted({column for span in spans for column in span} or range(self.rows.columnCount()))

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        self.viewport().update()  # Qt's own works out a region from every selected cell
        if not self._is_following:
            self._is_leading = True
            self._document.select(Selection.of_spans(self.selected_spans(), self.rows.order, len(self.rows.table)))
            self._is_leading = False

    def selected_spans(self, column: int | None = None) -> list[range]:
        rows = self.rows.shown_rows
        return [
            range(each.top(), min(each.bottom() + 1, rows))
            for each in self._ranges()
            if column is None or each.left() <= column <= each.right()
        ]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() == "=":
            self.formula_started.emit("")
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.state() != QTableView.State.EditingState:
            self._move_on(Hint.SubmitModelCache)

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab moves along the row, and leaves the table at its end."""
        column = self.currentIndex().column() + (1 if next else -1)
        if not (self.hasFocus() and self.currentIndex().isValid() and 0 <= column < self.rows.stored_columns):
            return super().focusNextPrevChild(next)
        self._move_on(Hint.EditNextItem if next else Hint.EditPreviousItem)
        return True

    def closeEditor(self, editor: QWidget, hint: Hint) -> None:
        super().closeEditor(editor, Hint.NoHint)
        self._move_on(hint)

    def _choose_formula(self, index: QModelIndex) -> None:
        if self.rows.stored_columns <= index.column() < len(self.rows.table.columns):
            self.formula_chosen.emit(self.rows.table.names[index.column()])

    def _sort_by_click(self, column: int) -> None:
        run_command(self, partial(self.cycle_sort, column))

    def _move_on(self, hint: Hint) -> None:
        """As in a spreadsheet: Tab moves along the row, and Enter goes down to where the row was begun."""
        position, column = self.currentIndex().row(), self.currentIndex().column()
        begun = column if self._entry_column is None else self._entry_column
        self._entry_column = None
        if hint == Hint.EditNextItem and column + 1 < self.rows.stored_columns:
            column, self._entry_column = column + 1, begun
        elif hint == Hint.EditNextItem:
            position, column = position + 1, 0
        elif hint == Hint.SubmitModelCache:
            position, column = position + 1, begun
        elif hint == Hint.EditPreviousItem:
            column = max(column - 1, 0)
        if hint not in (Hint.NoHint, Hint.RevertModelCache):
            self.setCurrentIndex(self.rows.index(min(position, self.rows.rowCount() - 1), column))

    def _sort(self, sorted_by: SortKey | None) -> None:
        self._sorting.cancel()
        table, analysis = self.rows.table, self._document.current

        def order() -> Ints | None:
            return None if sorted_by is None else sort_order(table, analysis, sorted_by)

        def arrive(order: Ints | None) -> None:
            if len(self.rows.table) == len(table):
                self._sorted = None if order is None or sorted_by is None else (order, sorted_by)
                self._filter()

        self._sorting.start(order, arrive)

    def _filter(self, staying: Ints | None = None) -> None:
        project = self._document.project
        order, sorted_by = self._sorted or (None, None)
        self._filtering.cancel()
        if self._document.is_small or not project.rows.filters:
            self._use_order(sorted_by, shown_order(project, order, staying))
        else:
            self._filtering.start(partial(shown_order, project, order, staying), partial(self._use_order, sorted_by))

    def _use_order(self, sorted_by: SortKey | None, order: Ints | None) -> None:
        if order is None and self.rows.order is None:
            return
        is_the_same = order is not None and self.rows.order is not None and np.array_equal(order, self.rows.order)
        self._is_following = True
        self.rows.arrange(order, sorted_by)
        self._is_following = False
        self._repaint()
        if not is_the_same:
            self._locate(self._document.selection)

    def _ranges(self) -> list[QItemSelectionRange]:
        selection = self.selectionModel().selection()
        return [selection.at(index) for index in range(selection.count())]

    def _show_new_table(self) -> None:
        self._sorting.cancel()
        self._show_project()
        self._filter()  # the view may have been built on this very project, and seen no change
        self.fit_columns(90)
        self.scrollToTop()
        if not len(self.rows.table):
            self.setCurrentIndex(self.rows.index(0, 0))
            self.setFocus()

    def _show_project(self) -> None:
        project, before, rows_before = self._document.project, self._shown_project, len(self.rows.table)
        self._shown_project, self._is_following = project, True
        self.row_numbers.highest_number = len(project.table)
        update = self.rows.show_project()
        self._is_following = False
        if update is Update.COLUMNS:
            self.fit_columns(90)
            self._document.select(None)
        if update is not Update.CELLS:
            self._sorted = None
        elif self._sorted and len(project.table) != rows_before:
            order, sorted_by = self._sorted
            self._sorted = with_typed_rows(order, rows_before, len(project.table)), sorted_by
        same_filters = (project.rows.filters, project.rows.computed) == (before.rows.filters, before.rows.computed)
        if update is not Update.CELLS or not same_filters:
            self._filter()
        elif project.rows.filters and project.table is not before.table:
            # As in a spreadsheet, a row does not vanish while it is being edited.
            self._filter(staying=self.rows.order)
        self._repaint()

    def _show_results(self) -> None:
        self.rows.show_results()
        self.viewport().update()

    def _repaint(self) -> None:
        for part in (self, self.horizontalHeader(), self.verticalHeader()):
            part.viewport().update()

    def _follow_selection(self) -> None:
        selection = self._document.selection
        self._locating.cancel()
        self.rows.highlighted = None
        if not self._is_leading:
            self._locate(selection)
        self.viewport().update()

    def _locate(self, selection: Selection | None) -> None:
        order = self.rows.order

        def find_runs() -> tuple[Mask, Ints]:
            assert selection
            mask = selection.mask()
            return mask, np.flatnonzero(np.diff(mask if order is None else mask[order], prepend=False, append=False))

        if selection:
            self._locating.start(find_runs, self._select_runs)
        else:
            self._select_quietly(QItemSelection())

    def _select_runs(self, found: tuple[Mask, Ints]) -> None:
        self.rows.highlighted, edges = found
        runs, index = QItemSelection(), self.rows.index
        if len(edges) <= 2 * _MOST_SELECTED_RUNS:
            for start, stop in edges.reshape(-1, 2).tolist():
                runs.select(index(start, 0), index(stop - 1, self.rows.columnCount() - 1))
        self._select_quietly(runs, index(int(edges[0]), max(self.columnAt(0), 0)) if len(edges) else None)

    def _select_quietly(self, runs: QItemSelection, current: QModelIndex | None = None) -> None:
        self._is_following = True
        if current:
            self.selectionModel().setCurrentIndex(current, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.scrollTo(current, QTableView.ScrollHint.PositionAtCenter)
        self.selectionModel().select(runs, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._is_following = False
        self.viewport().update()
