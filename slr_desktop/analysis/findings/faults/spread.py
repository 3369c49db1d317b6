"""Misses whose size depends on where they are."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.findings.faults.evidence import CHANCE, MOST_EXAMINED_PREDICTORS, Evidence
from slr_desktop.analysis.findings.faults.fault import Fault
from slr_desktop.analysis.findings.faults.reshaping import logs
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.prediction.ranges import learned_ranges
from slr_desktop.analysis.remedy import Remedy, by_method_options, by_options
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.model.checking.projection import Projection
from slr_desktop.model.methods.ordinary import LeastSquares
from slr_desktop.model.ranks import ranks
from slr_desktop.project.model import WEIGHTS_OF_X, Weights
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats
from slr_desktop.support.deferred import special
from slr_desktop.support.formatting import number

_FEWEST_SPARE_ROWS = 8
_LEAST_RATIO, _MOST_RATIO = 1.5, 30


@dataclass(frozen=True, eq=False)
class Fan:
    along: Variable | None  # or else the prediction
    ratio: float  # of the misses in the highest third to those in the lowest
    spreads: Floats  # of each row, against the middle one's


def fan_in(evidence: Evidence, fit: Projection, chance: float = CHANCE) -> Fan | None:
    if fit.freedom < _FEWEST_SPARE_ROWS:
        return None
    design = evidence.analysis.design
    examined = design.measured[:MOST_EXAMINED_PREDICTORS]
    directions: list[Variable | None] = [design.predictors[each] for each in examined]
    places = [ranks(evidence.along(each)) for each in examined]
    if len(design.predictors) > 1 or not design.measured:
        directions.append(None)
        places.append(ranks(np.round(_of_unit_size(evidence.fitted_by(fit)), 9)))  # so that equal fits tie
    is_judged = fit.kept & (fit.leverages < 0.99)
    sizes = np.abs(fit.standardised[is_judged])
    strengths = [abs(_correlation(place[is_judged], np.sqrt(sizes))) for place in places]
    strongest = int(np.argmax(strengths))
    if _chance_of_correlation(strengths[strongest], fit.freedom) * len(directions) >= chance:
        return None
    place = places[strongest][is_judged]
    lower, upper = np.quantile(place, [1 / 3, 2 / 3])
    is_low, is_high = (place <= lower) & (place < place.mean()), (place >= upper) & (place > place.mean())
    ratio = float(sizes[is_high].mean() + 1e-12) / float(sizes[is_low].mean() + 1e-12)
    if max(ratio, 1 / ratio) < _LEAST_RATIO:
        return None
    growth = np.log(np.clip(ratio, 1 / _MOST_RATIO, _MOST_RATIO)) / (place[is_high].mean() - place[is_low].mean())
    return Fan(directions[strongest], ratio, np.exp(growth * (places[strongest] - 0.5)))


def fanning(analysis: Analysis, fan: Fan) -> Fault:
    times = max(fan.ratio, 1 / fan.ratio)
    name = fan.along.name if fan.along else "the prediction"
    wide, narrow = ("high", "low") if fan.ratio > 1 else ("low", "high")
    if fan.along and fan.along.kind is Kind.DATE:
        wide, narrow = ("late", "early") if fan.ratio > 1 else ("early", "late")
    misses = "misses, in percent," if analysis.design.response.logged else "misses"
    if analysis.model.weights:
        misses = "weighted misses"
    how_much = f"about {number(times, 2)} times as large" if times < _MOST_RATIO else "far larger"
    comparison = "as" if times < _MOST_RATIO else "than"
    text = f"The points fan out: the {misses} are {how_much} where {name} is {wide} {comparison} where it is {narrow}."
    size = math.log(min(times, _MOST_RATIO)) / 50  # a fan biases nothing, so it ranks below the faults that do
    if _has_plain_errors(analysis):
        size *= 2
    if not analysis.model.recency:
        text += f" {_what_allows_for_it(analysis)}"
    return Fault(Topic.FANNING, text, size, lambda: _remedies(analysis, fan))


def _what_allows_for_it(analysis: Analysis) -> str:
    ranges_follow = learned_ranges(analysis).spread is not None
    if not _has_plain_errors(analysis):
        return f"The range for one case {'follows the misses' if ranges_follow else 'does not allow for that'}."
    if ranges_follow:
        return "The range for one case follows the misses, but the p-values do not."
    return "The ranges and p-values do not allow for that."


def _has_plain_errors(analysis: Analysis) -> bool:
    method = analysis.model.method
    return isinstance(method, LeastSquares) and not (method.robust_errors or analysis.model.recency)


def _remedies(analysis: Analysis, fan: Fan) -> Iterator[Remedy]:
    yield from logs(analysis)
    x = fan.along
    if x and x.kind is Kind.NUMBER and x.low > 0 and fan.ratio > 1 and not analysis.model.weights:
        for exponent in sorted(WEIGHTS_OF_X.values()):
            weights = Weights(x.name, exponent)
            yield by_options(f"Weight by {weights.label}", weights=weights)
    if _has_plain_errors(analysis):
        yield by_method_options("Use robust errors", robust_errors=True)


def _of_unit_size(values: Floats) -> Floats:
    return np.asarray((values - values.mean()) / (np.ptp(values) or 1))


def _correlation(first: Floats, second: Floats) -> float:
    varies = len(first) > 2 and np.ptp(first) > 0 and np.ptp(second) > 1e-9
    return float(np.corrcoef(first, second)[0, 1]) if varies else 0.0


def _chance_of_correlation(strength: float, freedom: int) -> float:
    return float(2 * special.stdtr(freedom, -strength * math.sqrt(freedom / max(1 - strength**2, 1e-12))))
