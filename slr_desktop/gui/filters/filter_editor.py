"""The popup in which a filter is made. The plot follows as it is typed or ticked, and Esc takes it back."""

from dataclasses import replace
from enum import Enum

import numpy as np
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.column import Column
from slr_desktop.gui.filters.value_ticks import ValueTicks
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Choice, Text, describe
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import column, form, row
from slr_desktop.project.edits.row_changes import set_filter
from slr_desktop.project.filters import Between, Containing, Filter, OneOf
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import NO_ROWS, spread_rows
from slr_desktop.support.errors import Refusal

_APPLY_AFTER_MS = 350  # so that half a year is never tried
_SAMPLE_ROWS = 2000
_FEW_CATEGORIES = 12


class Mode(Enum):
    ONE_OF = "is one of"
    CONTAINS = "contains"
    BETWEEN = "is in a range"


_TESTS_OF: dict[type[Filter], Mode] = {OneOf: Mode.ONE_OF, Containing: Mode.CONTAINS, Between: Mode.BETWEEN}


class FilterEditor(QFrame):
    def __init__(self, document: Document, anchor: QWidget, name: str | None, original: Filter | None = None) -> None:
        super().__init__(anchor.window(), Qt.WindowType.Popup, frameShape=QFrame.Shape.Box)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName("Filter")
        self._document, self._anchor, self._original = document, anchor, original
        self._filters_before = document.project.rows.filters
        self._table, self._has_edited = document.project.full_table, False
        self._ends = original if isinstance(original, Between) else Between("")  # the command line can leave one out
        self._tests: list[Mode] = []
        self.column, self.test = Choice("Filter by"), Choice("Test")
        self.text, self.low, self.high = QLineEdit(), QLineEdit(), QLineEdit()
        self.ticks, self.message = ValueTicks(document), Text(ink="warning")
        self._timer = QTimer(self, singleShot=True, interval=_APPLY_AFTER_MS)
        self._lay_out()
        self.message.hide()

        name = name if name in self._table.names else _likeliest_column(document.project)
        self.column.offer(self._table.names, self._table.position(name))
        self._show_column()
        self._show_original()
        self.column.currentIndexChanged.connect(self._change_column)
        self.test.currentIndexChanged.connect(self._change_test)
        self.ticks.changed.connect(self._apply)
        self._timer.timeout.connect(self._apply)
        for field in (self.text, self.low, self.high):
            field.textEdited.connect(self._apply_soon)

    def pop_up(self) -> None:
        self.adjustSize()
        corner = self._anchor.mapToGlobal(QPoint(0, self._anchor.height() + 2))
        self.move(min(corner.x(), self._anchor.window().geometry().right() - self.width()), corner.y())
        self.show()
        self._first_field().setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._finish()
        elif event.key() == Qt.Key.Key_Escape:
            self._timer.stop()
            self._use(self._original)
            self.close()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._timer.isActive():
            self._apply()
        self.ticks.stop()
        super().closeEvent(event)

    @property
    def _column(self) -> Column:
        return self._table.columns[self.column.currentIndex()]

    @property
    def _test(self) -> Mode:
        return self._tests[self.test.currentIndex()]

    def _lay_out(self) -> None:
        describe(self.text, "Text to find")
        describe(self.low, "Lowest value", "Leave it empty for no lower limit.")
        describe(self.high, "Highest value", "Leave it empty for no upper limit.")
        fields = QWidget()
        self._form = form(fields)
        self._form.addRow("Rows where", self.column)
        self._form.addRow("", self.test)
        self._form.addRow("Text", self.text)
        self._form.addRow("From" if self._ends.includes_low else "Above", self.low)
        self._form.addRow("To" if self._ends.includes_high else "Below", self.high)
        layout = column(fields, self.ticks, self.message, row(None, button("Done", self._finish)), on=self, margin=10)
        layout.setSizeConstraint(layout.SizeConstraint.SetFixedSize)
        fields.setFixedWidth(42 * self.fontMetrics().averageCharWidth())

    def _show_column(self) -> None:
        chosen = self._column
        few = chosen.take(spread_rows(chosen.length, _SAMPLE_ROWS))
        if chosen.kind is Kind.TEXT:
            has_few = len(few.text().unique()) <= _FEW_CATEGORIES
            self._tests = [Mode.ONE_OF, Mode.CONTAINS] if has_few else [Mode.CONTAINS, Mode.ONE_OF]
        else:
            is_category = self._document.project.is_category(chosen.name)
            self._tests = [Mode.ONE_OF, Mode.BETWEEN] if is_category else [Mode.BETWEEN, Mode.ONE_OF]
        self.test.offer([each.value for each in self._tests], 0)
        for field, end in ((self.low, np.fmin), (self.high, np.fmax)):
            example = values.show(float(end.reduce(few.numbers, initial=np.nan)), chosen.notation, 6)
            field.setPlaceholderText(f"such as {example}" if example else "")
        for field in (self.text, self.low, self.high):
            field.clear()
        self._show_test(None)

    def _show_original(self) -> None:
        original = self._original
        if original is None or original.column != self._column.name:
            return
        test = _TESTS_OF[type(original)]
        self._tests = list(dict.fromkeys([*self._tests, test]))
        self.test.offer([each.value for each in self._tests], self._tests.index(test))
        if isinstance(original, Containing):
            self.text.setText(original.text)
        if isinstance(original, Between):
            self.low.setText(original.low)
            self.high.setText(original.high)
        self._show_test(original)

    def _show_test(self, shown: Filter | None) -> None:
        self._form.setRowVisible(self.text, self._test is Mode.CONTAINS)
        for field in (self.low, self.high):
            self._form.setRowVisible(field, self._test is Mode.BETWEEN)
        self.ticks.setVisible(self._test is Mode.ONE_OF)
        if self._test is Mode.ONE_OF:
            self.ticks.list_values(self._column, shown if isinstance(shown, OneOf) else None)

    def _first_field(self) -> QWidget:
        return {Mode.ONE_OF: self.ticks.list, Mode.CONTAINS: self.text, Mode.BETWEEN: self.low}[self._test]

    def _change_column(self) -> None:
        self._show_column()
        self._apply()

    def _change_test(self) -> None:
        self._show_test(None)
        self._apply()

    def _apply_soon(self) -> None:
        self._timer.start()

    def _finish(self) -> None:
        if self._timer.isActive():
            self._apply()
        if not self.message.text():
            self.close()

    def _apply(self) -> None:
        self._timer.stop()
        try:
            if typed := self._typed():
                typed.passes(self._column.holding(self._column.take(NO_ROWS)))
        except Refusal as refusal:
            self.message.say(str(refusal))
            return
        self.message.say("")
        self._use(typed)

    def _typed(self) -> Filter | None:
        name, low, high = self._column.name, self.low.text().strip(), self.high.text().strip()
        if self._test is Mode.ONE_OF:
            return self.ticks.filter()
        if self._test is Mode.CONTAINS:
            return Containing(name, self.text.text().strip()) if self.text.text().strip() else None
        return replace(self._ends, column=name, low=low, high=high) if low or high else None

    def _use(self, new: Filter | None) -> None:
        project = self._document.project
        filters = set_filter(project.with_rows(filters=self._filters_before), new, self._original).rows.filters
        if filters != project.rows.filters:
            self._document.edit("Change filter", lambda each: each.with_rows(filters=filters), merges=self._has_edited)
            self._has_edited = True


def _likeliest_column(project: Project) -> str:
    """Ctrl+F is for finding a text."""
    texts = [each.name for each in project.full_table.columns if each.kind is Kind.TEXT]
    return (texts or project.model.predictors or project.full_table.names)[0]
