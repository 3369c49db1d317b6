"""What is wrong with a fit, the worst first, each in plain words and with a remedy that has been tried."""

from itertools import islice

from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.findings.faults.diagnosis import faults
from slr_desktop.analysis.findings.faults.fault import Fault
from slr_desktop.analysis.findings.finding import Finding, Topic
from slr_desktop.analysis.findings.notes import notes
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.findings.trying import Outcome, tried
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.analysis.statistics.unseen import left_out_miss, misses_beside_the_mean

_LESSENED = 0.75
_MOST_TRIES = 5
_GRAVE_SHARE = 0.75  # of the squared misses
_LARGE_MISS = 0.25  # against that of always guessing the mean
_DISTORTING = {
    Topic.CROSS,
    Topic.CURVE,
    Topic.FAR_X,
    Topic.ORIGIN,
    Topic.OUTLIERS,
    Topic.OVERFIT,
    Topic.STEP,
    Topic.TEST_ROWS,
}
_OF_A_WRONG_SHAPE = {Topic.CURVE, Topic.FANNING, Topic.OUTLIERS, Topic.SERIAL, Topic.SKEW, Topic.STEP}


@derived
def findings(analysis: Analysis) -> list[Finding]:
    if not analysis.has_residuals_to_check:
        return []
    causes = [
        Finding(fault.kind, fault.text, remedy, is_grave=_is_grave(analysis, fault), rows=fault.rows)
        for fault, remedy in _causes(analysis).items()
    ]
    return [*sorted(causes, key=lambda each: not each.is_grave), *notes(analysis)]


def findings_and_notices(analysis: Analysis) -> list[Finding]:
    """Warnings first. Among them those about the reading lead, since a misread table explains any fault."""
    return sorted([*notices(analysis), *findings(analysis)], key=lambda each: not each.is_warning)


def _causes(analysis: Analysis) -> dict[Fault, Remedy | None]:
    """Of the faults that one change of shape cures, only one is named. And only one shape is offered."""
    remedies: dict[Fault, Remedy | None] = {}
    symptoms: set[Fault] = set()
    offers_a_shape = False
    for fault in faults(analysis):
        if fault in symptoms or fault in remedies:
            continue
        remedy, outcome = _remedy_for(analysis, fault)
        if outcome is None or not _changes_the_shape(outcome):
            remedies[fault] = remedy
            continue
        cured = _cured_along_with(fault, analysis, outcome)
        named = _plainest(fault, cured)
        rivals_another = offers_a_shape and remedies.get(named) is None
        remedies[named] = None if rivals_another else remedy
        if not rivals_another:
            symptoms |= {fault, *cured} - {named}
        remedies.setdefault(fault, None)
        offers_a_shape = True
    return {fault: remedy for fault, remedy in remedies.items() if fault not in symptoms}


def _changes_the_shape(outcome: Outcome) -> bool:
    before, after = outcome.before.model, outcome.after.model
    return before.response != after.response or before.numerics != after.numerics


def _plainest(fault: Fault, cured: set[Fault]) -> Fault:
    """Of faults with one cure, the one that is easiest to see on the plot."""
    for each in cured:
        if each.kind is Topic.CURVE and each.size > fault.size:
            return each
    fans = [each for each in cured if each.kind is Topic.FANNING]
    return fans[0] if fans and fault.kind is Topic.SKEW else fault


def _remedy_for(analysis: Analysis, fault: Fault) -> tuple[Remedy | None, Outcome | None]:
    for remedy in islice(fault.remedies(), _MOST_TRIES):
        if remedy.change is None:
            return remedy, None
        if (outcome := tried(analysis, remedy.change)) and _lessens(fault, outcome):
            return remedy, outcome
    return None, None


def _lessens(fault: Fault, outcome: Outcome) -> bool:
    left = faults(outcome.after)
    new_kinds = {each.kind for each in left} - {each.kind for each in faults(outcome.before)}
    # A cure for a lesser fault must not bring another. That of a greater one may uncover some.
    is_a_lesser_fault = fault.kind is Topic.FANNING
    if Topic.OVERFIT in new_kinds or (new_kinds and is_a_lesser_fault):
        return False
    alike = [each for each in left if each.kind is fault.kind and each.column == fault.column]
    remains = max((each.size for each in alike), default=0)
    # Sizes are shares of the squared misses, which have shrunk too.
    return remains * left_out_miss(outcome.after) ** 2 <= _LESSENED * fault.size * left_out_miss(outcome.before) ** 2


def _cured_along_with(fault: Fault, analysis: Analysis, outcome: Outcome) -> set[Fault]:
    """Growth by percentages shows as a curve, a fan and far rows, and one logarithm cures them all."""
    cured = _OF_A_WRONG_SHAPE - {each.kind for each in faults(outcome.after)}
    return {each for each in faults(analysis) if each is not fault and each.kind in cured}


def _is_grave(analysis: Analysis, fault: Fault) -> bool:
    miss, of_the_mean = misses_beside_the_mean(analysis)
    distorts = fault.kind in _DISTORTING and fault.size > _GRAVE_SHARE
    is_large = fault.kind is Topic.TEST_ROWS or miss > _LARGE_MISS * of_the_mean
    return fault.misleads or fault.kind is Topic.NO_RELATION or (distorts and is_large)
