"""The centred and scaled columns that fits are computed in, and the way back to the data's own units."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np

from slr_desktop.model.sample import Sample
from slr_desktop.support.arrays import Floats, Ints, spread_rows


class Part(NamedTuple):
    """One of a sample's inputs or, with a `level`, whether that input equals it."""

    source: int
    level: float | None = None


Product = tuple[Part, ...]  # a column of the model, in order of source. A square holds its part twice
INTERCEPT: Product = ()
_FEW_ROWS, _FEW_INPUTS = 500, 4


class _PlainColumns(NamedTuple):
    """Those that are one input each. For a few rows, a call for each of them would cost more than the arithmetic."""

    positions: Ints
    sources: list[int]
    centres: Floats
    factors: Floats
    other_positions: list[int]


@dataclass(frozen=True, eq=False)
class Basis:
    """Each input x enters as u = (x - centre) / scale, and the response as y - offset."""

    columns: tuple[Product, ...]  # any intercept comes first
    centres: tuple[float, ...]
    scales: tuple[float, ...]
    offset: float

    @classmethod
    def suited_to(cls, sample: Sample, columns: Sequence[Product]) -> "Basis":
        # Any centre near the data will do, so a few rows decide it and save a pass over the table.
        few = sample[spread_rows(len(sample), 1024)]
        movable = _movable_inputs(columns)
        centres = [centre_of(values) if source in movable else 0.0 for source, values in enumerate(few.inputs)]
        reaches = [float(np.abs(values - centre).max()) for values, centre in zip(few.inputs, centres, strict=True)]
        # Dividing by a power of two loses nothing.
        scales = [math.ldexp(1, math.frexp(reach)[1]) for reach in reaches]
        offset = centre_of(few.y) if INTERCEPT in columns else 0.0
        return cls(tuple(columns), tuple(centres), tuple(scales), offset)

    @property
    def size(self) -> int:
        return len(self.columns)

    @property
    def intercept(self) -> bool:
        return self.columns[0] == INTERCEPT

    @property
    def after_intercept(self) -> slice:
        return slice(1 if self.intercept else 0, self.size)

    def matrix(self, inputs: Sequence[Floats], out: Floats | None = None) -> Floats:
        """The model matrix, transposed so that each column is contiguous."""
        matrix = np.empty((self.size, len(inputs[0]))) if out is None else out
        positions: Iterable[int] = range(self.size)
        if matrix.shape[1] <= _FEW_ROWS and len(inputs) > _FEW_INPUTS and (plain := self._plain_columns).sources:
            values = np.array([inputs[source] for source in plain.sources])
            matrix[plain.positions] = (values - plain.centres) * plain.factors
            positions = plain.other_positions
        written: dict[Product, Floats] = {}
        for position in positions:
            product = self.columns[position]
            written[product] = self._write(product, inputs, written, matrix[position])
        return matrix

    def raw_coefficients(self, coefficients: Sequence[Fraction]) -> Floats:
        """Coefficients in the data's units. The sums cancel heavily, so they are done in exact fractions."""
        raw = [Fraction(0)] * self.size
        raw[0] += Fraction(self.offset)
        for row, column, factor in self._expansion(to_raw=True):
            raw[row] += factor * coefficients[column]
        return np.array([float(value) for value in raw])

    def conversion(self, *, to_raw: bool) -> Floats:
        """The matrix that takes coefficients to the data's units or back, the offset aside."""
        return self._to_raw if to_raw else self._from_raw

    @cached_property
    def _plain_columns(self) -> _PlainColumns:
        is_plain = np.array([len(product) == 1 and product[0].level is None for product in self.columns])
        sources = [product[0].source for product in itertools.compress(self.columns, is_plain)]
        centres, scales = (np.array(each)[sources, np.newaxis] for each in (self.centres, self.scales))
        return _PlainColumns(np.flatnonzero(is_plain), sources, centres, 1 / scales, np.flatnonzero(~is_plain).tolist())

    @cached_property
    def _to_raw(self) -> Floats:
        return self._as_matrix(self._expansion(to_raw=True))

    @cached_property
    def _from_raw(self) -> Floats:
        return self._as_matrix(self._expansion(to_raw=False))

    def _as_matrix(self, entries: Iterator[tuple[int, int, Fraction]]) -> Floats:
        matrix = np.zeros((self.size, self.size))
        for row, column, factor in entries:
            matrix[row, column] = factor
        return matrix

    def _write(self, product: Product, inputs: Sequence[Floats], written: dict[Product, Floats], row: Floats) -> Floats:
        if len(product) > 1:
            halves = (product[:-1], product[-1:])
            for half in halves:
                if half not in written:
                    written[half] = self._write(half, inputs, written, np.empty_like(row))
            np.multiply(written[halves[0]], written[halves[1]], out=row)
        elif product == INTERCEPT:
            row[:] = 1
        elif product[0].level is None:
            source = product[0].source
            np.subtract(inputs[source], self.centres[source], out=row)
            row *= 1 / self.scales[source]
        else:
            row[:] = inputs[product[0].source] == product[0].level
        return row

    def _expansion(self, *, to_raw: bool) -> Iterator[tuple[int, int, Fraction]]:
        """Each product of u's multiplied out into products of x's, or the reverse."""
        positions = {product: position for position, product in enumerate(self.columns)}
        for column, product in enumerate(self.columns):
            binomials = [self._binomial(part, power, to_raw) for part, power in Counter(product).items()]
            for chosen in itertools.product(*binomials):
                lower = tuple(part for parts, _ in chosen for part in parts)
                yield positions[lower], column, math.prod((factor for _, factor in chosen), start=Fraction(1))

    def _binomial(self, part: Part, power: int, to_raw: bool) -> list[tuple[Product, Fraction]]:
        if part.level is not None:
            return [((part,), Fraction(1))]
        centre, scale = Fraction(self.centres[part.source]), Fraction(self.scales[part.source])
        shift, stretch = (-centre / scale, 1 / scale) if to_raw else (centre, scale)
        powers = range(power + 1) if shift else [power]
        return [((part,) * kept, math.comb(power, kept) * stretch**kept * shift ** (power - kept)) for kept in powers]


def _movable_inputs(columns: Sequence[Product]) -> set[int]:
    """Centring an input changes the model, unless each column that holds it is also there with one power less."""
    present, used, fixed = set(columns), set(), set()
    for product in columns:
        for at, part in enumerate(product):
            if part.level is None:
                used.add(part.source)
                if product[:at] + product[at + 1 :] not in present:
                    fixed.add(part.source)
    return used - fixed


def centre_of(values: Floats) -> float:
    # The mean of equal values can round to something else, and a constant would no longer centre to zero.
    return float(np.clip(values.mean(), values.min(), values.max()))
