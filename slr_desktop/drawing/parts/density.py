"""Reduces any number of points to what can be drawn in a frame. It is safe to call from a worker."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QImage

from slr_desktop.drawing.theme import Theme
from slr_desktop.results.charts.chart import Axis, Box, Points
from slr_desktop.support.arrays import Ints, Mask
from slr_desktop.support.progress import blocks

MOST_MARKERS = 2500
_CELL_PIXELS = 3  # a lone outlier fills a whole cell, so it stays in sight


@dataclass(frozen=True, eq=False)
class Density:
    image: QImage
    covers: Box


@dataclass(frozen=True, eq=False)
class Drawn:
    """`indexes` are the points to draw as markers or, with a density image, one point from each cell for hover."""

    points: Points
    indexes: Ints
    selected: Mask
    density: Density | None = None


def is_few(points: Points) -> bool:
    return len(points.x) <= MOST_MARKERS


def reduce_points(
    points: Points,
    axes: tuple[Axis, Axis],
    view: Box,
    size: tuple[float, float],
    theme: Theme,
    selected_rows: Mask | None,
    most_markers: int = MOST_MARKERS,
) -> Drawn:
    def selected(indexes: Ints | slice) -> Mask:
        if selected_rows is None or points.source:
            return np.zeros(len(points.groups[indexes]), bool)
        return selected_rows[indexes if points.rows is None else points.rows[indexes]]

    if len(points.x) <= most_markers:
        indexes = np.flatnonzero(points.has_style[points.groups] & np.isfinite(points.x) & np.isfinite(points.y))
        return Drawn(points, indexes, selected(indexes))

    # A border of cells takes all that is out of sight, which spares the loop any masking.
    columns, rows = (max(int(length / _CELL_PIXELS), 1) for length in size)
    shape = (rows + 2, columns + 2)
    counts, owners = np.zeros(shape[0] * shape[1], np.int64), np.zeros(shape[0] * shape[1], np.int64)
    marked = np.zeros(len(counts), bool)
    inside = np.pad(np.ones((rows, columns), bool), 1).ravel()
    visible: Ints | None = np.empty(0, np.int64)
    (x_axis, y_axis), placed = axes, view.placed(*axes)
    for part in blocks(len(points.x), 2):
        cells = _cell(y_axis.places(points.y[part]), placed.top, placed.bottom, rows) * shape[1]
        cells += _cell(x_axis.places(points.x[part]), placed.left, placed.right, columns)
        if not isinstance(drawn := points.styled(part), slice):
            cells *= drawn
        np.add.at(counts, cells, 1)
        owners[cells] = np.arange(part.start, part.stop)
        if selected_rows is not None:
            marked[cells[selected(part)]] = True
        if visible is not None:
            visible = np.append(visible, np.flatnonzero(inside[cells]) + part.start)
            visible = visible if len(visible) <= most_markers else None
    if visible is not None:
        return Drawn(points, visible, selected(visible))

    filled = inside & (counts > 0)
    inks = np.array([theme[style.ink if style else "paper"].getRgb() for style in points.styles], np.uint8)
    pixels = np.zeros((len(counts), 4), np.uint8)
    # A cell takes the colour of one of its points, so train and test show as a speckle in their true shares.
    pixels[filled] = inks[points.groups[owners[filled]]]
    pixels[filled, 3] = 130 + 125 * np.log(counts[filled]) / np.log(max(counts[filled].max(), 2))
    pixels[marked] = np.array(theme["answer"].getRgb())
    cropped = pixels.reshape(*shape, 4)[1:-1, 1:-1].tobytes()
    image = QImage(cropped, columns, rows, QImage.Format.Format_RGBA8888).convertToFormat(
        QImage.Format.Format_ARGB32_Premultiplied
    )
    return Drawn(points, owners[filled], marked[filled], Density(image, view))


def _cell(values: np.ndarray, start: float, end: float, cells: int) -> Ints:
    with np.errstate(over="ignore"):
        places = values - (start - (end - start) / cells)
        places *= cells / (end - start)
    # fmax also sends NaN to the border.
    inside: Ints = np.minimum(np.fmax(places, 0, out=places), cells + 1, out=places).astype(np.int64)
    return inside
