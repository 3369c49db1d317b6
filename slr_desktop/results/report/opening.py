"""What every report opens with: the question, the answer, the verdict and the main figure."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from slr_desktop.analysis.analyse import Analysis, Diverged
from slr_desktop.analysis.findings.verdict import verdict
from slr_desktop.analysis.prediction.cases import typed_case
from slr_desktop.analysis.prediction.forecast import forecast
from slr_desktop.analysis.prediction.profile import profiled
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.laboratory.standards import is_calibration
from slr_desktop.project.sharing import FigureSize, Part
from slr_desktop.results.charts import panels, scene
from slr_desktop.results.charts.chart import Chart
from slr_desktop.results.figures.fit_label import equation_lines
from slr_desktop.results.figures.layers import EQUATION, FORECAST, LONG_EQUATION, PREDICTION, SOLUTION
from slr_desktop.results.figures.plan import Subject, panels_across, plan_figure
from slr_desktop.results.laboratory.calibration import calibration_figures
from slr_desktop.results.report.blocks import TEXT_WIDTH_CM, Passage, Role
from slr_desktop.results.report.brief import Brief, Item, PlannedFigure
from slr_desktop.results.wording import answers
from slr_desktop.results.wording.meaning import meaning
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import listing

_FEW_INPUTS, _MOST_PANELS = 2, 12
_ROOM_FOR_THE_EQUATION = 2  # cm, with the key
_LAYERS = {Part.PREDICTION: PREDICTION, Part.FORECAST: FORECAST, Part.CALIBRATION: SOLUTION}


def usual_title(analysis: Analysis) -> str:
    return f"Regression of {analysis.model.response.column} on {listing(analysis.model.predictors, 4)}"


def summary(brief: Brief) -> list[Item]:
    analysis, model = brief.analysis, brief.analysis.model
    words = filters_in_words(analysis.project.rows.filters)
    among = f", among the rows where {words}" if words else ""
    question = f"How does {model.response.column} depend on {listing(model.predictors)}{among}?"
    if analysis.descent and analysis.descent.diverged:
        return [
            Passage(question, "Question."),
            Passage(f"There is none. {Diverged(analysis, analysis.descent)}", "Answer."),
        ]
    asked = dict(_asked(brief))
    return [
        Passage(" ".join([question, *asked]), "Question."),
        Passage(" ".join([meaning(analysis), *asked.values()]), "Answer."),
        Passage(verdict(analysis).text, "Verdict."),
        *(Passage(line, role=Role.EQUATION) for line in equation_lines(analysis)),
        _main_figure(brief),
    ]


def notes(text: str) -> list[Item]:
    return [Passage(line, role=Role.TYPED) for line in text.splitlines() if line.strip()]


def figure_size(panel_count: int) -> FigureSize:
    if panel_count == 1:
        return FigureSize(TEXT_WIDTH_CM, 7.5, text_points=9)
    rows = math.ceil(panel_count / panels_across(panel_count))
    return FigureSize(TEXT_WIDTH_CM, min(5.6 * rows + 0.8, 14), text_points=8)


def _asked(brief: Brief) -> Iterator[tuple[str, str]]:
    """Each question that was typed, with its answer. One that is half typed is no reason to withhold the report."""
    analysis, level = brief.analysis, brief.analysis.model.level
    if Part.PREDICTION in brief.parts:
        with suppress(Refusal):
            answer = answers.prediction_answer(analysis, typed_case(analysis))
            case = f"at {answer.given}" if len(analysis.design.predictors) <= _FEW_INPUTS else "for one given case"
            question = f"What is {analysis.design.response.name} {case}?"
            subject = f"the predicted {answer.name}"
            yield question, _stated(answer, subject, answers.ONE_CASE, f"{level:g}% range for one case")
    if Part.FORECAST in brief.parts:
        with suppress(Refusal):
            yield from _forecast(analysis)
    if Part.CALIBRATION in brief.parts and is_calibration(analysis.project):
        yield "How well does the calibration hold?", calibration_figures(analysis)
    if Part.CALIBRATION in brief.parts and analysis.project.cases.solve_for.strip():
        with suppress(Refusal):
            source = answers.solved_source(analysis, brief.along)
            answer = answers.solution_answer(analysis, source, answers.typed_solution(analysis, source))
            question = f"What {answer.name} gives {answer.given}?"
            yield question, _stated(answer, answer.name, answers.SOLVED_RANGE, f"{level:g}% range")


def _stated(answer: answers.Answer, subject: str, which_range: str, range_name: str) -> str:
    answer = replace(answer, is_rounded=True)
    limits = f" ({range_name}: {answer.ranges[which_range]})" if which_range in answer.ranges else ""
    return " ".join([f"At {answer.given}, {subject} is {answer.value}{limits}.", *answer.cautions])


def _forecast(analysis: Analysis) -> Iterator[tuple[str, str]]:
    if not (ahead := forecast(analysis)):
        return
    response, found = analysis.design.response, ahead.predictions
    time = analysis.design.predictors[ahead.timeline.predictor]

    def at(step: int) -> str:
        low, high = (response.describe(float(limits[step])) for limits in (found.low, found.high))
        limits = "" if math.isnan(found.low[step]) else f" ({analysis.model.level:g}% range: {low} to {high})"
        moment = time.describe(float(ahead.moments[step]), exactly=True)
        return f"{response.describe(float(found.value[step]))} for {moment}{limits}"

    ends = [at(step) for step in sorted({0, len(ahead.moments) - 1})]
    periods = ahead.timeline.cadence.in_words(len(ahead.moments))
    yield f"What will it be over the next {periods}?", f"The forecast is {listing(ends)}."


def _main_figure(brief: Brief) -> PlannedFigure:
    """As the user has set it up, but at the page's size, and with the marks of what the report answers."""
    analysis, sharing = brief.analysis, brief.analysis.project.sharing
    charts = _main_charts(brief)
    subject = Subject(charts, analysis.project, analysis)
    choices = subject.choices(sharing)
    for part, layer in _LAYERS.items():
        choices = choices.showing(layer.key, flipped=layer.is_usual != (part in brief.parts))
    if len(charts) > 1:  # it would stand just beneath the summary's own
        choices = choices.showing(EQUATION.key, flipped=True).showing(LONG_EQUATION.key, flipped=False)
    size = figure_size(len(charts))
    sharing = replace(sharing, size=replace(size, height=size.height + _ROOM_FOR_THE_EQUATION))
    try:
        plan = plan_figure(subject, sharing.with_figure(choices))
    except Refusal:  # its typed limits no longer suit the rows
        plan = plan_figure(subject, sharing.with_figure(choices.with_axes_as_plotted()))
    title = (choices.title or "").strip().removesuffix(".") or f"The data and the fit: {subject.title}"
    inputs, cut = len(profiled(analysis)), ""
    if len(charts) > 1 and inputs > _MOST_PANELS:
        cut = f"Only the first {_MOST_PANELS} of {inputs:,} predictors have a panel."
    return PlannedFigure(" ".join(filter(None, [f"{title}.", cut, plan.caption])), replace(plan, title="", caption=""))


def _main_charts(brief: Brief) -> list[Chart]:
    analysis = brief.analysis
    chosen = panels.first_plot(analysis) if brief.along is None else brief.along
    alongs = profiled(analysis)[:_MOST_PANELS] if panels.needs_panels(analysis) else [chosen]
    charts = [
        scene.with_scene(scene.base_chart(analysis, along), analysis, scene.Scene(along, solution=along == chosen))
        for along in alongs
    ]
    return panels.on_one_scale(charts, analysis) if len(charts) > 1 else charts
