"""What a fit means, in a sentence or two."""

import math

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.prediction.cases import typical_case
from slr_desktop.analysis.statistics.slopes import Slope, allowing_for_runs, is_straight_along, slope_at, slopes_by
from slr_desktop.analysis.statistics.term_figures import term_effects
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.column import Column
from slr_desktop.project.formulas.computed import ComputedColumn, source_columns
from slr_desktop.project.guessing.time_column import time_column
from slr_desktop.project.terms.factor import Term
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.project.terms.variable import Variable, percent_change
from slr_desktop.support.formatting import digits_to_tell_apart, listing, number

_MOST_GROUPS_NAMED = 4
_ROUGH_DIGITS = 3
_ROUNDING = 1e-13


@derived
def meaning(analysis: Analysis) -> str:
    return " ".join(filter(None, [_strongest(analysis), _slope(analysis), _season(analysis)]))


def _strongest(analysis: Analysis) -> str:
    effects, predictors = term_effects(analysis), _predictor_columns(analysis)
    has_rivals = len(predictors) > 1 and len(source_columns(predictors)) > 1  # x and √x are one cause
    if not (has_rivals and effects):
        return ""
    strongest = max(effects, key=lambda term: abs(effects[term]))
    first = strongest.factors[0]
    is_one_number = isinstance(first, Numeric) and not strongest.is_cross  # named as it is, however it bends
    return f"{first.column if is_one_number else analysis.design.term_name(strongest)} has the strongest effect."


def _slope(analysis: Analysis) -> str:
    design, response = analysis.design, analysis.design.response
    if not design.measured:
        return _categories(analysis)
    straight = [
        each for each in design.measured if is_straight_along(analysis, each) and _can_move_alone(analysis, each)
    ]
    if not straight:
        name = design.predictors[design.measured[0]].name
        return f"The slope of {response.name} changes along {name}, so no one number sums it up."
    effects = term_effects(analysis)
    predictor = max(straight, key=lambda each: abs(effects.get(design.own_term(each), 0)))
    name = design.predictors[predictor].name
    crosses = [cross for cross in analysis.model.crosses if name in cross.columns]
    crossed = [other for cross in crosses for other in cross.columns if other != name]
    if len(crossed) > 1:
        return f"The slope of {response.name} along {name} depends on {listing(crossed, 4)}."
    return _effect_of_a_step(analysis, predictor, crossed)


def _can_move_alone(analysis: Analysis, predictor: int) -> bool:
    """A computed predictor cannot, if the others rest on all that it is made from: √x cannot rise while x is held."""
    others = _predictor_columns(analysis)
    own = others.pop(predictor)
    if not isinstance(own, ComputedColumn):
        return True
    held = {each.name for each in source_columns(others)}
    return any(each.name not in held for each in source_columns([own]))


def _predictor_columns(analysis: Analysis) -> list[Column]:
    return [analysis.project.full_table[each.name] for each in analysis.design.predictors]


def _effect_of_a_step(analysis: Analysis, predictor: int, crossed: list[str]) -> str:
    """`crossed` names the one predictor that its slope depends on, if there is one."""
    design, response = analysis.design, analysis.design.response
    step, stride = _step(analysis, design.predictors[predictor])
    if crossed:
        places, slopes = _slopes_across(analysis, predictor, design.positions[crossed[0]])
    else:
        places, slopes = [""], [slope_at(analysis, typical_case(analysis), predictor)]
    widened = [allowing_for_runs(analysis, slope, predictor) for slope in slopes]
    changes = []
    for slope, place in zip(widened, places, strict=True):
        change = _change(response, _without_noise(analysis, slope.estimate * stride), _digits(analysis, slope))
        changes.append(change + place + _range(analysis, slope, stride))
    said = listing(changes)
    if len(changes) > _MOST_GROUPS_NAMED:
        estimates = [slope.estimate for slope in slopes]
        said = f"from {changes[np.argmin(estimates)]} to {changes[np.argmax(estimates)]}"
    held = ", with the others held" if len(design.predictors) > 1 + len(crossed) else ""
    why_wide = "" if widened[0] is slopes[0] else " The range is widened, as the misses come in runs."
    return f"{step}, {response.name} tends to be {said}{held}.{why_wide}"


def _without_noise(analysis: Analysis, change: float) -> float:
    """Where the fit is exact, no change at all should not read as 6e-32."""
    response = analysis.design.response
    size = 1 if response.logged else response.high - response.low
    return 0 if analysis.is_perfect and abs(change) < _ROUNDING * size else change


def _digits(analysis: Analysis, slope: Slope) -> int | None:
    """Fewer than usual where its range leaves the last no meaning, and more where it would be rounded out of it."""
    if analysis.is_perfect or not slope.error > 0:
        return None
    telling = digits_to_tell_apart(slope.estimate, (slope.high - slope.low) / 5)
    if telling <= _ROUGH_DIGITS:
        return _ROUGH_DIGITS
    return telling if telling > _usual_digits(analysis.design.response) else None


def _usual_digits(response: Variable) -> int:
    return 3 if response.logged else 4


def _range(analysis: Analysis, slope: Slope, stride: float) -> str:
    """Of the change in one step, in the direction that its estimate has."""
    if analysis.is_perfect or not slope.error > 0:
        return ""
    response, ends = analysis.design.response, sorted([slope.low * stride, slope.high * stride], key=abs)
    digits = max(digits_to_tell_apart(ends[1], (slope.high - slope.low) * stride / 5), 2)
    if slope.low < 0 < slope.high:
        first, last = (_change(response, end, 2) for end in sorted(ends))
    else:
        first, last = (_amount(response, end, digits) for end in ends)
    return f" ({analysis.model.level:g}% range: {first} to {last})"


def _step(analysis: Analysis, variable: Variable) -> tuple[str, float]:
    """A natural step in words, and its size on the model's scale."""
    if variable.logged:
        return f"When {variable.name} is 1% higher", math.log(1.01)
    if variable.clock:
        return _step_in_time(analysis, variable, variable.clock.unit), 1
    unit = "percentage point" if variable.notation.unit == "%" else variable.notation.unit
    span = variable.high - variable.low
    suits_a_step_of_one = not span or 0.5 <= span < 1e4
    stride = 1.0 if suits_a_step_of_one else 10.0 ** math.floor(math.log10(span) - 0.5)
    amount = f"{number(stride)} {unit}".rstrip()
    return f"When {variable.name} is {amount} higher", stride


def _step_in_time(analysis: Analysis, variable: Variable, unit: str) -> str:
    """Only the model's one clock can go unnamed. A duration, such as a lap time, is no clock."""
    is_a_moment = variable.kind is Kind.DATE or time_column(analysis.project) == variable.name
    if not is_a_moment:
        return f"When {variable.name} is 1 {unit} higher"
    clocks = [each for each in analysis.design.predictors if each.clock]
    return f"One {unit} later" if len(clocks) == 1 else f"When {variable.name} is 1 {unit} later"


def _change(response: Variable, on_model_scale: float, digits: int | None = None) -> str:
    amount = _amount(response, on_model_scale, digits or _usual_digits(response))
    return f"{amount} {'higher' if on_model_scale >= 0 else 'lower'}"


def _amount(response: Variable, on_model_scale: float, digits: int) -> str:
    if response.logged:
        return f"{number(percent_change(on_model_scale), digits)}%"
    return response.describe_size(abs(on_model_scale), digits)


def _slopes_across(analysis: Analysis, predictor: int, other: int) -> tuple[list[str], list[Slope]]:
    """For each level of the other predictor or at its two ends, with where that is in words."""
    variable = analysis.design.predictors[other]
    values = list(range(len(variable.levels))) if variable.levels else [variable.low, variable.high]
    where = "for" if variable.levels else f"where {variable.name} is"
    return [f" {where} {variable.describe(value)}" for value in values], slopes_by(analysis, predictor, other, values)


def _categories(analysis: Analysis) -> str:
    design, first = analysis.design, analysis.design.inputs[0]
    if not analysis.model.intercept or analysis.model.crosses or first.levels is None:
        return f"Each group of {listing(analysis.model.predictors, 4)} has its own {design.response.name}."
    difference = f"difference in {design.response.label}" if design.response.logged else "difference"
    if len(design.predictors) > 1:
        return f"Each term is that group's {difference} from the baseline of its column."
    return f"Each term is that group's {difference} from {design.predictors[0].name} = {first.levels.baseline_name}."


def _season(analysis: Analysis) -> str:
    design, season = analysis.design, analysis.model.season
    if season is None:
        return ""
    # Each of its columns is one part: a level of the season.
    parts = {at: design.columns[at][0] for at in design.indexes(Term.of(season))}
    levels = design.inputs[parts[min(parts)].source].levels
    assert levels
    effects = {levels.baseline: 0.0, **{part.level: analysis.fit.raw[at] for at, part in parts.items()}}
    ordered = sorted(levels.names, key=effects.__getitem__)
    lowest, highest, word = ordered[0], ordered[-1], season.period.preposition
    gap = _change(design.response, effects[highest] - effects[lowest])
    return f"It peaks {word} {levels.names[highest]}, {gap} than {word} {levels.names[lowest]}."
