import zipfile

import pandas as pd
import pytest
import xlsxwriter

from slr_desktop.gui.importing.import_dialog import ImportDialog

WITH_A_CODE = "x,y\n1,3\n2,5\n3,-999\n4,9\n5,11\n6,0\n"


def opened_dialog(user):
    user.press("Ctrl+I")
    user.return_to_window()
    return user.window.findChild(ImportDialog)


def tick(user, dialog, position):
    dialog.lines.setCurrentRow(position)
    user.qtbot.keyClick(dialog.lines, " ")
    user.wait()


def accepted(user, dialog, name):
    dialog.accept()
    user.return_to_window()
    return user.document.project.table[name].cells().numbers.tolist()


def test_a_code_is_taken_back_and_another_value_declared_missing(user):
    user.open(WITH_A_CODE)
    dialog = opened_dialog(user)
    assert dialog.lines.item(0).text() == "-999 in y, a code for no data"
    tick(user, dialog, 0)
    user.choose("Column", "y")
    user.fill("Missing here", "0; 11")
    assert accepted(user, dialog, "y") == pytest.approx([3, 5, -999, 9, float("nan"), float("nan")], nan_ok=True)


def test_a_time_is_said_to_be_minutes(user):
    user.open("n,time,y\n1,4:35,3\n2,5:01,5\n3,4:12,4\n")
    dialog = opened_dialog(user)
    user.choose("Written as", "minutes:seconds")
    assert accepted(user, dialog, "time") == [275, 301, 252]


def test_many_lines_are_listed_briefly(user):
    user.open("x,y\n" + "".join(f"{row},{2 * row}\n# checked\n" for row in range(300)))
    dialog = opened_dialog(user)
    assert dialog.lines.item(dialog.lines.count() - 1).text().startswith("100 more lines")
    tick(user, dialog, dialog.lines.count() - 1)
    assert len(dialog.options.kept_lines) == 100


def test_a_notice_takes_a_code_back_for_good(user):
    user.open(WITH_A_CODE)
    assert user.sees("-999 (1 row) is left out")
    user.click("Take back")
    user.press("F5")
    assert user.document.project.table["y"].cell(2) == (-999, None)
    assert not user.sees("is left out")


def test_a_notice_turns_hours_into_minutes_in_the_test_file_too(user, write):
    user.open("time,y\n4:12,252\n4:35,275\n5:01,301\n")
    user.answers.append(write("time,y\n4:40,280\n", "test.csv"))
    user.menu("Test on a file")
    user.click("Read as minutes")
    project = user.document.project
    assert (project.table["time"].cell(0)[0], project.test_table["time"].cell(0)[0]) == (252, 280)


def test_a_table_in_a_zip_is_chosen_and_still_has_a_separator(user):
    with zipfile.ZipFile(user.folder / "both.zip", "w") as archive:
        archive.writestr("first.csv", "x,y\n1,3\n2,5\n3,8\n4,9\n")
        archive.writestr("second.csv", "a;b\n1;4\n2;6\n3;7\n")
    user.open(None, "both.zip")
    dialog = opened_dialog(user)
    user.choose("Sheet", "second.csv")
    assert user.control("Separator").currentText() == "automatic: semicolon"
    assert accepted(user, dialog, "b") == [4, 6, 7]


def test_rows_hidden_by_a_filter_come_back_at_once(user):
    with xlsxwriter.Workbook(user.folder / "filtered.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["x", "y"])
        sheet.autofilter(0, 0, 12_000, 1)
        sheet.filter_column(1, "x == 0")
        for row in range(1, 12_001):
            sheet.write_row(row, 0, [row, row % 3])
            sheet.set_row(row, options={"hidden": row % 3 > 0})
    user.open(None, "filtered.xlsx")
    dialog = opened_dialog(user)
    assert not dialog.choices["separator"].isVisible()
    assert (dialog.lines.count(), "8,000 rows" in dialog.lines.item(0).text()) == (1, True)
    tick(user, dialog, 0)
    assert len(accepted(user, dialog, "x")) == 12_000


@pytest.mark.parametrize(("order", "first_day"), [("day first", "2024-02-01"), ("month first", "2024-01-02")])
def test_the_order_of_a_date_is_chosen(user, order, first_day):
    user.open("day,y\n01/02/2024,1\n01/03/2024,30\n")
    dialog = opened_dialog(user)
    user.choose("Date order", order)
    assert accepted(user, dialog, "day")[0] == pd.Timestamp(first_day).timestamp()
