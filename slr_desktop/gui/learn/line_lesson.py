"""A line of your own against the best one, among points that you can move."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLayout, QWidget

from slr_desktop.analysis.learn.dials import Dials
from slr_desktop.analysis.learn.sketch import Sketch
from slr_desktop.analysis.learn.suitability import require_straight_line
from slr_desktop.analysis.statistics.by_hand import Line, Sums
from slr_desktop.gui.learn.lesson import Lesson
from slr_desktop.gui.learn.parts.bars import Bar, Bars
from slr_desktop.gui.learn.parts.controls import DialSlider, LiveLabel, tick
from slr_desktop.gui.learn.parts.lesson_plot import LessonPlot
from slr_desktop.gui.learn.point_editor import PointEditor
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.basic import Text
from slr_desktop.gui.widgets.beside import Beside
from slr_desktop.gui.widgets.layouts import column, row, scrolling
from slr_desktop.results.charts.chart import Points
from slr_desktop.results.learn import own_line
from slr_desktop.support.arrays import NO_ROWS, Floats

_LEAST_HANDLE_GAP = 0.02  # of the plot's width. Any closer, and the line would stand upright
_BAR_ROOM = 1.25  # times the squares about the mean, which say nothing of the slope


class LineLesson(Lesson[own_line.Plotted]):
    shows_the_best_line = False  # unless it is asked for

    def __init__(self, exports: Exports) -> None:
        super().__init__(exports)
        self.plot = LessonPlot(exports)
        self.editor = PointEditor(self.document, self.plot)
        self.shows_own = tick("Your line", "A line to move with its handles or the sliders. The squares are then its.")
        self.shows_best = tick("Best line", "Untick it to hide the least-squares line from the whole window.")
        self.squares = tick("Squares", "A square on each miss. Least squares makes their total area smallest.")
        self.residuals = tick("Residuals", "Each point's miss.", is_on=False)
        self.slope = DialSlider("Slope", "Turns your line.")
        self.intercept = DialSlider("Intercept", "Raises or lowers your line.")
        self.own_equation, self.best_equation = LiveLabel(bold=True), LiveLabel(bold=True)
        self.best_figures = LiveLabel()
        self.own_equation.setObjectName("own_equation")
        self.best_equation.setObjectName("best_equation")
        self.bars, self._remarks = Bars(), Text(ink="muted")
        self._lay_out()

        self._subject: object = None  # what the line and the view were set up for
        self._view = own_line.roomy_view(None)
        self._points: Points | None = None
        self._dials = Dials.across(0, 10, 0, 10)
        self._line = self._dials.level_line
        self._handles: Floats | None = None
        self._held_handle: int | None = None
        self._held_rows = NO_ROWS
        self._lowest_rss = math.inf
        self._lowest_among: Sums | None = None  # it is forgotten when the points move
        self._connect()

    @property
    def drawn_line(self) -> Line | None:
        """Once it has been moved, and for as long as the columns and the rows are those that it was drawn for."""
        analysis = self.document.watched
        if analysis is None or not self.shows_own.isChecked() or self._line == self._dials.level_line:
            return None
        x, y = analysis.design.predictors[0], analysis.design.response
        return self._line if self._subject == (x.name, y.name, self.document.project.rows.filters, x.clock) else None

    def plan(self) -> Callable[[], own_line.Plotted]:
        require_straight_line(self.document.project, "Your line")
        return partial(own_line.Plotted.of, self.document.project, self.document.watched)

    def take(self, content: own_line.Plotted) -> None:
        if self.editor.held_row is not None:  # the pointer is ahead of it
            return
        sketch, self._points, bounds = content.sketch, content.points, content.bounds
        clock = sketch.dated.clock if sketch.dated else None
        subject = sketch.x_column.name, sketch.y_column.name, self.document.project.rows.filters, clock
        is_new = subject != self._subject
        is_in_sight = bounds is None or self.plot.chart.whole_view.holds(bounds) or self._view.holds(bounds)
        if is_new or not is_in_sight:
            self._view = own_line.roomy_view(bounds)
            self._dials = own_line.dials_for(sketch, self._view)
        if is_new:
            self._subject, self._line, self._handles = subject, self._dials.level_line, None
            self.editor.moving.setChecked(True)
            with QSignalBlocker(self.shows_own):
                self.shows_own.setChecked(bounds is not None)
        self.editor.edit(sketch)
        self._redraw()

    def forget(self) -> None:
        super().forget()
        self._points = None
        self.editor.edit(None)

    def _lay_out(self) -> None:
        own, best, page = QWidget(), QWidget(), QWidget()
        column(_heading(self.shows_own, self.own_equation), self.slope, self.intercept, on=own, spacing=4)
        column(_heading(self.shows_best, self.best_equation), self.bars, self.best_figures, on=best, spacing=2)
        tools = row(self.editor, None, self.squares, self.residuals)
        column(tools, self.plot, Beside(own, best), self._remarks, on=page, margin=8).setStretch(1, 1)
        column(scrolling(page), on=self)

    def _connect(self) -> None:
        for each in (self.shows_own, self.squares, self.residuals):
            each.toggled.connect(self._redraw)
        self.shows_best.clicked.connect(lambda is_shown: self.document.hide_best_line(not is_shown))
        self.document.best_line_hidden.connect(self._redraw)
        self.document.opened.connect(self._start_afresh)
        self.slope.slid.connect(self._turn)
        self.intercept.slid.connect(self._raise)
        self.slope.typed.connect(partial(self._type, "slope"))
        self.intercept.typed.connect(partial(self._type, "intercept"))
        self.editor.moved.connect(self._follow_the_points)
        self.plot.taken.connect(self._take_hold)
        self.plot.dragged.connect(self._drag)
        self.plot.dropped.connect(self._drop)

    def _start_afresh(self) -> None:
        self._subject = None

    def _turn(self, slope: float) -> None:
        self._move_line(self._dials.line(slope, self._dials.height_of(self._line)))

    def _raise(self, height: float) -> None:
        self._move_line(self._dials.line(self._line.slope, height))

    def _type(self, name: str, value: float) -> None:
        self._move_line(replace(self._line, **{name: value}))

    def _move_line(self, line: Line) -> None:
        self._line = line
        self._redraw()

    def _take_hold(self, index: int) -> None:
        if index < len(self._held_rows):
            self.editor.take(int(self._held_rows[index]))
        else:
            self._held_handle = index - len(self._held_rows)

    def _drag(self, x: float, y: float) -> None:
        sketch, held = self.editor.sketch, self._held_handle
        if sketch is None or held is None or self._handles is None:
            self.editor.drag(x, y)
            return
        handles = self._handles.copy()
        heights = self._line.at(sketch.counted(handles))
        handles[held], heights[held] = x, y
        is_upright = np.ptp(handles) < _LEAST_HANDLE_GAP * (self.plot.view.right - self.plot.view.left)
        if not is_upright:
            self._handles = handles
            self._move_line(self._dials.line_through(sketch.counted(handles).tolist(), heights.tolist()))

    def _drop(self) -> None:
        had_a_point, self._held_handle = self.editor.held_row is not None, None
        self.editor.drop()
        if had_a_point:
            self.outdated.emit()  # the table has the last word, should it have refused the move
        self._redraw()

    def _follow_the_points(self) -> None:
        if (sketch := self.editor.sketch) and self._points:
            self._points = replace(self._points, x=sketch.x, y=sketch.y)
            self._redraw()

    def _redraw(self) -> None:
        sketch, is_hidden = self.editor.sketch, self.document.is_best_line_hidden
        self.shows_best.setChecked(not is_hidden)
        if sketch is None or self._points is None:
            return
        own = self._line if self.shows_own.isChecked() else None
        best = None if is_hidden else sketch.sums.best
        if self._handles is None or self._held_handle is None:
            self._handles = own_line.handle_places(sketch, self._line, self._view, self._handles)
        ticks = self.squares.isChecked(), self.residuals.isChecked()
        drawing = own_line.Drawing(own, best, self._handles, *ticks, self.editor.held_row)
        self.plot.show_chart(own_line.sketch_chart(sketch, self._points, self._view, drawing))
        if self.plot.held is None:
            self._offer_holds(sketch, self._handles if own else np.empty(0))
            self._remarks.say(own_line.remarks(sketch, self._dials if own else None))
        self._show_figures(sketch, own, is_hidden)

    def _offer_holds(self, sketch: Sketch, handles: Floats) -> None:
        rows = self._held_rows = self.editor.movable_rows
        heights = self._line.at(sketch.counted(handles))
        self.plot.holds = np.append(sketch.x[rows], handles), np.append(sketch.y[rows], heights)

    def _show_figures(self, sketch: Sketch, own: Line | None, is_hidden: bool) -> None:
        totals, line = sketch.sums, self._line
        own_equation = own_line.line_equation(sketch, line) if own else ""
        self.own_equation.say(own_equation, own_line.in_x_and_y(sketch, own_equation))
        self.slope.show_value(self._dials.slope, line.slope, line.slope)
        self.intercept.show_value(self._dials.height, self._dials.height_of(line), line.intercept)
        for dial in (self.slope, self.intercept):
            dial.setEnabled(own is not None)
        best_equation = "hidden until you ask" if is_hidden else own_line.best_equation(sketch)
        self.best_equation.say(best_equation, own_line.in_x_and_y(sketch, best_equation))
        self.best_figures.say("" if is_hidden else own_line.best_figures(sketch, own))
        bars = []
        if own and totals.rows:
            yours = totals.rss_of(own)
            self._lowest_rss = min(yours, self._lowest_rss) if self._lowest_among == totals else yours
            self._lowest_among = totals
            bars.append(Bar("Your RSS", yours, "own"))
            if is_hidden:
                bars.append(Bar("Your lowest RSS", self._lowest_rss, "muted"))
        if totals.best and not is_hidden:
            bars.append(Bar("Best RSS", totals.best_rss, "line"))
        self.bars.show_bars(bars, _BAR_ROOM * totals.yy)


def _heading(switch: QWidget, equation: QWidget) -> QLayout:
    heading = row(switch, equation)
    heading.setStretch(1, 1)
    return heading
