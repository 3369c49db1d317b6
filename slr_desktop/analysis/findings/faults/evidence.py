"""What faults are judged on.

A pattern must be both unlikely by chance and large enough to matter. The first keeps warnings rare on
small tables, the second on large ones.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.chosen_rows import response_sources
from slr_desktop.analysis.statistics import checks
from slr_desktop.analysis.statistics.serial import categories_in, in_time_order, time_of
from slr_desktop.data.table.categories import Categories, categories
from slr_desktop.data.table.column import Column
from slr_desktop.model.basis import Basis
from slr_desktop.model.checking.projection import Projection
from slr_desktop.model.sample import Sample
from slr_desktop.project.formulas.computed import lineage
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import NO_ROWS, Floats, Ints, Mask, spread_rows
from slr_desktop.support.deferred import special
from slr_desktop.support.progress import blocks, checkpoint

CHANCE = 0.005  # that one kind of fault is reported where there is none
FEW_SPARE_ROWS = 4
MOST_EXAMINED_PREDICTORS = 20
_MOST_ROWS, _MOST_CELLS = 10_000, 500_000  # enough to show any pattern that is large enough to matter
_FEWEST_ROWS_PER_COEFFICIENT = 4
_MOST_EXTREMES = 200
_WILD_SHARE = 0.01  # of the squared misses, in one row
_FAINTEST_RECENCY = 1 / 8
_MOST_GROUPINGS, _MOST_GROUPS = 20, 40
_FEWEST_ROWS_PER_GROUP = 3


@dataclass(frozen=True, eq=False)
class Evidence:
    """The fitted rows, or a sample of very many."""

    analysis: Analysis
    rows: Ints  # among the fitted rows
    sample: Sample

    @classmethod
    def of(cls, analysis: Analysis) -> Evidence:
        rows = examined_rows(analysis)
        if not analysis.model.recency:
            return cls(analysis, rows, analysis.data.train[rows])
        # Old rows have no say in the fit, and recent ones are no more precise for weighing more.
        plain = analysis.data.rows[checks.table_rows(analysis, rows)]
        recency = analysis.design.recency_weights(plain.predictors)
        assert recency is not None
        recent = np.flatnonzero(recency >= min(_FAINTEST_RECENCY, recency.max()))
        return cls(analysis, rows[recent], analysis.design.sample(plain[recent], by_recency=False))

    def without(self, dropped: Mask) -> Evidence:
        others = np.flatnonzero(~dropped)
        return Evidence(self.analysis, self.rows[others], self.sample[others])

    @cached_property
    def table_rows(self) -> Ints:
        return checks.table_rows(self.analysis, self.rows)

    @property
    def is_a_sample(self) -> bool:
        return len(examined_rows(self.analysis)) < self.analysis.fit.rows

    @property
    def is_extreme(self) -> Mask:
        """The rows of a sample that were sought out, and so stand for no others."""
        return np.isin(self.rows, _extreme_rows(self.analysis))

    @cached_property
    def basis(self) -> Basis:
        """Its own, since a wild value that is no longer among the rows would leave the others no digits."""
        return Basis.suited_to(self.sample, self.analysis.design.columns)

    @cached_property
    def fit(self) -> Projection:
        """The model's own columns, by least squares."""
        y = self.sample.y - self.basis.offset
        return Projection.of(self.columns_at(self.sample.inputs, self.basis), y * self.root_weights)

    @cached_property
    def root_weights(self) -> Floats:
        weights = self.sample.weights
        return np.ones(len(self.sample)) if weights is None else np.sqrt(weights / weights.mean())

    def columns_at(self, inputs: Sequence[Floats], basis: Basis) -> Floats:
        return self.weighted(basis.matrix(inputs).T)

    def weighted(self, columns: Floats) -> Floats:
        return columns * self.root_weights[:, None]

    def fitted_by(self, fit: Projection) -> Floats:
        return self.sample.y - fit.residuals / self.root_weights

    def along(self, predictor: int) -> Floats:
        """On the model's scale."""
        return self.sample.inputs[self.analysis.design.own_input(predictor)]

    @cached_property
    def moments(self) -> Floats | None:
        time = time_of(self.analysis)
        return None if time is None else time.take(self.table_rows).numbers

    @cached_property
    def _time_order(self) -> Ints:
        if self.moments is None:
            return NO_ROWS
        return in_time_order(self.moments, categories_in(self.analysis, self.sample))

    def kept_in_time_order(self, fit: Projection) -> Ints:
        """Empty where the rows have no time."""
        return self._time_order[fit.kept[self._time_order]]

    @cached_property
    def groupings(self) -> dict[str, Categories]:
        """Of the categories that the model leaves out, those with few groups and mostly known."""
        found = {}
        most = min(_MOST_GROUPS, len(self.rows) // _FEWEST_ROWS_PER_GROUP)
        for column in unused_categories(self.analysis.project):
            checkpoint()
            grouping = categories(column.holding(column.take(self.table_rows).without_unused_labels()))
            if 2 <= len(grouping.levels) <= most and np.mean(grouping.codes < 0) < 0.5:
                found[column.name] = grouping
        return found


@derived
def examined_rows(analysis: Analysis) -> Ints:
    rows = _even_sample(analysis)
    return rows if len(rows) == analysis.fit.rows else np.union1d(rows, _extreme_rows(analysis))


def _even_sample(analysis: Analysis) -> Ints:
    size = analysis.fit.basis.size
    affordable = min(_MOST_ROWS, _MOST_CELLS // size)
    return spread_rows(analysis.fit.rows, max(affordable, _FEWEST_ROWS_PER_COEFFICIENT * size))


@derived
def _extreme_rows(analysis: Analysis) -> Ints:
    """The few that count even among millions, and that a sample would miss."""
    fit, train, design = analysis.fit, analysis.data.train, analysis.design
    found, sampled = [], _even_sample(analysis)
    for rows in blocks(fit.rows, fit.basis.size):
        part = train[rows]
        squares = np.square(part.y - fit.predict(part.inputs)) * (1 if part.weights is None else part.weights)
        found.append(np.flatnonzero(squares > _WILD_SHARE * fit.rss) + rows.start)
    for predictor in design.measured:
        variable, values = design.predictors[predictor], train.inputs[design.own_input(predictor)]
        # One row this far out has as much say in the slope as a hundredth of all the others.
        low, middle, high = np.quantile(values[sampled], [0.001, 0.5, 0.999])
        reach = (high - low) * max(np.sqrt(_WILD_SHARE * fit.rows) / 6, 2)
        if reach and np.abs(variable.encode(np.array([variable.low, variable.high])) - middle).max() > reach:
            found.append(np.flatnonzero(np.abs(values - middle) > reach))
    return np.concatenate(found)[:_MOST_EXTREMES]


def unused_categories(project: Project) -> list[Column]:
    """Not those that hold the response in another form."""
    used, telling = set(project.model.columns), response_sources(project)
    unused = [each for each in project.full_table.columns if each.name not in used and project.is_category(each.name)]
    innocent = [column for column in unused if telling.isdisjoint(each.name for each in lineage([column]))]
    return innocent[:_MOST_GROUPINGS]


def chance_of_gain(before: Projection, after: Projection) -> float:
    """That the added columns would remove this much of the squared error, were they unrelated."""
    added = after.size - before.size
    if added < 1 or after.freedom < 1:
        return 1.0
    f = max(before.rss - after.rss, 0) / added / (after.rss / after.freedom)
    return float(special.fdtrc(added, after.freedom, f))
