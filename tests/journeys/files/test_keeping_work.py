import subprocess
import sys

import pandas as pd
import pytest
from PySide6.QtWidgets import QApplication

from slr_desktop.files.project_format.project_file import load_project
from slr_desktop.gui.session import document
from slr_desktop.gui.session.dialogs import Button
from slr_desktop.gui.shell import help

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
