"""A chip for each filter, and the button that adds one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from slr_desktop.drawing.theme import current_theme
from slr_desktop.gui.filters.filter_editor import FilterEditor
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.basic import describe
from slr_desktop.gui.widgets.commands import flat_button, run_command
from slr_desktop.gui.widgets.layouts import clear, row
from slr_desktop.project.edits.row_changes import set_filter
from slr_desktop.project.filters import Filter

_WIDEST_CHIP, _NARROWEST_CHIP = 300, 30


class _Words(QToolButton):
    """It gives up its width, and the end of its text, when the bar is short of room."""

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(min(metrics.horizontalAdvance(self.accessibleName()) + 12, _WIDEST_CHIP), metrics.height() + 6)

    def minimumSizeHint(self) -> QSize:
        return QSize(_NARROWEST_CHIP, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        room, font = self.rect().adjusted(10, 0, 0, 0), self.font()
        font.setUnderline(self.hasFocus() or self.underMouse())
        with QPainter(self) as painter:
            painter.setFont(font)
            text = self.fontMetrics().elidedText(self.accessibleName(), Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter, text)


class Chip(QWidget):
    def __init__(self, words: str, edit: Callable[[], object], remove: Callable[[], object]) -> None:
        super().__init__()
        label = _Words(autoRaise=True)
        cross = flat_button("×", remove, "Remove this filter.", f"Remove the filter {words}")
        label.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        describe(label, words, f"Only rows where {words}. Click to change that.")
        label.clicked.connect(lambda: run_command(self, edit))
        row(label, cross, on=self, spacing=0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(current_theme()["chosen_paper"])
            painter.drawRoundedRect(QRectF(self.rect()), self.height() / 2, self.height() / 2)


class FilterBar(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: tuple[Filter, ...] = ()
        self._chips = row(spacing=4)
        explanation = "Use only some of the rows. Ctrl+F does the same."
        self.add = flat_button("+ Filter", self.start_filter, explanation, "Add a filter")
        self.add.hide()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        row(self._chips, self.add, None, on=self, spacing=4)
        document.project_changed.connect(self._show_project)

    def start_filter(self, column: str | None = None) -> None:
        FilterEditor(self._document, self.add, column).pop_up()

    def _edit(self, chosen: Filter) -> None:
        FilterEditor(self._document, self.add, chosen.column, chosen).pop_up()

    def _remove(self, chosen: Filter) -> None:
        self._document.edit("Remove filter", lambda project: set_filter(project, None, chosen))

    def _show_project(self) -> None:
        self.add.show()
        if (filters := self._document.project.rows.filters) == self._shown:
            return
        self._shown = filters
        clear(self._chips)
        for each in filters:
            self._chips.addWidget(Chip(each.words, partial(self._edit, each), partial(self._remove, each)))
