"""The groups that colour the points, and whether their slopes differ."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, analyse, derived
from slr_desktop.analysis.design.other_tables import has_column, plain_values
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.design.variables import fitted_sizes
from slr_desktop.analysis.statistics.term_figures import term_tests
from slr_desktop.data.table.categories import categories
from slr_desktop.project.edits.model_changes import Lines, group_column, set_lines
from slr_desktop.project.project import Project
from slr_desktop.project.terms.factor import Term
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats, Ints
from slr_desktop.support.deferred import pd
from slr_desktop.support.errors import Refusal


@dataclass(frozen=True, eq=False)
class Groups:
    variable: Variable
    predictor: int | None  # its position, if it is in the model
    codes: Floats  # for each row of the table: an index into the levels, or NaN or UNSEEN
    test_file_codes: Floats | None
    sizes: Ints  # fitted rows, by level
    table_sizes: dict[str, int]  # by name and in order, whichever rows are fitted


@derived
def groups(analysis: Analysis) -> Groups | None:
    project, data, name = analysis.project, analysis.data, group_column(analysis.project)
    if name is None:
        return None
    column = project.full_table[name]
    try:
        found = categories(column)
    except Refusal:
        return None  # too many to tell apart
    position, test_codes = analysis.design.positions.get(name), None
    if position is not None:
        variable, codes = analysis.design.predictors[position], data.rows.predictors[position]
        test_codes = None if data.test_file_rows is None else data.test_file_rows.predictors[position]
    else:
        variable = Variable(name, column.notation, 0, len(found.levels) - 1, 0, found.levels)
        codes = found.as_numbers()
        if project.test_table is not None and has_column(column, project.test_table):
            test_codes = plain_values(variable, project, project.test_table)
    fitted = dict(zip(found.levels, fitted_sizes(found, data.rows).tolist(), strict=True))
    sizes = np.array([fitted[level] for level in variable.levels], np.int64)
    table_sizes = dict(zip(found.levels, found.sizes.tolist(), strict=True))
    return Groups(variable, position, codes, test_codes, sizes, table_sizes) if sizes.any() else None


def group_means(analysis: Analysis, found: Groups) -> dict[int, tuple[float, float]]:
    """By level: the mean and the standard deviation of the response in the fitted rows."""
    rows = analysis.data.rows
    is_used = (rows.sets == int(RowSet.TRAIN)) & (found.codes >= 0)
    summary = pd.Series(rows.y[is_used], copy=False).groupby(found.codes[is_used].astype(np.int32)).agg(["mean", "std"])
    return {int(level): (float(mean), float(spread)) for level, mean, spread in summary.itertuples()}


def slopes_cross(project: Project) -> Term | None:
    """The term that gives each group a slope of its own."""
    group = group_column(project)
    crosses = (project.model.cross_of(factor.column, group) for factor in project.model.numerics if group)
    return next(filter(None, crosses), None)


@derived
def chance_of_equal_slopes(analysis: Analysis) -> float:
    """The p of a line each against parallel lines, whichever is in use. NaN where that cannot be fitted."""
    project = analysis.project
    if slopes_cross(project) is None:
        try:
            analysis = analyse(set_lines(project, Lines.EACH))
        except Refusal:
            return math.nan
    cross = slopes_cross(analysis.project)
    return math.nan if cross is None else term_tests(analysis)[cross].p
