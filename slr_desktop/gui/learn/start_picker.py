"""Picks the start on the cost surface: by a click, by dragging its diamond, or with Shift and the arrows."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent

from slr_desktop.analysis.learn.sketch import on_grid, round_step
from slr_desktop.drawing.chart_view import ARROWS
from slr_desktop.gui.learn.parts.lesson_plot import LessonPlot
from slr_desktop.gui.session.document import Document
from slr_desktop.model.descent_path import Descent, has_a_surface
from slr_desktop.results.charts.chart import Marker

_STEPS_ACROSS, _KEY_STEPS_ACROSS = 100, 12


class StartPicker(QObject):
    def __init__(self, document: Document, plot: LessonPlot) -> None:
        super().__init__(plot)
        self._document, self._plot = document, plot
        self._descent: Descent | None = None
        self._dragged_to: Marker | None = None
        plot.tapped.connect(self._start_at)
        plot.dragged.connect(self._drag)
        plot.dropped.connect(self._drop)
        plot.on_key = self._use_key

    def load(self, descent: Descent | None) -> None:
        self._descent = descent if descent and has_a_surface(descent.target.basis) else None
        self._plot.takes_taps = self._descent is not None
        first = self._descent.weights[:1] if self._descent else np.empty((0, 2))
        self._plot.holds = first[:, 0], first[:, 1]

    def start_from_zero(self) -> None:
        self._document.edit("Start from zero", lambda project: project.with_method_options(start=None))

    def _drag(self, x: float, y: float) -> None:
        chart = self._plot.chart
        others = [each for each in chart.overlays if each is not self._dragged_to]
        self._dragged_to = Marker(x, y, "own")
        self._plot.show_chart(replace(chart, overlays=(*others, self._dragged_to)))

    def _drop(self) -> None:
        marker, self._dragged_to = self._dragged_to, None
        if marker:
            self._start_at(marker.x, marker.y)

    def _use_key(self, event: QKeyEvent) -> bool:
        key, view = Qt.Key(event.key()), self._plot.view
        if not (self._descent and key in ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            return False
        stride = np.array([view.right - view.left, view.top - view.bottom]) / _KEY_STEPS_ACROSS
        self._start_at(*(self._descent.weights[0] + stride * ARROWS[key]).tolist())
        return True

    def _start_at(self, x: float, y: float) -> None:
        """In round figures, for the first step's arithmetic."""
        if self._descent is None or self._document.is_stale:
            return
        view = self._plot.view
        x = on_grid(x, round_step((view.right - view.left) / _STEPS_ACROSS))
        y = on_grid(y, round_step((view.top - view.bottom) / _STEPS_ACROSS))
        start = tuple(self._descent.line_of(np.array([x, y])).tolist())
        self._document.edit("Pick the start", lambda project: project.with_method_options(start=start))
