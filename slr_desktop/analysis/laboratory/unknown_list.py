"""Reads the pasted list of unknowns. A line has a name, readings and a dilution factor; only a reading is needed."""

import math
import re
from dataclasses import dataclass, replace

from slr_desktop.data.parsing.inference.sample import name_says
from slr_desktop.data.parsing.missing import is_missing_value
from slr_desktop.data.parsing.notation import Notation
from slr_desktop.data.parsing.values import read_typed
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.errors import Refusal, require
from slr_desktop.support.formatting import quoted

MOST_LINES = 2000
_DILUTION = re.compile(r"[x×*] ?(?P<a>[\d.,]+)|(?P<b>[\d.,]+) ?(?:[x×]|-?fold)|1 ?[:/] ?(?P<c>[\d.,]+)", re.IGNORECASE)
_OF_DILUTIONS = r"dil\w*|df|factor|verdünnung\w*"
_OF_NAMES = r"name|id|sample|unknown|label|specimen|well|probe|no|#"
_OF_SUMMARIES = r"mean|average|avg|sd|stdev|sem|cv|rsd|n"
_PLAIN_NUMBER = re.compile(r"[-−+]?[.,]?\d[\d.,]*(?:[eE][-−+]?\d+)?")
_BARE_COMMA = re.compile(r"(?<!\d),|,(?!\d)|\.\d+,\d")  # no decimal comma, and no thousands


@dataclass(frozen=True)
class Unknown:
    name: str
    readings: tuple[float, ...]
    dilution: float
    problem: str = ""  # why it has no answer


@dataclass(frozen=True)
class _Line:
    name: str
    readings: list[str]
    dilution: str = ""


def read_unknowns(text: str, dilution: str, response: Variable) -> list[Unknown]:
    """`dilution` is for the lines that give none. Lines with one name and dilution are readings of one unknown."""
    texts = [line for line in text.splitlines() if line.strip() and not line.startswith("# ")]
    require(len(texts) <= MOST_LINES, f"The list may have {MOST_LINES:,} lines, and this one has {len(texts):,}.")
    usual = _factor(dilution, response) if dilution.strip() else 1.0
    rows = [_cells(line, response) for line in texts]
    has_headings = len(rows) > 1 and _are_headings(rows[0], response)
    lines = _by_headings(rows[0], rows[1:], response) if has_headings else _by_their_look(rows, response)
    found: dict[object, Unknown] = {}
    for number, line in enumerate(lines, start=1):
        unknown = _read(line, f"Unknown {number}", usual, response)
        key = (line.name, unknown.dilution) if line.name and not unknown.problem else number
        earlier = found[key].readings if key in found else ()
        found[key] = replace(unknown, readings=(*earlier, *unknown.readings))
    return list(found.values())


def read_readings(text: str, response: Variable) -> list[float]:
    """One reading, or several of one unknown with semicolons or commas and spaces between them."""
    return [response.read(each) for each in re.split(r";|\t|, ", text) if each.strip()] or [response.read("")]


def _cells(line: str, response: Variable) -> list[str]:
    if separator := _separator(line):
        return [cell.strip().strip('"') for cell in line.split(separator)]
    return _spaced_cells(line.split(), response)


def _separator(line: str) -> str:
    """Empty where there are only spaces to go by."""
    for mark in "\t;":
        if mark in line:
            return mark
    if _BARE_COMMA.search(line.replace(", ", " ")):
        return ","
    return ", " if _BARE_COMMA.search(line) else ""


def _spaced_cells(words: list[str], response: Variable) -> list[str]:
    """With only spaces to go by, the name runs up to the numbers, and takes the 1 of “Sample 1 0.35 0.36”."""

    def is_no_name(at: int) -> bool:
        is_a_gap = at > 1 and is_missing_value(words[at]) and _is_number(words[at - 1], response)
        return is_a_gap or _is_number(words[at], response) or _DILUTION.fullmatch(words[at]) is not None

    start = len(words)
    while start and is_no_name(start - 1):
        start -= 1
    if 0 < start < len(words) - 1 and words[start].isdecimal() and _is_number(words[start + 1], response):
        wants_a_number = name_says(words[start - 1], _OF_NAMES)
        if wants_a_number or _is_no_fellow(words[start], words[start + 1], response):
            start += 1
    return [" ".join(words[:start]), *words[start:]] if 0 < start < len(words) else words


def _is_no_fellow(cell: str, reading: str, response: Variable) -> bool:
    """Whether a whole number is too far from a reading to be its replicate. A spreadsheet writes 1.000 as 1."""
    if not (cell.isdecimal() and float(cell) > 0):
        return False
    try:
        return not 0.5 < response.read(reading) / float(cell) < 2
    except Refusal:
        return False


def _are_headings(cells: list[str], response: Variable) -> bool:
    names_a_column = any(name_says(cell, f"{_OF_NAMES}|{_OF_DILUTIONS}") for cell in cells[1:])
    names_the_response = any(cell.casefold().startswith(response.name.casefold()) for cell in cells)
    has_no_readings = not any(_is_number(cell, response) for cell in cells)
    return has_no_readings and (names_a_column or names_the_response or name_says(cells[0], f"^(?:{_OF_NAMES})\\D*$"))


def _by_headings(headings: list[str], rows: list[list[str]], response: Variable) -> list[_Line]:
    width = max(map(len, [headings, *rows]))
    headings, *rows = ([*cells, *[""] * (width - len(cells))] for cells in (headings, *rows))
    dilution = next((at for at, heading in enumerate(headings) if name_says(heading, _OF_DILUTIONS)), None)
    others = [at for at, heading in enumerate(headings) if at != dilution and not name_says(heading, _OF_SUMMARIES)]

    def holds_names(at: int) -> bool:
        has_numbers = any(_is_number(cells[at], response) for cells in rows)
        is_headed_so = name_says(headings[at], _OF_NAMES) and not re.search(r"\d", headings[at])
        return not has_numbers or (is_headed_so and at != others[-1])

    names = [at for at in others if holds_names(at)]
    readings = [at for at in others if at not in names]
    # Where some columns are named for the response, the others are such things as a mass or a volume.
    stem = response.name.partition(" (")[0].casefold()
    if any(stem in headings[at].casefold() for at in readings):
        readings = [at for at in readings if stem in headings[at].casefold() or not headings[at]]
    lines = []
    for cells in rows:
        name = cells[names[0]] if names else ""
        factor = "" if dilution is None else cells[dilution]
        lines.append(_Line(name, [cells[at] for at in readings], factor))
    return lines


def _by_their_look(rows: list[list[str]], response: Variable) -> list[_Line]:
    """Whole numbers at the start or the end of lines of decimals are names and dilutions."""
    rows = [_without_empty_end(cells) for cells in rows]
    numbers = [[cell for cell in cells if _is_number(cell, response)] for cells in rows]
    several = [cells for cells in numbers if len(cells) > 1]

    def stands_out(cell: str, reading: str) -> bool:
        return not reading.isdecimal() and _is_no_fellow(cell, reading, response)

    begin_whole = all(cells[0].isdecimal() or not _is_number(cells[0], response) for cells in rows)
    are_numbered = begin_whole and any(stands_out(*cells[:2]) for cells in rows if len(cells) > 1)
    end_whole = all(cells[-1].isdecimal() for cells in several)
    end_in_factors = end_whole and any(stands_out(cells[-1], cells[-2]) for cells in several)
    lines = []
    for cells in rows:
        is_named = not _is_number(cells[0], response) or (are_numbered and len(cells) > 1)
        name, rest = (cells[0], cells[1:]) if is_named else ("", cells)
        last = rest[-1] if len(rest) > 1 else ""
        is_too_large = bool(last) and stands_out(last, rest[0]) and float(last) > 2 * abs(response.high)
        has_a_factor = bool(_DILUTION.fullmatch(last)) or is_too_large or (end_in_factors and last.isdecimal())
        lines.append(_Line(name, rest[:-1], last) if has_a_factor else _Line(name, rest))
    return lines


def _without_empty_end(cells: list[str]) -> list[str]:
    last_filled = max((at for at, cell in enumerate(cells) if cell), default=0)
    return cells[: last_filled + 1]


def _read(line: _Line, stand_in: str, usual_dilution: float, response: Variable) -> Unknown:
    name = line.name or stand_in
    try:
        dilution = _factor(line.dilution, response) if line.dilution else usual_dilution
        readings = tuple(response.read(cell) for cell in line.readings if cell and not is_missing_value(cell))
    except Refusal as refusal:
        return Unknown(name, (), math.nan, str(refusal))
    return Unknown(name, readings, dilution, "" if readings else "no reading")


def _is_number(cell: str, response: Variable) -> bool:
    """`A1` and `5 min` are names, though a typed value may carry a unit."""
    bare = cell.removesuffix(response.notation.unit).removeprefix(response.notation.currency)
    return _PLAIN_NUMBER.fullmatch(bare.replace(" ", "")) is not None


def _factor(text: str, response: Variable) -> float:
    """From 10, ×10, 10x or 1:10."""
    marked = _DILUTION.fullmatch(text.strip())
    digits = next(filter(None, marked.groups())) if marked else text.strip()
    advice = f"{quoted(text.strip())} is no dilution factor. Write 10, x10 or 1:10."
    require(_PLAIN_NUMBER.fullmatch(digits) is not None, advice)
    factor = read_typed(digits, Notation(decimal=response.notation.decimal), "the dilution")
    require(0 < factor < math.inf, advice)
    return factor
