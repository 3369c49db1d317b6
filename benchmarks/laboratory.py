"""CPU time of stacking and of a calibration: python -m benchmarks.laboratory"""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from slr_desktop.analysis.analyse import analyse
from slr_desktop.data.parsing.notation import Notation
from slr_desktop.data.table.cells import Cells
from slr_desktop.data.table.column import Column
from slr_desktop.data.table.origin import Origin
from slr_desktop.data.table.table import Table
from slr_desktop.project.edits import reshaping
from slr_desktop.project.edits.changes import new_project
from slr_desktop.results.laboratory.calibration import calibration_sections
from slr_desktop.results.laboratory.calibration_chart import calibration_chart

Result = TypeVar("Result")


def triplicates(rows: int) -> Table:
    """Synthetic, at ten concentrations."""
    random, conc = np.random.default_rng(0), np.arange(rows) * 10 // rows * 2.0
    columns = {"Conc": conc, **{f"Abs {each}": 0.05 * conc + random.normal(0, 0.005, rows) for each in (1, 2, 3)}}
    made = (Column.of(name, Notation(), Cells.of_numbers(values)) for name, values in columns.items())
    return Table(tuple(made), Origin("triplicates"))


def timed(times: dict[str, float], name: str, work: Callable[[], Result]) -> Result:
    start = time.process_time()
    result = work()
    times[name] = 1000 * (time.process_time() - start)
    return result


def measure(rows: int) -> dict[str, float]:
    times: dict[str, float] = {}
    wide = new_project(triplicates(rows))
    project = timed(times, "recognise and stack", partial(reshaping.with_replicates_stacked, wide))
    timed(times, "unstack", partial(reshaping.unstack, project))
    analysis = timed(times, "fit", partial(analyse, project))
    timed(times, "standards, limits, lack of fit", partial(calibration_sections, analysis))
    timed(times, "chart", partial(calibration_chart, analysis))
    unknowns = "\n".join(f"S{number}\t{number / 200:.3f}\t{number / 199:.3f}" for number in range(100))
    for name, listed in (("100 unknowns", unknowns), ("one more", f"{unknowns}\nlast\t0.5")):
        asked = replace(analysis, project=project.with_cases(unknowns=listed))
        timed(times, name, partial(calibration_sections, asked))
    return times


def main() -> None:
    measure(30)  # for the imports
    for rows in (100, 1_000_000):
        print(f"{rows:,} rows of three replicates")
        for name, milliseconds in measure(rows).items():
            print(f"  {name:32}{milliseconds:8.1f} ms")


if __name__ == "__main__":
    main()
