"""The first lines of a file, judged against the columns in which most cells are values."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from slr_desktop.data.reading.cell_types import NO_CONTENT, VALUE_TYPES, CellType, cell_type, is_year
from slr_desktop.data.reading.grid import Line, is_comment
from slr_desktop.data.reading.layout.runs import find_runs, main_run

_ROWS_COMPARED = 6


class Head:
    def __init__(self, lines: list[Line], names_end: int = 0) -> None:
        """Given `names_end`, the table is the one that starts there."""
        self.lines = lines
        self.types = [[] if is_comment(line) else [cell_type(cell) for cell in line] for line in lines]
        self.runs = find_runs(lines, self.types, names_end)
        self.run = main_run(self.runs, self.types)
        if names_end:
            self.run = next((run for run in self.runs if len(run) > 1), self.run)
        # The lines furthest from the titles say what a row looks like.
        later = [self.types[index] for index in self.run[len(self.run) // 3 :]]
        self.fields = Counter(map(len, later)).most_common(1)[0][0] if later else 0
        usual = _usual_types(later)
        self.used_columns = sorted(usual)
        self.value_types = {column: each for column, each in usual.items() if each in VALUE_TYPES}
        self.word_columns = frozenset(usual.keys() - self.value_types.keys())

    def filled(self, index: int) -> list[int]:
        return [column for column, each in enumerate(self.types[index]) if each is not CellType.EMPTY]

    def values(self, index: int) -> int:
        """How many cells are what their column of values holds."""
        return sum(self._is_usual(column, each) for column, each in enumerate(self.types[index]))

    def words(self, index: int) -> int:
        """How many cells in the columns of values are something else, as 10m is above bare numbers."""
        others = (column for column, each in enumerate(self.types[index]) if not self._is_usual(column, each))
        return sum(column in self.value_types and self.types[index][column] not in NO_CONTENT for column in others)

    def is_row(self, index: int) -> bool:
        is_wide_enough = len(self.filled(index)) >= min(2, len(self.used_columns))
        is_mostly_values = self.values(index) > 2 * self.words(index)
        return is_wide_enough and is_mostly_values and not self.starts_with_a_stray_word(index)

    def is_unlabelled(self, index: int) -> bool:
        """Whether its cell in the table's first column is empty."""
        return set(self.used_columns[:1]).isdisjoint(self.filled(index))

    def starts_with_a_stray_word(self, index: int) -> bool:
        first = self.used_columns[0]
        return first in self.value_types and self.types[index][first : first + 1] == [CellType.TEXT]

    def may_be_names(self, index: int) -> bool:
        values, words, filled = self.values(index), self.words(index), self.filled(index)
        is_title = len(self.used_columns) > 1 and filled[-1:] <= self.used_columns[:1]
        is_setting = len(filled) == 2 and self.lines[index][filled[0]].rstrip().endswith((":", "="))
        covers_the_values = 2 * (words + values) >= len(self.value_types)
        if is_title or is_setting or not covers_the_values:
            return False
        return words > values or self.has_numbers_as_names(index)

    def has_numbers_as_names(self, index: int) -> bool:
        """Years, or numbers in even steps, where the rows below have none such."""
        below = self._rows_below(index)
        if self.has_years_over_other_values(index):
            steps = [abs(b - a) for a, b in pairwise(map(int, self._numbers(index).values()))]
            is_under_groups = index > 0 and self.types[index - 1][:1] == [CellType.EMPTY]
            differ = any(steps) or not steps
            return len(self.filled(index)) > 1 and all(step <= 50 for step in steps) and (differ or is_under_groups)
        if self._has_even_steps(index):
            return len(below) > 1 and not any(map(self._has_even_steps, below))
        return self._is_numbered_by_pandas(index)

    def has_years_over_other_values(self, index: int) -> bool:
        numbers = self._numbers(index)
        if not numbers or not all(map(is_year, numbers.values())) or len(numbers) < self.values(index):
            return False
        below = [self.lines[each] for each in self._rows_below(index)]
        years_below = sum(is_year(line[column]) for line in below for column in numbers if column < len(line))
        return years_below < len(numbers)

    def _has_even_steps(self, index: int) -> bool:
        """As wavelengths or doses are, after a first cell that is no number."""
        cells = list(self._numbers(index).values())
        if len(cells) < 3 or self.types[index][0] in VALUE_TYPES:
            return False
        if not all(re.fullmatch(r"\d+(\.\d+)?", cell) for cell in cells):
            return False
        steps = {round(b - a, 9) for a, b in pairwise(map(float, cells))}
        return len(steps) == 1 and min(steps) > 0

    def _is_numbered_by_pandas(self, index: int) -> bool:
        cells = [cell for cell in self.lines[index] if cell]
        if index > 0 or len(cells) < 2 or len(self.lines) < 3 or cells != [str(at) for at in range(len(cells))]:
            return False
        return not any(cell.isdigit() for line in self.lines[1:3] for cell in line[-len(cells) :])

    def _rows_below(self, index: int) -> list[int]:
        """The first few, up to any break."""
        below = [each for each in self.run if each > index][:_ROWS_COMPARED]
        return [each for count, each in enumerate(below) if count < 2 or each == below[0] + count]

    def _numbers(self, index: int) -> dict[int, str]:
        columns = (column for column, each in enumerate(self.types[index]) if each is CellType.NUMBER)
        return {column: self.lines[index][column].strip() for column in columns if column in self.value_types}

    def _is_usual(self, column: int, found: CellType) -> bool:
        usual = self.value_types.get(column)
        return found is usual or (usual is CellType.AMOUNT and found is CellType.NUMBER)


def _usual_types(rows: list[list[CellType]]) -> dict[int, CellType]:
    tallies: dict[int, Counter[CellType]] = defaultdict(Counter)
    for row in rows:
        for column, each in enumerate(row):
            if each not in NO_CONTENT:
                tallies[column][each] += 1
    return {column: tally.most_common(1)[0][0] for column, tally in tallies.items()}
