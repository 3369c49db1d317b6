"""The prediction box: a field for each input, and the answer as you type."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from slr_desktop.analysis.prediction.cases import fields, required_fields, typed_case, typed_inputs, typical_inputs
from slr_desktop.gui.answers.answer_view import AnswerView, replay_prefix
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Choice, ShortLabel, describe, resized
from slr_desktop.gui.widgets.fields import Field
from slr_desktop.gui.widgets.layouts import column, form, scrolling
from slr_desktop.project.terms.variable import Variable
from slr_desktop.results.wording.answers import prediction_answer
from slr_desktop.support.errors import Refusal

_MOST_FIELDS_NAMED = 3
_FEW_FIELDS = 12
_FIELDS_MADE_AT_ONCE = 100


class PredictionPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.fields: dict[str, QLineEdit] = {}
        self._asked: list[tuple[str, tuple[str, ...]]] = []
        self._takes_focus = False
        self._fields_page = inputs = QWidget()
        self._form, self._inputs = form(inputs), scrolling(inputs)
        self._form.setVerticalSpacing(3)
        self.answer = AnswerView(document, "prediction", scale=2.2)
        self.search = Field(placeholderText="Search", clearButtonEnabled=True)
        describe(self.search, "Search the inputs", "Shows only the inputs whose names hold this text.")
        self.search.textChanged.connect(self._show_matches)
        self._allowed_height = 0
        column(self.search, self._inputs, self.answer, on=self)
        self._fit_inputs()
        document.opened.connect(self._expect_new_table)
        document.analysed.connect(self._show_analysis)
        document.inputs_changed.connect(self._show_answer)
        document.epoch_changed.connect(self._show_answer)

    def focus(self) -> None:
        if first := next(iter(self.fields.values()), None):
            first.setFocus()
            first.selectAll()

    def allow_height(self, height: int) -> None:
        self._allowed_height = height
        self._fit_inputs()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self._fit_inputs)  # once the fields have their new font too

    def _show_matches(self) -> None:
        wanted = self.search.text().strip().casefold()
        self._fields_page.hide()  # or the form would be laid out anew for each row
        for row, name in enumerate(self.fields):
            self._form.setRowVisible(row, wanted in name.casefold())
        self._fields_page.show()
        self._fit_inputs()

    def _fit_inputs(self) -> None:
        self.search.setVisible(len(self.fields) > _FEW_FIELDS)
        self._form.invalidate()
        self._inputs.setFixedHeight(min(self._form.sizeHint().height(), self._allowed_height))

    def _expect_new_table(self) -> None:
        self._takes_focus = len(self._document.project.table) > 0
        self._ask_for([])
        self.answer.show_nothing("")

    def _show_analysis(self) -> None:
        analysis = self._document.analysis
        if analysis and len(fields(analysis)) > _FIELDS_MADE_AT_ONCE:
            self.answer.show_nothing("")
            QTimer.singleShot(0, self, self._show_fields)  # the window has a turn first
        else:
            self._show_fields()

    def _show_fields(self) -> None:
        self._show_answer()
        if self._takes_focus and self.fields:
            # Open, pick the file, type: no click in between.
            if not self._document.workers.is_typing:
                self.focus()
            self._takes_focus = False

    def _ask_for(self, variables: list[Variable]) -> None:
        asked = [(variable.name, variable.levels) for variable in variables]
        if asked == self._asked:
            return
        self._asked, self.fields = asked, {}
        while self._form.rowCount():
            self._form.removeRow(0)
        self.search.clear()
        self._fields_page.hide()
        previous: QWidget = self._inputs
        for variable in variables:
            control = self._add_field(variable, len(variables) <= _MOST_FIELDS_NAMED)
            QWidget.setTabOrder(previous, control)
            previous = control
        self._fields_page.show()
        self._fit_inputs()

    def _add_field(self, variable: Variable, is_one_of_few: bool) -> QWidget:
        field = Field()
        control: QWidget = field
        if variable.levels:
            control = choice = Choice(variable.name)
            choice.setLineEdit(field)
            choice.setMinimumWidth(1)  # or a long name would push it out of the panel
            choice.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
            choice.offer(variable.levels, -1)
            choice.textActivated.connect(partial(self._type, variable.name))
        control.setFont(resized(self.font(), 1.15 if is_one_of_few else 1))
        describe(field, variable.name, f"Type the {variable.name} to predict for.")
        field.textEdited.connect(partial(self._type, variable.name))
        self.fields[variable.name] = field
        label = ShortLabel(variable.name, widest=18 * self.fontMetrics().averageCharWidth())
        label.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self._form.addRow(label, control)
        return control

    def _type(self, name: str, text: str) -> None:
        self._document.edit_cases(f"Type {name}", inputs={**self._document.project.cases.inputs, name: text})

    def _show_answer(self) -> None:
        if not (analysis := self._document.analysis):
            self.answer.show_nothing("")
            return
        self._ask_for(fields(analysis))
        texts = typed_inputs(analysis)
        for name, field in self.fields.items():
            if field.text() != texts[name]:
                if isinstance(choice := field.parent(), QComboBox):
                    choice.setCurrentIndex(choice.findText(texts[name]))
                field.setText(texts[name])
            field.setPlaceholderText(f"such as {typical_inputs(analysis)[name]}")
        if empty := [name for name in required_fields(analysis) if not texts[name].strip()]:
            self.answer.show_nothing(f"Type the {empty[0]} to read the {analysis.design.response.name}.", "muted")
            return
        try:
            answer = prediction_answer(analysis, typed_case(analysis))
        except Refusal as refusal:
            self.answer.show_nothing(str(refusal))
            return
        if len(self.fields) > _MOST_FIELDS_NAMED:
            answer = replace(answer, given="these values")
        self.answer.show_answer(answer, analysis.model.level, replay_prefix(self._document))
