"""A run of descent, step by step: the line among the points, the arithmetic, and the loss by epoch."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.learn.suitability import has_one_number
from slr_desktop.analysis.prediction.predict import fitted_values
from slr_desktop.analysis.statistics.checks import train_rows
from slr_desktop.model.descent_path import Descent, has_a_surface
from slr_desktop.model.descent_steps import Step
from slr_desktop.results.charts.chart import Axis, Box, Chart, Curve, Marker, Overlay, Style, guide, one_group
from slr_desktop.results.charts.descent_charts import losses_on_test_rows
from slr_desktop.results.learn import formulas
from slr_desktop.results.learn.data_chart import data_chart, places_for_the_fit
from slr_desktop.results.learn.formulas import Accent, Formula, Fraction, Run, Sheet, Sigma, Symbol
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.support.arrays import Ints, spread_rows
from slr_desktop.support.formatting import count, listing, number, row_list

_MOST_MOVING_POINTS = 500
_MOST_WORKED = 4  # coefficients
_EPOCHS_LISTED = 100  # one by one, and as many again of the rest
_INTERCEPT = Symbol("b", "0")
_figure, _factor = partial(formulas.figure, digits=6), partial(formulas.factor, digits=6)


class FitFrames:
    """One predictor shows its line. With more, the predictions move towards the actual values."""

    def __init__(self, analysis: Analysis, descent: Descent) -> None:
        self._analysis, self._descent = analysis, descent
        self._has_a_line = has_one_number(analysis.model)
        self._moving = train_rows(analysis)[spread_rows(analysis.fit.rows, _MOST_MOVING_POINTS)]
        self._base = self._with_the_target() if self._has_a_line else self._diagonal()

    def frame(self, record: int) -> Chart:
        analysis, fit = self._analysis, self._descent.fit_at(record)
        if not self._has_a_line:
            predicted = fitted_values(analysis, analysis.data.rows[self._moving].predictors, fit)
            return replace(self._base, points=(replace(self._base.points[0], x=predicted),))
        x = places_for_the_fit(analysis, self._base)
        line = Curve(x, fitted_values(analysis, [x], fit), "line", "fit")
        return self._base.with_overlays(line, *self._batch(record))

    def _batch(self, record: int) -> list[Overlay]:
        step = self._descent.last_steps[record - 1] if record else None
        if step is None or step.rows is None or step.batch > len(step.rows):
            return []
        rows = self._analysis.data.rows[train_rows(self._analysis)[step.rows]]
        return [Marker(x, y, "error", "o", "batch") for x, y in zip(rows.predictors[0], rows.y, strict=True)]

    def _with_the_target(self) -> Chart:
        """The view holds still, and takes in the starting line at zero unless that is far off."""
        chart = data_chart(self._analysis)
        x = places_for_the_fit(self._analysis, chart)
        best = fitted_values(self._analysis, [x], self._descent.target)
        chart = chart.with_overlays(guide(x, best, "least squares", "muted"))
        view = chart.view
        if view is None or chart.y_axis.is_log or max(view.bottom, -view.top) > 2 * (view.top - view.bottom):
            return chart
        return replace(chart, view=replace(view, bottom=min(view.bottom, 0), top=max(view.top, 0)))

    def _diagonal(self) -> Chart:
        y, actual = self._analysis.design.response, self._analysis.data.rows.y[self._moving]
        ends = [min(y.low, 0), max(y.high, 0)]
        points = one_group(actual, actual, Style("", "train"), self._moving)
        axes = Axis(f"predicted {y.name}", y.notation), Axis(f"actual {y.name}", y.notation)
        return Chart("", *axes, Box(*ends, *ends), (points,), (guide(ends, ends, "perfect prediction", "line"),))


def position(descent: Descent, record: int) -> str:
    step, loss = int(descent.steps[record]), number(descent.loss[record], 6)
    if descent.steps_per_epoch == 1:
        return f"Epoch {step:,} of {descent.epochs_run:,}, loss {loss}"
    epoch = max((step - 1) // descent.steps_per_epoch + 1, 1)
    return f"Step {step:,} of {descent.steps[-1]:,}, in epoch {epoch:,}, loss {loss}"


def step_arithmetic(analysis: Analysis, descent: Descent, record: int) -> Sheet:
    """Of the step that led to this record."""
    names = analysis.design.column_names[:_MOST_WORKED]
    first = 0 if analysis.model.intercept else 1
    symbols = [Symbol("b", str(first + index)) for index in range(len(names))]
    key = _key(analysis, descent, symbols, names)
    if not record:
        starts = zip(symbols, descent.weights[0].tolist(), strict=False)
        return ["Descent starts here. Press Step.", *(Formula([[each], [_figure(at)]]) for each, at in starts), key]
    step = descent.last_steps[record - 1]
    gradients, updates = [], []
    for index, symbol in enumerate(symbols):
        gradient, before, after = (float(each[index]) for each in (step.gradient, step.before, step.after))
        derivative = Fraction(["∂", Symbol("L")], ["∂", symbol])
        gradients.append(Formula([[derivative], _gradient(analysis, descent, step, symbol), [_figure(gradient)]]))
        worked = f"{_figure(before)} − {_figure(descent.learning_rate)} × {_factor(gradient)}"
        updates.append(Formula([[symbol], [worked], [_figure(after)]]))
    heading = f"The gradient at step {descent.steps[record]:,}, from {_rows_of(analysis, step)}:"
    return [heading, *gradients, "New value = old value − rate × gradient:", *updates, key]


@dataclass(frozen=True, eq=False)
class EpochTable:
    table: ResultTable
    records: Ints  # of each row


def epoch_table(analysis: Analysis, descent: Descent) -> EpochTable:
    ends = np.flatnonzero(descent.steps % descent.steps_per_epoch == 0)
    early, later = np.split(ends, [_EPOCHS_LISTED + 1])
    thinned = later[np.linspace(0, len(later) - 1, min(len(later), _EPOCHS_LISTED)).astype(int)]
    records = np.concatenate([early, thinned])
    columns = {"Epoch": descent.epochs, "Loss": descent.loss}
    if (test := losses_on_test_rows(analysis)) is not None:
        columns["Test loss"] = test
    if has_a_surface(analysis.fit.basis):
        columns |= {"Intercept": descent.raw[:, 0], "Slope": descent.raw[:, 1]}
    rows = [[number(values[record]) for values in columns.values()] for record in records]
    return EpochTable(ResultTable("Loss by epoch", list(columns), rows, text_columns=0), records)


def _gradient(analysis: Analysis, descent: Descent, step: Step, symbol: Symbol) -> Run:
    miss: Run = ["(", Symbol("y", "i", Accent.HAT), " − ", Symbol("y", "i"), ")"]
    weight = [] if analysis.data.train.weights is None else [Symbol("w", "i")]
    subscript = "i" if has_a_surface(analysis.fit.basis) else f"i{symbol.subscript}"
    column = [] if symbol == _INTERCEPT else [Symbol("z" if descent.scaling else "x", subscript)]
    return [Fraction(["2"], [str(step.batch or analysis.fit.rows)]), Sigma(), *weight, *miss, *column]


def _rows_of(analysis: Analysis, step: Step) -> str:
    if step.rows is None:
        return f"all {count(analysis.fit.rows, 'row')}"
    return row_list(np.sort(train_rows(analysis)[step.rows]).tolist(), step.batch)


def _key(analysis: Analysis, descent: Descent, symbols: list[Symbol], names: list[str]) -> str:
    meanings = [
        f"{symbol} the intercept" if symbol == _INTERCEPT else f"{symbol} for {name}"
        for symbol, name in zip(symbols, names, strict=True)
    ]
    said = [f"L is the loss, {listing(meanings, total=analysis.fit.basis.size)}."]
    if descent.scaling and has_a_surface(analysis.fit.basis):
        intercept, slope = descent.line_of(np.array([0.0, 1.0])).tolist()
        said.append(f"z is ({names[1]} − {_factor(-intercept / slope)}) / {_figure(1 / slope)}.")
    elif descent.scaling:
        said.append("Each z is a standardised column.")
    if analysis.data.train.weights is not None:
        said.append("The weights w average 1.")
    return " ".join(said)
