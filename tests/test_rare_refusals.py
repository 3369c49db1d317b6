"""Limits and dead ends that few users meet. Each still names its cause."""

from dataclasses import replace

import numpy as np
import pytest

from slr_desktop import system_libraries
from slr_desktop.analysis.analyse import analyse
from slr_desktop.results.tables.shown_cells import cell_texts
from slr_desktop.results.wording.spreadsheet_formula import spreadsheet_formula
from slr_desktop.support.errors import Refusal
from tests.support import analysed, dated_frame, project_of, table_of

FRAME = dated_frame()


def season_of_numbers():
    return analyse(replace(project_of(FRAME, "d", season="month"), table=table_of(**FRAME.assign(d=FRAME.x))))


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (season_of_numbers, "A season by month needs dates, and d is not used as dates."),
        (lambda: analysed({"x": [0, 0, 0], "y": [1, 2, 4]}, through_origin=True), "x does not vary enough"),
        (lambda: cell_texts(table_of(x=[1], y=[2]).columns, np.zeros(500_001, int)), "Up to 1,000,000 cells can be"),
        (lambda: spreadsheet_formula(analysed(FRAME.replace("b", "b" * 256), "xg")), "takes texts of 255 characters"),
    ],
    ids=["season", "zeros", "copy", "long category"],
)
def test_the_cause_is_named(attempt, message):
    with pytest.raises(Refusal, match=message):
        attempt()


@pytest.mark.parametrize(
    ("missing", "advice"),
    [
        (["libegl1", "libgl1"], "On Debian or Ubuntu, run: sudo apt-get install libegl1 libgl1"),
        ([], "Install the library that is named there, or install SLR Desktop again."),
    ],
)
def test_a_missing_library_is_named_with_what_to_install(monkeypatch, missing, advice):
    monkeypatch.setattr(system_libraries, "missing_packages", lambda: missing)
    problem, remedy = system_libraries.missing_library_advice(ImportError("no libEGL.so.1")).splitlines()
    assert (problem.endswith("could not be loaded: no libEGL.so.1"), remedy) == (True, advice)
