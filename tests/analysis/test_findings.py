import numpy as np
import pandas as pd
import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.findings.findings import findings
from slr_desktop.analysis.statistics import shapes
from tests.support import analysed, mixed_frame

# F. J. Anscombe (1973), Graphs in Statistical Analysis.
X = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
ANSCOMBE = {
    "clean": (X, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]),
    "curve": (X, [9.14, 8.14, 8.74, 8.77, 9.26, 8.1, 6.13, 3.1, 9.13, 7.26, 4.74]),
    "outliers": (X, [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]),
    "far-x": ([*[8] * 7, 19, 8, 8, 8], [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89]),
}
RANDOM = np.random.default_rng(0)
SPREAD, NOISE = RANDOM.uniform(1, 10, 200), RANDOM.normal(size=200)


def kinds(analysis):
    return [each.kind for each in findings(analysis)]


@pytest.mark.parametrize("verdict", ANSCOMBE)
def test_anscombes_sets_get_four_verdicts(verdict):
    assert kinds(analysed(dict(zip("xy", ANSCOMBE[verdict], strict=True)))) == ([] if verdict == "clean" else [verdict])


@pytest.mark.parametrize(("rows", "fits"), [(5, 100), (8, 100), (15, 100), (60, 80), (500, 40), (5000, 20)])
def test_well_behaved_data_rarely_draws_a_warning(rows, fits):
    random, warned = np.random.default_rng(rows), 0
    for _ in range(fits):
        x = random.normal(10, 2, rows).round(4)
        warned += any(
            each.is_warning for each in findings(analysed({"x": x, "y": (3 * x + random.normal(size=rows)).round(4)}))
        )
    assert warned <= fits / 10


def test_a_tiny_p_value_alone_is_no_finding():
    random = np.random.default_rng(1)
    x = random.uniform(0, 1, 300_000).round(4)
    y = 5 * x + 0.4 * x**2 + random.normal(0, 1 + 0.1 * x)
    assert kinds(analysed({"x": x, "y": y.round(4)})) == []


@pytest.mark.parametrize(
    ("kind", "frame", "predictors"),
    [
        ("curve", {"x": SPREAD, "y": (SPREAD - 4) ** 2 + NOISE}, "x"),
        ("fanning", {"x": SPREAD, "y": (2 + SPREAD) * np.exp(0.3 * NOISE)}, "x"),
        ("collinear", {"x": SPREAD, "z": SPREAD + np.roll(NOISE, 1) / 10, "y": SPREAD + NOISE}, "xz"),
    ],
)
def test_a_findings_button_takes_it_away(kind, frame, predictors):
    analysis = analysed(frame, predictors)
    finding = next(each for each in findings(analysis) if each.kind == kind)
    assert kind not in kinds(analyse(finding.remedy.change(analysis.project)))


@pytest.mark.parametrize(
    ("kind", "frame"),
    [
        ("serial", {"x": pd.date_range("2020-01-01", periods=200), "y": np.arange(200) + NOISE.cumsum()}),
        ("fanning", {"x": SPREAD, "y": SPREAD * (3 + NOISE) - 9}),
        ("no-relation", {"x": SPREAD, "y": NOISE}),
        ("few-rows", {"x": [1, 2, 3, 4], "y": [2, 5, 5, 9]}),
    ],
)
def test_a_planted_fault_is_named(kind, frame):
    assert kind in kinds(analysed(frame))


@pytest.mark.parametrize(
    ("name", "y"),
    [
        ("Straight line", 5 + 2 * SPREAD + NOISE / 2),
        ("Logarithmic", 5 + 9 * np.log(SPREAD) + NOISE / 9),
        ("Exponential", np.exp(0.6 * SPREAD + NOISE / 200)),
        ("Power", SPREAD**-1.5 * np.exp(NOISE / 200)),
    ],
)
def test_the_comparison_finds_the_shape_that_made_the_data(name, y):
    assert shapes.best_shape(shapes.compare_shapes(analysed({"x": SPREAD, "y": y}))).shape.name == name


@pytest.mark.parametrize(("sign", "stretch"), [(1, "from 12 up"), (-1, "up to −12")])
def test_standards_that_saturate_are_named_as_the_end_of_the_range(sign, stretch):
    x = np.repeat([0, 0.5, 1, 2, 4, 6, 8, 12, 16], 3)
    y = 0.09 * x - 0.05 * (x == 12) - 0.22 * (x == 16) + np.random.default_rng(0).normal(0, 0.004, len(x))
    said = " ".join(each.text for each in findings(analysed({"x": sign * x, "y": y})))
    assert f"They are all the rows with x {stretch}, so the fit may not hold there." in said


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
