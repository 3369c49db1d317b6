"""What a bundle does without. An entry is PyInstaller's: the place in the bundle, the source and the kind."""

import os
import re
import subprocess
import sys
from pathlib import PurePath

_QT_MODULES = ["DBus", "Designer", "Help", "Network", "Qml", "Quick", "Sql", "Test", "UiTools", "Xml"]
# pyarrow looks for its remote file systems, and does without those that it cannot import.
_ARROW_MODULES = ["_azurefs", "_gcsfs", "_hdfs", "_s3fs", "_flight", "flight", "_substrait", "substrait", "tests"]
_SCIPY_MODULES = [
    "fft",
    "integrate",
    "interpolate",
    "linalg",
    "ndimage",
    "optimize",
    "signal",
    "sparse",
    "spatial",
    "stats",
]
UNUSED_MODULES = [
    *(f"PySide6.Qt{name}" for name in _QT_MODULES),
    *(f"pyarrow.{name}" for name in _ARROW_MODULES),
    *(f"scipy.{name}" for name in _SCIPY_MODULES),
    *("lxml.html", "lxml.isoschematron", "lxml.objectify", "pyqtgraph.examples", "pyqtgraph.opengl"),
    # Other packages use these if they happen to be installed.
    *("PIL", "hypothesis", "matplotlib", "mypy", "openpyxl", "psutil", "pygments", "pytest", "rich", "setuptools"),
    *("sklearn", "statsmodels", "threadpoolctl"),
    *("readline", "sqlite3", "tkinter"),
]

_UNUSED_FILES = [
    r"Qt6?(EglF[Ss]|Network|Pdf|Qml|Quick|VirtualKeyboard)",
    r"PySide6/(Qt/)?translations/",  # the program speaks only English
    r"plugins/(egldeviceintegrations|generic|networkinformation|tls)/",
    r"plugins/imageformats/(?!(lib)?q(svg|jpeg)\.)",
    r"plugins/platforms/(?!(lib)?q(cocoa|offscreen|wayland|windows|xcb))",
    r"plugins/\w+/(lib)?q(gtk3|tvirtualkeyboard)",
    r"opengl32sw\.dll",
    r"arrow_(azure|gcs|s3|(python_)?flight)",
    r"libarrow_python\w*\.so(\.\d+\.\d+\.\d+)?$",  # two more copies of the library that is loaded
    r"pyarrow/(include|includes|src|tests)/",
    r"(pyarrow|lxml)/.*\.(h|lib|pxd|pxi|pyx)$",
    r"^(api-ms-win-.*|ucrtbase)\.dll$",  # part of Windows 10
]
_UNUSED_FILE = re.compile("|".join(_UNUSED_FILES))


def without_unused(entries):
    kept = [entry for entry in entries if not _is_unused(entry)]
    return _without_idle_system_libraries(kept) if sys.platform == "linux" else kept


def strip_symbols(folder):
    """Python and Arrow come with large symbol tables. Not every library can be stripped: numpy's BLAS breaks."""
    patterns = ["libpython*", "**/lib-dynload/*.so", "pyarrow/*.so*"]
    binaries = [binary for pattern in patterns for binary in folder.glob(pattern)]
    subprocess.run(["strip", "--strip-unneeded", *binaries], check=True)


def _is_unused(entry):
    place, source, kind = entry
    paths = [place, source] if kind == "SYMLINK" else [place]
    return any(_UNUSED_FILE.search(PurePath(path).as_posix()) for path in paths)


def _without_idle_system_libraries(entries):
    """The plugins that were dropped had brought theirs along, GTK among them."""
    from PyInstaller.depend.bindepend import get_imports  # the tests read this file's lists without PyInstaller

    system = {entry for entry in entries if _is_system_library(entry)}
    others = [entry for entry in entries if entry not in system]
    users = [source for _, source, kind in others if kind in ("BINARY", "EXTENSION")]
    needed = {name for binary in users for name, _ in get_imports(binary)}
    idle = {(place, source, kind) for place, source, kind in system if place not in needed}
    return [entry for entry in entries if entry not in idle]


def _is_system_library(entry):
    place, _, kind = entry
    return kind == "BINARY" and os.sep not in place and not place.startswith("libpython")
