"""Draws a chart. It knows nothing of the mouse beyond pan and zoom."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QGraphicsItem, QGraphicsView

from slr_desktop.drawing.parts.axis import AxisItem
from slr_desktop.drawing.parts.density import Drawn
from slr_desktop.drawing.parts.key import KeyItem
from slr_desktop.drawing.parts.markers import Markers
from slr_desktop.drawing.parts.overlays import OverlaysItem
from slr_desktop.drawing.parts.plot_box import PlotBox
from slr_desktop.drawing.theme import Theme
from slr_desktop.results.charts.chart import Axis, Band, Box, Chart, Squares

EMPTY_CHART = Chart("", Axis(""), Axis(""), None)
_FADED = 0.2


class Canvas(pg.GraphicsView):  # type: ignore[misc]
    def __init__(self, theme: Theme, box: PlotBox | None = None) -> None:
        self.theme, self.chart = theme, EMPTY_CHART  # events arrive while the base class is being built
        super().__init__(background=theme["paper"])
        self.drawn: Sequence[Drawn] = ()
        self.is_panel = False
        self.box = box or PlotBox()
        self.key = KeyItem(theme)
        self.x_axis, self.y_axis = AxisItem(self.box, theme, upright=False), AxisItem(self.box, theme, upright=True)
        self._bands, self._images, self._lines = (OverlaysItem(self.box, theme, depth) for depth in (-2, -1, 1))
        self._markers = Markers(self.box)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)

        layout = pg.GraphicsLayout()
        layout.setContentsMargins(6, 6, 12, 4)
        layout.setSpacing(0)
        layout.addItem(self.key, 0, 0, colspan=2)
        for item, row, column in ((self.y_axis, 1, 0), (self.box, 1, 1), (self.x_axis, 2, 1)):
            layout.addItem(item, row, column)
        self.setCentralItem(layout)
        self.box.sigRangeChanged.connect(self._refresh_axes)
        self.box.sigResized.connect(self.refresh_frame)
        self.refresh_frame()

    @property
    def view(self) -> Box:
        return self.box.view

    def look_at(self, view: Box) -> None:
        self.box.look_at(view)

    def stand(self, *, as_panel: bool, labels_y: bool) -> None:
        """A panel shares its key with those beside it, and only the first of a row labels the y axis."""
        self.is_panel, self.y_axis.is_labelled = as_panel, labels_y
        self.x_axis.may_slant = not as_panel  # or its y scale would be out of line with theirs
        self.refresh_frame()

    def draw_frame(self, chart: Chart) -> None:
        """All but the points."""
        self.chart = chart
        self._bands.overlays = [overlay for overlay in chart.overlays if isinstance(overlay, Band | Squares)]
        self._lines.overlays = [overlay for overlay in chart.overlays if not isinstance(overlay, Band | Squares)]
        self.key.show_charts([] if self.is_panel else [chart])
        if (self.x_axis.axis, self.y_axis.axis) != (chart.x_axis, chart.y_axis):
            self.x_axis.axis, self.y_axis.axis = self.box.axes = chart.x_axis, chart.y_axis
            self._refresh_axes()
        self.viewport().update()

    def draw_points(self, layers: Sequence[Drawn]) -> None:
        self.drawn = layers
        self._images.setOpacity(1)
        self._images.overlays = [layer.density for layer in layers if layer.density]
        marked = [layer for layer in layers if not layer.density]
        self._markers.draw(marked, self.theme, is_small=self.height() < 260 or self.width() < 400)
        self.viewport().update()

    def fade_images(self) -> None:
        """They are of earlier points, and stay only until the next are drawn."""
        self._images.setOpacity(_FADED)

    def use_theme(self, theme: Theme) -> None:
        for each in (self, self.key, self.x_axis, self.y_axis, self._bands, self._images, self._lines):
            each.theme = theme
        self.setBackground(theme["paper"])
        self.refresh_frame()

    def as_vectors(self) -> None:
        """Stop using cached pixels, which would make an exported picture blurred."""
        self.key.setCacheMode(QGraphicsItem.CacheMode.NoCache)
        for markers in self._markers.items:
            markers.setExportMode(True, {"antialias": True})

    def sizeHint(self) -> QSize:
        return QSize(240, 150)  # the base class asks for the size it has, and so never gives room back

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.refresh_frame()

    def refresh_frame(self) -> None:
        self.key.refresh()
        self._refresh_axes()

    def _refresh_axes(self) -> None:
        self.y_axis.refresh()
        self.x_axis.refresh()
