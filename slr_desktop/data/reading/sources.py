"""Opens any supported file, or pasted text, as a table."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from slr_desktop.data.reading import limits
from slr_desktop.data.reading.assembly import assemble
from slr_desktop.data.reading.files.containers import Unpacked, unpacked
from slr_desktop.data.reading.files.formats import Format, file_format
from slr_desktop.data.reading.grid import Grid
from slr_desktop.data.reading.parquet import parquet_columns
from slr_desktop.data.reading.text.text_grid import file_grid, pasted_grid
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.reshaping.replay import reshaped_again
from slr_desktop.data.table.table import Table
from slr_desktop.support.errors import Refusal, refusing_os_errors

_PREVIEW_ROWS = 1000


def file_origin(path: Path, options: ImportOptions | None = None) -> Origin:
    with refusing_os_errors("read", path):
        status = path.stat()
    if not path.is_file():
        raise Refusal(f"{path} is not a file. Choose a CSV, text, workbook or Parquet file.")
    limits.check_bytes(status.st_size, path.name)
    return Origin(path.name, str(path.resolve()), modified_ns=status.st_mtime_ns, options=options or ImportOptions())


def pasted_origin(text: str, options: ImportOptions | None = None) -> Origin:
    return Origin("Pasted table", pasted=text, options=options or ImportOptions())


def read_file(path: Path, options: ImportOptions | None = None, needed: Collection[str] = ()) -> Table:
    """Given the names of the `needed` columns, the others may be `UnreadCells`, and `ColumnNeeded` may be raised."""
    return read(file_origin(path, options), needed=needed)


def read_pasted(text: str, options: ImportOptions | None = None) -> Table:
    return read(pasted_origin(text, options))


def read_again(origin: Origin, options: ImportOptions, *, preview: bool = False) -> Table:
    if origin.pasted is not None:
        return read(pasted_origin(origin.pasted, options), preview=preview)
    if origin.path is None:
        raise Refusal(f"{origin.name} did not come from a file, so there is nothing to read again.")
    return read(file_origin(Path(origin.path), options), preview=preview)


def read(origin: Origin, *, preview: bool = False, needed: Collection[str] = ()) -> Table:
    """With `preview`, only the start of a large file is read, and it keeps the shape that it has there."""
    with opened(origin, preview=preview) as source:
        table = source if isinstance(source, Table) else assemble(source, origin, preview=preview, needed=needed)
    return table if preview else reshaped_again(table)


@contextmanager
def opened(origin: Origin, *, preview: bool = False) -> Iterator[Grid | Table]:
    """The lines in which to find the table, or the table itself where the format leaves nothing to find."""
    if origin.path is None:
        yield pasted_grid(origin.pasted or "", origin.name, origin.options)
        return
    path = Path(origin.path)
    with refusing_os_errors("read", path):
        if (kind := file_format(path)) not in (Format.GZIP, Format.ZIP):
            yield _opened_file(path, kind, origin, preview)
            return
        with unpacked(path, kind, origin.options.sheet) as inner:
            yield _opened_member(inner, origin, preview)


def _opened_file(path: Path, kind: Format, origin: Origin, preview: bool) -> Grid | Table:
    if kind is Format.TEXT:
        return file_grid(path, origin.options)
    if kind is Format.WORKBOOK:
        return _opened_workbook(path, origin.options)
    if kind is not Format.PARQUET:
        raise Refusal(f"{origin.name} holds another packed file. Unpack it, and open the table inside.")
    if not (columns := parquet_columns(path, origin.options, _PREVIEW_ROWS if preview else None)):
        raise Refusal(f"{origin.name} has no columns. Open a file that holds a table.")
    return Table(tuple(columns), origin)


def _opened_workbook(path: Path, options: ImportOptions) -> Grid:
    # A text file need not wait for these imports.
    from slr_desktop.data.reading.workbooks.csv_in_a_sheet import with_csv_unpacked
    from slr_desktop.data.reading.workbooks.sheet_grid import workbook_grid

    return with_csv_unpacked(workbook_grid(path, options), path.name)


def _opened_member(inner: Unpacked, origin: Origin, preview: bool) -> Grid | Table:
    kind = file_format(inner.path)
    if not inner.choices:
        return _opened_file(inner.path, kind, origin, preview)
    # The choice of sheet was spent on the member.
    source = _opened_file(inner.path, kind, replace(origin, options=replace(origin.options, sheet=None)), preview)
    if isinstance(source, Table):
        inferred = ImportOptions(sheet=inner.member)
        return replace(source, origin=replace(origin, inferred=inferred, sheets=inner.choices, remarks=inner.remarks))
    inferred = replace(source.inferred, sheet=inner.member)
    return replace(source, inferred=inferred, sheets=inner.choices, remarks=(*inner.remarks, *source.remarks))
