"""Frame times of the window, beside a stock pyqtgraph scatter and beside itself on a small table."""

from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from benchmarks.driven import Driven
from benchmarks.inputs import table_file
from benchmarks.measure import COLUMNS, heading, in_turn, report, report_stall
from slr_desktop.analysis.remedy import Place
from slr_desktop.project.edits.model_changes import choose_columns


def _pan_and_zoom(box):
    def step(index):
        (left, right), _ = box.viewRange()
        if index % 2:
            box.scaleBy((0.99, 0.99))
        else:
            box.translateBy(x=(right - left) / 200)

    return step


def _stock_scatter(driven, size):
    plot = pg.PlotWidget()
    plot.addItem(pg.ScatterPlotItem(*np.random.default_rng(0).normal(size=(2, 1000))))
    plot.resize(size)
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


def _choose_predictors(driven, count):
    return driven.edit(lambda project: choose_columns(project, "y", tuple(project.table.names[:count])))


def drags():
    heading(*COLUMNS)
    with Driven() as driven:
        driven.open(table_file("tidy", 1000))
        stock = partial(_stock_scatter, driven, driven.space.plot_panel.plot.size())
        for kind, rows, count in (
            ("tidy", 1000, 1),
            ("tidy", 200, 3),
            ("tidy", 1000, 3),
            ("tidy", 10_000_000, 3),
            ("51 columns", 1000, 30),
        ):
            driven.open(table_file(kind, rows))
            _choose_predictors(driven, count)
            runs = in_turn(partial(_drag_a_value, driven), stock, rounds=3)
            report(f"Drag a value, {rows:,} × {count}", *runs, within=3)


def _lesson(driven, place):
    driven.show(place)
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
        driven.open(table_file("tidy", 1000))
        stock = _stock_scatter(driven, driven.space.plot_panel.plot.size())
        for rows in (1000, 2500):
            driven.open(table_file("tidy", rows))
            plot = _lesson(driven, Place.OWN_LINE).plot
            report(f"Drag a point among {rows:,}", _drag(driven, plot, 0), stock, within=3)
        driven.open(table_file("tidy", 10_000_000))
        plot = _lesson(driven, Place.OWN_LINE).plot
        report("Drag your own line, 10,000,000 rows", _drag(driven, plot, -1), stock, within=3)
        driven.set("--method gradient-descent")
        player = _lesson(driven, Place.TRAINING).player
        report("Playback frame, 10,000,000 rows", driven.frames(player.epoch.setValue), stock, within=3)


def frames():
    heading(*COLUMNS)
    with Driven() as driven:
        plot = driven.space.plot_panel.plot
        driven.open(table_file("tidy", 1000))
        stock, small = _stock_scatter(driven, plot.size()), _table_frames(driven)
        for rows in (2500, 100_000, 10_000_000):
            opening = driven.open(table_file("tidy", rows))
            driven.set("--test-percent 20")
            report(f"Pan or zoom frame, {rows:,} points", driven.frames(_pan_and_zoom(plot.box)), stock, within=3)
        report_stall("Longest stall while 10,000,000 rows load and fit", opening)
        for name, run in _table_frames(driven).items():
            report(f"{name}, 10,000,000 rows", run, small[name], within=3)
        driven.document.select(None)
        driven.show(Place.RESIDUALS)
        quantiles = driven.space.pages.views[Place.RESIDUALS].charts[1]
        report("Pan or zoom frame, Q-Q plot", driven.frames(_pan_and_zoom(quantiles.box)), stock, within=3)
    with Driven() as driven:
        driven.open(table_file("501 columns", 50_000))
        report_stall("Longest stall while 500 predictors are fitted to 50,000 rows", _choose_predictors(driven, 500))
