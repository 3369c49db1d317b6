"""Says which rows were fitted, and shows running work with a way to cancel it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QProgressBar, QStatusBar, QWidget

from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.announcing import announce
from slr_desktop.gui.widgets.basic import ShortLabel
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import row
from slr_desktop.results.wording.sentences import fitted_rows

_POLL_MS, _NEWS_MS = 120, 6000


class StatusBar(QStatusBar):
    def __init__(self, document: Document) -> None:
        super().__init__(sizeGripEnabled=False)
        self._document = document
        self.rows, self.news, self.activity = ShortLabel(), ShortLabel(widest=600), QLabel()
        self.rows.setContentsMargins(8, 0, 0, 0)
        self.news.setContentsMargins(0, 0, 8, 0)
        self.progress = QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedSize(140, 10)
        self.cancel = button("Cancel", document.workers.cancel_shown, "Stop this work. Esc does the same.")
        self.cancel.setShortcut("Esc")
        self._work = QWidget()
        row(self.activity, self.progress, self.cancel, on=self._work)
        self.addWidget(self.rows, 1)
        self.addPermanentWidget(self.news)
        self.addPermanentWidget(self._work)
        self.rows.setMinimumHeight(self.cancel.sizeHint().height())  # so that nothing jumps when Cancel appears
        self._work.hide()

        self._polling = QTimer(self, interval=_POLL_MS)
        self._forgetting = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._polling.timeout.connect(self._show_work)
        self._forgetting.timeout.connect(self.news.clear)
        document.workers.changed.connect(self._watch_work)
        document.opened.connect(self._show_rows)
        document.opened.connect(self.news.clear)
        document.analysed.connect(self._show_rows)
        document.told.connect(self._tell)

    def _show_rows(self) -> None:
        self.rows.say(fitted_rows(self._document.analysis) if self._document.analysis else "Nothing is fitted.")

    def _tell(self, news: str) -> None:
        self.news.say(news)
        announce(self, news)
        self._forgetting.start()

    def _watch_work(self) -> None:
        """Work that ends before the first poll is never shown, so quick refits do not flicker."""
        if not self._document.workers.shown():
            self._polling.stop()
            self._work.hide()
        elif not self._polling.isActive():
            self._polling.start()

    def _show_work(self) -> None:
        self._watch_work()
        if lane := self._document.workers.shown():
            self.activity.setText(f"{lane.label}…")
            self.progress.setMaximum(0 if lane.share_done is None else 100)
            self.progress.setValue(int(100 * (lane.share_done or 0)))
            self._work.show()
