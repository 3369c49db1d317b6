"""The real window, with a heartbeat that notices whenever its thread is held up."""

import shlex
import statistics
import tempfile
import time
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, QSettings, QStandardPaths, Qt, QTimer
from PySide6.QtWidgets import QApplication, QPushButton
from threadpoolctl import threadpool_limits

from benchmarks.measure import Run, duration
from slr_desktop.cli.options import window_parser
from slr_desktop.cli.presets import with_options
from slr_desktop.gui.session import dialogs
from slr_desktop.gui.shell import app
from slr_desktop.gui.shell.main_window import MainWindow

_FEWEST_BEATS = 3  # some work starts only after a turn or two


class Timing(NamedTuple):
    seconds: float  # until all work has ended
    stall: float  # the longest that the window went without a turn

    def __str__(self):
        return f"{duration(self.seconds)} ({duration(self.stall)})"


class Redrawn(NamedTuple):
    """Seconds until each was painted."""

    line: float
    points: float
    stall: float


def change_of(options):
    """The edit that these options of the command line stand for."""
    arguments = window_parser().parse_args(shlex.split(options))
    return lambda project: with_options(project, arguments)


class Driven:
    def __init__(self):
        if not QApplication.instance():
            QStandardPaths.setTestModeEnabled(True)
            app.configure(QApplication([]))
            QSettings().clear()
            app.import_ahead()
            threadpool_limits(1)  # as slr-desktop does when it starts
        dialogs.ask = lambda *_: dialogs.Button.Discard
        self.scratch = tempfile.TemporaryDirectory()
        self.window = MainWindow()
        self.document = self.window.document
        self.document.workers.refused.connect(lambda refusal: print(f"refused: {refusal}"))
        self.window.resize(1366, 740)
        self.window.show()
        self.timed(self.window.opener.new_table)
        self.space = self.window.workspace

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.window.close()
        self.window.deleteLater()
        self.scratch.cleanup()

    def answering(self, file, run):
        """`run`, with this as the answer to any question for a file."""

        def begin():
            dialogs.choose_destination = dialogs.choose_file = lambda *_: Path(self.scratch.name, file)
            run()

        return begin

    def accept(self, command):
        """Opens the command's dialog, and presses its default button."""
        command.trigger()
        buttons = QApplication.activeModalWidget().findChildren(QPushButton)
        next(each for each in buttons if each.isDefault()).click()

    # Each of these returns an action, to be timed later.

    def opening(self, path):
        return partial(self.window.opener.open_file, path)

    def editing(self, change):
        return partial(self.document.edit, "Change", change)

    def setting(self, options):
        return self.editing(change_of(options))

    def typing(self, **cases):
        return partial(self.document.edit_cases, "Type", **cases)

    def showing(self, place):
        return partial(self.space.pages.show_place, place)

    # Each of these acts at once, and waits until all work has ended.

    def open(self, path):
        return self.timed(self.opening(path))

    def edit(self, change):
        return self.timed(self.editing(change))

    def set(self, options):
        return self.timed(self.setting(options))

    def show(self, place):
        return self.timed(self.showing(place))

    def rest(self):
        self.timed(lambda: None)

    def redrawn(self, begin):
        plots, painted = self.space.plot_panel.plots, {}

        def paint(what):
            plots.repaint()
            painted.setdefault(what, time.perf_counter() - start)

        def after_the_line(is_stale):
            if not is_stale:
                QTimer.singleShot(0, partial(paint, "line"))

        def after_the_points():
            QTimer.singleShot(0, partial(paint, "points"))

        plots.staleness_changed.connect(after_the_line)
        plots.drawn.connect(after_the_points)
        start = time.perf_counter()
        timing = self.timed(begin)
        plots.staleness_changed.disconnect(after_the_line)
        plots.drawn.disconnect(after_the_points)
        return Redrawn(painted["line"], painted["points"], timing.stall)

    def timed(self, begin):
        beats, loop = [time.perf_counter()], QEventLoop()
        heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)

        def beat():
            beats.append(time.perf_counter())
            if len(beats) > _FEWEST_BEATS and not self.document.workers.busy():
                loop.quit()

        heart.timeout.connect(beat)
        heart.start()
        begin()
        loop.exec()
        heart.stop()
        return Timing(beats[-1] - beats[0], max(after - before for before, after in pairwise(beats)))

    def frames(self, step, count=60):
        """The median time for a change and the painting that follows, while any worker goes on."""
        times = []
        for index in range(count):
            start = time.perf_counter()
            step(index)
            QApplication.processEvents()
            QApplication.processEvents()
            times.append(time.perf_counter() - start)
            time.sleep(max(1 / 60 - times[-1], 0))
        self.rest()
        return Run(statistics.median(times), None)
