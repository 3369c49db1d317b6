"""The whitelist: everything that a formula can do."""

from __future__ import annotations

from functools import partial

import numpy as np

from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.cells import Cells, join
from slr_desktop.project.formulas.expression import Operation
from slr_desktop.support.arrays import Floats
from slr_desktop.support.deferred import pc, pd

NUMBER, DATE, TIME, TEXT = Kind.NUMBER, Kind.DATE, Kind.TIME, Kind.TEXT
_FIRST_DAY, _LAST_DAY = -719_162, 2_932_896  # of the years 1 to 9999


def _arithmetic(sign: str, takes: tuple[Kind, Kind], gives: Kind, compute: np.ufunc) -> Operation:
    python_sign = "**" if sign == "^" else sign
    return Operation(
        sign, takes, gives, compute, f"({{0}}{sign}{{1}})", f"({{0}} {python_sign} {{1}})", f"({{0}} {sign} {{1}})"
    )


def _moved_date(sign: str, by: Kind, compute: np.ufunc) -> Operation:
    """By a number of days, or by a time."""
    seconds, unit = (DAY, "D") if by is NUMBER else (1, "s")
    python = f'({{0}} {sign} pd.to_timedelta({{1}}, unit="{unit}"))'
    return Operation(
        sign, (DATE, by), DATE, lambda date, step: compute(date, step * seconds), f"({{0}}{sign}{{1}})", python
    )


def _function(name: str, compute: np.ufunc, latex: str = "") -> Operation:
    return Operation(
        name, (NUMBER,), NUMBER, compute, f"{name.upper()}({{0}})", f"np.{compute.__name__}({{0}})", latex=latex
    )


def _duration(name: str, seconds: int) -> Operation:
    return Operation(
        name, (TIME,), NUMBER, lambda time: time / seconds, f"({{0}}*{DAY // seconds})", f"({{0}} / {seconds})"
    )


def _date_part(name: str, attribute: str, spreadsheet: str, counted_from: int = 0) -> Operation:
    python = f"({{0}}.dt.{attribute} + {counted_from:.1f})"
    return Operation(name, (DATE,), NUMBER, partial(_calendar_values, attribute, counted_from), spreadsheet, python)


def _calendar_values(attribute: str, counted_from: int, seconds: Floats) -> Floats:
    days = np.floor(seconds / DAY)
    is_known = (days >= _FIRST_DAY) & (days <= _LAST_DAY)
    if not is_known.any():
        return np.full(len(days), np.nan)
    whole = np.where(is_known, days, days[np.argmax(is_known)]).astype(np.int64)
    first, last = whole.min(), whole.max()
    # Long tables hold the same days again and again, so the calendar is asked once for each.
    has_repeats = last - first < len(whole)
    asked = np.arange(first, last + 1) if has_repeats else whole
    parts = getattr(pd.DatetimeIndex(asked.astype("datetime64[D]")), attribute).to_numpy(float) + counted_from
    return np.where(is_known, parts[whole - first] if has_repeats else parts, np.nan)


def _hour(seconds: Floats) -> Floats:
    hours: Floats = np.floor(seconds / 3600) - 24 * np.floor(seconds / DAY)
    return hours


def _word(cells: Cells, position: float) -> Cells:
    """Counting from 1, or back from −1."""
    if not cells.has_text:
        return Cells.empty(len(cells))
    skipped = abs(int(position)) - 1
    from_start = rf"^\s*(?:\S+\s+){{{skipped}}}(?P<word>\S+)"
    from_end = rf"(?P<word>\S+)(?:\s+\S+){{{skipped}}}\s*$"
    has_few_rows = len(cells) < len(cells.texts)
    texts = cells.text() if has_few_rows else cells.texts
    words = Cells.of_text(pc.struct_field(pc.extract_regex(texts, from_start if position > 0 else from_end), "word"))
    if has_few_rows:
        return words
    return join([words, Cells.empty(1)])[cells.codes]  # the code of an empty cell is −1


LN = _function("ln", np.log, r"\ln({0})")
DIVIDE = _arithmetic("/", (NUMBER, NUMBER), NUMBER, np.divide)
MONTH = _date_part("month", "month", "MONTH({0})")
QUARTER = _date_part("quarter", "quarter", "INT((MONTH({0})+2)/3)")
WEEKDAY = _date_part("weekday", "day_of_week", "WEEKDAY({0}-1)", counted_from=1)
HOUR = Operation("hour", (DATE,), NUMBER, _hour, "HOUR({0})", "({0}.dt.hour + 0.0)")
HOUR_OF_TIME = Operation("hour", (TIME,), NUMBER, _hour, "HOUR({0})", "({0} // 3600 % 24)")
WORD = Operation("word", (TEXT, NUMBER), TEXT, _word)
_SIGNS = {"+": np.add, "-": np.subtract, "*": np.multiply, "^": np.power}

OPERATIONS = (
    *(_arithmetic(sign, (NUMBER, NUMBER), NUMBER, compute) for sign, compute in _SIGNS.items()),
    DIVIDE,
    Operation("-", (NUMBER,), NUMBER, np.negative, "(-{0})", "(-{0})", "(−{0})"),
    Operation(
        "-",
        (DATE, DATE),
        NUMBER,
        lambda end, start: (end - start) / DAY,
        "({0}-{1})",
        "(({0} - {1}) / pd.Timedelta(days=1))",
    ),
    *(_moved_date(sign, by, _SIGNS[sign]) for sign in "+-" for by in (NUMBER, TIME)),
    *(_arithmetic(sign, (TIME, TIME), TIME, _SIGNS[sign]) for sign in "+-"),
    _arithmetic("*", (TIME, NUMBER), TIME, np.multiply),
    _arithmetic("*", (NUMBER, TIME), TIME, np.multiply),
    _arithmetic("/", (TIME, NUMBER), TIME, np.divide),
    _arithmetic("/", (TIME, TIME), NUMBER, np.divide),
    LN,
    _function("log10", np.log10),
    _function("exp", np.exp),
    _function("sqrt", np.sqrt),
    _function("abs", np.abs),
    _date_part("year", "year", "YEAR({0})"),
    QUARTER,
    MONTH,
    _date_part("day", "day", "DAY({0})"),
    WEEKDAY,
    HOUR,
    HOUR_OF_TIME,
    _duration("hours", 3600),
    _duration("minutes", 60),
    _duration("seconds", 1),
    WORD,
)
FUNCTION_NAMES = tuple(dict.fromkeys(each.name for each in OPERATIONS if each.name.isalnum()))
