"""What a recipe must earn. Prices are in units of n × ln(squared misses), in which noise earns 1 a column."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from slr_desktop.model.search.problem import Block, Problem, Recipe, is_cross
from slr_desktop.support.arrays import Floats

_COLUMN = 2
_PREDICTOR, _OTHER_FORM, _POWER, _CROSS = 1, 1, 4, 6
# With many rows anything is significant, so a block must also cut the squared misses by this share.
_LEAST_CUT, _LEAST_CUT_OF_A_HIGH_POWER = 0.004, 0.024


class Prices:
    def __init__(self, problem: Problem) -> None:
        self._rows = len(problem)
        self._of_block = cache(partial(_block_price, problem))

    def of(self, recipes: Sequence[Recipe]) -> Floats:
        return np.array([sum(map(self._of_block, recipe)) for recipe in recipes])

    def scores(self, unexplained: Floats, sizes: Floats, prices: Floats) -> Floats:
        """Lower is better. As in AICc, everything costs more as the rows run out."""
        spare_rows = np.maximum(self._rows - sizes - 2, 1e-9)
        scores: Floats = self._rows * (np.log(unexplained) + (prices + _COLUMN * sizes) / spare_rows)
        return scores


def _block_price(problem: Problem, block: Block) -> float:
    rows = len(problem)
    if len(block) == 1:
        price = max(_PREDICTOR, _LEAST_CUT * rows)
        return price if problem.forms[block[0]].is_plainest else price + _OTHER_FORM
    if is_cross(block):
        return max(_CROSS, _LEAST_CUT * rows)
    least_cut = _LEAST_CUT if len(block) == 2 else _LEAST_CUT_OF_A_HIGH_POWER
    return max(_POWER, least_cut * rows)
