"""The tables of a calibration."""

import math

import numpy as np

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.laboratory import validation
from slr_desktop.analysis.laboratory.standards import Standards, standards
from slr_desktop.analysis.laboratory.unknowns import Determination, Flag, determinations
from slr_desktop.analysis.laboratory.validation import DETECTION, QUANTITATION
from slr_desktop.project.laboratory.standards import calibrated_column
from slr_desktop.project.terms.variable import Variable
from slr_desktop.results.tables.result_table import Paragraph, ResultTable
from slr_desktop.results.wording.equation import equation
from slr_desktop.support.arrays import spread_rows
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import UNDEFINED, Figure, count, digits_to_tell_apart, number, p_statement, p_value

MOST_STANDARDS_LISTED = 100
NO_CALIBRATION = "A calibration needs one predictor, which holds the known amount in each standard."
_USUAL_TOLERANCE, _TOLERANCE_AT_THE_LOWEST = 15, 20  # percent
_FLAGS = {
    Flag.NOT_REACHED: "the curve never reaches it",
    Flag.BELOW_DETECTION: "below LOD",
    Flag.BELOW_QUANTITATION: "below LOQ",
    Flag.BELOW_STANDARDS: "below the standards",
    Flag.ABOVE_STANDARDS: "above the standards",
    Flag.TWO_ANSWERS: "has a second answer",
    Flag.SCATTERED: "readings disagree",
}


def calibration_sections(analysis: Analysis) -> list[ResultTable | Paragraph]:
    if calibrated_column(analysis.project) is None:
        return [Paragraph(NO_CALIBRATION)]
    try:
        unknowns: ResultTable | Paragraph | None = unknowns_table(analysis)
    except Refusal as refusal:
        unknowns = Paragraph(str(refusal), "Unknowns")
    return [*filter(None, [unknowns]), standards_table(analysis), _limits(analysis), _lack_of_fit(analysis)]


def calibration_in_brief(analysis: Analysis) -> str:
    return f"{equation(analysis)}\n{calibration_figures(analysis)}"


def calibration_figures(analysis: Analysis) -> str:
    """Those to watch while the fitted range is chosen."""
    found, limits, test = standards(analysis), validation.limits(analysis), validation.lack_of_fit(analysis)
    recovery = found.recovery[found.is_in_range & np.isfinite(found.recovery)]
    said = []
    if len(recovery):
        said.append(f"Recovery {number(round(recovery.min()))}% to {number(round(recovery.max()))}%.")
    if limits:
        said.append(f"LOD {number(limits.detection, 3)}, LOQ {number(limits.quantitation, 3)}.")
    if test:
        said.append(f"{'Lack of fit' if test.is_evident else 'No evident lack of fit'} ({p_statement(test.p)}).")
    return " ".join(said)


def unknowns_table(analysis: Analysis) -> ResultTable | None:
    if not (found := determinations(analysis)):
        return None
    x, y, level = analysis.design.predictors[0], analysis.design.response, f"{analysis.model.level:g}%"
    header = ["Name", "Flag", x.name, f"{level} low", f"{level} high", "Dilution", "n", "Mean reading", "CV %"]
    rows = [
        [
            each.unknown.name,
            _flags_in_words(each),
            *(_amount(x, value) for value in (each.value, each.low, each.high)),
            number(each.unknown.dilution),
            number(len(each.unknown.readings)),
            _amount(y, each.reading),
            number(each.cv, 2),
        ]
        for each in found
    ]
    notes = ["Each range is the textbook's, for the mean of that many readings."]
    if any(each.unknown.dilution != 1 and not each.unknown.problem for each in found):
        notes.append(f"{x.name} is that before dilution. Flags are about the diluted sample, which is what was read.")
    if any(Flag.ABOVE_STANDARDS in each.flags for each in found):
        notes.append("Dilute what is above the standards, and read it again.")
    if any(Flag.SCATTERED in each.flags for each in found):
        notes.append("Where readings disagree, one may be mistyped, or be a dilution that should be written as x10.")
    if len(analysis.design.variables) > 1:
        notes.append("An unknown is taken to be as precise as the standards beside it.")
    return ResultTable("Unknowns", header, rows, " ".join(notes), text_columns=2)


def standards_table(analysis: Analysis) -> ResultTable:
    x, y, found = analysis.design.predictors[0], analysis.design.response, standards(analysis)
    recovery, cv, remarks = found.recovery, found.cv, _remarks(found)
    rows = [
        [
            Figure.of(found.nominal[at], x.describe(float(found.nominal[at]), exactly=True)),
            remarks.get(at, ""),
            _amount(x, found.found[at]),
            _to_a_tenth(recovery[at]),
            number(cv[at], 2),
            number(int(found.readings[at])),
            _amount(y, found.mean_reading[at]),
        ]
        for at in listed_standards(found)
    ]
    note = "Each reading is calculated back through the fit. Recovery is their mean over the known amount."
    if len(rows) < len(found.nominal):
        note += f" These are {len(rows)} of {count(len(found.nominal), 'standard')}."
    header = [x.name, "Flag", "Found", "Recovery %", "CV %", "n", "Mean reading"]
    return ResultTable("Standards", header, rows, note, text_columns=2)


def listed_standards(found: Standards) -> list[int]:
    """All, or else an even sample with the ends of the standards and of the fitted range."""
    ends = [0, len(found.nominal) - 1, *np.flatnonzero(found.is_in_range)[[0, -1]].tolist()]
    return sorted({*spread_rows(len(found.nominal), MOST_STANDARDS_LISTED).tolist(), *ends})


def _remarks(found: Standards) -> dict[int, str]:
    lowest = np.argmax(found.is_in_range & (found.nominal != 0))
    off, remarks = np.abs(found.recovery - 100), {}
    for at in listed_standards(found):
        tolerance = _TOLERANCE_AT_THE_LOWEST if at == lowest else _USUAL_TOLERANCE
        if not found.is_in_range[at]:
            remarks[at] = "outside the fitted range"
        elif off[at] > tolerance:
            remarks[at] = f"off by over {tolerance}%"
    return remarks


def _limits(analysis: Analysis) -> ResultTable | Paragraph:
    if (found := validation.limits(analysis)) is None:
        return Paragraph(
            "Detection and quantitation limits are defined for a straight line with some scatter about it.", "Limits"
        )
    x, scatter = analysis.design.predictors[0], "the residual standard error"
    if not analysis.fitted.is_least_squares:
        scatter = "the robust scale"
    if analysis.data.train.weights is not None:
        scatter += " at the weight of the lowest standard"
    rows = [
        ["Detection limit (LOD)", f"{DETECTION} s / slope", number(found.detection, 3)],
        ["Quantitation limit (LOQ)", f"{QUANTITATION} s / slope", number(found.quantitation, 3)],
    ]
    note = f"As in ICH Q2. s is {scatter}, {number(found.scatter, 4)}, and the slope is {number(found.slope, 4)}."
    header = ["Limit", "Definition", x.name]
    if blanks := validation.limits_from_blanks(analysis):
        header.append("From the blanks")
        for row, limit in zip(rows, (blanks.detection, blanks.quantitation), strict=True):
            row.append(number(limit, 3))
        note += f" From the blanks, s is their standard deviation, {number(blanks.scatter, 4)}. Flags use the first."
    return ResultTable("Limits", header, rows, note, text_columns=2)


def _lack_of_fit(analysis: Analysis) -> ResultTable | Paragraph:
    if (test := validation.lack_of_fit(analysis)) is None:
        needs = "least squares, replicate readings that differ, and more standards than the fit has coefficients"
        return Paragraph(f"A test for lack of fit needs {needs}.", "Lack of fit")
    rows = [
        ["Lack of fit", *_squares(test.df, test.squares), number(test.f, 4), p_value(test.p)],
        ["Pure error", *_squares(test.pure_df, test.pure_squares), UNDEFINED, UNDEFINED],
    ]
    note = f"None is evident: the standards miss the fit by what their replicates explain ({p_statement(test.p)})."
    if test.is_evident:
        note = (
            f"The standards miss the fit by more than their replicates explain ({p_statement(test.p)}). If the "
            "recoveries show a bend, narrow the fitted range or choose a curve. Readings of one preparation also "
            "cause this, as they share its error."
        )
    return ResultTable("Lack of fit", ["Source", "df", "Sum of squares", "Mean square", "F", "p"], rows, note)


def _squares(df: int, squares: float) -> list[str]:
    return [number(df), number(squares), number(squares / df)]


def _amount(variable: Variable, value: float) -> Figure:
    """To about a thousandth of the standards' span, or to three digits if that is finer."""
    step = (variable.high - variable.low) / 1000
    return number(value, min(max(digits_to_tell_apart(value, step), 3), variable.digits - 1))


def _to_a_tenth(value: float) -> Figure:
    return Figure.of(value, UNDEFINED if math.isnan(value) else f"{value:.1f}".replace("-", "−"))


def _flags_in_words(found: Determination) -> str:
    return found.unknown.problem or "; ".join(_FLAGS[flag] for flag in found.flags)
