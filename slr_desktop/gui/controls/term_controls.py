"""The controls for one predictor at a time: its logarithm, its degree, its baseline and what it is crossed with."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QSpinBox, QWidget

from slr_desktop.gui.controls.group_controls import BaselineChoice
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Choice, describe
from slr_desktop.gui.widgets.layouts import form
from slr_desktop.gui.widgets.tick_list import TickList
from slr_desktop.project.edits.model_changes import has_logarithm, is_logged, set_degree, set_log
from slr_desktop.project.terms.numeric import MOST_DEGREE, Numeric


class TermControls(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._others: list[str] = []
        self.column = Choice("Column to shape", "The column that the choices below are for.")
        self.log = QCheckBox("Its logarithm")
        describe(self.log, "Its logarithm", "Suits a column that acts by percentages, such as a price or a size.")
        self.degree = QSpinBox(minimum=1, maximum=MOST_DEGREE)
        self.degree.setKeyboardTracking(False)
        describe(self.degree, "Its degree", "The highest power of this predictor: 2 lets its effect bend.")
        self.baseline = BaselineChoice(document, "Its baseline")
        self.crosses = TickList("Crossed with", "Tick a predictor on which this one's effect depends.", most_in_sight=4)
        self.rows = form(self)
        self.rows.addRow("Column", self.column)
        self.rows.addRow("", self.log)
        self.rows.addRow("Degree", self.degree)
        self.rows.addRow("Baseline", self.baseline)
        self.rows.addRow("Cross with", self.crosses)

        self.column.currentIndexChanged.connect(self._show_project)
        self.log.clicked.connect(self._choose_log)
        self.degree.valueChanged.connect(self._choose_degree)
        self.crosses.flipped.connect(self._flip_cross)
        document.project_changed.connect(self._show_project)
        document.analysed.connect(self._show_project)

    @property
    def has_a_use(self) -> bool:
        """For one number, Shape offers the same."""
        model = self._document.project.model
        is_one_number = len(model.factors) == len(model.numerics) == 1
        return bool(model.factors) and not is_one_number

    def _choose_log(self, log: bool) -> None:
        self._document.edit("Change logarithm", partial(set_log, name=self.column.currentText(), log=log))

    def _choose_degree(self, degree: int) -> None:
        self._document.edit("Change degree", partial(set_degree, name=self.column.currentText(), degree=degree))

    def _flip_cross(self, index: int) -> None:
        model, pair = self._document.project.model, (self.column.currentText(), self._others[index])
        if cross := model.cross_of(*pair):
            self._document.edit("Remove cross", lambda project: project.with_model(model.without_term(cross)))
        else:
            self._document.edit("Add cross", lambda project: project.with_model(model.with_cross(*pair)))

    def _show_project(self) -> None:
        project = self._document.project
        model = project.model
        if not (names := list(filter(None, [*model.predictors, model.response.column]))):
            return
        name = self.column.currentText() if self.column.currentText() in names else names[0]
        factor = model.factors.get(name)
        self.column.offer(names, names.index(name))
        self.log.setChecked(is_logged(model, name))
        with QSignalBlocker(self.degree):
            self.degree.setValue(factor.degree if isinstance(factor, Numeric) else 1)
        self._others = [each for each in model.predictors if each != name] if factor else []
        crossed = {each for cross in model.crosses if name in cross.columns for each in cross.columns}
        self.crosses.offer(self._others, {index for index, each in enumerate(self._others) if each in crossed})
        self.rows.setRowVisible(self.log, has_logarithm(project, name))
        self.rows.setRowVisible(self.degree, isinstance(factor, Numeric))
        self.rows.setRowVisible(self.baseline, self.baseline.show_for(name))
        self.rows.setRowVisible(self.crosses, bool(self._others))
