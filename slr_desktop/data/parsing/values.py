"""The one door between text and values, for cells of a file, pasted text and typed inputs alike."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from slr_desktop.data.parsing import counts, dates, numbers, scales, times
from slr_desktop.data.parsing.calendar import full_years
from slr_desktop.data.parsing.footnotes import FLAGS, FOOTNOTES
from slr_desktop.data.parsing.notation import COUNTING_FORMS, Form, Kind, Notation
from slr_desktop.data.parsing.strings import for_each_cell, plain_text, read_the_rest, strings
from slr_desktop.support.arrays import Floats
from slr_desktop.support.deferred import pa
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import quoted

OTHER_ORDER = {"dmy": "mdy", "mdy": "dmy", "ymd": "dmy"}


def parse_strictly(text: pa.Array, notation: Notation) -> Floats:
    """NaN for every cell that does not follow the notation."""
    if notation.kind is Kind.TEXT or not len(text):
        return np.full(len(text), np.nan)

    def parse(part: pa.Array) -> Floats:
        read = partial(_PARSERS[notation.kind], notation=notation)
        if not notation.annotated:
            return read(part)
        return read_the_rest(read(part), part, lambda cells: read(_without_marks(cells, notation)))

    return for_each_cell(text, parse)


def rival(notation: Notation) -> Notation:
    """The notation that this one can be mistaken for."""
    if notation.kind is Kind.DATE:
        return replace(notation, date_order=OTHER_ORDER[notation.date_order or "dmy"])
    return replace(notation, decimal=numbers.OTHER_MARK[notation.decimal])


def parse(text: pa.Array, notation: Notation) -> Floats:
    """As `parse_strictly`, but a number such as 2.5 among decimal commas is read too: it can mean only one thing."""
    values = parse_strictly(text, notation)
    if notation.kind is not Kind.NUMBER:
        return values
    return read_the_rest(values, text, partial(parse_strictly, notation=rival(notation)))


def parse_one(text: str, notation: Notation) -> float:
    return float(parse(strings([text]), notation)[0])


@lru_cache(maxsize=2048)  # each keystroke reads every field of the prediction box again
def read_typed(text: str, notation: Notation, name: str, largest: float = math.inf) -> float:
    """What a person means by `text` in the column `name`, whose values reach up to `largest` in size."""
    text = text.strip()
    value = _TYPED_READERS.get(notation.kind, _typed_number)(text, notation, name)
    if math.isnan(value):
        raise Refusal(f"{quoted(text)} is not a {notation.kind}. For {name}, type one such as {_example(notation)}.")
    other = numbers.OTHER_MARK[notation.decimal]
    if abs(value) > 100 * largest > 0 and re.fullmatch(rf"-?\d{{1,3}}[{other}]\d{{3}}", text):
        # Among small values, this is as likely the other decimal mark as a thousand.
        raise Refusal(
            f"For {name}, {quoted(text)} is unclear. Type {text.replace(other, notation.decimal)} or {value:.0f}."
        )
    return value


def show(value: float, notation: Notation, digits: int = 15) -> str:
    """A value as its column would write it, so that typing the text back gives the same value."""
    if math.isnan(value):
        return ""
    if notation.kind is Kind.DATE:
        return dates.show_date_as(value, notation)
    if notation.kind is Kind.TIME:
        return times.show_time_as(value, notation)
    if notation.form in COUNTING_FORMS and value % 1 == 0 and abs(value) < 1e9:
        return counts.show_count(int(value), notation)
    unit = notation.unit if notation.unit == "%" else ""
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:.15g}".replace(".", notation.decimal) + unit


def _parse_numbers(text: pa.Array, notation: Notation) -> Floats:
    read = partial(numbers.parse_numbers, decimal=notation.decimal, unit=notation.unit, currency=notation.currency)
    if notation.form in COUNTING_FORMS:
        found = read_the_rest(counts.parse_counts(text, notation), text, read)
        return full_years(found, notation.first_year) if notation.form is Form.FISCAL_YEAR else found
    respell = scales.AS_EXPONENTS.of_cells if notation.form is Form.SCALED else numbers.with_plain_exponents
    return read_the_rest(read(text), text, lambda cells: read(respell(plain_text(cells))))


_PARSERS: dict[Kind, Callable[..., Floats]] = {
    Kind.NUMBER: _parse_numbers,
    Kind.DATE: dates.parse_dates,
    Kind.TIME: times.parse_times,
}


def _without_marks(text: pa.Array, notation: Notation) -> pa.Array:
    text = FOOTNOTES.of_cells(plain_text(text))
    letters_are_flags = notation.kind is Kind.NUMBER and notation.form is Form.PLAIN and not notation.unit
    return FLAGS.of_cells(text) if letters_are_flags else text


def _typed_number(text: str, notation: Notation, name: str) -> float:
    currency, unit = numbers.affixes(text)
    is_in_name = re.search(rf"(?<![^\W_]){re.escape(unit)}s?(?![^\W_])", name) is not None
    is_percent = unit == "%"
    holds_percents = "%" in name or "percent" in name.casefold()
    as_fraction = is_percent and not notation.unit and not holds_percents
    if not unit or (not notation.unit and (is_in_name or is_percent)):
        notation = replace(notation, unit=unit)
    value = parse_one(text, replace(notation, currency=notation.currency or currency))
    return value / 100 if as_fraction else value


def _typed_date(text: str, notation: Notation, name: str) -> float:
    if re.fullmatch(r"\d{4}", text):
        text += "-01-01"
    value = parse_one(text, notation)
    if notation.date_order:
        return value
    other = parse_one(text, rival(notation))
    if abs(value - other) > 0 and "." not in text[:3]:
        advice = "with the month's name" if notation.form is Form.NO_YEAR else "year first"
        raise Refusal(
            f"{quoted(text)} could be day first or month first. Type it as {show(value, notation)}, {advice}."
        )
    return other if math.isnan(value) else value


_TYPED_READERS: dict[Kind, Callable[[str, Notation, str], float]] = {
    Kind.DATE: _typed_date,
    Kind.TIME: lambda text, notation, name: parse_one(text, notation),
}
_EXAMPLES = {
    Form.NO_YEAR: "31 Dec",
    Form.WEEK: "2030-W12",
    Form.QUARTER: "2030 Q4",
    Form.MINUTES: "4:35",
    Form.SECONDS: "1:01.40",
}


def _example(notation: Notation) -> str:
    if notation.form in _EXAMPLES:
        return _EXAMPLES[notation.form]
    if notation.kind is Kind.DATE:
        return {"dmy": "31/12/2030", "mdy": "12/31/2030"}.get(notation.date_order, "2030-12-31")
    if notation.kind is Kind.TIME:
        return "14:30:00"
    return notation.spellings[0] if notation.spellings else show(12.5, notation)
