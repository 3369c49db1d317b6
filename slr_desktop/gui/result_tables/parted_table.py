"""A table of results that never scrolls sideways: the columns that do not fit go on underneath, as in print."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from slr_desktop.gui.result_tables.column_widths import parts_that_fit
from slr_desktop.gui.result_tables.result_view import ResultTableView
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.widgets.layouts import column


class PartedTable(QWidget):
    def __init__(self, first: ResultTableView, document: Document) -> None:
        super().__init__()
        self._document, self._views = document, [first]
        self._layout = column(first, on=self)
        first.measured.connect(self._part)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._part()

    def _part(self) -> None:
        first = self._views[0]
        repeated = [0] if first.table.text_columns else []
        parts = parts_that_fit(first.needs, self.width(), repeated)
        while len(self._views) > len(parts):
            spare = self._views.pop()
            spare.hide()
            spare.deleteLater()
        while len(self._views) < len(parts):
            self._add_view()
        for view, columns in zip(self._views, parts, strict=True):
            view.show_columns(columns, first.needs)
        for view in self._views[1:]:
            view.setAccessibleName(f"{first.table.title}, continued")

    def _add_view(self) -> None:
        view = ResultTableView(self._document, continues=self._views[0])
        self._layout.addWidget(view)
        QWidget.setTabOrder(self._views[-1], view)
        self._views.append(view)
