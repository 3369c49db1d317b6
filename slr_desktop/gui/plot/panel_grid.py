"""One plot, or as many panels as fit. The widgets stay where they are, and scrolling changes what they show."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QScrollBar, QSizePolicy, QWidget

from slr_desktop.drawing.canvas import EMPTY_CHART
from slr_desktop.drawing.key_view import KeyView
from slr_desktop.gui.plot.linked_chart import LinkedChart
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.layouts import column, row
from slr_desktop.results.charts.chart import Chart

_LEAST_WIDTH, _LEAST_HEIGHT = 10, 11  # in lines of text
_LEAST_PIXELS, _LEAST_PIXELS_ALONE = 180, 130
_Y_AXIS_WIDTH = 3.5
_MOST_ACROSS, _MOST_DOWN = 5, 2
_NOTCH = 120
_BEST_SHAPE = 1.2  # width over height


class PanelGrid(QWidget):
    sight_changed = Signal()
    grip_dragged = Signal(int, float)  # in which of those in sight, and to where
    grip_stepped = Signal(int, int)
    grip_dropped = Signal()
    activated = Signal(int)

    def __init__(self, exports: Exports) -> None:
        super().__init__()
        self._exports = exports
        self._count = self._across = self._down = 1
        self._placed = (0, 0)
        self._picking = False, False
        self._turned = 0  # by the wheel, short of a notch
        self.views: list[LinkedChart] = []
        self.shown: list[LinkedChart] = []
        self.key, self.scroll_bar = KeyView(), QScrollBar(Qt.Orientation.Vertical)
        self.scroll_bar.setAccessibleName("More predictors")
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        row(column(self.key, self._grid, spacing=0), self.scroll_bar, on=self, spacing=0)
        self.scroll_bar.hide()
        self.scroll_bar.valueChanged.connect(self.sight_changed)
        self.show_charts([EMPTY_CHART])

    @property
    def in_sight(self) -> range:
        """The last screenful is a full one, though it repeats some of the one before."""
        room = min(self._across * self._down, self._count)
        first = min(self.scroll_bar.value() * self._across, self._count - room)
        return range(first, first + room)

    def hold(self, count: int) -> None:
        """Make room for so many panels."""
        self._count = count
        self.setMinimumHeight(self._least_height + self.key.height() if count > 1 else _LEAST_PIXELS_ALONE)
        self._across, self._down = self._best_layout()
        with QSignalBlocker(self.scroll_bar):
            self.scroll_bar.setRange(0, max(math.ceil(count / self._across) - self._down, 0))
            self.scroll_bar.setPageStep(self._down)
        self.scroll_bar.setVisible(self.scroll_bar.maximum() > 0)

    def show_charts(self, charts: Sequence[Chart]) -> None:
        if self._placed != (len(charts), self._across):
            self._place(len(charts))
        if len(charts) > 1:
            self.key.show_charts(charts)
        for view, chart in zip(self.shown, charts, strict=True):
            view.show_chart(chart)
        self._share_the_width()

    def pick_as(self, drags_a_box: bool, excludes: bool) -> None:
        self._picking = drags_a_box, excludes
        for view in self.views:
            view.box.drags_a_box, view.excludes_on_click = self._picking

    def reset_views(self) -> None:
        for view in self.shown:
            view.reset_view()

    def resizeEvent(self, event: QResizeEvent) -> None:
        before = self._across, self.in_sight
        self.hold(self._count)
        if before != (self._across, self.in_sight):
            self.sight_changed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A notch moves one row, since a row may be all that is in sight."""
        self._turned += event.angleDelta().y()
        notches = int(self._turned / _NOTCH)
        self._turned -= notches * _NOTCH
        self.scroll_bar.setValue(self.scroll_bar.value() - notches)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_PageUp:
            self.scroll_bar.triggerAction(QScrollBar.SliderAction.SliderPageStepSub)
        elif event.key() == Qt.Key.Key_PageDown:
            self.scroll_bar.triggerAction(QScrollBar.SliderAction.SliderPageStepAdd)
        else:
            event.ignore()

    @property
    def _least_height(self) -> int:
        return max(_LEAST_HEIGHT * self.fontMetrics().height(), _LEAST_PIXELS)

    def _best_layout(self) -> tuple[int, int]:
        line = self.fontMetrics().height()
        width, height = max(self.width() - _Y_AXIS_WIDTH * line, 1), max(self.height() - 2 * line, 1)
        most_across = min(max(int(width / (_LEAST_WIDTH * line)), 1), _MOST_ACROSS)
        most_down = min(max(height // self._least_height, 1), _MOST_DOWN)
        layouts = [(math.ceil(self._count / down), down) for down in range(1, min(most_down, self._count) + 1)]

        def ugliness(layout: tuple[int, int]) -> float:
            across, down = layout
            gaps = across * down - self._count
            return abs(math.log(width / across / (height / down) / _BEST_SHAPE)) + gaps / 2

        fitting = [(across, down) for across, down in layouts if across <= most_across]
        return min(fitting, key=ugliness, default=(most_across, most_down))

    def _place(self, count: int) -> None:
        self._placed, across = (count, self._across), min(self._across, count)
        while len(self.views) < count:
            self._add_view()
        while self._grid.takeAt(0):
            pass
        self.shown = self.views[:count]
        for index, view in enumerate(self.shown):
            self._grid.addWidget(view, *divmod(index, across))
            view.stand(as_panel=count > 1, labels_y=index % across == 0)
            view.scrolls_past = count > 1
            view.addActions(self.views[0].actions() if index else [])
            view.show()
        for spare in self.views[count:]:
            spare.hide()
            spare.show_chart(EMPTY_CHART)
        for at in range(_MOST_DOWN):
            self._grid.setRowStretch(at, 1 if at * across < count else 0)
        self.key.setVisible(count > 1)
        self.pick_as(*self._picking)

    def _share_the_width(self) -> None:
        """The first of each row has the y axis's labels as well."""
        across, labels = min(self._across, len(self.shown)), round(self.views[0].y_axis.minimumWidth())
        each = max(self.width() - labels, across) // across
        stretches = [each + labels] + [each] * (across - 1) + [0] * (_MOST_ACROSS - across)
        for at, stretch in enumerate(stretches):
            if stretch != self._grid.columnStretch(at):
                self._grid.setColumnStretch(at, stretch)

    def _add_view(self) -> None:
        view = LinkedChart(self._exports, scrolls_past=False)
        view.setParent(self)
        view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        view.looked.connect(partial(self._follow, view))
        if self.views:
            QWidget.setTabOrder(self.views[-1], view)
        else:
            view.y_axis.widthChanged.connect(self._share_the_width, Qt.ConnectionType.QueuedConnection)
        index = len(self.views)
        view.box.grip_dragged.connect(partial(self.grip_dragged.emit, index))
        view.box.grip_dropped.connect(self.grip_dropped)
        view.grip_stepped.connect(partial(self.grip_stepped.emit, index))
        view.activated.connect(partial(self.activated.emit, index))
        self.views.append(view)

    def _follow(self, leader: LinkedChart) -> None:
        """The panels keep one y scale."""
        for view in self.shown:
            if view is not leader:
                view.follow_y_of(leader)
