"""An axis with our own ticks, and a title that is never taken for markup."""

import math

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from slr_desktop.drawing.parts.ticks import briefly, level_ticks, ticks
from slr_desktop.drawing.theme import Theme
from slr_desktop.results.charts.chart import Axis

_GAP = 5
_CRAMPED_LINES = 24  # the width of the whole plot, in lines of text
_FEWEST_STEPS = 5  # a round step is up to 2.5 times as long, and a scale needs two ticks
_GENTLE, _UPRIGHT = 40, 90  # degrees
_LINE_SHARE = 0.85  # of its height, that a slanted line of text needs to itself
_BESIDE_THE_BOX = 5  # lines of text: about what the y axis and the margins take
_MOST_OF_THE_HEIGHT = 0.25
_ELIDE = Qt.TextElideMode.ElideRight


class AxisItem(pg.GraphicsWidget):  # type: ignore[misc]
    """pyqtgraph's own rescales unasked, labels 1e6 to 1e6+5 alike, and reads its title as HTML."""

    def __init__(self, view_box: pg.ViewBox, theme: Theme, *, upright: bool) -> None:
        super().__init__()
        self._box, self._upright = view_box, upright
        self.theme, self.axis = theme, Axis("")
        self.labels: dict[float, str] = {}
        self.is_labelled = True  # or else it has only its grid
        self.may_slant = True
        self._slant, self._label_height = 0, 0.0  # of the names of categories, in degrees
        self.setZValue(-1000)  # the grid lies beneath the data

    def refresh(self) -> None:
        """Choose as many ticks as fit without touching, and take the room that they need."""
        metrics = QFontMetricsF(self.font())
        self._slant, self._label_height = 0, metrics.height()
        self.labels = self._level_labels(metrics) if self.axis.levels else self._scale_labels(metrics)
        self.prepareGeometryChange()
        if not self.is_labelled:
            self.setFixedWidth(0)
        elif self._upright:
            # In steps, so that the plot does not twitch while it is panned.
            self.setFixedWidth(metrics.height() + 3 * _GAP + (_widest(self.labels, metrics) // 12 + 1) * 12)
        else:
            self.setFixedHeight(self._label_height + metrics.height() + 2 * _GAP)
        self.update()

    @property
    def _ends(self) -> list[float]:
        across, up = self._box.viewRange()
        return list(up if self._upright else across)

    @property
    def _length(self) -> float:
        return float(self._box.height() if self._upright else self._box.width())

    def _scale_labels(self, metrics: QFontMetricsF) -> dict[float, str]:
        (low, high), line = self._ends, metrics.height()
        most = max(int(self._length / line / (1.7 if self._upright else 3)), _FEWEST_STEPS)
        is_cramped = self.parentItem().width() < _CRAMPED_LINES * line
        crowded: dict[float, str] = {}
        while True:
            labels = ticks(self.axis, low, high, most)
            if is_cramped:
                labels = briefly(self.axis, labels)
            room_each = line if self._upright else _widest(labels, metrics) + 3 * _GAP
            if most == 1 or room_each * len(labels) <= self._length:
                break
            most, crowded = most - 1, labels
        if len(labels) < 2 < len(crowded):  # one tick gives no scale
            return dict(list(crowded.items())[::2])
        return labels

    def _level_labels(self, metrics: QFontMetricsF) -> dict[float, str]:
        """Names that do not fit side by side are slanted. Where even that is too close, some are passed over."""
        (low, high), line = self._ends, metrics.height()
        room = max(self._length, 1) / (high - low)
        if self.may_slant:
            self._choose_slant(metrics)
        if self._slant:
            least_room = _LINE_SHARE * line / math.sin(math.radians(self._slant))
        else:
            least_room = 2 * line if room >= 2 * line else 4 * line
        step = math.ceil(least_room / room)
        names = level_ticks(self.axis, low, high, step)

        def longest(place: float) -> float:
            """A name that is not slanted may use what its neighbours leave, as far as the ends of the axis."""
            if self._slant:
                return self._longest_slanted(line)
            own = step * room - _GAP / 2
            neighbour = max(metrics.horizontalAdvance(names.get(place + side, "")) for side in (-step, step))
            within_the_ends = 2 * room * min(place - low, high - place)
            return max(own, min(2 * own - neighbour, within_the_ends))

        return {place: metrics.elidedText(name, _ELIDE, longest(place)) for place, name in names.items()}

    def _choose_slant(self, metrics: QFontMetricsF) -> None:
        """From the whole plot's size. The box's own depends on the slant, and the two could chase each other."""
        (low, high), line = self._ends, metrics.height()
        room = (self.parentItem().width() - _BESIDE_THE_BOX * line) / (high - low)
        widest = _widest(level_ticks(self.axis, low, high, 1), metrics) + 1
        if widest + _GAP / 2 > room:
            self._slant = _GENTLE if room >= 1.5 * line else _UPRIGHT
            angle = math.radians(self._slant)
            self._label_height = min(widest, self._longest_slanted(line)) * math.sin(angle) + line * math.cos(angle)

    def _longest_slanted(self, line: float) -> float:
        tallest = max(_MOST_OF_THE_HEIGHT * self.parentItem().height(), 2 * line)
        return float(tallest / math.sin(math.radians(self._slant)))

    def boundingRect(self) -> QRectF:
        whole: QRectF = self.mapRectFromParent(self.geometry().united(self._box.geometry()))
        return whole.adjusted(-40, -10, 40, 10)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        metrics, plot = QFontMetricsF(self.font()), self.mapRectFromParent(self._box.geometry())
        line, (low, high) = metrics.height(), self._ends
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
            if self._slant:
                self._paint_slanted(painter, label, QPointF(x, plot.bottom() + _GAP))
            elif self.is_labelled:
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter, label)
        painter.setPen(QPen(self.theme["grid"], 1))
        painter.drawLines(grid)
        painter.setPen(QPen(self.theme["guide"], 1))
        painter.drawLine(QLineF(plot.bottomLeft(), plot.topLeft() if self._upright else plot.bottomRight()))
        if tick:
            painter.drawLines(marks)
        if self.is_labelled:
            self._paint_title(painter, plot)

    def _paint_slanted(self, painter: QPainter, name: str, end: QPointF) -> None:
        metrics, angle = QFontMetricsF(self.font()), math.radians(self._slant)
        line, to_the_edge = metrics.height(), self.mapToParent(end).x()
        if metrics.horizontalAdvance(name) * math.cos(angle) > to_the_edge:
            name = metrics.elidedText(name, _ELIDE, to_the_edge / math.cos(angle))
        width = metrics.horizontalAdvance(name) + 1
        painter.save()
        painter.translate(end + QPointF(0, line * math.cos(angle) / 3))
        painter.rotate(-self._slant)
        painter.drawText(QRectF(-width, -line / 2, width, line), Qt.AlignmentFlag.AlignCenter, name)
        painter.restore()

    def _paint_title(self, painter: QPainter, plot: QRectF) -> None:
        metrics = QFontMetricsF(self.font())
        line, title = metrics.height(), self.axis.label
        painter.setPen(self.theme["text"])
        room = QRectF(plot.left(), plot.bottom() + self._label_height + 1.5 * _GAP, plot.width(), line)
        if self._upright:
            painter.rotate(-90)
            room = QRectF(-plot.bottom() - line, 0, plot.height() + 2 * line, line)
        if metrics.horizontalAdvance(title) > room.width():
            scale = " (log)" if self.axis.is_log else ""
            title = metrics.elidedText(self.axis.title, _ELIDE, room.width() - metrics.horizontalAdvance(scale)) + scale
        painter.drawText(room, Qt.AlignmentFlag.AlignCenter, title)


def _widest(labels: dict[float, str], metrics: QFontMetricsF) -> float:
    return max(map(metrics.horizontalAdvance, labels.values()), default=0)
