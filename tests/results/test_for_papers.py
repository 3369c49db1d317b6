"""The results paragraph and the tables, as a paper would have them."""

import re

import pytest
import statsmodels.formula.api as smf
from sklearn.model_selection import train_test_split

from slr_desktop.results.formats.paper_table import PaperTable
from slr_desktop.results.formats.pasted_table import pasted_table
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.results.wording.results_paragraph import results_paragraph
from slr_desktop.support.formatting import number, p_value
from tests.support import analysed, figure, mixed_frame

FRAME = mixed_frame()


@pytest.mark.parametrize("scale", [1e-12, 1, 1e7])
def test_the_paragraph_states_every_predictor_as_statsmodels_has_it(scale):
    frame = FRAME.assign(y=FRAME.y * scale)
    expected, text = smf.ols("y ~ x + z + w + g", frame).fit(), results_paragraph(analysed(frame, "xzwg"))
    assert f"(n = 60). The model had R² = {expected.rsquared:.4g}" in text
    assert f"F(5, 54) = {expected.fvalue:.4g}, p < 0.001" in text
    for ours, theirs in {"of x": "x", "of w": "w", "of g = b": "g[T.b]", "intercept": "Intercept"}.items():
        *stated, t, p = re.search(
            rf"{ours} was (\S+) \(95% CI (\S+) to (\S+), t\(54\) = (\S+), (p . \S+)\)", text
        ).groups()
        limits = [expected.params[theirs], *expected.conf_int().loc[theirs]]
        assert list(map(figure, stated)) == pytest.approx(limits, abs=expected.bse[theirs] / 19)
        assert figure(t) == round(expected.tvalues[theirs], 2)
        assert p == ("p < 0.001" if expected.pvalues[theirs] < 0.001 else f"p = {expected.pvalues[theirs]:.2g}")
    assert "The baseline of g is a." in text


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        (["--robust-se"], "robust (HC3) standard errors", "F("),
        (["--method", "robust"], "MM-estimation", "adjusted"),
        (["--method", "gradient-descent", "--epochs", "1"], "had not converged", "CI"),
        (["--where", "g", "is", "a"], "(n = 20, the rows where g is a)", "held-out"),
        (["--test-percent", "20"], "On 12 held-out rows", "n = 60"),
        (["--weights", "1/x2"], "weighted by 1/x² (", "origin"),
        (["--through-origin", "--weights", "w"], "weighted by w, through the origin", "intercept"),
    ],
)
def test_the_paragraph_says_how_the_fit_was_made(options, said, unsaid):
    text = results_paragraph(analysed(FRAME, "x", *options))
    assert (said in text, unsaid in text) == (True, False)


def test_the_paragraph_gives_the_error_on_the_test_rows():
    train, test = train_test_split(FRAME, test_size=0.2, random_state=42)
    misses = test.y - smf.ols("y ~ x", train).fit().predict(test)
    rmse = (misses**2).mean() ** 0.5
    assert f"On 12 held-out rows, the RMSE was {rmse:.3g} " in results_paragraph(analysed(FRAME, test_percent=20))


def test_the_paragraph_gives_the_unit_of_a_duration():
    text = results_paragraph(analysed({"x": [1, 2, 3, 4], "y": ["0:01:00", "0:02:02", "0:02:58", "0:04:00"]}))
    assert "The slope of x was 59.60 " in text
    assert "The model counts y in seconds." in text


def test_decimal_points_line_up_and_no_digit_is_lost():
    values = [(1297.04, 1.00004, 4e-9), (1261.6, 5e9, 0.04249)]
    rows = [["a", number(even), number(uneven, 7), p_value(p)] for even, uneven, p in values]
    _, even, uneven, p = PaperTable.of(ResultTable("", ["", "", "", "p"], rows)).columns
    assert [cell.text for cell in (*even.cells, *p.cells)] == ["1,297.0", "1,261.6", "< 0.001", "0.042"]
    assert [(cell.text, cell.indent) for cell in uneven.cells] == [
        ("1.00004", 0),
        ("5,000,000,000", pytest.approx(0.278 + 5 * 0.556, abs=0.01)),  # Arial's point and five digits
    ]


def test_a_pasted_table_keeps_its_note_its_full_values_and_users_text():
    table = ResultTable("T", ["Term", "b", "p"], [["=<b>", number(-1234.56789), p_value(0.25)]], "+A note")
    html = pasted_table(table, ",")
    assert re.findall(r">([^<>]+)<", html) == [
        "Term",
        "b",
        "p",
        "&#x27;=&lt;b&gt;",
        "-1234,6",
        "0,250",
        "&#x27;+A note",
    ]
    assert 'x:num="-1234.56789"' in html
