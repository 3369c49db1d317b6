"""Paints a chart's curves, bands, markers and density images."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from slr_desktop.drawing.parts.density import Density
from slr_desktop.drawing.parts.plot_box import PlotBox, to_pixels
from slr_desktop.drawing.parts.symbols import draw_symbol
from slr_desktop.drawing.theme import Theme
from slr_desktop.results.charts.chart import Band, Curve, Marker, Overlay, Squares
from slr_desktop.support.arrays import Floats

_FURTHEST_PIXEL = 1e6  # Qt's rasteriser overflows not far beyond
_MOST_OPAQUE_PILE = 0.55  # of squares, so that the points and lines over them stay clear
_PROBES = 40


def curve_pen(curve: Curve, theme: Theme) -> QPen:
    style = Qt.PenStyle.DashLine if curve.dashed else Qt.PenStyle.SolidLine
    pen = QPen(theme[curve.ink], curve.width, style, Qt.PenCapStyle.FlatCap, Qt.PenJoinStyle.BevelJoin)
    if curve.ink in theme.dashes and curve.label:
        pen.setDashPattern(theme.dashes[curve.ink])
    return pen


class OverlaysItem(QGraphicsItem):
    """One item for many overlays, so that a frame of playback adds and removes nothing from the scene.

    It works in pixels: Qt's transforms lose their footing on data near 1e-12 or 1e15.
    """

    def __init__(self, box: PlotBox, theme: Theme, depth: int) -> None:
        super().__init__(box)
        self._box, self.theme = box, theme
        self.overlays: Sequence[Overlay | Density] = ()
        self.setZValue(depth)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def boundingRect(self) -> QRectF:
        return QRectF(0, 0, 1e4, 1e4)  # the view box clips it

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for overlay in self.overlays:
            if isinstance(overlay, Curve):
                self._paint_curve(painter, overlay)
                if overlay.has_dots:
                    self._paint_dots(painter, overlay)
            elif isinstance(overlay, Band):
                self._paint_band(painter, overlay)
            elif isinstance(overlay, Squares):
                self._paint_squares(painter, overlay)
            elif isinstance(overlay, Marker):
                (x,), (y,) = self._pixels(np.array([overlay.x]), np.array([overlay.y]))
                if np.isfinite(x + y):
                    size = 10 if overlay.symbol in ("o", "s") else 16
                    draw_symbol(painter, x, y, overlay.symbol, size, self.theme[overlay.ink], self.theme["paper"])
            else:
                covered = overlay.covers
                x, y = self._pixels(np.array([covered.left, covered.right]), np.array([covered.top, covered.bottom]))
                painter.drawImage(QRectF(QPointF(x[0], y[0]), QPointF(x[1], y[1])), overlay.image)

    def _pixels(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        across, down = to_pixels(self._box, x, y)
        return across.clip(-_FURTHEST_PIXEL, _FURTHEST_PIXEL), down.clip(-_FURTHEST_PIXEL, _FURTHEST_PIXEL)

    def _paint_curve(self, painter: QPainter, curve: Curve) -> None:
        x, y = to_pixels(self._box, *self._box.bent(curve.x, curve.y))
        pen, room = curve_pen(curve, self.theme), self._box.rect().adjusted(-5, -5, 5, 5)
        painter.setPen(pen)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        x, y = _straightened(x, y)
        if not _is_within(x, y, room):
            x, y = _clipped(x, y, room)
        if pen.style() != Qt.PenStyle.SolidLine or curve.width <= 1:
            painter.drawPath(pg.arrayToQPath(x, y, connect="finite"))
        else:
            # Stroking one long wide path costs many times as much as stroking its pieces.
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            ends = np.array([x[:-1], y[:-1], x[1:], y[1:]]).T
            painter.drawLines([QLineF(*each) for each in ends[np.isfinite(ends).all(axis=1)].tolist()])

    def _paint_dots(self, painter: QPainter, curve: Curve) -> None:
        x, y = self._pixels(curve.x, curve.y)
        _, distinct = np.unique(np.round(x) + 1j * np.round(y), return_index=True)  # hundreds may lie on one spot
        painter.setPen(QPen(self.theme[curve.ink], 5, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawPoints([QPointF(*each) for each in np.column_stack([x, y])[distinct].tolist()])

    def _paint_band(self, painter: QPainter, band: Band) -> None:
        along, lows, highs = self._box.bent(band.x, band.low, band.high)
        x, (low, high) = self._pixels(along, np.array([lows, highs]))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # a pale edge needs none, and it is slow
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.theme[band.ink])
        is_known = np.concatenate([[False], np.isfinite(x + low + high), [False]])
        edges = np.flatnonzero(is_known[1:] != is_known[:-1])
        for start, stop in edges.reshape(-1, 2):
            part = slice(start, stop)
            outline = np.concatenate([x[part], x[part][::-1]]), np.concatenate([low[part], high[part][::-1]])
            painter.drawPath(pg.arrayToQPath(*outline, finiteCheck=False))
        painter.restore()

    def _paint_squares(self, painter: QPainter, squares: Squares) -> None:
        (x, y), (_, other) = self._pixels(squares.x, squares.y), self._pixels(squares.x, squares.other_y)
        corners = np.column_stack([x, np.minimum(y, other), np.abs(y - other)])
        corners = corners[np.isfinite(y + other)]
        fill = QColor(self.theme[squares.ink])
        clear_share = (1 - _MOST_OPAQUE_PILE) ** (1 / _deepest_pile(corners))
        fill.setAlphaF(min(fill.alphaF(), 1 - clear_share))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(self.theme[squares.ink], 1))
        painter.setBrush(fill)
        painter.drawRects([QRectF(left, top, side, side) for left, top, side in corners.tolist()])
        painter.restore()


def _deepest_pile(corners: Floats) -> int:
    """About the most squares that cover one spot, judged at the middles of some of them."""
    left, top, side = corners.T
    probes = slice(None, None, len(corners) // _PROBES + 1)
    x, y = (left + side / 2)[probes, None], (top + side / 2)[probes, None]
    covers = (left <= x) & (x <= left + side) & (top <= y) & (y <= top + side)
    return int(np.count_nonzero(covers, axis=1).max(initial=1))


def _straightened(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Only its ends, if it is one straight line: a wide antialiased line costs by the segment."""
    known = np.flatnonzero(np.isfinite(x) & np.isfinite(y))
    if len(known) < 3 or known[-1] - known[0] >= len(known) or not np.all(x[known[1:]] > x[known[:-1]]):
        return x, y
    ends = known[[0, -1]]
    is_straight = np.abs(y[known] - np.interp(x[known], x[ends], y[ends])).max() < 0.05
    return (x[ends], y[ends]) if is_straight else (x, y)


def _is_within(x: Floats, y: Floats, room: QRectF) -> bool:
    """For a short line, which is quicker to check than to clip."""
    is_short = len(x) <= 3
    return is_short and not np.any((x < room.left()) | (x > room.right()) | (y < room.top()) | (y > room.bottom()))


def _clipped(x: Floats, y: Floats, room: QRectF) -> tuple[Floats, Floats]:
    """The part of a line that is in sight, with NaN at each break, and without steps too small to see."""
    with np.errstate(all="ignore"):
        moved = np.append(True, (np.diff(x // 2) != 0) | (np.diff(y // 2) != 0))[: len(x)]
        moved[-1:] = True
        points = np.array([x[moved], y[moved]])
        start, step = points[:, :-1], np.diff(points)
        near = (np.array([[room.left()], [room.top()]]) - start) / step
        far = (np.array([[room.right()], [room.bottom()]]) - start) / step
        enters, leaves = np.minimum(near, far).max(axis=0).clip(0), np.maximum(near, far).min(axis=0).clip(None, 1)
    seen = enters < leaves
    first, last = (start[:, seen] + share[seen] * step[:, seen] for share in (enters, leaves))
    joined = np.append(np.abs(first[:, 1:] - last[:, :-1]).sum(axis=0) < 0.01, False)[: first.shape[1]]
    pieces = np.stack([first, last, np.full_like(first, np.nan)], axis=2)
    kept = np.column_stack([np.ones(len(joined), bool), ~joined, ~joined])
    return pieces[0][kept], pieces[1][kept]
