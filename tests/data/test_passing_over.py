"""`slr fit --json` converts only the named columns of a long file, and the answer is still that of the whole file."""

import numpy as np
import pytest

from slr_desktop.data.reading.sources import read_file
from slr_desktop.data.reading.text import text_grid
from slr_desktop.data.table.unread_cells import ColumnNeeded

ROWS, MIDDLE = 12_000, 6000
NAMES = "serial,amount,other,x,y,shop"


@pytest.fixture(autouse=True)
def _short_blocks(monkeypatch):
    monkeypatch.setattr(text_grid, "_BLOCK_CHARACTERS", 40_000)
    monkeypatch.setattr(text_grid, "_CHARACTERS_FOR_A_COLUMN", 1)


@pytest.fixture(scope="module")
def values():
    random = np.random.default_rng(7)
    amount, other, x = random.uniform(1, 40, (3, ROWS)).round(2)
    y = (3 + x / 2 + random.normal(size=ROWS)).round(2)
    return np.column_stack([np.arange(1, ROWS + 1), amount, other, x, y, random.integers(1, 9, ROWS)])


def lines_of(values):
    return [",".join(f"{value:g}" for value in row) for row in values]


def text_of(lines):
    return "\n".join([NAMES, *lines, ""])


def assert_is_the_line_of(result, values):
    slope, intercept = np.polyfit(values[:, 3], values[:, 4], 1)
    assert [each["estimate"] for each in result["coefficients"]] == pytest.approx([intercept, slope], rel=1e-10)
    assert result["rows"]["used"] == len(values)


@pytest.mark.parametrize("shop", ["{}", "shop {}", '"shop, {}"', "2020-01-0{}"])
@pytest.mark.parametrize("ending", ["", "\n\n"])
def test_an_ordinary_file_is_read_once_and_in_part(write, fit_json, monkeypatch, values, shop, ending):
    path = write(text_of(line[:-1] + shop.format(line[-1]) for line in lines_of(values)) + ending)
    table = read_file(path, needed=["X", "#5"])
    assert [column.name for column in table.columns if column.stored.is_read] == ["x", "y"]
    with pytest.raises(ColumnNeeded):
        table["other"].take(np.array([MIDDLE]))

    monkeypatch.setattr(ColumnNeeded, "__init__", lambda self: pytest.fail("the file is read a second time"))
    assert_is_the_line_of(fit_json(path, "--y", "y", "--x", "x"), values)


def subtotal(values):
    return "Subtotal," + ",".join(f"{each:.2f}" for each in values.sum(axis=0)[1:])


def with_subtotals(values):
    lines = []
    for part in np.split(values, [4000, 7000]):
        lines += [subtotal(part), *lines_of(part)]
    return lines[1:]


def with_a_total_of_other_columns(values):
    _, amount, other, *_ = values.sum(axis=0)
    return [*lines_of(values), f"17,{amount:.2f},{other:.2f},20,5,4"]


def with_line(line):
    return lambda values: [*lines_of(values[:MIDDLE]), line, *lines_of(values[MIDDLE:])]


@pytest.mark.parametrize(
    "written",
    [
        with_subtotals,
        with_a_total_of_other_columns,
        with_line("#6001,5,5,30,-7,1"),
        with_line("//6001,5,5,30,-7,1"),
        with_line(NAMES),
        with_line(""),
        with_line("6001,5,5,,,1"),
        with_line("6001,-99,5,20,-99,1"),
        with_line("6001,1,250,5,5,30,7,1"),
        lambda values: [*lines_of(values), "Source: a synthetic table"],
    ],
)
def test_what_only_another_column_shows_is_still_seen(write, fit_json, tmp_path, values, written):
    path = write(text_of(written(values)))
    result = fit_json(path, "--y", "y", "--x", "x")
    assert_is_the_line_of(result, values)
    assert result == fit_json(path, "--y", "y", "--x", "x", "--save", tmp_path / "whole.slr")


def test_a_code_that_gives_itself_away_elsewhere_is_no_value(write, fit_json, values):
    wide = values * [1, 1, 1, 1, 20, 1]  # beside these, 999 alone would pass for a value
    path = write(text_of(with_line("6001,999,5,20,999,1")(wide)))
    assert_is_the_line_of(fit_json(path, "--y", "y", "--x", "x"), wide)


def test_stray_quotation_marks_in_another_column_are_refused(write, slr, values):
    lines = lines_of(values)
    lines[MIDDLE] = lines[MIDDLE][:-1] + '"1'
    lines[MIDDLE + 3] += '"'
    status, _, errors = slr("fit", write(text_of(lines)), "--y", "y", "--x", "x", "--json")
    assert status == 1
    assert "stray quotation mark" in errors


def test_a_notice_about_a_column_that_is_not_named_is_still_given(write, fit_json, values):
    path = write(text_of(lines_of(values)).replace("shop", "y error", 1))
    assert "y error looks like the uncertainty of y" in fit_json(path, "--y", "y", "--x", "x")["notices"][0]
