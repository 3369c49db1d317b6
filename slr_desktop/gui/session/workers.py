"""The only threading in the window. Each kind of work has its own lane, so a refit never cancels a load or a save."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QThread, QTimer, Signal

from slr_desktop.support.errors import OUT_OF_MEMORY, Cancelled, Refusal
from slr_desktop.support.progress import watched_by

Result = TypeVar("Result")
_NAP_EVERY, _NAP = 0.008, 0.0005  # seconds. A loop in Python would otherwise starve the window of the GIL


class _Job(QThread):
    """A QThread, because laying out a PDF starts Qt timers, which a plain Python thread cannot hold."""

    def __init__(
        self, work: Callable[[], Any], on_result: Callable[[Any], None], on_refusal: Callable[[Refusal], None]
    ) -> None:
        super().__init__()
        self._work, self.on_result, self.on_refusal = work, on_result, on_refusal
        self.is_cancelled = False
        self.share_done: float | None = None
        self.result: Any = None
        self.error: BaseException | None = None
        self._last_nap = 0.0

    def run(self) -> None:
        try:
            with watched_by(self._watch):
                self.result = self._work()
        except Cancelled:
            pass
        except Refusal as refusal:
            refusal.__cause__ = refusal.__context__ = None
            self.error = refusal.with_traceback(None)  # the frames would keep their arrays alive
        except MemoryError:
            self.error = Refusal(OUT_OF_MEMORY)
        except BaseException as error:
            self.error = error

    def _watch(self, share_done: float | None) -> None:
        if self.is_cancelled:
            raise Cancelled
        self.share_done = self.share_done if share_done is None else share_done
        if time.perf_counter() - self._last_nap > _NAP_EVERY:
            time.sleep(_NAP)
            self._last_nap = time.perf_counter()


class Lane(QObject):
    """Runs one job at a time off the GUI thread, and delivers its outcome on the GUI thread."""

    abandoned = Signal()  # by the user, or after an unexpected error

    def __init__(self, workers: "Workers", label: str, moves_rows: bool) -> None:
        super().__init__(workers)
        self.label = label
        self.is_held = False  # its job has ended, and the outcome waits for a cell to be finished
        self._moves_rows = moves_rows
        self._workers = workers
        self._jobs: deque[_Job] = deque()  # the first is running
        self._thread: _Job | None = None

    @property
    def is_busy(self) -> bool:
        return any(not job.is_cancelled for job in self._jobs)

    @property
    def is_running(self) -> bool:
        return self._thread is not None and self._thread.isRunning()

    @property
    def share_done(self) -> float | None:
        return self._jobs[0].share_done if self._jobs else None

    def start(
        self,
        work: Callable[[], Result],
        on_result: Callable[[Result], None],
        on_refusal: Callable[[Refusal], None] | None = None,
    ) -> None:
        """The newest request wins: earlier ones stop at their next checkpoint, and deliver nothing."""
        self.cancel()
        self.enqueue(work, on_result, on_refusal)

    def enqueue(
        self,
        work: Callable[[], Result],
        on_result: Callable[[Result], None],
        on_refusal: Callable[[Refusal], None] | None = None,
    ) -> None:
        if not self._workers.is_closed:
            self._jobs.append(_Job(work, on_result, on_refusal or self._workers.refused.emit))
            self._run_next()
            self._workers.changed.emit()

    def cancel(self) -> None:
        for job in self._jobs:
            job.is_cancelled = True
        running = 1 if self._thread else 0
        while len(self._jobs) > running:
            self._jobs.pop()

    def join(self) -> None:
        if self._thread:
            self._thread.wait()

    def release(self) -> None:
        if self.is_held:
            self.is_held = False
            QTimer.singleShot(0, self, self._deliver)

    def _run_next(self) -> None:
        if self._jobs and not self._thread:
            self._thread = self._jobs[0]
            self._thread.finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
            self._thread.start()

    def _deliver(self) -> None:
        self.join()  # so that the job, which refers to widgets, is freed on this thread
        if self._moves_rows and self._workers.is_typing:
            self.is_held = True
            return
        job, self._thread = self._jobs.popleft(), None
        try:
            if job.is_cancelled:
                return
            if isinstance(job.error, Refusal):
                job.on_refusal(job.error)
            elif job.error:
                self.abandoned.emit()
                raise job.error
            else:
                job.on_result(job.result)
        finally:
            self._run_next()
            self._workers.changed.emit()


class _Wait(NamedTuple):
    lanes: list[Lane]
    then: Callable[[], object]


class Workers(QObject):
    changed = Signal()
    refused = Signal(object)  # for jobs that do not handle their own refusals

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_closed = False
        self.is_typing = False
        self._lanes: list[Lane] = []
        self._waiting: list[_Wait] = []
        self.changed.connect(self._release_waiting)

    def lane(self, label: str = "", *, moves_rows: bool = False) -> Lane:
        """Work in a lane with a label shows in the status bar, where it can be cancelled."""
        self._lanes.append(Lane(self, label, moves_rows))
        return self._lanes[-1]

    def set_typing(self, is_typing: bool) -> None:
        """While a cell is being typed in, no work lands that could put another row under it."""
        self.is_typing = is_typing
        if not is_typing:
            for lane in self._lanes:
                lane.release()

    def busy(self) -> list[Lane]:
        return [lane for lane in self._lanes if lane.is_busy]

    def running(self) -> list[Lane]:
        """Including those whose work is cancelled but has not reached a checkpoint."""
        return [lane for lane in self._lanes if lane.is_running]

    def shown(self) -> Lane | None:
        """The work that the status bar names."""
        return next((lane for lane in self.busy() if lane.label), None)

    def cancel_shown(self) -> None:
        if lane := self.shown():
            lane.cancel()
            lane.abandoned.emit()
            self.changed.emit()

    def when_idle(self, lanes: list[Lane], then: Callable[[], object]) -> None:
        self._waiting.append(_Wait(lanes, then))
        self._release_waiting()

    def wait_for(self, lanes: list[Lane]) -> None:
        """Return once these lanes are idle. The window paints meanwhile, but takes no input."""
        loop = QEventLoop()
        self.changed.connect(loop.quit)
        while any(lane.is_busy for lane in lanes):
            loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)

    def close(self) -> None:
        self.is_closed = True
        for lane in self._lanes:
            lane.cancel()
        for lane in self._lanes:
            lane.join()

    def _release_waiting(self) -> None:
        while ready := next(filter(_is_ready, self._waiting), None):
            self._waiting.remove(ready)
            ready.then()


def _is_ready(wait: _Wait) -> bool:
    return not any(lane.is_busy for lane in wait.lanes)
