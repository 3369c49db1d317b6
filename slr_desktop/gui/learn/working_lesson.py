"""The hand calculation, beside the rectangles that its products are the areas of."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from slr_desktop.analysis.learn.suitability import require_straight_line
from slr_desktop.gui.learn.lesson import Lesson
from slr_desktop.gui.learn.parts.lesson_plot import LessonPlot
from slr_desktop.gui.learn.parts.sheet_view import SheetView
from slr_desktop.gui.result_tables.parted_table import PartedTable
from slr_desktop.gui.result_tables.result_view import ResultTableView
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.session.selection import Selection
from slr_desktop.gui.widgets.basic import Text
from slr_desktop.gui.widgets.beside import Beside
from slr_desktop.gui.widgets.layouts import column, row, scrolling
from slr_desktop.results.learn.working import Working, working


class WorkingLesson(Lesson[Working]):
    def __init__(self, exports: Exports) -> None:
        super().__init__(exports)
        self.plot, self.sheet = LessonPlot(exports), SheetView("From the sums to the line")
        self.table, self._note, page = ResultTableView(self.document), Text(ink="muted"), QWidget()
        title = Text("The sums", bold=True)
        title.setWordWrap(False)
        heading = row(title, self._note, self.table.copy_button("the sums"))
        heading.setStretch(1, 1)
        sums = PartedTable(self.table, self.document)
        column(Beside(self.plot, self.sheet), heading, sums, on=page, spacing=2, margin=8).setStretch(0, 1)
        column(scrolling(page), on=self)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        self.document.selection_changed.connect(self._show_selection)

    def plan(self) -> Callable[[], Working]:
        require_straight_line(self.document.project, "The working")
        return partial(working, self.fitted())

    def take(self, content: Working) -> None:
        self.content = content
        self.sheet.show_sheet(content.sheet)
        self.table.show_table(content.table)
        self._note.setText(content.table.note)
        self._show_selection()

    def _select(self, index: QModelIndex) -> None:
        if self.content and not self.document.is_stale and 0 <= index.row() < len(self.content.listed):
            self.document.select(
                Selection.of_rows(self.content.listed[[index.row()]], len(self.document.project.table))
            )

    def _show_selection(self) -> None:
        """One listed row that is selected, here or anywhere, gets its rectangle."""
        if self.content is None or self.document.is_stale:
            return
        selection, listed = self.document.selection, self.content.listed
        places = np.flatnonzero(selection.mask()[listed]).tolist() if selection and selection.count == 1 else []
        self.plot.show_chart(self.content.chart_with(int(listed[places[0]]) if places else None))
        if places:
            self.table.selectRow(places[0])
        else:
            self.table.clearSelection()
