"""The labels, sentences and plots carry the figures that they claim to. Expected values are statsmodels'."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from slr_desktop.analysis.findings.findings import findings
from slr_desktop.results.charts.scene import Scene, base_chart, with_scene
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


def test_robust_errors_do_not_clear_a_fan():
    random = np.random.default_rng(0)
    x = random.uniform(1, 10, 200)
    said = " ".join(each.text for each in findings(analysed({"x": x, "y": x * random.normal(3, 1, 200)}, robust=True)))
    assert "The points fan out" in said
    assert "do not allow for that" not in said


@pytest.mark.parametrize("name", ["0 first", "last"])
def test_a_category_of_one_row_is_not_said_to_steer(name):
    frame = mixed_frame()
    frame.loc[7, "g"] = name
    said = " ".join(each.text for each in findings(analysed(frame, "xzg")))
    assert f"Row 8 is the only one with g = {name}" in said
    assert "steers" not in said


def test_the_key_names_the_groups_before_the_test_rows():
    (points,) = base_chart(analysed(mixed_frame(), "xg", test_percent=20), 0).points
    assert [style.label for style in points.styles if style and style.label] == ["a", "b", "c", "test"]
