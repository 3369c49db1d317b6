"""Describes columns by their fitted rows: their range, their levels and a typical value."""

from dataclasses import replace

import numpy as np

from slr_desktop.analysis.design.design import Design
from slr_desktop.analysis.design.rows import RowSet, RowValues
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.categories import Categories
from slr_desktop.data.table.column import Column
from slr_desktop.project.formulas.computed import ComputedColumn, source_columns
from slr_desktop.project.project import Project
from slr_desktop.project.terms.scales import Clock
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats, Ints, code_counts, spread_among, spread_rows
from slr_desktop.support.progress import blocks, checkpoint

_TYPICAL_ROWS = 10_001
_MOST_SUGGESTIONS = 200


def fitted_variable(column: Column, fitted: Floats, found: Categories | None = None) -> Variable:
    checkpoint()
    low, high = float(np.fmin.reduce(fitted)), float(np.fmax.reduce(fitted))
    few = np.sort(fitted[spread_rows(len(fitted), _TYPICAL_ROWS)])
    if found:
        commonest = float(np.bincount(few.astype(int)).argmax())
        return Variable(column.name, column.notation, low, high, commonest, found.levels, found.merged)
    clock = None if column.kind is Kind.NUMBER else Clock.spanning(low, high, column.kind)
    return Variable(column.name, column.notation, low, high, float(few[len(few) // 2]), clock=clock)


def fitted_sizes(found: Categories, rows: RowValues) -> Ints:
    """How many of the fitted rows each level has."""
    is_fitted = rows.mask(RowSet.TRAIN)
    if is_fitted.all():
        return found.sizes
    sizes = np.zeros(len(found.levels), np.int64)
    for block in blocks(len(rows)):
        labels = found.cells.codes[block].take(np.flatnonzero(is_fitted[block]))
        sizes += code_counts(found.label_levels[labels], len(sizes))
    return sizes


def with_typical_case(predictors: list[Variable], train: RowValues) -> list[Variable]:
    """A case that could be real: the latest date, and numbers that are usual for the commonest category."""
    few = train[spread_rows(len(train), _TYPICAL_ROWS)]
    pairs = list(zip(predictors, few.predictors, strict=True))
    alike = next((values == each.typical for each, values in pairs if each.levels), None)
    typical = []
    for variable, values in pairs:
        if variable.kind is Kind.DATE and not variable.levels:
            variable = replace(variable, typical=variable.high)
        elif alike is not None and not variable.levels:
            variable = replace(variable, typical=float(np.quantile(values[alike], 0.5, method="higher")))
        typical.append(variable)
    return typical


def with_sources(
    project: Project, design: Design, rows: RowValues, train: RowValues
) -> tuple[Design, dict[str, Variable]]:
    """Typical values are then all those of one fitted row, since a mixture of rows might not compute."""
    columns = [project.full_table[variable.name] for variable in design.variables]
    computed = [column for column in columns if isinstance(column, ComputedColumn)]
    if not computed:
        return design, {}
    sampled = spread_rows(len(train), _TYPICAL_ROWS)
    table_rows = spread_among(rows.mask(RowSet.TRAIN), _TYPICAL_ROWS)
    middle = int(np.argsort(train.predictors[0][sampled])[len(sampled) // 2])
    sources = {each.name: _source_variable(each, table_rows, middle) for each in source_columns(computed)}
    pairs = zip(design.predictors, train.predictors, strict=True)
    predictors = tuple(replace(variable, typical=float(values[sampled[middle]])) for variable, values in pairs)
    return replace(design, predictors=predictors), sources


def _source_variable(column: Column, rows: Ints, typical: int) -> Variable:
    cells = column.take(rows)
    if column.kind is not Kind.TEXT:
        return replace(fitted_variable(column, cells.numbers), typical=float(cells.numbers[typical]))
    usual = column.show(int(rows[typical]))
    others = cells.text().drop_null().unique()[:_MOST_SUGGESTIONS].to_pylist()
    texts = tuple(sorted({usual, *others}, key=str.casefold))  # only suggestions: any text may be typed
    return Variable(column.name, column.notation, 0, len(texts) - 1, texts.index(usual), texts)
