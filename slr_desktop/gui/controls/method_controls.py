"""The controls that choose how the line is found."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from slr_desktop.analysis.remedy import Place
from slr_desktop.gui.controls.number_field import NumberField, of_method
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Choice, describe
from slr_desktop.gui.widgets.layouts import form
from slr_desktop.model.methods.catalogue import METHODS
from slr_desktop.model.methods.ordinary import GradientDescent
from slr_desktop.project.edits.model_changes import set_method
from slr_desktop.support.formatting import number


class MethodControls(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.method = Choice(
            "Method",
            "Least squares finds the best line at once, and gradient descent walks to it step by step. "
            "The robust line follows the bulk of the rows, and discounts those far from it.",
        )
        self.learning_rate = NumberField(
            document,
            of_method("learning_rate"),
            "Learning rate",
            "The size of each step. Leave it empty to have a stable one chosen.",
            blank="automatic",
        )
        self.epochs = NumberField(
            document,
            of_method("epochs"),
            "Epochs",
            "How many times descent goes through the fitted rows. Leave it empty to run until converged.",
            whole=True,
            blank="automatic",
        )
        self.batch_size = NumberField(
            document,
            of_method("batch_size"),
            "Batch size",
            "The rows in each step, shuffled by the seed. 1 is stochastic descent. Leave it empty to use them all.",
            whole=True,
            blank="all rows",
        )
        self.scaling = QCheckBox("Scale the columns")
        describe(
            self.scaling,
            "Scale the columns",
            "Descend on standardised columns, which is far quicker. Results stay in your units.",
        )
        self.rows = form(self)
        self.rows.addRow("&Method", self.method)
        self.rows.addRow("&Learning rate", self.learning_rate)
        self.rows.addRow("Ep&ochs", self.epochs)
        self.rows.addRow("Batch si&ze", self.batch_size)
        self.rows.addRow(self.scaling)

        self.method.currentIndexChanged.connect(self._choose_method)
        self.scaling.clicked.connect(self._choose_scaling)
        document.project_changed.connect(self._show_project)
        document.analysed.connect(self._show_automatic_choices)

    def _choose_method(self, index: int) -> None:
        kind = list(METHODS.values())[index]
        self._document.edit("Change method", partial(set_method, kind=kind))
        if kind is GradientDescent:
            self._document.place_requested.emit(Place.TRAINING)

    def _choose_scaling(self, scaling: bool) -> None:
        self._document.edit("Change scaling", lambda project: project.with_method_options(scaling=scaling))

    def _show_project(self) -> None:
        method = self._document.project.model.method
        self.method.offer([each.label for each in METHODS.values()], list(METHODS).index(method.name))
        self.scaling.setChecked(isinstance(method, GradientDescent) and method.scaling)
        for control in (self.learning_rate, self.epochs, self.batch_size, self.scaling):
            self.rows.setRowVisible(control, isinstance(method, GradientDescent))

    def _show_automatic_choices(self) -> None:
        descent = self._document.analysis and self._document.analysis.descent
        self.learning_rate.setPlaceholderText(f"auto: {number(descent.learning_rate)}" if descent else "automatic")
        self.epochs.setPlaceholderText(f"auto: {descent.epochs_run:,}" if descent else "automatic")
