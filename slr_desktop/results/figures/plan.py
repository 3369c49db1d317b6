"""All that is to be drawn in one figure, as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction.cases import held_case, typed_inputs, value_along, varying
from slr_desktop.analysis.prediction.profile import held_inputs
from slr_desktop.data.parsing.values import read_typed
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.project import Project
from slr_desktop.project.sharing import AxisChoices, FigureChoices, FigureSize, Sharing
from slr_desktop.results.charts.chart import GROUP_INKS, Axis, Band, Box, Chart, Curve, Overlay, Style
from slr_desktop.results.charts.fit_chart import line_groups
from slr_desktop.results.charts.log_axes import with_log_axes
from slr_desktop.results.charts.row_points import GROUP_SYMBOLS
from slr_desktop.results.figures.fit_label import equation_lines, is_equation_short, r_squared_line
from slr_desktop.results.figures.layers import (
    BANDS,
    EQUATION,
    GRID,
    LONG_EQUATION,
    R_SQUARED,
    Layer,
    layers_of,
    showing,
)
from slr_desktop.support.errors import require
from slr_desktop.support.formatting import as_prose, listing, on_paper

_MOST_HELD = 12


@dataclass(frozen=True, eq=False)
class FigurePlan:
    panels: Sequence[Chart]
    size: FigureSize = field(default_factory=FigureSize)
    title: str = ""
    label: Sequence[str] = ()  # the lines of the equation and R²
    caption: str = ""
    limits: dict[str, float] = field(default_factory=dict)  # by the names of a box's edges. They get no margin
    is_grey: bool = False
    has_grid: bool = True

    @property
    def has_one_scale(self) -> bool:
        """Its panels are one for each predictor, and share their key and their y axis."""
        return len(self.panels) > 1 and not any(panel.title for panel in self.panels)


@dataclass(frozen=True, eq=False)
class Subject:
    """What a figure is of: one plot, or several side by side."""

    charts: Sequence[Chart]
    project: Project
    analysis: Analysis | None = None
    zoom: Box | None = None

    @property
    def has_one_panel(self) -> bool:
        return len(self.charts) == 1

    @property
    def title(self) -> str:
        first = self.charts[0]
        if first.name:
            return first.name
        if first.title and not first.on_click:
            return first.title
        response = first.y_axis.title
        if self.analysis and first.shows_the_fit and first.grip:  # and not "price, adjusted"
            response = self.analysis.design.response.name
        against = f"{response} against {listing([chart.x_axis.title for chart in self.charts], 4)}"
        return f"{against} ({first.title})" if first.title else against

    def caption(self, shown: Sequence[Layer]) -> str:
        """Away from the window's chips and boxes, a figure must itself say which rows and which case it is of."""
        first, words = self.charts[0], filters_in_words(self.project.rows.filters)
        sentences = [f"Only rows where {words}." if words else "", first.caption]
        if self.analysis and first.shows_the_fit:
            sentences.append(_held_values(self.analysis, self.charts, shown))
        return " ".join(filter(None, sentences))

    @property
    def layers(self) -> list[Layer]:
        if self.analysis is None or not self.charts[0].shows_the_fit:
            return layers_of(self.charts)
        return [EQUATION if is_equation_short(self.analysis) else LONG_EQUATION, R_SQUARED, *layers_of(self.charts)]

    def choices(self, sharing: Sharing) -> FigureChoices:
        first = self.charts[0]
        return sharing.figure(first.name, first.x_axis.title if self.has_one_panel else "", first.y_axis.title)

    def shown_layers(self, choices: FigureChoices) -> list[Layer]:
        return [layer for layer in self.layers if layer.is_usual != (layer.key in choices.flipped)]


def plan_figure(subject: Subject, sharing: Sharing) -> FigurePlan:
    """It may visit every point, so call it in a worker."""
    choices, analysis = subject.choices(sharing), subject.analysis
    shown = subject.shown_layers(choices)
    panels = []
    for chart in subject.charts:
        # A panel keeps the x label and scale that it has by itself.
        alone = replace(subject, charts=[chart]).choices(sharing)
        panels.append(_panel(showing(chart, shown), subject, replace(choices, x=alone.x), sharing.is_grey))
    if not subject.has_one_panel and subject.charts[0].grip:  # what is left out may have parted their scales
        panels = _with_one_y_axis(panels)
    label: list[str] = []
    if analysis and (EQUATION in shown or LONG_EQUATION in shown):
        label += equation_lines(analysis)
    if analysis and R_SQUARED in shown:
        label += filter(None, [r_squared_line(analysis)])
    return FigurePlan(
        panels,
        sharing.size,
        title=on_paper(subject.title) if choices.title is None else as_prose(choices.title),
        label=list(map(on_paper, label)),
        caption=on_paper(subject.caption(shown)) if choices.caption is None else as_prose(choices.caption),
        limits=_limits(panels[0], subject, choices),
        is_grey=sharing.is_grey,
        has_grid=GRID in shown,
    )


def panels_across(panels: int) -> int:
    if panels == 4:
        return 2
    return min(panels, 3) if panels <= 9 else 4


def usual_label(axis: Axis) -> str:
    """With the unit that the cells had, unless the name has it too."""
    unit = (axis.notation.currency + axis.notation.unit).strip()
    return f"{axis.title} ({unit})" if unit and f"({unit})" not in axis.title else axis.title


def _with_one_y_axis(panels: Sequence[Chart]) -> list[Chart]:
    whole = Box.enclosing(panel.view for panel in panels)
    least = min(panel.y_axis.least_positive for panel in panels)
    return [
        replace(
            panel,
            y_axis=replace(panel.y_axis, least_positive=least),
            view=panel.view and whole and replace(panel.view, bottom=whole.bottom, top=whole.top),
        )
        for panel in panels
    ]


def _held_values(analysis: Analysis, charts: Sequence[Chart], shown: Sequence[Layer]) -> str:
    positions = {each.name: at for at, each in enumerate(varying(analysis))}
    alongs = [positions[chart.x_axis.title] for chart in charts if chart.x_axis.title in positions]
    held = {name: text for along in alongs for name, text in held_inputs(analysis, along).items()}
    case, sentences = held_case(analysis), []
    for name in held.keys() & positions.keys():  # as it was understood, or what stood in for it
        value = value_along(analysis, case, positions[name])
        held[name] = varying(analysis)[positions[name]].describe(value, exactly=True)
    if values := [f"{name} = {held[name]}" for name in typed_inputs(analysis) if name in held]:
        where = "The other predictors are" if len(charts) == 1 else "In each panel, the other predictors are"
        sentences.append(f"{where} held at {listing(values, _MOST_HELD)}, and the points are adjusted to match.")
    found = next(filter(None, (line_groups(analysis, along) for along in alongs)), None)
    if found and found.predictor is not None and any(layer.key in BANDS for layer in shown):
        group = found.variable.describe(case.values[found.predictor])
        sentences.append(f"The bands are for {found.variable.name} = {group}.")
    return " ".join(sentences)


def _panel(chart: Chart, subject: Subject, choices: FigureChoices, is_grey: bool) -> Chart:
    def labelled(axis: Axis, chosen: AxisChoices) -> Axis:
        return replace(axis, title=as_prose(usual_label(axis) if chosen.label is None else chosen.label))

    log_x = chart.x_axis.is_log if choices.x.is_log is None else choices.x.is_log
    log_y = chart.y_axis.is_log if choices.y.is_log is None else choices.y.is_log
    chart = with_log_axes(chart, x=log_x, y=log_y)
    overlays, points = chart.overlays, chart.points
    if chart.shows_the_fit:
        overlays = tuple(_named_for_print(each, subject.project.model.level) for each in overlays)
    if is_grey and points:
        overlays = tuple(map(_with_its_own_entry, overlays))
        points = tuple(replace(each, styles=tuple(map(_without_colour, each.styles))) for each in points)
    return replace(
        chart,
        title="" if subject.has_one_panel else on_paper(chart.name or chart.title),
        x_axis=labelled(chart.x_axis, choices.x),
        y_axis=labelled(chart.y_axis, choices.y),
        points=points,
        grip=None,
        overlays=overlays,
    )


def _named_for_print(overlay: Overlay, level: float) -> Overlay:
    if isinstance(overlay, Band) and overlay.label and overlay.ink in BANDS:
        return replace(overlay, label=f"{level:g}% {BANDS[overlay.ink].lower()}")
    return overlay


def _with_its_own_entry(overlay: Overlay) -> Overlay:
    """So that the key shows the dashes of a group's line, as well as its symbol."""
    if isinstance(overlay, Curve) and overlay.label and overlay.ink in GROUP_INKS:
        return replace(overlay, label=f"{overlay.label} line")
    return overlay


def _without_colour(style: Style | None) -> Style | None:
    """Beside test rows, the groups are told apart by colour alone."""
    if style and style.ink in GROUP_INKS and style.symbol == "o":
        return replace(style, symbol=GROUP_SYMBOLS[GROUP_INKS.index(style.ink)])
    return style


def _limits(panel: Chart, subject: Subject, choices: FigureChoices) -> dict[str, float]:
    first = subject.charts[0]
    has_its_scales = (panel.x_axis.is_log, panel.y_axis.is_log) == (first.x_axis.is_log, first.y_axis.is_log)
    limits = dict(vars(subject.zoom)) if subject.zoom and has_its_scales else {}
    sides = [(panel.x_axis, choices.x, "left", "right"), (panel.y_axis, choices.y, "bottom", "top")]
    for axis, chosen, start, end in sides:
        for edge, text in ((start, chosen.low), (end, chosen.high)):
            if text.strip() and not axis.levels:
                limits[edge] = _read_limit(axis, chosen.of, text)
        if chosen.low.strip() or chosen.high.strip():
            low, high = (limits.get(edge, getattr(panel.whole_view, edge)) for edge in (start, end))
            require(low < high, f"The axis of {chosen.of} must start below where it ends. Change or clear its limits.")
    return limits


def _read_limit(axis: Axis, name: str, text: str) -> float:
    value = read_typed(text, axis.notation, name)
    require(abs(value) < 1e150, f"That limit is too far out for the axis of {name}.")
    require(value > 0 or not axis.is_log, f"The axis of {name} is logarithmic, so its limits must be above 0.")
    return value
