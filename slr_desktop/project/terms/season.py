"""A level for each month, quarter, weekday or hour of a date, in calendar order."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.project.formulas.expression import Expression, Operation, Reference, evaluate
from slr_desktop.project.formulas.operations import HOUR, HOUR_OF_TIME, MONTH, QUARTER, WEEKDAY
from slr_desktop.project.terms.factor import Factor, Levels
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats
from slr_desktop.support.errors import Refusal
from slr_desktop.support.progress import blocks


class Period(StrEnum):
    MONTH = "month"
    QUARTER = "quarter"
    WEEKDAY = "weekday"
    HOUR = "hour"

    @property
    def preposition(self) -> str:
        return {Period.WEEKDAY: "on", Period.HOUR: "at"}.get(self, "in")


_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


class Seasons(NamedTuple):
    part: Operation  # of a date
    names: dict[int, str]  # by the value of that part
    stretch: float  # how long each lasts, in seconds


CALENDAR = {
    Period.MONTH: Seasons(MONTH, dict(enumerate(_MONTHS.split(), start=1)), 30 * DAY),
    Period.QUARTER: Seasons(QUARTER, {quarter: f"Q{quarter}" for quarter in range(1, 5)}, 91 * DAY),
    Period.WEEKDAY: Seasons(WEEKDAY, dict(enumerate(_WEEKDAYS.split(), start=1)), DAY),
    Period.HOUR: Seasons(HOUR, {hour: f"{hour:02}:00" for hour in range(24)}, 3600),
}


def periods_of(kind: Kind) -> list[Period]:
    return {Kind.DATE: list(Period), Kind.TIME: [Period.HOUR]}.get(kind, [])


def seasons_of(moments: Floats, kind: Kind, period: Period) -> Floats:
    seasons: Floats = evaluate(_part_of(Reference("", kind), period), {"": moments})
    return seasons


def _part_of(moment: Reference, period: Period) -> Expression:
    part = CALENDAR[period].part if moment.kind is Kind.DATE else HOUR_OF_TIME
    return part(moment)


@dataclass(frozen=True)
class Season(Factor):
    period: Period

    is_addition = True

    def coding(self, variable: Variable, fitted: Floats) -> Levels:
        if variable.levels or self.period not in periods_of(variable.kind):
            raise Refusal(f"A season by {self.period} needs dates, and {self.column} is not used as dates.")
        _, names, stretch = CALENDAR[self.period]
        expression = _part_of(variable.reference, self.period)
        seen: set[int] = set()
        for rows in blocks(len(fitted)):
            parts = evaluate(expression, {self.column: fitted[rows]})
            seen.update(np.flatnonzero(np.bincount(parts[~np.isnan(parts)].astype(int))).tolist())
            if len(seen) == len(names):
                break
        if len(seen) < 2:
            raise Refusal(
                f"Every fitted row has the same {self.period}, so there is no season by {self.period} to fit."
            )
        return Levels(expression, {value: names[value] for value in sorted(seen)}, min(seen), stretch)
