"""Opening, editing, saving and exporting, through the window, on tidy and untidy tables."""

from functools import partial

from benchmarks.inputs import KINDS, MOST_ROWS, table_file
from benchmarks.tours import print_tours
from slr_desktop.analysis.remedy import Place

_PAGES = (Place.EXPLORE, Place.STATISTICS, Place.RESIDUALS, Place.COMPARE, Place.VALIDATION, Place.WORKING, Place.DATA)


def everyday(driven, rows):
    window, space, table = driven.window, driven.space, driven.space.table
    path = table_file("tidy", rows)
    yield "Open, fit and check", driven.opening(path)
    yield "Hold out 20%", driven.setting("--test-percent 20")
    yield "Change the seed", driven.setting("--seed 1")
    for place in _PAGES:
        yield f"{place.name.title()} page", driven.showing(place)
    yield "Sort", partial(table.cycle_sort, 3)
    yield "Edit a cell", partial(table.rows.write, "Edit", 5, 0, [["1"]])
    yield "Select all", table.selectAll
    yield "Exclude all", space.commands.exclude.trigger
    yield "Undo", driven.document.undo
    table.selectRow(3)
    yield "Delete a row", space.commands.delete_rows.trigger
    yield "Save", driven.answering("p.slr", window.saver.save)
    yield "Reopen", driven.answering("p.slr", window.opener.choose_file)
    yield "Export CSV", driven.answering("out.csv", space.exports.data)
    yield "PNG figure", driven.answering("out.png", partial(driven.accept, window.menus.figure))
    yield "PDF report", driven.answering("out.pdf", partial(driven.accept, window.menus.report))
    yield "Word report", driven.answering("out.docx", partial(driven.accept, window.menus.report))
    driven.show(Place.PREDICT_MANY)
    yield "Predict as many rows", driven.answering(path, space.pages.views[Place.PREDICT_MANY].choose_file)


def untidy(driven, rows):
    for kind in KINDS:
        yield f"Open: {kind}", driven.opening(table_file(kind, min(rows, MOST_ROWS.get(kind, rows))))
        if kind == "2,000 columns":
            yield f"Explore page: {kind}", driven.showing(Place.EXPLORE)


def window():
    print_tours(everyday, untidy)
