import io

import numpy as np
import pandas as pd
import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.improve.columns import Obstacle, examine
from slr_desktop.data.reading.sources import read_again, read_file, read_pasted
from slr_desktop.data.table import editing
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.reshaping.stacking import stack_in_force, unstacked
from slr_desktop.files.project_format.project_file import load_project, open_any, save_project
from slr_desktop.project.edits import changes, reshaping
from slr_desktop.project.edits.model_changes import choose_columns
from slr_desktop.project.sharing import ReportChoices, Sharing
from slr_desktop.support.errors import Refusal

CONC = np.array([0, 1, 2, 4, 6, 8, 10.0])
READINGS = (0.01 + 0.1 * CONC + np.random.default_rng(1).normal(0, 0.008, (3, 7))).round(4)
YEARS = "Country,2018,2019,2020,2021\nAland,1,2,4,5\nBorduria,10,..,14,15\nCarpania,7,6,4,3\n"  # synthetic


def wide(names=("Abs 1", "Abs 2", "Abs 3"), readings=READINGS, **after):
    frame = pd.DataFrame(np.column_stack([CONC, *readings[: len(names)], *after.values()]))
    return frame.set_axis(["Conc", *names, *after], axis="columns").to_csv(index=False)


def opened(text):
    return reshaping.opened_project(read_pasted(text))


def shown(table):
    return [table.names, *([column.show(row) for column in table.columns] for row in range(len(table)))]


@pytest.mark.parametrize(
    ("names", "response"),
    [
        (("Abs 1", "Abs 2", "Abs 3"), "Abs"),
        (("OD_a", "OD_b"), "OD"),
        (("Abs", "Abs", "Abs"), "Abs"),
        (("Abs", "Abs.1", "Abs.2"), "Abs"),
        (("Trial 1 (s)", "Trial 2 (s)", "Trial 3 (s)"), "reading (s)"),
        (("Abs", "", ""), "Abs"),
        (("A", "B", "C"), "reading"),
        (("Area rep1", "Area rep2"), "Area"),
        (("Signal (mV)", "Signal (mV)"), "Signal (mV)"),
    ],
)
def test_replicates_are_stacked_and_fitted_together(names, response):
    project = opened(wide(names, Mean=READINGS[: len(names)].mean(axis=0), SD=READINGS.std(axis=0)))
    assert project.model.columns == [response, "Conc"]
    line = np.polyfit(np.tile(CONC, len(names)), READINGS[: len(names)].ravel(), 1)
    assert analyse(project).fit.raw == pytest.approx(line[::-1])


@pytest.mark.parametrize(
    "text",
    [
        wide(("Test 1", "Test 2"), Final=READINGS[2]),
        wide(("x1", "x2"), y=READINGS[2]),
        wide(("Abs 1", "Abs 2"), purity=CONC**2),
        wide(("Abs 260", "Abs 280")),
        wide(("Week 1", "Week 2", "Week 3")),
        wide(readings=READINGS * [[1], [1.2], [1.4]]),
        wide(readings=READINGS + np.array([[0], [0.06], [0.12]])),
        wide(readings=np.random.default_rng(0).uniform(0, 1, (3, 7))),
        wide(readings=READINGS[[0, 0, 0]]),
        YEARS,
    ],
    ids=["tests", "inputs", "outcome", "wavelengths", "weeks", "gains", "offsets", "unrelated", "copies", "years"],
)
def test_other_counted_columns_are_left_alone(text):
    assert opened(text).table.reshaping == ()


def test_unstacking_gives_back_every_cell_with_the_edits_made_since():
    text = wide().replace(f"{READINGS[1, 2]}", "spilt").replace(f"{READINGS[2, 4]}", "")
    project = opened(text)
    assert len(project.table) == 21
    assert shown(reshaping.unstack(project).table) == shown(read_pasted(text))
    project = changes.with_table(project, editing.write_cells(project.table, [4], 2, [["0.5"]]))
    project = changes.rename_column(changes.delete_rows(project, np.arange(21) == 3), 2, "A540")
    back = reshaping.unstack(changes.set_excluded(project, np.arange(20) == 19, True))
    assert shown(back.table)[2] == ["1", "", "0.5", str(READINGS[2, 1])]
    assert back.rows.excluded.tolist() == [6]
    assert reshaping.stack_columns(back, ["Abs 1", "Abs 2"]).rows.excluded.tolist() == [12, 13]


def test_a_reload_stacks_again_and_takes_in_a_new_replicate(write, tmp_path):
    save_project(open_any(write(wide(("Abs 1", "Abs 2")))), tmp_path / "p.slr")
    project = load_project(tmp_path / "p.slr")
    write(wide())

    def reloaded(project):
        return changes.with_reread_table(project, read_again(project.table.origin, project.table.origin.options))

    assert reloaded(project).table["Abs"].cells().numbers.tolist() == READINGS.T.ravel().tolist()
    assert reloaded(reshaping.unstack(project)).table.names == ["Conc", "Abs 1", "Abs 2", "Abs 3"]
    write("Conc,Signal\n1,2\n2,3\n3,5\n")
    assert "were not stacked" in reloaded(project).table.origin.remarks[0]


def test_the_command_line_stacks_unless_it_names_the_columns_of_the_file(write, fit_json):
    path = write(wide(Mean=READINGS.mean(axis=0)))

    def rows(*options):
        return fit_json(path, *options)["rows"]["train"]

    assert "taken as replicates" in fit_json(path)["notices"][0]
    assert [rows(), rows("--y", "Abs", "--x", "Conc"), rows("--y", "Abs 1", "--y", "Abs 3")] == [21, 21, 14]
    assert {rows("--no-stack"), rows("--y", "Abs 3"), rows("--y", "Mean"), rows("--x", "#2")} == {7}
    assert fit_json(path, "--test-file", path)["rows"]["test"] == 21


def test_a_column_that_stacking_repeats_is_not_fitted_without_a_warning():
    project = choose_columns(opened(wide(Mean=READINGS.mean(axis=0))), "Mean", ("Conc",))
    (warning,) = [each for each in notices(analyse(project)) if each.is_warning]
    assert "counts 3 times" in warning.text
    assert analyse(warning.remedy.change(project)).fit.rows == 7


def test_improve_passes_over_replicates():
    project = opened(wide(Mean=READINGS.mean(axis=0)))
    assert [examine(analyse(project), project)[name] for name in ("replicate", "Mean")] == [Obstacle.REPLICATE] * 2
    project = reshaping.unstack(project)
    assert examine(analyse(project), project)["Abs 2"] is Obstacle.REPLICATE


def test_stacked_years_match_a_melt_and_get_a_line_each(write, fit_json):
    project = opened(YEARS)
    (offer,) = [each for each in notices(analyse(project)) if "are years" in each.text]
    stacked = offer.remedy.change(project)
    long = pd.read_csv(io.StringIO(YEARS), na_values="..").melt("Country").sort_values("Country", kind="stable")
    assert stacked.table.names == ["Country", "year", "value"]
    np.testing.assert_array_equal(stacked.table["value"].cells().numbers, long.value)
    np.testing.assert_array_equal(stacked.table["year"].cells().numbers, long.variable.astype(float))
    assert shown(reshaping.unstack(stacked).table) == shown(project.table)
    result = fit_json(write(YEARS), "--stack", "2018..2021", "--predict", "year=2022", "--predict", "Country=Aland")
    assert result["prediction"]["value"] == pytest.approx(np.polyval(np.polyfit(range(4), [1, 2, 4, 5], 1), 4))


def test_transposing_twice_gives_the_table_back(write, fit_json):
    project = opened(YEARS)
    turned = reshaping.transpose(project)
    assert shown(turned.table)[:2] == [["year", "Aland", "Borduria", "Carpania"], ["2018", "1", "10", "7"]]
    assert shown(read_again(turned.table.origin, turned.table.origin.options)) == shown(turned.table)
    back = reshaping.transpose(turned).table
    assert (shown(back), back.reshaping) == (shown(project.table), ())
    assert fit_json(write(YEARS), "--transpose", "--y", "Carpania")["coefficients"][1]["estimate"] == pytest.approx(
        -1.4
    )


def test_transposing_keeps_what_was_typed_for_the_report():
    sharing = Sharing(is_grey=True, report=ReportChoices(title="Lab 3", notes="Taken in the rain."))
    assert reshaping.transpose(opened(YEARS).with_sharing(sharing)).sharing == sharing


def test_transposed_years_stay_numbers_beside_a_column_of_codes():
    project = opened("Name,Code,2018,2019,2020,2021\nAland,AL,1,2,4,5\nBorduria,BO,10,13,14,15\n")
    turned = reshaping.transpose(project)
    assert analyse(choose_columns(turned, "Aland", ("year",))).fit.raw[1] == pytest.approx(1.4)
    assert shown(reshaping.transpose(turned).table) == shown(project.table)


def test_stacked_months_are_a_number_called_month():
    project = reshaping.stack_columns(opened("Shop,Jan,Feb,Mar\nA,1,2,4\nB,3,5,6\n"), ["Jan", "Feb", "Mar"])
    assert project.table["month"].cells().numbers.tolist() == [1, 2, 3, 1, 2, 3]


def test_transposing_keeps_dates_percentages_and_decimal_commas(write):
    table = read_file(write("site;day;share;mass\nA;2024-01-05;5%;1,25\nB;2024-02-07;7%;2,5\n"))
    turned = reshaping.transpose(changes.new_project(table))
    assert shown(reshaping.transpose(turned).table) == shown(table)


def test_what_is_too_large_is_refused_before_any_row_is_visited():
    table = read_pasted(wide())
    vast = table.edited(column.holding(Cells.empty(20_000_000)) for column in table.columns)
    project = changes.Project(vast)
    with pytest.raises(Refusal, match="limit is 100,000,000"):
        reshaping.stack_columns(project, ["Abs 1", "Abs 2"])
    with pytest.raises(Refusal, match="Up to 2,000 rows"):
        reshaping.transpose(project)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--stack", "Abs 1"], "two or more"),
        (["--y", "Abs 1", "--y", "#2"], "twice"),
        (["--stack", "Abs 1..Abs 9"], "no one column"),
    ],
)
def test_refusals(write, slr, options, words):
    status, _, errors = slr("fit", write(wide()), *options)
    assert (status, words in errors) == (1, True)


def test_columns_in_different_units_are_not_stacked():
    project = opened("x,a,b\n1,5 kg,3 g\n2,6 kg,4 g\n3,8 kg,9 g\n")
    with pytest.raises(Refusal, match="different units"):
        reshaping.stack_columns(project, ["a", "b"])
    assert stack_in_force(project.table) is None


def test_unstacking_says_what_stands_in_its_way():
    table = opened(wide()).table
    step = stack_in_force(table)
    label = table.position(step.label)
    obstacles = {
        "The table has no stacked columns.": read_pasted(wide()),
        "Unstacking needs the name Abs 2. Rename that column first.": editing.rename_column(table, 0, "Abs 2"),
        "must be Abs 1, Abs 2 or Abs 3. Correct that in row 2.": editing.write_cells(table, [1], label, [["7"]]),
    }
    for message, edited in obstacles.items():
        with pytest.raises(Refusal, match=message):
            unstacked(edited)
