"""The prediction and the solved x, worded."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.laboratory import validation
from slr_desktop.analysis.laboratory.unknown_list import read_readings
from slr_desktop.analysis.laboratory.unknowns import Flag, flag_of_amount
from slr_desktop.analysis.prediction.batch import answer_columns
from slr_desktop.analysis.prediction.calibration import Solution, mean_reading, solve
from slr_desktop.analysis.prediction.cases import Case, held_case
from slr_desktop.analysis.prediction.predict import Predictions, predict_case
from slr_desktop.analysis.prediction.ranges import RangeKind, learned_ranges
from slr_desktop.data.parsing import values
from slr_desktop.data.table.table import Table
from slr_desktop.project.laboratory.standards import is_calibration
from slr_desktop.project.terms.variable import Variable
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.tables.shown_cells import shown_cell
from slr_desktop.results.wording.glossary import explain
from slr_desktop.support.arrays import code_counts
from slr_desktop.support.formatting import count, listing, number

ONE_CASE, AVERAGE, SOLVED_RANGE = "One case", "Average", "Range"
_MOST_LISTED = 200
_MOST_BEYOND = 2  # predictors that each get a caution
_FEWEST_DIGITS = 3
BASES = {
    RangeKind.TEXTBOOK: "The textbook range.",
    RangeKind.SPREAD: "Range from similar rows' misses.",
    RangeKind.BACKTEST: "Range from backtests.",
}


@dataclass(frozen=True)
class Answer:
    name: str
    variable: Variable
    number: float
    given: str  # the inputs, as they were understood
    limits: Mapping[str, tuple[float, float]]  # by the name of the range
    cautions: list[str]
    kind: RangeKind | None = None  # of the ranges, where that needs saying
    is_rounded: bool = False  # to the digits that its ranges leave any meaning

    @property
    def value(self) -> str:
        if not (self.is_rounded and self.limits):
            return self.variable.describe(self.number)
        low, high = next(iter(self.limits.values()))
        return self.variable.describe_within(self.number, (high - low) / 2, _FEWEST_DIGITS)

    @property
    def ranges(self) -> dict[str, str]:
        write = _rounded_range if self.is_rounded else _range
        return {name: write(self.variable, *ends) for name, ends in self.limits.items()}

    @property
    def consistent_ranges(self) -> dict[str, str]:
        """The range for the average takes the line to be right. Where real rows fall to one side, it is not."""
        ranges = self.ranges
        if self.kind is RangeKind.SPREAD and {ONE_CASE, AVERAGE} <= self.limits.keys():
            (low, high), (mean_low, mean_high) = self.limits[ONE_CASE], self.limits[AVERAGE]
            if mean_low < low or high < mean_high:
                del ranges[AVERAGE]
        return ranges

    @property
    def in_full(self) -> str:
        """As its column writes values, so that it can be pasted beside them."""
        return values.show(self.number, self.variable.notation)

    @property
    def ranges_in_full(self) -> dict[str, str]:
        notation = self.variable.notation
        return {name: " to ".join(values.show(end, notation) for end in ends) for name, ends in self.limits.items()}

    def as_table(self, title: str, level: float) -> ResultTable:
        rows = [[self.name, self.value], *([f"{name}, {level:g}%", text] for name, text in self.ranges.items())]
        return ResultTable(title, ["", f"At {self.given}"], rows, " ".join(filter(None, [self.basis, *self.cautions])))

    @property
    def basis(self) -> str:
        return "" if self.kind is None else BASES[self.kind]


def prediction_answer(analysis: Analysis, case: Case, *, textbook: bool = False) -> Answer:
    response, result = analysis.design.response, predict_case(analysis, case, textbook=textbook)
    limits = {ONE_CASE: (result.low[0], result.high[0]), AVERAGE: (result.mean_low[0], result.mean_high[0])}
    computed = {formula.name for formula in analysis.project.rows.computed}
    given = [
        f"{variable.name} = {variable.describe(value, exactly=variable.name not in computed)}"
        for variable, value in zip(analysis.design.predictors, case.values, strict=False)
    ]
    return Answer(
        name=f"typical (median) {response.name}" if response.logged else response.name,
        variable=response,
        number=float(result.value[0]),
        given=listing(given),
        limits={name: (float(low), float(high)) for name, (low, high) in limits.items() if not math.isnan(low)},
        cautions=_cautions(analysis, case, result),
        kind=None if math.isnan(result.mean_low[0]) else RangeKind(result.kinds[0]),
    )


def _cautions(analysis: Analysis, case: Case, result: Predictions) -> list[str]:
    design, response = analysis.design, analysis.design.response
    pairs = zip(design.predictors, case.values, strict=False)
    outside = [variable for variable, value in pairs if not variable.low <= value <= variable.high]
    cautions = [_beyond(variable) for variable in outside[:_MOST_BEYOND]]
    if result.extrapolates[0] and not outside:
        cautions.append("Beyond the data: each value is within its range, but no fitted row has such a combination.")
    if result.value[0] < 0 <= response.low:
        cautions.append(f"No fitted row has a negative {response.name}, so the fit may not hold here.")
    if analysis.descent and analysis.descent.is_within_a_hair and not analysis.is_finished:
        cautions.append("Gradient descent is within a hair of the best fit. Only that fit has a range.")
    elif not analysis.is_finished:
        cautions.append("Gradient descent has not converged, so this is not the best fit and has no range.")
    elif design.weight and math.isnan(result.low[0]) and not math.isnan(result.mean_low[0]):
        lacking = "uncertainty" if analysis.model.uncertainty else "weight"
        cautions.append(f"The range for one case needs that case's {lacking}.")
    return cautions


def range_caption(name: str, level: float) -> str:
    """For someone who has not met a confidence level."""
    return {ONE_CASE: f"{level:g} in 100", AVERAGE: "Their average"}.get(name, f"{name}, {level:g}%")


def textbook_table(analysis: Analysis, case: Case) -> ResultTable | None:
    answer = prediction_answer(analysis, case, textbook=True)
    if not answer.ranges:
        return None
    return replace(answer.as_table("Textbook ranges", analysis.model.level), note=explain("Textbook"))


def ranges_in_words(analysis: Analysis) -> str:
    """Which kinds this fit gives, for a table of many."""
    if analysis.inference is None:
        return ""
    learned = learned_ranges(analysis)
    follows_the_rows = learned.spread or learned.behind
    words = "Ranges follow the misses of similar rows" if follows_the_rows else "Ranges are the textbook's"
    if learned.ahead is None:
        return f"{words}."
    last = analysis.design.predictors[learned.ahead.predictor].describe(learned.ahead.last, exactly=True)
    return f"{words}, and after {last} come from backtests."


def typed_solution(analysis: Analysis, source: int) -> Solution:
    readings = read_readings(analysis.project.cases.solve_for, analysis.design.response)
    return solve(analysis, held_case(analysis), source, mean_reading(analysis, readings), len(readings))


def solved_source(analysis: Analysis, along: int | None = None) -> int:
    """The predictor to solve for: the one on the plot's axis where that is a number, or else the first that is."""
    measured = analysis.design.measured
    return along if along is not None and along in measured else next(iter(measured), 0)


def solution_answer(analysis: Analysis, source: int, solution: Solution) -> Answer:
    variable, response = analysis.design.predictors[source], analysis.design.response
    cautions = [_beyond(variable)] if solution.extrapolates else []
    if solution.others:
        others = listing([variable.describe(each) for each in solution.others])
        cautions.append(f"The curve has more than one answer: it also gets there at {variable.name} = {others}.")
    bounded = not math.isnan(solution.low)
    if not bounded and analysis.inference is not None:
        cautions.append(f"The slope is too uncertain here to bound {variable.name}.")
    given = f"{response.name} = {response.describe(solution.y, exactly=True)}"
    if solution.readings > 1:
        given = f"{response.name} = {response.describe(solution.y)}, the mean of {solution.readings} readings"
    cautions += _below_a_limit(analysis, solution.value)
    limits = {SOLVED_RANGE: (solution.low, solution.high)} if bounded else {}
    learned = learned_ranges(analysis)
    band_differs = learned.spread or learned.behind or (learned.ahead and solution.high > learned.ahead.last)
    kind = RangeKind.TEXTBOOK if bounded and band_differs else None
    return Answer(variable.name, variable, solution.value, given, limits, cautions, kind)


def _below_a_limit(analysis: Analysis, amount: float) -> list[str]:
    if not is_calibration(analysis.project) or (found := validation.limits(analysis)) is None:
        return []
    wording = {
        Flag.BELOW_DETECTION: f"Below the detection limit of {number(found.detection, 3)}.",
        Flag.BELOW_QUANTITATION: f"Below the quantitation limit of {number(found.quantitation, 3)}.",
    }
    flag = flag_of_amount(analysis, amount)
    return [wording[flag]] if flag in wording else []


def list_table(answered: Table, solved: bool) -> ResultTable:
    first_answer = len(answered.columns) - answer_columns(solved)
    rows = [
        [shown_cell(column, row, is_result=at >= first_answer) for at, column in enumerate(answered.columns)]
        for row in range(min(len(answered), _MOST_LISTED))
    ]
    note = f"The first {_MOST_LISTED} of {len(answered):,}." if len(answered) > _MOST_LISTED else ""
    return ResultTable("The list", answered.names, rows, note, text_columns=0)


def list_summary(answered: Table) -> str:
    """How many rows there are, and how many carry each note."""
    notes = answered.columns[-1].stored
    counts = code_counts(notes.codes, len(notes.texts))
    remarks = [f"{note}: {amount:,}" for note, amount in zip(notes.labels(), counts, strict=True) if amount]
    return "; ".join([count(len(answered), "row"), *remarks]) + "."


def _range(variable: Variable, low: float, high: float) -> str:
    return f"{variable.describe(float(low))} to {variable.describe(float(high))}"


def _rounded_range(variable: Variable, low: float, high: float) -> str:
    """An end near zero keeps two digits of its own, or a price could seem to start at nothing."""
    return " to ".join(variable.describe_within(end, (high - low) / 2, 2) for end in (low, high))


def _beyond(variable: Variable) -> str:
    span = _range(variable, variable.low, variable.high)
    return f"Beyond the data: the fitted rows have {variable.name} from {span}."
