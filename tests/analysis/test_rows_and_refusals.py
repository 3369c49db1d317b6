from dataclasses import replace

import numpy as np
import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.design.rows import RowSet
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.remedy import Fixable
from slr_desktop.analysis.statistics.estimates import model_statistics
from slr_desktop.support.errors import Refusal
from tests.support import analysed, mixed_frame, project_of, table_of

FRAME = mixed_frame(rows=12)


@pytest.mark.parametrize(
    ("frame", "predictors", "settings", "message"),
    [
        (FRAME.assign(z=0.1), "xz", {}, "z is 0.1 in every fitted row"),
        (FRAME.assign(z=FRAME.x * 1.8 + 32), "xz", {}, "z follows exactly from x"),
        (FRAME.assign(x=[0, *FRAME.x[1:]]), "x", {"logged": ("x",)}, "logarithm of x .* row 1"),
        (FRAME.assign(w=[1, -1, *FRAME.w[2:]]), "x", {"weights": "w"}, "w gives no weight .* row 2"),
        (FRAME.assign(x=[1, 2] * 6), "x", {"degree": 3}, "too few different values"),
        (FRAME, "x", {"test_percent": 90}, "split leaves 1 row"),
        (mixed_frame(rows=700).assign(g=[f"n{row % 600}" for row in range(700)]), "xg", {}, "g has 600 categories"),
        (FRAME.assign(g=[f"Lot {day}" for day in range(1, 13)]), "xg", {}, "different text in every row"),
        (FRAME[:3], "x", {"excluded": (0, 1)}, "With 2 excluded, 1 row can be fitted, and 2 coefficients need"),
        (FRAME.assign(w=[1] + [0] * 11), "x", {"weights": "w"}, "With 11 weights of zero, 1 row can be fitted"),
    ],
)
def test_a_refusal_names_its_cause_and_each_remedy_works(frame, predictors, settings, message):
    project = project_of(frame, predictors, **settings)
    with pytest.raises(Fixable, match=message) as raised:
        analyse(project)
    assert raised.value.remedies
    for remedy in raised.value.remedies:
        assert np.isfinite(analyse(remedy.change(project)).train.rss)


@pytest.mark.parametrize(
    ("frame", "predictors", "message"),
    [
        (FRAME[:3], "xzw", "4 coefficients"),
        (FRAME.assign(z=np.nan), "z", "z has no value"),
        (FRAME.assign(x=FRAME.x * 1e200), "x", "too extreme"),
    ],
)
def test_refusals_without_a_button(frame, predictors, message):
    with pytest.raises(Refusal, match=message):
        analysed(frame, predictors)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--weights g", "g holds categories, and only numbers can give weights. Choose a column of numbers."),
        ("--x h --x k --cross h k", "With h × k, the model would have 625 coefficients, and the limit is 500."),
    ],
)
def test_a_column_that_cannot_play_its_part_is_named(options, message):
    pairs = mixed_frame(rows=625).assign(h=[f"h{n % 25}" for n in range(625)], k=[f"k{n // 25}" for n in range(625)])
    with pytest.raises(Refusal, match=message):
        analysed(pairs, "x", *options.split())


@pytest.mark.parametrize(
    ("settings", "column", "values", "message"),
    [
        ({}, "y", FRAME.g, "y holds categories, and only numbers and durations can be predicted."),
        ({"logged": ("x",)}, "x", [f"2024-01-{day}" for day in range(13, 25)], "x holds dates, and only numbers can"),
    ],
)
def test_a_column_that_has_changed_its_kind_is_named(settings, column, values, message):
    project = replace(project_of(FRAME, **settings), table=table_of(**FRAME.assign(**{column: values})))
    with pytest.raises(Refusal, match=message):
        analyse(project)


def test_a_filter_on_a_column_that_is_gone_can_be_removed():
    project = replace(project_of(FRAME, "x", "--where", "g", "is", "a"), table=table_of(**FRAME[["x", "y"]]))
    with pytest.raises(Fixable, match="There is no g to filter by now") as raised:
        analyse(project)
    assert analyse(raised.value.remedies[0].change(project)).train.rows == 12


def test_excluding_a_row_moves_no_other():
    project = project_of(mixed_frame(), test_percent=30)
    before, after = (analyse(each).data.rows.sets for each in (project, project.with_rows(excluded=np.array([4]))))
    assert (np.flatnonzero(before != after).tolist(), after[4]) == ([4], RowSet.EXCLUDED)


def test_incomplete_rows_are_dropped_before_the_split():
    frame = mixed_frame()
    gappy = analysed(frame.assign(y=frame.y.mask(frame.index == 2), z=np.nan), test_percent=20)
    assert gappy.fit.raw == pytest.approx(analysed(frame.drop(2), test_percent=20).fit.raw)
    assert "Skipped row 3" in notices(gappy)[0].text


def test_a_filter_says_how_many_rows_pass():
    [notice] = notices(analysed(FRAME, "x", "--where", "g", "is", "a"))
    assert notice.text.endswith("are used: 4 of 12.")


def test_every_column_that_made_a_row_be_skipped_is_named():
    frame = FRAME.assign(g=FRAME.g.mask(FRAME.index == 2), x=FRAME.x.mask(FRAME.index == 5))
    assert notices(analysed(frame, "xzg"))[0].text == "Skipped rows 3 and 6: no usable value for x or g."


def test_a_held_out_row_of_an_unseen_category_is_not_said_to_lack_a_value():
    frame = mixed_frame()
    frame.loc[analysed(frame, test_percent=20).data.rows.indexes(RowSet.TEST)[0], "g"] = "rare"
    [notice] = notices(analysed(frame, "xg", test_percent=20))
    assert notice.text.startswith("1 test row could not be scored, as no fitted row has “rare” as its g.")


def test_a_category_seen_only_in_the_test_rows_is_reported():
    project = replace(project_of(FRAME, "xg"), test_table=table_of(x=[1, 2, 3], g=["a", "new", "b"], y=[1, 2, 3]))
    analysis = analyse(project)
    assert analysis.test.rows == 2
    assert any("“new” as its g" in each.text for each in notices(analysis))


@pytest.mark.parametrize(
    ("levels", "terms"),
    [
        (["clay", "Clay ", "None", "clay"], ["None"]),
        (["AA", "Aa", "aa", "AA"], ["Aa", "aa"]),
        (["EU", "NA", "APAC", "EU"], ["EU", "NA"]),
        ([10, 2, 1, 2], ["2", "10"]),
    ],
)
def test_categories(levels, terms):
    analysis = analysed(FRAME.assign(g=levels * 3), "g", categorical=("g",))
    assert analysis.design.column_names[1:] == [f"g = {each}" for each in terms]


def test_a_perfect_line_and_a_constant_response_are_valid_fits():
    x = np.arange(1, 8) / 10
    perfect, flat = analysed({"x": x, "y": 3 * x + 0.7}), analysed({"x": x, "y": [0.1] * 7})
    assert (model_statistics(perfect).r2, notices(perfect)[0].kind) == (1, "perfect")
    assert flat.fit.raw.tolist() == [0.1, 0]
