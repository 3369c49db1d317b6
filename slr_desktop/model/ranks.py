"""The order of values, whatever their sizes."""

import numpy as np

from slr_desktop.support.arrays import Floats


def ranks(values: Floats) -> Floats:
    """From 0 to 1. Equal values share one, and a gap stays a gap."""
    _, which, counts = np.unique(values, return_inverse=True, return_counts=True)
    shared = (np.cumsum(counts) - counts / 2)[which] / len(values)
    return np.where(np.isnan(values), np.nan, shared)
