"""Whether the window keeps its user waiting: Cancel during long work, and edits while it searches."""

import time
from functools import partial
from statistics import median

from PySide6.QtCore import QEventLoop, QTimer

from benchmarks.driven import Driven
from benchmarks.features import open_sales
from benchmarks.inputs import table_file
from benchmarks.measure import call, duration, heading, print_row

ROWS = 10_000_000
_SHARES = (0.1, 0.35, 0.6, 0.85)  # of a job's time, at which it is cancelled
_ROUNDS = 5
_VERDICT, _IMPROVE = "Checking the residuals", "Looking for a better equation"


def _wait_until(is_done):
    loop, timer = QEventLoop(), QTimer(interval=1)
    timer.timeout.connect(lambda: is_done() and loop.quit())
    timer.start()
    loop.exec()


def _is_shown(driven, label):
    lane = driven.document.workers.shown()
    return lane is not None and lane.label == label


def _whole_time(driven, label, begin):
    begin()
    _wait_until(partial(_is_shown, driven, label))
    return call(partial(_wait_until, lambda: not _is_shown(driven, label))).seconds


def _cancelled(driven, label, begin, after):
    """Seconds until the status bar is clear, and until the worker is free. None if the job ended first."""
    begin()
    _wait_until(partial(_is_shown, driven, label))
    due = time.perf_counter() + after
    _wait_until(lambda: time.perf_counter() >= due)
    if not _is_shown(driven, label):
        return None
    lane = driven.document.workers.shown()
    driven.window.status.cancel.click()
    driven.window.repaint()
    answered = time.perf_counter() - due
    assert not lane.is_busy
    _wait_until(lambda: not lane.is_running)
    return answered, time.perf_counter() - due


def long_jobs(driven):
    """By name: what the status bar calls it, and how to start it from the plain line."""
    return {
        "Load": ("Opening", driven.opening(table_file("sales", ROWS))),
        "Fit": ("Fitting", driven.setting("--x area --x price --x region --cross area region --test-percent 20")),
        "Robust line": ("Fitting", driven.setting("--method robust")),
        "Descent in batches": ("Fitting", driven.setting("--method gradient-descent --batch-size 64 --epochs 1")),
        "Verdict": (_VERDICT, driven.setting("--seed 1")),
        "Improve": (_IMPROVE, driven.setting("--seed 1")),
        "Export CSV": ("Exporting", driven.answering("out.csv", driven.space.exports.data)),
        "PDF report": ("Exporting", driven.answering("out.pdf", partial(driven.accept, driven.window.menus.report))),
    }


def cancelling():
    heading(f"Cancel, {ROWS:,} rows", "The whole job", "To answer, at worst", "To free the worker, at worst")
    with Driven() as driven:
        open_sales(driven, ROWS)

        def from_the_plain_line(measure):
            driven.rest()
            driven.edit(lambda _: plain)
            return measure()

        plain = driven.document.project
        for name, (label, begin) in long_jobs(driven).items():
            whole = from_the_plain_line(partial(_whole_time, driven, label, begin))
            trials = [from_the_plain_line(partial(_cancelled, driven, label, begin, whole * at)) for at in _SHARES]
            answered, freed = zip(*filter(None, trials), strict=True)
            print_row(name, duration(whole), duration(max(answered)), duration(max(freed)))


def _to_the_line(driven):
    return driven.redrawn(driven.setting("--where price below 5")).line


def _to_a_typed_answer(driven):
    """The median of a few keys, each to its paint."""

    def press(digit):
        field = driven.space.prediction.fields["area"]
        field.textEdited.emit(f"8{digit}")
        driven.window.repaint()

    return median(call(partial(press, digit)).seconds for digit in range(3))


def _during(driven, plain, label, measure):
    """Refits, and measures once the status bar names `label`, or with None once all work has ended."""
    driven.document.edit("Back", lambda project: plain.with_split(seed=project.rows.split.seed + 1))
    if label is None:
        driven.rest()
    else:
        _wait_until(partial(_is_shown, driven, label))
    return measure(driven)


def background():
    heading("Time while the window is", "idle", "judging the fit", "running Improve")
    for rows in (100_000, ROWS):
        with Driven() as driven:
            open_sales(driven, rows)
            during = partial(_during, driven, driven.document.project)
            for name, measure in (("Filter to the line", _to_the_line), ("Key to the answer", _to_a_typed_answer)):
                rounds = [[during(label, measure) for label in (None, _VERDICT, _IMPROVE)] for _ in range(_ROUNDS)]
                print_row(f"{name}, {rows:,} rows", *(duration(median(each)) for each in zip(*rounds, strict=True)))
