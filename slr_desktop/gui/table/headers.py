"""Table headers that paint without asking about the selection. Qt's own visit every selected cell to do so."""

import re

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QWidget

from slr_desktop.drawing.theme import current_theme

_MARGIN = 4
_BETWEEN_WORDS = re.compile(r"(?<=[\w.%²]) (?=[\w(%])")  # and not around a sign, as in x − y
Role = Qt.ItemDataRole


class FlatHeader(QHeaderView):
    def __init__(self, orientation: Qt.Orientation, parent: QWidget, *, is_on_paper: bool = False) -> None:
        super().__init__(orientation, parent)
        self._paper, self._rule = ("paper", "text") if is_on_paper else ("window", "rule")
        self._has_two_lines = False
        self.setHighlightSections(False)
        self.highest_number = 0  # where rows are hidden, it exceeds the number of sections

    def wrap_what_is_cut(self) -> None:
        shown = [section for section in range(self.count()) if not self.isSectionHidden(section)]
        has_two_lines = any(len(self._lines(section)) > 1 for section in shown)
        if has_two_lines != self._has_two_lines:
            self._has_two_lines = has_two_lines
            self.geometriesChanged.emit()

    def sizeHint(self) -> QSize:
        metrics, digits = self.fontMetrics(), len(str(max(self.count(), self.highest_number, 10)))
        lines = 2 if self._has_two_lines else 1
        return QSize(metrics.horizontalAdvance("0" * digits) + 14, lines * metrics.height() + 2 * _MARGIN)

    def paintSection(self, painter: QPainter, rect: QRect, logicalIndex: int) -> None:
        theme, model, orientation = current_theme(), self.model(), self.orientation()
        painter.fillRect(rect, theme[self._paper])
        painter.setPen(theme[self._rule])
        is_across = orientation == Qt.Orientation.Horizontal
        painter.drawLine(rect.bottomLeft() if is_across else rect.topRight(), rect.bottomRight())

        room, metrics = rect.adjusted(_MARGIN, 0, -_MARGIN, 0), self.fontMetrics()
        lines = self._lines(logicalIndex) if self._has_two_lines else [self._text(logicalIndex)]
        if self._has_two_lines and len(lines) == 1:
            lines = ["", *lines]
        text = "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, room.width()) for line in lines)
        alignment = model.headerData(logicalIndex, orientation, Role.TextAlignmentRole)
        painter.setPen(model.headerData(logicalIndex, orientation, Role.ForegroundRole) or theme["muted"])
        painter.drawText(room, alignment or Qt.AlignmentFlag.AlignCenter, text)

    def _text(self, section: int) -> str:
        return str(self.model().headerData(section, self.orientation(), Role.DisplayRole) or "")

    def _lines(self, section: int) -> list[str]:
        text = self._text(section)
        is_cut = self.fontMetrics().horizontalAdvance(text) >= self.sectionSize(section) - 2 * _MARGIN
        return in_two_lines(text) if is_cut else [text]


def in_two_lines(name: str) -> list[str]:
    """Broken as evenly as it can be. One word stays one line."""
    ways = [[name[: space.start()], name[space.end() :]] for space in _BETWEEN_WORDS.finditer(name)]
    return min(ways, key=lambda lines: max(map(len, lines)), default=[name])
