"""Frame times of the window, beside a stock pyqtgraph scatter and beside itself on a small table."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from benchmarks.driven import Driven
from benchmarks.inputs import table_file
from benchmarks.measure import COLUMNS, duration, heading, report
from slr_desktop.analysis.remedy import Place
from slr_desktop.model.methods.ordinary import GradientDescent
from slr_desktop.project.edits.model_changes import choose_columns


def _pan_and_zoom(box):
    def step(index):
        (left, right), _ = box.viewRange()
        box.scaleBy((0.99, 0.99)) if index % 2 else box.translateBy(x=(right - left) / 200)

    return step


def _stock_scatter(driven):
    import pyqtgraph

    plot = pyqtgraph.PlotWidget()
    plot.addItem(pyqtgraph.ScatterPlotItem(*np.random.default_rng(0).normal(size=(2, 1000))))
    plot.resize(driven.space.plot_panel.plot.size())
    plot.show()
    run = driven.frames(_pan_and_zoom(plot.getViewBox()))
    plot.close()
    return run


def _table_frames(driven):
    table = driven.space.table
    bar, header = table.verticalScrollBar(), table.horizontalHeader()
    steps = {
        "Scroll the table": lambda index: bar.setValue(bar.maximum() * index // 60),
        "Select all": lambda index: (table.clearSelection(), table.selectAll()),
        "Click a header": lambda index: QTest.mouseClick(
            header.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(30, 8)
        ),
    }
    return {name: driven.frames(step, 20) for name, step in steps.items()}


def _drag_a_value(driven):
    box, view = driven.space.plot_panel.plot.box, driven.space.plot_panel.plot.chart.view
    run = driven.frames(lambda index: box.grip_dragged.emit(view.left + (view.right - view.left) * index / 60))
    driven.timed(box.grip_dropped.emit)
    return run


def drags():
    heading(*COLUMNS)
    with Driven() as driven:
        driven.timed(lambda: driven.window.opener.open_file(table_file("tidy", 1000)))
        stock = _stock_scatter(driven)
        for kind, rows, count in (
            ("tidy", 1000, 1),
            ("tidy", 200, 3),
            ("tidy", 1000, 3),
            ("tidy", 10_000_000, 3),
            ("51 columns", 1000, 30),
        ):
            driven.timed(partial(driven.window.opener.open_file, table_file(kind, rows)))
            choose = partial(
                choose_columns, response="y", predictors=tuple(driven.document.project.table.names[:count])
            )
            driven.timed(partial(driven.document.edit, "Choose", choose))
            report(f"Drag a value, {rows:,} × {count}", _drag_a_value(driven), stock, within=3)


def _lesson(driven, place):
    driven.timed(lambda: driven.space.pages.show_place(place))
    return driven.space.pages.views[place].lesson


def _drag(driven, plot, hold):
    """With the mouse, from the press to just before the release."""
    start, left = plot.pixel_of(*(values[hold] for values in plot.holds)), Qt.MouseButton.LeftButton
    QTest.mousePress(plot.viewport(), left, pos=start)
    run = driven.frames(lambda index: QTest.mouseMove(plot.viewport(), start + QPoint(index, 5 + index)))
    driven.timed(lambda: QTest.mouseRelease(plot.viewport(), left, pos=start + QPoint(60, 65)))
    return run


def lessons():
    heading(*COLUMNS)
    with Driven() as driven:

        def open_rows(rows):
            driven.timed(partial(driven.window.opener.open_file, table_file("tidy", rows)))

        open_rows(1000)
        stock = _stock_scatter(driven)
        for rows in (1000, 2500):
            open_rows(rows)
            plot = _lesson(driven, Place.OWN_LINE).plot
            report(f"Drag a point among {rows:,}", _drag(driven, plot, 0), stock, within=3)
        open_rows(10_000_000)
        plot = _lesson(driven, Place.OWN_LINE).plot
        report("Drag your own line, 10,000,000 rows", _drag(driven, plot, -1), stock, within=3)
        for place in (Place.WORKING, Place.OVERFITTING, Place.RESAMPLING):
            seconds, stall = driven.timed(partial(driven.space.pages.show_place, place))
            print(
                f"| Open {place.name.title()}, 10,000,000 rows | {duration(seconds)}, stall {duration(stall)} | | | |"
            )
        driven.timed(lambda: driven.document.edit_model("Descend", method=GradientDescent()))
        player = _lesson(driven, Place.TRAINING).player
        report("Playback frame, 10,000,000 rows", driven.frames(player.epoch.setValue), stock, within=3)


def frames():
    heading(*COLUMNS)
    with Driven() as driven:
        document, plot = driven.document, driven.space.plot_panel.plot
        driven.timed(lambda: driven.window.opener.open_file(table_file("tidy", 1000)))
        stock, small = _stock_scatter(driven), _table_frames(driven)
        for rows in (2500, 100_000, 10_000_000):
            seconds, stall = driven.timed(lambda rows=rows: driven.window.opener.open_file(table_file("tidy", rows)))
            driven.timed(lambda: document.edit("Split", lambda project: project.with_split(percent=20)))
            report(f"Pan or zoom frame, {rows:,} points", driven.frames(_pan_and_zoom(plot.box)), stock, within=3)
        share = f"{stall / seconds:.1%} of it | under 5%{' (missed)' * (stall > seconds / 20)}"
        print(
            f"| Longest stall while 10,000,000 rows load and fit | {duration(stall)} | {duration(seconds)} | {share} |"
        )
        for name, run in _table_frames(driven).items():
            report(f"{name}, 10,000,000 rows", run, small[name], within=3)
        driven.timed(lambda: (document.select(None), plot.reset_view(), driven.space.pages.show_place(Place.RESIDUALS)))
        report(
            "Pan or zoom frame, Q-Q plot",
            driven.frames(_pan_and_zoom(driven.space.pages.views[Place.RESIDUALS].charts[1].box)),
            stock,
            within=3,
        )
