"""The calibration curve: every standard, the fit across its range, and where the unknowns fall."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.laboratory.standards import rows_out_of_range, standards
from slr_desktop.analysis.laboratory.unknowns import determinations
from slr_desktop.analysis.prediction.cases import typical_case
from slr_desktop.results.charts import fit_chart
from slr_desktop.results.charts.chart import Box, Chart, Marker, Overlay, Style, one_group
from slr_desktop.results.charts.log_axes import with_log_axes
from slr_desktop.results.charts.scene import logged_axes
from slr_desktop.results.laboratory.calibration import listed_standards
from slr_desktop.results.laboratory.uncertainties import error_bars
from slr_desktop.support.arrays import Floats
from slr_desktop.support.errors import Refusal

_MOST_UNKNOWNS_DRAWN = 200


@dataclass(frozen=True, eq=False)
class FittedRange:
    """Its ends are two of the `stops`, by index."""

    stops: Floats
    low: int
    high: int
    rises: bool  # the curve, so that handles can keep clear of it


def fitted_range(analysis: Analysis) -> FittedRange:
    found = standards(analysis)
    listed = listed_standards(found)
    low, high = np.flatnonzero(found.is_in_range[listed])[[0, -1]].tolist()
    readings = found.mean_reading[listed]
    return FittedRange(found.nominal[listed], low, high, rises=bool(readings[high] >= readings[low]))


def calibration_chart(analysis: Analysis) -> Chart:
    chart, marks = _standards_chart(analysis), list[Overlay]()
    with suppress(Refusal):  # their table says what is wrong
        found = [each for each in determinations(analysis)[:_MOST_UNKNOWNS_DRAWN] if math.isfinite(each.measured)]
        marks += [Marker(each.measured, each.reading, "solution", "s", "unknowns") for each in found]
    return chart.with_overlays(*marks)


@derived
def _standards_chart(analysis: Analysis) -> Chart:
    chart, rows = fit_chart.points_along(analysis, 0), analysis.data.rows
    if len(out := rows_out_of_range(analysis)):
        left_out = one_group(rows.predictors[0][out], rows.y[out], Style("outside the range", "excluded"), out)
        chart = replace(chart, points=(*chart.points, left_out), view=Box.enclosing([chart.view, left_out.bounds()]))
    case, x = typical_case(analysis), fit_chart.positions(analysis, 0)
    bands = fit_chart.bands(analysis, 0, case, x, of_a_case=False, of_the_mean=True)
    curves: list[Overlay] = [*error_bars(analysis, 0), *fit_chart.fit_curves(analysis, 0, case, x)]
    chart = replace(chart, view=fit_chart.view_including(chart.view, curves), shows_the_fit=True)
    log_x, log_y = logged_axes(analysis, 0)
    return with_log_axes(chart.with_overlays(*bands, *curves), x=log_x, y=log_y)
