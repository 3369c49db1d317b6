"""Filters, computed columns, groups, crosses, seasons and the robust line, as they are reached in the window."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from slr_desktop.gui.session import document
from tests.support import dated_frame, mixed_frame

MAKES = ["Royal Enfield 350", "Honda Dio", "Hero Passion", "Royal Enfield 500"]
NAMES = [f"{MAKES[row % 4]} v{row % 15}" for row in range(60)]
FRAME = mixed_frame().assign(name=NAMES)[["name", "x", "z", "g", "y"]]
ENFIELDS = FRAME[FRAME.name.str.contains("Enfield")]


def slope(frame):
    return pytest.approx(np.polyfit(frame.x, frame.y, 1)[0])


def plotted_rows(user):
    return user.plot.drawn[0].indexes.tolist()


def listed_rows(user):
    rows = user.space.table.rows
    return [int(rows.headerData(at, Qt.Orientation.Vertical)) - 1 for at in range(rows.rowCount() - 1)]


def predicts(user, formula, frame=FRAME, **case):
    for name, value in case.items():
        user.fill(name, str(value))
    return user.exact("prediction") == pytest.approx(smf.ols(formula, frame).fit().predict(pd.DataFrame([case]))[0])


@pytest.fixture(params=["at once", "in the worker"])
def opened(user, request, monkeypatch):
    monkeypatch.setattr(document, "_FEW_CELLS", 10**6 if request.param == "at once" else 0)
    user.open(FRAME)
    return user


def find(user, text):
    user.press("Ctrl+F")
    user.type(f"{text}\n")
    user.return_to_window()


def test_ctrl_f_keeps_the_rows_that_hold_a_text(opened):
    user = opened
    find(user, "enfield")
    assert (user.slope, plotted_rows(user), listed_rows(user)) == (
        slope(ENFIELDS),
        list(ENFIELDS.index),
        list(ENFIELDS.index),
    )
    assert user.sees("30 rows where name contains “enfield”")
    user.menu("Equation")
    assert QApplication.clipboard().text().endswith("where name contains “enfield”")
    user.answers.append(user.folder / "p.svg")
    user.menu("Plot…")
    user.click("Save…")
    user.return_to_window()
    assert "Only rows where name contains “enfield”" in (user.folder / "p.svg").read_text(encoding="utf-8")
    user.press("Ctrl+Z")
    assert (user.slope, len(listed_rows(user))) == (slope(FRAME), 60)
    user.press("Ctrl+Shift+Z")
    user.click("Remove the filter name contains “enfield”")
    assert user.slope == slope(FRAME)


def test_a_chip_reopens_its_filter_and_escape_takes_the_change_back(user):
    user.open(FRAME)
    user.column_command(3, "Filter by")
    user.tick("Values to keep", "a  (20)")
    assert user.slope == slope(FRAME[FRAME.g != "a"])
    user.type("\n")
    user.return_to_window()
    user.click("g is not a")
    user.tick("Values to keep", "b  (20)")
    assert user.slope == slope(FRAME[FRAME.g == "c"])
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    user.return_to_window()
    assert user.slope == slope(FRAME[FRAME.g != "a"])


def test_a_filter_that_is_taken_back_leaves_undo_and_redo_as_they_were(user):
    user.open(FRAME)
    for value in "ab":
        user.column_command(3, "Filter by")
        user.tick("Values to keep", f"{value}  (20)")
        user.type("\n")
        user.return_to_window()
    user.menu("Undo")
    user.column_command(3, "Filter by")
    for value in "ccac":  # there and back, then the same as the filter that stands, then another
        user.tick("Values to keep", f"{value}  (20)")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Escape)
    user.return_to_window()
    assert user.slope == slope(FRAME[FRAME.g != "a"])
    user.menu("Redo")
    assert user.slope == slope(FRAME[FRAME.g == "c"])
    user.menu("Undo")
    user.menu("Undo")
    assert (user.slope, user.document.history.undo_name) == (slope(FRAME), "")


def test_a_range_and_a_bad_end(user):
    user.open(FRAME)
    user.column_command(2, "Filter by")
    user.type("soon\n")
    assert (user.sees("“soon” is not a number"), user.slope) == (True, slope(FRAME))
    user.fill("Lowest value", "48\t55\n")
    user.return_to_window()
    assert user.slope == slope(FRAME[FRAME.z.between(48, 55)])


def test_commands_reach_only_the_rows_in_sight(opened):
    user = opened
    user.click_cell(1, 3)
    user.menu("Keep only rows")
    user.click_header(4)
    shown = FRAME[FRAME.g == "b"].sort_values("y")
    assert listed_rows(user) == list(shown.index)
    user.click_cell(0, 3)
    user.type("c\n")  # it no longer passes, but does not vanish under the cursor
    user.click_cell(20, 0)
    user.type("New\t5\t50\tb\t70\n")
    assert (listed_rows(user), user.cells(0)[5], user.cells(20)[:6]) == (
        [*shown.index, 60],
        "filtered",
        ["New", "5", "50", "b", "70", "train"],
    )
    user.press("Ctrl+A")
    user.menu("Delete rows")
    assert user.document.project.table["y"].cells().numbers.tolist() == pytest.approx(list(FRAME.y[FRAME.g != "b"]))


def test_a_formula_is_typed_with_completion_and_a_preview(opened):
    user = opened
    user.click_cell(0, 1)
    user.type("=x*sq")
    assert user.space.formula_bar.formula.offered == ["sqrt("]
    assert "no column" not in user.read("formula_preview")
    user.type("\tzz)")
    assert "no column called “zz”" in user.read("formula_preview")
    user.type("\n")
    user.fill("Formula", "x*sqrt(Z)")
    assert user.read("formula_preview").startswith(f"First rows:  {FRAME.x[0] * FRAME.z[0] ** 0.5:.5g};")
    user.type("\n")
    user.choose("From", "x*sqrt(z)")
    assert list(user.space.prediction.fields) == ["x", "z"]
    assert predicts(user, "y ~ I(x * np.sqrt(z))", x=4, z=49)

    user.click_cell(0, 2)
    user.type("100\n")
    assert user.cells(0)[5] == f"{FRAME.x[0] * 10:.5g}"
    user.column_command(5, "Change its formula")
    user.fill("Name of the computed column", "mix")
    user.fill("Formula", "x+z\n")
    assert user.read("equation").endswith("with mix = x+z")
    assert user.document.has_unsaved_work


def test_the_line_along_a_predictor_carries_what_is_computed_from_it(user):
    user.open(FRAME)
    user.click_cell(0, 1)
    user.press("F2")
    user.type("=x^2\n")
    user.type("\n")
    user.click("More predictors")
    user.tick("Predictors", "x^2")
    line = user.curve("fit")
    np.testing.assert_allclose(line.y, np.polyval(np.polyfit(FRAME.x, FRAME.y, 2), line.x))
    assert user.cells(0)[1] == f"{FRAME.x[0]:.15g}"


def test_groups_get_one_line_parallel_lines_or_a_line_each(user):
    user.open(FRAME)
    user.choose("Groups", "g")
    assert predicts(user, "y ~ x + g", x=4, g="b")
    assert user.sees("slopes do not evidently differ")
    user.choose("Lines", "A line each")
    user.choose("Baseline", "c")
    assert predicts(user, "y ~ x * g", x=4, g="b")
    assert "[g = a]" in user.read("equation")
    table = next(each for each in user.tab("Statistics").sections if each.title == "Groups")
    own = smf.ols("y ~ g + x:g - 1", FRAME).fit()
    expected = [
        20,
        FRAME.y[FRAME.g == "b"].mean(),
        FRAME.y[FRAME.g == "b"].std(),
        own.params["x:g[b]"],
        *own.conf_int().loc["x:g[b]"],
    ]
    assert [float(cell) for cell in table.rows[1][1:]] == pytest.approx(expected, rel=1e-4)
    user.choose("Lines", "One line")
    assert (user.slope, {"a", "b", "c", "fit"} <= set(user.plot.key.labels)) == (slope(FRAME), True)


def test_a_square_stays_while_predictors_are_added_logged_and_crossed(user):
    user.open(FRAME)
    user.choose("Shape", "Quadratic")
    user.click("More predictors")
    user.tick("Predictors", "z")
    assert predicts(user, "y ~ x + I(x**2) + z", x=4, z=49)
    user.click("Logs, powers, crosses")
    user.choose("Column to shape", "z")
    user.click("Its logarithm")
    user.tick("Crossed with", "x")
    assert predicts(user, "y ~ x * np.log(z) + I(x**2)", x=4, z=49)
    user.fill("Its degree", "2\n")
    user.tick("Crossed with", "x")
    assert predicts(user, "y ~ x + I(x**2) + np.log(z) + I(np.log(z)**2)", x=4, z=49)


def test_a_season_tested_on_the_latest_rows(user):
    frame = dated_frame()[["d", "y"]]
    user.open(frame)
    assert user.control("d").text() == f"{frame.d.max():%Y-%m-%d %H:%M}"
    user.choose("Season", "Quarter")
    user.fill("Test rows", "25\n")
    user.click("Test on the latest rows")
    days = frame.assign(t=(frame.d - frame.d[0]) / pd.Timedelta(days=1), q=frame.d.dt.quarter)
    misses = days.y[90:] - smf.ols("y ~ t + C(q)", days[:90]).fit().predict(days[90:])
    assert user.document.current.test.rmse == pytest.approx(np.sqrt(np.mean(misses**2)))
    assert user.curve("fit").x[-1] == pytest.approx(frame.d.max().timestamp())
    assert user.sees("tested on the latest 30")


def test_the_robust_line_shows_the_rows_that_it_discounts(user):
    user.open(FRAME[["x", "y"]].assign(y=FRAME.y + 90 * FRAME.index.isin([4, 30])))
    user.choose("Method", "Robust line")
    points = user.plot.chart.points[0]
    assert [row for row in range(60) if points.styles[points.groups[row]].label == "discounted"] == [4, 30]
    assert (user.cells(4)[-1], float(user.cells(5)[-1]) > 0.5) == ("0", True)
    user.click("Show")
    assert user.selected_rows() == [4, 30]


def test_controls_appear_only_when_the_table_has_a_use_for_them(user):
    user.open()
    visible = {each.accessibleName() for each in user.space.controls.findChildren(QWidget) if each.isVisible()}
    assert visible.isdisjoint({"Groups", "Season", "Logs, powers, crosses", "Test on the latest rows"})


def test_a_saved_filter_hides_its_rows_in_a_new_window(user, write, slr):
    slr(
        "fit",
        write(FRAME.to_csv(index=False)),
        "--where",
        "name",
        "contains",
        "enfield",
        "--save",
        user.folder / "p.slr",
    )
    user.open(None, "p.slr")
    assert listed_rows(user) == list(ENFIELDS.index)


def test_a_category_with_a_long_name_leaves_its_field_whole(user):
    user.open(FRAME.rename(columns={"g": "the kind of thing that it is"}))
    user.choose("Groups", "the kind of thing that it is")
    user.choose("Lines", "Parallel lines")
    for field in user.space.prediction.fields.values():
        assert field.visibleRegion().boundingRect().width() == field.width()
        assert field.parent().visibleRegion().boundingRect().width() == field.parent().width()
