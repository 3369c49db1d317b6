"""Results as plain text: aligned for the terminal, and tab-separated for a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Sequence

from slr_desktop.results.tables.result_table import Paragraph, ResultTable
from slr_desktop.support.formatting import Figure, printable

PLAIN_NUMBER = r"^[-+]?[\d.,]*\d(e[-+]?\d+)?%?$"
FORMULA_START = r"^\s*[-=+@]"


def as_text(sections: Iterable[ResultTable | Paragraph]) -> str:
    text = "\n\n".join(
        _table(each) if isinstance(each, ResultTable) else _lines(each.title, each.text) for each in sections
    )
    return printable(text.replace("\t", " "))


def spreadsheet_cell(text: str) -> str:
    """An apostrophe in front keeps text from being run as a formula. A negative number stays a number."""
    return f"'{text}" if re.match(FORMULA_START, text) and not re.fullmatch(PLAIN_NUMBER, text) else text


def spreadsheet_rows(table: ResultTable, decimal: str) -> list[list[str]]:
    """With each figure in full, in the plain form that a spreadsheet takes for a number."""

    def in_full(cell: str) -> str:
        if isinstance(cell, Figure) and math.isfinite(cell.value):
            return repr(float(cell.value)).removesuffix(".0").replace(".", decimal)
        return cell

    columns = table.columns_with_content
    return [[in_full(row[at]) for at in columns] for row in (table.header, *table.rows)]


def tab_separated(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(map(spreadsheet_cell, row) for row in rows)
    return text.getvalue()


def _table(table: ResultTable) -> str:
    lines = [table.header, *table.rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]

    def aligned(line: Sequence[str]) -> str:
        texts = map(str.ljust, line[: table.text_columns], widths)
        numbers = map(str.rjust, line[table.text_columns :], widths[table.text_columns :])
        return "  ".join(["", *texts, *numbers]).rstrip()

    return _lines(table.title, *map(aligned, lines), table.note and f"  {table.note}")


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
