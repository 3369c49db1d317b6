"""A chart as plain data. Colours are named by role, and the theme chooses them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from slr_desktop.analysis.remedy import Remedy
from slr_desktop.data.parsing.notation import Notation
from slr_desktop.support.arrays import Floats, Ints, Mask, spread_rows
from slr_desktop.support.formatting import count
from slr_desktop.support.progress import blocks

GROUP_INKS = tuple(f"group{number}" for number in range(8))
_FURTHEST_POWER = 300
_POINTS_TO_JUDGE = 20_000


@dataclass(frozen=True)
class Axis:
    title: str
    notation: Notation = field(default_factory=Notation)
    levels: tuple[str, ...] = ()
    is_whole: bool = False  # so it has no ticks between whole numbers
    is_log: bool = False  # `with_log_axes` sets it, and the two below
    least_positive: float = field(default=math.inf, compare=False)
    unplaced: int = field(default=0, compare=False)  # points at or below zero

    @property
    def label(self) -> str:
        return f"{self.title} (log scale)" if self.is_log else self.title

    def places(self, values: Floats) -> Floats:
        """Along the axis. On a log axis, zero and below lie far out of sight."""
        return np.log10(np.maximum(values, 10.0**-_FURTHEST_POWER)) if self.is_log else values

    def values_at(self, places: Floats) -> Floats:
        return 10.0 ** np.clip(places, -_FURTHEST_POWER, _FURTHEST_POWER) if self.is_log else places

    def with_margin(self, low: float, high: float, share: float) -> list[float]:
        if self.is_log and low <= 0:
            low = self.least_positive if self.least_positive <= high else high / 1000
        low, high = self.places(np.array([max(low, -1e150), min(high, 1e150)])).tolist()
        is_one_value = high - low <= 1e-14 * abs(high)
        around_one_value = abs(high) * 0.05 or 1
        margin = around_one_value if is_one_value else (high - low) * share
        ends: list[float] = self.values_at(np.array([low - margin, high + margin])).tolist()
        return ends


@dataclass(frozen=True)
class Box:
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, x: Floats, y: Floats) -> Box | None:
        if not len(x):
            return None
        edges = [float(x.min()), float(x.max()), float(y.min()), float(y.max())]
        if all(map(math.isfinite, edges)):
            return cls(*edges)
        finite = np.isfinite(x) & np.isfinite(y)
        return cls.around(x[finite], y[finite])

    @classmethod
    def enclosing(cls, boxes: Iterable[Box | None]) -> Box | None:
        edges = [(box.left, box.right, box.bottom, box.top) for box in boxes if box]
        if not edges:
            return None
        lefts, rights, bottoms, tops = zip(*edges, strict=True)
        return cls(min(lefts), max(rights), min(bottoms), max(tops))

    def placed(self, x_axis: Axis, y_axis: Axis) -> Box:
        across, up = x_axis.places(np.array([self.left, self.right])), y_axis.places(np.array([self.bottom, self.top]))
        return Box(*across.tolist(), *up.tolist())

    def holds(self, other: Box) -> bool:
        return Box.enclosing([self, other]) == self


@dataclass(frozen=True)
class Style:
    label: str  # for the key. Empty leaves it out
    ink: str
    symbol: str = "o"
    is_aside: bool = False  # its rows are not in use, so the axes need not reach them


@dataclass(frozen=True, eq=False)
class Points:
    """Any number of points. Each is drawn in `styles[groups[i]]`, or not at all where that is None."""

    x: Floats
    y: Floats
    styles: tuple[Style | None, ...]
    groups: Ints
    rows: Ints | None = None  # each point's row, where that is not its own index
    source: str = ""  # the other table that the rows belong to, if they are not the project's

    @cached_property
    def has_style(self) -> Mask:
        """By group."""
        return np.array([style is not None for style in self.styles])

    @cached_property
    def sets_the_view(self) -> Mask:
        """By group."""
        return np.array([style is not None and not style.is_aside for style in self.styles])

    @cached_property
    def count(self) -> int:
        """Of those that are drawn."""
        total = 0
        for rows in blocks(len(self.x)):
            is_drawn = np.isfinite(self.x[rows]) & np.isfinite(self.y[rows])
            if not isinstance(styled := self.styled(rows), slice):
                is_drawn &= styled
            total += int(np.count_nonzero(is_drawn))
        return total

    def row_of(self, index: int) -> int:
        return index if self.rows is None else int(self.rows[index])

    def styled(self, rows: slice) -> Mask | slice:
        """Which of these points are drawn, as an index."""
        return self.among(self.has_style, rows)

    def among(self, wanted_groups: Mask, rows: slice) -> Mask | slice:
        groups = self.groups[rows]
        return slice(None) if wanted_groups[groups.min() : groups.max() + 1].all() else wanted_groups.take(groups)

    def rows_within(self, box: Box, table_rows: int) -> Mask:
        inside = self.has_style[self.groups]
        inside &= (self.x >= box.left) & (self.x <= box.right) & (self.y >= box.bottom) & (self.y <= box.top)
        rows = np.zeros(table_rows, bool)
        rows[inside if self.rows is None else self.rows[inside]] = True
        return rows

    def bounds(self, *, aside: bool = False) -> Box | None:
        """Of the points in use, or else of those that are set aside."""
        wanted = self.has_style & ~self.sets_the_view if aside else self.sets_the_view
        if not wanted.any():
            return None
        boxes = []
        for rows in blocks(len(self.x)):
            among = self.among(wanted, rows)
            kept = among if isinstance(among, slice) else np.flatnonzero(among)  # a mask indexes far more slowly
            boxes.append(Box.around(self.x[rows][kept], self.y[rows][kept]))
        return Box.enclosing(boxes)


@dataclass(frozen=True, eq=False)
class Curve:
    """NaN breaks it into pieces."""

    x: Floats
    y: Floats
    ink: str
    label: str = ""
    width: float = 2
    dashed: bool = False
    has_dots: bool = False  # one at each of its points


@dataclass(frozen=True, eq=False)
class Band:
    x: Floats
    low: Floats
    high: Floats
    ink: str
    label: str = ""


@dataclass(frozen=True, eq=False)
class Squares:
    """A square on each vertical stretch from `y` to `other_y`."""

    x: Floats
    y: Floats
    other_y: Floats
    ink: str


@dataclass(frozen=True)
class Marker:
    x: float
    y: float
    ink: str
    symbol: str = "d"
    label: str = ""


@dataclass(frozen=True)
class Grip:
    """Where the typed value is, to be dragged, and the prediction there."""

    x: float
    y: float
    label: str


Overlay = Curve | Band | Squares | Marker


@dataclass(frozen=True, eq=False)
class Chart:
    """`overlays` are few and cheap to redraw. `view` is what is in sight before any zoom."""

    title: str
    x_axis: Axis
    y_axis: Axis
    view: Box | None
    points: tuple[Points, ...] = ()
    overlays: tuple[Overlay, ...] = ()
    on_click: Remedy | None = None
    has_key: bool = True
    grip: Grip | None = None
    aside: Box | None = None  # around the points that the view need not reach
    # For a figure that is made of it
    name: str = ""  # of this kind of plot, where its title gives advice or changes with the fit
    caption: str = ""
    shows_the_fit: bool = False  # so the equation and R² belong on it

    @property
    def description(self) -> str:
        return self.title or f"{self.y_axis.title} against {self.x_axis.title}"

    @cached_property
    def whole_view(self) -> Box:
        """`view`, with a margin."""
        if not (view := self.view):
            return Box(0, 10, 0, 10)
        across = self.x_axis.with_margin(view.left, view.right, 0.04)
        return Box(*across, *self.y_axis.with_margin(view.bottom, view.top, 0.07))

    @property
    def omissions(self) -> list[str]:
        """What a reader would otherwise not know is missing."""
        notes = [
            f"{count(axis.unplaced, 'point')} with {axis.title} ≤ 0 not shown"
            for axis in (self.x_axis, self.y_axis)
            if axis.unplaced
        ]
        if self.aside and not self.whole_view.holds(self.aside):
            notes.append("rows left out of the fit lie beyond the axes")
        return notes

    def with_overlays(self, *overlays: Overlay) -> Chart:
        return replace(self, overlays=(*self.overlays, *overlays))


def scatter(title: str, x_axis: Axis, y_axis: Axis, *points: Points, in_use: Box | None = None) -> Chart:
    """`in_use` bounds the points that set the view, if that is known already."""
    in_use = in_use or Box.enclosing(each.bounds() for each in points)
    aside = Box.enclosing(each.bounds(aside=True) for each in points)
    x_axis = replace(x_axis, is_whole=all(are_whole(each.x) for each in points))
    y_axis = replace(y_axis, is_whole=all(are_whole(each.y) for each in points))
    return Chart(title, x_axis, y_axis, in_use or aside, points, aside=aside)


def are_whole(values: Floats) -> bool:
    some = values[spread_rows(len(values), _POINTS_TO_JUDGE)]
    return not np.any(np.floor(some) < some)


def spread_sideways(levels: Floats, rows: Ints | None = None) -> Floats:
    """So that the points of a category do not hide each other. Each stays nearest to its own level."""
    spread = np.empty(len(levels))
    for part in blocks(len(levels)):
        turns = (np.arange(part.start, part.stop) if rows is None else rows[part]) * (math.sqrt(5) - 1) / 2
        spread[part] = levels[part] + 0.44 * (turns - np.floor(turns) - 0.5)
    return spread


def with_room_for_levels(chart: Chart) -> Chart:
    if not (chart.view and chart.x_axis.levels):
        return chart
    return replace(chart, view=replace(chart.view, left=-0.5, right=len(chart.x_axis.levels) - 0.5))


def one_group(x: Floats, y: Floats, style: Style, rows: Ints | None = None) -> Points:
    return Points(x, y, (style,), np.broadcast_to(np.uint8(0), len(x)), rows)


def segments(
    x: Floats, y: Floats, other_x: Floats, other_y: Floats, ink: str, label: str = "", width: float = 1
) -> Curve:
    gaps = np.full(len(x), np.nan)
    return Curve(
        np.column_stack([x, other_x, gaps]).ravel(), np.column_stack([y, other_y, gaps]).ravel(), ink, label, width
    )


def guide(x: Iterable[float], y: Iterable[float], label: str = "", ink: str = "guide") -> Curve:
    return Curve(np.array(list(x), float), np.array(list(y), float), ink, label, width=1, dashed=True)
