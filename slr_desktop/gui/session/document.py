"""The open project, its history and its newest analysis. Every edit comes through here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from slr_desktop.analysis.analyse import Analysis, Diverged, analyse
from slr_desktop.analysis.findings.notices import notices
from slr_desktop.analysis.prediction.cases import held_case
from slr_desktop.analysis.prediction.predict import predict_case
from slr_desktop.analysis.remedy import Fixable, Place, Remedy
from slr_desktop.analysis.statistics.estimates import coefficients, shown_r_squared
from slr_desktop.analysis.statistics.groups import groups
from slr_desktop.files.atomic import Stamp
from slr_desktop.gui.session.preferences import with_remembered_sources
from slr_desktop.gui.session.selection import Selection
from slr_desktop.gui.session.workers import Workers
from slr_desktop.project.edits.history import History
from slr_desktop.project.project import Change, Project
from slr_desktop.project.tried import remembering_the_run
from slr_desktop.results.formats.convention import Convention
from slr_desktop.results.tables.fitted_table import result_columns
from slr_desktop.results.wording.meaning import meaning
from slr_desktop.support.errors import Refusal
from slr_desktop.support.formatting import listing

NO_FIT = "There is no fit to show yet."
_FEW_CELLS = 200_000
_FIT_AGAIN = Remedy("Fit again")


class Document(QObject):
    about_to_open = Signal()
    opened = Signal()
    project_changed = Signal()
    analysed = Signal()  # a fit has ended, with an analysis or a problem
    inputs_changed = Signal()
    staleness_changed = Signal(bool)
    selection_changed = Signal()
    epoch_changed = Signal()  # playback has left the finished fit, or come back to it
    best_line_hidden = Signal(bool)
    saved = Signal()
    place_requested = Signal(object)
    told = Signal(str)  # something went well

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workers = Workers(self)
        self.history: History | None = None
        self.path: Path | None = None
        self.stamp: Stamp | None = None  # of the file at `path`, when this window last read or wrote it
        self.analysis: Analysis | None = None  # the last to arrive, which stays on show while it is stale
        self.problem: Refusal | None = None
        self.is_stale = False
        self.selection: Selection | None = None
        self.epoch_step: int | None = None  # an index into the recorded epochs, or None for the finished fit
        self.is_best_line_hidden = False  # from the whole window, while a student looks for it
        self._kept: Project | None = None
        self.opening = self.workers.lane("Opening", moves_rows=True)
        self.saving = self.workers.lane("Saving")
        self.exporting = self.workers.lane("Exporting")
        self.listing = self.workers.lane()  # the values of a column, for a filter
        self._editing = self.workers.lane("Editing", moves_rows=True)
        self._fitting = self.workers.lane("Fitting")
        self._fitting.abandoned.connect(self._give_up)

    @property
    def project(self) -> Project:
        assert self.history, "panels are built once a project is open"
        return self.history.project

    @property
    def stem(self) -> str:
        """A name for files made from this project."""
        origin = self.project.table.origin
        file = self.path or origin.path
        return Path(file).stem if file else origin.name.partition(" (")[0]

    @property
    def is_small(self) -> bool:
        """Whether the window can visit every row without a stall."""
        table = self.project.full_table
        return len(table) * len(table.columns) <= _FEW_CELLS

    @property
    def convention(self) -> Convention:
        return Convention.of(self.project.table)

    @property
    def current(self) -> Analysis | None:
        """The analysis, unless a newer one is on its way."""
        return None if self.is_stale else self.analysis

    @property
    def watched(self) -> Analysis | None:
        """The analysis whose descent can be played, even if that diverged."""
        return self.problem.analysis if isinstance(self.problem, Diverged) else self.analysis

    @property
    def has_unsaved_work(self) -> bool:
        """Trying settings on a plain file is only looking. In a saved project, they are part of the work."""
        if self.history is None or self._kept is None or self._editing.is_busy:
            return self.history is not None
        project = self.project
        if self.path:
            same_typing = (project.cases.lists, project.sharing) == (self._kept.cases.lists, self._kept.sharing)
            return not (project.fits_like(self._kept) and same_typing)
        is_in_no_file = project.table.is_edited or project.table.origin.pasted is not None
        has_a_new_list = project.cases.lists != self._kept.cases.lists and "".join(project.cases.lists).strip()
        is_typed = bool(project.rows.computed or project.kept or has_a_new_list or project.sharing.has_typing)
        return is_in_no_file or is_typed or len(project.rows.excluded) > 0

    def open(
        self, project: Project, path: Path | None = None, stamp: Stamp | None = None, *, unsaved: bool = False
    ) -> None:
        project = with_remembered_sources(project)
        self.stamp = stamp
        self._editing.cancel()
        self.history, self.path, self._kept = History(project), path, None if unsaved else project
        self.analysis = self.problem = self.selection = self.epoch_step = None
        self.is_stale = True
        self.hide_best_line(False)
        self.about_to_open.emit()
        self.opened.emit()
        self.selection_changed.emit()
        self._changed(None)

    def mark_saved(self, project: Project, path: Path, stamp: Stamp | None) -> None:
        self._kept, self.path, self.stamp = project, path, stamp
        self.saved.emit()

    def edit(self, name: str, change: Change, *, merges: bool = False) -> None:
        """For a change that does not visit the rows."""
        assert self.history
        before = self.project
        try:
            after = remembering_the_run(before, change(before))
        except Refusal as refusal:
            self.project_changed.emit()  # the control that asked goes back to what holds
            self.workers.refused.emit(refusal)
            return
        if after is not before:
            self.history.push(name, after, merges=merges)
            self._changed(before)
            self._tell_of_lost_columns(before, after)

    def edit_model(self, name: str, **changes: Any) -> None:
        self.edit(name, lambda project: project.with_model_options(**changes))

    def edit_cases(self, name: str, **changes: Any) -> None:
        """A run of keystrokes is one step."""
        self.edit(name, lambda project: project.with_cases(**changes), merges=True)

    def drag_cases(self, name: str, **changes: Any) -> None:
        """A later frame of the drag that `edit` began. Only the answers follow it, until `end_drag`."""
        assert self.history and self.analysis
        self.history.push(name, self.project.with_cases(**changes), merges=True)
        self.analysis = replace(self.analysis, project=self.project)
        self.inputs_changed.emit()

    def end_drag(self) -> None:
        self.project_changed.emit()

    def edit_rows(self, name: str, change: Change) -> None:
        """For a change that may visit every row. On a large table it runs in the worker."""
        if self.is_small:
            self.edit(name, change)
        else:
            self.edit_in_worker(name, change)

    def edit_in_worker(self, name: str, change: Change) -> None:
        before = self.project

        def finish(after: Project) -> None:
            if self.project is before:
                self.edit(name, lambda _: after)
            elif len(self.project.table) == len(before.table) and self.project.table.names == before.table.names:
                self.edit_rows(name, change)
            else:
                self.workers.refused.emit(
                    Refusal(f"{name} was not done, as the table changed meanwhile. Try it again.")
                )

        self._editing.enqueue(lambda: change(before), finish)

    def when_written(self, then: Callable[[], object]) -> None:
        """Call `then` once the edits and saves that are under way have landed."""
        self.workers.when_idle([self._editing, self.saving], then)

    def finish_writing(self) -> None:
        self.workers.wait_for([self._editing, self.saving, self.exporting])

    def when_fitted(self, then: Callable[[Analysis], object]) -> None:
        """Call `then` with the analysis of the project as edited so far, unless that cannot be fitted."""
        self.workers.when_idle([self._editing, self._fitting], lambda: self.current and then(self.current))

    def when_watched(self, then: Callable[[Analysis], object]) -> None:
        """As `when_fitted`, but a descent that diverged will do."""

        def call() -> None:
            if self.watched and not self.is_stale:
                then(replace(self.watched, project=self.project))

        self.workers.when_idle([self._editing, self._fitting], call)

    def undo(self) -> None:
        if self._editing.is_busy:  # the latest edit has not landed yet, so undoing it is calling it off
            self._editing.cancel()
            self.workers.changed.emit()
        else:
            self._travel(History.undo)

    def redo(self) -> None:
        self._travel(History.redo)

    def apply(self, remedy: Remedy) -> None:
        if self.is_stale:  # it was advice for a project that has changed since
            return
        if remedy.change:
            self.edit_rows(remedy.label, remedy.change)
        if remedy.rows is not None:
            self.select(Selection.of_rows(remedy.rows, len(self.project.table)))
            self.place_requested.emit(Place.DATA)
        if remedy.opens:
            self.place_requested.emit(remedy.opens)
        if remedy is _FIT_AGAIN:
            self._changed(None)

    def ways_out(self, problem: Refusal) -> dict[str, Callable[[], None]]:
        """By the caption of a button."""
        remedies = problem.remedies if isinstance(problem, Fixable) else ()
        return {each.label: partial(self.apply, each) for each in remedies}

    def select(self, selection: Selection | None) -> None:
        self.selection = selection if selection and selection.count else None
        self.selection_changed.emit()

    def show_epoch(self, step: int | None) -> None:
        was_finished, self.epoch_step = self.epoch_step is None, step
        if was_finished != (step is None):
            self.epoch_changed.emit()

    def hide_best_line(self, is_hidden: bool) -> None:
        if is_hidden != self.is_best_line_hidden:
            self.is_best_line_hidden = is_hidden
            self.best_line_hidden.emit(is_hidden)

    def _tell_of_lost_columns(self, before: Project, after: Project) -> None:
        names, model = after.full_table.names, after.model
        if len(names) != len(before.full_table.names) and (gone := set(before.model.columns) - set(names)):
            now = f"Predicting {model.response.column} from {listing(model.predictors)}."
            self.told.emit(f"There is no {listing(sorted(gone))} now. {now}")

    def _travel(self, move: Callable[[History], None]) -> None:
        if self.history:
            before = self.project
            move(self.history)
            self._changed(before)

    def _changed(self, before: Project | None) -> None:
        project = self.project
        if before is None or not project.fits_like(before):
            self.is_stale = True
            self.staleness_changed.emit(True)
            self._fitting.start(lambda: _first_results(project), self._accept, self._refuse)
        elif self.analysis and not self.is_stale:
            self.analysis = replace(self.analysis, project=project)
            self.inputs_changed.emit()
        if before and (len(before.table), before.rows.filters) != (len(project.table), project.rows.filters):
            self.select(None)
        self.project_changed.emit()

    def _accept(self, analysis: Analysis) -> None:
        self._settle(replace(analysis, project=self.project), None)  # inputs may have been typed meanwhile

    def _refuse(self, problem: Refusal) -> None:
        self._settle(None, problem)

    def _give_up(self) -> None:
        self._refuse(Fixable("The fit was stopped before it finished.", _FIT_AGAIN))

    def _settle(self, analysis: Analysis | None, problem: Refusal | None) -> None:
        self.analysis, self.problem, self.is_stale, self.epoch_step = analysis, problem, False, None
        self.staleness_changed.emit(False)
        self.analysed.emit()


def _first_results(project: Project) -> Analysis:
    """The fit, and what the window asks of it at once that is slow the first time."""
    analysis = analyse(project)
    coefficients(analysis)
    shown_r_squared(analysis)
    groups(analysis)
    notices(analysis)
    predict_case(analysis, held_case(analysis))
    meaning(analysis)
    analysis.fit.basis.conversion(to_raw=False)  # for the equation
    result_columns(analysis, slice(1))
    return analysis
