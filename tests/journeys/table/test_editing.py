"""Typing in cells, and the commands for rows, columns and ranges."""

import random

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.statistics import shapes
from slr_desktop.drawing.theme import LIGHT
from slr_desktop.gui.session import document
from slr_desktop.model.methods.ordinary import GradientDescent, LeastSquares
from slr_desktop.model.methods.robust import Robust
from slr_desktop.project.filters import Between
from slr_desktop.results.wording.equation import equation
from slr_desktop.support.errors import Refusal
from tests.journeys.user import BIKES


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
