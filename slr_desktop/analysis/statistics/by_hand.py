"""The straight line as it is taught: sums about the means, and the error of any other line."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.model.basis import centre_of
from slr_desktop.support.arrays import Floats
from slr_desktop.support.progress import blocks

_ROUNDING = 1e-13  # of the total squares, which the best line's are a difference from


@dataclass(frozen=True)
class Line:
    slope: float
    intercept: float

    def at(self, x: Floats) -> Floats:
        return self.intercept + self.slope * x


@dataclass(frozen=True)
class Sums:
    """Unweighted, over the fitted rows, with x as the model counts it."""

    rows: int
    mean_x: float
    mean_y: float
    xx: float
    xy: float
    yy: float

    @classmethod
    def of(cls, x: Floats, y: Floats) -> "Sums":
        if not len(x):
            return cls(0, 0, 0, 0, 0, 0)
        mean_x, mean_y = centre_of(x), centre_of(y)
        totals = np.zeros(3)
        for rows in blocks(len(y), 2):
            dx, dy = x[rows] - mean_x, y[rows] - mean_y
            totals += dx @ dx, dx @ dy, dy @ dy
        return cls(len(y), mean_x, mean_y, *totals.tolist())

    @property
    def slope(self) -> float:
        return self.xy / self.xx if self.xx else math.nan

    @property
    def intercept(self) -> float:
        return self.mean_y - self.slope * self.mean_x

    @property
    def best(self) -> Line | None:
        return Line(self.slope, self.intercept) if self.xx else None

    @property
    def best_rss(self) -> float:
        left = self.yy - self.slope * self.xy if self.xx else self.yy
        return left if left > _ROUNDING * self.yy else 0.0

    @property
    def correlation(self) -> float:
        return self.xy / math.sqrt(self.xx) / math.sqrt(self.yy) if self.xx and self.yy else math.nan

    def rss_of(self, line: Line) -> float:
        """At the same cost for any number of rows."""
        for_its_tilt = self.xx * (line.slope - self.slope) ** 2 if self.xx else 0
        for_its_height = self.rows * (line.intercept + line.slope * self.mean_x - self.mean_y) ** 2
        return self.best_rss + for_its_tilt + for_its_height


@derived
def sums(analysis: Analysis) -> Sums:
    return Sums.of(analysis.data.train.inputs[0], analysis.data.train.y)
