"""A plot with things to take hold of. Anywhere else, the mouse pans, zooms and selects as in any plot."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from slr_desktop.drawing.parts.plot_box import to_pixels
from slr_desktop.gui.plot.linked_chart import LinkedChart
from slr_desktop.gui.session.exports import Exports
from slr_desktop.support.arrays import Floats

_LEAST_HEIGHT, _REACH, _TREMOR = 190, 11, 4  # pixels


class LessonPlot(LinkedChart):
    taken = Signal(int)  # an index into `holds`
    dragged = Signal(float, float)
    dropped = Signal()
    tapped = Signal(float, float)  # a click on nothing, where `takes_taps`

    def __init__(self, exports: Exports) -> None:
        super().__init__(exports)
        self.setMinimumHeight(_LEAST_HEIGHT)
        self.holds: tuple[Floats, Floats] = np.empty(0), np.empty(0)
        self.takes_taps = False
        self.on_key: Callable[[QKeyEvent], bool] = lambda _: False  # True where it has used the key
        self.held: int | None = None
        self._pressed_at: QPointF | None = None  # until the pointer has really moved

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._pressed_at = event.position() if is_plain else None
        if is_plain and (index := self._hold_near(event)) is not None:
            self.held = index
            self.taken.emit(index)
        elif self.held is None:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Quick clicks are each meant."""
        if self.takes_taps or self._hold_near(event) is not None:
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at and (event.position() - self._pressed_at).manhattanLength() > _TREMOR:
            self._pressed_at = None
        if self.held is None:
            super().mouseMoveEvent(event)
            self._point_with(event)
        elif self._pressed_at is None:
            self.set_in_motion(True)
            self.dragged.emit(*self._values_under(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.held is None:
            super().mouseReleaseEvent(event)
            if self.takes_taps and self._pressed_at and self.box.rect().contains(self._in_the_box(event)):
                self.tapped.emit(*self._values_under(event))
        elif event.button() == Qt.MouseButton.LeftButton:
            self.held = None
            self.set_in_motion(False)
            self.dropped.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.on_key(event):
            super().keyPressEvent(event)

    def _point_with(self, event: QMouseEvent) -> None:
        usual = Qt.CursorShape.CrossCursor if self.takes_taps else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(usual if self._hold_near(event) is None else Qt.CursorShape.OpenHandCursor)

    def _in_the_box(self, event: QMouseEvent) -> QPointF:
        pixel: QPointF = self.box.mapFromScene(self.mapToScene(event.position().toPoint()))
        return pixel

    def _values_under(self, event: QMouseEvent) -> tuple[float, float]:
        """Nothing can be dragged out of sight."""
        pixel = self._in_the_box(event)
        within = QPointF(min(max(pixel.x(), 3), self.box.width() - 3), min(max(pixel.y(), 3), self.box.height() - 3))
        return self.box.values_at(within)

    def _hold_near(self, event: QMouseEvent) -> int | None:
        pixel, (x, y) = self._in_the_box(event), to_pixels(self.box, *self.holds)
        distances = np.hypot(x - pixel.x(), y - pixel.y())
        near = np.flatnonzero(distances <= _REACH)
        return int(near[distances[near].argmin()]) if len(near) else None
