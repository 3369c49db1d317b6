"""How a fit was made, in words."""

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.statistics import checks
from slr_desktop.analysis.statistics.unseen import is_judged_by_forecasts, misses_beside_the_mean
from slr_desktop.model.descent_path import Descent
from slr_desktop.model.methods.ordinary import GradientDescent, LeastSquares
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.project import Project
from slr_desktop.support.formatting import UNDEFINED, count, listing, number

_UNUSED_ROWS = {
    RowSet.SKIPPED: "skipped",
    RowSet.EXCLUDED: "excluded",
    RowSet.WEIGHTLESS: "with a weight of zero",
    RowSet.FILTERED: "filtered out",
}


def fitted_rows(analysis: Analysis) -> str:
    """Which rows were fitted, how, and what became of the others."""
    project, rows, train = analysis.project, analysis.data.rows, analysis.train.rows
    text = f"{analysis.model.method.label} on {'all ' if train == len(rows) else ''}{count(train, 'row')}"
    if words := filters_in_words(project.rows.filters):
        text += f" where {words}"
    text = ", ".join([text, *weighting(analysis)])
    tested, split = analysis.test.rows if analysis.test else 0, project.rows.split
    if project.test_table is not None:
        text += f", tested on {tested:,} from {project.test_table.origin.name}"
    elif tested and split.takes_latest:
        text += f", tested on the latest {tested:,} ({split.percent:g}%)"
    elif tested:
        text += f", tested on {tested:,} ({split.percent:g}%, seed {split.seed})"
    amounts = {name: rows.count(row_set) for row_set, name in _UNUSED_ROWS.items()}
    return "; ".join([text, *(f"{amount:,} {name}" for name, amount in amounts.items() if amount)]) + "."


def descent_outcome(analysis: Analysis) -> str:
    descent, method = analysis.descent, analysis.model.method
    if not (descent and isinstance(method, GradientDescent)):
        return ""
    chosen = "" if method.learning_rate else " (chosen for you)"
    settings = [f"on {'scaled' if descent.scaling else 'raw'} columns"]
    if size := descent.plan.batch_size:
        batches = "one row at a time" if size == 1 else f"in batches of {size:,} rows"
        settings.append(f"{batches} (seed {descent.plan.seed})")
    if start := descent.plan.start:
        intercept, slope = start
        settings.append(f"from intercept {number(intercept)} and slope {number(slope)}")
    return (
        f"{how_it_ended(descent)} after {count(descent.epochs_run, 'epoch')} at a learning rate of "
        f"{number(descent.learning_rate)}{chosen}, {', '.join(settings)}. "
        f"Rates below {'about ' if size else ''}{number(descent.stable_below, 3)} are stable."
    )


def how_it_ended(descent: Descent) -> str:
    if descent.diverged:
        return "Diverged"
    if descent.converged:
        return "Converged"
    return "Within a hair" if descent.is_within_a_hair else "Not converged"


def model_options(analysis: Analysis) -> str:
    model, design = analysis.model, analysis.design
    options = [f"{design.response.label} from {listing([design.term_name(term) for term in model.terms], 20)}"]
    if not model.intercept:
        options.append("through the origin")
    options += weighting(analysis)
    if has_robust_errors(analysis):
        options.append("robust (HC3) errors")
    options += [f"{model.level:g}% confidence", f"seed {analysis.project.rows.split.seed}"]
    return f"Settings: {'; '.join(options)}."


def weighting(analysis: Analysis) -> list[str]:
    phrases = []
    if weights := analysis.model.weights:
        phrases.append(f"weighted by {weights.label}")
    if recency := analysis.design.recency_words:
        phrases.append(f"with {recency}")
    return phrases


def has_robust_errors(analysis: Analysis) -> bool:
    method = analysis.model.method
    return isinstance(method, LeastSquares) and (method.robust_errors or analysis.model.recency is not None)


def versus_the_mean(analysis: Analysis) -> str:
    """By the measure that the verdict goes by."""
    own, of_the_mean = map(analysis.design.response.describe_miss, misses_beside_the_mean(analysis))
    if UNDEFINED in (own, of_the_mean) or analysis.model.recency:
        return ""
    rows = "a left-out row that is not discounted" if len(checks.discounted(analysis)) else "a left-out row"
    text = f"The average miss on {rows} is {own}, against {of_the_mean} for always guessing the mean."
    if is_judged_by_forecasts(analysis):
        text += " These figures are for rows within the series. The verdict's is for forecasts beyond it."
    return text


def table_size(project: Project) -> str:
    table = project.table
    return f"{table.origin.name}: {count(len(table), 'row')}, {count(len(table.columns), 'column')}"
