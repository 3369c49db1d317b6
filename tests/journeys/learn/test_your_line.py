import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from slr_desktop.gui.learn.parts.bars import Bars
from slr_desktop.project.edits.row_changes import set_filter, set_formula
from slr_desktop.project.filters import Between
from slr_desktop.results.charts.chart import Marker, Squares
from tests.journeys.user import BIKES, LEFT
from tests.support import column_values, mixed_frame

POINTS = "x,y\n1,2\n2,3\n3,7\n5,8\n"


def your_line(user, content=POINTS):
    user.open(content)
    return user.tab("Learn", "Your line").lesson


def bars(user):
    return {bar.label: bar.value for bar in user.window.findChild(Bars).bars}


def cells(user):
    return [np.array(column_values(user.document.project.table, position)) for position in (0, 1)]


def own_rss(user, x, y):
    """Of the equation as it reads."""
    _, _, slope, _, _, sign, intercept = user.read("own_equation").replace("−", "-").split()
    return np.square(y - float(slope) * x - float(sign + intercept)).sum()


def test_the_line_follows_a_point_before_it_is_let_go_and_one_drag_is_one_step(user):
    plot = your_line(user).plot
    QTest.mousePress(plot.viewport(), LEFT, pos=plot.pixel_of(3, 7))
    for place in [(3.5, 5), (4, 3)]:
        user.move(plot, plot.pixel_of(*place), LEFT)
        x, y = plot.chart.points[0].x, plot.chart.points[0].y
        assert (x[2], y[2]) == pytest.approx(place, abs=0.06)
        line = np.polynomial.Polynomial.fit(x, y, 1)
        assert user.curve("best line", plot).y == pytest.approx(line(user.curve("best line", plot).x))
        assert bars(user)["Best RSS"] == pytest.approx(np.square(y - line(x)).sum())
        assert next(each for each in plot.chart.overlays if isinstance(each, Squares)).y[2] == y[2]
        user.qtbot.waitUntil(lambda y=y: cells(user)[1][2] == y[2])  # a pointer at rest updates the table too
    QTest.mouseRelease(plot.viewport(), LEFT, pos=plot.pixel_of(4, 3))
    user.wait()
    assert user.slope == pytest.approx(np.polyfit(x, y, 1)[0])
    user.drag((5, 8), (5, 6), plot)
    user.press("Ctrl+Z")
    assert cells(user)[1].tolist() == y.tolist()
    user.press("Ctrl+Z")
    assert (cells(user)[1].tolist(), user.document.history.undo_name) == ([2, 3, 7, 8], "")


def test_a_click_on_a_point_changes_nothing_and_years_stay_whole(user):
    plot = your_line(user, BIKES).plot
    user.click_point(2004, 30, plot)
    assert (user.selected_rows(), user.document.history.undo_name) == ([3], "")
    user.drag((2004, 30), (2006.3, 25), plot)
    assert (cells(user)[0][3], cells(user)[1][3]) == (2006, pytest.approx(25, abs=0.2))


def test_from_an_empty_canvas_to_a_prediction(user):
    user.window.welcome_if_idle()
    user.wait()
    user.click("Draw points")
    plot = user.space.pages.learn.current.lesson.plot
    assert plot.chart.title == "Click in the plot to add points"
    assert not user.space.problem.isVisible()
    for point in [(1, 2), (4, 4), (8, 9), (9, 1)]:
        user.click_point(*point, plot)
    user.click("Remove")
    user.click_point(9, 1, plot)
    assert [each.tolist() for each in cells(user)] == [[1, 4, 8], [2, 4, 9]]
    assert user.read("best_equation") == "y = 1.01351 × x + 0.608108"
    assert user.read("prediction") != "–"


def test_points_by_keyboard(user):
    plot = your_line(user).plot
    plot.setFocus()
    for key in ("PgDown", "PgDown", "Up", "Up"):
        user.press(key)
    assert cells(user)[1].tolist() == [2, 3.1, 7, 8]
    user.press("Del")
    user.press("Ins")
    assert [each.tolist() for each in cells(user)] == [[1, 3, 5, 3], [2, 7, 8, 5]]
    assert user.selected_rows() == [3]


@pytest.mark.parametrize("content", [POINTS, BIKES], ids=["near zero", "years"])
def test_handles_sliders_and_fields_move_a_line_whose_bar_is_its_equations(user, content):
    lesson = your_line(user, content)
    x, y = cells(user)
    handle = next(each for each in lesson.plot.chart.overlays if isinstance(each, Marker))
    user.drag((handle.x, handle.y), (handle.x, y.min()), lesson.plot)
    line = user.curve("your line", lesson.plot)
    assert np.interp(handle.x, line.x, line.y) == pytest.approx(y.min(), abs=np.ptp(y) / 50)
    seen = [bars(user)["Your RSS"]]
    for name in ("Slope", "Intercept"):
        QTest.keyClick(user.control(name), Qt.Key.Key_PageUp)
        seen.append(bars(user)["Your RSS"])
        assert seen[-1] == pytest.approx(own_rss(user, x, y))
    assert len(set(seen)) == 3
    assert 0.1 < seen[1] / seen[0] < 10  # a turn does not fling the line away
    slope, intercept = np.polyfit(x, y, 1)
    user.fill("Slope value", f"{slope:.9f}\n")
    user.fill("Intercept value", f"{intercept:.9f}\n")
    user.fill("Slope value", "steep\n")
    assert user.sees("Yours is as good")
    assert user.document.history.undo_name == ""


def test_a_hidden_best_line_is_given_away_nowhere(user):
    lesson = your_line(user)
    user.click("Best line")
    assert "best line" not in lesson.plot.key.labels
    assert list(bars(user)) == ["Your RSS", "Your lowest RSS"]
    assert not user.window.menus.report.isEnabled()
    user.drag((3, 7), (3, 5), lesson.plot)
    for _ in user.visiting_every_view():
        assert not any(user.sees(text) for text in (f"{user.slope:.3f}"[:4], "R²", "off by"))
        assert not any(each.isVisible() for each in (user.plot, user.space.table, user.space.prediction))
        assert user.sees("give the best line away")
    user.click("Reveal the best line")
    user.tab("Learn", "Your line")
    assert user.sees(f"y = {user.slope:.6g} × x")


def test_a_model_that_does_not_suit_is_one_click_from_one_that_does(user):
    user.menu("Advertising")
    user.tab("Learn", "Your line")
    assert user.sees("this model has several predictors")
    user.click("Fit a straight line on TV")
    assert user.read("best_equation").startswith("sales = ")


def test_where_points_cannot_be_moved_it_says_why_and_your_line_still_works(user):
    frame = mixed_frame(rows=2501)[["x", "y"]]
    lesson = your_line(user, frame)
    assert user.sees("tables of up to 2,500 rows. This one has 2,501")
    assert not lesson.editor.isEnabled()
    assert bars(user)["Your RSS"] == pytest.approx(own_rss(user, frame.x, frame.y))
    your_line(user)
    user.document.edit("Compute", lambda project: set_formula(project, "twice", "2 * x"))
    user.choose("From", "twice")
    assert user.sees("twice is computed from other columns")


def test_a_move_that_a_filter_would_hide_is_refused_and_taken_back(user):
    plot = your_line(user).plot
    user.document.edit("Filter", lambda project: set_filter(project, Between("y", low="2")))
    user.wait()
    user.drag((3, 7), (3, 1.4), plot)
    assert user.sees("The filter would hide a point there")
    assert plot.chart.points[0].y.tolist() == [2, 3, 7, 8]


def test_a_date_is_dragged_by_whole_days(user):
    days = pd.date_range("2024-03-01", periods=6, freq="3D")
    plot = your_line(user, pd.DataFrame({"day": days, "y": [1, 3, 2, 5, 4, 7]})).plot
    user.drag((days[2].timestamp(), 2), (days[2].timestamp() + 110_000, 2), plot)
    assert user.document.project.table["day"].show(2) == "2024-03-08"
    assert user.read("best_equation").startswith(f"y = {user.slope:.6g} × day")


def test_the_lowest_sum_is_kept_while_the_best_line_is_hidden(user):
    your_line(user)
    user.click("Best line")
    user.fill("Slope value", "2\n")
    user.fill("Intercept value", "0\n")  # which misses by 0, 1, 1 and 2
    user.fill("Intercept value", "3\n")  # and this by 3, 4, 2 and 5
    assert bars(user) == pytest.approx({"Your RSS": 54, "Your lowest RSS": 6})
