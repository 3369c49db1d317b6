"""A line of one's own among points that can be moved. Nothing here reveals the best line unless it is asked for."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.learn.dials import Dials
from slr_desktop.analysis.learn.sketch import MOST_SQUARES, Sketch
from slr_desktop.analysis.statistics.by_hand import Line
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.project.project import Project
from slr_desktop.results.charts.chart import Axis, Box, Chart, Curve, Marker, Overlay, Points, Squares, segments
from slr_desktop.results.charts.row_points import plain_points
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.wording.equation import time_scale
from slr_desktop.support.arrays import Floats
from slr_desktop.support.formatting import count, digits_to_tell_apart, number

_FEWEST_DIGITS, _ALL_DIGITS = 6, 15
_EMPTY_CANVAS = Box(0, 10, 0, 10)
_ROOM_AROUND = 0.12  # of the points' extent, to drag them into


@dataclass(frozen=True, eq=False)
class Drawing:
    own: Line | None
    best: Line | None
    handles: Floats  # their x
    squares: bool
    residuals: bool
    held_row: int | None = None


@dataclass(frozen=True, eq=False)
class Plotted:
    """All that needs a pass over the rows."""

    sketch: Sketch
    points: Points
    bounds: Box | None  # None until there is a point to fit

    @classmethod
    def of(cls, project: Project, analysis: Analysis | None) -> "Plotted":
        sketch = Sketch.of(project, analysis)
        points = _points(sketch)
        return cls(sketch, points, points.bounds() if sketch.sums.rows else None)


def roomy_view(bounds: Box | None) -> Box:
    def around(low: float, high: float) -> tuple[float, float]:
        around_one_value = abs(high) / 2 or 1
        room = (high - low) * _ROOM_AROUND or around_one_value
        return low - room, high + room

    return Box(*around(bounds.left, bounds.right), *around(bounds.bottom, bounds.top)) if bounds else _EMPTY_CANVAS


def dials_for(sketch: Sketch, view: Box) -> Dials:
    left, right = sketch.counted(np.array([view.left, view.right])).tolist()
    return Dials.across(left, right, view.bottom, view.top)


def handle_places(sketch: Sketch, line: Line, view: Box, wanted: Floats | None) -> Floats:
    """Where they were, unless the line has carried one out of sight."""

    def in_sight(x: Floats) -> Floats:
        heights = line.at(sketch.counted(x))
        return x[(heights >= view.bottom) & (heights <= view.top) & (x >= view.left) & (x <= view.right)]

    if wanted is not None and len(in_sight(wanted)) == 2:
        return wanted
    across = np.linspace(view.left, view.right, 101)
    seen = in_sight(across)
    places: Floats = np.quantile(seen if len(seen) > 1 else across, [0.2, 0.8])
    return places


def sketch_chart(sketch: Sketch, points: Points, view: Box, drawing: Drawing) -> Chart:
    overlays: list[Overlay] = []
    if scored := drawing.own or drawing.best:
        rows = sketch.squared_rows(drawing.held_row)
        x, y = sketch.x[rows], sketch.y[rows]
        fitted = scored.at(sketch.counted(x))
        if drawing.squares:
            overlays.append(Squares(x, y, fitted, "square"))
        if drawing.residuals:
            overlays.append(segments(x, y, x, fitted, "error", "residuals"))
    width = view.right - view.left
    ends = np.array([view.left - width, view.right + width])
    if drawing.best:
        overlays.append(Curve(ends, drawing.best.at(sketch.counted(ends)), "line", "best line"))
    if drawing.own:
        overlays.append(Curve(ends, drawing.own.at(sketch.counted(ends)), "own", "your line"))
        heights = drawing.own.at(sketch.counted(drawing.handles))
        overlays += [Marker(across, up, "own") for across, up in zip(drawing.handles, heights, strict=True)]
    x_axis, y_axis = (Axis(column.name, column.notation) for column in (sketch.x_column, sketch.y_column))
    title = "Click in the plot to add points" if len(sketch.rows) < 2 else ""
    return Chart(title, x_axis, y_axis, view, (points,), tuple(overlays))


def comparison_chart(sketch: Sketch, own: Line) -> Chart:
    """For a report, and so without handles."""
    points, drawing = _points(sketch), Drawing(own, sketch.sums.best, np.empty(0), squares=True, residuals=False)
    return sketch_chart(sketch, points, roomy_view(points.bounds()), drawing)


def comparison_table(sketch: Sketch, own: Line) -> ResultTable:
    totals = sketch.sums
    lines = {
        "By eye": (line_equation(sketch, own), totals.rss_of(own)),
        "Best": (best_equation(sketch), totals.best_rss),
    }
    rows = [[name, text, number(rss), number((rss / totals.rows) ** 0.5)] for name, (text, rss) in lines.items()]
    note = f"The equations count {time_scale(sketch.dated)}." if sketch.dated else ""
    return ResultTable("The two lines", ["Line", "Equation", "Sum of squares", "RMSE"], rows, note, text_columns=2)


def line_equation(sketch: Sketch, line: Line, digits: int = _ALL_DIGITS) -> str:
    slope, intercept = (number(each, digits, grouped=False) for each in (line.slope, abs(line.intercept)))
    sign = "−" if line.intercept < 0 else "+"
    return f"{sketch.y_column.name} = {slope} × {sketch.x_column.name} {sign} {intercept}"


def in_x_and_y(sketch: Sketch, equation: str) -> str:
    """For where the columns' names leave no room for the numbers."""
    return equation.replace(f"{sketch.y_column.name} = ", "y = ", 1).replace(f"× {sketch.x_column.name} ", "× x ", 1)


def best_equation(sketch: Sketch) -> str:
    totals = sketch.sums
    if not (best := totals.best):
        return "needs two points with different x"
    rounding = 1e-13 * (abs(totals.mean_y) + abs(best.slope * totals.mean_x))
    # Far from zero, slope and intercept nearly cancel, and need more digits to give the right y.
    needed = digits_to_tell_apart(abs(best.intercept), math.sqrt(totals.yy / totals.rows) / 1000)
    shown = best if abs(best.intercept) > rounding else Line(best.slope, 0)
    return line_equation(sketch, shown, min(max(needed, _FEWEST_DIGITS), _ALL_DIGITS))


def best_figures(sketch: Sketch, own: Line | None) -> str:
    totals = sketch.sums
    if not totals.best:
        return ""
    r = totals.correlation
    figures = f"r = {number(r, 3)}, R² = {number(r * r, 3)}."
    return f"{figures} {_standing(sketch, own)}" if own else figures


def remarks(sketch: Sketch, dials: Dials | None) -> str:
    """`dials` are those of a line that is on show."""
    name, said = sketch.x_column.name, [sketch.why_fixed]
    if sketch.dated:
        said.append(f"The equations count {time_scale(sketch.dated)}.")
    if sketch.y_column.kind is Kind.TIME:
        said.append(f"The equations give {sketch.y_column.name} in seconds.")
    if dials and dials.pivot:
        pivot = number(dials.pivot, 12, grouped=False)
        said.append(f"Zero is far off, so the slope's slider turns your line about {name} = {pivot}.")
    if sketch.sums.rows > MOST_SQUARES:
        said.append(f"Errors are drawn for {MOST_SQUARES} of {count(sketch.sums.rows, 'row')}; the sums use them all.")
    return " ".join(filter(None, said))


def _points(sketch: Sketch) -> Points:
    return plain_points(sketch.x, sketch.y, sketch.rows.sets, has_test=sketch.rows.count(RowSet.TEST) > 0)


def _standing(sketch: Sketch, own: Line) -> str:
    best, yours = sketch.sums.best_rss, sketch.sums.rss_of(own)
    if yours - best <= max(1e-4 * best, 1e-12 * sketch.sums.yy):
        return "Yours is as good."
    if yours < 2 * best:
        return f"Your sum is {number(100 * (yours / best - 1), 2)}% larger."
    return f"Your sum is {number(yours / best, 2)} times as large." if best else "It misses no point."
