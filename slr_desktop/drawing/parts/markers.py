"""Points that are few enough to have a symbol each."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from slr_desktop.drawing.parts.density import Drawn
from slr_desktop.drawing.parts.plot_box import PlotBox
from slr_desktop.drawing.parts.symbols import SYMBOLS
from slr_desktop.drawing.theme import Theme
from slr_desktop.support.arrays import Floats

_SIZE_AND_OPACITY = {100: (9.0, 0.85), 600: (7.0, 0.7), math.inf: (5.5, 0.6)}  # for up to so many points


@dataclass(frozen=True)
class _Look:
    symbol: str
    size: float
    colour: QColor
    is_ring: bool = False


class _Scatter(pg.ScatterPlotItem):  # type: ignore[misc]
    def __init__(self, look: _Look, x: Floats, y: Floats) -> None:
        brush, pen = (None, pg.mkPen(look.colour, width=2)) if look.is_ring else (look.colour, None)
        super().__init__(x, y, antialias=True, symbol=SYMBOLS[look.symbol], size=look.size, brush=brush, pen=pen)

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()  # so the points can move without being measured again

    def mouseClickEvent(self, event: Any) -> None:
        event.ignore()  # the view box picks points, the same way for markers and for a density image


class Markers:
    def __init__(self, box: PlotBox) -> None:
        self._box = box
        self.items: list[pg.ScatterPlotItem] = []
        self._kinds: list[tuple[_Look, int]] = []

    def draw(self, layers: Sequence[Drawn], theme: Theme, *, is_small: bool) -> None:
        """Where only their places have changed the items are kept, since new ones would cost a frame."""
        x_axis, y_axis = self._box.axes
        wanted = [(look, x_axis.places(x), y_axis.places(y)) for look, x, y in _by_look(layers, theme, is_small)]
        kinds = [(look, len(x)) for look, x, _ in wanted]
        if kinds == self._kinds:
            for item, (_, x, y) in zip(self.items, wanted, strict=True):
                shown_x, shown_y = item.getData()
                shown_x[:], shown_y[:] = x, y
            return
        for item in self.items:
            self._box.removeItem(item)
        self._kinds, self.items = kinds, [_Scatter(*each) for each in wanted]
        for item in self.items:
            self._box.addItem(item, ignoreBounds=True)


def _by_look(layers: Sequence[Drawn], theme: Theme, is_small: bool) -> Iterator[tuple[_Look, Floats, Floats]]:
    crowd = sum(len(layer.indexes) for layer in layers)
    size, opacity = next(look for most, look in _SIZE_AND_OPACITY.items() if crowd <= most)
    size *= 0.8 if is_small else 1
    for layer in layers:
        points = layer.points
        x, y, groups = points.x[layer.indexes], points.y[layer.indexes], points.groups[layer.indexes]
        for group in np.unique(groups).tolist():
            if style := points.styles[group]:
                colour = QColor(theme[style.ink])
                colour.setAlphaF(opacity)
                across = size if style.symbol == "o" else size + 1
                yield _Look(style.symbol, across, colour), x[groups == group], y[groups == group]
        if layer.selected.any():
            yield _Look("o", size + 6, theme["answer"], is_ring=True), x[layer.selected], y[layer.selected]
