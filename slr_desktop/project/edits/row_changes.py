"""Changes to a project's computed columns and filters."""

import re

from slr_desktop.data.table.table import find_name, free_names, tidy
from slr_desktop.project.edits.changes import rename_column, suited_to_table
from slr_desktop.project.filters import Filter
from slr_desktop.project.formulas.computed import MOST_COMPUTED, ComputedColumn, Formula
from slr_desktop.project.formulas.parser import MOST_CHARACTERS
from slr_desktop.project.formulas.tokens import with_names
from slr_desktop.project.project import Project
from slr_desktop.support.errors import Refusal, require
from slr_desktop.support.formatting import quoted, shortened

_LONGEST_OWN_NAME = 40  # of a column that is called by its formula


def set_formula(project: Project, name: str, text: str, instead_of: str | None = None) -> Project:
    """Add a computed column, or change one. Without a name, it is called by its formula."""
    text = text.strip().removeprefix("=").strip()
    require(bool(text), "Type a formula, such as price / area.")
    if not (name := tidy(name)):
        text = _once_checked(project, text, instead_of)
        name = shortened(tidy(re.sub(r"[\[\]]", "", text)), _LONGEST_OWN_NAME)
    if instead_of is None:
        require(len(project.rows.computed) < MOST_COMPUTED, f"A table may have {MOST_COMPUTED} computed columns.")
        is_taken = name in project.full_table.names
        require(not is_taken, f"Each column needs a name of its own, and {quoted(name)} is taken.")
        project = project.with_rows(computed=(*project.rows.computed, Formula(name, "")))
    elif name != instead_of:
        project = rename_column(project, project.full_table.position(instead_of), name)
    names = project.full_table.names

    def exact(typed: str) -> str:
        position = find_name(names, typed)
        return typed if position is None else names[position]

    formula = Formula(name, with_names(text, exact) if len(text) <= MOST_CHARACTERS else text)
    computed = tuple(formula if each.name == name else each for each in project.rows.computed)
    project = project.with_rows(computed=computed)
    column = project.full_table[name]
    if isinstance(column, ComputedColumn) and column.problem:
        raise Refusal(column.problem)
    return suited_to_table(project)


def _once_checked(project: Project, text: str, instead_of: str | None) -> str:
    """With its names made exact. It is tried under a stand-in, or half a name would be taken for the column itself."""
    (unused,) = free_names(project.full_table.names, "")
    stand_in = instead_of or unused
    tried = set_formula(project, stand_in, text, instead_of)
    return next(each.text for each in tried.rows.computed if each.name == stand_in)


def set_filter(project: Project, new: Filter | None, instead_of: Filter | None = None) -> Project:
    """Add a filter, change one, or with None remove one."""
    filters = [new if each == instead_of else each for each in project.rows.filters]
    if instead_of not in project.rows.filters:
        filters.append(new)
    return project.with_rows(filters=tuple(dict.fromkeys(filter(None, filters))))
