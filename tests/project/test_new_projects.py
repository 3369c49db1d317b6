"""The model that a table or an example opens with."""

import numpy as np
import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.project.edits.changes import new_project
from slr_desktop.project.examples import EXAMPLES
from tests.support import mixed_frame, table_of

FRAME = mixed_frame(rows=12)


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({"id": range(1, 13), "a": FRAME.z, "b": FRAME.x, "c": FRAME.y}, ("c", "b")),
        ({"Price": FRAME.y, "Year": np.resize([2010, 2015, 2012], 12), "km": FRAME.x}, ("Price", "km")),
        ({"x": range(12), "y": FRAME.y}, ("y", "x")),
        ({"sparse": FRAME.y.mask(FRAME.index > 4), "full": FRAME.x, "score": FRAME.y}, ("score", "full")),
        ({"depth": FRAME.x, "mass": FRAME.y, "mass error": FRAME.w}, ("mass", "depth")),
    ],
)
def test_guessed_columns(columns, expected):
    model = new_project(table_of(**columns)).model
    assert (model.response.column, *model.predictors) == expected


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: each.file)
def test_every_example_fits_and_says_where_it_comes_from(example):
    analysis = analyse(example.load())
    assert analysis.train.r2 > 0.3
    assert example.credit in analysis.project.table.origin.name
