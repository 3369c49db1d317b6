"""The sentence that says what a fit means. Expected values are planted, or statsmodels'."""

import math
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from slr_desktop.results.tables import statistics_tables
from slr_desktop.results.wording.meaning import meaning
from tests.support import analysed, mixed_frame

X = np.arange(1.0, 9)


@pytest.mark.parametrize(
    ("y", "logged", "sentence"),
    [
        (5 - 2.5 * X, (), "When x is 1 higher, y tends to be 2.5 lower."),
        (200 * 1.07**X, ("y",), "When x is 1 higher, y tends to be 7% higher."),
        (200 * 0.8**X, ("y",), "When x is 1 higher, y tends to be 20% lower."),
        (3 * X**2, ("x", "y"), "When x is 1% higher, y tends to be 2.01% higher."),
        (np.log(X) / math.log(1.01), ("x",), "When x is 1% higher, y tends to be 1 higher."),
    ],
)
def test_the_sentence_gives_the_size_of_the_effect(y, logged, sentence):
    assert meaning(analysed({"x": X, "y": y}, logged=logged)) == sentence


@pytest.mark.parametrize(("gap", "strongest"), [(0, "x"), (40, "g")])
def test_the_strongest_effect_may_be_a_category_and_heads_its_table(gap, strongest):
    frame = mixed_frame()
    analysis = analysed(frame.assign(y=frame.y + gap * (frame.g == "c")), "zxg")
    assert meaning(analysis).startswith(f"{strongest} has the strongest effect.")
    assert statistics_tables.effects_table(analysis).rows[0][0] == strongest


def test_the_range_is_for_the_same_step_as_the_effect():
    frame = mixed_frame()
    frame["x"] *= 1e5
    fit = smf.ols("y ~ x", frame).fit()
    sentence = r"When x is 100,000 higher, y tends to be (\S+) higher \(95% range: (\S+) to (\S+)\)\."
    said = re.fullmatch(sentence, meaning(analysed(frame))).groups()
    expected = 1e5 * np.array([fit.params.x, *fit.conf_int().loc["x"]])
    assert list(map(float, said)) == pytest.approx(expected, abs=0.05)


def test_a_season_names_its_peak_and_its_trough():
    months = pd.date_range("2020-01-01", periods=48, freq="MS")
    y = 100 + 30 * (months.month == 7) - 12 * (months.month == 2)
    said = meaning(analysed({"x": months, "y": y}, season="month"))
    assert said == "One year later, y tends to be 0 higher. It peaks in July, 42 higher than in February."


def test_a_duration_is_higher_and_not_later():
    seconds = np.array([83, 75, 91, 79, 88, 77, 96, 81])
    laps = [f"0:01:{each - 60}" for each in seconds]
    said = meaning(analysed({"y": 300 - 2 * seconds, "lap": laps}, ["lap"]))
    assert said == "When lap is 1 second higher, y tends to be 2 lower."


def test_of_two_dates_the_one_that_moves_is_named():
    built, sold = np.array([3, 0, 9, 4, 12, 7]), np.array([20, 25, 22, 31, 28, 36])
    days = {name: pd.Timestamp("2024-01-01") + pd.to_timedelta(each, "D") for name, each in (("a", built), ("b", sold))}
    said = meaning(analysed({**days, "y": built + 10 * sold}, "ab"))
    assert said.endswith("When b is 1 day later, y tends to be 10 higher, with the others held.")


@pytest.mark.parametrize(("predictors", "formula"), [("x", "sqrt(x)"), ("xz", "x / z")])
def test_no_predictor_is_said_to_move_while_all_that_it_is_made_from_is_held(predictors, formula):
    said = meaning(analysed(mixed_frame(), predictors, "--compute", f"r={formula}", "--x", "r"))
    assert said.endswith("The slope of y changes along x, so no one number sums it up.")
    assert ("strongest" in said) == (predictors == "xz")


def test_a_computed_predictor_with_a_source_of_its_own_has_a_slope():
    frame = mixed_frame()
    said = meaning(analysed(frame.assign(y=frame.x + 3 * frame.x * frame.w), "x", "--compute", "r=x*w", "--x", "r"))
    assert said.endswith("When r is 1 higher, y tends to be 3 higher, with the others held.")


def test_groups_under_a_logarithm_differ_in_the_logarithm():
    said = meaning(analysed(mixed_frame(), "g", logged=("y",)))
    assert said == "Each term is that group's difference in ln(y) from g = a."


def test_a_sharply_known_effect_is_not_rounded_out_of_its_own_range():
    x = np.linspace(0, 10, 400)
    frame = pd.DataFrame({"x": x, "y": 1.23456 * x + np.random.default_rng(2).normal(0, 0.001, 400)})
    effect, low, high = map(float, re.findall(r"\d\.\d+", meaning(analysed(frame))))
    assert low < effect < high
    assert effect == pytest.approx(smf.ols("y ~ x", frame).fit().params["x"], abs=(high - low) / 5)
