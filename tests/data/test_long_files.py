"""Files of several blocks, whose columns are gathered and parsed in parts."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from slr_desktop.data.reading.sources import read_file

ROWS = 150_000


@pytest.fixture(scope="module")
def frame():
    random = np.random.default_rng(3)
    x = random.uniform(0, 300, ROWS).round(3)
    return pd.DataFrame(
        {
            # Later identifiers are longer than the first block suggests.
            "id": [f"nº {row}" + "z" * (row // 5000) for row in range(ROWS)],
            "when": pd.to_datetime(1_600_000_000 + 97 * np.arange(ROWS), unit="s"),
            "x": x,
            "y": np.where(random.random(ROWS) < 0.02, np.nan, (5 + x / 3 + random.normal(0, 2, ROWS)).round(3)),
        }
    )


@pytest.fixture(scope="module")
def path(frame, tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "table.csv"
    frame.to_csv(path, index=False, na_rep="NA", date_format="%d/%m/%Y %H:%M:%S")
    return path


def test_every_cell_is_in_its_place(frame, path):
    table = read_file(path)
    assert table["id"].cells().text().to_pylist() == frame["id"].tolist()
    np.testing.assert_array_equal(table["when"].cells().numbers, 1_600_000_000 + 97 * np.arange(ROWS))
    np.testing.assert_array_equal(table["y"].cells().numbers, frame["y"])
    assert table["y"].cells().text().is_valid().to_pylist() == frame["y"].isna().tolist()

    rows = np.array([149_999, 7, 70_000, 7])
    assert table["id"].take(rows).without_unused_labels().text().to_pylist() == frame["id"][rows].tolist()


def test_every_row_gets_its_own_prediction(frame, path, slr, tmp_path):
    options = ("--y", "y", "--x", "x", "--ranges", "textbook", "-o", tmp_path / "out.csv")
    assert slr("predict", path, path, *options)[0] == 0
    written = pd.read_csv(tmp_path / "out.csv")
    design = sm.add_constant(frame["x"])
    expected = sm.OLS(frame["y"], design, missing="drop").fit().get_prediction(design).summary_frame()
    names = ["mean", "obs_ci_lower", "obs_ci_upper", "mean_ci_lower", "mean_ci_upper"]
    np.testing.assert_allclose(written.iloc[:, 4:9], expected[names], rtol=1e-9)
    assert written["id"].tolist() == frame["id"].tolist()
