"""What the window says when it cannot do as it is asked, and its help."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from slr_desktop import __version__
from slr_desktop.gui.table import data_commands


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
