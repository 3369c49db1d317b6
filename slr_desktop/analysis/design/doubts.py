"""Asks how to read a column whose cells can be read in two ways."""

from dataclasses import replace

from slr_desktop.analysis.remedy import Fixable, Remedy
from slr_desktop.data.parsing import values as cell_values
from slr_desktop.data.parsing.notation import Kind, Notation
from slr_desktop.data.parsing.strings import strings
from slr_desktop.data.table.column import Column
from slr_desktop.project.edits.changes import settle_doubts
from slr_desktop.project.formulas.computed import ComputedColumn, lineage
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import quoted

_READINGS = {".": "Decimal point", ",": "Decimal comma", "dmy": "Day first", "mdy": "Month first"}


def check_readable(column: Column) -> None:
    """Refuses a column that is in doubt or has a broken formula, or that is computed from such a one."""
    for each in lineage([column]):
        if each.in_doubt:
            raise _question(each)
        if isinstance(each, ComputedColumn) and each.problem:
            raise Refusal(f"The formula of {each.name} no longer works. {each.problem}")


def _question(column: Column) -> Fixable:
    def answer(notation: Notation) -> Remedy:
        value = float(cell_values.parse(strings([column.in_doubt]), notation)[0])
        shown = cell_values.show(value, replace(notation, decimal="."))
        reading = _READINGS[notation.date_order or notation.decimal]
        return Remedy(f"{reading}: {shown}", lambda each: settle_doubts(each, notation))

    if column.kind is Kind.DATE:
        first = replace(column.notation, date_order="dmy")
        cause, option = "the day or the month comes first", "--date-order dmy or mdy"
    else:
        first = column.notation
        cause, option = "that mark is the decimal mark or groups thousands", "--decimal point or comma"
    return Fixable(
        f"{column.name} has {quoted(column.in_doubt)}, and nothing in the table shows whether {cause}. "
        f"Say which ({option}).",
        answer(first),
        answer(cell_values.rival(first)),
    )
