"""A table of any size as a Qt model. It formats only the cells in sight."""

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.table import Table
from slr_desktop.drawing.theme import current_theme
from slr_desktop.gui.table.headers import FlatHeader, in_two_lines
from slr_desktop.gui.widgets.basic import tooltip
from slr_desktop.results.tables.shown_cells import shown_cell

Index = QModelIndex | QPersistentModelIndex
# Plain ints: these are compared thousands of times a frame, and Qt's enums are slow.
DISPLAY = int(Qt.ItemDataRole.DisplayRole)
EDIT = int(Qt.ItemDataRole.EditRole)
TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
INK = int(Qt.ItemDataRole.ForegroundRole)
PAPER = int(Qt.ItemDataRole.BackgroundRole)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_COLUMNS_FITTED, _ROWS_MEASURED, _WIDEST_COLUMN = 60, 8, 220


def alignment(column: Column) -> Qt.AlignmentFlag:
    return LEFT if column.kind is Kind.TEXT else RIGHT


def marking(column: Column, row: int, role: int) -> object:
    """The colour and tooltip of a cell that cannot be read."""
    if role not in (PAPER, TOOLTIP) or not column.is_unreadable(row):
        return None
    if role == PAPER:
        return current_theme()["warning_paper"]
    return tooltip(f"This is not a {column.kind} like the others in {column.name}, so it counts as missing.")


class TableModel(QAbstractTableModel):
    """Read-only. Columns from `first_result` on hold results."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self._first_result = 0

    def show_table(self, table: Table | None, results: int = 0) -> None:
        self.beginResetModel()
        self.table, self._first_result = table, 0 if table is None else len(table.columns) - results
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if self.table is None else len(self.table)

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if self.table is None else len(self.table.columns)

    def data(self, index: Index, role: int = DISPLAY) -> object:
        assert self.table is not None
        column = self.table.columns[index.column()]
        if role == DISPLAY:
            return shown_cell(column, index.row(), is_result=index.column() >= self._first_result)
        return alignment(column) if role == ALIGNMENT else marking(column, index.row(), role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> object:
        if orientation == Qt.Orientation.Vertical or self.table is None:
            return {DISPLAY: str(section + 1), ALIGNMENT: RIGHT}.get(role)
        column = self.table.columns[section]
        return {
            DISPLAY: column.name,
            ALIGNMENT: alignment(column),
            TOOLTIP: tooltip(f"{column.name}: {column.kind}"),
        }.get(role)


class GridView(QTableView):
    """A view whose cost does not grow with the number of rows."""

    def __init__(self, name: str) -> None:
        super().__init__(wordWrap=False, cornerButtonEnabled=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self._names = FlatHeader(Qt.Orientation.Horizontal, self)
        self.setHorizontalHeader(self._names)
        self.row_numbers = FlatHeader(Qt.Orientation.Vertical, self)
        self.setVerticalHeader(self.row_numbers)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.model():
            self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)
            self.fit_columns()

    def fit_columns(self, narrowest: int = 70, *, wraps_names: bool = False) -> None:
        """From the names and the first few rows."""
        model, metrics = self.model(), self.fontMetrics()
        for column in range(min(model.columnCount(), _COLUMNS_FITTED)):
            name = str(model.headerData(column, Qt.Orientation.Horizontal))
            texts = in_two_lines(name) if wraps_names else [f"{name} ▾"]
            texts += [model.index(row, column).data() or "" for row in range(min(model.rowCount(), _ROWS_MEASURED))]
            width = max(map(metrics.horizontalAdvance, texts)) + 16
            self.setColumnWidth(column, min(max(width, narrowest), _WIDEST_COLUMN))
        if wraps_names:
            self._names.wrap_what_is_cut()
