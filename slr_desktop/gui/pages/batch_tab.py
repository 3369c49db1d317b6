"""A typed list or a file of new rows in, a table of answers out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction import batch
from slr_desktop.data.reading.sources import file_origin
from slr_desktop.data.table.table import Table, companion_options
from slr_desktop.gui.pages.answer_grid import AnswerGrid
from slr_desktop.gui.session import dialogs
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.basic import Choice, describe
from slr_desktop.gui.widgets.beside import Beside
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.fields import ListField
from slr_desktop.gui.widgets.layouts import column
from slr_desktop.results.tables.example_cases import example_predictions, example_solutions
from slr_desktop.results.wording.answers import list_summary, ranges_in_words, solved_source
from slr_desktop.support.formatting import listing

_DIRECTIONS = {False: "Predict y from x", True: "Find x from y"}  # by whether the list holds responses


class BatchTab(QWidget):
    def __init__(self, exports: Exports, along: Callable[[], int | None]) -> None:
        super().__init__()
        self._document, self._along = exports.document, along
        self._lane = self._document.workers.lane("Predicting")
        self._file: Path | None = None
        self.direction = Choice("Direction", "Whether the list holds inputs to predict for, or responses to read back.")
        self.direction.offer(list(_DIRECTIONS.values()), 0)
        self.entry = ListField()
        describe(self.entry, "New rows")
        self.entry.setMinimumHeight(40)
        self.grid = AnswerGrid(exports, "Answers")
        inputs = QWidget()
        column(
            self.direction,
            self.entry,
            button("Open a file…", self.choose_file, "A table with a column for each input."),
            on=inputs,
        )
        column(Beside(inputs, self.grid, shares=(1, 3)), on=self, margin=8)

        self.entry.textChanged.connect(self._edit_list)
        self.direction.currentIndexChanged.connect(self._edit_direction)
        self._document.opened.connect(self._forget_file)
        self._document.analysed.connect(self._refresh)
        self._document.inputs_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def choose_file(self) -> None:
        if path := dialogs.choose_file(self, "Open new rows"):
            self.entry.clear()
            self._file = path
            self._refresh()

    def _edit_list(self) -> None:
        self._file, text = None, self.entry.toPlainText()
        self._document.edit_cases("Type the list", listed=text)

    def _edit_direction(self, index: int) -> None:
        solving = list(_DIRECTIONS)[index]
        self._document.edit("Change direction", lambda project: project.with_cases(listed_are_responses=solving))

    def _forget_file(self) -> None:
        self._file = None

    def _refresh(self) -> None:
        analysis, project = self._document.current, self._document.project
        solving = project.cases.listed_are_responses
        self.direction.offer(list(_DIRECTIONS.values()), list(_DIRECTIONS).index(solving))
        self.entry.show_text(project.cases.listed)
        self._lane.cancel()
        if not (analysis and self.isVisible()):
            self.grid.show_answers(None, "There is no fit to predict from yet.")
            return
        self.entry.setPlaceholderText(
            f"Type or paste {listing(batch.wanted_columns(analysis, solving), 5)}, one case to a line."
        )
        self.grid.go_stale(True)
        self._lane.start(partial(_answers, analysis, self._along(), self._file), self._show, self.grid.refuse)

    def _show(self, answers: tuple[Table, str]) -> None:
        table, status = answers
        solving = self._document.project.cases.listed_are_responses
        spare = () if solving else batch.average_columns(table)
        self.grid.show_answers(table, status, batch.answer_columns(solving), spare)


def _answers(analysis: Analysis, along: int | None, file: Path | None) -> tuple[Table, str]:
    """With a line about them. A typed list comes first, then a file, then the rows that lack y."""
    project, source = analysis.project, solved_source(analysis, along)
    solving = project.cases.listed_are_responses
    ranges = "Ranges are the textbook's." if solving and analysis.inference else ranges_in_words(analysis)

    def described(table: Table, lead: str = "") -> tuple[Table, str]:
        return table, f"{lead}{list_summary(table)} {ranges}".strip()

    if (listed := batch.answer_list(analysis, source)) is not None:
        return described(listed)
    if file:
        origin = file_origin(file, companion_options(project.table))
        return described(batch.answer_rows(analysis, origin, source if solving else None), f"{file.name}: ")
    if not solving and (gaps := batch.predict_gaps(analysis)) is not None:
        return described(gaps, f"Rows of the table with no {project.model.response.column}: ")
    examples = example_solutions(analysis, source) if solving else example_predictions(analysis, along or 0)
    return examples, f"These are examples. Type or paste your own list, or open a file. {ranges}".strip()
