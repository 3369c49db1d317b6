"""A jump in the response at one value of a predictor."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from slr_desktop.analysis.findings.faults.evidence import Evidence
from slr_desktop.analysis.findings.faults.fault import Fault
from slr_desktop.analysis.findings.faults.outliers import far_from_the_trend
from slr_desktop.analysis.findings.faults.patterns import Pattern
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.statistics.serial import time_of
from slr_desktop.model.checking.projection import Projection
from slr_desktop.support.arrays import Floats, Mask

_MOST_EXAMINED_PREDICTORS = 3
_FEWEST_ROWS_BEYOND = 3
_FEWEST_VALUES = 8  # among fewer, any bend is a jump
_A_FEW = 0.2  # of the rows


def steps(evidence: Evidence) -> Iterator[Pattern]:
    for predictor in evidence.analysis.design.measured[:_MOST_EXAMINED_PREDICTORS]:
        x = evidence.along(predictor)
        if (places := len(np.unique(x))) < _FEWEST_VALUES:
            continue
        if (is_after := _likeliest_step(evidence, x)).any():
            fault = partial(_step, evidence, predictor, is_after)
            yield Pattern(Topic.STEP, is_after[:, None].astype(float), fault, chosen_among=places)


def _likeliest_step(evidence: Evidence, x: Floats) -> Mask:
    """The rows after the place where a jump would remove most of the squared error."""
    order, fit = np.argsort(x), evidence.fit
    marks = evidence.root_weights[order]
    pulls = np.cumsum(marks * fit.residuals[order])
    whole = np.cumsum(np.square(marks))
    unfitted = whole - np.square(np.cumsum(marks[:, None] * fit.axes[order], axis=0)).sum(axis=1)
    rows_before = np.arange(1, len(x) + 1)
    is_a_place = np.append(np.diff(x[order]) > 0, False) & (unfitted > 1e-9 * whole)
    is_a_place &= np.minimum(rows_before, len(x) - rows_before) >= _FEWEST_ROWS_BEYOND
    if not is_a_place.any():
        return np.zeros(len(x), bool)
    gains = np.square(pulls[is_a_place]) / unfitted[is_a_place]
    return np.asarray(x > x[order][is_a_place][np.argmax(gains)])


def _step(evidence: Evidence, predictor: int, is_after: Mask, fit: Projection, share: float) -> Fault:
    analysis, time = evidence.analysis, time_of(evidence.analysis)
    variable, response = analysis.design.predictors[predictor], analysis.design.response
    jump = float(fit.effects_of(evidence.weighted(is_after[:, None].astype(float)))[0])
    is_time = time is not None and time.name == variable.name
    for is_among, side in ((is_after, jump), (~is_after, -jump)):
        if is_among.mean() <= _A_FEW and not is_time:
            return far_from_the_trend(evidence, np.flatnonzero(is_among), side, share)
    plain = analysis.data.rows.predictors[predictor][evidence.table_rows]
    text = (
        f"{response.name} is about {response.describe_gap(jump)} {'higher' if jump > 0 else 'lower'} "
        f"once {variable.name} reaches {variable.describe(plain[is_after].min())}, "
        "in one step that the fit smooths over. A filter can keep the rows on one side of it."
    )
    return Fault(Topic.STEP, text, share, column=variable.name)
