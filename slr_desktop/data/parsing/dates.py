"""Dates as people write them, as seconds since 1970. The computer's language plays no part."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from functools import cache, partial

import numpy as np

from slr_desktop.data.parsing.calendar import (
    DAY,
    ENGLISH_MONTHS,
    MONTH_BY_NAME,
    full_years,
    month_starts,
    week_starts,
    years_and_months,
)
from slr_desktop.data.parsing.counts import LATER_YEAR, later_year
from slr_desktop.data.parsing.notation import Form, Notation
from slr_desktop.data.parsing.stamps import UNUSUAL_STAMPS
from slr_desktop.data.parsing.strings import (
    PLAIN_CHARACTERS,
    as_mask,
    group_numbers,
    look_up,
    on_distinct,
    plain_text,
    read_the_rest,
    strings,
)
from slr_desktop.data.parsing.times import (
    AFTER_COLON,
    HOUR,
    AfterColon,
    on_full_dial,
    read_after_colon,
    split_at_colon,
)
from slr_desktop.support.arrays import Floats
from slr_desktop.support.deferred import pa, pc

SPREADSHEET_1970 = 25_569  # as a spreadsheet counts days

_NUMBERED_MONTHS = {f"{m}{month:0{width}}": month for month in range(1, 13) for m in ("", "m") for width in (1, 2)}
_QUARTERS = {f"{letter}{quarter}": 3 * quarter - 2 for quarter in range(1, 5) for letter in "qt"}
_HALVES = {f"{letter}{half}": 6 * half - 5 for half in (1, 2) for letter in "hs"}
_MONTHS = MONTH_BY_NAME | _NUMBERED_MONTHS
_PERIODS = _MONTHS | _QUARTERS | _HALVES

_YEAR, _SHORT_YEAR, _ANY_YEAR = r"(?P<year>\d{4})", r"(?P<year>\d\d)", r"(?P<year>\d{4}|\d\d)"
_DAY, _MONTH, _NAME = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?", r"(?P<month>\d\d?)", r"(?P<month>[a-zà-ÿ]{3,10})\.?"
_WEEK, _WEEK_WORD = r"(?P<week>\d\d?)", r"(?:w|wk|week|kw|cw)[-. ]{0,2}"
_YEAR_FIRST = rf"{_YEAR}[-/.年] ?{_MONTH}[-/.月] ?{_DAY}[.日]?"
_ORDERED = {
    "dmy": rf"{_DAY}[-/.] ?{_MONTH}[-/.] ?{_ANY_YEAR}\.?",
    "mdy": rf"{_MONTH}[-/.] ?{_DAY}[-/.] ?{_ANY_YEAR}",
    "ymd": rf"{_ANY_YEAR}[-/.]{_MONTH}[-/.]{_DAY}",
}
_UNMISTAKABLE = (
    rf"{_YEAR}[-/, ]*{_WEEK_WORD}{_WEEK}(?:-(?P<weekday>[1-7]))?",
    rf"{_WEEK_WORD}{_WEEK}[-/, ]+{_YEAR}",
    rf"{_DAY}\.?[-/ ]?{_NAME}[-/, ]*{_ANY_YEAR}",
    rf"{_NAME}[-/ ]{_DAY}[-/, ]+{_ANY_YEAR}",
    rf"{_YEAR}[-/ ]{_NAME}[-/ ]{_DAY}",
    rf"{_YEAR}[-/]{_MONTH}",
    rf"{_MONTH}[-/.]{_YEAR}",
    rf"{_NAME}[-/, ]*{_YEAR}",
    rf"{_NAME}-{_SHORT_YEAR}",
    rf"{_YEAR}[-/_ ]?(?P<month>[qt][1-4]|[hs][12]|m\d\d?|[a-zà-ÿ]{{3,10}})",
    rf"(?P<month>[qt][1-4]|[hs][12])[-/ ]{_YEAR}",
    rf"(?P<month>q[1-4])[-/ ]{_SHORT_YEAR}",
    rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
    rf"{_YEAR}(?P<month>\d\d)",
)
_BY_FORM = {
    Form.WEEK: (rf"{_YEAR}[-/_. ]?{_WEEK}", rf"{_WEEK}[-/. ]{_YEAR}"),
    Form.QUARTER: (rf"{_YEAR}[-/. ]?0?(?P<quarter>[1-4])0?",),
    Form.MONTH: (
        rf"{_YEAR}[.,](?P<hundredths>\d\d?)",
        rf"(?P<year>\d\d?)[-/ ]{_NAME}",
        rf"{_NAME}[-/ ]?{_SHORT_YEAR}",
        rf"{_MONTH}[-/]{_SHORT_YEAR}",
    ),
    Form.NO_YEAR: (
        rf"{_DAY}\.?[-/ ]?{_NAME}{LATER_YEAR}",
        rf"{_NAME}[-/ ]?{_DAY}{LATER_YEAR}",
        rf"{_MONTH}[月월] ?{_DAY}[日일]",
        _NAME,
    ),
}
_ORDERED_WITHOUT_YEAR = {"dmy": rf"{_DAY}[-/.]{_MONTH}\.?", "mdy": rf"{_MONTH}[-/.]{_DAY}"}
_ORDERED_DIGITS = {
    "dmy": rf"(?P<day>\d\d?)(?P<month>\d\d){_ANY_YEAR}",
    "mdy": rf"(?P<month>\d\d?)(?P<day>\d\d){_ANY_YEAR}",
    "ymd": rf"{_ANY_YEAR}(?P<month>\d\d)(?P<day>\d\d)",
}
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_HOUR = r"(?:(?:t|_|,? +(?:at )?)(?P<hour>\d\d?))?"
_ISO = r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?"


def looks_like_date(cell: str) -> bool:
    """Whether a cell has the shape of a date with a year."""
    return _match(cell) is not None


def utc_offset(cell: str) -> int:
    if (match := _match(cell)) is None or ":" not in match.string:
        return 0
    zone = AfterColon(*read_after_colon(strings([match.string.partition(":")[2]]))).zone
    return int(np.nan_to_num(zone[0]))


def parse_dates(text: pa.Array, notation: Notation) -> Floats:
    """NaN for what is no date. Cells that name a zone are moved to the notation's."""
    if notation.form is not Form.NO_YEAR and (seconds := _iso_dates(text)) is not None:
        return seconds

    def unusual(cells: pa.Array) -> Floats:
        cells = pc.utf8_lower(cells)
        respelled = UNUSUAL_STAMPS.of_cells(cells)
        if respelled is cells:
            return _day_counts(cells)
        return read_the_rest(_usual_dates(respelled, notation), cells, _day_counts)

    text = plain_text(text)
    return read_the_rest(_usual_dates(text, notation), text, unusual)


def last_moment(cell: str, start: float, notation: Notation) -> float:
    """Of the year, half, quarter, month, week or day that `cell` names. With a time of day, that is its `start`."""
    parts = _named_parts(cell, notation)
    if "hour" in parts or (":" in cell and not parts):
        return start
    if months := _months_named(parts):
        year, month = years_and_months(np.array([start]))
        end = float(month_starts(year, month + months)[0])
    else:
        is_a_week = "week" in parts and "weekday" not in parts
        end = start + (7 * DAY if is_a_week else DAY)
    return float(np.nextafter(end, -np.inf))


def show_date(seconds: float) -> str:
    """ISO, with only as much of the time as there is."""
    if (moment := _moment(seconds)) is None:
        return "before year 1" if seconds < 0 else "after year 9999"
    return moment.date().isoformat() + _time_of_day(moment)


def show_date_as(seconds: float, notation: Notation) -> str:
    """As its column writes it, where ISO would say more than the column does."""
    if (moment := _moment(seconds)) is None:
        return show_date(seconds)
    if notation.form is Form.NO_YEAR:
        year_of_cycle = moment.year - 1 if moment.month < notation.cycle_start else moment.year
        day = f"{moment.day} {ENGLISH_MONTHS[moment.month - 1][:3]}"
        return day + later_year(year_of_cycle - notation.first_year) + _time_of_day(moment)
    is_midnight = not _time_of_day(moment)
    if notation.form is Form.WEEK and is_midnight and moment.weekday() == 0:
        year, week, _ = moment.isocalendar()
        return f"{year:04}-W{week:02}"
    if notation.form is Form.QUARTER and is_midnight and moment.day == 1 and moment.month % 3 == 1:
        return f"{moment.year:04} Q{moment.month // 3 + 1}"
    return show_date(seconds)


def _moment(seconds: float) -> datetime | None:
    try:
        return datetime(1970, 1, 1) + timedelta(seconds=round(seconds, 6))
    except OverflowError:
        return None


def _time_of_day(moment: datetime) -> str:
    text = f" {moment.time().isoformat()}"
    return text.rstrip("0") if moment.microsecond else text.removesuffix(":00").removesuffix(" 00:00")


@cache
def _shape() -> re.Pattern[str]:
    any_day = re.sub(r"\?P<\w+>", "?:", "|".join([_YEAR_FIRST, *_UNMISTAKABLE, *_ORDERED.values()]))
    return re.compile(rf"{WEEKDAY}(?:{any_day}){_HOUR}(?::{AFTER_COLON})?")


def _match(cell: str) -> re.Match[str] | None:
    cell = cell.translate(PLAIN_CHARACTERS).strip().lower()
    if len(cell) > 80 or not re.search(r"\d\d", cell):
        return None
    return _shape().fullmatch(cell) or _shape().fullmatch(UNUSUAL_STAMPS.of_cell(cell))


def _named_parts(cell: str, notation: Notation) -> dict[str, str]:
    cell = cell.translate(PLAIN_CHARACTERS).strip().lower()
    for spelling in (UNUSUAL_STAMPS.of_cell(cell), cell):
        for pattern in (_YEAR, *_patterns(notation)):
            if match := re.fullmatch(rf"{WEEKDAY}{pattern}{_HOUR}(?::.*)?", spelling):
                return {name: text for name, text in match.groupdict().items() if text}
    return {}


def _months_named(parts: dict[str, str]) -> int:
    """0 for a week or a day."""
    if not parts or "day" in parts or "week" in parts:
        return 0
    if "quarter" in parts or parts.get("month") in _QUARTERS:
        return 3
    if parts.get("month") in _HALVES:
        return 6
    return 1 if "month" in parts or "hundredths" in parts else 12


def _iso_dates(text: pa.Array) -> Floats | None:
    """Arrow reads ISO dates many times faster than any pattern, if every cell is one."""
    if not len(text) or not all(re.fullmatch(_ISO, cell or "") for cell in text[:8].to_pylist()):
        return None
    try:
        microseconds = text.cast(pa.timestamp("us")).cast(pa.int64())
    except pa.ArrowInvalid:
        return None
    if microseconds.null_count:
        return None
    whole, fraction = np.divmod(microseconds.to_numpy(), 1_000_000)
    seconds: Floats = whole + fraction / 1e6
    return seconds


def _usual_dates(text: pa.Array, notation: Notation) -> Floats:
    starts, ends, has_colon = split_at_colon(text)
    midnights, hours = on_distinct(starts, partial(_days_and_hours, notation=notation))
    past_the_hour, half_day = on_distinct(ends, partial(_past_the_hour, utc_offset=notation.utc_offset))
    if has_colon.all():
        all_timed: Floats = midnights + HOUR * on_full_dial(hours, half_day) + past_the_hour
        return all_timed
    seconds: Floats = np.where(np.isnan(hours), midnights, np.nan)
    seconds[has_colon] = midnights[has_colon] + HOUR * on_full_dial(hours[has_colon], half_day) + past_the_hour
    return seconds


def _past_the_hour(text: pa.Array, utc_offset: int) -> Floats:
    """The seconds that each ending adds to its hour in the column's zone, and its half of the day."""
    rest = AfterColon(*read_after_colon(text))
    shift = np.nan_to_num(utc_offset - rest.zone)
    return np.stack([rest.minutes * 60 + np.nan_to_num(rest.seconds) + shift, rest.half_day])


def _day_counts(text: pa.Array) -> Floats:
    """A spreadsheet's date that has lost its format is a count of days."""
    days = group_numbers(pc.extract_regex(text, r"^(?P<days>\d{5}(?:[.,]\d+)?)$"), "days")
    return np.round((days - SPREADSHEET_1970) * DAY, 3)


def _patterns(notation: Notation) -> list[str]:
    order = notation.date_order or "dmy"
    own = list(_BY_FORM.get(notation.form, ()))
    if notation.form is Form.NO_YEAR:  # a date with a year has no place among those without
        return [*own, _ORDERED_WITHOUT_YEAR.get(order, _ORDERED_WITHOUT_YEAR["mdy"])]
    if notation.form is Form.DIGITS:
        return [_ORDERED_DIGITS[order], _YEAR_FIRST, _ORDERED[order]]
    return [*own, _YEAR_FIRST, _ORDERED[order], *_UNMISTAKABLE]


def _days_and_hours(text: pa.Array, notation: Notation) -> Floats:
    found = np.full((2, len(text)), np.nan)
    unread = np.arange(len(text))
    for pattern in _patterns(notation):
        if not len(unread):
            break
        parts = pc.extract_regex(text.take(unread), f"^{WEEKDAY}{pattern}{_HOUR}$")
        matched = as_mask(parts.is_valid())
        if not matched.any():
            continue
        parts = parts.filter(matched)
        hours = group_numbers(parts, "hour")
        found[:, unread[matched]] = np.where(hours > 24, np.nan, _midnights(parts, notation)), hours
        unread = unread[~matched]
    return found


def _midnights(parts: pa.StructArray, notation: Notation) -> Floats:
    years = full_years(group_numbers(parts, "year"), notation.first_year)
    if "week" in parts.type.names:
        weeks = group_numbers(parts, "week")
        days_after_monday = np.nan_to_num(group_numbers(parts, "weekday") - 1)
        return np.where(weeks <= 53, week_starts(years, weeks) + days_after_monday * DAY, np.nan)
    months = _months(parts, notation)
    if notation.form is Form.NO_YEAR:
        years = notation.first_year + np.nan_to_num(group_numbers(parts, "later") - 1)
        years = np.where(months < notation.cycle_start, years + 1, years)
    days = np.nan_to_num(group_numbers(parts, "day"), nan=1)
    midnights = month_starts(years, months) + (days - 1) * DAY
    exists = (days >= 1) & (midnights < month_starts(years, months + 1))
    return np.where(exists, midnights, np.nan)


def _months(parts: pa.StructArray, notation: Notation) -> Floats:
    if "quarter" in parts.type.names:
        return 3 * group_numbers(parts, "quarter") - 2
    if "hundredths" in parts.type.names:
        # As a number, October's 2019.10 loses its zero. A column that writes February as 2019.2 keeps that cell.
        october = {} if notation.spellings else {"1": 10}
        return look_up(pc.struct_field(parts, "hundredths"), _NUMBERED_MONTHS | october)
    # Some publishers list quarters and months in one column. The quarters would count each month again.
    return look_up(pc.struct_field(parts, "month"), _MONTHS if notation.form is Form.MONTH else _PERIODS)
