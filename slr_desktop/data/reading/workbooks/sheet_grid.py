"""Chooses a workbook's sheet, and gives its lines."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from slr_desktop.data.reading import limits
from slr_desktop.data.reading.cell_types import has_values
from slr_desktop.data.reading.files.formats import is_compound_file
from slr_desktop.data.reading.grid import (
    FEWEST_HEAD_LINES,
    HEAD_LINES,
    Block,
    Body,
    Grid,
    Line,
    chosen_sheet,
    filled_width,
)
from slr_desktop.data.reading.workbooks.ods_survey import survey_ods
from slr_desktop.data.reading.workbooks.sheet_cells import column_cells, written
from slr_desktop.data.reading.workbooks.survey import (
    Damaged,
    PasswordProtected,
    Survey,
    is_too_wide_apart,
    too_wide_apart,
)
from slr_desktop.data.reading.workbooks.xls_survey import survey_xls
from slr_desktop.data.reading.workbooks.xlsx_survey import survey_xlsx
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.support.deferred import calamine
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import count
from slr_desktop.support.progress import checkpoint

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_BLOCK_CELLS = 20_000
_SURELY_A_TABLE = 50  # lines
_SIGNS_OF_DAMAGE = (Damaged, BadZipFile, zlib.error, EOFError, ParseError, KeyError, struct.error, NotImplementedError)


@dataclass(frozen=True)
class _Sheet:
    cells: CalamineSheet
    survey: Survey
    head: list[Line]
    table_likeness: float


def workbook_grid(path: Path, options: ImportOptions) -> Grid:
    try:
        surveys = _survey_before_opening(path)
        # From a stream, the content decides the format and not the file's extension.
        with path.open("rb") as stream, calamine.CalamineWorkbook.from_filelike(stream) as workbook:
            sheet = _likeliest_sheet(workbook, _candidates(workbook, options.sheet, path.name), surveys, path)
            names = tuple(workbook.sheet_names)
    except (PasswordProtected, calamine.PasswordError) as error:
        raise Refusal(f"{path.name} is protected by a password. Save a copy without one, and open that.") from error
    except (calamine.CalamineError, *_SIGNS_OF_DAMAGE) as error:
        raise Refusal(
            f"{path.name} is damaged or is not a workbook ({error}). Save it again as xlsx or CSV."
        ) from error
    limits.check_shape(sheet.cells.height, sheet.cells.width, path.name)
    grid = Grid(sheet.head, lambda body: _blocks(sheet, body), ImportOptions(sheet=sheet.cells.name), names)
    return replace(grid, filtered_out=sheet.survey.filtered_out, remarks=_about_hidden_rows(sheet.survey))


def _survey_before_opening(path: Path) -> dict[str, Survey]:
    """Opening an ods or xls workbook loads all of its sheets. Those of an xlsx load, and are surveyed, one by one."""
    if is_compound_file(path):
        surveys = survey_xls(path)
    else:
        with ZipFile(path) as archive:
            limits.check_bytes(sum(member.file_size for member in archive.infolist()), f"Unpacked, {path.name}")
            surveys = survey_ods(archive) if "content.xml" in archive.namelist() else {}
    if is_too_wide_apart(list(surveys.values())):
        widest = max(surveys, key=lambda name: surveys[name].span)
        raise too_wide_apart(widest, surveys[widest], path.name)
    return surveys


def _survey_before_loading(path: Path, sheet: str) -> Survey:
    if not is_compound_file(path):
        with ZipFile(path) as archive:
            if "xl/workbook.xml" in archive.namelist():
                return survey_xlsx(archive, sheet)
    return Survey()


def _candidates(workbook: CalamineWorkbook, wanted: str | None, file_name: str) -> list[str]:
    if wanted is not None:
        return [workbook.sheet_names[chosen_sheet(workbook.sheet_names, wanted, file_name)]]
    worksheets = [each for each in workbook.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
    if not worksheets:
        raise Refusal(f"{file_name} has no worksheet. Open a workbook that holds a table.")
    visible = [each for each in worksheets if each.visible == calamine.SheetVisibleEnum.Visible]
    return [each.name for each in visible or worksheets]


def _likeliest_sheet(workbook: CalamineWorkbook, names: list[str], surveys: dict[str, Survey], path: Path) -> _Sheet:
    """The first that is about as much of a table as any."""
    loaded: list[_Sheet] = []
    unloadable: dict[str, Survey] = {}
    for name in names:
        checkpoint()
        survey = surveys.get(name) or _survey_before_loading(path, name)
        if is_too_wide_apart([survey]):
            unloadable[name] = survey
            continue
        loaded.append(_load(workbook, name, survey))
        best = min(max(each.table_likeness for each in loaded), _SURELY_A_TABLE)
        loaded = [each for each in loaded if each.table_likeness >= 0.7 * best]
        if best == _SURELY_A_TABLE:
            break
        # Of equals the first wins, so the others need not stay in memory.
        loaded = loaded[:1] + [each for each in loaded[1:] if each.table_likeness > loaded[0].table_likeness]
    for name, survey in unloadable.items():
        may_be_the_table = not loaded or 2 * survey.stored_cells > loaded[0].survey.stored_cells
        if may_be_the_table:
            raise too_wide_apart(name, survey, path.name)
    return loaded[0]


def _load(workbook: CalamineWorkbook, name: str, survey: Survey) -> _Sheet:
    cells = workbook.get_sheet_by_name(name, load_merged_cells=False)
    head_lines = max(FEWEST_HEAD_LINES, min(HEAD_LINES, _BLOCK_CELLS // max(cells.width, 1)))
    head = [[written(cell) for cell in row] for row in islice(_rows(cells), head_lines)]
    return _Sheet(cells, survey, head, _table_likeness(head))


def _table_likeness(head: list[Line]) -> float:
    """The longest run of lines with values, less what else there is: notes and printed results come in pieces."""
    valued = [has_values(line) for line in head if filled_width(line)]
    longest = max((len(list(run)) for is_valued, run in groupby(valued) if is_valued), default=0)
    return longest * longest / max(len(valued), 1)


def _about_hidden_rows(survey: Survey) -> tuple[str, ...]:
    hidden = [row for row in survey.hidden_by_hand if row < survey.rows]
    if not hidden:
        return ()
    return (f"The sheet has {count(len(hidden), 'hidden row')}. No filter hides them, so they are read with the rest.",)


def _rows(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """From the sheet's first row, but from its first column that is in use."""
    return sheet.iter_rows() if sheet.height else iter(())


def _merged_cells_filled(sheet: _Sheet, start: int) -> Iterator[list[Any]]:
    """The rows from `start` on. A cell that is merged down gives its value to each row beside it."""
    rows = islice(_rows(sheet.cells), start, None)
    first_column = sheet.cells.start[1] if sheet.cells.start else 0
    waiting = sorted((each for each in sheet.survey.merges if each.first_row >= start), reverse=True)
    running: dict[int, tuple[int, object]] = {}  # the last row and the value, by column
    index = start
    while (waiting or running) and (row := next(rows, None)) is not None:
        if row.count("") < len(row):
            for column, (_, value) in running.items():
                row[column] = value
        while waiting and waiting[-1].first_row == index:
            merge = waiting.pop()
            if 0 <= (column := merge.column - first_column) < len(row):
                running[column] = merge.last_row, row[column]
        index += 1
        running = {column: each for column, each in running.items() if each[0] >= index}
        yield row
    yield from rows


def _blocks(sheet: _Sheet, body: Body) -> Iterator[Block]:
    width, done = sheet.cells.width, 0
    rows = (
        _merged_cells_filled(sheet, body.start) if sheet.survey.merges else islice(_rows(sheet.cells), body.start, None)
    )
    # One flat list keeps no rows alive, which spares the garbage collector from visiting them.
    while cells := list(chain.from_iterable(islice(rows, max(_BLOCK_CELLS // width, 200)))):
        checkpoint(done / (sheet.cells.total_height + 1))
        height = len(cells) // width
        done += height
        filled = [_cells(cells[column::width]) for column in range(min(width, body.width))]
        yield Block(filled + [Cells.empty(height)] * (body.width - len(filled)))


def _cells(column: list[Any]) -> Cells:
    is_empty = column[0] == "" and column.count("") == len(column)  # as on the long way to a stray cell
    return Cells.empty(len(column)) if is_empty else column_cells(column)
