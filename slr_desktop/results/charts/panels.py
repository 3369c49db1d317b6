"""A model of several predictors as a panel for each, on one y scale."""

from collections.abc import Sequence
from dataclasses import replace

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.prediction.cases import held_case
from slr_desktop.analysis.prediction.profile import Misses, holds_others, profiled, rows_along
from slr_desktop.results.charts.chart import Box, Chart
from slr_desktop.results.charts.log_axes import with_log_axes
from slr_desktop.support.arrays import Ints, spread_among, spread_rows

MOST_ROWS_AT_ONCE = 2500  # adjusted within a frame


def first_plot(analysis: Analysis) -> int:
    """The input that one plot of the model is best drawn along."""
    first_number = next(iter(analysis.design.measured), 0)
    inputs = profiled(analysis)
    if len(inputs) == 1 and holds_others(analysis, first_number):
        return inputs[0]
    return first_number


def needs_panels(analysis: Analysis) -> bool:
    """One plot tells the whole of a line for each group, or of several shapes of one column."""
    return len(profiled(analysis)) > 1 and holds_others(analysis, first_plot(analysis))


def readjusted(base: Chart, analysis: Analysis, along: int, most_rows: int) -> Chart:
    """`base` at the values that are typed now, with an even sample of its points if it has over `most_rows`."""
    case, layers = held_case(analysis), []
    for points, misses, drawn in zip(base.points, sampled_misses(analysis), _drawn_rows(analysis), strict=True):
        chosen = spread_rows(len(drawn), most_rows)
        some, (y, _) = drawn[chosen], misses.carried(analysis, along, case, chosen)
        layers.append(replace(points, x=points.x[some], y=y, groups=points.groups[some], rows=some))
    view = Box.enclosing(each.bounds() for each in layers)
    if view and base.view:
        view = replace(view, left=base.view.left, right=base.view.right)
    aside = base.aside and Box.enclosing(each.bounds(aside=True) for each in layers)
    chart = replace(base, points=tuple(layers), view=view, aside=aside)
    return replace(with_log_axes(chart, x=False, y=base.y_axis.is_log), x_axis=base.x_axis)


def has_few_rows(analysis: Analysis, most_rows: int) -> bool:
    return all(len(drawn) <= most_rows for drawn in _drawn_rows(analysis))


@derived
def sampled_misses(analysis: Analysis) -> list[Misses]:
    pairs = zip(rows_along(analysis), _drawn_rows(analysis), strict=True)
    return [Misses.of(analysis, rows[drawn]) for rows, drawn in pairs]


@derived
def _drawn_rows(analysis: Analysis) -> list[Ints]:
    """Of the table and any test file. One more than can be adjusted at once shows that there are too many."""
    layers = [~(rows.mask(RowSet.SKIPPED) | rows.mask(RowSet.FILTERED)) for rows in rows_along(analysis)]
    return [spread_among(is_drawn, MOST_ROWS_AT_ONCE + 1) for is_drawn in layers]


def on_one_scale(charts: Sequence[Chart], analysis: Analysis) -> list[Chart]:
    """It takes in the response's own range too, so that it seldom has to change as the typed values do."""
    response, views = analysis.design.response, [chart.view for chart in charts if chart.view]
    bottom = min([response.low, *(view.bottom for view in views)])
    top = max([response.high, *(view.top for view in views)])
    axes = [chart.y_axis for chart in charts]
    adjusted = [axis for axis in axes if axis.title != response.name]
    axis = replace((adjusted or axes)[0], least_positive=min(axis.least_positive for axis in axes))
    return [
        replace(
            chart,
            y_axis=replace(axis, unplaced=chart.y_axis.unplaced),
            view=chart.view and replace(chart.view, bottom=bottom, top=top),
        )
        for chart in charts
    ]


def held_still(charts: Sequence[Chart], before: Sequence[Chart]) -> list[Chart]:
    """During a drag the axes stay as they were, but for growing where the points or the lines would leave them."""
    held = []
    for chart, old in zip(charts, before, strict=True):
        view, room = old.view, old.whole_view
        if view and chart.view:
            lowest = chart.view.bottom if chart.view.bottom > 0 or not old.y_axis.is_log else room.bottom
            if lowest < room.bottom or chart.view.top > room.top:
                view = replace(view, bottom=min(view.bottom, lowest), top=max(view.top, chart.view.top))
        y_axis = replace(chart.y_axis, least_positive=old.y_axis.least_positive)
        held.append(replace(chart, view=view, y_axis=y_axis))
    return held
