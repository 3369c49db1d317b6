"""Whether the fitted rows are a series: one row for each moment, or one for each group at each moment."""

from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.rows import RowValues
from slr_desktop.project.guessing.time_column import cadence_in, time_column
from slr_desktop.project.terms.cadence import Cadence
from slr_desktop.support.arrays import Floats, Ints

_FEWEST_MOMENTS = 4
_EXAMINED_ROWS = 5000


@dataclass(frozen=True, eq=False)
class Series:
    predictor: int  # the position of time among the design's predictors
    order: Ints  # of the fitted rows, as `analysis.data.train` has them, from the earliest to the latest
    moments: Floats  # the plain values of time, in that order
    rows: RowValues  # the fitted rows, in the table's order
    cadence: Cadence


@derived
def series(analysis: Analysis) -> Series | None:
    """None also where many rows share each moment: the year of a used bike is one cause among others."""
    if (name := time_column(analysis.project)) is None:
        return None
    predictor, rows = analysis.design.positions[name], analysis.data.fitted_rows
    moments = rows.predictors[predictor]
    if not _has_a_row_each(analysis, rows[_latest(moments)], predictor):
        return None
    cadence = cadence_in(analysis.project.full_table[name], moments)
    if np.all(moments[1:] >= moments[:-1]):
        return Series(predictor, np.arange(len(moments)), moments, rows, cadence)
    order = np.argsort(moments)
    return Series(predictor, order, moments[order], rows, cadence)


def _latest(moments: Floats) -> Ints:
    """A stretch of time, since a scattered sample would seldom meet a moment twice."""
    first = max(len(moments) - _EXAMINED_ROWS, 0)
    return np.flatnonzero(moments >= np.partition(moments, first)[first])[: 2 * _EXAMINED_ROWS]


def _has_a_row_each(analysis: Analysis, rows: RowValues, predictor: int) -> bool:
    moments = len(np.unique(rows.predictors[predictor]))
    if moments < _FEWEST_MOMENTS:
        return False
    if len(rows) < 1.5 * moments:
        return True
    levels = [values for each, values in zip(analysis.design.predictors, rows.predictors, strict=True) if each.levels]
    if not levels:
        return False
    groups = len(np.unique(np.column_stack(levels), axis=0))
    places = len(np.unique(np.column_stack([rows.predictors[predictor], *levels]), axis=0))
    groups_last = places >= groups * moments / 2
    return groups_last and len(rows) < 1.5 * places
