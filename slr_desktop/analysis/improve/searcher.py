"""Runs the search on a sample of the fitted rows, and holds what it finds to the start on the same rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.chosen_rows import chosen_rows
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.improve import path
from slr_desktop.analysis.improve.columns import Obstacle, Usable, examine, response_scales, searched_names
from slr_desktop.analysis.improve.forms import Forms
from slr_desktop.analysis.improve.sample import miss_of, sample_of
from slr_desktop.analysis.improve.step import START_WORDS, Step
from slr_desktop.analysis.improve.suggestion import WORTH_A_CHANGE, Suggestion, is_found_again
from slr_desktop.analysis.statistics.checks import table_rows
from slr_desktop.analysis.statistics.series import series
from slr_desktop.analysis.statistics.unseen import typical_miss
from slr_desktop.model.checking.split import latest_rows
from slr_desktop.model.methods.ordinary import LeastSquares
from slr_desktop.model.search.flattery import flattery, random_judges
from slr_desktop.model.search.pool import Pool, PooledFit
from slr_desktop.model.search.problem import Problem
from slr_desktop.model.search.stepwise import search
from slr_desktop.project.edits.improving import use_model
from slr_desktop.project.model import Model
from slr_desktop.support.arrays import Ints, Mask, spread_rows
from slr_desktop.support.errors import Refusal

FEWEST_ROWS = 8
_SAMPLE_CELLS, _FEWEST_SAMPLED, _MOST_SAMPLED = 300_000, 2000, 20_000
_LEAST_SPAN_OF_THE_RESPONSE = 1.2
_JUDGING_PERCENT = 25  # of a series: its latest rows


@dataclass(frozen=True, eq=False)
class Found:
    columns: Sequence[Usable]  # that the search could choose from
    rows: Ints  # of the sample
    forms: Forms
    fit: PooledFit
    model: Model


class Searcher:
    def __init__(self, analysis: Analysis, in_use: Model) -> None:
        """`analysis` is of the start, from which earlier steps may have led to the model `in_use`."""
        self.analysis, self.start, self.in_use = analysis, analysis.model, in_use
        names = [*self.start.columns, *searched_names(analysis.project)]
        most = min(max(_SAMPLE_CELLS // len(set(names)), _FEWEST_SAMPLED), _MOST_SAMPLED)
        fitted = spread_rows(analysis.fit.rows, most)
        self.table_rows = table_rows(analysis, fitted)
        self.sample = sample_of(analysis.project, names, self.table_rows)
        self.columns = examine(analysis, self.sample)
        self._y = analysis.data.rows.y[self.table_rows]
        weights = analysis.data.train.weights
        self._weights = weights[fitted] if self.start.weights and weights is not None else None
        self._series = series(analysis)

    def usable(self) -> list[Usable]:
        return [each for each in self.columns.values() if not isinstance(each, Obstacle)]

    def complete(self, columns: Sequence[Usable]) -> Mask:
        known = np.ones(len(self._y), bool)
        for column in columns:
            known &= ~np.isnan(column.values)
        return known

    def find(self, columns: Sequence[Usable], among: Mask | None = None) -> Found | None:
        rows = np.flatnonzero(self.complete(columns) if among is None else self.complete(columns) & among)
        if len(rows) < FEWEST_ROWS or np.ptp(self._y[rows]) == 0:
            return None
        forms = Forms.of(columns, rows, self.start, self._series is not None)
        weights = None if self._weights is None else self._weights[rows]
        fit = search(Pool(Problem(forms.forms, self._y[rows], self._scales, weights)))
        return Found(columns, rows, forms, fit, self._model(forms, fit)) if fit.recipe else None

    def suggest(self, found: Found | None) -> Suggestion | None:
        """None unless it is clearly better than the start."""
        if (found := self.clear_of_test_rows(found)) is None or _is_same_equation(found.model, self.start):
            return None
        added = [each for each in found.columns if each.name in found.model.factors]
        is_complete = self.complete(added)
        sample, scale = self.sample, self._scale
        if not is_complete.all():
            sample = sample_of(sample, {*self.start.columns, *found.model.columns}, np.flatnonzero(is_complete))

        def error_of(model: Model) -> float:
            return scale * miss_of(model, sample)

        before = typical_miss(self.analysis) if is_complete.all() else error_of(self.start)
        flattered = error_of(found.model)
        if not flattered < before * WORTH_A_CHANGE:
            return None
        if is_found_again(found.model, self.in_use):
            model = self.in_use
        else:
            model = replace(found.model, flattery=flattery(found.fit, self._judges(found)))
        error = flattered * model.honesty_factor
        if not error < before * _margin(len(found.rows)):
            return None

        def trace() -> list[Step]:
            stages = path.stages(self.start, model, found.forms, found.fit.recipe)
            honest = [each for each in stages if not self._is_tested_by(each)[found.rows].any()]
            return path.steps(Step(START_WORDS, self.start, before), honest, error_of, error)

        gappy = tuple(each.name for each in added if np.isnan(each.values).any())
        return Suggestion(model, error, before, error_of, trace, self._rows_lost(model) if gappy else 0, gappy)

    @cached_property
    def _scale(self) -> float:
        """From a miss in the sample to one in the whole table, so that all agree with the verdict."""
        if len(self._y) == self.analysis.fit.rows:
            return 1
        in_the_sample = miss_of(self.start, self.sample)
        return typical_miss(self.analysis) / in_the_sample if in_the_sample > 0 else math.nan

    @cached_property
    def _scales(self) -> tuple[bool, ...]:
        is_narrow = self._y.max() < _LEAST_SPAN_OF_THE_RESPONSE * self._y.min()
        if is_narrow and not self.start.response.log:
            return (False,)
        return response_scales(self.analysis, self._y)

    def _model(self, forms: Forms, fit: PooledFit) -> Model:
        start = self.start
        robust_errors = isinstance(start.method, LeastSquares) and start.method.robust_errors
        response = replace(start.response, log=fit.logged)
        method = LeastSquares(robust_errors)
        model = replace(start, response=response, terms=(), intercept=True, method=method, recency=None, flattery=None)
        # The predictors that were there stay first, since the first is the one that is drawn and split by.
        places = {name: place for place, name in enumerate(start.predictors)}
        first = sorted(fit.recipe, key=lambda block: (len(block), places.get(forms.factors[block[0]].column, math.inf)))
        for block in first:
            model = forms.with_block(model, block)
        return model

    def _judges(self, found: Found) -> list[Ints]:
        if self._series is None:
            return random_judges(len(found.rows))
        moments = self.analysis.data.rows.predictors[self._series.predictor][self.table_rows[found.rows]]
        return [np.flatnonzero(latest_rows(moments, _JUDGING_PERCENT))]

    def clear_of_test_rows(self, found: Found | None) -> Found | None:
        """Test rows are drawn from the complete rows, so a model with other gaps has other test rows."""
        never_tested = np.ones(len(self._y), bool)
        while found:
            is_tested = self._is_tested_by(found.model)
            if not is_tested[found.rows].any():
                break
            never_tested &= ~is_tested
            found = self.find(found.columns, never_tested)
        return found

    def _is_tested_by(self, model: Model) -> Mask:
        """For each row of the sample. A model that is refused leaves none clear."""
        project = self.analysis.project
        if not project.rows.split.percent or project.test_table is not None:
            return np.zeros(len(self._y), bool)
        try:
            rows, _ = chosen_rows(use_model(project, model))
        except Refusal:
            return np.ones(len(self._y), bool)
        return np.asarray(rows.sets[self.table_rows] == RowSet.TEST)

    def _rows_lost(self, model: Model) -> int:
        rows, _ = chosen_rows(use_model(self.analysis.project, model))
        return int(np.count_nonzero(self.analysis.data.rows.in_use() & ~rows.in_use()))


def _margin(rows: int) -> float:
    """Among few rows, luck alone gains more."""
    return min(WORTH_A_CHANGE, 1 - 2.5 / rows)


def _is_same_equation(found: Model, start: Model) -> bool:
    has_the_same_terms = found.intercept == start.intercept and set(found.terms) == set(start.terms)
    return has_the_same_terms and found.response == start.response and isinstance(start.method, LeastSquares)
