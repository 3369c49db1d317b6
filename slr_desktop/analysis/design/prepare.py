"""From a project to the samples that get fitted and tested."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from slr_desktop.analysis.design import refusals
from slr_desktop.analysis.design.chosen_rows import chosen_rows
from slr_desktop.analysis.design.design import Design
from slr_desktop.analysis.design.learn import learn_design
from slr_desktop.analysis.design.other_tables import column_like, passing_in, plain_values
from slr_desktop.analysis.design.rows import RowSet, RowValues, complete_as, filter_out
from slr_desktop.analysis.design.variables import fitted_sizes, fitted_variable, with_sources, with_typical_case
from slr_desktop.data.table.categories import Categories
from slr_desktop.model.sample import Sample
from slr_desktop.project.guessing.time_column import cadence_in
from slr_desktop.project.project import Project
from slr_desktop.project.terms.scales import Clock
from slr_desktop.project.terms.variable import UNSEEN, Variable
from slr_desktop.support.formatting import count, listing, quoted


@dataclass(frozen=True, eq=False)
class Prepared:
    design: Design
    rows: RowValues
    test_file_rows: RowValues | None
    fitted_rows: RowValues  # the plain values that `train` is made from
    train: Sample
    test: Sample | None
    sources: dict[str, Variable]  # the columns that computed predictors and weights are made from
    remarks: tuple[str, ...]


def prepare(project: Project) -> Prepared:
    model, table = project.model, project.full_table
    rows, found = chosen_rows(project)
    refusals.check_row_count(project, rows, 1)
    for position, name in enumerate(model.predictors):
        if name in found:
            rows, found[name] = _with_fitted_levels_only(rows, position, found[name])
    train = rows.only(RowSet.TRAIN)
    pairs = zip(model.predictors, train.predictors, strict=True)
    predictors = [fitted_variable(table[name], values, found.get(name)) for name, values in pairs]
    if not project.cases.fills_with_medians:
        predictors = with_typical_case(predictors, train)
    if model.recency:
        at = model.predictors.index(model.recency.column)
        time = predictors[at]
        predictors[at] = replace(time, typical=time.high, cadence=cadence_in(table[time.name], train.predictors[at]))
    response = fitted_variable(table[model.response.column], train.y)
    if response.clock:  # so that its errors and coefficients are in one unit, whatever the rows
        response = replace(response, clock=Clock(0, "second"))
    weight = None
    if model.weights and train.weights is not None:
        weight = fitted_variable(table[model.weights.column], train.weights)
    refusals.check_variables(project, predictors, len(train))
    design = learn_design(model, predictors, response, weight, train)
    refusals.check_design(project, design, rows)
    design, sources = with_sources(project, design, rows, train)

    test_file_rows, remarks = _test_file_rows(project, design)
    tested = rows if test_file_rows is None else test_file_rows
    remarks += [*_merged_spellings(found), *_skip_unseen(project, design, tested)]
    test = None
    if tested.count(RowSet.TEST):
        test = replace(design.sample(tested.only(RowSet.TEST)), weights=None)
    return Prepared(design, rows, test_file_rows, train, design.sample(train), test, sources, tuple(remarks))


def _with_fitted_levels_only(rows: RowValues, position: int, found: Categories) -> tuple[RowValues, Categories]:
    is_fitted = fitted_sizes(found, rows) > 0
    if is_fitted.all():
        return rows, found
    renumbered = np.where(is_fitted, np.cumsum(is_fitted) - 1, UNSEEN)
    predictors = list(rows.predictors)
    predictors[position] = found.by_row(renumbered.tolist(), np.nan)
    levels = tuple(itertools.compress(found.levels, is_fitted))
    return replace(rows, predictors=tuple(predictors)), replace(found, levels=levels)


def _test_file_rows(project: Project, design: Design) -> tuple[RowValues | None, list[str]]:
    if (other := project.test_table) is None:
        return None, []
    plain = [plain_values(variable, project, other) for variable in design.predictors]
    rows = complete_as(RowSet.TEST, plain, plain_values(design.response, project, other))
    passing, unused = passing_in(other, project)
    filter_out(rows, passing)
    refusals.check_test_file(design, rows)
    return rows, [f"The test file has no {each.column}, so its rows are not filtered by that." for each in unused]


def _skip_unseen(project: Project, design: Design, tested: RowValues) -> list[str]:
    if not design.has_levels:
        return []
    test_rows, remarks = tested.indexes(RowSet.TEST), []
    for source, is_unseen in design.unseen(design.input_values(tested[test_rows].predictors)).items():
        if not len(unseen := test_rows[is_unseen]):
            continue
        tested.sets[unseen] = RowSet.SKIPPED
        name, what = design.spelling.spell(source.expression), "the same"
        if design.predictors[source.predictor].levels:
            column = project.full_table[design.predictors[source.predictor].name]
            column = column if project.test_table is None else column_like(column, project.test_table)
            texts = dict.fromkeys(quoted(column.show(row)) for row in unseen[:50].tolist())
            what = f"{listing(list(texts), 4)} as its"
        remarks.append(
            f"{count(len(unseen), 'test row')} could not be scored, as no fitted row has {what} {name}. "
            f"To score every row, fit without {name}."
        )
    return remarks


def _merged_spellings(found: dict[str, Categories]) -> list[str]:
    return [
        f"In {name}, {listing([quoted(spelling) for spelling in column.merged[0]], 4)} count as one category."
        for name, column in found.items()
        if column.merged
    ]
