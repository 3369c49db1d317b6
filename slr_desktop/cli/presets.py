"""The project that the options describe. Each is the same change that a control in the window makes."""

import argparse
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.improve.improve import Improvement, find_improvement
from slr_desktop.cli.filter_option import FILTER_TESTS
from slr_desktop.cli.opening import Source
from slr_desktop.cli.reshaping_options import with_replicates_unless_overruled, with_shape
from slr_desktop.data.reading.sources import read_file
from slr_desktop.data.table.categories import categories, find_level
from slr_desktop.data.table.table import Table, companion_options, find_name
from slr_desktop.model.methods.catalogue import METHODS
from slr_desktop.model.methods.ordinary import GradientDescent, LeastSquares
from slr_desktop.project.edits import changes, model_changes
from slr_desktop.project.edits.improving import search_start, set_barred, take_step
from slr_desktop.project.edits.row_changes import set_filter, set_formula
from slr_desktop.project.formulas.computed import ComputedColumn, source_columns
from slr_desktop.project.laboratory.standards import calibrated_column
from slr_desktop.project.laboratory.uncertainty_columns import named_uncertainty
from slr_desktop.project.model import WEIGHTS_OF_X, Uncertainty, Weights
from slr_desktop.project.project import Looks, Project
from slr_desktop.project.rows import Split
from slr_desktop.results.laboratory.calibration import NO_CALIBRATION
from slr_desktop.support.errors import Refusal, refusing_os_errors, require
from slr_desktop.support.formatting import listing, printable, quoted

_MOST_LIST_BYTES = 1024**2


class Preset(NamedTuple):
    project: Project
    improvement: Improvement | None  # the search that --improve ran. Its best suggestion is the project's model


def preset(source: Source, arguments: argparse.Namespace) -> Preset:
    project = source if isinstance(source, Project) else _new_project(source, arguments)
    choices = (with_shape, _with_rows, _with_columns, _with_terms, _with_weights, _with_method, _with_testing)
    for step in (*choices, _with_search_columns):
        project = step(project, arguments)
    found = find_improvement(analyse(project), with_more_columns=not arguments.x) if arguments.improve else None
    if found and found.best:
        project = take_step(project, found.best.model)
    return Preset(_with_cases(project, arguments), found)


def with_options(project: Project, arguments: argparse.Namespace) -> Project:
    return preset(project, arguments).project


def idle_options(project: Project, arguments: argparse.Namespace) -> list[str]:
    """What is to be said of options that were given and have no effect."""
    method, said = project.model.method, []
    if not isinstance(method, GradientDescent) and (
        arguments.learning_rate or arguments.epochs or arguments.batch_size or arguments.scaling is False
    ):
        said.append("The rate, epochs, batch size and scaling have no effect without --method gradient-descent.")
    if arguments.robust_errors and not isinstance(method, LeastSquares):
        said.append(f"--robust-se has no effect, as --method {method.name} has errors of its own.")
    if arguments.takes_latest and not project.rows.split.percent:
        said.append("--test-last holds out no rows without --test-percent.")
    return said


def _new_project(table: Table, arguments: argparse.Namespace) -> Project:
    needs_no_guess = arguments.y and arguments.x
    project = Project(table) if needs_no_guess else changes.new_project(table)
    return with_replicates_unless_overruled(project, arguments)


def _with_rows(project: Project, arguments: argparse.Namespace) -> Project:
    for text in arguments.compute or ():
        name, _, formula = printable(text).partition("=")
        existing = next((each.name for each in project.rows.computed if each.name == name.strip()), None)
        project = set_formula(project, name, formula, existing)
    for column, test, value in arguments.where or ():
        project = set_filter(project, FILTER_TESTS[test](project.full_table[column].name, printable(value).strip()))
    if arguments.exclude:
        rows = np.arange(1, len(project.table) + 1)
        require(
            all(1 <= row <= len(rows) for row in arguments.exclude), f"--exclude takes a row from 1 to {len(rows):,}."
        )
        project = changes.set_excluded(project, np.isin(rows, arguments.exclude), True)
    return project


def _with_columns(project: Project, arguments: argparse.Namespace) -> Project:
    is_one_column = len(arguments.y or ()) == 1  # several are stacked into the response already
    if not (is_one_column or arguments.x):
        return project
    predictors = _named(project, arguments.x)
    for name in predictors:
        require(predictors.count(name) == 1, f"{name} is a predictor twice. Name it once.")
    response = project.full_table[arguments.y[0]].name if is_one_column else ""
    if not response and project.model.response.column not in predictors:
        response = project.model.response.column
    return changes.with_columns_guessed(project, response, predictors)


def _with_terms(project: Project, arguments: argparse.Namespace) -> Project:
    def predictor(option: str, typed: str) -> str:
        name = project.full_table[typed].name
        is_chosen = name in project.model.factors or (option == "--log" and name == project.model.response.column)
        require(
            is_chosen, f"{option} names {name}, which is not a predictor here. Choose the columns with --y and --x."
        )
        return name

    for name in arguments.category or ():
        project = model_changes.set_categorical(project, predictor("--category", name), True)
    if arguments.groups:
        name = project.full_table[arguments.groups].name
        require(name != project.model.response.column, f"{name} is what is predicted, so it cannot give the groups.")
        project = replace(model_changes.set_categorical(project, name, True), looks=Looks(name))
    for name in arguments.log or ():
        project = model_changes.set_log(project, predictor("--log", name), True)
    for name, degree in arguments.degree or ():
        names = [predictor("--degree", name)] if name else [each.column for each in project.model.numerics]
        require(
            len(names) == 1 or degree == 1,
            "--degree N needs exactly one numeric predictor. Name one: --degree COLUMN=N.",
        )
        for each in names:
            project = model_changes.set_degree(project, each, degree)
    for text in arguments.baseline or ():
        name, level = _split_assignment(project, text)
        project = model_changes.set_baseline(project, predictor("--baseline", name), level)
        levels = categories(project.full_table[name]).levels
        known = listing([quoted(each) for each in levels])
        require(find_level(levels, level) is not None, f"{name} has no category {quoted(level)}. It has {known}.")
    for pair in arguments.cross or ():
        project = project.with_model(project.model.with_cross(*(predictor("--cross", name) for name in pair)))
    if arguments.season:
        project = model_changes.set_season(project, arguments.season)
    if arguments.through_origin:
        project = project.with_model_options(intercept=False)
    if arguments.half_life:
        project = model_changes.set_half_life(project, arguments.half_life)
    if arguments.ranges:
        project = project.with_model_options(ranges=arguments.ranges)
    return project.with_model_options(level=arguments.level or project.model.level)


def _with_weights(project: Project, arguments: argparse.Namespace) -> Project:
    require(not (arguments.weights and arguments.uncertainty), "Give --weights or --uncertainty, and not both.")
    require(arguments.uncertainty or not arguments.uncertainty_as, "--uncertainty-as needs --uncertainty COLUMN.")
    if arguments.uncertainty:
        name = project.full_table[arguments.uncertainty].name
        require(name != project.model.response.column, f"{name} is what is predicted, so it is not its uncertainty.")
        stated = arguments.uncertainty_as or named_uncertainty(project, name) or Uncertainty.STANDARD
        return project.with_model_options(weights=Weights.of_column(name, stated))
    if not (text := arguments.weights):
        return project
    exponent = WEIGHTS_OF_X.get(text.replace("^", "").replace("x2", "x²"))
    if exponent is None or text in project.full_table.names:
        name = project.full_table[text].name
        require(
            named_uncertainty(project, name) is None,
            f"{name} is named like an uncertainty, and as weights it would give the worst points the most say. "
            f"Use --uncertainty in place of --weights. If it does hold weights, give it another name with --compute.",
        )
        return project.with_model_options(weights=Weights(name))
    require(len(project.model.numerics) == 1, "Weights of 1/x need exactly one numeric predictor.")
    return project.with_model_options(weights=Weights(project.model.numerics[0].column, exponent))


def _with_method(project: Project, arguments: argparse.Namespace) -> Project:
    """The options of descent are kept even while another method is in use."""
    chosen = METHODS[arguments.method] if arguments.method else type(project.model.method)
    if options := _given(arguments, GradientDescent):
        project = model_changes.set_method(project, GradientDescent).with_method_options(**options)
    return model_changes.set_method(project, chosen)


def _with_testing(project: Project, arguments: argparse.Namespace) -> Project:
    project = project.with_split(**_given(arguments, Split))
    if arguments.test_file:
        return replace(project, test_table=read_file(arguments.test_file, companion_options(project.table)))
    return project if arguments.percent is None else replace(project, test_table=None)


def _with_search_columns(project: Project, arguments: argparse.Namespace) -> Project:
    for name in _named(project, arguments.allow):
        project = set_barred(project, name, False)
    for name in _named(project, arguments.bar):
        project = set_barred(project, name, True)
    return project


def _with_cases(project: Project, arguments: argparse.Namespace) -> Project:
    inputs = dict(_split_assignment(project, text) for text in arguments.predict or ())
    table, model = project.full_table, project.model
    predictors = {*model.predictors, *search_start(project).predictors}  # Improve may have dropped one
    asked = [table[name] for name in (*predictors, *([model.weights.column] if model.weights else []))]
    for name in inputs:
        if isinstance(table[name], ComputedColumn):
            sources = listing([each.name for each in source_columns([table[name]])])
            raise Refusal(f"{name} is computed, so give --predict what it is made from: {sources}.")
        is_asked = table[name] in source_columns(asked)
        require(
            is_asked, f"--predict names {name}, which is not a predictor here. Choose the columns with --y and --x."
        )
    if arguments.forecast is not None:
        project = project.with_cases(periods_ahead=arguments.forecast)
    if arguments.unknowns:
        project = project.with_cases(unknowns=_listed_in(arguments.unknowns))
    if arguments.dilution:
        require(bool(project.cases.unknowns.strip()), "--dilution needs a list of --unknowns.")
        project = project.with_cases(dilution=printable(arguments.dilution))
    if arguments.unknowns or arguments.dilution:
        require(calibrated_column(project) is not None, NO_CALIBRATION)
    solve_for = printable("; ".join(arguments.solve)) if arguments.solve else project.cases.solve_for
    return project.with_cases(inputs={**project.cases.inputs, **inputs}, solve_for=solve_for)


def _listed_in(path: Path) -> str:
    """As it would be if it were pasted."""
    with refusing_os_errors("read", path):
        require(path.is_file() and path.stat().st_size <= _MOST_LIST_BYTES, f"{path} is not a text file of up to 1 MB.")
        try:
            return printable("\n".join(path.read_text(encoding="utf-8-sig").splitlines()))
        except UnicodeDecodeError as error:
            raise Refusal(f"{path.name} is not UTF-8 text. Save the list as CSV UTF-8.") from error


def _given(arguments: argparse.Namespace, owner: Any) -> dict[str, Any]:
    values = {each.name: vars(arguments).get(each.name) for each in fields(owner)}
    return {name: value for name, value in values.items() if value is not None}


def _named(project: Project, names: list[str] | None) -> tuple[str, ...]:
    return tuple(project.full_table[name].name for name in names or ())


def _split_assignment(project: Project, text: str) -> tuple[str, str]:
    """A name may itself hold an equals sign."""
    table = project.full_table
    cuts = [at for at, character in enumerate(text) if character == "="]
    cut = next((at for at in cuts if find_name(table.names, text[:at]) is not None), cuts[0])
    return table[text[:cut]].name, printable(text[cut + 1 :])
