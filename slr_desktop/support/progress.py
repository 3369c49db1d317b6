"""Long work in blocks, with a checkpoint between them for progress and cancellation."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

BLOCK_CELLS = 1 << 16  # half a megabyte of floats stays in the processor's cache
THREADS = min(os.cpu_count() or 1, 8)

_watcher: ContextVar[Callable[[float | None], object] | None] = ContextVar("watcher", default=None)


@contextmanager
def watched_by(watch: Callable[[float | None], object]) -> Iterator[None]:
    token = _watcher.set(watch)
    try:
        yield
    finally:
        _watcher.reset(token)


def checkpoint(share_done: float | None = None) -> None:
    """Tell whoever watches this thread how far the work is. Raises Cancelled if they no longer want it."""
    if watch := _watcher.get():
        watch(share_done)


def blocks(rows: int, width: int = 1) -> Iterator[slice]:
    step = max(BLOCK_CELLS // width, 2048)
    for start in range(0, rows, step):
        checkpoint(start / rows)
        yield slice(start, min(start + step, rows))


def in_parallel(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """`map` on several cores, for work that releases the GIL. Only a few items are in memory at a time."""
    remaining = iter(items)
    first = list(islice(remaining, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    running: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(THREADS) as pool:
        for item in chain(first, remaining):
            running.append(pool.submit(work, item))
            if len(running) > THREADS:
                yield running.popleft().result()
                checkpoint()
        while running:
            yield running.popleft().result()
