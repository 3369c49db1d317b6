"""A chart with a handle at each end of the fitted range. A handle that is let go settles on the nearest standard."""

from dataclasses import replace
from enum import Enum, auto

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen

from slr_desktop.gui.plot.linked_chart import LinkedChart
from slr_desktop.gui.session.exports import Exports
from slr_desktop.results.laboratory.calibration_chart import FittedRange

_REACH_PIXELS = 8
_GRIP_WIDTH, _GRIP_HEIGHT = 9, 26


class _End(Enum):
    LOW = auto()
    HIGH = auto()


class RangeChart(LinkedChart):
    range_chosen = Signal(object)

    def __init__(self, exports: Exports) -> None:
        self._range: FittedRange | None = None  # events arrive while the base class is being built
        self._grabbed: _End | None = None
        self._pointer = 0
        super().__init__(exports, scrolls_past=False)

    def show_range(self, fitted: FittedRange | None) -> None:
        self._range, self._grabbed = fitted, None
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (end := self._end_near(event.position().toPoint())):
            self._grabbed, self._pointer = end, round(event.position().x())
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed:
            self._pointer = round(event.position().x())
            self.viewport().update()
            return
        super().mouseMoveEvent(event)
        is_on_a_handle = bool(self._end_near(event.position().toPoint()))
        self.viewport().setCursor(Qt.CursorShape.SizeHorCursor if is_on_a_handle else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not (self._grabbed and self._range):
            super().mouseReleaseEvent(event)
            return
        self._pointer = round(event.position().x())
        chosen = self._settled(self._range)
        self.show_range(chosen)
        self.range_chosen.emit(chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._grabbed and event.key() == Qt.Key.Key_Escape:
            self.show_range(self._range)
        else:
            super().keyPressEvent(event)

    def drawForeground(self, painter: QPainter, rect: QRectF) -> None:
        super().drawForeground(painter, rect)
        if self._range is None:
            return
        room, settled, shade = self._room, self._settled(self._range), QColor(self.theme["guide"])
        ends = {_End.LOW: self._pixel(settled, settled.low), _End.HIGH: self._pixel(settled, settled.high)}
        shade.setAlphaF(0.16)
        painter.save()
        painter.setClipRect(room)
        painter.fillRect(QRect(room.topLeft(), QPoint(max(ends[_End.LOW], room.left()), room.bottom())), shade)
        painter.fillRect(QRect(QPoint(min(ends[_End.HIGH], room.right()), room.top()), room.bottomRight()), shade)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(self.theme["paper"])
        for end, across in ends.items():
            across = self._pointer if end is self._grabbed else across
            painter.setPen(QPen(self.theme["own"], 1))
            painter.drawLine(across, room.top(), across, room.bottom())
            painter.setPen(QPen(self.theme["own"], 2))
            is_above_the_curve = settled.rises == (end is _End.LOW)
            top = room.top() + 3 if is_above_the_curve else room.bottom() - _GRIP_HEIGHT - 3
            grip = QRectF(across - _GRIP_WIDTH / 2, top, _GRIP_WIDTH, _GRIP_HEIGHT)
            painter.drawRoundedRect(grip, 3, 3)
        painter.restore()

    @property
    def _room(self) -> QRect:
        room: QRect = self.mapFromScene(self.box.sceneBoundingRect()).boundingRect()
        return room

    def _pixel(self, fitted: FittedRange, stop: int) -> int:
        """A stop that is out of sight, as a blank is on a log axis, lies at the edge."""
        view = self.view
        return self.pixel_of(min(max(float(fitted.stops[stop]), view.left), view.right), view.top).x()

    def _end_near(self, pointer: QPoint) -> _End | None:
        fitted, room = self._range, self._room
        if fitted is None or self.is_stale or not room.top() <= pointer.y() <= room.bottom():
            return None
        low, high = (abs(self._pixel(fitted, stop) - pointer.x()) for stop in (fitted.low, fitted.high))
        if min(low, high) > _REACH_PIXELS:
            return None
        return _End.LOW if low <= high else _End.HIGH

    def _settled(self, fitted: FittedRange) -> FittedRange:
        """The range if the handle were let go now. It keeps at least two standards."""

        def nearest(stops: range, now: int) -> int:
            return min([now, *stops], key=lambda stop: abs(self._pixel(fitted, stop) - self._pointer))

        if self._grabbed is _End.LOW:
            return replace(fitted, low=nearest(range(fitted.high), fitted.low))
        if self._grabbed is _End.HIGH:
            return replace(fitted, high=nearest(range(fitted.low + 1, len(fitted.stops)), fitted.high))
        return fitted
