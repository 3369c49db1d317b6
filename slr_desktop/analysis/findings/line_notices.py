"""What must be said about the lines of a file that are not rows."""

from collections.abc import Iterator
from dataclasses import replace

from slr_desktop.analysis.findings.finding import Finding, Topic
from slr_desktop.analysis.remedy import REVIEW_THE_IMPORT
from slr_desktop.data.table.origin import LeftOut, Origin, Reason
from slr_desktop.support.formatting import quoted

REASON_WORDING = {
    Reason.ABOVE_THE_TABLE: "above the table",
    Reason.COMMENT: "a comment",
    Reason.RULED_LINE: "a ruled line",
    Reason.REPEATED_NAMES: "repeats the names",
    Reason.NOTE_BELOW: "a note below the table",
    Reason.SECOND_TABLE: "starts another table, which runs to the end",
    Reason.TOO_MANY_CELLS: "has more cells than the table has columns",
    Reason.TOTAL: "a total or summary of other rows",
    Reason.MORE_HEADING: "describes the columns",
    Reason.FILTERED_OUT: "hidden by the sheet's filter",
}


def about_lines(origin: Origin) -> Iterator[Finding]:
    for remark in origin.remarks:
        yield Finding(Topic.READING, remark)
    for reason, wording in _LOOKS_LIKE_DATA.items():
        if lines := [each for each in origin.left_out if each.reason is reason]:
            yield Finding(Topic.READING, wording(lines), REVIEW_THE_IMPORT, is_warning=False)


def about_test_lines(origin: Origin) -> Iterator[Finding]:
    """The import options reach only the fitted table, so there is no button, and the way round is given once."""
    found = list(about_lines(origin))
    for finding in found:
        yield replace(finding, text=f"Test file: {finding.text}", remedy=None)
    if found:
        text = "To change how the test file is read, open it by itself, change it there, and test on its export."
        yield Finding(Topic.READING, text, is_warning=False)


def _single_lines(lines: list[LeftOut]) -> str:
    first = lines[0]
    more = f", and so are {len(lines) - 1:,} more" if len(lines) > 1 else ""
    return f"Line {first.line} of the file ({REASON_WORDING[first.reason]}) is left out{more}."


def _overlong_lines(lines: list[LeftOut]) -> str:
    text = lines[0].text  # a saved project keeps none
    return _single_lines(lines) + (f" It reads {quoted(text[:60])}." if text else "")


def _second_table(lines: list[LeftOut]) -> str:
    start = lines[0].line
    return (
        f"Another table starts at line {start} of the file, and is left out. If it is more of the same, take it back "
        f"in the import options (--keep-line {start})."
    )


def _filtered_rows(lines: list[LeftOut]) -> str:
    rows = lines[0]
    which = f" ({rows.text})" if rows.text else ""
    return (
        f"Rows hidden by the sheet's filter are left out{which}. To use them all, take back the first in the import "
        f"options (--keep-line {rows.line})."
    )


# Titles and comments are listed in the import options. Only what looks like data needs saying.
_LOOKS_LIKE_DATA = {
    Reason.FILTERED_OUT: _filtered_rows,
    Reason.SECOND_TABLE: _second_table,
    Reason.TOO_MANY_CELLS: _overlong_lines,
    Reason.TOTAL: _single_lines,
}
