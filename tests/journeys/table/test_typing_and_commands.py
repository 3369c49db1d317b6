"""Commands and background work meet a cell that is still being typed in."""

import random
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from slr_desktop.analysis.remedy import Place
from slr_desktop.gui.session import dialogs, document
from slr_desktop.project.edits import changes
from tests.journeys.user import BIKES

PRICES = BIKES.price.tolist()


def prices(user):
    return user.document.project.table["price"].cells().numbers.tolist()


def column_menu(user):
    menu = next(each for each in user.window.findChildren(QMenu) if each.title() == "Colu&mn")
    menu.aboutToShow.emit()
    return {each.text().replace("&", ""): each for each in menu.actions()}


def test_sorting_while_a_new_row_is_typed(user):
    user.open()
    user.click_cell(10, 0)
    user.type("5")
    column_menu(user)["Sort"].trigger()
    user.wait()
    assert [user.cells(row)[0] for row in (0, 1, 10, 11)] == ["5", "2001", "2010", "type here"]


def test_deleting_the_row_that_is_being_typed_in_changes_no_other(user):
    user.open()
    user.click_cell(1, 1)
    user.type("99")
    user.menu("Delete rows")
    user.type("\n")
    assert prices(user) == [PRICES[0], *PRICES[2:]]


def test_undo_takes_back_the_typing_before_a_deletion(user):
    user.open()
    user.click_cell(0, 1)
    user.menu("Delete rows")
    user.click_cell(1, 1)
    user.type("99")
    user.click("Undo")
    user.type("\n")
    assert prices(user) == PRICES[1:]
    user.click("Redo")
    assert prices(user) == [PRICES[1], 99, *PRICES[3:]]


def test_reloading_says_that_it_dropped_the_typing_and_can_be_undone(user):
    user.open()
    user.click_cell(1, 1)
    user.type("99")
    user.press("F5")
    assert (prices(user), user.sees("read afresh")) == (PRICES, True)
    user.press("Ctrl+Z")
    assert prices(user)[1] == 99


def test_a_slow_deletion_waits_for_the_cell_to_be_finished(user, monkeypatch):
    may_finish, delete_rows = threading.Event(), changes.delete_rows
    monkeypatch.setattr(document, "_FEW_CELLS", 0)
    monkeypatch.setattr(changes, "delete_rows", lambda *given: may_finish.wait() and delete_rows(*given))
    user.open()
    user.click_cell(0, 1)
    user.space.commands.delete_rows.trigger()
    user.space.table.setCurrentIndex(user.space.table.rows.index(3, 1))
    QTest.keyClick(user.space.table, "9")
    may_finish.set()
    user.wait()
    user.type("8\n")
    assert prices(user) == [*PRICES[1:3], 98, *PRICES[4:]]


@pytest.mark.parametrize(("seed", "in_worker"), [(0, False), (1, False), (2, True), (3, True), (4, True)])
def test_whatever_commands_interrupt_it_typed_text_lands_in_its_own_row(user, monkeypatch, seed, in_worker):
    """Each typed price names the year of its row, so one that strays or is cut in two is known at once."""
    monkeypatch.setattr(document, "_FEW_CELLS", 0 if in_worker else 10**6)
    monkeypatch.setattr(dialogs, "ask", lambda *_: dialogs.Button.Cancel)
    user.open()
    chance, view, seen, typed = random.Random(seed), user.space.table, set(), set()
    wanted = (
        "Undo",
        "Redo",
        "Reload",
        "Cut",
        "Clear cells",
        "Exclude rows",
        "Restore rows",
        "Insert row",
        "Delete rows",
    )
    wanted += ("Statistics", "Explore", "Equation", "Go to the prediction")
    commands = [each for each in user.window.findChildren(QAction) if each.text().replace("&", "").startswith(wanted)]

    def check_rows():
        table = user.document.project.table
        for year, price in zip(table["year"].cells().numbers, table["price"].cells().numbers, strict=True):
            if price > 0 and price not in PRICES:
                assert price // 1000 == year or not year > 0
                seen.add(price)

    user.document.project_changed.connect(check_rows)
    for step in range(100, 160):
        user.space.pages.show_place(Place.DATA)
        view.setFocus()
        position = chance.randrange(view.rows.rowCount())
        view.setCurrentIndex(view.rows.index(position, 1))
        year = user.cells(position)[0]
        price = f"{year if year.isdigit() else 9999}{step}"
        typed.add(int(price))
        for key in price:
            QTest.keyClick(QApplication.focusWidget(), key)
            QApplication.processEvents()
        for _ in range(chance.choice([1, 1, 2])):
            chance.choice([*commands, column_menu(user)["Sort"]]).trigger()
        if chance.random() < 0.5 and QApplication.focusWidget():
            QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        if chance.random() < 0.3:
            user.wait()
    user.wait()
    assert seen == typed
