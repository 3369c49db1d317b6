"""A project as its manifest, and back."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from slr_desktop import __version__
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.table import Table
from slr_desktop.files.project_format import stored_table
from slr_desktop.files.project_format.migrations import migrated
from slr_desktop.files.project_format.records import FORMAT, ColumnRecord, Manifest, TableRecord
from slr_desktop.files.project_format.translation import from_record, to_record
from slr_desktop.project.edits.improving import MOST_KEPT
from slr_desktop.project.formulas.computed import MOST_COMPUTED
from slr_desktop.project.model import Model
from slr_desktop.project.project import Project
from slr_desktop.project.tried import MOST_TRIED
from slr_desktop.support.arrays import Ints
from slr_desktop.support.errors import require

_CHOICES = ("rows", "model", "cases", "looks", "categorical", "other_methods", "tried", "kept", "search", "sharing")


def to_json(project: Project) -> Any:
    manifest = Manifest(
        format=FORMAT,
        written_by=__version__,
        table=_table_record(project.table),
        test_table=None if project.test_table is None else _table_record(project.test_table),
        excluded=_as_runs(project.rows.excluded),
        **{name: to_record(getattr(project, name)) for name in _CHOICES},
    )
    return msgspec.to_builtins(manifest)


def from_json(stored: Any, parquet_of: Callable[[str], bytes], path: Path) -> Project:
    """Raises ValueError or the like where the manifest is damaged."""
    manifest = _checked(stored, path)
    table = _table(manifest.table, parquet_of("table"), path)
    test_table = None if manifest.test_table is None else _table(manifest.test_table, parquet_of("test_table"), path)
    project = Project(table, test_table=test_table, **{name: from_record(getattr(manifest, name)) for name in _CHOICES})
    _check_choices(project)
    return project.with_rows(excluded=_from_runs(manifest.excluded, len(table)))


def _checked(stored: Any, path: Path) -> Manifest:
    newer = f"{path.name} was saved by a newer SLR Desktop. Upgrade to open it."
    require(stored["format"] <= FORMAT, newer)
    try:
        return msgspec.convert(migrated(stored), Manifest)
    except msgspec.ValidationError as error:
        require(_release(stored.get("written_by", "")) <= _release(__version__), newer)
        raise ValueError(str(error)) from error


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _check_choices(project: Project) -> None:
    formulas, search = project.rows.computed, project.search
    models = [project.model, *project.kept, *filter(None, [search.start, search.reached])]
    names = [*project.table.names, *(formula.name for formula in formulas)]
    named = {*search.barred, *search.allowed, *project.categorical, *filter(None, [project.looks.colour_by])}
    requirements = [
        len(formulas) <= MOST_COMPUTED,
        len(set(names)) == len(names),
        named <= set(names),
        len(project.kept) <= MOST_KEPT,
        len(project.tried) <= MOST_TRIED,
        all(_is_sound(model) and set(model.columns) <= set(names) for model in models),
    ]
    if not all(requirements) or project.full_table.names != names:
        raise ValueError("the choices do not suit the table")


def _is_sound(model: Model) -> bool:
    requirements = [
        len(set(model.terms)) == len(model.terms),
        all(term.factors and len(set(term.columns)) == len(term.columns) for term in model.terms),
        all(name in model.factors for term in model.terms for name in term.columns),
        model.recency is None or model.recency.column in model.factors,
    ]
    return all(requirements)


def _table_record(table: Table) -> TableRecord:
    columns = tuple(ColumnRecord(each.name, to_record(each.notation), each.in_doubt) for each in table.columns)
    return TableRecord(columns, to_record(table.origin), table.is_edited)


def _table(record: TableRecord, parquet: bytes, project_path: Path) -> Table:
    pairs = zip(record.columns, stored_table.read(parquet, len(record.columns), project_path.name), strict=True)
    columns = tuple(Column.of(each.name, from_record(each.notation), cells, each.in_doubt) for each, cells in pairs)
    if not columns:
        raise ValueError("a table has at least one column")
    origin: Origin = from_record(record.origin)
    # An absolute path could name a network share, and merely looking for the file there would be a network call.
    is_nearby = origin.path is not None and not Path(origin.path).anchor
    path = os.path.normpath(project_path.resolve().parent / str(origin.path)) if is_nearby else None
    return Table(columns, replace(origin, path=path), record.is_edited)


def _as_runs(rows: Ints) -> list[int]:
    """Where each run of consecutive rows starts and stops, in turn."""
    breaks = np.flatnonzero(np.diff(rows) > 1)
    starts, stops = np.append(rows[:1], rows[breaks + 1]), np.append(rows[breaks], rows[-1:]) + 1
    runs: list[int] = np.column_stack([starts, stops]).ravel().tolist()
    return runs


def _from_runs(runs: list[int], rows: int) -> Ints:
    edges = np.zeros(rows + 1, bool)
    edges[np.array(runs, int)] = True
    return np.flatnonzero(np.logical_xor.accumulate(edges)[:-1])
