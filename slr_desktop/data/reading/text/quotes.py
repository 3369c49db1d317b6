"""Quotation marks that do not simply enclose a cell: ditto marks, strays, and those around a whole line."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from slr_desktop.data.parsing.strings import all_bytes
from slr_desktop.data.reading.layout.dittos import DITTO
from slr_desktop.support.arrays import Ints
from slr_desktop.support.deferred import pa, pc
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import quoted
from slr_desktop.support.progress import checkpoint

_LONGEST_CELL = 16 << 20
_INSIDE_QUOTES = re.compile(r'(?:[^"]++|"")*+')
_QUOTED_LINE = re.compile(r'^"((?:[^"\n]|"")*+)"[,;]*$', re.MULTILINE)


def without_line_quotes(text: str) -> str:
    """A spreadsheet that took each line for one cell saves the lines in quotes."""
    return _QUOTED_LINE.sub(lambda line: line[1].replace('""', '"'), text)


def without_spaces_before_quotes(text: str, separator: str) -> str:
    """After a space, a quotation mark would be part of the cell."""
    if '"' not in text or not _has_in_a_row(text, separator, " ", '"'):
        return text
    return re.sub(f'("[^"]*")|({re.escape(separator)}) +(?=")', r"\1\2", text)


def with_quotes_closed(text: str, following: Iterator[str], separator: str, name: str) -> str:
    """`text`, with as many of the `following` lines as it takes not to end inside quotes."""
    if '"' not in text:
        return text
    parts = [_with_dittos_replaced(text, separator)]
    is_balanced = np.count_nonzero(_bytes(parts[0]) == ord('"')) % 2 == 0
    opening = None if is_balanced else _open_quote(parts[0], 0, separator)
    while opening is not None:
        line_start = parts[-1].rfind("\n", 0, opening) + 1
        opening_line = parts[-1][line_start : line_start + 60].partition("\n")[0]
        if (closed_at := _read_to_closing_quote(following, parts)) is None:
            raise Refusal(
                f"In {name}, a quotation mark is never closed. Close or remove it in the line: {opening_line}"
            )
        opening = _open_quote(parts[-1], closed_at, separator)
    return "".join(parts)


def refuse_swallowed_rows(columns: list[pa.Array], delimiter: str, fields: int) -> None:
    """Two stray quotation marks make one cell of the rows between them."""
    mark = re.escape(delimiter)
    whole_row = rf"\n(?:[^\n {mark}]+{mark}){{{min(max(fields - 1, 1), 100)}}}[^\n ]+\n"
    for column in (each for each in columns if b"\n" in all_bytes(each)):
        swallowed = column.filter(pc.match_substring_regex(column, rf"^{mark}.*\n|{mark}[-+.\d]*\d\n$|{whole_row}"))
        for text in swallowed[:1].to_pylist():
            start = quoted(text.strip().partition("\n")[0][:60])
            raise Refusal(f"A stray quotation mark joins several lines into one cell, from {start} on. Remove it.")


def _open_quote(text: str, start: int, separator: str) -> int | None:
    """Where the quoted cell opens in which `text` ends. A mark inside a cell, as in 5" pipe, opens nothing."""
    opening_mark = re.compile(rf'(?<![^\n{re.escape(separator)}]) *+"')
    while opening := opening_mark.search(text, start):
        end = _end_of_quotes(text, opening.end())
        if end is None:
            return opening.start()
        start = end
    return None


def _end_of_quotes(text: str, inside: int) -> int | None:
    content = _INSIDE_QUOTES.match(text, inside)
    return content.end() + 1 if content and content.end() < len(text) else None


def _read_to_closing_quote(following: Iterator[str], parts: list[str]) -> int | None:
    """Adds lines to `parts`, and returns the place after the closing mark in the last of them."""
    length = 0
    for line in following:
        checkpoint()
        parts.append(line)
        length += len(line)
        if '"' in line and (end := _end_of_quotes(line, 0)) is not None:
            return end
        if length > _LONGEST_CELL:
            break
    return None


def _with_dittos_replaced(text: str, separator: str) -> str:
    """A mark alone in its cell opens no quotes if its line, and those beside it, are whole rows as they stand."""
    edges = f"\n{separator}"
    if not _has_in_a_row(f"\n{text}\n", edges, '"', edges):
        return text
    mark = re.escape(separator)
    alone = re.compile(rf'"(?<![^\n{mark}]")(?![^\n{mark}])')
    lines = text.split("\n")
    replaced = [alone.sub(DITTO, line) for line in lines]
    widths = [_separators(line, separator) for line in replaced]
    for index, width in enumerate(widths):
        beside = [at for at in (index - 1, index + 1) if 0 <= at < len(lines) and lines[at]]
        if width and all(widths[at] == width for at in beside):
            lines[index] = replaced[index]
    return "\n".join(lines)


def _separators(line: str, separator: str) -> int | None:
    """How many stand between the cells, or None if a quotation mark is left over."""
    bare = re.sub(r'"[^"]*"', "", line)
    return None if '"' in bare else bare.count(separator)


def _has_in_a_row(text: str, *choices: str) -> bool:
    """Whether neighbouring characters come one from each of `choices`. Among many marks, a pattern is far slower."""
    characters = _bytes(text)
    starts = max(len(characters) - len(choices) + 1, 0)
    found = np.ones(starts, bool)
    for offset, allowed in enumerate(choices):
        at_offset = characters[offset : offset + starts]
        found &= np.logical_or.reduce([at_offset == each for each in allowed.encode()])
    return bool(found.any())


def _bytes(text: str) -> Ints:
    return np.frombuffer(text.encode(), np.uint8)
