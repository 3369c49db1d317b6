"""Tells a click, a box, a drag of the typed value and a pan apart."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QPointF, Qt, Signal

from slr_desktop.drawing.parts.plot_box import PlotBox
from slr_desktop.results.charts.chart import Box


class PickingBox(PlotBox):
    boxed = Signal(object)
    clicked = Signal(object)
    grip_dragged = Signal(float)
    grip_dropped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.drags_a_box = self.holds_the_grip = False
        self.is_on_the_grip: Callable[[QPointF], bool] = lambda _: False

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        draws_a_box = self.drags_a_box or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.isStart():
            self.holds_the_grip = not draws_a_box and self.is_on_the_grip(event.buttonDownPos())
        if self.holds_the_grip:
            self._drag_the_grip(event)
            return
        if not draws_a_box:
            super().mouseDragEvent(event, axis)
            return
        event.accept()
        self.updateScaleBox(event.buttonDownPos(), event.pos())
        if event.isFinish():
            self.rbScaleBox.hide()
            x, y = zip(self.values_at(event.buttonDownPos()), self.values_at(event.pos()), strict=True)
            self.boxed.emit(Box(*sorted(x), *sorted(y)))

    def _drag_the_grip(self, event: Any) -> None:
        event.accept()
        within = QPointF(min(max(event.pos().x(), 0), self.width()), 0)
        self.grip_dragged.emit(self.values_at(within)[0])
        if event.isFinish():
            self.holds_the_grip = False
            self.grip_dropped.emit()

    def mouseClickEvent(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            event.accept()
            self.clicked.emit(event)
