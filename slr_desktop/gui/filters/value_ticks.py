"""A column's categories with their counts, to tick the ones to keep."""

import itertools
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from slr_desktop.data.parsing.strings import strings
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column, read_text
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import Text
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import column, row
from slr_desktop.gui.widgets.tick_list import TickList
from slr_desktop.project.filters import OneOf
from slr_desktop.project.guessing.choices import value_counts
from slr_desktop.support.errors import Refusal, require

_MOST_LISTED = 2000


class ValueTicks(QWidget):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._lane = document.listing
        self._name = ""
        self._counts: dict[str, int] = {}
        self._ticked: set[str] = set()
        self.list = TickList("Values to keep", "", most_in_sight=10)
        self.message = Text(ink="muted")
        all_or_none = row(
            button("All", lambda: self._tick(set(self._counts))), button("None", lambda: self._tick(set())), None
        )
        column(all_or_none, self.list, self.message, on=self)
        self.list.flipped.connect(self._flip)

    def list_values(self, of: Column, chosen: OneOf | None) -> None:
        self._name, self._counts, self._ticked = of.name, {}, set()
        self._show()
        self.message.say("Counting…")
        self._lane.start(partial(_counted, of, chosen), self._arrive, self._refuse)

    def stop(self) -> None:
        self._lane.cancel()

    def filter(self) -> OneOf | None:
        """It names the ticked values or the others, whichever are fewer."""
        kept = tuple(value for value in self._counts if value in self._ticked)
        dropped = tuple(value for value in self._counts if value not in self._ticked)
        if not (kept and dropped):  # nothing ticked is a step on the way to ticking one
            return None
        return OneOf(self._name, kept) if len(kept) <= len(dropped) else OneOf(self._name, dropped, is_kept=False)

    def _arrive(self, counted: tuple[dict[str, int], set[str]]) -> None:
        self._counts, self._ticked = counted
        self.message.say("")
        self._show()
        self.list.setCurrentRow(0)

    def _refuse(self, _: Refusal) -> None:
        self.message.say(f"{self._name} has too many different values to list. Choose the other test.")

    def _flip(self, index: int) -> None:
        self._tick(self._ticked ^ {list(self._counts)[index]})

    def _tick(self, ticked: set[str]) -> None:
        self._ticked = ticked
        self._show()
        self.changed.emit()

    def _show(self) -> None:
        labels = [f"{value or '(empty)'}  ({rows:,})" for value, rows in self._counts.items()]
        self.list.offer(labels, {index for index, value in enumerate(self._counts) if value in self._ticked})


def _counted(of: Column, chosen: OneOf | None) -> tuple[dict[str, int], set[str]]:
    """The counts, and the values that `chosen` keeps."""
    counts = value_counts(of)
    require(len(counts) <= _MOST_LISTED, "too many to list")
    if chosen is None:
        return counts, set(counts)
    each_once = of.holding(read_text(Cells.of_text(strings(list(counts))), of.notation))
    return counts, set(itertools.compress(counts, chosen.passes(each_once)))
