"""The layout of the window, and what it does for small screens, projectors and screen readers."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QColor, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QScrollArea, QTextBrowser

from slr_desktop.drawing.theme import current_theme
from slr_desktop.gui.plot.linked_chart import LinkedChart
from slr_desktop.gui.result_tables.result_view import ResultTableView
from slr_desktop.gui.shell import appearance, text_size
from slr_desktop.results.wording.glossary import explain
from tests.journeys.user import LEFT
from tests.support import dated_frame, mixed_frame

WIDE = pd.DataFrame(np.random.default_rng(0).uniform(1, 9, (90, 40)), columns=[*(f"part {n}x" for n in range(39)), "y"])


def top(widget):
    return widget.mapTo(widget.window(), QPoint()).y()


def in_sight(user, kind):
    return [each for each in user.window.findChildren(kind) if each.isVisible()]


@pytest.fixture
def heard(monkeypatch):
    said = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: said.append(event.message()))
    return said


@pytest.fixture
def usual_text_size():
    yield
    text_size.show_text_at(text_size.USUAL)


def test_the_tabs_never_move_and_no_plot_is_squeezed(user):
    user.open(dated_frame())
    user.fill("Test rows", "20\n")
    bar = user.space.pages.bar
    assert [*map(bar.tabText, range(bar.count()))] == [
        "Fit",
        "Explore",
        "Check",
        "Compare",
        "Statistics",
        "Predict",
        "Learn",
    ]
    place = top(bar)
    for view in user.visiting_every_view():
        assert top(bar) == place
        assert all(chart.box.height() >= 180 for chart in in_sight(user, LinkedChart)), view
    user.choose("From", "y")  # which cannot be fitted, and says so
    assert top(bar) == place


def test_it_fits_950_pixels_with_nothing_cut_off_at_the_sides(user):
    user.open(dated_frame())
    user.click("More predictors")
    user.tick("Predictors", "g")
    user.click("More options")
    user.window.resize(950, 540)
    for view in user.visiting_every_view():
        assert user.window.width() == 950, view
        for area in in_sight(user, QScrollArea):
            assert area.widget().width() <= area.viewport().width(), view


def test_the_answer_reads_from_the_top_and_its_digits_follow_its_range(user):
    random = np.random.default_rng(0)
    people = random.integers(2, 12, 40)
    user.open(pd.DataFrame({"people": people, "chapatis": np.round(2.7 * people + random.normal(0, 1.5, 40))}))
    user.type("8")
    exact, answer = user.exact("prediction"), user.space.prediction.answer
    assert user.read("prediction") == f"{exact:.1f}"
    assert answer.ranges[0].text().startswith("95 in 100:")
    parts = (answer.value, answer.ranges[0], user.window.findChild(QLabel, "verdict"), user.space.verdict.meaning)
    assert sorted(map(top, parts)) == list(map(top, parts))
    user.click("Copy the prediction")
    assert float(QGuiApplication.clipboard().text()) == exact != round(exact, 6)


def test_the_five_metrics_unfold_for_a_test_set(user):
    user.open()
    metrics = user.space.answers.accuracy.metrics
    assert not metrics.isVisible()
    user.fill("Test rows", "30\n")
    assert metrics.isVisible()
    assert [row[0] for row in metrics.table.rows] == ["R²", "RMSE", "MAE", "MSE", "RSS"]


def test_an_empty_prediction_invites_typing(user):
    user.open()
    user.press("Backspace")
    assert user.sees("Type the year to read the price.")
    assert user.control("year").placeholderText() == "such as 2006"


def test_a_long_equation_takes_one_line_and_unfolds(user):
    user.open(WIDE)
    equation = user.space.plot_panel.equation
    height = equation.height()
    user.click("More predictors")
    user.click("All")
    assert equation.height() == height
    user.click("Show the whole equation")
    assert equation.height() > 3 * height
    assert "part 38x" in user.read("equation")


def test_a_wide_table_is_searched_and_ticked_at_once_in_all_the_height_there_is(user):
    user.open(WIDE)
    user.click("More predictors")
    ticks, more = user.control("Predictors"), user.control("More options")
    assert ticks.height() > 10 * ticks.line_height
    assert top(more) + more.height() <= top(user.window.status)
    user.choose("From", "part 0x")
    user.fill("Search the columns", "part 1")
    user.click("All")
    assert user.document.project.model.predictors == ("part 0x", "part 1x", *(f"part {n}x" for n in range(10, 20)))
    assert not user.control("part 17x").visibleRegion().isEmpty()
    user.click("None")
    assert user.document.project.model.predictors == ("part 0x",)


def test_logs_are_switched_beside_their_columns(user):
    user.open(mixed_frame())
    user.click("Log of what is predicted")
    user.click("More predictors")
    user.tick("Predictors", "z")
    ticks = user.control("Predictors")
    line = ticks.visualItemRect(ticks.findItems("z", Qt.MatchFlag.MatchExactly)[0])
    QTest.mouseClick(ticks.viewport(), LEFT, pos=ticks.tag_room(line).center())
    user.wait()
    assert user.read("equation").startswith("y = exp(")
    assert "ln(z)" in user.read("equation")


def test_tables_of_statistics_do_not_scroll_within_their_page_and_name_their_rows(user):
    user.open(WIDE)
    user.click("More predictors")
    user.click("All")
    user.tab("Statistics")
    table = user.control("Coefficients")
    assert len(table.table.rows) == 40
    assert not table.verticalScrollBar().maximum()
    assert table.model().headerData(0, Qt.Orientation.Vertical) == "Intercept"


def test_keys_change_the_size_of_all_text(user, usual_text_size):
    user.open()
    parts = [user.window.findChild(QLabel, name) for name in ("prediction", "equation", "verdict")]
    parts += [user.space.table, user.control("Seed"), user.control("year")]
    before, row = [each.font().pointSizeF() for each in parts], user.space.table.rowHeight(0)
    user.press("Ctrl+=")
    user.press("Ctrl+=")
    assert [each.font().pointSizeF() for each in parts] == pytest.approx([1.25 * size for size in before])
    assert user.space.table.rowHeight(0) > row
    assert text_size.chosen_percent() == 125
    user.menu("Usual size")
    assert [each.font().pointSizeF() for each in parts] == pytest.approx(before)


def test_one_key_gives_the_plot_the_whole_screen(user, usual_text_size):
    user.open()
    user.press("F11")
    assert user.window.isFullScreen()
    assert user.space.plot_panel.width() == user.window.width()
    assert user.space.plot_panel.height() > 0.9 * user.window.height()
    user.return_to_window()
    user.press("F11")
    assert user.space.table.isVisible()
    assert not user.window.isFullScreen()
    assert QApplication.instance().property("text_percent") == text_size.USUAL


def test_it_takes_the_colours_of_a_system_set_to_high_contrast(user, monkeypatch):
    user.open()
    monkeypatch.setattr(appearance, "system_wants_contrast", lambda: True)
    user.menu("System")
    theme = current_theme()
    assert theme["muted"] == theme["rule"] == theme["text"]
    user.menu("High contrast")
    assert user.plot.grab().toImage().pixelColor(2, 2) == QColor("black")
    assert user.space.prediction.answer.given.palette().windowText().color() == QColor("white")


def test_a_screen_reader_hears_predictions_verdicts_and_refusals(user, qtbot, heard):
    user.open()
    user.type("2012")
    expected = f"price: {user.read('prediction')}. 95 in 100"
    qtbot.waitUntil(lambda: any(text.startswith(expected) for text in heard))
    qtbot.waitUntil(lambda: any("typically off by" in text for text in heard))
    user.open("", "empty.csv")
    assert "empty.csv" in heard[-1]


def test_no_hint_outlives_its_file(user):
    user.open()
    user.type("soon")
    user.fill("Test rows", "200\n")
    user.menu("Spreadsheet formula")
    user.open(mixed_frame(), "other.csv")
    shown = " ".join(label.text() for label in in_sight(user, QLabel))
    assert [word for word in ("soon", "year", "price", "percentage", "Copied") if word in shown] == []


def test_the_glossary_has_every_heading_of_a_figure(user):
    user.open(mixed_frame())
    user.choose("Groups", "g")
    user.fill("Test rows", "20\n")
    terms = {"Seed", "Epoch", "Learning rate", "Test rows", "Degree", "Baseline", "95 in 100", "Their average"}
    for _ in user.visiting_every_view():
        for table in (each.table for each in in_sight(user, ResultTableView)):
            terms.update(table.header[table.text_columns :])
    names_of_columns = {"", "x", "y", "z", "w"}
    assert [term for term in terms - names_of_columns if not explain(term) and "=" not in term] == []


def test_help_opens_the_tutorial_with_its_pictures(user):
    user.menu("Tutorial")
    document = user.window.findChild(QTextBrowser).document()
    assert "bike" in document.toPlainText()
    pictures = [each.toImageFormat().name() for each in document.allFormats() if each.isImageFormat()]
    assert pictures
    assert all(document.resource(document.ResourceType.ImageResource, name) for name in pictures)


def test_every_paragraph_of_the_tutorial_is_drawn(user):
    user.menu("Tutorial")
    document = user.window.findChild(QTextBrowser).document()
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    assert [each.text() for each in blocks if document.documentLayout().blockBoundingRect(each).isEmpty()] == []


def test_the_five_metrics_keep_their_names_and_both_columns_in_a_narrow_window(user):
    frame = mixed_frame()
    user.open(frame.assign(y=frame.y * 10_000))
    user.fill("Test rows", "20\n")
    metrics = user.space.answers.accuracy.metrics
    user.window.resize(950, 700)
    user.wait()
    assert metrics.horizontalScrollBar().maximum() == 0
    assert metrics.columnWidth(0) > metrics.fontMetrics().horizontalAdvance("RMSE")
    shown = metrics.model().index(4, 1).data()
    assert float(shown.replace(",", "")) == pytest.approx(user.window.document.analysis.train.rss, rel=1e-3)


def test_the_shapes_keep_their_buttons_in_sight_in_a_narrow_window(user):
    user.open(pd.DataFrame({"fertiliser": np.arange(30), "yield": np.arange(30) + np.arange(30) % 4 + 1}))
    user.window.resize(1000, 700)
    user.tab("Compare")
    shapes = next(each for each in in_sight(user, ResultTableView) if each.table.title == "Shapes compared")
    assert shapes.horizontalScrollBar().maximum() == 0


def test_no_average_is_given_that_its_cases_could_not_have(user):
    x = np.linspace(0, 10, 41)
    user.open(pd.DataFrame({"x": x, "y": 2 * (x - 2) ** 2 + np.random.default_rng(0).normal(10, 3, 41)}))
    user.fill("x", "5")
    assert user.sees("95 in 100")
    assert not user.sees("Their average")


def test_a_click_on_a_table_leaves_the_page_where_it_was(user):
    user.open(WIDE.assign(y=WIDE["part 0x"] + WIDE.y / 9))
    page = user.tab("Compare")
    scroll_bar = page.findChild(QScrollArea).verticalScrollBar()
    scroll_bar.setValue(150)

    def columns():
        return next(each for each in in_sight(user, ResultTableView) if each.table.title == "Columns for Improve")

    assert columns().table.rows[0][:2] == ["part 0x", "used"]
    columns().setFocus()
    place = columns().visualRect(columns().model().index(3, 2)).center()
    QTest.mouseClick(columns().viewport(), LEFT, pos=place)
    user.wait()
    assert columns().table.rows[3][1] == "barred"
    assert scroll_bar.value() == 150
    assert columns().hasFocus()


def test_long_names_give_way_to_the_numbers_of_the_best_line(user):
    user.open(pd.DataFrame({"hours of sunshine in the week": [1, 2, 3, 4], "height of the seedling": [3, 5, 7, 9]}))
    user.tab("Learn")
    assert user.window.findChild(QLabel, "best_equation").shown_text() == "y = 2 × x + 1"


@pytest.mark.parametrize("example", ["Bike price", "Wheat by variety", "Nitrate in water"])
def test_no_table_of_results_scrolls_sideways_or_loses_a_column_at_950_pixels(user, example):
    user.menu(example)
    user.window.resize(950, 700)
    for place in user.visiting_every_view():
        user.wait()
        views = in_sight(user, ResultTableView)
        for view in views:
            assert view.horizontalScrollBar().maximum() == 0, (place, view.table.title)
            columns, parts = range(len(view.table.header)), [each for each in views if each.table is view.table]
            assert all(any(not part.isColumnHidden(column) for part in parts) for column in columns)


@pytest.mark.parametrize("example", ["Bike price", "Advertising", "Ice cream", "Wheat by variety"])
def test_a_narrow_list_of_predictions_gives_up_the_average_and_does_not_scroll_sideways(user, example):
    user.menu(example)
    user.tab("Predict")
    view = user.control("Answers")
    names = view.model().table.names

    def hidden_at(width):
        user.window.resize(width, 700)
        user.wait()
        assert view.horizontalScrollBar().maximum() == 0
        return [name for position, name in enumerate(names) if view.isColumnHidden(position)]

    assert hidden_at(950) == ["average 95% low", "average 95% high"]
    assert user.sees("a wider window gives more columns")
    assert hidden_at(1600) == []
    assert not user.sees("a wider window gives more columns")


def test_a_parted_table_names_its_rows_again_and_is_whole_once_there_is_room(user):
    user.menu("Wheat by variety")
    user.window.resize(950, 700)
    user.tab("Statistics")
    rest = user.control("Coefficients, continued")
    shown = [name for column, name in enumerate(rest.table.header) if not rest.isColumnHidden(column)]
    assert shown == ["Term", "p", "95% low", "95% high"]
    user.window.resize(1366, 740)
    user.wait()
    assert not any(each.accessibleName().endswith("continued") for each in in_sight(user, ResultTableView))


def test_a_small_plot_names_every_category_in_full(user):
    owners = ["First owner", "Fourth owner", "Second owner", "Third owner"]
    frame = mixed_frame().assign(owner=np.resize(owners, 60))
    user.open(frame)
    plot = next(each for each in user.tab("Explore").charts if each.chart.x_axis.title == "owner")
    user.wait()
    assert list(plot.x_axis.labels.values()) == owners
    assert plot.box.height() >= 170
