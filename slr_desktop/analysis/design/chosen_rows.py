"""Reads the columns that a model names, and settles which rows are fitted."""

import numpy as np

from slr_desktop.analysis.design import refusals
from slr_desktop.analysis.design.doubts import check_readable
from slr_desktop.analysis.design.rows import RowSet, RowValues, complete_as, filter_out, split_and_exclude
from slr_desktop.analysis.remedy import Fixable, without_filter
from slr_desktop.data.table.categories import Categories, categories
from slr_desktop.project.formulas.computed import ComputedColumn, source_columns
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import Floats, Mask
from slr_desktop.support.errors import Refusal
from slr_desktop.support.progress import checkpoint


def chosen_rows(project: Project) -> tuple[RowValues, dict[str, Categories]]:
    refusals.check_choices(project)
    table, model = project.full_table, project.model

    def numbers(name: str) -> Floats:
        check_readable(table[name])
        return table[name].cells().numbers

    found, predictors = {}, []
    for name, factor in model.factors.items():
        if factor.reads_categories:
            if isinstance(table[name], ComputedColumn):
                check_readable(table[name])
            found[name] = categories(table[name])
            predictors.append(found[name].as_numbers())
        else:
            predictors.append(numbers(name))
    weights = numbers(model.weights.column) if model.weights else None
    rows = complete_as(RowSet.TRAIN, predictors, numbers(model.response.column), weights)
    if project.rows.filters:
        filter_out(rows, rows_that_pass(project))
    split_and_exclude(rows, project)
    checkpoint()
    return rows, found


def rows_that_pass(project: Project) -> Mask:
    passing = np.ones(len(project.table), bool)
    for each in project.rows.filters:
        checkpoint()
        if each.column not in project.full_table.names:
            raise Fixable(f"There is no {each.column} to filter by now.", without_filter(each))
        column = project.full_table[each.column]
        check_readable(column)
        try:
            passing &= each.passes(column)
        except Refusal as refusal:
            raise Fixable(str(refusal), without_filter(each)) from refusal
    return passing


def response_sources(project: Project) -> set[str]:
    """What the response is made from and no predictor is. A column that rests on one of these gives it away."""
    table, model = project.full_table, project.model
    of_the_response = source_columns([table[model.response.column]])
    of_the_predictors = source_columns([table[name] for name in model.predictors])
    return {each.name for each in of_the_response} - {each.name for each in of_the_predictors}
