"""The slope along one predictor, which a cross makes depend on the case."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction.cases import Case, followers, moved, typical_case
from slr_desktop.analysis.statistics.estimates import range_t
from slr_desktop.analysis.statistics.serial import runs
from slr_desktop.project.terms.numeric import Numeric

_LEAST_INFLATION = 1.2
_FEWEST_EFFECTIVE_ROWS = 3  # or a smooth curve, whose misses all but repeat, would leave the slope no sign


@dataclass(frozen=True)
class Slope:
    """On the model's scales."""

    estimate: float
    low: float
    high: float
    error: float


def is_straight_along(analysis: Analysis, predictor: int) -> bool:
    """Whether one slope holds for all its values, any season aside."""
    name = analysis.design.predictors[predictor].name
    factor = analysis.model.factors[name]
    is_a_line = isinstance(factor, Numeric) and factor.degree == 1
    return is_a_line and not any(each.name in analysis.model.factors for each in followers(analysis, name))


def slope_at(analysis: Analysis, case: Case, predictor: int) -> Slope:
    design, basis = analysis.design, analysis.fit.basis
    source = design.own_input(predictor)
    inputs = list(design.input_values([np.full(2, value) for value in case.values]))
    inputs[source] = basis.centres[source] + np.array([0, basis.scales[source]])
    contrast = np.diff(basis.matrix(inputs))[:, 0] / basis.scales[source]
    estimate = float(contrast @ analysis.fit.coefficients)
    error = float(np.linalg.norm(contrast @ analysis.inference.root)) if analysis.inference else math.nan
    margin = range_t(analysis.fit.degrees_of_freedom, analysis.model.level) * error
    return Slope(estimate, estimate - margin, estimate + margin, error)


def allowing_for_runs(analysis: Analysis, slope: Slope, predictor: int) -> Slope:
    """Where neighbouring rows miss alike, they count as fewer. Otherwise it is the slope that was given."""
    found = runs(analysis)
    if found is None:
        return slope
    inflation, spare_rows = found.inflation(analysis.design.own_input(predictor)), analysis.fit.degrees_of_freedom
    # The level and the trend each use up one of the rows that are left to count.
    freedom = max((spare_rows + 2) / inflation - 2, _FEWEST_EFFECTIVE_ROWS)
    if spare_rows / freedom < _LEAST_INFLATION:
        return slope
    error = slope.error * math.sqrt(spare_rows / freedom)
    margin = range_t(freedom, analysis.model.level) * error
    return Slope(slope.estimate, slope.estimate - margin, slope.estimate + margin, error)


def slopes_by(analysis: Analysis, predictor: int, other: int, values: Iterable[float]) -> list[Slope]:
    """At each of another predictor's plain values, with the rest at typical ones."""
    typical = typical_case(analysis)
    return [slope_at(analysis, moved(analysis, typical, other, value), predictor) for value in values]
