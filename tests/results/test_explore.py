import numpy as np
import pandas as pd
import pytest

from slr_desktop.results.charts.chart import Chart
from slr_desktop.results.charts.description import in_words
from slr_desktop.results.tables.explore import explore_sections
from tests.support import mixed_frame, project_of


def charts(project):
    return [each for each in explore_sections(project) if isinstance(each, Chart)]


def test_a_table_of_two_columns_shows_how_each_is_spread():
    frame = pd.DataFrame({"x": [2011, 2012, 2012, 2012, 2014, 2015], "y": [3.5, 4.1, 4.4, 5.2, 7.9, 8.1]})
    _, of_y, of_x = charts(project_of(frame))
    assert (of_y.title, of_x.title) == ("Spread of y", "Spread of x")
    assert of_x.overlays[0].high[::3].tolist() == [1, 3, 0, 1, 1]
    assert of_y.overlays[0].high[::3].sum() == 6
    assert "The tallest bar is at 2012." in in_words(of_x)


def test_a_category_shows_each_average_and_a_name_for_each_row_explains_nothing():
    frame = mixed_frame()[["x", "g", "y"]].assign(name=[f"plot {chr(97 + at // 20)}{at}q" for at in range(60)])
    by_name = {each.x_axis.title: each for each in charts(project_of(frame)) if each.points}
    assert by_name.keys() == {"x", "g"}
    assert by_name["g"].overlays[0].y[::3] == pytest.approx(frame.groupby("g").y.mean())


def test_an_excluded_row_moves_neither_the_ranking_nor_the_axes():
    frame = mixed_frame()
    frame.loc[3, "y"] = 1e6
    first = charts(project_of(frame, excluded=[3]))[0]
    kept = frame.drop(3)
    assert first.title.endswith(f"r = {np.corrcoef(kept.x, kept.y)[0, 1]:.2f}")
    assert first.view.top == pytest.approx(kept.y.max())


def summary_of(frame, name):
    table = explore_sections(project_of(frame))[-1]
    return dict(zip(table.header, next(row for row in table.rows if row[0] == name), strict=True))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([2011, 2014, None, 2017], ["1", "2014", "3", "2011", "2017"]),
        (["1:23.125", "1:23.375", "1:23.625", None], ["1", "1:23.375", "0.25", "1:23.125", "1:23.625"]),
        (["2024-01-01", "2024-01-31", "2024-03-01", None], ["1", "2024-01-31", "30 days", "2024-01-01", "2024-03-01"]),
    ],
    ids=["years", "lap times", "dates"],
)
def test_a_column_is_summed_up_to_the_digits_that_it_has(cells, expected):
    summary = summary_of({"x": [1, 2, 3, 5], "c": cells, "y": [2, 3, 7, 8]}, "c")
    assert [summary[name] for name in ("Missing", "Mean", "Std. dev.", "Lowest", "Highest")] == expected


def test_a_click_on_a_plot_predicts_from_the_column_that_it_names():
    project = project_of(mixed_frame()[["x", "z", "y"]])
    click = next(each.on_click for each in charts(project) if each.points and each.x_axis.title == "z")
    assert (click.label, list(click.change(project).model.predictors)) == ("Predict from z", ["z"])
