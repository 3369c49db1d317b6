"""Starts the real application, and ends the process at the first paint of the window or of the line."""

import os
import sys

from PySide6.QtCore import QEvent, QObject, QStandardPaths, QTimer
from PySide6.QtWidgets import QMainWindow

from slr_desktop.__main__ import main

GOAL = sys.argv.pop(1)


class ExitOnPaint(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False


def show_and_watch(window):
    def when_drawn():
        if window.workspace.plot_panel.plot.drawn:
            print(window.document.analysis.fit.raw[1], flush=True)
            window.repaint()
            os._exit(0)

    if GOAL == "window":
        window.installEventFilter(ExitOnPaint(window))
    else:
        window.document.opened.connect(lambda: window.workspace.plot_panel.plot.points_drawn.connect(when_drawn))
    window.setVisible(True)


QStandardPaths.setTestModeEnabled(True)
QMainWindow.show = show_and_watch
main()
