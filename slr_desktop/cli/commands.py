"""`slr`: a thin door to the analysis that the window shows."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from slr_desktop import __version__
from slr_desktop.analysis.analyse import Analysis, Diverged, analyse
from slr_desktop.analysis.findings.findings import findings_and_notices
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.laboratory.unknowns import determinations
from slr_desktop.analysis.prediction.batch import answer_rows
from slr_desktop.analysis.prediction.cases import read_case, typed_inputs
from slr_desktop.analysis.prediction.forecast import forecast
from slr_desktop.cli.options import add_options
from slr_desktop.cli.presets import idle_options, preset_from, project_from
from slr_desktop.cli.report_options import add_report_options, with_report_options
from slr_desktop.data.reading.sources import file_origin
from slr_desktop.data.table.table import companion_options
from slr_desktop.files.atomic import protect_sources
from slr_desktop.files.exports.spreadsheets import write_table
from slr_desktop.files.project_format.project_file import SUFFIX, is_project, save_project
from slr_desktop.project.formulas.computed import source_columns
from slr_desktop.project.laboratory.standards import calibrated_column, is_calibration
from slr_desktop.project.sharing import Part
from slr_desktop.results import sections
from slr_desktop.results.formats.as_json import as_json
from slr_desktop.results.formats.as_text import as_text
from slr_desktop.results.formats.convention import PLAIN_CONVENTION, Convention
from slr_desktop.results.laboratory.calibration import calibration_sections
from slr_desktop.results.tables.compare_tables import steps_table
from slr_desktop.results.tables.fitted_table import naming_the_filter
from slr_desktop.results.tables.forecast_table import forecast_table
from slr_desktop.results.tables.result_table import Paragraph
from slr_desktop.results.wording import answers
from slr_desktop.results.wording.improving import improvement_notes
from slr_desktop.results.wording.model_words import model_in_words
from slr_desktop.support.errors import OUT_OF_MEMORY, Refusal
from slr_desktop.support.formatting import listing
from slr_desktop.system_libraries import missing_library_advice


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.command(arguments)
    except Refusal as refusal:
        _say(str(refusal))
        return 1
    except MemoryError:
        _say(OUT_OF_MEMORY)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="slr", description="Linear regression on a table. For the window, run slr-desktop."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    fit = commands.add_parser("fit", help="fit a model and print it")
    predict = commands.add_parser("predict", help="predict for a table of new rows")
    report = commands.add_parser("report", help="write a PDF, HTML or Word report")
    for command, action in ((fit, _fit), (predict, _predict), (report, _report)):
        command.add_argument("file", metavar="FILE", type=Path, help="a table or a saved .slr project")
        command.set_defaults(command=action)
        add_options(command)
    fit.add_argument("--checks", action="store_true", help="add tests of the residuals, and to JSON the verdict")
    fit.add_argument("--json", action="store_true", help="print strict JSON at full precision")
    fit.add_argument("--save", metavar="OUT.slr", type=Path, help="save the project")
    predict.add_argument("new_rows", metavar="NEW_ROWS", type=Path, help="a table with a column for each predictor")
    predict.add_argument("-o", "--output", metavar="OUT", type=Path, required=True, help="a .csv or .xlsx file")
    predict.add_argument("--plain-csv", action="store_true", help="write commas and decimal points, whatever FILE has")
    report.add_argument("-o", "--output", metavar="OUT", type=Path, required=True, help="a .pdf, .html or .docx file")
    add_report_options(report)
    return parser


def _fit(arguments: argparse.Namespace) -> None:
    project, improved = preset_from(arguments.file, arguments)
    analysis = analyse(project)
    source = answers.solved_source(analysis)
    is_judged = arguments.checks or not arguments.json
    said = [each.text for each in (findings_and_notices(analysis) if is_judged else notices(analysis))]
    said += idle_options(project, arguments)
    said += improvement_notes(improved) if improved else []
    used = improved.best if improved else None
    case = solution = ahead = None
    answered, unknowns = {}, []
    # What was asked for here must be answered. What a saved project had half typed need not be.
    try:
        if arguments.predict and not (project.cases.solve_for or arguments.forecast):
            case = read_case(analysis, typed_inputs(analysis) if is_project(arguments.file) else project.cases.inputs)
        elif project.cases.inputs and (is_project(arguments.file) or _is_given(analysis, source)):
            case = read_case(analysis, typed_inputs(analysis))
        if case:
            answered["Prediction"] = answers.prediction_answer(analysis, case)
        if project.cases.solve_for.strip():
            solution = answers.typed_solution(analysis, source)
            answered["Solved"] = answers.solution_answer(analysis, source, solution)
        ahead = forecast(analysis)
        if calibrated_column(project):
            unknowns = determinations(analysis)
    except Refusal as refusal:
        if arguments.predict or arguments.solve or arguments.forecast or arguments.unknowns or arguments.dilution:
            raise
        said.append(str(refusal))
    if arguments.save:
        if not is_project(arguments.save):
            raise Refusal(f"{arguments.save.name} must end in {SUFFIX}.")
        save_project(project, arguments.save)
    if arguments.json:
        cautions = [caution for answer in answered.values() for caution in answer.cautions]
        print(as_json(analysis, case, solution, [*said, *cautions], arguments.checks, ahead, used, unknowns))
    else:
        tables = [answer.as_table(title, project.model.level) for title, answer in answered.items()]
        tables += [*sections.other_ranges(analysis, case), *([forecast_table(analysis, ahead)] if ahead else [])]
        tables += [steps_table(analysis, used, "Improve")] if used else []
        shows_calibration = unknowns or (arguments.checks and is_calibration(project))
        calibration = calibration_sections(analysis) if shows_calibration else []
        print(as_text(sections.summary(analysis, [*tables, *calibration], said, checked=arguments.checks)))


def _is_given(analysis: Analysis, predictor: int) -> bool:
    project = analysis.project
    columns = source_columns([project.full_table[analysis.design.predictors[predictor].name]])
    return all(column.name in project.cases.inputs for column in columns)


def _predict(arguments: argparse.Namespace) -> None:
    analysis = analyse(project_from(arguments.file, arguments))
    protect_sources(arguments.output, analysis.project, str(arguments.new_rows))
    new_rows = file_origin(arguments.new_rows, companion_options(analysis.project.table))
    convention = PLAIN_CONVENTION if arguments.plain_csv else Convention.of(analysis.project.table)
    answered = answer_rows(analysis, new_rows)
    write_table(naming_the_filter(answered, analysis.project), arguments.output, convention)
    summary = f"{answers.list_summary(answered)} {answers.ranges_in_words(analysis)}".strip()
    print(as_text([Paragraph(f"{arguments.output.name}: {summary}")]))
    if arguments.improve:
        _say(f"The model is {model_in_words(analysis.model)}.")
    for notice in notices(analysis):
        _say(notice.text)


def _analysis_to_report(arguments: argparse.Namespace) -> Analysis:
    try:
        return analyse(project_from(arguments.file, arguments))
    except Diverged as diverged:
        if Part.DESCENT in (arguments.added or ()):
            return diverged.analysis
        raise


def _report(arguments: argparse.Namespace) -> None:
    analysis = _analysis_to_report(arguments)
    try:
        from slr_desktop.drawing.paper.report import write_report_offscreen  # the only command that needs Qt
    except ImportError as error:
        raise Refusal(missing_library_advice(error)) from error
    from slr_desktop.results.report.brief import Brief
    from slr_desktop.results.report.parts import offered_parts

    if arguments.predict:
        read_case(analysis, typed_inputs(analysis))
    if arguments.solve:
        answers.typed_solution(analysis, answers.solved_source(analysis))
    if arguments.forecast:
        forecast(analysis)
    project = analysis.project.with_sharing(with_report_options(analysis.project.sharing, arguments))
    brief = Brief(replace(analysis, project=project))
    write_report_offscreen(brief, arguments.output)
    if idle := [part for part in arguments.added or () if part not in offered_parts(brief)]:
        _say(f"Left out, as this model has none: {listing(idle)}.")


def _say(text: str) -> None:
    print(as_text([Paragraph(text)]), file=sys.stderr)
