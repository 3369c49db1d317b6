"""Point symbols, drawn the same in the plot and in its key. Each is one unit across."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF, QTransform


def _outline(corners: Sequence[QPointF]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF(list(corners)))
    path.closeSubpath()
    return path


def _spokes(*lengths: float) -> QPainterPath:
    """Corners at even angles, the first of them straight up."""
    angles = [2 * math.pi * index / len(lengths) for index in range(len(lengths))]
    pairs = zip(lengths, angles, strict=True)
    return _outline([QPointF(length * math.sin(angle), -length * math.cos(angle)) for length, angle in pairs])


def _turned(path: QPainterPath, degrees: float) -> QPainterPath:
    return QTransform().rotate(degrees).map(path)


_CIRCLE, _SQUARE, _BAR = QPainterPath(), QPainterPath(), QPainterPath()
_CIRCLE.addEllipse(-0.5, -0.5, 1, 1)
_SQUARE.addRect(-0.5, -0.5, 1, 1)
_BAR.addRect(-0.5, -0.1, 1, 0.2)
_PLUS = _BAR.united(_turned(_BAR, 90))
_TRIANGLE = _outline([QPointF(-0.5, 0.5), QPointF(0, -0.5), QPointF(0.5, 0.5)])

SYMBOLS = {
    "o": _CIRCLE,
    "s": _SQUARE,
    "t1": _TRIANGLE,
    "t2": _turned(_TRIANGLE, 90),
    "t": _turned(_TRIANGLE, 180),
    "t3": _turned(_TRIANGLE, 270),
    "d": _spokes(0.5, 0.4, 0.5, 0.4),
    "p": _spokes(*[0.5] * 5),
    "h": _spokes(*[0.5] * 6),
    "star": _spokes(*[0.5, 0.19] * 5),
    "+": _PLUS,
    "x": _turned(_PLUS, 45),
}


def draw_symbol(painter: QPainter, x: float, y: float, symbol: str, size: float, colour: QColor, rim: QColor) -> None:
    painter.setPen(QPen(rim, 1))
    painter.setBrush(colour)
    painter.drawPath(QTransform.fromTranslate(x, y).scale(size, size).map(SYMBOLS[symbol]))
