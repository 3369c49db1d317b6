"""Typeset formulas under one another, with their equals signs in line."""

import math
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QGuiApplication, QKeySequence, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from slr_desktop.drawing.theme import current_theme
from slr_desktop.gui.learn.parts.math_boxes import MathBox, Typesetter, in_a_row
from slr_desktop.gui.widgets.commands import action
from slr_desktop.results.learn.formulas import Formula, Sheet, as_text

_MARGIN = 8
_USUAL_WIDTH, _MOST_ZOOM = 70, 1.4  # in characters, and times
_WRAPPING = Qt.TextFlag.TextWordWrap.value


class Layout(NamedTuple):
    formulas: list[tuple[QPointF, MathBox]]
    remarks: list[tuple[QRectF, str]]
    height: int


class SheetView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__(autoFillBackground=True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.sheet: Sheet = ()
        self._typesetter = Typesetter(self.font())
        self._layouts: dict[int, Layout] = {}  # by width
        copy = action(self, "Copy as text", self._copy, QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.addAction(copy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    @property
    def text(self) -> str:
        return "\n".join(map(str, self.sheet))

    def show_sheet(self, sheet: Sheet) -> None:
        before = self.heightForWidth(self.width())
        self.sheet, self._layouts = sheet, {}
        self.setAccessibleDescription(self.text)
        if self.heightForWidth(self.width()) != before:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(300, self.heightForWidth(self.width()))

    def heightForWidth(self, width: int) -> int:
        return math.ceil(self._laid_out(width).height * self._zoom(width))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._typesetter, self._layouts = Typesetter(self.font()), {}
            self.updateGeometry()

    def paintEvent(self, event: QPaintEvent) -> None:
        formulas, remarks, _ = self._laid_out(self.width())
        theme = current_theme()
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.setPen(theme["train"])
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.scale(self._zoom(self.width()), self._zoom(self.width()))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme["muted"])
            for room, remark in remarks:
                painter.drawText(room, _WRAPPING, remark)
            painter.setPen(QPen(theme["text"], 1))
            for place, box in formulas:
                box.paint(painter, place)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text)

    def _zoom(self, width: int) -> float:
        """A large window gets larger formulas."""
        return min(max(width / (_USUAL_WIDTH * self.fontMetrics().averageCharWidth()), 1), _MOST_ZOOM)

    def _laid_out(self, width: int) -> Layout:
        if width not in self._layouts:
            self._layouts[width] = self._lay_out(int(width / self._zoom(width)) - 2 * _MARGIN)
        return self._layouts[width]

    def _lay_out(self, width: int) -> Layout:
        metrics, formulas, remarks = QFontMetricsF(self.font()), [], []
        names = {
            at: self._typesetter.run(each.sides[0]) for at, each in enumerate(self.sheet) if isinstance(each, Formula)
        }
        indent = max((name.width for name in names.values()), default=0)
        gap, down = 0.3 * metrics.height(), _MARGIN / 2
        for at, entry in enumerate(self.sheet):
            if isinstance(entry, str):
                room = metrics.boundingRect(QRectF(_MARGIN, down, width, 1e4), _WRAPPING, entry)
                remarks.append((QRectF(_MARGIN, down, width, room.height()), entry))
                down += room.height() + gap
                continue
            for number, line in enumerate(self._lines(entry, width - indent)):
                box = line if number else in_a_row([names[at], line])
                left = _MARGIN + indent + line.width - box.width
                formulas.append((QPointF(round(left), round(down + box.above)), box))
                down += box.above + box.below + gap
        return Layout(formulas, remarks, math.ceil(down))

    def _lines(self, formula: Formula, width: float) -> list[MathBox]:
        """All but its first side. It breaks before an equals sign."""
        setter = self._typesetter
        sides = [setter.run([" = ", *side]) for side in formula.sides[1:-1]]
        sides.append(in_a_row([setter.run([" = "]), setter.result(as_text(formula.sides[-1]))]))
        lines = sides[:1]
        for side in sides[1:]:
            if lines[-1].width + side.width <= width:
                lines[-1] = in_a_row([lines[-1], side])
            else:
                lines.append(side)
        return lines
