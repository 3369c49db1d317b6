"""The tables of statistics. Each is a function of the analysis."""

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.statistics import estimates
from slr_desktop.analysis.statistics.groups import group_means, groups, slopes_cross
from slr_desktop.analysis.statistics.slopes import is_straight_along, slopes_by
from slr_desktop.analysis.statistics.term_figures import term_effects, term_inflation, term_tests
from slr_desktop.model.basis import Part
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.wording.improving import AFTER_A_SEARCH
from slr_desktop.results.wording.sentences import has_robust_errors
from slr_desktop.support.formatting import UNDEFINED, Figure, digits_to_tell_apart, number, p_value, shortened

_FEWEST_R_SQUARED_DIGITS, _MOST_R_SQUARED_DIGITS = 4, 9


def r_squared(value: float) -> Figure:
    """Laboratories care whether it is 0.9999 or 0.99999."""
    if not 0 < value < 1:
        return number(value, _FEWEST_R_SQUARED_DIGITS)
    past_the_nines = digits_to_tell_apart(0.9, 1 - value) + 1
    return number(value, min(max(past_the_nines, _FEWEST_R_SQUARED_DIGITS), _MOST_R_SQUARED_DIGITS))


def r_squared_name(analysis: Analysis) -> str:
    """With its scale, unless that is the plain one."""
    response, marks = analysis.design.response, []
    if analysis.fitted.is_least_squares and analysis.data.train.weights is not None:
        marks.append("weighted")
    if analysis.fitted.is_least_squares and not analysis.model.intercept:
        marks.append("uncentred")
    name = f"R² of ln({shortened(response.name, 12)})" if response.logged else "R²"
    return f"{name} ({', '.join(marks)})" if marks else name


def metrics_table(analysis: Analysis) -> ResultTable:
    sets = {name: each for name, each in (("Train", analysis.train), ("Test", analysis.test)) if each}
    size = analysis.design.response.describe_size
    rows = [
        [r_squared_name(analysis), *map(r_squared, estimates.shown_r_squared(analysis))],
        ["RMSE", *(size(each.rmse) for each in sets.values())],
        ["MAE", *(size(each.mae) for each in sets.values())],
        ["MSE", *(number(each.mse) for each in sets.values())],
        ["RSS", *(number(each.rss) for each in sets.values())],
    ]
    note = "" if analysis.data.train.weights is None else "The misses are unweighted."
    return ResultTable("Accuracy", ["", *sets], rows, note)


def coefficient_table(analysis: Analysis) -> ResultTable:
    level = f"{analysis.model.level:g}%"
    rows = [
        [
            each.term,
            number(each.estimate, 7),
            number(each.se),
            number(each.t, 4),
            p_value(each.p),
            number(each.low),
            number(each.high),
        ]
        for each in estimates.coefficients(analysis)
    ]
    error = "Robust error" if has_robust_errors(analysis) else "Std. error"
    header = ["Term", "Estimate", error, "t", "p", f"{level} low", f"{level} high"]
    return ResultTable("Coefficients", header, rows, " ".join([*_scale_note(analysis), *coefficient_notes(analysis)]))


def coefficient_notes(analysis: Analysis) -> list[str]:
    design, notes = analysis.design, []
    for source, each in enumerate(design.inputs):
        if each.levels and (Part(source, each.levels.baseline),) not in design.columns:
            name = design.spelling.spell(each.expression)
            notes.append(f"The baseline of {name} is {each.levels.baseline_name}.")
    if analysis.model.flattery:
        notes.append(AFTER_A_SEARCH)
    return notes


def effects_table(analysis: Analysis) -> ResultTable | None:
    effects, inflation = term_effects(analysis), term_inflation(analysis)
    if len(effects) < 2:
        return None
    ranked = sorted(effects, key=lambda term: -abs(effects[term]))
    rows = [
        [analysis.design.term_name(term), number(effects[term], 3), number(inflation.get(term), 4)] for term in ranked
    ]
    return ResultTable("Which matters most", ["Term", "Standardised effect", "VIF"], rows, strong_row=0)


def groups_table(analysis: Analysis) -> ResultTable | None:
    if (found := groups(analysis)) is None:
        return None
    design, response, means = analysis.design, analysis.design.response, group_means(analysis, found)
    header = [found.variable.name, "Rows", f"Mean {response.name}", "Std. dev."]
    rows = [
        [
            found.variable.levels[level],
            number(int(found.sizes[level])),
            Figure.of(mean, response.describe(mean)),
            response.describe_size(spread),
        ]
        for level, (mean, spread) in means.items()
    ]
    note, cross = "", slopes_cross(analysis.project)
    along = next(design.positions[name] for name in cross.columns if name != found.variable.name) if cross else None
    if along is not None and found.predictor is not None and is_straight_along(analysis, along):
        header += ["Slope", f"{analysis.model.level:g}% low", f"{analysis.model.level:g}% high"]
        for row, slope in zip(rows, slopes_by(analysis, along, found.predictor, means), strict=True):
            row += [number(slope.estimate), number(slope.low), number(slope.high)]
        note = f"Slopes are of {response.label} along {design.predictors[along].label}."
        if len(analysis.model.crosses) > 1:
            note += " Other predictors are at typical values."
    return ResultTable("Groups", header, rows, note)


def model_table(analysis: Analysis) -> ResultTable | None:
    model, notes = estimates.model_statistics(analysis), _scale_note(analysis)
    f_test = {"F": number(model.f), "p of F": p_value(model.f_p)}
    if analysis.fitted.is_least_squares:
        figures = {
            r_squared_name(analysis): r_squared(model.r2),
            "Adjusted R²": r_squared(model.adjusted_r2),
            "Residual standard error": number(model.residual_se),
            **f_test,
            "AIC": number(model.aic),
            "BIC": number(model.bic),
        }
        notes += _least_squares_notes(analysis)
    elif analysis.inference:
        figures = {"Robust scale": number(model.residual_se), **f_test}
        notes.append("R², AIC and BIC belong to least squares.")
    else:
        return None
    return ResultTable("Model", list(figures), [list(figures.values())], " ".join(notes), text_columns=0)


def _least_squares_notes(analysis: Analysis) -> list[str]:
    notes = []
    if not analysis.model.intercept:
        notes.append("Through the origin, both R² are uncentred.")
    if analysis.data.train.weights is not None:
        notes.append("These are weighted.")
    if has_robust_errors(analysis):
        notes.append("F is the ordinary one, not a robust one.")
    return notes


def terms_table(analysis: Analysis) -> ResultTable | None:
    fit, name = analysis.fit, analysis.design.term_name
    if not (analysis.fitted.is_least_squares or analysis.inference):
        return None
    tests, note = term_tests(analysis), "Each term is tested after the others (Type II)."
    if not analysis.fitted.is_least_squares or has_robust_errors(analysis):
        rows = [[name(term), number(each.df), number(each.f), p_value(each.p)] for term, each in tests.items()]
        return ResultTable("Tests of the terms", ["Term", "df", "F", "p"], rows, f"{note} F is robust.")

    def squares(source: str, df: int, amount: float) -> list[str]:
        return [source, number(df), number(amount), number(amount / df if df else None)]

    rows = [
        [*squares(name(term), each.df, each.squares), number(each.f), p_value(each.p)] for term, each in tests.items()
    ]
    rows.append([*squares("Residuals", fit.degrees_of_freedom, fit.rss), UNDEFINED, UNDEFINED])
    total_df = fit.rows - 1 if analysis.model.intercept else fit.rows
    rows.append(["Total", number(total_df), number(fit.explained_squares + fit.rss), *[UNDEFINED] * 3])
    header = ["Source", "df", "Sum of squares", "Mean square", "F", "p"]
    notes = _scale_note(analysis)
    if len(tests) > 1:
        notes.append(f"{note} So the sums need not add up.")
    return ResultTable("Analysis of variance", header, rows, " ".join(notes))


def _scale_note(analysis: Analysis) -> list[str]:
    response = analysis.design.response
    notes = [f"On the scale of {response.label}."] if response.logged else []
    return [*notes, f"{response.name} is in seconds."] if response.clock else notes
