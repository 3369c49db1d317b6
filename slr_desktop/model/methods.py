"""The table of fit methods."""

from collections.abc import Callable
from dataclasses import dataclass

from slr_desktop.model.fit import Fit
from slr_desktop.model.gradient_descent import Descent, Tuning, descend
from slr_desktop.model.sample import Sample

LEAST_SQUARES = "least-squares"
GRADIENT_DESCENT = "gradient-descent"


@dataclass(frozen=True)
class Method:
    """`run` gets the exact fit, which holds the rows' summary, and returns its own fit and any recorded path."""

    label: str
    run: Callable[[Fit, Sample, Tuning], tuple[Fit, Descent | None]]


def _exactly(exact: Fit, sample: Sample, tuning: Tuning) -> tuple[Fit, None]:
    return exact, None


def _by_descent(exact: Fit, sample: Sample, tuning: Tuning) -> tuple[Fit, Descent]:
    descent = descend(exact, sample.total_weight, tuning)
    return descent.fit_at(-1, exact), descent


METHODS = {
    LEAST_SQUARES: Method("Least squares", _exactly),
    GRADIENT_DESCENT: Method("Gradient descent", _by_descent),
}
