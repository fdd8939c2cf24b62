"""A Python process that runs functions for this one, and can be ended at any point.

pebble and loky were tried in its place. Both start threads, which `--jobs 1` must not, and neither passes on
progress. pebble also runs the user's main script again in each worker, and fails for good when an idle worker
is killed. loky cannot stop one call without stopping all.

Calls go to the child's standard input and messages come from its standard output, each as one pickle.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO, TypeVar

from rizume.files.pipe import is_readable

R = TypeVar("R")

# The parent's own search path, so that the child runs the same Rizume whatever lies in the current folder.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"
_PR_SET_PDEATHSIG = 1
FAILED = 70
"""The exit status after an exception. Python's own 1 is also what a kill gives on Windows."""

_to_parent: BinaryIO
_sending = threading.Lock()


class ChildEndedError(Exception):
    """The process ended before it answered. An exception in a call ends it too, with the status FAILED."""


class ChildProcess:
    def __init__(self, *, is_quiet: bool = False) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if is_quiet else None,
            # Out of reach of the terminal's Ctrl-C. A new session would escape its niceness on Linux.
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        if sys.platform == "win32":
            from rizume.jobs.job_object import end_with_this_process

            end_with_this_process(self.process.pid)

    def call(
        self,
        function: Callable[[], R],
        *,
        on_report: Callable[[Any], object] = lambda _: None,
        on_wait: Callable[[], None] | None = None,
    ) -> R:
        """The result of `function`, which must pickle. Raises ChildEndedError.

        `on_report` gets whatever the function passes to `report`. For a function that reports nothing,
        `on_wait` is called twenty times a second, and may raise to end the wait.
        """
        calls, messages = self.process.stdin, self.process.stdout
        assert calls
        assert messages
        try:
            calls.write(pickle.dumps(function))
            calls.flush()
            while on_wait and not is_readable(messages.fileno(), 0.05):
                on_wait()
            while True:
                is_result, value = pickle.load(messages)
                if is_result:
                    result: R = value
                    return result
                on_report(value)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise ChildEndedError from None

    def close(self) -> None:
        """Returns when the process has gone."""
        with suppress(OSError), self.process:
            self.process.kill()


def report(value: object, *, is_result: bool = False) -> None:
    """In the child, sends a value to the parent's `on_report`."""
    with _sending:
        pickle.dump((is_result, value), _to_parent)
        _to_parent.flush()


def _serve() -> None:
    """The child's side. On macOS, nothing ends it with its parent in the middle of a call."""
    global _to_parent
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    elif sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)  # Ctrl-Break reaches every group.
    _to_parent = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must stay out of the messages.
    with open(0, "rb") as calls:
        while calls.peek():
            try:
                report(pickle.load(calls)(), is_result=True)
            except Exception:
                traceback.print_exc()
                sys.exit(FAILED)
