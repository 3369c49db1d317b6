"""The command-line options that `slr` and `slr-desktop` share."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

from slr_desktop import __version__
from slr_desktop.cli.filter_option import FILTER_TESTS, AppendWhere
from slr_desktop.cli.reading_options import add_reading_options, assignment
from slr_desktop.cli.reshaping_options import add_reshaping_options
from slr_desktop.model.methods.catalogue import METHODS
from slr_desktop.model.methods.ordinary import GradientDescent
from slr_desktop.project.model import Model, Ranges, Recency, Uncertainty
from slr_desktop.project.project import TypedCases
from slr_desktop.project.rows import Split
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.project.terms.season import Period
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import quoted


def window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="slr-desktop", description="Point-and-click linear regression. Options preset the controls."
    )
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a table or a saved .slr project")
    parser.add_argument("--version", action="version", version=__version__)
    add_options(parser)
    return parser


def add_options(parser: argparse.ArgumentParser) -> None:
    """Each is None unless given, so that a saved project keeps its own settings."""
    add = parser.add_argument_group("the model", "A COLUMN is a name, or #3 for the third column.").add_argument
    add("--y", metavar="COLUMN", action="append", help="what to predict; repeat for replicates (default: guessed)")
    add("--x", metavar="COLUMN", action="append", help="a predictor; repeat for several (default: guessed)")
    add("--predict", metavar="COLUMN=TEXT", action="append", type=assignment, help="an input of one prediction")
    add("--solve", metavar="TEXT", action="append", help="find the x that gives this y; repeat for replicate readings")
    add("--unknowns", metavar="FILE", type=Path, help="a list to calibrate: a name, readings and a dilution to a line")
    add("--dilution", metavar="FACTOR", help="for the unknowns that give none (default: 1)")
    add("--forecast", metavar="N", type=_field(TypedCases, "periods_ahead", int), help="predict the next N periods")
    add(
        "--degree",
        metavar="[COLUMN=]N",
        action="append",
        type=_degree,
        help="use powers 1 to N of a predictor, N up to 10",
    )
    add("--log", metavar="COLUMN", action="append", help="use the natural logarithm of this column")
    add("--category", metavar="COLUMN", action="append", help="treat this numeric column as categories")
    add(
        "--baseline",
        metavar="COLUMN=LEVEL",
        action="append",
        type=assignment,
        help="compare the other categories with this",
    )
    add(
        "--cross",
        metavar=("A", "B"),
        nargs=2,
        action="append",
        help="their product; with a category, a slope for each group",
    )
    add("--season", type=Period, choices=list(Period), help="a level for each, taken from the date predictor")
    add(
        "--improve",
        action="store_const",
        const=True,
        help="use the suggested model: from the --x columns if given, else from all",
    )
    add("--bar", metavar="COLUMN", action="append", help="a column that Improve must not use")
    add(
        "--allow",
        metavar="COLUMN",
        action="append",
        help="one that it may, though it looks like a copy of the response",
    )
    add("--groups", metavar="COLUMN", help="colour the points by this category")
    add("--weights", metavar="COLUMN", help="precision weights: a column, 1/x or 1/x2")
    add("--uncertainty", metavar="COLUMN", help="the standard uncertainty of each y: weights, error bars, chi-squared")
    add(
        "--uncertainty-as",
        type=Uncertainty,
        choices=list(Uncertainty),
        help="how that column states it (default: guessed from its name)",
    )
    add(
        "--half-life",
        metavar="PERIODS",
        type=_field(partial(Recency, ""), "half_life", float),
        help="favour recent rows: the weight halves every so many periods into the past",
    )
    add("--ranges", type=Ranges, choices=list(Ranges), help="textbook always gives those of R's predict.lm")
    add("--through-origin", action="store_const", const=True, help="fit no intercept")
    add("--robust-se", dest="robust_errors", action="store_const", const=True, help="use HC3 standard errors")
    add("--level", metavar="P", type=_field(Model, "level", float), help="confidence level in percent (default: 95)")

    add = parser.add_argument_group("rows and computed columns").add_argument
    tests = f"keep the rows that pass; TEST is one of {', '.join(FILTER_TESTS)}"
    add("--where", metavar=("COLUMN", "TEST", "VALUE"), nargs=3, action=AppendWhere, help=tests)
    add("--compute", metavar="NAME=FORMULA", action="append", type=assignment, help="a column such as age=2027-year")
    add("--exclude", metavar="ROW", action="append", type=int, help="leave out this row, counting from 1")

    add = parser.add_argument_group("testing and method").add_argument
    add(
        "--test-percent",
        dest="percent",
        metavar="P",
        type=_field(Split, "percent", float),
        help="rows held out (default: 0)",
    )
    add("--seed", metavar="N", type=_field(Split, "seed", int), help="decides which rows (default: 42)")
    add(
        "--test-last",
        dest="takes_latest",
        action="store_const",
        const=True,
        help="hold out the latest rows, not random ones",
    )
    add("--test-file", metavar="FILE", type=Path, help="test on another table instead")
    add("--method", choices=list(METHODS), help="(default: least-squares)")
    add(
        "--learning-rate",
        metavar="R",
        type=_field(GradientDescent, "learning_rate", float),
        help="(default: a stable rate)",
    )
    add("--epochs", metavar="N", type=_field(GradientDescent, "epochs", int), help="(default: until converged)")
    add(
        "--batch-size",
        metavar="N",
        type=_field(GradientDescent, "batch_size", int),
        help="rows in each step, shuffled by the seed (default: all)",
    )
    add("--no-scaling", dest="scaling", action="store_const", const=False, help="descend on the raw columns")

    add_reshaping_options(parser)
    add_reading_options(parser)


def _field(owner: Callable[..., object], name: str, convert: Callable[[str], float]) -> Callable[[str], float]:
    """A value that its owner refuses is wrong usage."""

    def checked(text: str) -> float:
        try:
            owner(**{name: convert(text)})
        except Refusal as refusal:
            raise argparse.ArgumentTypeError(str(refusal)) from refusal
        return convert(text)

    checked.__name__ = "whole number" if convert is int else "number"
    return checked


def _degree(text: str) -> tuple[str, int]:
    name, _, degree = text.rpartition("=")
    if not degree.strip().isdecimal():
        raise argparse.ArgumentTypeError(f"{quoted(text)} should read 2, or COLUMN=2")
    return name, int(_field(partial(Numeric, name), "degree", int)(degree))
