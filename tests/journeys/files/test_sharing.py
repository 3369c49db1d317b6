"""Setting up a figure and a report in their dialogs, and copying results."""

import docx
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from slr_desktop.analysis.remedy import Place
from slr_desktop.gui.learn.line_lesson import LineLesson
from tests.journeys.user import BIKES
from tests.support import mixed_frame


def start(user, command):
    user.menu(command)
    user.return_to_window()
    return QApplication.activeModalWidget()


def finish(user, button):
    user.click(button)
    user.return_to_window()


@pytest.mark.parametrize(("name", "first_bytes"), [("p.svg", b"<?xml"), ("p.png", b"\x89PNG"), ("p.pdf", b"%PDF")])
def test_a_figure_is_saved_in_each_format(user, name, first_bytes):
    user.open()
    start(user, "Figure")
    user.answers.append(user.folder / name)
    finish(user, "Save…")
    assert (user.folder / name).read_bytes().startswith(first_bytes)
    assert (QApplication.activeModalWidget(), user.document.history.undo_name) == (None, "")


def test_a_figures_choices_are_previewed_undone_as_one_and_saved_with_the_project(new_user):
    user = new_user()
    user.open()
    dialog = start(user, "Figure")
    user.fill("Title", "Prices")
    user.fill("X axis from", "1990")
    user.tick("Layers", "Equation")
    user.choose("Size", "Column")
    preview = dialog.preview.picture.svg().decode()
    assert (">Prices<" in preview, ">1990<" in preview, "price =" in preview) == (True, True, False)
    finish(user, "Close")
    chosen = user.document.project.sharing
    assert user.document.has_unsaved_work
    user.press("Ctrl+Z")
    assert (user.document.project.sharing.figures, user.document.history.undo_name) == ((), "")
    user.press("Ctrl+Shift+Z")
    user.answers.append(user.folder / "p.slr")
    user.press("Ctrl+S")

    other = new_user()
    other.open(None, "p.slr")
    assert other.document.project.sharing == chosen
    start(other, "Figure")
    assert (other.control("Title").text(), other.control("Size").currentText()) == ("Prices", "Column")
    finish(other, "Copy")
    image = QImage(QApplication.clipboard().image())
    assert (image.width(), round(image.dotsPerMeterX() * 0.0254)) == (round(8.5 / 2.54 * 600), 600)


def test_a_bad_limit_is_explained_and_holds_the_figure_back(user):
    user.open()
    start(user, "Figure")
    user.fill("Y axis to", "5")
    assert (user.sees("must start below where it ends"), user.control("Save…").isEnabled()) == (True, False)
    user.click("Reset")
    assert (user.control("Y axis to").text(), user.control("Save…").isEnabled()) == ("", True)
    finish(user, "Close")


def test_a_size_keeps_its_length_in_inches(user):
    user.open()
    start(user, "Figure")
    user.choose("Unit", "inches")
    assert (user.control("Width").value(), user.control("Size").currentText()) == (6.3, "Page")
    user.fill("Width", "4\t")
    assert (user.sees("1,200 × 1,182 pixels"), user.control("Size").currentText()) == (True, "Custom")
    finish(user, "Close")


def test_a_report_has_what_was_typed_and_ticked(user):
    user.open()
    start(user, "Report")
    user.fill("Title", "Lab 3")
    user.fill("Notes", "It rained.\nThen it stopped.")
    user.tick("Sections", "Working")
    user.tick("Sections", "Data rows")
    user.choose("Format", "Word document")
    user.answers.append(user.folder / "lab")
    finish(user, "Save…")
    texts = [each.text for each in docx.Document(user.folder / "lab.docx").paragraphs]
    assert (texts[0], "Working" in texts) == ("Lab 3", False)
    assert {"It rained.", "Then it stopped.", "Data rows"} <= set(texts)
    assert user.document.history.undo_name == "Change the report"


def test_notes_outlast_a_save_that_is_called_off(user):
    user.open()
    dialog = start(user, "Report")
    user.fill("Notes", "Mine")
    user.answers.append("")
    user.click("Save…")
    assert dialog.isVisible()
    user.press("Esc")
    assert (user.document.project.sharing.report.notes, user.document.has_unsaved_work) == ("Mine", True)


def test_a_run_that_diverged_can_be_reported(user):
    user.open()
    user.choose("Method", "Gradient descent")
    user.document.edit("Rate", lambda project: project.with_method_options(learning_rate=5))
    user.wait()
    start(user, "Report")
    user.answers.append(user.folder / "r.html")
    finish(user, "Save…")
    assert "diverges at a learning rate of 5" in (user.folder / "r.html").read_text(encoding="utf-8")


def test_a_line_of_your_own_goes_into_the_report_once_it_has_been_moved(user):
    user.open()
    user.document.place_requested.emit(Place.OWN_LINE)
    user.wait()
    lesson = user.window.findChild(LineLesson)
    assert lesson.drawn_line is None
    lesson.slope.typed.emit(3)
    lesson.intercept.typed.emit(-5980)
    user.document.place_requested.emit(Place.DATA)
    start(user, "Report")
    user.answers.append(user.folder / "r.docx")
    finish(user, "Save…")
    rows = [
        [cell.text for cell in row.cells] for each in docx.Document(user.folder / "r.docx").tables for row in each.rows
    ]
    _, equation, squares, _ = next(row for row in rows if row[0] == "By eye")
    assert (equation, float(squares)) == ("price = 3 × year − 5980", sum((BIKES.price - 3 * BIKES.year + 5980) ** 2))


def test_copies_for_a_paper(user):
    user.open(mixed_frame()[["g", "y"]])
    user.menu("Results paragraph")
    assert QApplication.clipboard().text().startswith("A regression of y on g was fitted by least squares (n = 60).")
    user.menu("Coefficient table")
    copied = QApplication.clipboard().mimeData()
    assert (copied.text().splitlines()[-1], "&lt; 0.001" in copied.html()) == ("The baseline of g is a.", True)
    assert "The baseline of g is a." in copied.html()
    user.menu("Copy with every digit")
    assert (QApplication.clipboard().mimeData().hasHtml(), "RMSE\t" in QApplication.clipboard().text()) == (False, True)
