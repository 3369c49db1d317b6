"""Parquet files, whose columns come with names and types."""

from __future__ import annotations

import re
from pathlib import Path

import numpy as np

from slr_desktop.data.parsing.detection import infer_columns
from slr_desktop.data.parsing.inference.no_data import with_no_data
from slr_desktop.data.parsing.inference.sample import overrides_for
from slr_desktop.data.parsing.notation import Form, Kind, Notation
from slr_desktop.data.reading import limits
from slr_desktop.data.table.cells import Cells, join
from slr_desktop.data.table.column import Column, as_text
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.table import unique_names
from slr_desktop.support.deferred import pa, pc, pd, pq
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import quoted
from slr_desktop.support.progress import checkpoint

_RENAMED_FREQUENCIES = {"A": "Y", "H": "h", "T": "min", "S": "s"}  # as older releases of pandas wrote them
_BATCH_ROWS = 1 << 18
_NOT_A_TIME = -(2**63)


def parquet_columns(path: Path, options: ImportOptions, most_rows: int | None) -> list[Column]:
    try:
        with pq.ParquetFile(path) as file:
            schema, rows = file.schema_arrow, file.metadata.num_rows
            limits.check_shape(rows, len(schema), path.name)
            parts: list[list[Cells]] = [[Cells.empty(0)] for _ in schema]
            for done, batch in enumerate(file.iter_batches(most_rows or _BATCH_ROWS)):
                checkpoint(done * _BATCH_ROWS / max(rows, 1))
                for column, field, array in zip(parts, schema, batch.columns, strict=True):
                    frequency = _period_frequency(field)
                    column.append(_cells(_period_starts(array, frequency, field.name) if frequency else array))
                if most_rows:
                    break
    except pa.ArrowException as error:
        raise Refusal(f"{path.name} is a damaged Parquet file ({error}). Export it again.") from error
    cells = [join(parts.pop(0)) for _ in schema]
    return _columns(unique_names(schema.names), cells, list(map(_stored_notation, schema)), options)


def _columns(names: list[str], raw: list[Cells], stored: list[Notation | None], options: ImportOptions) -> list[Column]:
    """Dates and times come as values. They go by way of text only if the user wants them read otherwise."""
    ready = {}
    for at, (notation, overrides) in enumerate(zip(stored, overrides_for(names, options), strict=True)):
        if notation is None:
            continue
        if overrides.form is None and overrides.kind in (None, notation.kind):
            ready[at] = with_no_data(Column.of(names[at], notation, raw[at]), overrides, [])
            raw[at] = Cells.empty(len(raw[at]))
        else:
            raw[at] = as_text(raw[at], notation)
    return [ready.get(at, column) for at, column in enumerate(infer_columns(names, raw, options))]


def _stored_notation(field: pa.Field) -> Notation | None:
    if frequency := _period_frequency(field):
        is_calendar_quarter = frequency in ("Q", "Q-DEC")
        return Notation(Kind.DATE, form=Form.QUARTER if is_calendar_quarter else Form.PLAIN)
    if pa.types.is_timestamp(field.type) or pa.types.is_date(field.type):
        return Notation(Kind.DATE)
    return Notation(Kind.TIME) if pa.types.is_temporal(field.type) else None


def _period_frequency(field: pa.Field) -> str:
    """pandas stores a month or a quarter as a count since 1970. Arrow knows that type only once pandas has used it."""
    if getattr(field.type, "extension_name", "") == "pandas.period":
        return str(field.type.freq)
    metadata = field.metadata or {}
    if metadata.get(b"ARROW:extension:name") != b"pandas.period":
        return ""
    frequency = re.search(rb'"freq": *"([\w-]+)"', metadata.get(b"ARROW:extension:metadata", b""))
    return frequency[1].decode() if frequency else ""


def _period_starts(counts: pa.Array, frequency: str, name: str) -> pa.Array:
    if isinstance(counts, pa.ExtensionArray):
        counts = counts.storage
    frequency = re.sub(r"^(\d*)([AHTS])(?=$|-)", lambda old: old[1] + _RENAMED_FREQUENCIES[old[2]], frequency)
    try:
        periods = pd.PeriodIndex.from_ordinals(counts.fill_null(_NOT_A_TIME).to_numpy(), freq=frequency)
        return pa.array(periods.to_timestamp().to_numpy())
    except (ValueError, OverflowError) as error:
        raise Refusal(f"The periods in {name} cannot be read ({error}). Export them as dates.") from error


def _as_the_clock_showed(moments: pa.Array) -> pa.Array:
    """On Windows, Arrow knows no zones without a system library that may be missing. pandas brings its own."""
    zone = moments.type.tz
    in_utc = pd.DatetimeIndex(moments.to_numpy(zero_copy_only=False), tz="UTC")
    try:
        return pa.array(in_utc.tz_convert(zone).tz_localize(None).to_numpy(), from_pandas=True)
    except (LookupError, ValueError) as error:
        raise Refusal(f"The time zone {quoted(zone)} is not known. Export the times without a zone.") from error


def _cells(array: pa.Array) -> Cells:
    if pa.types.is_dictionary(array.type):
        array = array.dictionary_decode()
    kind = array.type
    if pa.types.is_timestamp(kind) and kind.tz:
        array = _as_the_clock_showed(array)
    if pa.types.is_time(kind):
        array = array.cast(pa.time64("us"), safe=False).cast(pa.int64()).cast(pa.duration("us"))
    if pa.types.is_temporal(kind):
        exact = pa.duration("us") if pa.types.is_duration(array.type) else pa.timestamp("us")
        array = pc.divide(array.cast(exact, safe=False).cast(pa.int64()).cast(pa.float64(), safe=False), 1e6)
    elif pa.types.is_nested(kind) or "binary" in str(kind) or pa.types.is_null(kind):
        return Cells.empty(len(array))
    elif not (pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)):
        return Cells.of_text(array.cast(pa.string()))
    numbers = array.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
    return Cells.of_numbers(np.where(np.isinf(numbers), np.nan, numbers))
