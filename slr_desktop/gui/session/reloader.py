"""Reads the open table again, when its file has changed or with other import options."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject
from PySide6.QtWidgets import QWidget

from slr_desktop.data.reading.sources import read_again
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.table import Table
from slr_desktop.files.atomic import Stamp, stamp_of
from slr_desktop.gui.importing.import_dialog import ImportDialog
from slr_desktop.gui.session import dialogs
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.banner import Banner
from slr_desktop.project.edits.changes import with_reread_table


class Reloader(QObject):
    def __init__(self, window: QWidget, document: Document, banner: Banner) -> None:
        super().__init__(window)
        self._window, self._document, self._banner = window, document, banner
        self._offered: Stamp | None = None
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self._check_source)
        self._watcher.directoryChanged.connect(self._check_source)
        document.opened.connect(self._watch_afresh)

    def reload(self) -> None:
        if origin := self._located_origin():
            self._read_again("Reload", origin, origin.options)

    def edit_import_options(self) -> None:
        if origin := self._located_origin():
            apply = partial(self._read_again, "Change import options", origin)
            ImportDialog(self._window, self._document.workers, origin, apply).open()

    def _located_origin(self) -> Origin | None:
        """A project from another computer knows its source only by name."""
        origin = self._document.project.table.origin
        if origin.path or origin.pasted is not None:
            return origin
        path = dialogs.choose_file(self._window, f"Find {origin.name}")
        return None if path is None else replace(origin, path=str(path))

    def _read_again(self, name: str, origin: Origin, options: ImportOptions) -> None:
        self._banner.hide()
        self._document.opening.start(partial(read_again, origin, options), partial(self._replace_table, name))

    def _replace_table(self, name: str, table: Table) -> None:
        before = self._document.project
        self._document.edit(name, lambda project: with_reread_table(project, table))
        self._watch_afresh()
        lost = []
        if before.table.is_edited:
            lost.append("any edits")
        if len(self._document.project.rows.excluded) < len(before.rows.excluded):
            lost.append("your exclusions")
        if lost:
            text = f"The table was read afresh, without {' or '.join(lost)}."
            self._banner.say(text, {"Undo": self._document.undo}, is_warning=False, until_next_edit=True)

    def _watch_afresh(self) -> None:
        self._offered = None
        self._check_source()

    def _check_source(self) -> None:
        origin = self._document.project.table.origin
        self._watch(origin.path)
        stamp = stamp_of(Path(origin.path)) if origin.path else None
        if stamp and stamp != self._offered and stamp.modified_ns != origin.modified_ns:
            self._offered = stamp
            buttons = {"Reload": self.reload, "Keep this version": self._banner.hide}
            self._banner.say(f"{origin.name} has changed since it was read.", buttons, is_warning=False)

    def _watch(self, source: str | None) -> None:
        """A watch ends with the file that it is on, so the nearest folder is watched for the next of that name."""
        if watched := [*self._watcher.files(), *self._watcher.directories()]:
            self._watcher.removePaths(watched)
        if source:
            existing = [str(each) for each in (Path(source), *Path(source).parents) if stamp_of(each)]
            for path in existing[:2]:
                self._watcher.addPath(path)
