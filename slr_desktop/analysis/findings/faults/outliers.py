"""Rows far from the fit of the others. A robust line finds them, as several can hide each other."""

from contextlib import suppress
from functools import partial

import numpy as np

from slr_desktop.analysis.findings.faults.evidence import CHANCE, FEW_SPARE_ROWS, Evidence
from slr_desktop.analysis.findings.faults.fault import Fault
from slr_desktop.analysis.findings.faults.reshaping import logs
from slr_desktop.analysis.findings.faults.spread import fan_in
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.analysis.statistics.estimates import critical_t
from slr_desktop.model.checking.projection import Projection
from slr_desktop.model.checking.residual_patterns import skewness
from slr_desktop.model.least_squares import RedundantColumn
from slr_desktop.model.methods.bisquare import median_scale
from slr_desktop.model.methods.robust import DISCOUNTED_BEYOND, Robust
from slr_desktop.project.edits.model_changes import set_method
from slr_desktop.project.project import Project
from slr_desktop.support.arrays import Floats, Ints, Mask, spread_rows
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import listing, row_list

_MOST_ROBUST_ROWS, _MOST_ROBUST_COEFFICIENTS = 500, 25
_MOST_OUTLYING = 0.35  # of the rows. More are no exceptions
_LEAST_SHARE, _SPOILING_SHARE = 0.05, 0.4  # of the squared misses
_DETACHED = 2.5  # times as far out as the next row
_MOST_ROUNDS = 5
_MOST_NAMED, _FEWEST_AT_AN_END = 4, 3
_SIDES = {1: "above", -1: "below", 0: "from"}
_USE_THE_ROBUST_LINE = Remedy("Use the robust line", partial(set_method, kind=Robust))


def suspects(evidence: Evidence) -> Mask:
    """The rows that a fit to the bulk cannot account for."""
    sizes = _robust_distances(evidence)
    scale = max(float(median_scale(sizes, evidence.fit.size)), 1e-9 * float(sizes.max()))
    is_far = (sizes > DISCOUNTED_BEYOND * scale) & (sizes > _rounding(evidence))
    too_few_left = evidence.fit.freedom - is_far.sum() < FEW_SPARE_ROWS - 1
    if not is_far.any() or too_few_left or is_far.mean() > _MOST_OUTLYING:
        return np.zeros(len(sizes), bool)
    return ~confirmed(evidence, evidence.fit.keeping(~is_far)).kept


def confirmed(evidence: Evidence, trimmed: Projection, *, allowing_a_fan: bool = False) -> Projection:
    """Takes back each row that the others could have predicted, as Hadi and Simonoff do."""
    rows = len(trimmed.y)
    for _ in range(_MOST_ROUNDS):
        aside = np.flatnonzero(~trimmed.kept)
        sizes = np.abs(_sizes(evidence, trimmed) if allowing_a_fan else trimmed.standardised)[aside]
        order = np.argsort(-sizes)
        # Several far rows vouch for each other, so the second need not be as far out as the first.
        chances = CHANCE * np.sqrt(np.arange(len(aside)) + 1) / rows
        is_beyond = sizes[order] > critical_t(max(trimmed.freedom, 1), chances)
        standing = int(np.flatnonzero(is_beyond).max(initial=-1)) + 1
        if standing == len(aside):
            break
        kept = trimmed.kept.copy()
        kept[aside[order[standing:]]] = True
        trimmed = trimmed.keeping(kept)
    return trimmed


def outliers(evidence: Evidence, trimmed: Projection) -> Fault | None:
    """`trimmed` has them set aside."""
    share = (trimmed.keeping(np.ones(len(trimmed.y), bool)).rss - trimmed.rss) / evidence.fit.rss
    if share < _LEAST_SHARE:
        return None
    sizes = _sizes(evidence, trimmed)
    farthest_first = np.argsort(-np.abs(sizes))
    far = farthest_first[~trimmed.kept[farthest_first]]
    side = np.sign(sizes[far[0]])
    if _is_a_long_tail(side * sizes, trimmed.kept):
        ladder = np.abs(sizes[farthest_first[: len(far) + 1]])
        gaps = np.flatnonzero(ladder[:-1] > _DETACHED * ladder[1:])
        if not len(gaps):
            return _skew(evidence, far[side * sizes[far] > 0], side, share)
        far = farthest_first[: gaps[-1] + 1]
    is_one_sided = np.all(side * sizes[far] > 0)
    return far_from_the_trend(evidence, far, side if is_one_sided else 0, share)


def far_from_the_trend(evidence: Evidence, far: Ints, side: float, share: float) -> Fault:
    """`side` has the sign of their misses, or is zero if they lie on both sides."""
    rows, where = evidence.table_rows[far], _SIDES[np.sign(side)]
    lie, them = ("lies", "it") if len(rows) == 1 else ("lie", "them")
    advice = _at_one_end(evidence, far) or f"Check {them} for mistakes or special cases."
    text = f"{naming(evidence, rows)} {lie} far {where} the trend of the others. {advice}"
    # Dropping rows always flatters a fit, so it is a last resort, for a few that spoil it.
    are_few = len(rows) <= max(_MOST_NAMED, len(evidence.rows) // 10)
    remedies = [_USE_THE_ROBUST_LINE]
    if are_few and share > _SPOILING_SHARE:
        remedies += exclusion(evidence, rows)
    return Fault(Topic.OUTLIERS, text, share, lambda: remedies, rows=np.sort(rows))


def _at_one_end(evidence: Evidence, far: Ints) -> str:
    """Where a detector saturates, every row beyond some point is off, and none of them is a mistake."""
    variable, *others = evidence.analysis.design.predictors
    if others or variable.levels or evidence.is_a_sample or len(far) < _FEWEST_AT_AN_END:
        return ""
    x = evidence.analysis.data.rows.predictors[0][evidence.table_rows]
    theirs, rest = x[far], np.delete(x, far)
    if theirs.min() > rest.max():
        stretch = f"from {variable.describe(float(theirs.min()))} up"
    elif theirs.max() < rest.min():
        stretch = f"up to {variable.describe(float(theirs.max()))}"
    else:
        return ""
    return f"They are all the rows with {variable.name} {stretch}, so the fit may not hold there."


def exclusion(evidence: Evidence, rows: Ints) -> list[Remedy]:
    def change(project: Project) -> Project:
        return project.with_rows(excluded=np.union1d(project.rows.excluded, rows).astype(np.int32))

    if _are_only_some(evidence, rows):
        return []
    return [Remedy(f"Exclude row {rows[0] + 1}" if len(rows) == 1 else "Exclude these rows", change)]


def naming(evidence: Evidence, rows: Ints) -> str:
    """The start of a sentence."""
    named = sorted((rows if len(rows) <= _MOST_NAMED else rows[: _MOST_NAMED - 1]).tolist())
    if _are_only_some(evidence, rows):
        return f"Some rows, such as {listing([str(row + 1) for row in named])},"
    return row_list(named, len(rows), len(named)).capitalize()


def _are_only_some(evidence: Evidence, rows: Ints) -> bool:
    """Whether the rows outside the sample may hold more like them."""
    return evidence.is_a_sample and not np.isin(rows, evidence.table_rows[evidence.is_extreme]).all()


def _skew(evidence: Evidence, far: Ints, side: float, share: float) -> Fault:
    rows = evidence.table_rows[far]
    way, other_way = _SIDES[np.sign(side)], _SIDES[-np.sign(side)]
    text = (
        f"The misses are lopsided: rows lie much farther {way} the fit than {other_way} it, "
        f"most of all {row_list(np.sort(rows[:3]), min(len(rows), 3))}."
    )
    return Fault(Topic.SKEW, text, share / 2, partial(logs, evidence.analysis), rows=np.sort(rows))


def _is_a_long_tail(sizes: Floats, kept: Mask) -> bool:
    """Whether the far rows only carry on a lean that the others have too."""
    is_one_sided = np.mean(sizes[~kept] > 0) > 0.8
    return bool(is_one_sided) and skewness(sizes[kept]) > max(2 * np.sqrt(6 / kept.sum()), 0.3)


def _sizes(evidence: Evidence, fit: Projection) -> Floats:
    """Each miss against those that are usual where it lies."""
    if (fan := fan_in(evidence, fit, chance=0.05)) is None:
        return fit.standardised
    sizes = fit.standardised / fan.spreads
    return np.asarray(sizes / np.sqrt(np.mean(np.square(sizes[fit.kept]))))


def _robust_distances(evidence: Evidence) -> Floats:
    """Each row's distance from a robust line. A wide model has only least squares to go by."""
    analysis, sample = evidence.analysis, evidence.sample
    basis, residuals = analysis.fit.basis, evidence.fit.standardised * evidence.fit.scatter
    if analysis.fitted.shares is not None:
        residuals = (sample.y - analysis.fit.predict(sample.inputs)) * evidence.root_weights
    elif basis.size <= _MOST_ROBUST_COEFFICIENTS:
        with suppress(Refusal, RedundantColumn):
            robust = Robust().fit(basis, sample[spread_rows(len(sample), _MOST_ROBUST_ROWS)]).fit
            residuals = (sample.y - robust.predict(sample.inputs)) * evidence.root_weights
    return np.asarray(np.abs(residuals))


def _rounding(evidence: Evidence) -> Floats:
    """A few of the last digit that the response is given to, on the model's scale. Such a miss is no mistake."""
    y = evidence.analysis.data.rows.y[evidence.table_rows]
    step = next((10.0**-digits for digits in range(7) if np.array_equal(y, y.round(digits))), 0)
    on_model_scale = step / y if evidence.analysis.design.response.logged else step
    return np.asarray(DISCOUNTED_BEYOND * on_model_scale * evidence.root_weights)
