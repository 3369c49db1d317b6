"""Finds the table among the first lines of a file: where its names are, and where its rows begin."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from slr_desktop.data.reading.grid import Line, filled_width
from slr_desktop.data.reading.names import is_ruled, is_units_line
from slr_desktop.data.reading.shapes import VALUE_SHAPES, Shape, shape

_MOST_METADATA_LINES = 60


@dataclass(frozen=True)
class Layout:
    """Indexes of lines in the head."""

    start: int
    value_columns: frozenset[int]
    names: int | None = None
    groups: int | None = None
    units: int | None = None


def is_comment(line: Line) -> bool:
    """A lone # is the name of a column of row numbers, and #1 or #N/A is a cell."""
    if not line or line[0] == "#":
        return filled_width(line) == 1
    if re.fullmatch(r"#\w+", line[0]) and any(shape(cell) in VALUE_SHAPES for cell in line[1:]):
        return False  # a label such as #love
    return re.match(r"\s*(#(?!\d|[A-Z/0]+[!?]|N/A)|//|%$|%%|```)", line[0]) is not None


def find_layout(head: list[Line], header_row: int | None) -> Layout:
    lines = _Lines(head, below=header_row or 0)
    columns = frozenset(lines.value_shapes)
    if header_row == 0:
        return Layout(lines.first_unnamed_row(lines.first_observation()) if columns else 0, columns)
    if header_row is not None:
        has_units = header_row < len(head) and lines.is_units(header_row, head[header_row - 1])
        return Layout(header_row + has_units, columns, header_row - 1, units=header_row if has_units else None)
    if not columns:
        return Layout(1, columns, 0)

    first = lines.first_observation()
    if lines.is_named_by_numbers(first):
        return Layout(first + 1, columns, first)
    lowest = next((index for index in reversed(range(first)) if lines.is_names(index)), None)
    if lowest is None or lines.are_settings(range(lowest + 1, first)):
        start = lines.first_unnamed_row(first)
        if lines.is_word_then_numbers(start - 1):
            return Layout(start, columns, start - 1)
        return Layout(start, columns, start - 1 if lines.is_commented_names(start - 1) else None)
    names, start = lowest, lowest + 1
    while lines.has_words(names - 1) and is_units_line(
        head[names], head[names - 1]
    ):  # loggers write several such lines
        names -= 1
    if (
        names == lowest
        and lines.has_words(names - 2)
        and lines.has_words(names - 1)
        and is_units_line(head[names - 1], head[names - 2])
    ):
        names -= 2
    has_units = names < lowest and not is_ruled(head[names + 1])
    if names == lowest and start < first and lines.is_units(start, head[names]):
        has_units, start = True, start + 1
    groups = names - 1 if names and not is_comment(head[names - 1]) else None
    return Layout(start, columns, names, groups, names + 1 if has_units else None)


class _Lines:
    """The head, judged against the columns in which most cells are values."""

    def __init__(self, head: list[Line], below: int) -> None:
        self._head = head
        self._shapes = [[] if is_comment(line) else [shape(cell) for cell in line] for line in head]
        valued = [shapes for shapes in self._shapes[below:] if any(each in VALUE_SHAPES for each in shapes)]
        # The lines furthest from the titles say what a row looks like.
        self._fields = Counter(map(len, valued[len(valued) // 2 :])).most_common(1)[0][0] if valued else 0
        tallies: dict[int, Counter[Shape]] = {}
        for shapes in valued[len(valued) // 3 :]:
            for column, each in enumerate(shapes):
                if each not in (Shape.EMPTY, Shape.MISSING):
                    tallies.setdefault(column, Counter())[each] += 1
        commonest = {column: tally.most_common(1)[0][0] for column, tally in tallies.items()}
        self.value_shapes = {column: each for column, each in commonest.items() if each in VALUE_SHAPES}
        self._used_columns = sorted(commonest)

    def first_observation(self) -> int:
        observations = [index for index in range(len(self._head)) if self._is_observation(index)]
        observations = observations or [next(index for index in range(len(self._head)) if self._count(index)[0])]
        # "Operator,Kim" and "Run,12" above a table can look like a small table of their own.
        for index in range(observations[0] + 1, min(observations[-1], _MOST_METADATA_LINES)):
            above = [each for each in observations if each < index]
            if not all(map(self._is_key_and_value, above)):
                break
            apart = not any(map(str.strip, self._head[index - 1])) or not any(map(self.is_names, range(above[0])))
            repeated = self._head[index] in self._head[:index]
            if self.is_names(index) and apart and not repeated and 2 * len(above) <= len(observations):
                return observations[len(above)]
        return observations[0]

    def first_unnamed_row(self, first: int) -> int:
        """Rows with gaps or bad cells may stand above the first whole one."""
        while first and self._count(first - 1)[0] and len(self._head[first - 1]) == self._fields:
            if self._starts_with_a_stray_word(first - 1):
                break
            first -= 1
        return first

    def is_names(self, index: int) -> bool:
        values, words = self._count(index)
        filled = self._filled(index)
        is_title = len(self._used_columns) > 1 and filled[-1:] <= self._used_columns[:1]
        is_setting = len(filled) == 2 and self._head[index][filled[0]].rstrip().endswith((":", "="))
        mostly_words = words > values or (words == values and self._has_numbers_as_names(index))
        return mostly_words and 2 * (words + values) >= len(self.value_shapes) and not is_title and not is_setting

    def has_words(self, index: int) -> bool:
        return index >= 0 and self.is_names(index)

    def is_units(self, index: int, names: Line) -> bool:
        values, words = self._count(index)
        line = self._head[index]
        has_gaps = any(shape(cell) is Shape.MISSING and cell.strip() != "-" for cell in line)
        return words > 0 and not (values or has_gaps or is_ruled(line)) and is_units_line(line, names)

    def is_named_by_numbers(self, index: int) -> bool:
        """Years or other even steps as names, as in Country, 2018, 2019, 2020."""
        return not (
            index and self.is_names(index - 1) and len(self._filled(index - 1)) >= len(self._filled(index))
        ) and (self._has_numbers_as_names(index))

    def are_settings(self, indexes: range) -> bool:
        return sum(map(self._starts_with_a_stray_word, indexes)) > 2

    def is_word_then_numbers(self, index: int) -> bool:
        """Names such as Time, 25, 37. With only two cells it would be a setting."""
        return (
            index >= 0
            and len(self._filled(index)) == len(self._used_columns) > 2
            and self._starts_with_a_stray_word(index)
        )

    def _starts_with_a_stray_word(self, index: int) -> bool:
        first = self._used_columns[0]
        return first in self.value_shapes and self._shapes[index][first : first + 1] == [Shape.TEXT]

    def is_commented_names(self, index: int) -> bool:
        line = self._head[index] if index >= 0 else []
        if not line or not line[0].startswith("#") or any(shape(cell) in VALUE_SHAPES for cell in line):
            return False
        return filled_width(line) - (line[0] == "#") == self._used_columns[-1] + 1

    def _has_numbers_as_names(self, index: int) -> bool:
        def years(line: Line) -> dict[int, int]:
            cells = {column: cell.strip() for column, cell in enumerate(line) if column in self.value_shapes}
            return {column: int(cell) for column, cell in cells.items() if re.fullmatch(r"(1[89]|2[01])\d\d", cell)}

        cells = [cell for cell in self._head[index] if cell]
        if index == 0 and len(cells) > 1 and cells == [str(at) for at in range(len(cells))]:  # as pandas numbers them
            return len(self._head) > 2 and not any(
                cell.isdigit() for line in self._head[1:3] for cell in line[-len(cells) :]
            )
        named = years(self._head[index])
        steps = [b - a for a, b in pairwise(named.values())]
        in_order = all(0 < step <= 50 for step in steps) or all(-50 <= step < 0 for step in steps)
        years_below = sum(len(years(line).keys() & named.keys()) for line in self._head[index + 1 : index + 11])
        values, words = self._count(index)
        return len(named) == values > 0 and values + words > 1 and in_order and years_below < len(named)

    def _is_observation(self, index: int) -> bool:
        values, words = self._count(index)
        wide_enough = len(self._filled(index)) >= min(2, len(self._used_columns))
        return wide_enough and (
            (values > 2 * words and not self._starts_with_a_stray_word(index))
            or (values > 0 and self._has_numbers_as_names(index))
        )

    def _is_key_and_value(self, index: int) -> bool:
        filled = self._filled(index)
        return 0 < len(filled) <= 2 and self._shapes[index][filled[0]] is Shape.TEXT

    def _filled(self, index: int) -> list[int]:
        return [column for column, each in enumerate(self._shapes[index]) if each is not Shape.EMPTY]

    def _count(self, index: int) -> tuple[int, int]:
        """How many of a line's cells in the value columns are values, and how many are something else."""
        values = words = 0
        for column, each in enumerate(self._shapes[index]):
            usual = self.value_shapes.get(column)
            if usual is each or (usual is Shape.AMOUNT and each is Shape.NUMBER):
                values += 1
            elif usual and each not in (Shape.EMPTY, Shape.MISSING):
                words += 1
        return values, words
