"""One column as the fitted rows have it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.parsing.strings import strings
from slr_desktop.data.table.categories import categories, differ_by_case, find_level
from slr_desktop.data.table.column import Column
from slr_desktop.model.checking.metrics import exponential
from slr_desktop.project.formulas.expression import Expression, Reference, evaluate
from slr_desktop.project.formulas.operations import LN
from slr_desktop.project.terms.cadence import Cadence
from slr_desktop.project.terms.scales import Clock
from slr_desktop.support.arrays import Floats
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import DIGITS, Figure, digits_to_tell_apart, listing, number, quoted, with_places

_ALL_DIGITS, _FINEST = 15, 1e-11
_LARGEST_EXPONENT = 300  # well short of an overflow
UNSEEN = -1.0  # in place of a level that no fitted row has


@dataclass(frozen=True)
class Variable:
    """Its plain values are numbers, seconds, or indexes into `levels`. `low` and `high` span the fitted rows."""

    name: str
    notation: Notation
    low: float
    high: float
    typical: float
    levels: tuple[str, ...] = ()
    merged: tuple[tuple[str, ...], ...] = ()  # spellings that count as one level, its name first
    logged: bool = False
    clock: Clock | None = None
    cadence: Cadence | None = None  # known where rows are weighted by it

    @property
    def kind(self) -> Kind:
        return self.notation.kind

    @property
    def label(self) -> str:
        return f"ln({self.name})" if self.logged else self.name

    @property
    def digits(self) -> int:
        """Enough to show differences within the data, even where it lies far from zero."""
        return max(DIGITS, digits_to_tell_apart(max(abs(self.low), abs(self.high)), (self.high - self.low) / 1000))

    @cached_property
    def is_case_sensitive(self) -> bool:
        return differ_by_case(self.levels)

    @cached_property
    def level_values(self) -> Floats:
        """Where numbers or dates serve as categories, the value of each. NaN for a text."""
        return values.parse(strings(self.levels), self.notation)

    @property
    def reference(self) -> Reference:
        return Reference(self.name, self.kind)

    def as_number(self, *, logged: bool = False) -> Expression:
        counted = self.clock.counting(self.reference) if self.clock else self.reference
        return LN(counted) if logged else counted

    def encode(self, plain: Floats) -> Floats:
        """Onto the scale that it has in the model."""
        encoded: Floats = evaluate(self.as_number(logged=self.logged), {self.name: plain})
        return encoded

    def decode(self, encoded: Floats) -> Floats:
        counted = exponential(encoded) if self.logged else encoded
        return counted * self.clock.seconds + self.clock.origin if self.clock else counted

    def read(self, text: str) -> float:
        if self.levels:
            if (level := find_level(self.levels, text)) is None:
                known = listing([quoted(each) for each in self.levels])
                raise Refusal(f"No fitted row has {quoted(text.strip())} as its {self.name}. Choose among {known}.")
            return level
        value = values.read_typed(text, self.notation, self.name, max(abs(self.low), abs(self.high)))
        if self.logged and value <= 0:
            raise Refusal(f"This shape takes the logarithm of {self.name}, so type a value above 0.")
        return value

    def level_codes(self, column: Column) -> Floats:
        """The plain values of another column that holds these categories."""
        found = categories(column)
        codes = [find_level(self.levels, level) for level in found.levels]
        return found.by_row([UNSEEN if code is None else code for code in codes], np.nan)

    def as_typed(self, value: float, *, coarsely: bool = False) -> str:
        """Text that `read` takes back to about this value. Unless `coarsely`, whole numbers and dates stay exact."""
        if self.levels:
            return self.levels[int(value)]
        if self.clock:
            return values.show(self._in_whole_steps(value, (DAY, 60, 1)) if coarsely else value, self.notation)
        rounded = float(f"{value:.{self.digits - 1}g}")
        may_round = coarsely or (value % 1 and self.low <= rounded <= self.high)
        return values.show(rounded if may_round else value, self.notation)

    def describe(self, value: float, *, exactly: bool = False) -> str:
        """For reading. Unless `exactly`, it is rounded as results are."""
        if not math.isfinite(value):
            return number(value)
        if self.levels:
            return self.levels[int(value)]
        if self.clock:
            steps = (DAY, 60, 1) if self.kind is Kind.DATE else (1,)
            return values.show(value if exactly else self._in_whole_steps(value, steps), self.notation)
        return self._as_number(value, _ALL_DIGITS if exactly else self.digits, grouped=not exactly)

    def describe_within(self, value: float, margin: float, fewest_digits: int = 1) -> str:
        """To the place of the margin's second digit, beyond which digits say nothing."""
        is_uncertain = math.isfinite(value) and _FINEST * abs(value) < margin < math.inf
        if self.clock or self.levels or not is_uncertain:
            return self.describe(value)
        places = 1 - math.floor(math.log10(margin))
        if abs(value) >= margin / 100:
            places = max(places, fewest_digits - 1 - math.floor(math.log10(abs(value))))
        return self._as_number(round(value, places) + 0.0, _ALL_DIGITS, grouped=True, places=places)

    def describe_size(self, difference: float, digits: int = DIGITS) -> str:
        """For a miss or an effect. That of a duration is a duration."""
        if self.kind is not Kind.TIME or not 1 <= abs(difference) < math.inf:
            suffix = " s" if self.kind is Kind.TIME else ""
            return Figure.of(difference, number(difference, digits) + suffix)
        return Figure.of(difference, values.show(round(difference, 0 if abs(difference) >= 60 else 2), self.notation))

    def describe_miss(self, miss: float) -> str:
        """A typical miss is itself uncertain, so it gets two digits."""
        if not math.isfinite(miss):
            return number(miss)
        if self.kind is Kind.TIME:
            return self.describe_size(round(miss) if miss >= 10 else _two_digits(miss))
        unit = "percentage points" if self.notation.unit == "%" else self.notation.unit
        return Figure.of(miss, f"{number(_two_digits(miss))} {unit}".rstrip())

    def describe_gap(self, on_model_scale: float) -> str:
        """The size of a difference, in round figures. That of logarithms is a percentage."""
        if self.logged:
            return f"{number(_two_digits(percent_change(on_model_scale)))}%"
        return self.describe_miss(abs(on_model_scale))

    def _as_number(self, value: float, digits: int, *, grouped: bool, places: int = 0) -> str:
        if self.notation.is_labelled and value % 1 == 0:
            return values.show(value, self.notation)
        reads_as_years = self.low >= 1000 and self.high < 3000
        text = with_places(number(value, digits, grouped=grouped and not reads_as_years), places)
        return f"{text}%" if self.notation.unit == "%" else text

    def _in_whole_steps(self, seconds: float, steps: tuple[int, ...]) -> float:
        step = next((step for step in steps if self.high - self.low > 20 * step), 0.001)
        return round(seconds / step) * step


def percent_change(in_logarithm: float) -> float:
    """Its size, whether up or down."""
    return 100 * abs(math.expm1(min(in_logarithm, _LARGEST_EXPONENT)))


def _two_digits(value: float) -> float:
    return float(f"{value:.2g}")
