"""The controls for groups and seasons. Each appears when the table gives it a use."""

from functools import partial

from PySide6.QtWidgets import QWidget

from slr_desktop.data.table.categories import find_level
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Choice
from slr_desktop.gui.widgets.layouts import form
from slr_desktop.project.edits.model_changes import (
    Lines,
    group_column,
    lines_of,
    set_baseline,
    set_groups,
    set_lines,
    set_season,
)
from slr_desktop.project.guessing.choices import possible_groups, possible_periods
from slr_desktop.project.project import Project
from slr_desktop.project.terms.category import Category
from slr_desktop.project.terms.season import Period

_LINES = {Lines.ONE: "One line", Lines.PARALLEL: "Parallel lines", Lines.EACH: "A line each"}
_NONE = "None"


class BaselineChoice(Choice):
    def __init__(self, document: Document, name: str) -> None:
        super().__init__(name, "The category that the others are compared with. It changes no prediction.")
        self._document, self._column = document, ""
        self.currentTextChanged.connect(self._choose)

    def show_for(self, column: str | None) -> bool:
        """Returns whether that column has a baseline. Its levels are those of the fit on show."""
        analysis, factor = self._document.analysis, self._document.project.model.factors.get(column or "")
        if not (analysis and isinstance(factor, Category) and column in analysis.design.positions):
            return False
        levels = analysis.design.predictors[analysis.design.positions[column]].levels
        self._column = column
        self.offer(levels, find_level(levels, factor.baseline or "") or 0)
        return bool(levels)

    def _choose(self, level: str) -> None:
        self._document.edit("Change baseline", partial(set_baseline, name=self._column, level=level))


class GroupControls(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._groups: list[str | None] = []
        self._periods: list[Period | None] = []
        self._offered_for: Project | None = None
        self.groups = Choice("Groups", "A category that colours the points, and can give each group its own line.")
        self.lines = Choice(
            "Lines", "One line for all, the same slope at different heights, or a slope for each group."
        )
        self.baseline = BaselineChoice(document, "Baseline")
        self.season = Choice("Season", "Gives each month, quarter, weekday or hour a level of its own.")
        self.rows = form(self)
        self.rows.addRow("&Groups", self.groups)
        self.rows.addRow("Lines", self.lines)
        self.rows.addRow("Baseline", self.baseline)
        self.rows.addRow("Season", self.season)

        self.groups.currentIndexChanged.connect(self._choose_groups)
        self.lines.currentIndexChanged.connect(self._choose_lines)
        self.season.currentIndexChanged.connect(self._choose_season)
        document.project_changed.connect(self._show_project)
        document.analysed.connect(self._show_project)

    def _choose_groups(self, index: int) -> None:
        self._document.edit("Change groups", partial(set_groups, name=self._groups[index]))

    def _choose_lines(self, index: int) -> None:
        self._document.edit("Change lines", partial(set_lines, lines=list(_LINES)[index]))

    def _choose_season(self, index: int) -> None:
        self._document.edit("Change season", partial(set_season, period=self._periods[index]))

    def _show_project(self) -> None:
        project = self._document.project
        if not (self._offered_for and project.fits_like(self._offered_for)):
            self._offered_for = project
            self._groups = [None, *possible_groups(project)] if project.model.numerics else [None]
            self._periods = [None, *possible_periods(project)]
        group = group_column(project) if project.model.numerics else None
        season = project.model.season
        self.groups.offer([name or _NONE for name in self._groups], self._groups.index(group))
        self.lines.offer(list(_LINES.values()), list(_LINES).index(lines_of(project)))
        self.season.offer(
            [each.capitalize() if each else _NONE for each in self._periods],
            self._periods.index(season.period if season else None),
        )
        self.rows.setRowVisible(self.groups, len(self._groups) > 1)
        self.rows.setRowVisible(self.lines, group is not None)
        self.rows.setRowVisible(self.baseline, self.baseline.show_for(group))
        self.rows.setRowVisible(self.season, len(self._periods) > 1)
        self.setVisible(len(self._groups) > 1 or len(self._periods) > 1)
