"""Stacking and transposing a project's table, with its model, exclusions and test file in step."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.reshaping import stacking
from slr_desktop.data.table.reshaping.families import families, year_run
from slr_desktop.data.table.reshaping.steps import Stack
from slr_desktop.data.table.reshaping.transposing import transposed
from slr_desktop.data.table.table import Table
from slr_desktop.project.edits.changes import check_unused, excluded_mask, new_project, with_columns_guessed, with_table
from slr_desktop.project.edits.model_changes import Lines, set_groups, set_lines
from slr_desktop.project.guessing.guess import guess_columns
from slr_desktop.project.laboratory.replicates import replicate_response, settings_beside
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import Ints
from slr_desktop.support.errors import Refusal, require

_MOST_SERIES = 8  # that each get a line


def opened_project(table: Table) -> Project:
    """For a table that has just been read."""
    return with_replicates_stacked(new_project(table))


def with_replicates_stacked(project: Project) -> Project:
    if names := replicate_response(project.table):
        with suppress(Refusal):  # the table still opens, and a finding leads to the reason
            return stack_columns(project, names, are_replicates=True)
    return project


def likely_stack(project: Project) -> tuple[str, ...]:
    """What to suggest: years, or the response's namesakes, or the largest family of names."""
    found = families(project.table.names)
    of_the_response = [each for each in found if project.model.response.column in each]
    return year_run(project.table.names) or max(of_the_response or found, key=len, default=())


def stack_columns(project: Project, names: Sequence[str], *, are_replicates: bool | None = None) -> Project:
    """What they held becomes the response."""
    for name in names:
        require(name in project.table.names, f"{name} is computed, and only the table's own columns can be stacked.")
        check_unused(project, name)
    step, before = stacking.stack_of(project.table, names, are_replicates=are_replicates), project
    table = stacking.stacked(project.table, step)
    if (tested := project.test_table) is not None and set(step.columns) <= set(tested.names):
        project = replace(project, test_table=stacking.stacked(tested, step))
    excluded = np.flatnonzero(np.repeat(excluded_mask(project), len(step.columns)))
    project = _with_shape(project, table, excluded)
    if table[step.name].kind not in (Kind.NUMBER, Kind.TIME):
        return project
    if table[step.label].kind is not Kind.TEXT:
        return _with_a_line_for_each_row(with_columns_guessed(project, step.name, (step.label,)), before.table, step)
    return with_columns_guessed(project, step.name, _predictors_once_stacked(before, table, step))


def unstack(project: Project) -> Project:
    """A row is excluded if any of its values was."""
    step = stacking.stack_in_force(project.table)
    for name in (step.name, step.label) if step else ():
        check_unused(project, name)
    table, wide_rows = stacking.unstacked(project.table)
    model = project.model
    if (tested := project.test_table) is not None and stacking.stack_in_force(tested):
        wide_test_table, _ = stacking.unstacked(tested)
        project = replace(project, test_table=wide_test_table)
    project = _with_shape(project, table, np.unique(wide_rows[project.rows.excluded]))
    if step is None or model.response.column != step.name:
        return project
    if not step.are_replicates:
        return with_columns_guessed(project, "", ())
    predictors = tuple(each for each in model.predictors if each != step.label)
    return with_columns_guessed(project, step.columns[0], predictors)


def transpose(project: Project) -> Project:
    """No column is left as it was, so the choices begin afresh. The report's words and the figures' size stay."""
    rows = project.rows
    rests_on_the_rows = rows.computed or rows.filters or len(rows.excluded) or project.test_table is not None
    require(
        not rests_on_the_rows,
        "Filters, computed columns, exclusions and a test file cannot follow rows into columns. Remove them first.",
    )
    return new_project(transposed(project.table)).with_sharing(replace(project.sharing, figures=()))


def _with_shape(project: Project, table: Table, excluded: Ints) -> Project:
    """What was said of how to read the file's own columns still holds, though they are gone from the table."""
    project = with_table(project.with_rows(excluded=excluded), table)
    return replace(project, table=table)


def _predictors_once_stacked(before: Project, table: Table, step: Stack) -> tuple[str, ...]:
    """A lone predictor was likely guessed for one replicate, and may be another, or their mean."""
    stays = tuple(name for name in before.model.predictors if name not in step.columns)
    if len(stays) > 1:
        return stays
    settings = [each.name for each in settings_beside(before.table, step.columns)]
    if not settings:
        return ()
    eligible = replace(table, columns=tuple(table[name] for name in (*settings, step.name)))
    _, predictors = guess_columns(eligible, step.name)
    return predictors


def _with_a_line_for_each_row(project: Project, wide: Table, step: Stack) -> Project:
    """A few named series, such as countries, are not one cloud of points."""
    first = wide.columns[0]
    if first.kind is not Kind.TEXT or first.name in step.columns or not 1 < len(wide) <= _MOST_SERIES:
        return project
    has_a_name_each = len({first.show(row) for row in range(len(wide))}) == len(wide)
    if not has_a_name_each or len(step.columns) < 3:
        return project
    return set_lines(set_groups(project, first.name), Lines.EACH)
