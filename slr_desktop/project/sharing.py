"""How figures and the report are to look. None of it changes the fit."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from enum import StrEnum

from slr_desktop.support.errors import require

_CM_TO_THE_INCH = 2.54
TEXT_POINTS_RANGE, DPI_RANGE = (5, 48), (50, 1200)
AGAINST, SPREAD_OF = _PLOT_NAMES = "{y} against {x}", "Spread of {x}"  # those that hold the name of a column
_MOST_FIGURES = 50


class Unit(StrEnum):
    CM = "cm"
    INCH = "inches"

    @property
    def to_the_inch(self) -> float:
        return _CM_TO_THE_INCH if self is Unit.CM else 1

    @property
    def side_range(self) -> tuple[float, float]:
        return (3.8, 101.6) if self is Unit.CM else (1.5, 40)


@dataclass(frozen=True)
class FigureSize:
    width: float = 16
    height: float = 10
    unit: Unit = Unit.CM
    text_points: float = 10  # lines and markers grow with the text
    dpi: float = 300

    def __post_init__(self) -> None:
        sides = self.unit.side_range
        ranges = [
            (self.width, sides),
            (self.height, sides),
            (self.text_points, TEXT_POINTS_RANGE),
            (self.dpi, DPI_RANGE),
        ]
        require(all(low <= value <= high for value, (low, high) in ranges), "No figure can be drawn at that size.")

    @property
    def inches(self) -> tuple[float, float]:
        return self.width / self.unit.to_the_inch, self.height / self.unit.to_the_inch

    def measured_in(self, unit: Unit) -> FigureSize:
        decimals = 1 if unit is Unit.CM else 2
        width, height = (round(side * unit.to_the_inch, decimals) for side in self.inches)
        return self if unit is self.unit else replace(self, width=width, height=height, unit=unit)


SIZE_PRESETS = {
    "Page": FigureSize(),
    "Column": FigureSize(8.5, 7, text_points=8, dpi=600),
    "Slide": FigureSize(28, 14, text_points=18, dpi=200),
}


@dataclass(frozen=True)
class AxisChoices:
    of: str  # the title that the plot gives it
    label: str | None = None
    low: str = ""  # as typed
    high: str = ""
    is_log: bool | None = None


@dataclass(frozen=True)
class FigureChoices:
    """For one plot, which is known by its name and its axes. None leaves a choice to the plot."""

    plot: str
    x: AxisChoices
    y: AxisChoices
    title: str | None = None
    caption: str | None = None
    flipped: tuple[str, ...] = ()  # the layers that are not as they are by default

    @property
    def identity(self) -> tuple[str, str, str]:
        return self.plot, self.x.of, self.y.of

    @property
    def as_new(self) -> FigureChoices:
        return FigureChoices(self.plot, AxisChoices(self.x.of), AxisChoices(self.y.of))

    def showing(self, layer: str, *, flipped: bool) -> FigureChoices:
        others = set(self.flipped) - {layer}
        return replace(self, flipped=tuple(sorted(others | {layer} if flipped else others)))

    def with_axes_as_plotted(self) -> FigureChoices:
        return replace(self, x=AxisChoices(self.x.of, self.x.label), y=AxisChoices(self.y.of, self.y.label))


class Part(StrEnum):
    """The report's optional sections, in its order. The values are public, on the command line."""

    FINDINGS = "findings"
    PREDICTION = "prediction"
    FORECAST = "forecast"
    CALIBRATION = "calibration"
    STATISTICS = "statistics"
    EFFECTS = "effects"
    TRAIN_TEST = "train-test"
    RESIDUALS = "residuals"
    COMPARED = "compared"
    DESCENT = "descent"
    OWN_LINE = "own-line"
    WORKING = "working"
    METHOD = "method"
    ROWS = "rows"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@dataclass(frozen=True)
class ReportChoices:
    """A section that is neither added nor dropped follows the model."""

    title: str = ""
    author: str = ""
    notes: str = ""
    added: tuple[Part, ...] = ()
    dropped: tuple[Part, ...] = ()
    paper: Paper = Paper.A4

    def with_part(self, part: Part, is_wanted: bool) -> ReportChoices:
        added, dropped = (tuple(each for each in parts if each is not part) for parts in (self.added, self.dropped))
        if is_wanted:
            return replace(self, added=(*added, part), dropped=dropped)
        return replace(self, added=added, dropped=(*dropped, part))


@dataclass(frozen=True)
class Sharing:
    """The size and the grey hold for every figure, so that those of one paper match."""

    size: FigureSize = field(default_factory=FigureSize)
    is_grey: bool = False
    figures: tuple[FigureChoices, ...] = ()
    report: ReportChoices = field(default_factory=ReportChoices)

    @property
    def has_typing(self) -> bool:
        words = [self.report.title, self.report.author, self.report.notes]
        words += [
            text or "" for each in self.figures for text in (each.title, each.caption, each.x.label, each.y.label)
        ]
        return any(words)

    def figure(self, plot: str, x: str, y: str) -> FigureChoices:
        new = FigureChoices(plot, AxisChoices(x), AxisChoices(y))
        return next((each for each in self.figures if each.identity == new.identity), new)

    def with_figure(self, choices: FigureChoices) -> Sharing:
        if choices == self.figure(*choices.identity):
            return self
        figures = [each for each in self.figures if each.identity != choices.identity]
        if choices != choices.as_new:
            figures.append(choices)
        return replace(self, figures=tuple(figures[-_MOST_FIGURES:]))

    def renamed(self, old: str, new: str) -> Sharing:
        titles = dict(zip(_axis_titles(old), _axis_titles(new), strict=True))

        def following(axis: AxisChoices) -> AxisChoices:
            return replace(axis, of=titles.get(axis.of, axis.of))

        def figure_following(figure: FigureChoices) -> FigureChoices:
            x, y = following(figure.x), following(figure.y)
            plots = {form.format(x=figure.x.of, y=figure.y.of): form.format(x=x.of, y=y.of) for form in _PLOT_NAMES}
            return replace(figure, plot=plots.get(figure.plot, figure.plot), x=x, y=y)

        return replace(self, figures=tuple(map(figure_following, self.figures)))

    def without_columns(self, gone: Collection[str]) -> Sharing:
        """A saved project must not give away the name or the range of a deleted column."""
        titles = {title for name in gone for title in _axis_titles(name)}
        return replace(self, figures=tuple(each for each in self.figures if titles.isdisjoint([each.x.of, each.y.of])))


def _axis_titles(column: str) -> list[str]:
    forms = ("{}", "{}, adjusted", "actual {}", "predicted {}", "fitted {}", "fitted ln({})")
    return [form.format(column) for form in forms]
