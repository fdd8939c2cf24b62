"""Runs work over a stream of items on many threads, in order, in bounded memory, and stoppably."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Generic, TypeVar

from rizume import _core
from rizume.errors import check_timeout, check_whole
from rizume.wording import current_language, language

if TYPE_CHECKING:
    from concurrent.futures import Future

__all__: list[str] = []

T = TypeVar("T")
R = TypeVar("R")

MAX_JOBS = 1024
# Long enough to hide the cost of handing a chunk over, short enough for steady output.
_CHUNK_SECONDS = 0.03
_MOST_IN_FLIGHT = 16_384
_MOST_READ_AHEAD = 2048

_stop: ContextVar[_core.StopFlag | None] = ContextVar("stop", default=None)


class Idle(Enum):
    """Stands in a stream of items where the next is slow to come, so that finished work is not held back."""

    IDLE = 0


def limits(timeout: float | None) -> _core.Limits:
    """The limits for a native call: its time, and the stop flag of the batch that it runs in, if any."""
    return _core.Limits(check_timeout(timeout), _stop.get())


def job_count(jobs: int | None) -> int:
    """None means every core that this process may use."""
    if jobs is not None:
        return check_whole("jobs", jobs, 1, MAX_JOBS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Each(Generic[T, R]):
    """Turns a function of one item into work on a chunk."""

    function: Callable[[T], R]

    def __call__(self, chunk: list[T]) -> Iterator[R]:
        stop = _stop.get()
        for item in chunk:
            if stop and stop.is_set():
                raise _core.Stopped
            yield self.function(item)


@dataclass
class _Done(Generic[R]):
    results: Iterator[R]
    items: int
    seconds: float | None
    """None if the chunk was stopped before its end."""


def _run_chunk(
    work: Callable[[list[T]], Iterable[R]], chunk: list[T], stop: _core.StopFlag, code: str
) -> _Done[R]:
    started = time.perf_counter()
    results: list[R] = []
    token = _stop.set(stop)
    try:
        with language(code):
            results.extend(work(chunk))
    except _core.Stopped:
        return _Done(iter(results), len(chunk), None)
    finally:
        _stop.reset(token)
    return _Done(iter(results), len(chunk), time.perf_counter() - started)


def run(
    work: Callable[[list[T]], Iterable[R]],
    items: Iterable[T | Idle],
    jobs: int | None,
    *,
    most: int = _MOST_IN_FLIGHT,
    on_wait: Callable[[], None] = lambda: None,
) -> Generator[R, None, None]:
    """The results of `work` on successive chunks of `items`, in order.

    Chunks grow and shrink with the time that they take, up to `most` items, so `work` must not depend on
    where they are cut.
    On Ctrl-C, what was finished before the first unfinished item is still yielded.
    `on_wait` is called now and then while no result comes.
    """
    from concurrent.futures import ThreadPoolExecutor, wait

    workers = job_count(jobs)
    window = 2 * workers + 1
    stop = _core.StopFlag()
    code = current_language()
    running: deque[Future[_Done[R]]] = deque()
    size = 1

    def finished(keep: int) -> Iterator[R]:
        nonlocal size
        while running and (len(running) > keep or running[0].done()):
            # Waiting in slices lets Ctrl-C through, whichever thread the signal reached.
            while not wait([running[0]], 0.1).done:
                on_wait()
            done = running[0].result()
            fitting = int(done.items * _CHUNK_SECONDS / max(done.seconds or 0, 1e-6))
            size = max(1, min(fitting, 4 * size, most, _MOST_IN_FLIGHT // window))
            # One iterator serves this loop and the one after an interrupt, so that none is repeated.
            yield from done.results
            running.popleft()

    with ThreadPoolExecutor(workers, "rizume") as pool:
        try:
            chunk: list[T] = []
            for item in items:
                if not isinstance(item, Idle):
                    chunk.append(item)
                    if len(chunk) < size:
                        continue
                if chunk:
                    running.append(pool.submit(_run_chunk, work, chunk, stop, code))
                    chunk = []
                yield from finished(window - 1)
                if isinstance(item, Idle):
                    on_wait()
            if chunk:
                running.append(pool.submit(_run_chunk, work, chunk, stop, code))
            yield from finished(0)
        except KeyboardInterrupt:
            stop.set()
            for future in running:
                done = future.result()
                yield from done.results
                if done.seconds is None:
                    break
            raise
        finally:
            stop.set()


def unblocked(items: Iterable[T]) -> Iterator[T | Idle]:
    """The items, fetched on a thread of their own, with IDLE wherever the next keeps us waiting."""
    ready: deque[T] = deque()
    failure: list[Exception] = []
    abandoned = threading.Event()

    def fetch() -> None:
        try:
            for item in items:
                ready.append(item)
                while len(ready) > _MOST_READ_AHEAD:
                    if abandoned.wait(0.005):
                        return
        except Exception as error:
            failure.append(error)

    fetcher = threading.Thread(target=copy_context().run, args=[fetch], daemon=True)
    fetcher.start()
    try:
        while fetcher.is_alive() or ready:
            while ready:
                yield ready.popleft()
            fetcher.join(0.005)
            if not ready:
                yield Idle.IDLE
    finally:
        abandoned.set()
    if failure:
        raise failure[0]
