"""Polynomials of every degree, fitted to some rows and scored on others."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.rows import RowSet, RowValues
from slr_desktop.model.basis import INTERCEPT, Basis, Part
from slr_desktop.model.checking.metrics import score
from slr_desktop.model.fit import evaluate
from slr_desktop.model.least_squares import RedundantColumn, solve
from slr_desktop.model.summary import summarise
from slr_desktop.project.terms.numeric import MOST_DEGREE
from slr_desktop.support.arrays import Floats
from slr_desktop.support.errors import require
from slr_desktop.support.formatting import count

MOST_ROWS = 1000  # on each side. Far fewer are enough to overfit
FEWEST_FITTED = 3
_SHARE_HELD_OUT = 1 / 3


@dataclass(frozen=True, eq=False)
class Polynomial:
    degree: int
    basis: Basis
    coefficients: Floats
    train_rmse: float
    test_rmse: float


@dataclass(frozen=True, eq=False)
class Degrees:
    analysis: Analysis
    train: RowValues
    test: RowValues
    rows_to_fit: int  # how many there are to choose from
    polynomials: list[Polynomial]  # from degree 1 up

    @property
    def best(self) -> Polynomial:
        return min(self.polynomials, key=lambda each: each.test_rmse if math.isfinite(each.test_rmse) else math.inf)

    def curve(self, polynomial: Polynomial, x: Floats) -> Floats:
        design = self.analysis.design
        return design.response.decode(evaluate(polynomial.basis, polynomial.coefficients, design.input_values([x])))


def by_degree(analysis: Analysis, most_fitted: int, shuffle: int) -> Degrees:
    """`shuffle` counts how often other rows were asked for. Where the project holds out no rows, this does."""
    data = analysis.data
    random = np.random.default_rng([analysis.project.rows.split.seed, shuffle])
    pool = data.rows.some(RowSet.TRAIN, MOST_ROWS if data.test else MOST_ROWS * 3 // 2)
    pool = pool[random.permutation(len(pool))]
    if data.test:
        test = (data.test_file_rows or data.rows).some(RowSet.TEST, MOST_ROWS)
    else:
        held_out = math.ceil(_SHARE_HELD_OUT * len(pool))
        test, pool = pool[:held_out], pool[held_out:]
    require(
        len(pool) >= FEWEST_FITTED,
        f"Overfitting needs {FEWEST_FITTED} rows to fit and more to test on, and has {count(len(pool), 'row')} to fit.",
    )
    train = pool[:most_fitted]
    while not (polynomials := _polynomials(analysis, train, test)) and len(train) < len(pool):
        train = pool[: 2 * len(train)]  # those rows all had one x
    require(bool(polynomials), "The rows that are left to fit all have the same x, so no curve can be drawn.")
    return Degrees(analysis, train, test, len(pool), polynomials)


def _polynomials(analysis: Analysis, train: RowValues, test: RowValues) -> list[Polynomial]:
    """Up to the highest degree that the rows can determine, which may be none."""
    design, found = analysis.design, []
    fitted, tested = design.sample(train), design.sample(test)
    columns = [INTERCEPT] if design.model.intercept else []
    for degree in range(1, MOST_DEGREE + 1):
        columns.append((Part(0),) * degree)
        basis = Basis.suited_to(fitted, columns)
        try:
            coefficients = solve(summarise(basis, fitted))
        except RedundantColumn:
            break
        scored = partial(score, basis, coefficients, log_response=design.response.logged)
        found.append(Polynomial(degree, basis, coefficients, scored(fitted).rmse, scored(tested).rmse))
    return found
