"""What must be said about how the cells of a column in use were read."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from slr_desktop.analysis.findings.finding import Finding, Topic
from slr_desktop.analysis.remedy import REVIEW_THE_IMPORT, Remedy
from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.notation import Form, Remark
from slr_desktop.data.parsing.strings import as_mask
from slr_desktop.data.table import overruling
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.table import Table, find_name
from slr_desktop.project.project import Project
from slr_desktop.support.deferred import pc
from slr_desktop.support.formatting import count, listing, quoted

_WORDING = {
    Remark.HOURS_ASSUMED: (
        "In {name}, a time such as 4:35 is read as hours and minutes. If it is minutes and seconds, say so (--form)."
    ),
    Remark.MINUTES_ASSUMED: (
        "In {name}, a time such as 4:35 is read as minutes and seconds. If it is hours and minutes, say so (--form)."
    ),
    Remark.MINUTES_STORED_AS_HOURS: (
        "In {name}, a time such as 28:08:00 is read as 28 minutes and 8 seconds: a spreadsheet adds those last "
        "zeros. It can be read plainly instead (--form)."
    ),
    Remark.COUNTED_ON: (
        "{name} runs past the end of its clock or calendar, so the rows beyond that count as later. "
        "It can be read plainly instead (--form)."
    ),
    Remark.CENTURY_CHOSEN: (
        "{name} has years of two digits, and is read as running from {first} to {last}. "
        "If the century is wrong, give the earliest year (--first-year)."
    ),
    Remark.YEARS_ASSUMED: (
        "In {name}, the number beside the month is read as a year, from {first} to {last}. "
        "If it is a day, say that there is no year (--form)."
    ),
    Remark.ORDER_FROM_SPACING: (
        "No day in {name} is above 12. It is read as running from {first} to {last}, as only then are its dates "
        "evenly spaced or in order. If that swaps day and month, say so (--date-order)."
    ),
    Remark.DAYS_SWAPPED_BACK: (
        "In {name}, a spreadsheet seems to have swapped day and month wherever the day is 12 or less. "
        "They are swapped back, and run from {first} to {last}. The column can be read plainly instead (--form)."
    ),
    Remark.PERCENTS_AS_FRACTIONS: "{name} mixes fractions with percentages stored as text, so 10% is read as 0.1.",
}
_OTHER_TIME_FORM = {
    Remark.HOURS_ASSUMED: ("Read as minutes", Form.MINUTES),
    Remark.MINUTES_ASSUMED: ("Read as hours", Form.PLAIN),
}
_CHANGE_THE_CELLS = (Remark.DAYS_SWAPPED_BACK, Remark.MINUTES_STORED_AS_HOURS)


def about_cells(column: Column, test_table: Table | None) -> Iterator[Finding]:
    yield from _about_column(column, column.name)
    if test_table is not None and (position := find_name(test_table.names, column.name)) is not None:
        twin = test_table.columns[position]
        news = tuple(remark for remark in twin.notation.remarks if remark not in column.notation.remarks)
        twin = replace(twin, name=column.name, notation=replace(twin.notation, remarks=news))
        for finding in _about_column(twin, f"{column.name} of the test file"):
            # The import options show only the fitted table.
            yield replace(finding, remedy=None) if finding.remedy is REVIEW_THE_IMPORT else finding


def _about_column(column: Column, name: str) -> Iterator[Finding]:
    yield from _about_codes(column, name)
    if example := column.notation.annotated:
        text = f"In {name}, some cells have a mark after the value, such as {quoted(example)}. The value is used."
        yield Finding(Topic.READING, text, is_warning=False)
    for remark in column.notation.remarks:
        yield _about_remark(remark, column, name)


def _about_codes(column: Column, name: str) -> Iterator[Finding]:
    if suspected := _uses(column, column.notation.suspected):
        text = (
            f"In {name}, {suspected} is left out: so far from the other values, it looks like a code for no data. "
            "If it is a real value, take it back (--keep-value)."
        )
        take_back = partial(overruling.take_back_codes, codes=column.notation.suspected)
        yield Finding(Topic.READING, text, _changing("Take back", column.name, take_back))
    if declared := _uses(column, column.notation.missing):
        text = f"In {name}, {declared} is left out, as it is declared to mean missing."
        yield Finding(Topic.READING, text, REVIEW_THE_IMPORT, is_warning=False)


def _uses(column: Column, codes: tuple[str, ...]) -> str:
    """Those of the codes that the column holds, and in how many rows. Empty if it holds none."""
    if not codes or not (cells := column.cells()).has_text:
        return ""
    uses = []
    for code in codes:
        is_code = as_mask(pc.equal(pc.utf8_lower(cells.texts), code.lower()))
        if rows := int(np.count_nonzero(cells.having(is_code))):
            uses.append(f"{code} ({count(rows, 'row')})")
    return listing(uses)


def _about_remark(remark: Remark, column: Column, name: str) -> Finding:
    numbers = column.cells().numbers
    ends = (np.fmin.reduce(numbers, initial=np.nan), np.fmax.reduce(numbers, initial=np.nan))
    first, last = (values.show(float(end), column.notation) or "?" for end in ends)
    text = _WORDING[remark].format(name=name, first=first, last=last)
    remedy = REVIEW_THE_IMPORT
    if remark in _OTHER_TIME_FORM:
        label, form = _OTHER_TIME_FORM[remark]
        remedy = _changing(label, column.name, partial(overruling.change_time_form, form=form))
    return Finding(Topic.READING, text, remedy, is_warning=remark in _CHANGE_THE_CELLS)


def _changing(label: str, name: str, edit: Callable[[Table, str], Table]) -> Remedy:
    """A test file was read like the fitted table, so its column changes too."""

    def change(project: Project) -> Project:
        test_table = project.test_table
        if test_table is not None and (twin := find_name(test_table.names, name)) is not None:
            test_table = edit(test_table, test_table.names[twin])
        return replace(project, table=edit(project.table, name), test_table=test_table)

    return Remedy(label, change)
