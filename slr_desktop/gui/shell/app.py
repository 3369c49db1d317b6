"""Starts the application."""

import argparse
import gc
import sys
from functools import partial
from importlib import import_module, resources
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QSettings, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from slr_desktop.cli.opening import open_source
from slr_desktop.gui.shell import help, text_size
from slr_desktop.gui.shell.appearance import follow_the_system
from slr_desktop.gui.shell.garbage import GarbageCollector
from slr_desktop.gui.shell.main_window import MainWindow
from slr_desktop.gui.shell.platform_check import explaining_a_failed_start
from slr_desktop.project.examples import EXAMPLES
from slr_desktop.project.project import Project

_WORKER_IMPORTS_MS = 220  # two threads that import at once only slow each other


class Application(QApplication):
    file_requested = Signal(Path)  # macOS hands over a file from the Finder or the Dock this way, not as an argument

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_requested.emit(Path(event.file()))
            return True
        return super().event(event)


def run(arguments: argparse.Namespace) -> int:
    with explaining_a_failed_start():
        application = Application(sys.argv)  # given the arguments, Qt does not request their file again
    configure(application)
    window = start_window(arguments)
    application.file_requested.connect(window.opener.open_file)

    def report(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
        if isinstance(error, KeyboardInterrupt):
            window.close()
        else:
            help.show_unexpected(window.message, error)

    sys.excepthook = report
    try:
        return application.exec()
    finally:
        window.document.workers.close()


def configure(application: QApplication) -> None:
    application.setOrganizationName("slr-desktop")
    application.setApplicationName("slr-desktop")
    application.setDesktopFileName("slr-desktop")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(resources.files("slr_desktop_resources") / "icon.svg")))
    follow_the_system()
    text_size.show_text_at(text_size.chosen_percent())
    GarbageCollector(application)
    sys.setswitchinterval(0.0005)  # Qt asks for the GIL many times a frame, and waits this long each time


def start_window(arguments: argparse.Namespace) -> MainWindow:
    window, settings = MainWindow(), QSettings()
    is_first_start = not settings.contains("geometry")
    window.show()

    def load() -> None:
        has_requested_file = window.document.opening.is_busy or window.document.history is not None
        wants_example = is_first_start or any(value is not None for value in vars(arguments).values())
        if arguments.file:
            window.opener.open_file(arguments.file, partial(_project_for, arguments))
        elif wants_example and not has_requested_file:
            window.opener.open_project(partial(_project_for, arguments))
        window.welcome_if_idle()
        QTimer.singleShot(_WORKER_IMPORTS_MS, window, import_ahead)

    QTimer.singleShot(0, window, load)
    return window


def _project_for(arguments: argparse.Namespace) -> Project:
    source = open_source(arguments.file, arguments) if arguments.file else EXAMPLES[0].load()
    from slr_desktop.cli.presets import preset  # only now, so that the window paints and the reading starts first

    return preset(source, arguments).project


def import_ahead() -> None:
    """While the worker reads a large file, this thread has time for what comes next."""
    for module in ("slr_desktop.cli.presets", "slr_desktop.gui.shell.workspace", "scipy.special"):
        import_module(module)
    gc.freeze()  # or each full collection would stall the window to look through all that is imported
