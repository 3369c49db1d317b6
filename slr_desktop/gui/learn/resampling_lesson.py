"""A fan of lines from resampled rows, which shows what the band for the average means."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from slr_desktop.analysis.learn.resampling import MOST_LINES
from slr_desktop.analysis.learn.sketch import on_grid, round_step
from slr_desktop.analysis.learn.suitability import require_least_squares, require_one_number
from slr_desktop.drawing.chart_view import ARROWS
from slr_desktop.gui.learn.lesson import Lesson
from slr_desktop.gui.learn.parts.controls import CountSlider
from slr_desktop.gui.learn.parts.lesson_plot import LessonPlot
from slr_desktop.gui.result_tables.result_view import ResultTableView
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.basic import Text
from slr_desktop.gui.widgets.beside import Beside
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import column, row, scrolling
from slr_desktop.results.learn.fan import Fan, fan

_FIRST_SHARE, _KEY_SHARE = 0.8, 0.05  # of the way along the predictor


class ResamplingLesson(Lesson[Fan]):
    def __init__(self, exports: Exports) -> None:
        super().__init__(exports)
        self._share, self._lines_wanted = _FIRST_SHARE, MOST_LINES
        self.lines = CountSlider("Lines", "How many times the rows are drawn afresh.")
        one_more = button("Draw one", self._draw_one, "Add one line, and mark the rows that were drawn for it.")
        self.fan_plot, self.histogram = LessonPlot(exports), LessonPlot(exports)
        self.table, self._lesson, self._about = ResultTableView(self.document), Text(), Text(ink="muted")
        self._lesson.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so the plots hold still
        page, plots = QWidget(), Beside(self.fan_plot, self.histogram, shares=(2, 1))
        parts = (row(one_more, self.lines), plots, self._lesson, self.table, self._about)
        column(*parts, on=page, margin=8).setStretch(1, 1)
        column(scrolling(page), on=self)
        self.lines.slider.valueChanged.connect(self._choose_lines)
        self.fan_plot.dragged.connect(self._look_at)
        self.fan_plot.on_key = self._use_key

    def plan(self) -> Callable[[], Fan]:
        require_one_number(self.document.project, "Resampling")
        require_least_squares(self.fitted(), "Resampling")
        return partial(fan, self.fitted())

    def take(self, content: Fan) -> None:
        self.content = content
        self.lines.offer(1, len(content.drawn), self._lines_wanted)
        self._about.say(content.about_the_draws())
        self._redraw()

    def _choose_lines(self, lines: int) -> None:
        self._lines_wanted = lines
        self._redraw()

    def _draw_one(self) -> None:
        """A full fan starts again."""
        self.lines.slider.setValue(self.lines.value % self.lines.slider.maximum() + 1)

    def _look_at(self, x: float) -> None:
        if self.content:
            variable = self.content.analysis.design.predictors[0]
            self._move_to((x - variable.low) / (variable.high - variable.low or 1))

    def _use_key(self, event: QKeyEvent) -> bool:
        right, _ = ARROWS.get(Qt.Key(event.key()), (0, 0))
        if not (right and event.modifiers() & Qt.KeyboardModifier.ShiftModifier):
            return False
        self._move_to(self._share + right * _KEY_SHARE)
        return True

    def _move_to(self, share: float) -> None:
        self._share = min(max(share, 0), 1)
        self._redraw()

    def _redraw(self) -> None:
        if (shown := self.content) is None:
            return
        variable, lines = shown.analysis.design.predictors[0], self.lines.value
        width = variable.high - variable.low
        x = on_grid(variable.low + self._share * width, round_step(width / 100 or 1))
        x = min(max(x, variable.low), variable.high)
        self.fan_plot.holds = np.array([x]), np.array([shown.height_at(x)])
        self.fan_plot.show_chart(shown.chart(lines, x, marks_the_last=lines < len(shown.drawn)))
        self.histogram.show_chart(shown.histogram(lines, x))
        self._lesson.say(shown.lesson(lines, x))
        self.table.show_table(shown.table(lines, x))
