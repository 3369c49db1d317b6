"""Every column that the search has looked at, with their cross-products. A fit then costs no pass over the rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slr_desktop.model.search.problem import Block, Problem, Recipe
from slr_desktop.support.arrays import Floats, Ints

_REDUNDANT = 1e-8  # the share of a column's squares that the others must leave unexplained
_LARGEST_LOG = 300
_ROUNDING = 1e-12  # the share of the response's squares below which a sum of squared misses is noise


class Pool:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.root_weights = np.ones(len(problem)) if problem.weights is None else np.sqrt(problem.weights)
        self.means = {logged: float(problem.response(logged).mean()) for logged in problem.scales}
        self.response_at = {logged: place for place, logged in enumerate(problem.scales, start=1)}
        self.places: dict[Block, list[int]] = {}
        self.size = 0
        self.matrix, self.gram, self.lengths = np.empty((0, len(problem))), np.empty((0, 0)), np.empty(0)
        centred = [problem.response(logged) - self.means[logged] for logged in problem.scales]
        self._append(np.array([np.ones(len(problem)), *centred]))

    def include(self, blocks: Sequence[Block]) -> None:
        new = {block: self.problem.columns(block) for block in blocks if block not in self.places}
        if not new:
            return
        start = self.size
        self._append(np.concatenate(list(new.values())))
        for block, columns in new.items():
            places = self.places[block] = list(range(start, start + len(columns)))
            start += len(columns)
            if len(block) == 1:  # a level that these rows lack is then harmless, as it is in a real fit
                self.gram[places, places] = 1

    def _append(self, columns: Floats) -> None:
        """Each is weighted, and scaled to a length of 1."""
        start, end = self.size, self.size + len(columns)
        if end > len(self.matrix):
            self._make_room(2 * end)
        added = np.multiply(columns, self.root_weights, out=self.matrix[start:end])
        lengths = np.sqrt(np.einsum("ij,ij->i", added, added))
        lengths[lengths == 0] = 1
        added /= lengths[:, np.newaxis]
        products = added @ self.matrix[:end].T
        self.gram[start:end, :end], self.gram[:end, start:end] = products, products.T
        self.lengths[start:end] = lengths
        self.size = end

    def _make_room(self, room: int) -> None:
        used = self.size
        matrix, gram = np.empty((room, len(self.problem))), np.empty((room, room))
        matrix[:used] = self.matrix[:used]
        gram[:used, :used] = self.gram[:used, :used]
        self.matrix, self.gram, self.lengths = matrix, gram, np.resize(self.lengths, room)

    def fit(self, recipe: Recipe, logged: bool) -> PooledFit | None:
        """None if a column follows from the others."""
        self.include(recipe)
        listed = [0]
        for block in recipe:
            listed += self.places[block]
        places = np.array([*listed, self.response_at[logged]])
        gram = self.gram[places[:, np.newaxis], places]
        gram[-1, -1] = 2  # any value above 1 gives the same effects, and an exact fit would fail with 1
        try:
            root = np.linalg.cholesky(gram)
        except np.linalg.LinAlgError:
            return None
        if root.diagonal().min() ** 2 < _REDUNDANT:
            return None
        effects = root[-1, :-1]
        unexplained = max(1 - float(effects @ effects), _ROUNDING)
        return PooledFit(self, recipe, logged, places[:-1], root[:-1, :-1], effects, unexplained)


@dataclass(eq=False)
class PooledFit:
    pool: Pool
    recipe: Recipe
    logged: bool
    places: Ints
    root: Floats  # of the columns' cross-products
    effects: Floats  # the response along each of the columns, once they are orthonormal
    unexplained: float  # the share of the response's squares

    @property
    def size(self) -> int:
        return len(self.places)

    @property
    def response_at(self) -> int:
        return self.pool.response_at[self.logged]

    @cached_property
    def whitener(self) -> Floats:
        """It turns the model's columns into orthonormal ones."""
        return np.linalg.inv(self.root)

    @property
    def residuals(self) -> Floats:
        """Weighted, and in no particular unit."""
        matrix = self.pool.matrix
        residuals: Floats = matrix[self.response_at] - self.effects @ self.whitener @ matrix[self.places]
        return residuals

    @cached_property
    def left_out_misses(self) -> Floats:
        """Of each row, by the fit to all the others."""
        pool, problem = self.pool, self.pool.problem
        directions = self.whitener @ pool.matrix[self.places]
        residuals = (pool.matrix[self.response_at] - self.effects @ directions) * pool.lengths[self.response_at]
        freedom = 1 - np.einsum("ij,ij->j", directions, directions)
        predicted = problem.response(self.logged) - residuals / (pool.root_weights * np.maximum(freedom, 1e-6))
        predicted[freedom < 1e-6] = pool.means[self.logged]  # no other row says anything of this one
        return problem.misses(predicted, self.logged)

    @cached_property
    def error(self) -> float:
        return float(self.left_out_misses.mean())

    def swing(self, stretch: float) -> float:
        """How far its bends would throw a prediction, were every number `stretch` times as far from its mean.

        It is counted in ranges of the response.
        """
        pool, forms = self.pool, self.pool.problem.forms
        orders = [0]
        for block in self.recipe:
            numbers = [position for position in block if forms[position].is_number]
            orders += [len(numbers)] * len(pool.places[block])
        if max(orders) < 2:
            return 0
        coefficients = self.effects @ self.whitener * pool.lengths[self.response_at]
        growths = np.array([stretch ** np.array(orders), stretch ** np.minimum(orders, 1)])
        stretched = (coefficients * growths) @ pool.matrix[self.places] / pool.root_weights + pool.means[self.logged]
        bent, straight = np.exp(np.minimum(stretched, _LARGEST_LOG)) if self.logged else stretched
        return float(np.abs(bent - straight).max() / np.ptp(pool.problem.y))

    def misses_on(self, other: Problem) -> Floats:
        pool = self.pool
        scale = pool.lengths[self.response_at] / pool.lengths[self.places]
        coefficients = self.effects @ self.whitener * scale
        matrix = np.concatenate([np.ones((1, len(other))), *map(other.columns, self.recipe)])
        return other.misses(pool.means[self.logged] + coefficients @ matrix, self.logged)

    def unexplained_with(self, additions: Sequence[Recipe]) -> tuple[Floats, Floats]:
        """What would stay unexplained after each addition, and how many columns it has. Infinite if it is redundant."""
        pool = self.pool
        pool.include([block for addition in additions for block in addition])
        gram = pool.gram[: pool.size, : pool.size]
        along = self.whitener @ gram[self.places]
        with_misses = gram[self.response_at] - self.effects @ along
        by_width = defaultdict(list)
        for number, addition in enumerate(additions):
            places = [place for block in addition for place in pool.places[block]]
            by_width[len(places)].append((number, *places))
        gains, widths = np.empty(len(additions)), np.empty(len(additions))
        for width, listed in by_width.items():
            table = np.array(listed)
            numbers, columns = table[:, 0], table[:, 1:]
            known = along.T[columns]
            novel = gram[columns[:, :, np.newaxis], columns[:, np.newaxis]] - known @ known.transpose(0, 2, 1)
            gains[numbers], widths[numbers] = _gains(novel, with_misses[columns]), width
        return np.maximum(self.unexplained - gains, _ROUNDING), widths


def _gains(grams: Floats, with_misses: Floats) -> Floats:
    """The squares that each of a stack of blocks explains. Minus infinity for a redundant one."""
    sizes, axes = np.linalg.eigh(grams)
    along_axes = np.einsum("bij,bi->bj", axes, with_misses)
    gains = (along_axes**2 / np.maximum(sizes, _REDUNDANT)).sum(axis=1)
    return np.where(sizes[:, 0] > _REDUNDANT, gains, -np.inf)
