"""Import options, with a live preview."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QListWidgetItem, QSpinBox, QWidget

from slr_desktop.data.reading.grid import HEAD_LINES
from slr_desktop.data.reading.sources import read_again
from slr_desktop.data.table.import_options import EVERY_COLUMN, SEPARATORS, ImportOptions
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.table import Table
from slr_desktop.gui.importing.import_columns import ColumnOptions, MissingField, with_choice
from slr_desktop.gui.importing.import_left_out import LeftOutList
from slr_desktop.gui.session.workers import Workers
from slr_desktop.gui.table.table_model import GridView, TableModel
from slr_desktop.gui.widgets.basic import Choice, Text, describe
from slr_desktop.gui.widgets.layouts import column, form, row, rule
from slr_desktop.support.errors import Refusal

_ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "Western (Windows-1252)": "cp1252",
    "Western (Mac)": "mac_roman",
    "Western (DOS)": "cp850",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Baltic": "cp1257",
    "Thai": "cp874",
    "Japanese": "cp932",
    "Chinese, simplified": "gb18030",
    "Chinese, traditional": "big5",
    "Korean": "cp949",
}
_CHOICES: dict[str, tuple[str, Mapping[str, str]]] = {
    "sheet": ("Sheet", {}),
    "separator": ("Separator", SEPARATORS),
    "decimal": ("Decimal mark", {"point: 1,234.5": ".", "comma: 1.234,5": ","}),
    "date_order": ("Date order", {"day first": "dmy", "month first": "mdy", "year first": "ymd"}),
    "encoding": ("Encoding", _ENCODINGS),
}
_AUTOMATIC_YEAR = 1799  # one below the first that can be chosen


class ImportDialog(QDialog):
    def __init__(
        self, parent: QWidget, workers: Workers, origin: Origin, apply: Callable[[ImportOptions], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Import options")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._origin, self.options, self._apply, self._lane = origin, origin.options, apply, workers.lane()
        self._values: dict[str, list[str | None]] = {}
        self._make_controls()
        self._lay_out()
        self._connect()
        self._show_choices(origin)
        self._preview()

    def done(self, result: int) -> None:
        self._lane.cancel()
        was_never_read = self._origin.inferred == ImportOptions()
        if result and (self.options != self._origin.options or was_never_read):
            self._apply(self.options)
        super().done(result)

    def _make_controls(self) -> None:
        options = self.options
        self.choices = {name: Choice(label) for name, (label, _) in _CHOICES.items()}
        self.header_row = QSpinBox(minimum=-1, maximum=HEAD_LINES)
        self.header_row.setKeyboardTracking(False)
        self.header_row.setValue(-1 if options.header_row is None else options.header_row)
        describe(self.header_row, "Names in line", "The line that holds the column names, or 0 if there is none.")
        self.first_year = QSpinBox(minimum=_AUTOMATIC_YEAR, maximum=2100)
        self.first_year.setSpecialValueText("automatic")
        self.first_year.setKeyboardTracking(False)
        self.first_year.setValue(options.first_year or _AUTOMATIC_YEAR)
        describe(self.first_year, "Two-digit years from", "The earliest year that two digits can mean.")
        self.missing = MissingField("Missing everywhere", "Values that mean no value in any column.")
        self.missing.show_values(options.missing_values.get(EVERY_COLUMN, ()))
        self.columns = ColumnOptions(self._change_by)
        self.lines = LeftOutList(self._origin.left_out)
        self._lines_heading = Text("Left out. Tick one to take it back.")
        self.preview, self.view, self.message = TableModel(self), GridView("Preview"), Text(ink="warning")
        self.view.setModel(self.preview)
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)

    def _lay_out(self) -> None:
        settings = QWidget()
        self._form = form(settings)
        for choice in self.choices.values():
            choice.setMinimumContentsLength(24)
        sheet, separator, decimal, date_order, encoding = self.choices.values()
        for control in (
            sheet,
            self.header_row,
            separator,
            encoding,
            decimal,
            date_order,
            self.first_year,
            self.missing,
        ):
            self._form.addRow(control.accessibleName(), control)
        self._form.addRow(rule())
        self.columns.add_to(self._form)
        self.lines.setMaximumHeight(7 * self.fontMetrics().height())
        body = row(column(settings, None), column(self.message, self.view, self._lines_heading, self.lines), spacing=14)
        body.setStretch(1, 1)
        column(body, self.buttons, on=self, margin=12)
        self.resize(1000, 560)

    def _connect(self) -> None:
        for name, choice in self.choices.items():
            choice.currentIndexChanged.connect(partial(self._choose, name))
        self.header_row.valueChanged.connect(self._choose_header_row)
        self.first_year.valueChanged.connect(self._choose_first_year)
        self.missing.textEdited.connect(self._choose_missing)
        self.lines.itemChanged.connect(self._take_back)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)

    def _show_choices(self, origin: Origin) -> None:
        for name, choice in self.choices.items():
            _, usual = _CHOICES[name]
            offered = {each: each for each in origin.sheets} if name == "sheet" else dict(usual)
            chosen, inferred = getattr(self.options, name), getattr(origin.inferred, name)
            if chosen and chosen not in offered.values():
                offered[chosen] = chosen
            found = next((label for label, value in offered.items() if value == inferred), inferred)
            automatic = f"automatic: {found}" if found and not chosen else "automatic"
            self._values[name] = [None, *offered.values()]
            choice.offer([automatic, *offered], self._values[name].index(chosen))
        self._form.setRowVisible(self.choices["sheet"], bool(origin.sheets))
        for name in ("separator", "encoding"):  # they mean nothing to a workbook, but a zip holds text
            is_of_use = not origin.sheets or getattr(origin.inferred, name) or getattr(self.options, name)
            self._form.setRowVisible(self.choices[name], bool(is_of_use))
        if isinstance(label := self._form.labelForField(self.choices["sheet"]), QLabel):
            label.setText("Table" if origin.inferred.encoding else "Sheet")
        found_line = origin.inferred.header_row
        self.header_row.setSpecialValueText("automatic" if found_line is None else f"automatic: {found_line or 'none'}")

    def _choose(self, name: str, index: int) -> None:
        if name == "sheet":  # what was said of one sheet does not hold for another
            self.options = replace(self.options, kept_lines=())
            self.lines.forget()
        if name in ("sheet", "separator", "encoding"):
            self.options = self.options.without_names()
        self._change(**{name: self._values[name][index]})

    def _choose_header_row(self, line: int) -> None:
        self.options = self.options.without_names()
        self._change(header_row=None if line < 0 else line)

    def _choose_first_year(self, year: int) -> None:
        self._change(first_year=None if year == _AUTOMATIC_YEAR else year)

    def _choose_missing(self) -> None:
        self._change(missing_values=with_choice(self.options.missing_values, EVERY_COLUMN, self.missing.values()))

    def _take_back(self, item: QListWidgetItem) -> None:
        self._change_by(lambda options: self.lines.with_ticks(options, item))

    def _change(self, **changes: Any) -> None:
        self._change_by(lambda options: replace(options, **changes))

    def _change_by(self, change: Callable[[ImportOptions], ImportOptions]) -> None:
        self.options = change(self.options)
        self._preview()

    def _preview(self) -> None:
        self._lane.start(partial(read_again, self._origin, self.options, preview=True), self._show_table, self._refuse)

    def _refuse(self, refusal: Refusal) -> None:
        self.message.say(str(refusal))
        self.preview.show_table(None)

    def _show_table(self, table: Table) -> None:
        self.message.say("")
        self.preview.show_table(table)
        self.view.fit_columns()
        self._show_choices(table.origin)
        self.columns.show_for(table, self.options)
        self.lines.show_for(table, self.options)
        for part in (self._lines_heading, self.lines):
            part.setVisible(self.lines.count() > 0)
