"""Tukey's bisquare, of residuals that are measured in scales, and the scale that goes with it."""

import math

import numpy as np

from slr_desktop.support.arrays import Floats
from slr_desktop.support.progress import blocks

S_TUNING = 1.54764  # up to half of the rows may be wild
M_TUNING = 4.685061  # on well-behaved rows, 95% as efficient as least squares
MEAN_LOSS = 0.5
_LEAST_WEIGHT = 1e-8
_MEDIAN_NORMAL_DISTANCE = 0.6745


def reach(sizes: Floats, tuning: float) -> Floats:
    """From 0 on the fit to 1 where a row no longer counts."""
    share: Floats = np.square(np.minimum(np.abs(sizes) / tuning, 1))
    return share


def loss(sizes: Floats, tuning: float) -> Floats:
    rest = 1 - reach(sizes, tuning)
    return 1 - rest * rest * rest


def weights(sizes: Floats, tuning: float) -> Floats:
    """Never quite zero, so that a group whose rows are all far off is drawn back to them."""
    distance = np.minimum(1 + np.abs(sizes), 1e90)
    kept: Floats = np.maximum(np.square(1 - reach(sizes, tuning)), _LEAST_WEIGHT / (distance * distance * distance))
    return kept


def pull(sizes: Floats, tuning: float) -> Floats:
    """ψ, the slope of the loss but for a constant."""
    return sizes * np.square(1 - reach(sizes, tuning))


def stiffness(sizes: Floats, tuning: float) -> Floats:
    """ψ′"""
    share = reach(sizes, tuning)
    return (1 - share) * (1 - 5 * share)


def loss_growth(sizes: Floats, tuning: float) -> Floats:
    """The slope of the loss against the logarithm of the size."""
    share = reach(sizes, tuning)
    return 6 * share * np.square(1 - share)


def scale_of(residuals: Floats, freedom: int, near: float) -> float:
    """The scale at which the loss averages one half, by Newton's method within a narrowing bracket."""
    low, high, scale = 0.0, math.inf, near
    for _ in range(200):
        excess, growth = -MEAN_LOSS * freedom, 0.0
        for rows in blocks(len(residuals), 4):
            sizes = residuals[rows] / scale
            excess += float(loss(sizes, S_TUNING).sum())
            growth += float(loss_growth(sizes, S_TUNING).sum())
        low, high = (scale, high) if excess > 0 else (low, scale)
        step = min(max(excess / max(growth, 1e-300), -1), 1)
        scale *= math.exp(step)
        if abs(step) < 1e-6:  # what is left is the square of that
            break
        if not low < scale < high:
            scale = math.sqrt(low * high)
    return scale


def median_scale(distances: Floats, coefficients: int) -> Floats:
    """A first scale, along the last axis. It looks beyond the rows that a fit can simply pass through."""
    rows = distances.shape[-1]
    middle = min((rows + coefficients) // 2, rows - 1)
    return np.asarray(np.partition(distances, middle, axis=-1)[..., middle] / _MEDIAN_NORMAL_DISTANCE)
