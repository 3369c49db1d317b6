"""The points of one straight line, light enough to refit at every frame, and the edits that the mouse makes to them."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.chosen_rows import chosen_rows, rows_that_pass
from slr_desktop.analysis.design.rows import RowSet, RowValues
from slr_desktop.analysis.statistics.by_hand import Sums
from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.editing import write_cells
from slr_desktop.project.edits.changes import with_table
from slr_desktop.project.formulas.computed import ComputedColumn
from slr_desktop.project.guessing.time_column import holds_calendar_years
from slr_desktop.project.project import Project
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats, Ints, spread_rows
from slr_desktop.support.errors import require

MOST_MOVABLE_ROWS = 2500  # past this a plot shows density, and no point to take hold of
MOST_SQUARES = 100
_STEPS_ACROSS = 100  # at least so many, from one side of the plot to the other


@dataclass(frozen=True, eq=False)
class Sketch:
    """It needs no fit, so it serves a table with one point or none."""

    x_column: Column
    y_column: Column
    rows: RowValues
    dated: Variable | None  # the predictor, where the model counts it from a moment
    fitted: Ints

    @classmethod
    def of(cls, project: Project, analysis: Analysis | None) -> Sketch:
        rows = analysis.data.rows if analysis else chosen_rows(project)[0]
        variable = analysis.design.predictors[0] if analysis else None
        x, y = (project.full_table[name] for name in (project.model.predictors[0], project.model.response.column))
        return cls(x, y, rows, variable if variable and variable.clock else None, rows.indexes(RowSet.TRAIN))

    @property
    def x(self) -> Floats:
        return self.rows.predictors[0]

    @property
    def y(self) -> Floats:
        return self.rows.y

    @cached_property
    def sums(self) -> Sums:
        return Sums.of(self.counted(self.x[self.fitted]), self.y[self.fitted])

    @property
    def why_fixed(self) -> str:
        """Empty where the points can be moved."""
        if len(self.rows) > MOST_MOVABLE_ROWS:
            return (
                f"Points can be moved in tables of up to {MOST_MOVABLE_ROWS:,} rows. This one has "
                f"{len(self.rows):,}, so change its cells on the Fit page."
            )
        computed = [each.name for each in (self.x_column, self.y_column) if isinstance(each, ComputedColumn)]
        return f"The points cannot be moved, as {computed[0]} is computed from other columns." if computed else ""

    def counted(self, x: Floats) -> Floats:
        """As the equation has it."""
        return self.dated.encode(x) if self.dated else x

    def squared_rows(self, including: int | None) -> Ints:
        some = self.fitted[spread_rows(len(self.fitted), MOST_SQUARES)]
        if including is None or self.rows.sets[including] != RowSet.TRAIN:
            return some
        return np.union1d(some, [including])

    def moved(self, row: int, x: float, y: float) -> Sketch:
        all_x, all_y = self.x.copy(), self.y.copy()
        all_x[row], all_y[row] = x, y
        return replace(self, rows=replace(self.rows, predictors=(all_x,), y=all_y))

    def steps(self, width: float, height: float) -> tuple[float, float]:
        """The grid that points land on, so that their cells stay short."""
        return _step_of(self.x_column, self.x, width), _step_of(self.y_column, self.y, height)


def round_step(most: float) -> float:
    """The largest of 1, 2 and 5 times a power of ten that is no more than `most`."""
    power = 10.0 ** math.floor(math.log10(most))
    return next((each * power for each in (5, 2) if each * power <= most), power)


def on_grid(value: float, step: float) -> float:
    return float(f"{round(value / step) * step:.15g}")


def place_point(project: Project, row: int | None, x: float, y: float) -> Project:
    """Without a row, the point is a new one."""
    table, model = project.table, project.model
    row = len(table) if row is None else row
    for name, value in ((model.predictors[0], x), (model.response.column, y)):
        column = table[name]
        if column.cell(row)[0] != value:
            table = write_cells(table, [row], table.position(name), [[values.show(value, column.notation)]])
    if table is project.table:
        return project
    placed = with_table(project, table)
    require(bool(rows_that_pass(placed)[row]), "The filter would hide a point there. Remove the filter first.")
    return placed


def _step_of(column: Column, cells: Floats, span: float) -> float:
    step = round_step(span / _STEPS_ACROSS)
    known = cells[np.isfinite(cells)]

    def are_whole(unit: float) -> bool:
        return len(known) > 0 and not np.any(known % unit)

    if column.kind is not Kind.NUMBER:
        units = [unit for unit in (DAY, 3600, 60, 1) if unit <= step or are_whole(unit)]
        return next((unit for unit in units if unit < span), step)
    counts_years = are_whole(1) and holds_calendar_years(column)
    return max(step, 1) if counts_years or column.notation.is_labelled else step
