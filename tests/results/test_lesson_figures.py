"""The figures that the lessons print."""

import numpy as np
import pytest

from slr_desktop.analysis.learn.sketch import Sketch
from slr_desktop.analysis.statistics.by_hand import Line
from slr_desktop.results.learn import own_line
from slr_desktop.results.learn.fan import fan
from tests.support import analysed, figure, mixed_frame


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
