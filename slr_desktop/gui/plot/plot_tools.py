"""The row of tools under the equation: what the mouse does, what is on the x axis, and what is drawn."""

from collections.abc import Sequence
from enum import Enum
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QButtonGroup, QMenu, QToolButton, QWidget

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction.cases import varying
from slr_desktop.analysis.prediction.profile import profiled
from slr_desktop.gui.widgets.basic import Choice, tool_button
from slr_desktop.gui.widgets.layouts import row
from slr_desktop.results.charts.chart import Chart
from slr_desktop.results.charts.log_axes import may_be_log
from slr_desktop.results.charts.panels import first_plot, needs_panels
from slr_desktop.results.charts.scene import logged_axes


class Mouse(Enum):
    MOVE = "Move"
    SELECT = "Select"
    EXCLUDE = "Exclude"


_MOUSE_HINTS = {
    Mouse.MOVE: "Drag the prediction, or drag elsewhere to pan. Click a point, or drag with Shift, to select.",
    Mouse.SELECT: "Click a point or drag a box to select rows. Hold Ctrl to add more.",
    Mouse.EXCLUDE: "Click a point to exclude or restore it, or drag a box to exclude many.",
}
_LAYERS_AT_FIRST = ("case_band", "mean_band")
_LAYERS = {
    "case_band": "Band for one case",
    "mean_band": "Band for the average",
    "residuals": "Residuals",
    "squares": "Squared residuals",
    "mean": "Mean line and point of means",
}


class Sight(Enum):
    PANELS = "Each predictor"
    PREDICTED = "Actual against predicted"


class PlotTools(QWidget):
    layers_changed = Signal()
    logs_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.modes = QButtonGroup(self)
        self._mode_buttons = {
            mode: tool_button(mode.value, hint, checkable=True) for mode, hint in _MOUSE_HINTS.items()
        }
        for each in self._mode_buttons.values():
            self.modes.addButton(each)
        self._mode_buttons[Mouse.MOVE].setChecked(True)
        self.along_choice = Choice(
            "Plot along", "A panel for each predictor, one of them enlarged, or actual against predicted."
        )
        self.along_choice.setMinimumContentsLength(16)
        self.along_choice.setMinimumWidth(60)
        self.layers = {
            name: QAction(text, self, checkable=True, checked=name in _LAYERS_AT_FIRST)
            for name, text in _LAYERS.items()
        }
        self.layer_menu = QMenu("&Show on the plot", self)
        self.layer_menu.addActions(list(self.layers.values()))
        for layer in self.layers.values():
            layer.triggered.connect(self.layers_changed)
        self._chosen_logs: dict[int, bool] = {}  # by axis. They last until the model logs other columns
        self._logged: set[str] = set()
        self._sights: list[int | Sight] = [0]
        self._chosen_sight, self._first_plot = "", 0
        self.log_switches = [QAction(f"Log scale on the &{name} axis", self, checkable=True) for name in "xy"]
        self.layer_menu.addSeparator()
        self.layer_menu.addActions(self.log_switches)
        for axis, switch in enumerate(self.log_switches):
            switch.triggered.connect(partial(self._switch_log, axis))
        show = tool_button("Show ", "Bands, residuals, their squares, the mean, or log axes.")
        show.setMenu(self.layer_menu)
        show.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.reset = tool_button("Reset view", "Fit the axes to the data again. A double click or Home does the same.")
        row(*self._mode_buttons.values(), None, self.along_choice, show, self.reset, on=self, spacing=2)
        self.along_choice.hide()
        self.along_choice.currentIndexChanged.connect(self._note_choice)

    @property
    def sight(self) -> int | Sight:
        """A number is the input on the x axis of one plot."""
        return self._sights[max(self.along_choice.currentIndex(), 0)]

    @property
    def along(self) -> int | None:
        """The predictor that x from y solves for."""
        if isinstance(self.sight, int):
            return self.sight
        return self._first_plot if self.sight is Sight.PANELS else None

    @property
    def mouse_mode(self) -> Mouse:
        return next(mode for mode, button in self._mode_buttons.items() if button.isChecked())

    def show_sight(self, sight: int | Sight) -> None:
        if sight in self._sights:
            self.along_choice.setCurrentIndex(self._sights.index(sight))

    def logs(self, analysis: Analysis, along: int | None) -> tuple[bool, bool]:
        """Whether x and y have a log axis: as in the model, until the user says otherwise."""
        log_x, log_y = logged_axes(analysis, along)
        return self._chosen_logs.get(0, log_x), self._chosen_logs.get(1, log_y)

    def show_logs(self, charts: Sequence[Chart]) -> None:
        for index, switch in enumerate(self.log_switches):
            switch.setChecked(any((chart.x_axis, chart.y_axis)[index].is_log for chart in charts))
            switch.setEnabled(any(may_be_log(chart)[index] for chart in charts))

    def start_afresh(self) -> None:
        self._chosen_logs, self._chosen_sight = {}, ""
        self._mode_buttons[Mouse.MOVE].setChecked(True)

    def suit(self, analysis: Analysis) -> None:
        logged = {each.name for each in (*analysis.design.predictors, analysis.design.response) if each.logged}
        if logged != self._logged:
            self._logged, self._chosen_logs = logged, {}
        has_panels = len(profiled(analysis)) > 1
        offered: list[tuple[str, int | Sight]] = [(Sight.PANELS.value, Sight.PANELS)] if has_panels else []
        offered += [(f"Along {variable.name}", at) for at, variable in enumerate(varying(analysis))]
        offered.append((Sight.PREDICTED.value, Sight.PREDICTED))
        labels, self._sights = [label for label, _ in offered], [sight for _, sight in offered]
        self._first_plot = first_plot(analysis)
        has_a_choice = has_panels or len(analysis.design.predictors) > 1
        usual = self._sights.index(Sight.PANELS if needs_panels(analysis) else self._first_plot)
        keeps_choice = has_a_choice and self._chosen_sight in labels
        self.along_choice.offer(labels, labels.index(self._chosen_sight) if keeps_choice else usual)
        self.along_choice.setVisible(has_a_choice)

    def _note_choice(self) -> None:
        self._chosen_sight = self.along_choice.currentText()

    def _switch_log(self, axis: int) -> None:
        self._chosen_logs[axis] = self.log_switches[axis].isChecked()
        self.logs_changed.emit()
