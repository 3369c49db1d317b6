import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from slr_desktop.analysis.statistics.unseen import mean_only_rmse, typical_miss
from tests.support import analysed, mixed_frame

FRAME = mixed_frame()


def left_out_predictions(y):
    return cross_val_predict(LinearRegression(), FRAME[["x"]], y, cv=LeaveOneOut())


def test_the_typical_miss_is_that_of_leaving_each_row_out():
    expected = np.abs(FRAME.y - left_out_predictions(FRAME.y)).mean()
    assert typical_miss(analysed(FRAME)) == pytest.approx(expected)


def test_the_typical_miss_of_a_logged_response_is_in_its_own_units():
    expected = np.abs(FRAME.y - np.exp(left_out_predictions(np.log(FRAME.y)))).mean()
    assert typical_miss(analysed(FRAME, logged=("y",))) == pytest.approx(expected)


def test_a_robust_line_is_judged_on_rows_that_it_has_not_seen():
    robust = analysed(FRAME, method="robust")
    assert robust.train.mae < typical_miss(robust) < 1.1 * typical_miss(analysed(FRAME))


@pytest.mark.parametrize(
    ("y", "miss", "words"),
    [
        ([1, 2, 4], 30_412.7, "30,000"),
        ([1, 2, 4], 0.012345, "0.012"),
        (["1%", "2%", "4%"], 1.26, "1.3 percentage points"),
        (["1:02:03", "1:05:00", "1:09:30"], 95.4, "0:01:35"),
    ],
)
def test_a_miss_is_worded_in_round_figures(y, miss, words):
    assert analysed({"x": [1, 2, 3], "y": y}).design.response.describe_miss(miss) == words


def test_always_guessing_the_mean_is_scored_on_rows_that_are_left_out_of_it():
    means = cross_val_predict(DummyRegressor(), FRAME[["x"]], FRAME.y, cv=LeaveOneOut())
    assert mean_only_rmse(analysed(FRAME)) == pytest.approx(np.sqrt(np.mean((FRAME.y - means) ** 2)))
