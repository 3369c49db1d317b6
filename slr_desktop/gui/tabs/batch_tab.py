"""Predict many: a typed list or a file of new rows in, a table of answers out."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from slr_desktop.analysis import batch
from slr_desktop.analysis.analyse import Analysis
from slr_desktop.data.origin import companion_options
from slr_desktop.data.reading.sources import read_file
from slr_desktop.data.table import Table
from slr_desktop.errors import Refusal
from slr_desktop.formatting import count, listing
from slr_desktop.gui import dialogs
from slr_desktop.gui.clipboard import copy_table, table_formats
from slr_desktop.gui.exports import Exports
from slr_desktop.gui.table_model import GridView, TableModel
from slr_desktop.gui.widgets import Choice, Text, button, column, describe, row
from slr_desktop.results.answers import solved_source
from slr_desktop.results.fitted_table import cell_texts

_DIRECTIONS = ("Predict y from x", "Find x from y")
_ANSWER_COLUMNS = (6, 4)


class BatchTab(QWidget):
    def __init__(self, exports: Exports, along: Callable[[], int | None]) -> None:
        super().__init__()
        self._exports, self._document, self._along = exports, exports.document, along
        self._lane, self._reading = self._document.workers.lane("Predicting"), self._document.workers.lane("Reading")
        self._file: Table | None = None
        self.direction = Choice("Direction", "Whether the list holds inputs to predict for, or responses to read back.")
        self.direction.offer(_DIRECTIONS, 0)
        self.entry = QPlainTextEdit(tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        describe(self.entry, "New rows")
        self.entry.setMinimumHeight(40)
        self.answers, self.view, self.status = TableModel(self), GridView("Answers"), Text(ink="muted")
        self.view.setModel(self.answers)
        self.copy, self.export = (
            button("Copy", self._copy, "Copy the answers as a table."),
            button("Export…", self._export),
        )
        inputs = QWidget()
        inputs.setFixedWidth(11 * self.fontMetrics().height())
        column(
            self.direction,
            self.entry,
            button("Open a file…", self._choose_file, "A table with a column for each input."),
            on=inputs,
        )
        footer = row(self.status, self.copy, self.export)
        footer.setStretch(0, 1)
        row(inputs, column(self.view, footer), on=self, margin=8)

        self.entry.textChanged.connect(self._use_entry)
        self.direction.currentIndexChanged.connect(self._refresh)
        self._document.opened.connect(self._forget)
        self._document.analysed.connect(self._refresh)
        self._document.inputs_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def open_file(self, path: Path) -> None:
        options = companion_options(self._document.project.table.origin.options)
        self._reading.start(partial(read_file, path, options, needs_numbers=False), self._use_file)

    def _choose_file(self) -> None:
        if path := dialogs.choose_file(self, "Open new rows"):
            self.open_file(path)

    def _use_file(self, table: Table) -> None:
        self.entry.clear()
        self._file = table
        self._refresh()

    def _use_entry(self) -> None:
        self._file = None
        self._refresh()

    def _forget(self) -> None:
        self._file = None
        self.entry.clear()

    def _refresh(self) -> None:
        analysis, solves = self._document.current, self.direction.currentIndex() == 1
        self._lane.cancel()
        if not (analysis and self.isVisible()):
            self._show(None, "There is no fit to predict from yet.")
            return
        wanted = [analysis.encoder.response] if solves else analysis.encoder.fields
        self.entry.setPlaceholderText(
            f"Type or paste {listing([each.name for each in wanted], 5)}, one case to a line."
        )
        text, file, source = self.entry.toPlainText(), self._file, solved_source(analysis, self._along())

        def answer(analysis: Analysis) -> tuple[Table | None, str]:
            new = batch.read_list(text, wanted) if text.strip() else file
            if new is None:
                gaps = None if solves else batch.predict_gaps(analysis)
                return (
                    gaps,
                    ""
                    if gaps is None
                    else f"{count(len(gaps), 'row')} of the table with no {analysis.settings.response}.",
                )
            table = batch.solve_table(analysis, new, source) if solves else batch.predict_table(analysis, new)
            return table, count(len(table), "row") + f" of {new.origin.name}" * (new is file) + "."

        self._lane.start(partial(answer, analysis), lambda outcome: self._show(*outcome), self._refuse)

    def _refuse(self, refusal: Refusal) -> None:
        self._show(None, str(refusal))

    def _show(self, table: Table | None, status: str) -> None:
        self.answers.show_table(table, _ANSWER_COLUMNS[self.direction.currentIndex()])
        self.view.fit_columns(50)
        self.status.setText(status)
        for each in (self.copy, self.export):
            each.setEnabled(table is not None)

    def _copy(self) -> None:
        if (table := self.answers.table) is not None and not self._document.is_stale:
            self._reading.start(lambda: table_formats(cell_texts(table.columns, np.arange(len(table)))), copy_table)

    def _export(self) -> None:
        if (table := self.answers.table) is not None and not self._document.is_stale:
            self._exports.table("predictions", lambda: table, table.origin.path)
