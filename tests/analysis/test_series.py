"""What counts as a series, and its backtest against refits by numpy."""

import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.improve.series import series_search
from slr_desktop.analysis.statistics.estimates import coefficients, model_statistics
from slr_desktop.analysis.statistics.later_rows import own_backtest, typical_later_miss
from slr_desktop.analysis.statistics.series import series
from slr_desktop.analysis.statistics.shapes import best_shape, compare_shapes
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.files.exports.script import write_script
from slr_desktop.project.terms.cadence import cadence_of
from slr_desktop.results.report.brief import Brief
from slr_desktop.results.report.contents import describe_report
from slr_desktop.results.wording.sentences import fitted_rows
from slr_desktop.support.errors import Refusal
from tests.support import analysed, mixed_frame, project_of, table_of


def walk(rows=60, seed=0):
    return pd.DataFrame(
        {"year": 1950 + np.arange(rows), "y": 100 + np.random.default_rng(seed).normal(1, 2, rows).cumsum()}
    )


def test_a_series_is_put_in_time_order():
    frame = walk().sample(frac=1, random_state=0)
    found = series(analysed(frame, ["year"]))
    assert frame.year.to_numpy()[found.order].tolist() == list(range(1950, 2010))


def test_shared_years_and_plain_numbers_are_no_series():
    assert series(analysed(pd.concat([walk(10, seed) for seed in range(5)]), ["year"])) is None
    assert series(analysed(mixed_frame())) is None


def test_a_row_for_each_group_and_year_is_a_series_once_the_groups_are_in_the_model():
    frame = pd.concat([walk(20, seed).assign(shop=name) for seed, name in enumerate("abc")])
    assert series(analysed(frame, ["year"])) is None
    assert series(analysed(frame, ["year", "shop"])) is not None


def test_each_refit_knows_only_the_earlier_rows():
    frame = walk()
    analysis = analysed(frame, ["year"])
    tested, misses = own_backtest(analysis), []
    for cut, forecasts in zip(tested.schedule.cuts, tested.forecasts, strict=True):
        expected = np.polyval(np.polyfit(frame.year[:cut], frame.y[:cut], 1), frame.year[cut:])
        assert forecasts[cut:] == pytest.approx(expected)
        misses += list((frame.y[cut:] - expected)[:7])
    assert typical_later_miss(analysis) == pytest.approx(np.abs(misses).mean())


@pytest.mark.parametrize(
    ("frequency", "unit"),
    [("MS", "month"), ("ME", "month"), ("QS", "quarter"), ("QE", "quarter"), ("YS", "year"), ("YE", "year"),
     ("D", "day"), ("B", "day"), ("W", "week"), ("4W", "period"), ("2D", "period"), ("h", "hour"), ("bh", "hour"),
     ("15min", "period")],
)  # fmt: skip
def test_the_next_periods_keep_to_the_calendar(frequency, unit):
    moments = pd.date_range("1950-01-02", periods=130, freq=frequency).as_unit("s").astype("int64").to_numpy(float)
    cadence = cadence_of(np.delete(moments[:100], 50), Kind.DATE)
    assert (cadence.following(30).tolist(), cadence.unit) == (moments[100:].tolist(), unit)


def test_recency_weights_are_those_of_statsmodels_with_robust_errors():
    frame = walk()
    analysis = analysed(frame, ["year"], half_life=5)
    expected = sm.WLS(frame.y, sm.add_constant(frame.year), 0.5 ** ((2009 - frame.year) / 5)).fit(cov_type="HC3")
    assert [each.estimate for each in coefficients(analysis)] == pytest.approx(expected.params.tolist())
    assert [each.se for each in coefficients(analysis)] == pytest.approx(expected.bse.tolist())
    assert "with weights that halve every 5 years into the past" in fitted_rows(analysis)


def test_each_refit_weighs_rows_by_their_age_at_the_time():
    frame = walk()
    tested = own_backtest(analysed(frame, ["year"], half_life=3))
    for cut, forecasts in zip(tested.schedule.cuts, tested.forecasts, strict=True):
        line = np.polyfit(frame.year[:cut], frame.y[:cut], 1, w=np.sqrt(2 ** (np.arange(cut) / 3)))
        assert forecasts[cut:] == pytest.approx(np.polyval(line, frame.year[cut:]))


def test_a_half_life_needs_time_and_least_squares():
    with pytest.raises(Refusal, match="needs time as a predictor"):
        analysed(mixed_frame(), half_life=5)
    with pytest.raises(Refusal, match="cannot have a half-life"):
        analysed(walk(), ["year"], half_life=5, method="robust")


def monthly(rows=96, seed=0):
    """Growth by 1% a month, with a summer peak."""
    months, noise = np.arange(rows), np.random.default_rng(seed).normal(0, 0.02, rows)
    y = 100 * np.exp(0.01 * months + 0.2 * np.sin(months * np.pi / 6) + noise)
    return pd.DataFrame({"date": pd.date_range("2010-01-01", periods=rows, freq="MS"), "y": y})


def series_steps(project):
    return series_search(analyse(project)).steps()


def test_the_search_finds_a_season_and_a_log_and_says_so():
    project = project_of(monthly(), ["date"])
    steps = series_steps(project)
    assert [step.words for step in steps] == ["The start", "Add a level for each month", "Take the log of y"]
    assert steps[0].error > steps[1].error > steps[2].error
    assert (steps[0].model, steps[-1].model) == (
        project.model,
        project_of(monthly(), ["date"], season="month", logged=("y",)).model,
    )
    assert len(series_steps(project.with_model(steps[-1].model))) == 1
    before, after = series_search(analyse(project)).unseen_errors()
    assert after < before / 4


def test_the_search_favours_recent_rows_of_a_trend_that_drifts_and_never_logs_a_year():
    y = 500 + np.random.default_rng(1).normal(0, 1, 80).cumsum().cumsum()
    best = series_steps(project_of({"year": 1940 + np.arange(80), "y": y}, ["year"]))[-1].model
    assert best.recency.half_life <= 8
    assert not best.factors["year"].log


def test_the_search_leaves_a_well_behaved_line_alone():
    random, dates = np.random.default_rng(0), pd.date_range("2020-01-01", periods=60)
    frames = [{"date": dates, "y": 100 + np.arange(60) + random.normal(0, 3, 60)} for _ in range(20)]
    assert sum(len(series_steps(project_of(frame, ["date"]))) == 1 for frame in frames) >= 18
    assert series_search(analysed(mixed_frame())) is None


def test_test_rows_play_no_part_in_the_search():
    frame = monthly()
    spoilt = frame.assign(y=np.where(frame.index >= 80, 1.0, frame.y))
    first, second = (
        series_steps(project_of(each, ["date"], test_percent=20, test_last=True)) for each in (frame, spoilt)
    )
    assert first == second


def test_shapes_of_a_series_are_judged_on_later_rows():
    """Between its own rows, a cubic follows any random walk best."""
    winners = [best_shape(compare_shapes(analysed(walk(80, seed), ["year"]))).shape for seed in range(10)]
    assert all(each.degree < 3 and not each.log_x for each in winners)


def test_the_command_line_forecasts_from_the_last_row_in_use(write, fit_json, slr, tmp_path):
    path, options = write(monthly().to_csv(index=False)), ("--season", "month", "--test-percent", 10, "--test-last")
    result = fit_json(path, *options, "--forecast", 3, "--predict", "date=2018-02-01")
    assert [each.pop("at") for each in result["forecast"]] == ["2018-01-01", "2018-02-01", "2018-03-01"]
    del result["prediction"]["textbook"]
    assert result["forecast"][1] == pytest.approx(result["prediction"])
    assert result["prediction"]["ranges"] == "backtest"
    assert "The next 3 months" in slr("fit", path, "--forecast", 3)[1]
    status, _, error = slr("fit", write(mixed_frame().to_csv(index=False)), "--y", "y", "--x", "x", "--forecast", 3)
    assert (status, error) == (1, "A forecast needs time as a predictor: dates, years or period numbers.\n")


def test_the_report_holds_the_forecast_and_its_fan():
    report = describe_report(Brief(analysed(monthly(), ["date"], forecast=6)))
    chart, table = (
        report.figures[0].plan.panels[0],
        next(each.table for each in report.blocks if hasattr(each, "table")),
    )
    assert table.title == "The next 6 months"
    fan = next(each for each in chart.overlays if each.ink == "fan")
    assert [float(row[2].text.replace(",", "")) for row in table.rows] == pytest.approx(fan.low, rel=1e-4)
    assert chart.view.right >= fan.x[-1]


@pytest.mark.parametrize(("frame", "time"), [(monthly(), "date"), (walk(), "year")])
def test_the_script_weighs_recent_rows_alike(frame, time, tmp_path):
    analysis = analysed(frame.assign(w=1 + frame.index % 3), [time], half_life=6, weights="w", test_percent=20)
    write_script(analysis, tmp_path / "fit.py")
    ran = runpy.run_path(str(tmp_path / "fit.py"))
    assert ran["coefficients"].tolist() == pytest.approx([each.estimate for each in coefficients(analysis)])
    assert (ran["fit"].bse / ran["sizes"]).tolist() == pytest.approx([each.se for each in coefficients(analysis)])


@pytest.mark.parametrize(
    ("name", "first", "unit"),
    [("year", 1950, "year"), ("year", 31, "year"), ("t", 1950, "year"), ("day", 1001, "period")],
)
def test_only_calendar_years_are_called_years_and_denied_a_logarithm(name, first, unit):
    analysis = analysed({name: first + np.arange(60), "y": walk().y}, [name], half_life=3)
    assert f"halve every 3 {unit}s" in fitted_rows(analysis)
    obstacles = {trial.obstacle for trial in compare_shapes(analysis)}
    assert ("a calendar year has no true zero" in obstacles) == (unit == "year")


def test_a_half_life_does_not_shrink_the_residual_standard_error():
    days = np.arange(1, 2001)
    analysis = analysed({"day": days, "y": days + np.random.default_rng(0).normal(0, 3, 2000)}, ["day"], half_life=100)
    assert model_statistics(analysis).residual_se == pytest.approx(3, rel=0.15)


def test_the_search_keeps_the_scale_that_weights_or_a_test_file_need():
    frame = monthly().assign(w=lambda each: 1 + each.index % 3)
    with_a_zero = replace(project_of(frame, ["date"]), test_table=table_of(date=["2018-01-01"], y=[0]))
    for project in (project_of(frame, ["date"], weights="w"), with_a_zero):
        best = series_steps(project)[-1].model
        assert best.season
        assert not best.response.log
