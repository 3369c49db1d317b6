"""Why a model cannot be fitted, each reason with the column it concerns and a way out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from slr_desktop.analysis.design.design import Design
from slr_desktop.analysis.design.rows import RowSet, RowValues
from slr_desktop.analysis.remedy import (
    Fixable,
    Remedy,
    by_options,
    using_method,
    without_filter,
    without_predictor,
    without_term,
)
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.model.basis import Product
from slr_desktop.model.least_squares import RedundantColumn
from slr_desktop.model.methods.ordinary import LeastSquares
from slr_desktop.project.edits.changes import set_excluded
from slr_desktop.project.edits.model_changes import can_give_weights, has_logarithm, set_degree, set_log
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.formulas.computed import lineage
from slr_desktop.project.model import MOST_COEFFICIENTS
from slr_desktop.project.project import Project
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import NO_ROWS, Mask
from slr_desktop.support.errors import Refusal, require
from slr_desktop.support.formatting import count, listing, quoted, row_list

# Beyond these, sums of squares and their products leave the range of a float.
_LARGEST, _SMALLEST = 1e60, 1e-60
_MOST_DIGITS = 250
_NO_WEIGHTS = by_options("Use no weights", weights=None)


def check_choices(project: Project) -> None:
    table, model, response = project.full_table, project.model, project.model.response.column
    require(bool(response), f"{table.origin.name} has no column of numbers to predict.")
    require(
        bool(model.terms), f"{table.origin.name} has no second column to predict {response} from. A line needs two."
    )
    require(response not in model.factors, f"{response} cannot be predicted from itself. Choose another predictor.")
    too_many = f"{len(model.factors):,} predictors are more than the {MOST_COEFFICIENTS} allowed. Use fewer."
    require(len(model.factors) <= MOST_COEFFICIENTS, too_many)
    for name in model.predictors:
        if response in (each.name for each in lineage([table[name]])):
            cause = f"{name} is computed from {response}, so it cannot predict it."
            raise Fixable(cause, *_dropping(project, name))
    if table[response].kind not in (Kind.NUMBER, Kind.TIME):
        _refuse_kind(project, response, "numbers and durations can be predicted")
    for factor in model.numerics:
        if factor.log and not has_logarithm(project, factor.column):
            _refuse_kind(project, factor.column, "numbers can have a logarithm")
    if model.weights and not can_give_weights(project, model.weights.column):
        _refuse_kind(project, model.weights.column, "numbers can give weights")
    if model.recency and not isinstance(model.method, LeastSquares):
        raise Fixable(
            f"{model.method.label} would take the latest rows for outliers, so it cannot have a half-life.",
            by_options("Use no half-life", recency=None),
            using_method(LeastSquares),
        )


def check_row_count(project: Project, rows: RowValues, needed: int) -> None:
    train, test = rows.count(RowSet.TRAIN), rows.count(RowSet.TEST)
    needed = max(needed, 2 if project.model.intercept else 1)
    if train >= needed:
        return
    shortage = "1 coefficient needs a row" if needed == 1 else f"{needed:,} coefficients need at least {needed:,} rows"
    if train + test >= needed:
        remedy = Remedy("Hold out no rows", lambda each: each.with_split(percent=0))
        raise Fixable(f"The split leaves {count(train, 'row')} to fit, and {shortage}. Hold out fewer.", remedy)
    if excluded := rows.count(RowSet.EXCLUDED):
        remedy = Remedy("Restore all rows", lambda each: each.with_rows(excluded=NO_ROWS))
        raise Fixable(f"With {excluded:,} excluded, {count(train, 'row')} can be fitted, and {shortage}.", remedy)
    if weightless := rows.count(RowSet.WEIGHTLESS):
        cause = f"With {count(weightless, 'weight')} of zero, {count(train, 'row')} can be fitted"
        raise Fixable(f"{cause}, and {shortage}.", _NO_WEIGHTS)
    if filtered := rows.count(RowSet.FILTERED):
        filters = project.rows.filters
        cause = f"Where {filters_in_words(filters)}, {count(train + test, 'row')} can be fitted, and {shortage}."
        if filtered == len(rows):
            cause = f"There is no row where {filters_in_words(filters)}."
        raise Fixable(cause, *map(without_filter, filters[-2:]))
    names = [*project.model.predictors, project.model.response.column]
    for name, values in zip(names, (*rows.predictors, rows.y), strict=True):
        if len(values) and np.isnan(values).all():
            raise Refusal(f"{name} has no value in any row. Fill it in, or choose another column.")
    advice = "Add rows" if needed <= 2 else "Add rows or use fewer terms"
    raise Refusal(f"{count(train + test, 'row')} with values for {listing(names)}: too few, as {shortage}. {advice}.")


def check_variables(project: Project, predictors: Sequence[Variable], fitted_rows: int) -> None:
    for variable in predictors:
        remedies = _dropping(project, variable.name)
        if len(variable.levels) == fitted_rows > 2 and variable.kind is Kind.TEXT:
            raise Fixable(
                f"{variable.name} has a different text in every row, such as {quoted(variable.levels[0])}, which is "
                "read as neither a number nor a date. Rewrite it as one, or use another column.",
                *remedies,
            )
        if len(variable.levels) > MOST_COEFFICIENTS + 1:
            cause = f"{variable.name} has {len(variable.levels):,} categories"
            raise Fixable(f"{cause}, and a model may have {MOST_COEFFICIENTS} coefficients. Fit without it.", *remedies)
        if variable.low == variable.high and fitted_rows > 1 and (project.model.intercept or variable.levels):
            cause = f"{variable.name} is {variable.describe(variable.low)} in every fitted row"
            raise Fixable(f"{cause}, so it has no effect to fit. Use a column that varies.", *remedies)


def check_design(project: Project, design: Design, rows: RowValues) -> None:
    fewest = 2 if design.has_levels else 1
    check_row_count(project, rows, max(len(design.columns), fewest))
    longest = max(map(len, design.columns))
    for variable in (*design.variables, design.response):
        size = max(abs(variable.low), abs(variable.high))
        digits_of_a_product = abs(np.log10(size or 1)) * longest
        if size > _LARGEST or 0 < size < _SMALLEST or digits_of_a_product > _MOST_DIGITS:
            raise Refusal(f"{variable.name} has values near {size:.0e}, too extreme to compute with. Change its unit.")
    for name, unfit in _not_loggable(design, rows):
        remedy = Remedy("Take no logarithm", partial(set_log, name=name, log=False))
        _refuse_rows(unfit, f"The logarithm of {name} is undefined where it is 0 or negative", "take no log", remedy)
    if design.model.weights and (weights := design.weights(rows.predictors, rows.weights, rows.y)) is not None:
        unfit = np.isnan(weights) & (rows.sets == int(RowSet.TRAIN))
        where = "negative" if design.model.weights.exponent > 0 else "0 or negative"
        cause = f"{design.model.weights.column} gives no weight where it is {where}"
        if design.model.uncertainty:
            cause = f"{design.model.weights.column} gives an uncertainty that is 0 or negative"
        _refuse_rows(unfit, cause, "use no weights", _NO_WEIGHTS)


def check_test_file(design: Design, rows: RowValues) -> None:
    remedy = Remedy("Remove the test file", lambda each: replace(each, test_table=None))
    if not rows.count(RowSet.TEST):
        among = " that passes the filter" if rows.count(RowSet.FILTERED) else ""
        raise Fixable(f"The test file has no row{among} with a value in every chosen column.", remedy)
    for name, unfit in _not_loggable(design, rows):
        if unfit.any():
            where = row_list(np.flatnonzero(unfit), int(unfit.sum()))
            raise Fixable(f"The logarithm of {name} is undefined in {where} of the test file. Take no log.", remedy)


def redundancy(project: Project, design: Design, error: RedundantColumn) -> Fixable:
    owners = {index: term for term in design.slices for index in design.indexes(term)}
    term, product = owners[error.index], design.columns[error.index]
    name = design.term_name(term)
    if not term.is_cross and len(product) > 1:
        column, degree = term.columns[0], len(product) - 1
        remedy = Remedy(f"Use degree {degree}", partial(set_degree, name=column, degree=degree))
        if all(owners.get(index, term) == term for index in error.determined_by):
            return Fixable(
                f"{column} has too few different values for a degree above {degree}. Lower the degree.", remedy
            )
    elif len(design.model.terms) > 1:
        remedy = without_term(term, name)
    else:
        return Fixable(
            f"{design.column_names[error.index]} does not vary enough to have an effect. Use another column."
        )
    if term.is_cross and any(part.level is not None for part in product):
        return Fixable(
            f"{name} cannot be fitted: {_thin_group(design, product, error)}. Fit without that cross.", remedy
        )
    others = dict.fromkeys(design.term_name(owners[index]) for index in error.determined_by if index in owners)
    cause = f"follows exactly from {listing(list(others))}" if others else "does not vary"
    return Fixable(
        f"{design.column_names[error.index]} {cause}, so it has no effect of its own. Fit without it.", remedy
    )


def _thin_group(design: Design, product: Product, error: RedundantColumn) -> str:
    measured = [part for part in product if part.level is None]
    if not measured:
        return "some pairs of their categories have no fitted row"
    # A slope that follows from its own group's level alone is that group's fault, and otherwise the baseline's.
    levels = tuple(part for part in product if part.level is not None)
    is_its_own = all(design.columns[index] == levels for index in error.determined_by)
    group = design.name_of(levels) if is_its_own else "one of the categories"
    name = design.name_of(tuple(measured))
    return f"the fitted rows with {group} have too few different values of {name} for a slope of their own"


def _refuse_kind(project: Project, name: str, rule: str) -> None:
    holds = "categories" if project.is_category(name) else f"{project.full_table[name].kind}s"
    raise Refusal(f"{name} holds {holds}, and only {rule}. Choose a column of numbers.")


def _not_loggable(design: Design, rows: RowValues) -> list[tuple[str, Mask]]:
    columns = zip((*design.predictors, design.response), (*rows.predictors, rows.y), strict=True)
    return [(variable.name, (values <= 0) & rows.in_use()) for variable, values in columns if variable.logged]


def _refuse_rows(unfit: Mask, cause: str, otherwise: str, remedy: Remedy) -> None:
    if len(rows := np.flatnonzero(unfit)):
        these = "this row" if len(rows) == 1 else "these rows"
        exclude = Remedy(f"Exclude {these}", lambda project: set_excluded(project, unfit, True))
        raise Fixable(f"{cause}, as in {row_list(rows, len(rows))}. Exclude {these}, or {otherwise}.", exclude, remedy)


def _dropping(project: Project, name: str) -> list[Remedy]:
    return [without_predictor(name)] if len(project.model.factors) > 1 else []
