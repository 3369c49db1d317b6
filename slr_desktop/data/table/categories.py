"""A column as categories."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slr_desktop.data.parsing.missing import is_listed, is_missing_text, is_missing_value
from slr_desktop.data.parsing.notation import Form, Kind, Notation
from slr_desktop.data.parsing.numbers import OTHER_MARK
from slr_desktop.data.parsing.strings import strings
from slr_desktop.data.parsing.values import parse
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column, as_text
from slr_desktop.data.table.table import tidy
from slr_desktop.support.arrays import Floats, Ints, code_counts
from slr_desktop.support.errors import Refusal

MOST_CATEGORIES = 10_000


@dataclass(frozen=True, eq=False)
class Categories:
    levels: tuple[str, ...]  # sorted
    merged: tuple[tuple[str, ...], ...]  # spellings that were taken as one level
    cells: Cells  # as text
    label_levels: Ints  # for each of the cells' labels and then for an empty cell: its level, or -1
    sizes: Ints  # rows, by level

    @cached_property
    def codes(self) -> Ints:
        """Each row's level, or -1 where there is none."""
        return self.label_levels[self.cells.codes]

    @property
    def empty_rows(self) -> int:
        return len(self.cells) - int(self.sizes.sum())

    def as_numbers(self) -> Floats:
        """Each row's level, or NaN where there is none."""
        return self.by_row(range(len(self.levels)), np.nan)

    def by_row(self, of_each_level: Sequence[Any], of_none: Any) -> NDArray[Any]:
        """Spread a value for each level over the rows."""
        values: NDArray[Any] = np.array([*of_each_level, of_none])[self.label_levels][self.cells.codes]
        return values


def categories(column: Column) -> Categories:
    cells = as_text(_within_one_year(column.cells(), column.notation), column.notation)
    of_label, distinct = cells.distinct_labels()
    if len(distinct) > MOST_CATEGORIES:
        raise Refusal(
            f"{column.name} has {len(distinct):,} different values, too many to use as categories. "
            "Choose another column, or use this one as numbers."
        )
    spellings = [tidy(label) for label in distinct.to_pylist()]
    label_uses = code_counts(cells.codes, len(of_label))
    uses = np.bincount(of_label, label_uses, len(spellings))
    commonest_first = [spellings[index] for index in np.argsort(-uses, kind="stable") if uses[index]]
    no_data_codes = column.notation.no_data_codes
    groups = _same_meaning([each for each in commonest_first if not is_listed(each, no_data_codes)], column.kind)
    groups.sort(key=lambda group: _natural_order(group[0], column.notation.decimal))
    if column.notation.is_labelled:
        places = parse(strings([group[0] for group in groups]), column.notation)
        groups = [groups[index] for index in np.argsort(places, kind="stable")]
    level_of = {spelling: level for level, group in enumerate(groups) for spelling in group}
    levels = np.array([level_of.get(spelling, -1) for spelling in spellings], np.int32)
    return Categories(
        levels=tuple(group[0] for group in groups),
        merged=tuple(tuple(group) for group in groups if len(group) > 1),
        cells=cells,
        label_levels=np.append(levels[of_label], np.int32(-1)),
        sizes=np.bincount(levels + 1, uses, len(groups) + 1)[1:].astype(np.int64),
    )


def find_level(levels: tuple[str, ...], text: str) -> int | None:
    if tidy(text) in levels:
        return levels.index(tidy(text))
    matches = [index for index, level in enumerate(levels) if _key(level) == _key(tidy(text))]
    return matches[0] if len(matches) == 1 else None


def differ_by_case(levels: tuple[str, ...]) -> bool:
    """Whether only letter case tells some of them apart, as with the genotypes AA and Aa."""
    return len({level.casefold() for level in levels}) < len(levels)


def _within_one_year(cells: Cells, notation: Notation) -> Cells:
    """As a category, the second January of a series is January again."""
    if notation.form is not Form.MONTH_NAME or not cells.has_numbers:
        return cells
    first = max(notation.cycle_start, 1)
    return replace(cells, numbers=first + (cells.numbers - first) % 12)


def _same_meaning(spellings: list[str], kind: Kind) -> list[list[str]]:
    """Group "clay", "Clay" and "clay.", the commonest spelling first, and drop what means missing."""
    is_missing = is_missing_text if kind is Kind.TEXT else is_missing_value
    # Among codes such as EU and APAC, NA is a place.
    among_codes = kind is Kind.TEXT and all(re.fullmatch(r"[A-Z]{2,5}", each) for each in spellings)
    present = [each for each in dict.fromkeys(spellings) if not is_missing(each) or (among_codes and each == "NA")]
    groups = defaultdict(list)
    for spelling in present:
        groups[_key(spelling)].append(spelling)
    clashing = [spelling for group in groups.values() if len(group) > 1 for spelling in group]
    # In genotypes and symbols (Aa and aa, mM and MM) the case is the meaning.
    if any(re.search(r"[a-z][A-Z]", each) for each in clashing) or {"Aa", "aa"} <= set(clashing):
        return [[spelling] for spelling in present]
    return list(groups.values())


def _key(spelling: str) -> str:
    return unicodedata.normalize("NFKC", spelling).casefold().removesuffix(".")


def _natural_order(level: str, decimal: str) -> tuple[int, float, str, str]:
    if re.fullmatch(rf"-?\d+([{decimal}]\d+)?(e[-+]?\d+)?", level) and OTHER_MARK[decimal] not in level:
        return 0, float(level.replace(decimal, ".")), "", ""
    return 1, 0, level.casefold(), level
