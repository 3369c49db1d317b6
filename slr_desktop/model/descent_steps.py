"""The two ways to take steps of descent: over all the rows at once, or over a few shuffled rows at a time."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from slr_desktop.model.basis import Basis
from slr_desktop.model.sample import Sample
from slr_desktop.support.arrays import Floats, Ints
from slr_desktop.support.progress import blocks, checkpoint

# Work is counted in steps, each some microseconds. Gathering so many cells costs as much as one.
_CELLS_FOR_A_STEP = 500
_AUTOMATIC_WORK, _MOST_WORK = 300_000, 4_000_000
_ROWS_AT_A_TIME = 2048
_ROWS_NAMED = 100


@dataclass(frozen=True, eq=False)
class Step:
    """`after = before - rate * gradient`."""

    before: Floats
    gradient: Floats
    after: Floats
    batch: int = 0  # how many rows it used, unless it used all
    rows: Ints | None = None  # the first of those, among the fitted rows


class TooMuchWork(ValueError):
    def __init__(self, most_epochs: int, larger_batch: int) -> None:
        super().__init__(f"there is time for {most_epochs} epochs")
        self.most_epochs, self.larger_batch = most_epochs, larger_batch


class WholeBatch:
    """The textbook step, w -= rate * (2/n) * Xᵀ(Xw - y), with XᵀX/n and Xᵀy/n taken from the rows' summary."""

    steps_per_epoch = 1

    def __init__(self, root: Floats, response: Floats) -> None:
        self._pull, self._push = 2 * root.T @ root, 2 * root.T @ response

    def advance(self, weights: Floats, rate: float, steps: int) -> Step:
        """The last of so many steps."""
        pull, push = rate * self._pull, rate * self._push
        for _ in range(steps - 1):
            weights = weights + (push - pull @ weights)
        gradient = self._pull @ weights - self._push
        return Step(weights, gradient, weights - rate * gradient)


class MiniBatches:
    """Each epoch shuffles the rows and steps once for every `size` of them. Its last batch takes what is left."""

    def __init__(self, basis: Basis, sample: Sample, to_basis: Floats, size: int, seed: int) -> None:
        self._basis, self._sample, self._to_basis, self.size = basis, sample, to_basis, size
        self._mean_weight = sample.total_weight / len(sample)
        self.steps_per_epoch = math.ceil(len(sample) / size)
        self._gathering = len(sample) * (basis.size + 2) / _CELLS_FOR_A_STEP
        self._batches = self._shuffled_batches(np.random.default_rng(seed))

    @property
    def automatic_epochs(self) -> int:
        """As many as take a second or two."""
        return max(self._epochs_within(_AUTOMATIC_WORK), 1)

    def check_time_for(self, epochs: int) -> None:
        if epochs > (most := self._epochs_within(_MOST_WORK)):
            needed_size = max(len(self._sample) / _AUTOMATIC_WORK, 2)
            raise TooMuchWork(most, larger_batch=2 ** math.ceil(math.log2(needed_size)))

    def curvature(self, of_all_rows: float) -> float:
        """What a batch can be expected to meet: between that of all the rows, and that of the steepest one."""
        rows = len(self._sample)
        share = (rows - self.size) / (self.size * (rows - 1))
        return (1 - share) * of_all_rows + share * self._steepest_row

    def advance(self, weights: Floats, rate: float, steps: int) -> Step:
        """The last of so many steps."""
        for _, matrix, y in islice(self._batches, steps - 1):
            weights = weights - (2 * rate / len(y)) * (matrix @ weights - y).dot(matrix)
        rows, matrix, y = next(self._batches)
        gradient = 2 / len(y) * (matrix @ weights - y).dot(matrix)
        return Step(weights, gradient, weights - rate * gradient, len(rows), rows[:_ROWS_NAMED].copy())

    @cached_property
    def _steepest_row(self) -> float:
        parts = blocks(len(self._sample), self._basis.size)
        return max(float(np.square(self._weighted(rows)[0]).sum(axis=1).max()) for rows in parts)

    def _epochs_within(self, work: int) -> int:
        return int(work / (self.steps_per_epoch + self._gathering))

    def _shuffled_batches(self, random: np.random.Generator) -> Iterator[tuple[Ints, Floats, Floats]]:
        stretch = self.size * math.ceil(_ROWS_AT_A_TIME / self.size)
        while True:
            order = random.permutation(len(self._sample))
            for start in range(0, len(order), stretch):
                checkpoint()
                rows = order[start : start + stretch]
                matrix, y = self._weighted(rows)
                for first in range(0, len(rows), self.size):
                    batch = slice(first, first + self.size)
                    yield rows[batch], matrix[batch], y[batch]

    def _weighted(self, rows: slice | Ints) -> tuple[Floats, Floats]:
        part = self._sample[rows]
        matrix = self._basis.matrix(part.inputs).T @ self._to_basis
        if part.weights is None:
            return matrix, part.y
        roots = np.sqrt(part.weights / self._mean_weight)
        return matrix * roots[:, None], part.y * roots
