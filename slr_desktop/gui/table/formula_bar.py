"""The strip above the table in which a computed column is typed, with its first values as a preview."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from slr_desktop.analysis.remedy import Place
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.table.formula_field import FormulaField
from slr_desktop.gui.widgets.basic import Text, describe
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import column, row
from slr_desktop.project.edits.row_changes import set_formula
from slr_desktop.project.project import Project
from slr_desktop.results.tables.shown_cells import shown_cell
from slr_desktop.support.errors import Refusal

_PREVIEW_ROWS = 5
_HELP = "Use + − * / ^, brackets, ln, log10, exp, sqrt, abs, year, month, weekday, minutes, word and more."


class FormulaBar(QWidget):
    closed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._changing: str | None = None
        self.name, self.formula = QLineEdit(placeholderText="name"), FormulaField()
        describe(self.name, "Name of the computed column", "Leave it empty to call the column by its formula.")
        describe(self.formula, "Formula", "A name with spaces goes in [square brackets].")
        self.name.setFixedWidth(16 * self.fontMetrics().averageCharWidth())
        self.preview, self.confirm = Text(ink="muted"), button("Add column", self._confirm)
        self.preview.setObjectName("formula_preview")
        fields = row(self.name, Text("="), self.formula, self.confirm, button("Cancel", self._close))
        fields.setStretchFactor(self.formula, 1)
        column(fields, self.preview, on=self, spacing=3, margin=6)
        self.hide()

        self.name.textChanged.connect(self._show_preview)
        self.formula.textChanged.connect(self._show_preview)
        self.formula.offer_changed.connect(self._show_preview)
        document.opened.connect(self.hide)
        document.project_changed.connect(self._follow_project)

    def start(self, text: str = "") -> None:
        """What was being typed here, and not added, is taken up again."""
        if self._changing or self.isHidden() or text.strip("= "):
            self._open(None, "", text.removeprefix("="))
        self._take_focus()

    def change(self, name: str) -> None:
        formula = next(each for each in self._document.project.rows.computed if each.name == name)
        self._open(name, name, formula.text)
        self._take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._confirm()
        elif event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def _open(self, changing: str | None, name: str, text: str) -> None:
        self._changing = changing
        self.name.setText(name)
        self.formula.setText(text)
        self.show()
        self._follow_project()

    def _take_focus(self) -> None:
        self._document.place_requested.emit(Place.DATA)
        self.formula.setFocus()

    def _follow_project(self) -> None:
        if self.isHidden():
            return
        project = self._document.project
        if self._changing not in [each.name for each in project.rows.computed]:  # as after Undo
            self._changing = None
        self.confirm.setText("Change" if self._changing else "Add column")
        self.formula.complete_from([name for name in project.full_table.names if name != self._changing])
        self._show_preview()

    def _changed(self, project: Project) -> Project:
        return set_formula(project, self.name.text(), self.formula.text(), self._changing)

    def _show_preview(self) -> None:
        text, is_refused = _HELP, False
        if is_typed := bool(self.formula.text().strip("= ")):
            try:
                text = self._first_values(self._changed(self._document.project))
            except Refusal as refusal:
                text, is_refused = str(refusal), True
        is_half_typed = is_refused and bool(self.formula.offered)
        self.preview.use_ink("warning" if is_refused and not is_half_typed else "muted")
        self.preview.setText("Tab takes the name." if is_half_typed else text)
        self.confirm.setEnabled(is_typed and not is_refused)

    def _first_values(self, changed: Project) -> str:
        position = self._document.project.full_table.position(self._changing) if self._changing else -1
        computed = changed.full_table.columns[position]
        shown = [
            shown_cell(computed, row, is_result=True) or "no value"
            for row in range(min(computed.length, _PREVIEW_ROWS))
        ]
        return f"First rows:  {';  '.join(shown)}" if shown else "There are no rows yet."

    def _confirm(self) -> None:
        if self.confirm.isEnabled():
            self._document.edit("Change formula" if self._changing else "Add computed column", self._changed)
            self._close()

    def _close(self) -> None:
        self.hide()
        self.closed.emit()
