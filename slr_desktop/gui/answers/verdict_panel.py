"""Whether to trust the fit: the verdict, what the slope means, and the findings."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.findings.finding import Finding
from slr_desktop.analysis.findings.findings import findings_and_notices
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.findings.verdict import Level, Verdict, verdict
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.gui.answers.answer_view import replay_prefix
from slr_desktop.gui.answers.improve_panel import ImprovePanel
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.announcing import Announcer
from slr_desktop.gui.widgets.basic import Text, describe
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import clear, column, row
from slr_desktop.results.wording.glossary import explain
from slr_desktop.results.wording.meaning import meaning
from slr_desktop.support.formatting import without_options

# A sign and an ink, so that the level does not rest on colour alone.
_LOOKS = {Level.GOOD: ("✓", "solution"), Level.CAUTION: ("▲", "warning"), Level.POOR: ("✕", "error")}


class VerdictPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._checking = document.workers.lane("Checking the residuals")
        self.verdict: Verdict | None = None
        self.findings: list[Finding] = []
        self._headline, self._detail = Text(scale=1.15, bold=True), Text()
        self._detail.setObjectName("verdict")
        describe(self._detail, "Verdict", explain("Typical miss"))
        self.meaning, self._announcer = Text(), Announcer(self)
        self.improve = ImprovePanel(document)
        self._judgement, self._listed = QWidget(), QWidget()
        column(self._headline, self._detail, None, on=self._judgement, spacing=2)
        self._list = column(on=self._listed, spacing=10)
        column(self._judgement, self.improve, self.meaning, self._listed, None, on=self, spacing=8)
        document.opened.connect(self._show_analysis)
        document.analysed.connect(self._show_analysis)
        document.epoch_changed.connect(self._show_meaning)
        document.project_changed.connect(self._drop_stale_work)
        self._checking.abandoned.connect(self._show_unchecked)

    def _drop_stale_work(self) -> None:
        if self._document.is_stale:
            self._checking.cancel()

    def _show_analysis(self) -> None:
        self._checking.cancel()
        analysis = self._document.analysis
        # They keep their room until the next verdict comes, so that what is below them stays still.
        for part in (self._judgement, self._listed):
            part.setMinimumHeight(part.height() if analysis and part.isVisible() else 0)
        self._show_no_verdict("Checking…" if analysis else "")
        self._list_findings(notices(analysis) if analysis else [])
        self._show_meaning()

    def _show_meaning(self) -> None:
        analysis = self._document.analysis
        self.meaning.say(replay_prefix(self._document) + meaning(analysis) if analysis else "")

    def check_residuals(self) -> None:
        """Called once the line is drawn, so that the diagnostics do not hold it up."""
        if (analysis := self._document.current) and not self._checking.is_busy and self.verdict is None:
            self._checking.start(partial(_checked, analysis), self._show_verdict)

    def _show_no_verdict(self, why: str) -> None:
        self.verdict = None
        self._headline.use_ink("muted")
        self._headline.say(why)
        self._detail.say("")

    def _show_unchecked(self) -> None:
        self._show_no_verdict("Not checked")

    def _show_verdict(self, checked: tuple[Verdict, list[Finding]]) -> None:
        self.verdict, found = checked
        sign, ink = _LOOKS[self.verdict.level]
        self._headline.use_ink(ink)
        self._headline.say(f"{sign} {self.verdict.headline}")
        self._detail.say(self.verdict.detail)
        self._announcer.say(self.verdict.text)
        for part in (self._judgement, self._listed):
            part.setMinimumHeight(0)
        self._list_findings(found)
        self.improve.search()

    def _list_findings(self, found: list[Finding]) -> None:
        self.findings = found
        clear(self._list)
        for finding in found:
            self._list.addLayout(self._entry(finding))
        self._list.addStretch()
        self._listed.setVisible(bool(found) or self._listed.minimumHeight() > 0)

    def _entry(self, finding: Finding) -> QLayout:
        mark = Text("▲", "warning") if finding.is_warning else Text("•", "muted")
        mark.setWordWrap(False)
        mark.setMinimumWidth(mark.fontMetrics().height())
        mark.setAccessibleName("Warning" if finding.is_warning else "Note")
        body = column(Text(without_options(finding.text)), spacing=4)
        remedies = [finding.remedy] if finding.remedy else []
        if len(finding.rows):
            remedies.append(Remedy("Show", rows=finding.rows))
        for remedy in remedies:  # one to a line, as the panel is narrow
            body.addLayout(row(button(remedy.label, partial(self._document.apply, remedy), longest=26), None))
        entry = row(column(mark, None), body, spacing=2)
        entry.setStretch(1, 1)
        return entry


def _checked(analysis: Analysis) -> tuple[Verdict, list[Finding]]:
    return verdict(analysis), findings_and_notices(analysis)
