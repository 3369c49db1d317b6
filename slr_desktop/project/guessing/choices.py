"""What is worth offering for a table. Each looks at a sample of the rows, so the window can ask at once."""

import numpy as np

from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.categories import categories
from slr_desktop.data.table.column import Column
from slr_desktop.project.edits.model_changes import group_column, season_column
from slr_desktop.project.filters import EMPTY_VALUE
from slr_desktop.project.project import Project
from slr_desktop.project.terms.season import Period, periods_of
from slr_desktop.support.arrays import Ints, spread_rows

_SAMPLE_ROWS = 200
_MOST_NUMBERED_GROUPS = 8
_MOST_COLUMNS_EXAMINED = 100


def possible_groups(project: Project) -> list[str]:
    """Categories whose values recur, and columns of a few whole numbers, such as cylinders."""
    table, chosen = project.full_table, group_column(project)
    rows = spread_rows(len(table), _SAMPLE_ROWS)
    names = []
    for position, column in enumerate(table.columns):
        is_examined = position < _MOST_COLUMNS_EXAMINED or column.kind is Kind.TEXT
        is_category = column.name == chosen or column.name in project.categorical
        if is_category or (is_examined and _has_groups(column, rows)):
            names.append(column.name)
    only_number = [each.column for each in project.model.numerics] if len(project.model.numerics) == 1 else []
    return [name for name in names if name not in (project.model.response.column, *only_number)]


def possible_periods(project: Project) -> list[Period]:
    """The seasons of which the date predictor has more than one."""
    if (name := season_column(project)) is None:
        return []
    column, season = project.full_table[name], project.model.season
    moments = column.take(spread_rows(column.length, _SAMPLE_ROWS)).numbers
    days = np.unique(moments[~np.isnan(moments)] // DAY)
    span = days[-1] - days[0] if len(days) else 0
    dates = days.astype(np.int64).astype("datetime64[D]")
    starts_months = bool(np.all(dates == dates.astype("datetime64[M]")))
    has_months = span > 365 and len(np.unique(dates.astype("datetime64[M]").astype(np.int64) % 12)) > 1
    is_possible = {
        Period.MONTH: has_months,
        Period.QUARTER: has_months,
        Period.WEEKDAY: span > 7 and not starts_months and len(np.unique(days % 7)) > 1,
        Period.HOUR: span >= 1 and len(np.unique(moments[~np.isnan(moments)] % DAY // 3600)) > 1,
    }
    return [each for each in periods_of(column.kind) if is_possible[each] or (season and season.period is each)]


def value_counts(column: Column) -> dict[str, int]:
    """Each category with its number of rows. It visits every row, and raises a Refusal if there are too many."""
    found = categories(column)
    listed = dict(zip(found.levels, found.sizes.tolist(), strict=True))
    return {**listed, EMPTY_VALUE: found.empty_rows} if found.empty_rows else listed


def _has_groups(column: Column, rows: Ints) -> bool:
    cells = column.take(rows)
    if column.kind is Kind.TEXT:
        texts = cells.text().drop_null()
        return 1 < len(texts.unique()) < len(texts)
    values = cells.numbers[~np.isnan(cells.numbers)]
    distinct = np.unique(values)
    are_few = 1 < len(distinct) <= min(_MOST_NUMBERED_GROUPS, len(values) / 3)
    return column.kind is Kind.NUMBER and are_few and bool(np.all(distinct % 1 == 0))
