"""How much a search flatters what it finds. It is run again without some rows, and those rows judge it."""

import math

import numpy as np

from slr_desktop.model.checking.split import folds
from slr_desktop.model.search.pool import Pool, PooledFit
from slr_desktop.model.search.stepwise import search
from slr_desktop.support.arrays import Ints

_FOLDS = 5
_ENOUGH_JUDGES = 1000


def random_judges(count: int) -> list[Ints]:
    """Every row judges once, unless fewer are plenty."""
    every_fold = folds(count, _FOLDS, seed=0)
    return every_fold[: math.ceil(_ENOUGH_JUDGES / len(every_fold[0]))]


def flattery(found: PooledFit, judges: list[Ints]) -> float:
    """The misses of searches that never saw the judges, over those of the terms that were chosen with their help."""
    problem = found.pool.problem
    widest = np.ptp(problem.y)  # one wild row must not decide it
    blind = helped = 0.0
    for rows in judges:
        pool, unseen = Pool(problem[np.delete(np.arange(len(problem)), rows)]), problem[rows]
        searched = search(pool)
        refitted = pool.fit(found.recipe, found.logged) or searched
        blind += np.minimum(searched.misses_on(unseen), widest).sum()
        helped += np.minimum(refitted.misses_on(unseen), widest).sum()
    return max(float(blind / helped), 1.0) if helped else 1.0
