"""How a column's plain values become numbers for a model: dates and times are counted, and logarithms taken."""

from dataclasses import dataclass

from slr_desktop.data.parsing.calendar import DAY, YEAR
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.project.formulas.expression import Constant, Expression, Operation

_TIME_UNITS = {"year": YEAR, "day": DAY, "hour": 3600, "minute": 60, "second": 1}


def _counting(kind: Kind, spreadsheet: str, python: str) -> Operation:
    """It takes the value, the origin and the unit in seconds. In text, the unit is said once after the equation."""
    takes = (kind, kind, Kind.NUMBER)
    return Operation(
        "count", takes, Kind.NUMBER, lambda value, origin, unit: (value - origin) / unit, spreadsheet, python, "{0}"
    )


_COUNTS = {
    Kind.DATE: _counting(Kind.DATE, f"(({{0}}-{{1}})*{DAY}/{{2}})", "(({0} - {1}).dt.total_seconds() / {2})"),
    Kind.TIME: _counting(Kind.TIME, f"({{0}}*{DAY}/{{2}})", "({0} / {2})"),
}


@dataclass(frozen=True)
class Clock:
    """Dates and times enter the model as so many units since an origin."""

    origin: float
    unit: str

    @classmethod
    def spanning(cls, low: float, high: float, kind: Kind) -> "Clock":
        unit = next((unit for unit, seconds in _TIME_UNITS.items() if high - low >= 3 * seconds), "second")
        step = min(_TIME_UNITS[unit], DAY)
        return cls(low // step * step if kind is Kind.DATE else 0.0, unit)

    @property
    def seconds(self) -> float:
        return _TIME_UNITS[self.unit]

    def counting(self, moment: Expression) -> Expression:
        return _COUNTS[moment.kind](moment, Constant(self.origin, moment.kind), Constant(self.seconds))
