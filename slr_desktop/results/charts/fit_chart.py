"""The main picture: the points, the fit along one predictor, its bands and the typed prediction."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.chosen_rows import chosen_rows
from slr_desktop.analysis.design.rows import RowValues
from slr_desktop.analysis.prediction.calibration import Solution
from slr_desktop.analysis.prediction.cases import Case, followers, held_case, moved, value_along, varied, varying
from slr_desktop.analysis.prediction.forecast import Forecast, timeline
from slr_desktop.analysis.prediction.predict import Predictions, fitted_values, predict_along
from slr_desktop.analysis.prediction.profile import adjusted, holds_others, rows_along
from slr_desktop.analysis.statistics.groups import Groups, groups
from slr_desktop.analysis.statistics.series import series
from slr_desktop.project.project import Project
from slr_desktop.project.terms.variable import Variable
from slr_desktop.results.charts.chart import (
    Axis,
    Band,
    Box,
    Chart,
    Curve,
    Marker,
    Overlay,
    Style,
    guide,
    scatter,
    segments,
    spread_sideways,
    with_room_for_levels,
)
from slr_desktop.results.charts.row_points import group_styles, plain_points, row_points
from slr_desktop.support.arrays import Floats, Mask, spread_among

_CURVE_POINTS = 120
_SAMPLED_ROWS = 20_000
_HALVINGS_DRAWN = 5
_POINTS_FOR_A_STEP, _MOST_CURVE_POINTS = 12, 4000  # a season moves in steps


def axis_of(variable: Variable) -> Axis:
    return Axis(variable.name, variable.notation, variable.levels)


def points_along(analysis: Analysis, along: int, *, adjusts: bool = True) -> Chart:
    """Where the line holds other predictors at the typed values, the points are adjusted to those values too."""
    variable, y_axis, case = varying(analysis)[along], axis_of(analysis.design.response), held_case(analysis)

    def x_of(rows: RowValues) -> Floats:
        return spread_sideways(rows.predictors[along]) if variable.levels else rows.predictors[along]

    points, in_use = row_points(analysis, x_of), _known_bounds(analysis, along)
    if holds_others(analysis, along):
        y_axis = replace(y_axis, title=f"{y_axis.title}, adjusted")
        if adjusts:
            pairs = zip(points, adjusted(analysis, along, case), strict=True)
            points, in_use = [replace(each, y=y) for each, y in pairs], None
    return with_room_for_levels(scatter("", axis_of(variable), y_axis, *points, in_use=in_use))


def _known_bounds(analysis: Analysis, along: int) -> Box | None:
    """Of the points in use, where those are just the fitted rows. It spares the line a pass over the table."""
    if analysis.test is not None or along >= len(analysis.design.predictors):
        return None
    x, y = analysis.design.predictors[along], analysis.design.response
    return Box(x.low, x.high, y.low, y.high)


def points_alone(project: Project) -> Chart:
    """For a project that cannot be fitted, whose points may well show why."""
    rows, found = chosen_rows(project)
    x, y = project.full_table[project.model.predictors[0]], project.full_table[project.model.response.column]
    x_axis = Axis(x.name, x.notation, found[x.name].levels if x.name in found else ())
    points = plain_points(rows.predictors[0], rows.y, rows.sets, has_test=False)
    return with_room_for_levels(scatter("", x_axis, Axis(y.name, y.notation), points))


def actual_against_predicted(analysis: Analysis) -> Chart:
    name, notation = analysis.design.response.name, analysis.design.response.notation
    points = row_points(analysis, lambda rows: fitted_values(analysis, rows.predictors))
    return with_diagonal(scatter("", Axis(f"predicted {name}", notation), Axis(f"actual {name}", notation), *points))


def with_diagonal(chart: Chart) -> Chart:
    if not (view := chart.view):
        return chart
    ends = [min(view.left, view.bottom), max(view.right, view.top)]
    return replace(chart, view=Box(*ends, *ends)).with_overlays(guide(ends, ends, "perfect prediction", "line"))


def positions(analysis: Analysis, along: int, *reaching: float) -> Floats:
    """Where the fit is drawn: across the fitted and tested rows, and on to any of `reaching`."""
    variable = varying(analysis)[along]
    if variable.levels:
        return np.repeat(np.arange(len(variable.levels), dtype=float), 3)
    tested = rows_in_use(analysis).predictors[along]
    ends = np.array(
        [variable.low, variable.high, np.nanmin(tested), np.nanmax(tested), *filter(math.isfinite, reaching)]
    )
    if (found := series(analysis)) and found.predictor == along and analysis.model.season:
        # A season is drawn through the series' own moments, as its steps would fall beside the points.
        later = found.cadence.following(_MOST_CURVE_POINTS)
        if len(found.moments) <= _MOST_CURVE_POINTS and ends.max() <= later[-1]:
            return np.unique(np.concatenate([found.moments, later[later <= ends.max()], ends]))
    stretches = [each.levels.stretch for each in analysis.design.inputs if each.levels and each.predictor == along]
    steps = np.ptp(ends) / min(stretches, default=math.inf)
    count = int(np.clip(steps * _POINTS_FOR_A_STEP, _CURVE_POINTS, _MOST_CURVE_POINTS))
    ends = variable.encode(ends)
    x = variable.decode(np.linspace(np.nanmin(ends), np.nanmax(ends), count))
    if timeline(analysis) is None:
        return x
    # The band changes its kind just past the last fitted row, and a fit to recent rows begins not long before it.
    edges = np.array([_first_recent(analysis, along), variable.high, np.nextafter(variable.high, math.inf)])
    return np.union1d(x, edges[(edges > x[0]) & (edges < x[-1])])


def fades(analysis: Analysis, along: int) -> bool:
    return _first_recent(analysis, along) > varying(analysis)[along].low


def _first_recent(analysis: Analysis, along: int) -> float:
    """Rows before it have next to no weight."""
    variable = varying(analysis)[along]
    is_fading = variable is analysis.design.recent_by
    return variable.high - _HALVINGS_DRAWN * analysis.design.halving if is_fading else -math.inf


def line_groups(analysis: Analysis, along: int) -> Groups | None:
    """The groups, if each has a line on this plot."""
    found = groups(analysis)
    if found is None or found.predictor in (None, along):
        return None
    following = {each.name for each in followers(analysis, varying(analysis)[along].name)}
    return None if found.variable.name in following else found


def fit_curves(analysis: Analysis, along: int, case: Case, x: Floats) -> Iterator[Curve]:
    """One line, or one for each group."""
    lines = {Style("fit", "line"): case}
    if (found := line_groups(analysis, along)) and found.predictor is not None:
        lines = {style: moved(analysis, case, found.predictor, level) for level, style in group_styles(found).items()}
    drawn_x = _as_drawn(varying(analysis)[along], x)
    is_recent = x >= _first_recent(analysis, along)
    is_whole = analysis.design.is_straight and is_recent.all()
    ends = [0, -1] if is_whole else slice(None)  # a wide antialiased line costs by the segment
    for style, held in lines.items():
        y = fitted_values(analysis, varied(analysis, held, along, x))
        y[~reach_of_group(analysis, along, held, case, x)] = np.nan
        if not is_recent.all():
            old = slice(np.count_nonzero(~is_recent) + 1)
            yield Curve(drawn_x[old], y[old], style.ink, width=1, dashed=True)
        y = np.where(is_recent, y, np.nan)
        yield Curve(drawn_x[ends], y[ends], style.ink, style.label, width=2 if len(x) <= 2 * _CURVE_POINTS else 1)


def reach_of_group(analysis: Analysis, along: int, held: Case, typed: Case, x: Floats) -> Mask:
    """A group's line covers its own rows, and the typed case's goes on to that case."""
    found, rows, everywhere = line_groups(analysis, along), rows_in_use(analysis), np.ones(len(x), bool)
    if found is None or found.predictor is None or varying(analysis)[along].levels:
        return everywhere
    level = held.values[found.predictor]
    own = rows.predictors[along][rows.predictors[found.predictor] == level]
    if not len(own) or own.min() == own.max():
        return everywhere
    if level == typed.values[found.predictor]:
        own = np.append(own, value_along(analysis, typed, along))
        if analysis.project.cases.solve_for.strip():
            return everywhere
    # One point more at each end, so that the line reaches its last row.
    first, last = np.searchsorted(x, own.min(), "right") - 1, np.searchsorted(x, own.max())
    reach: Mask = (np.arange(len(x)) >= first) & (np.arange(len(x)) <= last)
    return reach


@derived
def rows_in_use(analysis: Analysis) -> RowValues:
    """An even sample of the fitted and tested rows of the table."""
    return rows_along(analysis)[0][spread_among(analysis.data.rows.in_use(), _SAMPLED_ROWS)]


def bands(analysis: Analysis, along: int, case: Case, x: Floats, *, of_a_case: bool, of_the_mean: bool) -> list[Band]:
    if analysis.inference is None or not (of_a_case or of_the_mean):
        return []
    band, level = predict_along(analysis, case, along, x), f"{analysis.model.level:g}%"
    is_drawn = reach_of_group(analysis, along, case, case, x) & (x >= _first_recent(analysis, along))
    drawn_x = np.where(is_drawn, _as_drawn(varying(analysis)[along], x), np.nan)
    wanted = []
    if of_a_case:
        wanted.append(Band(drawn_x, band.low, band.high, "case_band", f"one case, {level}"))
    if of_the_mean:
        wanted.append(Band(drawn_x, band.mean_low, band.mean_high, "mean_band", f"average, {level}"))
    return wanted


def prediction_marks(at: float, result: Predictions) -> list[Overlay]:
    x = np.array([at], float)
    return [
        segments(x, result.low, x, result.high, "answer", width=1.5),
        Marker(x[0], result.value[0], "answer", label="prediction"),
    ]


def fan(analysis: Analysis, ahead: Forecast) -> list[Overlay]:
    found = ahead.predictions
    if len(ahead.moments) == 1:
        return [
            segments(ahead.moments, found.low, ahead.moments, found.high, "forecast"),
            Marker(ahead.moments[0], found.value[0], "forecast", "s", "forecast"),
        ]
    return [
        Band(ahead.moments, found.low, found.high, "fan"),
        Curve(ahead.moments, found.value, "forecast", f"forecast, {analysis.model.level:g}%"),
    ]


def fan_view(ahead: Forecast, data: Box) -> Box | None:
    """It takes in the fan, though not so much of a vast one that the rows are crushed."""
    room, found = data.top - data.bottom, ahead.predictions
    limits = np.concatenate([found.low, found.high]).clip(data.bottom - room, data.top + room)
    return Box.enclosing([data, Box.around(np.tile(ahead.moments, 2), limits)])


def solution_marks(solution: Solution, view: Box) -> list[Overlay]:
    y, below = solution.y, view.bottom - (view.top - view.bottom)
    left = min(view.left, solution.value) - (view.right - view.left)
    return [
        guide([left, solution.value, solution.value], [y, y, min(below, y)], ink="solution"),
        Curve(np.array([solution.low, solution.high]), np.array([y, y]), "solution", width=3),
        *(Marker(x, y, "solution", "s", "solved") for x in (solution.value, *solution.others)),
    ]


def view_including(view: Box | None, overlays: list[Overlay]) -> Box | None:
    """The data, the fit and its markers. Bands may run out of sight."""
    markers = [Box.around(np.array([each.x]), np.array([each.y])) for each in overlays if isinstance(each, Marker)]
    curves = [Box.around(each.x, each.y) for each in overlays if isinstance(each, Curve) and not each.dashed]
    return Box.enclosing([view, *markers, *curves])


def _as_drawn(variable: Variable, x: Floats) -> Floats:
    """A category's fit is a short level stretch at each group."""
    return x + np.resize([-0.3, 0.3, np.nan], len(x)) if variable.levels else x
