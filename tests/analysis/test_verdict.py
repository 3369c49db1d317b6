"""The verdict, the causes that findings name, and the remedies that they offer."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.signal import lfilter

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.findings import trying
from slr_desktop.analysis.findings.faults import evidence
from slr_desktop.analysis.findings.findings import findings
from slr_desktop.analysis.findings.verdict import verdict
from slr_desktop.analysis.prediction.cases import typical_case
from slr_desktop.analysis.statistics import shapes
from slr_desktop.analysis.statistics.slopes import allowing_for_runs, slope_at
from slr_desktop.analysis.statistics.unseen import typical_miss
from slr_desktop.results import sections
from slr_desktop.results.formats.as_text import as_text
from slr_desktop.results.report.brief import Brief
from slr_desktop.results.report.contents import describe_report
from slr_desktop.results.tables.statistics_tables import metrics_table, model_table
from slr_desktop.results.wording.meaning import meaning
from tests.analysis.chains import walk_through
from tests.analysis.simulated import KINDS, planted
from tests.support import analysed, mixed_frame


def with_fault(fault, seed=0, rows=120, *more):
    frame, predictors, options = planted(fault, seed, rows)
    return analysed(frame, predictors, *options, *more)


def warnings(analysis):
    return [each for each in findings(analysis) if each.is_warning]


def clicked(analysis):
    return analyse(findings(analysis)[0].remedy.change(analysis.project))


def dated(noise):
    return pd.DataFrame({"x": pd.date_range("2020-01-01", periods=len(noise)), "y": np.arange(len(noise)) + noise})


@pytest.mark.parametrize("fault", KINDS)
def test_one_cause_draws_one_finding(fault):
    expected = [KINDS[fault]] if KINDS[fault] else []
    analyses = [with_fault(fault, seed, 300 if fault == "skew" else 120) for seed in range(4)]
    right = [each for each in analyses if [finding.kind for finding in warnings(each)] == expected]
    assert len(right) >= 3
    assert {verdict(each).level == "good" for each in right} == {not expected}


@pytest.mark.parametrize(
    ("fault", "button"),
    [
        ("curve", "Try quadratic"),
        ("growth", "Try exponential"),
        ("cross", "Add x × z"),
        ("Simpson", "Add site"),
        ("slopes", "Use a line each"),
        ("weekdays", "Add a season by weekday"),
        ("typos", "Use the robust line"),
        ("overfit", "Use a straight line"),
    ],
)
def test_one_click_leads_to_a_good_verdict(fault, button):
    analysis = with_fault(fault)
    assert findings(analysis)[0].remedy.label == button
    assert verdict(clicked(analysis)).level == "good"


def test_no_chain_of_buttons_loops_or_predicts_worse():
    walk = walk_through(range(30))
    assert walk.clicks > 20
    assert (walk.loops, walk.worse) == ([], [])


def test_a_mistyped_year_is_named_with_its_row():
    years = [*range(2008, 2017), 2107, 2018, 2019]
    analysis = analysed({"x": years, "y": [31, 35, 36, 41, 43, 45, 50, 52, 54, 59, 61, 65]})
    [finding] = findings(analysis)
    assert finding.text.startswith("Row 10 has x 2107, far from the rest (2008 to 2019), and steers the fit.")
    assert (finding.kind, finding.rows.tolist(), verdict(analysis).level) == ("far-x", [9], "poor")
    assert clicked(analysis).fit.raw[1] == pytest.approx(3, abs=0.1)


@pytest.mark.parametrize(
    "x", [[*pd.date_range("2020-01-01", periods=29), pd.Timestamp("2202-01-30")], [*range(29), 1e12]]
)
def test_a_mistyped_date_or_a_vast_value_can_be_excluded(x):
    analysis = analysed({"x": x, "y": np.arange(30) + np.random.default_rng(0).normal(size=30)})
    assert [each.remedy.label for each in findings(analysis)] == ["Exclude row 30"]
    assert typical_miss(analysis) > 5


def test_a_robust_line_that_would_have_no_ranges_is_not_offered():
    analysis = analysed({"x": range(20), "y": [0] * 8 + [30, 0, 0, 50] + [0] * 8})
    assert all(each.remedy is None or each.remedy.label != "Use the robust line" for each in warnings(analysis))
    assert "outliers" in [each.kind for each in warnings(analysis)]


def test_a_far_standard_that_lies_on_the_line_is_left_in_peace():
    x = np.array([1, 2, 5, 10, 20, 30, 200])
    assert warnings(analysed({"x": x, "y": 2 * x + [0.1, -0.2, 0.15, -0.1, 0.2, -0.1, 0.3]})) == []


def test_giants_that_suit_logarithms_are_no_typing_mistakes():
    random = np.random.default_rng(0)
    x = np.append(np.exp(random.uniform(0, 5, 30)), 600)
    analysis = analysed({"x": x, "y": 5 * np.sqrt(x) * np.exp(random.normal(0, 0.05, 31))})
    assert [(each.kind, each.remedy.label) for each in findings(analysis)] == [("curve", "Try power")]


def test_simpsons_paradox_says_which_way_is_true():
    analysis = with_fault("Simpson")
    assert "y seems to fall with x only because the groups of site are mixed. Within groups it rises" in (
        findings(analysis)[0].text
    )
    assert verdict(analysis).text.startswith("Do not rely on it.")


def test_far_rows_that_share_a_label_are_a_group_and_no_mistake():
    frame = mixed_frame().assign(g=np.where(np.arange(60) < 9, "big", "small"))
    frame.loc[:8, "x"] += 100
    assert [(each.kind, each.remedy.label) for each in warnings(analysed(frame))] == [("group", "Add g")]


def test_an_exact_parabola_needs_no_cubic():
    assert findings(analysed({"x": range(12), "y": np.arange(12) ** 2}))[0].remedy.label == "Try quadratic"


def test_a_line_that_should_not_pass_through_the_origin():
    analysis = analysed(mixed_frame()[["x", "y"]], "x", "--through-origin")
    assert [(each.kind, each.remedy.label) for each in findings(analysis)] == [("origin", "Use an intercept")]


def test_the_gap_between_groups_is_that_of_a_fit_with_them():
    frame, _, _ = planted("groups", 0)
    gap = smf.ols("y ~ x + site", frame).fit().params["site[T.C]"]
    assert f"at the same x, y is about {gap:.2g} higher for C than for A." in findings(analysed(frame))[0].text


def test_outliers_that_hide_each_other_are_all_listed():
    frame = mixed_frame(rows=40)[["x", "y"]]
    frame.loc[:5, "y"] += 40
    [finding] = findings(analysed(frame))
    assert (finding.kind, finding.rows.tolist()) == ("outliers", [0, 1, 2, 3, 4, 5])


def test_runs_are_sought_in_order_of_time_and_not_of_the_file():
    noise = np.random.default_rng(0).normal(size=150)
    in_runs = dated(lfilter([1], [1, -0.8], noise)).sample(frac=1, random_state=0)
    assert [each.kind for each in findings(analysed(in_runs))] == ["serial"]
    assert findings(analysed(dated(noise).iloc[np.argsort(noise)])) == []


def test_a_fit_that_favours_recent_rows_is_not_judged_by_the_old_ones():
    bending = dated(np.arange(200) ** 2 / 100 + np.random.default_rng(0).normal(size=200))
    assert verdict(analysed(bending, half_life=2)).headline == "A good guide"


def test_a_season_is_found_in_numbered_months():
    months = np.arange(1, 61)
    y = months + 9 * (months % 12 == 0) + np.random.default_rng(0).normal(size=60)
    assert "repeat every 12 steps of month" in findings(analysed({"month": months, "y": y}, ["month"]))[0].text


def test_the_logarithm_of_a_year_is_never_offered():
    years = np.repeat(np.arange(1001, 2200, 20), 3)
    analysis = analysed({"year": years, "y": 90 * np.log(years) + np.resize([-0.1, 0, 0.1], len(years))}, ["year"])
    assert not clicked(analysis).design.predictors[0].logged


def test_logs_are_not_offered_where_a_test_row_has_none():
    frame, _, _ = planted("growth", 0)
    held_out = analysed(frame, test_percent=20).data.rows.sets == RowSet.TEST
    frame.loc[np.argmax(held_out), "y"] = 0
    assert not clicked(analysed(frame, test_percent=20)).design.response.logged


def test_test_rows_that_differ_are_reported():
    frame = dated(np.random.default_rng(0).normal(size=100) + 30 * (np.arange(100) >= 80))
    analysis = analysed(frame, "x", "--test-last", test_percent=20)
    assert [each.kind for each in findings(analysis)] == ["test-rows"]
    assert verdict(analysis).level == "poor"


@pytest.mark.parametrize(("fault", "row"), [("Simpson", None), ("growth", None), ("clean", 1234)])
def test_a_large_table_is_judged_and_its_remedy_tried_on_a_sample(monkeypatch, fault, row):
    monkeypatch.setattr(evidence, "_MOST_ROWS", 300)
    monkeypatch.setattr(trying, "_MOST_ROWS_TRIED_IN_FULL", 600)
    frame, _, _ = planted(fault, 0, 3000)
    frame.loc[frame.index == row, "x"] = 5000
    analysis = analysed(frame, test_percent=10, excluded=[5])
    assert findings(analysis)[0].rows.tolist() == ([row] if row else [])
    assert verdict(clicked(analysis)).level == "good"


@pytest.mark.parametrize(
    ("y", "options", "level", "words"),
    [
        ([3, 5, 7, 9, 11, 13], [], "good", "An exact fit"),
        ([4] * 6, [], "poor", "y never varies"),
        ([3, 5, 8, 9, 11, 14], ["--degree", 5], "poor", "no spare row"),
        ([3, 5, 8, 9, 11, 14], ["--method", "gradient-descent", "--epochs", 1], "poor", "unfinished"),
        ([5, 1, 6, 2, 6, 2], [], "poor", "no better than always guessing the average"),
        ([3.1, 4.9, 7.2, 9], [], "caution", "too few rows"),
    ],
)
def test_verdicts_at_the_edges(y, options, level, words):
    judged = verdict(analysed({"x": range(len(y)), "y": y}, "x", *options))
    assert (judged.level, words in judged.text) == (level, True)


@pytest.mark.parametrize("fault", ["clean", "curve", "serial"])
def test_the_verdict_and_the_shapes_quote_one_figure(fault):
    analysis = with_fault(fault)
    assert shapes.compare_shapes(analysis)[0].miss == pytest.approx(typical_miss(analysis))
    assert f"off by {typical_miss(analysis):.2g}" in verdict(analysis).text


def test_the_slopes_range_is_the_textbooks_where_rows_are_independent():
    frame = mixed_frame()
    low, high = smf.ols("y ~ x", frame).fit().conf_int().loc["x"]
    assert f"(95% range: {low:.2g} to {high:.2g})." in meaning(analysed(frame))


def test_the_slopes_range_holds_where_misses_come_in_runs():
    random, held = np.random.default_rng(0), []
    for _ in range(100):
        analysis = analysed(dated(lfilter([1], [1, -0.8], random.normal(size=150))[50:]))
        slope = allowing_for_runs(analysis, slope_at(analysis, typical_case(analysis), 0), 0)
        held.append(slope.low < 1 < slope.high)
    assert np.mean(held) >= 0.88  # the textbook's holds half the time
    assert meaning(analysis).endswith("The range is widened, as the misses come in runs.")


@pytest.mark.parametrize(
    ("options", "name", "formula", "weights"),
    [
        ([], "R²", "y ~ x", 1),
        (["--log", "y"], "R² of ln(y)", "np.log(y) ~ x", 1),
        (["--weights", "w"], "R² (weighted)", "y ~ x", mixed_frame().w),
        (["--through-origin"], "R² (uncentred)", "y ~ x - 1", 1),
    ],
)
def test_one_r_squared_is_shown_and_its_scale_named(options, name, formula, weights):
    analysis, expected = analysed(mixed_frame(), "x", *options), smf.wls(formula, mixed_frame(), weights=weights).fit()
    model = model_table(analysis)
    assert metrics_table(analysis).rows[0] == [model.header[0], model.rows[0][0]] == [name, f"{expected.rsquared:.4g}"]


def test_the_verdict_heads_the_text_and_the_report():
    analysis = with_fault("curve")
    assert as_text(sections.summary(analysis, [], [], checked=False)).splitlines()[1] == verdict(analysis).text
    assert describe_report(Brief(analysis)).blocks[3].text == verdict(analysis).text


def test_the_json_has_the_verdict_and_rows_that_count_from_one(write, fit_json):
    frame = mixed_frame()[["x", "y"]]
    frame.loc[6, "y"] *= 10
    path = write(frame.to_csv(index=False))
    said = fit_json(path, "--y", "y", "--checks")
    assert said["verdict"]["level"] == "poor"
    assert said["findings"] == [{"kind": "outliers", "text": said["notices"][0], "rows": [7]}]
    assert fit_json(path, "--y", "y")["verdict"] is None


def test_a_searched_model_is_held_to_the_average_by_the_miss_that_is_quoted():
    frame = mixed_frame()[["x"]].assign(y=lambda each: each.x + np.random.default_rng(1).normal(0, 3, 60))
    analysis = analysed(frame)
    assert verdict(analysis).headline == "Sound, but a rough guide"
    searched = analyse(analysis.project.with_model_options(flattery=1.9))
    assert typical_miss(searched) > (frame.y - frame.y.mean()).abs().mean()
    assert verdict(searched).text.endswith("It does no better than always guessing the average.")
