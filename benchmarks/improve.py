"""Improve, with the error that it quotes, beside one fit of gradient boosting."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.ensemble import HistGradientBoostingRegressor

from benchmarks.measure import COLUMNS, call, heading, in_turn, on_one_thread, report
from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.improve.offers import offers
from slr_desktop.data.parsing.notation import Notation
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.editing import blank_table
from slr_desktop.project.model import Model
from slr_desktop.project.project import Project

SIZES = {(500, 10): {"within": 1}, (5000, 10): {"faster": 2}, (1_000_000, 20): {"faster": 2}}


def bent_table(rows, width, seed=0):
    """Six columns matter, through a logarithm, a hump and a product."""
    random = np.random.default_rng(seed)
    x = random.uniform(1, 10, (width, rows))
    x[1] = random.lognormal(0, 0.8, rows)
    signal = x[0] + 4 * np.log(x[1]) + 0.3 * (x[2] - 5) ** 2 + 0.2 * x[3] * x[4] - 0.5 * x[5]
    names = [f"input {letter}" for letter in "abcdefghijklmnopqrstuvwxyz"[:width]]
    return pd.DataFrame({**dict(zip(names, x, strict=True)), "y": 40 + signal + random.normal(0, 1, rows)})


def project_of(frame):
    columns = [Column.of(name, Notation(), Cells.of_numbers(values.to_numpy())) for name, values in frame.items()]
    return Project(blank_table().edited(columns), Model.line("y", frame.columns[0]))


def _ours(project):
    return on_one_thread(lambda: offers(analyse(project))[-1].suggestion.error)


def improve():
    heading(*COLUMNS)
    for (rows, width), target in SIZES.items():
        frame = bent_table(rows, width)
        boosting = partial(HistGradientBoostingRegressor().fit, frame.iloc[:, :-1].to_numpy(), frame.y.to_numpy())
        runs = in_turn(partial(_ours, project_of(frame)), partial(call, boosting), rounds=3 if rows > 1e5 else 9)
        assert abs(runs[0].answer - np.sqrt(2 / np.pi)) < 0.15  # the mean size of the noise
        report(f"Improve, {rows:,} × {width}, against gradient boosting", *runs, **target)
