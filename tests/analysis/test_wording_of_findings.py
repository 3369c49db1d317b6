"""Which way round each finding says things are, on synthetic tables where that is known."""

import re

import numpy as np
import pandas as pd
import pytest

from slr_desktop.analysis.findings.findings import findings
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.findings.verdict import verdict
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


def test_a_yes_or_no_names_both_values():
    assert said("binary", {"x": X, "y": np.where(X + NOISE > 5, 7, 3)}).startswith("y is only ever 3 or 7, like a no")


def test_far_rows_are_named_with_the_span_of_the_rest():
    x = X.copy()
    x[[99, 199]] = 400, 700
    text = said("far-x", {"x": x, "y": 3 * X + NOISE})
    assert text.startswith("Rows 100 and 200 have x far from the rest (1 to 10), and steer the fit. Check them")


def test_a_group_that_some_rows_lack_says_how_many_have_it():
    group = np.resize(["a", "b"] * 4 + ["a", ""], ROWS)
    text = said("group", {"x": X, "g": group, "y": X + 9 * (group == "a") + NOISE})
    assert text.endswith("It is known for 90% of the rows.")


@pytest.mark.parametrize(
    ("y", "options", "notice"),
    [
        ([5] * 5, "", "y is the same in every fitted row, so there is nothing to explain."),
        (
            [1, 3, 2, 5, 9],
            "--x g --robust-se",
            "Robust errors are undefined here, because one row alone decides a coefficient.",
        ),
        (
            [1, 3, 2, 5, 9],
            "--x g --baseline g=c --exclude 5",
            "No fitted row has “c” as its g, so the baseline is a.",
        ),
    ],
)
def test_what_is_said_of_an_odd_fit(y, options, notice):
    analysis = analysed({"x": [1, 2, 3, 5, 8], "g": list("ababc"), "y": y}, "x", *options.split())
    assert notice in [each.text for each in notices(analysis)]


@pytest.mark.parametrize(
    ("options", "detail"),
    [
        ("--method robust", "Most rows lie exactly on it, so they do not show how far off it can be."),
        ("--test-last --test-percent 20", "It is exact on the fitted rows, but off by 3 on the test rows."),
    ],
)
def test_a_fit_that_is_exact_on_some_rows_only_needs_care(options, detail):
    frame = {"x": range(1, 11), "y": [1, 2, 3, 4, 5, 6, 7, 8, 11, 14]}
    assert verdict(analysed(frame, "x", *options.split())).text == f"Use with care. {detail}"


def test_outliers_that_a_sample_may_not_hold_all_of_are_only_examples():
    random = np.random.default_rng(0)
    x, is_far = random.uniform(1, 10, 30_000), random.random(30_000) < 0.03
    analysis = analysed({"x": x, "y": x + random.normal(size=30_000) + 40 * is_far})
    text = next(each.text for each in findings(analysis) if each.kind == "outliers")
    named = re.match(r"Some rows, such as ([\d, and]+), lie far above", text)[1]
    assert all(is_far[int(row) - 1] for row in re.findall(r"\d+", named))
