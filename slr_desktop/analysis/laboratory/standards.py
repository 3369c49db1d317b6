"""The standards of a calibration, each calculated back from its readings."""

from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.design.chosen_rows import rows_that_pass
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.prediction.calibration import read_back
from slr_desktop.project.edits.changes import excluded_mask
from slr_desktop.project.laboratory.standards import without_fitted_range
from slr_desktop.support.arrays import Floats, Ints, Mask
from slr_desktop.support.progress import checkpoint


@dataclass(frozen=True, eq=False)
class Standards:
    """An entry for each value of the predictor, in rising order."""

    nominal: Floats
    readings: Ints
    mean_reading: Floats
    found: Floats  # the mean of what its readings are calculated back to
    deviation: Floats  # their standard deviation
    is_in_range: Mask

    @property
    def recovery(self) -> Floats:
        """In percent. A blank has none."""
        return 100 * self.found / self._unless_blank(self.nominal)

    @property
    def cv(self) -> Floats:
        """In percent."""
        return 100 * self.deviation / self._unless_blank(np.abs(self.found))

    def _unless_blank(self, values: Floats) -> Floats:
        return np.where((self.nominal == 0) | (values == 0), np.nan, values)


@derived
def rows_out_of_range(analysis: Analysis) -> Ints:
    """Standards that only the fitted range keeps out. They are still shown, to judge that range by."""
    project, rows = analysis.project, analysis.data.rows
    is_out = (rows.sets == int(RowSet.FILTERED)) & ~np.isnan(rows.predictors[0] + rows.y)
    return np.flatnonzero(is_out & rows_that_pass(without_fitted_range(project)) & ~excluded_mask(project))


@derived
def standards(analysis: Analysis) -> Standards:
    rows = analysis.data.rows
    is_in_range, is_standard = rows.in_use(), rows.in_use()
    is_standard[rows_out_of_range(analysis)] = True
    x, y = rows.predictors[0][is_standard], rows.y[is_standard]
    nominal, level, readings = np.unique(x, return_inverse=True, return_counts=True)
    checkpoint()
    back = read_back(analysis, y)
    found = np.bincount(level, back) / readings
    spare = np.where(readings > 1, readings - 1, np.nan)
    deviation = np.sqrt(np.bincount(level, np.square(back - found[level])) / spare)
    in_range = np.bincount(level, is_in_range[is_standard]) > 0
    return Standards(nominal, readings, np.bincount(level, y) / readings, found, deviation, in_range)
