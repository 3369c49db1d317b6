"""Asks which columns to stack, and says what would come of it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from slr_desktop.data.table.reshaping.stacking import check_stackable, stack_of
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Text
from slr_desktop.gui.widgets.layouts import column
from slr_desktop.gui.widgets.tick_list import TickList
from slr_desktop.project.edits.reshaping import stack_columns
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import count, quoted

Button = QDialogButtonBox.StandardButton


class StackDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document, suggested: Sequence[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Stack columns")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._document, self._table = document, document.project.table
        self._ticked, self._last_flipped = set(map(self._table.position, suggested)), 0
        self._columns = TickList("Columns to stack", "Shift and a click ticks a run of columns.", most_in_sight=12)
        self._outcome, buttons = Text(ink="muted"), QDialogButtonBox(Button.Ok | Button.Cancel)
        self._stack = buttons.button(Button.Ok)
        self._stack.setText("Stack")
        self._stack.setAccessibleName("Stack")
        self._outcome.setMinimumHeight(3 * self.fontMetrics().height())
        lead = Text("Tick the columns that hold the same quantity, such as replicates or years.")
        column(lead, self._columns, self._outcome, buttons, on=self, margin=12)
        self.setMinimumWidth(26 * self.fontMetrics().height())
        self._columns.flipped.connect(self._flip)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._show()

    @property
    def _names(self) -> list[str]:
        return [self._table.columns[position].name for position in sorted(self._ticked)]

    def accept(self) -> None:
        self._document.edit_rows("Stack columns", partial(stack_columns, names=self._names))
        super().accept()

    def _flip(self, position: int) -> None:
        if QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            first, last = sorted((self._last_flipped, position))
            self._ticked |= set(range(first, last + 1))
        else:
            self._ticked ^= {position}
        self._last_flipped = position
        self._show()

    def _show(self) -> None:
        self._columns.offer(self._table.names, self._ticked)
        try:
            step = stack_of(self._table, self._names)
            check_stackable(self._table, step)
        except Refusal as refusal:
            self._outcome.setText(str(refusal))
            self._stack.setEnabled(False)
            return
        rows = count(len(self._table) * len(step.columns), "row")
        self._outcome.setText(
            f"The table will have {rows}, with the values in {quoted(step.name)} and their columns' names "
            f"in {quoted(step.label)}."
        )
        self._stack.setEnabled(True)
