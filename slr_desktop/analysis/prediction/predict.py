"""Predictions with their ranges, for one typed case or for many."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction.cases import Case, varied
from slr_desktop.analysis.prediction.limits import CaseBlock, case_limits
from slr_desktop.analysis.prediction.ranges import LearnedRanges, learned_ranges, leverages, most_leverage
from slr_desktop.model.fit import Fit
from slr_desktop.support.arrays import Floats, Ints, Mask
from slr_desktop.support.progress import BLOCK_CELLS, blocks, in_parallel


@dataclass(frozen=True, eq=False)
class Predictions:
    """In the response's own units. NaN where a case is incomplete, or the fit has no inference."""

    value: Floats
    low: Floats
    high: Floats
    mean_low: Floats
    mean_high: Floats
    extrapolates: Mask  # in one input, or in their combination
    kinds: Ints  # of RangeKind


def predict_case(analysis: Analysis, case: Case, *, textbook: bool = False) -> Predictions:
    return predict_along(analysis, case, 0, np.array(case.values[:1], float), textbook=textbook)


def predict_along(
    analysis: Analysis, case: Case, predictor: int, values: Floats, *, textbook: bool = False, readings: int = 1
) -> Predictions:
    plain, weight_column = analysis.design.predictors_and_weight(varied(analysis, case, predictor, values))
    return predict(analysis, plain, weight_column, textbook=textbook, readings=readings)


def fitted_values(analysis: Analysis, plain: Sequence[Floats], fit: Fit | None = None) -> Floats:
    inputs = analysis.design.input_values(plain)
    return analysis.design.response.decode(on_model_scale(analysis, inputs, fit or analysis.fit))


def predict(
    analysis: Analysis,
    plain: Sequence[Floats],
    weight_column: Floats | None,
    *,
    textbook: bool = False,
    readings: int = 1,
) -> Predictions:
    """With `textbook`, the ranges are those of R's predict.lm, whatever the model asks for.

    The range for one case is that for the mean of so many `readings` of it.
    """

    def of_rows(rows: slice) -> Predictions:
        weights = None if weight_column is None else weight_column[rows]
        return _predicted(analysis, [values[rows] for values in plain], weights, textbook, readings)

    count = len(plain[0])
    first = of_rows(slice(BLOCK_CELLS))  # it learns the ranges in this thread, where that can be cancelled
    if count <= BLOCK_CELLS:
        return first
    whole = {name: np.empty(count, values.dtype) for name, values in vars(first).items()}

    def fill(rows: slice, some: Predictions) -> None:
        for name, values in vars(some).items():
            whole[name][rows] = values

    fill(slice(BLOCK_CELLS), first)
    later_blocks = islice(blocks(count), 1, None)
    list(in_parallel(lambda rows: fill(rows, of_rows(rows)), later_blocks))
    return Predictions(**whole)


@np.errstate(over="ignore", invalid="ignore")
def _predicted(
    analysis: Analysis, plain: list[Floats], weight_column: Floats | None, textbook: bool, readings: int
) -> Predictions:
    design, inputs = analysis.design, analysis.design.input_values(plain)
    centre = on_model_scale(analysis, inputs, analysis.fit)
    value = design.response.decode(centre)
    is_outside = np.zeros(len(centre), bool)
    for position in design.measured:
        variable = design.predictors[position]
        is_outside |= (plain[position] < variable.low) | (plain[position] > variable.high)
    if not textbook and math.isfinite(most := most_leverage(analysis)):
        is_outside |= leverages(analysis, inputs) > most * (1 + 1e-9)
    if analysis.inference is None:
        unknown = np.full(len(centre), np.nan)
        return Predictions(value, unknown, unknown, unknown, unknown, is_outside, np.zeros(len(centre), np.int8))
    learned = LearnedRanges() if textbook else learned_ranges(analysis)
    weights = design.weights(plain, weight_column, value)
    cases = CaseBlock(plain, list(inputs), centre, readings * (1.0 if weights is None else weights), is_outside)
    limits, kinds = case_limits(analysis, analysis.inference, learned, cases)
    low, high, mean_low, mean_high = map(design.response.decode, limits)
    return Predictions(value, low, high, mean_low, mean_high, is_outside, kinds)


def on_model_scale(analysis: Analysis, inputs: Sequence[Floats], fit: Fit) -> Floats:
    with np.errstate(over="ignore", invalid="ignore"):  # a wild value in one row must not stop the others
        values = fit.predict(inputs)
    for is_unseen in analysis.design.unseen(inputs).values():
        values[is_unseen] = np.nan
    values[np.isinf(values)] = np.nan
    return values
