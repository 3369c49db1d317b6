"""The tables that say whether a fit holds: tests of its residuals, and its error on unseen rows."""

import math

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.findings.faults.diagnosis import faults
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.analysis.statistics import checks, shapes, unseen
from slr_desktop.analysis.statistics.later_rows import own_backtest
from slr_desktop.model.checking.validation import FOLDS
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.wording.sentences import versus_the_mean
from slr_desktop.support.formatting import count, number, p_value


def checks_table(analysis: Analysis) -> ResultTable | None:
    if not analysis.has_residuals_to_check:
        return None
    found = checks.checks(analysis)
    row = [number(found.durbin_watson, 3), p_value(found.breusch_pagan_p), p_value(found.shapiro_p)]
    return ResultTable("Residual tests", ["Durbin-Watson", "Breusch-Pagan p", "Shapiro-Wilk p"], [row], text_columns=0)


def unseen_table(analysis: Analysis) -> ResultTable | None:
    if not analysis.has_residuals_to_check:
        return None
    figures = {}
    if analysis.fitted.is_least_squares:
        figures["Leave-one-out"] = checks.leave_one_out_rmse(analysis)
    if analysis.fit.rows > FOLDS or not figures:  # with a row to each fold, it is leave-one-out again
        figures["10-fold"] = unseen.k_fold_rmse(analysis)
    figures["Always the mean"] = unseen.mean_only_rmse(analysis)
    row = [analysis.design.response.describe_size(value) for value in figures.values()]
    return ResultTable("RMSE on unseen rows", list(figures), [row], versus_the_mean(analysis), text_columns=0)


def _doubt_about(analysis: Analysis, best: shapes.Shape) -> str:
    """Why no finding offers it, though it has the lowest error."""
    current, kinds = shapes.shape_of(analysis.project), {fault.kind for fault in faults(analysis)}
    if best is current or best is shapes.LINE:
        return ""
    if kinds & {Topic.FAR_X, Topic.OUTLIERS}:
        return "Far-off rows sway this comparison, so check those first."
    is_simpler = current is None or best.degree < current.degree
    if kinds <= {Topic.NO_RELATION} and not is_simpler:
        return "The checks find nothing wrong with the shape in use, so another's lead may be luck."
    return ""


def shapes_table(analysis: Analysis) -> ResultTable:
    trials, current = shapes.compare_shapes(analysis), shapes.shape_of(analysis.project)
    best, size = shapes.best_shape(trials), analysis.design.response.describe_size
    doubt = _doubt_about(analysis, best.shape) if best else ""
    is_listed = any(trial.shape is current for trial in trials)
    if best and not is_listed and (own := unseen.typical_miss(analysis)) < best.miss:
        doubt = f"The model in use does better than any of these, at {size(own)}."
    mark_of_best = "lowest" if doubt else "best"
    rows, actions = [], {}
    for index, trial in enumerate(trials):
        verdict = trial.obstacle or (mark_of_best if trial is best else "")
        use = "in use" if trial.shape is current else ""
        rows.append([trial.shape.name, trial.shape.formula, verdict, size(trial.miss), use])
        if trial.shape is not current and not math.isnan(trial.miss):
            actions[index] = Remedy("Use this", trial.shape.applied_to)
    compared = shapes.compared_rows(analysis)
    basis = f"over {'an even sample of ' if compared < analysis.fit.rows else ''}{count(compared, 'fitted row')}"
    rule = "Best is the simplest shape within 2% of the lowest error."
    if own_backtest(analysis):
        basis = "forecasting later rows from earlier ones"
        rule += " Each higher power must gain 15%."
    note = f"In the units of {analysis.design.response.name}, {basis}. {doubt or rule}"
    strong = trials.index(best) if best and not doubt else None
    header = ["Shape", "Form", "", "Typical miss", ""]
    return ResultTable("Shapes compared", header, rows, note, text_columns=3, strong_row=strong, actions=actions)
