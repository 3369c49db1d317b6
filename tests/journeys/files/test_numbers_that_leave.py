"""Exports and copies are written as the table is, since that is how its owner's spreadsheet reads them."""

import io

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QApplication

X, Y = [1.5, 2.5, 3.25, 4.5], [2.125, 3.5, 3.75, 5.375]
FRAME = pd.DataFrame({"name": ["a.b", "c, d", "e;f", "g"], "x": X, "y": Y})
FITTED = np.polyval(np.polyfit(X, Y, 1), X)
CONVENTIONS = pytest.mark.parametrize(("separator", "decimal"), [(";", ","), (",", "."), (";", ".")])


def copied(decimal):
    return pd.read_csv(io.StringIO(QApplication.clipboard().text()), sep="\t", decimal=decimal)


@CONVENTIONS
def test_csv_and_copies_follow_the_table(user, separator, decimal):
    user.open(FRAME.to_csv(index=False, sep=separator, decimal=decimal))
    user.answers.append(user.folder / "out.csv")
    user.menu("Data with")
    user.click_cell(0, 0)
    user.press("Ctrl+A")
    user.press("Ctrl+C")
    for out in (pd.read_csv(user.folder / "out.csv", sep=separator, decimal=decimal), copied(decimal)):
        assert out[["name", "x", "y"]].equals(FRAME)
        assert out.fitted.tolist() == pytest.approx(FITTED, rel=1e-13)

    user.menu("Accuracy table")
    assert copied(decimal).Train.iloc[-1] == pytest.approx(np.square(Y - FITTED).sum(), rel=1e-13)


@CONVENTIONS
def test_predictions_follow_the_table_unless_plain_ones_are_asked_for(write, slr, tmp_path, separator, decimal):
    table, out = write(FRAME.to_csv(index=False, sep=separator, decimal=decimal)), tmp_path / "out.csv"
    slr("predict", table, table, "-o", out)
    assert pd.read_csv(out, sep=separator, decimal=decimal)["predicted y"].tolist() == pytest.approx(FITTED)
    slr("predict", table, table, "-o", out, "--plain-csv")
    assert pd.read_csv(out)["predicted y"].tolist() == pytest.approx(FITTED)


def test_a_column_with_its_own_mark_pastes_back_unchanged(user):
    user.open("x;y\n1,5;2.125\n2,5;3.5\n3,5;4.5\n")
    user.click_cell(0, 1)
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == "2,125\n"
    user.click_cell(2, 1)
    user.press("Ctrl+V")
    assert user.cells(2)[1] == "2.125"


def test_a_formula_that_is_too_long_is_not_copied(user):
    names = [f"site {chr(97 + at // 26)}{chr(97 + at % 26)}" for at in range(300)]
    user.open(pd.DataFrame({"site": names * 2, "y": np.sqrt(np.arange(600))}))
    user.menu("Spreadsheet formula")
    assert (QApplication.clipboard().text(), user.sees("8,192 characters")) == ("", True)
