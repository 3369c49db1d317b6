"""The seven pages, under tabs that never move. Each has the whole centre of the window."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from slr_desktop.analysis.remedy import Place
from slr_desktop.gui.laboratory.calibration_tab import CalibrationTab
from slr_desktop.gui.learn.learn_page import LearnPage
from slr_desktop.gui.learn.notice import Notice
from slr_desktop.gui.pages.batch_tab import BatchTab
from slr_desktop.gui.pages.forecast_tab import ForecastTab
from slr_desktop.gui.pages.plot_page import PlotPage
from slr_desktop.gui.pages.sections_tab import SectionsTab, from_analysis
from slr_desktop.gui.plot.plot_panel import PlotPanel
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.session.exports import Exports
from slr_desktop.gui.widgets.basic import tool_button
from slr_desktop.gui.widgets.flat_tabs import FlatTabs
from slr_desktop.gui.widgets.views import Views
from slr_desktop.results import sections
from slr_desktop.results.tables.explore import explore_sections


class Pages(FlatTabs):
    def __init__(self, exports: Exports, plot_panel: PlotPanel, data: QWidget, along: Callable[[], int | None]) -> None:
        super().__init__()
        document = exports.document
        self.forecast = ForecastTab(exports)
        self.calibration = CalibrationTab(exports)
        self.learn = LearnPage(exports)
        self.views: dict[Place, QWidget] = {
            Place.DATA: data,
            Place.EXPLORE: SectionsTab(exports, _plan_to_explore, charts_across=3),
            Place.RESIDUALS: SectionsTab(exports, from_analysis(sections.residuals)),
            Place.VALIDATION: SectionsTab(exports, from_analysis(sections.validation)),
            Place.COMPARE: SectionsTab(exports, from_analysis(sections.compare)),
            Place.STATISTICS: SectionsTab(exports, from_analysis(sections.statistics_page), follows_inputs=True),
            Place.PREDICT_MANY: BatchTab(exports, along),
            Place.CALIBRATION: self.calibration,
            Place.FORECAST: PlotPage(plot_panel, self.forecast, plot_share=0.56),
            **self.learn.frames,
        }
        self.fit = PlotPage(plot_panel, data, plot_share=0.7)
        self._predict = self._views(
            {"List": Place.PREDICT_MANY, "Forecast": Place.FORECAST, "Calibration": Place.CALIBRATION}
        )
        pages = {
            "Fit": self.fit,
            "Explore": self.views[Place.EXPLORE],
            "Check": self._views({"Residuals": Place.RESIDUALS, "Validation": Place.VALIDATION}),
            "Compare": self.views[Place.COMPARE],
            "Statistics": self.views[Place.STATISTICS],
            "Predict": self._predict,
            "Learn": self.learn,
        }
        for caption, page in pages.items():
            self.add_page(caption, page)
        self.way_back = tool_button("Leave the full screen (Esc)")
        self.way_back.hide()
        self.put_under_the_tabs(self.way_back)
        self.fit.take_the_plot()
        self._document, self._curtain = document, Notice()
        self._curtain.say_hidden(document)
        self.stack.addWidget(self._curtain)
        self.bar.currentChanged.connect(self._draw_the_curtain)
        document.best_line_hidden.connect(self._draw_the_curtain)
        document.place_requested.connect(self.show_place)
        document.analysed.connect(self._offer_what_has_a_use)

    def show_place(self, place: Place) -> None:
        if (view := self.views.get(place)) is None:
            return
        for views in self.findChildren(Views):
            if views.holds(view):
                views.show_view(view)
        self.show_page_of(view)

    def _draw_the_curtain(self) -> None:
        """Every page but Learn would give a hidden best line away."""
        page = self.stack.widget(self.bar.currentIndex())
        assert page
        is_covered = self._document.is_best_line_hidden and page is not self.learn
        self.stack.setCurrentWidget(self._curtain if is_covered else page)

    def _views(self, places: dict[str, Place]) -> Views:
        return Views({caption: self.views[place] for caption, place in places.items()})

    def _offer_what_has_a_use(self) -> None:
        self._predict.offer(self.views[Place.FORECAST], self.forecast.has_a_use)
        self._predict.offer(self.calibration, self.calibration.has_a_use)


def _plan_to_explore(document: Document) -> Callable[[], Sequence[sections.Section]]:
    """It needs no fit."""
    return partial(explore_sections, document.project)
