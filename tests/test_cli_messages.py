"""What `slr` says of options and files that it cannot use, and of options that change nothing."""

import pytest

from slr_desktop.cli.subcommands import fit

LINE = "x,y\n1,10\n2,13\n3,14\n4,17\n"  # y = 2.2 x + 8
DATED = "x,y\n2024-01-01,1\n2024-01-02,3\n2024-01-03,4\n"
MONTHLY = "x,y\n2023-01-01,1\n2023-02-01,2\n2024-01-01,3\n2024-02-01,5\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--where x near 2", "“near” is not one of is, is-not, contains, above, below, at-least, at-most"),
        ("--degree x=two", "“x=two” should read 2, or COLUMN=2"),
        ("--first-year 30", "“30” is not a year of four digits, such as 1930"),
        ("--keep-line last", "“last” is not the number of a line"),
        ("--kind x=colour", "“colour” is not one of number, "),
        ("--form x=round", "“round” is not one of "),
        ("--separator dash", "“dash” is not one of comma, "),
    ],
)
def test_wrong_usage_says_what_would_be_right(write, slr, capsys, options, message):
    with pytest.raises(SystemExit, match="2"):
        slr("fit", write(LINE), *options.split())
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "options", "equation"),
    [
        (LINE.replace(",", "|"), "--separator pipe", "y = 2.2 × x + 8"),
        (LINE.replace(",", "~"), "--separator ~", "y = 2.2 × x + 8"),
        ("x,y\n1,1\n1,3\n2,6\n2,8\n", "--kind x=text", "y = 5 × [x = 2] + 2"),
        ("x,y\n1,1:00\n2,2:00\n3,3:00\n", "--form y=minutes", "y = 60 × x + 0"),
        ("x,y\n13/01/30,0\n14/01/30,2\n15/01/30,4\n", "--date-order dmy --first-year 1900", "since 1930-01-13"),
    ],
)
def test_options_overrule_how_a_file_is_read(write, fit_json, content, options, equation):
    assert equation in fit_json(write(content), "--y", "y", "--x", "x", *options.split())["equation"]


@pytest.mark.parametrize(
    ("options", "notice"),
    [
        ("--epochs 5", "The rate, epochs, batch size and scaling have no effect without --method gradient-descent."),
        ("--robust-se --method robust", "--robust-se has no effect, as --method robust has errors of its own."),
        ("--test-last", "--test-last holds out no rows without --test-percent."),
    ],
)
def test_an_option_that_changes_nothing_is_named(write, fit_json, options, notice):
    assert notice in fit_json(write(LINE + "5,19.5\n6,21\n"), *options.split())["notices"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (LINE, "--y z", "table.csv has no one column called “z”. It has 2 columns: “x” and “y”."),
        (LINE, "--header-row 9", "The names cannot be in line 9: look for them in the first 5 lines."),
        ("x,y\n" + "\1\2\3" * 9, "", "table.csv is not a table: it holds binary data."),
        (LINE, "--log x --predict x=0", "This shape takes the logarithm of x, so type a value above 0."),
        (LINE, "--predict x=1e200", "That x is too far from the data to predict for."),
        (LINE, "--season month", "A season by month is taken from a date, and no predictor is one."),
        (MONTHLY, "--season month --solve 3", "With a season the fit jumps up and down, so no one x belongs to a y."),
        (DATED, "--predict x=soon", "such as 2030-12-31"),
        (DATED, "--predict x=03/04/2024", "could be day first or month first. Type it as 2024-04-03, year first."),
        ("x,y\n13/01/2024,1\n14/01/2024,3\n15/01/2024,4\n", "--predict x=soon", "such as 31/12/2030"),
        ("x,y\n01/13/2024,1\n01/14/2024,3\n01/15/2024,4\n", "--predict x=soon", "such as 12/31/2030"),
        ("x,y\n09:00:00,1\n10:00:00,3\n11:00:00,4\n", "--x x --y y --predict x=soon", "such as 14:30:00"),
        ("x,y\na,1\na,2\nb,4\nb,6\n", "--x x --solve 3", "x is a category, so there is no value of it to solve for."),
        ("x,y\na,1\na,2\nb,4\nb,6\n", "--x x --degree x=2", "x holds categories, which have no powers or logarithm."),
    ],
)
def test_a_refusal_says_what_is_wrong(write, slr, content, options, message):
    status, output, errors = slr("fit", write(content), *options.split())
    assert (status, output) == (1, "")
    assert message in errors


def test_a_folder_is_not_a_file(slr, tmp_path):
    assert f"{tmp_path} is not a file. Choose a CSV, text, workbook or Parquet file." in slr("fit", tmp_path)[2]


def test_a_list_of_unknowns_must_be_utf8(write, slr):
    unknowns = write("Café,12".encode("cp1252"), "list.csv")
    assert "list.csv is not UTF-8 text." in slr("fit", write(LINE), "--unknowns", unknowns)[2]


def test_running_out_of_memory_is_said_plainly(write, slr, monkeypatch):
    def exhausting(project):
        raise MemoryError

    monkeypatch.setattr(fit, "analyse", exhausting)
    status, _, errors = slr("fit", write(LINE))
    assert (status, "memory" in errors) == (1, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [("--predict x=soon", "“soon”"), ("--solve soon", "“soon”"), ("--x y --y x --forecast 3", "forecast")],
)
def test_no_report_is_written_without_the_answer_that_was_asked_for(write, slr, tmp_path, options, message):
    status, _, errors = slr("report", write(LINE), "-o", tmp_path / "r.html", *options.split())
    assert (status, message in errors, (tmp_path / "r.html").exists()) == (1, True, False)


def test_the_sections_that_a_report_lacks_are_named(qapp, write, slr, tmp_path):
    errors = slr("report", write(LINE), "-o", tmp_path / "r.html", "--with", "rows", "--with", "descent")[2]
    assert errors.endswith("Left out, as this model has none: descent.\n")


def test_predicting_with_an_improved_model_says_which(write, slr, tmp_path):
    squares = write("x,y\n" + "".join(f"{x},{x * x + x % 2}\n" for x in range(-15, 15)))
    errors = slr("predict", squares, write("x\n3\n", "new.csv"), "--x", "x", "--improve", "-o", tmp_path / "out.csv")[2]
    assert "The model is y from x to degree 2." in errors
