"""One description of the report, and the three formats that are written from it."""

import re
from dataclasses import replace
from html import unescape

import docx
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PySide6.QtGui import QPainter

from slr_desktop.analysis.analyse import analyse
from slr_desktop.data.reading.sources import read_pasted
from slr_desktop.drawing.paper import report_pdf
from slr_desktop.drawing.paper.report import write_report_offscreen
from slr_desktop.project.edits.changes import new_project, rename_column
from slr_desktop.project.edits.improving import keep_model
from slr_desktop.project.sharing import Part, ReportChoices, Sharing
from slr_desktop.results.report.blocks import Heading, NumberedTable, Passage
from slr_desktop.results.report.brief import Brief
from slr_desktop.results.report.contents import describe_report
from tests.support import analysed, dated_frame, mixed_frame, project_of

FRAME = mixed_frame()
EVERYTHING = Sharing(report=ReportChoices(added=tuple(Part)))
ALWAYS = {"Summary", "Findings", "Results", "Data and method"}


def blocks_of(analysis, kind):
    return [block for block in describe_report(Brief(analysis)).blocks if isinstance(block, kind)]


def words_of(analysis):
    return " ".join(block.text for block in blocks_of(analysis, Passage))


def text_of_page(path):
    return unescape(re.sub("<[^>]*>", "", path.read_text(encoding="utf-8").partition("<body>")[2]))


def test_it_opens_with_the_question_the_answer_and_the_verdict():
    question, answer, verdict = blocks_of(analysed(FRAME, "w", inputs={"w": 2}), Passage)[:3]
    assert (question.lead, question.text) == ("Question.", "How does y depend on w? What is y at w = 2?")
    assert (answer.lead, "At w = 2, the predicted y is" in answer.text) == ("Answer.", True)
    assert (verdict.lead, "no better than always guessing" in verdict.text) == ("Verdict.", True)


def test_its_answer_gives_a_forecast_with_the_range_for_one_case():
    frame = FRAME.assign(x=range(1961, 2021))
    expected = smf.ols("y ~ x", frame).fit().get_prediction(pd.DataFrame({"x": [2021]})).summary_frame().iloc[0]
    limits = f"95% range: {expected.obs_ci_lower:.5g} to {expected.obs_ci_upper:.5g}"
    words = words_of(analysed(frame, forecast=1, ranges="textbook"))
    assert f"The forecast is {expected['mean']:.5g} for 2021 ({limits})." in words


@pytest.mark.parametrize(
    ("rows", "predictors", "settings", "sections"),
    [
        (8, "x", {}, {"Working"}),
        (60, "x", {}, {"Residuals"}),
        (60, "x", {"test_percent": 20, "inputs": {"x": 3}}, {"Prediction", "Train and test", "Residuals"}),
        (20, "xg", {}, {"Effects", "Residuals", "Data rows"}),
        (60, "x", {"method": "gradient-descent"}, {"Gradient descent", "Residuals"}),
        (60, "x", {"solve": 60}, {"Calibration", "Residuals"}),
    ],
)
def test_the_usual_sections_suit_the_model(rows, predictors, settings, sections):
    analysis = analysed(mixed_frame(rows=rows), predictors, **settings)
    assert {block.text for block in blocks_of(analysis, Heading)} - ALWAYS == sections


def test_kept_models_are_compared_without_their_buttons():
    project = keep_model(project_of(FRAME)).with_model(project_of(FRAME, "xz").model)
    table = next(each.table for each in blocks_of(analyse(project), NumberedTable) if each.table.title == "Kept models")
    assert {row[0].text for row in table.rows} == {"y from x", "y from x and z"}
    assert all(any(cell.text for cell in column.cells) for column in table.columns)


def test_filters_and_formulas_are_in_words_and_excluded_rows_are_not_all_listed():
    options = "--compute", "u=ln(x+1)/2", "--where", "g", "is-not", "c"
    words = words_of(analysed(mixed_frame(rows=900), "u", *options, excluded=range(0, 900, 3)))
    assert "among the rows where g is not c?" in words
    assert "u is (the natural logarithm of (x plus 1)) divided by 2." in words
    assert "rows 1, 4, 7, 10, 13 and 295 more" in words


def test_a_wide_table_is_parted_to_fit_the_page():
    frame = FRAME.assign(**{f"predictor {at}": mixed_frame(at + 1).z for at in range(12)})
    project = project_of(frame, [f"predictor {at}" for at in range(12)]).with_sharing(EVERYTHING)
    tables = [each.table for each in blocks_of(analyse(project), NumberedTable) if each.table.header[0].text == "Row"]
    assert [cell.text for table in tables for cell in table.header[1:]][:13] == [*frame.columns[5:], "y"]
    assert all(sum(each.width for each in table.columns) * table.text_points <= 454 for table in tables)
    assert len(tables) > 1


def test_the_docx_has_real_headings_tables_and_figures_and_says_what_the_page_says(qapp, tmp_path):
    analysis = analysed(FRAME, "xg", test_percent=20, inputs={"x": 4})
    for name in ("r.docx", "r.html"):
        write_report_offscreen(Brief(analysis), tmp_path / name)
    document, page = docx.Document(tmp_path / "r.docx"), text_of_page(tmp_path / "r.html")
    headings = [each.text for each in document.paragraphs if each.style.name == "Heading 1"]
    assert headings == re.findall("<h2>(.*)</h2>", (tmp_path / "r.html").read_text(encoding="utf-8"))
    assert [each.text for each in document.paragraphs if each.text not in page] == []
    rows = [[cell.text for cell in row.cells] for table in document.tables for row in table.rows]
    assert [row for row in rows if "".join(row) not in page] == []
    assert next(row for row in rows if row[0] == "x")[4] == "< 0.001"
    assert {round(shape.width.cm) for shape in document.inline_shapes} == {16}


def test_users_text_stays_text(qapp, tmp_path):
    name, notes = '<script>"x&\x01', "</p><img src=a> =SUM(A1)\x0b\nשלום עולם \u202e!"
    report = ReportChoices("<b>" + "t" * 300, "<i>Me\x00", notes, added=tuple(Part))
    analysis = analyse(rename_column(project_of(FRAME), 0, name).with_sharing(Sharing(report=report)))
    for each in ("r.docx", "r.html", "r.pdf"):
        write_report_offscreen(Brief(analysis), tmp_path / each)
    markup, document = (tmp_path / "r.html").read_text(encoding="utf-8"), docx.Document(tmp_path / "r.docx")
    assert not re.search("<script|<i>|<img src=a", markup)
    assert set(re.findall(r'(?:src|href)="([^:"]*)', markup)) == {"data"}
    for text in (text_of_page(tmp_path / "r.html"), "\n".join(each.text for each in document.paragraphs)):
        assert all(each in text for each in ('<script>"x&\ufffd', "</p><img src=a> =SUM(A1)", "<i>Me", "שלום עולם"))
        assert "\u202e" not in text


def test_notes_in_arabic_run_from_the_right_and_a_hebrew_name_does_not_turn_the_equation(qapp, tmp_path):
    notes, project = "القياس رقم 12 (kg)، ثم غيره.", rename_column(project_of(FRAME), 4, "מחיר")
    analysis = analyse(project.with_sharing(Sharing(report=ReportChoices(notes=notes))))
    write_report_offscreen(Brief(analysis), tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert re.findall(r'dir="rtl">([^<]*)', page) == [notes]
    assert "\u200eמחיר\u200e = " in page


@pytest.mark.parametrize(
    ("predictors", "options"),
    [
        ("x", ["--degree", "5", "--solve", "60"]),
        ("g", ["--through-origin"]),
        ("xz", ["--method", "robust", "--log", "y"]),
        ("x", ["--method", "gradient-descent", "--epochs", "3", "--test-percent", "20"]),
        ("d", ["--season", "month", "--forecast", "3", "--weights", "w", "--robust-se"]),
    ],
)
def test_every_section_of_any_model_goes_into_a_vector_pdf(qapp, tmp_path, predictors, options):
    analysis = analyse(project_of(dated_frame(), predictors, *options).with_sharing(EVERYTHING))
    write_report_offscreen(Brief(analysis), tmp_path / "r.pdf")
    content = (tmp_path / "r.pdf").read_bytes()
    assert (b"/Subtype /Image" in content, len(re.findall(rb"/Type /Page\b", content)) > 4) == (False, True)
    assert not re.search(r"\bnan\b|\bNone\b|was –", words_of(analysis))


def test_the_main_figure_is_the_one_that_was_set_up_unless_its_limits_no_longer_hold():
    project = project_of(FRAME)
    choices = project.sharing.figure("", "x", "y")
    for low, limits in (("0", {"left": 0}), ("99", {})):
        figure = replace(choices, title="Growth", x=replace(choices.x, label="time (s)", low=low))
        shown = describe_report(Brief(analyse(project.with_sharing(Sharing(figures=(figure,)))))).figures[0]
        assert (shown.caption, shown.plan.panels[0].x_axis.title, shown.plan.limits) == ("Growth.", "time (s)", limits)


def test_the_command_line_takes_the_dialogs_choices(qapp, write, slr, tmp_path):
    options = ["--title", "Lab 3", "--author", "Me", "--notes", "It rained.", "--paper", "letter", "--x", "x"]
    sections = ["--with", "rows", "--with", "forecast", "--without", "residuals"]
    status, _, said = slr("report", write(FRAME.to_csv(index=False)), *options, *sections, "-o", tmp_path / "r.docx")
    document = docx.Document(tmp_path / "r.docx")
    texts = [each.text for each in document.paragraphs]
    assert (status, texts[0], document.core_properties.author) == (0, "Lab 3", "Me")
    assert ("It rained." in texts, "Data rows" in texts, "Residuals" in texts) == (True, True, False)
    assert (document.sections[0].page_width.inches, "has none: forecast" in said) == (8.5, True)


def test_a_run_that_diverged_is_reported_only_when_that_is_asked_for(qapp, write, slr, tmp_path):
    command = "report", write(FRAME.to_csv(index=False)), "--method", "gradient-descent", "--learning-rate", "5"
    assert (slr(*command, "-o", tmp_path / "r.html")[0], (tmp_path / "r.html").exists()) == (1, False)
    assert slr(*command, "--with", "descent", "-o", tmp_path / "r.html")[0] == 0
    page = text_of_page(tmp_path / "r.html")
    assert ("diverges at a learning rate of 5" in page, "Figure 1." in page, "Coefficients" in page) == (
        True,
        True,
        False,
    )


def test_the_pages_of_a_pdf_are_numbered_from_one(qapp, tmp_path, monkeypatch):
    written, draw_text = [], QPainter.drawText

    class Recording(QPainter):
        def drawText(self, *given):
            written.append(given[-1])
            draw_text(self, *given)

    monkeypatch.setattr(report_pdf, "QPainter", Recording)
    write_report_offscreen(Brief(analysed(FRAME)), tmp_path / "r.pdf")
    pages = len(re.findall(rb"/Type /Page\b", (tmp_path / "r.pdf").read_bytes()))
    assert pages > 1
    assert written == [f"{page} of {pages}" for page in range(1, pages + 1)]


def test_a_report_of_many_predictors_says_which_it_shows():
    names = [f"{first}{second}" for first in "klmnp" for second in "aeiou"]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 26)), columns=[*names, "y"])
    report = describe_report(Brief(analysed(frame, names)))
    assert "Only the first 12 of 25 predictors have a panel." in report.figures[0].caption
    assert "The last 24 of 26 columns." in [
        each.table.note for each in report.blocks if isinstance(each, NumberedTable)
    ]
    assert "Actual against predicted y." in [figure.caption for figure in report.figures]


def test_lines_that_are_not_rows_are_counted_and_listed_responses_are_solved():
    project = new_project(read_pasted("x,y\n1,10\n2,20\n3,30\n4,40\nTotal,100"))
    analysis = analyse(project.with_cases(listed="25", listed_are_responses=True))
    tables = {each.table.title: each.table for each in blocks_of(analysis, NumberedTable)}
    assert "Lines of the file that are not rows: 1." in words_of(analysis)
    assert [cell.text for cell in tables["The listed unknowns"].rows[0][:2]] == ["25", "2.5"]


def test_on_a_web_page_names_stand_left_and_figures_right(qapp, tmp_path):
    write_report_offscreen(Brief(analysed(FRAME)), tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert re.search(r'<td align="(\w+)"[^>]*>Intercept</td><td align="(\w+)"', page).groups() == ("left", "right")
