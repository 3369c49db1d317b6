"""What the search has to work with: a response, and the forms in which each predictor could enter."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from slr_desktop.model.checking.metrics import exponential
from slr_desktop.support.arrays import Floats, Ints

# A block is a product of forms, by their positions: (3,) is form 3, (3, 3) its square and (3, 5) a cross.
Block = tuple[int, ...]
Recipe = tuple[Block, ...]

# For each degree, how far the farthest value may lie from the median, in widths of the middle 80% of the values.
_LONGEST_TAILS = {4: 1.0, 3: 1.6, 2: 3.0}


@dataclass(frozen=True, eq=False)
class Form:
    """A predictor as a number, as its logarithm or as levels. A model takes one form of a predictor at most."""

    predictor: int
    values: Floats  # a row for each column of the model matrix
    is_number: bool
    most_degree: int = 1
    needs: int | None = None  # a form that it cannot stand without, as a season needs its date
    is_plainest: bool = True  # among the forms of its predictor

    @classmethod
    def of_numbers(cls, predictor: int, numbers: Floats, most_degree: int, is_plainest: bool = True) -> Form:
        centred = numbers - numbers.mean()
        scaled = centred / np.abs(centred).max()
        degree = min(most_degree, _safe_degree(scaled))
        return cls(predictor, scaled[np.newaxis], True, degree, is_plainest=is_plainest)

    @classmethod
    def of_levels(cls, predictor: int, codes: Floats, needs: int | None = None, is_plainest: bool = True) -> Form:
        """The commonest level is the baseline, so that every fold has it."""
        levels, uses = np.unique(codes, return_counts=True)
        others = np.delete(levels, uses.argmax())
        return cls(predictor, np.equal.outer(others, codes).astype(float), False, needs=needs, is_plainest=is_plainest)


@dataclass(frozen=True, eq=False)
class Problem:
    forms: tuple[Form, ...]
    y: Floats
    scales: tuple[bool, ...]  # whether y is logged, for each scale that may be tried. The first is preferred
    weights: Floats | None = None

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: Ints) -> Problem:
        forms = tuple(replace(form, values=form.values.take(rows, axis=1)) for form in self.forms)
        weights = None if self.weights is None else self.weights[rows]
        return Problem(forms, self.y[rows], self.scales, weights)

    def columns(self, block: Block) -> Floats:
        product = self.forms[block[0]].values
        for position in block[1:]:
            pairs = product[:, np.newaxis] * self.forms[position].values
            product = pairs.reshape(-1, len(self))
        return product

    def response(self, logged: bool) -> Floats:
        return np.log(self.y) if logged else self.y

    def misses(self, predicted: Floats, logged: bool) -> Floats:
        """In the response's own units, whatever the scale of `predicted`."""
        return np.abs(self.y - (exponential(predicted) if logged else predicted))


def is_cross(block: Block) -> bool:
    return block[0] != block[-1]


def _safe_degree(numbers: Floats) -> int:
    """A long tail promises new rows far beyond these, where a high power runs wild."""
    ordered = np.sort(numbers)
    tenth = len(ordered) // 10
    median, width = ordered[len(ordered) // 2], ordered[-1 - tenth] - ordered[tenth]
    tail = max(ordered[-1] - median, median - ordered[0])
    distinct = 1 + np.count_nonzero(np.diff(ordered))
    degree = next((degree for degree, longest in _LONGEST_TAILS.items() if tail <= longest * width), 1)
    return min(degree, int(distinct) - 1)
