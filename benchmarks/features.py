"""The features of modelling, learning and the laboratory, through the window, on skewed and gappy tables."""

from functools import partial

from benchmarks.inputs import table_file
from benchmarks.tours import print_tours
from slr_desktop.analysis.remedy import Place
from slr_desktop.data.table.reshaping.transposing import MOST_TRANSPOSED_ROWS
from slr_desktop.project.edits import reshaping
from slr_desktop.project.edits.improving import keep_model

_CHANGES = {
    "Filter by a range": "--where price below 5",
    "Filter by a category": "--where region is-not City",
    "Formula": "--compute density=staff/area --x density",
    "Three predictors": "--x area --x price --x staff",
    "Cross": "--x area --x price --cross area price",
    "Colour by groups": "--groups region",
    "A line for each group": "--x area --x region --cross area region",
    "Season by month": "--x day --season month",
    "Weights": "--weights staff",
    "Logarithms": "--log y --log area",
    "Robust line": "--method robust",
}
_PAGES = {
    "Check: residuals": Place.RESIDUALS,
    "Check: validation": Place.VALIDATION,
    "Statistics": Place.STATISTICS,
    "Predict": Place.PREDICT_MANY,
}
_LESSONS = {
    "Learn: your own line": Place.OWN_LINE,
    "Learn: the working": Place.WORKING,
    "Learn: overfitting": Place.OVERFITTING,
    "Learn: resampling": Place.RESAMPLING,
}


def open_sales(driven, rows):
    driven.open(table_file("sales", rows))
    driven.set("--y y --x area")


def modelling(driven, rows):
    open_sales(driven, rows)
    plain = driven.document.project
    for name, options in _CHANGES.items():
        yield name, driven.setting(options)
        driven.edit(lambda _: plain)
    yield "Undo, back to the robust line", driven.document.undo
    yield "Redo, back to the plain one", driven.document.redo


def improving(driven, rows):
    open_sales(driven, rows)
    document, verdict = driven.document, driven.space.verdict
    for name in ("Improve", "Improve again"):
        driven.edit(keep_model)
        offer = next(each.remedy for each in verdict.improve.proposals if each.remedy)
        yield name, partial(document.apply, offer)
    yield "Type a value for that model", driven.typing(inputs={"area": "80"})
    yield "Compare with two kept models", driven.showing(Place.COMPARE)
    steps = driven.space.pages.views[Place.COMPARE].sections[0]
    yield "Stop at an earlier step", partial(document.apply, next(iter(steps.actions.values())))


def pages(driven, rows):
    open_sales(driven, rows)
    driven.set("--x area --x price --x region --test-percent 20")
    for name, place in _PAGES.items():
        yield name, driven.showing(place)
    cases = "\n".join(f"{20 + number / 10}\t4.5\tCity" for number in range(1000))
    yield "A list of 1,000 cases", driven.typing(listed=cases)
    driven.show(Place.DATA)
    copies = driven.space.copy_commands()
    for name in ("&Results paragraph", "&Coefficient table", "&Plot"):
        yield f"Copy the {name[1:].lower()}", copies[name]
    driven.timed(partial(driven.space.table.selectColumn, 2))
    yield "Copy a column (refused over 1,000,000 cells)", driven.space.commands.copy.trigger


def learning(driven, rows):
    open_sales(driven, rows)
    for name, place in _LESSONS.items():
        yield name, driven.showing(place)
    driven.show(Place.TRAINING)
    yield "Learn: descent", driven.setting("--method gradient-descent")


def forecasting(driven, rows):
    driven.open(table_file("sensor", rows))
    driven.set("--y y --x time --season hour")
    yield "Forecast", driven.showing(Place.FORECAST)
    yield "Forecast 1,000 periods", driven.typing(periods_ahead=1000)
    yield "Favour recent rows", driven.setting(f"--half-life {rows // 10}")


def laboratory(driven, rows):
    commands = driven.space.commands
    yield "Open and stack replicates", driven.opening(table_file("triplicates", rows))
    yield "Calibration", driven.showing(Place.CALIBRATION)
    unknowns = "\n".join(f"S{number}\t{number / 200:.3f}\t{number / 199:.3f}" for number in range(100))
    yield "100 unknowns", driven.typing(unknowns=unknowns)
    driven.show(Place.DATA)
    yield "Unstack", commands.unstack.trigger
    stack = partial(reshaping.stack_columns, names=["Abs 1", "Abs 2", "Abs 3"])
    yield "Stack", partial(driven.document.edit_rows, "Stack", stack)
    driven.open(table_file("51 columns", min(rows, MOST_TRANSPOSED_ROWS)))
    yield f"Transpose 51 columns (to {MOST_TRANSPOSED_ROWS:,} rows)", commands.transpose.trigger


def features():
    print_tours(modelling, improving, pages, learning, forecasting, laboratory)
