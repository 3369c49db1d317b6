"""One case to predict for: read from what is typed, and varied one predictor at a time."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived, until_retyped
from slr_desktop.analysis.design.design import Design
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.parsing.strings import strings
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column
from slr_desktop.project.formulas.computed import ComputedColumn, as_cells, compute, lineage, source_columns
from slr_desktop.project.formulas.expression import Values, evaluate
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats
from slr_desktop.support.errors import Refusal, require
from slr_desktop.support.formatting import listing, number

_FURTHEST_SPANS = 1e12


@dataclass(frozen=True)
class Case:
    values: tuple[float, ...]  # plain, for each of the design's variables
    known: Mapping[str, Values] = field(default_factory=dict)  # one row of the computed columns and their sources


@derived
def fields(analysis: Analysis) -> list[Variable]:
    """What one prediction needs typed in: for a computed column, those that it is made from."""
    table, design = analysis.project.full_table, analysis.design
    own = {variable.name: variable for variable in design.variables}
    columns = source_columns([table[name] for name in own])
    return [own.get(column.name) or analysis.data.sources[column.name] for column in columns]


@derived
def required_fields(analysis: Analysis) -> list[str]:
    """The others only give the case's weight."""
    table = analysis.project.full_table
    return [column.name for column in source_columns([table[name] for name in analysis.model.predictors])]


@derived
def typical_inputs(analysis: Analysis) -> dict[str, str]:
    coarsely = analysis.project.cases.fills_with_medians
    return {variable.name: variable.as_typed(variable.typical, coarsely=coarsely) for variable in fields(analysis)}


def typed_inputs(analysis: Analysis) -> dict[str, str]:
    """The prediction box: what was typed, and a typical value in each field that was never touched."""
    return {name: analysis.project.cases.inputs.get(name, text) for name, text in typical_inputs(analysis).items()}


def read_case(analysis: Analysis, texts: Mapping[str, str]) -> Case:
    design = analysis.design
    for name in required_fields(analysis):
        require(bool(texts.get(name, "").strip()), f"Give a value for {name} to get a prediction.")
    typed = {name: _read_source(source, texts.get(name, "")) for name, source in analysis.data.sources.items()}
    known = compute(_computed_columns(analysis), typed)
    case = Case(tuple(_read(analysis, variable, texts, known) for variable in design.variables), known)
    if design.weight and len(case.values) > len(design.predictors):
        role = "uncertainty" if design.model.uncertainty else "weight"
        require(not case.values[-1] <= 0, f"{design.weight.name} is the new case's {role}, so it must be above 0.")
    _check_levels(design, case)
    return case


def _check_levels(design: Design, case: Case) -> None:
    for source in design.inputs:
        if source.levels is None:
            continue
        plain = {design.predictors[source.predictor].name: np.array([case.values[source.predictor]])}
        if evaluate(source.expression, plain)[0] not in source.levels.names:
            name, known = design.spelling.spell(source.expression), list(source.levels.names.values())
            raise Refusal(f"No fitted row has this {name}. They have {listing(known, 12)}.")


@until_retyped
def typed_case(analysis: Analysis) -> Case:
    return read_case(analysis, typed_inputs(analysis))


@until_retyped
def held_case(analysis: Analysis) -> Case:
    """The typed case, with a typical value in place of any text that cannot be read."""
    with suppress(Refusal):
        return typed_case(analysis)
    texts, typical = typed_inputs(analysis), typical_inputs(analysis)
    for variable in fields(analysis):
        try:
            _read_field(variable, texts[variable.name])
        except Refusal:
            texts[variable.name] = typical[variable.name]
    with suppress(Refusal):
        return read_case(analysis, texts)
    return typical_case(analysis)


@derived
def typical_case(analysis: Analysis) -> Case:
    sources = {name: _as_source(each, np.array([each.typical])) for name, each in analysis.data.sources.items()}
    values = tuple(variable.typical for variable in analysis.design.variables)
    return Case(values, compute(_computed_columns(analysis), sources))


@derived
def varying(analysis: Analysis) -> tuple[Variable, ...]:
    """What a case can be varied along: the predictors, and then the numbers and dates that any are computed from."""
    sources = [
        analysis.data.sources[name] for name in required_fields(analysis) if name not in analysis.design.positions
    ]
    return (*analysis.design.predictors, *(each for each in sources if each.kind is not Kind.TEXT))


def value_along(analysis: Analysis, case: Case, along: int) -> float:
    if along < len(analysis.design.predictors):
        return case.values[along]
    source = varying(analysis)[along]
    return float(_as_plain(source, case.known[source.name])[0])


def varied(analysis: Analysis, case: Case, predictor: int, values: Floats) -> list[Floats]:
    """Columns in which one predictor runs through `values`, what is computed from it follows, and the rest are held."""
    return varied_together(analysis, case, {predictor: values})


def varied_together(analysis: Analysis, case: Case, changes: Mapping[int, Floats]) -> list[Floats]:
    return _varied(analysis, case, changes)[0]


def moved(analysis: Analysis, case: Case, predictor: int, value: float) -> Case:
    plain, known = _varied(analysis, case, {predictor: np.array([value], float)})
    return Case(tuple(float(values[0]) for values in plain), known)


def followers(analysis: Analysis, name: str) -> list[ComputedColumn]:
    """The columns in use that are computed from this one."""
    return [column for column in _computed_columns(analysis) if any(each.name == name for each in column.ancestors)]


def _varied(analysis: Analysis, case: Case, changes: Mapping[int, Floats]) -> tuple[list[Floats], Mapping[str, Values]]:
    variables = {variable.name: variable for variable in analysis.design.variables}
    length, known = len(next(iter(changes.values()))), case.known
    changed: dict[str, Floats] = {}
    for position, values in changes.items():
        variable = varying(analysis)[position]
        changed[variable.name] = values
        if variable.name in known:
            following_it = followers(analysis, variable.name)
            known = compute(following_it, {**known, variable.name: _as_source(variable, values)})
            for name in variables.keys() & {column.name for column in following_it}:
                changed[name] = np.broadcast_to(_as_plain(variables[name], known[name]), length)
    held = np.broadcast_to(np.array(case.values, float)[:, np.newaxis], (len(case.values), length))
    return [changed.get(name, values) for name, values in zip(variables, held, strict=True)], known


@derived
def _computed_columns(analysis: Analysis) -> list[ComputedColumn]:
    columns = lineage([analysis.project.full_table[variable.name] for variable in analysis.design.variables])
    return [column for column in columns if isinstance(column, ComputedColumn)]


def _read(analysis: Analysis, variable: Variable, texts: Mapping[str, str], known: Mapping[str, Values]) -> float:
    column, is_predictor = analysis.project.full_table[variable.name], variable.name in analysis.design.positions
    if not isinstance(column, ComputedColumn):
        text = texts.get(variable.name, "")
        return _read_field(variable, text) if text.strip() else math.nan
    value = float(_as_plain(variable, known[variable.name])[0])
    if not is_predictor:
        return value
    require(not math.isnan(value), f"{column.name} = {column.formula} has no value here. Type other values.")
    if variable.levels:
        return variable.read(column.holding(as_cells(known[column.name], column.kind)).show(0))
    require(value > 0 or not variable.logged, f"{column.name} is {number(value)} here, and so has no logarithm.")
    return _within_reach(variable, value)


def _read_field(variable: Variable, text: str) -> float:
    value = variable.read(text)
    return value if variable.levels else _within_reach(variable, value)


def _within_reach(variable: Variable, value: float) -> float:
    span = max(variable.high - variable.low, abs(variable.high))
    if span > 0 and abs(value - variable.typical) > _FURTHEST_SPANS * span:
        raise Refusal(f"That {variable.name} is too far from the data to predict for.")
    return value


def _read_source(variable: Variable, text: str) -> Values:
    if variable.kind is Kind.TEXT:
        return Cells.of_text(strings([text]))
    return np.array([variable.read(text) if text.strip() else math.nan])


def _as_source(variable: Variable, plain: Floats) -> Values:
    if not variable.levels:
        return plain
    codes = plain.astype(np.int32)
    return Cells.of_codes(codes, list(variable.levels)) if variable.kind is Kind.TEXT else variable.level_values[codes]


def _as_plain(variable: Variable, values: Values) -> Floats:
    cells = as_cells(values, variable.kind)
    if not variable.levels:
        return cells.numbers
    return variable.level_codes(Column.of(variable.name, variable.notation, cells))
