"""The figures by which a calibration is validated: its limits, and its lack of fit."""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.laboratory.standards import rows_out_of_range
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.support.deferred import special

DETECTION, QUANTITATION = 3.3, 10  # standard deviations, as in ICH Q2
_FEWEST_BLANKS = 3


@dataclass(frozen=True)
class Limits:
    """In the predictor's units."""

    scatter: float  # of one reading
    slope: float

    @property
    def detection(self) -> float:
        return DETECTION * self.scatter / abs(self.slope)

    @property
    def quantitation(self) -> float:
        return QUANTITATION * self.scatter / abs(self.slope)


@dataclass(frozen=True)
class LackOfFit:
    """The squared misses, split into those of the standards' means and those of the readings about these."""

    squares: float
    df: int
    pure_squares: float
    pure_df: int

    @property
    def f(self) -> float:
        return (self.squares / self.df) / (self.pure_squares / self.pure_df)

    @property
    def p(self) -> float:
        return float(special.fdtrc(self.df, self.pure_df, self.f))

    @property
    def is_evident(self) -> bool:
        return self.p < 0.05


def is_a_plain_line(analysis: Analysis) -> bool:
    design = analysis.design
    return design.is_straight and design.predictors[0].kind is Kind.NUMBER and not analysis.model.recency


@derived
def limits(analysis: Analysis) -> Limits | None:
    """For a straight line. Under weights the scatter is that at the lowest standard, which is where limits lie."""
    train, slope = analysis.data.train, float(analysis.fit.raw[-1])
    if not is_a_plain_line(analysis) or analysis.inference is None or analysis.is_perfect or not slope:
        return None
    scatter = analysis.inference.scatter
    if train.weights is not None:
        is_lowest = train.inputs[0] == train.inputs[0].min()
        scatter *= math.sqrt(np.mean(1 / train.weights[is_lowest]))
    return Limits(scatter, slope)


@derived
def limits_from_blanks(analysis: Analysis) -> Limits | None:
    """The other way that ICH Q2 allows. Blanks count even where the fitted range leaves them out."""
    rows = analysis.data.rows
    is_read = rows.in_use()
    is_read[rows_out_of_range(analysis)] = True
    blanks = rows.y[is_read & (rows.predictors[0] == 0)]
    if (usual := limits(analysis)) is None or len(blanks) < _FEWEST_BLANKS or not np.ptp(blanks):
        return None
    return Limits(float(blanks.std(ddof=1)), usual.slope)


@derived
def lack_of_fit(analysis: Analysis) -> LackOfFit | None:
    """For least squares on one predictor. None without replicates that differ, or without a standard to spare."""
    train, fit = analysis.data.train, analysis.fit
    x = analysis.data.fitted_rows.predictors[0]
    distinct, level = np.unique(x, return_inverse=True)
    df, pure_df = len(distinct) - fit.basis.size, len(train) - len(distinct)
    if not analysis.fitted.is_least_squares or analysis.is_perfect or min(df, pure_df) < 1:
        return None
    weights = np.ones(len(train)) if train.weights is None else train.weights
    misses, totals = train.y - fit.predict(train.inputs), np.bincount(level, weights)
    mean_misses = np.bincount(level, weights * misses) / totals
    pure_squares = float(weights @ np.square(misses - mean_misses[level]))
    if pure_squares <= 1e-20 * fit.rss:
        return None
    return LackOfFit(float(totals @ np.square(mean_misses)), df, pure_squares, pure_df)
