"""A chart in words, for a reader who cannot see it."""

import numpy as np

from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.parsing.values import show
from slr_desktop.model.ranks import ranks
from slr_desktop.results.charts.chart import Axis, Band, Chart, Curve, Marker, Points
from slr_desktop.support.arrays import Floats, spread_rows
from slr_desktop.support.formatting import count, digits_to_tell_apart, number

_POINTS_TO_JUDGE = 3000
_MOST_LINES = 4
_LEAST_CHANGE = 0.02  # of the plot's height, for a line
_CLEAR_ERRORS = 3  # for a difference between two thirds of the points


def reading(axis: Axis, value: float, digits: int = 8) -> str:
    if axis.levels:
        return axis.levels[round(value)] if 0 <= round(value) < len(axis.levels) else "another category"
    if axis.notation.kind is Kind.NUMBER and not axis.notation.is_labelled:
        return number(value, digits, grouped=abs(value) >= 10_000)
    return show(value, axis.notation)


def in_words(chart: Chart) -> str:
    """What is plotted, how many points, and what the lines do, or else the points."""
    if not (view := chart.view):
        return "Nothing is plotted."
    across, up = _Reader(chart.x_axis, view.left, view.right), _Reader(chart.y_axis, view.bottom, view.top)
    points = sum(each.count for each in chart.points)
    what = f"{chart.y_axis.label} against {chart.x_axis.label}"
    sentences = [chart.title, f"{what}, {count(points, 'point')}" if points else what, across.extent()]
    lines = [each for each in chart.overlays if isinstance(each, Curve) and _is_a_trend(each)]
    sentences += [_line(each, across, up) for each in lines[:_MOST_LINES]]
    if len(lines) > _MOST_LINES:
        sentences.append(f"There are {count(len(lines), 'line')} in all")
    if not lines and points:
        sentences.append(_cloud(chart.points[0], across, up))
    if not (lines or points):
        sentences += [_bars(each, across) for each in chart.overlays if isinstance(each, Band)][:1]
    marks = [each for each in chart.overlays if isinstance(each, Marker) and each.label and np.isfinite(each.y)]
    sentences += [f"Marked {each.label}: {up(each.y)} at {across(each.x)}" for each in marks[:_MOST_LINES]]
    return " ".join(f"{sentence}." for sentence in (*sentences, *chart.omissions) if sentence)


class _Reader:
    """Rounds an axis's values to what an eye could read off it."""

    def __init__(self, axis: Axis, low: float, high: float) -> None:
        self.axis, self.low, self.high = axis, low, high

    def __call__(self, value: float) -> str:
        span = self.high - self.low
        if self.axis.notation.kind is not Kind.NUMBER and not self.axis.levels:
            step = DAY if span > 20 * DAY else 1
            return reading(self.axis, round(value / step) * step)
        return reading(self.axis, float(value), max(3, digits_to_tell_apart(value, span / 30)))

    def extent(self) -> str:
        if self.axis.levels:
            return f"{self.axis.title} has {len(self.axis.levels):,} categories"
        return f"{self.axis.title} runs from {self(self.low)} to {self(self.high)}"


def _is_a_trend(curve: Curve) -> bool:
    x = curve.x[np.isfinite(curve.x + curve.y)]
    return bool(curve.label) and not curve.dashed and len(x) > 1 and bool(np.all(np.diff(x) > 0))


def _line(curve: Curve, across: _Reader, up: _Reader) -> str:
    known = np.isfinite(curve.x + curve.y)
    x, y, name = curve.x[known], curve.y[known], f"The line “{curve.label}”"
    if across.axis.levels:
        return f"{name} is {_extremes(x, y, across, up)}"
    least = _LEAST_CHANGE * (up.high - up.low)
    if np.ptp(y) <= least:
        return f"{name} is nearly level, at about {up(y.mean())}"
    if y.max() > max(y[0], y[-1]) + least or y.min() < min(y[0], y[-1]) - least:
        return f"{name} starts at {up(y[0])} and ends at {up(y[-1])}. It is {_extremes(x, y, across, up)}"
    return f"{name} {'rises' if y[-1] > y[0] else 'falls'} from {up(y[0])} to {up(y[-1])}"


def _extremes(x: Floats, y: Floats, across: _Reader, up: _Reader) -> str:
    return f"highest at {across(x[y.argmax()])} ({up(y.max())}) and lowest at {across(x[y.argmin()])} ({up(y.min())})"


def _cloud(points: Points, across: _Reader, up: _Reader) -> str:
    some = spread_rows(len(points.x), _POINTS_TO_JUDGE)
    x, y = points.x[some], points.y[some]
    kept = points.sets_the_view[points.groups[some]] & np.isfinite(x + y)
    x, y = x[kept], y[kept]
    if len(x) < 6:
        return ""
    if across.axis.levels:
        levels, places = np.unique(x.round(), return_inverse=True)
        return f"The average is {_extremes(levels, np.bincount(places, y) / np.bincount(places), across, up)}"
    # In ranks, so that no one point decides it.
    heights = ranks(y)
    thirds = np.array_split(np.argsort(x, kind="stable"), 3)
    left, middle, right = (float(heights[each].mean()) for each in thirds)
    error = float(np.sqrt(np.mean([heights[each].var() for each in thirds]) * 6 / len(x)))
    clear = _CLEAR_ERRORS * error
    if middle > max(left, right) + clear:
        return "The points rise and then fall"
    if middle < min(left, right) - clear:
        return "The points fall and then rise"
    if abs(right - left) > clear:
        return f"The points {'rise' if right > left else 'fall'} from left to right"
    return "The points show no clear rise or fall"


def _bars(band: Band, across: _Reader) -> str:
    tallest = np.flatnonzero(band.high == np.nanmax(band.high))[:2]
    return f"The tallest bar is at {across(band.x[tallest].mean())}"
