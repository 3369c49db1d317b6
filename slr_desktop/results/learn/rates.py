"""The learning rates that were tried, on one chart and in one table."""

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.learn.trials import tried_runs
from slr_desktop.analysis.remedy import Remedy
from slr_desktop.model.descent_path import Descent, Plan
from slr_desktop.model.methods.ordinary import GradientDescent
from slr_desktop.project.edits.model_changes import set_method
from slr_desktop.project.project import Project
from slr_desktop.results.charts.chart import GROUP_INKS, Chart
from slr_desktop.results.charts.descent_charts import NamedRun, runs_chart
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.wording.sentences import how_it_ended
from slr_desktop.support.formatting import number

TITLE = "Learning rates tried"


def tried_rates(analysis: Analysis) -> list[Chart | ResultTable]:
    """For a report. It is empty unless there are two runs to compare."""
    return [rates_chart(analysis), rates_table(analysis)] if len(tried_runs(analysis)) > 1 else []


def rates_chart(analysis: Analysis, *, log_scale: bool = True) -> Chart:
    runs = tried_runs(analysis)
    named = list(map(NamedRun, _names(runs), GROUP_INKS, runs))
    return runs_chart(TITLE, named, log_scale=log_scale, to_the_end=False)


def rates_table(analysis: Analysis, *, with_actions: bool = False) -> ResultTable:
    runs = tried_runs(analysis)
    header = ["Learning rate", "Outcome", "Epochs", "Loss"]
    rows = [
        [name, how_it_ended(run), number(run.epochs_run), number(run.loss[-1], 3 if run.diverged else 6)]
        for name, run in zip(_names(runs), runs, strict=True)
    ]
    in_use = len(runs) - 1 if analysis.descent else None
    if not with_actions:
        return ResultTable(TITLE, header, rows, text_columns=2, strong_row=in_use)
    actions = {row: _going_back_to(run.plan) for row, run in enumerate(runs) if row != in_use}
    rows = [[*row, ""] for row in rows]
    return ResultTable(TITLE, [*header, ""], rows, text_columns=2, strong_row=in_use, actions=actions)


def _names(runs: list[Descent]) -> list[str]:
    """A rate, and whatever else tells the runs apart."""
    differ_in_scaling = len({run.scaling for run in runs}) > 1
    names: list[str] = []
    for run in runs:
        parts = [number(run.learning_rate) + ("" if run.plan.rate else " (auto)")]
        if differ_in_scaling and not run.scaling:
            parts.append("raw")
        if run.plan.batch_size:
            parts.append(f"batch {run.plan.batch_size:,}")
        if run.plan.start != runs[-1].plan.start:
            parts.append("other start")
        names.append(", ".join(parts))
    return names


def _going_back_to(plan: Plan) -> Remedy:
    def change(project: Project) -> Project:
        return set_method(project, GradientDescent).with_method_options(
            learning_rate=plan.rate,
            epochs=plan.epochs,
            scaling=plan.scaling,
            batch_size=plan.batch_size,
            start=plan.start,
        )

    return Remedy("Use", change)
