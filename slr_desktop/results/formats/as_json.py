"""The result of `slr fit --json`. Its names are public."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.findings.finding import Finding
from slr_desktop.analysis.findings.findings import findings
from slr_desktop.analysis.findings.verdict import verdict
from slr_desktop.analysis.improve.suggestion import Suggestion
from slr_desktop.analysis.laboratory import validation
from slr_desktop.analysis.laboratory.chi_squared import chi_squared
from slr_desktop.analysis.laboratory.standards import Standards, standards
from slr_desktop.analysis.laboratory.unknowns import Determination
from slr_desktop.analysis.prediction.calibration import Solution
from slr_desktop.analysis.prediction.cases import Case
from slr_desktop.analysis.prediction.forecast import Forecast
from slr_desktop.analysis.prediction.predict import Predictions, predict_case
from slr_desktop.analysis.prediction.ranges import RangeKind
from slr_desktop.analysis.statistics import checks, estimates
from slr_desktop.analysis.statistics.term_figures import term_tests
from slr_desktop.data.parsing.dates import show_date
from slr_desktop.data.parsing.notation import Kind
from slr_desktop.model.checking.metrics import Metrics
from slr_desktop.model.descent_path import Descent
from slr_desktop.project.filters import filters_in_words
from slr_desktop.project.laboratory.standards import is_calibration
from slr_desktop.results.laboratory.calibration import listed_standards
from slr_desktop.results.wording.equation import equation


def as_json(
    analysis: Analysis,
    case: Case | None,
    solution: Solution | None,
    notices: Sequence[str],
    checked: bool,
    ahead: Forecast | None,
    improved: Suggestion | None,
    unknowns: Sequence[Determination],
) -> str:
    rows, descent = analysis.data.rows, analysis.descent
    design, words = analysis.design, filters_in_words(analysis.project.rows.filters)
    result = {
        "rows": {
            "read": len(rows),
            "used": analysis.train.rows + rows.count(RowSet.TEST) + rows.count(RowSet.WEIGHTLESS),
            "train": analysis.train.rows,
            "test": analysis.test.rows if analysis.test else 0,
            "excluded": rows.count(RowSet.EXCLUDED),
        },
        "filter": {"text": words, "left_out": rows.count(RowSet.FILTERED)} if words else None,
        "equation": equation(analysis),
        "coefficients": [asdict(each) for each in estimates.coefficients(analysis)],
        "terms": [
            {"term": design.term_name(term), "df": test.df, "f": test.f, "p": test.p}
            for term, test in term_tests(analysis).items()
        ],
        "model": asdict(estimates.model_statistics(analysis)) | _chi_squared(analysis),
        "train": _metrics(analysis.train),
        "test": analysis.test and _metrics(analysis.test),
        "descent": descent and _descent(descent),
        "discounted": None if analysis.fitted.shares is None else _discounted_rows(analysis),
        "prediction": case and _prediction(analysis, case),
        "forecast": ahead and _forecast(analysis, ahead),
        "improve": improved and _steps(improved),
        "solution": solution and {"value": solution.value, "low": solution.low, "high": solution.high},
        "unknowns": [_unknown(each) for each in unknowns] or None,
        "calibration": _calibration(analysis) if checked and validation.is_a_plain_line(analysis) else None,
        "checks": _checks(analysis) if checked else None,
        "verdict": {"level": verdict(analysis).level, "text": verdict(analysis).text} if checked else None,
        "findings": [_finding(each) for each in findings(analysis)] if checked else None,
        "notices": list(notices),
    }
    return json.dumps(_strict(result), indent=2, allow_nan=False)


def _descent(descent: Descent) -> dict[str, object]:
    return {"learning_rate": descent.learning_rate, "epochs": descent.epochs_run, "converged": descent.converged}


def _chi_squared(analysis: Analysis) -> dict[str, float]:
    found = chi_squared(analysis)
    return {"chi2": found.total, "reduced_chi2": found.reduced, "chi2_p": found.p} if found else {}


def _calibration(analysis: Analysis) -> dict[str, object]:
    limits, lack_of_fit = validation.limits(analysis), validation.lack_of_fit(analysis)
    return {
        "lod": limits and limits.detection,
        "loq": limits and limits.quantitation,
        "lack_of_fit_p": lack_of_fit and lack_of_fit.p,
        "standards": _standards(standards(analysis)) if is_calibration(analysis.project) else None,
    }


def _standards(found: Standards) -> list[dict[str, float]]:
    columns = {name: getattr(found, name) for name in ("nominal", "readings", "found", "recovery", "cv")}
    columns["in_range"] = found.is_in_range
    return [{name: values[at].item() for name, values in columns.items()} for at in listed_standards(found)]


def _unknown(found: Determination) -> dict[str, object]:
    unknown = found.unknown
    figures = {name: getattr(found, name) for name in ("value", "low", "high", "cv", "flags")}
    return {"name": unknown.name, "readings": unknown.readings, "dilution": unknown.dilution, **figures}


def _prediction(analysis: Analysis, case: Case) -> dict[str, object]:
    shown, textbook = predict_case(analysis, case), predict_case(analysis, case, textbook=True)
    return {**_one_prediction(shown, 0), "textbook": _limits(textbook, 0)}


def _forecast(analysis: Analysis, ahead: Forecast) -> list[dict[str, object]]:
    is_dated = analysis.design.predictors[ahead.timeline.predictor].kind is Kind.DATE
    return [
        {"at": show_date(moment) if is_dated else moment, **_one_prediction(ahead.predictions, row)}
        for row, moment in enumerate(ahead.moments.tolist())
    ]


def _one_prediction(results: Predictions, row: int) -> dict[str, object]:
    return {
        "value": float(results.value[row]),
        **_limits(results, row),
        "extrapolates": bool(results.extrapolates[row]),
        "ranges": RangeKind(results.kinds[row]).name.lower(),
    }


def _limits(results: Predictions, row: int) -> dict[str, float]:
    return {name: float(getattr(results, name)[row]) for name in ("low", "high", "mean_low", "mean_high")}


def _steps(improved: Suggestion) -> dict[str, object]:
    return {
        "steps": [{"text": step.words, "error": step.error} for step in improved.steps],
        "rows_lost": improved.rows_lost,
    }


def _finding(finding: Finding) -> dict[str, object]:
    return {"kind": finding.kind, "text": finding.text, "rows": (finding.rows + 1).tolist()}


def _discounted_rows(analysis: Analysis) -> list[int]:
    rows: list[int] = (checks.train_rows(analysis)[checks.discounted(analysis)] + 1).tolist()
    return rows


def _checks(analysis: Analysis) -> dict[str, object]:
    inflation = zip(analysis.design.column_names[1:], estimates.variance_inflation(analysis), strict=False)
    return {**asdict(checks.checks(analysis)), "vif": dict(inflation)}


def _metrics(metrics: Metrics) -> dict[str, float]:
    return {name: getattr(metrics, name) for name in ("rss", "mse", "rmse", "mae", "r2")}


def _strict(value: object) -> object:
    if isinstance(value, dict):
        return {key: _strict(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_strict(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
