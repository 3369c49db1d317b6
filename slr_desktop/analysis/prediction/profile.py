"""The fit along one input with the others held, and the rows as they would be there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.other_tables import has_column, plain_values
from slr_desktop.analysis.design.rows import RowValues
from slr_desktop.analysis.prediction.cases import Case, followers, typed_inputs, varied_together, varying
from slr_desktop.analysis.prediction.predict import on_model_scale, predict
from slr_desktop.analysis.prediction.ranges import learned_ranges
from slr_desktop.analysis.statistics.groups import groups
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table.table import Table
from slr_desktop.project.formulas.computed import source_columns
from slr_desktop.project.project import Project
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats, Ints, Mask
from slr_desktop.support.progress import blocks

_BLOCK_WIDTH = 2  # whatever the size of the model, whose matrix is built in blocks of its own
_LEAST_SIDE = 0.02  # of a range's width. One that ends at the prediction has no side to measure a miss by


@derived
def profiled(analysis: Analysis) -> list[int]:
    """What has a panel, as positions in `varying`. A computed predictor gives way to its source numbers."""
    table, positions = analysis.project.full_table, {each.name: at for at, each in enumerate(varying(analysis))}
    names = []
    for name in analysis.design.positions:
        sources = source_columns([table[name]])
        is_from_numbers = bool(sources) and all(each.kind is not Kind.TEXT for each in sources)
        names += [each.name for each in sources] if is_from_numbers else [name]
    return [positions[name] for name in dict.fromkeys(names)]


@derived
def rows_along(analysis: Analysis) -> list[RowValues]:
    """The table's rows and then any test file's, with a column of `predictors` for all that is `varying`."""
    project, data = analysis.project, analysis.data
    sources = varying(analysis)[len(analysis.design.predictors) :]
    own = [project.full_table[each.name].cells().numbers for each in sources]
    found = [replace(data.rows, predictors=(*data.rows.predictors, *own))]
    if (rows := data.test_file_rows) is not None and (other := project.test_table) is not None:
        theirs = [_values_or_gaps(each, project, other) for each in sources]
        found.append(replace(rows, predictors=(*rows.predictors, *theirs)))
    return found


def _values_or_gaps(variable: Variable, project: Project, other: Table) -> Floats:
    if has_column(project.full_table[variable.name], other):
        return plain_values(variable, project, other)
    return np.full(len(other), np.nan)


def kept_as_they_are(analysis: Analysis, along: int) -> list[int]:
    """What a plot shows of each row: its group, where each has a line, and its place along the axis."""
    found = groups(analysis)
    if found is None or found.predictor is None or found.predictor == along:
        return [along]
    return [found.predictor, along]


def holds_others(analysis: Analysis, along: int) -> bool:
    """Whether the line along this input rests on anything that the plot does not show."""
    known = _known_to_hold(analysis)
    if along not in known:
        known[along] = _holds_others(analysis, along)
    return known[along]


@derived
def _known_to_hold(analysis: Analysis) -> dict[int, bool]:
    return {}


def _holds_others(analysis: Analysis, along: int) -> bool:
    if analysis.descent and analysis.descent.diverged:
        return False  # there is no line
    table, shown = analysis.project.full_table, _shown_names(analysis, along)
    sources = {each.name for each in source_columns([table[name] for name in shown])}
    following = [column for name in shown for column in followers(analysis, name)]
    shown |= {column.name for column in following if {each.name for each in source_columns([column])} <= sources}
    return not shown.issuperset(analysis.design.positions)


def held_inputs(analysis: Analysis, along: int | None) -> dict[str, str]:
    """The typed values that a plot's points rest on."""
    if along is None or not holds_others(analysis, along):
        return {}
    shown = _shown_names(analysis, along)
    return {name: text for name, text in typed_inputs(analysis).items() if name not in shown}


@dataclass(frozen=True, eq=False)
class Misses:
    """Of some rows, on the model's scale."""

    rows: RowValues
    sizes: Floats
    reaches: Floats | None  # from the fit to the end of each row's range, where those differ from case to case

    @classmethod
    def of(cls, analysis: Analysis, rows: RowValues) -> "Misses":
        with np.errstate(all="ignore"):  # rows that are not in use may hold anything
            centre = on_model_scale(analysis, analysis.design.input_values(rows.predictors), analysis.fit)
            sizes = analysis.design.response.encode(rows.y) - centre
            if not _ranges_vary(analysis):
                return cls(rows, sizes, None)
            return cls(rows, sizes, _reach(analysis, rows.predictors, rows.weights, centre, sizes > 0))

    def carried(
        self, analysis: Analysis, along: int, case: Case, some: Ints | slice = slice(None)
    ) -> tuple[Floats, Floats]:
        """Each row's response, had the other inputs been the case's, and the fit there.

        These are partial residuals, on the model's scale. Where the ranges differ from case to case, a miss grows or
        shrinks with its range, so a point is inside the band just when its row is inside its own range.
        """
        design, kept, sizes = analysis.design, {}, self.sizes[some]
        for position in kept_as_they_are(analysis, along):
            values = self.rows.predictors[position][some]
            # A row of no known level has no miss either, so any level serves for it.
            kept[position] = np.fmax(values, 0) if varying(analysis)[position].levels else values
        with np.errstate(all="ignore"):
            there = varied_together(analysis, case, kept)
            centre = on_model_scale(analysis, design.input_values(there), analysis.fit)
            if self.reaches is not None:
                plain, weights = design.predictors_and_weight(there)
                growth = _reach(analysis, plain, weights, centre, sizes > 0) / self.reaches[some]
                sizes = sizes * np.where(np.isfinite(growth), growth, 1)
            return design.response.decode(centre + sizes), design.response.decode(centre)


def adjusted(analysis: Analysis, along: int, case: Case) -> list[Floats]:
    """The responses of `Misses.carried`, for all of `rows_along`."""
    layers: list[Floats] = []
    for misses in _all_misses(analysis):
        responses = np.empty(len(misses.rows))
        for part in blocks(len(responses), _BLOCK_WIDTH):
            responses[part], _ = misses.carried(analysis, along, case, part)
        layers.append(responses)
    return layers


@derived
def _all_misses(analysis: Analysis) -> list[Misses]:
    """They are half of the work, and the same for every panel and every typed value."""
    layers = []
    for rows in rows_along(analysis):
        sizes = np.empty(len(rows))
        reaches = np.empty(len(rows)) if _ranges_vary(analysis) else None
        for part in blocks(len(rows), _BLOCK_WIDTH):
            some = Misses.of(analysis, rows[part])
            sizes[part] = some.sizes
            if reaches is not None:
                reaches[part] = some.reaches
        layers.append(Misses(rows, sizes, reaches))
    return layers


def _ranges_vary(analysis: Analysis) -> bool:
    return bool(learned_ranges(analysis).spread or (analysis.model.weights and analysis.inference))


def _reach(
    analysis: Analysis, plain: Sequence[Floats], weights: Floats | None, centre: Floats, is_above: Mask
) -> Floats:
    """From the fit to the end of the range, on the side of each miss."""
    design = analysis.design
    found = predict(analysis, plain[: len(design.predictors)], weights)
    low, high = design.response.encode(found.low), design.response.encode(found.high)
    reach: Floats = np.maximum(np.where(is_above, high - centre, centre - low), _LEAST_SIDE * (high - low))
    return reach


def _shown_names(analysis: Analysis, along: int) -> set[str]:
    return {varying(analysis)[position].name for position in kept_as_they_are(analysis, along)}
