"""Forecast: the next so many periods as a table. The plot draws the same periods as a fan."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction.forecast import forecast, timeline
from slr_desktop.data.table.table import Table
from slr_desktop.gui.pages.answer_grid import AnswerGrid
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.basic import Text, describe
from slr_desktop.gui.widgets.layouts import column, row
from slr_desktop.project.guessing.time_column import time_column
from slr_desktop.project.project import MOST_PERIODS_AHEAD
from slr_desktop.results.tables.forecast_table import ANSWER_COLUMNS, forecast_columns, forecast_note

_FEWEST_AT_FIRST, _MOST_AT_FIRST = 3, 12


class ForecastTab(QWidget):
    def __init__(self, exports: Exports) -> None:
        super().__init__()
        self._document = exports.document
        self._lane = self._document.workers.lane("Forecasting")
        self.periods = QSpinBox(minimum=0, maximum=MOST_PERIODS_AHEAD)
        describe(self.periods, "Periods ahead", "How many periods to forecast. 0 takes the fan off the plot.")
        self.unit, self.grid, lead = Text("periods"), AnswerGrid(exports, "Forecast"), Text("The next")
        for label in (lead, self.unit):
            label.setWordWrap(False)
        column(row(lead, self.periods, self.unit, None), self.grid, on=self, margin=8).setStretch(1, 1)

        self.periods.valueChanged.connect(self._choose_periods)
        self._document.analysed.connect(self._refresh)
        self._document.inputs_changed.connect(self._refresh)

    @property
    def has_a_use(self) -> bool:
        return time_column(self._document.project) is not None

    def showEvent(self, event: QShowEvent) -> None:
        project = self._document.project
        if not (event.spontaneous() or project.cases.periods_ahead) and self.has_a_use:
            a_fifth = len(project.table) // 5
            self._choose_periods(min(max(a_fifth, _FEWEST_AT_FIRST), _MOST_AT_FIRST))
        self._refresh()

    def _choose_periods(self, periods: int) -> None:
        self._document.edit_cases("Change forecast", periods_ahead=periods)

    def _refresh(self) -> None:
        with QSignalBlocker(self.periods):
            if self.periods.value() != (periods := self._document.project.cases.periods_ahead):
                self.periods.setValue(periods)
        self._lane.cancel()
        if (analysis := self._document.current) and self.isVisible():
            self.grid.go_stale(True)
            self._lane.start(partial(_answers, analysis), self._show, self.grid.refuse)
        else:
            self.grid.show_answers(None, "There is no fit to forecast from yet.")

    def _show(self, answers: tuple[str, Table | None, str]) -> None:
        unit, table, note = answers
        self.unit.setText(unit if self.periods.value() == 1 else f"{unit}s")
        self.grid.show_answers(table, note, ANSWER_COLUMNS)


def _answers(analysis: Analysis) -> tuple[str, Table | None, str]:
    line, ahead = timeline(analysis), forecast(analysis)
    unit = line.cadence.unit if line else "period"
    if not ahead:
        return unit, None, ""
    return unit, forecast_columns(analysis, ahead), forecast_note(analysis, ahead)
