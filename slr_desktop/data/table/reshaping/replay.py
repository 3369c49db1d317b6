"""Gives a table that was read afresh the shape that it had been given before."""

from dataclasses import replace

from slr_desktop.data.table.reshaping.families import family_of
from slr_desktop.data.table.reshaping.stacking import stacked
from slr_desktop.data.table.reshaping.steps import Stack, Transpose
from slr_desktop.data.table.reshaping.transposing import transposed
from slr_desktop.data.table.table import Table, free_names
from slr_desktop.support.formatting import listing


def reshaped_again(table: Table) -> Table:
    """`table` is as the file has it, and its options hold the steps."""
    if not (steps := table.reshaping):
        return table
    table = table.reshaped(table.columns, ())
    for step in steps:
        table = transposed(table) if isinstance(step, Transpose) else _stacked_again(table, step)
    return table


def _stacked_again(table: Table, step: Stack) -> Table:
    wanted = {*step.columns, *(family_of(step.columns[0], table.names) if step.is_whole_family else ())}
    columns = tuple(name for name in table.names if name in wanted)
    if len(columns) > 1:
        label, name = free_names([each for each in table.names if each not in wanted], step.label, step.name)
        return stacked(table, replace(step, columns=columns, label=label, name=name))
    if step.name in table.names:  # the file is stacked already
        return table
    remark = f"The file does not have the columns {listing(step.columns, 4)}, so they were not stacked."
    return replace(table, origin=replace(table.origin, remarks=(*table.origin.remarks, remark)))
