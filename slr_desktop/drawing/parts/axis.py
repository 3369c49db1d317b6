"""An axis with our own ticks, and a title that is never taken for markup."""

import math

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from slr_desktop.drawing.parts.ticks import briefly, ticks
from slr_desktop.drawing.theme import Theme
from slr_desktop.results.charts.chart import Axis

_GAP = 5
_CRAMPED_LINES = 24  # the width of the whole plot, in lines of text
_FEWEST_STEPS = 5  # a round step is up to 2.5 times as long, and a scale needs two ticks
_ELIDE = Qt.TextElideMode.ElideRight


class AxisItem(pg.GraphicsWidget):  # type: ignore[misc]
    """pyqtgraph's own rescales unasked, labels 1e6 to 1e6+5 alike, and reads its title as HTML."""

    def __init__(self, view_box: pg.ViewBox, theme: Theme, *, upright: bool) -> None:
        super().__init__()
        self._box, self._upright = view_box, upright
        self.theme, self.axis = theme, Axis("")
        self.labels: dict[float, str] = {}
        self.is_labelled = True  # or else it has only its grid
        self.setZValue(-1000)  # the grid lies beneath the data

    def refresh(self) -> None:
        """Choose as many ticks as fit without touching, and take the room that they need."""
        metrics = QFontMetricsF(self.font())
        low, high = self._box.viewRange()[self._upright]
        length = self._box.height() if self._upright else self._box.width()
        most = max(int(length / metrics.height() / (1.7 if self._upright else 3)), _FEWEST_STEPS)
        names_every_level = bool(self.axis.levels) and length / (high - low) >= 2 * metrics.height()
        most = math.ceil(high - low) if names_every_level else most
        is_cramped = self.parentItem().width() < _CRAMPED_LINES * metrics.height()
        crowded: dict[float, str] = {}
        while True:
            self.labels = ticks(self.axis, low, high, most)
            if is_cramped:
                self.labels = briefly(self.axis, self.labels)
            if names_every_level:
                room = length / (high - low) - _GAP / 2
                self.labels = {at: metrics.elidedText(name, _ELIDE, room) for at, name in self.labels.items()}
            widest = max(map(metrics.horizontalAdvance, self.labels.values()), default=0)
            room_each = metrics.height() if self._upright else widest + 3 * _GAP
            if most == 1 or names_every_level or room_each * len(self.labels) <= length:
                break
            most, crowded = most - 1, self.labels
        if len(self.labels) < 2 < len(crowded):  # one tick gives no scale
            self.labels = dict(list(crowded.items())[::2])
        self.prepareGeometryChange()
        if not self.is_labelled:
            self.setFixedWidth(0)
        elif self._upright:
            # In steps, so that the plot does not twitch while it is panned.
            self.setFixedWidth(metrics.height() + 3 * _GAP + (widest // 12 + 1) * 12)
        else:
            self.setFixedHeight(2 * metrics.height() + 2 * _GAP)
        self.update()

    def boundingRect(self) -> QRectF:
        whole: QRectF = self.mapRectFromParent(self.geometry().united(self._box.geometry()))
        return whole.adjusted(-40, -10, 40, 10)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        metrics, plot = QFontMetricsF(self.font()), self.mapRectFromParent(self._box.geometry())
        line, (low, high) = metrics.height(), self._box.viewRange()[self._upright]
        painter.setFont(self.font())
        painter.setPen(self.theme["muted"])
        grid, marks, tick = [], [], self.theme.tick_length
        for place, label in self.labels.items():
            share, width = (place - low) / (high - low), metrics.horizontalAdvance(label)
            if self._upright:
                y = round(plot.bottom() - share * plot.height())
                grid.append(QLineF(plot.left(), y, plot.right(), y))
                marks.append(QLineF(plot.left() - tick, y, plot.left(), y))
                room = QRectF(plot.left() - _GAP - width, y - line / 2, width + 1, line)
            else:
                x = round(plot.left() + share * plot.width())
                grid.append(QLineF(x, plot.top(), x, plot.bottom()))
                marks.append(QLineF(x, plot.bottom(), x, plot.bottom() + tick))
                room = QRectF(min(x - width / 2, plot.right() + 8 - width), plot.bottom() + _GAP, width + 1, line)
            if self.is_labelled:
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter, label)
        painter.setPen(QPen(self.theme["grid"], 1))
        painter.drawLines(grid)
        painter.setPen(QPen(self.theme["guide"], 1))
        painter.drawLine(QLineF(plot.bottomLeft(), plot.topLeft() if self._upright else plot.bottomRight()))
        if tick:
            painter.drawLines(marks)
        if not self.is_labelled:
            return

        painter.setPen(self.theme["text"])
        room = QRectF(plot.left(), plot.bottom() + line + 1.5 * _GAP, plot.width(), line)
        if self._upright:
            painter.rotate(-90)
            room = QRectF(-plot.bottom() - line, 0, plot.height() + 2 * line, line)
        title = self.axis.label
        if metrics.horizontalAdvance(title) > room.width():
            scale = " (log)" if self.axis.is_log else ""
            title = metrics.elidedText(self.axis.title, _ELIDE, room.width() - metrics.horizontalAdvance(scale)) + scale
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter, title)
