"""Where an axis has its ticks, and what they say."""

import math
from functools import partial

import numpy as np

from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.dates import show_date
from slr_desktop.data.parsing.notation import COUNTING_FORMS, Form, Kind, Notation
from slr_desktop.data.parsing.values import show
from slr_desktop.results.charts.chart import Axis
from slr_desktop.support.formatting import digits_to_tell_apart, exponent_form, number, shortened

_MINUTE, _HOUR = 60, 3600
_CLOCK_STEPS = (
    *(1, 2, 5, 15, 30),
    *(minutes * _MINUTE for minutes in (1, 2, 5, 15, 30)),
    *(hours * _HOUR for hours in (1, 2, 3, 6, 12)),
    *(days * DAY for days in (1, 2, 7, 14)),
)
_MONTH = 30.44 * DAY
_LOG_FACTORS = {0.3: (1, 2, 5), 0.48: (1, 3), math.inf: (1,)}  # by their least gap, in powers of ten
_CALENDAR_REACH = 2e11  # seconds: about the years 1 to 9999
_COUNTING_REACH = 1e6
_LONGEST_LEVEL = 40
_MONTHS_BEFORE_1970 = 12 * 1970


def ticks(axis: Axis, low: float, high: float, most: int) -> dict[float, str]:
    step = (high - low) / max(most, 1)
    if not (math.isfinite(step) and step > 0):
        return {}
    if axis.is_log:
        return _log_ticks(max(low, -300), min(high, 300), most, axis.is_whole)
    notation, reach = axis.notation, max(-low, high)
    if notation.kind is not Kind.NUMBER and reach < _CALENDAR_REACH:
        return _time_ticks(notation, low, high, step)
    if notation.form in COUNTING_FORMS and reach < _COUNTING_REACH:
        return _count_ticks(notation, low, high, step)
    return _number_ticks(low, high, max(step, 1) if axis.is_whole else step)


def level_ticks(axis: Axis, low: float, high: float, step: int) -> dict[float, str]:
    places = _multiples(max(low, 0), min(high, len(axis.levels) - 1), step)
    return {place: shortened(axis.levels[int(place)], _LONGEST_LEVEL) for place in places}


def briefly(axis: Axis, labels: dict[float, str]) -> dict[float, str]:
    """200k for 200,000, where room is short. Labels that would lose a digit stay as they are."""
    values = {place: float(f"{axis.values_at(np.array(place)):.12g}") for place in labels}
    sizes = [abs(value) for value in values.values()]
    are_round = all(float(f"{size:.3g}") == size for size in sizes)
    is_plain = axis.notation.kind is Kind.NUMBER and not (axis.levels or axis.notation.is_labelled)
    if not (is_plain and are_round and 10_000 <= max(sizes, default=0) < 1e9):
        return labels
    return {place: _in_thousands(value) for place, value in values.items()}


def _in_thousands(value: float) -> str:
    for size, suffix in ((1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return number(value / size, 3) + suffix
    return number(value, 3)


def _number_ticks(low: float, high: float, step: float) -> dict[float, str]:
    step, size = _round_step(step), max(abs(low), abs(high))
    digits = digits_to_tell_apart(size, step)
    written = exponent_form if size >= 1e7 and digits <= 3 else partial(number, grouped=size >= 10_000)
    return {place: written(place, digits) for place in _multiples(low, high, step)}


def _log_ticks(low: float, high: float, most: int, is_whole: bool) -> dict[float, str]:
    """At 1, 2 and 5 in each power of ten, or fewer where there is no room. Within one power, at even steps."""
    if high <= low:
        return {}
    if high - low < 1:
        step = (10**high - 10**low) / max(most * 0.6, 1)  # they crowd together at the high end
        even = _number_ticks(10**low, 10**high, max(step, 1) if is_whole else step) if step else {}
        return {math.log10(value): label for value, label in even.items()}
    powers_for_a_tick = (high - low) / most
    factors = next(each for gap, each in _LOG_FACTORS.items() if powers_for_a_tick <= gap)
    powers = _multiples(low - 1, high, math.ceil(powers_for_a_tick))
    is_moderate = low > -5 and high < 8
    written = partial(number, digits=1, grouped=high >= 4) if is_moderate else partial(exponent_form, digits=1)
    values = {power + math.log10(factor): factor * 10.0**power for power in powers for factor in factors}
    lowest = max(low, 0) if is_whole else low
    return {place: written(value) for place, value in values.items() if lowest <= place <= high}


def _count_ticks(notation: Notation, low: float, high: float, step: float) -> dict[float, str]:
    whole_step = math.ceil(step) if notation.form is Form.MONTH_NAME else max(_round_step(step), 1)
    first = max(notation.cycle_start, 1) if notation.form is Form.MONTH_NAME else 0
    places = [first + each for each in _multiples(low - first, high - first, whole_step)]
    return {place: show(place, notation) for place in places}


def _time_ticks(notation: Notation, low: float, high: float, step: float) -> dict[float, str]:
    if notation.kind is Kind.DATE and step > _CLOCK_STEPS[-1]:
        return _month_ticks(notation, low, high, step)
    is_on_the_clock = 0.5 < step <= _CLOCK_STEPS[-1]
    step = next(each for each in _CLOCK_STEPS if each >= step) if is_on_the_clock else _round_step(step)
    places = _multiples(low, high, step)
    if notation.kind is Kind.TIME:
        return {place: show(place, notation) for place in places}
    labels = {}
    for index, place in enumerate(places):
        # Within a day, the date stands once and the rest are times.
        if index and place % DAY:
            labels[place] = show_date(place)[11:]
        else:
            labels[place] = show(place, notation) if notation.is_labelled else show_date(place)
    return labels


def _month_ticks(notation: Notation, low: float, high: float, step: float) -> dict[float, str]:
    months = next((each for each in (1, 2, 3, 6, 12) if each * _MONTH >= step), 0)
    months = months or int(12 * _round_step(step / _MONTH / 12))
    first, last = low / _MONTH + _MONTHS_BEFORE_1970, high / _MONTH + _MONTHS_BEFORE_1970
    starts = (np.array(_multiples(first - 1, last + 1, months), int) - _MONTHS_BEFORE_1970).astype("datetime64[M]")
    labels = starts.astype("datetime64[Y]") if months >= 12 else starts
    places = starts.astype("datetime64[s]").astype(float).tolist()
    return {
        place: show(place, notation) if notation.is_labelled else str(label)
        for place, label in zip(places, labels, strict=True)
        if low <= place <= high
    }


def _round_step(at_least: float) -> float:
    power = 10.0 ** math.floor(math.log10(at_least))
    return next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= at_least)


def _multiples(low: float, high: float, step: float) -> list[float]:
    first = math.ceil(low / step)
    return [index * step for index in range(first, min(math.floor(high / step), first + 100) + 1)]
