"""From a y back to its x, by following the fit and its textbook band along one predictor."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.prediction.cases import Case, varied
from slr_desktop.analysis.prediction.predict import Predictions, fitted_values, predict_along
from slr_desktop.project.terms.variable import Variable
from slr_desktop.support.arrays import Floats
from slr_desktop.support.errors import Refusal
from slr_desktop.support.progress import blocks

# Positions along the predictor, in spans of the data from its low end: close together inside, far apart outside.
_BEYOND = np.geomspace(0.002, 1e6, 150)
_POSITIONS = np.concatenate([-_BEYOND[::-1], np.linspace(0, 1, 401), 1 + _BEYOND])
_REFINEMENTS = 4  # each gains about three digits
_ROUNDING = 1e-13  # of the data's span


@dataclass(frozen=True)
class Solution:
    """Plain values of the predictor. A limit is NaN where the band does not bound it."""

    y: float
    value: float
    low: float
    high: float
    others: tuple[float, ...]  # further answers, as near to the data as the first
    extrapolates: bool
    readings: int  # of which `y` is the mean


def mean_reading(analysis: Analysis, readings: Sequence[float]) -> float:
    """On the model's scale, so that of a logged response is the geometric mean."""
    response = analysis.design.response
    if len(readings) == 1:
        return readings[0]
    return float(response.decode(response.encode(np.array(readings)).mean()))


def solve(analysis: Analysis, case: Case, source: int, y: float, readings: int = 1) -> Solution:
    """`y` is the mean of so many `readings`. The other predictors are held at `case`."""
    variable, response = analysis.design.predictors[source], analysis.design.response
    if variable.levels:
        raise Refusal(f"{variable.name} is a category, so there is no value of it to solve for.")
    if (season := analysis.model.season) and season.column == variable.name:
        raise Refusal(
            f"With a season the fit jumps up and down, so no one {variable.name} belongs to a {response.name}."
        )
    grid, predictors = _grid(variable), len(analysis.design.predictors)

    def along(values: Floats) -> Predictions:
        return predict_along(analysis, case, source, values, textbook=True, readings=readings)

    def side_of_y(values: Floats) -> Floats:
        signs: Floats = np.sign(fitted_values(analysis, varied(analysis, case, source, values)[:predictors]) - y)
        return signs

    def is_outside_band(values: Floats) -> Floats:
        band = along(values)
        return np.where(np.isnan(band.low), np.nan, (y < band.low) | (y > band.high))

    signs = side_of_y(grid)
    passes_it, lands_on_it = signs[:-1] * signs[1:] < 0, (signs[1:] == 0) & (signs[:-1] != 0)
    changes = np.flatnonzero(passes_it | lands_on_it)
    if not len(changes):
        reach = "is level at" if not signs.any() else "never reaches"
        raise Refusal(
            f"The fit {reach} {response.name} = {response.describe(y)}, so no one {variable.name} belongs to it."
        )
    answers = [_without_noise(variable, _crossing(side_of_y, grid[index], grid[index + 1])) for index in changes]
    slack = 1e-9 * (variable.high - variable.low)
    answers.sort(key=lambda x: max(variable.low - x, x - variable.high, 0))
    inside = [x for x in answers if variable.low - slack <= x <= variable.high + slack]
    value, *others = inside or answers

    limits = []
    for outwards in (grid[grid < value][::-1], grid[grid > value]):
        path = np.append(value, outwards)
        if len(outside := np.flatnonzero(is_outside_band(outwards) == 1)):
            limits.append(_crossing(is_outside_band, path[outside[0]], outwards[outside[0]]))
    low, high = limits if len(limits) == 2 else (math.nan, math.nan)
    return Solution(y, value, low, high, tuple(others), not inside, readings)


@np.errstate(all="ignore")
def read_back(analysis: Analysis, y: Floats) -> Floats:
    """The x of each of many y, without a range, for a model of one predictor.

    A curve that turns is followed along the branch that spans most of the data. NaN where that never reaches y.
    """
    variable, targets = analysis.design.predictors[0], analysis.design.response.encode(y)
    places, heights = _main_branch(analysis)
    found = np.full(len(y), np.nan)
    if len(places) < 2:
        return found
    for rows in blocks(len(y)):
        stretch = np.searchsorted(heights, targets[rows]).clip(1, len(heights) - 1)
        slopes = (np.diff(heights) / np.diff(places))[stretch - 1]
        x = np.interp(targets[rows], heights, places, left=np.nan, right=np.nan)
        for _ in range(_REFINEMENTS):
            x -= (analysis.fit.predict([x]) - targets[rows]) / slopes
        found[rows] = variable.decode(x)
    return found


@derived
def _main_branch(analysis: Analysis) -> tuple[Floats, Floats]:
    """Points of the fit on the model's scales, in the order in which it rises."""
    variable = analysis.design.predictors[0]
    grid = _grid(variable)
    places = variable.encode(grid)
    heights = analysis.fit.predict([places])
    directions = np.sign(np.diff(heights))
    branches = np.cumsum(np.diff(directions, prepend=directions[0]) != 0)
    is_inside = (grid[1:] >= variable.low) & (grid[1:] <= variable.high)
    steps = np.flatnonzero(branches == np.argmax(np.bincount(branches, is_inside)))
    points, direction = np.append(steps, steps[-1] + 1), directions[steps[0]]
    if not abs(direction) > 0:
        return np.empty(0), np.empty(0)
    points = points if direction > 0 else points[::-1]
    return places[points], heights[points]


def _grid(variable: Variable) -> Floats:
    start, end = variable.encode(np.array([variable.low, variable.high]))
    grid = variable.decode(start + _POSITIONS * ((end - start) or abs(end)))
    return grid[np.isfinite(variable.encode(grid))]


def _without_noise(variable: Variable, x: float) -> float:
    """An answer of zero should not read as 1e-16."""
    is_noise = abs(x) < _ROUNDING * (variable.high - variable.low) and not variable.logged
    return 0.0 if is_noise else x


def _crossing(side: Callable[[Floats], Floats], start: float, end: float) -> float:
    """Where `side` first changes between two points, to the precision of a float."""
    for _ in range(6):
        points = np.linspace(start, end, 513)
        sides = side(points)
        changed = np.flatnonzero(sides != sides[0])
        if not len(changed):
            return float(start)
        start, end = points[changed[0] - 1], points[changed[0]]
    return float(end)
