"""Which predictor, if any, says when each row was observed, and how it counts time."""

from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from slr_desktop.data.table.column import Column
from slr_desktop.project.guessing.column_roles import Candidate
from slr_desktop.project.project import Project
from slr_desktop.project.terms.cadence import Cadence, cadence_of
from slr_desktop.support.arrays import Floats, Ints, spread_rows

_SAMPLE_ROWS = 2000
_JUDGED: WeakKeyDictionary[Column, dict[int, bool]] = WeakKeyDictionary()  # by position. Every edit asks again


def time_column(project: Project) -> str | None:
    """The first that holds dates, years or period numbers. It looks at a sample, so the window can ask at once."""
    table = project.full_table
    for factor in project.model.numerics:
        if _is_time(table[factor.column], table.position(factor.column)):
            return factor.column
    return None


@np.errstate(over="ignore", invalid="ignore")
def holds_calendar_years(column: Column) -> bool:
    return _sampled(column).is_calendar_year


def cadence_in(column: Column, moments: Floats) -> Cadence:
    """`moments` are the column's values in the rows that count."""
    return cadence_of(moments, column.kind, are_years=holds_calendar_years(column))


@np.errstate(over="ignore", invalid="ignore")
def _is_time(column: Column, position: int) -> bool:
    judged = _JUDGED.setdefault(column, {})
    if position not in judged:
        judged[position] = _sampled(column, position).is_time
    return judged[position]


@lru_cache(maxsize=1)
def _sampled_rows(length: int) -> Ints:
    return spread_rows(length, _SAMPLE_ROWS)


def _sampled(column: Column, position: int = 0) -> Candidate:
    return Candidate(column, column.take(_sampled_rows(column.length)).numbers, position)
