"""Filters, formulas, crosses, seasons and the robust line, beside the same in pandas and statsmodels."""

from functools import partial
from statistics import median

import numpy as np
import pandas as pd
import statsmodels.api as sm
from threadpoolctl import threadpool_limits

from benchmarks.driven import Driven, change_of
from benchmarks.inputs import table_file
from benchmarks.measure import COLUMNS, Run, agree, call, duration, heading, in_turn, print_row, report
from slr_desktop.model.basis import INTERCEPT, Basis, Part
from slr_desktop.model.methods.robust import Robust
from slr_desktop.model.sample import Sample

ROWS = 10_000_000


def _last_coefficient(frame, columns):
    return sm.OLS(frame.y, sm.add_constant(columns.astype(float))).fit().params.iloc[-1]


def _filtered(frame, passes):
    kept = frame[passes]
    return _last_coefficient(kept, kept[["a"]])


def _slope_each(frame):
    dummies = pd.get_dummies(frame.shop, drop_first=True)
    return _last_coefficient(
        frame, pd.concat([frame.a, dummies, dummies.mul(frame.a, axis=0).add_prefix("a ")], axis=1)
    )


def _monthly(frame):
    years = (frame.day - frame.day.min()).dt.days / 365.25
    return _last_coefficient(frame, pd.concat([years, pd.get_dummies(frame.day.dt.month, drop_first=True)], axis=1))


CHANGES = {
    "Filter by a range": ("--x a --where b above 25", lambda frame: _filtered(frame, frame.b > 25)),
    "Filter by a text": (
        "--x a --where shop contains north",
        lambda frame: _filtered(frame, frame.shop.str.contains("north", case=False)),
    ),
    "Filter by a category": (
        "--x a --where shop is-not 'East shop 1'",
        lambda frame: _filtered(frame, frame.shop != "East shop 1"),
    ),
    "Formula": (
        "--compute r=a*sqrt(b) --x r",
        lambda frame: _last_coefficient(frame, (frame.a * np.sqrt(frame.b)).to_frame("r")),
    ),
    "Cross of two numbers": (
        "--x a --x b --cross a b",
        lambda frame: _last_coefficient(frame, frame[["a", "b"]].assign(ab=frame.a * frame.b)),
    ),
    "A line each for 12 groups": ("--x a --x shop --cross a shop", _slope_each),
    "Season by month": ("--x day --season month", _monthly),
}
_SLOW_IN_STATSMODELS = ("A line each for 12 groups", "Season by month")


def _to_a_redrawn_line(driven, plain, options):
    """The answer is a `Redrawn`."""
    driven.edit(lambda _: plain)
    redrawn = driven.redrawn(driven.setting(options))
    return Run(redrawn.line, redrawn)


def _at_its_best(work):
    """With both cores, and the better of two runs: the second finds memory that the first has just freed."""
    with threadpool_limits(2):
        return min(call(work), call(work), key=lambda run: run.seconds)


def _robust_line():
    random = np.random.default_rng(0)
    x = random.normal(5, 2, (3, 100_000))
    y = x.sum(axis=0) + random.normal(0, 1, 100_000) + 30 * (random.random(100_000) < 0.1)
    sample = Sample(tuple(x), y)

    def ours():
        basis = Basis.suited_to(sample, [INTERCEPT, *((Part(at),) for at in range(3))])
        return Robust().fit(basis, sample).fit.raw[-1]

    with threadpool_limits(2):
        runs = in_turn(partial(call, ours), partial(call, lambda: sm.RLM(y, sm.add_constant(x.T)).fit().params[-1]))
    assert all(abs(run.answer - 1) < 0.02 for run in runs)
    report("Robust line, 100,000 × 3, against RLM", *runs, within=1)


def terms():
    heading(*COLUMNS)
    path, redraws = table_file("shops", ROWS), {}
    frame = pd.read_csv(path, parse_dates=["day"])
    with Driven() as driven:
        driven.open(path)
        plain = change_of("--y y --x a")(driven.document.project)
        for name, (options, in_pandas) in CHANGES.items():
            ours, theirs = in_turn(
                partial(_to_a_redrawn_line, driven, plain, options),
                partial(_at_its_best, partial(in_pandas, frame)),
                rounds=1 if name in _SLOW_IN_STATSMODELS else 3,
            )
            agree(driven.document.current.fit.raw[-1], theirs.answer)
            redraws[name] = ours.answers
            report(name, ours, theirs, faster=2)
        _robust_line()
        redraws["Robust line"] = [_to_a_redrawn_line(driven, plain, "--method robust").answer]
    heading("10,000,000 rows", "To the line", "To the points", "Longest stall")
    for name, rounds in redraws.items():
        line, points = median(each.line for each in rounds), median(each.points for each in rounds)
        print_row(name, duration(line), duration(points), duration(max(each.stall for each in rounds)))
