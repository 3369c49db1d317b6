"""How far predictions are from what was observed: unweighted, and as scikit-learn defines each measure."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.model.basis import Basis
from slr_desktop.model.sample import Sample
from slr_desktop.support.arrays import Floats
from slr_desktop.support.progress import blocks

_LARGEST_SQUARABLE_LOG = 340


@dataclass(frozen=True)
class Metrics:
    rows: int
    rss: float
    mae: float
    mean: float  # of the response
    total_squares: float

    @property
    def mse(self) -> float:
        return self.rss / self.rows

    @property
    def rmse(self) -> float:
        return math.sqrt(self.mse)

    @property
    def r2(self) -> float:
        return 1 - self.rss / self.total_squares if self.total_squares > 0 else math.nan


def score(basis: Basis, coefficients: Floats, sample: Sample, *, log_response: bool = False) -> Metrics:
    """With `log_response`, the sample holds ln y and the errors are measured in the units of y."""
    rss = absolute = total = squares = 0.0
    pivot = math.exp(sample.y[0]) if log_response else float(sample.y[0])
    for rows in blocks(len(sample), basis.size + 2):
        part = sample[rows]
        fitted = coefficients @ basis.matrix(part.inputs)
        if log_response:
            actual = np.exp(part.y)
            errors = actual - exponential(fitted + basis.offset)
        else:
            actual, errors = part.y, part.y - basis.offset - fitted
        shifted = actual - pivot
        total += float(shifted.sum())
        squares += float(shifted @ shifted)
        rss += float(errors @ errors)
        absolute += float(np.abs(errors, out=errors).sum())
    count = len(sample)
    return Metrics(count, rss, absolute / count, pivot + total / count, max(squares - total * total / count, 0.0))


def exponential(values: Floats) -> Floats:
    """`exp` that goes quietly to infinity where a result could not even be squared."""
    return np.exp(np.where(values > _LARGEST_SQUARABLE_LOG, np.inf, values))


def in_own_units(y: Floats, residuals: Floats, *, log_response: bool) -> Floats:
    """From residuals on the model's scale, on which `y` is too."""
    return np.exp(y) - exponential(y - residuals) if log_response else residuals
