import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy import optimize, stats
from statsmodels.stats.anova import anova_lm

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.laboratory import validation
from slr_desktop.analysis.laboratory.standards import standards
from slr_desktop.analysis.laboratory.unknown_list import read_unknowns
from slr_desktop.analysis.laboratory.unknowns import Flag, determinations
from slr_desktop.project.laboratory.standards import calibrated_column, is_calibration, set_fitted_range
from slr_desktop.results.laboratory.calibration import calibration_in_brief, calibration_sections
from slr_desktop.results.laboratory.calibration_chart import calibration_chart, fitted_range
from tests.support import analysed, project_of

X = np.repeat([0.0, 1, 2, 4, 8, 16], 3)
Y = (0.02 + 0.05 * X + np.random.default_rng(5).normal(0, 0.004, 18)).round(4)
STANDARDS = pd.DataFrame({"x": X, "y": Y})
LINE = smf.ols("y ~ x", STANDARDS).fit()
A, B = LINE.params


def fieller(readings):
    """Where the squared distance from the line equals the band's, as the roots of a quadratic."""
    t2, gap, cov = stats.t.ppf(0.975, 16) ** 2, np.mean(readings) - A, LINE.cov_params().to_numpy()
    own = LINE.scale / len(readings)
    return sorted(np.roots([B**2 - t2 * cov[1, 1], -2 * (gap * B + t2 * cov[0, 1]), gap**2 - t2 * (cov[0, 0] + own)]))


def with_unknowns(text, frame=STANDARDS, dilution="", **settings):
    return analyse(project_of(frame, **settings).with_cases(unknowns=text, dilution=dilution))


def test_json_has_the_limits_the_lack_of_fit_and_the_mean_of_readings(write, fit_json):
    path = write(STANDARDS.to_csv(index=False))
    result = fit_json(path, "--solve", "0.3", "--solve", "0.31", "--solve", "0.305", "--checks")
    means = anova_lm(LINE, smf.ols("y ~ C(x)", STANDARDS).fit())
    s = LINE.scale**0.5
    figures = [result["calibration"][name] for name in ("lod", "loq", "lack_of_fit_p")]
    assert figures == pytest.approx([3.3 * s / B, 10 * s / B, means["Pr(>F)"][1]])
    assert list(result["solution"].values()) == pytest.approx([(0.305 - A) / B, *fieller([0.3, 0.31, 0.305])])
    assert fit_json(path, "--degree", "2", "--checks")["calibration"] is None


def test_standards_are_calculated_back():
    found, back = standards(analysed(STANDARDS)), ((STANDARDS.y - A) / B).groupby(X)
    assert found.found == pytest.approx(back.mean().to_numpy())
    assert found.recovery[1:] == pytest.approx((100 * back.mean() / back.mean().index).to_numpy()[1:])
    assert found.cv[1:] == pytest.approx((100 * back.std() / back.mean()).to_numpy()[1:])
    assert np.isnan([found.recovery[0], found.cv[0]]).all()


@pytest.mark.parametrize("sign", [1, -1])
def test_standards_of_a_curve_are_calculated_back_along_its_main_branch(sign):
    y = sign * (Y - 0.001 * X**2)
    curve = np.poly1d(np.polyfit(X, y, 2))
    back = [optimize.brentq(lambda x, y=each: curve(x) - y, -5, 22, xtol=1e-13) for each in y]
    assert standards(analysed({"x": X, "y": y}, degree=2)).found == pytest.approx(np.reshape(back, (6, 3)).mean(axis=1))


def test_a_power_law_is_calculated_back_in_its_own_units():
    slope, intercept = np.polyfit(np.log(X[3:]), np.log(Y[3:]), 1)
    analysis = with_unknowns("A 0.2 0.21", STANDARDS[3:], logged=("x", "y"))
    assert standards(analysis).found[0] == pytest.approx(np.exp((np.log(Y[3:6]) - intercept) / slope).mean())
    assert determinations(analysis)[0].value == pytest.approx(np.exp((np.log([0.2, 0.21]).mean() - intercept) / slope))
    assert validation.limits(analysis) is None


def test_weights_carry_into_the_limits_and_the_lack_of_fit():
    frame = STANDARDS[3:].assign(x=X[3:] * 2)
    line, means = (smf.wls(formula, frame, weights=1 / frame.x**2).fit() for formula in ("y ~ x", "y ~ C(x)"))
    analysis = analysed(frame, weight_power=2)
    assert validation.limits(analysis).detection == pytest.approx(3.3 * line.scale**0.5 * 2 / line.params["x"])
    assert validation.lack_of_fit(analysis).p == pytest.approx(anova_lm(line, means)["Pr(>F)"][1])


def test_the_fitted_range_is_a_filter_and_its_outsiders_are_still_calculated_back():
    project = set_fitted_range(set_fitted_range(project_of(STANDARDS), 2, None), 1, 8)
    assert [each.words for each in project.rows.filters] == ["x is from 1 to 8"]
    slope, intercept = np.polyfit(X[3:15], Y[3:15], 1)
    analysis = analyse(project)
    assert standards(analysis).is_in_range.tolist() == [False, True, True, True, True, False]
    assert standards(analysis).found[-1] == pytest.approx((Y[15:].mean() - intercept) / slope)
    assert validation.limits_from_blanks(analysis).detection == pytest.approx(3.3 * Y[:3].std(ddof=1) / slope)
    assert set_fitted_range(project, None, None).rows.filters == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.35\n0.4", [("Unknown 1", (0.35,), 1), ("Unknown 2", (0.4,), 1)]),
        ("Sample 1 0.35 0.36 x10", [("Sample 1", (0.35, 0.36), 10)]),
        ("Tap water\t0.35\t\t0.36\t1:5", [("Tap water", (0.35, 0.36), 5)]),
        ("A,0.35,0.36\nB, 0.4, NA, 2x", [("A", (0.35, 0.36), 1), ("B", (0.4,), 2)]),
        ("0.35,0.36", [("Unknown 1", (0.35, 0.36), 1)]),
        ("A;0,35;0,36", [("A", (0.35, 0.36), 1)]),
        ("A 0,35 0,36", [("A", (0.35, 0.36), 1)]),
        ("101\t0.35\t0.36\n102\t0.4\t0.41", [("101", (0.35, 0.36), 1), ("102", (0.4, 0.41), 1)]),
        ("A\t0.35\t10\nB\t0.4\t1", [("A", (0.35,), 10), ("B", (0.4,), 1)]),
        ("A\t0.35\t10\nB\t0.4\t0.41", [("A", (0.35,), 10), ("B", (0.4, 0.41), 1)]),
        ("A1 0.35\nB1 0.4\nA1 0.36", [("A1", (0.35, 0.36), 1), ("B1", (0.4,), 1)]),
        ("A 0.35 x2\nA 0.18 x4", [("A", (0.35,), 2), ("A", (0.18,), 4)]),
        ("Sample\tDF\ty 1\ty 2\tMean\tmass\n7\t2.5\t0.35\t0.37\t0.36\t1.2", [("7", (0.35, 0.37), 2.5)]),
        ("Name,Rep 1,Rep 2,Dilution\nA,0.35,0.36,\n", [("A", (0.35, 0.36), 1)]),
        ("River 1 0.98 1", [("River", (1, 0.98, 1), 1)]),
        ("Sample 1 0.98 0.99", [("Sample 1", (0.98, 0.99), 1)]),
        ("Tap water 0.35 NA", [("Tap water", (0.35,), 1)]),
        ("A\t2.9\t3", [("A", (2.9, 3), 1)]),
        ("y\n0.35", [("Unknown 1", (0.35,), 1)]),
    ],
)
def test_lists_as_they_are_typed_and_pasted(text, expected):
    found = read_unknowns(text, "", analysed(STANDARDS).design.response)
    assert [(each.name, each.readings, each.dilution) for each in found] == expected


def test_unknowns_are_multiplied_by_their_dilution_and_flagged_as_they_were_read():
    lines = ["mid 0.3 0.31", "none 0.021 x1000", "trace 0.045", "high 0.95", "typo 0.3 0.8", "bad\tOVER", "z 0.3 x0"]
    found = determinations(with_unknowns("\n".join(lines), dilution="1:20"))
    expected = 20 * np.array([(0.305 - A) / B, *fieller([0.3, 0.31])])
    assert [found[0].value, found[0].low, found[0].high] == pytest.approx(expected)
    flags = [
        Flag.BELOW_DETECTION,
        Flag.BELOW_QUANTITATION,
        Flag.ABOVE_STANDARDS,
        Flag.SCATTERED,
        *[Flag.UNREADABLE] * 2,
    ]
    assert [each.flags for each in found] == [(), *((flag,) for flag in flags)]
    assert determinations(with_unknowns("0.15", STANDARDS[9:]))[0].flags == (Flag.BELOW_STANDARDS,)


def test_a_bad_dilution_and_a_lack_of_replicates_are_explained_in_place():
    unknowns, _, limits, lack_of_fit = calibration_sections(with_unknowns("0.3", STANDARDS[::3], dilution="lots"))
    assert "no dilution factor" in unknowns.text
    assert limits.rows[0][:2] == ["Detection limit (LOD)", "3.3 s / slope"]
    assert "replicate readings" in lack_of_fit.text


def test_unknowns_are_saved_printed_and_reported(qapp, write, slr, fit_json, tmp_path):
    path, listed = write(STANDARDS.to_csv(index=False)), write("<b>River</b>,0.3,0.31\n", "unknowns.csv")
    first = fit_json(path, "--unknowns", listed, "--dilution", "5", "--save", tmp_path / "p.slr")
    assert first["unknowns"][0]["value"] == pytest.approx(5 * (0.305 - A) / B)
    assert fit_json(tmp_path / "p.slr")["unknowns"] == first["unknowns"]
    assert "Recovery %" in slr("fit", tmp_path / "p.slr")[1]
    assert slr("report", tmp_path / "p.slr", "-o", tmp_path / "r.html")[0] == 0
    report = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(words in report for words in ("&lt;b&gt;River", "Recovery %", "3.3 s / slope", "Pure error"))
    assert "Recovery %" not in slr("fit", path, "--checks")[1]


def test_a_price_by_year_is_no_calibration():
    assert calibrated_column(project_of({"year": range(2001, 2019), "y": Y}, ("year",))) is None
    assert not is_calibration(project_of(STANDARDS))
    assert is_calibration(project_of({"Nitrate (mg/L)": X, "y": Y}, ("Nitrate (mg/L)",)))


@pytest.mark.parametrize(
    ("frame", "settings"),
    [
        (STANDARDS[-3:], {"through_origin": True}),
        (STANDARDS.assign(y=0.5), {}),
        (STANDARDS.assign(y=2 * X), {}),
        (STANDARDS[2:4], {}),
        (STANDARDS.assign(y=1 - Y), {"method": "robust", "test_percent": 20}),
        (STANDARDS, {"method": "gradient-descent", "epochs": 2}),
        (STANDARDS.assign(y=(X - 8) ** 2 + Y), {"degree": 2}),
        (STANDARDS.assign(x=X * 1e-12, sigma=0.002 + Y / 100), {"uncertainty": "sigma"}),
        (STANDARDS[3:], {"weight_power": 1, "excluded": (0, 1, 2)}),
    ],
    ids=["one standard", "level", "exact", "two rows", "falling", "unfinished", "turning", "tiny", "weighted"],
)
def test_awkward_standards_still_give_every_section(frame, settings):
    analysis = with_unknowns("A 0.3 0.31\nB -5\nC 1e300\n;\nD 0", frame, **settings)
    assert [each.title for each in calibration_sections(analysis)] == ["Unknowns", "Standards", "Limits", "Lack of fit"]
    assert calibration_in_brief(analysis).startswith("y = ")
    assert calibration_chart(analysis).view.right >= fitted_range(analysis).stops[-1]


def cells_under(analysis, title, heading):
    table = next(each for each in calibration_sections(analysis) if each.title == title)
    return [row[table.header.index(heading)] for row in table.rows]


def test_the_tables_give_the_limits_and_each_unknown_within_its_range():
    analysis, s = with_unknowns("River 0.3 0.31"), LINE.scale**0.5
    limits = cells_under(analysis, "Limits", "x")
    ends = [cells_under(analysis, "Unknowns", heading)[0] for heading in ("95% low", "95% high")]
    assert list(map(float, limits)) == pytest.approx([3.3 * s / B, 10 * s / B], rel=5e-3)
    assert list(map(float, ends)) == pytest.approx(fieller([0.3, 0.31]), abs=0.005)


@pytest.mark.parametrize(("share", "limit", "errors"), [(0.5, "detection", 3.3), (2, "quantitation", 10)])
def test_a_solved_amount_says_which_limit_it_is_below(write, fit_json, share, limit, errors):
    s, path = LINE.scale**0.5, write(STANDARDS.rename(columns={"x": "conc"}).to_csv(index=False))
    notices = fit_json(path, "--solve", A + share * 3.3 * s)["notices"]
    assert f"Below the {limit} limit of {errors * s / B:.3g}." in notices


def test_the_lowest_standard_may_be_a_fifth_off_and_the_others_15_percent():
    x = np.array([1.0, 2, 3, 4, 100, 200])
    recoveries = np.array([1.18, 0.83, 1.14, 1, 1, 1])  # the two large standards hold the slope at 1
    flags = cells_under(analysed({"x": x, "y": x * recoveries}, through_origin=True), "Standards", "Flag")
    assert flags == ["", "off by over 15%", "", "", "", ""]


def test_json_lists_the_standards(write, fit_json):
    listed = fit_json(write(STANDARDS.to_csv(index=False, header=["Conc", "Abs"])), "--checks")["calibration"]
    back = (Y[-3:] - A) / B
    expected = {"found": back.mean(), "recovery": 100 * back.mean() / 16, "cv": 100 * back.std(ddof=1) / back.mean()}
    assert listed["standards"][-1] == pytest.approx({"nominal": 16, "readings": 3, "in_range": True, **expected})


def test_the_notes_explain_the_limits_and_readings_that_disagree():
    unknowns, _, limits, _ = calibration_sections(with_unknowns("a, 0.3, 0.6"))
    assert "Where readings disagree, one may be mistyped" in unknowns.note
    assert f"s is the residual standard error, {LINE.scale**0.5:.4g}, and the slope is {B:.4g}." in limits.note
