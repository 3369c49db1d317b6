import csv
from datetime import datetime

import openpyxl
import pandas as pd
import pytest

from slr_desktop.files.exports import spreadsheets
from slr_desktop.results.tables.fitted_table import fitted_table
from slr_desktop.support.errors import Refusal
from tests.support import analysed, table_of

AWKWARD = {"=name": ["=1+1", "@x", "-a", "plain"], "day": ["2024-01-05"] * 4, "x": [1, 2, 3, 4], "y": [-1, -3, -2, -6]}


def test_csv_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    spreadsheets.write_table(fitted_table(analysed(AWKWARD)), tmp_path / "out.csv")
    header, *rows = csv.reader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert header == ["'=name", "day", "x", "y", "set", "fitted", "residual"]
    assert [row[0] for row in rows] == ["'=1+1", "'@x", "'-a", "plain"]
    assert rows[0][1:5] == ["2024-01-05", "1", "-1", "train"]
    assert [float(each) for each in rows[0][5:]] == pytest.approx([-0.9, -0.1])


def test_csv_marks_each_text_that_could_be_a_formula_and_no_other(tmp_path):
    formulas, others = ["+1+1", "-2*A1", "=B2", "@SUM(1)"], ["-5", "+1.5e3", "1-2", "(a)", ":)", "a=b", "é"]
    spreadsheets.write_table(table_of(name=[*formulas, *others], y=range(11)), tmp_path / "out.csv")
    _, *rows = csv.reader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row[0] for row in rows] == [*(f"'{each}" for each in formulas), *others]


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    spreadsheets.write_table(fitted_table(analysed(AWKWARD)), tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [(cell.value, cell.data_type) for cell in (sheet["A1"], *sheet[2][:4])] == [
        ("=name", "s"),
        ("=1+1", "s"),
        (datetime(2024, 1, 5), "d"),
        (1, "n"),
        (-1, "n"),
    ]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("cells", "new", "written"),
    [(["3-Apr", "17-Apr", "2-May", "30-May"], "20-Jun", "20 Jun"), (["Jan", "Feb", "Mar", "Apr"], "Jun", "Jun")],
)
def test_labels_leave_as_labels(write, slr, tmp_path, ending, cells, new, written):
    source, out = write(pd.DataFrame({"x": cells, "y": [1, 4, 6, 11]}).to_csv(index=False)), tmp_path / f"out.{ending}"
    assert slr("predict", source, write(f"x\n{new}\n", "new.csv"), "-o", out)[0] == 0
    cell = pd.read_csv(out).x[0] if ending == "csv" else openpyxl.load_workbook(out).active["A2"].value
    assert cell == written


def test_csv_gives_minutes_their_hours_so_that_a_spreadsheet_reads_them_rightly(tmp_path):
    spreadsheets.write_table(table_of(**{"time (mm:ss)": ["4:35", "12:01", "DNF"]}, y=[1, 2, 3]), tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv").iloc[:, 0].tolist() == ["0:04:35", "0:12:01", "DNF"]


def test_xlsx_refuses_rather_than_cuts(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "XLSX_ROWS", 4)
    with pytest.raises(Refusal, match="as CSV"):
        spreadsheets.write_table(table_of(**AWKWARD), tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [("out.txt", "a", "out.txt must end in .csv or .xlsx."), ("out.xlsx", "a" * 32_768, "holds 32,767 characters")],
    ids=["suffix", "long cell"],
)
def test_a_table_that_cannot_be_written_leaves_no_file(tmp_path, name, text, message):
    with pytest.raises(Refusal, match=message):
        spreadsheets.write_table(table_of(x=[1, 2], note=["b", text]), tmp_path / name)
    assert list(tmp_path.iterdir()) == []
