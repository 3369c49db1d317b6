import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.statistics import shapes
from slr_desktop.drawing.theme import LIGHT
from slr_desktop.files.project_format.project_file import load_project
from slr_desktop.gui.session import document
from slr_desktop.gui.session.dialogs import Button
from slr_desktop.gui.shell import help
from slr_desktop.model.methods.ordinary import GradientDescent, LeastSquares
from slr_desktop.model.methods.robust import Robust
from slr_desktop.project.filters import Between
from slr_desktop.results.wording.equation import equation
from slr_desktop.support.errors import Refusal
from tests.journeys.user import BIKES

CRASHING_WINDOW = """
import os, pathlib, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from slr_desktop.gui.session import recovery
from slr_desktop.gui.shell.main_window import MainWindow

application = QApplication([])
recovery.drafts_folder = lambda: pathlib.Path(sys.argv[1])
windows = [MainWindow(), MainWindow()]
for slope, window in enumerate(windows, start=2):
    def type_points(window=window, slope=slope):
        window.workspace.table.rows.write("Type", 0, 0, [["0", "0"], ["1", str(slope)]])
    window.document.opened.connect(lambda type_points=type_points: QTimer.singleShot(0, type_points))
    window.opener.new_table()
timer = QTimer(interval=20)
timer.timeout.connect(lambda: all(each.recovery.draft.exists() for each in windows) and os._exit(9))
timer.start()
application.exec()
"""


def test_type_fit_exclude_undo_save_and_reopen(user, new_user):
    user.press("Ctrl+N")
    user.type("1\t3\n")
    assert user.read("equation") == ""
    user.type("2\t5\n")
    assert user.read("equation") == "y = 2 × x + 1"
    user.type("3\t7\n4\t20\n")
    user.click("Exclude")
    user.click_point(4, 20)
    assert (user.slope, user.cells(3)[2], user.sees("1 excluded")) == (pytest.approx(2), "excluded", True)
    assert "excluded" in user.plot.key.labels
    assert user.window.menus.undo.text() == "&Undo exclude points"
    user.press("Ctrl+Z")
    assert user.slope == pytest.approx(5.3)
    user.press("Ctrl+Shift+Z")
    user.fill("x", "10")
    user.answers.append(user.folder / "points")
    user.press("Ctrl+S")
    assert user.window.close()

    later = new_user()
    later.open(None, "points.slr")
    assert (later.read("prediction"), later.cells(3)[2]) == ("21", "excluded")


def test_excluding_by_box_and_from_the_table(user):
    user.open()
    user.click("Exclude")
    user.drag((2001.5, 30.5), (2004.5, 22))
    user.click_point(2003, 25)
    user.click_cell(9, 0)
    user.press("Ctrl+E")
    kept = BIKES.drop([1, 3, 9])
    assert user.slope == pytest.approx(np.polyfit(kept.year, kept.price, 1)[0])
    user.press("Ctrl+A")
    user.press("Ctrl+Shift+E")
    assert user.document.current.train.rows == 10


def test_ranges_rows_and_columns(user):
    path = user.open()
    user.click_cell(0, 0)
    user.click_cell(1, 1, modifier=Qt.KeyboardModifier.ShiftModifier)
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == "2001\t21\n2002\t24\n"
    user.click_cell(10, 0)
    user.press("Ctrl+V")
    assert user.cells(11)[:2] == ["2002", "24"]
    user.click_cell(2, 1)
    user.press("Del")
    assert user.cells(2)[1:3] == ["", "skipped"]
    user.menu("Delete rows")
    user.click_cell(0, 0)
    user.menu("Insert row")
    assert [user.cells(row)[0] for row in range(4)] == ["", "2001", "2002", "2004"]
    user.answers.append("<b>cost</b>")
    user.column_command(1, "Rename")
    assert user.read("equation").startswith("<b>cost</b> =")
    user.column_command(0, "Use as categories")
    assert "[year = 2002]" in user.read("equation")
    user.column_command(0, "Add column")
    user.column_command(2, "Delete")
    assert user.document.project.table.names == ["year", "<b>cost</b>"]
    assert pd.read_csv(path).equals(BIKES)


def test_delete_clears_only_the_chosen_cells_and_cut_copies_first(user):
    user.open()
    user.click_cell(1, 0)
    user.click_cell(3, 1, modifier=Qt.KeyboardModifier.ControlModifier)
    user.press("Del")
    assert [user.cells(row)[:2] for row in (1, 3)] == [["", "24"], ["2004", ""]]
    user.click_cell(0, 1)
    user.press("Ctrl+X")
    assert (user.cells(0)[1], QApplication.clipboard().text()) == ("", "21\n")


def test_arrows_and_tab_move_between_cells_as_in_a_spreadsheet(user):
    user.press("Ctrl+N")
    user.type("2015")
    user.press("Right")
    user.type("60\n\t70\n")
    assert [user.cells(row)[:2] for row in (0, 1)] == [["2015", "60"], ["", "70"]]


def test_a_point_typed_among_small_decimal_commas_is_not_taken_for_thousands(user):
    user.open("x;y\n0,5;1\n1,5;3\n2,5;5\n")
    user.type("1.250")
    assert (user.read("prediction"), user.sees("Type 1,250 or 1250")) == ("–", True)
    user.press("Ctrl+Z")
    assert user.read("prediction") == "3"


def test_an_edit_in_a_sorted_table_lands_in_the_row_that_is_shown(user):
    user.open("x;y\n1;9,5\n2;1,5\n3;4,5\n")
    user.click_header(1)
    user.click_cell(0, 1)
    user.type("1,125\n")
    assert user.document.project.table["y"].cells().numbers.tolist() == [9.5, 1.125, 4.5]


def test_looking_never_nags_and_edits_always_do(user):
    user.open()
    user.type("2010")
    user.choose("Shape", "Quadratic")
    user.open()
    user.click_cell(0, 1)
    user.type("99\n")
    user.answers.append(Button.Cancel)
    user.open()
    user.answers.append(Button.Cancel)
    assert (user.window.close(), user.cells(0)[1]) == (False, "99")
    user.click_cell(1, 1)
    user.type("77")  # and the cell is still open
    user.answers += [Button.Save, user.folder / "kept.slr"]
    user.window.close()
    user.qtbot.waitUntil(user.window.isHidden)
    assert load_project(user.folder / "kept.slr").table["price"].cells().numbers[:2].tolist() == [99, 77]


def test_reopening_the_open_project_after_saving_shows_what_was_saved(user):
    user.open()
    user.answers.append(user.folder / "p.slr")
    user.press("Ctrl+S")
    user.click_cell(0, 1)
    user.type("99")
    user.answers.append(Button.Save)
    user.open(None, "p.slr")
    assert (user.cells(0)[1], user.document.has_unsaved_work) == ("99", False)


def test_the_first_decimal_comma_typed_settles_the_column(user):
    user.press("Ctrl+N")
    user.type("1\t0\n2\t0,125\n3\t1,125\n")
    assert user.document.project.table["y"].cells().numbers.tolist() == [0, 0.125, 1.125]


def test_a_whole_column_is_cut_and_pasted_back_as_it_was(user):
    user.open("sign,x,y\n+,1,2\n-ve,2,5\n=,3,5\n")
    user.click_cell(0, 0)
    user.click_cell(2, 0, modifier=Qt.KeyboardModifier.ShiftModifier)
    user.press("Ctrl+X")
    assert QApplication.clipboard().text() == "sign\n'+\n'-ve\n'=\n"
    user.click_cell(0, 0)
    user.press("Ctrl+V")
    assert [user.cells(row)[0] for row in range(4)] == ["+", "-ve", "=", "type here"]


def test_an_edit_in_the_worker_is_called_off_by_undo_and_awaited_by_save(user, monkeypatch):
    monkeypatch.setattr(document, "_FEW_CELLS", 0)
    user.open()
    user.click_cell(0, 1)
    user.type("99\n")
    user.space.commands.delete_rows.trigger()
    user.document.undo()
    user.wait()
    assert (len(user.document.project.table), user.cells(0)[1]) == (10, "99")
    user.space.commands.delete_rows.trigger()
    user.answers.append(user.folder / "p.slr")
    user.menu("Save project")
    assert len(load_project(user.folder / "p.slr").table) == 9


def test_an_export_takes_in_a_setting_that_is_still_being_typed(user):
    user.open()
    user.fill("Test rows", "30")
    user.answers.append(user.folder / "out.csv")
    user.menu("Data with")
    assert (pd.read_csv(user.folder / "out.csv").set == "test").sum() == 3


def test_reloading_keeps_the_settings_of_a_renamed_column_and_can_be_undone(user):
    user.open()
    user.answers.append("cost")
    user.column_command(1, "Rename")
    user.choose("Shape", "Exponential")
    user.press("F5")
    assert (user.read("equation").startswith("price = exp("), user.sees("without any edits")) == (True, True)
    user.press("Ctrl+Z")
    assert (user.read("equation").startswith("cost = exp("), user.sees("without any edits")) == (True, False)


def test_a_failed_save_keeps_the_window_open(user):
    user.open()
    user.click_cell(0, 1)
    user.type("99\n")
    user.answers += [Button.Save, user.folder / "no such folder" / "p.slr"]
    user.window.close()
    user.wait()
    assert (user.window.isVisible(), user.sees("Cannot write"), user.document.has_unsaved_work) == (True, True, True)


def test_after_a_crash_both_windows_work_is_offered_back(new_user, tmp_path):
    assert subprocess.run([sys.executable, "-c", CRASHING_WINDOW, tmp_path / "drafts"], timeout=60).returncode == 9
    user, slopes = new_user(), []
    for answers in ([], [Button.Save, tmp_path / "first.slr"]):
        user.answers += answers
        user.click("Recover")
        assert user.document.has_unsaved_work
        slopes.append(user.slope)
    assert sorted(slopes) == pytest.approx([2, 3])
    assert not new_user().sees("can be recovered")  # the draft now belongs to a living window


def test_an_unexpected_error_leaves_the_work_open(user, monkeypatch):
    user.open()
    with user.qtbot.captureExceptions() as raised, monkeypatch.context() as patch:
        patch.setattr(document, "analyse", lambda project: 1 / 0)
        user.fill("Seed", "5\n")
    help.show_unexpected(user.window.message, raised[0][1])
    user.click("Copy details")
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    user.click("Fit again")
    assert user.document.current.project.rows.split.seed == 5


@pytest.mark.parametrize(("seed", "in_worker"), [(0, False), (1, False), (2, True), (3, True)])
def test_a_random_walk_of_edits_ends_equal_to_a_fresh_analysis(user, monkeypatch, seed, in_worker):
    monkeypatch.setattr(document, "_FEW_CELLS", 0 if in_worker else 10**6)
    user.open()
    chance, commands = random.Random(seed), user.space.commands

    def on_a_row(action):
        user.space.table.selectRow(chance.randrange(user.space.table.rows.rowCount()))
        action.trigger()

    moves = [
        lambda: user.space.table.rows.write(
            "Edit",
            chance.randrange(user.space.table.rows.rowCount()),
            chance.randrange(2),
            [[chance.choice(["5", "2020", "", "x"])]],
        ),
        lambda: on_a_row(chance.choice(commands.for_rows)),
        lambda: user.document.edit("Set", lambda project: project.with_split(percent=chance.choice([0, 20, 50]))),
        lambda: user.document.edit("Set", chance.choice([shapes.LINE, shapes.QUADRATIC]).applied_to),
        lambda: user.document.edit_model(
            "Set", method=chance.choice([LeastSquares(), GradientDescent(epochs=50), Robust()])
        ),
        lambda: user.document.edit(
            "Set", lambda project: project.with_rows(filters=chance.choice([(), (Between("price", "30"),)]))
        ),
        lambda: user.space.pages.show_place(chance.choice(list(user.space.pages.views))),
        lambda: user.space.table.cycle_sort(chance.randrange(5)),
        user.document.undo,
        user.document.redo,
    ]
    for step in range(100):
        chance.choice(moves)()
        QApplication.processEvents()
        if step % 10 == 9:
            user.wait()
            try:
                expected = equation(analyse(user.document.project))
            except Refusal:
                expected = ""
            assert user.read("equation") == expected
    while user.document.history.undo_name:
        user.document.undo()
    user.wait()
    assert user.slope == pytest.approx(np.polyfit(BIKES.year, BIKES.price, 1)[0])


@pytest.mark.parametrize(
    ("command", "at"), [("Insert row", 0), ("Insert row", 4), ("Insert row", 5), ("Delete rows", 3)]
)
def test_an_exclusion_stays_with_its_row(user, command, at):
    user.open()
    user.click_cell(4, 0)
    user.press("Ctrl+E")
    user.click_cell(at, 0)
    user.menu(command)
    assert [user.cells(row)[0] for row in range(9) if user.cells(row)[2] == "excluded"] == ["2005"]


def test_clearing_a_result_changes_nothing(user):
    user.open()
    user.click_cell(1, 3)
    user.press("Del")
    assert (user.document.history.undo_name, user.document.has_unsaved_work) == ("", False)


def test_each_set_has_its_ink_and_an_excluded_row_is_grey_throughout(user):
    user.open()
    user.click_cell(1, 0)
    user.press("Ctrl+E")
    model = user.space.table.model()

    def inks(row):
        return [model.index(row, column).data(Qt.ItemDataRole.ForegroundRole) for column in (0, 2)]

    assert (inks(0), inks(1)) == ([None, LIGHT["train"]], [LIGHT["excluded"]] * 2)
