"""What is written and marked on and beside the plots, in the less usual cases."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import train_test_split

from slr_desktop.results.charts.description import in_words
from slr_desktop.results.charts.residual_charts import residual_charts
from slr_desktop.results.charts.scene import Scene, base_chart, caption, with_scene
from slr_desktop.results.charts.split_charts import seed_chart
from tests.support import analysed, dated_frame, mixed_frame

FRAME = mixed_frame()
MOSTLY_EXACT = {"x": range(1, 11), "y": [1, 2, 3, 4, 5, 6, 7, 8, 11, 14]}
EXACT = {"x": range(10), "y": range(10)}
TWELVE_GROUPS = FRAME.assign(g=list("abcdefghijkl") * 5)


@pytest.mark.parametrize(
    ("frame", "predictors", "options", "words"),
    [
        (mixed_frame(rows=301), "x", "", "Errors are drawn for 300 of 301 rows; sums use them all."),
        (TWELVE_GROUPS, "x", "--groups g", "The 8 largest of 12 groups have a colour."),
        (dated_frame(), "d", "--half-life 3", "The line is dashed where rows are too old to count."),
    ],
)
def test_the_caption_says_what_is_not_drawn_in_full(frame, predictors, options, words):
    assert caption(analysed(frame, predictors, *options.split()), Scene(residuals=True)) == words


def test_the_mean_and_the_point_of_means():
    analysis = analysed(FRAME)
    chart = with_scene(base_chart(analysis, 0), analysis, Scene(mean=True))
    marks = {each.label: each for each in chart.overlays}
    assert marks["mean y"].y == pytest.approx(FRAME.y.mean())
    assert (marks["point of means"].x, marks["point of means"].y) == pytest.approx((FRAME.x.mean(), FRAME.y.mean()))


@pytest.mark.parametrize(
    ("frame", "options", "why"),
    [
        (EXACT, "", "the fit passes through every point"),
        (MOSTLY_EXACT, "--method robust", "the fit passes through most points"),
        (FRAME, "--method gradient-descent --epochs 1 --learning-rate 0.01", "gradient descent has not converged"),
    ],
)
def test_why_there_are_no_residuals(frame, options, why):
    (paragraph,) = residual_charts(analysed(frame, "x", *options.split()))
    assert paragraph.text == f"There are no residuals to examine: {why}."


def test_the_seed_in_use_is_marked_among_the_others():
    train, test = train_test_split(FRAME, test_size=0.2, random_state=42)
    rmse = root_mean_squared_error(test.y, smf.ols("y ~ x", train).fit().predict(test))
    mark = seed_chart(analysed(FRAME, test_percent=20)).overlays[-1]
    assert (mark.label, mark.x[0]) == ("seed 42", pytest.approx(rmse))
    assert seed_chart(analysed(EXACT)).text == "There is no spread over seeds to show for these rows."


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        ({"x": list("abc") * 2, "y": [4, 8, 1, 6, 10, 3]}, "The average is highest at b (9) and lowest at c (2)."),
        ({"x": range(31), "y": -np.abs(np.arange(31) - 15)}, "The points rise and then fall."),
    ],
)
def test_points_are_described_for_a_screen_reader(frame, words):
    assert words in in_words(base_chart(analysed(pd.DataFrame(frame)), 0))


def test_a_screen_reader_is_told_of_the_lines_that_are_not_described():
    analysis = analysed(FRAME.assign(g=list("abcdef") * 10), "xg")
    assert "There are 6 lines in all." in in_words(with_scene(base_chart(analysis, 0), analysis, Scene()))


def test_a_plot_is_of_y_against_x():
    assert base_chart(analysed(FRAME), 0).description == "y against x"


def test_the_seeds_of_a_large_model_are_not_tried():
    frame = mixed_frame(rows=1000).assign(g=[f"g{row % 490}" for row in range(1000)])
    assert seed_chart(analysed(frame, "xg")).text.startswith("The spread over seeds is left out for a table or model")
