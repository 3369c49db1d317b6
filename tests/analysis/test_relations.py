import pytest
import statsmodels.formula.api as smf

from slr_desktop.analysis.statistics.explore import relations
from tests.support import mixed_frame, table_of


def test_each_column_explains_its_adjusted_r_squared_and_the_strongest_comes_first():
    frame = mixed_frame(rows=30)
    table = table_of(**frame)
    found = relations(table["y"], frame.y.to_numpy(), list(table.columns), logged=())
    expected = {name: smf.ols(f"y ~ {name}", frame).fit().rsquared_adj for name in "xzgw"}
    assert {each.column.name: each.explained for each in found} == pytest.approx(expected)
    assert [each.column.name for each in found] == sorted(expected, key=expected.get, reverse=True)
