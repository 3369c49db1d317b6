"""Values that stand for no value, such as -999: those that are declared, and those that give themselves away."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.dates import show_date
from slr_desktop.data.parsing.inference.sample import Overrides
from slr_desktop.data.parsing.notation import Form, Kind, Notation
from slr_desktop.data.parsing.strings import PLAIN_CHARACTERS
from slr_desktop.data.parsing.times import IN_MINUTES
from slr_desktop.data.table.column import Column, without_codes
from slr_desktop.data.table.unread_cells import ColumnNeeded
from slr_desktop.support.arrays import Floats, spread_rows
from slr_desktop.support.progress import blocks

_NINES = r"9{2,}(?:\.9+)?|9\.9{2,}"
_THEIR_KIN = r"9{2,}[5-8]|7{3,}|8{3,}|6{4,}|[67]999"  # refused, does not know, does not apply
_OF_MACHINES = r"3276[78]|65535|214748364[78]|4294967295|(?:1|9\.9+\d*|3\.40\d*|1\.70\d*|1\.79\d*)e\+(?:[2-9]\d|\d{3})"
_OF_SURVEYS = r"77|88|9[678]"  # only beside a short scale
_SMALL = r"-[1789]|-9\.9"
_BELOW_ZERO = r"-(?:[1-9]00+|990+|12[78]|111+|222+|333+|444+|555+)"  # also real values, so only very far out
_TIMES = (0, 99 * 3600 + 59 * 60 + 59)  # for a race that was not finished
_DATES = ("9999-12-31", "9999-09-09", "2999-12-31", "1900-01-01", "1899-12-30", "1899-12-31", "1753-01-01")
_MOST_CODES = 6
_LONGEST_NOTE = 1000
_SAMPLE_ROWS = 5000
_NARROWEST_GAP = 0.2  # as a share of the range of the other values

_MEANS_MISSING = (
    r"missing|no[-_ ]?data|no value|not available|unavailable|not measured|fill[-_ ]?value|null[-_ ]value|invalid"
    r"|refused|don.?t know|fehlwert\w*|fehlend\w*|manquante?s?|faltantes?|sin datos?"
)
_NUMBER = r"(?:(?<![\w.-])-|(?<![\w.,-]))\d+(?:[.,]\d+)?(?:e[-+]?\d+)?(?![\w%]|[-.,/:]\d)"
_IS_CALLED = "(?:coded|marked|written|shown|given|denoted|indicated|represented|set|flagged) (?:as|by|with|to)"
_BEFORE_A_CODE = rf"{_IS_CALLED}[ :\"'(]*(?:-?\d+(?:\.\d+)?[ ,;\"']+(?:or |and )?)*$"  # alone, or in a list
_AFTER_A_CODE = rf"\W*(?:=|means|indicates|denotes|represents|stands for)\W*(?:an? |the )?(?:{_MEANS_MISSING})"


@dataclass(frozen=True)
class Declaration:
    """A value that the file says is missing. It holds for the columns that its line names, or else for all."""

    value: float
    names: frozenset[str]


def declarations(notes: Iterable[str], names: Sequence[str]) -> list[Declaration]:
    found = []
    for note in notes:
        if codes := _codes_in(note):
            named = [name for name in names if len(name) > 2 and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", note)]
            found += [Declaration(code, frozenset(named)) for code in codes]
    return found + [Declaration(code, frozenset([name])) for name in names for code in _codes_in(name)]


def with_no_data(column: Column, overrides: Overrides, declared: Sequence[Declaration]) -> Column:
    """The column with its no-data codes listed in its notation, and turned from values into text."""
    notation = column.notation
    inherited = overrides.usual.no_data_codes if overrides.usual else ()
    missing = [_as_shown(text, notation) for text in (*overrides.missing, *inherited)]
    kept = {_as_shown(text, notation) for text in overrides.kept}
    suspected = []
    if notation.kind is not Kind.TEXT and notation.form in (Form.PLAIN, Form.SCALED, *IN_MINUTES):
        numbers = values.parse(column.stored.text(), notation) if column.in_doubt else column.stored.numbers
        numbers = _without(numbers, [values.parse_one(code, notation) for code in missing])
        in_file = _applying(declared, column, numbers)
        missing += [code for value in in_file if (code := values.show(value, notation)) not in kept]
        suspects = [] if overrides.form is Form.PLAIN else _suspects(_without(numbers, in_file), notation.kind)
        suspected = [values.show(value, notation) for value in suspects]
    notation = replace(
        notation,
        missing=tuple(dict.fromkeys(missing)),
        suspected=tuple(code for code in suspected if code not in kept),
    )
    if not notation.no_data_codes:
        return column
    return Column.of(column.name, notation, without_codes(column.stored, notation), column.in_doubt)


def with_shared_codes(columns: list[Column], overrides: list[Overrides]) -> list[Column]:
    """A code that gave itself away in one column need not lie so far out in the others."""
    numeric = [each for each in columns if each.kind is Kind.NUMBER]
    if not all(each.stored.is_read for each in columns):
        extremes = [end for each in numeric if each.stored.is_read for end in _ends(each.stored.numbers)]
        if any(map(_is_round_code, extremes)):
            raise ColumnNeeded
        return columns
    codes = {values.parse_one(code, each.notation) for each in numeric for code in each.notation.suspected}
    round_codes = sorted(filter(_is_round_code, codes))
    if not round_codes:
        return columns
    return [_with_codes_of_others(*each, round_codes) for each in zip(columns, overrides, strict=True)]


def _with_codes_of_others(column: Column, overrides: Overrides, codes: list[float]) -> Column:
    notation, numbers = column.notation, column.stored.numbers
    if notation.kind is not Kind.NUMBER or notation.form is not Form.PLAIN or overrides.form is Form.PLAIN:
        return column
    low, high = _ends(_without(numbers, codes))
    held = [code for code in codes if np.any(numbers == code)]
    outside = [code for code in held if low > high or code >= 1.5 * max(high, 0) > 0 or code < min(1.5 * low, 0)]
    kept = {_as_shown(text, notation) for text in overrides.kept}
    found = [shown for code in outside if (shown := values.show(code, notation)) not in kept]
    if not found:
        return column
    notation = replace(notation, suspected=(*notation.suspected, *found))
    return Column.of(column.name, notation, without_codes(column.stored, notation))


def _codes_in(note: str) -> list[float]:
    """The count in "more than 2 days missing" is no code: it takes a code's looks, or words that make it one."""
    note = note[:_LONGEST_NOTE].translate(PLAIN_CHARACTERS).lower()
    if not re.search(_MEANS_MISSING, note):
        return []
    codes = []
    for number in re.finditer(_NUMBER, note):
        value = float(number[0].replace(",", "."))
        before, after = note[: number.start()], note[number.end() :]
        is_called_one = re.search(_BEFORE_A_CODE, before) or re.match(_AFTER_A_CODE, after)
        is_assigned = value < 0 and re.search(rf"(?:{_MEANS_MISSING})[\w ]{{0,12}}[:=, ]+$", before)
        if _is_round_code(value) or is_called_one or is_assigned:
            codes.append(value)
    return codes


def _applying(declared: Sequence[Declaration], column: Column, numbers: Floats) -> list[float]:
    """A declared 0 or 99 that lies among a column's other values is one of them, unless the line names the column."""
    if not declared or column.kind is not Kind.NUMBER:
        return []
    general = [each.value for each in declared if not each.names or _is_round_code(each.value)]
    low, high = _ends(_without(numbers, general))
    named = [each.value for each in declared if column.name in each.names]
    return named + [value for value in general if not low < value < high or _is_unmistakable(value)]


def _suspects(numbers: Floats, kind: Kind) -> list[float]:
    """Round codes at either end of the values, and far from the rest."""
    looks_like_code = {Kind.NUMBER: _may_be_code, Kind.DATE: _is_code_date, Kind.TIME: _is_code_time}[kind]

    def is_code(value: float) -> bool:
        return looks_like_code(value) and not _has_near_neighbours(value, numbers, looks_like_code)

    candidates: list[float] = []
    rest = numbers
    low, high = _ends(rest)
    while len(candidates) < _MOST_CODES and (ends := {end for end in (low, high) if is_code(end)}):
        candidates += ends
        rest = _without(rest, list(ends))
        low, high = _ends(rest)
    # One that is not far out is an ordinary value, and widens the range that the others must lie outside.
    while candidates:
        innermost = min(candidates, key=lambda code: max(low - code, code - high))
        if _is_far_out(innermost, numbers, rest, kind):
            return sorted(code for code in candidates if code == innermost or _is_far_out(code, numbers, rest, kind))
        candidates.remove(innermost)
        rest = _without(numbers, candidates)
        low, high = _ends(rest)
    return []


def _has_near_neighbours(value: float, numbers: Floats, is_code: Callable[[float], bool]) -> bool:
    """A sample shows that 999 is the top of 0 to 999, which saves several passes over a long column."""
    some = np.unique(numbers[spread_rows(len(numbers), _SAMPLE_ROWS)])
    ends = [*some[:_MOST_CODES].tolist(), *some[~np.isnan(some)][-_MOST_CODES:].tolist()]
    low, high = _ends(_without(some, list(filter(is_code, ends))))
    is_alone_below_zero = value < 0 <= low  # also where there is nothing else
    return not is_alone_below_zero and max(low - value, value - high) <= _NARROWEST_GAP * (high - low)


def _is_far_out(code: float, numbers: Floats, rest: Floats, kind: Kind) -> bool:
    low, high = _ends(rest)
    some = rest[spread_rows(len(rest), _SAMPLE_ROWS)]
    if len(some) < 4 or low == high:  # too little to judge by, except for a code that is never anything else
        return kind is Kind.NUMBER and _is_round_code(code) and code <= min(-999, 10 * low)
    gap = max(low - code, code - high) / (high - low)
    uses = int(np.count_nonzero(numbers == code))
    recurs = uses > 1
    if kind is Kind.DATE:
        return gap > 2
    digits = f"{code:.15g}"
    widest_step = np.diff(np.unique(some)).max(initial=0)
    if kind is Kind.TIME:  # a log starts at zero, and goes on from there
        return bool(gap > 0.5 and gap * (high - low) > 3 * widest_step and numbers[0] != code)
    if re.fullmatch(_BELOW_ZERO, digits):
        return gap > 10 and code <= 2 * low and (low >= 0 or recurs)
    if re.fullmatch(_SMALL, digits):
        stands_apart = low - code > max(3 * widest_step, 5) and (recurs or gap > 2)
        return bool(low >= 0 and stands_apart and gap > _NARROWEST_GAP)
    if code < 0:
        return low >= 0 or (gap > 0.75 and code <= 2 * low)
    if re.fullmatch(_OF_SURVEYS, digits):
        return bool(high <= 12 and gap > 5 and np.all(some % 1 == 0))
    are_prices = np.mean(np.floor(some) % 10 == 9) > 0.5  # 199, 299, 999
    is_far = code >= 2 * high and gap > (2 if recurs else 5)
    is_a_lone_peak = uses >= 3 and code >= 1.5 * high and gap > 0.5 and code - high > 4 * widest_step
    return bool((is_far or is_a_lone_peak) and not are_prices)


def _is_round_code(value: float) -> bool:
    return re.fullmatch(f"{_NINES}|{_THEIR_KIN}|{_OF_MACHINES}", f"{abs(value):.15g}") is not None


def _is_unmistakable(value: float) -> bool:
    return _is_round_code(value) and (value < 0 or value > 9000)


def _may_be_code(value: float) -> bool:
    doubtful = f"-?(?:{_OF_SURVEYS})|{_SMALL}|{_BELOW_ZERO}"
    return _is_round_code(value) or re.fullmatch(doubtful, f"{value:.15g}") is not None


def _is_code_time(seconds: float) -> bool:
    return seconds in _TIMES


def _is_code_date(seconds: float) -> bool:
    return math.isfinite(seconds) and show_date(seconds)[:10] in _DATES


def _ends(numbers: Floats) -> tuple[float, float]:
    """The lowest and highest value. Block by block, both come from one pass over the memory."""
    low, high = math.inf, -math.inf
    for rows in blocks(len(numbers)):
        low = np.fmin.reduce(numbers[rows], initial=low)
        high = np.fmax.reduce(numbers[rows], initial=high)
    return float(low), float(high)


def _without(numbers: Floats, codes: Sequence[float]) -> Floats:
    """Codes are taken out, and so are gaps, or the few values of a sparse column would be missed."""
    return numbers[~(np.isin(numbers, codes) | np.isnan(numbers))] if codes else numbers


def _as_shown(text: str, notation: Notation) -> str:
    """One spelling for each value, so that -999.0 and -999 are the same code."""
    text = text.strip()
    if notation.kind is Kind.NUMBER:
        notation_of_text = replace(notation, unit="%" if text.endswith("%") else "")
    else:
        notation_of_text = notation
    return values.show(values.parse_one(text, notation_of_text), notation) or text
