"""Panels for several predictors, dragging the typed value, and log axes."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtWidgets import QToolTip

from slr_desktop.project.edits.model_changes import choose_columns
from tests.support import mixed_frame


def open_with(user, frame, predictors):
    user.open(frame)
    user.document.edit("Choose", lambda project: choose_columns(project, "y", tuple(predictors)))
    user.wait()
    return user.space.plot_panel.plots


def titles(plots):
    return [view.chart.x_axis.title for view in plots.shown]


def typed(user, name):
    return user.space.prediction.fields[name].text()


def test_dragging_in_a_panel_moves_the_input_the_prediction_and_the_other_panels(user):
    frame = mixed_frame()
    plots, fit = open_with(user, frame, "xzw"), smf.ols("y ~ x + z + w", frame).fit()
    assert titles(plots) == ["x", "z", "w"]
    assert len({(view.view.bottom, view.view.top) for view in plots.shown}) == 1
    assert min(view.height() for view in plots.shown) >= 180
    first = typed(user, "z")

    user.drag((48, 60), (45, 60), plots.shown[1])
    second = typed(user, "z")
    user.drag((48, 60), (56, 60), plots.shown[1])

    case = {name: float(typed(user, name)) for name in "xzw"}
    assert case["z"] == pytest.approx(56, abs=0.3)
    assert float(user.read("prediction")) == pytest.approx(fit.predict(pd.DataFrame([case]))[0], abs=0.5)
    expected = fit.predict(frame.assign(z=case["z"], w=case["w"])) + fit.resid
    assert user.plot.drawn[0].points.y == pytest.approx(expected)
    assert "y, adjusted against x, 60 points" in user.plot.accessibleDescription()
    user.press("Ctrl+Z")
    assert typed(user, "z") == second
    user.press("Ctrl+Z")
    assert typed(user, "z") == first


def test_the_keyboard_moves_a_value_and_enlarges_a_panel(user):
    plots = open_with(user, mixed_frame(), "xzg")
    plots.shown[2].setFocus()
    user.press("Right")
    assert typed(user, "g") == "b"
    user.press("Return")
    assert titles(plots) == ["g"]
    user.press("Shift+Right")
    assert typed(user, "g") == "c"
    user.press("Return")
    assert titles(plots) == ["x", "z", "g"]
    user.press("+")
    assert len({(view.view.bottom, view.view.top) for view in plots.shown}) == 1
    user.choose("Plot along", "Actual against predicted")
    assert titles(plots) == ["predicted y"]


def test_points_are_picked_and_excluded_in_any_panel(user):
    plots = open_with(user, mixed_frame(), "xz")
    user.fill("x", "9")
    panel = plots.shown[1]
    points = panel.chart.points[0]
    top = int(points.y.argmax())
    user.click_point(points.x[top], points.y[top], panel)
    assert user.selected_rows() == [top]
    assert [view.drawn[0].selected.nonzero()[0].tolist() for view in plots.shown] == [[top], [top]]
    user.click("Exclude")
    user.click_point(points.x[top], points.y[top], panel)
    assert user.document.project.rows.excluded.tolist() == [top]


def test_many_predictors_scroll_and_a_large_table_gets_every_row_back_after_a_drag(user):
    names = [f"x{index}" for index in range(30)]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(3000, 31)).round(3), columns=[*names, "y"])
    plots = open_with(user, frame, names)
    assert titles(plots) == names[: len(plots.shown)]
    assert user.sees(f"1 to {len(plots.shown)} of 30")
    user.drag((0, 0), (2, 0))
    assert [len(view.chart.points[0].x) for view in plots.shown] == [3000] * len(plots.shown)
    user.plot.setFocus()
    for _ in range(10):
        user.press("PgDown")
    assert titles(plots) == names[-len(plots.shown) :]


def test_the_panels_of_very_many_rows_show_a_sample_first_and_say_so(user):
    frame = mixed_frame(rows=60_000)
    user.open(frame)
    plots, shown = user.space.plot_panel.plots, []
    plots.captioned.connect(lambda caption: shown.append((caption, plots.shown[0].chart.points[0])))
    user.document.edit("Choose", lambda project: choose_columns(project, "y", ("x", "z")))
    user.wait()
    (first_caption, sample), *_, (last_caption, whole) = shown
    fit = smf.ols("y ~ x + z", frame).fit()
    expected = (fit.predict(frame.assign(z=float(typed(user, "z")))) + fit.resid).to_numpy()
    assert (first_caption, len(sample.y)) == ("Only a sample of the rows is drawn.", 2500)
    assert sample.y == pytest.approx(expected[sample.rows])
    assert last_caption.startswith("Lines and points are adjusted")
    np.testing.assert_allclose(whole.y, expected)


def test_the_prediction_is_dragged_on_a_single_plot_and_the_rest_still_pans(user):
    user.open()
    user.type("2004")
    user.drag((2004, 40), (2008.2, 40))
    assert typed(user, "year") == "2008"
    left = user.plot.view.left
    user.drag((2003, 40), (2002, 40))
    assert (typed(user, "year"), user.plot.view.left) == ("2008", pytest.approx(left + 1, abs=0.05))


def test_a_log_axis_spreads_the_points_and_they_are_still_named_and_boxed(user):
    open_with(user, pd.DataFrame({"x": [1, 2, 3, 4, 5], "y": [1, 10, 100, 1000, 10_000]}), "x")
    user.menu("Log scale on the y axis")
    heights = [user.plot.pixel_of(1, y).y() for y in (1, 10, 100)]
    assert heights[0] - heights[1] == pytest.approx(heights[1] - heights[2], abs=1) != 0
    assert "1,000" in user.plot.y_axis.labels.values()
    user.move(user.plot, user.plot.pixel_of(2, 10))
    assert "Row 2<br>x = 2<br>y = 10<" in QToolTip.text()
    user.click("Select")
    user.drag((1.1, 3), (4.9, 300))
    assert user.selected_rows() == [1, 2]


def test_a_long_category_in_a_panel_uses_the_room_that_a_short_neighbour_leaves(user):
    names = ["A", "B", "Harbour", "I", "Mountainside", "Northern hills"]
    random = np.random.default_rng(0)
    x, z = random.uniform(1, 9, (2, 60))
    frame = pd.DataFrame({"x": x, "z": z, "g": np.resize(names, 60), "y": x + z + random.normal(0, 1, 60)})
    user.window.resize(1600, 740)
    plots = open_with(user, frame, "xzg")
    panel = plots.shown[titles(plots).index("g")]
    shown = list(panel.x_axis.labels.values())
    assert shown[:4] == names[:4]
    assert [name[-1] for name in shown[4:]] == ["…", "…"]
