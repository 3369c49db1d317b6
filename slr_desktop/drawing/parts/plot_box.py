"""The area within the axes. pyqtgraph pans and zooms it in places, which on a log axis are log10 of the values."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF

from slr_desktop.results.charts.chart import Axis, Box
from slr_desktop.support.arrays import Floats

_BENDS = 40  # across the view, in what is straight in values and curved on a log axis


class PlotBox(pg.ViewBox):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(enableMenu=False)
        self.axes = Axis(""), Axis("")
        self.disableAutoRange()

    @property
    def view(self) -> Box:
        across, up = (axis.values_at(np.array(ends)) for axis, ends in zip(self.axes, self.viewRange(), strict=True))
        return Box(*across.tolist(), *up.tolist())

    def look_at(self, view: Box) -> None:
        placed = view.placed(*self.axes)
        ranges = [[placed.left, placed.right], [placed.bottom, placed.top]]
        if ranges != self.viewRange():
            self.setRange(xRange=ranges[0], yRange=ranges[1], padding=0)

    def values_at(self, pixel: QPointF) -> tuple[float, float]:
        (left, right), (bottom, top) = self.viewRange()
        x = left + pixel.x() / self.width() * (right - left)
        y = top - pixel.y() / self.height() * (top - bottom)
        return float(self.axes[0].values_at(np.array(x))), float(self.axes[1].values_at(np.array(y)))

    def bent(self, x: Floats, *ys: Floats) -> tuple[Floats, ...]:
        """The same lines, with enough corners to curve as they should on a log axis."""
        corners = []
        for axis, ends, lines in zip(self.axes, self.viewRange(), ([x], ys), strict=True):
            if axis.is_log:
                levels = axis.values_at(np.linspace(ends[0], ends[1], _BENDS))
                corners += [_crossings(values, levels) for values in lines]
        if not any(map(len, corners)):
            return (x, *ys)
        indexes = np.arange(len(x), dtype=float)
        finer = np.sort(np.concatenate([indexes, *corners]))
        return tuple(np.interp(finer, indexes, values) for values in (x, *ys))


def to_pixels(box: PlotBox, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    (left, right), (bottom, top) = box.viewRange()
    x, y = box.axes[0].places(x), box.axes[1].places(y)
    with np.errstate(over="ignore", invalid="ignore"):
        return (x - left) * (box.width() / (right - left)), (top - y) * (box.height() / (top - bottom))


def _crossings(values: Floats, levels: Floats) -> Floats:
    """Where a line's long steps pass the levels, as fractional indexes."""
    is_long = np.abs(np.diff(np.searchsorted(levels, values))) > 1
    starts = np.flatnonzero(is_long | (values[:-1] <= 0) | (values[1:] <= 0))[:, None]
    with np.errstate(all="ignore"):
        shares = (levels - values[starts]) / (values[starts + 1] - values[starts])
    crossings: Floats = (starts + shares)[(shares > 0) & (shares < 1)]
    return crossings
