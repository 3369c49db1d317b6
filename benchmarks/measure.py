"""Timing, in this process and of whole processes."""

import os
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

# These slow one side or the other for reasons that have nothing to do with either.
UNSET = ("PYTHONDONTWRITEBYTECODE", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
# A child's peak memory starts from its parent's, so a small process in between does the measuring.
_METER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(bool(status))
"""
SLR = ("-c", "from slr_desktop.__main__ import command_line; command_line()")
COLUMNS = ("Work", "SLR Desktop", "Baseline", "Ratio", "Target")


@dataclass
class Run:
    seconds: float
    answer: object
    megabytes: float = 0
    answers: tuple = ()  # of every round


def call(work):
    start = time.perf_counter()
    answer = work()
    return Run(time.perf_counter() - start, answer)


def on_one_thread(work):
    """As the product runs its BLAS."""
    with threadpool_limits(1):
        return call(work)


def process(*arguments):
    command = [sys.executable, "-c", _METER, sys.executable, *map(str, arguments)]
    environment = {name: value for name, value in os.environ.items() if name not in UNSET}
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, env=environment).stdout
    answer, _, figures = output.rstrip().rpartition("\n")
    seconds, megabytes = map(float, figures.split())
    return Run(seconds, answer, megabytes)


def in_turn(*contenders, rounds=5):
    """The median run of each, after a round to warm up. Taking turns spreads any disturbance over all."""
    runs = [[contender() for contender in contenders] for _ in range(rounds + 1)][1:]
    return [_summary(own) for own in zip(*runs, strict=True)]


def _summary(runs):
    seconds, megabytes = statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs)
    return Run(seconds, runs[-1].answer, megabytes, tuple(run.answer for run in runs))


def agree(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=1e-8)


def duration(seconds):
    if seconds >= 0.5:
        return f"{seconds:.2f} s"
    places = 1 if seconds < 0.01 else 0
    return f"{seconds * 1000:.{places}f} ms"


def cost(run):
    return f"{duration(run.seconds)}, {run.megabytes:,.0f} MB" if run.megabytes else duration(run.seconds)


def report(work, ours, baseline, *, faster=None, within=None):
    ratio = baseline.seconds / ours.seconds
    if faster:
        verdict, target, met = f"{ratio:.1f}× faster", f"{faster}× faster", ratio >= faster
    else:
        verdict, target, met = f"{1 / ratio:.1f}× the time", f"within {within}×", 1 / ratio <= within
    print_row(work, cost(ours), cost(baseline), verdict, target if met else f"{target} (missed)")


def report_stall(work, timing):
    share = timing.stall / timing.seconds
    target = "under 5%" if share < 0.05 else "under 5% (missed)"
    print_row(work, duration(timing.stall), duration(timing.seconds), f"{share:.1%} of it", target)


def print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*names):
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}", flush=True)
