"""The tables that set models side by side. The tables of data are synthetic."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.formula.api as smf

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.improve.improve import improvement
from slr_desktop.project.edits.improving import keep_model
from slr_desktop.results.tables import check_tables, compare_tables
from slr_desktop.results.wording.improving import improvement_notes
from slr_desktop.results.wording.model_words import model_in_words
from tests.support import analysed, figure, mixed_frame, project_of, table_of

FRAME = mixed_frame()


def left_out_miss(formula, frame):
    return np.abs(smf.ols(formula, frame).fit().get_influence().resid_press).mean()


def test_models_of_different_rows_are_compared_on_those_that_they_share():
    frame = FRAME.assign(z=FRAME.z.mask(FRAME.index < 10))
    project = keep_model(project_of(frame)).with_model(project_of(frame, "xz").model)
    table = compare_tables.kept_table(analyse(project))
    both = left_out_miss("y ~ x + z", frame[10:])
    assert [[figure(cell) for cell in row[1:4]] for row in table.rows] == [
        pytest.approx([60, left_out_miss("y ~ x", frame), left_out_miss("y ~ x", frame[10:])], rel=5e-3),
        pytest.approx([50, both, both], rel=5e-3),
    ]
    assert table.note == "They fit different rows, so compare them on the 50 rows that they share."


def test_a_kept_model_that_no_longer_fits_says_why():
    project = keep_model(project_of(FRAME, "z")).with_model(project_of(FRAME).model)
    table = compare_tables.kept_table(analyse(replace(project, table=table_of(**FRAME.assign(z=1)))))
    assert table.rows[0][0].startswith("y from z. z is 1 in every fitted row")
    assert table.rows[0][1:3] == ["–", "–"]


def test_improve_says_what_it_did_with_each_column_and_what_that_costs():
    z = FRAME.z.mask(FRAME.index < 3)
    frame = FRAME[["x", "w"]].assign(z=z, same=1, copy=FRAME.y + FRAME.w / 1000, y=FRAME.y)
    analysis = analysed(frame)
    found = improvement(analysis)
    columns, steps = compare_tables.columns_table(analysis, found), compare_tables.step_tables(analysis, found)[-2]
    buttons = {columns.rows[at][0]: action.label for at, action in columns.actions.items()}
    assert {name: use for name, use, _ in columns.rows} == {
        "x": "used",
        "w": "not needed",
        "z": "used",
        "same": "never varies",
        "copy": "all but gives the answer away",
    }
    assert buttons == {"x": "Bar", "w": "Bar", "z": "Bar", "copy": "Allow"}
    assert improvement_notes(found) == ["Improve passed over copy as all but the answer. --allow lets one in."]
    assert steps.note == "That leaves out the 3 rows with no z. Every step is scored on the others."
    assert (steps.rows[0][-1], steps.actions[1].label) == ("in use", "Stop here")


def test_a_shape_that_wins_by_a_far_row_is_doubted():
    frame = FRAME.assign(x=[60, *FRAME.x[1:]])
    assert "Far-off rows sway this comparison, so check those first." in check_tables.shapes_table(analysed(frame)).note


@pytest.mark.parametrize(
    ("stated_as", "weights"),
    [("variance", "1/w"), ("percent", "1/σ², with w as a percent of each value"), ("standard", "1/σ², with σ from w")],
)
def test_a_model_names_the_weights_that_its_uncertainties_give(stated_as, weights):
    model = project_of(FRAME, uncertainty="w", uncertainty_as=stated_as).model
    assert model_in_words(model) == f"y from x; weighted by {weights}"


def test_improve_says_when_it_has_not_searched_every_column():
    analysis = analysed({"x": range(9), "y": FRAME.y[:9], **{f"c{n}": 1 for n in range(200)}}, "x", "--no-stack")
    note = compare_tables.columns_table(analysis, improvement(analysis)).note
    assert note.endswith("Only the first 200 columns are searched.")
