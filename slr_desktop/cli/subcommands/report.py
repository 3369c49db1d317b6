"""`slr report`, the only subcommand that needs Qt."""

import argparse
from dataclasses import replace

from slr_desktop.analysis.analyse import Analysis, Diverged, analyse
from slr_desktop.analysis.prediction.cases import typed_case
from slr_desktop.analysis.prediction.forecast import forecast
from slr_desktop.cli.opening import Source
from slr_desktop.cli.presets import preset
from slr_desktop.cli.report_options import with_report_options
from slr_desktop.cli.saying import say
from slr_desktop.project.sharing import Part
from slr_desktop.results.report.brief import Brief
from slr_desktop.results.report.parts import offered_parts
from slr_desktop.results.wording import answers
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import listing
from slr_desktop.system_libraries import missing_library_advice


def run(source: Source, arguments: argparse.Namespace) -> None:
    analysis = _analysis_to_report(source, arguments)
    try:
        from slr_desktop.drawing.paper.report import write_report_offscreen
    except ImportError as error:
        raise Refusal(missing_library_advice(error)) from error

    if arguments.predict:
        typed_case(analysis)
    if arguments.solve:
        answers.typed_solution(analysis, answers.solved_source(analysis))
    if arguments.forecast:
        forecast(analysis)
    project = analysis.project.with_sharing(with_report_options(analysis.project.sharing, arguments))
    brief = Brief(replace(analysis, project=project))
    write_report_offscreen(brief, arguments.output)
    if idle := [part for part in arguments.added or () if part not in offered_parts(brief)]:
        say(f"Left out, as this model has none: {listing(idle)}.")


def _analysis_to_report(source: Source, arguments: argparse.Namespace) -> Analysis:
    try:
        return analyse(preset(source, arguments).project)
    except Diverged as diverged:
        if Part.DESCENT in (arguments.added or ()):
            return diverged.analysis
        raise
