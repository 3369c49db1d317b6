"""The layout of the panels, once a table is open: the controls, the pages and the answer."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.remedy import Place
from slr_desktop.gui.answers.answers_panel import AnswersPanel
from slr_desktop.gui.controls.controls_panel import ControlsPanel
from slr_desktop.gui.learn.line_lesson import LineLesson
from slr_desktop.gui.learn.notice import Curtained
from slr_desktop.gui.pages.pages import Pages
from slr_desktop.gui.plot.plot_panel import PlotPanel
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.session.opener import Opener
from slr_desktop.gui.table.data_commands import DataCommands
from slr_desktop.gui.table.data_table import DataTable
from slr_desktop.gui.table.formula_bar import FormulaBar
from slr_desktop.gui.widgets.banner import Banner
from slr_desktop.gui.widgets.dimmer import Dimmer
from slr_desktop.gui.widgets.layouts import column
from slr_desktop.model.methods.ordinary import GradientDescent
from slr_desktop.results.report.brief import Brief
from slr_desktop.results.tables.statistics_tables import coefficient_table
from slr_desktop.results.wording import equation
from slr_desktop.results.wording.results_paragraph import results_paragraph
from slr_desktop.results.wording.spreadsheet_formula import formula_hint, spreadsheet_formula

_CONTROLS_SHARE, _ANSWERS_SHARE = 0.185, 0.225
_NARROWEST_ANSWERS = 36  # characters


class Workspace(QSplitter):
    def __init__(self, document: Document, opener: Opener) -> None:
        super().__init__(childrenCollapsible=False)
        self._document = document
        self.exports = exports = Exports(document, self)
        self.controls = ControlsPanel(document, opener.choose_test_file)
        self.problem, self.plot_panel = Banner("problem"), PlotPanel(exports)
        self.table = DataTable(document)
        self.commands = DataCommands(document, self.table, opener.paste)
        self.plot_panel.plot.addAction(self.commands.copy)
        self.formula_bar, data = FormulaBar(document), QWidget()
        column(self.formula_bar, self.table, on=data, spacing=0).setStretch(1, 1)
        self.pages = Pages(exports, self.plot_panel, data, self.along)
        self.answers = answers = AnswersPanel(document, self.along)
        self.prediction, self.solve, self.verdict = answers.prediction, answers.solve, answers.verdict
        self._lay_out()

        self.table.formula_started.connect(self.formula_bar.start)
        self.table.formula_chosen.connect(self.formula_bar.change)
        self.formula_bar.closed.connect(self.table.setFocus)
        self.plot_panel.along_changed.connect(self.solve.show_answer)
        self.plot_panel.plots.drawn.connect(self.verdict.check_residuals)
        document.opened.connect(self._start_afresh)
        document.analysed.connect(self._show_problem)
        self.pages.bar.currentChanged.connect(self._show_problem)
        results = (
            self.problem,
            self.plot_panel.equation,
            self.prediction.answer,
            self.solve.answer,
            self.verdict,
            answers.accuracy,
        )
        document.staleness_changed.connect(Dimmer(*results).set_stale)
        self.plot_panel.plots.staleness_changed.connect(Dimmer(self.plot_panel.plots).set_stale)

    def along(self) -> int | None:
        return self.plot_panel.tools.along

    def brief(self, analysis: Analysis) -> Brief:
        """What a report takes from the window, beyond the project."""
        lesson = self.pages.findChild(LineLesson)  # it is built when it is first opened
        return Brief(analysis, self.along(), lesson.drawn_line if lesson else None)

    def copy_commands(self) -> dict[str, Callable[[], object]]:
        exports = self.exports
        return {
            "&Plot": lambda: exports.copy_plot(*self.plot_panel.plots.shown),
            "&Results paragraph": partial(exports.copy_text, "the results", results_paragraph),
            "&Coefficient table": partial(exports.copy_table, coefficient_table),
            "&Equation": partial(exports.copy_text, "the equation", equation.equation_to_copy),
            "Equation as &LaTeX": partial(exports.copy_text, "the equation", equation.latex),
            "Spreadsheet &formula": partial(exports.copy_text, "the formula", spreadsheet_formula, formula_hint),
            "&Accuracy table": self.answers.accuracy.metrics.copy,
        }

    def around_the_plot(self) -> list[QWidget]:
        return [self._controls_area, self._answers_area, self.pages.bar, self.pages.views[Place.DATA]]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_the_width()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self._share_the_width)  # once the panels have their new font too

    def _lay_out(self) -> None:
        self._controls_area = self.controls.in_a_scroll_area()
        self._answers_area = Curtained(self.answers, self._document)
        self._is_shared_by_hand = False
        self.pages.put_under_the_tabs(self.problem)
        for part in (self._controls_area, self.pages, self._answers_area):
            self.addWidget(part)
        self.setStretchFactor(1, 1)
        self.splitterMoved.connect(self._keep_the_shares)

    def _keep_the_shares(self) -> None:
        self._is_shared_by_hand = True

    def _share_the_width(self) -> None:
        """The sides grow with the window, since their text reads better in fewer lines."""
        unit, area = self.fontMetrics().averageCharWidth(), self._controls_area
        area.setMinimumWidth(self.controls.minimumSizeHint().width() + area.verticalScrollBar().sizeHint().width())
        self.answers.setMinimumWidth(_NARROWEST_ANSWERS * unit)
        if not self._is_shared_by_hand:
            controls = max(int(self.width() * _CONTROLS_SHARE), area.minimumWidth())
            answers = max(int(self.width() * _ANSWERS_SHARE), self.answers.minimumWidth())
            self.setSizes([controls, self.width() - controls - answers, answers])

    def _start_afresh(self) -> None:
        self.problem.hide()
        descends = isinstance(self._document.project.model.method, GradientDescent)
        has_unknowns = self._document.project.cases.unknowns.strip() and self.pages.calibration.has_a_use
        if has_unknowns:
            self.pages.show_place(Place.CALIBRATION)
        else:
            self.pages.show_place(Place.TRAINING if descends else Place.DATA)

    def _show_problem(self) -> None:
        problem, table = self._document.problem, self._document.project.table
        is_blank = len(table) < 2 and table.origin.path is None
        if problem is None or (is_blank and self.pages.views[Place.OWN_LINE].isVisible()):
            self.problem.hide()
        elif is_blank:
            self.problem.say(
                "Type your points into the table below, or paste them. Double-click x or y to name it.",
                {},
                is_warning=False,
            )
        else:
            self.problem.say(str(problem), self._document.ways_out(problem))
