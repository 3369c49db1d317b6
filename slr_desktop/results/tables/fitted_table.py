"""The table with each row's set, fitted value and residual beside it."""

from dataclasses import replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.rows import RowSet, RowValues
from slr_desktop.analysis.prediction.predict import fitted_values
from slr_desktop.analysis.statistics.checks import train_rows
from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.table import Table, free_names
from slr_desktop.model.methods.robust import Robust
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.project import Project
from slr_desktop.results.formats.convention import Convention
from slr_desktop.support.arrays import Floats, Ints


def result_names(project: Project) -> tuple[str, ...]:
    usual = ("set", "fitted", "residual")
    return (*usual, "weight") if isinstance(project.model.method, Robust) else usual


def result_columns(analysis: Analysis, chosen: slice | Ints = slice(None)) -> list[Column]:
    """For the `chosen` rows of the table."""
    project, rows, response = analysis.project, analysis.data.rows[chosen], analysis.design.response
    fitted = fitted_values(analysis, rows.predictors)
    fitted[np.isinf(fitted) | (rows.sets == int(RowSet.FILTERED))] = np.nan
    plain = Notation(decimal=Convention.of(project.table).decimal)
    notation = plain if response.kind is Kind.NUMBER else response.notation
    set_name, fitted_name, residual_name, *weight_names = free_names(project.full_table.names, *result_names(project))
    columns = [
        set_column(set_name, rows),
        Column.of(fitted_name, notation, Cells.of_numbers(fitted)),
        Column.of(residual_name, notation, Cells.of_numbers(rows.y - fitted)),
    ]
    columns += [Column.of(name, plain, Cells.of_numbers(row_shares(analysis)[chosen])) for name in weight_names]
    return columns


@derived
def row_shares(analysis: Analysis) -> Floats:
    """For each row of the table, the share of its weight that the method left it. NaN where it was not fitted."""
    shares = np.full(len(analysis.data.rows), np.nan)
    shares[train_rows(analysis)] = 1 if analysis.fitted.shares is None else analysis.fitted.shares.round(6)
    return shares


def set_column(name: str, rows: RowValues) -> Column:
    cells = Cells.of_codes(rows.sets.astype(np.int32), [each.name.lower() for each in RowSet])
    return Column.of(name, Notation(Kind.TEXT), cells)


def fitted_table(analysis: Analysis) -> Table:
    table = analysis.project.full_table
    return replace(table, columns=(*table.columns, *result_columns(analysis)))


def naming_the_filter(table: Table, project: Project) -> Table:
    """A file that leaves the window says, in a last column, which rows its fit was made from."""
    if not (words := filters_in_words(project.rows.filters)):
        return table
    (name,) = free_names(table.names, "fitted where")
    column = Column.of(name, Notation(Kind.TEXT), Cells.of_codes(np.zeros(len(table), np.int32), [words]))
    return replace(table, columns=(*table.columns, column))
