"""Stacks columns into one, and takes that back. Every cell is kept, the empty ones too."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slr_desktop.data.parsing.inference.sample import name_says
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.cells import Cells, join
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.reshaping.families import Counted, family_of, under_one_heading
from slr_desktop.data.table.reshaping.labels import names_as_text, names_as_values, title_for
from slr_desktop.data.table.reshaping.steps import Stack
from slr_desktop.data.table.table import Table, free_names
from slr_desktop.support.arrays import Ints, Mask, looked_up
from slr_desktop.support.deferred import pd
from slr_desktop.support.errors import Refusal, require
from slr_desktop.support.formatting import listing, row_list
from slr_desktop.support.progress import checkpoint

MOST_STACKED_CELLS = 100_000_000
REPLICATE_WORDS = r"rep|repl|replicate|repeat|trial|run|reading|measurement|meas|inj|injection|messung|essai"


def stack_of(table: Table, names: Sequence[str], *, are_replicates: bool | None = None) -> Stack:
    """The step that stacks these columns. Unless it is said, they are replicates if they are numbered from one."""
    columns = tuple(sorted(dict.fromkeys(names), key=table.position))
    require(len(columns) > 1, "Choose two or more columns to stack.")
    counted = [Counted.of(name) for name in columns]
    is_one_family = len({each.family for each in counted}) == 1
    if are_replicates is None:
        are_replicates = is_one_family and bool(counted[0].stem) and counts_from_one(counted)
    name = _shared_name(counted[0]) if is_one_family else ""
    if under_one_heading(columns) == [columns]:
        name = columns[0]
    name = name or ("reading" if are_replicates else "value")
    label = "replicate" if are_replicates else title_for(columns) or "column"
    stacking = set(columns)
    label, name = free_names([each for each in table.names if each not in stacking], label, name)
    return Stack(columns, name, label, are_replicates, columns == family_of(columns[0], table.names))


def counts_from_one(counted: Sequence[Counted]) -> bool:
    first, *later = (each.counter for each in counted)
    if first not in (None, 1):
        return False
    starts = (1, 2) if first is None else (2,)  # Abs may be followed by Abs 1 or Abs 2
    return any(later == list(range(start, start + len(later))) for start in starts)


def check_stackable(table: Table, step: Stack) -> None:
    """It does not look at the rows, so a refusal comes at once."""
    cells = len(table) * len(step.columns) * (len(table.columns) - len(step.columns) + 2)
    require(
        cells <= MOST_STACKED_CELLS,
        f"Stacked, the table would have {cells:,} cells, and the limit is {MOST_STACKED_CELLS:,}. "
        "Delete the columns that you do not need first.",
    )
    units = sorted({table[name].notation.currency + table[name].notation.unit for name in step.columns} - {""})
    require(len(units) < 2, f"These columns are in different units, {listing(units)}, so they cannot be stacked.")


def stacked(table: Table, step: Stack) -> Table:
    """Each row becomes a run of rows, one for each stacked column."""
    rows, count = len(table), len(step.columns)
    check_stackable(table, step)
    sources = _of_one_kind([table[name] for name in step.columns])
    source_rows = np.repeat(np.arange(rows, dtype=np.int32), count)
    source_columns = np.tile(np.arange(count, dtype=np.int32), rows)
    cells = join([each.cells() for each in sources])[source_columns * rows + source_rows]
    labels = _labels(step)
    made = [labels.holding(labels.stored[source_columns]), _holding_all(sources, step.name).holding(cells)]
    columns, stacking = [], set(step.columns)
    for column in table.columns:
        checkpoint()
        if column.name == step.columns[0]:
            columns += made
        elif column.name not in stacking:
            columns.append(column.holding(column.cells()[source_rows]))
    return table.reshaped(columns, (*table.reshaping, step))


def stack_in_force(table: Table) -> Stack | None:
    """The latest step, if it stacked columns and both that it made are still there."""
    step = table.reshaping[-1] if table.reshaping else None
    return step if isinstance(step, Stack) and {step.name, step.label} <= set(table.names) else None


def unstacked(table: Table) -> tuple[Table, Ints]:
    """The table as it was, with any edits made since, and the row of it that each stacked row went to."""
    if (step := stack_in_force(table)) is None:
        raise Refusal("The table has no stacked columns.")
    if taken := [name for name in table.names if name in step.columns and name not in (step.name, step.label)]:
        raise Refusal(f"Unstacking needs the name {listing(taken)}. Rename that column first.")
    places = _places(table[step.label], step)
    others = {each.name: each.cells() for each in table.columns if each.name not in (step.name, step.label)}
    starts_a_row = np.diff(places, prepend=len(step.columns)) <= 0
    for cells in others.values():
        checkpoint()
        starts_a_row[1:] |= _differs_from_the_last(cells)
    wide_rows, firsts = np.cumsum(starts_a_row) - 1, np.flatnonzero(starts_a_row)
    sources = np.full((len(step.columns), len(firsts)), len(table))
    sources[places, wide_rows] = np.arange(len(table))
    values = join([table[step.name].cells(), Cells.empty(1)])
    columns = []
    for column in table.columns:
        if column.name == step.name:
            for name, rows in zip(step.columns, sources, strict=True):
                columns.append(replace(column, name=name).holding(values[rows].without_unused_labels()))
        elif column.name in others:
            columns.append(column.holding(others[column.name][firsts]))
    return table.reshaped(columns, table.reshaping[:-1]), wide_rows


def _shared_name(counted: Counted) -> str:
    words = counted.stem.replace("_", " ").split()
    if words and name_says(words[-1], REPLICATE_WORDS):
        stem = counted.stem.removesuffix(words[-1]).strip(" _-") or "reading"
    elif counted.is_year and counted.stem.casefold() in ("x", "y", "yr", "fy", "year"):
        stem = "value"
    else:
        stem = counted.stem
    return f"{stem} {counted.unit}".strip()


def _labels(step: Stack) -> Column:
    return (names_as_text if step.are_replicates else names_as_values)(step.label, step.columns)


def _of_one_kind(columns: list[Column]) -> list[Column]:
    """A year with no figures may have been read as text. What cannot be read as the others are stays as written."""
    kinds = Counter(each.kind for each in columns if each.kind is not Kind.TEXT)
    kind = kinds.most_common(1)[0][0] if kinds else Kind.TEXT
    alike = [each for each in columns if each.kind is kind]
    return [each if each.kind is kind else each.read_as(alike[0].notation) for each in columns]


def _holding_all(columns: list[Column], name: str) -> Column:
    """A column whose notation covers what was said of each."""
    notations = [each.notation for each in columns]
    notation = replace(
        next((each for each in notations if each.currency or each.unit), notations[0]),
        annotated=next((each.annotated for each in notations if each.annotated), ""),
        missing=tuple(dict.fromkeys(code for each in notations for code in each.missing)),
        suspected=tuple(dict.fromkeys(code for each in notations for code in each.suspected)),
        remarks=tuple(dict.fromkeys(remark for each in notations for remark in each.remarks)),
    )
    return Column.of(name, notation, Cells.empty(0), next((each.in_doubt for each in columns if each.in_doubt), ""))


def _places(label: Column, step: Stack) -> Ints:
    """Which of the stacked columns each row belongs to."""
    known = _labels(step)
    cells = (label if label.kind is known.kind else label.read_as(known.notation)).cells()
    if known.kind is Kind.TEXT:
        by_name = {name: place for place, name in enumerate(step.columns)}
        places = looked_up(np.array([by_name.get(text, -1) for text in cells.labels()], int), cells.codes, -1)
    else:
        places = pd.Index(known.stored.numbers).get_indexer(pd.Index(cells.numbers))
    if len(strays := np.flatnonzero(places < 0)):
        raise Refusal(
            f"To unstack, each row's {step.label} must be {listing(step.columns, 4, joint='or')}. "
            f"Correct that in {row_list(strays, len(strays))}."
        )
    return places


def _differs_from_the_last(cells: Cells) -> Mask:
    numbers = cells.numbers
    are_equal = (numbers[1:] == numbers[:-1]) | (np.isnan(numbers[1:]) & np.isnan(numbers[:-1]))
    places, _ = cells.distinct_labels()
    texts = looked_up(places, cells.codes, -1)
    differs: Mask = ~are_equal | (texts[1:] != texts[:-1])
    return differs
