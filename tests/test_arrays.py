"""Picking and counting rows block by block gives what numpy gives at once."""

import numpy as np
import pytest

from slr_desktop.analysis.design.rows import RowSet, RowValues
from slr_desktop.support.arrays import all_marked_rows, code_counts, marked_rows, spread_among, spread_rows

ROWS = 200_000  # over three blocks


@pytest.fixture(params=[0, 0.0001, 0.5, 1])
def mask(request):
    return np.random.default_rng(0).random(ROWS) < request.param


def test_marked_rows_are_those_of_flatnonzero(mask):
    expected = np.flatnonzero(mask)
    places = spread_rows(len(expected), 1000)
    np.testing.assert_array_equal(all_marked_rows(mask), expected)
    np.testing.assert_array_equal(marked_rows(mask, places), expected[places])
    np.testing.assert_array_equal(spread_among(mask, 1000), expected[places])


def test_one_set_of_rows_keeps_each_row_whole(mask):
    x, y, weights = np.random.default_rng(1).random((3, ROWS))
    sets = np.where(mask, RowSet.TEST, RowSet.TRAIN).astype(np.uint8)
    tested = RowValues((x,), y, weights, sets).only(RowSet.TEST)
    np.testing.assert_array_equal([*tested.predictors, tested.y, tested.weights], [x[mask], y[mask], weights[mask]])
    assert tested.count(RowSet.TEST) == len(tested) == mask.sum()


def test_codes_are_counted_without_the_empty_ones():
    codes = np.tile(np.array([2, -1, 0, 2], np.int32), ROWS // 4)
    assert code_counts(codes, 4).tolist() == [50_000, 0, 100_000, 0]
