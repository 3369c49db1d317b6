"""Recognises columns that are repeated readings of one thing. Their names and their values must both say so."""

from collections.abc import Sequence

import numpy as np

from slr_desktop.data.parsing.inference.sample import name_says
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.reshaping.families import Counted, families, under_one_heading
from slr_desktop.data.table.reshaping.stacking import REPLICATE_WORDS, counts_from_one
from slr_desktop.data.table.table import Table
from slr_desktop.model.ranks import ranks
from slr_desktop.project.guessing.column_roles import Candidate
from slr_desktop.project.guessing.guess import correlation
from slr_desktop.support.arrays import Floats, spread_rows
from slr_desktop.support.deferred import special

_SAMPLE_ROWS, _MOST_COLUMNS = 500, 200
_MOST_REPLICATES = 24
_MOST_OTHER_MEASURES = 3  # a survey with dozens of columns is not about its one repeated measure
# Counted, these are different things or different occasions, however well they agree.
_NOT_REPEATS = (
    r"x|z|v|var|variable|col|column|feature|f|pc|q|item|test|exam|quiz|score|grade|g|lag|time|day|week|month|quarter"
    r"|year|wave|visit|period|round|stage|phase|group|series|model|method|sensor|ch|channel|site|station|price"
)
SUMMARIES = r"mean|average|avg|median|mittelwert|moyenne|cv|rsd|range|min|max"
# The scatter within a row, against that between rows.
_MOST_SCATTER, _MOST_SCATTER_BESIDE_SETTINGS, _MOST_SCATTER_IF_NAMED = 0.15, 0.35, 0.5
_NEGLIGIBLE_BIAS = 0.03  # of one column against the others, on the same scale
_UNLIKELY = 0.002
_LEAST_RELATION = 0.7


@np.errstate(all="ignore")
def replicate_response(table: Table) -> tuple[str, ...]:
    """The columns to stack unasked: replicates that are what the table measures, beside what it sets."""
    found = _named_as_replicates(table)
    if len(found) != 1:
        return ()
    (members,) = found
    others, readings = settings_beside(table, members), _readings(table, members)
    if not 1 <= len(others) <= _MOST_OTHER_MEASURES or not _agree(table, members):
        return ()
    means = _row_means(readings)
    if any(each.position > table.position(members[0]) and not each.is_cause for each in others):
        return ()
    is_explained = any(abs(correlation(ranks(each.values), ranks(means))) > _LEAST_RELATION for each in others)
    return members if is_explained or _starts_with_settings(table) or _say_so(members) else ()


@np.errstate(all="ignore")
def replicates_of(table: Table, name: str) -> tuple[str, ...]:
    """The column and its fellow readings, or nothing."""
    members = next((each for each in _named_as_replicates(table) if name in each), ())
    return members if members and _agree(table, members) else ()


@np.errstate(all="ignore")
def settings_beside(table: Table, members: Sequence[str]) -> list[Candidate]:
    """The columns that could explain the replicates. Their own mean or spread does not."""
    means = _row_means(_readings(table, members))
    measures = [_sampled(table, each.name) for each in table.columns[:_MOST_COLUMNS] if each.kind is not Kind.TEXT]
    others = [each for each in measures if each.name not in members and not _adds_nothing(each)]
    first = table.position(members[0])
    return [each for each in others if each.position < first or not np.allclose(each.values, means, rtol=0.005)]


def _named_as_replicates(table: Table) -> list[tuple[str, ...]]:
    counted = [members for members in families(table.names) if _are_counted_repeats(table, members)]
    spanned = [members for members in under_one_heading(table.names) if table.position(members[0]) > 0]
    return [members for members in (*counted, *spanned) if _are_a_block_of_measures(table, members)]


def _are_counted_repeats(table: Table, members: Sequence[str]) -> bool:
    counted = [Counted.of(name) for name in members]
    if not counts_from_one(counted):
        return False
    if not counted[0].stem:  # only 1, 2, 3 or A, B, C
        return _starts_with_settings(table)
    return _say_so(members) or not name_says(counted[0].stem, _NOT_REPEATS)


def _are_a_block_of_measures(table: Table, members: Sequence[str]) -> bool:
    are_adjacent = table.position(members[-1]) - table.position(members[0]) == len(members) - 1
    are_measured = {table[name].kind for name in members} in ({Kind.NUMBER}, {Kind.TIME})
    return are_adjacent and are_measured and len(members) <= _MOST_REPLICATES


def _say_so(members: Sequence[str]) -> bool:
    return name_says(Counted.of(members[0]).stem, REPLICATE_WORDS)


def _adds_nothing(candidate: Candidate) -> bool:
    return candidate.is_constant or candidate.is_by_product or candidate.is_named(SUMMARIES) or candidate.is_identifier


def _agree(table: Table, members: Sequence[str]) -> bool:
    """They differ, but by little beside how the rows differ, and by chance and not in a fixed way."""
    readings = _readings(table, members)
    readings = readings[np.count_nonzero(~np.isnan(readings), axis=1) > 1]
    if len(readings) < 3:
        return False
    means = _row_means(readings)
    departures = readings - means[:, None]
    between = float(means.std(ddof=1))
    # The median, since one spoilt reading is no reason to doubt the rest. A median of zero says nothing.
    scatters = np.nanstd(readings, axis=1, ddof=1)
    within = float(np.median(scatters) or scatters.max())
    if not (np.nanmax(np.abs(departures)) > 0 and within < _most_scatter(table, members) * between):
        return False
    return not any(_is_biased(each, means, between) for each in departures.T)


def _most_scatter(table: Table, members: Sequence[str]) -> float:
    if _say_so(members):
        return _MOST_SCATTER_IF_NAMED
    return _MOST_SCATTER_BESIDE_SETTINGS if _starts_with_settings(table) else _MOST_SCATTER


def _starts_with_settings(table: Table) -> bool:
    """Such as concentrations or doses, in order."""
    first = _sampled(table, table.names[0])
    return first.is_cause and first.is_set_by_hand


def _is_biased(departures: Floats, means: Floats, between: float) -> bool:
    """Whether a column runs above or below the others, by a fixed amount or by a share."""
    is_read = ~np.isnan(departures)
    if np.count_nonzero(is_read) < 3:
        return False
    departures = departures[is_read]
    terms = np.column_stack([np.ones(len(means)), means - means.mean()])[is_read]
    bias = terms @ np.linalg.lstsq(terms, departures)[0]
    spare = len(departures) - 2
    f = (np.square(bias).sum() / 2) / (np.square(departures - bias).sum() / spare)
    is_evident = special.fdtrc(2, spare, f) < _UNLIKELY
    # Scatter that grows with the reading can pass for a share, but then its sign varies.
    keeps_its_side = abs(np.sign(departures).mean()) > 0.7 or abs(correlation(ranks(departures), ranks(bias))) > 0.8
    return bool(is_evident and keeps_its_side and np.sqrt(np.square(bias).mean()) > _NEGLIGIBLE_BIAS * between)


def _sampled(table: Table, name: str) -> Candidate:
    return Candidate.of_rows(table[name], spread_rows(len(table), _SAMPLE_ROWS), table.position(name))


def _readings(table: Table, members: Sequence[str]) -> Floats:
    return np.column_stack([_sampled(table, name).values for name in members])


def _row_means(readings: Floats) -> Floats:
    means: Floats = np.nansum(readings, axis=1) / np.count_nonzero(~np.isnan(readings), axis=1)
    return means
