import pytest

from slr_desktop.analysis.improve.step_words import changes_in_words
from tests.support import dated_frame, project_of

FRAME = dated_frame(rows=12).assign(n=[1, 2, 3] * 4)


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ("", "--category n", "Treat n as categories"),
        ("--category n", "", "Treat n as numbers"),
        ("", "--cross g x", "Give each g its own slope along x"),
        ("", "--cross x n", "Let the effect of x depend on n"),
        ("--cross x n", "", "Leave out x × n"),
        ("", "--season month", "Add a level for each month"),
        ("--season month", "", "Leave out the season"),
        ("--through-origin", "", "Let the line miss the origin"),
        ("--half-life 9", "", "Weigh early and recent rows alike"),
        ("--method robust --log y", "", "Take no log of y; fit by least squares"),
    ],
)
def test_a_step_says_what_it_changes(before, after, words):
    models = [project_of(FRAME, "xngd", *options.split()).model for options in (before, after)]
    assert changes_in_words(*models) == words
