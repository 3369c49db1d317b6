"""Gathers the licences of everything that a bundle holds."""

import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

QT_NOTE = """\
Qt, PySide6 and Shiboken are used under the GNU Lesser General Public License, version 3.
They are separate shared libraries in _internal, and may be replaced. Their source is at https://code.qt.io.
"""


def write_licences(folder, modules, binaries):
    owners = metadata.packages_distributions()
    for name in {owner for module in modules for owner in owners.get(module.partition(".")[0], [])} - {"slr-desktop"}:
        package = metadata.distribution(name)
        texts = [
            file
            for file in package.files
            if file.name.upper().startswith(("LICEN", "COPYING", "NOTICE")) or "licenses" in file.parts
        ]
        for file in texts:
            _copy(file.locate(), folder / name / "-".join(file.parts[1:]))
        terms = package.metadata.get("License-Expression") or package.metadata.get("License") or "see the files here"
        _write(folder / name / "ABOUT.txt", f"{name} {package.version}\nLicence: {terms}\n")
    _write(folder / "Qt" / "ABOUT.txt", QT_NOTE)
    for name in ("LGPL-3", "GPL-3"):
        _copy(Path("/usr/share/common-licenses", name), folder / "Qt" / name)
    for home in (sysconfig.get_path("stdlib"), sys.base_prefix):
        _copy(Path(home, "LICENSE.txt"), folder / "Python" / "LICENSE.txt")
    for package in _debian_packages([path for path in binaries if path.startswith(("/lib", "/usr/lib"))]):
        _copy(Path("/usr/share/doc", package, "copyright"), folder / "system" / package)


def _debian_packages(libraries):
    if not (libraries and shutil.which("dpkg")):
        return set()
    found = subprocess.run(["dpkg", "-S", *(Path(path).name for path in libraries)], capture_output=True, text=True)
    return {line.partition(":")[0] for line in found.stdout.splitlines()}


def _copy(source, target):
    if source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def _write(target, text):
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(text, encoding="utf-8")
