"""The hand calculation of a straight line: its table of sums, its formulas, and the picture of both."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.learn.suitability import unlike_a_straight_line
from slr_desktop.analysis.statistics.by_hand import Sums, sums
from slr_desktop.analysis.statistics.checks import train_rows
from slr_desktop.results.charts.chart import Band, Chart, Curve, Marker, Overlay, guide
from slr_desktop.results.learn import formulas
from slr_desktop.results.learn.data_chart import data_chart
from slr_desktop.results.learn.formulas import Accent, Formula, Fraction, Sheet, Sigma, Symbol
from slr_desktop.results.tables.result_table import Paragraph, ResultTable
from slr_desktop.results.wording.equation import time_scale
from slr_desktop.support.arrays import Floats, Ints
from slr_desktop.support.formatting import count

MOST_ROWS = 200
_MOST_RECTANGLES = 30
_figure, _factor = partial(formulas.figure, digits=8), partial(formulas.factor, digits=8)
_X, _Y, _N = Symbol("x", "i"), Symbol("y", "i"), Symbol("n")
_MEAN_X, _MEAN_Y = Symbol("x", accent=Accent.BAR), Symbol("y", accent=Accent.BAR)
_XY, _XX, _YY = Symbol("S", "xy"), Symbol("S", "xx"), Symbol("S", "yy")
_INTERCEPT, _SLOPE = Symbol("b", "0"), Symbol("b", "1")


@dataclass(frozen=True, eq=False)
class Working:
    sheet: Sheet
    table: ResultTable
    chart: Chart
    listed: Ints  # the rows of the project's table that the table of sums has
    centre: tuple[float, float]

    def chart_with(self, row: int | None) -> Chart:
        """With the rectangle whose area is that row's product."""
        if row is None:
            return self.chart
        (mean_x, mean_y), points = self.centre, self.chart.points[0]
        x, y = points.x[row], points.y[row]
        across, up = np.array([mean_x, x, x, mean_x, mean_x]), np.array([mean_y, mean_y, y, y, mean_y])
        return self.chart.with_overlays(Curve(across, up, "answer", f"row {row + 1}"))


def has_working(analysis: Analysis) -> bool:
    return not unlike_a_straight_line(analysis.model)


def written_working(analysis: Analysis) -> list[ResultTable | Paragraph]:
    """For a report, in which the sums come before their use."""
    totals = sums(analysis)
    steps = "\n".join(map(str, _sheet(analysis, totals)))
    return [_table(analysis, totals), Paragraph(steps, "From the sums to the line")]


def working(analysis: Analysis) -> Working:
    """Of a straight line."""
    totals = sums(analysis)
    centre = float(analysis.design.predictors[0].decode(np.array(totals.mean_x))), totals.mean_y
    listed = train_rows(analysis)[:MOST_ROWS]
    return Working(_sheet(analysis, totals), _table(analysis, totals), _chart(analysis, centre), listed, centre)


def _table(analysis: Analysis, totals: Sums) -> ResultTable:
    train, rows = analysis.data.train[:MOST_ROWS], []
    for row, x, y in zip(train_rows(analysis), train.inputs[0].tolist(), train.y.tolist(), strict=False):
        dx, dy = x - totals.mean_x, y - totals.mean_y
        rows.append([str(row + 1), *map(_figure, (x, y, dx, dy, dx * dy, dx * dx, dy * dy))])
    sum_x, sum_y = totals.mean_x * totals.rows, totals.mean_y * totals.rows
    rows.append(["Sum", *map(_figure, (sum_x, sum_y, 0, 0, totals.xy, totals.xx, totals.yy))])
    header = ["Row", "x", "y", "x − x̄", "y − ȳ", "(x − x̄)(y − ȳ)", "(x − x̄)²", "(y − ȳ)²"]
    cut = f"The first {MOST_ROWS} of {count(totals.rows, 'fitted row')} are listed. The sums cover them all."
    return ResultTable("The sums", header, rows, cut if totals.rows > MOST_ROWS else "", strong_row=len(rows) - 1)


def _sheet(analysis: Analysis, totals: Sums) -> Sheet:
    variables, rows = (analysis.design.predictors[0], analysis.design.response), [str(totals.rows)]
    x_is, y_is = (time_scale(each) if each.clock else each.name for each in variables)
    xy, xx, yy = ([_figure(each)] for each in (totals.xy, totals.xx, totals.yy))
    dx, dy = ("(", _X, " − ", _MEAN_X, ")"), ("(", _Y, " − ", _MEAN_Y, ")")

    def mean(symbol: Symbol, each: Symbol, value: float) -> Formula:
        total = [_figure(value * totals.rows)]
        return Formula([[symbol], [Fraction([Sigma(), each], [_N])], [Fraction(total, rows)], [_figure(value)]])

    intercept = f"{_figure(totals.mean_y)} − {_factor(totals.slope)} × {_factor(totals.mean_x)}"
    explained = Fraction([f"{_figure(totals.slope)} × {_factor(totals.xy)}"], yy)
    return [
        f"x is {x_is}, and y is {y_is}.",
        mean(_MEAN_X, _X, totals.mean_x),
        mean(_MEAN_Y, _Y, totals.mean_y),
        Formula([[_XY], [Sigma(), *dx, *dy], xy]),
        Formula([[_XX], [Sigma(), *dx, "²"], xx]),
        Formula([[_YY], [Sigma(), *dy, "²"], yy]),
        "The slope, the intercept, and the share that is explained:",
        Formula([[_SLOPE], [Fraction([_XY], [_XX])], [Fraction(xy, xx)], [_figure(totals.slope)]]),
        Formula([[_INTERCEPT], [_MEAN_Y, " − ", _SLOPE, _MEAN_X], [intercept], [_figure(totals.intercept)]]),
        Formula([[Symbol("R"), "²"], [Fraction([_SLOPE, _XY], [_YY])], [explained], [_figure(totals.correlation**2)]]),
        *_other_line(analysis),
    ]


def _other_line(analysis: Analysis) -> list[str]:
    if not analysis.is_finished:
        return ["This is the least-squares line, which gradient descent has not reached yet."]
    if not analysis.fitted.is_least_squares:
        return [f"This is the least-squares line. The other pages show the {analysis.model.method.label.lower()}."]
    return []


def _chart(analysis: Analysis, centre: tuple[float, float]) -> Chart:
    variable, response, totals = analysis.design.predictors[0], analysis.design.response, sums(analysis)
    ends, (mean_x, mean_y) = np.array([variable.low, variable.high]), centre
    overlays: list[Overlay] = [
        guide(ends, [mean_y, mean_y], ink="muted"),
        guide([mean_x, mean_x], [response.low, response.high], ink="muted"),
        Curve(ends, totals.intercept + totals.slope * variable.encode(ends), "line"),
        Marker(mean_x, mean_y, "text", "+", "means"),
    ]
    if totals.rows <= _MOST_RECTANGLES:
        x, y = analysis.data.rows.predictors[0][train_rows(analysis)], analysis.data.train.y
        products = (x - mean_x) * (y - mean_y)
        kinds = [(products > 0, "case_band", "product above 0"), (products < 0, "square", "below 0")]
        overlays += [_rectangles(x[which], y[which], centre, ink, label) for which, ink, label in kinds if which.any()]
    return data_chart(analysis).with_overlays(*overlays)


def _rectangles(x: Floats, y: Floats, centre: tuple[float, float], ink: str, label: str) -> Band:
    across = np.column_stack([x, np.full(len(x), centre[0]), np.full(len(x), np.nan)]).ravel()
    return Band(across, np.full(len(across), centre[1]), np.repeat(y, 3), ink, label)
