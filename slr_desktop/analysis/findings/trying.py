"""Tries a remedy before it is offered.

None may raise the miss on unseen rows. So no chain of them can lead back to where it began.
"""

from dataclasses import dataclass, replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis, analyse, derived
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.findings.faults.evidence import examined_rows, unused_categories
from slr_desktop.analysis.statistics import checks, unseen
from slr_desktop.analysis.statistics.serial import time_of
from slr_desktop.data.table.table import Table, find_name
from slr_desktop.project.edits.model_changes import is_logged
from slr_desktop.project.guessing.time_column import holds_calendar_years
from slr_desktop.project.project import Change, Project
from slr_desktop.project.rows import Rows, Split
from slr_desktop.support.arrays import Floats, Ints
from slr_desktop.support.errors import Refusal

_MOST_ROWS_TRIED_IN_FULL = 20_000
_MOST_ROWS_LOST = 0.1


@dataclass(frozen=True, eq=False)
class Outcome:
    before: Analysis
    after: Analysis


def tried(analysis: Analysis, change: Change) -> Outcome | None:
    """None if the change cannot be fitted, or predicts worse."""
    try:
        changed = change(analysis.project)
        if changed.fits_like(analysis.project) or not _suits_every_row(analysis, changed):
            return None
        if len(analysis.project.table) <= _MOST_ROWS_TRIED_IN_FULL:
            outcome = Outcome(analysis, analyse(changed))
        elif before := _miniature(analysis):
            outcome = Outcome(before, analyse(_in_miniature(analysis, changed)))
        else:
            return None
    except Refusal:
        return None
    return outcome if _is_no_worse(outcome.before, outcome.after) else None


def _suits_every_row(analysis: Analysis, changed: Project) -> bool:
    """What a sample cannot show, and a fit would not refuse."""
    data, design = analysis.data, analysis.design
    for position, variable in enumerate((*design.predictors, design.response)):
        if variable.logged or not is_logged(changed.model, variable.name):
            continue
        if holds_calendar_years(changed.full_table[variable.name]):
            return False
        for rows in filter(None, [data.rows, data.test_file_rows]):
            columns = (*rows.predictors, rows.y)
            if np.any(columns[position][rows.in_use()] <= 0):
                return False
    test_table = changed.test_table
    added = set(changed.model.predictors) - set(analysis.model.predictors)
    return test_table is None or all(find_name(test_table.names, name) is not None for name in added)


def _is_no_worse(before: Analysis, after: Analysis) -> bool:
    lost_its_ranges = after.inference is None and not after.is_perfect
    if lost_its_ranges or not after.is_finished:
        return False
    skipped = after.data.rows.count(RowSet.SKIPPED) - before.data.rows.count(RowSet.SKIPPED)
    if skipped > _MOST_ROWS_LOST * before.fit.rows:
        return False
    are_judged_alike = unseen.is_judged_by_forecasts(before) == unseen.is_judged_by_forecasts(after)
    if are_judged_alike and not unseen.typical_miss(after) <= unseen.typical_miss(before):
        return False
    have_the_same_rows = np.array_equal(checks.train_rows(before), checks.train_rows(after))
    if are_judged_alike and have_the_same_rows and unseen.is_judged_by_forecasts(before):
        return True
    old, new = _on_shared_rows(before, after)
    return unseen.mean_size(new) <= unseen.mean_size(old)


def _on_shared_rows(before: Analysis, after: Analysis) -> tuple[Floats, Floats]:
    """The misses of each, on the rows that both predict without having seen them."""

    def known(analysis: Analysis) -> tuple[Ints, Floats]:
        rows, misses = checks.table_rows(analysis, unseen.judged_rows(analysis)), unseen.left_out_misses(analysis)
        return rows[~np.isnan(misses)], misses[~np.isnan(misses)]

    (old_rows, old), (new_rows, new) = known(before), known(after)
    _, in_old, in_new = np.intersect1d(old_rows, new_rows, assume_unique=True, return_indices=True)
    return old[in_old], new[in_new]


@derived
def _miniature(analysis: Analysis) -> Analysis | None:
    try:
        return analyse(_in_miniature(analysis, analysis.project))
    except Refusal:
        return None  # the sample lacks a rare category


def _in_miniature(analysis: Analysis, changed: Project) -> Project:
    """The same choices, for only the examined rows."""
    small, rows = _small_table(analysis)
    excluded = np.flatnonzero(np.isin(rows, changed.rows.excluded))
    only_exclusions = Rows(excluded=excluded, split=Split(seed=changed.rows.split.seed))
    return replace(changed, table=small, rows=only_exclusions, test_table=None)


@derived
def _small_table(analysis: Analysis) -> tuple[Table, Ints]:
    """With the columns that a remedy may name, and the table's row for each of its own."""
    project, rows = analysis.project, checks.table_rows(analysis, examined_rows(analysis))
    columns = [project.full_table[name] for name in project.model.columns]
    columns += [*unused_categories(project), *filter(None, [time_of(analysis)])]
    small = tuple(each.holding(each.take(rows).without_unused_labels()) for each in dict.fromkeys(columns))
    return replace(project.table, columns=small), rows
