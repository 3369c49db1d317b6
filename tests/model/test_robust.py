"""The expected figures are those of lmrob in robustbase 0.95, on the synthetic table below."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from slr_desktop.analysis.findings.findings import findings
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.prediction.predict import fitted_values
from slr_desktop.analysis.statistics import checks, estimates
from slr_desktop.model.methods import robust
from tests.support import analysed, mixed_frame

FRAME = mixed_frame(rows=90)
FRAME.loc[:11, "x"] += 15  # twelve rows that hide each other
FRAME.loc[:11, "y"] -= 10


@pytest.mark.parametrize(
    ("predictors", "weights", "coefficients", "errors", "scale"),
    [
        ("x", None, [46.3540282, 2.96961669], [1.1095657, 0.176735904], 4.6768867),
        (
            "xzg",
            "w",
            [18.0108083, 2.92606538, 0.541790135, 3.88192604, 0.739863617],
            [2.49260971, 0.107915323, 0.0475231131, 0.662671787, 0.699123106],
            3.49019216,
        ),
    ],
)
def test_it_agrees_with_lmrob(predictors, weights, coefficients, errors, scale):
    analysis = analysed(FRAME, predictors, method="robust", weights=weights)
    got = [[each.estimate, each.se] for each in estimates.coefficients(analysis)]
    np.testing.assert_allclose(np.transpose(got), [coefficients, errors], rtol=1e-5)
    assert estimates.model_statistics(analysis).residual_se == pytest.approx(scale)


def test_its_range_its_residuals_and_the_rows_that_it_names(write, fit_json):
    result = fit_json(
        write(FRAME.to_csv(index=False)), "--y", "y", "--x", "x", "--method", "robust", "--predict", "x=4"
    )
    value, textbook = result["prediction"]["value"], result["prediction"]["textbook"]
    assert [value, textbook["low"], textbook["high"]] == pytest.approx([58.232495, 48.8770832, 67.5879068])
    assert (result["discounted"], result["model"]["r2"]) == (list(range(1, 13)), None)
    assert "no weight to rows 1, 2, 3, 4, 5 and 7 more" in result["notices"][0]
    analysis = analysed(FRAME, method="robust")
    np.testing.assert_allclose(
        checks.row_influence(analysis).residuals, FRAME.y - 46.3540282 - 2.96961669 * FRAME.x, atol=1e-5
    )
    assert {each.kind for each in findings(analysis)}.isdisjoint({"outliers", "far-x"})


def test_a_sample_of_many_rows_gives_the_line_of_them_all(monkeypatch):
    frame = pd.concat([FRAME] * 300).assign(y=lambda each: each.y + np.random.default_rng(0).normal(0, 1, len(each)))
    whole = analysed(frame, method="robust")
    monkeypatch.setattr(robust, "_MOST_SCALE_ROWS", 3000)
    assert analysed(frame, method="robust").fit.raw == pytest.approx(whole.fit.raw, rel=1e-5)


@pytest.mark.parametrize("wild", [1234.5, 1.7e12, -3.7e30])
def test_a_typing_error_of_any_size_does_not_move_it(wild):
    frame = mixed_frame()
    clean = smf.ols("y ~ x", frame[1:]).fit()
    for name in "xy":
        got = analysed(frame.assign(**{name: [wild, *frame[name][1:]]}), method="robust")
        assert np.all(np.abs(got.fit.raw - clean.params) < clean.bse / 2)
        assert checks.discounted(got)[0] == 0


def test_most_rows_exactly_on_a_line():
    x = np.arange(20.0)
    analysis = analysed({"x": x, "y": np.where(x % 4 == 1, x**2, 0.1 * x + 2)}, method="robust")
    assert (analysis.fit.raw.tolist(), analysis.inference) == (pytest.approx([2, 0.1]), None)
    assert any("Most rows lie exactly" in each.text for each in notices(analysis))


def test_rare_categories_keep_their_own_level():
    frame = mixed_frame(rows=6000)
    frame.loc[[10, 11, 12], ["g", "y"]] = [["rare", 500 + 3 * x] for x in frame.x[10:13]]
    frame.loc[20, "g"] = "single"
    analysis = analysed(frame, "xg", method="robust")
    assert fitted_values(analysis, analysis.data.rows.predictors)[[10, 20]] == pytest.approx(
        list(frame.y[[10, 20]]), abs=0.5
    )


def test_rows_beyond_three_scales_are_the_discounted_ones():
    frame = mixed_frame(rows=200)
    frame.loc[:19, "y"] += np.linspace(8, 24, 20)
    analysis = analysed(frame, method="robust")
    scales = np.abs(frame.y - np.polyval(analysis.fit.raw[::-1], frame.x)) / analysis.inference.scatter
    assert ((scales > 3) & (scales < 4)).any()
    assert checks.discounted(analysis).tolist() == np.flatnonzero(scales > 3).tolist()
