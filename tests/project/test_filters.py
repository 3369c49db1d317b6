import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

from slr_desktop.analysis.analyse import analyse
from slr_desktop.analysis.remedy import Fixable
from slr_desktop.cli.filter_option import FILTER_TESTS
from tests.support import analysed, mixed_frame, project_of, table_of

TABLE = table_of(
    name=["Royal Enfield", "royal enfield.", "Honda (new)", "Hero", None, "ENFIELD 350"],
    gene=["AA", "Aa", "aa", "Aa", "AA", "aa"],
    price=[10, 20.5, 30, None, -5, 20.5],
    day=[
        "2019-12-31 23:00",
        "2020-01-01 00:00",
        "2020-03-31 18:00",
        "2020-04-01 00:00",
        "2020-12-31 10:00",
        "2021-01-01 00:00",
    ],
)


@pytest.mark.parametrize(
    ("where", "rows"),
    [
        ("name|is|ROYAL ENFIELD", [0, 1]),
        ("name|is-not|hero", [0, 1, 2, 4, 5]),
        ("name|is|", [4]),
        ("name|contains|enfield", [0, 1, 5]),
        ("name|contains|(new", [2]),
        ("gene|is|Aa", [1, 3]),
        ("gene|contains|a", [1, 2, 3, 5]),
        ("price|is|20.50", [1, 5]),
        ("price|is-not|20.5", [0, 2, 3, 4]),
        ("price|above|20.5", [2]),
        ("price|at-least|20.5", [1, 2, 5]),
        ("price|below|10", [4]),
        ("price|at-most|$10", [0, 4]),
        ("day|is|2020", [1, 2, 3, 4]),
        ("day|at-most|2020", [0, 1, 2, 3, 4]),
        ("day|above|2020", [5]),
        ("day|below|2020", [0]),
        ("day|is|Mar 2020", [2]),
        ("day|is|2020 Q1", [1, 2]),
        ("day|at-most|2020-03-31", [0, 1, 2]),
        ("day|at-most|2020-03-31 12:00", [0, 1]),
    ],
)
def test_rows_that_pass(where, rows):
    name, test, value = where.split("|")
    assert np.flatnonzero(FILTER_TESTS[test](name, value).passes(TABLE[name])).tolist() == rows


HOURS = pd.date_range("2019-12-01", "2021-01-31", freq="6h")
HOURLY = table_of(day=HOURS.strftime("%Y-%m-%d %H:%M"))["day"]


@pytest.mark.parametrize(
    ("spellings", "period"),
    [
        (["2020"], pd.Period("2020")),
        (["H2 2020", "2020 H2", "2020-S2"], pd.Period("2020-07", "6M")),
        (["Q1 2020", "Q1 20", "1Q20", "2020-T1", "2020:Q1", "Quarter 1 2020"], pd.Period("2020Q1")),
        (["Mar 2020", "Mar-20", "Mar '20", "03/2020", "202003", "2020M03", "2020年3月"], pd.Period("2020-03")),
        (["2020-W05", "week 5 2020"], pd.Period("2020-01-27", "W")),
        (["2020-03-05", "20200305", "Mar 5 2020", "5 March 2020", "2020-W10-4", "43895"], pd.Period("2020-03-05")),
        (["2020-03-05 06:00", "2020-03-05 6am", "2020-03-05T06", "Mar 5 2020 6:00"], pd.Period("2020-03-05 06:00")),
    ],
    ids=["year", "half", "quarter", "month", "week", "day", "moment"],
)
def test_a_date_covers_all_that_it_names_however_it_is_written(spellings, period):
    expected = HOURS[HOURS.slice_indexer(period.start_time, period.end_time)]
    for text in spellings:
        assert HOURS[FILTER_TESTS["is"]("day", text).passes(HOURLY)].tolist() == expected.tolist(), text


@pytest.mark.parametrize("test", ["above", "below", "at-least", "at-most"])
def test_a_limit_is_worded_as_it_was_asked_for(test):
    assert FILTER_TESTS[test]("price", "10").words == f"price is {test.replace('-', ' ')} 10"


def test_the_split_is_made_among_the_rows_that_pass():
    frame = mixed_frame()
    train, _ = train_test_split(frame[(frame.g != "a") & (frame.z > 45)], test_size=0.25, random_state=42)
    ours = analysed(frame, "x", "--where", "g", "is-not", "a", "--where", "z", "above", "45", test_percent=25)
    assert ours.fit.raw[::-1] == pytest.approx(np.polyfit(train.x, train.y, 1))


@pytest.mark.parametrize(
    ("where", "message"),
    [("g is d", "no row where g is d"), ("g above 1", "holds text"), ("x above soon", "not a number")],
)
def test_a_filter_that_cannot_work_can_be_dropped(where, message):
    project = project_of(mixed_frame(), "x", "--where", *where.split())
    with pytest.raises(Fixable, match=message) as raised:
        analyse(project)
    assert analyse(raised.value.remedies[0].change(project)).train.rows == 60


def test_every_output_says_the_filter(qapp, write, slr, fit_json, tmp_path):
    table, where, words = write(mixed_frame().to_csv(index=False)), ("--where", "g", "is", "b", "--x", "x"), "g is b"
    assert f"20 rows where {words}; 40 filtered out" in slr("fit", table, *where)[1]
    assert fit_json(table, *where)["filter"] == {"text": words, "left_out": 40}
    slr("report", table, *where, "-o", tmp_path / "r.html")
    assert f"Only rows where {words}" in (tmp_path / "r.html").read_text(encoding="utf-8")
    slr("predict", table, table, *where, "-o", tmp_path / "out.csv")
    out = pd.read_csv(tmp_path / "out.csv")
    assert (set(out["fitted where"]), set(out.g[out.note == "outside the filter"])) == ({words}, {"a", "c"})
