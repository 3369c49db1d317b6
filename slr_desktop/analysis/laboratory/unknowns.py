"""The amount in each unknown, and what is to be said about it."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.laboratory.unknown_list import Unknown, read_unknowns
from slr_desktop.analysis.laboratory.validation import limits
from slr_desktop.analysis.prediction.calibration import mean_reading, read_back, solve
from slr_desktop.analysis.prediction.cases import Case, moved, typical_case
from slr_desktop.support.arrays import Floats
from slr_desktop.support.deferred import special
from slr_desktop.support.errors import Refusal
from slr_desktop.support.progress import checkpoint

_UNLIKELY = 0.001
_SAMPLED_STANDARDS = 2000


class Flag(StrEnum):
    """Their values are public, in the JSON."""

    UNREADABLE = "unreadable"
    NOT_REACHED = "not-reached"
    BELOW_DETECTION = "below-lod"
    BELOW_QUANTITATION = "below-loq"
    BELOW_STANDARDS = "below-standards"
    ABOVE_STANDARDS = "above-standards"
    TWO_ANSWERS = "two-answers"
    SCATTERED = "readings-disagree"


@dataclass(frozen=True)
class Determination:
    """`value` and its range are of the undiluted sample. The flags are about what was measured."""

    unknown: Unknown
    flags: tuple[Flag, ...]
    reading: float = math.nan  # the mean
    measured: float = math.nan
    value: float = math.nan
    low: float = math.nan
    high: float = math.nan
    cv: float = math.nan  # in percent, of the readings calculated back


def determinations(analysis: Analysis) -> list[Determination]:
    cases, known = analysis.project.cases, _known(analysis)
    unknowns, found = read_unknowns(cases.unknowns, cases.dilution, analysis.design.response), []
    for done, unknown in enumerate(unknowns):
        checkpoint(done / len(unknowns))
        if unknown.problem:
            found.append(Determination(unknown, (Flag.UNREADABLE,)))
            continue
        if unknown.readings not in known:
            known[unknown.readings] = _determined(analysis, unknown)
        found.append(_undiluted(known[unknown.readings], unknown))
    return found


def flag_of_amount(analysis: Analysis, amount: float) -> Flag | None:
    """The gravest that applies."""
    variable, found = analysis.design.predictors[0], limits(analysis)
    # Limits are distances from zero, which say nothing where the standards lie on both sides of it.
    if found and variable.low >= 0 and amount <= variable.high:
        if amount < found.detection:
            return Flag.BELOW_DETECTION
        if amount < found.quantitation:
            return Flag.BELOW_QUANTITATION
    slack = 1e-9 * (variable.high - variable.low)
    if amount < variable.low - slack:
        return Flag.BELOW_STANDARDS
    return Flag.ABOVE_STANDARDS if amount > variable.high + slack else None


@derived
def _known(analysis: Analysis) -> dict[tuple[float, ...], Determination]:
    """By their readings, so that a keystroke in a long list solves for one line only."""
    return {}


def _determined(analysis: Analysis, unknown: Unknown) -> Determination:
    readings = np.array(unknown.readings)
    mean = mean_reading(analysis, unknown.readings)
    at_mean, *each = read_back(analysis, np.append(mean, readings)).tolist()
    case = _case_at(analysis, at_mean)
    try:
        solution = solve(analysis, case, 0, mean, len(readings))
    except Refusal:
        return Determination(unknown, (Flag.NOT_REACHED,), mean)
    flags = [
        flag_of_amount(analysis, solution.value),
        Flag.TWO_ANSWERS if solution.others and not solution.extrapolates else None,
        Flag.SCATTERED if _disagree(analysis, moved(analysis, case, 0, solution.value), readings) else None,
    ]
    has_a_cv = len(each) > 1 and solution.value and Flag.BELOW_DETECTION not in flags
    cv = 100 * float(np.std(each, ddof=1)) / abs(solution.value) if has_a_cv else math.nan
    return Determination(
        unknown,
        tuple(filter(None, flags)),
        reading=mean,
        measured=solution.value,
        value=solution.value,
        low=solution.low,
        high=solution.high,
        cv=cv,
    )


def _undiluted(found: Determination, unknown: Unknown) -> Determination:
    times = unknown.dilution
    return replace(found, unknown=unknown, value=times * found.value, low=times * found.low, high=times * found.high)


def _case_at(analysis: Analysis, amount: float) -> Case:
    """An unknown is taken to be as precise as the standards beside it."""
    case = typical_case(analysis)
    if len(case.values) == 1 or math.isnan(amount):
        return case
    return replace(case, values=(case.values[0], float(np.interp(amount, *_stated_precisions(analysis)))))


@derived
def _stated_precisions(analysis: Analysis) -> tuple[Floats, Floats]:
    """Each standard, and the mean of what the column of weights or uncertainties has for it."""
    rows = analysis.data.rows.some(RowSet.TRAIN, _SAMPLED_STANDARDS)
    nominal, level, counts = np.unique(rows.predictors[0], return_inverse=True, return_counts=True)
    return nominal, np.bincount(level, rows.weights) / counts


def _disagree(analysis: Analysis, case: Case, readings: Floats) -> bool:
    """Whether they scatter far more than the standards do, as when one is mistyped."""
    design, inference = analysis.design, analysis.inference
    if len(readings) < 2 or inference is None or analysis.is_perfect:
        return False
    plain = [np.array([value]) for value in case.values]
    weights = design.weights(plain[:1], plain[-1], readings.mean(keepdims=True))
    variance = design.response.encode(readings).var(ddof=1) * (1 if weights is None else weights[0])
    chance = special.fdtrc(len(readings) - 1, analysis.fit.degrees_of_freedom, variance / inference.scatter**2)
    return bool(chance < _UNLIKELY)
