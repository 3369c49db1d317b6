"""Statistics of the patterns that residuals should not have."""

import math
from collections.abc import Sequence

import numpy as np

from slr_desktop.model.basis import Basis, Product
from slr_desktop.model.sample import Sample
from slr_desktop.model.summary import summarise
from slr_desktop.support.arrays import Floats

_HIGHEST_CORRELATION = 0.99


def durbin_watson(residuals: Floats) -> float:
    steps, total = np.diff(residuals), float(residuals @ residuals)
    return float(steps @ steps) / total if total else math.nan


def breusch_pagan(columns: Sequence[Product], sample: Sample, residuals: Floats) -> float:
    """Koenker's studentised statistic: n times the R² of the squared residuals on these columns."""
    squares = Sample(sample.inputs, np.square(residuals / (np.abs(residuals).max() or 1)))
    parts = np.square(summarise(Basis.suited_to(squares, columns), squares)[1:, -1])
    return float(len(sample) * parts[:-1].sum() / parts.sum()) if parts.sum() else math.nan


def neighbour_correlation(values: Floats) -> float:
    """Of each value with the next, about zero."""
    total = float(values @ values)
    return float(values[1:] @ values[:-1]) / total if total else 0.0


def without_bias(correlation: float, rows: int, trends: int) -> float:
    """Each smooth column that is fitted, the intercept among them, hides some of the correlation of the errors."""
    return min(correlation + (trends * (1 + correlation) + 3 * correlation) / rows, _HIGHEST_CORRELATION)


def skewness(values: Floats) -> float:
    spread = float(values.std())
    return float(np.mean(((values - values.mean()) / spread) ** 3)) if spread else 0.0
