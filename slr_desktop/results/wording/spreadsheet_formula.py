"""The fit as a spreadsheet formula, at full precision. It reads its columns from A2, B2 and so on."""

import math
from string import ascii_uppercase

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.data.parsing.calendar import DAY
from slr_desktop.data.parsing.dates import SPREADSHEET_1970
from slr_desktop.data.parsing.notation import COUNTING_FORMS, Form, Kind, Notation
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.formulas.computed import ComputedColumn
from slr_desktop.project.formulas.expression import Constant, Expression, Operation, Reference
from slr_desktop.project.formulas.spelling import Spelling
from slr_desktop.results.formats.convention import Convention
from slr_desktop.results.wording.written_sum import WrittenSum, round_centres, written_columns
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import listing, quoted

MOST_CHARACTERS = 8192  # in Excel
_LONGEST_TEXT = 255


def spreadsheet_formula(analysis: Analysis) -> str:
    design, spelling = analysis.design, _Spreadsheet(analysis)
    text = WrittenSum.about(analysis.fit, round_centres(analysis.fit.basis)).written(design, spelling, spelling.literal)
    for source in design.inputs:
        if source.levels:  # a category that was never fitted gives an error, and not the baseline's value
            tests = [test for value in source.levels.names for test in spelling.tests(source.expression, value)]
            text = f"({text})/{_any_of(tests)}"
    if design.response.logged:
        text = f"EXP({text})"
    if design.response.kind is Kind.TIME:
        text = f"({text})/{DAY}"
    if design.response.notation.unit == "%":
        text = f"({text})/100"
    return _within_limit(f"={text}")


def formula_hint(analysis: Analysis) -> str:
    cells = []
    for name, address in _addresses(analysis).items():
        is_count = analysis.project.full_table[name].notation.form in COUNTING_FORMS
        cells.append(f"{name} from {address} as a plain number" if is_count else f"{name} from {address}")
    words = filters_in_words(analysis.project.rows.filters)
    scope = f", and holds where {words}" if words else ""
    return f"It reads {listing(cells, 4)}{scope}."


def _addresses(analysis: Analysis) -> dict[str, str]:
    columns = written_columns(analysis.project, analysis.design.predictors)
    return {column.name: f"{_column_letters(position)}2" for position, column in enumerate(columns)}


def _within_limit(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(
            f"The formula would be longer than the {MOST_CHARACTERS:,} characters that Excel takes. "
            "Use fewer terms, or export the answers from the Predict page."
        )
    return text


class _Spreadsheet(Spelling):
    """It uses as few functions as it can, because a spreadsheet in another language has other names for them."""

    times = "*"
    minus = "-"

    def __init__(self, analysis: Analysis) -> None:
        super().__init__()
        self._table, self._addresses = analysis.project.full_table, _addresses(analysis)
        self._categories = {each.reference: each for each in analysis.design.predictors if each.levels}
        self._convention = Convention.of(analysis.project.table)

    def literal(self, value: float) -> str:
        return repr(float(value)).upper().removesuffix(".0").replace(".", self._convention.decimal)

    def constant(self, constant: Constant) -> str:
        held = _as_held(constant.value, Notation(constant.kind))
        return f"({self.literal(held)})" if held < 0 else self.literal(held)

    def reference(self, reference: Reference) -> str:
        column = self._table[reference.name]
        if reference.name not in self._addresses and isinstance(column, ComputedColumn) and column.expression:
            return _within_limit(self.spell(column.expression))
        address, notation = self._addresses[reference.name], column.notation
        if notation.form is Form.NO_YEAR:  # a spreadsheet gives such a date the year in which it was typed
            year = f"{notation.first_year}+(MONTH({address})<{notation.cycle_start})"
            day = self._call("DATE", year, f"MONTH({address})", f"DAY({address})")
            return f"({day}+{address}-INT({address}))"
        if notation.form is Form.OVERNIGHT:
            return f"({address}+({address}<{self.literal(notation.cycle_start / DAY)}))"
        return f"({address}*100)" if notation.unit == "%" else address

    def _call(self, function: str, *arguments: str) -> str:
        return f"{function}({self._convention.separator.join(arguments)})"

    def template(self, operation: Operation) -> str:
        return operation.spreadsheet

    def power(self, text: str, power: int) -> str:
        return f"{text}^{power}"

    def is_level(self, expression: Expression, value: float, name: str) -> str:
        return _any_of(self.tests(expression, value))

    def tests(self, expression: Expression, value: float) -> list[str]:
        """One for each way to write the level."""
        if not (isinstance(expression, Reference) and expression in self._categories):
            return [f"({self.spell(expression)}={self.literal(value)})"]
        variable, address = self._categories[expression], self._addresses[expression.name]
        name = variable.levels[int(value)]
        if math.isfinite(number := float(variable.level_values[int(value)])):
            cell = address if variable.kind is Kind.NUMBER else self.reference(expression)
            is_held = f"({cell}={self.literal(_as_held(number, variable.notation))})"
            is_count = variable.notation.form in COUNTING_FORMS
            return [is_held, self._is_text(address, name, is_case_sensitive=False)] if is_count else [is_held]
        spellings = next((group for group in variable.merged if group[0] == name), (name,))
        return [self._is_text(address, spelling, variable.is_case_sensitive) for spelling in spellings]

    def _is_text(self, address: str, text: str, is_case_sensitive: bool) -> str:
        if len(text) > _LONGEST_TEXT:
            raise Refusal(f"A formula cannot hold {quoted(text)}: Excel takes texts of {_LONGEST_TEXT} characters.")
        literal = '"' + text.replace('"', '""') + '"'
        if is_case_sensitive:  # a spreadsheet's = ignores case
            return self._call("EXACT", address, literal)
        return f'({address}&""={literal})'


def _as_held(value: float, notation: Notation) -> float:
    """A spreadsheet counts time in days, and holds 5% as 0.05."""
    if notation.kind is Kind.DATE:
        return value / DAY + SPREADSHEET_1970
    if notation.kind is Kind.TIME:
        return value / DAY
    return value / 100 if notation.unit == "%" else value


def _any_of(tests: list[str]) -> str:
    return tests[0] if len(tests) == 1 else f"({'+'.join(tests)}>0)"


def _column_letters(index: int) -> str:
    rounds, letter = divmod(index, len(ascii_uppercase))
    start = _column_letters(rounds - 1) if rounds else ""
    return start + ascii_uppercase[letter]
