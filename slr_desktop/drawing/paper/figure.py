"""Lays a figure out: its title, its panels, the equation where it covers nothing, and its caption."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPicture
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from slr_desktop.drawing.canvas import Canvas
from slr_desktop.drawing.paper.pictures import Picture
from slr_desktop.drawing.parts.density import MOST_MARKERS, Drawn, reduce_points
from slr_desktop.drawing.parts.key import KeyItem
from slr_desktop.drawing.parts.plot_box import to_pixels
from slr_desktop.drawing.theme import GREY, PRINT, Theme
from slr_desktop.results.charts.chart import Band, Box, Chart, Curve, Marker
from slr_desktop.results.figures.plan import FigurePlan, panels_across
from slr_desktop.support.arrays import Floats
from slr_desktop.support.errors import require

_TEXT = 12  # the height of the text, in the units that everything is laid out in
_TITLE, _CAPTION = 14, 11
_MARGIN, _CLEARANCE = 6, 7
_POINTS_TO_THE_INCH = 72
_NARROWEST_PANEL, _LOWEST_PANEL = 90, 95
_Y_LABELS = 56
_MOST_MARKERS_IN_ALL = 5000  # the window waits while they are painted
_WIDEST_LABEL = 0.8  # of the plot
_WRAPPED = Qt.TextFlag.TextWordWrap.value
_CENTRED = _WRAPPED | Qt.AlignmentFlag.AlignHCenter.value


@dataclass(frozen=True, eq=False)
class _Panel:
    chart: Chart
    view: Box
    layers: list[Drawn]


class Figure:
    """Making one visits every point, so do that in a worker. Painting one needs the GUI thread."""

    def __init__(self, plan: FigurePlan) -> None:
        self._plan, self._theme = plan, _theme(plan)
        self._extent = QSizeF(*plan.size.inches) * (_POINTS_TO_THE_INCH * _TEXT / plan.size.text_points)
        self._across = panels_across(len(plan.panels))
        self._down = math.ceil(len(plan.panels) / self._across)
        self._panels = [self._reduced(chart) for chart in plan.panels]

    def paint(self) -> Picture:
        strokes = QPicture()
        with QPainter(strokes) as painter:
            painter.setPen(self._theme["text"])
            room = QRectF(QPointF(), self._extent).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN / 2)
            room = _write_above(painter, room, self._plan.title, print_font(_TITLE, bold=True))
            room = _write_below(painter, room, self._plan.caption, print_font(_CAPTION))
            self._paint_panels(painter, room.adjusted(-_MARGIN, 0, _MARGIN, 0))
        return Picture(strokes, self._extent, self._plan.size, self._plan.title or self._plan.panels[0].description)

    def _reduced(self, chart: Chart) -> _Panel:
        view = replace(chart.whole_view, **self._plan.limits)
        size = self._extent.width() / self._across, self._extent.height() / self._down
        axes = chart.x_axis, chart.y_axis
        most = min(_MOST_MARKERS_IN_ALL // len(self._plan.panels), MOST_MARKERS)
        layers = [reduce_points(points, axes, view, size, self._theme, None, most) for points in chart.points]
        return _Panel(chart, view, layers)

    def _paint_panels(self, painter: QPainter, room: QRectF) -> None:
        label = "\n".join(self._plan.label)
        if label and len(self._panels) == 1:
            with self._canvas(self._panels[0], room.size()) as canvas:
                if corner := _free_corner(canvas, label):
                    painter.drawPicture(room.topLeft(), _strokes_of(canvas))
                    corner.translate(room.topLeft())
                    painter.fillRect(corner.adjusted(-3, -2, 3, 2), self._theme["paper"])
                    painter.setFont(print_font(_TEXT))
                    painter.drawText(corner, _WRAPPED, label)
                    return
        room = _write_above(painter, room, _in_few_lines(self._plan.label, room.width()), print_font(_TEXT))
        is_shared = self._plan.has_one_scale
        room = self._paint_key(painter, room) if is_shared else room
        for_labels = _Y_LABELS if is_shared else 0
        width, height = (room.width() - for_labels) / self._across, room.height() / self._down
        for place, panel in enumerate(self._panels):
            row, column = divmod(place, self._across)
            cell = QRectF(room.left() + for_labels + column * width, room.top() + row * height, width, height)
            if column == 0:
                cell.setLeft(room.left())
            with self._canvas(panel, cell.size(), labels_y=column == 0 or not is_shared) as canvas:
                painter.drawPicture(cell.topLeft(), _strokes_of(canvas))

    def _paint_key(self, painter: QPainter, room: QRectF) -> QRectF:
        """Returns the room that is left."""
        key = KeyItem(self._theme)
        key.setFont(print_font(_TEXT))
        key.resize(room.width() - _Y_LABELS, 0)
        key.show_charts(self._plan.panels)
        painter.save()
        painter.translate(room.topLeft() + QPointF(_Y_LABELS, _MARGIN))
        key.paint(painter, QStyleOptionGraphicsItem())
        painter.restore()
        return room.adjusted(0, _MARGIN + key.height(), 0, 0)

    @contextmanager
    def _canvas(self, panel: _Panel, size: QSizeF, *, labels_y: bool = True) -> Iterator[Canvas]:
        require(
            size.width() >= _NARROWEST_PANEL and size.height() >= _LOWEST_PANEL,
            "The text leaves no room for the plot. Make the figure larger, or its text smaller or shorter.",
        )
        canvas = Canvas(self._theme)
        canvas.setFont(print_font(_TEXT))
        canvas.scene().setFont(print_font(_TEXT))
        canvas.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        canvas.resize(size.toSize())
        canvas.stand(as_panel=self._plan.has_one_scale, labels_y=labels_y)
        canvas.draw_frame(panel.chart)
        canvas.look_at(panel.view)
        canvas.draw_points(panel.layers)
        canvas.show()  # only a shown widget is laid out
        for _ in range(3):  # the axes' room and the key's wrapping depend on each other
            canvas.refresh_frame()
            canvas.centralWidget.layout.activate()
        try:
            yield canvas
        finally:
            canvas.close()
            canvas.deleteLater()


def _theme(plan: FigurePlan) -> Theme:
    theme = GREY if plan.is_grey else PRINT
    return theme if plan.has_grid else replace(theme, inks={**theme.inks, "grid": "#00ffffff"})


def print_font(height: int, *, bold: bool = False) -> QFont:
    font = QFont(["Arial", "Helvetica", "Liberation Sans"])
    font.setPixelSize(height)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # so that it is as wide at any scale
    return font


def _strokes_of(canvas: Canvas) -> QPicture:
    """By themselves, since markers are placed from the device's origin."""
    strokes = QPicture()
    with QPainter(strokes) as painter:
        canvas.as_vectors()
        canvas.render(painter, QRectF(canvas.viewport().rect()), canvas.viewport().rect())
    return strokes


def _measured(text: str, font: QFont, width: float) -> QSizeF:
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 0), _WRAPPED, text).size() if text else QSizeF(0, 0)


def _write_above(painter: QPainter, room: QRectF, text: str, font: QFont) -> QRectF:
    """Returns the room that is left."""
    painter.setFont(font)
    painter.drawText(room, _CENTRED, text)
    return room.adjusted(0, _measured(text, font, room.width()).height() + 2 if text else 0, 0, 0)


def _write_below(painter: QPainter, room: QRectF, text: str, font: QFont) -> QRectF:
    height = _measured(text, font, room.width()).height()
    painter.setFont(font)
    painter.drawText(room.adjusted(0, room.height() - height, 0, 1), _WRAPPED, text)
    return room.adjusted(0, 0, 0, -height)


def _in_few_lines(lines: Sequence[str], width: float) -> str:
    joined = ";   ".join(lines)
    return joined if QFontMetricsF(print_font(_TEXT)).horizontalAdvance(joined) < width else "\n".join(lines)


def _free_corner(canvas: Canvas, label: str) -> QRectF | None:
    plot = canvas.box.sceneBoundingRect()
    inner = plot.adjusted(_CLEARANCE, _CLEARANCE, -_CLEARANCE, -_CLEARANCE)
    size = _measured(label, print_font(_TEXT), _WIDEST_LABEL * plot.width()) + QSizeF(1, 0)
    x, y = _inked(canvas)
    x, y = x + plot.left(), y + plot.top()
    for top in (inner.top(), inner.bottom() - size.height()):
        for left in (inner.left(), inner.right() - size.width()):
            corner = QRectF(QPointF(left, top), size)
            clear = corner.adjusted(-_CLEARANCE, -_CLEARANCE, _CLEARANCE, _CLEARANCE)
            is_covered = (x > clear.left()) & (x < clear.right()) & (y > clear.top()) & (y < clear.bottom())
            if plot.contains(corner) and not is_covered.any():
                return corner
    return None


def _inked(canvas: Canvas) -> tuple[Floats, Floats]:
    """Places on the plot, in pixels, close enough together to stand for all that is drawn there."""
    places = [(each.points.x[each.indexes], each.points.y[each.indexes]) for each in canvas.drawn]
    for overlay in canvas.chart.overlays:
        if isinstance(overlay, Marker):
            places.append((np.array([overlay.x]), np.array([overlay.y])))
        elif isinstance(overlay, Curve):
            places.append((_filled_in(overlay.x), _filled_in(overlay.y)))
        elif isinstance(overlay, Band):
            places += [(_filled_in(overlay.x), _filled_in(y)) for y in np.linspace(overlay.low, overlay.high, 20)]
    x = np.concatenate([np.empty(0), *(across for across, _ in places)])
    y = np.concatenate([np.empty(0), *(up for _, up in places)])
    return to_pixels(canvas.box, x, y)


def _filled_in(values: Floats) -> Floats:
    steps = np.arange(len(values))
    return np.interp(np.linspace(0, steps[-1], 2000), steps, values) if len(values) else values
