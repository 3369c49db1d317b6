"""Opens the file that is named on the command line. It imports no analysis, so that reading starts early."""

import argparse
from collections.abc import Collection
from pathlib import Path

from slr_desktop.cli.reading_options import import_options
from slr_desktop.data.reading.sources import read_file
from slr_desktop.data.table.table import Table
from slr_desktop.files.project_format.project_file import is_project, load_project
from slr_desktop.project.project import Project

Source = Table | Project


def open_source(path: Path, arguments: argparse.Namespace, needed: Collection[str] = ()) -> Source:
    if is_project(path):
        return load_project(path)
    return read_file(path, import_options(arguments), needed)
