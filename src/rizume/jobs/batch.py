"""Runs work over a stream of items, in order and in bounded memory: inline, on threads or on any executor."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from enum import Enum
from itertools import islice
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from rizume import _core
from rizume.errors import check_timeout, check_whole
from rizume.wording import current_language, language

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

__all__: list[str] = []

T = TypeVar("T")
R = TypeVar("R")

DEFAULT_TIMEOUT = 60
"""Seconds for each puzzle, in a search that might never end."""
MAX_JOBS = 1024
_MOST_READ_AHEAD = 2048


class _Chunking(NamedTuple):
    chunk_seconds: float
    """Long enough to hide the cost of handing a chunk over, short enough for steady output."""
    most_in_flight: int

    def next_size(self, size: int, items: int, seconds: float) -> int:
        """The size for the next chunk, given the last one's items and seconds."""
        return max(1, min(int(items * self.chunk_seconds / max(seconds, 1e-6)), 4 * size))


_ON_THREADS = _Chunking(0.03, 16_384)
_ELSEWHERE = _Chunking(0.3, 524_288)
_MOST_IN_CHUNK = 8192
_UNEVEN_IN_FLIGHT = 256

_stop: ContextVar[_core.StopFlag | None] = ContextVar("stop", default=None)
_on_tick: ContextVar[Callable[[], None] | None] = ContextVar("on_tick", default=None)


class _Idle(Enum):
    """Marks a pause in a stream of items, so that finished work is not held back until the next arrives."""

    IDLE = 0


def limits(timeout: float | None) -> _core.Limits:
    """The limits for a native call: its time, and the stop flag of the batch that it runs in, if any."""
    tick()
    return _core.Limits(check_timeout(timeout), _stop.get())


def check_stopped() -> None:
    """For long loops in Python, which Ctrl-C does not reach on a batch's threads."""
    tick()
    if (stop := _stop.get()) and stop.is_set():
        raise _core.Stopped


@contextmanager
def on_tick(callback: Callable[[], None]) -> Iterator[None]:
    """Work inside the block calls back often, on this thread. A progress bar then needs no thread."""
    token = _on_tick.set(callback)
    try:
        yield
    finally:
        _on_tick.reset(token)


def tick() -> None:
    if callback := _on_tick.get():
        callback()


@contextmanager
def ticking() -> Iterator[None]:
    """Keeps the ticks coming during one long native call, which runs signal handlers as it goes."""
    import signal

    callback = _on_tick.get()
    if not callback or threading.current_thread() is not threading.main_thread():
        yield
    elif sys.platform == "win32":  # It has no timer signal.
        ended = threading.Event()

        def keep_ticking() -> None:
            while not ended.wait(0.1):
                callback()

        ticker = threading.Thread(target=copy_context().run, args=[keep_ticking], daemon=True)
        ticker.start()
        try:
            yield
        finally:
            ended.set()
            ticker.join()
    else:
        before = signal.signal(signal.SIGALRM, lambda *_: tick())
        signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)


def job_count(jobs: int | None) -> int:
    """None means every core that this process may use. A browser's worker has no threads."""
    if jobs is not None:
        check_whole("jobs", jobs, 1, MAX_JOBS)
    if sys.platform == "emscripten":
        return 1
    if jobs is not None:
        return jobs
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


@contextmanager
def stopped_by(flag: _core.StopFlag | None) -> Iterator[None]:
    """Work inside the block ends when the flag is set. None changes nothing."""
    token = _stop.set(flag or _stop.get())
    try:
        yield
    finally:
        _stop.reset(token)


@dataclass
class _Done(Generic[R]):
    results: Iterable[R]
    items: int
    seconds: float | None
    """None if the chunk was stopped before its end."""


class _Chunk(Generic[T, R]):
    """Not a dataclass or a function with arguments, since Dask would inspect those item by item."""

    def __init__(
        self, work: Callable[[list[T]], Iterable[R]], items: list[T], stop: _core.StopFlag | None
    ) -> None:
        self._work = work
        self._items = items
        self._stop = stop
        self._language = current_language()
        # Dask takes equal calls for one task, and cancelling either would then cancel both.
        self._identity = os.urandom(16)

    def __call__(self) -> _Done[R]:
        started = time.perf_counter()
        results: list[R] = []
        try:
            with stopped_by(self._stop), language(self._language):
                results.extend(self._work(self._items))
        except _core.Stopped:
            return _Done(results, len(self._items), None)
        return _Done(results, len(self._items), time.perf_counter() - started)


def run(
    work: Callable[[list[T]], Iterable[R]],
    items: Iterable[T],
    jobs: int | None,
    *,
    executor: "Executor | None" = None,
    most: int = _MOST_IN_CHUNK,
    is_uneven: bool = False,
    may_block: bool = False,
    has_more: Callable[[], bool] = lambda: False,
    on_wait: Callable[[], None] = lambda: None,
) -> Generator[R, None, None]:
    """The results of `work` on successive chunks of `items`, in order.

    Chunks grow and shrink with the time that they take, up to `most` items, so `work` must not depend on
    where they are cut.
    `is_uneven` says that one item may take as long as thousands of others. Our threads then take them singly,
    and go further past a slow one.
    One job runs on the calling thread, and starts no other.
    An `executor` takes the place of our own threads, and is left open. Enough chunks are handed to it for
    `jobs` workers, or for as many as it is known to have. Unless they are threads, everything must pickle.
    On Ctrl-C, what was finished before the first unfinished item is still yielded.
    `may_block` says that items can be slow to arrive, as from a pipe. No result then waits for the next item,
    unless `has_more` says that it is at hand.
    `on_wait` is called when the next result may be slow to come.
    """
    workers = job_count(jobs)
    if workers == 1 and executor is None:
        yield from _run_inline(work, iter(items), most, has_more if may_block else None, on_wait)
    else:
        most, least_window = (1, _UNEVEN_IN_FLIGHT) if is_uneven and executor is None else (most, 0)
        yield from _run_on_pool(
            work, _read_ahead(items) if may_block else items, workers, executor, most, least_window, on_wait
        )


def _run_inline(
    work: Callable[[list[T]], Iterable[R]],
    items: Iterator[T],
    most: int,
    has_more: Callable[[], bool] | None,
    on_wait: Callable[[], None],
) -> Iterator[R]:
    size = 1
    while chunk := list(islice(items, 1 if has_more else size)):
        while has_more and len(chunk) < size and has_more() and (more := list(islice(items, 1))):
            chunk += more
        started = time.perf_counter()
        yield from work(chunk)
        size = min(most, _ON_THREADS.next_size(size, len(chunk), time.perf_counter() - started))
        on_wait()
        tick()


def _run_on_pool(
    work: Callable[[list[T]], Iterable[R]],
    items: Iterable[T | _Idle],
    workers: int,
    executor: "Executor | None",
    most: int,
    least_window: int,
    on_wait: Callable[[], None],
) -> Iterator[R]:
    from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
    from threading import get_ident

    pool = executor or ThreadPoolExecutor(workers, "rizume")
    on_threads = isinstance(pool, ThreadPoolExecutor)
    chunking = _ON_THREADS if on_threads else _ELSEWHERE
    stop = _core.StopFlag()
    running: deque[Future[_Done[R]]] = deque()
    size = 1

    def window() -> int:
        # Executors have no public way to tell their size. A cluster's changes as it runs.
        return max(least_window, 2 * max(workers, getattr(pool, "_max_workers", 0)) + 1)

    def submit(chunk: list[T]) -> None:
        running.append(pool.submit(_Chunk(work, chunk, stop if on_threads else None)))

    def finished(keep: int) -> Iterator[R]:
        nonlocal size
        tick()
        while running and (len(running) > keep or running[0].done()):
            # Waiting in slices lets Ctrl-C through, whichever thread the signal reached.
            while not running[0].done() and not wait([running[0]], 0.1).done:
                on_wait()
                tick()
            done = running[0].result()
            if done.seconds is None:
                raise CancelledError
            size = chunking.next_size(size, done.items, done.seconds)
            size = max(1, min(size, most, chunking.most_in_flight // window()))
            # One iterator serves this loop and the one after an interrupt, so that none is repeated.
            done.results = iter(done.results)
            yield from done.results
            running.popleft()
            tick()

    with ExitStack() as stack:
        if executor is None:
            # The garbage collector may close an abandoned run on one of its own threads, which cannot wait.
            owner = get_ident()
            stack.callback(lambda: pool.shutdown(wait=get_ident() == owner))
        try:
            chunk: list[T] = []
            for item in items:
                if not isinstance(item, _Idle):
                    chunk.append(item)
                    if len(chunk) < size:
                        continue
                if chunk:
                    submit(chunk)
                    chunk = []
                yield from finished(window() - 1)
                if isinstance(item, _Idle):
                    on_wait()
            if chunk:
                submit(chunk)
            yield from finished(0)
        except KeyboardInterrupt:
            stop.set()
            # Only threads see the flag, and a shared pool may be busy with other work.
            wait(running, None if executor is None else 0.2 if on_threads else 0)
            for future in running:
                if not future.done() or future.cancelled() or future.exception():
                    break
                done = future.result()
                yield from done.results
                if done.seconds is None:
                    break
            raise
        finally:
            stop.set()
            for future in running:
                future.cancel()


def _read_ahead(items: Iterable[T]) -> Iterator[T | _Idle]:
    """The items, fetched on a thread of their own, with IDLE wherever the next is slow to arrive."""
    ready: deque[T] = deque()
    failure: list[Exception] = []
    abandoned = threading.Event()

    def fetch() -> None:
        _on_tick.set(None)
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
                yield _Idle.IDLE
    finally:
        abandoned.set()
    if failure:
        raise failure[0]
