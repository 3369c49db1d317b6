"""Which rows the data table shows, and in what order. These visit every row."""

from typing import NamedTuple

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.chosen_rows import rows_that_pass
from slr_desktop.data.table.sorting import sorted_rows
from slr_desktop.data.table.table import Table
from slr_desktop.project.project import Project
from slr_desktop.results.tables.fitted_table import result_columns
from slr_desktop.support.arrays import Ints, Mask, all_marked_rows
from slr_desktop.support.errors import Refusal


class SortKey(NamedTuple):
    position: int  # among the table's columns and then its results
    descending: bool


def sort_order(table: Table, analysis: Analysis | None, key: SortKey) -> Ints | None:
    position, descending = key
    if position < len(table.columns):
        return sorted_rows(table.columns[position], descending=descending)
    if analysis is None:
        return None
    return sorted_rows(result_columns(analysis)[position - len(table.columns)], descending=descending)


def shown_order(project: Project, order: Ints | None, staying: Ints | None) -> Ints | None:
    """`order` without the rows that the filters hide. Those in `staying` stay, and blank ones, to be filled in."""
    if not project.rows.filters:
        return order
    try:
        shown = rows_that_pass(project) | _blank_rows(project.table)
    except Refusal:  # the fit says what is wrong with the filter
        return order
    if staying is not None:
        shown[staying] = True
    return all_marked_rows(shown) if order is None else order[shown[order]]


def with_typed_rows(order: Ints, rows_before: int, rows_now: int) -> Ints:
    """Rows that are typed at the end stay there, and those that are undone leave."""
    return np.append(order[order < rows_now], np.arange(rows_before, rows_now))


def _blank_rows(table: Table) -> Mask:
    blank = np.ones(len(table), bool)
    for column in table.columns:
        cells = column.cells()
        blank &= np.isnan(cells.numbers) & (cells.codes < 0)
        if not blank.any():
            break
    return blank
