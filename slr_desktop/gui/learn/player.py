"""The buttons and the slider that go through a recorded run. A frame costs the same for any number of rows."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from slr_desktop.gui.learn.parts.controls import slider
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Choice
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import row
from slr_desktop.model.descent_path import Descent

_FRAME_MS, _SLOW_FRAME_MS, _SLOW_STEPS = 33, 220, 12
_STEPS_TO_SPEED_UP = 50  # after each so many, a frame takes one step more
_STILL_IN_SIGHT = 4  # steps of a run that diverges, whose end shows nothing
_SPEEDS = {"Speeding up": None, "1 a second": 1, "4 a second": 4, "15 a second": 15, "60 a second": 60}


class _Pace(NamedTuple):
    """Of one frame."""

    steps: int
    milliseconds: int


class Player(QWidget):
    moved = Signal()
    playing_changed = Signal(bool)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._descent: Descent | None = None
        self._timer = QTimer(self, singleShot=True)
        self.play = button("Play", self._toggle_play, "Replay the descent from the start, or pause it.")
        back = button("Back", lambda: self._step(-1), "One step back.")
        forward = button("Step", lambda: self._step(1), "One step on.")
        self.epoch = slider("Epoch", "Drag to see the line as it was after any step.")
        self.epoch.setObjectName("epoch")
        self.speed = Choice("Speed", "How many steps are played in a second.")
        self.speed.offer(list(_SPEEDS), 0)
        self.speed.setMinimumContentsLength(10)
        self._buttons = self.play, back, forward
        row(*self._buttons, self.epoch, self.speed, on=self, spacing=4).setStretchFactor(self.epoch, 1)
        self._timer.timeout.connect(self._advance)
        self.epoch.valueChanged.connect(self._scrub)

    @property
    def record(self) -> int:
        step = self._document.epoch_step
        return self._last if step is None else min(step, self._last)

    def load(self, descent: Descent | None) -> None:
        is_new, self._descent = descent is not self._descent, descent
        if is_new:
            self.pause()
        with QSignalBlocker(self.epoch):
            self.epoch.setMaximum(int(descent.steps[-1]) if descent else 0)
        self.go_to(_STILL_IN_SIGHT if is_new and descent and descent.diverged else self.record)

    def go_to(self, record: int) -> None:
        if self._descent is None:
            return
        is_finished = record >= self._last and not self._descent.diverged
        self._document.show_epoch(None if is_finished else min(max(record, 0), self._last))
        with QSignalBlocker(self.epoch):
            self.epoch.setValue(int(self._descent.steps[self.record]))
        self.moved.emit()

    def pause(self) -> None:
        self._timer.stop()
        self.play.setText("Play")
        self.playing_changed.emit(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for each in self._buttons:  # narrow, to leave the slider room
            each.setFixedWidth(self.fontMetrics().horizontalAdvance("Pause") + 20)

    def hideEvent(self, event: QHideEvent) -> None:
        self.pause()
        self.go_to(self._last)
        self._document.show_epoch(None)

    @property
    def _last(self) -> int:
        return len(self._descent.steps) - 1 if self._descent else 0

    def _scrub(self, step: int) -> None:
        """Late steps are recorded sparsely, so the slider goes on to the next one in its direction."""
        self.pause()
        if descent := self._descent:
            at_or_after = int(np.searchsorted(descent.steps, step, "left"))
            at_or_before = int(np.searchsorted(descent.steps, step, "right")) - 1
            self.go_to(at_or_after if step > descent.steps[self.record] else at_or_before)

    def _step(self, by: int) -> None:
        self.pause()
        starts_again = self.record == self._last and by > 0
        self.go_to(0 if starts_again else self.record + by)

    def _toggle_play(self) -> None:
        if self._timer.isActive():
            self.pause()
            return
        if self.record == self._last:
            self.go_to(0)
        self.play.setText("Pause")
        self.playing_changed.emit(True)
        self._timer.start(self._pace().milliseconds)

    def _advance(self) -> None:
        self.go_to(self.record + self._pace().steps)
        if self.record < self._last:
            self._timer.start(self._pace().milliseconds)
        else:
            self.pause()

    def _pace(self) -> _Pace:
        """Left to itself it lingers on the first steps, which do most of the work."""
        if per_second := list(_SPEEDS.values())[self.speed.currentIndex()]:
            steps = max(round(per_second * _FRAME_MS / 1000), 1)
            return _Pace(steps, 1000 * steps // per_second)
        is_early = self.record < _SLOW_STEPS
        return _Pace(1 + self.record // _STEPS_TO_SPEED_UP, _SLOW_FRAME_MS if is_early else _FRAME_MS)
