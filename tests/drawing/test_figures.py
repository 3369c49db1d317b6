"""A figure is handed in as it is: what it says, what it leaves out, and its size on paper."""

import re
import struct
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

from slr_desktop.analysis.analyse import analyse
from slr_desktop.drawing.paper.figure import Figure
from slr_desktop.project.edits.changes import delete_column, rename_column
from slr_desktop.project.sharing import SIZE_PRESETS, FigureSize, Sharing, Unit
from slr_desktop.results.charts.explore_charts import explore_charts
from slr_desktop.results.charts.panels import on_one_scale
from slr_desktop.results.charts.residual_charts import residual_charts
from slr_desktop.results.charts.scene import Scene, base_chart, with_scene
from slr_desktop.results.figures.plan import Subject, plan_figure
from slr_desktop.support.errors import Refusal
from tests.support import analysed, mixed_frame, project_of

FRAME = mixed_frame()
USUAL = Sharing()


def subject_of(analysis):
    return Subject([with_scene(base_chart(analysis, 0), analysis, Scene())], analysis.project, analysis)


def choosing(subject, x=(), y=(), **changes):
    choices = subject.choices(USUAL)
    axes = {"x": replace(choices.x, **dict(x)), "y": replace(choices.y, **dict(y))}
    return USUAL.with_figure(replace(choices, **axes, **changes))


def picture_of(subject, sharing=USUAL):
    return Figure(plan_figure(subject, sharing)).paint()


def texts_of(subject, sharing=USUAL):
    nodes = ElementTree.fromstring(picture_of(subject, sharing).svg()).iter("{http://www.w3.org/2000/svg}text")
    return [node.text.replace("\u00a0", " ").strip() for node in nodes]


def test_it_has_a_title_the_equation_and_r_squared_and_no_marker(qapp):
    texts = texts_of(subject_of(analysed(FRAME)))
    slope, intercept = np.polyfit(FRAME.x, FRAME.y, 1)
    assert {"y against x", f"y = {slope:.6g} × x + {intercept:.6g}", "95% prediction band"} <= set(texts)
    assert f"R² = {FRAME.x.corr(FRAME.y) ** 2:.4g}" in texts
    assert "prediction" not in texts


def test_neither_a_far_prediction_nor_an_excluded_row_sets_the_axes():
    frame = FRAME.assign(y=FRAME.y.mask(FRAME.index == 0, 1e4))
    subject = subject_of(analysed(frame, excluded=[0], inputs={"x": 500}))
    view = plan_figure(subject, USUAL).panels[0].view
    assert (view.right, view.top) == (frame.x[1:].max(), pytest.approx(frame.y[1:].max(), rel=0.05))
    assert plan_figure(subject, choosing(subject, flipped=("answer",))).panels[0].view.right == 500


def test_each_group_has_its_own_equation():
    plan = plan_figure(subject_of(analysed(FRAME, "xg", "--cross", "x", "g")), USUAL)
    for line, (name, rows) in zip(plan.label, FRAME.groupby("g"), strict=False):
        group, intercept, slope = re.fullmatch(r"(\w): y = (\S+) \+\s(\S+)\s×\sx", line).groups()
        assert group == name
        assert [float(slope), float(intercept)] == pytest.approx(np.polyfit(rows.x, rows.y, 1), rel=1e-3)
    assert len(plan.label) == 4


def test_a_band_among_groups_says_whose_it_is():
    subject = subject_of(analysed(FRAME, "xg", inputs={"g": "b"}))
    assert not any(each.ink == "case_band" for each in plan_figure(subject, USUAL).panels[0].overlays)
    assert plan_figure(subject, choosing(subject, flipped=("case_band",))).caption == "The bands are for g = b."


def test_an_axis_has_the_unit_of_its_cells(qapp):
    frame = FRAME.assign(x=[f"{value:.1f} kg" for value in FRAME.x], y=[f"${value:.0f}" for value in FRAME.y])
    assert {"x (kg)", "y ($)"} <= set(texts_of(subject_of(analysed(frame))))


def test_typed_words_limits_and_a_log_axis(qapp):
    subject = subject_of(analysed(FRAME))
    x, y = {"label": "mass <b>", "low": "0", "high": "20"}, {"is_log": True, "low": "1", "high": "1000"}
    texts = texts_of(subject, choosing(subject, x, y, title="Mine", caption="Fig. 1", flipped=("equation",)))
    assert {"Mine", "Fig. 1", "mass <b>", "0", "20", "y (log scale)", "1", "100"} <= set(texts)
    assert not any(text.startswith("y = ") for text in texts)


@pytest.mark.parametrize(
    ("axis", "message"),
    [
        ({"low": "5", "high": "2"}, "must start below"),
        ({"low": "50"}, "must start below"),
        ({"high": "many"}, "not a number"),
        ({"low": "0", "is_log": True}, "above 0"),
    ],
)
def test_bad_limits_are_refused(axis, message):
    subject = subject_of(analysed(FRAME))
    with pytest.raises(Refusal, match=message):
        plan_figure(subject, choosing(subject, axis))


def test_a_residual_plot_loses_its_advice_and_gets_no_equation():
    analysis = analysed(FRAME)
    plan = plan_figure(Subject(residual_charts(analysis)[:1], analysis.project, analysis), USUAL)
    assert (":" in plan.title, plan.label) == (False, [])


def test_panels_share_one_scale_and_name_the_values_that_are_held(qapp):
    analysis = analysed(FRAME, "xz", inputs={"x": 500, "z": 48})
    charts = [with_scene(base_chart(analysis, along), analysis, Scene(along)) for along in (0, 1)]
    subject = Subject(on_one_scale(charts, analysis), analysis.project, analysis)
    plan, texts = plan_figure(subject, USUAL), texts_of(subject)
    assert len({(panel.view.bottom, panel.view.top) for panel in plan.panels}) == 1
    assert (plan.title, "held at x = 500 and z = 48" in plan.caption) == ("y against x and z", True)
    assert (texts.count("fit"), texts.count("y, adjusted")) == (1, 1)
    labelled = choosing(replace(subject, charts=subject.charts[1:]), {"label": "z (m)"})
    assert [panel.x_axis.title for panel in plan_figure(subject, labelled).panels] == ["x", "z (m)"]


def test_the_caption_names_the_value_that_stood_in_for_a_mistyped_one():
    caption = plan_figure(subject_of(analysed(FRAME, "xz", inputs={"z": "48q"})), USUAL).caption
    assert float(re.search(r"held at z = ([\d.]+),", caption)[1]) == pytest.approx(FRAME.z.median(), rel=0.1)


def test_each_format_has_its_true_size(qapp):
    picture = picture_of(subject_of(analysed(FRAME)), Sharing(FigureSize(5, 3, Unit.INCH, dpi=254)))
    png, pdf, svg = picture.png(), picture.pdf(), ElementTree.fromstring(picture.svg())
    assert struct.unpack_from(">II", png, 16) == (1270, 762)
    assert struct.unpack_from(">IIB", png, png.index(b"pHYs") + 4) == (10_000, 10_000, 1)  # dots to the metre
    assert [float(side) for side in re.search(rb"/MediaBox \[0 0 (\S+) (\S+)\]", pdf).groups()] == [360, 216]
    assert b"/Subtype /Image" not in pdf
    assert (svg.get("width"), svg.get("height")) == ("127mm", "76.2mm")


@pytest.mark.parametrize("preset", SIZE_PRESETS)
def test_grey_has_no_colour_and_still_tells_the_groups_apart(qapp, preset):
    subject = subject_of(analysed(FRAME, "xg", test_percent=20))
    sharing = Sharing(SIZE_PRESETS[preset], is_grey=True)
    image = picture_of(subject, sharing).image(100)
    channels = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4)[:, :3]
    assert np.ptp(channels, axis=1).max() <= 1
    styles = plan_figure(subject, sharing).panels[0].points[0].styles
    assert len({style.symbol for style in styles if style and style.label in ("a", "b", "c")}) == 3


def test_a_figure_with_no_room_for_its_plot_is_refused(qapp):
    with pytest.raises(Refusal, match="no room"):
        picture_of(subject_of(analysed(FRAME)), Sharing(FigureSize(4, 4, text_points=30)))


def test_choices_follow_a_renamed_column_and_go_with_a_deleted_one():
    project = project_of(FRAME)
    project = project.with_sharing(choosing(subject_of(analyse(project)), {"label": "secret"}))
    renamed = rename_column(project, 0, "mass")
    assert plan_figure(subject_of(analyse(renamed)), renamed.sharing).panels[0].x_axis.title == "secret"
    assert plan_figure(subject_of(analysed(FRAME, "z")), project.sharing).panels[0].x_axis.title == "z"
    assert delete_column(renamed, 0).sharing == USUAL


def test_the_words_typed_for_a_plot_of_explore_follow_a_renamed_column():
    def choices_of_each_plot(project):
        charts = explore_charts(project, list(project.table.columns), None)[1:]
        return [project.sharing.figure(each.name, each.x_axis.title, each.y_axis.title) for each in charts]

    project = project_of(FRAME)
    for choices in choices_of_each_plot(project):
        project = project.with_sharing(project.sharing.with_figure(replace(choices, caption="mine")))
    for position in range(len(FRAME.columns)):
        project = rename_column(project, position, f"new {position}")
    assert {each.caption for each in choices_of_each_plot(project)} == {"mine"}
