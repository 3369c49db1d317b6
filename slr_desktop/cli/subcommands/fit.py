"""`slr fit`"""

import argparse
from dataclasses import dataclass, field

from slr_desktop.analysis.analyse import Analysis, analyse
from slr_desktop.analysis.findings.findings import findings_and_notices
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.improve.suggestion import Suggestion
from slr_desktop.analysis.laboratory.unknowns import Determination, determinations
from slr_desktop.analysis.prediction.calibration import Solution
from slr_desktop.analysis.prediction.cases import Case, read_case, typed_case
from slr_desktop.analysis.prediction.forecast import Forecast, forecast
from slr_desktop.cli.opening import Source
from slr_desktop.cli.presets import idle_options, preset
from slr_desktop.files.project_format.project_file import SUFFIX, is_project, save_project
from slr_desktop.project.formulas.computed import source_columns
from slr_desktop.project.laboratory.standards import calibrated_column, is_calibration
from slr_desktop.results import sections
from slr_desktop.results.formats.as_json import as_json
from slr_desktop.results.formats.as_text import as_text
from slr_desktop.results.laboratory.calibration import calibration_sections
from slr_desktop.results.tables.compare_tables import steps_table
from slr_desktop.results.tables.forecast_table import forecast_table
from slr_desktop.results.wording import answers
from slr_desktop.results.wording.improving import improvement_notes
from slr_desktop.support.errors import Refusal, require


@dataclass
class _Answers:
    """To what was typed. A refusal ends the answering, and keeps the answers so far."""

    case: Case | None = None
    solution: Solution | None = None
    ahead: Forecast | None = None
    unknowns: list[Determination] = field(default_factory=list)
    by_title: dict[str, answers.Answer] = field(default_factory=dict)
    refusals: list[str] = field(default_factory=list)


def run(source: Source, arguments: argparse.Namespace) -> None:
    project, improvement = preset(source, arguments)
    analysis = analyse(project)
    is_judged = arguments.checks or not arguments.json
    findings = findings_and_notices(analysis) if is_judged else notices(analysis)
    found = _answers(analysis, arguments)
    said = [each.text for each in findings]
    said += idle_options(project, arguments)
    said += improvement_notes(improvement) if improvement else []
    said += found.refusals
    if arguments.save:
        require(is_project(arguments.save), f"{arguments.save.name} must end in {SUFFIX}.")
        save_project(project, arguments.save)
    write = _json if arguments.json else _text
    print(write(analysis, found, said, improvement.best if improvement else None, arguments.checks))


def _answers(analysis: Analysis, arguments: argparse.Namespace) -> _Answers:
    """What the options ask for must be answered. What a saved project had half typed need not be."""
    found, solved = _Answers(), answers.solved_source(analysis)
    try:
        found.case = _case(analysis, arguments, solved)
        if found.case:
            found.by_title["Prediction"] = answers.prediction_answer(analysis, found.case)
        if analysis.project.cases.solve_for.strip():
            found.solution = answers.typed_solution(analysis, solved)
            found.by_title["Solved"] = answers.solution_answer(analysis, solved, found.solution)
        found.ahead = forecast(analysis)
        if calibrated_column(analysis.project):
            found.unknowns = determinations(analysis)
    except Refusal as refusal:
        if arguments.predict or arguments.solve or arguments.forecast or arguments.unknowns or arguments.dilution:
            raise
        found.refusals.append(str(refusal))
    return found


def _case(analysis: Analysis, arguments: argparse.Namespace, solved: int) -> Case | None:
    """Beside --solve or --forecast, --predict may only hold the other predictors still."""
    cases, is_saved = analysis.project.cases, is_project(arguments.file)
    asks_only_to_predict = arguments.predict and not (cases.solve_for or arguments.forecast)
    if asks_only_to_predict and not is_saved:
        return read_case(analysis, cases.inputs)
    if cases.inputs and (is_saved or _is_given(analysis, solved)):
        return typed_case(analysis)
    return None


def _is_given(analysis: Analysis, predictor: int) -> bool:
    project = analysis.project
    columns = source_columns([project.full_table[analysis.design.predictors[predictor].name]])
    return all(column.name in project.cases.inputs for column in columns)


def _json(analysis: Analysis, found: _Answers, said: list[str], improved: Suggestion | None, checked: bool) -> str:
    cautions = [caution for answer in found.by_title.values() for caution in answer.cautions]
    said = [*said, *cautions]
    return as_json(analysis, found.case, found.solution, said, checked, found.ahead, improved, found.unknowns)


def _text(analysis: Analysis, found: _Answers, said: list[str], improved: Suggestion | None, checked: bool) -> str:
    tables = [answer.as_table(title, analysis.model.level) for title, answer in found.by_title.items()]
    tables += sections.other_ranges(analysis, found.case)
    if found.ahead:
        tables.append(forecast_table(analysis, found.ahead))
    if improved:
        tables.append(steps_table(analysis, improved, "Improve"))
    shows_calibration = found.unknowns or (checked and is_calibration(analysis.project))
    calibration = calibration_sections(analysis) if shows_calibration else []
    return as_text(sections.summary(analysis, [*tables, *calibration], said, checked=checked))
