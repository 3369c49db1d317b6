"""The only threading in the window. Each kind of work has its own lane, so a refit never cancels a load or a save."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from threading import Thread
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from slr_desktop.errors import Cancelled, Refusal
from slr_desktop.progress import watcher

Result = TypeVar("Result")
_NAP_EVERY, _NAP = 0.008, 0.0005  # seconds. A loop in Python would otherwise starve the window of the GIL


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    on_result: Callable[[Any], None]
    on_refusal: Callable[[Refusal], None]
    is_cancelled: bool = False
    share_done: float | None = None
    result: Any = None
    error: BaseException | None = None


class Lane(QObject):
    """Runs one job at a time off the GUI thread, and delivers its outcome on the GUI thread."""

    _ended = Signal()
    cancelled = Signal()  # by the user

    def __init__(self, workers: "Workers", label: str) -> None:
        super().__init__(workers)
        self.label = label
        self._workers = workers
        self._jobs: deque[_Job] = deque()  # the first is running
        self._thread: Thread | None = None
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return any(not job.is_cancelled for job in self._jobs)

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
        while len(self._jobs) > bool(self._thread):
            self._jobs.pop()

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def _run_next(self) -> None:
        if self._jobs and not self._thread:
            self._thread = Thread(target=self._run, args=[self._jobs[0]], name=f"slr: {self.label}")
            self._thread.start()

    def _run(self, job: _Job) -> None:
        last_nap = time.perf_counter()

        def watch(share_done: float | None) -> None:
            nonlocal last_nap
            if job.is_cancelled:
                raise Cancelled
            job.share_done = job.share_done if share_done is None else share_done
            if time.perf_counter() - last_nap > _NAP_EVERY:
                time.sleep(_NAP)
                last_nap = time.perf_counter()

        watcher.set(watch)
        try:
            job.result = job.work()
        except Cancelled:
            pass
        except Refusal as refusal:
            refusal.__cause__ = refusal.__context__ = None
            job.error = refusal.with_traceback(None)  # the frames would keep their arrays alive
        except MemoryError:
            job.error = Refusal(
                "There is not enough memory for that. Close other programs, or use fewer rows or columns."
            )
        except BaseException as error:
            job.error = error
        self._ended.emit()

    def _deliver(self) -> None:
        self.join()  # so that the job, which refers to widgets, is freed on this thread
        job, self._thread = self._jobs.popleft(), None
        try:
            if job.is_cancelled:
                return
            if isinstance(job.error, Refusal):
                job.on_refusal(job.error)
            elif job.error:
                self.cancelled.emit()
                raise job.error
            else:
                job.on_result(job.result)
        finally:
            self._run_next()
            self._workers.changed.emit()


class Workers(QObject):
    changed = Signal()
    refused = Signal(object)  # for jobs that do not handle their own refusals

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_closed = False
        self._lanes: list[Lane] = []

    def lane(self, label: str = "") -> Lane:
        """Work in a lane with a label shows in the status bar, where it can be cancelled."""
        self._lanes.append(Lane(self, label))
        return self._lanes[-1]

    def busy(self) -> list[Lane]:
        return [lane for lane in self._lanes if lane.is_busy]

    def cancel_shown(self) -> None:
        """Stop the work that the status bar names."""
        for lane in [lane for lane in self.busy() if lane.label][:1]:
            lane.cancel()
            lane.cancelled.emit()
        self.changed.emit()

    def close(self) -> None:
        self.is_closed = True
        for lane in self._lanes:
            lane.cancel()
        for lane in self._lanes:
            lane.join()
