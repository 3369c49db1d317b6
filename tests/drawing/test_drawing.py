import os
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.data.parsing.notation import Form, Kind, Notation
from slr_desktop.drawing.paper.figure import Figure
from slr_desktop.drawing.parts.density import reduce_points
from slr_desktop.drawing.parts.ticks import briefly, ticks
from slr_desktop.drawing.theme import LIGHT
from slr_desktop.project.edits.changes import rename_column
from slr_desktop.project.sharing import FigureSize, Unit
from slr_desktop.results.charts.chart import Axis, Box, Points, Style
from slr_desktop.results.charts.scene import Scene, base_chart, with_scene
from slr_desktop.results.figures.plan import FigurePlan
from tests.support import analysed, mixed_frame, project_of

SIZE = FigureSize(4, 3, Unit.INCH, text_points=8.64)
PLAIN_AXES = Axis(""), Axis("")
NO_YEAR = Notation(Kind.DATE, form=Form.NO_YEAR, first_year=1970)


def main_picture(analysis):
    return Figure(FigurePlan([with_scene(base_chart(analysis, 0), analysis, Scene())], SIZE)).paint()


@pytest.mark.parametrize(
    ("axis", "low", "high", "labels"),
    [
        (Axis(""), 1e6, 1e6 + 4.5, ["1,000,000", "1,000,002", "1,000,004"]),
        (Axis(""), 1990, 2021, ["1990", "2000", "2010", "2020"]),
        (Axis(""), 0.9e-12, 4.1e-12, ["1e-12", "2e-12", "3e-12", "4e-12"]),
        (Axis("", Notation(Kind.DATE)), -1e8, 5e8, ["1970", "1975", "1980", "1985"]),
        (Axis("", Notation(Kind.DATE)), -10, 9e6, ["1970-01", "1970-02", "1970-03", "1970-04"]),
        (Axis("", Notation(Kind.DATE)), -10, 5e7, ["1970-01", "1970-07", "1971-01", "1971-07"]),
        (Axis("", Notation(Kind.DATE)), -9e9, 1.7e9, ["1700", "1800", "1900", "2000"]),
        (Axis("", NO_YEAR), -10, 9e6, ["1 Jan", "1 Feb", "1 Mar", "1 Apr"]),
        (Axis("", NO_YEAR), -10, 3e5, ["1 Jan", "2 Jan", "3 Jan", "4 Jan"]),
        (Axis("", Notation(form=Form.MONTH_NAME)), 0.5, 12.4, ["January", "April", "July", "October"]),
        (Axis("", Notation(form=Form.FISCAL_YEAR, spellings=("FY19",))), 2018.8, 2021, ["FY19", "FY20", "FY21"]),
        (Axis("", Notation(Kind.TIME, form=Form.MINUTES)), 235, 340, ["4:00", "4:30", "5:00", "5:30"]),
        (Axis("", is_log=True), -0.5, 2.5, ["1", "10", "100"]),
        (Axis("", is_log=True), 3.9, 5.05, ["10,000", "20,000", "50,000", "100,000"]),
        (Axis("", is_whole=True), 2011.9, 2013.1, ["2012", "2013"]),
        (Axis("", is_whole=True, is_log=True), np.log10(2011.9), np.log10(2013.1), ["2012", "2013"]),
    ],
)
def test_ticks(axis, low, high, labels):
    assert list(ticks(axis, low, high, 4).values()) == labels


def test_a_cramped_axis_counts_in_thousands_unless_that_would_lose_a_digit():
    def labels(low, high):
        return list(briefly(Axis(""), ticks(Axis(""), low, high, 4)).values())

    assert labels(0, 1.6e6) == ["0", "500k", "1M", "1.5M"]
    assert labels(1e6, 1e6 + 4.5) == ["1,000,000", "1,000,002", "1,000,004"]
    assert labels(1990, 2021) == ["1990", "2000", "2010", "2020"]


def test_a_dense_cloud_keeps_every_lone_outlier_and_both_sets():
    random = np.random.default_rng(0)
    x, y, outliers = random.uniform(0, 100, 300_000), random.normal(size=300_000), np.arange(20) * 15_000
    x[outliers], y[outliers] = np.arange(20) * 5 + 1, 30
    points = Points(
        x, y, (None, Style("", "train"), Style("", "test")), 1 + (np.arange(len(x)) % 5 == 1).astype(np.uint8)
    )

    drawn = reduce_points(points, PLAIN_AXES, Box(0, 100, -10, 40), (600, 300), LIGHT, np.arange(len(x)) == 15_000)

    assert set(outliers) <= set(drawn.indexes)
    assert drawn.indexes[drawn.selected].tolist() == [15_000]
    assert set(points.groups[drawn.indexes]) == {1, 2}
    assert drawn.density.image.pixelColor(2, 20).alpha() > 100  # the first outlier
    zoomed = reduce_points(points, PLAIN_AXES, Box(0, 100, 20, 40), (600, 300), LIGHT, None)
    assert (zoomed.density, zoomed.indexes.tolist()) == (None, outliers.tolist())


@pytest.mark.parametrize("scale", [1e-12, 1, 1e15])
def test_points_and_the_line_are_really_painted_at_any_magnitude(qapp, scale):
    image = main_picture(analysed(mixed_frame()[["x", "y"]] * scale)).image()
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[200:-200, 400:-100].astype(int)
    blue, _, red = pixels[..., :3].transpose(2, 0, 1)
    assert np.count_nonzero(blue - red > 120) > 5000
    assert np.count_nonzero(blue < 80) > 2000


def test_svg_has_tick_labels_and_names_as_text(qapp):
    analysis = analyse(rename_column(project_of(mixed_frame()), 0, "<b>x</b>"))
    texts = {node.text for node in ElementTree.fromstring(main_picture(analysis).svg()).iter()}
    assert {"<b>x</b>", "60", "fit"} <= texts


def test_a_control_character_in_a_name_leaves_the_svg_whole(qapp):
    analysis = analyse(rename_column(project_of(mixed_frame()), 0, "a\x01b\x1b\uffff"))
    assert "a\ufffdb\ufffd\ufffd" in {node.text for node in ElementTree.fromstring(main_picture(analysis).svg()).iter()}


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
def test_a_file_name_that_is_not_utf8_goes_into_every_output(qapp, write, slr, tmp_path):
    source = write(mixed_frame().to_csv(index=False), os.fsdecode(b"caf\xe9.csv"))
    assert slr("fit", source, "--test-file", source, "--save", tmp_path / "p.slr")[0] == 0
    assert [slr("report", tmp_path / "p.slr", "-o", tmp_path / name)[0] for name in ("r.html", "r.pdf")] == [0, 0]
    assert "caf\ufffd.csv: 60 rows" in (tmp_path / "r.html").read_text(encoding="utf-8")
