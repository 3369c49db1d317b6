"""The best model from the same inputs, and the best with more columns."""

from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from slr_desktop.analysis.analyse import Analysis, analyse, derived
from slr_desktop.analysis.improve.columns import Obstacle, Usable
from slr_desktop.analysis.improve.sample import miss_of
from slr_desktop.analysis.improve.searcher import FEWEST_ROWS, Found, Searcher
from slr_desktop.analysis.improve.series import SeriesSearch, series_search
from slr_desktop.analysis.improve.step import Step
from slr_desktop.analysis.improve.suggestion import WORTH_A_CHANGE, Suggestion, is_found_again
from slr_desktop.analysis.statistics.unseen import typical_miss
from slr_desktop.project.edits.improving import search_start, use_model
from slr_desktop.project.guessing.guess import correlation
from slr_desktop.project.model import Model

_HARDLY_GAPPY = 0.95  # the share of rows that stay
_MOST_GAPPY_TRIED = 2
_EXACT = 1e-9  # the share of the response's squares that is left


@dataclass(frozen=True, eq=False)
class Improvement:
    same_inputs: Suggestion | None = None
    more_columns: Suggestion | None = None
    columns: dict[str, Obstacle | None] = field(default_factory=dict)  # each that was looked at
    has_enough_rows: bool = True

    @property
    def suggestions(self) -> list[Suggestion]:
        """The best comes last."""
        return [each for each in (self.same_inputs, self.more_columns) if each]

    @property
    def best(self) -> Suggestion | None:
        return self.more_columns or self.same_inputs

    @property
    def near_copies(self) -> list[str]:
        return [name for name, obstacle in self.columns.items() if obstacle is Obstacle.NEAR_COPY]


@derived
def improvement(analysis: Analysis) -> Improvement:
    return find_improvement(analysis, with_more_columns=True)


@np.errstate(over="ignore", invalid="ignore")  # a wild model is simply a bad one
def find_improvement(analysis: Analysis, *, with_more_columns: bool) -> Improvement:
    in_use, start = analysis.model, search_start(analysis.project)
    if start != in_use:
        analysis = analyse(use_model(analysis.project, start))
    if analysis.fit.rows < FEWEST_ROWS:
        return Improvement(has_enough_rows=False)
    is_truly_exact = analysis.is_perfect and analysis.fit.degrees_of_freedom > 0
    if is_truly_exact or not typical_miss(analysis) > 0:
        return Improvement()
    searcher = Searcher(analysis, in_use)
    same = _from_the_same_inputs(searcher)
    more = _with_more_columns(searcher, same) if with_more_columns else None
    columns = {name: each if isinstance(each, Obstacle) else None for name, each in searcher.columns.items()}
    return Improvement(same, more, columns)


def _from_the_same_inputs(searcher: Searcher) -> Suggestion | None:
    """Backtests choose the trend of a series. Its other predictors, or a very short one, need the usual search."""
    in_time = series_search(searcher.analysis)
    by_backtests = _from_backtests(searcher.analysis, in_time, searcher.in_use) if in_time else None
    if by_backtests and len(searcher.start.predictors) == 1:
        return by_backtests
    usual = searcher.suggest(searcher.find([each for each in searcher.usable() if each.name in searcher.start.factors]))
    return min(filter(None, [by_backtests, usual]), key=lambda each: each.error, default=None)


def _from_backtests(analysis: Analysis, search: SeriesSearch, in_use: Model) -> Suggestion | None:
    start, *changes = search.steps()
    if not changes:
        return None
    is_known = is_found_again(changes[-1].model, in_use)
    flattery = in_use.flattery if is_known else _flattery_of(search, start, changes[-1])
    error_of, error_before = partial(miss_of, sample=analysis.project), typical_miss(analysis)
    *on_the_way, last = (replace(step, model=replace(step.model, flattery=flattery)) for step in changes)
    error = error_of(last.model)
    if not error < error_before:
        return None

    def trace() -> list[Step]:
        scored = [replace(step, error=error_of(step.model)) for step in on_the_way]
        return [replace(start, error=error_before), *scored, replace(last, error=error)]

    return Suggestion(last.model, error, error_before, error_of, trace)


def _flattery_of(search: SeriesSearch, start: Step, last: Step) -> float:
    """The share of the error that blind searches left, over the share that this one seems to leave."""
    before, after = search.unseen_errors()
    seeming_share = last.error / start.error
    if before > 0 and seeming_share > 0:
        return max(after / before / seeming_share, 1)
    return 1


def _with_more_columns(searcher: Searcher, same: Suggestion | None) -> Suggestion | None:
    if all(each.name in searcher.start.factors for each in searcher.usable()):
        return None
    found = _best_found(searcher)
    while found and found.fit.unexplained < _EXACT:
        doubted = [name for name in _added(searcher, found) if name not in searcher.analysis.project.search.allowed]
        if not doubted:
            break
        searcher.columns.update(dict.fromkeys(doubted, Obstacle.NEAR_COPY))  # the response is worked out from them
        found = _best_found(searcher)
    if not found or not _added(searcher, found):
        return None
    more = searcher.suggest(found)
    is_better = more and (not same or more.share_left < same.share_left * WORTH_A_CHANGE)
    return more if is_better else None


def _added(searcher: Searcher, found: Found) -> list[str]:
    return [name for name in found.model.predictors if name not in searcher.start.factors]


def _best_found(searcher: Searcher) -> Found | None:
    """A column with many gaps must cut the error by more than the share of the rows that it costs."""
    filled: list[Usable] = []
    gappy: list[Usable] = []
    for column in sorted(searcher.usable(), key=lambda each: np.count_nonzero(np.isnan(each.values))):
        is_filled = not np.isnan(column.values).any() or searcher.complete([*filled, column]).mean() >= _HARDLY_GAPPY
        if is_filled:
            filled.append(column)
        else:
            gappy.append(column)
    best = searcher.find(filled)
    for column in _most_promising(gappy, best):
        rival = searcher.find([*(best.columns if best else filled), column])
        if rival and column.name in rival.model.factors and (best is None or _is_worth_its_gaps(rival, best)):
            best = rival
    return best


def _most_promising(gappy: list[Usable], best: Found | None) -> list[Usable]:
    if best is None or len(gappy) <= _MOST_GAPPY_TRIED:
        return gappy[:_MOST_GAPPY_TRIED]

    def promise(column: Usable) -> float:
        values, residuals = column.values[best.rows], best.fit.residuals
        known = ~np.isnan(values)
        if column.is_category:  # each category stands for the mean miss of its rows
            codes = values[known].astype(int)
            values = values.copy()
            values[known] = (np.bincount(codes, residuals[known]) / np.maximum(np.bincount(codes), 1))[codes]
        return float(np.nan_to_num(correlation(values, residuals)) ** 2 * known.mean())

    return sorted(gappy, key=promise, reverse=True)[:_MOST_GAPPY_TRIED]


def _is_worth_its_gaps(rival: Found, best: Found) -> bool:
    on_the_same_rows = best.fit.left_out_misses[np.isin(best.rows, rival.rows)].mean()
    return bool(rival.fit.error / on_the_same_rows < len(rival.rows) / len(best.rows))
