"""What is drawn over the main plot's points. None of it touches more than a few hundred rows."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived, until_retyped
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.prediction.cases import held_case, typed_case, value_along, varying
from slr_desktop.analysis.prediction.forecast import Forecast, forecast, timeline
from slr_desktop.analysis.prediction.predict import Predictions, fitted_values, predict_case
from slr_desktop.analysis.prediction.profile import Misses, holds_others, rows_along
from slr_desktop.analysis.statistics.groups import groups
from slr_desktop.analysis.statistics.series import series
from slr_desktop.results.charts import fit_chart
from slr_desktop.results.charts.chart import (
    GROUP_INKS,
    Chart,
    Grip,
    Marker,
    Overlay,
    Squares,
    guide,
    segments,
    spread_sideways,
)
from slr_desktop.results.charts.log_axes import with_log_axes
from slr_desktop.results.charts.panels import sampled_misses
from slr_desktop.results.laboratory.uncertainties import error_bars
from slr_desktop.results.wording.answers import solved_source, typed_solution
from slr_desktop.support.arrays import Ints, spread_among
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import count

MOST_ERRORS_DRAWN = 300


@dataclass(frozen=True, eq=False)
class Scene:
    """View state: it lies outside the project and outside undo."""

    along: int | None = 0  # None plots actual against predicted
    case_band: bool = True
    mean_band: bool = True
    residuals: bool = False
    squares: bool = False
    mean: bool = False
    solution: bool = True  # of x for a typed y


def base_chart(
    analysis: Analysis, along: int | None, logs: tuple[bool, bool] | None = None, *, adjusts: bool = True
) -> Chart:
    """The part that needs every row. It also works out what would hold up `with_scene`.

    `logs` says whether x and y have a log axis. Unless it `adjusts` them, the points are only for `readjusted`.
    """
    fit_chart.rows_in_use(analysis)
    if along is not None and holds_others(analysis, along):
        sampled_misses(analysis)
    timeline(analysis)
    series(analysis)
    if along is None:
        chart = fit_chart.actual_against_predicted(analysis)
    else:
        chart = fit_chart.points_along(analysis, along, adjusts=adjusts)
    log_x, log_y = logs or logged_axes(analysis, along)
    return with_log_axes(chart, x=log_x, y=log_y)


def logged_axes(analysis: Analysis, along: int | None) -> tuple[bool, bool]:
    """A column that the model logs has a log axis, unless the user says otherwise."""
    response = analysis.design.response
    return (response if along is None else varying(analysis)[along]).logged, response.logged


def with_scene(base: Chart, analysis: Analysis, scene: Scene) -> Chart:
    base = replace(base, caption=caption(analysis, scene, is_on_screen=False), shows_the_fit=True)
    if scene.along is None or base.view is None:
        return base
    along, case = scene.along, held_case(analysis)
    typed, predicted = value_along(analysis, case, along), _typed_prediction(analysis)
    marks = fit_chart.prediction_marks(typed, predicted) if predicted else []
    grip = Grip(typed, predicted.value[0] if predicted else np.nan, varying(analysis)[along].describe(typed))
    if scene.solution and analysis.project.cases.solve_for.strip() and solved_source(analysis, along) == along:
        with suppress(Refusal):
            marks += fit_chart.solution_marks(typed_solution(analysis, along), base.view)
    reaching, view = [each.x for each in marks if isinstance(each, Marker)], base.view
    if ahead := _forecast_along(analysis, along):
        marks = [*fit_chart.fan(analysis, ahead), *marks]
        reaching.append(ahead.moments[-1])
        view = fit_chart.fan_view(ahead, view) or view
    x = fit_chart.positions(analysis, along, *reaching)
    behind = fit_chart.bands(analysis, along, case, x, of_a_case=scene.case_band, of_the_mean=scene.mean_band)
    curves = [*error_bars(analysis, along), *fit_chart.fit_curves(analysis, along, case, x)]
    chart = replace(base, grip=grip, view=fit_chart.view_including(view, [*curves, *marks]))
    return chart.with_overlays(*behind, *_teaching_overlays(analysis, along, scene), *curves, *marks)


@until_retyped
def _typed_prediction(analysis: Analysis) -> Predictions | None:
    with suppress(Refusal):  # the prediction box says what is wrong
        return predict_case(analysis, typed_case(analysis))
    return None


def _forecast_along(analysis: Analysis, along: int) -> Forecast | None:
    with suppress(Refusal):  # its table says what is wrong
        ahead = forecast(analysis)
        return ahead if ahead and ahead.timeline.predictor == along else None
    return None


def caption(analysis: Analysis, scene: Scene, *, is_on_screen: bool = True) -> str:
    """A figure has no typed values beside it, and names them itself."""
    parts = []
    if (scene.residuals or scene.squares) and analysis.fit.rows > MOST_ERRORS_DRAWN:
        parts.append(
            f"Errors are drawn for {MOST_ERRORS_DRAWN} of {count(analysis.fit.rows, 'row')}; sums use them all."
        )
    found = groups(analysis)
    if found and np.count_nonzero(found.sizes) > len(GROUP_INKS):
        parts.append(f"The {len(GROUP_INKS)} largest of {np.count_nonzero(found.sizes):,} groups have a colour.")
    if is_on_screen and scene.along is not None and holds_others(analysis, scene.along):
        parts.append("Lines and points are adjusted to the typed values of the other predictors.")
    if scene.along is not None and fit_chart.fades(analysis, scene.along):
        parts.append("The line is dashed where rows are too old to count.")
    return " ".join(parts)


@derived
def _sampled_rows(analysis: Analysis) -> Ints:
    return spread_among(analysis.data.rows.mask(RowSet.TRAIN), MOST_ERRORS_DRAWN)


@derived
def _mean_input(analysis: Analysis) -> float:
    return float(analysis.data.train.inputs[0].mean())


def _teaching_overlays(analysis: Analysis, along: int, scene: Scene) -> list[Overlay]:
    overlays: list[Overlay] = []
    variable = varying(analysis)[along]
    ends = np.array([variable.low, variable.high])
    if scene.residuals or scene.squares:
        sampled = _sampled_rows(analysis)
        rows = rows_along(analysis)[0][sampled]
        x = spread_sideways(rows.predictors[along], sampled) if variable.levels else rows.predictors[along]
        if holds_others(analysis, along):
            y, fitted = Misses.of(analysis, rows).carried(analysis, along, held_case(analysis))
        else:
            y, fitted = rows.y, fitted_values(analysis, rows.predictors)
        if scene.squares:
            overlays.append(Squares(x, y, fitted, "square"))
        if scene.residuals:
            overlays.append(segments(x, y, x, fitted, "error", "residuals"))
    if scene.mean:
        mean = analysis.train.mean
        overlays.append(guide(ends, [mean, mean], f"mean {analysis.design.response.name}", "text"))
        if analysis.design.is_straight:
            mean_x = float(variable.decode(np.array(_mean_input(analysis))))
            overlays.append(Marker(mean_x, mean, "text", "+", "point of means"))
    return overlays
