"""Opens any supported file, or pasted text, as a table."""

from pathlib import Path

from slr_desktop.data.origin import ImportOptions, Origin
from slr_desktop.data.reading import limits
from slr_desktop.data.reading.assembly import assemble
from slr_desktop.data.reading.parquet import parquet_columns
from slr_desktop.data.reading.text import file_grid, pasted_grid
from slr_desktop.data.reading.workbook import workbook_grid
from slr_desktop.data.table import Table
from slr_desktop.errors import Refusal, refusing_os_errors

PASTED = "Pasted table"
_ZIP, _XLS, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
_PREVIEW_ROWS = 1000


def read_file(
    path: Path, options: ImportOptions | None = None, *, preview: bool = False, needs_numbers: bool = True
) -> Table:
    """With `preview`, only the start of a large file is read."""
    options = options or ImportOptions()
    with refusing_os_errors("read", path):
        status = path.stat()
        if not path.is_file():
            raise Refusal(f"{path} is not a file. Choose a CSV, text, workbook or Parquet file.")
        limits.check_bytes(status.st_size, path.name)
        origin = Origin(path.name, str(path.resolve()), modified_ns=status.st_mtime_ns, options=options)
        with path.open("rb") as stream:
            signature = stream.read(4)
        if signature == _PARQUET:
            if not (columns := parquet_columns(path, options, _PREVIEW_ROWS if preview else None)):
                raise Refusal(f"{path.name} has no columns. Open a file that holds a table.")
            return Table(tuple(columns), origin)
        grid = workbook_grid(path, options) if signature in (_ZIP, _XLS) else file_grid(path, options)
        return assemble(grid, origin, preview=preview, needs_numbers=needs_numbers)


def read_pasted(text: str, options: ImportOptions | None = None, *, preview: bool = False) -> Table:
    origin = Origin(PASTED, pasted=text, options=options or ImportOptions())
    return assemble(pasted_grid(text, PASTED, origin.options), origin, preview=preview)


def read_again(origin: Origin, options: ImportOptions, *, preview: bool = False) -> Table:
    if origin.pasted is not None:
        return read_pasted(origin.pasted, options, preview=preview)
    if origin.path is None:
        raise Refusal(f"{origin.name} did not come from a file, so there is nothing to read again.")
    return read_file(Path(origin.path), options, preview=preview)
