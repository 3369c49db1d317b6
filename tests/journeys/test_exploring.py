import numpy as np
import pytest
import statsmodels.formula.api as smf
from PySide6.QtTest import QTest

from slr_desktop.results.charts.chart import Squares
from tests.journeys.user import BIKES, LEFT
from tests.support import mixed_frame

FRAME = mixed_frame()


def test_explore_ranks_the_predictors_and_a_click_chooses_one(user):
    user.open(FRAME)
    page = user.tab("Explore")
    shares = {name: smf.ols(f"y ~ {name}", FRAME).fit().rsquared_adj for name in "xzgw"}
    ranked = sorted(shares, key=shares.get, reverse=True)
    assert [each.chart.x_axis.title for each in page.charts] == [*ranked, "y", ranked[0]]
    assert page.charts[0].chart.title == f"Explains {shares['x']:.0%}, r = {FRAME.x.corr(FRAME.y):.2f}"
    assert page.sections[-1].rows[0][:5] == ["x", "number", "0", f"{FRAME.x.mean():.5g}", f"{FRAME.x.std():.4g}"]
    by_group = page.charts[ranked.index("g")]
    QTest.mouseClick(by_group.viewport(), LEFT, pos=by_group.pixel_of(1, 60))
    user.wait()
    assert user.control("From").currentText() == "g"


def test_hidden_tabs_do_no_work(user):
    user.open(FRAME)
    assert not any(
        getattr(page, "charts", None) or getattr(page, "sections", None) for page in user.space.pages.views.values()
    )


def test_train_and_test_side_by_side(user):
    user.open(FRAME)
    user.fill("Test rows", "25\n")
    train, test, predicted, seeds = user.tab("Check", "Validation").charts
    assert [len(each.drawn[0].indexes) for each in (train, test, predicted)] == [45, 15, 15]
    assert train.view == test.view
    assert user.curve("seed 42", seeds).x[0] == user.document.current.test.rmse


def test_residuals_squares_and_the_mean(user):
    user.open()
    for layer in ("Residuals", "Squared residuals", "Mean line"):
        next(
            each for each in user.space.plot_panel.tools.layer_menu.actions() if each.text().startswith(layer)
        ).trigger()
    fitted = np.polynomial.Polynomial.fit(BIKES.year, BIKES.price, 1)(BIKES.year)
    np.testing.assert_allclose(user.curve("residuals").y.reshape(-1, 3)[:, :2], np.column_stack([BIKES.price, fitted]))
    np.testing.assert_allclose(
        next(each for each in user.plot.chart.overlays if isinstance(each, Squares)).other_y, fitted
    )
    assert (user.curve("point of means").x, user.curve("point of means").y) == pytest.approx((2005.5, 33.2))
