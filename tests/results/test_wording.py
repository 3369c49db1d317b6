import math
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.prediction.cases import read_case
from slr_desktop.project.edits.changes import rename_column
from slr_desktop.results import sections
from slr_desktop.results.formats.as_text import as_text, spreadsheet_rows, tab_separated
from slr_desktop.results.tables import check_tables, statistics_tables
from slr_desktop.results.tables.result_table import Paragraph
from slr_desktop.results.wording.answers import prediction_answer, solution_answer, typed_solution
from slr_desktop.results.wording.equation import equation, latex
from slr_desktop.results.wording.glossary import explain
from slr_desktop.results.wording.meaning import meaning
from slr_desktop.results.wording.spreadsheet_formula import spreadsheet_formula
from slr_desktop.support.formatting import number, percent
from tests.support import analysed, dated_frame, mixed_frame, project_of


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (47_211.4, "47,211"),
        (5_618_498.4, "5,618,498"),
        (-0.0123456, "−0.012346"),
        (1.2e-12, "1.2e-12"),
        (-1e15, "−1e15"),
        (99_999.7, "100,000"),
        (-0.0, "0"),
        (math.nan, "–"),
    ],
)
def test_numbers(value, text):
    assert number(value) == text


def test_a_share_short_of_the_whole_is_not_100_percent():
    assert [percent(each) for each in (0.123, 0.9987, 1)] == ["12%", "99.9%", "100%"]


@given(
    st.integers(0, 1000), st.sampled_from([0, 2000, 1.7e9]), st.sampled_from([{}, {"degree": 3}, {"logged": ("y",)}])
)
def test_the_equation_worked_by_hand_gives_the_prediction_shown(seed, shift, settings):
    frame = mixed_frame(seed, 20)
    x = shift + 7
    analysis = analyse(project_of(frame.assign(x=frame.x + shift), inputs={"x": x}, **settings))
    python = (
        equation(analysis).partition("= ")[2].translate(str.maketrans({"×": "*", "−": "-", "²": "**2", "³": "**3"}))
    )
    by_hand = eval(python, {"x": x, "exp": math.exp})
    assert number(by_hand) == prediction_answer(analysis, read_case(analysis, {"x": str(x)})).value


def test_rounding_noise_is_not_a_coefficient():
    assert equation(analysed({"x": [0.1, 0.2, 0.3, 0.4], "y": [0.2, 0.4, 0.7, 0.8]})) == "y = 2.1 × x + 0"


def test_latex_takes_a_logarithm_back():
    analysis = analysed({"x": [1, 2, 3], "y": np.exp([1, 3, 5])}, logged=("y",))
    assert latex(analysis) == r"\text{y} = \exp\left(2 \cdot \text{x} - 1\right)"


@pytest.mark.parametrize(("shift", "is_said"), [(0, True), (-12, False)])
def test_a_negative_prediction_gets_a_caution_unless_some_rows_are_negative(shift, is_said):
    analysis = analysed({"x": [1, 2, 3, 4], "y": shift + np.array([40, 31, 19, 10])})
    cautions = prediction_answer(analysis, read_case(analysis, {"x": "9"})).cautions
    assert ("No fitted row has a negative y, so the fit may not hold here." in cautions) == is_said


def test_latex_writes_powers_and_functions():
    assert r"1 \cdot \text{x}^{2}" in latex(analysed({"x": [-2, -1, 1, 3], "y": [5, 2, 2, 10]}, degree=2))
    assert r"[\mathrm{month}(\text{d}) = \text{Feb" in latex(analysed(dated_frame(), "d", season="month"))


@pytest.mark.parametrize(("x", "words"), [(1e12, "after year 9999"), (-1e12, "before year 1")])
def test_a_date_beyond_the_calendar_says_at_which_end(x, words):
    assert analysed(dated_frame(rows=5), "d").design.predictors[0].describe(x) == words


@pytest.mark.parametrize(("option", "lacking"), [("--weights", "weight"), ("--uncertainty", "uncertainty")])
def test_one_case_has_no_range_without_its_weight(option, lacking):
    analysis = analysed(mixed_frame(), "x", option, "w")
    cautions = prediction_answer(analysis, read_case(analysis, {"x": "5"})).cautions
    assert cautions == [f"The range for one case needs that case's {lacking}."]


def test_a_second_solution_is_named():
    analysis = analysed({"x": [0, 1, 2, 3, 4], "y": [4, 1, 0, 1, 4]}, degree=2, solve="1")
    answer = solution_answer(analysis, 0, typed_solution(analysis, 0))
    other = {"1": "3", "3": "1"}[answer.value]
    assert answer.cautions == [f"The curve has more than one answer: it also gets there at x = {other}."]


FIVE_SLOPES = {"x": [0, 1] * 5, "g": list("aabbccddee"), "y": [0, 2, 0, 5, 0, -1, 0, 3, 0, 4]}


@pytest.mark.parametrize(
    ("frame", "predictors", "options", "words"),
    [
        (FIVE_SLOPES, "xg", "--cross x g", "y tends to be from 1 lower for c to 5 higher for b."),
        (mixed_frame(), "xzw", "--cross x z --cross x w --cross z w", "The slope of y along x depends on z and w."),
        (
            mixed_frame().assign(h=["no", "yes"] * 30),
            "gh",
            "",
            "Each term is that group's difference from the baseline of its column.",
        ),
        (
            {"x": ["10%", "20%", "30%"], "y": [1, 21, 41]},
            "x",
            "",
            "When x is 1 percentage point higher, y tends to be 2",
        ),
    ],
)
def test_the_meaning_of_less_usual_models(frame, predictors, options, words):
    assert words in meaning(analysed(frame, predictors, *options.split()))


def test_a_tab_in_a_name_is_printed_as_a_space():
    assert as_text([Paragraph("net\tprice")]) == "net price"


def test_names_stay_text_in_latex_formulas_and_the_clipboard():
    project = project_of(mixed_frame().replace({"b": 'b"&x'}).assign(y=lambda each: -each.y), "xg")
    analysis = analyse(rename_column(project, 0, r"=\input{a}_%"))
    assert r"\text{=\textbackslash{}input\{a\}\_\%}" in latex(analysis)
    assert '="b""&x")' in spreadsheet_formula(analysis)
    cells = re.split("[\t\n]", tab_separated(spreadsheet_rows(statistics_tables.coefficient_table(analysis), ".")))
    assert r"'=\input{a}_%" in cells
    assert any(re.fullmatch(r"-[\d.]+", cell) for cell in cells)


def test_dates_say_what_they_count_from():
    days = pd.date_range("2024-03-01", periods=10, freq="7D")
    analysis = analysed({"x": days, "y": 80 - 3.5 * np.arange(10)})
    assert equation(analysis) == "y = −0.5 × x + 80, with x in days since 2024-03-01"
    assert meaning(analysis) == "One day later, y tends to be 0.5 lower."


def test_the_uncentred_r2_is_labelled_and_every_statistic_explained():
    analysis = analysed(mixed_frame(), "xz", through_origin=True)
    assert statistics_tables.model_table(analysis).header[0] == "R² (uncentred)"
    shown = [
        *sections.statistics(analysed(mixed_frame(), "xz")),
        check_tables.checks_table(analysis),
        check_tables.unseen_table(analysis),
    ]
    assert [name for table in shown for name in table.header if not explain(name)] == []
