"""The window's lesser messages: refusals, placeholders, the title of a fold, and its help."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from slr_desktop import __version__
from slr_desktop.gui.table import data_commands
from slr_desktop.gui.widgets import banner
from tests.journeys.user import BIKES


def test_pasting_says_what_it_cannot_take_and_marks_what_it_cannot_read(user, monkeypatch):
    user.press("Ctrl+V")
    assert user.sees("The clipboard holds no text.")
    user.open()
    user.click_cell(0, 1)
    QApplication.clipboard().setText('5"\r\n7\r\n')
    user.press("Ctrl+V")
    assert [user.cells(row)[1] for row in range(3)] == ['5"', "7", "25"]
    tip = user.space.table.model().index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
    assert "This is not a number like the others in price, so it counts as missing." in tip
    monkeypatch.setattr(data_commands, "_MOST_PASTED_CELLS", 2)
    QApplication.clipboard().setText("1\n2\n3\n4")
    user.press("Ctrl+V")
    assert user.sees("Up to 2 cells can be pasted into a table. Use Paste as new table.")


def test_help_explains_terms_and_names_the_version(user, monkeypatch):
    shown = []
    monkeypatch.setattr(QMessageBox, "about", lambda *arguments: shown.append(arguments[-1]))
    user.menu("About")
    assert shown[0].startswith(f"SLR Desktop {__version__}\n")
    user.menu("Glossary")
    assert "\nRMSE\n" in user.control("Glossary").toPlainText()
    user.control("Glossary").window().close()


def test_a_recovery_copy_that_cannot_be_kept_is_said(user):
    (user.folder / "drafts").write_text("a file, where the folder would be")
    user.window.recovery.write_draft_now()
    assert user.window.status.news.text().startswith("No recovery copy could be kept, so save soon.")


def test_a_screen_reader_hears_a_refusal_without_the_command_lines_options(user, monkeypatch):
    heard = []
    monkeypatch.setattr(banner, "announce", lambda _, text, is_urgent: heard.append((text, is_urgent)))
    user.open("some words\nand no numbers\n")
    ((text, is_urgent),) = heard
    assert (is_urgent, "check the separator and the sheet in the import options" in text) == (True, True)


def test_folded_figures_and_automatic_choices_show_their_values(user):
    user.open()
    assert user.space.answers.accuracy.toggle.text() == f"R² {BIKES.year.corr(BIKES.price) ** 2:.4g}, and more"
    user.choose("Method", "Gradient descent")
    descent = user.document.current.descent
    hints = [user.control(name).placeholderText().removeprefix("auto: ") for name in ("Learning rate", "Epochs")]
    assert list(map(float, hints)) == pytest.approx([descent.learning_rate, descent.epochs_run], rel=1e-4)
