"""The import options of one column."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from PySide6.QtWidgets import QFormLayout, QLineEdit

from slr_desktop.data.parsing.notation import FORMS, Form, Kind
from slr_desktop.data.table.import_options import ImportOptions
from slr_desktop.data.table.table import Table
from slr_desktop.gui.widgets.basic import Choice, describe

_Choice = TypeVar("_Choice")
_FORM_WORDING = {
    Form.PLAIN: "each cell as it stands",
    Form.SCALED: "with K, M, lakh or crore",
    Form.NUMBERED: "a word and a number",
    Form.MONTH_NAME: "names of months",
    Form.FISCAL_YEAR: "years such as 2006/07",
    Form.NO_YEAR: "days with no year",
    Form.WEEK: "year and week",
    Form.MONTH: "year and month",
    Form.QUARTER: "year and quarter",
    Form.DIGITS: "digits alone",
    Form.MINUTES: "minutes:seconds",
    Form.SECONDS: "minutes:seconds, or seconds",
    Form.OVERNIGHT: "a clock that passes midnight",
}


class MissingField(QLineEdit):
    """A list of values. Semicolons part them, or a comma and a space, since a value can hold a comma."""

    def __init__(self, name: str, explanation: str) -> None:
        super().__init__(placeholderText="such as -999; unknown")
        describe(self, name, explanation)

    def values(self) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, re.split(r";|, ", self.text()))))

    def show_values(self, values: tuple[str, ...]) -> None:
        if values != self.values():
            self.setText("; ".join(values))


class ColumnOptions:
    """Controls that change the options through `change`, given a function from options to options."""

    def __init__(self, change: Callable[[Callable[[ImportOptions], ImportOptions]], None]) -> None:
        self._change = change
        self._table: Table | None = None
        self._options = ImportOptions()
        self._forms: list[Form | None] = []
        self.column = Choice("Column")
        self.kind = Choice("Holds", "What the chosen column holds.")
        self.form = Choice("Written as", "How to read cells that could mean two things.")
        self.missing = MissingField("Missing here", "Values that mean no value in the chosen column.")
        self.column.currentIndexChanged.connect(self._show_column)
        self.kind.currentTextChanged.connect(self._choose_kind)
        self.form.currentIndexChanged.connect(self._choose_form)
        self.missing.textEdited.connect(self._choose_missing)

    def add_to(self, form: QFormLayout) -> None:
        for control in (self.column, self.kind, self.form, self.missing):
            form.addRow(control.accessibleName(), control)

    def show_for(self, table: Table, options: ImportOptions) -> None:
        is_first = self._table is None
        self._table, self._options = table, options
        position = min(max(self.column.currentIndex(), 0), len(table.names) - 1)
        if is_first:  # a notice about a column is the likeliest reason to have come here
            position = next((at for at, each in enumerate(table.columns) if each.notation.remarks), 0)
        self.column.offer(table.names, position)
        self._show_column()

    def _show_column(self) -> None:
        if self._table is None:
            return
        column = self._table.columns[self.column.currentIndex()]
        self.kind.offer(list(map(str, Kind)), list(Kind).index(column.kind))
        chosen = self._options.forms.get(column.name)
        forms = dict.fromkeys([Form.PLAIN, *FORMS[column.kind], *filter(None, [chosen])])
        self._forms = [None, *forms]
        is_found = chosen is None and column.notation.form is not Form.PLAIN
        automatic = f"automatic: {_FORM_WORDING[column.notation.form]}" if is_found else "automatic"
        self.form.offer([automatic, *(_wording(form, column.kind) for form in forms)], self._forms.index(chosen))
        if not self.missing.hasFocus():
            self.missing.show_values(self._options.missing_values.get(column.name, ()))

    def _choose_kind(self, kind: str) -> None:
        name = self.column.currentText()
        self._change(
            lambda old: replace(old, kinds={**old.kinds, name: Kind(kind)}, forms=with_choice(old.forms, name, None))
        )

    def _choose_form(self, index: int) -> None:
        name, form = self.column.currentText(), self._forms[index]
        self._change(lambda old: replace(old, forms=with_choice(old.forms, name, form)))

    def _choose_missing(self) -> None:
        name, values = self.column.currentText(), self.missing.values()
        self._change(lambda old: replace(old, missing_values=with_choice(old.missing_values, name, values)))


def with_choice(choices: Mapping[str, _Choice], name: str, choice: _Choice | None) -> dict[str, _Choice]:
    """An empty choice takes the name off the list."""
    others = {each: value for each, value in choices.items() if each != name}
    return {**others, name: choice} if choice else others


def _wording(form: Form, kind: Kind) -> str:
    return "hours:minutes" if form is Form.PLAIN and kind is Kind.TIME else _FORM_WORDING[form]
