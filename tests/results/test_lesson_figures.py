"""The figures that the lessons print."""

import numpy as np
import pytest

from slr_desktop.analysis.learn.sketch import Sketch
from slr_desktop.analysis.learn.suitability import require_one_number
from slr_desktop.analysis.remedy import Fixable
from slr_desktop.analysis.statistics.by_hand import Line
from slr_desktop.results.learn import own_line
from slr_desktop.results.learn.fan import fan
from slr_desktop.support.errors import Refusal
from tests.support import analysed, figure, mixed_frame, project_of


def sketch():
    """The best line is y = x. It misses each of the four points by 1."""
    analysis = analysed({"x": [1, 2, 3, 4], "y": [2, 1, 2, 5]})
    return Sketch.of(analysis.project, analysis)


@pytest.mark.parametrize(
    ("lifted_by", "standing"),
    [(0, "Yours is as good."), (0.5, "Your sum is 25% larger."), (2, "Your sum is 5 times as large.")],
)
def test_your_line_stands_by_its_sum_of_squares(lifted_by, standing):
    assert own_line.best_figures(sketch(), Line(1, lifted_by)) == f"r = 0.745, R² = 0.556. {standing}"


def test_the_two_lines_have_their_sums_and_their_errors():
    assert own_line.comparison_table(sketch(), Line(1, 2)).rows == [
        ["By eye", "y = 1 × x + 2", "20", "2.2361"],
        ["Best", "y = 1 × x + 0", "4", "1"],
    ]


def test_the_range_from_resampled_lines_holds_95_in_100_of_them():
    drawn = fan(analysed(mixed_frame()))
    heights = drawn.drawn.heights(np.array([4.0]))[:200, 0]
    low, high = map(figure, drawn.table(200, 4).rows[0][1:3])
    assert (np.count_nonzero(heights < low), np.count_nonzero(heights > high)) == (5, 5)


def test_resampling_an_exact_fit_says_that_nothing_moves():
    lesson = fan(analysed({"x": range(9), "y": range(9)})).lesson(10, 4)
    assert lesson == "Every point lies on the fit, so every draw gives the same line and the band has no width."


def test_durations_are_said_to_be_in_seconds():
    analysis = analysed({"x": [1, 2, 3], "y": ["0:01:00", "0:02:02", "0:02:58"]})
    assert "The equations give y in seconds." in own_line.remarks(Sketch.of(analysis.project, analysis), None)


def test_a_lesson_on_curves_asks_for_one_number():
    project = project_of(mixed_frame(), "gzx")
    with pytest.raises(Fixable, match="It draws curves along one number") as raised:
        require_one_number(project, "It")
    (remedy,) = raised.value.remedies
    assert (remedy.label, list(remedy.change(project).model.predictors)) == ("Fit on z alone", ["z"])
    with pytest.raises(Refusal, match="It needs a column of numbers or dates to predict y from"):
        require_one_number(project_of(mixed_frame()[["g", "y"]], "g"), "It")


def test_many_rows_are_drawn_in_lots():
    words = fan(analysed(mixed_frame(rows=998))).about_the_draws()
    assert words.startswith("The rows are dealt into 997 lots, and each line draws as many with replacement.")


def test_a_fit_without_a_band_has_none_to_compare():
    analysis = analysed({"x": [1, 1, 1, 1, 5], "y": [1, 2, 4, 3, 9]}, robust=True)
    assert fan(analysis).lesson(10, 3) == "This fit has no band to compare the lines with."
