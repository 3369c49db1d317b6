import contextlib
import csv
import io
import zipfile
from datetime import date, datetime

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slr_desktop.analysis.analyse import analyse
from slr_desktop.data.parsing.notation import Form
from slr_desktop.data.reading import limits
from slr_desktop.data.reading.sources import read_file, read_pasted
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.project.edits.changes import new_project
from slr_desktop.support.errors import Refusal
from tests.support import FIXTURES, column_values


@settings(max_examples=200)
@given(
    cents=st.lists(st.tuples(st.integers(-(10**9), 10**9), st.integers(-(10**5), 10**5)), min_size=3, max_size=25),
    marks=st.sampled_from([".", ".,", ". ", ".'", ",", ",.", ", ", ",\u00a0"]),
    dress=st.sampled_from(["{}", "{} €", "${}", "{} kg", "{}%", " {} "]),
    minus=st.sampled_from(["-{}", "({})"]),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    title=st.sampled_from([[], [["Résumé of runs"], []], [["# note"]], [["Exported", "2024-05-01"], []]]),
    footer=st.sampled_from([[], [[], ["Source: own work"]], [["", ""]]]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_convention_reads_back_the_same_numbers(
    tmp_path_factory, cents, marks, dress, minus, separator, encoding, line_end, title, footer, quoting
):
    def written(amount):
        digits = dress.format(f"{abs(amount) / 100:,.2f}".translate({ord("."): marks[0], ord(","): marks[1:]}))
        return minus.format(digits.strip()) if amount < 0 else digits

    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting)
    writer.writerows([*title, ["Größe", "Durée"], *([written(each) for each in row] for row in cents), *footer])
    path = tmp_path_factory.getbasetemp() / "convention.csv"
    path.write_bytes(text.getvalue().encode(encoding))

    table = read_file(path, ImportOptions(forms=dict.fromkeys(["#1", "#2"], Form.PLAIN)))  # 999 is no code here

    assert table.names == ["Größe", "Durée"]
    assert list(zip(column_values(table, 0), column_values(table, 1), strict=True)) == [
        (a / 100, b / 100) for a, b in cents
    ]


@pytest.mark.parametrize("start", [b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1", b"\xff\xfe", b"%PDF-1.4\n"])
def test_random_bytes_are_refused(write, start):
    for seed in range(12):
        with pytest.raises(Refusal):
            analyse(new_project(read_file(write(start + np.random.default_rng(seed).bytes(3 ** (seed % 10 + 2))))))


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*'0123,,;\t\n\n\n.-" #%:/$(e', "x", "Total", "NA", "2024", "12,5", "1.250"]), max_size=50)
)
def test_table_like_noise_gives_a_fit_or_a_refusal(pieces):
    with contextlib.suppress(Refusal):
        assert np.isfinite(analyse(new_project(read_pasted("".join(pieces)))).fit.raw).all()


def test_a_workbook_table_that_starts_at_b4(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Notes, made in 2024"
    sheet = book.create_sheet("Runs")
    sheet["B2"] = "A title"
    rows = [
        ("Day", "Tiny"),
        (date(2024, 1, 5), 1.2e-12),
        (datetime(2024, 1, 6, 12), "oops"),
        (date(2024, 1, 7), "3,5"),
        (date(2024, 1, 8), 1.125),
    ]
    for line, row in enumerate(rows, start=4):
        sheet[f"B{line}"], sheet[f"C{line}"] = row
    book.save(tmp_path / "book.xlsx")

    table = read_file(tmp_path / "book.xlsx")

    assert (table.names, table.origin.inferred.sheet, table.origin.inferred.header_row) == (["Day", "Tiny"], "Runs", 4)
    assert table.columns[0].show(1) == "2024-01-06 12:00"
    assert column_values(table, 1) == pytest.approx([1.2e-12, np.nan, 3.5, 1.125], nan_ok=True, abs=0)
    with pytest.raises(Refusal, match="Its sheets are"):
        read_file(tmp_path / "book.xlsx", ImportOptions(sheet="Other"))


def test_xls():
    table = read_file(FIXTURES / "synthetic.xls")
    assert (table.names, column_values(table, 1)) == (["x", "y"], [2.5, 4.5, 7])


def test_parquet(tmp_path):
    days = pd.to_datetime(["2024-01-05", "2024-01-06", None])
    pd.DataFrame({"day": days, "kind": pd.Categorical(["a", "None", "a"]), "y": [1.5, np.inf, 3]}).to_parquet(
        tmp_path / "t.parquet"
    )
    columns = read_file(tmp_path / "t.parquet").columns
    assert [[column.show(row) for column in columns] for row in (1, 2)] == [["2024-01-06", "None", ""], ["", "a", "3"]]


def test_parquet_times_are_as_the_clock_showed_them(tmp_path):
    moment = pd.Timestamp("2024-01-05 09:30", tz="Asia/Tokyo")
    pd.DataFrame({"moment": [moment], "clock": [moment.time()], "list": [[1, 2]]}).to_parquet(tmp_path / "t.parquet")
    moments, clocks, lists = read_file(tmp_path / "t.parquet").columns
    assert (moments.show(0)[:16], clocks.cells().numbers[0], lists.show(0)) == ("2024-01-05 09:30", 9.5 * 3600, "")


@pytest.mark.parametrize(("zone", "shown"), [("Europe/Berlin", "1970-01-01 01:00"), ("-03:30", "1969-12-31 20:30")])
def test_parquet_zones_by_name_or_offset_keep_their_gaps(tmp_path, zone, shown):
    pq.write_table(pa.table({"moment": pa.array([0, None], pa.timestamp("ms", zone))}), tmp_path / "t.parquet")
    (column,) = read_file(tmp_path / "t.parquet").columns
    assert [column.show(0), column.show(1)] == [shown, ""]


def test_an_unknown_zone_is_named(tmp_path):
    pq.write_table(pa.table({"moment": pa.array([0], pa.timestamp("ms", "Mars/Olympus"))}), tmp_path / "t.parquet")
    with pytest.raises(Refusal, match="Mars/Olympus"):
        read_file(tmp_path / "t.parquet")


def test_other_code_pages_are_a_choice(write):
    path = write("Цена;Год\n1,5;2\n2,5;3\n".encode("cp1251"))
    assert read_file(path, ImportOptions(encoding="cp1251")).names == ["Цена", "Год"]


@pytest.mark.parametrize(
    ("text", "option", "slopes"),
    [
        ("x\ty\n1\t1,000\n2\t3,000\n", "--decimal", {"point": 2000, "comma": 2}),
        ("x\ty\n1\t900\n2\t1.200\n", "--decimal", {"point": -898.8, "comma": 300}),
        ("x,y\n01/02/2024,0\n01/03/2024,29\n", "--date-order", {"dmy": 1, "mdy": 29 / 24}),
    ],
)
def test_an_ambiguous_column_asks_and_takes_the_answer(write, slr, fit_json, text, option, slopes):
    status, _, errors = slr("fit", write(text))
    assert (status, option in errors) == (1, True)
    for answer, slope in slopes.items():
        assert fit_json(write(text), option, answer)["coefficients"][1]["estimate"] == pytest.approx(slope)


def test_an_ambiguous_column_that_is_not_used_asks_nothing(write, fit_json):
    assert fit_json(write("d,x,y\n01/02/2024,1,2\n01/03/2024,2,5\n"), "--x", " X ")["rows"]["used"] == 2


def test_limits(write, tmp_path, monkeypatch):
    with pytest.raises(Refusal, match=r"is 2\.01 GB, and the limit is 2 GB"):
        limits.check_bytes(2**31 + 1, "A file")
    with pytest.raises(Refusal, match="16,385 columns"):
        read_file(write(("1," * 16_384 + "1\n") * 3))
    monkeypatch.setattr(limits, "MOST_BYTES", 10_000)
    with pytest.raises(Refusal, match="limit is 2 GB"):
        read_file(write("1,2\n" * 3000))
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sheet.xml", " " * 20_000)
    with pytest.raises(Refusal, match="Unpacked"):
        read_file(tmp_path / "big.xlsx")
