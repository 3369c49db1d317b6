"""Complete rows, ready to be fitted."""

from dataclasses import dataclass

import numpy as np

from slr_desktop.support.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Sample:
    """One array for each predictor (a category as its level's number), the response, and any weights."""

    inputs: tuple[Floats, ...]
    y: Floats
    weights: Floats | None = None

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: slice | Ints) -> "Sample":
        weights = None if self.weights is None else self.weights[rows]
        return Sample(tuple(values[rows] for values in self.inputs), self.y[rows], weights)

    def without(self, rows: Ints) -> "Sample":
        return self[np.delete(np.arange(len(self)), rows)]

    @property
    def total_weight(self) -> float:
        return float(len(self) if self.weights is None else self.weights.sum())
