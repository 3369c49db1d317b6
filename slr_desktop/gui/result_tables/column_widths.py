"""Shares a width among the columns of a table of results."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtGui import QFontMetrics

from slr_desktop.gui.result_tables.result_model import ResultModel
from slr_desktop.gui.table.headers import in_two_lines

_PADDING, _WIDEST_COLUMN, _HISTOGRAM = 2, 44, 14  # in characters
_LONGEST_MEASURED = 3  # of a column's cells


@dataclass(frozen=True)
class Needs:
    """The widths that one column could do with."""

    full: int
    brief: int  # when its long numbers have exponents
    least: int  # when its name takes two lines and its text wraps, too


def column_needs(model: ResultModel, metrics: QFontMetrics) -> list[Needs]:
    table, bold, unit = model.table, QFontMetrics(model.bold), metrics.averageCharWidth()

    def widest(texts: Sequence[str], font: QFontMetrics) -> int:
        longest = sorted(texts, key=len)[-_LONGEST_MEASURED:]
        return max(map(font.horizontalAdvance, longest), default=0)

    def width(column: int, heading: Sequence[str], *, is_brief: bool, wraps: bool = False) -> int:
        plain, strong = list[str](), list[str]()
        for row in range(len(table.rows)):
            text = model.text(row, column, is_brief=is_brief)
            texts = strong if model.is_bold(row, column) else plain
            texts += text.split() if wraps else [text]
        content = max(widest(heading, metrics), widest(plain, metrics), widest(strong, bold))
        return min(content + _PADDING * unit, _WIDEST_COLUMN * unit)

    needs = [
        Needs(
            full=width(column, [name], is_brief=False),
            brief=width(column, [name], is_brief=True),
            least=width(column, in_two_lines(name), is_brief=True, wraps=column < table.text_columns),
        )
        for column, name in enumerate(table.header)
    ]
    if table.histograms:
        histogram = _HISTOGRAM * unit
        needs[-1] = Needs(histogram, histogram, histogram)
    return needs


def parts_that_fit(needs: Sequence[Needs], room: int, repeated: list[int]) -> list[list[int]]:
    """The columns in as few even runs as will fit. Each run starts with the `repeated` ones, which name the rows."""
    others = range(len(repeated), len(needs))
    for count in range(1, len(others) + 1):
        parts = [repeated + run.tolist() for run in np.array_split(others, count)]
        if all(sum(needs[column].least for column in part) <= room for part in parts):
            return parts
    return [list(range(len(needs)))]


def squeezed_into(room: int, widths: list[int], least: list[int]) -> list[int]:
    """Each column gives up the same share of what it can spare."""
    slack = sum(widths) - sum(least)
    kept = max(room - sum(least), 0) / max(slack, 1)
    return [low + int((width - low) * kept) for width, low in zip(widths, least, strict=True)]


def spread_over(room: int, widths: list[int], *, to_the_first: bool) -> list[int]:
    if not widths:
        return []
    spare = room - sum(widths)
    if to_the_first:
        return [widths[0] + spare, *widths[1:]]
    each, odd = divmod(spare, len(widths))
    return [widths[0] + each + odd, *(width + each for width in widths[1:])]
