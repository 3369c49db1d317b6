import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QSlider

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.remedy import Place
from slr_desktop.files.project_format.project_file import open_any
from slr_desktop.gui.learn.parts.lesson_plot import LessonPlot
from slr_desktop.model.methods.ordinary import GradientDescent
from slr_desktop.results.charts.description import in_words
from slr_desktop.results.learn.rates import tried_rates
from tests.support import mixed_frame

THREE = "x,y\n1,2\n2,3\n3,7\n"


def test_the_working(user):
    user.open(THREE.replace("x,y", "<b>x,y"))
    lesson = user.tab("Learn", "Working").lesson
    assert lesson.table.table.rows[0] == ["1", "1", "2", "−1", "−2", "2", "1", "4"]
    assert lesson.table.table.rows[-1] == ["Sum", "6", "12", "0", "0", "5", "2", "14"]
    lines = lesson.sheet.accessibleDescription().splitlines()
    assert lines[0] == "x is <b>x, and y is y."
    assert {"b₁ = Sxy / Sxx = 5 / 2 = 2.5", "b₀ = y\u0304 − b₁x\u0304 = 4 − 2.5 × 2 = −1"} <= set(lines)
    user.click_cell(2, 1, lesson.table)
    rectangle = user.curve("row 3", lesson.plot)
    assert (np.ptp(rectangle.x) * np.ptp(rectangle.y), user.selected_rows()) == (3, [2])
    user.choose("Shape", "Quadratic")
    assert user.sees("for one straight line, and this model has a curve")


@pytest.fixture
def descent(user):
    user.open(THREE)
    frame = user.tab("Learn", "Descent")
    user.click("Use gradient descent")
    user.click("Scale the columns")
    user.fill("Learning rate", "0,03\n")
    user.fill("Epochs", "20\n")
    return frame.lesson


def test_stepping_shows_the_arithmetic_and_a_dot_for_each_step(user, descent):
    slider, finished = user.window.findChild(QSlider, "epoch"), user.read("prediction")
    user.click("Step")
    user.click("Step")
    # From zero, the first step is 2 × 0.03 × (mean xy, mean y).
    assert (slider.value(), user.read("descent_equation")) == (1, "y = 0.58 × x + 0.24")
    assert "b₀ = 0 − 0.03 × (−8) = 0.24\nb₁ = 0 − 0.03 × (−19.3333) = 0.58" in descent.arithmetic.text
    assert user.curve("fit", descent.fit_plot).y.tolist() == pytest.approx([0.82, 1.98])
    assert user.curve("least squares", descent.fit_plot).y.tolist() == pytest.approx([1.5, 6.5])
    assert user.sees("Epoch 1 of 20, loss 9.7176")
    assert (user.read("prediction"), user.sees("Finished fit")) == (finished, True)
    QTest.keyClick(slider, Qt.Key.Key_Right)
    path = user.curve("path", descent.path_plot)
    assert (path.has_dots, len(path.y), path.y[1]) == (True, 3, pytest.approx(0.58))
    user.click("By epoch")
    assert user.cells(1, descent.epochs) == ["1", "9.7176", "0.24", "0.58"]
    user.click_cell(4, 0, descent.epochs)
    assert slider.value() == 4
    QTest.keyClick(slider, Qt.Key.Key_End)
    assert not user.sees("Finished fit")


def test_play_pause_and_speed(user, descent):
    user.click("Play")
    user.qtbot.waitUntil(lambda: 0 < descent.player.epoch.value() < 20)
    user.click("Play")
    assert descent.fit_plot.accessibleDescription() == in_words(descent.fit_plot.chart)
    assert (descent.player.play.text(), user.sees("Finished fit")) == ("Play", True)
    user.choose("Speed", "60 a second")
    user.click("Play")
    user.qtbot.waitUntil(lambda: descent.player.epoch.value() == 20)
    user.click("Compare rates")
    large, small, good = (user.curve(name, descent.loss_plot).y[-1] for name in ("too large", "too small", "good"))
    assert large > small > good
    user.click("Back")
    user.tab("Fit")
    assert not user.sees("Finished fit")


def test_a_diverging_run_gives_no_prediction_but_can_be_watched(user, descent):
    user.fill("Learning rate", "1\n")
    assert (user.read("prediction"), user.sees("largest stable rate")) == ("–", True)
    QTest.keyClick(descent.player.epoch, Qt.Key.Key_Home)
    user.click("Step")
    assert user.read("descent_equation") == "y = 19.3333 × x + 8"
    user.click("Choose the rate for me")
    assert user.document.current.descent.loss[-1] < 2


def test_the_start_is_picked_on_the_surface(user, descent):
    user.click_point(-3, 1.5, descent.path_plot)
    first = user.document.current.descent.raw[0]
    assert first == pytest.approx([-3, 1.5], abs=0.1)
    descent.path_plot.setFocus()
    user.press("Shift+Up")
    assert user.document.current.descent.raw[0][1] > first[1]
    user.click("Start from zero")
    assert not user.document.current.descent.raw[0].any()


def test_the_rates_tried_are_compared_and_saved_with_one_that_diverged(user, descent):
    user.click("Your rates")
    user.click("Forget these")
    for rate in ("1", "0.1"):
        user.fill("Learning rate", f"{rate}\n")
    expected = [["0.03", "Not converged"], ["1", "Diverged"], ["0.1", "Not converged"]]
    assert [row[:2] for row in descent.rates.table.rows] == expected
    assert user.curve("0.03", descent.loss_plot).y[1] == pytest.approx(9.7176)
    user.answers.append(user.folder / "rates.slr")
    user.press("Ctrl+S")
    _, table = tried_rates(analyse(open_any(user.folder / "rates.slr")))
    assert [row[:2] for row in table.rows] == expected
    user.click_cell(0, 4, descent.rates)
    assert user.control("Learning rate").text() == "0.03"


def test_a_stochastic_step_names_its_row(user, descent):
    user.fill("Batch size", "1\n")
    user.click("Step")
    user.click("Step")
    row = np.random.default_rng(42).permutation(3)[0]
    y = (2, 3, 7)[row]
    assert f"from row {row + 1}:" in descent.arithmetic.text
    assert f"b₀ = 0 − 0.03 × (−{2 * y}) = {0.06 * y:g}" in descent.arithmetic.text
    assert (user.curve("batch", descent.fit_plot).y, user.sees("Step 1 of 60, in epoch 1")) == (y, True)


def test_several_predictors_show_each_coefficients_path(user):
    user.menu("Advertising")
    user.choose("Method", "Gradient descent")
    lesson = user.space.pages.views[Place.TRAINING].lesson
    assert lesson.path_plot.key.labels == ["Intercept", "TV", "radio", "newspaper"]
    user.click("Step")
    assert not lesson.fit_plot.chart.points[0].x.any()  # from zero, every prediction is zero


def test_overfitting(user):
    user.menu("A parabola")
    lesson = user.tab("Learn", "Overfitting").lesson
    assert user.sees("too stiff")
    QTest.keyClick(user.control("Degree"), Qt.Key.Key_End)
    assert user.sees("so this one overfits")
    points = lesson.curve_plot.chart.points[0]
    (x, y), (test_x, test_y) = ((points.x[points.groups == at], points.y[points.groups == at]) for at in (0, 1))
    assert not set(x) & set(test_x)
    for degree in (1, 2, 10):
        curve = np.polynomial.Polynomial.fit(x, y, degree)
        for name, misses in (("train", curve(x) - y), ("test", curve(test_x) - test_y)):
            assert user.curve(name, lesson.error_plot).y[degree - 1] == pytest.approx(np.sqrt(np.mean(misses**2)))
    user.click_point(2, 10, lesson.error_plot)
    user.click("Use this degree")
    assert user.control("Shape").currentText() == "Quadratic"


def test_a_resampled_line_is_the_fit_to_the_rows_that_were_drawn(user):
    frame = mixed_frame(rows=20)[["x", "y"]]
    user.open(frame)
    lesson = user.tab("Learn", "Resampling").lesson
    user.click("Draw one")
    drawn = frame.iloc[np.random.default_rng(42).integers(20, size=20)]
    line = user.curve("line 1", lesson.fan_plot)
    assert line.y == pytest.approx(np.polyval(np.polyfit(drawn.x, drawn.y, 1), line.x))
    assert user.sees("of 1 line at x = ")
    user.choose("Method", "Robust line")
    assert user.sees("is about the least-squares fit")


@pytest.mark.parametrize("size", [(1366, 740), (950, 600)])
def test_every_lesson_fits_the_window_with_room_for_its_plots(user, size):
    user.menu("Bike price")
    user.document.edit_model("Descend", method=GradientDescent(learning_rate=0.1, epochs=30, batch_size=8))
    user.window.resize(*size)
    for place, frame in user.space.pages.learn.frames.items():
        if place is Place.RESAMPLING:
            user.choose("Method", "Least squares")
        user.space.pages.show_place(place)
        user.wait()
        user.wait()
        assert user.window.size().toTuple() == size
        for plot in frame.lesson.findChildren(LessonPlot):
            assert plot.isVisible()
            assert plot.height() >= 180
            assert plot.mapTo(frame, plot.rect().topRight()).x() < frame.width()


def test_every_page_takes_a_run_that_is_only_within_a_hair(user):
    user.open(mixed_frame()[["x", "y"]])
    user.document.edit_model("Descend", method=GradientDescent(batch_size=4))
    for _ in user.visiting_every_view():
        user.window.grab()
    assert user.sees("within a hair of the best fit")
    assert len(user.tab("Check", "Residuals").charts) == 4


def test_every_control_of_every_lesson_has_a_name_and_is_reached_by_tab(user):
    user.open(mixed_frame(rows=20)[["x", "y"]])
    user.choose("Method", "Gradient descent")
    for place, frame in user.space.pages.learn.frames.items():
        user.space.pages.show_place(place)
        user.wait()
        kinds = (QAbstractButton, QSlider, QLineEdit, QComboBox, LessonPlot)
        controls = {
            each for kind in kinds for each in frame.findChildren(kind) if each.isVisible() and each.isEnabled()
        }
        assert all(each.accessibleName() for each in controls)
        reached = set()
        for _ in range(80):
            user.window.focusNextChild()
            reached.add(user.window.focusWidget())
        # Within a group of buttons, the arrows go on from the one that Tab reaches.
        assert all(isinstance(each, QAbstractButton) and each.group() for each in controls - reached)
