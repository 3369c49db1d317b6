"""Groups and seasons that the fit leaves out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.findings.faults.evidence import Evidence
from slr_desktop.analysis.findings.faults.fault import Fault
from slr_desktop.analysis.findings.faults.patterns import Pattern
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.analysis.statistics.serial import time_of
from slr_desktop.analysis.statistics.slopes import is_straight_along
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.model.checking.projection import Projection
from slr_desktop.project.edits.model_changes import Lines, add_predictor, group_column, lines_of, set_lines, set_season
from slr_desktop.project.project import Looks, Project
from slr_desktop.project.terms.season import CALENDAR, Period
from slr_desktop.support.arrays import Floats, Ints
from slr_desktop.support.formatting import percent, shortened

_MOST_SLOPED_GROUPS = 12
_FEWEST_NAMED_ROWS = 3
_FEWEST_CYCLES = 1.9
_CYCLES = (4, 7, 12, 24)  # quarters, days, months and hours that are only numbered
_MOST_CHECKED_SLOPES = 5
_EVIDENT_T = 3


def groups(evidence: Evidence) -> Iterator[Pattern]:
    analysis = evidence.analysis
    design = analysis.design
    for name, grouping in evidence.groupings.items():
        yield Pattern(Topic.GROUP, _marks(grouping.codes), partial(_group, evidence, name, grouping.codes))
        if design.measured and len(grouping.levels) <= _MOST_SLOPED_GROUPS:
            yield _a_line_each(evidence, name, grouping.codes)
    fitted = group_column(analysis.project)
    if fitted and lines_of(analysis.project) is Lines.PARALLEL and design.measured:
        position = design.positions[fitted]
        if len(design.predictors[position].levels) <= _MOST_SLOPED_GROUPS:
            yield _a_line_each(evidence, fitted, evidence.along(position).astype(int))


def seasons(evidence: Evidence) -> Iterator[Pattern]:
    time, moments = time_of(evidence.analysis), evidence.moments
    if time is None or moments is None or np.isnan(moments).any():
        return
    if time.kind is not Kind.DATE:
        yield from _numbered_cycles(evidence, time.name, moments)
        return
    # Quarters come first, so that a quarterly series is not said to have months.
    for period in (Period.QUARTER, Period.MONTH, Period.WEEKDAY, Period.HOUR):
        part, names, stretch = CALENDAR[period]
        if np.ptp(moments) + stretch < _FEWEST_CYCLES * stretch * len(names):
            continue
        codes = part.compute(moments).astype(int)
        if len(np.unique(codes)) > 1:
            yield Pattern(Topic.SEASON, _marks(codes), partial(_season, evidence, time.name, period, codes))


def _numbered_cycles(evidence: Evidence, name: str, moments: Floats) -> Iterator[Pattern]:
    steps = np.diff(np.unique(moments))
    if not len(steps) or evidence.is_a_sample:
        return
    places = np.round((moments - moments.min()) / steps[steps < 1.5 * np.median(steps)].mean())
    for length in _CYCLES:
        if places.max() + 1 >= _FEWEST_CYCLES * length:
            yield Pattern(Topic.SEASON, _marks((places % length).astype(int)), partial(_cycle, name, length))


def _marks(codes: Ints) -> Floats:
    """A column for each level."""
    return np.asarray(codes[:, None] == np.unique(codes), float)


def _a_line_each(evidence: Evidence, name: str, codes: Ints) -> Pattern:
    along = evidence.analysis.design.measured[0]
    x, marks = evidence.along(along), _marks(codes)
    columns = np.hstack([marks, marks * (x - x.mean())[:, None]])
    return Pattern(Topic.GROUP, columns, partial(_differing_slopes, evidence, name, codes))


def _group(evidence: Evidence, name: str, codes: Ints, fit: Projection, share: float) -> Fault:
    analysis, names = evidence.analysis, dict(enumerate(evidence.groupings[name].levels))
    predictors = analysis.model.predictors
    holding = f"at the same {predictors[0]}" if len(predictors) == 1 else "other things equal"
    gap = _widest_gap(evidence, fit, codes, names, "for")
    text = f"{name} matters, and the fit leaves it out" + (f": {holding}, {gap}." if gap else ".")
    if (known := float(np.mean(codes >= 0))) < 0.95:
        text += f" It is known for {percent(known)} of the rows."
    remedies = partial(_with_groups, analysis, name, [Lines.PARALLEL, Lines.EACH])
    return _unless_reversed(Fault(Topic.GROUP, text, share, remedies, name), evidence, fit, codes)


def _differing_slopes(evidence: Evidence, name: str, codes: Ints, fit: Projection, share: float) -> Fault:
    design = evidence.analysis.design
    along = design.predictors[design.measured[0]].name
    remedies = partial(_with_groups, evidence.analysis, name, [Lines.EACH, Lines.PARALLEL])
    share_of_levels = (fit.rss - fit.widened(evidence.weighted(_marks(codes))).rss) / evidence.fit.rss
    if share_of_levels > share / 2:
        fault = _group(evidence, name, codes, fit, share)
        return replace(fault, text=f"{fault.text} The groups' slopes differ too.", remedies=remedies)
    text = f"The groups of {name} have different slopes along {along}, and the fit gives them all the same."
    return _unless_reversed(Fault(Topic.GROUP, text, share, remedies, name), evidence, fit, codes)


def _unless_reversed(fault: Fault, evidence: Evidence, fit: Projection, codes: Ints) -> Fault:
    """Simpson's paradox is the graver news."""
    analysis = evidence.analysis
    design = analysis.design
    if analysis.model.crosses or fault.column in design.positions:
        return fault
    for predictor in design.measured[:_MOST_CHECKED_SLOPES]:
        if not is_straight_along(analysis, predictor):
            continue
        own = design.indexes(design.own_term(predictor))
        others = Projection.of(np.delete(fit.columns, own, axis=1), fit.y, fit.kept)
        overall = _t_of(fit.columns[:, own], others)
        within = _t_of(fit.columns[:, own], others.widened(evidence.weighted(_marks(codes))))
        are_opposed = overall * within < 0
        if are_opposed and abs(overall) > 1 and abs(within) > _EVIDENT_T:
            seems, does = ("rise", "falls") if overall > 0 else ("fall", "rises")
            text = (
                f"{design.response.name} seems to {seems} with {design.predictors[predictor].name} only because the "
                f"groups of {fault.column} are mixed. Within groups it {does} (Simpson's paradox)."
            )
            return replace(fault, text=text, misleads=True)
    return fault


def _t_of(column: Floats, others: Projection) -> float:
    length = float(np.linalg.norm(others.left_of(column)[others.kept]))
    return float(others.effects_of(column)[0]) * length / others.widened(column).scatter


def _with_groups(analysis: Analysis, name: str, choices: list[Lines]) -> Iterator[Remedy]:
    def with_lines(project: Project, lines: Lines) -> Project:
        return set_lines(replace(project, looks=Looks(name)), lines)

    for lines in choices:
        label = f"Add {name}" if lines is Lines.PARALLEL else "Use a line each"
        yield Remedy(label, partial(with_lines, lines=lines))


def _season(evidence: Evidence, name: str, period: Period, codes: Ints, fit: Projection, share: float) -> Fault:
    gap = _widest_gap(evidence, fit, codes, CALENDAR[period].names, period.preposition)
    text = f"There is a season by {period} that the fit leaves out" + (f": {gap}." if gap else ".")
    remedy = Remedy(f"Add a season by {period}", lambda project: set_season(add_predictor(project, name), period))
    return Fault(Topic.SEASON, text, share, lambda: [remedy], str(period))


def _cycle(name: str, length: int, fit: Projection, share: float) -> Fault:
    text = f"The misses repeat every {length} steps of {name}, like a season. With dates in {name}, one can be fitted."
    return Fault(Topic.SEASON, text, share)


def _widest_gap(evidence: Evidence, fit: Projection, codes: Ints, names: Mapping[int, str], word: str) -> str:
    """Between levels that have enough rows to be named, where two have."""
    levels = np.unique(codes).tolist()
    effects = dict(zip(levels, fit.effects_of(evidence.weighted(_marks(codes))).tolist(), strict=True))
    sizes = {level: np.count_nonzero(codes[fit.kept] == level) for level in levels if level in names}
    enough = min(max(_FEWEST_NAMED_ROWS, fit.rows // 100), np.median(list(sizes.values())))
    named = sorted((level for level, size in sizes.items() if size >= enough), key=effects.__getitem__)
    if len(named) < 2:
        return ""
    response, lowest, highest = evidence.analysis.design.response, named[0], named[-1]
    gap = response.describe_gap(effects[highest] - effects[lowest])
    high, low = shortened(names[highest], 40), shortened(names[lowest], 40)
    return f"{response.name} is about {gap} higher {word} {high} than {word} {low}"
