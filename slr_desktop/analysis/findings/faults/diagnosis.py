"""Finds the faults of a fit. Each cause is taken out before the next is sought, so that its symptoms go unreported."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.findings.faults import levels, outliers, whole_model
from slr_desktop.analysis.findings.faults.curves import crosses, curves
from slr_desktop.analysis.findings.faults.evidence import CHANCE, Evidence
from slr_desktop.analysis.findings.faults.far_x import far_x, is_a_group, is_an_island
from slr_desktop.analysis.findings.faults.fault import Fault, no_remedies
from slr_desktop.analysis.findings.faults.patterns import Account, account_for, cost_of
from slr_desktop.analysis.findings.faults.reshaping import logs
from slr_desktop.analysis.findings.faults.spread import fan_in, fanning
from slr_desktop.analysis.findings.faults.steps import steps
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.statistics import checks
from slr_desktop.analysis.statistics.serial import runs, time_of
from slr_desktop.model.checking.projection import Projection
from slr_desktop.model.checking.residual_patterns import neighbour_correlation, without_bias
from slr_desktop.support.deferred import special

_LEAST_SERIAL_CORRELATION = 0.3
_FEWEST_SERIAL_ROWS = 10
_FEWEST_SPARE_ROWS = 3
_HIDING_A_RELATION = {Topic.CROSS, Topic.CURVE, Topic.FAR_X, Topic.GROUP, Topic.ORIGIN, Topic.SEASON, Topic.STEP}


@derived
def faults(analysis: Analysis) -> list[Fault]:
    """The worst first."""
    if not analysis.has_residuals_to_check:
        return []
    evidence = Evidence.of(analysis)
    if binary := whole_model.yes_or_no(evidence):
        return [binary]
    found = []
    if far := far_x(evidence):
        found.append(far)
        evidence = evidence.without(np.isin(evidence.table_rows, far.rows))
    elif overfit := whole_model.overfit(analysis):
        return [overfit]
    if evidence.fit.freedom >= _FEWEST_SPARE_ROWS:
        others = _in_the_misses(evidence)
        if far:  # while it steers the fit, no other remedy can be judged
            others = [replace(fault, size=fault.size * (1 - far.size), remedies=no_remedies) for fault in others]
        found += others
    found = [fault for fault in found if not _is_discounted(analysis, fault)]
    may_hide_a_relation = any(fault.kind in _HIDING_A_RELATION or fault.size > 0.5 for fault in found)
    if not may_hide_a_relation and (unrelated := whole_model.no_relation(analysis)):
        found.append(unrelated)
    if worse := whole_model.worse_on_test_rows(analysis):
        found.append(worse)
    return sorted(found, key=lambda fault: (not fault.misleads, -fault.size))


def _in_the_misses(evidence: Evidence) -> list[Fault]:
    account = _likeliest_account(evidence)
    found = list(account.faults)
    if not account.fit.kept.all():
        far = outliers.outliers(evidence, account.fit)
        if far and all(fault.kind is not far.kind for fault in found):
            found.append(far)
    if serial := _serial(evidence, account.fit):
        found.append(serial)
    # In runs, the rows are fewer than they seem, and a stretch of large misses is no fan.
    if fan := fan_in(evidence, account.fit, CHANCE**2 if serial else CHANCE):
        found.append(fanning(evidence.analysis, fan))
    return found


def _likeliest_account(evidence: Evidence) -> Account:
    """A few wild rows can pass for a curve, and the ends of a curve or a small group for wild rows."""
    patterns = [
        *levels.groups(evidence),
        *levels.seasons(evidence),
        *curves(evidence),
        *crosses(evidence),
        *steps(evidence),
    ]
    with_all_rows = account_for(evidence, evidence.fit, patterns)
    is_suspect = outliers.suspects(evidence)
    if not is_suspect.any():
        return with_all_rows
    if is_a_group(evidence, is_suspect):
        return account_for(evidence, evidence.fit, [each for each in patterns if each.kind is Topic.GROUP])
    without_suspects = account_for(evidence, evidence.fit.keeping(~is_suspect), patterns)
    only_they_bend = _has_a_curve(with_all_rows) and not _has_a_curve(without_suspects)
    if only_they_bend and is_an_island(evidence, is_suspect):
        return without_suspects
    trimmed = outliers.confirmed(evidence, without_suspects.fit, allowing_a_fan=True)
    rows, aside = len(is_suspect), len(is_suspect) - trimmed.rows
    if not aside:
        return with_all_rows
    if not np.array_equal(trimmed.kept, ~is_suspect):
        without_suspects = account_for(evidence, evidence.fit.keeping(trimmed.kept), patterns)
    cost_of_setting_aside = aside * (2 * math.log(rows / aside) + 4)
    if cost_of(without_suspects.fit, rows) + cost_of_setting_aside < cost_of(with_all_rows.fit, rows):
        return without_suspects
    return with_all_rows


def _has_a_curve(account: Account) -> bool:
    return any(fault.kind is Topic.CURVE for fault in account.faults)


def _serial(evidence: Evidence, fit: Projection) -> Fault | None:
    analysis, time, order = evidence.analysis, time_of(evidence.analysis), evidence.kept_in_time_order(fit)
    if time is None or len(order) < _FEWEST_SERIAL_ROWS:
        return None
    correlation = without_bias(neighbour_correlation(fit.residuals[order]), len(order), trends=2)
    is_unexplained = fit.size == evidence.fit.size
    if evidence.is_a_sample and is_unexplained and (close_up := runs(analysis)):
        correlation = close_up.correlation  # the rows of a sample are no neighbours
    if correlation < max(_LEAST_SERIAL_CORRELATION, -float(special.ndtri(CHANCE)) / math.sqrt(len(order))):
        return None
    text = (
        f"The misses come in runs: in order of {time.name}, a row that lies above the fit tends to be followed by "
        "another. So the rows tell less than their number suggests, and the p-values are too small."
    )
    # Growth by percentages leaves runs about a straight trend.
    remedies = partial(logs, analysis) if time.name in analysis.model.factors else no_remedies
    return Fault(Topic.SERIAL, text, correlation**2 * fit.rss / evidence.fit.rss / 2, remedies)


def _is_discounted(analysis: Analysis, fault: Fault) -> bool:
    """A method that discounts rows has already dealt with them, and said so."""
    if analysis.fitted.shares is None or fault.kind not in (Topic.OUTLIERS, Topic.FAR_X):
        return False
    discounted = checks.train_rows(analysis)[checks.discounted(analysis)]
    return bool(np.isin(fault.rows, discounted).mean() >= 0.5)
