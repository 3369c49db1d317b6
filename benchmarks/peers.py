"""The product beside the scripts and libraries that people would otherwise use. The answers must agree."""

import json
from functools import partial

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score

from benchmarks.inputs import table_file
from benchmarks.measure import COLUMNS, SLR, agree, call, heading, in_turn, on_one_thread, process, report
from slr_desktop.data.reading.sources import read_file
from slr_desktop.model.basis import INTERCEPT, Basis, Part
from slr_desktop.model.checking.validation import k_fold_rmse
from slr_desktop.model.least_squares import least_squares
from slr_desktop.model.methods.ordinary import GradientDescent, LeastSquares
from slr_desktop.model.sample import Sample

SCRIPT = """
import sys
import pandas as pd
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score
data = pd.read_csv(sys.argv[1])
model = LinearRegression().fit(data[["a"]], data["y"])
fitted = model.predict(data[["a"]])
print(model.coef_[0], r2_score(data["y"], fitted), mean_squared_error(data["y"], fitted))
"""
BARE_WINDOW = """
import os
from PySide6.QtWidgets import QApplication
import pyqtgraph
class Plot(pyqtgraph.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
application, plot = QApplication([]), Plot()
plot.show()
application.exec()
"""


def whole_processes():
    heading(*COLUMNS)
    _compare_commands()
    _compare_launches()
    _compare_reading()


def _compare_commands():
    for rows, target in ((10_000_000, 2), (1_000_000, 1.5), (200, 1.5)):
        path = table_file("tidy", rows)
        slr = partial(process, *SLR, "fit", path, "--y", "y", "--x", "a", "--json")
        ours, script = in_turn(slr, partial(process, "-c", SCRIPT, path))
        result = json.loads(ours.answer)
        agree(
            [result["coefficients"][1]["estimate"], result["train"]["r2"], result["train"]["mse"]],
            [*map(float, script.answer.split())],
        )
        report(f"`slr fit`, {rows:,} × 4", ours, script, faster=target)


def _compare_launches():
    path = table_file("tidy", 10_000_000)
    ours, script = in_turn(
        partial(process, "-m", "benchmarks.launch", "line", path, "--x", "a"), partial(process, "-c", SCRIPT, path)
    )
    agree(float(ours.answer), float(script.answer.split()[0]))
    report("Launch to painted line, 10,000,000 rows", ours, script, faster=1.3)
    ours, bare = in_turn(partial(process, "-m", "benchmarks.launch", "window"), partial(process, "-c", BARE_WINDOW))
    report("Launch to painted window", ours, bare, within=1.5)


def _compare_reading():
    path = table_file("workbook", 200_000)
    ours, theirs = in_turn(
        partial(call, lambda: read_file(path)), partial(call, lambda: pd.read_excel(path, engine="openpyxl")), rounds=2
    )
    agree(ours.answer["y"].cells().numbers, theirs.answer.y)
    report("Read a workbook of 200,000 rows", ours, theirs, faster=5)
    path = table_file("tidy", 10_000_000)
    ours, theirs = in_turn(partial(call, lambda: len(read_file(path))), partial(call, lambda: len(pd.read_csv(path))))
    agree(ours.answer, theirs.answer)
    report("Read a CSV of 10,000,000 × 4", ours, theirs, within=1.2)


def _problem(rows, width):
    random = np.random.default_rng(width)
    x = random.normal(5, 2, (width, rows))
    return x.T, random.normal(size=width) @ x + random.normal(3, 1, rows)


def _basis_and_sample(x, y):
    sample = Sample(tuple(x.T), y)
    return Basis.suited_to(sample, [INTERCEPT, *((Part(at),) for at in range(x.shape[1]))]), sample


def _fit(x, y):
    return least_squares(*_basis_and_sample(x, y))


def _compare_fits(rows, width):
    x, y = _problem(rows, width)
    with_ones = sm.add_constant(x)
    libraries = {
        "scikit-learn": lambda: LinearRegression().fit(x, y).coef_[-1],
        "statsmodels": lambda: sm.OLS(y, with_ones).fit().params[-1],
        "lstsq": lambda: np.linalg.lstsq(with_ones, y)[0][-1],
        **({"linregress": lambda: stats.linregress(x[:, 0], y).slope} if width == 1 else {}),
    }
    ours, *theirs = in_turn(
        partial(on_one_thread, lambda: _fit(x, y).raw[-1]),
        *(partial(call, each) for each in libraries.values()),
        rounds=3,
    )
    agree(ours.answer, [run.answer for run in theirs])
    name, fastest = min(zip(libraries, theirs, strict=True), key=lambda pair: pair[1].seconds)
    report(f"Fit {rows:,} × {width}, against {name}", ours, fastest, faster=2)


def model():
    heading(*COLUMNS)
    for rows, width in ((10_000_000, 1), (1_000_000, 10), (1_000_000, 50)):
        _compare_fits(rows, width)

    x, y = _problem(1_000_000, 10)

    def row_by_row():
        matrix, weights = sm.add_constant(x), np.zeros(11)
        for _ in range(1000):
            weights -= 0.001 * 2 / len(y) * (matrix.T @ (matrix @ weights - y))
        return weights

    method = GradientDescent(learning_rate=0.001, epochs=1000, scaling=False)
    summarised = partial(on_one_thread, lambda: method.fit(*_basis_and_sample(x, y)).fit.raw)
    ours, theirs = in_turn(summarised, partial(call, row_by_row), rounds=1)
    agree(ours.answer, theirs.answer)
    report("1,000 epochs, 1,000,000 × 10", ours, theirs, faster=50)

    folds = KFold(10, shuffle=True, random_state=42)
    ours, theirs = in_turn(
        partial(on_one_thread, lambda: k_fold_rmse(LeastSquares(), *_basis_and_sample(x, y), 42) ** 2),
        partial(
            call, lambda: -cross_val_score(LinearRegression(), x, y, cv=folds, scoring="neg_mean_squared_error").mean()
        ),
        rounds=3,
    )
    agree(ours.answer, theirs.answer)
    report("10-fold cross-validation, 1,000,000 × 10", ours, theirs, faster=10)
