"""From a stretch of whole lines to columns of cells."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from slr_desktop.data.parsing.numbers import plain_numbers
from slr_desktop.data.parsing.strings import as_mask, has_letters, strings
from slr_desktop.data.reading.cell_types import is_value, is_word
from slr_desktop.data.reading.grid import Block, Body, Line, filled_width, padded
from slr_desktop.data.reading.passing_over import check_for_gaps, check_for_labels, is_bare
from slr_desktop.data.reading.separator import split_lines, split_number
from slr_desktop.data.reading.text.dialect import Dialect
from slr_desktop.data.reading.text.quotes import refuse_swallowed_rows
from slr_desktop.data.table.cells import NO_TEXT, Cells
from slr_desktop.data.table.unread_cells import UnreadCells
from slr_desktop.support.deferred import pa, pa_csv, pc


class Stretch(NamedTuple):
    text: str
    is_at_an_end: bool


def parse_block(stretch: Stretch, dialect: Dialect, body: Body, size: int) -> Block:
    """`size` is that of the whole text."""
    text, unread = stretch.text, frozenset() if stretch.is_at_an_end else body.unread
    data = dialect.as_csv(text).encode() or b"\n"
    needs_no_look = bool(unread) and is_bare(data)
    columns, ragged = _tokenised(data, dialect.delimiter, body, left_empty=unread if needs_no_look else ())
    overlong = {}
    if ragged:
        lines = split_lines("".join(f"{line}\n" for line in ragged.values()), dialect.delimiter)
        by_row = dict(zip(ragged, lines, strict=True))
        overlong = {row: line for row, line in by_row.items() if _is_overlong(line, dialect.separator, body)}
        columns = _put_back(columns, by_row)
    if '"' in text:
        refuse_swallowed_rows(columns, dialect.delimiter, body.usual_fields)
    cells = [
        UnreadCells(len(column)) if index in unread else _cells(column, index in body.value_columns, body)
        for index, column in enumerate(columns)
    ]
    if body.unread:
        check_for_labels(columns, body.unread)
        check_for_gaps([each for index, each in enumerate(cells) if index not in body.unread])
    return Block(cells, overlong, share=0.8 * min(len(text) / size, 1))


def _tokenised(
    data: bytes, delimiter: str, body: Body, left_empty: Collection[int]
) -> tuple[list[pa.Array], dict[int, str]]:
    """The columns of the lines that have the usual number of cells, and the other lines by row."""
    ragged: dict[int, str] = {}

    def set_aside(row: pa_csv.InvalidRow) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    names = [str(index) for index in range(body.usual_fields)]
    included = [name for index, name in enumerate(names) if index not in left_empty]
    table = pa_csv.read_csv(
        pa.BufferReader(data),
        pa_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        pa_csv.ParseOptions(
            quote_char='"' if b'"' in data else False,  # a little quicker
            delimiter=delimiter,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pa_csv.ConvertOptions(
            include_columns=included,
            column_types=dict.fromkeys(included, pa.string()),
            null_values=[""],
            strings_can_be_null=True,
            check_utf8=False,
        ),
    )
    columns = [pa.nulls(table.num_rows, pa.string())] * body.width
    for name, column in zip(table.column_names, table.columns, strict=True):
        columns[int(name)] = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    return columns, ragged


def _is_overlong(line: Line, separator: str, body: Body) -> bool:
    """Whether some of its cells have no column, or have slid into the wrong one."""
    if len(line) <= body.usual_fields:
        return False
    if filled_width(line) > body.width:
        return True
    number = split_number(line, separator)
    if filled_width(line) > body.named_width:
        has_a_number_too_many = separator == "," and line[body.named_width][:1].isdigit()
        named = enumerate(line[: body.named_width])
        has_a_word_for_a_value = any(is_word(cell) for column, cell in named if column not in body.word_columns)
        return has_a_number_too_many or has_a_word_for_a_value or bool(number)
    # The names leave room for it, as when most lines omit a last column of notes.
    is_out_of_place = body.usual_fields in body.word_columns and is_value(line[body.usual_fields])
    return bool(number) and (is_out_of_place or re.search(r"[, ]0", number) is not None)


def _put_back(columns: list[pa.Array], ragged: dict[int, Line]) -> list[pa.Array]:
    is_ragged = np.zeros(len(columns[0]) + len(ragged), bool)
    is_ragged[list(ragged)] = True
    # The ragged lines are added below the others, and each row is then taken from where it stands.
    order = np.where(is_ragged, len(columns[0]) + np.cumsum(is_ragged), np.cumsum(~is_ragged)) - 1
    added = zip(*(padded(line, len(columns)) for line in ragged.values()), strict=True)
    return [
        pa.concat_arrays([column, strings([cell or None for cell in cells])]).take(order)
        for column, cells in zip(columns, added, strict=True)
    ]


def _cells(text: pa.Array, holds_values: bool, body: Body) -> Cells:
    """Bare numbers are read now, while they are in the cache. The rest waits for its column's notation."""
    if holds_values and (cells := _numbers_and_words(text, body.decimal)) is not None:
        return cells
    return Cells.of_text(text, is_to_be_parsed=holds_values) if text.null_count < len(text) else Cells.empty(len(text))


def _numbers_and_words(text: pa.Array, decimal: str) -> Cells | None:
    """If every cell is a bare number or a word such as NA."""
    are_words = as_mask(pc.greater_equal(text, "A")) if has_letters(text) else np.zeros(0, bool)
    if not are_words.any():
        numbers = plain_numbers(text, decimal)
        return None if numbers is None else Cells.of_numbers(numbers)
    if (others := plain_numbers(text.filter(~are_words), decimal)) is None:
        return None
    words = Cells.of_text(text.filter(are_words))
    numbers, codes = np.full(len(text), np.nan), np.full(len(text), NO_TEXT, np.int32)
    numbers[~are_words], codes[are_words] = others, words.codes
    return Cells(numbers, codes, words.texts)
