"""The search for a better model of a series: logs, a bend, a season and recency weights, judged by backtests."""

from __future__ import annotations

import itertools
import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.learn import learn_design
from slr_desktop.analysis.improve.columns import response_scales
from slr_desktop.analysis.improve.step import START_WORDS, Step
from slr_desktop.analysis.statistics.later_rows import backtest_of, judged_misses, own_backtest
from slr_desktop.analysis.statistics.series import Series, series
from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.model.basis import Basis
from slr_desktop.model.checking.backtest import Backtest, Schedule
from slr_desktop.model.least_squares import RedundantColumn, solve
from slr_desktop.model.methods.ordinary import LeastSquares
from slr_desktop.model.summary import summarise
from slr_desktop.project.guessing.time_column import holds_calendar_years
from slr_desktop.project.model import Model, Recency
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.project.terms.season import Period, Season
from slr_desktop.support.arrays import Floats, Mask
from slr_desktop.support.errors import Refusal

_FEWEST_ROWS = 10
_CHOOSING_SHARE = 0.75  # of the rows, before which no choice is scored
_HALF_LIVES = [1, 2, 4, 8, *(first * 10**power for power in range(7) for first in (15, 30, 60))]
_MOST_HALF_LIVES = 8
# A season needs periods from this short to this long, and rows that span so much.
_SEASONS = {
    Period.QUARTER: (80 * DAY, 200 * DAY, 730 * DAY),
    Period.MONTH: (0, 79 * DAY, 730 * DAY),
    Period.WEEKDAY: (0, 4 * DAY, 21 * DAY),
    Period.HOUR: (0, DAY / 2, 3 * DAY),
}


@dataclass(frozen=True)
class _Handicaps:
    """By what factor each addition must cut the error."""

    any_change: float
    log: float
    bend: float
    season: float
    recency: float


# Where some equation leaves only noise, it is the answer. Where none does, a bend seldom carries on into the future,
# and weights for recent rows get the benefit of the doubt.
_STEADY = _Handicaps(any_change=1.1, log=1.1, bend=1.15, season=1.05, recency=1.25)
_WANDERING = _Handicaps(any_change=1.02, log=1.05, bend=2, season=1.03, recency=0.95)


@dataclass(frozen=True)
class _Choice:
    log: bool
    trend: Numeric
    season: Season | None
    recency: Recency | None

    def applied_to(self, model: Model) -> Model:
        shaped = model.with_factor(self.trend)
        if self.season != model.season:
            shaped = shaped.with_season(self.season)
        return replace(shaped, response=replace(model.response, log=self.log), recency=self.recency)

    def handicap(self, handicaps: _Handicaps) -> float:
        factor = 1.0
        if self.log:
            factor *= handicaps.log
        if self.trend.log or self.trend.degree > 1:
            factor *= handicaps.bend
        if self.season:
            factor *= handicaps.season
        if self.recency:
            factor *= handicaps.recency
        return factor

    def moves_towards(self, goal: _Choice) -> list[_Choice]:
        """Each takes one thing over from the goal."""
        moves = [
            replace(self, log=goal.log),
            replace(self, trend=goal.trend),
            replace(self, season=goal.season),
            replace(self, recency=goal.recency),
        ]
        return [each for each in moves if each != self]


@dataclass(frozen=True, eq=False)
class _Tried:
    backtest: Backtest
    misses: Floats


@derived
def series_search(analysis: Analysis) -> SeriesSearch | None:
    """None for what is no series."""
    found, tested = series(analysis), own_backtest(analysis)
    return SeriesSearch(analysis, found, tested.schedule) if found and tested else None


class SeriesSearch:
    def __init__(self, analysis: Analysis, found: Series, schedule: Schedule) -> None:
        self._analysis, self._series, self._schedule = analysis, found, schedule
        self._time = replace(analysis.design.predictors[found.predictor], cadence=found.cadence)
        self._tried: dict[_Choice, _Tried | None] = {}
        model = analysis.model
        trend = next(each for each in model.numerics if each.column == self._time.name)
        self._present = _Choice(model.response.log, trend, model.season, model.recency)

    def steps(self) -> list[Step]:
        """From the model as it stands to the best. Errors are those of backtests."""
        model, judged = self._analysis.model, self._judged
        choice, best = self._present, self._best(len(self._schedule.rows))
        steps = [Step(START_WORDS, model, self._error(choice, judged))]
        while choice != best:
            move = min(choice.moves_towards(best), key=lambda each: self._error(each, judged))
            steps.append(Step(self._words(choice, move), move.applied_to(model), self._error(move, judged)))
            choice = move
        return steps

    def unseen_errors(self) -> tuple[float, float]:
        """At each of the later cuts the search is run afresh on the rows before it, and scored on those after."""
        cuts = self._schedule.cuts
        later = cuts[self._schedule.rows[cuts] >= _CHOOSING_SHARE * len(self._series.order)]
        errors, amounts = [], []
        if not len(later):
            later = cuts[-1:]
        for cut in later.tolist():
            unseen = self._judged & (cuts == cut)[:, None]
            if unseen.any():
                errors.append([self._error(choice, unseen) for choice in (self._present, self._best(cut))])
                amounts.append(self._schedule.counts @ unseen.any(axis=0))
        before, after = np.average(errors, axis=0, weights=amounts) if errors else (math.inf, math.inf)
        return float(before), float(after)

    def _best(self, known: int) -> _Choice:
        """Going by the first `known` rows of the schedule."""
        judged = self._judged & (np.arange(len(self._schedule.rows)) < known)
        if known < _FEWEST_ROWS or not judged.any() or self._analysis.is_perfect:
            return self._present
        errors = {choice: self._error(choice, judged) for choice in self._candidates}
        steady = [choice for choice in errors if choice.recency is None]
        likeliest = min(steady, key=lambda choice: errors[choice] * choice.handicap(_STEADY), default=None)
        tried = self._try(likeliest) if likeliest else None
        handicaps = _STEADY if tried and not tried.backtest.wanders(known) else _WANDERING
        scores = {choice: error * choice.handicap(handicaps) for choice, error in errors.items()}
        best = min(scores, key=scores.__getitem__)
        wanted = handicaps.any_change
        if handicaps is _STEADY:  # the fewer the rows that judge, the more of a gain is luck
            wanted = max(wanted, 1 + 1 / math.sqrt(np.count_nonzero(judged.any(axis=0))))
        return best if errors[best] * wanted < errors[self._present] else self._present

    @cached_property
    def _candidates(self) -> list[_Choice]:
        """Those that can forecast most of what the present model can."""
        time, scales = self._time, sorted(response_scales(self._analysis, self._series.rows.y))
        counts_years = holds_calendar_years(self._analysis.project.full_table[time.name])
        line = Numeric(time.name)
        bends = [replace(line, degree=2)]
        if time.kind is Kind.NUMBER and time.low > 0 and not counts_years:
            bends.append(replace(line, log=True))
        trends = [(trend, None) for trend in (line, *bends)] + [(line, recency) for recency in self._recencies()]
        combinations = itertools.product(scales, trends, [None, *self._seasons()])
        choices = [_Choice(log, trend, season, recency) for log, (trend, recency), season in combinations]
        wanted = self._reach(self._present).sum() / 3
        return [each for each in dict.fromkeys([self._present, *choices]) if self._reach(each).sum() >= wanted]

    def _recencies(self) -> list[Recency]:
        if not isinstance(self._analysis.model.method, LeastSquares):
            return []
        periods = (self._time.high - self._time.low) / self._series.cadence.length
        half_lives = [each for each in _HALF_LIVES if each <= periods / 3]
        return [Recency(self._time.name, each) for each in half_lives[-_MOST_HALF_LIVES:]]

    def _seasons(self) -> list[Season]:
        length, span = self._series.cadence.length, self._time.high - self._time.low
        return [
            Season(self._time.name, period)
            for period, (shortest, longest, needed) in _SEASONS.items()
            if self._time.kind is Kind.DATE and shortest <= length <= longest and span + length >= 0.99 * needed
        ]

    @cached_property
    def _judged(self) -> Mask:
        """The forecasts that every candidate makes."""
        judged: Mask = np.logical_and.reduce([self._reach(choice) for choice in self._candidates])
        return judged if judged.any() else self._reach(self._present)

    def _reach(self, choice: _Choice) -> Mask:
        """The forecasts that it makes."""
        if (tried := self._try(choice)) is None:
            return np.zeros((len(self._schedule.cuts), len(self._schedule.rows)), bool)
        return ~np.isnan(tried.misses)

    def _error(self, choice: _Choice, judged: Mask) -> float:
        tried, made = self._try(choice), judged & self._reach(choice)
        if tried is None or not made.any():
            return math.inf
        return self._schedule.mean_size(tried.misses, made)

    def _try(self, choice: _Choice) -> _Tried | None:
        if choice not in self._tried:
            old, model = self._analysis.design, choice.applied_to(self._analysis.model)
            predictors = [self._time if each.name == self._time.name else each for each in old.predictors]
            rows = self._series.rows[self._series.order[self._schedule.rows]]
            try:
                design = learn_design(model, predictors, old.response, old.weight, rows)
                sample = design.sample(rows)
                solve(summarise(Basis.suited_to(sample, design.columns), sample))
            except (Refusal, RedundantColumn):
                self._tried[choice] = None
            else:
                tested = backtest_of(self._analysis, design, self._series, self._schedule)
                self._tried[choice] = _Tried(tested, judged_misses(design, tested))
        return self._tried[choice]

    def _words(self, earlier: _Choice, choice: _Choice) -> str:
        response, time = self._analysis.design.response.name, self._time.name
        if choice.log != earlier.log:
            return f"Take the log of {response}" if choice.log else f"Use {response} itself, not its log"
        if choice.season != earlier.season:
            return f"Add a level for each {choice.season.period}" if choice.season else "Drop the season"
        if choice.recency != earlier.recency:
            if choice.recency is None:
                return "Weigh all rows alike"
            every = self._series.cadence.in_words(choice.recency.half_life)
            return f"Favour recent rows: halve the weight every {every} into the past"
        if choice.trend.log:
            return f"Take the log of {time}"
        return f"Let the trend bend, with {time}²" if choice.trend.degree == 2 else "Keep the trend straight"
