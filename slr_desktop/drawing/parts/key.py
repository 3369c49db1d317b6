"""A chart's title and key, above the plot where they cover no points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from slr_desktop.drawing.parts.overlays import curve_pen
from slr_desktop.drawing.parts.symbols import draw_symbol
from slr_desktop.drawing.theme import Theme
from slr_desktop.results.charts.chart import Band, Chart, Curve, Marker, Squares, Style


@dataclass(frozen=True)
class _Omission:
    label: str
    ink: str = "warning"


Entry = Style | Curve | Band | Marker | _Omission
_SWATCH, _SPACE, _WIDEST_LABEL = 20, 12, 170


class KeyItem(pg.GraphicsWidget):  # type: ignore[misc]
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self._title = ""
        self._entries: dict[str, Entry] = {}
        self.setZValue(-1000)  # in an SVG, whatever is painted after the view box stays clipped to it
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    @property
    def labels(self) -> list[str]:
        return list(self._entries)

    def show_charts(self, charts: Sequence[Chart]) -> None:
        keyed = [chart for chart in charts if chart.has_key]
        styles = [style for chart in keyed for points in chart.points for style in points.styles if style]
        overlays = [overlay for chart in keyed for overlay in chart.overlays if not isinstance(overlay, Squares)]
        omissions = [_Omission(note) for chart in charts for note in chart.omissions]
        candidates: list[Entry] = [*styles, *overlays, *omissions]
        title = charts[0].title if charts else ""
        entries: dict[str, Entry] = {}
        for each in candidates:
            if each.label:
                entries.setdefault(each.label, each)  # a group's points speak for its line too
        if (title, _looks(entries)) != (self._title, _looks(self._entries)):
            self._title, self._entries = title, entries
            self.refresh()

    def refresh(self) -> None:
        line = QFontMetricsF(self.font()).height()
        bottom = max((room.bottom() for room, _ in self._placed()), default=line if self._title else 0)
        self.setFixedHeight(bottom + 6 if bottom else 3)  # clear of the y axis's top label
        self.update()

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(self.theme["text"])
        painter.setFont(self._bold())
        self._write(painter, QRectF(0, 0, self.width(), painter.fontMetrics().height()), self._title)
        painter.setFont(self.font())
        for room, entry in self._placed():
            x, y, colour = room.left(), room.center().y(), self.theme[entry.ink]
            if isinstance(entry, _Omission):
                painter.setPen(colour)
                self._write(painter, room, entry.label)
                continue
            if isinstance(entry, Band):
                painter.fillRect(QRectF(x, y - 5, _SWATCH - 5, 10), colour)
            elif isinstance(entry, Curve):
                painter.setPen(curve_pen(entry, self.theme))
                painter.drawLine(QLineF(x, y, x + _SWATCH - 5, y))
            else:
                draw_symbol(painter, x + _SWATCH / 2, y, entry.symbol, 10, colour, self.theme["paper"])
            painter.setPen(self.theme["muted"])
            self._write(painter, room.adjusted(_SWATCH, 0, 0, 0), entry.label)

    def _placed(self) -> Iterator[tuple[QRectF, Entry]]:
        metrics = QFontMetricsF(self.font())
        x = QFontMetricsF(self._bold()).horizontalAdvance(self._title) + _SPACE if self._title else 0.0
        y = 0.0
        for label, entry in self._entries.items():
            width = _SWATCH + min(metrics.horizontalAdvance(label) + 2, _WIDEST_LABEL)
            if isinstance(entry, _Omission):
                width = min(metrics.horizontalAdvance(label) + 2, self.width())
            if x and x + width > self.width():
                x, y = 0, y + metrics.height()
            yield QRectF(x, y, width, metrics.height()), entry
            x += width + _SPACE

    def _bold(self) -> QFont:
        font = QFont(self.font())
        font.setBold(True)
        return font

    @staticmethod
    def _write(painter: QPainter, room: QRectF, text: str) -> None:
        elided = QFontMetricsF(painter.font()).elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, elided)


def _looks(entries: dict[str, Entry]) -> list[tuple[str, str, str]]:
    return [(label, each.ink, each.symbol if isinstance(each, Style) else "") for label, each in entries.items()]
