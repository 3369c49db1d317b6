"""The report's optional sections. To add one, give it a `Part`, a function and a line in `PARTS`."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.findings.findings import findings_and_notices
from slr_desktop.analysis.improve.improve import improvement
from slr_desktop.analysis.learn.sketch import Sketch
from slr_desktop.analysis.prediction import batch
from slr_desktop.analysis.prediction.cases import fields, typed_case
from slr_desktop.analysis.prediction.forecast import forecast
from slr_desktop.project.edits.model_changes import group_column
from slr_desktop.project.laboratory.standards import calibrated_column, is_calibration
from slr_desktop.project.sharing import Part, ReportChoices
from slr_desktop.results import sections
from slr_desktop.results.charts import descent_charts, fit_chart, panels, split_charts
from slr_desktop.results.laboratory.calibration import calibration_sections
from slr_desktop.results.laboratory.calibration_chart import calibration_chart
from slr_desktop.results.laboratory.uncertainties import chi_squared_table
from slr_desktop.results.learn import own_line
from slr_desktop.results.learn.rates import tried_rates
from slr_desktop.results.learn.working import has_working, written_working
from slr_desktop.results.report import provenance
from slr_desktop.results.report.blocks import Passage, Role
from slr_desktop.results.report.brief import Brief, Item, Plots, as_plots
from slr_desktop.results.tables import check_tables, compare_tables, statistics_tables
from slr_desktop.results.tables.forecast_table import forecast_table
from slr_desktop.results.wording import answers, sentences
from slr_desktop.results.wording.results_paragraph import results_paragraph
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import without_options

Items = Iterator[Item | None]
Test = Callable[[Analysis], object]
_WITHIN_A_STATISTIC = re.compile(r"(?<=[=<]) | (?=[=<]|CI |\d+\) =)")  # spaces where no line should end
_FEW_ROWS = 30
_ROWS_FOR_A_PATTERN = 10


def _always(_: Analysis) -> bool:
    return True


@dataclass(frozen=True)
class Recipe:
    """The two tests are asked in the window, so they must not visit the rows."""

    heading: str
    items: Callable[[Brief], Iterable[Item | None]]
    applies: Test = _always
    is_usual: Test = _always
    needs_a_fit: bool = True  # a run that diverged has none


def offered_parts(brief: Brief) -> list[Part]:
    analysis = brief.analysis
    has_fit = not (analysis.descent and analysis.descent.diverged)
    parts = [part for part, each in PARTS.items() if (has_fit or not each.needs_a_fit) and each.applies(analysis)]
    return [part for part in parts if part is not Part.OWN_LINE or brief.own_line]


def chosen_parts(brief: Brief, choices: ReportChoices) -> list[Part]:
    kept = [part for part in offered_parts(brief) if part not in choices.dropped]
    return [part for part in kept if part in choices.added or PARTS[part].is_usual(brief.analysis)]


def _findings(brief: Brief) -> Items:
    for finding in findings_and_notices(brief.analysis):
        is_said_elsewhere = finding.kind is Topic.UNUSED_ROWS and Part.METHOD in brief.parts
        if finding.is_warning or not is_said_elsewhere:
            yield Passage(without_options(finding.text), role=Role.BULLET)


def _prediction(brief: Brief) -> Items:
    analysis = brief.analysis
    with suppress(Refusal):  # a half-typed input is no reason to withhold the report
        case = typed_case(analysis)
        yield answers.prediction_answer(analysis, case).as_table("Prediction", analysis.model.level)
        yield from sections.other_ranges(analysis, case)
    if not analysis.project.cases.listed_are_responses:
        yield from _listed(brief, "Predictions for the listed cases")


def _listed(brief: Brief, title: str) -> Items:
    analysis = brief.analysis
    with suppress(Refusal):
        if (listed := batch.answer_list(analysis, answers.solved_source(analysis, brief.along))) is not None:
            yield replace(answers.list_table(listed, analysis.project.cases.listed_are_responses), title=title)


def _forecast(brief: Brief) -> Items:
    with suppress(Refusal):
        if ahead := forecast(brief.analysis):
            yield forecast_table(brief.analysis, ahead)


def _calibration(brief: Brief) -> Items:
    analysis = brief.analysis
    with suppress(Refusal):
        source = answers.solved_source(analysis, brief.along)
        answer = answers.solution_answer(analysis, source, answers.typed_solution(analysis, source))
        yield answer.as_table("Read back from the fit", analysis.model.level)
    if analysis.project.cases.listed_are_responses:
        yield from _listed(brief, "The listed unknowns")
    is_asked_for = Part.CALIBRATION in analysis.project.sharing.report.added
    if is_calibration(analysis.project) or (is_asked_for and calibrated_column(analysis.project)):
        yield from calibration_sections(analysis)
        if analysis.project.cases.unknowns.strip():
            yield Plots("The standards, with the unknowns read off the fit.", [calibration_chart(analysis)])


def _statistics(brief: Brief) -> Items:
    analysis = brief.analysis
    yield Passage(_WITHIN_A_STATISTIC.sub("\u00a0", results_paragraph(analysis)))
    yield statistics_tables.coefficient_table(analysis)
    yield statistics_tables.model_table(analysis)
    yield chi_squared_table(analysis)
    yield statistics_tables.terms_table(analysis)
    yield statistics_tables.metrics_table(analysis)
    yield check_tables.unseen_table(analysis)


def _effects(brief: Brief) -> Items:
    analysis = brief.analysis
    yield statistics_tables.groups_table(analysis)
    yield statistics_tables.effects_table(analysis)
    if panels.needs_panels(analysis):
        caption = f"Actual against predicted {analysis.design.response.name}."
        yield Plots(caption, [fit_chart.actual_against_predicted(analysis)])


def _train_and_test(brief: Brief) -> Items:
    analysis, size = brief.analysis, brief.analysis.design.response.describe_size
    assert analysis.test
    caption = (
        f"The fit on its {analysis.train.rows:,} training rows (RMSE {size(analysis.train.rmse)}), "
        f"and on the {analysis.test.rows:,} test rows that it never saw (RMSE {size(analysis.test.rmse)})."
    )
    yield from as_plots(caption, split_charts.train_and_test(analysis))


def _residuals(brief: Brief) -> Items:
    caption = (
        "The residuals. Where the model holds, they show no curve against the fitted values, follow the line of the "
        "Q-Q plot and keep a level spread, and no row has both a high leverage and a large residual."
    )
    yield from as_plots(caption, sections.residuals(brief.analysis))


def _compared(brief: Brief) -> Items:
    analysis = brief.analysis
    if analysis.project.kept:
        yield compare_tables.kept_table(analysis)
    if analysis.project.search.reached:
        yield from compare_tables.step_tables(analysis, improvement(analysis))
    with suppress(Refusal):  # not every model has other shapes
        yield check_tables.shapes_table(analysis)


def _descent(brief: Brief) -> Items:
    analysis = brief.analysis
    if descent := analysis.descent:
        yield Passage(sentences.descent_outcome(analysis))
        last = len(descent.epochs) - 1
        animations = descent_charts.loss_animation(analysis, descent), descent_charts.path_animation(analysis, descent)
        yield Plots("The loss at each epoch, and the path of the run.", [each.frame(last) for each in animations])
    yield from as_plots("The loss at each of the learning rates that were tried.", tried_rates(analysis))


def _own_line(brief: Brief) -> Items:
    assert brief.own_line
    sketch = Sketch.of(brief.analysis.project, brief.analysis)
    caption = "The line that was drawn by eye, with the square of each of its misses, and the best line."
    yield Plots(caption, [own_line.comparison_chart(sketch, brief.own_line)])
    yield own_line.comparison_table(sketch, brief.own_line)


def _asks_a_prediction(analysis: Analysis) -> bool:
    cases = analysis.project.cases
    has_a_list = cases.listed.strip() and not cases.listed_are_responses
    typed = {name for name, text in cases.inputs.items() if text.strip()}
    return bool(has_a_list or typed & {each.name for each in fields(analysis)})


def _asks_a_solution(analysis: Analysis) -> bool:
    cases = analysis.project.cases
    return bool(cases.solve_for.strip() or (cases.listed.strip() and cases.listed_are_responses))


def _can_calibrate(analysis: Analysis) -> bool:
    return _asks_a_solution(analysis) or calibrated_column(analysis.project) is not None


def _calibrates(analysis: Analysis) -> bool:
    return _asks_a_solution(analysis) or is_calibration(analysis.project)


def _has_effects(analysis: Analysis) -> bool:
    return len(analysis.model.terms) > 1 or group_column(analysis.project) is not None


def _has_runs(analysis: Analysis) -> bool:
    return analysis.descent is not None or len(analysis.project.tried) > 1


def _has_rivals(analysis: Analysis) -> bool:
    return bool(analysis.project.kept or analysis.project.search.reached)


def _suits_working(analysis: Analysis) -> bool:
    is_by_formula = analysis.fitted.is_least_squares and analysis.descent is None
    return is_by_formula and analysis.fit.rows <= _FEW_ROWS and not _calibrates(analysis)


def _suits_rows(analysis: Analysis) -> bool:
    """The working lists them too."""
    return len(analysis.data.rows) <= _FEW_ROWS and not (has_working(analysis) and _suits_working(analysis))


PARTS = {
    Part.FINDINGS: Recipe("Findings", _findings),
    Part.PREDICTION: Recipe("Prediction", _prediction, is_usual=_asks_a_prediction),
    Part.FORECAST: Recipe("Forecast", _forecast, lambda analysis: analysis.project.cases.periods_ahead),
    Part.CALIBRATION: Recipe("Calibration", _calibration, _can_calibrate, _calibrates),
    Part.STATISTICS: Recipe("Results", _statistics),
    Part.EFFECTS: Recipe("Effects", _effects, _has_effects),
    Part.TRAIN_TEST: Recipe("Train and test", _train_and_test, lambda analysis: analysis.test),
    Part.RESIDUALS: Recipe(
        "Residuals",
        _residuals,
        lambda analysis: analysis.has_residuals_to_check,
        lambda analysis: analysis.fit.rows >= _ROWS_FOR_A_PATTERN,
    ),
    Part.COMPARED: Recipe("Models compared", _compared, is_usual=_has_rivals),
    Part.DESCENT: Recipe("Gradient descent", _descent, _has_runs, lambda analysis: analysis.descent, needs_a_fit=False),
    Part.OWN_LINE: Recipe("Own line", _own_line, has_working),
    Part.WORKING: Recipe("Working", lambda brief: written_working(brief.analysis), has_working, _suits_working),
    Part.METHOD: Recipe("Data and method", provenance.method, needs_a_fit=False),
    Part.ROWS: Recipe("Data rows", provenance.rows, is_usual=_suits_rows),
}
