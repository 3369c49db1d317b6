"""Which columns the search may use, in which forms, and why it passes over the others."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.chosen_rows import response_sources
from slr_desktop.analysis.design.doubts import check_readable
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.data.parsing.inference.sample import name_says
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.categories import categories
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.reshaping.stacking import stack_in_force
from slr_desktop.data.table.table import find_name
from slr_desktop.model.ranks import ranks
from slr_desktop.project.formulas.computed import lineage, source_columns
from slr_desktop.project.guessing.column_roles import Candidate
from slr_desktop.project.guessing.guess import correlation, is_near_copy
from slr_desktop.project.laboratory.replicates import SUMMARIES, replicates_of
from slr_desktop.project.laboratory.uncertainty_columns import named_uncertainty
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import Floats, spread_rows
from slr_desktop.support.errors import Refusal
from slr_desktop.support.progress import checkpoint

MOST_COLUMNS = 200
_MOST_LEVELS = 60
_MOST_LONE_ROWS = 0.05  # the share of rows that may be alone in their category
_FEWEST_IDENTIFIED = 5  # with fewer categories, “student” is a yes or a no
_LEAST_FILLED = 0.4
_LEAST_SPAN = 2  # over a smaller ratio, a logarithm is all but a straight line
_LARGEST = 1e30
_NEAR_COPY, _CLOSE_FOR_A_SISTER, _SAME_ORDER = 0.995, 0.9, 0.9995  # correlations
_FEWEST_ORDERED = 30  # fewer rows can fall in the same order by a real relation
_EXAMINED_ROWS = 500


class Obstacle(Enum):
    BARRED = auto()
    NEAR_COPY = auto()
    IDENTIFIER = auto()
    UNCERTAINTY = auto()
    REPLICATE = auto()
    FROM_THE_RESPONSE = auto()
    MANY_CATEGORIES = auto()
    MOSTLY_EMPTY = auto()
    CONSTANT = auto()
    UNREADABLE = auto()
    NOT_IN_THE_TEST_FILE = auto()


@dataclass(frozen=True, eq=False)
class Usable:
    name: str
    kind: Kind
    values: Floats  # in the sample's rows: numbers, or the indexes of categories. NaN in a gap
    is_category: bool
    may_log: bool = False
    is_time: bool = False


def searched_names(project: Project) -> list[str]:
    """The model's predictors, and then the first of the other columns."""
    others = [name for name in project.full_table.names if name not in project.model.columns]
    return [*project.model.predictors, *others[: max(MOST_COLUMNS - len(project.model.predictors), 0)]]


def examine(analysis: Analysis, sample: Project) -> dict[str, Usable | Obstacle]:
    response = _candidate(sample.table[analysis.model.response.column], analysis.project)
    project = analysis.project
    replicates = _replicate_columns(project) - {*project.model.factors, *project.search.allowed, *project.search.barred}
    return {
        name: Obstacle.REPLICATE if name in replicates else _examined(name, analysis, sample, response)
        for name in searched_names(project)
    }


def may_log(name: str, analysis: Analysis, sampled: Floats) -> bool:
    """Every row that could be fitted or tested must be above zero, and not only those of the sample."""
    project, sets = analysis.project, analysis.data.rows.sets
    column = project.full_table[name]
    if column.kind is Kind.DATE or np.nanmin(sampled) <= 0:
        return False
    unfit = sets[column.cells().numbers <= 0]
    if not np.isin(unfit, [RowSet.FILTERED, RowSet.EXCLUDED]).all():
        return False
    tested = project.test_table
    if tested is None:
        return True
    twin = find_name(tested.names, name)
    return twin is not None and not np.any(tested.columns[twin].cells().numbers <= 0)


def response_scales(analysis: Analysis, sampled: Floats) -> tuple[bool, ...]:
    """Whether the response is logged, for each scale that may be tried. Its present one comes first."""
    response = analysis.model.response
    if analysis.model.weights:  # they say how precise it is on the scale that it has
        return (response.log,)
    if response.log:
        return (True, False)
    return (False, True) if may_log(response.column, analysis, sampled) else (False,)


def _replicate_columns(project: Project) -> set[str]:
    """Further readings of the response, summaries of those that are stacked, and what only numbers the readings."""
    table = project.table
    names = {name for name in table.names if name_says(name, "^(?:rep|replicate)$")}
    if (step := stack_in_force(table)) and step.are_replicates:
        names |= {step.label, *(name for name in table.names if name_says(name, SUMMARIES))}
    return names | set(replicates_of(table, project.model.response.column))


def _examined(name: str, analysis: Analysis, sample: Project, response: Candidate) -> Usable | Obstacle:
    checkpoint()
    project, column = analysis.project, sample.table[name]
    is_chosen = name in project.model.factors
    if name in project.search.barred and not is_chosen:
        return Obstacle.BARRED
    if not is_chosen and (obstacle := _obstacle_in_the_project(project.full_table[name], project)):
        return obstacle
    is_category = project.is_category(name)
    values = _codes(column) if is_category else column.cells().numbers
    if values is None:
        return Obstacle.MANY_CATEGORIES
    present = values[~np.isnan(values)]
    if len(present) < _LEAST_FILLED * len(values):
        return Obstacle.MOSTLY_EMPTY
    if present.min() == present.max():
        return Obstacle.CONSTANT
    if np.abs(present).max() > _LARGEST:
        return Obstacle.UNREADABLE
    candidate = _candidate(column, project)
    is_trusted = is_chosen or name in project.search.allowed
    if not is_trusted and present.min() >= 0 and named_uncertainty(project, name):
        return Obstacle.UNCERTAINTY
    if not is_trusted and (obstacle := _doubt(candidate, present, is_category, response)):
        return obstacle
    if is_category:
        return Usable(name, column.kind, values, is_category=True)
    is_wide = present.max() >= _LEAST_SPAN * present.min()
    suits_a_log = is_wide and _has_a_true_zero(candidate) and may_log(name, analysis, present)
    return Usable(name, column.kind, values, is_category=False, may_log=suits_a_log, is_time=candidate.is_time)


def _has_a_true_zero(candidate: Candidate) -> bool:
    column = candidate.column
    is_a_moment = candidate.is_time and (column.kind is not Kind.NUMBER or candidate.is_named_as_a_year)
    return not (is_a_moment or candidate.is_calendar_year or column.notation.is_labelled)


def _obstacle_in_the_project(column: Column, project: Project) -> Obstacle | None:
    if not response_sources(project).isdisjoint(each.name for each in lineage([column])):
        return Obstacle.FROM_THE_RESPONSE
    try:
        check_readable(column)
    except Refusal:
        return Obstacle.UNREADABLE
    tested = project.test_table
    if tested is not None and any(find_name(tested.names, each.name) is None for each in source_columns([column])):
        return Obstacle.NOT_IN_THE_TEST_FILE
    return None


def _codes(column: Column) -> Floats | None:
    """None where there are too many categories to read, or too many rows that no other row says anything of."""
    try:
        found = categories(column)
    except Refusal:
        return None
    if len(found.levels) > _MOST_LEVELS or np.count_nonzero(found.sizes == 1) > max(_MOST_LONE_ROWS * column.length, 1):
        return None
    return found.as_numbers()


def _doubt(candidate: Candidate, present: Floats, is_category: bool, response: Candidate) -> Obstacle | None:
    if is_category:
        is_identifier = candidate.is_named_as_an_identifier and present.max() >= _FEWEST_IDENTIFIED
        return Obstacle.IDENTIFIER if is_identifier else None
    if (candidate.is_identifier and not candidate.is_coordinate) or candidate.is_counter:
        return Obstacle.IDENTIFIER
    if candidate.is_time or candidate.is_cause:
        return None
    closeness = abs(correlation(candidate.values, response.values))
    if closeness > _CLOSE_FOR_A_SISTER and is_near_copy(candidate, response):
        return Obstacle.NEAR_COPY
    is_in_the_same_order = abs(correlation(ranks(candidate.values), ranks(response.values))) > _SAME_ORDER
    is_a_copy = closeness > _NEAR_COPY or (is_in_the_same_order and len(present) >= _FEWEST_ORDERED)
    return Obstacle.NEAR_COPY if is_a_copy else None


def _candidate(sampled: Column, project: Project) -> Candidate:
    values = sampled.take(spread_rows(sampled.length, _EXAMINED_ROWS)).numbers
    table = project.full_table
    return Candidate(table[sampled.name], values, table.position(sampled.name))
