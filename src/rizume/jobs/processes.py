"""Work for a batch's threads that is mostly Python. Each thread hands its chunks to a process of its own."""

import sys
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from rizume.jobs import batch
from rizume.wording import current_language, language

if TYPE_CHECKING:
    from rizume.jobs.child_process import ChildProcess

T = TypeVar("T")
R = TypeVar("R")

MOST_BY_DEFAULT = 4
"""Each process takes some 35 MB."""
_PATIENCE_SECONDS = 0.2
"""A process takes as long to start, so a shorter run has none."""


class InProcesses(Generic[T, R]):
    """`work`, its items and its results must pickle. Close it when the batch has ended."""

    def __init__(self, work: Callable[[list[T]], Iterable[R]]) -> None:
        self._work = work
        self._seconds = 0.0
        self._children: dict[int, ChildProcess] = {}

    def __call__(self, chunk: list[T]) -> Iterable[R]:
        if self._seconds < _PATIENCE_SECONDS or sys.platform == "emscripten":
            # Counted as it goes, since a caller that knows how many results there are never asks for more.
            before = time.thread_time()
            for result in self._work(chunk):
                now = time.thread_time()
                self._seconds, before = self._seconds + now - before, now
                yield result
            return
        from rizume.jobs.child_process import ChildEndedError, ChildProcess

        if (thread := threading.get_ident()) not in self._children:
            self._children[thread] = ChildProcess(is_quiet=True)
        call = partial(_results, self._work, chunk, current_language())
        try:
            yield from self._children[thread].call(call, on_wait=batch.check_stopped)
        except ChildEndedError:
            # If the work itself failed, it fails here again, with its own message.
            self._children.pop(thread).close()
            yield from self._work(chunk)

    def close(self) -> None:
        while self._children:
            self._children.popitem()[1].close()


def _results(work: Callable[[list[T]], Iterable[R]], chunk: list[T], code: str) -> list[R]:
    with language(code):
        return list(work(chunk))
