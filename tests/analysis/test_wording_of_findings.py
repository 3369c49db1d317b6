"""Which way round each finding says things are, on synthetic tables where that is known."""

import re

import numpy as np
import pandas as pd
import pytest

from slr_desktop.analysis.findings.findings import findings
from tests.support import analysed

ROWS = 300
X = np.linspace(1, 10, ROWS)
NOISE = np.random.default_rng(0).normal(size=ROWS)


def said(kind, frame, *arguments, **settings):
    return next((each.text for each in findings(analysed(frame, *arguments, **settings)) if each.kind == kind), "")


@pytest.mark.parametrize(("jump", "way"), [(12, "higher"), (-12, "lower")])
def test_a_step_has_its_size_its_direction_and_its_place(jump, way):
    x = np.arange(ROWS) % 30
    text = said("step", {"x": x, "y": x + jump * (x >= 16) + NOISE / 2})
    assert text.startswith(f"y is about 12 {way} once x reaches 16,")


@pytest.mark.parametrize(
    ("x", "sizes", "wide", "narrow"),
    [
        (X, X, "high", "low"),
        (X, X[::-1], "low", "high"),
        (pd.date_range("2020-01-01", periods=ROWS), X, "late", "early"),
    ],
)
def test_a_fan_says_which_end_is_wide_and_by_how_much(x, sizes, wide, narrow):
    text = said("fanning", {"x": x, "y": 9 * X + sizes * NOISE - 50})
    found = re.search(rf"about ([\d.]+) times as large where x is {wide} as where it is {narrow}\.", text)
    assert float(found[1]) == pytest.approx(8.5 / 2.5, rel=0.3)  # the middles of the outer thirds


@pytest.mark.parametrize(("first", "second", "where"), [(30, 30, "above"), (-30, -30, "below"), (30, -30, "from")])
def test_outliers_are_on_the_side_that_is_named(first, second, where):
    y = X + NOISE
    y[[99, 199]] += first, second
    assert said("outliers", {"x": X, "y": y}).startswith(f"Rows 100 and 200 lie far {where} the trend")


@pytest.mark.parametrize(("sign", "words"), [(1, "above the fit than below"), (-1, "below the fit than above")])
def test_lopsided_misses_lean_the_way_that_is_named(sign, words):
    assert f"much farther {words} it" in said("skew", {"x": X, "y": 3 * X + sign * np.exp(0.8 * NOISE)})


@pytest.mark.parametrize(("spoilt", "words"), [(60, "They differ from the fitted rows."), (2, "A few of them account")])
def test_bad_test_rows_are_many_or_few(spoilt, words):
    y = X + NOISE
    y[-spoilt:] += 600 / spoilt
    assert words in said("test-rows", {"x": X, "y": y}, "x", "--test-last", test_percent=20)


@pytest.mark.parametrize("blur", [0.7, 1.1])
def test_predictors_move_closely_from_a_vif_of_ten(blur):
    z = X + blur * np.roll(NOISE, 1)
    inflation = 1 / (1 - np.corrcoef(X, z)[0, 1] ** 2)
    text = said("collinear", {"x": X, "z": z, "y": X + z + NOISE}, "xz")
    assert (f"(VIF {inflation:.3g})" in text) == (inflation > 10) == (blur == 0.7)
