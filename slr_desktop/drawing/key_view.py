"""One key for several panels."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent

from slr_desktop.drawing.parts.key import KeyItem
from slr_desktop.drawing.theme import current_theme
from slr_desktop.results.charts.chart import Chart


class KeyView(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self) -> None:
        self.key = KeyItem(current_theme())  # events arrive while the base class is being built
        super().__init__(background=current_theme()["paper"])
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Key to the panels")
        self.addItem(self.key)
        self.key.setPos(6, 4)
        self.setFixedHeight(self.fontMetrics().height() + 7)

    def show_charts(self, charts: Sequence[Chart]) -> None:
        self.key.show_charts(charts)
        self._take_room()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.key.setFixedWidth(max(self.width() - 12, 1))
        self.key.refresh()
        self._take_room()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.key.scene():
            self.key.theme = current_theme()
            self.setBackground(current_theme()["paper"])
            self.key.refresh()
            self._take_room()

    def _take_room(self) -> None:
        self.setFixedHeight(round(self.key.minimumHeight()) + 4)
