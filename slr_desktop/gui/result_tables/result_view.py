"""Shows a table of results. Short of room, its numbers become brief, and then its names and text wrap."""

from __future__ import annotations

from functools import partial

from PySide6.QtCore import QEvent, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QFrame, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QToolButton

from slr_desktop.drawing.theme import current_theme
from slr_desktop.gui.result_tables.column_widths import Needs, column_needs, spread_over, squeezed_into
from slr_desktop.gui.result_tables.result_model import ResultModel
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.table.clipboard import copy_results
from slr_desktop.gui.table.headers import FlatHeader
from slr_desktop.gui.table.table_model import Index
from slr_desktop.gui.widgets.basic import resized
from slr_desktop.gui.widgets.commands import action, flat_button
from slr_desktop.results.tables.result_table import ResultTable

_MOST_ROWS_IN_SIGHT = 520  # a row for each coefficient, and more
_ANY_HEIGHT = 2**24 - 1  # the most that Qt allows


class _HistogramDelegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        model = index.model()
        assert isinstance(model, ResultModel)
        counts = model.table.histograms.get(index.row(), ())
        room = QRectF(option.rect).adjusted(8, 3, -8, -3)
        for position, count in enumerate(counts):
            width = room.width() / len(counts)
            height = max(room.height() * count / max(counts), 1) if count else 0
            bar = QRectF(room.left() + position * width, room.bottom() - height, width - 1, height)
            painter.fillRect(bar, current_theme()["train"])


class ResultTableView(QTableView):
    measured = Signal()

    def __init__(
        self, document: Document, *, is_compact: bool = False, continues: ResultTableView | None = None
    ) -> None:
        """One that `continues` another shares its table and its selection."""
        super().__init__(showGrid=False, wordWrap=False)
        self._document, self._is_compact = document, is_compact
        self._is_first = continues is None
        self._model: ResultModel = continues._model if continues else ResultModel(self)
        self.is_stale = self._scrolls = False
        self.needs: list[Needs] = []
        self._columns: list[int] = []  # in sight
        self._histograms, self._histogram_column = _HistogramDelegate(self), 0
        self._header = FlatHeader(Qt.Orientation.Horizontal, self, is_on_paper=True)
        self._header.setMinimumSectionSize(1)
        self.setHorizontalHeader(self._header)
        self.setModel(self._model)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        copy = action(self, "Copy table", self.copy, QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.addActions([copy, action(self, "Copy with every digit", partial(self.copy, in_full=True))])
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.clicked.connect(self._click)
        self.activated.connect(self._act)
        if continues:
            self.setSelectionModel(continues.selectionModel())

    @property
    def table(self) -> ResultTable:
        return self._model.table

    def show_table(self, table: ResultTable) -> None:
        self._model.show_table(table)
        self.setAccessibleName(table.title)
        self._measure()

    def show_columns(self, columns: list[int], needs: list[Needs]) -> None:
        """`needs` are those of the whole table."""
        self._columns, self.needs = columns, needs
        for column in range(len(needs)):
            self.setColumnHidden(column, column not in columns)
        self.setItemDelegateForColumn(self._histogram_column, None)  # type: ignore[arg-type]
        if self.table.histograms:
            self._histogram_column = len(needs) - 1
            self.setItemDelegateForColumn(self._histogram_column, self._histograms)
        line = QFontMetrics(self._model.bold).height()
        self.verticalHeader().setDefaultSectionSize(round(line * (1.3 if self._is_compact else 1.65)))
        self._fit()

    def set_scrolling(self, scrolls: bool) -> None:
        """In a page that does not scroll, it can take the height that it is given."""
        self._scrolls = scrolls
        self.setMinimumHeight(0)
        self.setMaximumHeight(_ANY_HEIGHT)
        self._fit()

    def copy_button(self, what: str) -> QToolButton:
        explanation = "Copy this table, to paste into a document or a spreadsheet."
        return flat_button("Copy", self.copy, explanation, f"Copy {what}")

    def copy(self, *, in_full: bool = False) -> None:
        if not (self.is_stale or self._document.is_stale):
            copy_results(self._document, self.table, in_full=in_full)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self._is_first:
            self._measure()

    def _measure(self) -> None:
        self._model.bold = resized(self.font(), bold=True)
        needs = column_needs(self._model, self.fontMetrics())
        self.show_columns(list(range(len(needs))), needs)
        self.measured.emit()

    def _is_short_of(self, room: int) -> bool:
        """Of the whole table, so that all its parts write their numbers alike."""
        widths = [each.full for each in self.needs]
        if self.table.wraps and widths:
            widths[0] = self.needs[0].least
        return sum(widths) > room

    def _choose_widths(self, room: int) -> list[int]:
        self._model.is_brief = self._is_short_of(room)
        needs = [self.needs[column] for column in self._columns]
        widths = [each.brief if self._model.is_brief else each.full for each in needs]
        is_squeezed = sum(widths) > room
        self.setWordWrap(is_squeezed or self.table.wraps)
        if is_squeezed:
            return squeezed_into(room, widths, [each.least for each in needs])
        return spread_over(room, widths, to_the_first=self.table.wraps or self._is_compact)

    def _fit(self) -> None:
        """It is as tall as its rows, so that it does not scroll inside a page that scrolls."""
        rows = len(self.table.rows)
        is_too_long = self._scrolls or rows > _MOST_ROWS_IN_SIGHT
        room = self.width() - (self.verticalScrollBar().sizeHint().width() if is_too_long else 0)
        was_wrapped = self.wordWrap()
        widths = self._choose_widths(room)
        for column, width in zip(self._columns, widths, strict=True):
            self.setColumnWidth(column, width)
        self._header.wrap_what_is_cut()
        line = self.verticalHeader().defaultSectionSize()
        padding = line - self.fontMetrics().height() - 2
        if self.wordWrap() or was_wrapped:
            for row in range(rows):
                self.setRowHeight(row, max(self.sizeHintForRow(row) + padding, line))
        height = line * _MOST_ROWS_IN_SIGHT if is_too_long else self.verticalHeader().length()
        if sum(widths) > room:
            height += self.horizontalScrollBar().sizeHint().height()
        if not self._scrolls:
            self.setFixedHeight(height + self._header.sizeHint().height())

    def _click(self, index: QModelIndex) -> None:
        if remedy := self.table.action_at(index.row(), index.column()):
            self._document.apply(remedy)

    def _act(self, index: QModelIndex) -> None:
        """Enter does what the cell says, or else what its row is for."""
        row = index.row()
        if remedy := self.table.action_at(row, index.column()) or self.table.actions.get(row):
            self._document.apply(remedy)
