"""The columns of a model, learned from the fitted rows.

Each is a product of parts, and each part an expression. That one description gives the matrix, its refinement, the
names, the equation, the spreadsheet formula and the script, for training rows, test rows and typed cases alike.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slr_desktop.analysis.design.rows import RowValues
from slr_desktop.model.basis import INTERCEPT, Product
from slr_desktop.model.sample import Sample
from slr_desktop.project.formulas.expression import Expression, Reference, evaluate
from slr_desktop.project.formulas.spelling import Spelling
from slr_desktop.project.model import Model
from slr_desktop.project.terms.factor import Levels, Term
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats, Mask
from slr_desktop.support.progress import blocks

INTERCEPT_NAME = "Intercept"
MOST_HALVINGS = 200  # an older row keeps this much weight, which is none to speak of, but has a logarithm


@dataclass(frozen=True, eq=False)
class Input:
    """One array of a sample."""

    predictor: int  # the one that it is made from
    expression: Expression
    levels: Levels | None


@dataclass(frozen=True, eq=False)
class Design:
    model: Model
    predictors: tuple[Variable, ...]
    response: Variable
    weight: Variable | None  # the column that weights come from
    inputs: tuple[Input, ...]
    columns: tuple[Product, ...]
    slices: Mapping[Term, slice]  # of the columns

    @cached_property
    def measured(self) -> list[int]:
        """The positions of the predictors that are no categories."""
        return [position for position, variable in enumerate(self.predictors) if not variable.levels]

    @cached_property
    def positions(self) -> dict[str, int]:
        return {variable.name: position for position, variable in enumerate(self.predictors)}

    @property
    def variables(self) -> tuple[Variable, ...]:
        """What describes one case: the predictors, and then any other column that gives its weight."""
        if self.weight is None or self.weight.name in self.positions:
            return self.predictors
        return (*self.predictors, self.weight)

    @property
    def has_levels(self) -> bool:
        """Of a category or a season."""
        return any(each.levels for each in self.inputs)

    @property
    def is_straight(self) -> bool:
        """One predictor, and a straight line in the data's own units."""
        is_plain = self.model.terms == (Term.of(Numeric(self.predictors[0].name)),)
        return is_plain and not self.response.logged

    def predictors_and_weight(self, plain: Sequence[Floats]) -> tuple[Sequence[Floats], Floats | None]:
        """From a column for each of `variables`."""
        count = len(self.predictors)
        return plain[:count], plain[count] if len(plain) > count else None

    def indexes(self, term: Term) -> list[int]:
        return list(range(len(self.columns))[self.slices[term]])

    def own_term(self, predictor: int) -> Term:
        return Term.of(self.model.factors[self.predictors[predictor].name])

    def own_input(self, predictor: int) -> int:
        """Which of a sample's inputs holds a predictor as its own term has it."""
        first_column = self.columns[self.slices[self.own_term(predictor)]][0]
        return first_column[0].source

    def input_values(self, plain: Sequence[Floats]) -> tuple[Floats, ...]:
        return tuple(self._values_of(each, plain[each.predictor]) for each in self.inputs)

    def unseen(self, inputs: Sequence[Floats]) -> dict[Input, Mask]:
        """For each input with levels, the rows that have none of them."""
        pairs = zip(self.inputs, inputs, strict=True)
        return {each: ~_is_among(values, list(each.levels.names)) for each, values in pairs if each.levels}

    def weights(self, plain: Sequence[Floats], column: Floats | None, y: Floats) -> Floats | None:
        """NaN where a weight is unknown or would not be positive. `y` is plain, and observed or predicted."""
        if not (weights := self.model.weights):
            return None
        values = plain[self.positions[weights.column]] if weights.column in self.positions else column
        if values is None:
            return np.full(len(plain[0]), np.nan)
        if weights.uncertainty:
            sigma = weights.uncertainty.as_standard(values, y)
            # To first order, the uncertainty of ln(y) is σ/y.
            return (y / sigma) ** 2 if self.response.logged else 1 / sigma**2
        powers = values ** abs(weights.exponent)
        positive = np.where(powers > 0, powers, np.nan)
        return positive if weights.exponent > 0 else 1 / positive

    @property
    def recent_by(self) -> Variable | None:
        """The predictor by which recent rows weigh more."""
        return self.predictors[self.positions[self.model.recency.column]] if self.model.recency else None

    @property
    def halving(self) -> float:
        """The age, in plain values, at which a row has half its weight."""
        recency, time = self.model.recency, self.recent_by
        return recency.half_life * time.cadence.length if recency and time and time.cadence else math.inf

    @property
    def recency_words(self) -> str:
        recency, time = self.model.recency, self.recent_by
        if not (recency and time and time.cadence):
            return ""
        return f"weights that halve every {time.cadence.in_words(recency.half_life)} into the past"

    def recency_weights(self, plain: Sequence[Floats]) -> Floats | None:
        if (time := self.recent_by) is None:
            return None
        halvings = (time.high - plain[self.positions[time.name]]) / self.halving
        weights: Floats = np.exp2(-halvings.clip(0, MOST_HALVINGS))
        return weights

    def sample(self, rows: RowValues, *, by_recency: bool = True) -> Sample:
        weights = self.weights(rows.predictors, rows.weights, rows.y)
        if by_recency and (recent := self.recency_weights(rows.predictors)) is not None:
            weights = recent if weights is None else weights * recent
        return Sample(self.input_values(rows.predictors), self.response.encode(rows.y), weights)

    def spell(self, product: Product, spelling: Spelling, centres: Mapping[int, float] | None = None) -> str:
        """With `centres`, those inputs are written as their distance from there."""
        factors = []
        for part, power in Counter(product).items():
            source = self.inputs[part.source]
            if source.levels and part.level is not None:
                factors.append(spelling.is_level(source.expression, part.level, source.levels.names[part.level]))
                continue
            text = spelling.shifted(spelling.spell(source.expression), (centres or {}).get(part.source, 0))
            factors.append(spelling.power(text, power) if power > 1 else text)
        return spelling.times.join(factors)

    @cached_property
    def spelling(self) -> Spelling:
        """A column called ln(x) goes in brackets where the model also has the logarithm of x."""
        uses = Counter(self._name(product, Spelling()) for product in self.columns)
        return Spelling({name for name in self.positions if uses[name] > 1})

    @cached_property
    def column_names(self) -> list[str]:
        return [self.name_of(product) for product in self.columns]

    def name_of(self, product: Product) -> str:
        return self._name(product, self.spelling)

    def term_name(self, term: Term) -> str:
        last = Counter(self.columns[self.slices[term]][-1])
        names = [self.spelling.spell(self.inputs[part.source].expression) for part in last]
        degree = max(last.values())
        name = self.spelling.times.join(names)
        return f"{name}, degree {degree}" if degree > 1 else name

    def _name(self, product: Product, spelling: Spelling) -> str:
        if product == INTERCEPT:
            return INTERCEPT_NAME
        text = self.spell(product, spelling)
        is_one_level = len(product) == 1 and product[0].level is not None
        return text[1:-1] if is_one_level else text

    def _values_of(self, source: Input, plain: Floats) -> Floats:
        name = self.predictors[source.predictor].name
        if isinstance(source.expression, Reference):
            return plain
        values = np.empty(len(plain))
        for rows in blocks(len(plain)):
            values[rows] = evaluate(source.expression, {name: plain[rows]})
        return values


def _is_among(values: Floats, levels: list[float]) -> Mask:
    is_a_run = levels[-1] - levels[0] == len(levels) - 1
    return (values >= levels[0]) & (values <= levels[-1]) if is_a_run else np.isin(values, levels)
