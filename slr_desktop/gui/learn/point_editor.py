"""Moves, adds and removes the points of a sketch, by mouse and by key. Each lands in the table as an edit."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.learn.sketch import Sketch, on_grid, place_point
from slr_desktop.drawing.chart_view import ARROWS
from slr_desktop.gui.learn.parts.lesson_plot import LessonPlot
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.session.selection import Selection
from slr_desktop.gui.widgets.basic import tool_button
from slr_desktop.gui.widgets.layouts import row
from slr_desktop.project.edits.changes import delete_rows
from slr_desktop.support.arrays import NO_ROWS, Ints

_REST_MS = 120  # a pointer that rests so long lets the whole window catch up
_TURNS = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}


class PointEditor(QWidget):
    moved = Signal()

    def __init__(self, document: Document, plot: LessonPlot) -> None:
        super().__init__()
        self._document, self._plot = document, plot
        self.sketch: Sketch | None = None
        self.held_row: int | None = None
        self._has_moved = self._is_in_the_history = False
        self._resting = QTimer(self, singleShot=True, interval=_REST_MS)
        self._resting.timeout.connect(self._write_held_point)
        self.moving = tool_button(
            "Move", "Drag a point. In the plot, Page Down chooses a point and the arrows move it.", checkable=True
        )
        self.adding = tool_button("Add", "Click to add a point. In the plot, Insert adds one too.", checkable=True)
        self.removing = tool_button(
            "Remove", "Click a point to delete its row. In the plot, Delete removes the chosen one.", checkable=True
        )
        self._modes = QButtonGroup(self)
        for mode in (self.moving, self.adding, self.removing):
            self._modes.addButton(mode)
        self.moving.setChecked(True)
        row(*self._modes.buttons(), on=self, spacing=2)
        self._modes.buttonToggled.connect(self._suit_the_plot)
        plot.tapped.connect(self.add)
        plot.on_key = self._use_key

    @property
    def movable_rows(self) -> Ints:
        if self.sketch is None or self.sketch.why_fixed:
            return NO_ROWS
        return np.flatnonzero(np.isin(self.sketch.rows.sets, [RowSet.TRAIN, RowSet.TEST, RowSet.EXCLUDED]))

    def edit(self, sketch: Sketch | None) -> None:
        self.sketch = sketch
        self.setEnabled(sketch is not None and not sketch.why_fixed)
        if sketch and not len(sketch.rows):
            self.adding.setChecked(True)
        self._suit_the_plot()

    def take(self, row: int) -> None:
        if not self._is_current:
            return
        if self.removing.isChecked():
            self._remove(self._selection_of(row))
        else:
            self.held_row, self._has_moved, self._is_in_the_history = row, False, False
            self._document.select(self._selection_of(row))

    def drag(self, x: float, y: float) -> None:
        if self.sketch and self.held_row is not None:
            self.sketch, self._has_moved = self.sketch.moved(self.held_row, *self._on_grid(x, y)), True
            self._resting.start()
            self.moved.emit()

    def drop(self) -> None:
        self._resting.stop()
        self._write_held_point()
        self.held_row = None

    def add(self, x: float, y: float) -> None:
        x, y = self._on_grid(x, y)
        self._document.edit_rows("Add point", partial(place_point, row=None, x=x, y=y))

    @property
    def _is_current(self) -> bool:
        """False between adding or removing a row and the sketch that shows it."""
        return self.sketch is not None and len(self.sketch.rows) == len(self._document.project.table)

    def _suit_the_plot(self) -> None:
        self._plot.takes_taps = self.isEnabled() and self.adding.isChecked()

    def _steps(self) -> tuple[float, float]:
        assert self.sketch
        view = self._plot.view
        return self.sketch.steps(view.right - view.left, view.top - view.bottom)

    def _on_grid(self, x: float, y: float) -> tuple[float, float]:
        across, up = self._steps()
        return on_grid(x, across), on_grid(y, up)

    def _write_held_point(self) -> None:
        """However often a drag rests, it is one step of the history."""
        if self.held_row is not None and self._has_moved:
            before = self._document.project
            self._write("Move point", self.held_row, merges=self._is_in_the_history)
            self._is_in_the_history |= self._document.project is not before
            self._has_moved = False

    def _write(self, name: str, row: int, *, merges: bool) -> None:
        assert self.sketch
        change = partial(place_point, row=row, x=float(self.sketch.x[row]), y=float(self.sketch.y[row]))
        self._document.edit(name, change, merges=merges)

    def _selection_of(self, row: int) -> Selection:
        return Selection.of_rows(np.array([row]), len(self._document.project.table))

    def _remove(self, selection: Selection) -> None:
        name = "Remove point" if selection.count == 1 else "Remove points"
        self._document.edit_rows(name, partial(delete_rows, rows=selection.mask()))

    def _use_key(self, event: QKeyEvent) -> bool:
        if not (self.isEnabled() and self._is_current) or self.held_row is not None:
            return False
        key, selection, view = Qt.Key(event.key()), self._document.selection, self._plot.view
        rows = self.movable_rows
        chosen = rows[selection.mask()[rows]] if selection else NO_ROWS
        if key == Qt.Key.Key_Insert:
            self.add((view.left + view.right) / 2, (view.bottom + view.top) / 2)
            self._document.select(self._selection_of(len(self._document.project.table) - 1))
        elif key in _TURNS and len(rows):
            self._choose_next(rows, chosen, _TURNS[key])
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and len(chosen):
            self._remove(Selection.of_rows(chosen, len(self._document.project.table)))
        elif key in ARROWS and len(chosen) == 1:
            self._nudge(int(chosen[0]), *ARROWS[key])
        else:
            return False
        return True

    def _choose_next(self, rows: Ints, chosen: Ints, direction: int) -> None:
        assert self.sketch
        in_order = rows[np.argsort(self.sketch.x[rows], kind="stable")][::direction].tolist()
        place = in_order.index(chosen[0]) + 1 if len(chosen) else 0
        self._document.select(self._selection_of(in_order[place % len(in_order)]))

    def _nudge(self, row: int, right: int, up: int) -> None:
        assert self.sketch
        x, y = float(self.sketch.x[row]), float(self.sketch.y[row])
        x_step, y_step = self._steps()
        if right:
            x = on_grid(x + right * x_step, x_step)
        if up:
            y = on_grid(y + up * y_step, y_step)
        self.sketch = self.sketch.moved(row, x, y)
        self._write(f"Nudge point {row + 1}", row, merges=True)
        self.moved.emit()
