"""Asks for the report's title, author, notes and sections. Closing it keeps them, as one step to undo."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QPlainTextEdit, QWidget

from slr_desktop.drawing.paper.report import REPORT_KINDS
from slr_desktop.gui.session.preferences import preference, set_preference
from slr_desktop.gui.widgets.basic import Choice, Text, describe
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import column, form, row
from slr_desktop.gui.widgets.tick_list import TickList
from slr_desktop.project.sharing import Paper, Sharing
from slr_desktop.results.report.brief import Brief
from slr_desktop.results.report.opening import usual_title
from slr_desktop.results.report.parts import PARTS, chosen_parts, offered_parts

_PAPERS = {Paper.A4: "A4", Paper.LETTER: "US Letter"}


class ReportDialog(QDialog):
    chosen = Signal(object)  # the project's `Sharing`, as the dialog closes

    def __init__(self, parent: QWidget, brief: Brief, save: Callable[[Sharing, str, QWidget], bool]) -> None:
        """`save` takes the format's suffix too, and says whether the user named a file."""
        super().__init__(parent)
        self.setWindowTitle("Report")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._brief, self._analysis, self._save, self._parts = brief, brief.analysis, save, offered_parts(brief)
        self._choices = brief.analysis.project.sharing.report
        self._make_controls()
        self._lay_out()
        self._show_parts()

    @property
    def sharing(self) -> Sharing:
        report = replace(
            self._choices,
            title=self._title.text(),
            author=self._author.text(),
            notes=self._notes.toPlainText(),
            paper=list(_PAPERS)[self._paper.currentIndex()],
        )
        return replace(self._analysis.project.sharing, report=report, is_grey=self._grey.isChecked())

    def done(self, result: int) -> None:
        self.chosen.emit(self.sharing)
        super().done(result)

    def _make_controls(self) -> None:
        choices, names = self._choices, list(REPORT_KINDS.values())
        self._title = QLineEdit(choices.title, placeholderText=usual_title(self._analysis))
        self._author = QLineEdit(choices.author)
        self._notes = QPlainTextEdit(choices.notes, tabChangesFocus=True)
        self._notes.setPlaceholderText("Your aim, method or discussion. It follows the summary.")
        self._ticks = TickList("Sections", "Those that suit this model are ticked.", len(PARTS))
        self._format, self._paper = Choice("Format"), Choice("Paper")
        last_used = preference("report_format", names[0])
        self._format.offer(names, names.index(last_used) if last_used in names else 0)
        self._paper.offer(list(_PAPERS.values()), list(_PAPERS).index(choices.paper))
        self._grey = QCheckBox("Grey figures")
        self._grey.setChecked(self._analysis.project.sharing.is_grey)
        for control, name in ((self._title, "Title"), (self._author, "Author"), (self._notes, "Notes")):
            describe(control, name)
        describe(self._grey, "Grey figures", "For a printer without colour.")
        self._ticks.flipped.connect(self._flip_part)

    def _lay_out(self) -> None:
        settings = QWidget()
        fields = form(settings)
        for control in (self._title, self._author, self._notes, self._format):
            fields.addRow(control.accessibleName(), control)
        fields.addRow("Paper", row(self._paper, self._grey, None))
        opening = Text("It opens with the question, the answer, the verdict and the plot. Then:")
        sections = QWidget()
        column(opening, self._ticks, None, on=sections)
        sections.setFixedWidth(34 * self.fontMetrics().averageCharWidth())
        save = button("Save…", self._save_report)
        buttons = row(None, save, button("Close", self.reject))
        column(row(settings, sections, spacing=16), buttons, on=self, margin=12, spacing=10)
        save.setDefault(True)
        self.resize(105 * self.fontMetrics().averageCharWidth(), 24 * self.fontMetrics().height())

    def _show_parts(self) -> None:
        ticked = [self._parts.index(part) for part in chosen_parts(self._brief, self._choices)]
        self._ticks.offer([PARTS[part].heading for part in self._parts], ticked)

    def _flip_part(self, index: int) -> None:
        part = self._parts[index]
        self._choices = self._choices.with_part(part, part not in chosen_parts(self._brief, self._choices))
        self._show_parts()

    def _save_report(self) -> None:
        set_preference("report_format", self._format.currentText())
        if self._save(self.sharing, list(REPORT_KINDS)[self._format.currentIndex()], self):
            self.accept()
