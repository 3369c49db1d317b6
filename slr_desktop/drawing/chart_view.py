"""A chart that answers to the mouse and keyboard: pan, zoom, hover, and picking points."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Protocol

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QGraphicsItem

from slr_desktop.drawing.canvas import Canvas
from slr_desktop.drawing.grip import grip_pixels, paint_grip
from slr_desktop.drawing.parts.density import Drawn, is_few, reduce_points
from slr_desktop.drawing.parts.plot_box import to_pixels
from slr_desktop.drawing.picking_box import PickingBox
from slr_desktop.drawing.theme import current_theme
from slr_desktop.results.charts.chart import Box, Chart, Points
from slr_desktop.results.charts.description import in_words
from slr_desktop.support.arrays import Mask

_REACH_PIXELS = 9
_POINTS_IN_A_BLINK = 1_000_000  # more take long enough to reduce for the old ones to be seen under the new line
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
_KEY_ZOOMS = {Qt.Key.Key_Plus: 0.8, Qt.Key.Key_Equal: 0.8, Qt.Key.Key_Minus: 1.25}


class Worker(Protocol):
    def start(self, work: Callable[[], Any], on_result: Callable[[Any], None]) -> None: ...
    def cancel(self) -> None: ...


class ChartView(Canvas):
    point_clicked = Signal(object)  # a row of the project's table, or None for the background
    boxed = Signal(object)
    hovered = Signal(object)  # (points, index), or None
    menu_requested = Signal(object)
    points_drawn = Signal()
    grip_stepped = Signal(int)  # by a key: 1 or -1
    looked = Signal()  # the user has panned, zoomed or reset the view
    activated = Signal()  # by Enter, or by a double click that had no zoom to undo

    def __init__(self, worker: Worker, *, scrolls_past: bool = False) -> None:
        """With `scrolls_past`, the wheel zooms only with Ctrl held, and otherwise scrolls the page around."""
        super().__init__(current_theme(), PickingBox())
        self._worker, self.scrolls_past = worker, scrolls_past
        self.selected_rows: Callable[[], Mask] | None = None
        self._is_zoomed = self._shows_focus = self._points_at_the_grip = False
        self._is_in_motion = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.box: PickingBox
        self.box.sigRangeChangedManually.connect(self._note_zoom)
        self.box.sigRangeChanged.connect(self._reduce_again)
        self.box.sigResized.connect(self._reduce_again)
        self.box.boxed.connect(self.boxed)
        self.box.clicked.connect(self._click)
        self.box.is_on_the_grip = self._is_on_the_grip

    @property
    def zoom(self) -> Box | None:
        return self.view if self._is_zoomed else None

    def show_chart(self, chart: Chart) -> None:
        """A zoom outlasts a refit, but not a change of axes."""
        old = self.chart
        self.draw_frame(chart)
        if chart.on_click is not old.on_click:
            self._show_cursor()
        same_axes = (old.x_axis, old.y_axis) == (chart.x_axis, chart.y_axis)
        if not same_axes:
            self.draw_points([])
        if not (self._is_zoomed and same_axes):
            self._show_whole()
        if chart.points != old.points or not same_axes:
            if any(len(points.x) > _POINTS_IN_A_BLINK for points in chart.points):
                self.fade_images()
            self._reduce()
        else:
            self._describe()

    def show_selection(self, selected_rows: Callable[[], Mask] | None) -> None:
        if selected_rows != self.selected_rows:
            self.selected_rows = selected_rows
            self._reduce()

    def reset_view(self) -> None:
        self._show_whole()
        self.looked.emit()

    def set_in_motion(self, is_in_motion: bool) -> None:
        """During a drag or playback the axes hold still, so their pixels are kept, and the description waits."""
        if is_in_motion != self._is_in_motion:
            self._is_in_motion, modes = is_in_motion, QGraphicsItem.CacheMode
            for axis in (self.x_axis, self.y_axis):
                axis.setCacheMode(modes.DeviceCoordinateCache if is_in_motion else modes.NoCache)
            self._describe()

    def follow_y_of(self, other: "ChartView") -> None:
        self._is_zoomed = other._is_zoomed
        if self._is_zoomed:
            self.look_at(replace(self.view, bottom=other.view.bottom, top=other.view.top))
        else:
            self._show_whole()

    def pixel_of(self, x: float, y: float) -> QPoint:
        across, down = to_pixels(self.box, np.array(x), np.array(y))
        pixel: QPoint = self.mapFromScene(self.box.mapToScene(QPointF(float(across), float(down))))
        return pixel

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not event.buttons():
            pixel = self.box.mapFromScene(self.mapToScene(event.position().toPoint()))
            self.hovered.emit(self._point_near(pixel))
            self._point_at_the_grip(not self.box.drags_a_box and self._is_on_the_grip(pixel))

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._point_at_the_grip(False)

    def viewportEvent(self, event: QEvent) -> bool:
        """The scene would answer a resting pointer by hiding the tooltip that names the point."""
        return event.type() == QEvent.Type.ToolTip or bool(super().viewportEvent(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.scrolls_past and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            event.ignore()
        else:
            super().wheelEvent(event)
            event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, view = Qt.Key(event.key()), self.view.placed(*self.box.axes)
        moves_the_grip = event.modifiers() & Qt.KeyboardModifier.ShiftModifier or self._is_all_grip
        if self.chart.grip and moves_the_grip and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            direction, _ = ARROWS[key]
            self.grip_stepped.emit(direction)
        elif key in ARROWS:
            across, up = ARROWS[key]
            self.box.translateBy(x=across * (view.right - view.left) / 10, y=up * (view.top - view.bottom) / 10)
            self._note_zoom()
        elif key in _KEY_ZOOMS:
            self.box.scaleBy((_KEY_ZOOMS[key],) * 2)
            self._note_zoom()
        elif key == Qt.Key.Key_Home:
            self.reset_view()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Space):
            self.point_clicked.emit(None)
            self.activated.emit()
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._shows_focus = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        if self.chart.grip and (self.is_panel or self._points_at_the_grip or self.box.holds_the_grip):
            painter.save()
            painter.setFont(self.font())
            paint_grip(painter, self.box, self.chart.grip, self.theme)
            painter.restore()
        if self._shows_focus and self.hasFocus():
            painter.setPen(self.theme["train"])
            painter.drawRect(QRectF(self.viewport().rect()).adjusted(0, 0, -1, -1))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_requested.emit(event.globalPos())

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.theme is not current_theme():
            self.use_theme(current_theme())
            self._reduce()

    @property
    def _is_all_grip(self) -> bool:
        """A panel has nowhere to be panned to until it is zoomed."""
        return self.is_panel and not self._is_zoomed

    def _is_on_the_grip(self, pixel: QPointF) -> bool:
        if self.chart.grip is None:
            return False
        return self._is_all_grip or abs(grip_pixels(self.box, self.chart.grip)[0] - pixel.x()) <= _REACH_PIXELS

    def _point_at_the_grip(self, is_on_it: bool) -> None:
        if is_on_it != self._points_at_the_grip:
            self._points_at_the_grip = is_on_it
            self._show_cursor()
            self.viewport().update()

    def _show_cursor(self) -> None:
        usual = Qt.CursorShape.PointingHandCursor if self.chart.on_click else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor if self._points_at_the_grip else usual)

    def _show_whole(self) -> None:
        self._is_zoomed = False
        self.look_at(self.chart.whole_view)

    def _note_zoom(self) -> None:
        self._is_zoomed = True
        self.looked.emit()

    def _click(self, event: Any) -> None:
        found = self._point_near(event.pos())
        if found is None and event.double() and self._is_zoomed:
            self.reset_view()
        elif found is None and event.double():
            self.activated.emit()
        elif not event.double():
            self.point_clicked.emit(_row_of(*found) if found else None)

    def _point_near(self, pixel: QPointF) -> tuple[Points, int] | None:
        nearest, found = float(_REACH_PIXELS), None
        for layer in (each for each in self.drawn if len(each.indexes)):
            x, y = to_pixels(self.box, layer.points.x[layer.indexes], layer.points.y[layer.indexes])
            distances = np.hypot(x - pixel.x(), y - pixel.y())
            if distances.min() <= nearest:
                nearest, found = distances.min(), (layer.points, int(layer.indexes[distances.argmin()]))
        return found

    def _reduce_again(self) -> None:
        if not all(map(is_few, self.chart.points)):
            self._reduce()

    def _reduce(self) -> None:
        """Many points are reduced in the worker. The last image moves with the view until the next arrives."""
        layers, view, size = self.chart.points, self.view, (self.box.width(), self.box.height())
        axes, theme, selected_rows = self.box.axes, self.theme, self.selected_rows

        def reduced() -> Sequence[Drawn]:
            selected = selected_rows() if selected_rows else None
            seen = [points for points in layers if points.count]
            return [reduce_points(points, axes, view, size, theme, selected) for points in seen]

        if all(map(is_few, layers)):
            self._worker.cancel()
            self._draw_reduced(reduced() if layers else [])
        else:
            self._worker.start(reduced, self._draw_reduced)

    def _draw_reduced(self, layers: Sequence[Drawn]) -> None:
        self.draw_points(layers)
        self._describe()
        self.points_drawn.emit()

    def _describe(self) -> None:
        if not self._is_in_motion:
            self.setAccessibleName(f"Plot: {self.chart.description}")
            self.setAccessibleDescription(in_words(self.chart))


def _row_of(points: Points, index: int) -> int | None:
    """A point from another table, such as a test file, has no row in the project's."""
    return None if points.source else points.row_of(index)
