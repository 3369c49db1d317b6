"""The one pure function from a project to an analysis."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from slr_desktop.analysis.design import refusals
from slr_desktop.analysis.design.design import Design
from slr_desktop.analysis.design.prepare import Prepared, prepare
from slr_desktop.analysis.remedy import Fixable, by_method_options
from slr_desktop.model import uncertainty
from slr_desktop.model.basis import Basis
from slr_desktop.model.checking.influence import residuals_and_leverages
from slr_desktop.model.checking.metrics import Metrics, score
from slr_desktop.model.descent_path import Descent, round_down
from slr_desktop.model.descent_steps import TooMuchWork
from slr_desktop.model.fit import Fit
from slr_desktop.model.least_squares import RedundantColumn
from slr_desktop.model.methods.method import Fitted, Inference
from slr_desktop.project.model import Model
from slr_desktop.project.project import Project
from slr_desktop.support.formatting import count, number

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class Analysis:
    project: Project
    data: Prepared
    fitted: Fitted  # by the chosen method
    train: Metrics
    test: Metrics | None
    derived: dict[object, Any] = field(default_factory=dict)

    @property
    def model(self) -> Model:
        return self.project.model

    @property
    def design(self) -> Design:
        return self.data.design

    @property
    def fit(self) -> Fit:
        return self.fitted.fit

    @property
    def inference(self) -> Inference | None:
        return self.fitted.inference

    @property
    def descent(self) -> Descent | None:
        return self.fitted.descent

    @property
    def is_finished(self) -> bool:
        return self.descent is None or self.descent.converged

    @property
    def is_perfect(self) -> bool:
        """Whether every fitted row lies on the fit."""
        return self.fit.is_perfect and self.fitted.shares is None

    @property
    def has_residuals_to_check(self) -> bool:
        is_exact_for_most = self.fitted.shares is not None and self.inference is None
        is_near_enough = self.descent is None or self.descent.is_within_a_hair
        return is_near_enough and not (self.is_perfect or is_exact_for_most) and self.fit.degrees_of_freedom > 0


class Diverged(Fixable):
    """There is no fit to report, but `analysis` holds the run, so that it can be watched."""

    def __init__(self, analysis: Analysis, descent: Descent) -> None:
        remedies = [by_method_options("Choose the rate for me", learning_rate=None)]
        if not descent.scaling:
            remedies.append(by_method_options("Turn scaling on", scaling=True, learning_rate=None))
        limit = "The largest stable rate here is"
        if descent.plan.batch_size:
            limit = "Batches of this size are stable at rates below about"
        stable_rate = round_down(descent.stable_below * 0.9999, 3)  # the limit itself is not stable
        super().__init__(
            f"Gradient descent diverges at a learning rate of {number(descent.learning_rate)}: each step overshoots "
            f"more than the last. {limit} {number(stable_rate)}.",
            *remedies,
        )
        self.analysis = analysis


def analyse(project: Project) -> Analysis:
    data = prepare(project)
    basis = Basis.suited_to(data.train, data.design.columns)
    try:
        fitted = project.model.method.fit(basis, data.train, project.rows.split.seed)
    except TooMuchWork as error:
        raise _too_much_work(error, len(data.train)) from error
    except RedundantColumn as error:
        raise refusals.redundancy(project, data.design, error) from error
    if data.design.recent_by and fitted.inference:
        fitted = replace(fitted, inference=_recency_inference(fitted.fit, data))
    scored = partial(score, fitted.fit.basis, fitted.fit.coefficients, log_response=data.design.response.logged)
    analysis = Analysis(project, data, fitted, scored(data.train), None if data.test is None else scored(data.test))
    if fitted.descent and fitted.descent.diverged:
        raise Diverged(analysis, fitted.descent)
    return analysis


def _too_much_work(error: TooMuchWork, rows: int) -> Fixable:
    whole = by_method_options("Use all rows in each step", batch_size=None)
    if most := error.most_epochs:
        fewer = by_method_options(f"Run {count(most, 'epoch')}", epochs=most)
        text = f"In batches of this size, {count(rows, 'row')} can be gone through {count(most, 'time')} at most."
        return Fixable(f"That run would take too long. {text}", fewer, whole)
    larger = by_method_options(f"Use batches of {error.larger_batch:,}", batch_size=error.larger_batch, epochs=None)
    return Fixable(f"In batches so small, even one epoch over {count(rows, 'row')} would take too long.", larger, whole)


def _recency_inference(fit: Fit, data: Prepared) -> Inference | None:
    """An old row weighs less without being less precise, so the usual errors would be far too small."""
    recent = data.design.recency_weights(data.fitted_rows.predictors)
    _, leverages = residuals_and_leverages(fit, data.train)
    assert recent is not None
    if (spare_weight := float(recent @ (1 - leverages))) <= 0:
        return None
    root, scatter = uncertainty.hc3_root(fit, data.train), math.sqrt(fit.rss / spare_weight)
    # HC3 is undefined where one row alone decides a coefficient. Weights taken as counts then err on the wide side.
    return Inference(scatter * fit.inverse_triangle() if math.isnan(root[0, 0]) else root, scatter)


def derived(compute: Callable[[Analysis], Value]) -> Callable[[Analysis], Value]:
    """Compute something once for each analysis, however many threads ask. It must not use the typed inputs."""

    @wraps(compute)
    def once(analysis: Analysis) -> Value:
        with analysis.derived.setdefault((compute, Lock), Lock()):
            if compute not in analysis.derived:
                analysis.derived[compute] = compute(analysis)
        value: Value = analysis.derived[compute]
        return value

    return once


def until_retyped(compute: Callable[[Analysis], Value]) -> Callable[[Analysis], Value]:
    """As `derived`, for what does use the typed inputs: typing makes a new analysis of the same fit."""
    known: WeakKeyDictionary[Analysis, Value] = WeakKeyDictionary()

    @wraps(compute)
    def once(analysis: Analysis) -> Value:
        if analysis not in known:
            known[analysis] = compute(analysis)
        return known[analysis]

    return once
