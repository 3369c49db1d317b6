"""Gathers the licences of everything that a bundle holds, and stops the build if one is missing."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

NOTICES = Path(__file__).parent / "notices"
# Qt's wheels come without licence texts. Those in notices/Qt serve for these packages and libraries.
_QT_PACKAGES = {"pyside6_essentials", "shiboken6"}
_QT_TEXTS = ["ABOUT.txt", "LGPL-3.0.txt", "GPL-3.0.txt", "ICU.txt", "third-party.txt"]
_QT_LIBRARIES = {
    *("Core", "DBus", "Gui", "OpenGL", "OpenGLWidgets", "PrintSupport", "Svg", "SvgWidgets", "Widgets"),
    *("WaylandClient", "WlShellIntegration", "XcbQpa"),
}
_QT_LIBRARY = re.compile(r"(?:lib)?Qt6?([A-Z]\w+)")
_MICROSOFT_RUNTIME = re.compile(r"(concrt|msvcp|vcomp|vcruntime)140.*\.dll", re.IGNORECASE)
_DEBIAN_SHARED_TEXT = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")


class MissingLicence(SystemExit):
    def __init__(self, what):
        super().__init__(f"No licence was found for {what}, so it cannot go into a bundle.")


def write_licences(folder, entries):
    """`entries` are PyInstaller's: the place in the bundle, the source and the kind."""
    sources = {Path(source).resolve() for _, source, kind in entries if kind != "SYMLINK"}
    binaries = {Path(source).resolve() for _, source, kind in entries if kind in ("BINARY", "EXTENSION")}
    shutil.rmtree(folder, ignore_errors=True)
    _copy(folder / "Python", _python_texts())
    _copy(folder / "Python", [NOTICES / "Python" / "third-party.txt"])
    _add_qt(folder, binaries)

    packages = _owners_among_python_packages(sources)
    for package in set(packages.values()):
        _add_python_package(folder, metadata.distribution(package))
    conda_packages = _conda_packages_by_file()
    for binary in binaries:
        if _MICROSOFT_RUNTIME.fullmatch(binary.name):
            _copy(folder / "Microsoft", [NOTICES / "Microsoft" / "ABOUT.txt"])
        elif binary in packages:
            continue
        elif binary in conda_packages:
            _add_conda_package(folder, conda_packages[binary])
        elif binary.is_relative_to("/lib") or binary.is_relative_to("/usr/lib"):
            _add_debian_package(folder, binary)
        elif conda_packages or not _came_with_python(binary):
            raise MissingLicence(binary)


def _came_with_python(binary):
    return binary.is_relative_to(Path(sys.base_prefix).resolve())


def _python_texts():
    homes = [Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)]
    return [text for home in homes for text in home.glob("LICENSE*.txt")]


def _add_qt(folder, binaries):
    libraries = {found[1] for binary in binaries if (found := _QT_LIBRARY.match(binary.name))}
    if uncovered := libraries - _QT_LIBRARIES:
        raise MissingLicence(f"the third-party code in Qt's {', '.join(sorted(uncovered))}")
    _copy(folder / "Qt", [NOTICES / "Qt" / name for name in _QT_TEXTS])


def _owners_among_python_packages(sources):
    owners = {}
    for package in metadata.distributions():
        name = package.name
        if name != "slr-desktop":
            home = Path(package.locate_file("")).resolve()
            installed = {home / file for file in package.files or []}
            owners |= dict.fromkeys(installed & sources, name)
    for source in sources - owners.keys():
        if "site-packages" in source.parts:
            raise MissingLicence(source)
    return owners


def _add_python_package(folder, package):
    if package.name.lower().replace("-", "_") in _QT_PACKAGES:
        terms = "LGPL-3.0-only. The texts are in the folder Qt."
    else:
        texts = [file for file in package.files if _is_licence(file)]
        _copy(folder / package.name, [file.locate() for file in texts], ["-".join(file.parts[1:]) for file in texts])
        terms = package.metadata.get("License-Expression") or "see the files here"
    (folder / package.name).mkdir(exist_ok=True)
    about = f"{package.name} {package.version}\nLicence: {terms}\n"
    (folder / package.name / "ABOUT.txt").write_text(about, encoding="utf-8")


def _is_licence(file):
    is_named_so = file.name.upper().startswith(("LICEN", "COPYING", "NOTICE")) or "licenses" in file.parts
    return is_named_so and file.suffix not in (".py", ".pyc")


def _conda_packages_by_file():
    home = Path(sys.base_prefix).resolve()
    records = [json.loads(file.read_bytes()) for file in home.glob("conda-meta/*.json")]
    return {home / file: record for record in records for file in record["files"]}


def _add_conda_package(folder, record):
    texts = Path(record["extracted_package_dir"], "info", "licenses").rglob("*")
    _copy(folder / "system" / record["name"], [text for text in texts if text.is_file()])


def _add_debian_package(folder, library):
    if not shutil.which("dpkg-query"):
        raise MissingLicence(f"{library} (only Debian's and Ubuntu's packages can be asked for theirs)")
    # /lib and /usr/lib are one folder, and a package names either.
    search = ["dpkg-query", "--search", f"*/{library.parent.name}/{library.name}"]
    package = subprocess.run(search, capture_output=True, text=True).stdout.partition(":")[0]
    if not package:
        raise MissingLicence(library)
    text = Path("/usr/share/doc", package, "copyright")
    _copy(folder / "system" / package, [text])  # which stops the build if it is missing
    cited = {Path(path) for path in _DEBIAN_SHARED_TEXT.findall(text.read_text(encoding="utf-8"))}
    for shared in filter(Path.exists, cited):
        _copy(folder / "system" / package, [shared])


def _copy(folder, texts, names=None):
    if not texts or not all(text.is_file() for text in texts):
        raise MissingLicence(folder.name)
    folder.mkdir(parents=True, exist_ok=True)
    for text, name in zip(texts, names or [text.name for text in texts], strict=True):
        shutil.copyfile(text, folder / name)
