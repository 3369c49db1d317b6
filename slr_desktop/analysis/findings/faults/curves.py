"""Bends and twists that the fit misses."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.findings.faults.evidence import MOST_EXAMINED_PREDICTORS, Evidence
from slr_desktop.analysis.findings.faults.fault import Fault
from slr_desktop.analysis.findings.faults.patterns import Pattern
from slr_desktop.analysis.findings.faults.reshaping import other_shapes
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.remedy import Remedy, by_options
from slr_desktop.analysis.statistics.serial import time_of
from slr_desktop.model.checking.projection import Projection
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.support.arrays import Floats

_ROWS_PER_KNOT, _MOST_KNOTS = 10, 8
_MOST_CURVED_FREELY, _MOST_CROSSED = 3, 6  # predictors


def curves(evidence: Evidence) -> Iterator[Pattern]:
    analysis = evidence.analysis
    design, time = analysis.design, time_of(analysis)
    has_a_constant = analysis.model.intercept or design.has_levels
    if not has_a_constant:
        yield Pattern(Topic.ORIGIN, np.ones((len(evidence.rows), 1)), _origin)
    for predictor in design.measured[:MOST_EXAMINED_PREDICTORS]:
        factor = analysis.model.factors[design.predictors[predictor].name]
        if not isinstance(factor, Numeric):
            continue
        x, fault = _scaled(evidence.along(predictor), has_a_constant), partial(_curve, analysis, factor.column)
        next_powers = np.column_stack([x ** (factor.degree + 1), x ** (factor.degree + 2)])
        yield Pattern(Topic.CURVE, next_powers[:, :1], fault)
        if len(design.measured) > _MOST_CURVED_FREELY:
            continue
        yield Pattern(Topic.CURVE, next_powers, fault)
        if not factor.log and (plain := evidence.along(predictor)).min() > 0 and has_a_constant:
            yield Pattern(Topic.CURVE, np.log(plain / plain.mean())[:, None], fault)
        is_time = time is not None and time.name == factor.column  # a free curve would follow any wandering series
        if not is_time and (knots := min(len(x) // _ROWS_PER_KNOT, _MOST_KNOTS)) > 2:
            yield Pattern(Topic.CURVE, np.hstack([next_powers, _hinges(x, knots)]), fault)
    if len(design.predictors) > 1 and design.measured:
        fitted = _scaled(evidence.fitted_by(evidence.fit), has_a_constant)
        yield Pattern(Topic.CURVE, fitted[:, None] ** 2, partial(_curve, analysis, ""))


def crosses(evidence: Evidence) -> Iterator[Pattern]:
    design = evidence.analysis.design
    for pair in combinations(design.measured[:_MOST_CROSSED], 2):
        first, second = (design.predictors[each].name for each in pair)
        if not design.model.cross_of(first, second):
            product = np.prod([_scaled(evidence.along(each), design.model.intercept) for each in pair], axis=0)
            yield Pattern(Topic.CROSS, product[:, None], partial(_cross, first, second))


def _scaled(values: Floats, may_centre: bool) -> Floats:
    centred = values - values.mean() if may_centre else values
    return centred / (float(np.abs(centred).max()) or 1)


def _hinges(x: Floats, count: int) -> Floats:
    knots = np.unique(np.quantile(x, np.arange(1, count + 1) / (count + 1)))
    return np.square(np.maximum(x[:, None] - knots, 0))


def _curve(analysis: Analysis, name: str, fit: Projection, share: float) -> Fault:
    what = "a straight line" if analysis.design.is_straight else "this shape"
    where = f" along {name}" if name and len(analysis.design.predictors) > 1 else ""
    text = f"The points follow a curve{where} that {what} misses: it runs too high in places and too low in others."
    return Fault(Topic.CURVE, text, share, partial(other_shapes, analysis, name), name)


def _cross(first: str, second: str, fit: Projection, share: float) -> Fault:
    text = f"The effect of {first} depends on {second}, and the fit takes it to be the same throughout."
    remedy = Remedy(f"Add {first} × {second}", lambda each: each.with_model(each.model.with_cross(first, second)))
    return Fault(Topic.CROSS, text, share, lambda: [remedy], f"{first} × {second}")


def _origin(fit: Projection, share: float) -> Fault:
    text = "The fit is forced through the origin, but the points do not head there."
    return Fault(Topic.ORIGIN, text, share, lambda: [by_options("Use an intercept", intercept=True)])
