"""Rows whose predictor lies so far from the others' that they steer the fit, as 2107 typed for 2017 does."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from slr_desktop.analysis.findings.faults.evidence import CHANCE, FEW_SPARE_ROWS, Evidence
from slr_desktop.analysis.findings.faults.fault import Fault
from slr_desktop.analysis.findings.faults.outliers import exclusion, naming
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.statistics.estimates import critical_t
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.model.checking.projection import Projection
from slr_desktop.support.arrays import Floats, Ints, Mask

_MOST_APART = 0.2  # of the rows, on each side
_LONELY_GAP = 3  # times the span of the other rows
_ISLAND_GAP = 0.4
_FEWEST_TOGETHER = 3
_LEAST_LEVERAGE = 0.05
_LEAST_PULL = 0.5  # how far the fit of the other rows is moved, in their scatter


def far_x(evidence: Evidence) -> Fault | None:
    if evidence.fit.freedom < FEW_SPARE_ROWS:
        return None
    faults = (_along(evidence, predictor) for predictor in evidence.analysis.design.measured)
    return next(filter(None, faults), None)


def is_an_island(evidence: Evidence, is_among: Mask) -> bool:
    """Whether these rows lie together beyond an empty stretch, so that no curve can be seen to lead to them."""
    if is_among.sum() < _FEWEST_TOGETHER:
        return False
    for predictor in evidence.analysis.design.measured:
        for x in (evidence.along(predictor), -evidence.along(predictor)):
            ends = np.sort(x[is_among])[-_FEWEST_TOGETHER:]
            if ends[0] - x[~is_among].max() > max(_ISLAND_GAP * np.ptp(x[~is_among]), np.ptp(ends)):
                return True
    return False


def _along(evidence: Evidence, predictor: int) -> Fault | None:
    x, fit = evidence.along(predictor), evidence.fit
    is_apart = _beyond_a_gap(x)
    if fit.leverages[is_apart].sum() < _LEAST_LEVERAGE or is_a_group(evidence, is_apart):
        return None
    columns = evidence.columns_at(evidence.sample.inputs, evidence.without(is_apart).basis)
    others = Projection.of(columns, fit.y, ~is_apart)
    if others.freedom < 2:
        return None
    if others.size < fit.size:
        stands_alone = is_apart.sum() == 1
        return _resting_on(evidence, predictor, is_apart) if stands_alone else None
    if _suits_logarithms(evidence, predictor, others):
        return None
    is_off = is_apart & (np.abs(others.standardised) > critical_t(others.freedom, CHANCE))
    pull = math.sqrt(np.mean(np.square(fit.residuals - others.residuals)[others.kept])) / others.scatter
    if is_off.any() and pull > _LEAST_PULL:
        return _steering(evidence, predictor, is_apart, is_off, 1 - others.rss / fit.rss)
    if is_apart.sum() == 1 and _is_beyond_checking(x, others):
        return _resting_on(evidence, predictor, is_apart)
    return None


def _beyond_a_gap(x: Floats) -> Mask:
    """The rows past an empty stretch that is wider than the bulk of them spans."""
    ordered = np.sort(x)
    return np.asarray((x > _last_before_a_gap(ordered)) | (x < -_last_before_a_gap(-ordered[::-1])))


def _last_before_a_gap(ordered: Floats) -> float:
    most_apart = max(int(_MOST_APART * len(ordered)), 1)
    ends = ordered[-most_apart - 1 :]
    spans = (ends[:-1] - ordered[most_apart]) / (1 - _MOST_APART)
    gaps = np.flatnonzero(np.diff(ends) > spans)
    return float(ends[gaps[0]] if len(gaps) else ends[-1])


def is_a_group(evidence: Evidence, is_apart: Mask) -> bool:
    """Several rows that share a label, which no other row has."""
    if is_apart.sum() < _FEWEST_TOGETHER:
        return False
    codes = (grouping.codes for grouping in evidence.groupings.values())
    return any(np.array_equal(each == each[is_apart][0], is_apart) for each in codes)


def _is_beyond_checking(x: Floats, others: Projection) -> bool:
    """Whether the other rows cannot say, even roughly, what the one far row should be."""
    row = int(np.flatnonzero(~others.kept)[0])
    gap = np.abs(x[others.kept] - x[row]).min()
    doubt = 2 * others.scatter * math.sqrt(others.leverages[row])
    is_lonely = gap > _LONELY_GAP * np.ptp(x[others.kept])
    departure = abs(others.y[row] - others.y[others.kept].mean())
    return bool(is_lonely and doubt > departure)


def _suits_logarithms(evidence: Evidence, predictor: int, others: Projection) -> bool:
    """Sizes and incomes have a few giants, which fit in with the rest once logarithms are taken."""
    design, x, y = evidence.analysis.design, evidence.along(predictor), evidence.sample.y
    variable, basis = design.predictors[predictor], evidence.basis
    if variable.logged or variable.kind is not Kind.NUMBER or x.min() <= 0 or _beyond_a_gap(np.log(x)).any():
        return False
    inputs, source = list(evidence.sample.inputs), design.own_input(predictor)
    inputs[source] = basis.centres[source] + basis.scales[source] * np.log(x / np.median(x))
    responses = [y]
    if y.min() > 0 and not design.response.logged:
        responses.append(np.log(y) * np.exp(np.log(y[others.kept]).mean()))  # scaled so that its misses compare
    columns = evidence.columns_at(inputs, basis)
    for response in responses:
        fit = Projection.of(columns, response * evidence.root_weights, others.kept)
        suits_the_rest = fit.scatter < 1.2 * others.scatter
        suits_the_giants = np.abs(fit.standardised[~fit.kept]).max() < 3
        if suits_the_rest and suits_the_giants:
            return True
    return False


def _steering(evidence: Evidence, predictor: int, is_apart: Mask, is_off: Mask, share: float) -> Fault:
    rows = evidence.table_rows[is_off]
    steer, them = ("steers", "it") if len(rows) == 1 else ("steer", "them")
    text = (
        f"{_lying_apart(evidence, predictor, is_apart, rows)} and {steer} the fit. Check {them} for a typing mistake."
    )
    return Fault(Topic.FAR_X, text, share, partial(exclusion, evidence, rows), rows=rows)


def _resting_on(evidence: Evidence, predictor: int, is_apart: Mask) -> Fault:
    rows = evidence.table_rows[is_apart]
    text = f"{_lying_apart(evidence, predictor, is_apart, rows)} so the slope rests on that one row. Check it."
    return Fault(Topic.FAR_X, text, 0.5, rows=rows)


def _lying_apart(evidence: Evidence, predictor: int, is_apart: Mask, rows: Ints) -> str:
    analysis = evidence.analysis
    variable, plain = analysis.design.predictors[predictor], analysis.data.rows.predictors[predictor]
    usual = plain[evidence.table_rows[~is_apart]]
    variable = replace(variable, low=float(usual.min()), high=float(usual.max()))  # so that years read as years
    low, high = variable.describe(variable.low), variable.describe(variable.high)
    span = f"all {low}" if low == high else f"{low} to {high}"
    if len(rows) == 1:
        return f"Row {rows[0] + 1} has {variable.name} {variable.describe(plain[rows[0]])}, far from the rest ({span}),"
    return f"{naming(evidence, rows)} have {variable.name} far from the rest ({span}),"
