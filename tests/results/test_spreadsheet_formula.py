from datetime import date

import numpy as np
import pandas as pd
import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.data.reading.sources import read_pasted
from slr_desktop.project.edits.changes import new_project
from slr_desktop.results.wording.spreadsheet_formula import spreadsheet_formula
from slr_desktop.support.errors import Refusal
from tests.spreadsheet import compute
from tests.support import analysed, mixed_frame


def test_it_has_full_precision():
    frame = mixed_frame()
    formula = spreadsheet_formula(analysed(frame.assign(x=frame.x + 2000), degree=4))
    expected = np.polynomial.Polynomial.fit(frame.x + 2000, frame.y, 4)(2005.5)
    assert compute(formula, A2=2005.5) == pytest.approx(expected, rel=1e-11)


def test_percentages_are_taken_as_a_spreadsheet_holds_them():
    formula = spreadsheet_formula(analysed({"x": ["5%", "10%", "20%"], "y": [11, 21, 41]}))
    assert compute(formula, A2=0.15) == pytest.approx(31)


@pytest.mark.parametrize(
    ("y", "held"), [(["10%", "20%", "30%"], 0.4), (["2:00:00", "4:00:00", "6:00:00"], 8 / 24)], ids=["percent", "time"]
)
def test_the_answer_is_given_as_a_spreadsheet_holds_it(y, held):
    assert compute(spreadsheet_formula(analysed({"x": [1, 2, 3], "y": y})), A2=4) == pytest.approx(held)


def test_dates_are_taken_as_a_spreadsheet_counts_them():
    formula = spreadsheet_formula(analysed({"x": pd.date_range("2024-03-01", periods=5), "y": [10, 12, 14, 16, 18]}))
    assert compute(formula, A2=(date(2024, 3, 11) - date(1899, 12, 30)).days) == pytest.approx(30)


def test_dates_before_a_spreadsheets_first_day_are_negative():
    formula = spreadsheet_formula(analysed({"x": pd.date_range("1850-03-01", periods=5), "y": [10, 12, 14, 16, 18]}))
    assert compute(formula, A2=(date(1850, 3, 11) - date(1899, 12, 30)).days) == pytest.approx(30)


def test_a_date_with_no_year_may_have_any_year_in_the_spreadsheet():
    formula = spreadsheet_formula(analysed({"x": ["20-Dec", "30-Dec", "9-Jan", "19-Jan"], "y": [0, 10, 20, 30]}))
    days = [(each - date(1899, 12, 30)).days for each in (date(2027, 12, 25), date(2027, 1, 14))]
    assert [compute(formula, A2=day) for day in days] == pytest.approx([5, 25])


def test_a_time_after_midnight_follows_the_evening():
    formula = spreadsheet_formula(analysed({"x": ["22:00", "23:00", "00:00", "01:00", "02:00"], "y": [0, 1, 2, 3, 4]}))
    assert [compute(formula, A2=hour / 24) for hour in (22.5, 1.5)] == pytest.approx([0.5, 3.5])


def test_months_as_categories_are_known_by_name_and_by_number():
    formula = spreadsheet_formula(
        analysed({"x": ["Jan", "Feb", "Mar", "Apr"], "y": [9, 19, 11, 21]}, categorical=("x",))
    )
    assert [compute(formula, A2=each) for each in ("Feb", 2)] == pytest.approx([19, 19])


def test_categories_that_differ_in_case_are_told_apart():
    formula = spreadsheet_formula(analysed({"x": ["AA", "Aa", "aa"] * 2, "y": [9, 19, 29, 11, 21, 31]}))
    assert [compute(formula, A2=each) for each in ("AA", "Aa", "aa")] == pytest.approx([10, 20, 30])


def test_spellings_that_count_as_one_compute_as_one_and_a_stranger_gives_an_error():
    soils = ["clay", "clay", "sand", "sand", "Sand", "sand."]
    formula = spreadsheet_formula(analysed({"x": soils, "y": [9, 11, 19, 21, 18, 22]}))
    assert [compute(formula, A2=each) for each in soils] == pytest.approx([10, 10, 20, 20, 20, 20])
    with pytest.raises(ZeroDivisionError):
        compute(formula, A2="loam")


def test_numbers_as_categories_are_compared_as_numbers():
    formula = spreadsheet_formula(analysed({"x": ["5%", "10%"] * 2, "y": [9, 19, 11, 21]}, categorical=("x",)))
    assert [compute(formula, A2=each) for each in (0.05, 0.1)] == pytest.approx([10, 20])


def test_it_follows_the_tables_decimal_comma():
    table = read_pasted("x;y\n1,5;2,125\n2,5;2,625\n4,5;3,625\n")
    assert compute(spreadsheet_formula(analyse(new_project(table))), ",", A2=3.5) == pytest.approx(3.125)


def test_one_too_long_for_excel_is_refused():
    names = [f"site {chr(97 + at // 26)}{chr(97 + at % 26)}" for at in range(300)]
    with pytest.raises(Refusal, match="8,192"):
        spreadsheet_formula(analysed({"x": names * 2, "y": np.sqrt(np.arange(600))}))


@pytest.mark.parametrize(("decimal", "separator"), [(".", ","), (".", ";"), (",", ";")], ids=["US", "Swiss", "German"])
def test_arguments_are_parted_as_the_tables_cells_are(decimal, separator):
    text = "x|y\nAA|9.5\nAa|19.5\naa|29.5\nAA|11.5\nAa|21.5\naa|31.5\n".replace(".", decimal).replace("|", separator)
    formula = spreadsheet_formula(analyse(new_project(read_pasted(text))))
    assert f'EXACT(A2{separator}"Aa")' in formula
    assert compute(formula, decimal, separator, A2="Aa") == pytest.approx(20.5)
