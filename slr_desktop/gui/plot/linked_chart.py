"""A chart that is tied to the table: hover names the row, and picking points selects their rows."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QGuiApplication, QShowEvent
from PySide6.QtWidgets import QMenu, QToolTip

from slr_desktop.drawing.chart_view import ChartView
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.session.selection import Selection
from slr_desktop.gui.widgets.basic import tooltip
from slr_desktop.gui.widgets.commands import action
from slr_desktop.project.edits.changes import set_excluded
from slr_desktop.results.charts.chart import Box, Chart, Points
from slr_desktop.results.charts.description import reading
from slr_desktop.support.arrays import Mask


class LinkedChart(ChartView):
    def __init__(self, exports: Exports, *, scrolls_past: bool = True) -> None:
        document = exports.document
        super().__init__(document.workers.lane(), scrolls_past=scrolls_past)
        self._document, self._exports, self._picking = document, exports, document.workers.lane()
        self._table_rows = 0
        self.excludes_on_click = self.is_stale = False
        self.point_clicked.connect(self._pick_point)
        self.boxed.connect(self._pick_box)
        self.hovered.connect(self._name_point)
        self.menu_requested.connect(self._pop_up_menu)
        document.selection_changed.connect(self._follow_selection)

    def show_chart(self, chart: Chart) -> None:
        if chart.points != self.chart.points:
            self._table_rows = len(self._document.project.table)
            self.selected_rows = self._selection_mask()
        self.is_stale = False
        super().show_chart(chart)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow_selection()

    @property
    def _shows_these_rows(self) -> bool:
        """False while rows have been added or deleted and the new chart is not here yet."""
        return self._table_rows == len(self._document.project.table)

    def _selection_mask(self) -> Callable[[], Mask] | None:
        return self._document.selection.mask if self._document.selection and self._shows_these_rows else None

    def _follow_selection(self) -> None:
        if self.isVisible() or not self._document.selection:
            self.show_selection(self._selection_mask())

    def _pick_point(self, row: int | None) -> None:
        if self.chart.on_click:
            self._document.apply(self.chart.on_click)
        elif row is None or not self._shows_these_rows:
            self._document.select(None)
        else:
            is_excluded = row in self._document.project.rows.excluded
            self._pick(Selection.of_rows(np.array([row]), self._table_rows).mask, exclude=not is_excluded)

    def _pick_box(self, box: Box) -> None:
        if self._shows_these_rows and self.chart.points:
            self._pick(partial(self.chart.points[0].rows_within, box, self._table_rows), exclude=True)

    def _pick(self, rows: Callable[[], Mask], *, exclude: bool) -> None:
        if self.excludes_on_click:
            self._document.edit_rows(
                "Exclude points" if exclude else "Restore point", lambda project: set_excluded(project, rows(), exclude)
            )
            return
        adds = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
        before = self._document.selection if adds else None
        self._picking.start(lambda: Selection.of_mask(rows() | before.mask() if before else rows()), self._select)

    def _select(self, selection: Selection) -> None:
        if self._shows_these_rows:
            self._document.select(selection)

    def _name_point(self, found: tuple[Points, int] | None) -> None:
        text = ""
        if found:
            points, index = found
            values = ((self.chart.x_axis, points.x[index]), (self.chart.y_axis, points.y[index]))
            name = f"Row {points.row_of(index) + 1}" + (f" of {points.source}" if points.source else "")
            text = "\n".join([name, *(f"{axis.title} = {reading(axis, float(value))}" for axis, value in values)])
        QToolTip.showText(QCursor.pos(), tooltip(text), self)

    def _pop_up_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        commands: dict[str, Callable[[], None]] = {
            **({"&Enlarge": self.activated.emit} if self.is_panel else {}),
            "&Reset view": self.reset_view,
            "&Copy plot": partial(self._exports.copy_plot, self),
            "&Save plot as a figure…": partial(self._exports.save_plot, self),
        }
        menu.addActions([action(menu, text, run) for text, run in commands.items()])
        menu.setEnabled(not self.is_stale)
        menu.popup(point)
