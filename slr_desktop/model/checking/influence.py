"""What each row does to the fit, with no refitting."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.model.fit import Fit
from slr_desktop.model.sample import Sample
from slr_desktop.support.arrays import Floats
from slr_desktop.support.progress import blocks

FULL_LEVERAGE = 1 - 1e-10


@dataclass(frozen=True, eq=False)
class Influence:
    """For each fitted row. What is undefined for a row, as at full leverage, is NaN."""

    fit: Fit
    residuals: Floats
    leverages: Floats
    standardised: Floats  # sqrt(w) * residual over its own standard deviation

    def left_out_residuals(self, rows: slice = slice(None)) -> Floats:
        """Each row's error under the fit to all the other rows."""
        return self.residuals[rows] / _remaining(self.leverages[rows])


def influence(fit: Fit, sample: Sample, scatter: float, shares: Floats | None = None) -> Influence:
    """`scatter` is the standard deviation of a row of weight 1, and `shares` what each row kept of its weight."""
    residuals, leverages = residuals_and_leverages(fit, sample)
    if shares is not None:
        leverages *= shares
    standardised = np.empty(len(sample))
    for rows in blocks(len(sample), 4):
        weights = 1.0 if sample.weights is None else sample.weights[rows]
        standardised[rows] = residuals[rows] * np.sqrt(weights / _remaining(leverages[rows])) / (scatter or math.nan)
    return Influence(fit, residuals, leverages, standardised)


def residuals_and_leverages(fit: Fit, sample: Sample) -> tuple[Floats, Floats]:
    residuals, leverages = np.empty(len(sample)), np.empty(len(sample))
    whitening = fit.inverse_triangle().T
    for rows in blocks(len(sample), 2 * fit.basis.size):
        part = sample[rows]
        matrix = fit.basis.matrix(part.inputs)
        residuals[rows] = part.y - fit.basis.offset - fit.coefficients @ matrix
        whitened = whitening @ matrix
        leverages[rows] = np.einsum("ij,ij->j", whitened, whitened) * (1 if part.weights is None else part.weights)
    return residuals, leverages


def _remaining(leverages: Floats) -> Floats:
    return np.where(leverages > FULL_LEVERAGE, np.nan, 1 - leverages)
