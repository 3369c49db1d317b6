"""The exact least-squares fit."""

from fractions import Fraction

import numpy as np

from slr_desktop.model.basis import Basis
from slr_desktop.model.compensated import residual_products
from slr_desktop.model.fit import Fit
from slr_desktop.model.sample import Sample
from slr_desktop.model.summary import summarise
from slr_desktop.support.arrays import Floats

_RANK_TOLERANCE = 1e-7  # as in R's lm
_ALWAYS_REFINED_CELLS = 100_000
_ILL_CONDITIONED = 1e4


class RedundantColumn(ValueError):
    """A column of the model matrix that the columns before it already determine."""

    def __init__(self, index: int, determined_by: list[int]) -> None:
        super().__init__(f"column {index} is a combination of columns {determined_by}")
        self.index = index
        self.determined_by = determined_by


def least_squares(basis: Basis, sample: Sample) -> Fit:
    triangle = summarise(basis, sample)
    coefficients = solve(triangle)
    factor = triangle[:-1, :-1]
    correction, rss = np.zeros(basis.size), float(triangle[-1, -1] ** 2)
    if len(sample) * basis.size <= _ALWAYS_REFINED_CELLS or _condition(factor) > _ILL_CONDITIONED:
        gradient, rss = residual_products(basis, sample, coefficients)
        step = np.linalg.solve(factor.T, gradient)
        correction, rss = np.linalg.solve(factor, step), max(rss - float(step @ step), 0.0)
    exact = [Fraction(first) + Fraction(rest) for first, rest in zip(coefficients, correction, strict=True)]
    return Fit(basis, triangle, len(sample), coefficients + correction, basis.raw_coefficients(exact), rss)


def solve(triangle: Floats) -> Floats:
    """The coefficients, in the basis, of the rows that a triangle summarises."""
    factor = triangle[:-1, :-1]
    lengths = np.linalg.norm(factor, axis=0)
    is_redundant = np.abs(np.diag(factor)) <= _RANK_TOLERANCE * lengths
    if is_redundant.any():
        index = int(is_redundant.argmax())
        shares = np.abs(np.linalg.solve(factor[:index, :index], factor[:index, index])) * lengths[:index]
        raise RedundantColumn(index, np.flatnonzero(shares > 1e-6 * lengths[index]).tolist())
    return np.linalg.solve(factor, triangle[:-1, -1])


def _condition(factor: Floats) -> float:
    return float(np.linalg.cond(factor / np.linalg.norm(factor, axis=0)))
