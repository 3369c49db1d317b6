"""The options that stack columns or transpose the table."""

import argparse

from slr_desktop.cli.named_columns import named_columns
from slr_desktop.data.table.reshaping.stacking import stack_in_force
from slr_desktop.data.table.table import Table, find_name
from slr_desktop.project.edits import reshaping
from slr_desktop.project.project import Project
from slr_desktop.support.errors import require


def add_reshaping_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reshaping the table", "Other options name the columns that result.").add_argument
    add("--transpose", action="store_const", const=True, help="turn rows into columns, named by their first cells")
    add("--stack", metavar="COLUMN", action="append", help="stack these into one; repeat it, or give FIRST..LAST")
    add("--no-stack", action="store_const", const=True, help="leave replicate columns side by side")


def with_replicates_unless_overruled(project: Project, arguments: argparse.Namespace) -> Project:
    """Options that speak of the columns as the file has them leave it so."""
    responses = arguments.y or ()
    if arguments.no_stack or arguments.stack or arguments.transpose:
        return project
    if any(find_name(project.table.names, name) is not None for name in responses):
        return project
    stacked = reshaping.with_replicates_stacked(project)
    meanings = [(_meaning(project.table, name), _meaning(stacked.table, name)) for name in named_columns(arguments)]
    return stacked if all(before in (None, after) for before, after in meanings) else project


def with_shape(project: Project, arguments: argparse.Namespace) -> Project:
    if arguments.no_stack and stack_in_force(project.table):
        project = reshaping.unstack(project)
    if arguments.transpose:
        project = reshaping.transpose(project)
    if arguments.stack:
        names = [name for text in arguments.stack for name in _columns_in(project.full_table, text)]
        project = reshaping.stack_columns(project, names)
    if len(arguments.y or ()) > 1:
        names = [project.full_table[name].name for name in arguments.y]
        for name in names:
            require(names.count(name) == 1, f"--y names {name} twice. Name each replicate once.")
        project = reshaping.stack_columns(project, names, are_replicates=True)
    return project


def _columns_in(table: Table, text: str) -> list[str]:
    first, is_a_range, last = text.partition("..")
    if not is_a_range or find_name(table.names, text) is not None:
        return [table[text].name]
    start, end = sorted(table.position(name) for name in (first, last))
    return table.names[start : end + 1]


def _meaning(table: Table, typed: str) -> str | None:
    position = find_name(table.names, typed)
    return None if position is None else table.names[position]
