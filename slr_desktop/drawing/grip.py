"""The line at the typed value, by which it is dragged. It is a control, so no exported picture has it."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from slr_desktop.drawing.parts.plot_box import PlotBox, to_pixels
from slr_desktop.drawing.theme import Theme
from slr_desktop.results.charts.chart import Grip

_PAD = 4


def grip_pixels(box: PlotBox, grip: Grip) -> tuple[float, float]:
    x, y = to_pixels(box, np.array(grip.x), np.array(grip.y))
    return float(x), float(y)


def paint_grip(painter: QPainter, box: PlotBox, grip: Grip, theme: Theme) -> None:
    """In the scene's coordinates."""
    plot, (across, down) = box.geometry(), grip_pixels(box, grip)
    painter.setPen(QPen(theme["answer"], 1, Qt.PenStyle.DotLine))
    if 0 <= down <= plot.height():
        y = round(plot.top() + down)
        painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
    if not 0 <= across <= plot.width():
        return
    x, metrics = round(plot.left() + across), painter.fontMetrics()
    painter.drawLine(QLineF(x, plot.top(), x, plot.bottom()))
    text = metrics.elidedText(f"‹ {grip.label} ›", Qt.TextElideMode.ElideMiddle, int(plot.width()) - 2 * _PAD)
    width = metrics.horizontalAdvance(text) + 2 * _PAD
    tab = QRectF(max(min(x - width / 2, plot.right() - width), plot.left()), plot.top() - 4, width, metrics.height())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme["answer"])
    painter.drawRoundedRect(tab, 3, 3)
    painter.setPen(theme["paper"])
    painter.drawText(tab, Qt.AlignmentFlag.AlignCenter, text)
