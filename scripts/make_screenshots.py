"""Writes the pictures of the tutorial from the real window. It needs no display."""

import os
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from slr_desktop.analysis.remedy import Place
from slr_desktop.gui.shell import app, appearance
from slr_desktop.gui.shell.main_window import MainWindow
from slr_desktop.model.methods.ordinary import GradientDescent
from slr_desktop.project.examples import EXAMPLES

FOLDER = Path(__file__).parent.parent / "resources" / "slr_desktop_resources" / "tutorial" / "images"


def main(settings_folder):
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    QStandardPaths.setTestModeEnabled(True)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings_folder)
    application = QApplication([])
    app.configure(application)
    window = MainWindow()
    window.resize(1440, 780)
    window.show()

    def settle():
        for _ in range(5):
            application.processEvents()
            while window.document.workers.busy():
                time.sleep(0.01)
                application.processEvents()

    def shoot(name):
        settle()
        window.grab().toImage().convertToFormat(QImage.Format.Format_RGB32).save(str(FOLDER / f"{name}.png"))

    def example(file):
        window.opener.open_example(next(each for each in EXAMPLES if each.file == file))
        settle()

    def lesson(place):
        window.workspace.pages.show_place(place)
        settle()
        return window.workspace.pages.views[place].lesson

    FOLDER.mkdir(exist_ok=True)
    example("bikes.csv")
    shoot("bikes")
    space = window.workspace

    example("houses.csv")
    shoot("verdict")
    window.document.apply(space.verdict.improve.proposals[-1].remedy)
    shoot("improved")
    space.pages.show_place(Place.COMPARE)
    shoot("compare")
    window.document.edit("Change test rows", lambda project: project.with_split(percent=20))
    space.pages.show_place(Place.VALIDATION)
    shoot("tested")

    example("ice_cream.csv")
    shoot("forecast")

    example("chapatis.csv")
    own = lesson(Place.OWN_LINE)
    own.slope.typed.emit(1.8)
    own.intercept.typed.emit(13)
    shoot("your-line")
    lesson(Place.WORKING).table.selectRow(5)
    shoot("working")

    example("parabola.csv")
    lesson(Place.OVERFITTING).degree.slider.setValue(8)
    shoot("overfitting")

    example("salaries.csv")
    lesson(Place.RESAMPLING)
    shoot("resampling")

    appearance.choose_theme(appearance.ThemeChoice.DARK)
    example("bikes.csv")
    window.document.edit_model("Change method", method=GradientDescent(learning_rate=0.85))
    lesson(Place.TRAINING).player.epoch.setValue(6)
    shoot("descent")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
