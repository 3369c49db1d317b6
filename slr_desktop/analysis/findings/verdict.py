"""The one sentence that leads the answer: how far off the fit typically is, and whether to rely on it."""

import math
from dataclasses import dataclass
from enum import StrEnum

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.findings.faults.whole_model import could_be_chance, is_no_better_than_the_mean
from slr_desktop.analysis.findings.finding import Finding, Topic
from slr_desktop.analysis.findings.findings import findings
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.statistics import checks, unseen

_ROUGH = 0.5  # of the miss of always guessing the mean
_REASONS = {
    Topic.BINARY: "A yes or a no is not what a line predicts.",
    Topic.CROSS: "It misses how two predictors work together.",
    Topic.CURVE: "It misses a curve.",
    Topic.FANNING: "The misses are much larger at one end.",
    Topic.FAR_X: "Far-off rows steer it.",
    Topic.FEW_ROWS: "There are too few rows to check it.",
    Topic.GROUP: "It mixes groups that differ.",
    Topic.NO_RELATION: "Its trend could be chance.",
    Topic.ORIGIN: "It should not be forced through zero.",
    Topic.OUTLIERS: "Some rows are off by far more.",
    Topic.OVERFIT: "It has more terms than the rows can support.",
    Topic.SEASON: "It misses a season.",
    Topic.SERIAL: "It stays too high or too low for long stretches.",
    Topic.SKEW: "Some rows are off by far more.",
    Topic.STEP: "It misses a sudden step.",
    Topic.TEST_ROWS: "It does far worse on the test rows.",
}
_REASONS_FROM_NOTICES = {
    Topic.CHI_SQUARED: "That is more than the stated uncertainties allow.",
    Topic.STACKED: "Each row counts more than once.",
    Topic.UNCERTAINTY: "Its weights look like uncertainties.",
}
_OF_ONE_ROW = {Topic.FAR_X: "One far-off row steers it.", Topic.OUTLIERS: "One row is off by far more."}
_SPOILING = {Topic.FAR_X, Topic.OUTLIERS, Topic.OVERFIT}  # a fit that may otherwise be good


class Level(StrEnum):
    """The values are public, in the JSON."""

    GOOD = "good"
    CAUTION = "caution"
    POOR = "poor"


_HEADLINES = {Level.GOOD: "A good guide", Level.CAUTION: "Use with care", Level.POOR: "Do not rely on it"}


@dataclass(frozen=True)
class Verdict:
    level: Level
    headline: str
    detail: str

    @classmethod
    def of(cls, level: Level, detail: str) -> "Verdict":
        return cls(level, _HEADLINES[level], detail)

    @property
    def text(self) -> str:
        return f"{self.headline}. {self.detail}"


@derived
def verdict(analysis: Analysis) -> Verdict:
    if not analysis.has_residuals_to_check or math.isnan(unseen.typical_miss(analysis)):
        return _without_misses_to_judge(analysis)
    worst = next((each for each in findings(analysis) if each.is_warning), None)
    miss = _how_far_off(analysis)
    if is_no_better_than_the_mean(analysis):
        reason = "It does no better than always guessing the average."
        if worst and worst.kind in _SPOILING:
            reason = _reason(worst)
        return Verdict.of(Level.POOR, f"{miss}. {reason}")
    own, of_the_mean = unseen.misses_beside_the_mean(analysis)
    is_rough = own > _ROUGH * of_the_mean
    in_words = analysis.design.response.describe_miss
    if is_rough and not unseen.is_judged_by_forecasts(analysis) and in_words(own) != in_words(of_the_mean):
        miss += f", against {in_words(of_the_mean)} for always guessing the average"
    if worst:
        is_poor = worst.is_grave or could_be_chance(analysis)
        return Verdict.of(Level.POOR if is_poor else Level.CAUTION, f"{miss}. {_reason(worst)}")
    for notice in notices(analysis):
        if notice.is_warning and notice.kind in _REASONS_FROM_NOTICES:
            return Verdict.of(Level.CAUTION, f"{miss}. {_REASONS_FROM_NOTICES[notice.kind]}")
    if is_rough:
        return Verdict(Level.GOOD, "Sound, but a rough guide", f"{miss}.")
    return Verdict.of(Level.GOOD, f"{miss}. The checks find nothing wrong.")


def _reason(worst: Finding) -> str:
    return _OF_ONE_ROW[worst.kind] if len(worst.rows) == 1 and worst.kind in _OF_ONE_ROW else _REASONS[worst.kind]


def _how_far_off(analysis: Analysis) -> str:
    in_words = analysis.design.response.describe_miss
    miss = in_words(unseen.typical_miss(analysis))
    if unseen.is_judged_by_forecasts(analysis):
        return f"Its forecasts are typically off by {miss}"
    without_discounted = in_words(unseen.misses_beside_the_mean(analysis).own)
    if (discounted := len(checks.discounted(analysis))) and without_discounted != miss:
        rows = "row" if discounted == 1 else f"{discounted:,} rows"
        return f"Typically off by {miss}. Without the {rows} that it discounts, by {without_discounted}"
    return f"Typically off by {miss}"


def _without_misses_to_judge(analysis: Analysis) -> Verdict:
    response, spare_rows = analysis.design.response, analysis.fit.degrees_of_freedom
    if not analysis.is_finished:
        return Verdict.of(
            Level.POOR, f"The fit is unfinished, and off by {response.describe_miss(analysis.train.mae)}."
        )
    if response.low == response.high:
        return Verdict.of(Level.POOR, f"{response.name} never varies, so there is nothing to predict.")
    if not spare_rows or analysis.has_residuals_to_check:
        return Verdict.of(Level.POOR, "There is no spare row to check it on.")
    if not analysis.is_perfect:
        return Verdict.of(Level.CAUTION, "Most rows lie exactly on it, so they do not show how far off it can be.")
    if analysis.test and analysis.test.mae > 1e-9 * (response.high - response.low):
        miss = response.describe_miss(analysis.test.mae)
        return Verdict.of(Level.CAUTION, f"It is exact on the fitted rows, but off by {miss} on the test rows.")
    return Verdict(Level.GOOD, "An exact fit", "It misses no row.")
