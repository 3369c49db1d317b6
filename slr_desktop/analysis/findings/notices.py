"""What must be said about a fit straight away: rows that were not used, and a run that stopped short."""

import math
from collections.abc import Iterator

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.rows import RowSet, RowValues
from slr_desktop.analysis.findings.cell_notices import about_cells
from slr_desktop.analysis.findings.finding import Finding, Topic
from slr_desktop.analysis.findings.line_notices import about_lines, about_test_lines
from slr_desktop.analysis.findings.shape_notices import about_shape
from slr_desktop.analysis.findings.uncertainty_notices import about_uncertainties
from slr_desktop.analysis.remedy import Remedy, by_method_options, using_method
from slr_desktop.analysis.statistics import checks
from slr_desktop.data.table.categories import find_level
from slr_desktop.model.descent_path import Descent
from slr_desktop.model.methods.ordinary import GradientDescent, LeastSquares
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.formulas.computed import lineage, source_columns
from slr_desktop.project.terms.category import Category
from slr_desktop.support.arrays import Ints
from slr_desktop.support.formatting import count, listing, number, percent, quoted, row_list

_LEAST_WORTH_A_PERCENTAGE = 1e-5
_EXAMINED_SKIPPED_ROWS = 200


@derived
def notices(analysis: Analysis) -> list[Finding]:
    project = analysis.project
    named = [*project.model.columns, *(each.column for each in project.rows.filters)]
    columns = source_columns([project.full_table[name] for name in named])
    about_reading = [each for column in columns for each in about_cells(column, project.test_table)]
    about_reading += about_lines(project.table.origin)
    if project.test_table is not None:
        about_reading += about_test_lines(project.test_table.origin)
    about_reading += about_shape(project)
    about_reading += about_uncertainties(analysis)
    return [*_about_the_fit(analysis), *_about_discounts(analysis), *_about_rows(analysis), *about_reading]


def _about_the_fit(analysis: Analysis) -> Iterator[Finding]:
    response, method = analysis.design.response, analysis.model.method
    if analysis.descent and not analysis.descent.converged and isinstance(method, GradientDescent):
        yield _stopped_early(analysis, analysis.descent, method)
    elif not analysis.fit.degrees_of_freedom:
        text = "With as many coefficients as rows, the fit must pass through every point. Add rows to get ranges."
        yield Finding(Topic.NO_FREEDOM, text)
    elif response.low == response.high:
        yield Finding(
            Topic.CONSTANT, f"{response.name} is the same in every fitted row, so there is nothing to explain."
        )
    elif analysis.is_perfect:
        yield Finding(Topic.PERFECT, "Every point lies exactly on the fit.", is_warning=False)
    elif analysis.inference is None and isinstance(method, LeastSquares):
        text = "Robust errors are undefined here, because one row alone decides a coefficient."
        yield Finding(Topic.NO_RANGES, text, by_method_options("Use ordinary errors", robust_errors=False))
    elif analysis.inference is None:
        yield Finding(
            Topic.NO_RANGES, f"{method.label} gives no errors or ranges for these rows.", using_method(LeastSquares)
        )
    for name, factor in analysis.model.factors.items():
        levels = analysis.design.predictors[analysis.design.positions[name]].levels
        if isinstance(factor, Category) and factor.baseline and find_level(levels, factor.baseline) is None:
            text = f"No fitted row has {quoted(factor.baseline)} as its {name}, so the baseline is {levels[0]}."
            yield Finding(Topic.BASELINE, text, is_warning=False)


def _about_discounts(analysis: Analysis) -> Iterator[Finding]:
    if analysis.fitted.shares is None:
        return
    if not len(rows := checks.train_rows(analysis)[checks.discounted(analysis)]):
        yield Finding(
            Topic.DISCOUNTED, "No row lies far enough from the robust line to be discounted.", is_warning=False
        )
        return
    text = f"The robust line gives little or no weight to {row_list(rows, len(rows))}, far from the rest."
    if analysis.inference is None:
        text = f"Most rows lie exactly on the robust line. It gives no weight to {row_list(rows, len(rows))}."
    yield Finding(Topic.DISCOUNTED, text, Remedy("Show", rows=rows), is_warning=False)


def _stopped_early(analysis: Analysis, descent: Descent, method: GradientDescent) -> Finding:
    best, excess = descent.surface.floor, float(descent.surface.excess_loss(descent.weights[-1]))
    gap = f"its fitted values are typically {number(math.sqrt(excess), 3)} away from those of least squares"
    if not analysis.is_perfect and excess > _LEAST_WORTH_A_PERCENTAGE * best:
        gap += f", and its loss is {percent(excess / best)} higher"
    is_jittering = descent.plan.batch_size and (descent.is_within_a_hair or not method.epochs)
    if is_jittering:
        remedy = by_method_options("Use all rows in each step", batch_size=None, learning_rate=None, epochs=None)
    elif method.epochs:
        remedy = by_method_options("Let it run on" if descent.plan.batch_size else "Run until converged", epochs=None)
    elif not descent.scaling or method.learning_rate:
        remedy = by_method_options("Scale, and choose the rate", scaling=True, learning_rate=None)
    else:
        remedy = using_method(LeastSquares)
    where = "within a hair of the best fit" if descent.is_within_a_hair else "before converging"
    text = f"Gradient descent stopped after {count(descent.epochs_run, 'epoch')}, {where}: {gap}."
    return Finding(Topic.UNCONVERGED, text, remedy, is_warning=not descent.is_within_a_hair)


def _about_rows(analysis: Analysis) -> Iterator[Finding]:
    data = analysis.data
    if words := filters_in_words(analysis.project.rows.filters):
        passing = len(data.rows) - data.rows.count(RowSet.FILTERED)
        text = f"Only rows where {words} are used: {passing:,} of {len(data.rows):,}."
        yield Finding(Topic.UNUSED_ROWS, text, is_warning=False)
    if len(skipped := _rows_with_gaps(data.rows)):
        yield _skipped(analysis, skipped)
    if len(excluded := data.rows.indexes(RowSet.EXCLUDED)):
        restore = Remedy("Restore", lambda each: each.with_rows(excluded=np.setdiff1d(each.rows.excluded, excluded)))
        yield Finding(Topic.UNUSED_ROWS, f"Excluded {row_list(excluded, len(excluded))}.", restore, is_warning=False)
    if analysis.model.weights and len(weightless := data.rows.indexes(RowSet.WEIGHTLESS)):
        text = f"A weight of zero keeps {row_list(weightless, len(weightless))} out of the fit."
        yield Finding(Topic.UNUSED_ROWS, text, Remedy("Show", rows=weightless), is_warning=False)
    if data.test_file_rows is not None and len(gaps := _rows_with_gaps(data.test_file_rows)):
        yield Finding(Topic.UNUSED_ROWS, f"Skipped {row_list(gaps, len(gaps))} of the test file.", is_warning=False)
    for remark in data.remarks:
        yield Finding(Topic.UNUSED_ROWS, remark, is_warning=False)


def _rows_with_gaps(rows: RowValues) -> Ints:
    """The other skipped rows are test rows of an unseen category, which have a remark of their own."""
    skipped = rows.indexes(RowSet.SKIPPED)
    columns = [*rows.predictors, rows.y] if rows.weights is None else [*rows.predictors, rows.y, rows.weights]
    has_a_gap = np.zeros(len(skipped), bool)
    for values in columns:
        has_a_gap |= np.isnan(values[skipped])
    return skipped[has_a_gap]


def _skipped(analysis: Analysis, skipped: Ints) -> Finding:
    project, early = analysis.project, skipped[:_EXAMINED_SKIPPED_ROWS]
    response, *others = project.model.columns
    columns = lineage([project.full_table[name] for name in (*others, response)])
    measured = [column for column in columns if not project.is_category(column.name)]
    with_gaps = {column.name for column in measured if np.isnan(column.take(early).numbers).any()}
    predictors = zip(project.model.predictors, analysis.data.rows.predictors, strict=True)
    with_gaps |= {name for name, values in predictors if np.isnan(values[early]).any()}
    names = [column.name for column in columns if column.name in with_gaps] or project.model.columns
    unreadable = dict.fromkeys(
        quoted(column.show(row)) for column in measured for row in early.tolist() if column.is_unreadable(row)
    )
    text = f"Skipped {row_list(skipped, len(skipped))}: no usable value for {listing(names, 4, joint='or')}."
    if unreadable:
        text += f" Could not read {listing(list(unreadable), 3)}."
    return Finding(Topic.UNUSED_ROWS, text, Remedy("Show", rows=skipped), is_warning=bool(unreadable))
