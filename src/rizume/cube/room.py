"""Whether a table has room in memory and on disk, asked before minutes go into building it."""

import errno
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rizume.errors import RizumeError
from rizume.wording import say

_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")
"""Past it a process is killed without a word, and psutil sees only the whole machine."""
_IN_A_BROWSER = 10**9


def free_memory() -> int:
    if sys.platform == "emscripten":
        return _IN_A_BROWSER
    import psutil

    free: int = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        free = min(free, int(_CONTAINER_LIMIT.read_bytes()))
    return free


def fits(size: int) -> bool:
    return size <= free_memory()


def check_memory_to_use(name: str, size: int) -> None:
    """A table that does not fit would be read from disk at every step of a search."""
    if not fits(size):
        raise RizumeError(
            say(
                "the {name} table needs {needed:,} MB of memory, and {free:,} MB is free; "
                "try --table standard",
                name=name,
                needed=size // 10**6,
                free=free_memory() // 10**6,
            )
        )


@contextmanager
def memory_to_build(name: str, size: int) -> Iterator[None]:
    """Refuses at once if less is free, and likewise if the system then refuses it, as under `ulimit`."""
    refusal = RizumeError(
        say(
            "building the {name} table needs {needed:,} MB of memory, more than this process can have",
            name=name,
            needed=size // 10**6,
        )
    )
    if not fits(size):
        raise refusal
    try:
        yield
    except (MemoryError, OSError):
        raise refusal from None


def check_disk(name: str, size: int, folder: Path, replaced: int) -> None:
    """`replaced` is the size of the files that go before this one is written."""
    free = shutil.disk_usage(folder).free + replaced
    if size > free:
        cause = say(
            "the {name} table needs {needed:,} MB of disk, and {free:,} MB is free",
            name=name,
            needed=size // 10**6,
            free=free // 10**6,
        )
        raise OSError(errno.ENOSPC, cause, str(folder))
