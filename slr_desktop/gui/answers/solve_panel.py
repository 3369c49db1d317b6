"""Type a y, read its x."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from slr_desktop.gui.answers.answer_view import AnswerView
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Fold, ShortLabel, describe
from slr_desktop.gui.widgets.fields import Field
from slr_desktop.gui.widgets.layouts import form
from slr_desktop.results.wording.answers import solution_answer, solved_source, typed_solution
from slr_desktop.support.errors import Refusal


class SolvePanel(Fold):
    def __init__(self, document: Document, along: Callable[[], int | None]) -> None:
        content = QWidget()
        super().__init__("Find x from y", content)
        self._document, self._along = document, along
        self._name, self.field = ShortLabel(widest=130), Field()
        self.answer = AnswerView(document, "solution", scale=1.5, ink="solution")
        describe(
            self.field,
            "Find x from this y",
            "Type a measured response, and read off the predictor that gives it. Put ; between several readings.",
        )
        rows = form(content)
        rows.addRow(self._name, self.field)
        rows.addRow(self.answer)
        self.field.textEdited.connect(self._type)
        self.toggle.clicked.connect(self._ready_for_typing)
        document.opened.connect(self._fold_away)
        document.analysed.connect(self.show_answer)
        document.inputs_changed.connect(self.show_answer)

    def show_answer(self) -> None:
        analysis, project = self._document.analysis, self._document.project
        self._name.say(project.model.response.column)
        if self.field.text() != project.cases.solve_for:
            self.field.setText(project.cases.solve_for)
        is_asked = analysis is not None and bool(analysis.project.cases.solve_for.strip())
        self.answer.setVisible(is_asked)
        if analysis and is_asked:
            self.set_open(True)
            source = solved_source(analysis, self._along())
            try:
                answer = solution_answer(analysis, source, typed_solution(analysis, source))
                self.answer.show_answer(answer, project.model.level)
            except Refusal as refusal:
                self.answer.show_nothing(str(refusal))

    def _type(self, text: str) -> None:
        self._document.edit_cases("Type y", solve_for=text)

    def _ready_for_typing(self) -> None:
        if self.is_open:
            self.field.setFocus()
        elif self.field.text():
            self._type("")

    def _fold_away(self) -> None:
        self.set_open(False)
