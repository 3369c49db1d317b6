import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip
from sklearn.model_selection import train_test_split

from slr_desktop.cli.options import window_parser
from slr_desktop.gui.session import document
from slr_desktop.gui.session.dialogs import Button
from slr_desktop.gui.shell.app import start_window
from slr_desktop.support.progress import checkpoint
from tests.journeys.user import BIKES, LEFT, PLAIN

LINE = np.polynomial.Polynomial.fit(BIKES.year, BIKES.price, 1)


def test_open_pick_type(user):
    user.open()
    user.type("2012")
    assert user.exact("prediction") == pytest.approx(LINE(2012))
    assert user.sees("Beyond the data")
    assert user.sees("Least squares on all 10 rows")
    assert (user.curve("fit").x[-1], user.curve("prediction").y) == pytest.approx((2012, LINE(2012)))
    assert user.plot.view.right > 2012
    assert user.cells(0) == ["2001", "21", "train", f"{LINE(2001):.5g}", f"{21 - LINE(2001):.5g}"]


def test_the_first_start_shows_the_bike_example_and_later_ones_a_welcome(new_user):
    first = new_user(lambda: start_window(window_parser().parse_args([])))
    first.wait()
    assert (first.control("year").text(), first.document.current.test.rows) == ("2010", 12)
    assert 44_000 < float(first.read("prediction").replace(",", "")) < 50_000  # it was made as 47,000
    first.window.close()
    second = new_user(lambda: start_window(window_parser().parse_args([])))
    second.wait()
    second.click("Chapatis by guests")
    assert second.slope == pytest.approx(3, abs=0.3)


def test_options_preset_the_controls(new_user, write):
    arguments = [str(write(BIKES.to_csv(index=False))), "--degree", "2", "--predict", "year=2005", "--level", "90"]
    user = new_user(lambda: start_window(window_parser().parse_args(arguments)))
    user.wait()
    assert (user.control("Shape").currentText(), user.control("Confidence level").text()) == ("Quadratic", "90")
    assert user.exact("prediction") == pytest.approx(np.polynomial.Polynomial.fit(BIKES.year, BIKES.price, 2)(2005))


def test_drop_paste_and_recent_files(user, write):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(write("x,y\n1,2\n2,4\n")))])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    user.wait()
    assert user.slope == pytest.approx(2)
    QApplication.clipboard().setText("1,5\t3\r\n2,5\t6\r\n")
    user.click("Paste")
    assert user.slope == pytest.approx(3)
    user.answers.append(Button.Discard)  # pasted cells are in no file
    user.window.menus.recent.aboutToShow.emit()
    user.menu("table.csv")
    assert user.slope == pytest.approx(2)


def test_split_seed_and_test_file(user, write):
    user.open()
    user.fill("Test rows", "30\n")
    user.fill("Seed", "7\n")
    train, _ = train_test_split(BIKES, test_size=0.3, random_state=7)
    assert user.slope == pytest.approx(np.polyfit(train.year, train.price, 1)[0])
    assert [row for row in range(10) if user.cells(row)[2] == "train"] == sorted(train.index)
    assert {"train", "test"} <= set(user.plot.key.labels)

    user.answers.append(write("Year,Price\n2011,50\n2012,50\n"))
    user.menu("Test on a file")
    assert user.document.current.test.mae == pytest.approx(np.abs(50 - LINE(np.array([2011, 2012]))).mean())
    user.click("Remove test file")
    assert user.document.current.test.rows == 3


def test_choosing_the_predictor_as_response_swaps_them(user):
    user.open()
    user.choose("Predict", "year")
    assert user.slope == pytest.approx(np.polyfit(BIKES.price, BIKES.year, 1)[0])
    user.choose("From", "year")
    assert user.read("equation").startswith("price =")


def test_pan_zoom_and_reset(user):
    user.open()
    home = user.plot.view
    user.drag((2003, 40), (2005, 40))
    assert user.plot.view.left == pytest.approx(home.left - 2, abs=0.05)
    middle = QPointF(user.plot.rect().center())
    QApplication.sendEvent(
        user.plot.viewport(),
        QWheelEvent(
            middle,
            user.plot.viewport().mapToGlobal(middle),
            QPoint(),
            QPoint(0, 120),
            Qt.MouseButton.NoButton,
            PLAIN,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        ),
    )
    assert user.plot.view.top - user.plot.view.bottom < home.top - home.bottom
    user.click("Reset view")
    assert user.plot.view == home


def test_a_date_with_no_year_is_plotted_and_named_without_one(user):
    user.open("day,height\n3-Apr,1\n17-Apr,4\n2-May,6\n30-May,11\n")
    (points,) = user.plot.chart.points
    user.move(user.plot, user.plot.pixel_of(points.x[1], 4))
    assert "day = 17 Apr" in QToolTip.text()


def test_hover_sorting_and_shared_selection(user):
    user.open()
    user.move(user.plot, user.plot.pixel_of(2004, 30))
    assert "Row 4" in QToolTip.text()
    user.click_header(1)
    assert user.space.table.model().headerData(1, Qt.Orientation.Horizontal) == "price ▴"
    user.click_header(1)
    assert user.space.table.model().headerData(1, Qt.Orientation.Horizontal) == "price ▾"
    assert (user.cells(0)[1], user.space.table.model().headerData(0, Qt.Orientation.Vertical)) == ("45", "10")
    user.click_point(2004, 30)
    assert [index.row() for index in user.space.table.selectionModel().selectedRows()] == [6]
    user.click_cell(1, 0)
    assert user.plot.drawn[0].indexes[user.plot.drawn[0].selected].tolist() == [8]
    user.click("Select")
    user.drag((2000.8, 26), (2003.5, 20.5))
    assert user.selected_rows() == [0, 1, 2]


@pytest.mark.parametrize(
    ("content", "cause"), [("", "is empty"), ("a,b\nc,d\n", "no column of numbers"), (None, "Cannot read")]
)
def test_a_bad_file_leaves_what_was_open(user, content, cause):
    user.open()
    user.open(content, "bad.csv")
    assert user.sees(cause)
    assert len(user.document.current.project.table) == 10


def test_bad_input_is_explained_in_place(user):
    user.open()
    user.type("soon")
    assert (user.read("prediction"), user.sees("“soon” is not a number")) == ("–", True)
    user.fill("Seed", "1.5\n")
    assert (user.control("Seed").text(), user.sees("whole number")) == ("42", True)
    user.fill("Test rows", "90\n")
    assert (user.read("equation"), user.sees("The split leaves 1 row")) == ("", True)
    user.click("Hold out no rows")
    assert user.document.current.train.rows == 10


@pytest.fixture
def slow_seed_1(monkeypatch):
    """A fit with seed 1 never ends unless it is cancelled."""
    real, started = document.analyse, threading.Event()

    def analyse(project):
        while project.rows.split.seed == 1:
            started.set()
            checkpoint(0.5)
        return real(project)

    def begin(user):
        user.open()
        user.document.edit("Change seed", lambda project: project.with_split(seed=1))
        assert started.wait(10)

    monkeypatch.setattr(document, "analyse", analyse)
    return begin


def test_the_newest_request_wins_and_stale_results_cannot_be_exported(user, slow_seed_1):
    def darkest():
        picture = user.space.plot_panel.grab(user.space.plot_panel.plots.geometry()).toImage()
        column = picture.width() // 2
        return min(picture.pixelColor(column, row).lightness() for row in range(picture.height()))

    slow_seed_1(user)
    user.qtbot.waitUntil(lambda: darkest() > 150)
    assert not user.window.menus.report.isEnabled()
    user.document.edit("Change seed", lambda project: project.with_split(seed=2))
    user.wait()
    assert user.document.current.project.rows.split.seed == 2
    assert darkest() < 100


def test_cancel(user, slow_seed_1):
    slow_seed_1(user)
    user.qtbot.waitUntil(user.window.status.cancel.isVisible)
    assert user.window.status.progress.value() == 50
    user.click("Cancel")
    assert user.sees("The fit was stopped")


def test_closing_in_mid_fit_is_clean(user, slow_seed_1):
    slow_seed_1(user)
    assert user.window.close()
    assert not user.document.workers.running()
