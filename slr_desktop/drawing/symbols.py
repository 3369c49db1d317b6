"""Point symbols, drawn the same in the plot and in its key."""

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtGui import QColor, QPainter, QPen, QTransform


def draw_symbol(painter: QPainter, x: float, y: float, symbol: str, size: float, colour: QColor, rim: QColor) -> None:
    painter.setPen(QPen(rim, 1))
    painter.setBrush(colour)
    painter.drawPath(QTransform.fromTranslate(x, y).scale(size, size).map(Symbols[symbol]))
