"""The table's columns at a glance, and the response against each of them."""

import math
from collections.abc import Sequence

from slr_desktop.analysis.statistics.explore import Profile, explored_columns, profile
from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.parsing.values import show
from slr_desktop.data.table.column import Column
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.project import Project
from slr_desktop.results.charts.chart import Chart
from slr_desktop.results.charts.explore_charts import explore_charts
from slr_desktop.results.tables.result_table import Paragraph, ResultTable
from slr_desktop.results.tables.shown_cells import rounded_time
from slr_desktop.results.wording.sentences import table_size
from slr_desktop.support.formatting import DIGITS, UNDEFINED, count, digits_to_tell_apart, number


def explore_sections(project: Project) -> list[ResultTable | Chart | Paragraph]:
    columns, table_rows = explored_columns(project)
    words = filters_in_words(project.rows.filters)
    title = f"{count(columns[0].length, 'row')} where {words}" if words else table_size(project)
    return [*explore_charts(project, columns, table_rows), _column_table(title, columns)]


def _column_table(title: str, columns: list[Column]) -> ResultTable:
    rows = []
    histograms: dict[int, Sequence[int]] = {}
    for index, column in enumerate(columns):
        found = profile(column)
        kind = f"text, {found.levels} distinct" if found.levels else str(column.kind)
        figures = [text or UNDEFINED for text in _figures(found, column.notation)]
        rows.append([column.name, kind, number(found.missing), *figures, ""])
        histograms[index] = found.histogram
    header = ["Column", "Kind", "Missing", "Mean", "Std. dev.", "Lowest", "Highest", "Histogram"]
    return ResultTable(title, header, rows, text_columns=2, histograms=histograms)


def _figures(found: Profile, notation: Notation) -> list[str]:
    """The mean, the standard deviation, the lowest and the highest."""
    span, places = found.high - found.low, (found.mean, found.low, found.high)
    if notation.kind is Kind.TIME:
        mean, low, high = (rounded_time(value, notation) for value in places)
        return [mean, rounded_time(found.deviation, notation), low, high]
    if notation.kind is Kind.DATE:
        step = DAY if span > 20 * DAY else 1
        mean, low, high = (show(value // step * step, notation) for value in places)
        spread = "" if math.isnan(found.deviation) else f"{number(found.deviation / DAY, 3)} days"
        return [mean, spread, low, high]
    digits = max(DIGITS, digits_to_tell_apart(found.high, span / 100))
    mean, low, high = (_plain_number(value, digits) for value in places)
    return [mean, _plain_number(found.deviation, 4), low, high]


def _plain_number(value: float, digits: int) -> str:
    """A year has no comma."""
    return number(value, digits, grouped=abs(value) >= 10_000)
