"""Recognises dates that no single cell gives away: digits alone, weeks, and dates that lack a day or a year."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from slr_desktop.data.parsing import dates, values
from slr_desktop.data.parsing.calendar import ENGLISH_MONTHS, MONTH_BY_NAME
from slr_desktop.data.parsing.inference.count_forms import WEEK_WORDS, month_numbers
from slr_desktop.data.parsing.inference.sample import Sample
from slr_desktop.data.parsing.notation import Form, Kind, Notation, Remark
from slr_desktop.data.parsing.strings import read_the_rest, strings

LEAP_YEAR = 2000  # dates with no year are first read into one that has every day

_YEAR, _MONTH, _DAY = r"(?:1[89]|20)\d\d", r"(?:0[1-9]|1[0-2])", r"(?:0[1-9]|[12]\d|3[01])"
_STAMP = rf"(?:19|20)\d\d{_MONTH}{_DAY}(?:(?:[01]\d|2[0-4])(?:[0-5]\d){{0,2}})?"
_UNDER_A_DATE_NAME = rf"{_STAMP}|{_YEAR}{_MONTH}|[01]?\d\.{_YEAR}|[2-5]\d{{4}}(?:[.,]\d+)?"  # the last counts days
_DATE_WORDS = "date|datum|fecha|data|day|tag|jour|día|dag|period|time|timestamp"
_MONTH_WORDS = "month|months|monat|mois|mes|maand|yearmonth|yyyymm|ym"
_QUARTER_WORDS = "quarter|qtr|quartal|trimestre|yearq|yq"
_NAME, _NUMBER = r"(?P<name>[^\W\d]{3,10})\.?", r"(?P<number>\d\d?)(?:st|nd|rd|th)?"
_TIME = r"(?P<time>,? \d\d?:[\d:.]+(?: ?[ap]m)?)?"
_NUMBER_AFTER_ALL = r"\d+\.?\d*(?: ?m[23])?"  # 1500 m2 is no February
_ENGLISH = {name.lower()[:length] for name in ENGLISH_MONTHS for length in (3, 4, 9)}


def names_a_date(name: str) -> bool:
    words = r"([a-z]{3,}[ _]?)??(?<!to)(date|datum|fecha)([ _/]?time)?|day|month|monat|period|timestamp"
    return re.fullmatch(words, name, re.IGNORECASE) is not None


def may_be_date(number: float) -> bool:
    """A quick look at one stored number, so that most columns of numbers need no sample."""
    return re.fullmatch(rf"{_YEAR}(?:\.?\d\d?|(?:\d\d){{2,5}})", f"{number:.15g}") is not None


def hidden_dates(sample: Sample) -> Notation | None:
    """The notation of a column whose cells, one by one, would pass for numbers, labels or other dates."""
    for recognise in (_weeks, _quarters_in_digits, _months_after_a_point, _in_digits, _with_one_number, _two_numbers):
        if notation := recognise(sample):
            return notation
    return None


def date_notation(sample: Sample, form: Form | None = None) -> Notation:
    hidden = hidden_dates(sample) if form is None else None
    notation = hidden or _of_form(form or _evident_form(sample))
    offset = dates.utc_offset(sample.texts[0]) if sample.texts else 0
    return replace(notation, utc_offset=offset)


def count_dates(sample: Sample) -> int:
    dated = [text for text in sample.unmarked if dates.looks_like_date(text)]
    dated = [text for text in dated if not re.fullmatch(_NUMBER_AFTER_ALL, text)]
    if not dated:
        return 0
    seconds = np.full(len(dated), np.nan)
    for order in values.OTHER_ORDER:
        read = partial(dates.parse_dates, notation=Notation(Kind.DATE, date_order=order))
        seconds = read_the_rest(seconds, strings(dated), read)
    return int(np.count_nonzero(~np.isnan(seconds)))


def _of_form(form: Form) -> Notation:
    notation = Notation(Kind.DATE, date_order="dmy", form=form)
    return replace(notation, first_year=LEAP_YEAR) if form is Form.NO_YEAR else notation


def _evident_form(sample: Sample) -> Form:
    if month_numbers(sample):
        return Form.NO_YEAR
    if sample.matches(rf".*(?<![a-z])(?:w|{WEEK_WORDS})[-. ]*\d.*"):
        return Form.WEEK
    quarters = [cell for cell in sample.written if re.search(r"q ?[1-4]|[1-4]q|qtr|quarter|^\d{4}[- ]?t[1-4]$", cell)]
    if sample.is_most(len(quarters), share=0.7):
        return Form.QUARTER
    has_more_months = sum(1 for cell in sample.written if re.search(r"[a-z]{3}|m\d", cell)) > len(quarters)
    return Form.MONTH if len(quarters) > 1 and has_more_months else Form.PLAIN


def _weeks(sample: Sample) -> Notation | None:
    found = sample.matches(rf"(?P<year>{_YEAR})(?P<mark>[-/_ ]?)(?P<week>[0-4]\d|5[0-3]|(?<=\D)\d)")
    if not found:
        return None
    weeks = {int(each["week"]) for each in found}
    runs_past_twelve = sum(1 for week in weeks if week > 12 and week - 1 in weeks) >= 2
    crosses_new_year = len({each["year"] for each in found}) > 1 and {1, 51, 52} <= weeks
    is_dated = found[0]["mark"] != "" or crosses_new_year or sample.is_named(_DATE_WORDS)
    is_named = sample.is_named(f"{WEEK_WORDS}|yearweek|epiweek")
    return _of_form(Form.WEEK) if is_named or (runs_past_twelve and is_dated) else None


def _quarters_in_digits(sample: Sample) -> Notation | None:
    found = sample.matches(rf"(?P<year>{_YEAR})(?P<mark>[-/.: ]?)0?(?P<quarter>[1-4])", share=0.95)
    if found and sample.is_named(_QUARTER_WORDS):
        return _of_form(Form.QUARTER)
    counts = [4 * int(each["year"]) + int(each["quarter"]) for each in found if len(each[0]) <= 6]
    steps = {later - earlier for earlier, later in pairwise(sorted(set(counts)))}
    run_on_past_the_fourth = steps == {1} and len(set(counts)) > 4
    return _of_form(Form.QUARTER) if run_on_past_the_fourth else None


def _months_after_a_point(sample: Sample) -> Notation | None:
    """2019.01 to 2019.12. Fractions of a year would go on to 2019.96."""
    is_named = sample.is_named(f"{_DATE_WORDS}|{_MONTH_WORDS}")
    unpadded = sample.matches(rf"{_YEAR}\.(?:[1-9]|1[0-2])", share=0.95)
    februaries = [each[0] for each in unpadded if each[0].endswith(".2")]
    if februaries and any(text.endswith(".10") for text in sample.texts) and any(".11" in each[0] for each in unpadded):
        return replace(_of_form(Form.MONTH), spellings=(februaries[0],))
    found = sample.matches(rf"(?P<year>{_YEAR})[.,](?P<month>{_MONTH}|1)", share=0.95)
    months, years = {each["month"] for each in found}, {each["year"] for each in found}
    is_evident = len(months) >= 6 and len(years) > 1
    return _of_form(Form.MONTH) if is_evident or (is_named and len(months) >= 3) else None


def _in_digits(sample: Sample) -> Notation | None:
    if sample.matches(_STAMP, share=1):
        return _of_form(Form.PLAIN)
    if names_a_date(sample.name) and sample.matches(_UNDER_A_DATE_NAME):
        return _of_form(Form.PLAIN)
    if names_a_date(sample.name) and _are_days_in_digits(sample):
        return _of_form(Form.DIGITS)
    months = {each[0] for each in sample.matches(rf"{_YEAR}{_MONTH}")}
    is_named = sample.is_named(f"{_DATE_WORDS}|{_MONTH_WORDS}")
    is_evident = len({month[4:] for month in months}) >= 4 and not sample.is_named("id|code|zip|pin|postcode|no")
    return _of_form(Form.PLAIN) if is_evident or (months and is_named) else None


def _are_days_in_digits(sample: Sample) -> bool:
    """240131, 310124 or 31012024: every cell is a date in one of the three orders."""
    if not sample.matches(r"\d{6}|\d{7,8}", share=0.5) or sample.is_named("day|month|monat|period|timestamp"):
        return False
    notations = [Notation(Kind.DATE, date_order=order, form=Form.DIGITS) for order in values.OTHER_ORDER]
    return any(not np.isnan(dates.parse_dates(strings(sample.written), each)).any() for each in notations)


def _with_one_number(sample: Sample) -> Notation | None:
    """Beside a month's name, 05 is a day or a year. Whichever of the two parts changes more often is the smaller."""
    name_first = rf"{dates.WEEKDAY}{_NAME}[-/ ]?{_NUMBER}{_TIME}"
    number_first = rf"{dates.WEEKDAY}{_NUMBER}\.?[-/ ]?{_NAME}{_TIME}"
    found = [_named(name_first, cell) or _named(number_first, cell) for cell in sample.start]
    cells = [each for each in found if each]
    names, figures = [each["name"] for each in cells], [each["number"] for each in cells]
    are_months = len(set(names)) > 1 or set(names) <= _ENGLISH  # Gen 1 and Set 2 are not Italian dates
    if len(cells) < max(2, 0.7 * len(found)) or not are_months:
        return None
    years, days = _of_form(Form.MONTH), _of_form(Form.NO_YEAR)
    if any(each["time"] for each in cells):
        return days
    if any(not 1 <= int(figure) <= 31 for figure in figures):
        return years
    if _changes(names) > 1.5 * _changes(figures) and _changes(figures):
        return years
    is_name_first = cells[0].start("name") < cells[0].start("number")
    could_be_years = all(len(figure) == 2 for figure in figures)
    if not could_be_years:
        return days
    if sample.is_named(_MONTH_WORDS + "|year"):
        return years
    if (_changes(figures) > 1.5 * _changes(names) and _changes(names)) or sample.is_named("day|tag|jour|día"):
        return days
    if not _changes(figures):  # 01-Jan, 01-Feb are first days; 24-Jan, 24-Feb are as far apart either way
        return days if figures[0] == "01" and not is_name_first else years
    is_written_as_years = is_name_first and " " not in cells[0][0] and not {"01", "30"} <= set(figures)
    return replace(years, remarks=(Remark.YEARS_ASSUMED,)) if is_written_as_years else days


def _two_numbers(sample: Sample) -> Notation | None:
    """3/14 could be a fraction or a score, so it takes a time, a closing point or a name such as Date."""
    if sample.matches(r"\d\d?[月월] ?\d\d?[日일]"):
        return _of_form(Form.NO_YEAR)
    is_date_by_name = sample.is_named("date|datum|fecha")
    if is_date_by_name and sample.texts and sample.matches(rf"(?:[1-9]|{_DAY})\.{_MONTH}", share=1):
        return _of_form(Form.NO_YEAR)
    pattern = rf"{dates.WEEKDAY}(?P<first>\d\d?)(?:[-/]|\.(?=\d\d?\.))(?P<second>\d\d?)(?P<point>\.)?{_TIME}"
    if not (found := sample.matches(pattern)):
        return None
    is_named = is_date_by_name or sample.is_named(f"day|tag|week|{_MONTH_WORDS}")
    if not (is_named or found[0]["time"] or found[0]["point"]):
        return None
    neighbours = [match for cell in sample.start if (match := re.fullmatch(pattern, cell))]
    firsts, seconds = ([int(each[part]) for each in neighbours or found] for part in ("first", "second"))
    if max(firsts) > 31 or min(firsts) == 0:
        return None
    months_lead = max(firsts) <= 12 and all(len(each["second"]) == 2 for each in found) and not found[0]["time"]
    are_years = max(seconds) > 31 or (max(seconds) > 12 and _changes(firsts) > 1.5 * _changes(seconds))
    if months_lead and (are_years or sample.is_named(_MONTH_WORDS)):
        return _of_form(Form.MONTH)
    return _of_form(Form.NO_YEAR) if min(max(firsts), max(seconds)) <= 12 else None


def _named(pattern: str, cell: str) -> re.Match[str] | None:
    match = re.fullmatch(pattern, cell)
    return match if match and match["name"] in MONTH_BY_NAME else None


def _changes(parts: Sequence[object]) -> int:
    return sum(1 for earlier, later in pairwise(parts) if earlier != later)
