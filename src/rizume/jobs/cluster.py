"""A Dask cluster as an executor, with its failures put in plain words."""

import logging
import pickle
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from contextvars import copy_context
from functools import cache, partial
from importlib.metadata import version
from typing import Any, ParamSpec, TypeVar

from rizume import _core
from rizume.errors import RizumeError
from rizume.jobs import batch
from rizume.wording import say

P = ParamSpec("P")
R = TypeVar("R")

_CONNECT_SECONDS = 5
_SILENT_SECONDS = 60
_CLOSE_SECONDS = 0.2


@contextmanager
def connect(address: str, note: Callable[[str], None]) -> Iterator[Executor]:
    """`note` gets remarks for the user."""
    # Dask would start a cluster of its own.
    if not address.strip():
        raise RizumeError(say("--scheduler needs an address, such as tcp://host:8786"))
    try:
        import distributed
    except ImportError:
        raise RizumeError(
            say("--scheduler needs Dask: run pip install distributed, or in a clone pip install '.[cluster]'")
        ) from None
    # Dask logs tracebacks for the failures that we report below.
    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    warnings.filterwarnings("ignore", module="distributed")
    try:
        client = _in_time(
            partial(distributed.Client, address, timeout=_CONNECT_SECONDS, set_as_default=False)
        )
    except Exception as error:
        cause = " ".join(str(error).split()) or say("ran out of time")
        raise RizumeError(
            say("no scheduler answers at {address}: {cause}", address=address, cause=cause)
        ) from None
    cluster = _Cluster(client, note)
    try:
        yield cluster
    except CancelledError:
        raise RizumeError(say("lost the scheduler at {address}", address=address)) from None
    except distributed.KilledWorker:
        raise RizumeError(say("workers keep dying on the same puzzles; see their logs")) from None
    except _WrongVersionError as error:
        raise RizumeError(
            say("a worker has Rizume {theirs}, not {ours}", theirs=error.args[0], ours=_version())
        ) from None
    except ImportError as error:
        raise RizumeError(say("a worker cannot load Rizume: {cause}", cause=error)) from None
    finally:
        cluster.shutdown()


def _in_time(greet: Callable[[], R]) -> R:
    """Dask's own time limit does not cover a port that accepts the call and then says nothing."""
    answer: Future[R] = Future()

    def attempt() -> None:
        try:
            answer.set_result(greet())
        except Exception as error:
            answer.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    return answer.result(_CONNECT_SECONDS + 2)


class _Cluster(Executor):
    def __init__(self, client: Any, note: Callable[[str], None]) -> None:
        self._client, self._note = client, note
        self._executor = client.get_executor(pure=False)
        self._pending: set[Future[Any]] = set()
        self._closed = threading.Event()
        self._max_workers = 0
        """Under the name that the standard executors use, where `batch.run` looks for it."""
        threading.Thread(target=copy_context().run, args=[self._watch], daemon=True).start()

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        if self._closed.is_set() or self._client.status != "running":
            raise CancelledError
        # As bytes, the scheduler needs no Rizume, and a worker without it fails the task and nothing more.
        call = pickle.dumps(partial(_on_worker, _version(), pickle.dumps(partial(fn, *args, **kwargs))))
        future: Future[R] = self._executor.submit(lambda sealed: pickle.loads(sealed)(), call)
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    def _watch(self) -> None:
        """Follows the cluster's size, and gives up on a scheduler that has fallen silent."""
        was_empty = False
        with suppress(Exception):
            while not self._closed.is_set():
                threads = self._client.sync(self._client.scheduler.ncores, callback_timeout=_SILENT_SECONDS)
                self._max_workers = sum(threads.values())
                if not threads and not was_empty:
                    self._note(say("The cluster has no workers. Waiting for one to join."))
                was_empty = not threads
                self._closed.wait(1)
        self._closed.set()
        for future in list(self._pending):
            future.cancel()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """The scheduler drops a client's tasks when it goes, so a slow goodbye is not waited for."""
        self._closed.set()
        closer = threading.Thread(target=self._close, daemon=True)
        closer.start()
        closer.join(_CLOSE_SECONDS)

    def _close(self) -> None:
        with suppress(Exception):
            self._client.close()


class _WrongVersionError(Exception):
    pass


@cache
def _version() -> str:
    return version("rizume")


def _on_worker(wanted: str, call: bytes) -> Any:
    """Dask cannot stop a task that has begun, so we watch for its being cancelled."""
    import distributed

    if wanted != _version():
        raise _WrongVersionError(_version())
    task = distributed.get_worker().state.tasks.get(distributed.worker.thread_state.key)
    stop, ended = _core.StopFlag(), threading.Event()

    def watch() -> None:
        while not ended.wait(0.2):
            if task is None or task.state == "cancelled":
                stop.set()

    threading.Thread(target=watch, daemon=True).start()
    try:
        with batch.stopped_by(stop):
            return pickle.loads(call)()
    finally:
        ended.set()
