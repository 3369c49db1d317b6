"""The less common options of the model."""

from PySide6.QtWidgets import QCheckBox, QWidget

from slr_desktop.gui.controls.number_field import NumberField, Setting, of_model
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Choice, describe
from slr_desktop.gui.widgets.layouts import form
from slr_desktop.model.methods.ordinary import LeastSquares
from slr_desktop.project.edits.model_changes import can_give_weights, recency_column, set_half_life
from slr_desktop.project.laboratory.uncertainty_columns import named_uncertainty
from slr_desktop.project.model import WEIGHTS_OF_X, Ranges, Uncertainty, Weights

_HOLDINGS = {
    None: "Weights",
    Uncertainty.STANDARD: "Uncertainties, σ",
    Uncertainty.VARIANCE: "Variances, σ²",
    Uncertainty.PERCENT: "σ in % of y",
    Uncertainty.FRACTION: "σ as a fraction of y",
}


class OptionControls(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._weightings: list[Weights | None] = []
        self.weights = Choice(
            "Weights",
            "Gives precise rows more say: by a column of uncertainties or of weights, or by 1/x or 1/x², "
            "which suit errors that grow with x.",
        )
        self.holds = Choice(
            "The column holds",
            "A large weight gives a row more say, and a large uncertainty less. Uncertainties also give error bars.",
        )
        self.level = NumberField(
            document,
            of_model("level"),
            "Confidence level",
            "How often, in percent, the ranges should hold the true value.",
        )
        self.half_life = NumberField(
            document,
            Setting(lambda project: project.model.recency, "half_life", set_half_life),
            "Half-life",
            "Gives recent rows more say: a row's weight halves for every so many periods that it lies in the past.",
            blank="none",
        )
        self.ranges = Choice(
            "Ranges", "Automatic ranges follow the misses where the textbook's assumptions fail, and beyond a series."
        )
        self.through_origin, self.robust = QCheckBox("Through the origin"), QCheckBox("Robust errors")
        describe(self.through_origin, "Through the origin", "Fits no intercept, so the prediction at zero is zero.")
        describe(self.robust, "Robust errors", "HC3 standard errors, which stay valid when the points fan out.")
        self.rows = form(self)
        self.rows.addRow("&Weights", self.weights)
        self.rows.addRow("It holds", self.holds)
        self.rows.addRow("Half-life", self.half_life)
        self.rows.addRow("Ranges", self.ranges)
        self.rows.addRow("Confidence %", self.level)
        self.rows.addRow(self.through_origin)
        self.rows.addRow(self.robust)

        self.weights.currentIndexChanged.connect(self._choose_weights)
        self.holds.currentIndexChanged.connect(self._choose_holding)
        self.ranges.currentIndexChanged.connect(self._choose_ranges)
        self.through_origin.clicked.connect(self._choose_origin)
        self.robust.clicked.connect(self._choose_robust)
        document.project_changed.connect(self._show_project)

    @property
    def any_in_use(self) -> bool:
        model = self._document.project.model
        has_other_ranges = model.level != 95 or model.ranges is not Ranges.AUTOMATIC or self.robust.isChecked()
        return bool(model.weights or model.recency or not model.intercept or has_other_ranges)

    def _choose_ranges(self, index: int) -> None:
        self._document.edit_model("Change ranges", ranges=list(Ranges)[index])

    def _choose_weights(self, index: int) -> None:
        self._document.edit_model("Change weights", weights=self._weightings[index])

    def _choose_holding(self, index: int) -> None:
        if weights := self._document.project.model.weights:
            chosen = Weights.of_column(weights.column, list(_HOLDINGS)[index])
            self._document.edit_model("Change what the weights column holds", weights=chosen)

    def _choose_origin(self, checked: bool) -> None:
        self._document.edit_model("Change intercept", intercept=not checked)

    def _choose_robust(self, checked: bool) -> None:
        self._document.edit(
            "Change standard errors", lambda project: project.with_method_options(robust_errors=checked)
        )

    def _show_project(self) -> None:
        project = self._document.project
        model, method = project.model, project.model.method
        usable = [name for name in project.full_table.names if can_give_weights(project, name)]
        first = [name for name in model.predictors if name in usable][:1]
        of_x = [Weights(name, exponent) for name in first for exponent in WEIGHTS_OF_X.values()]
        guessed = {name: Weights.of_column(name, named_uncertainty(project, name)) for name in usable}
        by_column = model.weights if model.weights and not model.weights.is_of_x else None
        if by_column:
            guessed[by_column.column] = by_column
        of_columns = [weights for name, weights in guessed.items() if name != model.response.column]
        self._weightings = list(dict.fromkeys([None, *of_x, *of_columns, model.weights]))
        labels = [_label(each) for each in self._weightings]
        self.weights.offer(labels, self._weightings.index(model.weights))
        self.holds.offer(list(_HOLDINGS.values()), list(_HOLDINGS).index(model.uncertainty))
        self.rows.setRowVisible(self.holds, by_column is not None)
        self.rows.setRowVisible(self.half_life, recency_column(project) is not None)
        self.ranges.offer([each.capitalize() for each in Ranges], list(Ranges).index(model.ranges))
        self.through_origin.setChecked(not model.intercept)
        self.robust.setChecked(isinstance(method, LeastSquares) and method.robust_errors)
        self.rows.setRowVisible(self.robust, isinstance(method, LeastSquares) and not model.recency)


def _label(weights: Weights | None) -> str:
    if weights is None:
        return "Equal"
    return weights.label if weights.is_of_x else weights.column
