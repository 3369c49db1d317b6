"""The four diagnostic plots."""

from dataclasses import replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.statistics import checks
from slr_desktop.results.charts.chart import Axis, Chart, Style, guide, one_group, scatter
from slr_desktop.results.tables.result_table import Paragraph
from slr_desktop.support.arrays import Floats
from slr_desktop.support.deferred import special
from slr_desktop.support.progress import checkpoint

_STANDARDISED = Axis("std. residual")


def residual_charts(analysis: Analysis) -> list[Chart | Paragraph]:
    if not analysis.has_residuals_to_check:
        return [Paragraph(f"There are no residuals to examine: {_why_none(analysis)}.")]
    influence = checks.row_influence(analysis)
    fitted, fitted_axis = analysis.data.train.y - influence.residuals, Axis(f"fitted {analysis.design.response.label}")

    def chart(name: str, advice: str, x_axis: Axis, y_axis: Axis, x: Floats, y: Floats) -> Chart:
        points = one_group(x, y, Style("", "train"), checks.train_rows(analysis))
        return replace(scatter(f"{name}: {advice}" if advice else name, x_axis, y_axis, points), name=name)

    residual_axis = Axis("residual" if analysis.data.train.weights is None else "weighted residual")
    level = chart(
        "Residuals", "look for a curve", fitted_axis, residual_axis, fitted, checks.weighted_residuals(analysis)
    )
    normal = chart(
        "Normal Q-Q",
        "should follow the line",
        Axis("normal quantile"),
        _STANDARDISED,
        normal_scores(influence.standardised),
        influence.standardised,
    )
    spread = chart(
        "Scale-location",
        "should stay level",
        fitted_axis,
        Axis("√|std. residual|"),
        fitted,
        np.sqrt(np.abs(influence.standardised)),
    )
    leverage = chart("Leverage", "", Axis("leverage"), _STANDARDISED, influence.leverages, influence.standardised)
    return [
        level.with_overlays(guide([fitted.min(), fitted.max()], [0, 0])),
        normal.with_overlays(guide([-7, 7], [-7, 7])),
        spread,
        _with_cook_contours(leverage, analysis.fit.basis.size) if analysis.fitted.is_least_squares else leverage,
    ]


def _why_none(analysis: Analysis) -> str:
    if not analysis.is_finished:
        return "gradient descent has not converged"
    return f"the fit passes through {'every point' if analysis.fitted.shares is None else 'most points'}"


def normal_scores(values: Floats) -> Floats:
    """The normal quantile of each value's rank, at R's plotting positions."""
    known = int(np.count_nonzero(~np.isnan(values)))
    order = np.argsort(values)[:known]
    checkpoint()
    shift = 3 / 8 if known <= 10 else 1 / 2
    scores = np.full(len(values), np.nan)
    scores[order] = special.ndtri((np.arange(1, known + 1) - shift) / (known + 1 - 2 * shift))
    return scores


def _with_cook_contours(chart: Chart, coefficients: int) -> Chart:
    if not (view := chart.view):
        return chart
    leverages = np.linspace(view.right / 50, min(view.right * 1.2, 0.999), 60)
    for distance, ink in ((0.5, "guide"), (1, "error")):
        residuals = np.sqrt(distance * coefficients * (1 - leverages) / leverages)
        both_sides = guide(
            [*leverages, np.nan, *leverages], [*residuals, np.nan, *-residuals], f"Cook's D {distance}", ink
        )
        chart = chart.with_overlays(both_sides)
    return replace(chart, view=replace(view, left=0))
