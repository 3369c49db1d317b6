import runpy

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.findings.finding import Topic
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.findings.verdict import verdict
from slr_desktop.files.exports.script import write_script
from slr_desktop.files.project_format.project_file import save_project
from slr_desktop.project.laboratory.uncertainty_columns import named_uncertainty
from slr_desktop.project.model import Uncertainty, Weights
from slr_desktop.results.laboratory.uncertainties import chi_squared_table, error_bars
from tests.support import analysed, mixed_frame, project_of

X, SIGMA = np.arange(1.0, 13), np.linspace(0.1, 1.2, 12).round(1)
Y = (5 + 2 * X + SIGMA * np.random.default_rng(3).normal(size=12)).round(3)
MEASURED = pd.DataFrame({"x": X, "y": Y, "sigma": SIGMA})


def weighted(y=Y, sigma=SIGMA):
    return sm.WLS(y, sm.add_constant(X), 1 / sigma**2).fit()


def notice(analysis, kind):
    return next((each for each in notices(analysis) if each.kind is kind), None)


@pytest.mark.parametrize(
    ("name", "stated"),
    [("sigma", SIGMA), ("variance", SIGMA**2), ("RSD", 100 * SIGMA / Y), ("rel_err", SIGMA / Y), ("doubt", SIGMA)],
)
@pytest.mark.parametrize("logged", [False, True])
def test_every_way_to_state_an_uncertainty_gives_the_same_fit_and_script(name, stated, logged, tmp_path, capsys):
    analysis = analysed({"x": X, "y": Y, name: stated}, uncertainty=name, logged=("y",) if logged else ())
    expected = weighted(np.log(Y), SIGMA / Y) if logged else weighted()
    assert analysis.fit.raw == pytest.approx(expected.params)
    write_script(analysis, tmp_path / "fit.py")
    script = runpy.run_path(str(tmp_path / "fit.py"))
    assert script["coefficients"].to_numpy() == pytest.approx(expected.params)
    assert float(capsys.readouterr().out.partition("chi-squared ")[2].partition(",")[0]) == pytest.approx(expected.ssr)


def test_json_has_chi_squared_and_a_range_for_the_uncertainty_of_the_case(write, fit_json):
    path = write(MEASURED.to_csv(index=False))
    result = fit_json(path, "--uncertainty", "sigma", "--predict", "x=4", "--predict", "sigma=0.5")
    fit = weighted()
    figures = [result["model"][name] for name in ("chi2", "reduced_chi2", "chi2_p")]
    assert figures == pytest.approx([fit.ssr, fit.ssr / 10, stats.chi2.sf(fit.ssr, 10)])
    assert [each["se"] for each in result["coefficients"]] == pytest.approx(fit.bse)
    limits = fit.get_prediction([1, 4], weights=4).conf_int(obs=True)[0]
    assert [result["prediction"]["textbook"][end] for end in ("low", "high")] == pytest.approx(limits)


@pytest.mark.parametrize(("scale", "words"), [(1.5, "in keeping"), (0.2, "understated"), (20, "overstated")])
def test_chi_squared_is_explained(scale, words):
    analysis = analysed(MEASURED.assign(sigma=SIGMA * scale), uncertainty="sigma")
    found = notice(analysis, Topic.CHI_SQUARED)
    assert words in found.text
    if words != "in keeping":
        assert f"{weighted(sigma=SIGMA * scale).scale ** 0.5:.2g} times their uncertainties" in found.text
    assert found.is_warning == (words == "understated")
    ending = "more than the stated uncertainties allow." if found.is_warning else "The checks find nothing wrong."
    assert verdict(analysis).text.endswith(ending)
    assert chi_squared_table(analysis).rows[0][2].value == pytest.approx(weighted(sigma=SIGMA * scale).scale)


def test_error_bars_reach_one_uncertainty_each_way():
    (bars,) = error_bars(analysed(MEASURED, uncertainty="sigma"), 0)
    assert bars.y[:36].reshape(12, 3)[:, :2] == pytest.approx(np.column_stack([Y - SIGMA, Y + SIGMA]))
    assert error_bars(analysed(MEASURED), 0) == []


@pytest.mark.parametrize(
    ("name", "stated"),
    [
        *((name, Uncertainty.STANDARD) for name in ["sigma_T", "SD", "yerr", "Std Dev (s)", "±", "dy", "u(y)", "σ"]),
        *((name, Uncertainty.VARIANCE) for name in ["var_y", "sigma^2"]),
        ("error (%)", Uncertainty.PERCENT),
        *((name, None) for name in ["w", "n", "1/sigma^2", "inv_var", "var1", "sediment", "season", "errors"]),
    ],
)
def test_names(name, stated):
    assert named_uncertainty(project_of({"x": X, "y": Y, name: SIGMA}), name) is stated


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--weights", "sigma"], "Use --uncertainty"),
        (["--weights", "x", "--uncertainty", "sigma"], "not both"),
        (["--compute", "u=sigma-0.1", "--uncertainty", "u"], "0 or negative"),
    ],
)
def test_refusals(write, slr, options, words):
    status, _, errors = slr("fit", write(MEASURED.to_csv(index=False)), *options)
    assert status == 1
    assert words in errors


def test_a_saved_project_weighted_backwards_keeps_its_numbers_and_is_told(fit_json, tmp_path):
    project = project_of(MEASURED).with_model_options(weights=Weights("sigma"))
    save_project(project, tmp_path / "old.slr")
    result = fit_json(tmp_path / "old.slr")
    assert result["coefficients"][1]["estimate"] == pytest.approx(weighted(sigma=SIGMA**-0.5).params[1])
    assert "least certain points have the most say" in result["notices"][0]
    mended = notice(analyse(project), Topic.UNCERTAINTY).remedy.change(project)
    save_project(mended, tmp_path / "new.slr")
    assert fit_json(tmp_path / "new.slr")["coefficients"][1]["estimate"] == pytest.approx(weighted().params[1])


@pytest.mark.parametrize(
    ("name", "is_offered"), [("sigma", True), ("y_err", True), ("sigma_x", False), ("xerr", False)]
)
def test_an_unused_uncertainty_of_the_response_is_offered(name, is_offered):
    assert bool(notice(analysed({"x": X, "y": Y, name: SIGMA}), Topic.UNCERTAINTY)) == is_offered


def test_the_verdict_does_not_find_nothing_wrong_above_a_warning_about_the_model():
    x, (misses, other) = np.linspace(0, 10, 60), np.random.default_rng(1).normal(size=(2, 60))
    frame = {"x": x, "y": 3 * x + misses, "sigma": 1 + x / 100, "a 1": other, "a 2": other + 1}
    assert verdict(analysed(frame)).text.endswith("The checks find nothing wrong.")

    backwards = project_of(frame).with_model_options(weights=Weights("sigma"))
    assert verdict(analyse(backwards)).text.endswith("Its weights look like uncertainties.")

    doubled = analysed(frame, stack=("a 1", "a 2"))
    assert verdict(doubled).level == "caution"
    assert verdict(doubled).text.endswith("Each row counts more than once.")


def test_improve_passes_over_an_uncertainty_that_would_predict_well(write, fit_json):
    random = np.random.default_rng(0)
    x, hidden = random.uniform(0, 1, (2, 80))
    for name, is_used in (("size", True), ("sd", False)):
        frame = pd.DataFrame({"x": x, name: hidden, "y": x + hidden + random.normal(0, 0.1, 80)})
        result = fit_json(write(frame.to_csv(index=False)), "--y", "y", "--improve", "--allow", "x")
        assert (name in result["equation"]) == is_used


def test_dividing_as_advised_gives_the_errors_of_exact_uncertainties():
    frame = mixed_frame()
    fit = smf.wls("y ~ x", frame, weights=frame.w**-2).fit()
    exact = smf.wls("y ~ x", frame, weights=frame.w**-2).fit(cov_type="fixed scale")
    note = chi_squared_table(analysed(frame, uncertainty="w", uncertainty_as="standard")).note
    assert note.endswith(f"divide the errors by {fit.bse.x / exact.bse.x:.4g}.")
