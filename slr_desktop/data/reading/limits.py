"""The largest inputs that are taken. Anything larger is refused before it is read."""

import math

from slr_desktop.support.errors import Refusal

MOST_BYTES = 2 * 1024**3
MOST_COLUMNS = 16_384
# A sheet is loaded as a full rectangle from A1 to its furthest value, at 32 bytes a cell or more.
MOST_CELLS_OF_SHEETS, MOST_CELLS_OF_SPARSE_SHEETS = 100_000_000, 20_000_000


def check_bytes(size: int, what: str) -> None:
    if size > MOST_BYTES:
        gigabytes = math.ceil(100 * size / 1024**3) / 100  # rounded up, so that it never reads as the limit itself
        raise Refusal(f"{what} is {gigabytes:.2f} GB, and the limit is 2 GB. Use fewer rows or columns.")


def check_shape(rows: int, columns: int, name: str) -> None:
    if columns > MOST_COLUMNS:
        raise Refusal(f"{name} has {columns:,} columns, and the limit is {MOST_COLUMNS:,}. Keep only those you need.")
    check_bytes(rows * columns * 8, f"Unpacked to {rows:,} rows of {columns:,} columns, {name}")
