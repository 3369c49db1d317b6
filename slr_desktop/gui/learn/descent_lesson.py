"""Watch gradient descent: the line, the path over the loss, and each step's arithmetic."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QModelIndex, QSignalBlocker
from PySide6.QtWidgets import QWidget

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.learn.suitability import require_descent
from slr_desktop.gui.learn.lesson import Lesson
from slr_desktop.gui.learn.parts.controls import LiveLabel, tick
from slr_desktop.gui.learn.parts.lesson_plot import LessonPlot
from slr_desktop.gui.learn.parts.sheet_view import SheetView
from slr_desktop.gui.learn.player import Player
from slr_desktop.gui.learn.start_picker import StartPicker
from slr_desktop.gui.result_tables.result_view import ResultTableView
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.basic import Text
from slr_desktop.gui.widgets.beside import Beside
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import column, row, scrolling
from slr_desktop.gui.widgets.views import Views
from slr_desktop.model.descent_path import Descent
from slr_desktop.project.tried import earlier_trials, forget_trials
from slr_desktop.results.charts.chart import Chart
from slr_desktop.results.charts.descent_charts import Animation, loss_animation, path_animation
from slr_desktop.results.learn import playback
from slr_desktop.results.learn.rates import rates_chart, rates_table
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.wording.equation import equation
from slr_desktop.results.wording.sentences import descent_outcome

_TERMS_SHOWN = 4
_PLOT_HEIGHT = 248  # which leaves 180 pixels between a key of one line and the axis


@dataclass(frozen=True, eq=False)
class Run:
    analysis: Analysis
    descent: Descent
    fit: playback.FitFrames
    path: Animation
    loss: Animation
    epochs: playback.EpochTable
    rates: tuple[Chart, ResultTable] | None  # only while they are asked for, as each is run again


class DescentLesson(Lesson[Run]):
    def __init__(self, exports: Exports) -> None:
        super().__init__(exports)
        self.player = Player(self.document)
        self.fit_plot, self.path_plot, self.loss_plot = (LessonPlot(exports) for _ in range(3))
        self._picker = StartPicker(self.document, self.path_plot)
        self.equation, self.position, self._outcome = LiveLabel(bold=True), LiveLabel(), Text(ink="muted")
        self.equation.setObjectName("descent_equation")
        self.log_scale = tick("Log scale", "Each step of the loss's axis is a factor, so that late progress shows.")
        self.rivals = tick("Compare rates", "Overlay a too small, a good and a too large learning rate.", is_on=False)
        self._from_zero = button("Start from zero", self._picker.start_from_zero, "Forget the start that was picked.")
        self._forget_rates = button("Forget these", self._forget_trials, "Keep only the run that is in use.")
        self.arithmetic = SheetView("The arithmetic of this step")
        self.epochs, self.rates = ResultTableView(self.document), ResultTableView(self.document)
        self._rates_pane = QWidget()
        self._panes = Views({"This step": self.arithmetic, "By epoch": self.epochs, "Your rates": self._rates_pane})
        self._lay_out()

        self.player.moved.connect(self._show_step)
        for plot in (self.fit_plot, self.path_plot, self.loss_plot):
            self.player.playing_changed.connect(plot.set_in_motion)
        self._panes.switched.connect(self._change_pane)
        self.epochs.selectionModel().currentRowChanged.connect(self._go_to_epoch)
        for each in (self.log_scale, self.rivals):
            each.toggled.connect(self.outdated)

    def plan(self) -> Callable[[], Run]:
        require_descent(self.document.project)
        analysis, log_scale, rivals = self.fitted(), self.log_scale.isChecked(), self.rivals.isChecked()
        wants_rates = self._panes.current is self._rates_pane

        def run() -> Run:
            descent, rates = analysis.descent, None
            assert descent
            if wants_rates:
                rates = rates_chart(analysis, log_scale=log_scale), rates_table(analysis, with_actions=True)
            loss = loss_animation(analysis, descent, log_scale=log_scale, rivals=rivals)
            fit, path = playback.FitFrames(analysis, descent), path_animation(analysis, descent)
            return Run(analysis, descent, fit, path, loss, playback.epoch_table(analysis, descent), rates)

        return run

    def take(self, content: Run) -> None:
        self.content = content
        self._picker.load(content.descent)
        hint = " Click the surface to start there." if self.path_plot.takes_taps else ""
        self._outcome.say(descent_outcome(content.analysis) + hint)
        self._from_zero.setVisible(content.descent.plan.start is not None)
        self._forget_rates.setVisible(bool(earlier_trials(self.document.project)))
        self.rivals.setEnabled(content.rates is None)
        has_a_long_key = content.rates is not None or self.rivals.isChecked()
        self.loss_plot.setMinimumHeight(_PLOT_HEIGHT + (self.fontMetrics().lineSpacing() if has_a_long_key else 0))
        self.epochs.show_table(content.epochs.table)
        if content.rates:
            chart, table = content.rates
            self.loss_plot.show_chart(chart)
            self.rates.show_table(table)
        self.player.load(content.descent)

    def forget(self) -> None:
        super().forget()
        self.player.load(None)
        self._picker.load(None)

    def _lay_out(self) -> None:
        loss, page = QWidget(), QWidget()
        for plot in (self.fit_plot, self.path_plot):
            plot.setMinimumHeight(_PLOT_HEIGHT)
        options = row(self.log_scale, self.rivals, None, self._from_zero)
        options.addStrut(self._from_zero.sizeHint().height())
        column(options, self.loss_plot, on=loss, spacing=2).setStretch(1, 1)
        hint = Text("Each learning rate that you type joins this chart.", "muted")
        column(self.rates, row(hint, self._forget_rates), None, on=self._rates_pane, spacing=4)
        details = Beside(loss, self._panes)
        self.epochs.set_scrolling(True)
        details.stacked.connect(lambda is_stacked: self.epochs.set_scrolling(not is_stacked))
        layout = column(Beside(self.fit_plot, self.path_plot), details, self._outcome, on=page, spacing=4)
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        readings = Beside(self.equation, self.position)
        column(self.player, readings, scrolling(page), on=self, spacing=4, margin=8).setStretch(2, 1)

    def _change_pane(self) -> None:
        wants_rates = self._panes.current is self._rates_pane
        if self.content and wants_rates != (self.content.rates is not None):
            self.outdated.emit()
        self._show_step()

    def _forget_trials(self) -> None:
        self.document.edit("Forget the rates tried", forget_trials)

    def _go_to_epoch(self, index: QModelIndex) -> None:
        if self.content and index.isValid():
            self.player.pause()
            self.player.go_to(int(self.content.epochs.records[index.row()]))

    def _show_step(self) -> None:
        if (run := self.content) is None:
            return
        record = self.player.record
        self.equation.say(equation(run.analysis, run.descent.fit_at(record), _TERMS_SHOWN))
        self.position.say(playback.position(run.descent, record))
        self.fit_plot.show_chart(run.fit.frame(record))
        self.path_plot.show_chart(run.path.frame(record))
        if run.rates is None:
            self.loss_plot.show_chart(run.loss.frame(record))
        if self._panes.current is self.arithmetic:
            self.arithmetic.show_sheet(playback.step_arithmetic(run.analysis, run.descent, record))
        elif self._panes.current is self.epochs:
            self._mark_epoch(int(np.searchsorted(run.epochs.records, record, "right")) - 1)

    def _mark_epoch(self, place: int) -> None:
        with QSignalBlocker(self.epochs.selectionModel()):
            self.epochs.selectRow(place)
        self.epochs.scrollTo(self.epochs.currentIndex())
        self.epochs.viewport().update()
