"""What the window shows while no table is open."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from slr_desktop.gui.session.opener import Opener
from slr_desktop.gui.session.preferences import recent_files
from slr_desktop.gui.widgets.basic import ShortLabel, Text
from slr_desktop.gui.widgets.commands import button
from slr_desktop.gui.widgets.layouts import column, row
from slr_desktop.project.examples import EXAMPLES, SYNTHETIC, TOPICS, Example
from slr_desktop.support.formatting import listing

_RECENT_SHOWN = 4


class Welcome(QWidget):
    def __init__(self, opener: Opener) -> None:
        super().__init__()
        ways_in = row(
            button("Open a file…", opener.choose_file),
            button("Paste cells", opener.paste),
            button("Type points", opener.new_table),
            button("Draw points", opener.new_canvas),
            None,
        )
        page = column(
            Text("Open a table, see the line, predict", scale=1.9, bold=True),
            Text("Drop a CSV file or a workbook here, or start with one of these.", "muted"),
            ways_in,
            spacing=12,
        )
        if recent := recent_files()[:_RECENT_SHOWN]:
            page.addWidget(Text("Recent", bold=True))
            page.addLayout(self._recent(recent, opener))
        page.addSpacing(6)
        page.addLayout(row(*(self._topic(*topic, opener) for topic in TOPICS.items()), spacing=24))
        real = [f"{each.title} ({each.credit})" for each in EXAMPLES if each.credit != SYNTHETIC]
        page.addWidget(Text(f"The examples are synthetic, except {listing(real)}.", "muted"))
        column(None, row(None, page, None), None, on=self, margin=12)

    def _recent(self, paths: Sequence[Path], opener: Opener) -> QLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(12)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for line, path in enumerate(paths):
            grid.addWidget(self._entry(path.name, partial(opener.open_file, path)), line, 0)
            grid.addWidget(ShortLabel(str(path.parent), widest=480), line, 1, Qt.AlignmentFlag.AlignLeft)
        return grid

    def _topic(self, title: str, examples: Sequence[Example], opener: Opener) -> QLayout:
        listed = column(Text(title, bold=True), spacing=10)
        for each in examples:
            entry = self._entry(each.title, partial(opener.open_example, each), f"{each.shows} ({each.credit})")
            shows = Text(each.shows, "muted")
            shows.setWordWrap(False)
            listed.addLayout(column(entry, shows, spacing=1))
        listed.addStretch(1)
        return listed

    def _entry(self, name: str, run: Callable[[], None], explanation: str = "") -> QWidget:
        entry = button(name, run, explanation, longest=26)
        entry.setFixedWidth(28 * self.fontMetrics().averageCharWidth())
        return entry
