"""One answer: its value, what it was worked out from, its ranges and any caution."""

from dataclasses import replace

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.announcing import Announcer
from slr_desktop.gui.widgets.basic import Text, tooltip
from slr_desktop.gui.widgets.commands import flat_button
from slr_desktop.gui.widgets.layouts import column, row
from slr_desktop.results.wording.answers import Answer, range_caption
from slr_desktop.results.wording.glossary import explain
from slr_desktop.support.formatting import UNDEFINED


class AnswerView(QWidget):
    def __init__(self, document: Document, name: str, scale: float, ink: str = "answer") -> None:
        super().__init__()
        self._document, self._name, self._in_full = document, name, ""
        self._announcer = Announcer(self)
        self.given, self.caution = Text(ink="muted"), Text(ink="warning")
        self.value = Text(UNDEFINED, ink, scale=scale, bold=True)
        self.value.setObjectName(name)
        self.copy = flat_button("Copy", self._copy, f"Copy the {name} with all its digits.", f"Copy the {name}")
        self.ranges = [Text(), Text(ink="muted")]
        self.basis = Text(ink="muted")
        figure = row(self.value, self.copy, spacing=0)
        figure.setStretch(0, 1)
        column(self.given, figure, self.ranges[0], self.basis, self.ranges[1], self.caution, on=self, spacing=2)
        self.show_nothing("")

    def show_answer(self, answer: Answer, level: float, prefix: str = "") -> None:
        answer = replace(answer, is_rounded=True)
        self.given.say(f"{prefix}{answer.name} at {answer.given}")
        self.value.setText(answer.value)
        self._in_full = answer.in_full
        self.value.setToolTip(tooltip(answer.in_full))
        self.copy.show()
        names = list(answer.consistent_ranges)
        for label, name in zip(self.ranges, names, strict=False):
            label.say(f"{range_caption(name, level)}:  {answer.ranges[name]}")
            label.setToolTip(tooltip(f"{answer.ranges_in_full[name]}\n{explain(name)}".strip()))
        for spare in self.ranges[len(names) :]:
            spare.say("")
        self.basis.say(answer.basis)
        self.basis.setToolTip("" if answer.kind is None else tooltip(explain(answer.kind.name.capitalize())))
        self.caution.use_ink("warning")
        self.caution.say(" ".join(answer.cautions))
        said = [f"{answer.name}: {answer.value}", self.ranges[0].text(), *answer.cautions]
        self._announcer.say(". ".join(filter(None, said)))

    def show_nothing(self, reason: str, ink: str = "warning") -> None:
        self.value.setText(UNDEFINED)
        self.value.setToolTip("")
        self.copy.hide()
        for label in (self.given, *self.ranges, self.basis):
            label.say("")
        self.caution.use_ink(ink)
        self.caution.say(reason)
        self._announcer.say(reason)

    def _copy(self) -> None:
        if not self._document.is_stale:
            QGuiApplication.clipboard().setText(self._in_full)
            self._document.told.emit(f"Copied the {self._name}: {self._in_full}")


def replay_prefix(document: Document) -> str:
    """While a descent is replayed, the answers stay those of its end."""
    return "" if document.epoch_step is None else "Finished fit: "
