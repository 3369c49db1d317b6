"""The columns that the options speak of."""

import argparse

from slr_desktop.project.formulas.tokens import names_in

_NAMING_COLUMNS = ("y", "x", "log", "category", "bar", "allow")


def named_columns(arguments: argparse.Namespace) -> list[str]:
    names = [name for option in _NAMING_COLUMNS for name in getattr(arguments, option) or ()]
    names += filter(None, [arguments.weights, arguments.uncertainty, arguments.groups])
    names += [column for column, _, _ in arguments.where or ()]
    names += [text.partition("=")[0] for text in arguments.predict or ()]
    return [*names, *(name for text in arguments.compute or () for name in names_in(text.partition("=")[2]))]


def needed_columns(arguments: argparse.Namespace) -> list[str]:
    """None are listed where any column may be needed: for a guess, the verdict, Improve, or another file."""
    prints_only_the_fit = arguments.command == "fit" and arguments.json and not (arguments.checks or arguments.save)
    gives_no_verdict = prints_only_the_fit or arguments.command == "predict"
    takes_the_whole_table = arguments.improve or arguments.transpose or arguments.stack or arguments.test_file
    is_named = arguments.x and len(arguments.y or ()) == 1
    return named_columns(arguments) if gives_no_verdict and is_named and not takes_the_whole_table else []
