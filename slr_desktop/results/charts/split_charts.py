"""Train and test side by side, and how much the choice of split matters."""

from dataclasses import replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.prediction.cases import held_case
from slr_desktop.analysis.statistics import unseen
from slr_desktop.results.charts import fit_chart
from slr_desktop.results.charts.chart import Axis, Band, Box, Chart, Curve, scatter
from slr_desktop.results.charts.row_points import only
from slr_desktop.results.tables.result_table import Paragraph
from slr_desktop.support.formatting import count, number


def train_and_test(analysis: Analysis) -> list[Chart | Paragraph]:
    if analysis.test is None:
        advice = "Set Test rows above 0%, or choose a test file, to see the two side by side."
        return [Paragraph(f"No rows are held out. {advice}")]
    whole, size = fit_chart.points_along(analysis, 0), analysis.design.response.describe_size
    x = fit_chart.positions(analysis, 0, *([whole.view.left, whole.view.right] if whole.view else []))
    whole = whole.with_overlays(*fit_chart.fit_curves(analysis, 0, held_case(analysis), x))
    predicted = _only(fit_chart.actual_against_predicted(analysis), RowSet.TEST, "Test rows: actual against predicted")
    train = _only(whole, RowSet.TRAIN, f"Train: {count(analysis.train.rows, 'row')}, RMSE {size(analysis.train.rmse)}")
    test = _only(whole, RowSet.TEST, f"Test: {count(analysis.test.rows, 'row')}, RMSE {size(analysis.test.rmse)}")
    reframed = scatter(predicted.title, predicted.x_axis, predicted.y_axis, *predicted.points)  # to the test rows alone
    return [
        replace(train, name="Train rows", shows_the_fit=True),
        replace(test, name="Test rows", shows_the_fit=True),
        replace(fit_chart.with_diagonal(reframed), name="Test rows, predicted", has_key=False),
    ]


def seed_chart(analysis: Analysis) -> Chart | Paragraph:
    spread = unseen.seed_spread(analysis)
    if spread is None:
        return Paragraph(
            "The spread over seeds is left out for a table or model of this size; Compare has the 10-fold error."
        )
    rmses = spread.rmses
    if len(rmses) < 2 or np.ptp(rmses) < 1e-9 * rmses.max() or analysis.is_perfect:
        return Paragraph("There is no spread over seeds to show for these rows.")
    counts, edges = np.histogram(rmses, 20)
    x, heights = np.repeat(edges, 2)[1:-1], np.repeat(counts, 2).astype(float)
    title = f"{len(rmses)} ways to hold out {spread.percent:g}%"
    view = Box(edges[0], edges[-1], 0, counts.max())
    x_axis = Axis(f"test RMSE: {number(rmses.min(), 4)} to {number(rmses.max(), 4)}")
    chart = Chart(title, x_axis, Axis("seeds"), view, overlays=(Band(x, np.zeros(len(x)), heights, "bars"),))
    split = analysis.project.rows.split
    if analysis.test is None or analysis.project.test_table is not None or split.takes_latest:
        return chart
    current = Curve(np.full(2, analysis.test.rmse), np.array([0, view.top]), "test", f"seed {split.seed}")
    return replace(chart, view=Box.enclosing([view, Box.around(current.x, current.y)])).with_overlays(current)


def _only(chart: Chart, row_set: RowSet, title: str) -> Chart:
    points = tuple(only(each, row_set) for each in chart.points)
    return replace(chart, title=title, points=points, has_key=False)
