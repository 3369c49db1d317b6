"""A tab that shows a list of sections. It computes them in the worker, and only while it is in sight."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtGui import QHideEvent, QPalette, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.drawing.canvas import EMPTY_CHART
from slr_desktop.gui.pages.blocks import paragraph_block, table_block
from slr_desktop.gui.plot.linked_chart import LinkedChart
from slr_desktop.gui.result_tables.result_view import ResultTableView
from slr_desktop.gui.session.document import NO_FIT, Document
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.dimmer import Dimmer
from slr_desktop.gui.widgets.layouts import clear, column, scrolling
from slr_desktop.results.charts.chart import Chart
from slr_desktop.results.sections import Section
from slr_desktop.results.tables.result_table import Paragraph, ResultTable
from slr_desktop.support.errors import Refusal

Plan = Callable[[Document], Callable[[], Sequence[Section]] | None]
_LEAST_CHART_HEIGHT, _LEAST_CHART_WIDTH, _FOR_SLANTED_NAMES = 18, 14, 3  # in lines
_WIDEST_TEXT = 135  # characters
_MARGIN = 14


class SectionsTab(QWidget):
    def __init__(self, exports: Exports, plan: Plan, charts_across: int = 2, *, follows_inputs: bool = False) -> None:
        """`plan` returns the work for the worker, or None when there is nothing to show."""
        super().__init__()
        self._exports, self._document, self._plan = exports, exports.document, plan
        self._across = self._most_across = charts_across
        self._lane = self._document.workers.lane("Calculating")
        self._is_due = True
        self.sections: Sequence[Section] = ()
        self.charts: list[LinkedChart] = []  # kept from one fit to the next, with their zoom
        self._page = QWidget(autoFillBackground=True)
        self._page.setBackgroundRole(QPalette.ColorRole.Base)
        self._layout = column(on=self._page, spacing=18)
        column(scrolling(self._page), on=self)
        self._dimmer = Dimmer(self._page)
        self._document.staleness_changed.connect(self._go_stale)
        self._document.opened.connect(self._forget)
        self._document.analysed.connect(self._fall_due)
        if follows_inputs:
            self._document.inputs_changed.connect(self._fall_due)
        self._lane.abandoned.connect(self._say_stopped)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._lane.cancel()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_margins()
        room_for = self.width() // (_LEAST_CHART_WIDTH * self.fontMetrics().height())
        across = min(max(room_for, 2), self._most_across)
        if across != self._across:
            self._across = across
            if self.sections and not self._is_due and not self._document.is_stale:
                self._show(self.sections)

    def _set_margins(self) -> None:
        """Text stays in a column that is not too wide to read. Charts use all the room that there is."""
        spare = self.width() - _WIDEST_TEXT * self.fontMetrics().averageCharWidth()
        has_charts = any(isinstance(section, Chart) for section in self.sections)
        side = _MARGIN if has_charts else max(spare // 2, _MARGIN)
        self._layout.setContentsMargins(side, _MARGIN, side, _MARGIN)

    def _forget(self) -> None:
        self._lane.cancel()
        self._show([])

    def _go_stale(self, is_stale: bool) -> None:
        """It stays so until this tab's own sections arrive, which is later than the fit."""
        if is_stale:
            self._lane.cancel()
            self._dimmer.set_stale(True)
            results: list[LinkedChart | ResultTableView] = [*self.charts, *self.findChildren(ResultTableView)]
            for result in results:
                result.is_stale = True

    def _fall_due(self) -> None:
        if not self.isVisible() and self.sections:
            self._show([])  # they would hold on to the rows of an old fit
        self._is_due = True
        self._refresh()

    def _refresh(self) -> None:
        if self._is_due and self.isVisible() and not self._document.is_stale:
            work = self._plan(self._document) or partial(list, [Paragraph(NO_FIT)])
            self._lane.start(work, self._arrive, self._refuse)

    def _arrive(self, sections: Sequence[Section]) -> None:
        if not self._document.is_stale:
            self._is_due = False
            self._show(sections)

    def _refuse(self, refusal: Refusal) -> None:
        self._arrive([Paragraph(str(refusal))])

    def _say_stopped(self) -> None:
        self._show([Paragraph("Stopped. Open this page again to try once more.")])

    def _show(self, sections: Sequence[Section]) -> None:
        """The page keeps its place, and a table keeps the keyboard, though both are made anew."""
        focused = self._page.focusWidget()
        if not (focused and focused.hasFocus()) or isinstance(focused, LinkedChart):
            self._rebuild(sections)
            return
        name = focused.accessibleName()
        self._page.setFocus()  # or Qt passes it from each old part to the next, and scrolls after it
        self._rebuild(sections)
        for successor in self._page.findChildren(QWidget):
            if name and successor.accessibleName() == name and successor.isVisible():
                successor.setFocus()

    def _rebuild(self, sections: Sequence[Section]) -> None:
        self.sections = sections
        self._dimmer.set_stale(False)
        self._set_margins()
        for grid in self._layout.findChildren(QGridLayout):
            for view in self.charts:  # they are kept, and all else is made anew
                grid.removeWidget(view)
        clear(self._layout)
        old_parts, shown = set(self._page.children()), 0
        for _, group in groupby(sections, key=type):
            run = list(group)
            if charts := [each for each in run if isinstance(each, Chart)]:
                self._add_charts(charts, first_view=shown)
                shown += len(charts)
            for section in run:
                if isinstance(section, ResultTable):
                    self._layout.addLayout(table_block(section, self._document))
                elif isinstance(section, Paragraph):
                    self._layout.addLayout(paragraph_block(section))
        for spare in self.charts[shown:]:
            spare.hide()
            spare.show_chart(EMPTY_CHART)
        if not shown:
            self._layout.addStretch(1)
        for part in set(self._page.children()) - old_parts:
            if isinstance(part, QWidget):
                part.show()  # at once, since a page that is empty for a moment scrolls to its top

    def _add_charts(self, charts: Sequence[Chart], first_view: int) -> None:
        grid = QGridLayout()
        self._layout.addLayout(grid, 1)
        for place, chart in enumerate(charts):
            grid.addWidget(self._chart(first_view + place, chart), *self._cell(place, len(charts)))
        for at in range(grid.columnCount()):
            grid.setColumnStretch(at, 1)

    def _cell(self, place: int, charts: int) -> tuple[int, int, int, int]:
        """Row, column and their spans. One row of three would be tall and thin, so the first is made large instead."""
        if charts == self._across == 3:
            return (0, 0, 2, 3) if place == 0 else (place - 1, 3, 1, 2)
        return *divmod(place, self._across), 1, 1

    def _chart(self, index: int, chart: Chart) -> LinkedChart:
        if index == len(self.charts):
            self.charts.append(LinkedChart(self._exports))
            self.charts[index].setParent(self._page)
        view = self.charts[index]
        lines = _LEAST_CHART_HEIGHT + (_FOR_SLANTED_NAMES if chart.x_axis.levels else 0)
        view.setMinimumHeight(lines * self.fontMetrics().height())
        view.show_chart(chart)
        view.show()
        return view


def from_analysis(build: Callable[[Analysis], Sequence[Section]]) -> Plan:
    return lambda document: partial(build, document.analysis) if document.analysis else None
