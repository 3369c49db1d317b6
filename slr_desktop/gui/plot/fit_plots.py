"""Keeps the main plot, or its panels, in step with the fit and the typed values."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Signal

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.analysis.prediction.profile import held_inputs, holds_others, profiled
from slr_desktop.drawing.canvas import EMPTY_CHART
from slr_desktop.gui.plot.panel_grid import PanelGrid
from slr_desktop.gui.plot.plot_tools import Mouse, PlotTools, Sight
from slr_desktop.gui.plot.value_mover import ValueMover
from slr_desktop.gui.session.exports import Exports
from slr_desktop.results.charts import panels
from slr_desktop.results.charts.chart import Chart
from slr_desktop.results.charts.fit_chart import points_alone
from slr_desktop.results.charts.scene import Scene, base_chart, caption, with_scene
from slr_desktop.support.errors import Refusal

_POINTS_IN_MOTION = 1500  # in all the panels together
_ROWS_SOON_ADJUSTED = 50_000
_SAMPLED = "Only a sample of the rows is drawn."

Along = int | None


@dataclass(frozen=True, eq=False)
class _Base:
    """The points of one plot, and the typed values that they are adjusted to."""

    chart: Chart
    held: dict[str, str] | None  # None while they are not adjusted at all
    is_a_sample: bool = False


class FitPlots(PanelGrid):
    captioned = Signal(str)
    staleness_changed = Signal(bool)  # the plots are stale for longer than the analysis, until its charts are made
    drawn = Signal()  # the points of the newest analysis

    def __init__(self, exports: Exports, tools: PlotTools) -> None:
        super().__init__(exports)
        self._document = document = exports.document
        self._tools, self._mover = tools, ValueMover(document)
        self._plotting = document.workers.lane("Plotting")
        self._bases: dict[Along, _Base] = {}  # with every row, of the plots in sight, once they have arrived
        self._now: dict[Along, _Base] = {}  # the same, at the values that were last typed
        self._alongs: list[Along] = []  # of the charts on show
        self._is_stale = False

        tools.modes.buttonToggled.connect(self._change_mode)
        tools.along_choice.currentIndexChanged.connect(self._change_sight)
        tools.layers_changed.connect(self._redraw)
        tools.logs_changed.connect(self._show_analysis)
        tools.reset.clicked.connect(self.reset_views)
        self.sight_changed.connect(self._redraw)
        self.grip_dragged.connect(self._drag)
        self.grip_dropped.connect(self._drop)
        self.grip_stepped.connect(self._step)
        self.activated.connect(self._enlarge_or_go_back)
        self.views[0].points_drawn.connect(self._note_points)
        document.staleness_changed.connect(self._follow_staleness)
        document.opened.connect(self._start_afresh)
        document.analysed.connect(self._show_analysis)
        document.inputs_changed.connect(self._redraw)

    def _follow_staleness(self, is_stale: bool) -> None:
        if is_stale:
            self._plotting.cancel()
            self._set_stale(True)

    def _set_stale(self, is_stale: bool) -> None:
        if is_stale != self._is_stale:
            self._is_stale = is_stale
            self.staleness_changed.emit(is_stale)

    def _note_points(self) -> None:
        if not self._is_stale:
            self.drawn.emit()

    def _start_afresh(self) -> None:
        self._plotting.cancel()
        self._tools.start_afresh()
        self._bases, self._now = {}, {}
        self._show_alone(EMPTY_CHART)

    def _show_analysis(self) -> None:
        self._bases, self._now = {}, {}
        if analysis := self._document.watched:
            self._tools.suit(analysis)
            self._change_sight()
        else:
            self._plotting.start(partial(points_alone, self._document.project), self._show_alone, self._show_nothing)

    def _change_sight(self) -> None:
        analysis = self._document.watched
        self.hold(len(profiled(analysis)) if analysis and self._tools.sight is Sight.PANELS else 1)
        self._redraw()

    def _wanted(self, analysis: Analysis) -> list[Along]:
        if self._tools.sight is Sight.PANELS:
            return [profiled(analysis)[index] for index in self.in_sight]
        return [self._tools.along]

    def _redraw(self) -> None:
        """What can be adjusted within a frame shows at once. The worker then visits every row, if that was not all."""
        analysis = self._document.watched
        if analysis is None or self._document.is_stale:
            return
        wanted = self._wanted(analysis)
        self._bases = {along: self._bases[along] for along in wanted if along in self._bases}
        self._now = now = {along: self._as_typed(analysis, along) for along in self._bases}
        due = [along for along in wanted if along not in now or now[along].is_a_sample]
        if len(now) == len(wanted):
            self._show(analysis, now)
        if due and not (self._mover.is_dragging and len(now) == len(wanted)):
            logs = {along: self._tools.logs(analysis, along) for along in due}
            new = {along: logs[along] for along in due if along not in now}
            shows_a_sample_first = _is_slow_to_adjust(analysis) and bool(new)
            work = partial(_unadjusted, analysis, new) if shows_a_sample_first else partial(_bases_of, analysis, logs)
            self._plotting.start(work, self._take_bases)
        else:
            self._plotting.cancel()

    def _as_typed(self, analysis: Analysis, along: Along) -> _Base:
        base, held = self._bases[along], held_inputs(analysis, along)
        if along is None or held == base.held:
            return base
        last = self._now.get(along)
        if last and last.held == held and (self._mover.is_dragging or not last.is_a_sample):
            return last
        most = _POINTS_IN_MOTION // len(self._bases) if self._mover.is_dragging else panels.MOST_ROWS_AT_ONCE
        return _Base(
            panels.readjusted(base.chart, analysis, along, most), held, not panels.has_few_rows(analysis, most)
        )

    def _take_bases(self, bases: dict[Along, _Base]) -> None:
        if not self._document.is_stale:
            self._bases |= bases
            self._redraw()

    def _show(self, analysis: Analysis, bases: dict[Along, _Base]) -> None:
        charts = [self._with_scene(analysis, along, base) for along, base in bases.items()]
        if len(charts) > 1:
            charts = panels.on_one_scale(charts, analysis)
        if self._mover.is_dragging and self._alongs == list(bases):
            charts = panels.held_still(charts, [view.chart for view in self.shown])
        self._alongs = list(bases)
        for view in self.views:
            view.set_in_motion(self._mover.is_dragging)
        self._set_stale(False)
        self.show_charts(charts)
        if not self._mover.is_dragging:
            self._tools.show_logs(charts)
            sample_lingers = _is_slow_to_adjust(analysis) and any(base.is_a_sample for base in bases.values())
            self.captioned.emit(_SAMPLED if sample_lingers else self._caption(analysis))

    def _with_scene(self, analysis: Analysis, along: Along, base: _Base) -> Chart:
        if self._document.analysis is None:  # the descent diverged
            return base.chart
        chart = with_scene(base.chart, analysis, self._scene(along))
        return replace(chart, caption=f"{chart.caption} {_SAMPLED}") if base.is_a_sample else chart

    def _scene(self, along: Along) -> Scene:
        layers = {name: each.isChecked() for name, each in self._tools.layers.items()}
        return Scene(along, solution=along == self._tools.along, **layers)

    def _caption(self, analysis: Analysis) -> str:
        captions = [caption(analysis, self._scene(along)) for along in self._alongs] if self._document.analysis else []
        fullest = max(captions, key=len, default="")
        if self.scroll_bar.maximum() > 0:
            return f"{self.in_sight.start + 1} to {self.in_sight.stop} of {len(profiled(analysis)):,}. {fullest}"
        return fullest

    def _show_alone(self, chart: Chart) -> None:
        if chart is EMPTY_CHART or not self._document.is_stale:
            self._alongs = []
            self._set_stale(self._document.is_stale)
            self.hold(1)
            self.show_charts([chart])
            self._tools.show_logs([EMPTY_CHART])
            self.captioned.emit("")

    def _show_nothing(self, _: Refusal) -> None:
        self._show_alone(EMPTY_CHART)

    def _change_mode(self) -> None:
        mode = self._tools.mouse_mode
        self.pick_as(drags_a_box=mode is not Mouse.MOVE, excludes=mode is Mouse.EXCLUDE)

    def _along_at(self, index: int) -> Along:
        """None too while the chart there is of an earlier fit."""
        along = self._alongs[index] if index < len(self._alongs) else None
        return along if along in self._bases else None

    def _drag(self, index: int, x: float) -> None:
        if (along := self._along_at(index)) is not None:
            self._mover.drag(along, x)

    def _drop(self) -> None:
        self._mover.drop()
        self._redraw()

    def _step(self, index: int, direction: int) -> None:
        if (along := self._along_at(index)) is not None:
            self._mover.step(along, direction)

    def _enlarge_or_go_back(self, index: int) -> None:
        if self._tools.sight is not Sight.PANELS:
            self._tools.show_sight(Sight.PANELS)
        elif (along := self._along_at(index)) is not None:
            self.views[0].setFocus()
            self._tools.show_sight(along)


def _is_slow_to_adjust(analysis: Analysis) -> bool:
    return len(analysis.data.rows) > _ROWS_SOON_ADJUSTED


def _bases_of(analysis: Analysis, logs: dict[Along, tuple[bool, bool]]) -> dict[Along, _Base]:
    return {along: _Base(base_chart(analysis, along, logs[along]), held_inputs(analysis, along)) for along in logs}


def _unadjusted(analysis: Analysis, logs: dict[Along, tuple[bool, bool]]) -> dict[Along, _Base]:
    """Enough to draw the lines and a sample of the points, long before all are adjusted."""
    bases = {}
    for along in logs:
        is_complete = along is None or not holds_others(analysis, along)
        bases[along] = _Base(base_chart(analysis, along, logs[along], adjusts=False), {} if is_complete else None)
    return bases
