"""Improve, on synthetic tables whose true equation is known."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.design.other_tables import plain_values
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.improve.columns import Obstacle
from slr_desktop.analysis.improve.improve import improvement
from slr_desktop.analysis.improve.kept import comparison
from slr_desktop.analysis.improve.offers import offers
from slr_desktop.analysis.improve.searcher import Searcher
from slr_desktop.analysis.improve.step_words import changes_in_words
from slr_desktop.analysis.prediction.predict import fitted_values
from slr_desktop.analysis.statistics.unseen import typical_miss
from slr_desktop.cli.commands import main
from slr_desktop.files.project_format.project_file import open_any, save_project
from slr_desktop.project.edits import changes
from slr_desktop.project.edits.improving import keep_model, set_barred, take_step
from slr_desktop.results.tables.check_tables import shapes_table
from slr_desktop.results.wording.improving import proposals
from slr_desktop.results.wording.model_words import model_in_words
from tests.support import analysed, project_of, table_of


def inputs(rows, seed=0):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({name: random.uniform(1, 10, rows) for name in ("x", "z", "idle")})
    return frame.assign(g=random.choice(list("abc"), rows)), random.normal(0, 1, rows)


def power_law(rows=300, seed=0):
    frame, noise = inputs(rows, seed)
    return frame.assign(y=5 * frame.x**1.7 * np.exp(-0.2 * frame.z + 0.1 * noise))


def best(frame, *options, predictors=("x",)):
    found = improvement(analysed(frame, predictors, *options)).best
    return model_in_words(found.model) if found else None


@pytest.mark.parametrize(
    ("truth", "expected"),
    [
        (lambda f, e: 5 * f.x**1.7 * np.exp(-0.2 * f.z + 0.1 * e), "ln(y) from ln(x) and z"),
        (lambda f, e: e - (f.x - 5.5) ** 2, "y from x to degree 2"),
        (lambda f, e: e - f.x * f.z, "y from x, z and x × z"),
        (lambda f, e: e + f.x - 9 * (f.g == "b"), "y from x and g"),
        (lambda f, e: e - f.x * (1 + 2 * (f.g == "b")), "y from x, g and x × g"),
        (lambda f, e: e - 4 * f.z, "y from z"),
    ],
)
def test_it_finds_the_equation_that_made_the_table(truth, expected):
    frame, noise = inputs(300)
    assert best(frame.assign(y=truth(frame, noise))) == expected


def test_it_leaves_nine_in_ten_straight_lines_alone():
    changed = []
    for seed in range(60):
        frame, noise = inputs([10, 20, 50, 300][seed % 4], seed)
        changed.append(best(frame.assign(y=20 + 2 * frame.x + noise * [1, 3, 2][seed % 3])) is not None)
    assert np.mean(changed) <= 0.1


def test_it_undoes_an_overfitted_curve():
    frame, noise = inputs(18)
    assert best(frame[["x"]].assign(y=frame.x - 20 + noise), "--degree", 9) == "y from x"


def test_the_quoted_error_is_what_fresh_rows_give_and_left_out_rows_alone_would_flatter():
    quoted, flattered, real = [], [], []
    for seed in range(12):
        random = np.random.default_rng(seed)
        frame = pd.DataFrame(random.normal(size=(2050, 25)), columns=["x", *(f"v{chr(97 + n)}" for n in range(24))])
        frame["y"] = frame.x + 2 * frame.va + random.normal(size=2050)
        project = project_of(frame[:50])
        suggestion = improvement(analyse(project)).best
        used = analyse(take_step(project, suggestion.model))
        fresh = [frame[name][50:].to_numpy() for name in used.model.predictors]
        real.append(np.abs(fitted_values(used, fresh) - frame.y[50:]).mean())
        quoted.append(suggestion.error)
        flattered.append(suggestion.error / suggestion.model.flattery)
        assert typical_miss(used) == pytest.approx(suggestion.error)
    assert np.mean(quoted) == pytest.approx(np.mean(real), rel=0.1)
    assert np.mean(flattered) < 0.95 * np.mean(real)


def test_test_rows_play_no_part():
    frame = power_law()
    honest = analysed(frame, test_percent=25)
    spoiled = frame.copy()
    spoiled.loc[honest.data.rows.indexes(RowSet.TEST), "y"] *= 50
    first, second = (improvement(each).more_columns for each in (honest, analysed(spoiled, test_percent=25)))
    assert (first.model, first.error) == (second.model, second.error)


def test_nor_do_the_new_test_rows_that_a_gappy_column_brings():
    frame = power_law()
    project = project_of(frame.assign(z=frame.z.mask(frame.index % 10 == 0)), test_percent=25)
    searcher = Searcher(analyse(project), project.model)
    found = searcher.clear_of_test_rows(searcher.find(searcher.usable()))
    tested = analyse(take_step(project, found.model)).data.rows.indexes(RowSet.TEST)
    assert "z" in found.model.predictors
    assert set(searcher.table_rows[found.rows]).isdisjoint(tested)


def test_no_step_on_the_way_is_tested_on_rows_that_chose_it():
    frame, noise = inputs(400)
    frame = frame.assign(y=frame.x + 3 * frame.z + frame.idle + noise - 40)
    project = project_of(frame.assign(z=frame.z.mask(frame.index == 0), idle=frame.idle.mask(frame.index < 3)))
    assert [step.words for step in improvement(analyse(project)).best.steps[1:]] == ["Add z", "Add idle"]
    steps = improvement(analyse(project.with_split(percent=25))).best.steps
    assert [step.words for step in steps[1:]] == ["Add z and idle"]


def test_a_model_that_is_found_again_is_still_the_one_in_use():
    frame = power_law(60)
    taken = project_of(frame, (), "--improve")
    for allowance in (1, 1.2):
        project = take_step(taken, replace(taken.model, flattery=allowance))
        analysis = analyse(project)
        assert improvement(analysis).best.steps[-1].model == project.model
        assert offers(analysis) == []


def test_a_gappy_column_is_compared_on_the_same_rows_and_its_cost_is_said():
    frame = power_law()
    gappy = frame.assign(z=frame.z.mask(frame.index % 4 == 0))
    analysis = analysed(gappy)
    suggestion = improvement(analysis).more_columns
    assert suggestion.error_before == pytest.approx(typical_miss(analysed(gappy.dropna())))
    assert "leaves out the 75 rows with no z" in proposals(analysis)[-1].text


def test_a_gappy_column_that_gains_less_than_it_costs_is_not_used():
    frame, noise = inputs(400)
    weak = frame.assign(y=frame.x + 0.25 * frame.z + noise - 20)
    assert best(weak) == "y from x and z"
    assert best(weak.assign(z=weak.z.mask(weak.index % 2 == 0))) is None


def test_it_passes_over_what_cannot_predict():
    frame = power_law().sort_values("y", ignore_index=True)
    frame = frame.assign(id=frame.index + 1000, name=[f"item {chr(97 + n % 26)}x{n}y" for n in frame.index], one=1)
    frame = frame.assign(in_euros=frame.y * 0.9, rare=frame.z.where(frame.index % 9 == 0))
    found = improvement(analysed(frame, ("x",), "--compute", "half=y/2"))
    assert {name: why for name, why in found.columns.items() if why} == {
        "id": Obstacle.IDENTIFIER,
        "name": Obstacle.MANY_CATEGORIES,
        "one": Obstacle.CONSTANT,
        "in_euros": Obstacle.NEAR_COPY,
        "rare": Obstacle.MOSTLY_EMPTY,
        "half": Obstacle.FROM_THE_RESPONSE,
    }
    assert model_in_words(found.more_columns.model) == "ln(y) from ln(x) and z"


def test_it_asks_before_using_the_parts_of_a_total():
    frame, _ = inputs(100)
    project = project_of(frame.assign(y=frame.x + frame.z))
    question = proposals(analyse(project))[-1]
    assert question.text == "z all but gives y away. Will you know it before y?"
    assert improvement(analyse(project)).more_columns is None
    assert improvement(analyse(question.remedy.change(project))).more_columns.model.predictors == ("x", "z")


def test_a_barred_column_is_not_used_even_if_it_is_a_predictor():
    assert "z" not in best(power_law(), "--bar", "z")
    for predictors in (("x", "z"), ("z",)):
        assert project_of(power_law(), predictors, "--bar", "z", "--improve").model.predictors == ("x",)


@pytest.mark.parametrize("first", [1, 1900])
def test_it_never_takes_the_log_of_a_year(first):
    random = np.random.default_rng(0)
    year = first + random.integers(0, 40, 400)
    frame = {"year": year, "y": np.log(year - first + 1) - 9 + random.normal(0, 0.1, 400)}
    assert "ln(" not in best(frame, predictors=("year",))


def test_it_takes_no_log_that_a_row_outside_the_search_would_refuse():
    frame = power_law()
    frame.loc[analysed(frame, test_percent=20).data.rows.indexes(RowSet.TEST)[0], ["x", "y"]] = 0
    found = best(frame, "--test-percent", 20)
    assert "ln(x)" not in found
    assert "ln(y)" not in found


def test_it_uses_only_columns_that_the_test_file_has():
    frame = power_law()
    project = replace(project_of(frame), test_table=table_of(**frame[["x", "y"]][:20]))
    assert improvement(analyse(project)).columns["z"] is Obstacle.NOT_IN_THE_TEST_FILE


def test_it_finds_a_season_among_rows_that_share_their_dates():
    random = np.random.default_rng(0)
    day = pd.Series(pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 70, 500), unit="D"))
    frame = {"day": day, "y": 6 * (day.dt.day_of_week > 4) + random.normal(0, 1, 500)}
    assert best(frame, predictors=("day",)) == "y from day and the weekday"


def test_each_step_is_a_model_with_the_error_that_it_is_shown_with():
    project = project_of(power_law())
    steps = improvement(analyse(project)).more_columns.steps
    assert [step.words for step in steps[1:]] == ["Take the log of y", "Take the log of x; add z"]
    for step in steps:
        assert typical_miss(analyse(take_step(project, step.model))) == pytest.approx(step.error)


@pytest.mark.parametrize(("degree", "words"), [(2, "bend"), (3, "bend twice"), (4, "bend three times")])
def test_a_step_says_how_often_the_line_bends(degree, words):
    before, after = (project_of(power_law(20), degree=each).model for each in (1, degree))
    assert changes_in_words(before, after) == f"Let the line along x {words}"


def test_a_suggestion_predicts_rows_whose_columns_are_coded_as_numbers():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"x": random.uniform(0, 9, 300), "region": random.integers(1, 8, 300)})
    level = np.array([0, 5, -5, 9, 0, 7, -8, 3])[frame.region]
    used = analysed(frame.assign(y=frame.x + level + random.normal(0, 0.3, 300)), (), "--improve")
    new = table_of(x=[1, 1], region=[3, 6])
    values = fitted_values(used, [plain_values(each, used.project, new) for each in used.design.predictors])
    assert values == pytest.approx([10, -7], abs=0.3)


def test_kept_models_that_fit_different_rows_are_also_scored_on_those_that_they_share():
    frame = power_law()
    gappy = frame.assign(z=frame.z.mask(frame.index % 4 == 0))
    both = keep_model(project_of(gappy)).with_model(project_of(gappy, ("x", "z")).model)
    compared = comparison(analyse(both))
    assert [rival.rows for rival in compared.rivals] == [300, 225]
    assert compared.shared_errors == pytest.approx([typical_miss(analysed(gappy.dropna())), compared.rivals[1].error])


def test_kept_models_and_bars_are_saved_and_follow_their_columns(tmp_path):
    project = set_barred(keep_model(project_of(power_law(), (), "--improve")), "idle", True)
    project = changes.rename_column(changes.rename_column(project, 1, "depth"), 2, "spare")
    save_project(project, tmp_path / "kept.slr")
    opened = open_any(tmp_path / "kept.slr")
    assert [model_in_words(each) for each in opened.kept] == ["ln(y) from ln(x) and depth"]
    assert (opened.kept, opened.search) == (project.kept, project.search)
    assert opened.search.barred == ("spare",)
    assert changes.delete_column(opened, 1).kept == ()


def test_the_command_line_keeps_to_the_given_columns_and_says_what_it_did(tmp_path, capsys):
    power_law().to_csv(path := tmp_path / "t.csv", index=False)
    assert main(["fit", str(path), "--y", "y", "--x", "x", "--x", "idle", "--improve", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [each["term"] for each in result["coefficients"]] == ["Intercept", "ln(x)"]
    assert "leave out idle" in result["improve"]["steps"][-1]["text"].lower()
    assert main(["fit", str(path), "--y", "y", "--improve"]) == 0
    printed = capsys.readouterr().out
    assert "add z" in printed
    assert "p-values and ranges are flattering" in printed


def test_no_named_shape_is_called_best_beside_a_model_that_beats_it():
    table = shapes_table(analysed(power_law(), (), "--improve"))
    assert "best" not in [row[2] for row in table.rows]
    assert "The model in use does better" in table.note
