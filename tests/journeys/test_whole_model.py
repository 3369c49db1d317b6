import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtWidgets import QApplication

from slr_desktop.gui.importing.import_dialog import ImportDialog
from tests.journeys.user import BIKES
from tests.support import mixed_frame

FRAME = mixed_frame()


def test_several_predictors_and_a_line_for_each_group(user):
    user.open(FRAME)
    user.click("More predictors")
    user.tick("Predictors", "g")
    assert {"a", "b", "c"} <= set(user.plot.key.labels)
    user.tick("Predictors", "z")
    user.fill("x", "4")
    user.fill("z", "55")
    user.choose("g", "b")
    model = smf.ols("y ~ x + g + z", FRAME).fit()
    assert user.exact("prediction") == pytest.approx(model.predict(pd.DataFrame({"x": [4], "z": [55], "g": ["b"]}))[0])

    user.choose("Plot along", "Along z")
    line = user.curve("b")
    assert line.y[60] == pytest.approx(model.predict(pd.DataFrame({"x": [4], "z": [line.x[60]], "g": ["b"]}))[0])
    user.choose("Plot along", "Actual against predicted")
    np.testing.assert_allclose(user.plot.chart.points[0].x, model.fittedvalues)
    assert user.tab("Statistics").sections[2].rows[0][0] == "x"


def test_every_option(user):
    user.open(FRAME)
    user.click("More options")
    user.choose("Weights", "w")
    user.click("Through the origin")
    user.click("Robust errors")
    user.fill("Confidence level", "80\n")
    model = smf.wls("y ~ x - 1", FRAME, weights=FRAME.w).fit(cov_type="HC3", use_t=True)
    row = user.tab("Statistics").sections[1].rows[0]
    assert [float(row[at]) for at in (1, 2, 5)] == pytest.approx(
        [model.params["x"], model.bse["x"], model.conf_int(0.2)[0]["x"]], rel=1e-4
    )


def test_a_finding_and_the_shapes_table_each_take_one_click(user):
    user.menu("A parabola")
    user.click("Try quadratic")
    assert (user.space.verdict.findings, user.sees("✓ A good guide")) == ([], True)
    user.tab("Compare")
    user.click_cell(2, 4, user.control("Shapes compared"))
    assert user.control("Shape").currentText() == "Cubic"
    user.fill("Degree", "5\n")
    assert "x⁵" in user.read("equation")
    user.choose("Shape", "Exponential")
    assert (user.read("equation").startswith("y = exp("), user.sees("typical (median)")) == (True, True)


def test_the_verdict_leads_to_a_mistyped_year_and_changes_with_its_cure(user):
    user.open(pd.DataFrame({"x": [*range(2008, 2017), 2107, 2018], "y": [31, 35, 36, 41, 43, 45, 50, 52, 54, 59, 61]}))
    assert (user.sees("✕ Do not rely on it"), user.sees("Row 10 has x 2107")) == (True, True)
    user.click("Exclude row 10")
    assert (user.sees("✓ A good guide"), user.sees("Row 10 has x 2107")) == (True, False)


def test_diagnostic_plots_are_linked_to_the_table_and_the_main_plot(user):
    user.open(FRAME.assign(y=FRAME.y + 40 * (FRAME.index == 30)))
    user.fill("Test rows", "10\n")
    user.click("Show")
    assert user.selected_rows() == [30]
    user.click_point(9.8, user.plot.view.bottom + 3)
    assert user.selected_rows() == []
    for chart in user.tab("Check", "Residuals").charts:
        points = chart.chart.points[0]
        user.document.select(None)
        user.tab("Check")
        user.click_point(points.x[points.y.argmax()], points.y.max(), chart)
        user.tab("Fit")
        assert user.plot.drawn[0].indexes[user.plot.drawn[0].selected].tolist() == [30]


def test_calibration_of_one_value_and_of_many(user):
    user.open("c\tA\n0,5\t0,1\n1\t0,2\n2\t0,4\n4\t0,8\n", "standards.txt")
    user.click("Find x from y")
    user.type("0,300")
    assert (user.read("solution"), user.curve("solved").x) == ("1.5", pytest.approx(1.5))
    page = user.tab("Predict", "List")
    user.choose("Direction", "Find x from y")
    user.fill("New rows", "0,500\nsmudged\n1")
    assert [(cells[1], cells[-1]) for cells in (user.cells(row, page.grid.view) for row in range(3))] == [
        ("2.5", ""),
        ("", "no readable A"),
        ("5", "beyond the data"),
    ]


def test_predict_many_starts_with_the_rows_that_lack_y(user, write):
    user.open("x,y\n1,3\n2,5\n3,\n4,9\n")
    page = user.tab("Predict", "List")
    assert user.cells(0, page.grid.view)[:3] == ["3", "3", "7"]
    user.answers.append(write("x\n10\n20\n", "new.csv"))
    user.click("Open a file…")
    user.answers.append(user.folder / "out.csv")
    user.click("Export…")
    assert "20,41" in (user.folder / "out.csv").read_text(encoding="utf-8-sig")


def test_an_ambiguous_file_asks_in_place(user):
    user.open("day,y\n01/02/2024,1\n01/03/2024,30\n")
    assert user.read("equation") == ""
    user.click("Day first: 2024-02-01")
    user.fill("day", "11/02/2024")
    assert (user.read("prediction"), user.sees("day = 2024-02-11")) == ("11", True)
    assert not user.document.has_unsaved_work


def test_import_options_preview_and_apply(user):
    user.open("n,x,y\na,1,2\nb,2,5\nc,3,5\nTotal,6,12\n")
    user.click("Review")
    dialog = user.window.findChild(ImportDialog)
    dialog.lines.setCurrentRow(0)
    user.qtbot.keyClick(dialog.lines, " ")
    user.wait()
    assert (user.cells(3, dialog.view), len(user.document.project.table)) == (["Total", "6", "12"], 3)
    user.choose("Holds", "number")
    user.choose("Holds", "text")
    dialog.accept()
    user.return_to_window()
    assert user.document.current.train.rows == 4


def test_a_changed_source_can_be_reloaded_with_the_settings_kept(user):
    path = user.open()
    user.choose("Shape", "Quadratic")
    BIKES[:8].to_csv(path, index=False)
    user.qtbot.waitUntil(lambda: user.sees("has changed"))
    user.click("Reload")
    assert user.slope == pytest.approx(np.polyfit(BIKES.year[:8] - 2000, BIKES.price[:8], 2)[0])


def test_copying_the_equation_a_table_and_the_plot(user):
    user.open()
    clipboard = QApplication.clipboard()
    user.menu("Spreadsheet formula")
    assert eval(clipboard.text()[1:], {"A2": 2005}) == pytest.approx(
        np.polyval(np.polyfit(BIKES.year, BIKES.price, 1), 2005)
    )
    user.tab("Statistics")
    user.click("Copy Coefficients")
    assert clipboard.text().startswith("Term\tEstimate")
    assert ">year</span></td>" in clipboard.mimeData().html()
    user.space.exports.copy_plot(user.plot)
    user.wait()
    assert clipboard.image().width() == round(16 / 2.54 * 300)


@pytest.mark.parametrize(
    ("command", "name", "start"),
    [
        ("Data with", "d.xlsx", b"PK"),
        ("Python script", "s.py", b'"""'),
    ],
)
def test_exports(user, command, name, start):
    user.open()
    user.answers.append(user.folder / name)
    user.menu(command)
    assert (user.folder / name).read_bytes().startswith(start)


def test_an_export_will_not_replace_the_source(user):
    path = user.open()
    user.answers.append(path)
    user.menu("Data with")
    assert (user.sees("never overwritten"), path.read_text()) == (True, BIKES.to_csv(index=False, lineterminator="\n"))


def test_an_empty_list_shows_examples_in_either_direction(user):
    user.open("x,y\n1,3\n2,5\n4,9\n5.5,12\n")
    view = user.tab("Predict", "List").grid.view
    assert [user.cells(row, view)[:2] for row in range(5)] == [[str(x), str(2 * x + 1)] for x in range(1, 6)]
    assert user.sees("These are examples.")
    user.choose("Direction", "Find x from y")
    assert [user.cells(row, view)[:2] for row in range(2)] == [["4", "1.5"], ["6", "2.5"]]
    user.fill("New rows", "7")
    assert (view.model().rowCount(), user.sees("These are examples.")) == (1, False)
