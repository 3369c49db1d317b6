import csv
import runpy
from datetime import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.prediction.predict import fitted_values
from slr_desktop.files.exports import spreadsheets
from slr_desktop.files.exports.script import write_script
from slr_desktop.project.edits.changes import rename_column
from slr_desktop.results.tables.fitted_table import fitted_table
from slr_desktop.support.errors import Refusal
from tests.support import analysed, mixed_frame, project_of, table_of

AWKWARD = {"=name": ["=1+1", "@x", "-a", "plain"], "day": ["2024-01-05"] * 4, "x": [1, 2, 3, 4], "y": [-1, -3, -2, -6]}


def test_csv_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    spreadsheets.write_table(fitted_table(analysed(AWKWARD)), tmp_path / "out.csv")
    header, *rows = csv.reader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert header == ["'=name", "day", "x", "y", "set", "fitted", "residual"]
    assert [row[0] for row in rows] == ["'=1+1", "'@x", "'-a", "plain"]
    assert rows[0][1:5] == ["2024-01-05", "1", "-1", "train"]
    assert [float(each) for each in rows[0][5:]] == pytest.approx([-0.9, -0.1])


def test_csv_marks_each_text_that_could_be_a_formula_and_no_other(tmp_path):
    formulas, others = ["+1+1", "-2*A1", "=B2", "@SUM(1)"], ["-5", "+1.5e3", "1-2", "(a)", ":)", "a=b", "é"]
    spreadsheets.write_table(table_of(name=[*formulas, *others], y=range(11)), tmp_path / "out.csv")
    _, *rows = csv.reader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [row[0] for row in rows] == [*(f"'{each}" for each in formulas), *others]


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    spreadsheets.write_table(fitted_table(analysed(AWKWARD)), tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [(cell.value, cell.data_type) for cell in (sheet["A1"], *sheet[2][:4])] == [
        ("=name", "s"),
        ("=1+1", "s"),
        (datetime(2024, 1, 5), "d"),
        (1, "n"),
        (-1, "n"),
    ]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize(
    ("cells", "new", "written"),
    [(["3-Apr", "17-Apr", "2-May", "30-May"], "20-Jun", "20 Jun"), (["Jan", "Feb", "Mar", "Apr"], "Jun", "Jun")],
)
def test_labels_leave_as_labels(write, slr, tmp_path, ending, cells, new, written):
    source, out = write(pd.DataFrame({"x": cells, "y": [1, 4, 6, 11]}).to_csv(index=False)), tmp_path / f"out.{ending}"
    assert slr("predict", source, write(f"x\n{new}\n", "new.csv"), "-o", out)[0] == 0
    cell = pd.read_csv(out).x[0] if ending == "csv" else openpyxl.load_workbook(out).active["A2"].value
    assert cell == written


def test_csv_gives_minutes_their_hours_so_that_a_spreadsheet_reads_them_rightly(tmp_path):
    spreadsheets.write_table(table_of(**{"time (mm:ss)": ["4:35", "12:01", "DNF"]}, y=[1, 2, 3]), tmp_path / "out.csv")
    assert pd.read_csv(tmp_path / "out.csv").iloc[:, 0].tolist() == ["0:04:35", "0:12:01", "DNF"]


def test_xlsx_refuses_rather_than_cuts(tmp_path, monkeypatch):
    monkeypatch.setattr(spreadsheets, "XLSX_ROWS", 4)
    with pytest.raises(Refusal, match="as CSV"):
        spreadsheets.write_table(table_of(**AWKWARD), tmp_path / "out.xlsx")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("predictors", "settings"),
    [
        ("x", {"test_percent": 20}),
        ("xzg", {"weights": "w", "robust": True}),
        ("z", {"degree": 3}),
        ("x", {"logged": ("x", "y"), "weight_power": 2}),
        ("x", {"through_origin": True}),
        ("d", {}),
        ("xz", {"method": "gradient-descent", "epochs": 7}),
        ("x", {"method": "gradient-descent", "epochs": 7, "degree": 2}),
        ("x", {"method": "gradient-descent", "epochs": 7, "scaling": False}),
        ("xz", {"method": "gradient-descent", "epochs": 3, "batch_size": 8, "weights": "w"}),
    ],
)
def test_the_script_reproduces_the_fit(tmp_path, capsys, predictors, settings):
    frame = mixed_frame().replace({"b": "=b'\"", "c": "None"}).assign(d=pd.date_range("2024-01-01", periods=60))
    project = project_of(frame, predictors, excluded=[3], **settings)
    analysis = analyse(rename_column(project, 0, '="""); raise SystemExit #{x}\\'))
    write_script(analysis, tmp_path / "fit.py")

    ran = runpy.run_path(str(tmp_path / "fit.py"))

    ours = (frame.y - fitted_values(analysis, analysis.data.rows.predictors)).drop(3)
    np.testing.assert_allclose(ran["errors"], ours, atol=1e-8)
    assert float(capsys.readouterr().out.split()[-1]) == pytest.approx(analysis.train.rmse)
    if "degree" not in settings:
        np.testing.assert_allclose(ran["coefficients"], analysis.fit.raw)


def test_the_script_gives_robust_errors_and_limits_where_the_fit_has_them(tmp_path):
    frame = mixed_frame()
    write_script(analysed(frame, "xz", robust=True, level=90), tmp_path / "fit.py")
    expected = smf.ols("y ~ x + z", frame).fit(cov_type="HC3", use_t=True)
    np.testing.assert_allclose(runpy.run_path(str(tmp_path / "fit.py"))["limits"], expected.conf_int(0.1))


@pytest.mark.parametrize(("start", "step"), [(1.7e12, 250), (0, 1e-13), (5e14, 1e9)])
def test_the_script_copes_with_values_far_from_zero_or_from_one(tmp_path, start, step):
    counts, y = np.arange(12), mixed_frame(rows=12).y
    write_script(analysed({"x": start + step * counts, "y": y}), tmp_path / "fit.py")
    ran, expected = (
        runpy.run_path(str(tmp_path / "fit.py")),
        smf.ols("y ~ x", pd.DataFrame({"x": counts, "y": y})).fit(),
    )
    assert ran["coefficients"].iloc[1] * step == pytest.approx(expected.params.x)
    assert ran["fit"].pvalues.iloc[1] == pytest.approx(expected.pvalues.x)


def test_the_script_writes_neither_file_if_one_is_protected(write):
    path = write("old", "fit.py")
    path.chmod(0o444)
    with pytest.raises(Refusal, match="write-protected"):
        write_script(analysed(mixed_frame()), path)
    assert list(path.parent.iterdir()) == [path]
