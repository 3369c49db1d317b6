"""Times the window's commands at three sizes, to show where the worst gap is.

A tour yields a name and what to time. What it does between two yields is not timed.
"""

from benchmarks.driven import Driven
from benchmarks.measure import heading, print_row

SIZES = (100, 100_000, 10_000_000)


def print_tours(*tours):
    heading("Window: time (longest stall), rows:", *(f"{rows:,}" for rows in SIZES))
    for tour in tours:
        columns = []
        for rows in SIZES:
            with Driven() as driven:
                columns.append({name: driven.timed(begin) for name, begin in tour(driven, rows)})
        for name in columns[0]:
            print_row(name, *(str(column[name]) for column in columns))
