"""The labels, sentences and plots carry the figures that they claim to. Expected values are statsmodels'."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.metrics import r2_score, root_mean_squared_error
from sklearn.model_selection import train_test_split

from slr_desktop.results.charts.residual_charts import residual_charts
from slr_desktop.results.charts.scene import Scene, base_chart, with_scene
from slr_desktop.results.charts.split_charts import train_and_test
from slr_desktop.results.figures.fit_label import lines_of_groups, r_squared_line
from slr_desktop.results.report.brief import Brief
from slr_desktop.results.report.contents import describe_report
from tests.support import analysed, mixed_frame


def overlays_by_label(analysis):
    return {each.label: each for each in with_scene(base_chart(analysis, 0), analysis, Scene()).overlays}


def test_each_range_stands_under_its_own_name(write, slr):
    frame = mixed_frame()
    expected = smf.ols("y ~ x", frame).fit().get_prediction(pd.DataFrame({"x": [4]})).summary_frame().iloc[0]
    output = slr("fit", write(frame.to_csv(index=False)), "--y", "y", "--x", "x", "--predict", "x=4")[1]
    lines = [" ".join(line.split()) for line in output.splitlines()]
    assert f"One case, 95% {expected.obs_ci_lower:.5g} to {expected.obs_ci_upper:.5g}" in lines
    assert f"Average, 95% {expected.mean_ci_lower:.5g} to {expected.mean_ci_upper:.5g}" in lines


@pytest.mark.parametrize(
    ("label", "ink", "limits"), [("one case", "case_band", "obs_ci"), ("average", "mean_band", "mean_ci")]
)
def test_each_band_is_the_one_that_its_key_names(label, ink, limits):
    frame = mixed_frame()
    band = overlays_by_label(analysed(frame))[f"{label}, 95%"]
    expected = smf.ols("y ~ x", frame).fit().get_prediction(pd.DataFrame({"x": band.x})).summary_frame()
    np.testing.assert_allclose([band.low, band.high], expected[[f"{limits}_lower", f"{limits}_upper"]].T)
    assert band.ink == ink


def test_each_group_has_its_own_line_in_the_colour_of_its_points():
    frame = mixed_frame()
    analysis, expected = analysed(frame, "xg"), smf.ols("y ~ x + g", frame).fit()
    (points,) = base_chart(analysis, 0).points
    for row, group in enumerate("abc"):
        line = overlays_by_label(analysis)[group]
        x, y, own = line.x[np.isfinite(line.y)], line.y[np.isfinite(line.y)], frame.x[frame.g == group]
        np.testing.assert_allclose(y, expected.predict(pd.DataFrame({"x": x, "g": group})))
        assert (x[0], x[-1]) == pytest.approx((own.min(), own.max()), abs=0.1)
        assert line.ink == points.styles[points.groups[row]].ink


def test_the_key_names_the_groups_before_the_test_rows():
    (points,) = base_chart(analysed(mixed_frame(), "xg", test_percent=20), 0).points
    assert [style.label for style in points.styles if style and style.label] == ["a", "b", "c", "test"]


def test_cooks_contours_are_where_a_row_would_have_that_distance():
    leverage = residual_charts(analysed(mixed_frame(), "xz"))[-1]
    for contour, distance in zip(leverage.overlays, (0.5, 1), strict=True):
        hat, standardised = contour.x[np.isfinite(contour.x)], contour.y[np.isfinite(contour.x)]
        assert contour.label == f"Cook's D {distance}"
        assert standardised**2 / 3 * hat / (1 - hat) == pytest.approx(distance)


def test_each_group_gets_its_own_equation_with_its_sign():
    x = np.tile([1.0, 2, 3, 4], 2)
    frame = {"x": x, "g": list("aaaabbbb"), "y": np.concatenate([1 + 2 * x[:4], 9 - 3 * x[4:]])}
    assert lines_of_groups(analysed(frame, "xg", "--cross", "x", "g")) == ["a: y = 1 + 2 × x", "b: y = 9 − 3 × x"]


def test_the_test_rows_have_their_own_figures_wherever_they_are_named():
    train, test = train_test_split(mixed_frame(), test_size=0.2, random_state=42)
    fit, analysis = smf.ols("y ~ x", train).fit(), analysed(mixed_frame(), test_percent=20)
    own, rmse = (root_mean_squared_error(rows.y, fit.predict(rows)) for rows in (train, test))
    titles = [chart.title for chart in train_and_test(analysis)]
    captions = " ".join(figure.caption for figure in describe_report(Brief(analysis)).figures)
    assert titles[:2] == [f"Train: 48 rows, RMSE {own:.5g}", f"Test: 12 rows, RMSE {rmse:.5g}"]
    assert f"48 training rows (RMSE {own:.5g}), and on the 12 test rows that it never saw (RMSE {rmse:.5g})" in captions
    assert r_squared_line(analysis) == f"R² = {fit.rsquared:.4g} (test rows: {r2_score(test.y, fit.predict(test)):.4g})"
