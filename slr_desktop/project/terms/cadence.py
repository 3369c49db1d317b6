"""How a column of moments steps on: by calendar months, by a fixed length, or through the working days of a week."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.data.parsing.calendar import DAY, YEAR, month_starts, years_and_months
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.support.arrays import Floats
from slr_desktop.support.formatting import number

_WEEK, _MONTH = 7 * DAY, YEAR / 12
_LATEST_ROWS = 5000
_NEARLY_ALL = 0.8
_MONTH_UNITS = {1: "month", 3: "quarter", 12: "year"}
_FIXED_UNITS = {1: "second", 60: "minute", 3600: "hour", DAY: "day", _WEEK: "week"}


@dataclass(frozen=True)
class Cadence:
    last: float
    length: float  # of one period, in plain values
    unit: str = "period"

    def following(self, count: int) -> Floats:
        """The moments that come after the last."""
        return self.last + self.length * np.arange(1, count + 1)

    def in_words(self, periods: float) -> str:
        """As it reads after "every" or "the next"."""
        return self.unit if periods == 1 else f"{number(periods)} {self.unit}s"


@dataclass(frozen=True, kw_only=True)
class Months(Cadence):
    months: int
    day: int  # of the month. A shorter month takes its last

    def following(self, count: int) -> Floats:
        year, month = years_and_months(np.array([self.last]))
        months = month + self.months * np.arange(1, count + 1)
        days = np.minimum(month_starts(year, months) + (self.day - 1) * DAY, month_starts(year, months + 1) - DAY)
        return days + self.last % DAY


@dataclass(frozen=True, kw_only=True)
class Timetable(Cadence):
    """The same few moments of each week or day, such as Monday to Friday."""

    cycle: float
    offsets: tuple[float, ...]  # from the last moment, above 0 and up to a whole cycle

    def following(self, count: int) -> Floats:
        cycles, places = np.divmod(np.arange(count), len(self.offsets))
        moments: Floats = self.last + cycles * self.cycle + np.array(self.offsets)[places]
        return moments


def cadence_of(moments: Floats, kind: Kind, *, are_years: bool = False) -> Cadence:
    """Going by the latest of them, which need not be in order."""
    first = max(len(moments) - _LATEST_ROWS, 0)
    latest = np.unique(np.partition(moments, first)[first:])
    if len(latest) < 3:
        latest = np.unique(moments)
    last, gaps = float(latest[-1]), np.diff(latest)
    if not len(gaps):
        return Cadence(last, 1)
    usual = float(np.quantile(gaps, 0.5, method="lower"))
    if kind is Kind.DATE and (calendar := _by_months(latest, usual) or _by_timetable(latest, usual)):
        return calendar
    if kind is not Kind.NUMBER:
        return Cadence(last, usual, _fixed_unit(usual))
    length = float(gaps[np.abs(gaps - usual) <= usual / 4].mean())  # twelfths of a year are written rounded
    return Cadence(last, length, "year" if length == 1 and are_years else "period")


def _fixed_unit(seconds: float) -> str:
    return _FIXED_UNITS.get(round(seconds), "period") if seconds >= 1 else "period"


def _by_months(moments: Floats, usual: float) -> Months | None:
    if usual < 27 * DAY:
        return None
    years, months = years_and_months(moments)
    steps = np.diff(years * 12 + months)
    step = int(np.quantile(steps, 0.5, method="lower"))
    days = (moments - month_starts(years, months)) // DAY + 1
    day = int(np.quantile(days, 0.5, method="lower"))
    if np.mean(month_starts(years, months + 1) - moments <= DAY) >= _NEARLY_ALL:
        day = 31
    elif np.mean(days == day) < _NEARLY_ALL and np.all(np.diff(moments) % usual == 0):
        return None  # every four weeks, say
    if not step:
        return None
    return Months(float(moments[-1]), step * _MONTH, _MONTH_UNITS.get(step, "period"), months=step, day=day)


def _by_timetable(moments: Floats, usual: float) -> Timetable | None:
    last, span = float(moments[-1]), float(moments[-1] - moments[0])
    for cycle in (_WEEK, DAY):
        if usual >= cycle or span < 1.5 * cycle:
            continue
        offsets = np.unique(cycle - (last - moments) % cycle)
        has_a_break = len(offsets) < math.floor(cycle / usual) or cycle % usual != 0
        is_kept_to = len(moments) >= max(_NEARLY_ALL * span / cycle, 1.5) * len(offsets)
        if has_a_break and is_kept_to:
            return Timetable(last, usual, _fixed_unit(usual), cycle=cycle, offsets=tuple(offsets.tolist()))
    return None
