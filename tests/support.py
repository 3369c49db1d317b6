"""Synthetic tables and independent answers for the tests."""

from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.cli.options import window_parser
from slr_desktop.cli.presets import with_options
from slr_desktop.data.reading.sources import read_pasted
from slr_desktop.project.edits.changes import new_project

FIXTURES = Path(__file__).parent / "fixtures"
_SHORTHANDS = {
    "logged": lambda names: _option("log", names),
    "categorical": lambda names: _option("category", names),
    "robust": lambda robust: _option("robust_se", robust),
    "scaling": lambda scaling: _option("no_scaling", not scaling),
    "weight_power": lambda power: _option("weights", [None, "1/x", "1/x2"][power]),
    "inputs": lambda inputs: _option("predict", tuple(f"{name}={text}" for name, text in inputs.items())),
}


def table_of(**columns):
    return read_pasted(pd.DataFrame(columns).to_csv(index=False))


def project_of(frame, predictors=("x",), *options, excluded=(), **settings):
    """With the command line's `options`, and these shorthands for the usual ones."""
    options = ["--y", "y", *(part for name in predictors for part in ("--x", name)), *options]
    options += [part for row in excluded for part in ("--exclude", row + 1)]
    for name, value in settings.items():
        options += _SHORTHANDS[name](value) if name in _SHORTHANDS else _option(name, value)
    return with_options(new_project(table_of(**frame)), window_parser().parse_args([str(each) for each in options]))


def _option(name, value):
    flag = f"--{name.replace('_', '-')}"
    if isinstance(value, tuple):
        return [part for each in value for part in (flag, each)]
    if value is None or value is False:
        return []
    return [flag] if value is True else [flag, value]


def analysed(frame, predictors=("x",), *options, **settings):
    return analyse(project_of(frame, predictors, *options, **settings))


def mixed_frame(seed=0, rows=60):
    random = np.random.default_rng(seed)
    x, z, group = random.uniform(1, 10, rows), random.normal(50, 5, rows), np.resize(list("abc"), rows)
    y = 20 + 3 * x + 0.5 * z + 4 * (group == "b") + random.normal(0, 2, rows)
    return pd.DataFrame({"x": x, "z": z, "g": group, "w": random.uniform(0.5, 3, rows), "y": y})


def dated_frame(seed=0, rows=120):
    """With a second category, and moments that cover every month, weekday and a few hours."""
    random = np.random.default_rng(seed)
    days = np.sort(random.choice(1500, rows, replace=False))
    moments = pd.Timestamp("2021-01-01") + pd.to_timedelta(days * 24 + random.choice([3, 9, 15, 21], rows), unit="h")
    return mixed_frame(seed, rows).assign(h=random.choice(["no", "yes"], rows), d=moments)


def assert_holds(got, expected, rel=1e-9):
    """`got` may have more keys, as a later release may add some. With a `rel` of 0, floats must be equal."""
    if isinstance(expected, dict):
        for name, value in expected.items():
            assert_holds(got[name], value, rel)
    elif isinstance(expected, list):
        for pair in zip(got, expected, strict=True):
            assert_holds(*pair, rel)
    elif isinstance(expected, float) and rel:
        assert got == pytest.approx(expected, rel=rel)
    else:
        assert got == expected


def figure(text):
    """A number as the results print it."""
    return float(text.replace("−", "-").replace(",", ""))


def column_values(table, position):
    return table.columns[position].cells().numbers.tolist()


def exact_least_squares(columns, y):
    """The normal equations in fractions, where library solvers lose their digits."""
    columns = [[Fraction(value) for value in column] for column in (*columns, y)]
    system = [[sum(a * b for a, b in zip(row, each, strict=True)) for each in columns] for row in columns[:-1]]
    for at, pivot in enumerate(system):
        pivot[:] = [value / pivot[at] for value in pivot]
        for row in system:
            if row is not pivot:
                row[:] = [value - row[at] * other for value, other in zip(row, pivot, strict=True)]
    return [float(row[-1]) for row in system]
