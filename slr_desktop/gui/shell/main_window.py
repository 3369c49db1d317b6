"""The window: it puts the parts together, and sees that closing is clean."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QSessionManager
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from slr_desktop.analysis.remedy import Place
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.session.opener import Opener
from slr_desktop.gui.session.preferences import preference, set_preference
from slr_desktop.gui.session.recovery import Recovery
from slr_desktop.gui.session.reloader import Reloader
from slr_desktop.gui.session.saver import Saver
from slr_desktop.gui.shell.menus import Menus
from slr_desktop.gui.shell.status_bar import StatusBar
from slr_desktop.gui.shell.welcome import Welcome
from slr_desktop.gui.widgets.banner import Banner
from slr_desktop.gui.widgets.fields import commit_typing
from slr_desktop.gui.widgets.layouts import column, scrolling
from slr_desktop.project.project import Project
from slr_desktop.support.errors import Refusal

if TYPE_CHECKING:
    from slr_desktop.gui.shell.workspace import Workspace

_FIRST_SIZE = QSize(1366, 768)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("SLR Desktop")
        self.setAcceptDrops(True)
        self.document = Document(self)
        self.message, self.recovery_offer = Banner("message"), Banner("recovery_offer")
        self.saver = Saver(self, self.document)
        self.opener = Opener(self, self.document, self.saver, self.message)
        reloader = Reloader(self, self.document, self.message)
        self.recovery = Recovery(self.document, self.saver, self.recovery_offer)
        self.menus = Menus(self, self.document, self.opener, reloader, self.saver)
        self.status = StatusBar(self.document)
        self._workspace: Workspace | None = None
        self._may_close = False
        self._given_up: Project | None = None  # at logout, the user chose not to save this

        self._pages, centre = QStackedWidget(), QWidget()
        self._pages.addWidget(QWidget())
        column(self.recovery_offer, self.message, self._pages, on=centre, spacing=0).setStretch(2, 1)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)
        if not self.restoreGeometry(preference("geometry", QByteArray())):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - QSize(0, 30)))

        self.document.about_to_open.connect(self._show_workspace)
        self.document.project_changed.connect(self._show_title)
        self.document.project_changed.connect(self.message.note_edit)
        self.document.saved.connect(self._show_title)
        self.document.place_requested.connect(self._open_import_options)
        self.document.workers.refused.connect(self._show_refusal)
        self.document.workers.changed.connect(self.welcome_if_idle)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.commitDataRequest.connect(self.prepare_for_logout, Qt.ConnectionType.DirectConnection)
        self.recovery.offer()

    @property
    def workspace(self) -> Workspace:
        """Built on first use: importing pyqtgraph takes as long as all the rest of starting."""
        if self._workspace is None:
            from slr_desktop.gui.shell.workspace import Workspace

            self._workspace = Workspace(self.document, self.opener)
            self._pages.addWidget(self._workspace)
            self.menus.add_commands_of(self._workspace)
        return self._workspace

    def welcome_if_idle(self) -> None:
        if not (self.document.history or self.document.opening.is_busy or self.findChild(Welcome)):
            self._pages.setCurrentIndex(self._pages.addWidget(scrolling(Welcome(self.opener))))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.opener.open_file(next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        commit_typing(self)
        if not self._may_close:
            writing = [self.document.saving, self.document.exporting]
            if any(lane.is_busy for lane in writing):  # what is being written gets to finish
                self.document.workers.when_idle(writing, lambda: QTimer.singleShot(0, self, self.close))
            elif self._given_up is not None and self._given_up is self.document.project:
                self._may_close = True
            else:
                self.saver.after_settling_unsaved_work(self._close_for_good)
        event.setAccepted(self._may_close)
        if self._may_close:
            set_preference("geometry", self.saveGeometry())
            self.document.workers.close()
            self.recovery.close()

    def prepare_for_logout(self, session: QSessionManager) -> None:
        """The system may end the process as soon as this returns, so all is done before it does."""
        commit_typing(self)
        self.document.finish_writing()
        if not self.document.has_unsaved_work:
            return
        self.recovery.write_draft_now()
        if not session.allowsInteraction():
            return
        self._given_up = None
        self.saver.after_settling_unsaved_work(self._give_up_work)
        self.document.finish_writing()
        if self._given_up is None:
            session.cancel()
        else:
            self.recovery.drop_draft_now()

    def _give_up_work(self) -> None:
        self._given_up = self.document.project

    def _close_for_good(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)  # for when a save came in between

    def _show_workspace(self) -> None:
        self._pages.setCurrentWidget(self.workspace)

    def _show_title(self) -> None:
        self.setWindowTitle(f"{self.document.stem.replace('[*]', '')}[*] – SLR Desktop")
        self.setWindowModified(self.document.has_unsaved_work)

    def _open_import_options(self, requested: Place) -> None:
        if requested is Place.IMPORT_OPTIONS:
            self.menus.import_options.trigger()

    def _show_refusal(self, refusal: Refusal) -> None:
        self.message.say(str(refusal), {"Dismiss": self.message.hide}, until_next_edit=True)
