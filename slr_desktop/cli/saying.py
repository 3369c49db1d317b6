"""Messages beside the result."""

import sys

from slr_desktop.results.formats.as_text import as_text
from slr_desktop.results.tables.result_table import Paragraph


def say(text: str) -> None:
    print(as_text([Paragraph(text)]), file=sys.stderr)
