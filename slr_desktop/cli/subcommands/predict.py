"""`slr predict`"""

import argparse

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.prediction.batch import answer_rows
from slr_desktop.cli.opening import Source
from slr_desktop.cli.presets import preset
from slr_desktop.cli.saying import say
from slr_desktop.data.reading.sources import file_origin
from slr_desktop.data.table.table import companion_options
from slr_desktop.files.atomic import protect_sources
from slr_desktop.files.exports.spreadsheets import write_table
from slr_desktop.results.formats.as_text import as_text
from slr_desktop.results.formats.convention import PLAIN_CONVENTION, Convention
from slr_desktop.results.tables.fitted_table import naming_the_filter
from slr_desktop.results.tables.result_table import Paragraph
from slr_desktop.results.wording import answers
from slr_desktop.results.wording.model_words import model_in_words


def run(source: Source, arguments: argparse.Namespace) -> None:
    analysis = analyse(preset(source, arguments).project)
    said = notices(analysis)  # before anything is written, as they may need the file to be read again
    protect_sources(arguments.output, analysis.project, str(arguments.new_rows))
    new_rows = file_origin(arguments.new_rows, companion_options(analysis.project.table))
    convention = PLAIN_CONVENTION if arguments.plain_csv else Convention.of(analysis.project.table)
    answered = answer_rows(analysis, new_rows)
    write_table(naming_the_filter(answered, analysis.project), arguments.output, convention)
    summary = f"{answers.list_summary(answered)} {answers.ranges_in_words(analysis)}".strip()
    print(as_text([Paragraph(f"{arguments.output.name}: {summary}")]))
    if arguments.improve:
        say(f"The model is {model_in_words(analysis.model)}.")
    for notice in said:
        say(notice.text)
