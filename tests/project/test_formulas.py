import contextlib
import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slr_desktop.analysis.analyse import analyse
from slr_desktop.data.table.editing import write_cells
from slr_desktop.project.edits import changes
from slr_desktop.project.edits.changes import new_project
from slr_desktop.project.edits.row_changes import set_formula
from slr_desktop.results.wording.spreadsheet_formula import spreadsheet_formula
from slr_desktop.support.errors import Refusal
from tests.support import table_of

NAN = math.nan
TABLE = table_of(
    **{
        "a": [4, 9, -1],
        "b": [2, 0, None],
        "T (s)": [1.5, 2, 3],
        "odd]name": [1, 2, 4],
        "day": ["2024-02-29 23:30", "1969-12-31 00:00", "2027-01-03 12:00"],
        "lap": ["0:04:30", "1:00:00", "0:00:45"],
        "name": ["Royal Enfield Classic", " Honda  CB", None],
    }
)
PROJECT = new_project(TABLE)


def shown(project, name="c"):
    return [project.full_table[name].show(row) for row in range(3)]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("a + b * 3", [10, 9, NAN]),
        ("=(A + b) × 3", [18, 27, NAN]),
        ("a - b - 1", [1, 8, NAN]),
        ("a / b / 2", [1, NAN, NAN]),
        ("-a ^ 2", [-16, -81, -1]),
        ("2 ** b ^ 2", [16, 1, NAN]),
        ("a ^ -1", [0.25, 1 / 9, -1]),
        ("sqrt(a) + ABS(a)", [6, 12, NAN]),
        ("ln(b) + log10(100) + exp(0)", [math.log(2) + 3, NAN, NAN]),
        ("[T (s)]^2 * 1,5", [3.375, 6, 13.5]),
        ("[odd]]name] * 1e3", [1000, 2000, 4000]),
        ("year(day) * 100 + month(day)", [202402, 196912, 202701]),
        ("day(day) * 100 + hour(day)", [2923, 3100, 312]),
        ("quarter(day) * 10 + weekday(day)", [14, 43, 17]),
        ("(day + 1.5) - day", [1.5] * 3),
        ("minutes(lap / a)", [1.125, 60 / 9, -0.75]),
    ],
)
def test_values(formula, expected):
    column = set_formula(PROJECT, "c", formula).full_table["c"]
    assert column.cells().numbers.tolist() == pytest.approx(expected, nan_ok=True)
    assert [column.cell(row)[0] for row in range(3)] == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("word(name)", ["Royal", "Honda", ""]),
        ("word(name; 3)", ["Classic", "", ""]),
        ("word(name, -1)", ["Classic", "CB", ""]),
    ],
)
def test_words(formula, expected):
    project = set_formula(PROJECT, "c", formula)
    assert shown(project) == [each or "" for each in project.full_table["c"].cells().text().to_pylist()] == expected


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("", "Type a formula"),
        ("a +", "ends where"),
        ("(a + b", "never closed"),
        ("[T (s) * 2", "square bracket is never closed"),
        ("2 a", "missing before “a”"),
        ("a + nothing", "no column called “nothing”"),
        ("log(a)", "ln or log10"),
        ("sqrt(a, b)", "takes one number"),
        ("year(a)", "takes one date"),
        ("day * 2", "part of a date"),
        ("lap + 1", "minutes"),
        ("name + 1", "only a word"),
        ("word(name, a)", "which word"),
        ("a * 1,000", "1000 or 1.000"),
        ("a * 1e999", "too large"),
        ("3 + 4", "must use a column"),
        ("c + 1", "circle"),
        ("a+" * 300 + "a", "500 characters"),
        ("(" * 200 + "a" + ")" * 200, "nested"),
        ("__import__('os').system('x')", "no function"),
        ("a.real", "no column called"),
        ("a if b else 1", "missing before"),
    ],
)
def test_a_bad_formula_gets_its_reason(formula, message):
    with pytest.raises(Refusal, match=message):
        set_formula(PROJECT, "c", formula)


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from([*"ab+-*/^(),[] 0", "1.5", "day", "lap", "name", "word(", "ln(", "year(", "hours("]),
        max_size=12,
    )
)
def test_any_text_gives_values_or_a_reason(pieces):
    with contextlib.suppress(Refusal):
        project = set_formula(PROJECT, "", "".join(pieces))
        column = project.full_table.columns[-1]
        assert not np.isinf(column.cells().numbers).any()
        assert len(shown(project, column.name)) == 3


def test_it_follows_edits_and_renames_through_a_chain():
    project = set_formula(set_formula(PROJECT, "half", "A / 2"), "c", "half + [T (s)]")
    project = changes.rename_column(changes.rename_column(project, 0, "new a"), 7, "a")
    project = replace(project, table=write_cells(project.table, [0], 0, [["10"]]))
    assert [each.text for each in project.rows.computed] == ["[new a] / 2", "a + [T (s)]"]
    assert shown(changes.delete_rows(changes.insert_row(project, 1), np.array([False, False, False, True]))) == [
        "6.5",
        "",
        "6.5",
    ]


def test_a_circle_through_other_columns_and_the_loss_of_a_source_are_refused():
    project = set_formula(set_formula(PROJECT, "half", "a / 2"), "c", "half + 1")
    with pytest.raises(Refusal, match="circle"):
        set_formula(project, "half", "c * 2", instead_of="half")
    with pytest.raises(Refusal, match="half is computed from a"):
        changes.delete_column(project, 0)


def test_a_formula_whose_source_is_gone_after_a_reload_says_so():
    project = changes.choose_columns(set_formula(PROJECT, "c", "a / 2"), "T (s)", ("c",))
    with pytest.raises(Refusal, match=r"formula of c no longer works.*no column called “a”"):
        analyse(changes.with_reread_table(project, table_of(**{"T (s)": [1, 2, 3], "q": [4, 5, 7]})))


def test_a_long_chain_that_doubles_at_each_link_is_quick_and_too_long_for_a_formula():
    project = set_formula(PROJECT, "c0", "a + a")
    for link in range(1, 60):
        project = set_formula(project, f"c{link}", f"c{link - 1} + c{link - 1}")
    assert project.full_table["c59"].cell(0)[0] == 4 * 2**60
    with pytest.raises(Refusal, match="8,192"):
        spreadsheet_formula(analyse(changes.choose_columns(project, "T (s)", ("c59",))))


def test_new_rows_and_the_prediction_give_what_a_column_is_made_from(write, slr, fit_json, tmp_path):
    table = write("year,price\n2000,10\n2001,13\n2002,14\n2003,17\n")
    options = ("--compute", "age=2027-year", "--y", "price", "--x", "age")
    assert fit_json(table, *options, "--predict", "year=2010")["prediction"]["value"] == pytest.approx(32.2)
    assert "what it is made from: year" in slr("fit", table, *options, "--predict", "age=17")[2]
    slr("predict", table, write("Year\n2010\n", "new.csv"), *options, "-o", tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv")["predicted price"][0] == pytest.approx(32.2)
