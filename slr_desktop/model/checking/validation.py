"""The error on rows that a fit has not seen."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from slr_desktop.model.basis import Basis
from slr_desktop.model.checking.influence import Influence
from slr_desktop.model.checking.metrics import in_own_units, score
from slr_desktop.model.checking.split import folds, held_out_rows
from slr_desktop.model.fit import evaluate
from slr_desktop.model.least_squares import RedundantColumn, solve
from slr_desktop.model.methods.method import Method
from slr_desktop.model.methods.ordinary import LeastSquares
from slr_desktop.model.sample import Sample
from slr_desktop.model.summary import merge, summarise
from slr_desktop.support.arrays import Floats
from slr_desktop.support.errors import Refusal
from slr_desktop.support.progress import blocks, in_parallel

FOLDS = 10


def leave_one_out_rmse(influence: Influence, sample: Sample, *, log_response: bool = False) -> float:
    rss = 0.0
    for rows in blocks(len(sample), 4):
        errors = in_own_units(sample.y[rows], influence.left_out_residuals(rows), log_response=log_response)
        rss += float(errors @ errors)
    return math.sqrt(rss / len(sample))


def k_fold_residuals(method: Method, basis: Basis, sample: Sample, seed: int) -> Floats:
    """Each row's error under the fit to the other folds. NaN where those cannot be fitted."""
    residuals = np.full(len(sample), np.nan)
    for rows in folds(len(sample), min(FOLDS, len(sample)), seed):
        with suppress(RedundantColumn, Refusal):
            refit = _refitted(method, basis, sample.without(rows))
            residuals[rows] = sample.y[rows] - evaluate(*refit, sample[rows].inputs)
    return residuals


def k_fold_rmse(method: Method, basis: Basis, sample: Sample, seed: int, *, log_response: bool = False) -> float:
    """Pooled over the folds."""
    fold_rows = folds(len(sample), min(FOLDS, len(sample)), seed)
    parts = list(in_parallel(sample.__getitem__, fold_rows))
    # For least squares each fold is summarised once, and each fit merges the other folds' summaries.
    triangles = [summarise(basis, part) for part in parts] if isinstance(method, LeastSquares) else []

    def fit_without(fold: int) -> tuple[Basis, Floats]:
        if triangles:
            others = [*triangles[:fold], *triangles[fold + 1 :]]
            return basis, solve(merge(others, basis.size + 1))
        return _refitted(method, basis, sample.without(fold_rows[fold]))

    rss = sum(_unseen_rss(partial(fit_without, fold), part, log_response) for fold, part in enumerate(parts))
    return math.sqrt(rss / len(sample))


def split_rmses(
    method: Method, basis: Basis, sample: Sample, percent: float, seeds: range, *, log_response: bool = False
) -> Floats:
    """The test RMSE that each seed's split of the sample would give."""
    rmses = []
    for seed in seeds:
        held_out = held_out_rows.__wrapped__(len(sample), percent, seed)  # past the cache of the split in use
        train, test = sample[np.flatnonzero(~held_out)], sample[np.flatnonzero(held_out)]
        rss = _unseen_rss(partial(_refitted, method, basis, train), test, log_response)
        rmses.append(math.sqrt(rss / len(test)))
    return np.array(rmses)


def _refitted(method: Method, basis: Basis, sample: Sample) -> tuple[Basis, Floats]:
    """Descent is judged by where it is going, since only a run that gets there is examined."""
    if isinstance(method, LeastSquares):
        return basis, solve(summarise(basis, sample))
    fit = method.fit(basis, sample).fit  # which may have a basis of its own
    return fit.basis, fit.coefficients


def _unseen_rss(refit: Callable[[], tuple[Basis, Floats]], unseen: Sample, log_response: bool) -> float:
    try:
        return score(*refit(), unseen, log_response=log_response).rss
    except (RedundantColumn, Refusal):
        return math.nan
