"""Train and test error against degree, beside the curve of the chosen one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from slr_desktop.analysis.learn.degrees import FEWEST_FITTED, Degrees, by_degree
from slr_desktop.analysis.learn.suitability import require_one_number
from slr_desktop.gui.learn.lesson import Lesson
from slr_desktop.gui.learn.parts.controls import CountSlider
from slr_desktop.gui.learn.parts.lesson_plot import LessonPlot
from slr_desktop.gui.result_tables.parted_table import PartedTable
from slr_desktop.gui.result_tables.result_view import ResultTableView
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.basic import Text
from slr_desktop.gui.widgets.beside import Beside
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import column, row, scrolling
from slr_desktop.project.edits.model_changes import set_degree
from slr_desktop.results.charts.chart import Chart
from slr_desktop.results.learn import overfitting

_ROWS_AT_FIRST = 15  # few enough for a curve to overfit


class OverfittingLesson(Lesson[tuple[Degrees, Chart]]):
    def __init__(self, exports: Exports) -> None:
        super().__init__(exports)
        self._rows_wanted, self._shuffles = _ROWS_AT_FIRST, 0
        self._degree_wanted: int | None = None  # until one is chosen here, the model's
        self.degree = CountSlider("Degree", "The highest power of the predictor in the curve that is drawn.")
        self.rows = CountSlider("Rows fitted", "How many rows the curves are fitted to.")
        shuffle = button("Other rows", self._shuffle, "Draw the rows afresh, to see how much is luck.")
        self._use = button("Use this degree", self._use_degree, "Give the model this degree.")
        self.curve_plot, self.error_plot = LessonPlot(exports), LessonPlot(exports)
        self.table, self._lesson, self._about = ResultTableView(self.document), Text(), Text(ink="muted")
        self._lesson.setMinimumHeight(2 * self.fontMetrics().lineSpacing())  # so the plots hold still
        left, right, page = QWidget(), QWidget(), QWidget()
        column(row(self.degree, self._use), self.curve_plot, on=left).setStretch(1, 1)
        column(row(self.rows, shuffle), self.error_plot, on=right).setStretch(1, 1)
        plots, errors = Beside(left, right, shares=(4, 3)), PartedTable(self.table, self.document)
        column(plots, self._lesson, errors, self._about, on=page, margin=8).setStretch(0, 1)
        column(scrolling(page), on=self)
        self.degree.slider.valueChanged.connect(self._choose_degree)
        self.rows.slider.valueChanged.connect(self._choose_rows)
        self.error_plot.takes_taps = True
        self.error_plot.tapped.connect(lambda degree, _: self.degree.slider.setValue(round(degree)))
        self.document.opened.connect(self._start_afresh)

    def plan(self) -> Callable[[], tuple[Degrees, Chart]]:
        require_one_number(self.document.project, "Overfitting")
        analysis, rows, shuffles = self.fitted(), self._rows_wanted, self._shuffles

        def work() -> tuple[Degrees, Chart]:
            found = by_degree(analysis, rows, shuffles)
            return found, overfitting.rows_chart(found)

        return work

    def take(self, content: tuple[Degrees, Chart]) -> None:
        self.content = content
        found, _ = content
        self.rows.offer(FEWEST_FITTED, found.rows_to_fit, len(found.train))
        self.degree.offer(1, len(found.polynomials), self._degree_wanted or found.analysis.model.numerics[0].degree)
        self.table.show_table(overfitting.error_table(found))
        self._about.say(overfitting.about_the_rows(found))
        self._show_degree()

    def _start_afresh(self) -> None:
        self._rows_wanted, self._shuffles, self._degree_wanted = _ROWS_AT_FIRST, 0, None

    def _choose_degree(self, degree: int) -> None:
        self._degree_wanted = degree
        self._show_degree()

    def _choose_rows(self, rows: int) -> None:
        self._rows_wanted = rows
        self.outdated.emit()

    def _shuffle(self) -> None:
        self._shuffles += 1
        self.outdated.emit()

    def _use_degree(self) -> None:
        name = self.document.project.model.predictors[0]
        self.document.edit("Change degree", partial(set_degree, name=name, degree=self.degree.value))

    def _show_degree(self) -> None:
        if self.content is None:
            return
        found, rows = self.content
        chosen = found.polynomials[self.degree.value - 1]
        self.curve_plot.show_chart(overfitting.with_curve(rows, found, chosen))
        self.error_plot.show_chart(overfitting.error_chart(found, chosen))
        self._lesson.say(overfitting.lesson(found, chosen))
        self._use.setEnabled(chosen.degree != found.analysis.model.numerics[0].degree)
