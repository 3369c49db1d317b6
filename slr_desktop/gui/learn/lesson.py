"""What every view of the Learn page shares. It is built when first seen, and works only while it is in sight."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.drawing.canvas import EMPTY_CHART
from slr_desktop.gui.learn.notice import Notice
from slr_desktop.gui.learn.parts.lesson_plot import LessonPlot
from slr_desktop.gui.session.document import NO_FIT
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.dimmer import Dimmer
from slr_desktop.support.errors import Refusal

Content = TypeVar("Content")


class Lesson(QWidget, Generic[Content]):
    outdated = Signal()  # by one of its own controls, so the work is to be planned again
    shows_the_best_line: ClassVar[bool] = True

    def __init__(self, exports: Exports) -> None:
        super().__init__()
        self.document = exports.document
        self.content: Content | None = None

    def plan(self) -> Callable[[], Content]:
        """The work for the worker. Either of them raises a Refusal where the model does not suit the lesson."""
        raise NotImplementedError

    def take(self, content: Content) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """Let go of a fit that is out of date, and so of its rows."""
        self.content = None
        for plot in self.findChildren(LessonPlot):
            plot.show_chart(EMPTY_CHART)

    def fitted(self) -> Analysis:
        if self.document.watched is None:
            raise Refusal(NO_FIT)
        return self.document.watched


class LessonFrame(QStackedWidget):
    def __init__(self, exports: Exports, kind: type[Lesson[Any]]) -> None:
        super().__init__()
        self._exports, self._document, self._kind = exports, exports.document, kind
        self._lane = self._document.workers.lane("Calculating")
        self._notice, self._dimmer = Notice(), Dimmer(self)
        self._is_due = True
        self._is_built = False
        self.addWidget(self._notice)
        self._document.opened.connect(self._forget)
        self._document.analysed.connect(self._fall_due)
        self._document.staleness_changed.connect(self._go_stale)
        if kind.shows_the_best_line:
            self._document.best_line_hidden.connect(self._fall_due)
        self._lane.abandoned.connect(self._say_stopped)

    @cached_property
    def lesson(self) -> Lesson[Any]:
        lesson = self._kind(self._exports)
        lesson.outdated.connect(self._fall_due)
        self.addWidget(lesson)
        self._is_built = True
        return lesson

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._lane.cancel()

    def _go_stale(self, is_stale: bool) -> None:
        """It stays so until its own content arrives, which is later than the fit."""
        if is_stale:
            self._lane.cancel()
            self._dimmer.set_stale(True)

    def _fall_due(self) -> None:
        self._is_due = True
        if not self.isVisible():
            self._forget()
        self._refresh()

    def _forget(self) -> None:
        self._lane.cancel()
        self._notice.say("", {})
        self._show_notice()

    def _refresh(self) -> None:
        if self._document.is_best_line_hidden and self._kind.shows_the_best_line:
            self._lane.cancel()
            self._notice.say_hidden(self._document)
            self._show_notice()
        elif self._is_due and self.isVisible() and not self._document.is_stale:
            try:
                self._lane.start(self.lesson.plan(), self._arrive, self._refuse)
            except Refusal as refusal:
                self._refuse(refusal)

    def _arrive(self, content: object) -> None:
        self._is_due = False
        self._dimmer.set_stale(False)
        self.setCurrentWidget(self.lesson)
        self.lesson.take(content)

    def _refuse(self, refusal: Refusal) -> None:
        self._lane.cancel()
        self._notice.say(str(refusal), self._document.ways_out(refusal))
        self._show_notice()

    def _say_stopped(self) -> None:
        self._notice.say("Stopped before it was worked out.", {"Try again": self._fall_due})
        self._show_notice()

    def _show_notice(self) -> None:
        self._dimmer.set_stale(False)
        self.setCurrentWidget(self._notice)
        if self._is_built:
            self.lesson.forget()
