"""Every way of bringing data into the window. A failure leaves what was open as it was."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from slr_desktop.analysis.remedy import Place
from slr_desktop.data.reading.sources import pasted_origin, read_again, read_file
from slr_desktop.data.table.editing import blank_table
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.table import Table, companion_options
from slr_desktop.files.atomic import Stamp, stamp_of
from slr_desktop.files.project_format.project_file import is_project, open_any
from slr_desktop.gui.importing.import_dialog import ImportDialog
from slr_desktop.gui.session import dialogs
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.session.preferences import remember_file
from slr_desktop.gui.session.saver import Saver
from slr_desktop.gui.widgets.banner import Banner
from slr_desktop.project.edits.changes import new_project
from slr_desktop.project.edits.reshaping import opened_project
from slr_desktop.project.examples import Example
from slr_desktop.project.project import Project
from slr_desktop.support.errors import Refusal


class Opener(QObject):
    def __init__(self, window: QWidget, document: Document, saver: Saver, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._document, self._saver, self._banner = window, document, saver, banner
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

    def new_canvas(self) -> None:
        """An empty table, to click points into."""

        def show() -> None:
            self._show(new_project(blank_table()), None, None)
            self._document.place_requested.emit(Place.OWN_LINE)

        self._document.opening.cancel()
        self._saver.after_settling_unsaved_work(show)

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

    def _open_origin(self, origin: Origin, options: ImportOptions) -> None:
        self.open_project(
            lambda: opened_project(read_again(origin, options)), Path(origin.path) if origin.path else None, origin
        )

    def open_project(self, read: Callable[[], Project], path: Path | None = None, origin: Origin | None = None) -> None:
        def stamp_now() -> Stamp | None:
            return stamp_of(path) if path and is_project(path) else None

        def stamp_and_read() -> tuple[Stamp | None, Project]:
            return stamp_now(), read()

        def arrive(opened: tuple[Stamp | None, Project]) -> None:
            # Asked only now, so that a file that will not open asks nothing, and edits made meanwhile count.
            self._saver.after_settling_unsaved_work(partial(show, *opened))

        def show(stamp: Stamp | None, project: Project) -> None:
            if stamp == stamp_now():
                self._show(project, path, stamp)
            else:  # as when the answer was to save, to this very file
                self.open_project(read, path, origin)

        self._document.opening.start(stamp_and_read, arrive, partial(self._refuse, origin))

    def _show(self, project: Project, path: Path | None, stamp: Stamp | None) -> None:
        self._banner.hide()
        self._document.open(project, path if path and is_project(path) else None, stamp)
        if path:
            remember_file(path)

    def _refuse(self, origin: Origin | None, refusal: Refusal) -> None:
        buttons: dict[str, Callable[[], object]] = {}
        if origin:
            buttons["Import options…"] = lambda: ImportDialog(
                self._window, self._document.workers, origin, partial(self._open_origin, origin)
            ).open()
        self._banner.say(str(refusal), {**buttons, "Dismiss": self._banner.hide})

    def _use_test_table(self, table: Table) -> None:
        self._document.edit("Choose test file", lambda project: replace(project, test_table=table))

    def _remember_project(self) -> None:
        if self._document.path:
            remember_file(self._document.path)
