"""The commands that edit rows, columns and ranges of cells."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table import editing
from slr_desktop.data.table.reshaping.stacking import stack_in_force
from slr_desktop.data.table.table import Table
from slr_desktop.gui.session import dialogs
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.session.selection import Selection
from slr_desktop.gui.table.clipboard import column_formats, copy_table, pasted_cells
from slr_desktop.gui.table.data_table import DataTable
from slr_desktop.gui.table.stack_dialog import StackDialog
from slr_desktop.gui.widgets.basic import caption
from slr_desktop.gui.widgets.commands import action
from slr_desktop.project.edits import changes, reshaping
from slr_desktop.project.edits.model_changes import has_logarithm, is_logged, set_categorical, set_log
from slr_desktop.project.edits.row_changes import set_filter
from slr_desktop.project.filters import EMPTY_VALUE, OneOf
from slr_desktop.project.formulas.computed import ComputedColumn
from slr_desktop.project.project import Project
from slr_desktop.results.formats.convention import Convention
from slr_desktop.results.tables.fitted_table import fitted_table
from slr_desktop.support.arrays import Mask
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import count

_MOST_PASTED_CELLS = 200_000
Keys = QKeySequence.StandardKey


class DataCommands(QObject):
    filter_requested = Signal(str)

    def __init__(self, document: Document, view: DataTable, paste_as_table: Callable[[], None]) -> None:
        super().__init__(view)
        self._document, self._view, self._paste_as_table = document, view, paste_as_table
        self._copying = document.workers.lane("Copying")
        self.copy = action(view, "&Copy", self._copy, Keys.Copy)
        self.clear = action(view, "C&lear cells", self._clear, Keys.Delete)
        self.paste = action(view, "&Paste", self._paste, Keys.Paste)
        self.cut = action(view, "Cu&t", partial(self._copy, then_clear=True), Keys.Cut)
        self.exclude = action(view, "&Exclude rows", partial(self._set_excluded, True), "Ctrl+E")
        self.restore = action(view, "Re&store rows", partial(self._set_excluded, False), "Ctrl+Shift+E")
        self.insert_row = action(view, "&Insert row above", self._insert_row)
        self.delete_rows = action(view, "&Delete rows", self._delete_rows)
        self.keep_value = action(view, "&Keep only rows with this value", partial(self._filter_by_cell, is_kept=True))
        self.drop_value = action(view, "&Filter out rows with this value", partial(self._filter_by_cell, is_kept=False))
        self.stack = action(view, "Stac&k columns…", self._stack)
        self.unstack = action(view, "U&nstack columns", partial(document.edit_rows, "Unstack", reshaping.unstack))
        self.transpose = action(view, "Transpos&e", partial(document.edit_in_worker, "Transpose", reshaping.transpose))
        self.for_shape = [self.stack, self.unstack, self.transpose]
        self.for_cells = [self.cut, self.copy, self.paste, self.clear]
        self.for_rows = [self.exclude, self.restore, self.insert_row, self.delete_rows]
        for each in (self.cut, self.copy, self.clear):
            each.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        view.addActions(
            [*self.for_cells, _separator(view), *self.for_rows, _separator(view), self.keep_value, self.drop_value]
        )
        view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        view.horizontalHeader().setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        view.horizontalHeader().customContextMenuRequested.connect(self._pop_up_column_menu)
        view.horizontalHeader().sectionDoubleClicked.connect(self._rename_by_double_click)
        document.selection_changed.connect(self._enable)
        document.project_changed.connect(self._enable)

    def fill_column_menu(self, menu: QMenu, position: int | None = None) -> None:
        """For the column at `position`, or else the one with the cursor."""
        menu.clear()
        project = self._document.project
        position = max(self._view.currentIndex().column(), 0) if position is None else position

        def add(text: str, run: Callable[[], object], checked: bool | None = None) -> QAction:
            made = action(menu, text, run, checkable=checked is not None)
            made.setChecked(bool(checked))
            menu.addAction(made)
            return made

        add("&Sort", partial(self._view.cycle_sort, position))
        add("&Add column", partial(self._edit_table, "Add column", editing.add_column))
        add("Add a c&omputed column…", partial(self._view.formula_started.emit, ""))
        menu.addActions([each for each in self.for_shape if each.isEnabled()])
        if position >= len(project.full_table.columns):
            return
        column, model = project.full_table.columns[position], project.model
        name = column.name
        add(f"&Filter by {caption(name)}…", partial(self.filter_requested.emit, name))
        if isinstance(column, ComputedColumn):
            add("Change its for&mula…", partial(self._view.formula_chosen.emit, name))
        add(f"&Rename {caption(name)}…", partial(self._rename, position))
        add(
            f"&Delete {caption(name)}",
            partial(self._document.edit_rows, "Delete column", partial(changes.delete_column, position=position)),
        )
        menu.addSeparator()
        kinds = [] if isinstance(column, ComputedColumn) else list(Kind)
        for kind in kinds:
            change = partial(editing.change_kind, position=position, kind=kind)
            label = "Holds text" if kind is Kind.TEXT else f"Holds {kind}s"
            add(label, partial(self._edit_table, "Change column kind", change), kind is column.kind)
        menu.addSeparator()
        is_category, logged = name in project.categorical, is_logged(model, name)
        edit = partial(self._document.edit, "Change how a column is used")
        categories = add(
            "Use as &categories",
            partial(edit, partial(set_categorical, name=name, is_category=not is_category)),
            is_category,
        )
        logarithm = add("Use its &logarithm", partial(edit, partial(set_log, name=name, log=not logged)), logged)
        categories.setEnabled(column.kind is not Kind.TEXT and name != model.response.column)
        logarithm.setEnabled(has_logarithm(project, name) and name in (model.response.column, *model.predictors))

    def _pop_up_column_menu(self, point: QPoint) -> None:
        header, menu = self._view.horizontalHeader(), QMenu(self._view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill_column_menu(menu, max(header.logicalIndexAt(point), 0))
        menu.popup(header.mapToGlobal(point))

    def _enable(self) -> None:
        for each in (self.cut, self.copy, self.clear, *self.for_rows, self.keep_value, self.drop_value):
            each.setEnabled(self._document.selection is not None)
        self.unstack.setEnabled(stack_in_force(self._document.project.table) is not None)

    def _stack(self) -> None:
        project = self._document.project
        names = project.table.names
        selected = [names[each] for each in self._view.selected_columns() if each < len(names)]
        is_a_choice = 1 < len(selected) < len(names)
        StackDialog(self._view, self._document, selected if is_a_choice else reshaping.likely_stack(project)).open()

    def _edit_selected(self, name: str, change: Callable[[Project, Mask], Project]) -> None:
        if selection := self._document.selection:
            self._document.edit_rows(
                f"{name} {count(selection.count, 'row')}", lambda project: change(project, selection.mask())
            )

    def _edit_table(self, name: str, change: Callable[[Table], Table]) -> None:
        self._document.edit_rows(name, lambda project: changes.with_table(project, change(project.table)))

    def _set_excluded(self, excluded: bool) -> None:
        self._edit_selected(
            "Exclude" if excluded else "Restore", lambda project, rows: changes.set_excluded(project, rows, excluded)
        )

    def _delete_rows(self) -> None:
        self._edit_selected("Delete", changes.delete_rows)

    def _insert_row(self) -> None:
        if selection := self._document.selection:
            self._document.edit_rows(
                "Insert row", lambda project: changes.insert_row(project, int(np.argmax(selection.mask())))
            )

    def _clear(self) -> None:
        view, rows = self._view, len(self._document.project.table)
        columns = [each for each in view.selected_columns() if each < view.rows.stored_columns]
        if not columns:  # only results or computed cells are selected
            return
        # Points picked in a plot select whole rows, which the table may only tint.
        chosen = {
            each: Selection.of_spans(spans, view.rows.order, rows)
            for each in columns
            if (spans := view.selected_spans(each))
        }

        def cleared(project: Project, whole_rows: Mask) -> Project:
            masks = {each: cells.mask() for each, cells in chosen.items()} or dict.fromkeys(columns, whole_rows)
            return replace(project, table=editing.clear_cells(project.table, masks))

        self._edit_selected("Clear cells in", cleared)

    def _rename_by_double_click(self, position: int) -> None:
        self._view.unsort()  # the first of the two clicks sorted
        project = self._document.project
        if position < len(project.table.columns):
            self._rename(position)
        elif position < len(project.full_table.columns):
            self._view.formula_chosen.emit(project.full_table.names[position])

    def _filter_by_cell(self, *, is_kept: bool) -> None:
        current, rows = self._view.currentIndex(), self._view.rows
        if not (0 <= current.column() < len(rows.table.columns) and current.row() < rows.shown_rows):
            return
        column = rows.table.columns[current.column()]
        value, text = column.cell(rows.row_at(current.row()))
        # In a column of numbers, a text is a gap like any other.
        shown = (text or EMPTY_VALUE) if column.kind is Kind.TEXT else values.show(value, column.notation)
        self._document.edit("Add filter", partial(set_filter, new=OneOf(column.name, (shown,), is_kept)))

    def _rename(self, position: int) -> None:
        if name := dialogs.ask_text(
            self._view, "Rename column", "New name", self._document.project.full_table.names[position]
        ):
            self._document.edit("Rename column", lambda project: changes.rename_column(project, position, name))

    def _copy(self, *, then_clear: bool = False) -> None:
        selection, analysis, table = self._document.selection, self._document.current, self._document.project.full_table
        columns, order = self._view.selected_columns(), self._view.rows.order

        def formats() -> dict[str, str]:
            assert selection
            whole = fitted_table(analysis) if analysis and columns[-1] >= len(table.columns) else table
            rows = np.flatnonzero(selection.mask()) if order is None else order[selection.mask()[order]]
            chosen = [whole.columns[each] for each in columns if each < len(whole.columns)]
            shown_rows = len(table) if order is None else len(order)
            are_whole_columns = len(rows) == shown_rows and shown_rows > 1
            return column_formats(chosen, rows, Convention.of(table), with_names=are_whole_columns)

        def copied(made: dict[str, str]) -> None:
            copy_table(made)
            if then_clear and self._document.selection is selection:
                self._clear()

        if selection:
            self._copying.start(formats, copied)

    def _paste(self) -> None:
        text, current = QGuiApplication.clipboard().text(), self._view.currentIndex()
        if not (self._view.hasFocus() and current.isValid() and len(self._document.project.table)):
            self._paste_as_table()
        elif text.count("\t") + text.count("\n") > _MOST_PASTED_CELLS:
            advice = "Use Paste as new table."
            self._document.workers.refused.emit(
                Refusal(f"Up to {_MOST_PASTED_CELLS:,} cells can be pasted into a table. {advice}")
            )
        elif lines := pasted_cells():
            self._view.rows.write(
                "Paste", current.row(), min(current.column(), len(self._document.project.table.columns)), lines
            )


def _separator(parent: QWidget) -> QAction:
    line = QAction(parent)
    line.setSeparator(True)
    return line
