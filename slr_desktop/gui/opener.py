"""Every way of bringing data into the window. A failure leaves what was open as it was."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QSettings
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from slr_desktop.analysis.changes import new_project, with_reread_table
from slr_desktop.analysis.examples import Example
from slr_desktop.analysis.project import Project
from slr_desktop.data.editing import blank_table
from slr_desktop.data.origin import ImportOptions, Origin
from slr_desktop.data.reading.sources import pasted_origin, read_again, read_file
from slr_desktop.data.table import Table, companion_options
from slr_desktop.errors import Refusal
from slr_desktop.files.project_file import is_project, open_any
from slr_desktop.gui import dialogs
from slr_desktop.gui.banner import Banner
from slr_desktop.gui.document import Document
from slr_desktop.gui.import_dialog import ImportDialog
from slr_desktop.gui.saver import Saver

_MOST_RECENT = 8


def recent_files() -> list[Path]:
    names: list[str] = QSettings().value("recent", [], list)  # type: ignore[assignment]
    return [Path(name) for name in names]


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    QSettings().setValue("recent", [str(each) for each in paths][:_MOST_RECENT])


class Opener(QObject):
    def __init__(self, window: QWidget, document: Document, saver: Saver, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._document, self._saver, self._banner = window, document, saver, banner
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._offer_reload)
        document.saved.connect(self._remember_project)

    def choose_file(self) -> None:
        if path := dialogs.choose_file(self._window, "Open a table or a project"):
            self.open_file(path)

    def open_file(self, path: Path, read: Callable[[], Project] | None = None) -> None:
        origin = None if is_project(path) or not path.is_file() else Origin(path.name, str(path))
        self.open_project(read or partial(open_any, path), path, origin)

    def open_example(self, example: Example) -> None:
        self.open_project(example.load)

    def new_table(self) -> None:
        self.open_project(lambda: new_project(blank_table()))

    def paste(self) -> None:
        if (text := QGuiApplication.clipboard().text()).strip():
            self._open_origin(pasted_origin(text), ImportOptions())
        else:
            self._document.workers.refused.emit(
                Refusal("The clipboard holds no text. Copy some cells in a spreadsheet first.")
            )

    def choose_test_file(self) -> None:
        if path := dialogs.choose_file(self._window, "Open a test file"):
            options = companion_options(self._document.project.table)
            self._document.opening.start(partial(read_file, path, options), self._use_test_table)

    def reload(self) -> None:
        self._read_again("Reload", self._document.project.table.origin.options)

    def edit_import_options(self) -> None:
        origin = self._document.project.table.origin
        ImportDialog(
            self._window, self._document.workers, origin, partial(self._read_again, "Change import options")
        ).open()

    def _open_origin(self, origin: Origin, options: ImportOptions) -> None:
        self.open_project(
            lambda: new_project(read_again(origin, options)), Path(origin.path) if origin.path else None, origin
        )

    def open_project(self, read: Callable[[], Project], path: Path | None = None, origin: Origin | None = None) -> None:
        def arrive(project: Project) -> None:
            # Asked only now, so that a file that will not open asks nothing, and edits made meanwhile count.
            self._saver.after_settling_unsaved_work(partial(self._show, project, path))

        self._document.opening.start(read, arrive, partial(self._refuse, origin))

    def _show(self, project: Project, path: Path | None) -> None:
        self._banner.hide()
        self._document.open(project, path if path and is_project(path) else None)
        if path:
            remember_file(path)
        self._watch(project.table.origin)

    def _refuse(self, origin: Origin | None, refusal: Refusal) -> None:
        buttons: dict[str, Callable[[], object]] = {}
        if origin:
            buttons["Import options…"] = lambda: ImportDialog(
                self._window, self._document.workers, origin, partial(self._open_origin, origin)
            ).open()
        self._banner.say(str(refusal), {**buttons, "Dismiss": self._banner.hide})

    def _use_test_table(self, table: Table) -> None:
        self._document.edit("Choose test file", lambda project: replace(project, test_table=table))

    def _read_again(self, name: str, options: ImportOptions) -> None:
        origin = self._document.project.table.origin
        self._banner.hide()
        self._document.opening.start(partial(read_again, origin, options), partial(self._replace_table, name))

    def _replace_table(self, name: str, table: Table) -> None:
        before = self._document.project
        self._document.edit(name, lambda project: with_reread_table(project, table))
        self._watch(table.origin)
        lost = ["edits"] * before.table.is_edited + ["exclusions"] * (
            len(self._document.project.excluded) < len(before.excluded)
        )
        if lost:
            undo = {"Undo": self._undo_reading, "Dismiss": self._banner.hide}
            self._banner.say(f"The table was read afresh, without your {' and '.join(lost)}.", undo, is_warning=False)

    def _undo_reading(self) -> None:
        self._document.undo()
        self._banner.hide()

    def _watch(self, origin: Origin) -> None:
        if watched := self._watcher.files():
            self._watcher.removePaths(watched)
        if origin.path and Path(origin.path).is_file():
            self._watcher.addPath(origin.path)
            self._offer_reload()

    def _offer_reload(self) -> None:
        origin = self._document.project.table.origin
        if origin.path and Path(origin.path).is_file() and Path(origin.path).stat().st_mtime_ns != origin.modified_ns:
            buttons = {"Reload": self.reload, "Keep this version": self._banner.hide}
            self._banner.say(f"{origin.name} has changed since it was read.", buttons, is_warning=False)

    def _remember_project(self) -> None:
        if self._document.path:
            remember_file(self._document.path)
