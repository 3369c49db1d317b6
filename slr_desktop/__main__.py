"""`slr-desktop`: the window."""

import argparse
import sys
from pathlib import Path

from slr_desktop import __version__
from slr_desktop.options import add_options
from slr_desktop.system_libraries import missing_library_advice


def parser() -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(
        prog="slr-desktop", description="Point-and-click linear regression. Options preset the controls."
    )
    made.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a table or a saved .slr project")
    made.add_argument("--version", action="version", version=__version__)
    add_options(made)
    return made


def main() -> None:
    arguments = parser().parse_args()
    try:
        from slr_desktop.gui.app import run
    except ImportError as error:
        sys.exit(missing_library_advice(error))
    sys.exit(run(arguments))


if __name__ == "__main__":
    main()
