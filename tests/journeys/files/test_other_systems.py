"""What Windows and macOS do in their own way: files that other programs hold, the Finder, and the Mac's keys."""

import subprocess
import sys

import pytest

from slr_desktop.files.project_format.project_file import load_project, open_any, save_project
from slr_desktop.gui.session.dialogs import Button
from tests.journeys.user import BIKES

WINDOW_ASKED_FOR_A_FILE = """
import os, sys
from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtGui import QFileOpenEvent
from slr_desktop.__main__ import main
from slr_desktop.gui.shell import app

path, start_window = sys.argv.pop(), app.start_window
QStandardPaths.setTestModeEnabled(True)
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, os.path.dirname(path))

def ask_while_starting(arguments):
    app.Application.postEvent(app.Application.instance(), QFileOpenEvent(path))
    window = start_window(arguments)
    window.windowTitleChanged.connect(lambda title: (print(title, flush=True), os._exit(0)))
    return window

app.start_window = ask_while_starting
main()
"""


def type_first_price(user, text):
    user.click_cell(0, 1)
    user.type(f"{text}\n")


def first_price(path):
    return load_project(path).table["price"].cells().numbers[0]


def test_saving_over_a_held_file_says_to_close_it_and_loses_nothing(user, holding):
    user.open()
    path = user.folder / "p.slr"
    user.answers.append(path)
    user.press("Ctrl+S")
    type_first_price(user, 77)
    with holding(path):
        user.press("Ctrl+S")
    assert user.sees("p.slr cannot be replaced. It is probably open in another program, such as Excel. Close it")
    assert (first_price(path), user.document.has_unsaved_work, list(user.folder.glob("*.part"))) == (21, True, [])
    user.press("Ctrl+S")
    assert first_price(path) == 77


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "slr"])
def test_an_open_file_is_free_for_other_programs_to_replace(user, suffix):
    path = user.folder / f"bikes.{suffix}"
    BIKES.to_csv(user.folder / "bikes.csv", index=False)
    BIKES.to_excel(user.folder / "bikes.xlsx", index=False)
    BIKES.to_parquet(user.folder / "bikes.parquet")
    save_project(open_any(user.folder / "bikes.csv"), user.folder / "bikes.slr")
    user.open(None, path.name)
    path.unlink()
    assert user.cells(0)[:2] == ["2001", "21"]


def test_a_held_draft_is_succeeded_by_a_new_one_and_never_offered(new_user, holding):
    user = new_user()
    user.open()
    recovery = user.window.recovery
    type_first_price(user, 77)
    recovery.write_draft_now()
    held = recovery.draft
    with holding(held):
        type_first_price(user, 88)
        recovery.write_draft_now()
        assert (first_price(held), first_price(recovery.draft)) == (77, 88)
        user.answers.append(Button.Discard)
        assert user.window.close()
        assert not new_user().sees("can be recovered")
    assert not new_user().sees("can be recovered")
    assert list(held.parent.iterdir()) == []


@pytest.mark.parametrize("choice", ["Recover", "Discard"])
def test_a_held_draft_can_be_recovered_or_discarded(new_user, holding, write, tmp_path, choice):
    lost = tmp_path / "drafts" / "lost.slr"
    lost.parent.mkdir()
    save_project(open_any(write(BIKES.to_csv(index=False))), lost)
    with holding(lost):
        user = new_user()
        user.click(choice)
        assert not user.sees("can be recovered")
        assert user.document.has_unsaved_work == (choice == "Recover")


def test_a_file_from_the_finder_is_opened_and_not_the_first_starts_example(write):
    path = write(BIKES.to_csv(index=False), "from finder.csv")
    run = subprocess.run([sys.executable, "-c", WINDOW_ASKED_FOR_A_FILE, path], capture_output=True, timeout=90)
    assert run.stdout.startswith(b"from finder")


def test_backspace_clears_cells_but_only_a_character_of_what_is_being_typed(user):
    user.open()
    user.click_cell(0, 1)
    user.press("Backspace")
    assert user.cells(0)[1] == ""
    user.type("778")
    user.press("Backspace")
    user.type("\n")
    assert user.cells(0)[1] == "77"
