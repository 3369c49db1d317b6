"""Reports, pictures, tables and scripts, written in the worker."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from slr_desktop.analysis.analyse import Analysis
from slr_desktop.data.table.table import Table
from slr_desktop.drawing.chart_view import ChartView
from slr_desktop.drawing.paper.figure import Figure
from slr_desktop.drawing.paper.pictures import PICTURE_KINDS, Picture
from slr_desktop.drawing.paper.report import REPORT_KINDS, ReportFile
from slr_desktop.files.atomic import protect_sources, replacing
from slr_desktop.files.exports.script import data_path, write_script
from slr_desktop.files.exports.spreadsheets import write_table
from slr_desktop.gui.session import dialogs
from slr_desktop.gui.session.document import Document
from slr_desktop.gui.share.figure_dialog import FigureDialog
from slr_desktop.gui.share.report_dialog import ReportDialog
from slr_desktop.gui.table.clipboard import copy_results
from slr_desktop.project.project import Project
from slr_desktop.project.sharing import Sharing
from slr_desktop.results.figures.plan import Subject, plan_figure
from slr_desktop.results.formats.convention import Convention
from slr_desktop.results.report.brief import Brief
from slr_desktop.results.tables.fitted_table import fitted_table, naming_the_filter
from slr_desktop.results.tables.result_table import ResultTable
from slr_desktop.support.errors import Refusal

_TABLE_KINDS = {".xlsx": "Excel workbook", ".csv": "CSV"}


class Exports:
    def __init__(self, document: Document, parent: QWidget) -> None:
        self.document, self._parent = document, parent
        self._lane, self._previewing = document.exporting, document.workers.lane()

    def report(self, brief_of: Callable[[Analysis], Brief]) -> None:
        def ask(analysis: Analysis) -> None:
            brief = brief_of(analysis)
            dialog = ReportDialog(self._parent, brief, partial(self._save_report, brief))
            dialog.chosen.connect(partial(self._keep, "Change the report"))
            dialog.open()

        self.document.when_watched(ask)

    def data(self) -> None:
        def write(path: Path, analysis: Analysis) -> None:
            self._write_table(path, partial(fitted_table, analysis), analysis.project)

        if path := self._destination("Export the table", "fitted", _TABLE_KINDS):
            self.document.when_fitted(partial(write, path))

    def predictions(self, table: Table, name: str = "predictions") -> None:
        if path := self._destination("Export the answers", name, _TABLE_KINDS, table.origin.path):
            self._write_table(path, lambda: table, self.document.project)

    def script(self) -> None:
        path = self._destination("Export a Python script", "fit", {".py": "Python script"})
        if path and dialogs.may_replace(self._parent, data_path(path)):
            self.document.when_fitted(lambda analysis: self._write(path, partial(write_script, analysis, path)))

    def save_plot(self, *plots: ChartView) -> None:
        """Several make one figure, with a panel for each."""
        if subject := self._subject(plots):
            copy, save = partial(self._copy_figure, subject), partial(self._save_figure, subject)
            dialog = FigureDialog(self._parent, self._previewing, subject, copy=copy, save=save)
            dialog.chosen.connect(partial(self._keep, "Change the figure"))
            dialog.open()

    def copy_plot(self, *plots: ChartView) -> None:
        if subject := self._subject(plots):
            self._copy_figure(subject, subject.project.sharing)

    def copy_text(
        self, what: str, write: Callable[[Analysis], str], hint: Callable[[Analysis], str] | None = None
    ) -> None:
        def copy(analysis: Analysis) -> None:
            self._lane.enqueue(partial(write, analysis), partial(put, analysis))

        def put(analysis: Analysis, text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            self.document.told.emit(f"Copied {what}. {hint(analysis)}" if hint else f"Copied {what}.")

        self.document.when_fitted(copy)

    def copy_table(self, make: Callable[[Analysis], ResultTable]) -> None:
        self.document.when_fitted(lambda analysis: copy_results(self.document, make(analysis)))

    def _subject(self, plots: Sequence[ChartView]) -> Subject | None:
        if self.document.is_stale or not plots or plots[0].chart.view is None:
            return None
        zoom = plots[0].zoom if len(plots) == 1 else None
        return Subject([plot.chart for plot in plots], self.document.project, self.document.current, zoom)

    def _keep(self, name: str, sharing: Sharing) -> None:
        self.document.edit(name, lambda project: project.with_sharing(sharing))

    def _destination(
        self, title: str, what: str, kinds: dict[str, str], *sources: str | None, parent: QWidget | None = None
    ) -> Path | None:
        path = dialogs.choose_destination(parent or self._parent, title, f"{self.document.stem} {what}", kinds)
        if path:
            with self._telling_refusals():
                protect_sources(path, self.document.project, *sources)
                return path
        return None

    def _write(self, path: Path, work: Callable[[], None]) -> None:
        self._lane.enqueue(work, lambda _: self.document.told.emit(f"Saved {path.name}."))

    def _write_table(self, path: Path, make: Callable[[], Table], project: Project) -> None:
        self._write(path, lambda: write_table(naming_the_filter(make(), project), path, Convention.of(project.table)))

    def _save_report(self, brief: Brief, sharing: Sharing, suffix: str, dialog: QWidget) -> bool:
        kinds = {suffix: REPORT_KINDS[suffix], **REPORT_KINDS}
        if path := self._destination("Save the report", "report", kinds, parent=dialog):
            analysis = replace(brief.analysis, project=brief.analysis.project.with_sharing(sharing))
            self._lane.enqueue(partial(ReportFile, replace(brief, analysis=analysis), path), self._continue_report)
        return path is not None

    def _continue_report(self, report: ReportFile) -> None:
        # Figures need this thread. Going through the lane between them lets the window, and Cancel, have a turn.
        with self._telling_refusals():
            if report.paint():
                self._lane.enqueue(lambda: report, self._continue_report)
            else:
                self._write(report.path, report.write)

    def _save_figure(self, subject: Subject, sharing: Sharing, dialog: QWidget) -> bool:
        def write(path: Path, picture: Picture) -> None:
            content = picture.content(path.suffix)
            with replacing(path) as stream:
                stream.write(content)

        if path := self._destination("Save the figure", "plot", PICTURE_KINDS, parent=dialog):
            self._paint(subject, sharing, lambda picture: self._write(path, partial(write, path, picture)))
        return path is not None

    def _copy_figure(self, subject: Subject, sharing: Sharing) -> None:
        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self.document.told.emit("Copied the plot.")

        self._paint(subject, sharing, lambda picture: self._lane.enqueue(picture.image, copy))

    def _paint(self, subject: Subject, sharing: Sharing, then: Callable[[Picture], None]) -> None:
        def paint(figure: Figure) -> None:
            with self._telling_refusals():
                then(figure.paint())

        self._lane.enqueue(lambda: Figure(plan_figure(subject, sharing)), paint)

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.document.workers.refused.emit(refusal)
