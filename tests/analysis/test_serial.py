"""Misses that come in runs are found among very many rows too."""

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter

from slr_desktop.analysis.statistics.serial import runs
from tests.support import analysed


def test_neighbours_are_found_in_a_large_shuffled_table_with_a_filter():
    random, moments = np.random.default_rng(0), 50_000
    hours = pd.date_range("2000-01-01", periods=moments, freq="h")
    wanted = pd.DataFrame({"x": hours, "y": lfilter([1], [1, -0.8], random.normal(size=moments)), "site": "a"})
    other = pd.DataFrame({"x": hours, "y": random.normal(size=moments), "site": "b"})
    frame = pd.concat([wanted, other]).sample(frac=1, random_state=0)
    assert runs(analysed(frame, ["x"], "--where", "site", "is", "a")).correlation == pytest.approx(0.8, abs=0.02)
    assert runs(analysed(frame, ["x"], "--where", "site", "is", "b")) is None
