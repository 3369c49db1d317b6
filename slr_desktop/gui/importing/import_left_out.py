"""The import options' list of what was left out: lines, and values taken for no-data codes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from slr_desktop.analysis.findings.line_notices import REASON_WORDING
from slr_desktop.data.table.import_options import EVERY_COLUMN, ImportOptions
from slr_desktop.data.table.origin import LeftOut, Reason
from slr_desktop.data.table.table import Table
from slr_desktop.gui.widgets.basic import describe
from slr_desktop.support.formatting import count

_MOST_LISTED = 200  # for one reason. One more entry stands for the rest


@dataclass(frozen=True)
class _Entry:
    """One tick box: some lines, or one value of a column."""

    label: str
    lines: frozenset[int] = frozenset()
    column: str = ""
    value: str = ""

    def is_kept(self, options: ImportOptions, kept_lines: set[int]) -> bool:
        return self.lines <= kept_lines if self.lines else self.value in options.kept_values.get(self.column, ())


class LeftOutList(QListWidget):
    def __init__(self, known: tuple[LeftOut, ...]) -> None:
        super().__init__()
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        describe(self, "Left out")
        self._lines = {each.line: each for each in known}
        self._entries: list[_Entry] = []

    def forget(self) -> None:
        self._lines = {}

    def show_for(self, table: Table, options: ImportOptions) -> None:
        # The preview covers only the start of a large file, so later lines stay as the whole reading found them.
        last_seen = len(table) + len(table.origin.left_out) + 2
        kept = set(options.kept_lines)
        filtered = {line: each for line, each in self._lines.items() if each.reason is Reason.FILTERED_OUT}
        self._lines = {line: each for line, each in self._lines.items() if line > last_seen or line in kept}
        self._lines |= {each.line: each for each in table.origin.left_out}
        self._lines |= {line: each for line, each in filtered.items() if line in self._lines}  # with its whole count
        self._entries = [*_value_entries(table, options), *self._line_entries(kept)]
        current, scrolled = self.currentRow(), self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            for entry in self._entries:
                state = Qt.CheckState.Checked if entry.is_kept(options, kept) else Qt.CheckState.Unchecked
                QListWidgetItem(entry.label, self).setCheckState(state)
            self.setCurrentRow(current)
        self.verticalScrollBar().setValue(scrolled)

    def with_ticks(self, options: ImportOptions, item: QListWidgetItem) -> ImportOptions:
        """The options after one box was ticked or cleared."""
        entry = self._entries[self.row(item)]
        is_ticked = item.checkState() is Qt.CheckState.Checked
        if entry.lines:
            kept = set(options.kept_lines)
            return replace(options, kept_lines=tuple(sorted(kept | entry.lines if is_ticked else kept - entry.lines)))
        others = tuple(each for each in options.kept_values.get(entry.column, ()) if each != entry.value)
        kept_values = {**options.kept_values, entry.column: (*others, entry.value) if is_ticked else others}
        return replace(options, kept_values={name: values for name, values in kept_values.items() if values})

    def _by_reason(self, kept: set[int]) -> dict[str, list[int]]:
        groups = defaultdict(list)
        for line in sorted(kept | set(self._lines)):
            groups[REASON_WORDING[self._lines[line].reason] if line in self._lines else "taken back"].append(line)
        return groups

    def _line_entries(self, kept: set[int]) -> Iterator[_Entry]:
        # A crowded reason comes last, or it would bury the one total that the user is looking for.
        groups = self._by_reason(kept)
        for reason in sorted(groups, key=lambda each: len(groups[each]) > _MOST_LISTED):
            lines = groups[reason]
            for line in lines[:_MOST_LISTED]:
                yield _Entry(self._label(line, reason), frozenset([line]))
            if rest := lines[_MOST_LISTED:]:
                yield _Entry(f"{count(len(rest), 'more line')}, {reason}", frozenset(rest))

    def _label(self, line: int, reason: str) -> str:
        known = self._lines.get(line)
        stands_for_many = known is not None and known.reason is Reason.FILTERED_OUT
        label = f"All rows {reason}" if stands_for_many else f"Line {line}, {reason}"
        return f"{label}:  {known.text}" if known and known.text else label


def _value_entries(table: Table, options: ImportOptions) -> Iterator[_Entry]:
    for column in table.columns:
        name, notation = column.name, column.notation
        by_the_user = options.missing_values.get(name, ()) + options.missing_values.get(EVERY_COLUMN, ())
        held = set(column.stored.labels()) if notation.missing else set()
        by_the_file = [code for code in notation.missing if code in held and code not in by_the_user]
        for code in dict.fromkeys([*notation.suspected, *by_the_file, *options.kept_values.get(name, ())]):
            yield _Entry(f"{code} in {name}, a code for no data", column=name, value=code)
