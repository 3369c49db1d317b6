"""Offers a better equation. The search runs in the background, once the verdict is in."""

from functools import partial

from PySide6.QtWidgets import QWidget

from slr_desktop.analysis.remedy import Place, Remedy
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Text
from slr_desktop.gui.widgets.commands import button, flat_button
from slr_desktop.gui.widgets.layouts import clear, column, row
from slr_desktop.results.wording.improving import Proposal, proposals
from slr_desktop.support.errors import Refusal

_STEPS = Remedy("See the steps", opens=Place.COMPARE)


class ImprovePanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._searching = document.workers.lane("Looking for a better equation")
        self.proposals: list[Proposal] = []
        self._layout = column(on=self, spacing=3)
        document.staleness_changed.connect(self._drop_stale_work)
        document.opened.connect(self._show_nothing)
        document.analysed.connect(self._show_waiting)
        self._searching.abandoned.connect(self._show_nothing)

    def search(self) -> None:
        if analysis := self._document.current:
            self._searching.start(partial(proposals, analysis), self._show, self._show_nothing)

    def _drop_stale_work(self, is_stale: bool) -> None:
        if is_stale:
            self._searching.cancel()

    def _show_waiting(self) -> None:
        """It keeps its room, so that what is below it stays still."""
        height = self.height() if self._document.analysis and self.proposals else 0
        self._show([])
        self.setMinimumHeight(height)

    def _show_nothing(self, refusal: Refusal | None = None) -> None:
        self._searching.cancel()
        self._show([])

    def _show(self, found: list[Proposal]) -> None:
        self.proposals = found
        self.setMinimumHeight(0)
        clear(self._layout)
        for proposal in found:
            if proposal.leads_with_its_button and proposal.remedy:
                self._layout.addLayout(row(self._button(proposal.remedy), None))
                self._layout.addWidget(Text(proposal.text, "muted"))
            elif proposal.remedy:
                self._layout.addWidget(Text(proposal.text))
                self._layout.addLayout(row(self._button(proposal.remedy), None))
            else:
                self._layout.addWidget(Text(proposal.text, "muted"))
            self._layout.addSpacing(3)
        if any(each.leads_with_its_button for each in found):
            self._layout.addLayout(row(self._steps(), None))
        self._layout.addStretch()

    def _button(self, remedy: Remedy) -> QWidget:
        return button(remedy.label, partial(self._document.apply, remedy), longest=30)

    def _steps(self) -> QWidget:
        explanation = "See what Improve would change, and stop at any step."
        return flat_button(_STEPS.label, partial(self._document.apply, _STEPS), explanation)
