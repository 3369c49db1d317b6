"""Turns each column's text into values: decides its notation, and breaks ties from the rest of the table."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from slr_desktop.data.parsing import values
from slr_desktop.data.parsing.inference.cycles import counted_on, past_a_century
from slr_desktop.data.parsing.inference.date_order import order_by_spacing, short_years, with_century
from slr_desktop.data.parsing.inference.no_data import declarations, with_no_data, with_shared_codes
from slr_desktop.data.parsing.inference.number_forms import number_notation
from slr_desktop.data.parsing.inference.repairs import repaired
from slr_desktop.data.parsing.inference.sample import SAMPLE_CELLS, Overrides, Sample, overrides_for
from slr_desktop.data.parsing.inference.survey import Survey, compare_readings, survey
from slr_desktop.data.parsing.notation import Form, Kind, Notation, Remark
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column, as_text, read_text, with_values
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.unread_cells import UnreadCells
from slr_desktop.support.arrays import Floats
from slr_desktop.support.deferred import pc
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import quoted


@dataclass(frozen=True)
class _Conventions:
    """What the table as a whole shows. Each is empty where it shows nothing."""

    mark: str
    order: str
    separator: str
    stored_mark: str


def infer_columns(
    names: Sequence[str],
    raw: list[Cells],
    options: ImportOptions,
    separator: str = "",
    decimal: str = "",
    notes: Sequence[str] = (),
) -> list[Column]:
    """Empties `raw` as it goes, to free the text. `decimal` is the mark of the numbers that are already read.

    `notes` are the lines of the file around the table.
    """
    overrides = overrides_for(names, options)
    unread = {position: cells for position, cells in enumerate(raw) if isinstance(cells, UnreadCells)}
    for position, cells in unread.items():
        raw[position] = cells.ends
    samples = [Sample(name, raw.pop(0), each.missing) for name, each in zip(names, overrides, strict=True)]
    surveys = [survey(sample, each, options) for sample, each in zip(samples, overrides, strict=True)]
    proven = [each.notation for each in surveys if each.proven]
    proven_mark = _only({each.decimal for each in proven if each.kind is Kind.NUMBER})
    proven_order = _only({each.date_order for each in proven if each.kind is Kind.DATE})
    conventions = _Conventions(
        mark=options.decimal or proven_mark or decimal or options.usual_decimal,
        order=options.date_order or proven_order or options.usual_date_order,
        separator=separator,
        stored_mark=decimal or ".",
    )
    columns = [_read(samples.pop(0), *each, conventions) for each in zip(surveys, overrides, strict=True)]
    for position, cells in unread.items():
        columns[position] = columns[position].holding(cells.with_ends(columns[position].stored))
    declared = declarations(notes, names)
    for position, each in enumerate(overrides):
        if position in unread:
            continue
        column = columns[position]
        if each.form is not Form.PLAIN and each.usual is None:
            column = _in_order(column, columns, each)
        columns[position] = with_no_data(column, each, declared)
    return with_shared_codes(columns, overrides)


def read_like(cells: Cells, usual: Notation, name: str) -> Floats:
    """Values from text that should follow `usual`, unless it proves another mark or order. NaN where unreadable."""
    if not cells.has_text:
        return cells.numbers
    if usual.kind is Kind.NUMBER and not np.isnan(parsed := values.parse_strictly(cells.texts, usual)).any():
        return with_values(cells, parsed, usual).numbers  # no other notation can read more
    notation = usual
    if usual.kind is not Kind.TIME:
        found = compare_readings(cells.texts, usual)
        notation = found.notation if found.proven else usual
        if usual.kind is Kind.DATE and found.two_readings and not (found.proven or usual.date_order):
            raise Refusal(
                f"{quoted(found.two_readings)} could be day first or month first. Write the year first in {name}."
            )
    cells = read_text(cells, notation)
    leftovers = np.full(len(cells.texts), np.nan)
    for index, text in enumerate(cells.labels(SAMPLE_CELLS)):  # a year alone, or a unit that the name holds
        if text not in notation.no_data_codes:
            with suppress(Refusal):
                leftovers[index] = values.read_typed(text, notation, name)
    return cells.numbers if np.isnan(leftovers).all() else np.fmax(cells.numbers, cells.by_label(leftovers))


def _read(sample: Sample, found: Survey, overrides: Overrides, conventions: _Conventions) -> Column:
    notation, in_doubt = _break_tie(found, sample, conventions)
    cells = sample.cells
    if notation.form is Form.FISCAL_YEAR:  # a bare 05 is a year too
        cells = as_text(cells, Notation())
    if notation.kind is Kind.NUMBER and not cells.has_text:
        return Column.of(sample.name, notation, cells)
    if notation.kind is Kind.DATE:
        first_year = overrides.usual.first_year if overrides.usual else overrides.first_year
        notation = with_century(sample, notation, first_year)
    if notation.kind is not Kind.NUMBER:
        cells = as_text(cells, Notation(decimal=conventions.stored_mark))
    if notation.kind is Kind.TEXT:
        return Column.of(sample.name, notation, cells)
    if in_doubt:
        return Column.of(sample.name, _noting_marks(notation, read_text(cells, notation)), cells, in_doubt)
    is_free = overrides.form is None and overrides.usual is None
    column = _with_rare_cells(Column.of(sample.name, notation, read_text(cells, notation)), sample, is_free=is_free)
    if overrides.form is Form.PLAIN:
        return column
    if notation.kind is Kind.DATE and overrides.first_year is None and len(short_years(sample, notation)):
        column = past_a_century(column)
    return repaired(column, sample, from_workbook=not conventions.separator)


def _with_rare_cells(column: Column, sample: Sample, *, is_free: bool) -> Column:
    """The cells that are left unread may show what the sample missed: a second scale, or footnote marks."""
    notation, cells = column.notation, column.stored
    if not cells.has_text:
        return column
    if is_free and notation.kind is Kind.NUMBER and notation.form is Form.PLAIN and not sample.is_whole:
        unread = cells.labels(SAMPLE_CELLS)
        if number_notation([*sample.texts, *unread], sample.stored).form is Form.SCALED:
            notation = replace(notation, form=Form.SCALED, unit="")
            cells = read_text(sample.cells, notation)
    notation = _noting_marks(notation, cells)
    return Column.of(column.name, notation, read_text(cells, notation) if notation.annotated else cells)


def _noting_marks(notation: Notation, cells: Cells) -> Notation:
    """The notation, with an example if any cell that is still text is a value followed by a mark."""
    labels = cells.texts.filter(pc.match_substring_regex(cells.texts, r"\d"))
    if not len(labels):
        return notation
    marked = np.flatnonzero(~np.isnan(values.parse(labels, notation.allowing_marks())))
    if not len(marked):
        return notation
    example = str(labels[int(marked[0])].as_py())
    is_one_of_many_letters = example[-1].isalpha() and 2 * len(marked) < len(labels)  # 1E among 1A, 1B and 1C
    return notation if is_one_of_many_letters else replace(notation, annotated=example)


def _in_order(column: Column, table: list[Column], overrides: Overrides) -> Column:
    counted = counted_on(column, table, overrides.first_year)
    if column.notation.form is not Form.MONTH_NAME or overrides.kind or overrides.form:
        return counted
    months = counted.stored.numbers[~np.isnan(counted.stored.numbers)]
    are_seasons = len(np.unique(months)) < len(months)  # each year or shop has its own January
    return column.read_as(Notation(Kind.TEXT)) if are_seasons else counted


def _break_tie(found: Survey, sample: Sample, conventions: _Conventions) -> tuple[Notation, str]:
    """The notation, and a cell to ask about if nothing settles it."""
    notation, example = found.notation, found.two_readings
    if found.proven or notation.kind in (Kind.TEXT, Kind.TIME):
        return notation, ""
    if notation.kind is Kind.DATE:
        return _break_date_tie(notation, example, sample, conventions.order)
    mark = conventions.mark
    may_be_thousands = found.hints_at_thousands and conventions.separator != ","
    if not mark and not may_be_thousands:
        mark = _customary_mark(conventions.separator, example)
    return replace(notation, decimal=mark or "."), "" if mark else example


def _break_date_tie(notation: Notation, example: str, sample: Sample, order: str) -> tuple[Notation, str]:
    if order or not example:
        return replace(notation, date_order=order), ""
    if re.match(r"\d\d?\.", example):  # nobody who writes the month first separates it with points
        return replace(notation, date_order="dmy"), ""
    if order := order_by_spacing(sample, notation):
        return replace(notation, date_order=order, remarks=(*notation.remarks, Remark.ORDER_FROM_SPACING)), ""
    return replace(notation, date_order=""), example


def _customary_mark(separator: str, example: str) -> str:
    """The decimal mark that goes without saying beside a separator, if one does, for a cell such as 1,250."""
    if separator == ";":
        return "" if "." in example else ","
    if "$" in example or "£" in example:
        is_brazilian = "." in example and "R$" in example
        return "" if is_brazilian else "."
    may_be_european = "," in example or "€" in example
    return "." if separator == "," or not may_be_european else ""


def _only(choices: set[str]) -> str:
    return next(iter(choices)) if len(choices) == 1 else ""
