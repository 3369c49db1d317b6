"""Tests that a row must pass to be used. Values are kept as they were typed, and read as their column is."""

from __future__ import annotations

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slr_desktop.data.parsing.dates import last_moment
from slr_desktop.data.parsing.missing import is_missing_text
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.parsing.strings import as_mask, strings
from slr_desktop.data.parsing.values import read_typed
from slr_desktop.data.table.categories import categories, differ_by_case, find_level
from slr_desktop.data.table.column import Column, as_text
from slr_desktop.data.table.table import tidy
from slr_desktop.support.arrays import Mask, looked_up
from slr_desktop.support.deferred import pc
from slr_desktop.support.errors import Refusal, require
from slr_desktop.support.formatting import listing, quoted, shortened
from slr_desktop.support.progress import checkpoint

EMPTY_VALUE = ""  # stands for the cells that hold nothing


@dataclass(frozen=True)
class Filter(ABC):
    column: str

    @abstractmethod
    def passes(self, column: Column) -> Mask:
        """Raises a Refusal if the test makes no sense for this column."""

    @property
    @abstractmethod
    def words(self) -> str: ...


@dataclass(frozen=True)
class OneOf(Filter):
    values: tuple[str, ...]
    is_kept: bool = True  # or else all other rows are

    def passes(self, column: Column) -> Mask:
        matching = self._matching_text(column) if column.kind is Kind.TEXT else self._matching_values(column)
        return matching if self.is_kept else ~matching

    @property
    def words(self) -> str:
        shown = [shortened(value, 40) or "empty" for value in self.values] or ["nothing"]
        return f"{self.column} is {'' if self.is_kept else 'not '}{listing(shown, 6, joint='or')}"

    def _matching_text(self, column: Column) -> Mask:
        wants_empty = EMPTY_VALUE in self.values
        try:
            found = categories(column)
        except Refusal:  # too many to be categories, such as identifiers
            cells, wanted = column.cells(), strings([tidy(value).lower() for value in self.values])
            of_label = as_mask(pc.is_in(pc.utf8_lower(cells.texts), wanted))
            return looked_up(of_label, cells.codes, wants_empty)
        chosen = {find_level(found.levels, value) for value in self.values}
        wants_empty = wants_empty or any(is_missing_text(each) and each not in found.levels for each in self.values)
        return found.by_row([level in chosen for level in range(len(found.levels))], wants_empty)

    def _matching_values(self, column: Column) -> Mask:
        numbers = column.cells().numbers
        matching = np.zeros(len(numbers), bool)
        for value in self.values:
            checkpoint()
            if value == EMPTY_VALUE:
                matching |= np.isnan(numbers)
            else:
                start, end = _span(value, column)
                matching |= (numbers >= start) & (numbers <= end)
        return matching


@dataclass(frozen=True)
class Containing(Filter):
    text: str

    def passes(self, column: Column) -> Mask:
        cells = as_text(column.cells(), column.notation)
        if not cells.has_text:
            return np.zeros(len(cells), bool)
        labels, wanted = cells.texts, unicodedata.normalize("NFC", self.text)
        in_this_case = as_mask(pc.match_substring(labels, wanted))
        in_any_case = as_mask(pc.match_substring(labels, wanted, ignore_case=True))
        case_matters = not np.array_equal(in_this_case, in_any_case) and _is_case_sensitive(column)
        return cells.having(in_this_case if case_matters else in_any_case)

    @property
    def words(self) -> str:
        return f"{self.column} contains {quoted(self.text)}"


@dataclass(frozen=True)
class Between(Filter):
    """An empty end is open."""

    low: str = ""
    high: str = ""
    includes_low: bool = True
    includes_high: bool = True

    def passes(self, column: Column) -> Mask:
        require(column.kind is not Kind.TEXT, f"{self.column} holds text, so it has no range. Filter by its text.")
        numbers = column.cells().numbers
        passing = ~np.isnan(numbers)
        if self.low:
            start, end = _span(self.low, column)
            passing &= numbers >= start if self.includes_low else numbers > end
        if self.high:
            start, end = _span(self.high, column)
            passing &= numbers <= end if self.includes_high else numbers < start
        return passing

    @property
    def words(self) -> str:
        if self.low and self.high and self.includes_low and self.includes_high:
            return f"{self.column} is from {self.low} to {self.high}"
        ends = []
        if self.low:
            ends.append(f"{'at least' if self.includes_low else 'above'} {self.low}")
        if self.high:
            ends.append(f"{'at most' if self.includes_high else 'below'} {self.high}")
        return f"{self.column} is {' and '.join(ends) or 'not empty'}"


def filters_in_words(filters: Sequence[Filter]) -> str:
    """Empty if there are none."""
    return " and ".join(each.words for each in filters)


def _span(text: str, column: Column) -> tuple[float, float]:
    """The first and last value that `text` stands for. The year 2020 lasts to the end of December."""
    value = read_typed(text, column.notation, column.name)
    if column.kind is Kind.DATE and (last := last_moment(text, value, column.notation)) > value:
        return value, last
    rounding = 1e-14 * abs(value)  # a cell is shown to 15 digits
    return value - rounding, value + rounding


def _is_case_sensitive(column: Column) -> bool:
    try:
        return differ_by_case(categories(column).levels)
    except Refusal:  # too many to be categories
        return False
