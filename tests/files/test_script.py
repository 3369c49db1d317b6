import runpy

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.prediction.predict import fitted_values
from slr_desktop.files.exports.script import write_script
from slr_desktop.project.edits.changes import rename_column
from slr_desktop.support.errors import Refusal
from tests.support import analysed, mixed_frame, project_of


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
