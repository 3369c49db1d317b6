"""A first look at every column, before any model."""

import math
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.design.chosen_rows import rows_that_pass
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.categories import MOST_CATEGORIES, categories
from slr_desktop.data.table.column import Column
from slr_desktop.project.formulas.computed import ComputedColumn
from slr_desktop.project.guessing.guess import correlation, is_bookkeeping
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import Floats, Ints, spread_rows
from slr_desktop.support.errors import Refusal
from slr_desktop.support.progress import checkpoint

_BINS = 16
_LINE_POINTS = 60
HISTOGRAM_ROWS = 200_000
MOST_PLOTTED_LEVELS = 60


@dataclass(frozen=True)
class Profile:
    missing: int
    histogram: tuple[int, ...] = ()
    mean: float = math.nan
    deviation: float = math.nan
    low: float = math.nan
    high: float = math.nan
    levels: str = ""


def profile(column: Column) -> Profile:
    checkpoint()
    if column.kind is Kind.TEXT:
        return _text_profile(column)
    values = column.cells().numbers
    gaps = np.isnan(values)
    present = values[~gaps] if gaps.any() else values
    if not len(present):
        return Profile(0 if column.in_doubt else len(values))
    low, high = float(present.min()), float(present.max())
    counted = present[spread_rows(len(present), HISTOGRAM_ROWS)]
    shares = (counted / 2 - low / 2) / (high / 2 - low / 2 or 1)  # halves, since the whole span could overflow
    counts = np.bincount(np.minimum(shares * _BINS, _BINS - 1).astype(int), minlength=_BINS)
    with np.errstate(over="ignore", invalid="ignore"):
        mean = float(present.mean())
        deviation = float(present.std(ddof=1)) if len(present) > 1 else math.nan
    return Profile(len(values) - len(present), tuple(counts.tolist()), mean, deviation, low, high)


def explored_columns(project: Project) -> tuple[list[Column], Ints | None]:
    """Every column, of the rows that pass the filters, and which rows those are if they are not all."""
    columns = project.full_table.columns
    if not project.rows.filters:
        return [_worked_out(column) for column in columns], None
    rows = np.flatnonzero(rows_that_pass(project))
    return [column.holding(column.cells()[rows]) for column in columns], rows


def _worked_out(column: Column) -> Column:
    return column.holding(column.cells()) if isinstance(column, ComputedColumn) else column


@dataclass(frozen=True, eq=False)
class Relation:
    """How the response goes with one other column: by a straight line, or by an average for each category."""

    column: Column
    x: Floats  # numbers, or indexes into `levels`
    explained: float  # adjusted R², so that many categories gain nothing by their number
    fitted: tuple[Floats, Floats]  # x and y: along the line, or of each category
    r: float = math.nan
    levels: tuple[str, ...] = ()


def relations(response: Column, y: Floats, columns: list[Column], logged: Collection[str]) -> list[Relation]:
    """The strongest first. `y` is NaN in the rows that do not count. Of `logged` columns, the logarithm is taken."""
    found = []
    for column in columns:
        checkpoint()
        if column is not response:
            with np.errstate(all="ignore"):  # values too extreme to square give no relation
                is_text = column.kind is Kind.TEXT
                found.append(_by_category(column, y) if is_text else _by_line(column, y, column.name in logged))
    return sorted((each for each in found if each and math.isfinite(each.explained)), key=lambda each: -each.explained)


def logarithms(values: Floats) -> Floats:
    found: Floats = np.log(np.where(values > 0, values, np.nan))
    return found


def _by_line(column: Column, y: Floats, is_logged: bool) -> Relation | None:
    plain = column.cells().numbers
    x = logarithms(plain) if is_logged else plain
    if is_bookkeeping(column) or math.isnan(r := correlation(x, y)):
        return None
    known_x, known_y = _complete(x, y)
    along = np.linspace(known_x.min(), known_x.max(), _LINE_POINTS)
    line = known_y.mean() + r * known_y.std() / known_x.std() * (along - known_x.mean())
    return Relation(column, plain, _adjusted(r**2, len(known_y), 2), (np.exp(along) if is_logged else along, line), r)


def _by_category(column: Column, y: Floats) -> Relation | None:
    try:
        found = categories(column)
    except Refusal:
        return None
    x = found.as_numbers()
    known_x, known_y = _complete(x, y)
    codes = known_x.astype(np.int32)
    sizes = np.bincount(codes)
    present = np.flatnonzero(sizes)
    if not 2 <= len(present) <= min(MOST_PLOTTED_LEVELS, len(codes) / 2) or np.ptp(known_y) == 0:
        return None
    means = np.bincount(codes, known_y)[present] / sizes[present]
    share = float(sizes[present] @ np.square(means - known_y.mean()) / (len(codes) * known_y.var()))
    explained = _adjusted(share, len(codes), len(present))
    return Relation(column, x, explained, (present.astype(float), means), levels=found.levels)


def _complete(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    both = ~(np.isnan(x) | np.isnan(y))
    return (x, y) if both.all() else (x[both], y[both])


def _adjusted(share: float, rows: int, coefficients: int) -> float:
    return 1 - (1 - share) * (rows - 1) / (rows - coefficients)


def _text_profile(column: Column) -> Profile:
    try:
        found = categories(column)
    except Refusal:
        return Profile(int(np.count_nonzero(column.cells().codes < 0)), levels=f"over {MOST_CATEGORIES:,}")
    largest = sorted(found.sizes.tolist(), reverse=True)[:_BINS]
    return Profile(found.empty_rows, tuple(largest), levels=f"{len(found.levels):,}")
