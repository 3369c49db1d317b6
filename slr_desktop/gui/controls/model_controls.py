"""The controls that choose the columns and the shape."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QLabel, QSpinBox, QWidget

from slr_desktop.analysis.statistics import shapes
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.gui.controls.group_controls import GroupControls
from slr_desktop.gui.controls.predictor_list import PredictorList
from slr_desktop.gui.controls.term_controls import TermControls
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Choice, Fold, describe
from slr_desktop.gui.widgets.layouts import form, row
from slr_desktop.gui.widgets.tags import TagButton
from slr_desktop.project.edits.model_changes import choose_columns, flip_log, has_logarithm, is_logged, set_degree
from slr_desktop.project.terms.numeric import MOST_DEGREE
from slr_desktop.results.wording.glossary import explain


class ModelControls(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shapes: list[shapes.Shape] = []
        self.response = Choice("Predict", "The column whose values you want to predict: y, the response.")
        self.predictor = Choice("From", "The column that you know: x, the predictor.")
        self.others = PredictorList(document)
        self.more = Fold("More predictors", self.others)
        self.shape = Choice("Shape", "The kind of curve to fit. The Compare page compares them.")
        self.degree = QSpinBox(minimum=2, maximum=MOST_DEGREE)
        self.degree.setKeyboardTracking(False)
        describe(self.degree, "Degree", "The highest power of the predictor.")
        self.groups, self.terms = GroupControls(document), TermControls(document)
        self.more_terms = Fold("Logs, powers, crosses", self.terms)
        self.rows = form(self)
        self._logs = {
            self.response: self._add_column_row("&Predict", self.response, "Log of what is predicted"),
            self.predictor: self._add_column_row("F&rom", self.predictor, "Log of the predictor"),
        }
        self.rows.addRow(self.more)
        self.rows.addRow(self.groups)
        self.rows.addRow("&Shape", self.shape)
        self.rows.addRow("Degree", self.degree)
        self.rows.addRow(self.more_terms)

        self.response.currentTextChanged.connect(self._choose_response)
        self.predictor.currentTextChanged.connect(self._choose_predictor)
        self.shape.currentIndexChanged.connect(self._choose_shape)
        self.degree.valueChanged.connect(self._choose_degree)
        document.project_changed.connect(self._show_project)
        document.opened.connect(self._fold_away)

    def _add_column_row(self, caption: str, choice: Choice, name_of_log: str) -> TagButton:
        log, label = TagButton("log"), QLabel(caption)
        describe(log, name_of_log, explain("Logarithm"))
        log.clicked.connect(lambda: self._flip_log(choice.currentText()))
        label.setBuddy(choice)
        choice.setMinimumContentsLength(4)
        both = row(choice, log, spacing=4)
        both.setStretch(0, 1)
        self.rows.addRow(label, both)
        return log

    def _choose_response(self, name: str) -> None:
        old = self._document.project.model
        # Choosing the predictor as the response swaps the two.
        self._choose(
            "Change response", name, tuple(old.response.column if each == name else each for each in old.predictors)
        )

    def _choose_predictor(self, name: str) -> None:
        old = self._document.project.model
        response = next(iter(old.predictors), "") if name == old.response.column else old.response.column
        self._choose("Change predictor", response, (name, *(each for each in old.predictors[1:] if each != name)))

    def _flip_log(self, name: str) -> None:
        self._document.edit("Change logarithm", partial(flip_log, name=name))

    def _choose(self, edit: str, response: str, predictors: tuple[str, ...]) -> None:
        self._document.edit(edit, lambda project: choose_columns(project, response, tuple(filter(None, predictors))))

    def _choose_shape(self, index: int) -> None:
        if index < len(self._shapes):
            self._document.edit("Change shape", self._shapes[index].applied_to)

    def _choose_degree(self, degree: int) -> None:
        name = self._document.project.model.numerics[0].column
        self._document.edit("Change degree", partial(set_degree, name=name, degree=degree))

    def _fold_away(self) -> None:
        self.more.set_open(False)
        self.more_terms.set_open(False)
        self.terms.column.offer([], -1)

    def _show_project(self) -> None:
        project = self._document.project
        model, names = project.model, project.full_table.names
        response, can_be_predicted = model.response.column, (Kind.NUMBER, Kind.TIME)
        responses = [
            each.name for each in project.full_table.columns if each.kind in can_be_predicted or each.name == response
        ]
        self.response.offer(responses, responses.index(response) if response else -1)
        self.predictor.offer(names, names.index(model.predictors[0]) if model.predictors else -1)

        for choice, log in self._logs.items():
            name = choice.currentText()
            log.setEnabled(bool(name) and has_logarithm(project, name))
            log.setChecked(is_logged(model, name))

        self.rows.setRowVisible(self.more, len(names) > 2)
        if len(set(model.predictors) - {project.looks.colour_by}) > 1:
            self.more.set_open(True)

        self._shapes, current = [each for each in shapes.SHAPES if each.suits(project)], shapes.shape_of(project)
        labels = [each.name for each in self._shapes]
        if current:
            self.shape.offer(labels, self._shapes.index(current))
        else:
            self.shape.offer([*labels, "Custom"], len(labels))
        degree = model.numerics[0].degree if len(model.numerics) == 1 else 1
        with QSignalBlocker(self.degree):
            self.degree.setValue(degree)
        self.rows.setRowVisible(self.degree, degree > 1)
        self.rows.setRowVisible(self.more_terms, self.terms.has_a_use)
