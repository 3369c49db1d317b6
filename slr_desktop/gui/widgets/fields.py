"""Fields to type in, and the way to finish whatever is being typed."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QPlainTextEdit, QWidget


class CommittableField(QLineEdit):
    """Its text takes effect once the typing is finished."""

    def commit(self) -> None:
        self.editingFinished.emit()


class Field(CommittableField):
    """A first click selects the value, so that typing replaces it. Undo is the document's, not the field's."""

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)

    def event(self, event: QEvent) -> bool:
        keys = QKeySequence.StandardKey
        is_history = isinstance(event, QKeyEvent) and (event.matches(keys.Undo) or event.matches(keys.Redo))
        return not is_history and super().event(event)


class ListField(QPlainTextEdit):
    """One case to a line."""

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)

    def show_text(self, text: str) -> None:
        if self.toPlainText() != text:  # or the cursor would jump to the start at each key
            with QSignalBlocker(self):
                self.setPlainText(text)


def commit_typing(widget: QWidget) -> None:
    """Finish the cell or the setting that is being typed in `widget`'s window."""
    while parent := widget.parentWidget():  # a menu is a window of its own
        widget = parent
    field = widget.focusWidget()
    if isinstance(field, CommittableField):
        field.commit()
    elif isinstance(field, QAbstractSpinBox):
        field.interpretText()
