"""The response against each column that may explain it, and how the values of the first few are spread."""

import math
from dataclasses import replace

import numpy as np

from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.analysis.statistics.explore import HISTOGRAM_ROWS, Relation, logarithms, relations
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.column import Column
from slr_desktop.project.edits.model_changes import choose_columns
from slr_desktop.project.project import Project
from slr_desktop.project.sharing import AGAINST, SPREAD_OF
from slr_desktop.results.charts.chart import (
    Axis,
    Band,
    Box,
    Chart,
    Curve,
    are_whole,
    scatter,
    segments,
    spread_sideways,
    with_room_for_levels,
)
from slr_desktop.results.charts.log_axes import with_log_axes
from slr_desktop.results.charts.row_points import plain_points
from slr_desktop.results.tables.result_table import Paragraph
from slr_desktop.support.arrays import Floats, Ints, Mask, spread_rows
from slr_desktop.support.formatting import number, percent

MOST_PLOTS = 9
_FEWEST_BINS, _MOST_BINS = 5, 30


def explore_charts(project: Project, columns: list[Column], table_rows: Ints | None) -> list[Chart | Paragraph]:
    """`table_rows` says which rows the columns hold, if that is not all."""
    response, logged = project.model.response.column, project.model.response.log
    column = next((each for each in columns if each.name == response and each.kind is not Kind.TEXT), None)
    if column is None:
        return []
    sets = np.full(len(project.table), RowSet.TRAIN, np.uint8)
    sets[project.rows.excluded] = RowSet.EXCLUDED
    sets = sets if table_rows is None else sets[table_rows]
    y, is_used = column.cells().numbers, sets == int(RowSet.TRAIN)
    scaled = logarithms(y) if logged else y
    logs = {factor.column for factor in project.model.numerics if factor.log}
    found = relations(column, scaled if is_used.all() else np.where(is_used, scaled, np.nan), columns, logs)

    def against(relation: Relation) -> Chart:
        name, (at, fitted) = relation.column.name, relation.fitted
        x = spread_sideways(relation.x) if relation.levels else relation.x
        points = replace(plain_points(x, y, sets, has_test=False), rows=table_rows)
        x_axis = Axis(name, relation.column.notation, relation.levels)
        chart = with_room_for_levels(scatter(_strength(relation), x_axis, Axis(response, column.notation), points))
        fitted = np.exp(fitted) if logged else fitted
        line = segments(at - 0.35, fitted, at + 0.35, fitted, "line") if relation.levels else Curve(at, fitted, "line")
        choose = Remedy(f"Predict from {name}", lambda each: choose_columns(each, response, (name,)))
        chart = replace(chart, name=AGAINST.format(y=response, x=name), on_click=choose, has_key=False)
        return with_log_axes(chart.with_overlays(replace(line, width=1.5)), x=name in logs, y=logged)

    plotted = found[:MOST_PLOTS]
    spreads = [_spread(Axis(response, column.notation), y, is_used, logged=logged)]
    for each in plotted[: _spreads_beside(len(plotted)) - 1]:
        axis = Axis(each.column.name, each.column.notation, each.levels)
        spreads.append(_spread(axis, each.x, is_used, logged=axis.title in logs))
    return [*_introduction(response, len(found)), *map(against, plotted), *filter(None, spreads)]


def _spreads_beside(plots: int) -> int:
    """They fill the last row of three."""
    return 3 - plots % 3


def _introduction(response: str, columns: int) -> list[Paragraph]:
    if not columns:
        return []
    which = f"the {MOST_PLOTS} strongest of {columns:,} columns" if columns > MOST_PLOTS else "each column"
    return [Paragraph(f"{response} against {which}, strongest first. Click a plot to predict from it.")]


def _strength(relation: Relation) -> str:
    share = f"Explains {percent(relation.explained)}" if relation.explained >= 0.01 else "Explains under 1%"
    r = number(relation.r, 4) if abs(relation.r) > 0.99 else f"{relation.r:z.2f}".replace("-", "−")
    return share if relation.levels else f"{share}, r = {r}"


def _spread(axis: Axis, values: Floats, is_used: Mask, *, logged: bool) -> Chart | None:
    """A histogram. On a large table it is scaled up from a sample."""
    known = values[is_used & (values > 0 if logged else np.isfinite(values))]
    some = known[spread_rows(len(known), HISTOGRAM_ROWS)]
    if not (len(some) and 0 < float(some.max()) - float(some.min()) < 1e300):
        return None
    axis = replace(axis, is_whole=are_whole(some), is_log=logged)
    edges = _bin_edges(axis, some)
    sizes = np.bincount(np.searchsorted(edges[1:-1], some, "right"), minlength=len(edges) - 1)
    heights = sizes * (len(known) / len(some))
    # A sliver of paper parts the bars.
    places = axis.places(edges)
    gaps = np.diff(places) * (0.15 if axis.levels else 0.04)
    x = axis.values_at(np.column_stack([places[:-1] + gaps, places[1:] - gaps, gaps * np.nan]).ravel())
    bars = Band(x, np.zeros(len(x)), np.repeat(heights, 3), "bars")
    view = Box(float(edges[0]), float(edges[-1]), 0, float(heights.max()))
    title = SPREAD_OF.format(x=axis.title)
    return Chart(title, axis, Axis("rows", is_whole=True), view, overlays=(bars,), name=title)


def _bin_edges(axis: Axis, values: Floats) -> Floats:
    if axis.levels:
        return np.arange(len(axis.levels) + 1) - 0.5
    low, high = float(values.min()), float(values.max())
    bins = int(np.clip(math.sqrt(len(values)), _FEWEST_BINS, _MOST_BINS))
    if axis.is_log:
        return np.geomspace(low, high, bins + 1)
    if not axis.is_whole:
        return np.linspace(low, high, bins + 1)
    width = math.ceil((high - low + 1) / bins)  # or some bars would hold more whole numbers than others
    return low - 0.5 + np.arange(math.ceil((high - low + 1) / width) + 1) * float(width)
