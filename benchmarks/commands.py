"""`slr` on every kind of table and with its main options, at four sizes."""

import tempfile

from benchmarks.inputs import KINDS, MOST_ROWS, table_file
from benchmarks.measure import SLR, cost, heading, print_row, process

SIZES = (100, 100_000, 1_000_000, 10_000_000)
_PREDICTORS = {"categories": ["a", "b"], "51 columns": [f"#{at}" for at in range(1, 51)]}
_COMMANDS = {
    "fit: 20% split": "fit {file} --test-percent 20",
    "fit --checks": "fit {file} --checks",
    "fit --improve": "fit {file} --y y --improve",
    "fit --method robust": "fit {file} --method robust",
    "fit --save": "fit {file} --save {scratch}/{rows}.slr",
    "fit: saved project": "fit {scratch}/{rows}.slr",
    "predict as many rows": "predict {file} {file} -o {scratch}/out.csv",
    "report": "report {file} -o {scratch}/out.pdf",
}


_SALES = "fit {sales} --y y --x area"
_FEATURES = {
    "A plain line": _SALES,
    "Filter": f"{_SALES} --where region is-not City",
    "Formula": "fit {sales} --y y --compute density=staff/area --x density",
    "A line for each group": f"{_SALES} --x region --cross area region",
    "Season by month": "fit {sales} --y y --x day --season month",
    "Logarithms, and a prediction": f"{_SALES} --log y --log area --predict area=80",
    "Uncertainties": f"{_SALES} --uncertainty price",
    "Robust line": f"{_SALES} --method robust",
    "Improve": "fit {sales} --y y --improve",
    "Mini-batches": f"{_SALES} --method gradient-descent --batch-size 10000",
    "Forecast": "fit {sensor} --y y --x time --season hour --forecast 24",
    "Stack replicates and calibrate": "fit {triplicates} --solve 0.3 --checks",
    "Word report": "report {sales} --y y --x area -o {scratch}/out.docx",
}


def _better_of_two(*arguments):
    runs = [process(*SLR, *arguments) for _ in range(2)]
    return cost(min(runs, key=lambda run: run.seconds))


def _print_fits(kind):
    """A kind that stops between two sizes shows its largest table under the next."""
    options = [part for name in _PREDICTORS.get(kind, ["a"]) for part in ("--x", name)]
    most = MOST_ROWS.get(kind, SIZES[-1])
    sizes = [rows for rows in SIZES if rows < most] + [most]
    cells = [_better_of_two("fit", table_file(kind, rows), "--y", "y", *options) for rows in sizes]
    name = f"fit: {kind}" if most in SIZES else f"fit: {kind} (to {most:,} rows)"
    print_row(name, *cells, *[""] * (len(SIZES) - len(cells)))


def commands():
    heading("`slr`, rows:", *(f"{rows:,}" for rows in SIZES))
    for kind in KINDS:
        _print_fits(kind)
    with tempfile.TemporaryDirectory() as scratch:
        for name, command in _COMMANDS.items():
            cells = []
            for rows in SIZES:
                blanks = {"file": table_file("tidy", rows), "scratch": scratch, "rows": rows}
                cells.append(_better_of_two(*(word.format(**blanks) for word in command.split())))
            print_row(name, *cells)


def features():
    """On the skewed and gappy tables that the window's features are timed on. One run each."""
    sizes = (100, 100_000, 10_000_000)
    heading("`slr`, rows:", *(f"{rows:,}" for rows in sizes))
    tables = [{kind: table_file(kind, rows) for kind in ("sales", "sensor", "triplicates")} for rows in sizes]
    with tempfile.TemporaryDirectory() as scratch:
        for name, command in _FEATURES.items():
            filled = ([word.format(scratch=scratch, **files) for word in command.split()] for files in tables)
            print_row(name, *(cost(process(*SLR, *words)) for words in filled))
