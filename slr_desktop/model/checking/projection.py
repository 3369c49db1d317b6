"""A small least-squares fit to experiment on: columns can be added, and rows set aside."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slr_desktop.model.summary import triangle_of
from slr_desktop.support.arrays import Floats, Mask
from slr_desktop.support.progress import checkpoint

_NEGLIGIBLE = 1e-9  # of a column's length


@dataclass(frozen=True, eq=False)
class Projection:
    """Each array has a line for every row, kept or not. Columns that add nothing are allowed."""

    columns: Floats
    y: Floats
    kept: Mask  # the rows that are fitted
    axes: Floats  # they span the columns, and are orthonormal over the kept rows

    @classmethod
    def of(cls, columns: Floats, y: Floats, kept: Mask | None = None) -> Projection:
        kept = np.ones(len(y), bool) if kept is None else kept
        return cls(columns, y, kept, _orthonormal(_of_unit_length(columns, kept), kept))

    def keeping(self, kept: Mask) -> Projection:
        return Projection.of(self.columns, self.y, kept)

    def widened(self, extra: Floats) -> Projection:
        new = _orthonormal(self.left_of(_of_unit_length(extra, self.kept)), self.kept)
        return Projection(np.hstack([self.columns, extra]), self.y, self.kept, np.hstack([self.axes, new]))

    def left_of(self, values: Floats) -> Floats:
        """What the columns do not account for."""
        of_kept_rows = (values.T * self.kept).T
        return values - self.axes @ (self.axes.T @ of_kept_rows)

    def effects_of(self, extra: Floats) -> Floats:
        """The coefficients that these columns would get."""
        return np.asarray(np.linalg.lstsq(self.left_of(extra)[self.kept], self.residuals[self.kept], _NEGLIGIBLE)[0])

    @cached_property
    def rows(self) -> int:
        return int(np.count_nonzero(self.kept))

    @property
    def size(self) -> int:
        return int(self.axes.shape[1])

    @property
    def freedom(self) -> int:
        return self.rows - self.size

    @cached_property
    def residuals(self) -> Floats:
        return self.left_of(self.y)

    @cached_property
    def rss(self) -> float:
        """Never less than rounding alone would leave, so that it can divide."""
        rounding = 1e-26 * float(np.square(self.y[self.kept]).sum())
        return max(float(np.square(self.residuals[self.kept]).sum()), rounding, 1e-300)

    @property
    def scatter(self) -> float:
        return math.sqrt(self.rss / max(self.freedom, 1))

    @cached_property
    def leverages(self) -> Floats:
        return np.asarray(np.einsum("ij,ij->i", self.axes, self.axes))

    @cached_property
    def standardised(self) -> Floats:
        """Each residual over its own standard deviation. For a row set aside, that is the t of its prediction."""
        variances = np.where(self.kept, 1 - self.leverages, 1 + self.leverages)
        return np.asarray(self.residuals / np.sqrt(variances.clip(_NEGLIGIBLE)) / self.scatter)


def _of_unit_length(columns: Floats, kept: Mask) -> Floats:
    lengths = np.linalg.norm(columns[kept], axis=0)
    return np.asarray(columns / np.where(lengths > 0, lengths, np.inf))


def _orthonormal(columns: Floats, kept: Mask) -> Floats:
    checkpoint()
    _, lengths, directions = np.linalg.svd(triangle_of(columns[kept]), full_matrices=False)
    is_real = lengths > _NEGLIGIBLE
    return np.asarray(columns @ (directions[is_real].T / lengths[is_real]))
