"""The pictures of a gradient descent run."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.model.descent_path import (
    A_HAIR,
    EPOCHS_KEPT_IN_FULL,
    Descent,
    Plan,
    descend,
    has_a_surface,
    round_down,
)
from slr_desktop.model.summary import squared_error, summarise
from slr_desktop.results.charts.chart import GROUP_INKS, Axis, Box, Chart, Curve, Marker, Overlay, guide
from slr_desktop.support.arrays import Floats
from slr_desktop.support.formatting import number

_CONTOURS, _MOST_DOTS = 9, 40
_DIVERGING_STEPS_IN_VIEW = 8
_TIMES_AS_LONG = 20  # beside a run so much longer, another would be squeezed against the axis

# Each with its name, its ink and its rate as a share of the largest that is stable.
_RIVALS = (("too small", "guide", 0.003), ("good", "solution", 0.3), ("too large", "error", 1.15))


class NamedRun(NamedTuple):
    label: str
    ink: str
    descent: Descent


@dataclass(frozen=True, eq=False)
class Animation:
    chart: Chart
    at_step: Callable[[int], list[Overlay]]

    def frame(self, step: int) -> Chart:
        return self.chart.with_overlays(*self.at_step(step))


@derived
def losses_on_test_rows(analysis: Analysis) -> Floats | None:
    """At each recorded step, from one summary of the test rows."""
    test, descent = analysis.data.test, analysis.descent
    if test is None or descent is None:
        return None
    return squared_error(summarise(analysis.fit.basis, test), descent.coefficients) / len(test)


def loss_animation(analysis: Analysis, descent: Descent, *, log_scale: bool = True, rivals: bool = False) -> Animation:
    own = NamedRun(f"yours {number(descent.learning_rate, 2)}" if rivals else "train", "train", descent)
    others = _rival_runs(analysis, descent) if rivals else []
    chart = runs_chart("Loss", [*others, own], log_scale=log_scale)
    followed = [each for each in chart.overlays[-1:] if isinstance(each, Curve)]
    if (test := losses_on_test_rows(analysis)) is not None and not rivals:
        tested = Curve(followed[0].x, _on_scale(test, descent, log_scale), "test", "test", 1.5)
        view = Box.enclosing([chart.view, Box.around(tested.x, tested.y)])
        chart = replace(chart, view=view).with_overlays(tested)
        followed.append(tested)
    return Animation(chart, lambda step: [Marker(each.x[step], each.y[step], each.ink, "o") for each in followed])


def runs_chart(title: str, runs: Sequence[NamedRun], *, log_scale: bool = True, to_the_end: bool = True) -> Chart:
    """Loss against epoch. Among other runs, one that diverges leaves by the top."""
    descents = [each.descent for each in runs]
    settling = [run for run in descents if not run.diverged]
    lengths = [run.epochs[-1] if to_the_end else _while_it_falls(run) for run in settling] or [1]
    # A run that goes on for long does all its visible work in the first few epochs.
    is_long = bool(max(lengths) > min(EPOCHS_KEPT_IN_FULL, _TIMES_AS_LONG * min(lengths)))
    before_the_first = 0.5 / max(run.steps_per_epoch for run in descents)
    curves = []
    for label, ink, run in runs:
        epochs = np.maximum(run.epochs, before_the_first) if is_long else run.epochs
        has_dots = len(epochs) <= _MOST_DOTS
        curves.append(Curve(epochs, _on_scale(run.loss, run, log_scale), ink, label, 1.5, has_dots=has_dots))
    boxes = [Box.around(curve.x, curve.y) for curve in curves]
    stable = [box for box, run in zip(boxes, descents, strict=True) if not run.diverged]
    view = Box.enclosing(stable or boxes)
    if view and stable:
        view = replace(view, right=max(lengths))
    if view and 0 < len(stable) < len(runs):
        view = replace(view, top=view.top * (30 if log_scale else 2))
    epoch_axis = Axis("epoch", is_whole=bool(max(lengths) >= 1), is_log=is_long)
    return Chart(title, epoch_axis, Axis("MSE", is_log=log_scale), view, overlays=tuple(curves))


def path_animation(analysis: Analysis, descent: Descent) -> Animation:
    return _surface(descent) if has_a_surface(analysis.fit.basis) else _coefficient_paths(analysis, descent)


def _while_it_falls(run: Descent) -> float:
    """The epochs worth seeing. Most of a run is spent on digits that no chart shows."""
    arrived = np.flatnonzero(run.loss <= (1 + A_HAIR) * run.loss[-1])[0]
    return float(min(max(1.2 * run.epochs[arrived], 10), run.epochs[-1]))


def _on_scale(loss: Floats, run: Descent, log_scale: bool) -> Floats:
    return np.maximum(loss, 1e-20 * (run.loss[0] or 1)) if log_scale else loss


def _surface(descent: Descent) -> Animation:
    """The loss is quadratic, so its contours are exact ellipses about the best weights."""
    surface, view = descent.surface, _surface_view(descent)
    corners = np.array([[x, y] for x in (view.left, view.right) for y in (view.bottom, view.top)])
    radii = math.sqrt(surface.excess_loss(corners).max()) * (np.arange(1, _CONTOURS + 1) / _CONTOURS) ** 1.5
    angles = np.append(np.linspace(0, 2 * np.pi, 90), np.nan)
    ring = np.linalg.inv(surface.root) @ np.array([np.cos(angles), np.sin(angles)])
    x, y = (best + np.outer(radii, offsets).ravel() for best, offsets in zip(surface.best, ring, strict=True))
    suffix = " (scaled)" if descent.scaling else ""
    intercepts, slopes = descent.weights.T
    overlays = (
        Curve(x, y, "guide", width=1),
        Marker(surface.best[0], surface.best[1], "text", "+", "best"),
        Marker(intercepts[0], slopes[0], "own", "d", "start"),
    )
    chart = Chart("Cost surface", Axis(f"intercept{suffix}"), Axis(f"slope{suffix}"), view, overlays=overlays)

    def walked(step: int) -> list[Overlay]:
        so_far = slice(step + 1)
        return [
            Curve(intercepts[so_far], slopes[so_far], "error", "path", 1, has_dots=True),
            Marker(intercepts[step], slopes[step], "error", "o"),
        ]

    return Animation(chart, walked)


def _surface_view(descent: Descent) -> Box:
    """It takes in zero as well as the path, so that it holds still while other starts are picked."""
    surface, path = descent.surface, descent.weights
    seen = np.vstack([path[:_DIVERGING_STEPS_IN_VIEW] if descent.diverged else path, np.zeros(2)])
    reach = np.abs(seen - surface.best).max(axis=0)
    # Scaled, both axes get one range so that a round bowl looks round. Raw, each gets room to show the valley.
    from_zero = math.sqrt(max(float(surface.excess_loss(np.zeros(2))), 1e-300))
    across = from_zero / np.linalg.norm(surface.root, axis=0)
    reach = np.full(2, reach.max() or 1) if descent.scaling else np.maximum(reach, across)
    low, high = surface.best - 1.05 * reach, surface.best + 1.05 * reach
    return Box(low[0], high[0], low[1], high[1])


def _coefficient_paths(analysis: Analysis, descent: Descent) -> Animation:
    epochs, best = descent.epochs, descent.surface.best
    if descent.scaling and descent.plan.batch_size:  # as a share of a coefficient near zero, any jitter would be vast
        paths, targets, axis = descent.weights, best, Axis("coefficient (scaled)")
    else:
        paths, targets = descent.weights / np.where(best == 0, 1, best), np.ones(1)
        axis = Axis("share of the best value")
    names = zip(analysis.design.column_names, GROUP_INKS, strict=False)
    curves = [Curve(epochs, paths[:, index], ink, name, 1.5) for index, (name, ink) in enumerate(names)]
    guides = [guide([0, epochs[-1]], [target] * 2) for target in targets[: len(curves)]]
    reach = np.abs(targets).max()
    seen = np.append(paths.clip(-3 * reach, 4 * reach), targets)
    title = f"Coefficients: the first {len(curves)}" if len(curves) < analysis.fit.basis.size else "Coefficients"
    view = Box(0, epochs[-1], seen.min(), seen.max())
    chart = Chart(title, Axis("epoch"), axis, view, overlays=(*guides, *curves))
    return Animation(chart, lambda step: [Marker(epochs[step], each.y[step], each.ink, "o") for each in curves])


def _rival_runs(analysis: Analysis, descent: Descent) -> list[NamedRun]:
    """Each takes all the rows in a step."""
    epochs = int(np.clip(descent.epochs_run, 30, EPOCHS_KEPT_IN_FULL))
    limit = 1 / np.linalg.norm(descent.surface.root, 2) ** 2
    runs = []
    for name, ink, share in _RIVALS:
        plan = Plan(round_down(share * float(limit)), epochs, descent.scaling, start=descent.plan.start)
        rival = descend(descent.target, analysis.data.train, plan)
        runs.append(NamedRun(f"{name} {number(plan.rate, 2)}", ink, rival))
    return runs
