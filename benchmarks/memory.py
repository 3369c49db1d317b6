"""Whether the window's memory grows: a change every second for an hour, at full speed. Linux only."""

import gc
import mmap
import random
from pathlib import Path

from benchmarks.driven import Driven
from benchmarks.inputs import table_file
from benchmarks.measure import heading, print_row
from slr_desktop.analysis.statistics.shapes import LINE, QUADRATIC
from slr_desktop.model.methods.ordinary import GradientDescent, LeastSquares

_CHANGES, _BETWEEN_READINGS = 3600, 600


def _resident_megabytes():
    gc.collect()
    _, resident_pages, *_ = Path("/proc/self/statm").read_text().split()
    return int(resident_pages) * mmap.PAGESIZE / 2**20


def _change_at_random(driven, chance, seed):
    driven.space.pages.show_place(chance.choice(list(driven.space.pages.views)))
    project = driven.document.project.with_split(seed=seed, percent=chance.choice([0, 20]))
    project = chance.choice([LINE, QUADRATIC]).applied_to(project)
    project = project.with_model_options(method=chance.choice([LeastSquares(), GradientDescent()]))
    driven.edit(lambda _: project)


def memory():
    chance, readings = random.Random(0), {}
    with Driven() as driven:
        driven.open(table_file("tidy", 100_000))
        for change in range(_CHANGES + 1):
            _change_at_random(driven, chance, seed=change)
            if change % _BETWEEN_READINGS == 0:
                readings[f"{change:,}"] = f"{_resident_megabytes():.0f} MB"
    heading("Changes of settings, 100,000 rows", *readings)
    print_row("Resident memory", *readings.values())
