"""`slr`: a thin door to the analysis that the window shows."""

import argparse
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path

from slr_desktop import __version__
from slr_desktop.cli.named_columns import needed_columns
from slr_desktop.cli.opening import Source, open_source
from slr_desktop.cli.options import add_options
from slr_desktop.cli.report_options import add_report_options
from slr_desktop.cli.saying import say
from slr_desktop.data.table.unread_cells import ColumnNeeded
from slr_desktop.support.errors import OUT_OF_MEMORY, Refusal
from slr_desktop.support.progress import watched_by

Subcommand = Callable[[Source, argparse.Namespace], None]


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        _run(arguments)
    except Refusal as refusal:
        say(str(refusal))
        return 1
    except MemoryError:
        say(OUT_OF_MEMORY)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run(arguments: argparse.Namespace) -> None:
    """First with only the columns that the options name, where that may be enough."""
    if needed := needed_columns(arguments):
        with suppress(ColumnNeeded):
            _run_with(arguments, needed)
            return
    _run_with(arguments, needed=())


def _run_with(arguments: argparse.Namespace, needed: Collection[str]) -> None:
    """The analysis is imported while the rows are read. Any earlier, it would only hold up the reader."""
    with ThreadPoolExecutor(1) as importer:
        start_importing = cache(partial(importer.submit, _imported, arguments.command))
        with watched_by(lambda share_done: start_importing()):
            source = open_source(arguments.file, arguments, needed)
    _imported(arguments.command)(source, arguments)


def _imported(name: str) -> Subcommand:
    if name == "fit":
        from slr_desktop.cli.subcommands.fit import run
    elif name == "predict":
        from slr_desktop.cli.subcommands.predict import run
    else:
        from slr_desktop.cli.subcommands.report import run
    import_module("scipy.special")
    return run


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="slr", description="Linear regression on a table. For the window, run slr-desktop."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    fit = commands.add_parser("fit", help="fit a model and print it")
    predict = commands.add_parser("predict", help="predict for a table of new rows")
    report = commands.add_parser("report", help="write a PDF, HTML or Word report")
    for command in (fit, predict, report):
        command.add_argument("file", metavar="FILE", type=Path, help="a table or a saved .slr project")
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
