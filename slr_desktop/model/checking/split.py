"""Which rows are held out, exactly as scikit-learn would choose them."""

import math
from functools import lru_cache

import numpy as np

from slr_desktop.support.arrays import Floats, Ints, Mask


@lru_cache(maxsize=1)
def held_out_rows(count: int, percent: float, seed: int) -> Mask:
    """The test rows of `train_test_split(test_size=percent / 100, random_state=seed)`."""
    held_out = np.zeros(count, bool)
    held_out[_permutation(count, seed)[: math.ceil(percent / 100 * count)]] = True
    held_out.flags.writeable = False
    return held_out


def latest_rows(values: Floats, percent: float) -> Mask:
    """As many as `held_out_rows` holds out, from the top of `values`. Among equal values, later rows go first."""
    count = math.ceil(percent / 100 * len(values))
    if not count:
        return np.zeros(len(values), bool)
    cut = np.partition(values, len(values) - count)[len(values) - count]
    latest: Mask = values > cut
    ties, still_wanted = np.flatnonzero(values == cut), count - np.count_nonzero(latest)
    latest[ties[-still_wanted:]] = True
    return latest


def folds(count: int, how_many: int, seed: int) -> list[Ints]:
    """The test rows of each split of `KFold(how_many, shuffle=True, random_state=seed)`."""
    return [np.sort(rows).astype(np.intp) for rows in np.array_split(_permutation(count, seed), how_many)]


def _permutation(count: int, seed: int) -> Ints:
    # The same order as RandomState.permutation, which holds the GIL and so would freeze the window.
    bits = np.random.MT19937()
    bits.state = np.random.RandomState(seed).get_state(legacy=False)  # type: ignore[assignment]
    order = np.arange(count, dtype=np.int32)
    np.random.Generator(bits).shuffle(order)
    return order
