import pytest

from slr_desktop.data.parsing.notation import Kind
from slr_desktop.data.table import editing
from slr_desktop.model.methods.ordinary import GradientDescent, LeastSquares
from slr_desktop.model.methods.robust import Robust
from slr_desktop.project.edits import changes
from slr_desktop.project.edits.model_changes import Lines, choose_columns, lines_of, set_groups, set_lines, set_method
from slr_desktop.project.terms.category import Category
from slr_desktop.project.terms.numeric import Numeric
from slr_desktop.support.errors import Refusal
from tests.support import dated_frame, project_of

FRAME = dated_frame()


def model_of(predictors, options=""):
    return project_of(FRAME, predictors, *options.split()).model


@pytest.mark.parametrize(
    ("before", "options", "after", "expected"),
    [
        ("x", "--degree 2", "xz", "--degree x=2"),
        ("xz", "--degree x=3 --log z --cross x z", "xzg", "--degree x=3 --log z --cross x z"),
        ("xzg", "--cross x z --cross x g", "xg", "--cross x g"),
        ("xg", "--degree 2 --log x --cross x g --weights 1/x", "zg", "--degree 2 --log z --cross z g --weights 1/x"),
        ("x", "--log x", "xz", "--log x --log z"),
        ("x", "--log x --degree 2", "g", ""),
        ("x", "--log x", "d", ""),
        ("dx", "--season month", "x", ""),
        ("d", "--season month", "x", ""),
    ],
)
def test_what_stays_keeps_its_shape(before, options, after, expected):
    project = project_of(FRAME, before, *options.split())
    assert choose_columns(project, "y", tuple(after)).model == model_of(after, expected)


def test_groups_and_their_lines():
    project = set_groups(project_of(FRAME), "g")
    assert (project.model, lines_of(project)) == (model_of("xg"), Lines.PARALLEL)
    project = set_groups(set_lines(project, Lines.EACH), "h")
    assert project.model == model_of("xh", "--cross x h")
    project = set_lines(project, Lines.ONE)
    assert (project.model, project.looks.colour_by) == (model_of("x"), "h")
    assert set_groups(project, None).looks.colour_by is None


def test_a_rename_reaches_every_choice():
    options = [
        "--cross",
        "x",
        "g",
        "--baseline",
        "g=b",
        "--weights",
        "1/x",
        "--groups",
        "g",
        "--where",
        "x",
        "above",
        "2",
        "--predict",
        "x=3",
    ]
    renamed = changes.rename_column(changes.rename_column(project_of(FRAME, "xg", *options), 0, "p"), 2, "q")
    words = [{"x": "p", "g": "q", "g=b": "q=b", "x=3": "p=3"}.get(each, each) for each in options]
    expected = project_of(FRAME.rename(columns={"x": "p", "g": "q"}), "pq", *words)
    for part in ("model", "looks", "cases"):
        assert getattr(renamed, part) == getattr(expected, part)
    assert renamed.rows.filters == expected.rows.filters


def test_a_column_that_becomes_text_becomes_a_category():
    project = project_of(FRAME, "xz", "--degree", "x=2", "--cross", "x", "z")
    model = changes.with_table(project, editing.change_kind(project.table, 0, Kind.TEXT)).model
    assert [term.factors for term in model.terms] == [(Category("x"),), (Numeric("z"),), (Category("x"), Numeric("z"))]


def test_a_method_gets_its_options_back():
    project = project_of(FRAME, method="gradient-descent", epochs=7, robust=True)
    assert set_method(project, LeastSquares).model.method == LeastSquares(robust_errors=True)
    assert set_method(set_method(project, Robust), GradientDescent).model == project.model


def test_a_column_that_a_filter_uses_cannot_be_deleted():
    project = project_of(FRAME, "x", "--where", "g", "is", "a")
    with pytest.raises(Refusal, match="The filter “g is a” uses g"):
        changes.delete_column(project, project.table.position("g"))
