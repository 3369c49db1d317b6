"""The .slr file: a zip of one JSON manifest and a Parquet file for each table. Nothing in it is executed."""

from __future__ import annotations

import json
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

from slr_desktop.data.reading import limits
from slr_desktop.data.reading.sources import read_file
from slr_desktop.files.atomic import Stamp, protect_sources, replacing
from slr_desktop.files.project_format import stored_table
from slr_desktop.files.project_format.privacy import fit_to_share
from slr_desktop.project.edits.reshaping import opened_project
from slr_desktop.project.project import Project
from slr_desktop.support.deferred import pa
from slr_desktop.support.errors import Refusal, refusing_os_errors

SUFFIX = ".slr"
_MANIFEST = "project.json"
_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
    AttributeError,
)


def open_any(path: Path) -> Project:
    """A saved project, or a new one on a table."""
    return load_project(path) if is_project(path) else opened_project(read_file(path))


def is_project(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def save_project(project: Project, path: Path, last_seen: Stamp | None = None) -> None:
    protect_sources(path, project)
    project = fit_to_share(project, path.resolve().parent)
    from slr_desktop.files.project_format.manifest import to_json  # msgspec is not loaded for a plain table

    tables = {"table": project.table, "test_table": project.test_table}
    with replacing(path, last_seen) as stream:
        with zipfile.ZipFile(stream, "w") as archive:
            archive.writestr(_MANIFEST, json.dumps(to_json(project), indent=1), zipfile.ZIP_DEFLATED)
            for name, table in tables.items():
                if table is not None:
                    with archive.open(f"{name}.parquet", "w", force_zip64=True) as member:
                        stored_table.write(table, member)
            unpacked = _unpacked_bytes(archive)
        limits.check_bytes(max(unpacked, stream.tell()), "This project")  # never write what could not be opened


def load_project(path: Path) -> Project:
    with refusing_os_errors("read", path):
        limits.check_bytes(path.stat().st_size, path.name)
        with path.open("rb") as stream:
            try:
                return _read(stream, path)
            except (*_SIGNS_OF_DAMAGE, pa.ArrowException) as error:
                raise Refusal(
                    f"{path.name} is damaged, or is not an SLR Desktop project. Open another copy of it."
                ) from error


def _read(stream: BinaryIO, path: Path) -> Project:
    from slr_desktop.files.project_format.manifest import from_json  # msgspec is not loaded for a plain table

    with zipfile.ZipFile(stream) as archive:
        limits.check_bytes(_unpacked_bytes(archive), f"Unpacked, {path.name}")
        stored = json.loads(archive.read(_MANIFEST))
        return from_json(stored, lambda name: archive.read(f"{name}.parquet"), path)


def _unpacked_bytes(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())
