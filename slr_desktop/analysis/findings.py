"""What the residuals say about a fit, in plain words, each with a next step.

A pattern must be both unlikely by chance and large enough to matter. The first keeps warnings rare on
small tables, the second on large ones. To add a finding, write a function and list it in `findings`.
"""

import math
from dataclasses import dataclass

import numpy as np

from slr_desktop.analysis import checks, inference, shapes
from slr_desktop.analysis.analyse import Analysis, derived
from slr_desktop.analysis.changes import choose_columns
from slr_desktop.analysis.guess import is_bookkeeping
from slr_desktop.analysis.notices import Finding
from slr_desktop.analysis.remedy import Remedy, by_settings, without_predictor
from slr_desktop.arrays import Floats, spread_rows
from slr_desktop.data.notation import Kind
from slr_desktop.deferred import special
from slr_desktop.formatting import count, number, percent, row_list
from slr_desktop.model.influence import FULL_LEVERAGE
from slr_desktop.model.residual_patterns import share_explained_by
from slr_desktop.model.sample import Sample
from slr_desktop.progress import blocks

_CHANCE = 0.01
_PATTERN_ROWS = 100_000  # enough to show any pattern that is large enough to matter
_FEW_SPARE_ROWS = 4
_HIGH_VIF = 10


@dataclass(frozen=True, eq=False)
class _Evidence:
    """The fitted rows, or an even sample of very many."""

    rows: np.ndarray
    sample: Sample
    residuals: Floats
    fitted: Floats


@derived
def findings(analysis: Analysis) -> list[Finding]:
    if not analysis.has_residuals_to_check:
        return []
    rows = spread_rows(analysis.fit.rows, min(_PATTERN_ROWS, 5_000_000 // analysis.fit.basis.size))
    sample, residuals = analysis.data.train[rows], checks.row_influence(analysis).residuals[rows]
    evidence = _Evidence(rows, sample, residuals, sample.y - residuals)
    curve, steering = _curve(analysis, evidence), _steering_row(analysis)
    found = [
        curve,
        _fanning(analysis, evidence),
        steering or _outliers(analysis),
        None if curve else _serial_correlation(analysis),  # a curve in sorted rows looks like one
        _collinearity(analysis),
        None if curve else _no_relation(analysis),
        _few_rows(analysis),
    ]
    clean = Finding("clean", "No curve, fanning or outlier shows in the residuals.", is_warning=False)
    return [
        *(list(filter(None, found)) or [clean]),
        *filter(None, [_idle_predictor(analysis), _missed_predictor(analysis, evidence)]),
    ]


def _chance_of_share(share: float, freedom: int) -> float:
    """That one more column would remove this share of the squared error, were it unrelated."""
    return float(special.fdtrc(1, freedom, freedom * share / max(1 - share, 1e-300))) if freedom > 0 else 1.0


def _curve(analysis: Analysis, evidence: _Evidence) -> Finding | None:
    encoder, basis, sample = analysis.encoder, analysis.fit.basis, evidence.sample
    if not encoder.measured:
        return None
    along = sample.inputs[encoder.measured[0]] if len(encoder.measured) == 1 else evidence.fitted
    if not (spread := float(np.ptp(along))):
        return None
    bend = ((along - (along.mean() if basis.intercept else 0)) / spread) ** (encoder.degree + 1)
    share = share_explained_by(bend, basis, sample, evidence.residuals)
    if share < 0.02 or _chance_of_share(share, len(sample) - basis.size - 1) > _CHANCE:
        return None
    trials, current = shapes.compare_shapes(analysis), shapes.shape_of(analysis.project)
    best = shapes.best_shape(trials)
    remedy = Remedy("Compare shapes", tab="Shapes")
    if best and best.shape is not current and (current is shapes.LINE or best.shape.degree > encoder.degree):
        remedy = Remedy(f"Try {best.shape.name.lower()}", best.shape.applied_to)
    what = "a straight line" if current is shapes.LINE else "this shape"
    return Finding(
        "curve",
        f"The points follow a curve that {what} misses: it runs too high in places and too low in others.",
        remedy,
    )


def _fanning(analysis: Analysis, evidence: _Evidence) -> Finding | None:
    if analysis.settings.robust or not checks.breusch_pagan_p(analysis) < _CHANCE:
        return None
    sizes = np.abs(evidence.residuals) * (1 if evidence.sample.weights is None else np.sqrt(evidence.sample.weights))
    encoder = analysis.encoder
    directions = {"the prediction": evidence.fitted}
    directions |= {encoder.predictors[source].name: evidence.sample.inputs[source] for source in encoder.measured[:20]}
    ratios = {}
    for name, values in directions.items():
        lower, upper = np.quantile(values, [1 / 3, 2 / 3])
        ratios[name] = float(sizes[values >= upper].mean() / max(sizes[values <= lower].mean(), 1e-300)) or 1e-300
    name = max(reversed(ratios), key=lambda each: abs(math.log(ratios[each])))
    if 1 / 1.4 < ratios[name] < 1.4:
        return None
    response, remedy = encoder.response, by_settings("Use robust errors", robust=True)
    if ratios["the prediction"] > 1 and response.low > 0 and not response.logged and not encoder.is_weighted:
        remedy = _take_logs(analysis)
    where = "high" if ratios[name] > 1 else "low"
    text = f"The points fan out where {name} is {where}, so the ranges are too narrow there and too wide elsewhere."
    return Finding("fanning", text, remedy)


def _take_logs(analysis: Analysis) -> Remedy:
    return by_settings("Take logs", logged=(*analysis.settings.logged, analysis.settings.response))


def _steering_row(analysis: Analysis) -> Finding | None:
    influence, fit = checks.row_influence(analysis), analysis.fit
    far_out = np.flatnonzero(influence.leverages > max(0.5, 3.5 * fit.basis.size / fit.rows))
    for index in far_out[np.argsort(-influence.leverages[far_out])].tolist():
        if influence.leverages[index] > FULL_LEVERAGE or influence.cooks_distances(slice(index, index + 1))[0] > 1:
            row = checks.train_rows(analysis)[[index]]
            text = (
                f"Row {row[0] + 1} lies apart from the rest and steers the fit: without it, "
                f"the result would be quite different."
            )
            return Finding("steering", text, Remedy("Show the row", rows=row))
    return None


def _outliers(analysis: Analysis) -> Finding | None:
    influence, fit = checks.row_influence(analysis), analysis.fit
    if (freedom := fit.degrees_of_freedom) < _FEW_SPARE_ROWS:
        return None
    # Bonferroni's bound on the studentised residual, turned into one on the standardised residual.
    t = -float(special.stdtrit(freedom - 1, _CHANCE / fit.rows))
    bound = t * math.sqrt(freedom / (freedom - 1 + t * t))
    far = np.concatenate(
        [np.flatnonzero(np.abs(influence.standardised[rows]) > bound) + rows.start for rows in blocks(fit.rows)]
    )
    if np.square(influence.standardised[far]).sum() < 0.005 * freedom:
        return None
    rows = checks.train_rows(analysis)[far[np.argsort(-np.abs(influence.standardised[far]))]]
    response = analysis.encoder.response
    if len(far) > 2 and influence.standardised[far].min() > 0 and response.low > 0 and not response.logged:
        text = (
            f"{row_list(rows, len(rows), 3).capitalize()} lie far above the fit, and none as far below. "
            f"Logs often suit such values."
        )
        return Finding("outliers", text, _take_logs(analysis))
    lies, them = ("lies", "it") if len(rows) == 1 else ("lie", "them")
    text = (
        f"{row_list(rows, len(rows), 3).capitalize()} {lies} far from the fit. "
        f"Check {them} for mistakes or special cases."
    )
    return Finding("outliers", text, Remedy("Show the row" + "s" * (len(rows) > 1), rows=np.sort(rows)))


def _serial_correlation(analysis: Analysis) -> Finding | None:
    correlation = 1 - checks.durbin_watson(analysis) / 2
    if not correlation > max(0.3, -float(special.ndtri(_CHANCE)) / math.sqrt(analysis.fit.rows)):
        return None
    text = (
        "Neighbouring rows miss in the same direction, as time series and sorted files do. "
        "The ranges may be too narrow."
    )
    return Finding("serial", text, Remedy("See the residuals", tab="Residuals"))


def _collinearity(analysis: Analysis) -> Finding | None:
    encoder, inflation = analysis.encoder, inference.variance_inflation(analysis)
    if encoder.degree > 1 or not inflation or not encoder.measured:
        return None
    worst = max(
        (encoder.predictors[source] for source in reversed(encoder.measured)),
        key=lambda each: round(inflation[each.label], 6),
    )
    if inflation[worst.label] < _HIGH_VIF:
        return None
    return Finding(
        "collinear",
        f"{worst.name} moves closely with the other predictors (VIF {number(inflation[worst.label], 3)}), so their "
        "separate effects are hard to tell apart. Predictions are not harmed.",
        without_predictor(worst.name),
    )


def _no_relation(analysis: Analysis) -> Finding | None:
    model, name = inference.model_statistics(analysis), analysis.encoder.response.name
    if model.f_p > 0.05 and analysis.fit.degrees_of_freedom >= _FEW_SPARE_ROWS:
        text = f"No relation is evident: chance alone could give a fit this good (p = {number(model.f_p, 2)})."
    elif model.r2 < 0.01:
        text = f"The relation is too weak to be of use: it accounts for {percent(model.r2)} of the variation in {name}."
    else:
        return None
    return Finding("no relation", text, Remedy("Explore other columns", tab="Explore"))


def _few_rows(analysis: Analysis) -> Finding | None:
    fit = analysis.fit
    if fit.degrees_of_freedom >= max(_FEW_SPARE_ROWS, fit.basis.size):
        return None
    text = (
        f"{count(fit.rows, 'row')} for {count(fit.basis.size, 'coefficient')} is few: "
        f"one more could change the fit a lot."
    )
    held_out = analysis.settings.test_percent and analysis.project.test_table is None
    remedy = by_settings("Fit all rows", test_percent=0) if held_out else Remedy("Add rows", tab="Data")
    return Finding("few rows", text, remedy, is_warning=False)


def _idle_predictor(analysis: Analysis) -> Finding | None:
    encoder, chances = analysis.encoder, {each.term: each.p for each in inference.coefficients(analysis)}
    if len(encoder.predictors) < 2 or encoder.degree > 1 or not encoder.measured or _collinearity(analysis):
        return None
    idle = max((encoder.predictors[source] for source in encoder.measured), key=lambda each: chances[each.label])
    if not chances[idle.label] > 0.2:
        return None
    text = (
        f"{idle.name} adds nothing evident once the other predictors are known (p = {number(chances[idle.label], 2)})."
    )
    return Finding("idle predictor", text, without_predictor(idle.name), is_warning=False)


def _missed_predictor(analysis: Analysis, evidence: _Evidence) -> Finding | None:
    settings, basis = analysis.settings, analysis.fit.basis
    if settings.degree > 1 or settings.weight_power or basis.size > 20:
        return None
    used = {settings.response, settings.weights, *settings.predictors}
    unused = [each for each in analysis.project.table.columns if each.name not in used and each.kind is Kind.NUMBER]
    few = spread_rows(len(evidence.rows), 2000)
    shares = {}
    for column in (each for each in unused[:50] if not is_bookkeeping(each)):
        values = column.take(checks.train_rows(analysis)[evidence.rows[few]]).numbers
        known = np.abs(values) < 1e60
        if (rows := int(known.sum())) >= max(len(few) / 2, basis.size + 10):
            share = share_explained_by(
                values[known], basis, evidence.sample[few[known]], evidence.residuals[few[known]]
            )
            if 0.2 < share < 0.9999 and _chance_of_share(share, rows - basis.size - 1) < _CHANCE / len(unused):
                shares[column.name] = share, rows / len(few)
    if not shares:
        return None
    name = max(shares, key=lambda each: math.prod(shares[each]))
    share, filled = shares[name]
    text = f"Adding {name} as a predictor would cut the squared misses by about {percent(share)}."
    text += f" It is known for {percent(filled)} of the rows." if filled < 0.95 else ""
    add = Remedy(
        f"Add {name}", lambda project: choose_columns(project, settings.response, (*settings.predictors, name))
    )
    return Finding("missed predictor", text, add, is_warning=False)
