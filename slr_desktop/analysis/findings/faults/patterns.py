"""Patterns that more columns would fit. The strongest is named and fitted, and the rest are judged without it."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis.findings.faults.evidence import CHANCE, Evidence, chance_of_gain
from slr_desktop.analysis.findings.faults.fault import Fault
from slr_desktop.analysis.findings.faults.spread import fan_in
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.model.checking.influence import FULL_LEVERAGE
from slr_desktop.model.checking.projection import Projection
from slr_desktop.model.checking.residual_patterns import neighbour_correlation, without_bias
from slr_desktop.support.arrays import Floats
from slr_desktop.support.progress import checkpoint

_MOST_PATTERNS = 3
_LEAST_SHARES = {
    Topic.CURVE: 0.05,
    Topic.ORIGIN: 0.05,
    Topic.CROSS: 0.1,
    Topic.STEP: 0.1,
    Topic.GROUP: 0.1,
    Topic.SEASON: 0.1,
}
_FEWEST_SPARE_ROWS = 2


@dataclass(frozen=True, eq=False)
class Pattern:
    kind: Topic
    columns: Floats  # that would fit it, not yet weighted
    fault: Callable[[Projection, float], Fault]  # from the fit without it, and its share of the squared misses
    chosen_among: int = 1  # it is the best of so many that were looked at


@dataclass(frozen=True, eq=False)
class Account:
    """One way to explain the misses."""

    faults: list[Fault]
    fit: Projection  # with the columns of every pattern found


def account_for(evidence: Evidence, fit: Projection, patterns: Sequence[Pattern]) -> Account:
    faults: list[Fault] = []
    remaining, total = list(patterns), evidence.fit.rss
    while len(faults) < _MOST_PATTERNS and (found := _strongest(evidence, fit, remaining)):
        pattern, wider = found
        faults.append(pattern.fault(fit, (fit.rss - wider.rss) / total))
        remaining = [each for each in remaining if each.kind is not pattern.kind]
        fit = wider
    return Account(faults, fit)


def cost_of(fit: Projection, rows: int) -> float:
    """The Bayesian information criterion, as if it had fitted this many rows. Lower is better."""
    return rows * math.log(fit.rss / fit.rows) + fit.size * math.log(rows)


def _strongest(evidence: Evidence, fit: Projection, patterns: list[Pattern]) -> tuple[Pattern, Projection] | None:
    costs: dict[Pattern, float] = {}
    rivals = Counter(pattern.kind for pattern in patterns)
    chances = {pattern: CHANCE / rivals[pattern.kind] / pattern.chosen_among for pattern in patterns}
    for pattern in patterns:
        checkpoint()
        wider = fit.widened(evidence.weighted(pattern.columns))
        if wider.freedom < _FEWEST_SPARE_ROWS:
            continue
        matters = 1 - (wider.scatter / fit.scatter) ** 2 >= _LEAST_SHARES[pattern.kind]
        if matters and chance_of_gain(fit, wider) < chances[pattern] and _holds_for_unseen_rows(fit, wider):
            costs[pattern] = cost_of(wider, fit.rows) + 2 * math.log(pattern.chosen_among)
    for pattern in sorted(costs, key=costs.__getitem__):
        wider = fit.widened(evidence.weighted(pattern.columns))  # again, as keeping them all would take much memory
        if _steadied_chance(evidence, fit, wider) < chances[pattern]:
            return pattern, wider
    return None


def _holds_for_unseen_rows(fit: Projection, wider: Projection) -> bool:
    """A pattern that only a row or two make is none."""
    is_judged = fit.kept & (wider.leverages < FULL_LEVERAGE)

    def left_out(each: Projection) -> float:
        return float(np.abs(each.residuals[is_judged] / (1 - each.leverages[is_judged])).sum())

    return left_out(wider) < left_out(fit)


def _steadied_chance(evidence: Evidence, fit: Projection, wider: Projection) -> float:
    """Misses that fan out or come in runs fake patterns, so the test is made again with both taken out."""
    table = np.column_stack([wider.columns, wider.y])
    fan = fan_in(evidence, wider, chance=0.05)
    if fan:
        table /= fan.spreads[:, None]
    correlation, order = 0.0, evidence.kept_in_time_order(fit)
    if len(order) > wider.size + _FEWEST_SPARE_ROWS:
        correlation = without_bias(neighbour_correlation(wider.residuals[order]), len(order), trends=3)
    if correlation * math.sqrt(len(order)) > 1:  # over one standard error
        table = table[order[1:]] - correlation * table[order[:-1]]
    elif fan:
        table = table[fit.kept]
    else:
        return chance_of_gain(fit, wider)
    own = fit.columns.shape[1]
    steadied = Projection.of(table[:, :own], table[:, -1])
    return chance_of_gain(steadied, steadied.widened(table[:, own:-1]))
