"""Where the report's numbers come from: the file, the rows that were used, the formulas and the settings."""

from collections.abc import Iterator

import numpy as np

from slr_desktop import __version__
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.data.table.column import Column
from slr_desktop.project.edits.model_changes import group_column
from slr_desktop.project.formulas.computed import ComputedColumn, lineage
from slr_desktop.project.project import Project
from slr_desktop.results.report.blocks import Passage
from slr_desktop.results.report.brief import Brief, Item
from slr_desktop.results.tables.fitted_table import result_columns
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.tables.shown_cells import shown_cell
from slr_desktop.results.wording import sentences
from slr_desktop.results.wording.answers import ranges_in_words
from slr_desktop.results.wording.formula_words import formula_in_words
from slr_desktop.support.formatting import count

_MOST_ROWS, _MOST_COLUMNS = 500, 24


def method(brief: Brief) -> Iterator[Item]:
    analysis, project = brief.analysis, brief.analysis.project
    left_out = len(project.table.origin.left_out)
    data = [f"{sentences.table_size(project)}."]
    if left_out:
        data.append(f"Lines of the file that are not rows: {left_out:,}.")
    if project.table.is_edited:
        data.append("The table was edited after it was opened.")
    data += [each.text for each in notices(analysis) if each.kind is Topic.UNUSED_ROWS]
    yield Passage(" ".join(data), "Data.")
    filtered = [each.column for each in project.rows.filters]
    computed = [each for each in _columns(project, *filtered) if isinstance(each, ComputedColumn)]
    if formulas := [f"{each.name} is {formula_in_words(each.expression)}." for each in computed if each.expression]:
        yield Passage(" ".join(formulas), "Computed columns.")
    how = [sentences.fitted_rows(analysis), sentences.model_options(analysis), ranges_in_words(analysis)]
    yield Passage(" ".join(filter(None, [*how, f"Computed with SLR Desktop {__version__}."])), "Method.")


def rows(brief: Brief) -> Iterator[Item]:
    analysis, project = brief.analysis, brief.analysis.project
    passing = np.flatnonzero(analysis.data.rows.sets != int(RowSet.FILTERED))
    listed = passing[:_MOST_ROWS]
    columns = _columns(project, *filter(None, [group_column(project)]))
    inputs = columns[-_MOST_COLUMNS:]
    results = result_columns(analysis, listed)
    if np.all(analysis.data.rows.sets[listed] == int(RowSet.TRAIN)):
        del results[0]  # the column of sets would say nothing
    lines = []
    for at, row in enumerate(listed.tolist()):
        given = [shown_cell(column, row, is_result=False) for column in inputs]
        found = [shown_cell(column, at, is_result=True) for column in results]
        lines.append([str(row + 1), *given, *found])
    notes = [f"The first {len(listed):,} of {count(len(passing), 'row')}."] if len(passing) > len(listed) else []
    if len(columns) > _MOST_COLUMNS:
        notes.append(f"The last {_MOST_COLUMNS} of {count(len(columns), 'column')}.")
    header = ["Row", *(column.name for column in (*inputs, *results))]
    yield ResultTable("The rows, with their fitted values", header, lines, " ".join(notes), text_columns=0)


def _columns(project: Project, *others: str) -> list[Column]:
    """The model's and those that they are computed from, with the response last."""
    response, *inputs = project.model.columns
    return lineage([project.full_table[name] for name in dict.fromkeys([*others, *inputs, response])])
