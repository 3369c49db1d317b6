"""Each cell of a table of results holds what its heading says. Expected values are statsmodels' and pandas'."""

import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson

from slr_desktop.results.report import provenance
from slr_desktop.results.report.brief import Brief
from slr_desktop.results.tables import check_tables, statistics_tables
from tests.support import analysed, dated_frame, figure, mixed_frame

FRAME = mixed_frame()


def shown(table, heading):
    """The figures of one column as they are printed, by the name of their row."""
    at = list(table.header).index(heading)
    return {row[0]: figure(row[at]) for row in table.rows if row[at] != "–"}


def only_row(table):
    (row,) = table.rows
    return dict(zip(table.header, map(figure, row), strict=True))


def as_rounded(expected):
    return pytest.approx(dict(expected), rel=5e-3, abs=0)


def test_accuracy():
    fit = smf.ols("y ~ x", FRAME).fit()
    mse = fit.ssr / 60
    expected = {"R²": fit.rsquared, "RMSE": mse**0.5, "MAE": fit.resid.abs().mean(), "MSE": mse, "RSS": fit.ssr}
    assert shown(statistics_tables.metrics_table(analysed(FRAME)), "Train") == as_rounded(expected)


def test_the_coefficients():
    frame = FRAME.assign(z=-FRAME.z)
    fit, table = smf.ols("y ~ x + z", frame).fit(), statistics_tables.coefficient_table(analysed(frame, "xz"))
    expected = [fit.params, fit.bse, fit.tvalues, fit.pvalues, fit.conf_int()[0], fit.conf_int()[1]]
    for heading, column in zip(["Estimate", "Std. error", "t", "p", "95% low", "95% high"], expected, strict=True):
        assert shown(table, heading) == as_rounded(column)


def test_each_term_has_its_standardised_effect_and_its_inflation():
    frame = FRAME.assign(z=FRAME.z + 2 * FRAME.x)
    fit, table = smf.ols("y ~ x + z + w", frame).fit(), statistics_tables.effects_table(analysed(frame, "xzw"))
    inflation = {name: variance_inflation_factor(fit.model.exog, at) for at, name in enumerate("xzw", start=1)}
    effects = {name: fit.params[name] * frame[name].std() / frame.y.std() for name in "xzw"}
    assert shown(table, "VIF") == as_rounded(inflation)
    assert shown(table, "Standardised effect") == as_rounded(effects)


def test_the_tests_of_the_residuals():
    fit = smf.ols("y ~ x", FRAME).fit()
    expected = {
        "Durbin-Watson": durbin_watson(fit.resid),
        "Breusch-Pagan p": het_breuschpagan(fit.resid, fit.model.exog)[1],
        "Shapiro-Wilk p": stats.shapiro(fit.resid).pvalue,
    }
    assert only_row(check_tables.checks_table(analysed(FRAME))) == as_rounded(expected)


def test_the_fit_and_the_mean_on_rows_that_are_left_out():
    own, of_the_mean = (smf.ols(formula, FRAME).fit().get_influence().resid_press for formula in ("y ~ x", "y ~ 1"))
    table = check_tables.unseen_table(analysed(FRAME))
    assert only_row(table)["Leave-one-out"] == pytest.approx(np.sqrt(np.mean(own**2)), rel=1e-4)
    assert only_row(table)["Always the mean"] == pytest.approx(np.sqrt(np.mean(of_the_mean**2)), rel=1e-4)
    assert f"is {np.abs(own).mean():.2g}, against {np.abs(of_the_mean).mean():.2g} for always" in table.note


def test_the_model():
    fit, table = smf.ols("y ~ x + w", FRAME).fit(), statistics_tables.model_table(analysed(FRAME, "xw"))
    # R counts the variance as a parameter, and statsmodels does not.
    expected = {
        "R²": fit.rsquared,
        "Adjusted R²": fit.rsquared_adj,
        "Residual standard error": fit.scale**0.5,
        "F": fit.fvalue,
        "p of F": fit.f_pvalue,
        "AIC": fit.aic + 2,
        "BIC": fit.bic + np.log(60),
    }
    assert only_row(table) == as_rounded(expected)


def test_the_analysis_of_variance():
    fit, table = smf.ols("y ~ x + g", FRAME).fit(), statistics_tables.terms_table(analysed(FRAME, "xg"))
    expected = anova_lm(fit, typ=2).rename({"Residual": "Residuals"})
    assert shown(table, "df") == {"x": 1, "g": 2, "Residuals": 56, "Total": 59}
    assert shown(table, "Sum of squares") == as_rounded({**expected.sum_sq, "Total": fit.centered_tss})
    assert shown(table, "Mean square") == as_rounded(expected.sum_sq / expected.df)
    assert shown(table, "F") == as_rounded(expected.F.dropna())


def test_through_the_origin_no_degree_of_freedom_goes_to_the_mean():
    assert shown(statistics_tables.terms_table(analysed(FRAME, through_origin=True)), "df")["Total"] == 60


def test_sums_of_squares_of_a_logarithm_say_so():
    assert statistics_tables.terms_table(analysed(FRAME, logged=("y",))).note == "On the scale of ln(y)."


def test_each_group_has_its_mean_and_its_slope_between_its_limits():
    table = statistics_tables.groups_table(analysed(FRAME, "xg", "--cross", "x", "g"))
    fit, names = smf.ols("y ~ 0 + g + g:x", FRAME).fit(), {f"g[{group}]:x": group for group in "abc"}
    limits = fit.conf_int().loc[list(names)].rename(names)
    assert shown(table, "Mean y") == as_rounded(FRAME.groupby("g").y.mean())
    assert shown(table, "Std. dev.") == as_rounded(FRAME.groupby("g").y.std())
    assert shown(table, "Slope") == as_rounded(fit.params[list(names)].rename(names))
    assert shown(table, "95% low") == as_rounded(limits[0])
    assert shown(table, "95% high") == as_rounded(limits[1])


def test_a_computed_year_is_listed_without_a_comma():
    frame = dated_frame(rows=8)
    (table,) = provenance.rows(Brief(analysed(frame, "c", "--compute", "c=year(d)")))
    assert [row[table.header.index("c")] for row in table.rows] == frame.d.dt.year.astype(str).tolist()


def test_the_residuals_of_lap_times_keep_their_thousandths():
    laps = ["1:23.112", "1:23.188", "1:23.288", "1:23.412"]  # 83 + x / 10, off by 0.012 each way
    (table,) = provenance.rows(Brief(analysed({"x": [1, 2, 3, 4], "y": laps})))
    assert [row[-2] for row in table.rows] == ["1:23.1", "1:23.2", "1:23.3", "1:23.4"]
    assert [row[-1] for row in table.rows] == ["0.012", "−0.012", "−0.012", "0.012"]


def test_slopes_that_depend_on_a_third_predictor_say_where_it_is():
    table = statistics_tables.groups_table(analysed(FRAME, "xgz", "--cross", "x", "g", "--cross", "x", "z"))
    assert table.note == "Slopes are of y along x. Other predictors are at typical values."
