"""The chosen columns' plain values, and what becomes of each row."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from slr_desktop.model.checking.split import held_out_rows, latest_rows
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import Floats, Ints, Mask, spread_among
from slr_desktop.support.progress import blocks


class RowSet(IntEnum):
    SKIPPED = 0
    TRAIN = 1
    TEST = 2
    EXCLUDED = 3
    FILTERED = 4
    WEIGHTLESS = 5  # it would be fitted, but its weight is zero


@dataclass(frozen=True, eq=False)
class RowValues:
    """Every array has an entry for each row of a table."""

    predictors: tuple[Floats, ...]
    y: Floats
    weights: Floats | None
    sets: Ints

    def __len__(self) -> int:
        return len(self.sets)

    def __getitem__(self, rows: slice | Ints) -> RowValues:
        weights = None if self.weights is None else self.weights[rows]
        return RowValues(tuple(values[rows] for values in self.predictors), self.y[rows], weights, self.sets[rows])

    def mask(self, wanted: RowSet) -> Mask:
        return np.asarray(self.sets == int(wanted))

    def count(self, wanted: RowSet) -> int:
        return int(np.count_nonzero(self.mask(wanted)))

    def indexes(self, wanted: RowSet) -> Ints:
        return np.flatnonzero(self.mask(wanted))

    def in_use(self) -> Mask:
        used = self.mask(RowSet.TRAIN)
        used |= self.mask(RowSet.TEST)
        return used

    def only(self, wanted: RowSet) -> RowValues:
        mask = self.mask(wanted)
        if mask.all():
            return self
        if self.weights is None:
            weights, (y, *predictors) = None, _compressed([self.y, *self.predictors], mask)
        else:
            weights, y, *predictors = _compressed([self.weights, self.y, *self.predictors], mask)
        return RowValues(tuple(predictors), y, weights, np.broadcast_to(np.uint8(wanted), len(y)))

    def some(self, wanted: RowSet, most: int) -> RowValues:
        """An even sample of a set."""
        return self[spread_among(self.mask(wanted), most)]


def _compressed(columns: list[Floats], mask: Mask) -> list[Floats]:
    """Each `column[mask]`, which is several times as slow on a mask that it cannot foresee."""
    count, filled = int(np.count_nonzero(mask)), 0
    results: list[Floats] = [np.empty(count) for _ in columns]
    for block in blocks(len(mask)):
        rows = np.flatnonzero(mask[block])
        for column, result in zip(columns, results, strict=True):
            column[block].take(rows, out=result[filled : filled + len(rows)], mode="clip")  # "raise" would copy
        filled += len(rows)
    return results


def complete_as(row_set: RowSet, predictors: list[Floats], y: Floats, weights: Floats | None = None) -> RowValues:
    gaps = np.isnan(y)
    for values in predictors if weights is None else [*predictors, weights]:
        gaps |= np.isnan(values)
    return RowValues(tuple(predictors), y, weights, _either(gaps, RowSet.SKIPPED, row_set))


def filter_out(rows: RowValues, passing: Mask) -> None:
    rows.sets[:] = _either(passing, rows.sets, RowSet.FILTERED)


def split_and_exclude(rows: RowValues, project: Project) -> None:
    """Exclusions come after the split, so that excluding one row moves no other."""
    split, sets, weights = project.rows.split, rows.sets, project.model.weights
    if split.percent and project.test_table is None:
        count = rows.count(RowSet.TRAIN)
        usable = slice(None) if count == len(sets) else rows.indexes(RowSet.TRAIN)
        if split.takes_latest:
            held_out = latest_rows(_order_in_time(rows, project)[usable], split.percent)
        else:
            held_out = held_out_rows(count, split.percent, split.seed)
        sets[usable] = _either(held_out, RowSet.TEST, RowSet.TRAIN)
    if weights and weights.exponent > 0 and rows.weights is not None:
        sets[(rows.weights == 0) & (sets == int(RowSet.TRAIN))] = RowSet.WEIGHTLESS
    excluded = project.rows.excluded
    sets[excluded[sets[excluded] != int(RowSet.FILTERED)]] = RowSet.EXCLUDED


def _order_in_time(rows: RowValues, project: Project) -> Floats:
    """The first predictor that is no category, or else the order of the rows."""
    pairs = zip(project.model.factors.values(), rows.predictors, strict=True)
    measured = [values for factor, values in pairs if not factor.reads_categories]
    return measured[0] if measured else np.arange(len(rows), dtype=float)


def _either(condition: Mask, then: RowSet | Ints, otherwise: RowSet) -> Ints:
    """As `np.where`, which is ten times as slow on a condition that it cannot foresee."""
    step = np.asarray(then, np.int8) - np.int8(otherwise)
    sets: Ints = (condition.view(np.int8) * step + np.int8(otherwise)).view(np.uint8)
    return sets
