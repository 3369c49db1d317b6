"""What is worth knowing about a model's terms and rows, though its predictions are not at fault."""

import math
from collections import Counter
from functools import partial

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.findings.faults.diagnosis import faults
from slr_desktop.analysis.findings.faults.evidence import FEW_SPARE_ROWS
from slr_desktop.analysis.findings.finding import Finding, Topic
from slr_desktop.analysis.findings.trying import tried
from slr_desktop.analysis.remedy import Place, Remedy, without_predictor
from slr_desktop.analysis.statistics import checks
from slr_desktop.analysis.statistics.estimates import model_statistics
from slr_desktop.analysis.statistics.groups import chance_of_equal_slopes
from slr_desktop.analysis.statistics.term_figures import term_inflation, term_tests
from slr_desktop.model.basis import Part
from slr_desktop.project.edits.model_changes import Lines, group_column, lines_of, set_lines
from slr_desktop.support.formatting import count, number, p_statement
from slr_desktop.support.progress import checkpoint

_HIGH_VIF = 10
_IDLE_ABOVE = 0.2  # of p
_TOO_FEW_TO_CHECK = 3  # spare rows


def notes(analysis: Analysis) -> list[Finding]:
    kinds = {fault.kind for fault in faults(analysis)}
    if Topic.OVERFIT in kinds:  # which is the cause of all of these
        return []
    found = [_few_rows(analysis), _differing_slopes(analysis), _lone_row(analysis)]
    if kinds.isdisjoint({Topic.FAR_X, Topic.NO_RELATION}):
        found.append(_collinearity(analysis) or _idle_predictor(analysis))
    return list(filter(None, found))


def _if_no_worse(analysis: Analysis, remedy: Remedy) -> Remedy | None:
    return remedy if remedy.change and tried(analysis, remedy.change) else None


def _collinearity(analysis: Analysis) -> Finding | None:
    design, inflation = analysis.design, term_inflation(analysis)
    if not inflation or not design.measured:
        return None
    worst = max(reversed(design.measured), key=lambda each: round(inflation[design.own_term(each)], 6))
    name, factor = design.predictors[worst].name, inflation[design.own_term(worst)]
    if factor < _HIGH_VIF:
        return None
    text = (
        f"{name} moves closely with the other predictors (VIF {number(factor, 3)}), so their "
        "separate effects are hard to tell apart. Predictions are not harmed."
    )
    return Finding(Topic.COLLINEAR, text, _if_no_worse(analysis, without_predictor(name)), is_warning=False)


def _few_rows(analysis: Analysis) -> Finding | None:
    fit = analysis.fit
    if fit.degrees_of_freedom >= max(FEW_SPARE_ROWS, fit.basis.size):
        return None
    text = (
        f"{count(fit.rows, 'row')} for {count(fit.basis.size, 'coefficient')} is few: "
        f"one more could change the fit a lot."
    )
    fit_all = _if_no_worse(analysis, Remedy("Fit all rows", lambda project: project.with_split(percent=0)))
    remedy = fit_all or Remedy("Add rows", opens=Place.DATA)
    is_unproven = fit.degrees_of_freedom < _TOO_FEW_TO_CHECK or model_statistics(analysis).f_p > 0.05
    return Finding(Topic.FEW_ROWS, text, remedy, is_warning=is_unproven)


def _idle_predictor(analysis: Analysis) -> Finding | None:
    design, model = analysis.design, analysis.model
    uses = Counter(name for term in model.terms for name in term.columns)
    alone = [term for term in map(design.own_term, design.measured) if uses[term.columns[0]] == 1]
    if len(design.predictors) < 2 or not alone:
        return None
    tests = term_tests(analysis)
    idle = max(alone, key=lambda term: tests[term].p)
    if not tests[idle].p > _IDLE_ABOVE:
        return None
    name = idle.columns[0]
    text = f"{name} adds nothing evident once the other predictors are known (p = {number(tests[idle].p, 2)})."
    return Finding(Topic.IDLE_PREDICTOR, text, _if_no_worse(analysis, without_predictor(name)), is_warning=False)


def _differing_slopes(analysis: Analysis) -> Finding | None:
    project, group = analysis.project, group_column(analysis.project)
    if group is None or not project.model.numerics or math.isnan(p := chance_of_equal_slopes(analysis)):
        return None
    differ = p < 0.05
    if differ and any(fault.column == group for fault in faults(analysis)):  # which says so already
        return None
    if differ:
        text = f"The slopes differ between the groups of {group} ({p_statement(p)})."
        remedy = Remedy("Use a line each", partial(set_lines, lines=Lines.EACH))
    else:
        text = f"The slopes do not evidently differ between the groups of {group} ({p_statement(p)})."
        remedy = Remedy("Use parallel lines", partial(set_lines, lines=Lines.PARALLEL))
    has_a_line_each = lines_of(project) is Lines.EACH
    needs_a_change = has_a_line_each != differ
    return Finding(Topic.SLOPES, text, _if_no_worse(analysis, remedy) if needs_a_change else None, is_warning=False)


def _lone_row(analysis: Analysis) -> Finding | None:
    design, inputs = analysis.design, analysis.data.train.inputs
    for term in design.slices:
        sources = [part.source for part in design.columns[design.slices[term].start] if part.level is not None]
        if not sources:
            continue
        checkpoint()
        cells = np.zeros(analysis.fit.rows, np.int64)
        for source in sources:
            cells = cells * (int(inputs[source].max()) + 1) + inputs[source].astype(np.int64)
        if len(lone := np.flatnonzero(np.bincount(cells) == 1)):
            index = int(np.argmax(cells == lone[0]))
            category = " and ".join(design.name_of((Part(each, float(inputs[each][index])),)) for each in sources)
            rows = checks.train_rows(analysis)[[index]]
            text = (
                f"Row {rows[0] + 1} is the only one with {category}, so what is said of that group rests on it alone."
            )
            return Finding(Topic.LONE_ROW, text, is_warning=False, rows=rows)
    return None
