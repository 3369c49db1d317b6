"""Gradient descent on the mean squared error. Over all the rows, an epoch costs the same for any number of them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from slr_desktop.model.basis import Basis
from slr_desktop.model.descent_steps import MiniBatches, Step, WholeBatch
from slr_desktop.model.fit import Fit
from slr_desktop.model.sample import Sample
from slr_desktop.support.arrays import Floats, Ints
from slr_desktop.support.progress import checkpoint

DEFAULT_EPOCH_LIMIT = 200_000
EPOCHS_KEPT_IN_FULL = 1000
_LATER_EPOCH_SPACING = 1.01
# Distances between the fitted values and those of least squares, as shares of the response's spread.
_STOP_WITHIN = 1e-10
_CONVERGED_WITHIN = 1e-6
_DIVERGED_BEYOND = 1e6
_BRISK_EPOCHS = 28
A_HAIR = 1e-3  # of the least loss. The fitted values are then off by 3% of a typical residual


@dataclass(frozen=True)
class Plan:
    """Without a rate a run takes a stable one, and without a number of epochs it goes on until it has arrived."""

    rate: float | None
    epochs: int | None
    scaling: bool
    batch_size: int | None = None
    seed: int = 0
    start: tuple[float, float] | None = None  # an intercept and a slope, in the data's units


@dataclass(frozen=True, eq=False)
class Surface:
    """The loss over the weights w that descent moves: `floor + |root @ (w - best)|²`."""

    root: Floats
    best: Floats
    floor: float
    to_basis: Floats

    def excess_loss(self, weights: Floats) -> Floats:
        # Expanding the square would go negative near the optimum.
        excess: Floats = np.square((weights - self.best) @ self.root.T).sum(axis=-1)
        return excess


@dataclass(frozen=True, eq=False)
class Descent:
    """A run, recorded at a bounded number of its steps. Each array has a row for each of `steps`."""

    target: Fit  # by least squares
    surface: Surface
    plan: Plan  # without a batch size or a start that had no effect
    learning_rate: float
    stable_below: float
    converged: bool
    diverged: bool
    steps_per_epoch: int
    steps: Ints  # how many had been taken
    last_steps: list[Step]  # the one that led to each record, from the second on
    weights: Floats
    coefficients: Floats  # in the basis
    raw: Floats  # in the data's own units
    loss: Floats

    @property
    def scaling(self) -> bool:
        return self.plan.scaling

    @property
    def epochs(self) -> Floats:
        return self.steps / self.steps_per_epoch

    @property
    def epochs_run(self) -> int:
        """Counting one that was broken off."""
        return math.ceil(float(self.epochs[-1]))

    @property
    def is_within_a_hair(self) -> bool:
        is_near_the_floor = bool(self.loss[-1] <= (1 + A_HAIR) * self.surface.floor)
        return self.converged or (is_near_the_floor and not self.diverged)

    def fit_at(self, record: int) -> Fit:
        return replace(self.target, coefficients=self.coefficients[record], raw=self.raw[record])

    def line_of(self, weights: Floats) -> Floats:
        """The coefficients, in the data's units, at a place on the surface."""
        return _in_own_units(weights, self.target.basis, self.surface, self.scaling)


def has_a_surface(basis: Basis) -> bool:
    """Whether there are just an intercept and a slope, so that the loss can be drawn and a start picked on it."""
    return basis.size == 2 and basis.intercept


def descend(exact: Fit, sample: Sample, plan: Plan) -> Descent:
    """`exact` supplies the rows' summary, and the target by which convergence is judged. Raises TooMuchWork."""
    run = _run(exact, sample, plan, is_brisk=True)
    is_left_to_us = plan.rate is None and plan.epochs is None
    if run.plan.batch_size and is_left_to_us and not run.is_within_a_hair:
        return _run(exact, sample, plan, is_brisk=False)
    return run


def _run(exact: Fit, sample: Sample, plan: Plan, *, is_brisk: bool) -> Descent:
    """An automatic rate for batches is brisk, to be watched, or else as gentle as the time allows."""
    basis, total_weight, plan = exact.basis, sample.total_weight, _as_it_applies(plan, exact)
    shift = np.eye(basis.size)[0] * basis.offset
    to_basis = _standardising(exact, total_weight) if plan.scaling else basis.conversion(to_raw=False)
    factor = exact.triangle[:-1, :-1] / math.sqrt(total_weight)
    best = np.linalg.solve(to_basis, exact.coefficients + shift) if plan.scaling else exact.raw
    surface = Surface(factor @ to_basis, best, exact.rss / total_weight, to_basis)
    start = _starting_weights(plan, basis, surface)
    curvatures = np.linalg.svd(surface.root, compute_uv=False) ** 2
    steepest, flattest = float(curvatures[0]), float(curvatures[-1])
    # Rounding in a large mean sets how near any run can come.
    spread = max(exact.total_squares / total_weight, 1e-8 * float(surface.excess_loss(np.zeros(basis.size))))

    stepper: WholeBatch | MiniBatches
    if plan.batch_size:
        stepper = MiniBatches(basis, sample, to_basis, plan.batch_size, plan.seed)
        epochs = plan.epochs or min(stepper.automatic_epochs, DEFAULT_EPOCH_LIMIT)
        stepper.check_time_for(epochs)
        stable_below = 1 / stepper.curvature(steepest)
        is_hurried = is_brisk and not plan.epochs
        in_time = min(epochs, _BRISK_EPOCHS) if is_hurried else epochs
        rate = plan.rate or _quiet_rate(stable_below, flattest, in_time * stepper.steps_per_epoch)
        near_enough = max(A_HAIR * surface.floor, _STOP_WITHIN**2 * spread)  # batches jitter, and never come to rest
    else:
        stepper = WholeBatch(surface.root, exact.triangle[:-1, -1] / math.sqrt(total_weight) + factor @ shift)
        epochs, stable_below = plan.epochs or DEFAULT_EPOCH_LIMIT, 1 / steepest
        rate = plan.rate or _stable_rate(steepest, flattest)
        near_enough = _STOP_WITHIN**2 * spread
    too_far = _DIVERGED_BEYOND**2 * max(float(surface.excess_loss(start)), spread)
    if plan.epochs:
        near_enough = -math.inf  # every epoch that was asked for is run
    taken, has_blown_up = _walk(surface, stepper, start, rate, epochs, near_enough, too_far)

    walked = np.array([start, *(step.after for step in taken.values())])
    excesses = surface.excess_loss(walked)
    return Descent(
        target=exact,
        surface=surface,
        plan=plan,
        learning_rate=rate,
        stable_below=stable_below,
        converged=bool(excesses[-1] <= _CONVERGED_WITHIN**2 * spread),
        diverged=has_blown_up or rate >= 1 / steepest,
        steps_per_epoch=stepper.steps_per_epoch,
        steps=np.array([0, *taken]),
        last_steps=list(taken.values()),
        weights=walked,
        coefficients=walked @ to_basis.T - shift,
        raw=_in_own_units(walked, basis, surface, plan.scaling),
        loss=surface.floor + excesses,
    )


def _as_it_applies(plan: Plan, exact: Fit) -> Plan:
    has_batches = plan.batch_size is not None and plan.batch_size < exact.rows
    return replace(
        plan,
        batch_size=plan.batch_size if has_batches else None,
        start=plan.start if has_a_surface(exact.basis) else None,
    )


def _starting_weights(plan: Plan, basis: Basis, surface: Surface) -> Floats:
    if plan.start is None:
        return np.zeros(basis.size)
    line = np.array(plan.start, float)
    return np.linalg.solve(surface.to_basis, basis.conversion(to_raw=False) @ line) if plan.scaling else line


def _in_own_units(weights: Floats, basis: Basis, surface: Surface, scaling: bool) -> Floats:
    return weights @ surface.to_basis.T @ basis.conversion(to_raw=True).T if scaling else weights


def _walk(
    surface: Surface,
    stepper: WholeBatch | MiniBatches,
    weights: Floats,
    rate: float,
    epochs: int,
    near_enough: float,
    too_far: float,
) -> tuple[dict[int, Step], bool]:
    """The recorded steps by their number, and whether the run blew up."""
    taken: dict[int, Step] = {}
    done = 0
    with np.errstate(over="ignore", invalid="ignore"):  # an absurd rate overflows in its first step
        for recorded in _recorded_steps(epochs, stepper.steps_per_epoch):
            checkpoint()
            step = stepper.advance(weights, rate, recorded - done)
            if not (excess := surface.excess_loss(step.after)) < 1e250:
                return taken, True
            taken[recorded], weights, done = step, step.after, recorded
            if excess > too_far:
                return taken, True
            if excess <= near_enough and recorded % stepper.steps_per_epoch == 0:
                break
    return taken, False


def round_down(rate: float, digits: int = 2) -> float:
    unit = 10.0 ** (math.floor(math.log10(rate)) - digits + 1)
    return float(f"{math.floor(rate / unit + 1e-9) * unit:.{digits}g}")


def _stable_rate(steepest: float, flattest: float) -> float:
    """Gentle enough to watch where the valley is round, and close to the stable limit where it is narrow."""
    return round_down(0.1 / max(flattest, steepest / 9))


def _quiet_rate(stable_below: float, flattest: float, steps: int) -> float:
    """The jitter grows with the rate, so it is just enough for these steps to leave exp(-14) of the way."""
    return round_down(min(stable_below / 2, 7 / (steps * flattest)))


def _standardising(fit: Fit, total_weight: float) -> Floats:
    """Takes weights of columns with mean 0 and standard deviation 1 to coefficients in the basis."""
    factor, first = fit.triangle[:-1, :-1], fit.basis.after_intercept.start
    deviations = np.linalg.norm(factor[first:, first:], axis=0) / math.sqrt(total_weight)
    matrix = np.diag(np.concatenate([np.ones(first), 1 / deviations]))
    if fit.basis.intercept:
        matrix[0, 1:] = -factor[0, 1:] / factor[0, 0] / deviations
    return matrix


def _recorded_steps(epochs: int, steps_per_epoch: int) -> Iterator[int]:
    """The first steps, then the ends of the first epochs, and then those of ever fewer."""
    early = min(EPOCHS_KEPT_IN_FULL, epochs * steps_per_epoch)
    yield from range(1, early + 1)
    epoch = early // steps_per_epoch
    while epoch < epochs:
        following = epoch + 1 if epoch < EPOCHS_KEPT_IN_FULL else int(epoch * _LATER_EPOCH_SPACING)
        epoch = min(following, epochs)
        yield epoch * steps_per_epoch
