"""The response and the predictor that a person would most likely pick."""

import re
from collections.abc import Callable
from operator import attrgetter

import numpy as np

from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.table import Table
from slr_desktop.project.guessing.column_roles import Candidate, Outcome
from slr_desktop.support.arrays import Floats, spread_rows
from slr_desktop.support.progress import checkpoint

_SAMPLE_CELLS = 400_000
_MOST_COMPARED = 40  # columns, for each with each
_PASSED_OVER: tuple[Callable[[Candidate], bool], ...] = tuple(
    map(attrgetter, ("is_constant", "is_identifier", "is_by_product", "is_counter"))
)
_SHARE_PRICES = {"open", "high", "low", "close", "adj"}


@np.errstate(over="ignore", invalid="ignore")  # values too extreme to subtract are refused later, if they are used
def guess_columns(table: Table, response: str = "", predictors: tuple[str, ...] = ()) -> tuple[str, tuple[str, ...]]:
    """Fill in whichever of the two is not given. Either stays empty if no column suits."""
    if response and predictors:
        return response, predictors
    measured = _candidates(table)
    usable = [each for each in measured if each.name not in (response, *predictors)]
    needed = 1 if response or predictors else 2
    for is_unfit in _PASSED_OVER:
        kept = [each for each in usable if not is_unfit(each)]
        usable = kept if len(kept) >= needed else usable

    response = response or _response(usable)
    chosen = next((each for each in measured if each.name == response), None)
    others = [each for each in usable if each is not chosen]
    if not predictors and others and chosen is not None:
        predictors = (_predictor(others, chosen),)
    texts = tuple(column.name for column in table.columns if column.kind is Kind.TEXT and column.name != response)
    return response, predictors or texts[:1]


def correlation(x: Floats, y: Floats) -> float:
    """Pearson's r over the rows that have both. NaN where it is undefined."""
    both = ~(np.isnan(x) | np.isnan(y))
    if not both.all():
        x, y = x[both], y[both]
    if len(x) < 3 or x.min() == x.max() or y.min() == y.max():
        return np.nan
    with np.errstate(all="ignore"):  # values too extreme to square are refused later, if they are used
        x, y = x - x.mean(), y - y.mean()
        r = float(x @ y / np.linalg.norm(x) / np.linalg.norm(y))
    return r if abs(r) < 1.001 else np.nan


@np.errstate(over="ignore", invalid="ignore")
def is_bookkeeping(column: Column) -> bool:
    """A row counter or an identifier, which explains nothing however well it correlates."""
    candidate = Candidate(column, column.take(spread_rows(column.length, 200)).numbers, position=1)
    return candidate.is_identifier or candidate.is_counter


def _candidates(table: Table) -> list[Candidate]:
    rows = spread_rows(len(table), max(200, min(5000, _SAMPLE_CELLS // len(table.columns))))
    found = []
    for position, column in enumerate(table.columns):
        checkpoint()
        if column.kind is not Kind.TEXT:
            found.append(Candidate.of_rows(column, rows, position))
    return found


def _response(usable: list[Candidate]) -> str:
    pool = [each for each in usable if each.column.kind is Kind.NUMBER or each.is_duration]
    pool = _preferring(pool, lambda each: not (each.is_constant or each.is_identifier or each.is_counter))
    pool = _preferring(pool, lambda each: not each.is_time)
    if not pool:
        return ""
    if _y_is_an_axis(pool):
        pool = [each for each in pool if not _is_an_axis(each)]
    pool = _preferring(pool, lambda each: each.outcome is Outcome.DECLARED or not each.is_yes_or_no)
    pool = _preferring(pool, lambda each: not _is_one_of_the_inputs(each, pool))
    pool = _preferring(pool, lambda each: each.outcome >= Outcome.LIKELY)
    pool = _preferring(pool, lambda each: each.is_well_filled)
    pool = _preferring(pool, lambda each: not (each.is_cause or each.is_set_by_hand))
    strongest = max(each.outcome for each in pool)
    pool = [each for each in pool if each.outcome is strongest]
    pool = _preferring(pool, lambda each: each.outcome is Outcome.NONE or not each.is_variant)
    pool = _preferring(pool, lambda each: not each.has_few_levels)
    if len(pool) <= _MOST_COMPARED:
        pool = _preferring(pool, lambda each: not any(_is_worked_out_from(each, other) for other in pool))
    return (pool[0] if _outcome_comes_first(pool, usable) else pool[-1]).name


def _is_one_of_the_inputs(candidate: Candidate, pool: list[Candidate]) -> bool:
    """Several scores before a last column that is itself named like an outcome are what predicts it."""
    last = pool[-1]
    if candidate.outcome is not Outcome.LIKELY or last.outcome is not Outcome.POSSIBLE:
        return False
    return sum(1 for each in pool if each.outcome is Outcome.LIKELY) > 1


def _is_an_axis(candidate: Candidate) -> bool:
    return candidate.words in (["x"], ["y"], ["z"])


def _y_is_an_axis(pool: list[Candidate]) -> bool:
    has_x = any(each.words == ["x"] for each in pool)
    return has_x and any(Outcome.LIKELY <= each.outcome < Outcome.DECLARED for each in pool)


def _outcome_comes_first(pool: list[Candidate], usable: list[Candidate]) -> bool:
    """A table puts its outcome last or first. If what comes last is plainly no outcome, it is first."""
    is_last = pool[-1] is usable[-1]
    is_first = pool[0] is usable[0]
    return is_first and not is_last


def _predictor(others: list[Candidate], response: Candidate) -> str:
    others = _preferring(others, lambda each: _covers(each, response))
    others = _preferring(others, lambda each: not (each.is_constant or each.is_identifier))
    if series := [each for each in others if _runs_along_the_table(each)]:
        return max(series, key=lambda each: len(each.distinct)).name
    if sum(1 for each in others if _is_an_axis(each)) == 3:
        others = _preferring(others, lambda each: not _is_an_axis(each))
    others = _preferring(others, lambda each: not is_near_copy(each, response))
    others = _preferring(others, lambda each: each.words[:1] == ["x"] and response.words[:1] == ["y"])
    return max(others, key=lambda each: _promise(each, response)).name


def _covers(candidate: Candidate, response: Candidate) -> bool:
    beside_response = candidate.values[~np.isnan(response.values)]
    return bool(np.count_nonzero(~np.isnan(beside_response)) >= 0.8 * len(beside_response))


def _runs_along_the_table(candidate: Candidate) -> bool:
    """A time series has a row for each moment. Where many rows share a year, the year is one cause among others."""
    has_a_row_each = len(candidate.distinct) >= len(candidate.present) / 2
    return candidate.is_time and has_a_row_each and candidate.is_in_order


def _promise(candidate: Candidate, response: Candidate) -> float:
    """The correlation, weighted by how likely a person is to want such a column along the axis."""
    strength = float(np.nan_to_num(abs(correlation(candidate.values, response.values))))
    if candidate.is_time or candidate.is_cause:
        strength *= 1.3
    if candidate.is_time:  # where nothing correlates, time is the thing to show
        strength = max(strength, 0.25)
    if candidate.is_yes_or_no:
        strength *= 0.25
    elif candidate.has_few_levels and not (candidate.is_time or candidate.is_cause):
        strength *= 0.8
    return strength * 1.2 if candidate.is_set_by_hand else strength


def is_near_copy(candidate: Candidate, response: Candidate) -> bool:
    """The response again: measured twice, rescaled, or under a sister name. Predicting it from that says nothing."""
    if candidate.is_time or candidate.is_cause:
        return False
    if _is_worked_out_from(candidate, response) or _is_worked_out_from(response, candidate):
        return True
    r = abs(correlation(candidate.values, response.values))
    if _SHARE_PRICES & set(candidate.words) and r > 0.9:
        return True
    first, second = sorted((_stem(candidate), _stem(response)), key=len)
    are_sisters = first == second or (len(first) > 3 and first in second and r > 0.9)
    share_a_unit = bool(_unit(candidate)) and _unit(candidate) == _unit(response)
    return are_sisters or (share_a_unit and r > 0.98)


def _is_worked_out_from(derived: Candidate, source: Candidate) -> bool:
    """A logarithm or a square of another column, or a later column in other units."""
    if derived is source or len(source.distinct) < 5 or source.is_evenly_spaced:
        return False
    with np.errstate(all="ignore"):
        forms = [np.log(np.where(source.values > 0, source.values, np.nan))]
        if derived.position > source.position:
            forms += [source.values, source.values**2]
    return any(abs(correlation(derived.values, form)) > 0.99999 for form in forms)


def _stem(candidate: Candidate) -> str:
    return "".join(word for word in candidate.words if not word.isdigit())


def _unit(candidate: Candidate) -> str:
    in_brackets = re.search(r"[(\[](.*)[)\]]", candidate.name)
    return in_brackets[1] if in_brackets else candidate.column.notation.unit


def _preferring(pool: list[Candidate], is_wanted: Callable[[Candidate], bool]) -> list[Candidate]:
    return [each for each in pool if is_wanted(each)] or pool
