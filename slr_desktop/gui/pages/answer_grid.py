"""A table of answers, with a line about it and the buttons that take it elsewhere."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from slr_desktop.data.table.table import Table
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.table.clipboard import column_formats, copy_table
from slr_desktop.gui.table.table_model import GridView, TableModel
from slr_desktop.gui.widgets.basic import Text
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.dimmer import Dimmer
from slr_desktop.gui.widgets.layouts import column, row
from slr_desktop.support.errors import Refusal


class AnswerGrid(QWidget):
    def __init__(self, exports: Exports, name: str) -> None:
        super().__init__()
        self._exports, self._document = exports, exports.document
        self._copying = self._document.workers.lane("Copying")
        self.answers, self.view, self.status = TableModel(self), GridView(name), Text()
        self._results = 0
        self._spare: Sequence[int] = ()
        self._left_out = Text("Copy, Export or a wider window gives more columns.", "muted")
        self.view.setModel(self.answers)
        self.copy = button("Copy", self._copy, "Copy the answers as a table.")
        self.export = button("Export…", self._export)
        footer = row(self.status, self.copy, self.export)
        footer.setStretch(0, 1)
        column(self.view, self._left_out, footer, on=self)
        self._dimmer = Dimmer(self.view)
        self._document.staleness_changed.connect(self.go_stale)

    def show_answers(self, table: Table | None, status: str, results: int = 0, spare: Sequence[int] = ()) -> None:
        """The last so many columns are `results`, and are rounded for reading. `spare` ones give way for room."""
        self._hide_spare_columns(False)
        self._results, self._spare = results, spare
        self.answers.show_table(table, results)
        self.view.fit_columns(40, wraps_names=True)
        for header in (self.view.horizontalHeader(), self.view.verticalHeader()):
            header.setVisible(table is not None)
        self.status.setText(status)
        self.go_stale(False)
        self._avoid_scrolling_sideways()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._avoid_scrolling_sideways()

    def refuse(self, refusal: Refusal) -> None:
        self.show_answers(None, str(refusal))

    def go_stale(self, is_stale: bool) -> None:
        self._dimmer.set_stale(is_stale)
        for each in (self.copy, self.export):
            each.setEnabled(self.answers.table is not None and not is_stale)

    def _avoid_scrolling_sideways(self) -> None:
        self._hide_spare_columns(False)
        beside = (self.view.verticalHeader(), self.view.verticalScrollBar())
        room = self.view.width() - sum(each.sizeHint().width() for each in beside)
        excess = self.view.horizontalHeader().length() - room
        self._hide_spare_columns(0 < excess <= sum(map(self.view.columnWidth, self._spare)))

    def _hide_spare_columns(self, are_hidden: bool) -> None:
        for position in self._spare:
            self.view.setColumnHidden(position, are_hidden)
        self._left_out.setVisible(are_hidden)

    def _copy(self) -> None:
        if (table := self.answers.table) is not None:
            rows, convention = np.arange(len(table)), self._document.convention
            formats = partial(column_formats, table.columns, rows, convention, with_names=True, results=self._results)
            self._copying.start(formats, copy_table)

    def _export(self) -> None:
        if (table := self.answers.table) is not None:
            self._exports.predictions(table)
