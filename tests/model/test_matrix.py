"""The model matrix is built in one way for a few rows and in another for many."""

import numpy as np
import pytest

from slr_desktop.model.basis import INTERCEPT, Basis, Part


@pytest.mark.parametrize("rows", [3, 1000])
def test_plain_columns_levels_and_products_are_centred_and_scaled(rows):
    inputs = np.random.default_rng(0).integers(0, 3, (5, rows)).astype(float)
    a, b, _, d, group = inputs
    columns = (INTERCEPT, (Part(3),), (Part(4, 2.0),), (Part(0),), (Part(1),), (Part(0), Part(1)))
    basis = Basis(columns, centres=(1, 2, 0, 3, 0), scales=(2, 4, 1, 8, 1), offset=0)
    expected = [np.ones(rows), (d - 3) / 8, group == 2, (a - 1) / 2, (b - 2) / 4, (a - 1) * (b - 2) / 8]
    np.testing.assert_array_equal(basis.matrix(list(inputs)), expected)
