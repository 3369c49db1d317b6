"""Answers for a list of new rows, and how a second table is read. The tables are synthetic, with known lines."""

from dataclasses import replace

import numpy as np
import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.prediction.batch import answer_rows, predict_gaps
from slr_desktop.data.reading.sources import pasted_origin
from slr_desktop.results.tables.example_cases import example_solutions
from slr_desktop.results.wording.answers import list_table
from slr_desktop.support.errors import Refusal
from tests.support import analysed, project_of, table_of

LINE = {"x": [1, 2, 3, 4], "y": [2, 1, 2, 5]}  # y = x, and each point is off by 1
PLANE = {"x": [1, 2, 3, 4], "z": [0, 1, 1, 0], "y": [1, 12, 13, 4]}  # y = x + 10 z
DAYS = {"x": ["2024-01-01", "2024-01-02", "2024-01-03"], "y": [1, 2, 3]}
PERCENTS = {"x": ["10%", "20%", "30%"], "y": [1, 2, 3]}


def answers(analysis, text, solved=None):
    return list_table(answer_rows(analysis, pasted_origin(text), solved), solved is not None)


def test_each_listed_response_gets_its_x_or_the_reason_why_not():
    table = answers(analysed({"x": [-1, 0, 1, 2, 3], "y": [1, 0, 1, 4, 9]}, degree=2), "y\n4\n0.25\n16\n-1\nlost", 0)
    assert table.header == ["y", "solved x", "95% low", "95% high", "note"]
    assert [(row[1].lstrip("−"), row[-1]) for row in table.rows] == [
        ("2", ""),
        ("0.5", "has a second answer"),
        ("4", "beyond the data and has a second answer"),
        ("", "the fit never reaches it"),
        ("", "no readable y"),
    ]


def test_a_solved_x_lies_between_its_limits():
    (row,) = answers(analysed({"x": [1, 2, 3, 4], "y": [11, 19, 29, 41]}), "25", 0).rows
    reach = 4.302653 * 2**0.5 / 10 * (1 + 1 / 4) ** 0.5  # t × s / slope, at the mean of four rows
    assert [float(cell) for cell in row[1:4]] == pytest.approx([2.5, 2.5 - reach, 2.5 + reach], abs=0.03)


def test_the_examples_to_solve_are_round_responses():
    table = list_table(example_solutions(analysed({"x": [0, 1, 2, 4], "y": [0, 10, 20, 40]}), 0), True)
    assert [row[:2] for row in table.rows] == [["0", "0"], ["10", "1"], ["20", "2"], ["30", "3"], ["40", "4"]]


def test_rows_that_lack_only_the_response_are_predicted_under_their_own_numbers():
    gappy = analysed({"x": [1, 2, 2.5, 3, np.nan, 4], "y": [2, 1, np.nan, 2, np.nan, 5], "w": range(6)})
    assert [row[:3] for row in list_table(predict_gaps(gappy), False).rows] == [["3", "2.5", "2.5"]]


def test_a_long_list_says_how_much_of_it_is_shown():
    table = answers(analysed(LINE), "2\n" * 1200)
    assert (len(table.rows), table.note) == (200, "The first 200 of 1,200.")


@pytest.mark.parametrize(
    ("frame", "options", "text", "note"),
    [
        (LINE, "--log x", "0", "x has no logarithm"),
        (
            {"x": ["2023-01-01", "2023-02-01", "2024-01-01", "2024-02-01"], "y": [1, 2, 3, 5]},
            "--season month",
            "2023-03-01",
            "no fitted row has this month(x)",
        ),
    ],
)
def test_a_row_without_an_answer_says_why(frame, options, text, note):
    (row,) = answers(analysed(frame, "x", *options.split()), text).rows
    assert (row[1], row[-1]) == ("", note)


def test_rows_without_names_may_start_with_a_label():
    table = answers(analysed(PLANE, "xz"), "first,2,0\nsecond,2,1")
    assert [row[:4] for row in table.rows] == [["first", "2", "0", "2"], ["second", "2", "1", "12"]]


@pytest.mark.parametrize(
    ("frame", "text", "solved", "message"),
    [
        (LINE, "x\n", None, "Pasted table has no rows to predict for."),
        (PLANE, "x,z\n1,0\n1,5,0\n2,1", None, "A line of Pasted table has more cells than there are names."),
        (PLANE, "1\n2", None, "The new rows need x and z: by name in the first line, or alone and in that order."),
        (DAYS, "03/04/2024", None, "“03/04/2024” could be day first or month first. Write the year first in x."),
        (LINE, "2\n" * 5001, 0, "x can be solved for up to 5,000 values at a time, and this list has 5,001."),
    ],
    ids=["empty", "overlong", "narrow", "two dates", "too long"],
)
def test_a_list_that_cannot_be_answered_says_why(frame, text, solved, message):
    with pytest.raises(Refusal) as raised:
        answers(analysed(frame, [name for name in frame if name != "y"]), text, solved)
    assert message in str(raised.value)


def with_test_file(frame, options, **columns):
    return analyse(replace(project_of(frame, "x", *options.split()), test_table=table_of(**columns)))


@pytest.mark.parametrize(
    ("options", "x", "message"),
    [
        ("", ["2024-01-13", "2024-01-14"], "x holds dates in Pasted table, but numbers in the fitted table."),
        ("", ["1 kg", "2 kg"], "x is in kg in Pasted table, but not in the fitted table."),
        ("", [np.nan, np.nan], "The test file has no row with a value in every chosen column."),
        (
            "--where x below 5",
            [7, 8],
            "The test file has no row that passes the filter with a value in every chosen column.",
        ),
        ("--log x", [1, 0], "The logarithm of x is undefined in row 2 of the test file. Take no log."),
    ],
)
def test_a_test_file_that_cannot_be_used_says_why(options, x, message):
    with pytest.raises(Refusal) as raised:
        with_test_file(LINE, options, x=x, y=[1, 2])
    assert str(raised.value) == message


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ([0.1, 0.2, 0.3], ["10%", "30%"]),
        ([f"2024-01-01T1{hour}:00+01:00" for hour in "012"], ["2024-01-01T12:00+03:00", "2024-01-01T14:00+03:00"]),
    ],
)
def test_a_test_file_is_brought_to_the_fitted_scale(ours, theirs):
    assert with_test_file({"x": ours, "y": [1, 2, 3]}, "", x=theirs, y=[1, 3]).test.mae == pytest.approx(0, abs=1e-6)


def test_fractions_in_a_test_file_are_not_taken_for_percentages():
    with pytest.raises(Refusal, match="x is in percent in the fitted table, but seems to hold fractions in Pasted"):
        with_test_file(PERCENTS, "", x=[0.1, 0.2], y=[1, 2])
