"""Error bars, replicates, years as columns and a calibration, in the window."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton

from slr_desktop.files.project_format.project_file import load_project

CONC = np.array([0, 1, 2, 4, 8, 12, 16.0])
SIGNAL = 0.01 + 0.1 * CONC - 0.004 * (CONC - 8).clip(0) ** 2  # synthetic, and it bends above 8
READINGS = (SIGNAL + np.random.default_rng(2).normal(0, 0.004, (3, 7))).round(4)
TRIPLICATES = pd.DataFrame({"Conc": CONC, **{f"Abs {at + 1}": each for at, each in enumerate(READINGS)}})


def table_of(view, title):
    return next(each for each in view.tables.sections if each.title == title)


def test_a_calibration_from_the_file_to_the_export(user):
    user.open(TRIPLICATES, "standards.csv")
    assert user.sees("taken as replicates")
    view = user.tab("Predict", "Calibration")
    assert "by more than their replicates explain" in table_of(view, "Lack of fit").note

    user.drag((16, 0.7), (8.6, 0.7), view.plot)
    slope, intercept = np.polyfit(np.tile(CONC[:5], 3), READINGS[:, :5].ravel(), 1)
    assert user.slope == pytest.approx(slope)
    assert user.sees("No evident lack of fit")
    assert user.control("Fitted range to").currentText() == "8"
    assert table_of(view, "Standards").rows[-1][:2] == ["16", "outside the fitted range"]
    user.press("Ctrl+Z")
    assert (user.document.project.rows.filters, user.document.history.undo_name) == ((), "")
    user.choose("Fitted range to", "8")

    QGuiApplication.clipboard().setText("=River\t0.41\t0.42\nRain\t0.011\nDrain\t1.1\t1.11\tx2")
    user.control("Unknowns").setFocus()
    user.press("Ctrl+V")
    user.fill("Dilution factor", "10")
    flags = [row[1] for row in table_of(view, "Unknowns").rows]
    assert flags == ["", "below LOD", "above the standards"]
    user.answers.append(user.folder / "out.csv")
    view.export.menu().aboutToShow.emit()
    user.menu("Unknowns…")
    exported = pd.read_csv(user.folder / "out.csv")
    assert exported.Name[0] == "'=River"
    assert exported.Conc.to_numpy() == pytest.approx(
        (np.array([0.415, 0.011, 1.105]) - intercept) / slope * [10, 10, 2]
    )

    assert user.document.has_unsaved_work
    user.answers.append(user.folder / "p.slr")
    user.press("Ctrl+S")
    assert load_project(user.folder / "p.slr").cases == user.document.project.cases
    assert view.plot.box.height() >= 180
    user.window.resize(950, 700)
    user.wait()
    assert user.window.width() == 950


def test_a_price_by_year_is_offered_no_calibration(user):
    user.open()
    page = user.tab("Predict")
    assert "Calibration" not in [each.text() for each in page.findChildren(QAbstractButton) if each.isVisible()]


def test_replicates_are_unstacked_by_a_button_and_stay_so_after_a_reload(user):
    user.open(TRIPLICATES, "standards.csv")
    user.press("F5")
    assert user.document.current.fit.rows == 21
    user.click("Unstack")
    user.press("F5")
    assert user.document.project.table.names == list(TRIPLICATES)
    user.click("Stack them")
    assert user.document.project.model.columns == ["Abs", "Conc"]


def test_years_are_stacked_or_transposed_by_command(user):
    user.open("Country,2018,2019,2020,2021\nAland,1,2,4,5\nBorduria,10,13,14,15\n", "years.csv")
    user.menu("Stack columns")
    user.return_to_window()
    assert user.sees("The table will have 8 rows")
    user.tick("Columns to stack", "2021")
    user.click("Stack")
    user.return_to_window()
    assert user.cells(2)[:4] == ["Aland", "2020", "4", "5"]
    user.press("Ctrl+Z")
    user.menu("Transpose")
    assert user.cells(1)[:3] == ["2019", "2", "13"]


def test_the_weights_column_is_guessed_from_its_name_and_can_be_corrected(user):
    sigma = np.linspace(0.01, 0.07, 7)
    user.open(pd.DataFrame({"L": CONC, "T": READINGS[0], "sigma_T": sigma}))
    user.click("More options")
    user.choose("Weights", "sigma_T")
    assert user.control("The column holds").currentText() == "Uncertainties, σ"
    assert user.slope == pytest.approx(np.polyfit(CONC, READINGS[0], 1, w=1 / sigma)[0])
    assert user.curve("±1σ")
    assert user.sees("Reduced χ²")
    user.choose("The column holds", "Variances, σ²")
    assert user.slope == pytest.approx(np.polyfit(CONC, READINGS[0], 1, w=sigma**-0.5)[0])
    user.choose("The column holds", "Weights")
    assert user.slope == pytest.approx(np.polyfit(CONC, READINGS[0], 1, w=sigma**0.5)[0])
    assert user.sees("least certain points have the most say")
