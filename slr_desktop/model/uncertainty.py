"""How well the coefficients and the line are known. Covariances are held as a root L, with LLᵀ the matrix."""

import math
from collections.abc import Sequence

import numpy as np

from slr_desktop.model.checking.influence import FULL_LEVERAGE, residuals_and_leverages
from slr_desktop.model.fit import Fit
from slr_desktop.model.sample import Sample
from slr_desktop.model.summary import merge, triangle_of
from slr_desktop.support.arrays import Floats
from slr_desktop.support.progress import blocks


def residual_deviation(fit: Fit) -> float:
    return math.sqrt(fit.rss / fit.degrees_of_freedom) if fit.degrees_of_freedom else math.nan


def classical_root(fit: Fit) -> Floats:
    return residual_deviation(fit) * fit.inverse_triangle()


def hc3_root(fit: Fit, sample: Sample) -> Floats:
    """It is undefined when a row has full leverage."""
    residuals, leverages = residuals_and_leverages(fit, sample)
    inverse = fit.inverse_triangle()
    if leverages.max() > FULL_LEVERAGE:
        return np.full_like(inverse, np.nan)
    inflated = residuals / (1 - leverages) * (1 if sample.weights is None else sample.weights)
    size = fit.basis.size
    scores = ((fit.basis.matrix(sample[rows].inputs) * inflated[rows]).T for rows in blocks(len(sample), size))
    root: Floats = inverse @ (merge(scores, size) @ inverse).T
    return root


def standard_errors(fit: Fit, root: Floats) -> Floats:
    """Of the coefficients in the data's own units."""
    errors: Floats = np.hypot.reduce(np.abs(fit.basis.conversion(to_raw=True) @ root), axis=1)
    return errors


def mean_variances(fit: Fit, root: Floats, inputs: Sequence[Floats]) -> Floats:
    variances = np.empty(len(inputs[0]))
    for rows in blocks(len(variances), fit.basis.size):
        projected = root.T @ fit.basis.matrix([values[rows] for values in inputs])
        variances[rows] = np.einsum("ij,ij->j", projected, projected)
    return variances


def _column_spreads(fit: Fit) -> Floats:
    """The root of each raw column's weighted sum of squares about its mean. Needs an intercept."""
    raw_factor = fit.triangle[:-1, :-1] @ fit.basis.conversion(to_raw=False)
    spreads: Floats = np.hypot.reduce(np.abs(raw_factor[1:, 1:]), axis=0)
    return spreads


def variance_inflation(fit: Fit) -> Floats:
    """The VIF of each column after the intercept."""
    return np.square(standard_errors(fit, fit.inverse_triangle())[1:] * _column_spreads(fit))


def wald_statistic(fit: Fit, root: Floats, tested: Sequence[int], set_aside: Sequence[int] = ()) -> float:
    """χ² for the `tested` coefficients being zero, in the model from which those `set_aside` are dropped."""
    chosen = [*set_aside, *tested]
    triangle = triangle_of(root[chosen].T)
    if not np.all(np.abs(np.diag(triangle)) > 1e-12 * np.linalg.norm(triangle, axis=0)):
        return math.nan
    whitened = np.linalg.solve(triangle.T, fit.coefficients[chosen].astype(float))
    return float(np.square(whitened[len(set_aside) :]).sum())
