"""The next so many periods after the last row in use, with any other predictors held at the typed values."""

from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.prediction.cases import Case, held_case
from slr_desktop.analysis.prediction.predict import Predictions, predict_along
from slr_desktop.analysis.statistics.series import series
from slr_desktop.data.parsing.calendar import YEAR
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.project.guessing.time_column import cadence_in, time_column
from slr_desktop.project.terms.cadence import Cadence
from slr_desktop.support.arrays import Floats
from slr_desktop.support.errors import Refusal, require

_LAST_DATE = (9999 - 1970) * YEAR


@dataclass(frozen=True)
class Timeline:
    predictor: int
    cadence: Cadence


@dataclass(frozen=True, eq=False)
class Forecast:
    timeline: Timeline
    case: Case
    moments: Floats
    predictions: Predictions


@derived
def timeline(analysis: Analysis) -> Timeline | None:
    if (name := time_column(analysis.project)) is None:
        return None
    predictor, rows = analysis.design.positions[name], analysis.data.rows
    if (found := series(analysis)) and not rows.count(RowSet.TEST):
        return Timeline(predictor, found.cadence)
    moments = rows.predictors[predictor][rows.in_use()]
    return Timeline(predictor, cadence_in(analysis.project.full_table[name], moments))


def forecast(analysis: Analysis) -> Forecast | None:
    """None unless the project asks for one."""
    if not (periods := analysis.project.cases.periods_ahead):
        return None
    if (line := timeline(analysis)) is None:
        raise Refusal("A forecast needs time as a predictor: dates, years or period numbers.")
    case, moments = held_case(analysis), line.cadence.following(periods)
    is_dated = analysis.design.predictors[line.predictor].kind is Kind.DATE
    require(not (is_dated and np.max(moments) > _LAST_DATE), "That is past the year 9999. Ask for fewer periods.")
    return Forecast(line, case, moments, predict_along(analysis, case, line.predictor, moments))
