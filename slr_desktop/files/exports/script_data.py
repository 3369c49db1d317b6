"""The table that goes beside a script: the rows that were used, and the columns that the script starts from."""

from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.other_tables import column_like, has_column
from slr_desktop.analysis.design.rows import RowValues
from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.table.cells import Cells, join
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.table import Table, free_names
from slr_desktop.project.formulas.computed import ComputedColumn, lineage
from slr_desktop.results.tables.fitted_table import set_column
from slr_desktop.results.wording.written_sum import written_columns
from slr_desktop.support.arrays import Ints


@dataclass(frozen=True, eq=False)
class ScriptData:
    table: Table  # its last column is each row's set
    categories: dict[str, str]  # for each predictor that is a category, the column that holds its levels
    computed: list[ComputedColumn]  # for the script to work out, in turn


def script_data(analysis: Analysis) -> ScriptData:
    project, design, data = analysis.project, analysis.design, analysis.data
    measured = [variable for variable in (*design.variables, design.response) if not variable.levels]
    sources = written_columns(project, measured)
    ancestry = lineage([project.full_table[each.name] for each in measured])
    computed = [each for each in ancestry if isinstance(each, ComputedColumn)]
    positions = [position for position, variable in enumerate(design.predictors) if variable.levels]
    # A number may serve as categories and in a formula too, and then gets a column for each.
    taken = [column.name for column in (*sources, *computed)]
    category_names = [design.predictors[position].name for position in positions]
    *level_names, set_name = free_names(taken, *category_names, "set")

    def columns_of(rows: RowValues, other: Table | None) -> list[Column]:
        used = np.flatnonzero(rows.in_use())
        columns = [_numbers(source, other, used) for source in sources]
        for name, position in zip(level_names, positions, strict=True):
            codes = rows.predictors[position][used].astype(np.int32)
            cells = Cells.of_codes(codes, list(design.predictors[position].levels))
            columns.append(Column.of(name, Notation(Kind.TEXT), cells))
        return [*columns, set_column(set_name, rows[used])]

    parts = [columns_of(data.rows, None)]
    if data.test_file_rows is not None:
        parts.append(columns_of(data.test_file_rows, project.test_table))
    columns = tuple(pieces[0].holding(join([each.stored for each in pieces])) for pieces in zip(*parts, strict=True))
    categories = dict(zip(category_names, level_names, strict=True))
    return ScriptData(Table(columns, project.table.origin), categories, computed)


def _numbers(source: Column, other: Table | None, used: Ints) -> Column:
    """A test file need not have what only gives weights."""
    cells = Cells.empty(len(used))
    if other is None:
        cells = Cells.of_numbers(source.cells().numbers[used])
    elif has_column(source, other):
        cells = Cells.of_numbers(column_like(source, other).cells().numbers[used])
    return Column.of(source.name, Notation(Kind.DATE if source.kind is Kind.DATE else Kind.NUMBER), cells)
