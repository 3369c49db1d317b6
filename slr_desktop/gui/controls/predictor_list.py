"""The columns to tick as predictors. A wide table gets a search, and every ticked number a switch for its logarithm."""

from functools import partial

from PySide6.QtWidgets import QWidget

from slr_desktop.data.parsing.notation import Kind
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import describe
from slr_desktop.gui.widgets.commands import flat_button
from slr_desktop.gui.widgets.fields import Field
from slr_desktop.gui.widgets.layouts import column, row
from slr_desktop.gui.widgets.tick_list import TickList
from slr_desktop.project.edits.model_changes import choose_columns, flip_log, has_logarithm, is_logged
from slr_desktop.project.guessing.guess import is_bookkeeping

_FEWEST_IN_SIGHT = 5
_FEW_COLUMNS = 8


class PredictorList(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._listed: list[str] = []
        explanation = "Tick each column that should help to predict. Click log, or press L, for its logarithm."
        self.ticks = TickList("Predictors", explanation, _FEWEST_IN_SIGHT, tag="log")
        self.search = Field(placeholderText="Search", clearButtonEnabled=True)
        describe(self.search, "Search the columns", "Lists only the columns whose names hold this text.")
        self.search.setMinimumWidth(1)
        every = flat_button(
            "All", self._tick_all, "Tick the listed numbers and dates, but for row numbers and identifiers."
        )
        none = flat_button("None", self._untick_all, "Untick the listed columns. One predictor always stays.")
        self._tools = QWidget()
        row(self.search, every, none, on=self._tools, spacing=2)
        column(self._tools, self.ticks, on=self, spacing=3)

        self.search.textChanged.connect(self._show_project)
        self.ticks.flipped.connect(self._flip)
        self.ticks.tag_flipped.connect(self._flip_log)
        document.opened.connect(self.search.clear)
        document.project_changed.connect(self._show_project)
        document.analysed.connect(self._show_project)

    def use_height(self, spare: int) -> None:
        """`spare` is what the panel has left over, or if negative, what it lacks."""
        self.ticks.show_at_most(max((self.ticks.height() + spare) // self.ticks.line_height, _FEWEST_IN_SIGHT))

    def _flip(self, index: int) -> None:
        chosen, name = self._document.project.model.predictors, self._listed[index]
        if name not in chosen:
            self._choose("Add predictor", (*chosen, name))
        elif len(chosen) > 1:
            self._choose("Remove predictor", tuple(each for each in chosen if each != name))

    def _flip_log(self, index: int) -> None:
        self._document.edit("Change logarithm", partial(flip_log, name=self._listed[index]))

    def _tick_all(self) -> None:
        project = self._document.project
        columns = [project.full_table[name] for name in self._listed]
        wanted = [each.name for each in columns if each.kind is not Kind.TEXT and not is_bookkeeping(each)]
        self._choose("Add predictors", tuple(dict.fromkeys([*project.model.predictors, *wanted])))

    def _untick_all(self) -> None:
        chosen, listed = self._document.project.model.predictors, set(self._listed)
        self._choose("Remove predictors", tuple(name for name in chosen if name not in listed) or chosen[:1])

    def _choose(self, edit: str, predictors: tuple[str, ...]) -> None:
        self._document.edit(edit, lambda project: choose_columns(project, project.model.response.column, predictors))

    def _may_be_logged(self, name: str) -> bool:
        project, analysis = self._document.project, self._document.analysis
        position = analysis.design.positions.get(name) if analysis else None
        reaches_zero = analysis and position is not None and analysis.design.predictors[position].low <= 0
        return has_logarithm(project, name) and not reaches_zero

    def _show_project(self) -> None:
        project, wanted = self._document.project, self.search.text().strip().casefold()
        model = project.model
        names = [name for name in project.full_table.names if name != model.response.column]
        self._tools.setVisible(len(names) > _FEW_COLUMNS or bool(wanted))
        self._listed = [name for name in names if wanted in name.casefold()]
        ticked = {index: name for index, name in enumerate(self._listed) if name in model.factors}
        logs = {index: is_logged(model, name) for index, name in ticked.items() if self._may_be_logged(name)}
        self.ticks.offer(self._listed, ticked, logs)
