"""Edits to a project that must keep its table, model and rows in step."""

from dataclasses import replace
from functools import reduce

import numpy as np

from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.table import editing
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.table import Table, find_name, free_names
from slr_desktop.project.edits.model_changes import choose_columns
from slr_desktop.project.formulas.computed import Formula, source_columns
from slr_desktop.project.formulas.tokens import names_in, with_names
from slr_desktop.project.guessing.guess import guess_columns
from slr_desktop.project.model import following
from slr_desktop.project.project import Looks, Project, Search
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.support.arrays import NO_ROWS, Ints, Mask
from slr_desktop.support.errors import require


def new_project(table: Table) -> Project:
    return with_table(Project(table), table)


def with_table(project: Project, table: Table) -> Project:
    """Forget the columns that are gone, and guess again where that leaves a gap."""
    gone = set(project.table.names) - set(table.names)
    table = _without_options_for(gone, table)
    project = project.with_sharing(project.sharing.without_columns(gone))
    for formula in project.rows.computed:
        if formula.name in table.names:  # the table has gained a column of that name
            taken = [*table.names, *(each.name for each in project.rows.computed)]
            (free,) = free_names(taken, formula.name)
            project = _following_rename(project, formula.name, free)
    return suited_to_table(replace(project, table=table))


def with_columns_guessed(project: Project, response: str, predictors: tuple[str, ...]) -> Project:
    """Whichever of the two is empty is guessed, but never as another form of the other."""
    table = project.table
    if computed := [project.full_table[name] for name in (response, *predictors) if name and name not in table.names]:
        sources = {column.name for column in source_columns(computed)} - {response, *predictors}
        others = [column for column in table.columns if column.name not in sources]
        table = replace(table, columns=(*(others or table.columns), *computed))
    return choose_columns(project, *guess_columns(table, response, predictors))


def with_reread_table(project: Project, table: Table) -> Project:
    if project.table.is_edited and len(table.columns) == len(project.table.columns):  # columns may have been renamed
        for position, (ours, theirs) in enumerate(zip(project.table.names, table.names, strict=True)):
            if ours not in table.names and theirs not in project.full_table.names:
                project = rename_column(project, position, theirs)
    if not _hold_the_same_numbers(project.table, table, project.rows.excluded):  # exclusions go by row number
        project = project.with_rows(excluded=NO_ROWS)
    return with_table(project, table)


def set_excluded(project: Project, rows: Mask, excluded: bool) -> Project:
    mask = excluded_mask(project)
    mask[rows] = excluded
    now = np.flatnonzero(mask)
    return project if len(now) == len(project.rows.excluded) else project.with_rows(excluded=now.astype(np.int32))


def excluded_mask(project: Project) -> Mask:
    mask = np.zeros(len(project.table), bool)
    mask[project.rows.excluded] = True
    return mask


def delete_rows(project: Project, rows: Mask) -> Project:
    excluded = np.flatnonzero(excluded_mask(project)[~rows])
    return replace(project.with_rows(excluded=excluded), table=editing.keep_rows(project.table, ~rows))


def insert_row(project: Project, before: int) -> Project:
    excluded = project.rows.excluded
    moved = np.where(excluded >= before, excluded + 1, excluded)
    return replace(project.with_rows(excluded=moved), table=editing.insert_row(project.table, before))


def delete_column(project: Project, position: int) -> Project:
    """`position` is among the table's columns and then the computed ones."""
    name = project.full_table.names[position]
    check_unused(project, name)
    if position < len(project.table.columns):
        return with_table(project, editing.delete_column(project.table, position))
    project = project.with_sharing(project.sharing.without_columns([name]))
    remaining = tuple(each for each in project.rows.computed if each.name != name)
    return suited_to_table(project.with_rows(computed=remaining))


def check_unused(project: Project, name: str) -> None:
    """Refuses where a formula or a filter needs a column that is about to go."""
    for formula in project.rows.computed:
        is_needed = name in names_in(formula.text)
        require(not is_needed, f"{formula.name} is computed from {name}. Change or delete it first.")
    for each in project.rows.filters:
        require(each.column != name, f"The filter “{each.words}” uses {name}. Remove it first.")


def rename_column(project: Project, position: int, name: str) -> Project:
    """`position` is among the table's columns and then the computed ones."""
    old = project.full_table.names[position]
    new = editing.rename_column(project.full_table, position, name).names[position]
    if position < len(project.table.columns):
        project = replace(project, table=editing.rename_column(project.table, position, new))
    test_table = project.test_table
    if test_table is not None and (twin := find_name(test_table.names, old)) is not None:
        project = replace(project, test_table=editing.rename_column(test_table, twin, new))
    return _following_rename(project, old, new)


def settle_doubts(project: Project, chosen: Notation) -> Project:
    """One answer settles every column that raised the same question, and holds when the file is read again."""

    def settled(table: Table) -> Table:
        options = table.origin.options
        if chosen.kind is Kind.DATE:
            options = replace(options, date_order=chosen.date_order)
        else:
            options = replace(options, decimal=chosen.decimal)
        columns = tuple(
            column.read_as(replace(column.notation, decimal=chosen.decimal, date_order=chosen.date_order))
            if column.in_doubt and column.kind is chosen.kind
            else column
            for column in table.columns
        )
        if columns == table.columns:
            return table
        return replace(table, columns=columns, origin=replace(table.origin, options=options))

    test_table = None if project.test_table is None else settled(project.test_table)
    return replace(project, table=settled(project.table), test_table=test_table)


def _without_options_for(gone: set[str], table: Table) -> Table:
    options = reduce(ImportOptions.without_column, gone, table.origin.options)
    return table if options == table.origin.options else replace(table, origin=replace(table.origin, options=options))


def _hold_the_same_numbers(old: Table, new: Table, rows: Ints) -> bool:
    if not len(rows) or rows[-1] >= len(new) or old.names != new.names:
        return False
    pairs = ((before.take(rows), after.take(rows)) for before, after in zip(old.columns, new.columns, strict=True))
    return all(np.array_equal(before.numbers, after.numbers, equal_nan=True) for before, after in pairs)


def suited_to_table(project: Project) -> Project:
    """A filter or a formula on a column that is gone stays, and says so: dropping it would change the answer."""
    names, model = set(project.full_table.names), project.model
    for name in set(model.predictors) - names:
        model = model.without(name)
    if model.weights and model.weights.column not in names:
        model = replace(model, weights=None)
    if model.response.column not in names:
        model = replace(model, response=Numeric(""))
    categorical = tuple(name for name in project.categorical if name in names)
    looks = project.looks if project.looks.colour_by in names else Looks()
    kept = tuple(each for each in project.kept if names.issuperset(each.columns))
    search = _search_among(project.search, names)
    project = replace(project, model=model, categorical=categorical, looks=looks, kept=kept, search=search)
    return with_columns_guessed(project, model.response.column, model.predictors)


def _search_among(search: Search, names: set[str]) -> Search:
    barred, allowed = (tuple(name for name in listed if name in names) for listed in (search.barred, search.allowed))
    start, reached = search.start, search.reached
    if start and reached and names.issuperset([*start.columns, *reached.columns]):
        return Search(barred, allowed, start, reached)
    return Search(barred, allowed)


def _following_rename(project: Project, old: str, new: str) -> Project:
    def rename(name: str) -> str:
        return new if name == old else name

    computed = tuple(Formula(rename(each.name), with_names(each.text, rename)) for each in project.rows.computed)
    filters = tuple(following(each, old, new) for each in project.rows.filters)
    search = project.search
    inputs = {rename(name): text for name, text in project.cases.inputs.items()}
    return replace(
        project.with_rows(computed=computed, filters=filters).with_cases(inputs=inputs),
        model=project.model.renamed(old, new),
        looks=Looks(project.looks.colour_by and rename(project.looks.colour_by)),
        categorical=tuple(map(rename, project.categorical)),
        kept=tuple(model.renamed(old, new) for model in project.kept),
        sharing=project.sharing.renamed(old, new),
        search=Search(
            barred=tuple(map(rename, search.barred)),
            allowed=tuple(map(rename, search.allowed)),
            start=search.start and search.start.renamed(old, new),
            reached=search.reached and search.reached.renamed(old, new),
        ),
    )
