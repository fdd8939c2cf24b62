"""What tests must do in different ways on Windows."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

WINDOWS = sys.platform == "win32"
INTERRUPTIBLE = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
"""Options for a process that `interrupt` is to reach. On Windows it needs a console of its own."""

KILL = signal.SIGTERM if WINDOWS else signal.SIGKILL
"""For `os.kill`. Windows ends a process at once for any signal, and takes its number as the exit status."""
KILLED = KILL if WINDOWS else -KILL

_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


def only_on_windows(reason):
    return pytest.mark.skipif(not WINDOWS, reason=reason)


def interrupt(process):
    """Presses Ctrl-C."""
    if WINDOWS:
        subprocess.run([sys.executable, "-c", _CTRL_C, str(process.pid)], capture_output=True, check=True)
    else:
        process.send_signal(signal.SIGINT)


def link(name, target):
    """Only administrators can make a symbolic link on Windows."""
    (os.link if WINDOWS else os.symlink)(target, name)


def capped(kind, most):
    """Options for a process that is to have one of POSIX's limits."""
    resource = pytest.importorskip("resource", reason="Windows has no such caps on a process")
    return {"preexec_fn": lambda: resource.setrlimit(getattr(resource, kind), (most, most))}


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
