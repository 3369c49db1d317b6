"""Any chart on a log axis. Its layers keep their own values, so that hover, picking and export read true."""

import math
from dataclasses import replace

import numpy as np

from slr_desktop.data.parsing.notation import Kind
from slr_desktop.results.charts.chart import Axis, Band, Chart, Curve
from slr_desktop.support.arrays import Floats
from slr_desktop.support.progress import blocks


def may_be_log(chart: Chart) -> tuple[bool, bool]:
    """For x and for y. Dates and categories have no logarithm, and nor has an axis with nothing above zero."""
    if not (view := chart.view):
        return False, False
    return _holds_amounts(chart.x_axis) and view.right > 0, _holds_amounts(chart.y_axis) and view.top > 0


def with_log_axes(chart: Chart, *, x: bool, y: bool) -> Chart:
    """Turns each on, where it may be, or off. If an axis reaches zero this visits every point, so use a worker."""
    x_may, y_may = may_be_log(chart)
    x_axis, y_axis = (replace(axis, is_log=False, unplaced=0) for axis in (chart.x_axis, chart.y_axis))
    if chart.view and x and x_may:
        x_axis = _as_log(x_axis, chart.view.left, chart, upright=False)
    if chart.view and y and y_may:
        y_axis = _as_log(y_axis, chart.view.bottom, chart, upright=True)
    return replace(chart, x_axis=x_axis, y_axis=y_axis)


def _holds_amounts(axis: Axis) -> bool:
    return not (axis.levels or axis.notation.is_labelled or axis.notation.kind is Kind.DATE)


def _as_log(axis: Axis, lowest: float, chart: Chart, *, upright: bool) -> Axis:
    lowest_aside = math.inf
    if aside := chart.aside:
        lowest_aside = aside.bottom if upright else aside.left
    if min(lowest, lowest_aside) > 0:
        return replace(axis, is_log=True, least_positive=lowest)
    least, unplaced = math.inf, 0
    for points in chart.points:
        for rows in blocks(len(points.x)):
            values = (points.y if upright else points.x)[rows]
            unplaced += int(np.count_nonzero(values[points.styled(rows)] <= 0))
            least = min(least, _least_positive(values[points.among(points.sets_the_view, rows)]))
    if math.isinf(least):
        lines = [_values_of(each, upright) for each in chart.overlays if isinstance(each, Curve | Band)]
        least = min(map(_least_positive, lines), default=math.inf)
    return replace(axis, is_log=True, least_positive=least, unplaced=unplaced)


def _values_of(line: Curve | Band, upright: bool) -> Floats:
    if not upright:
        return line.x
    return line.y if isinstance(line, Curve) else line.high


def _least_positive(values: Floats) -> float:
    return float(values.min(initial=math.inf, where=values > 0))
