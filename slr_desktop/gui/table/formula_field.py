"""A field for a formula, which completes the names of columns and functions."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView

from slr_desktop.project.formulas.operations import FUNCTION_NAMES
from slr_desktop.project.formulas.tokens import written_name

_HALF_A_NAME = re.compile(r"(?:\[[^\]]*|(?<![\w.])[^\W\d][\w.]*)$")
_MOST_OFFERED = 50
_TAKING_KEYS = (Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class FormulaField(QLineEdit):
    offer_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._names: Sequence[str] = ()
        self._offered = QStringListModel(self)
        self._completer = QCompleter(self._offered, self)
        self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        self._popup = QListView()
        self._completer.setPopup(self._popup)
        self._completer.setWidget(self)
        self._completer.activated.connect(self._complete)
        self.textEdited.connect(self._offer)
        self.textEdited.connect(self.offer_changed)

    def complete_from(self, names: Sequence[str]) -> None:
        self._names = names

    @property
    def offered(self) -> list[str]:
        return self._offered.stringList() if self._popup.isVisible() else []

    def event(self, event: QEvent) -> bool:
        """Tab and Enter take the name on offer, and go no further."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self.offered):
            return super().event(event)
        if event.key() in _TAKING_KEYS:
            self._complete(self.offered[max(self._popup.currentIndex().row(), 0)])
        elif event.key() != Qt.Key.Key_Escape:
            return super().event(event)
        self._popup.hide()
        self.offer_changed.emit()
        event.accept()
        return True

    def _half_typed(self) -> re.Match[str] | None:
        return _HALF_A_NAME.search(self.text()[: self.cursorPosition()])

    def _offer(self) -> None:
        half, popup = self._half_typed(), self._popup
        begun = half[0].removeprefix("[").casefold() if half else ""
        words = {written_name(name): name.casefold() for name in self._names}
        words |= {f"{name}(": name for name in FUNCTION_NAMES}
        matching = [word for word, name in words.items() if name.startswith(begun)]
        is_whole = half is not None and any(word.casefold() == half[0].casefold() for word in matching)
        if half is None or is_whole or not matching:
            popup.hide()
            return
        self._offered.setStringList(matching[:_MOST_OFFERED])
        place = self.cursorRect()
        place.setWidth(max(popup.sizeHintForColumn(0) + 30, 140))
        self._completer.complete(place)
        popup.setCurrentIndex(self._completer.completionModel().index(0, 0))

    def _complete(self, word: str) -> None:
        if half := self._half_typed():
            before = self.text()[: half.start()] + word
            self.setText(before + self.text()[half.end() :])
            self.setCursorPosition(len(before))
