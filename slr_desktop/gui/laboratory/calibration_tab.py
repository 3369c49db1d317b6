"""Calibration: the curve with its fitted range, the list of unknowns, and the tables that follow from them."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QSplitter, QWidget

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.drawing.canvas import EMPTY_CHART
from slr_desktop.gui.laboratory.range_chart import RangeChart
from slr_desktop.gui.pages.sections_tab import SectionsTab, from_analysis
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.basic import Choice, Text, describe
from slr_desktop.gui.widgets.commands import action
from slr_desktop.gui.widgets.dimmer import Dimmer
from slr_desktop.gui.widgets.fields import Field, ListField
from slr_desktop.gui.widgets.layouts import column, row
from slr_desktop.project.laboratory.standards import calibrated_column, set_fitted_range
from slr_desktop.results.charts.chart import Chart
from slr_desktop.results.formats.as_table import as_table
from slr_desktop.results.laboratory.calibration import calibration_in_brief, calibration_sections
from slr_desktop.results.laboratory.calibration_chart import FittedRange, calibration_chart, fitted_range
from slr_desktop.results.tables.result_table import ResultTable

_HOW_TO_LIST = "Paste or type one to a line: a name, its readings, and any dilution.\n\nRiver  0.35  0.36  x10"
_LEAST_PLOT_HEIGHT = 255  # with its key and axis


class CalibrationTab(QSplitter):
    def __init__(self, exports: Exports) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._exports, self._document = exports, exports.document
        self._lane = self._document.workers.lane("Calibrating")
        self._range: FittedRange | None = None
        self.plot = RangeChart(exports)
        self.tables = SectionsTab(exports, from_analysis(calibration_sections), follows_inputs=True)
        explanation = "The {} standard that is fitted. You can also drag its handle on the plot."
        self.low = Choice("Fitted range from", explanation.format("lowest"))
        self.high = Choice("Fitted range to", explanation.format("highest"))
        self.entry = ListField()
        self.dilution, self.export, self._export_menu = Field(), QPushButton("Export"), QMenu(self)
        self.brief = Text()
        self._lay_out()
        self._dimmer = Dimmer(self.plot, self.brief)

        self.plot.range_chosen.connect(self._choose_range)
        self.low.currentIndexChanged.connect(self._choose_low)
        self.high.currentIndexChanged.connect(self._choose_high)
        self.entry.textChanged.connect(self._edit_list)
        self.dilution.textEdited.connect(self._edit_dilution)
        self._export_menu.aboutToShow.connect(self._offer_exports)
        self._document.staleness_changed.connect(self._go_stale)
        self._document.analysed.connect(self._refresh)
        self._document.inputs_changed.connect(self._refresh)

    @property
    def has_a_use(self) -> bool:
        return calibrated_column(self._document.project) is not None

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _lay_out(self) -> None:
        describe(self.entry, "Unknowns", f"{_HOW_TO_LIST}\n\nA first line of headings is understood too.")
        describe(self.dilution, "Dilution factor", "For each line that gives none. The answer is multiplied by it.")
        describe(self.export, "Export a table", "Save one of these tables as a workbook or as CSV.")
        self.entry.setPlaceholderText(_HOW_TO_LIST)
        self.entry.setTabStopDistance(8 * self.fontMetrics().averageCharWidth())
        self.dilution.setPlaceholderText("1")
        self.export.setMenu(self._export_menu)
        self.plot.setMinimumHeight(_LEAST_PLOT_HEIGHT)
        for end in (self.low, self.high):
            end.setMinimumContentsLength(4)
        top, bottom = QWidget(), QWidget()
        curve = column(row(QLabel("Fit from"), self.low, QLabel("to"), self.high, None), self.plot)
        unknowns = column(
            row(QLabel("Unknowns"), None, self.export), self.entry, row(QLabel("Dilution"), self.dilution)
        )
        sides = row(curve, unknowns, on=top, spacing=10, margin=8)
        sides.setStretch(0, 3)
        sides.setStretch(1, 2)
        self.brief.setContentsMargins(8, 0, 8, 0)
        column(self.brief, self.tables, on=bottom).setStretch(1, 1)
        self.addWidget(top)
        self.addWidget(bottom)
        self.setSizes([4400, 5600])

    def _edit_list(self) -> None:
        self._document.edit_cases("Type the unknowns", unknowns=self.entry.toPlainText())

    def _edit_dilution(self, text: str) -> None:
        self._document.edit_cases("Type the dilution", dilution=text)

    def _choose_low(self, index: int) -> None:
        if self._range:
            self._choose_range(replace(self._range, low=index))

    def _choose_high(self, index: int) -> None:
        if self._range:
            self._choose_range(replace(self._range, high=self._range.low + 1 + index))

    def _choose_range(self, chosen: FittedRange) -> None:
        """An end at the last standard stays open, so that one added later is fitted."""
        if self._range is None or (chosen.low, chosen.high) == (self._range.low, self._range.high):
            return
        low = None if chosen.low == 0 else float(chosen.stops[chosen.low])
        high = None if chosen.high == len(chosen.stops) - 1 else float(chosen.stops[chosen.high])
        self._range = chosen
        self._document.edit("Change the fitted range", partial(set_fitted_range, low=low, high=high))

    def _offer_exports(self) -> None:
        self._export_menu.clear()
        for table in (each for each in self.tables.sections if isinstance(each, ResultTable)):
            save = partial(self._exports.predictions, as_table(table), table.title.lower())
            self._export_menu.addAction(action(self._export_menu, f"{table.title}…", save))

    def _go_stale(self, is_stale: bool) -> None:
        if is_stale:
            self._lane.cancel()
            self._dimmer.set_stale(True)
            self.plot.is_stale = True
            self.export.setEnabled(False)

    def _refresh(self) -> None:
        cases, analysis = self._document.project.cases, self._document.current
        self.entry.show_text(cases.unknowns)
        if self.dilution.text() != cases.dilution:
            self.dilution.setText(cases.dilution)
        self._lane.cancel()
        if analysis and self.isVisible() and self.has_a_use:
            self._lane.start(partial(_curve, analysis), lambda drawn: self._show(*drawn))
        else:
            self._show(EMPTY_CHART, None, [], "")

    def _show(self, chart: Chart, fitted: FittedRange | None, labels: list[str], brief: str) -> None:
        self.brief.setText(brief)
        self._range = fitted
        self.plot.show_chart(chart)
        self.plot.show_range(fitted)
        self._dimmer.set_stale(False)
        low, high = (fitted.low, fitted.high) if fitted else (0, 0)
        self.low.offer(labels[:high], low)
        self.high.offer(labels[low + 1 :], high - low - 1)
        for control in (self.low, self.high, self.export):
            control.setEnabled(fitted is not None)


def _curve(analysis: Analysis) -> tuple[Chart, FittedRange, list[str], str]:
    fitted, variable = fitted_range(analysis), analysis.design.predictors[0]
    labels = [variable.describe(stop, exactly=True) for stop in fitted.stops.tolist()]
    return calibration_chart(analysis), fitted, labels, calibration_in_brief(analysis)
