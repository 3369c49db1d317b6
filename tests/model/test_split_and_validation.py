import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics, model_selection
from sklearn.linear_model import LinearRegression

from slr_desktop.analysis.statistics import checks, unseen
from slr_desktop.model.checking.split import held_out_rows
from tests.support import analysed, mixed_frame


@given(st.integers(2, 3000), st.integers(1, 90), st.integers(0, 2**32 - 1))
def test_the_split_is_scikit_learns(rows, percent, seed):
    assume(rows * (100 - percent) > 100)
    _, test = model_selection.train_test_split(np.arange(rows), test_size=percent / 100, random_state=seed)
    assert np.flatnonzero(held_out_rows(rows, percent, seed)).tolist() == sorted(test)


def test_the_split_never_changes():
    """Saved projects hold only the seed. These are the rows of the well-known 30-row salary tutorial."""
    assert np.flatnonzero(held_out_rows(30, 20, 42)).tolist() == [8, 9, 15, 17, 23, 27]


@pytest.mark.parametrize("logged", [False, True])
def test_metrics_are_scikit_learns_in_the_responses_own_units(logged):
    frame = mixed_frame()
    train, test = model_selection.train_test_split(frame, test_size=0.25, random_state=7)
    model = LinearRegression().fit(train[["x"]], np.log(train.y) if logged else train.y, train.w)
    analysis = analysed(frame, test_percent=25, seed=7, weights="w", logged=("y",) if logged else ())
    for got, part in ((analysis.train, train), (analysis.test, test)):
        predicted = np.exp(model.predict(part[["x"]])) if logged else model.predict(part[["x"]])
        assert got.rmse == pytest.approx(metrics.root_mean_squared_error(part.y, predicted))
        assert got.mae == pytest.approx(metrics.mean_absolute_error(part.y, predicted))
        assert got.r2 == pytest.approx(metrics.r2_score(part.y, predicted))


@pytest.mark.parametrize("logged", [False, True])
def test_cross_validation_equals_refitting(logged):
    frame = mixed_frame(rows=47)
    analysis = analysed(frame, ("x", "z"), seed=5, logged=("y",) if logged else ())

    def refitted(folds):
        y = np.log(frame.y) if logged else frame.y
        predicted = model_selection.cross_val_predict(LinearRegression(), frame[["x", "z"]], y, cv=folds)
        return metrics.root_mean_squared_error(frame.y, np.exp(predicted) if logged else predicted)

    assert checks.leave_one_out_rmse(analysis) == pytest.approx(refitted(model_selection.LeaveOneOut()))
    assert unseen.k_fold_rmse(analysis) == pytest.approx(
        refitted(model_selection.KFold(10, shuffle=True, random_state=5))
    )


def test_the_spread_over_seeds_holds_the_current_split():
    analysis = analysed(mixed_frame(), test_percent=20, seed=42)
    rmses = unseen.seed_spread(analysis).rmses
    assert (len(rmses), rmses[42]) == (200, pytest.approx(analysis.test.rmse))
