"""The solvers' tables: built on first use, kept in the user's cache folder, and then mapped into memory.

A file is a page of header, then the table. It is written under a temporary name, then renamed.
"""

import errno
import mmap
import os
import struct
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from rizume import _core
from rizume.cube import room
from rizume.errors import check_choice
from rizume.files.atomic_file import try_lock
from rizume.files.cache_folder import cache_folder
from rizume.files.held import is_held
from rizume.jobs import batch
from rizume.wording import say

LARGE = ("optimal-half-large", "optimal-quarter-large")
TABLES = ("two-phase", "optimal-half", "optimal-quarter", *LARGE)

_MAGIC = b"rizume cube table 1\n"
_HEADER = struct.Struct("<20s20sIQIIQ")
"""Magic, name, version, size, checksum, the checksum of a sample, and the file's time in seconds."""
_PAGE = 4096
_ALWAYS_CHECKED = 256 << 20
"""Checking a larger file would delay every command, so that is done only after it has changed."""
_SAMPLES = 64

_builds: dict[str, _core.TableProgress] = {}
unsaved: dict[str, OSError] = {}
"""Why each table that lives only in this process could not be written."""


@dataclass(frozen=True)
class Table:
    name: str
    path: Path
    size: int
    """In bytes, once built."""
    status: Literal["ready", "missing", "damaged"]

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "status": self.status, "bytes": self.size, "path": str(self.path)}


def folder() -> Path:
    return cache_folder()


def _path(name: str) -> Path:
    return folder() / f"cube-{check_choice('table', name, TABLES)}-{_core.cube_table_version(name)}.table"


def _status(name: str) -> Table:
    path = _path(name)
    size = _PAGE + _core.cube_table_size(name)
    if _open(name, path, thorough=True) is not None:
        return Table(name, path, size, "ready")
    return Table(name, path, size, "damaged" if path.exists() else "missing")


def tables() -> list[Table]:
    """Every table, with its checksum tested in full."""
    return [_status(name) for name in TABLES]


def build_table(name: str = "two-phase", *, jobs: int | None = None) -> Table:
    """Builds it unless it is ready. Raises OSError if it cannot be stored, or RizumeError for memory."""
    path = _path(name)
    with _file_lock(name):
        if _open(name, path, thorough=True) is None:
            _check_disk(name)
            _store(name, path, _build(name, jobs))
    return _status(name)


def remove_table(name: str) -> Table:
    """Removes it in every version. Solvers that have it open go on, but on Windows they make this fail."""
    check_choice("table", name, TABLES)
    if folder().is_dir():
        with _file_lock(name):
            _remove_files(name)
    return _status(name)


def load(name: str, jobs: int | None = None) -> memoryview:
    """The table, built if need be. If the cache cannot be written, any but a large one stays in memory."""
    if sys.platform == "emscripten":  # A browser has no lasting disk.
        return _build(name, jobs)
    path = _path(name)
    if name in LARGE and path.exists():
        room.check_memory_to_use(name, _core.cube_table_size(name))
    return _open(name, path) or _obtain(name, path, jobs)


def is_usable(name: str) -> bool:
    """Whether it is stored whole, and fits in memory."""
    path = _path(name)
    try:
        return _is_usable(name, path, path.stat().st_mtime_ns)
    except OSError:
        return False


@cache
def _is_usable(name: str, path: Path, modified: int) -> bool:
    """Remembered until the file changes, since finding the damage in one can take seconds."""
    return room.fits(_core.cube_table_size(name)) and _open(name, path) is not None


def building() -> tuple[str, float] | None:
    """The table that this process is building or waiting for, and how far it has got."""
    return next(((name, progress.fraction) for name, progress in _builds.copy().items()), None)


def _obtain(name: str, path: Path, jobs: int | None) -> memoryview:
    table = None
    try:
        with _file_lock(name):
            # Another process may have built it while this one waited.
            if stored := _open(name, path):
                return stored
            _check_disk(name)
            table = _build(name, jobs)
            _store(name, path, table)
    except OSError as error:
        # A large table takes too long to build in every run.
        if name in LARGE and table is None:
            raise
        unsaved[name] = error
    return table or _build(name, jobs)


@contextmanager
def _showing(name: str) -> Iterator[_core.TableProgress]:
    _builds[name] = progress = _core.TableProgress()
    try:
        yield progress
    finally:
        _builds.pop(name, None)


@contextmanager
def _file_lock(name: str) -> Iterator[None]:
    folder().mkdir(parents=True, exist_ok=True)
    with (folder() / f"cube-{name}.lock").open("a") as file:
        with _showing(name):
            while not try_lock(file.fileno()):
                batch.check_stopped()
                time.sleep(0.05)
        yield


def _check_disk(name: str) -> None:
    replaced = sum(path.stat().st_size for path in _files(name))
    room.check_disk(name, _PAGE + _core.cube_table_size(name), folder(), replaced)


def _build(name: str, jobs: int | None) -> memoryview:
    size = _core.cube_table_size(name)
    needed = size + _core.cube_table_working_memory(name)
    with room.memory_to_build(name, needed), _showing(name) as progress, batch.ticking():
        # Built in memory, since writing to a mapped file on a full disk kills the process.
        # Linux gives huge pages only to a private mapping, and Windows would count one twice.
        access = mmap.ACCESS_WRITE if sys.platform == "win32" else mmap.ACCESS_COPY
        table = memoryview(mmap.mmap(-1, size, access=access))
        _core.build_cube_table(name, table, batch.job_count(jobs), progress, batch.limits(None))
    return table


def _identity(name: str) -> tuple[bytes, bytes, int, int]:
    return _MAGIC, name.encode()[:20].ljust(20), _core.cube_table_version(name), _core.cube_table_size(name)


def _sampled_checksum(table: memoryview) -> int:
    starts = range(0, len(table), max(1, len(table) // _SAMPLES))
    return zlib.crc32(b"".join(table[start : start + _PAGE] for start in starts))


def _store(name: str, path: Path, table: memoryview) -> None:
    # The file's time lies in the past, so any later write changes it. Some file systems count in two seconds.
    stamp = int(time.time()) // 2 * 2 - 2
    header = _HEADER.pack(*_identity(name), zlib.crc32(table), _sampled_checksum(table), stamp)
    _remove_files(name)
    # The name is random, since a file system without locks lets two processes get here at once.
    partial = path.with_suffix(f".{os.urandom(4).hex()}.partial")
    try:
        with partial.open("wb") as file:
            file.write(header.ljust(_PAGE, b"\0"))
            file.write(table)
            file.flush()
            os.fsync(file.fileno())
        os.utime(partial, (stamp, stamp))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _files(name: str) -> list[Path]:
    return [path for suffix in ("table", "partial") for path in folder().glob(f"cube-{name}-[0-9]*.{suffix}")]


def _remove_files(name: str) -> None:
    for path in _files(name):
        if is_held(path):
            cause = say("another run, or a server, is using this table; stop it and try again")
            raise OSError(errno.EBUSY, cause, str(path))
        path.unlink(missing_ok=True)


def _open(name: str, path: Path, thorough: bool = False) -> memoryview | None:
    """None if the file is missing or damaged."""
    try:
        with path.open("rb") as file:
            facts = os.fstat(file.fileno())
            if facts.st_size != _PAGE + _core.cube_table_size(name):
                return None
            whole = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
    except OSError:
        return None
    table = whole[_PAGE:]
    *identity, checksum, sampled, stamp = _HEADER.unpack_from(whole)
    if tuple(identity) != _identity(name) or sampled != _sampled_checksum(table):
        return None
    is_touched = facts.st_mtime_ns != stamp * 10**9
    if thorough or is_touched or len(table) <= _ALWAYS_CHECKED:
        is_sound = zlib.crc32(table) == checksum
        # Record the result in the file's time, so that later commands can skip the check.
        if is_sound == is_touched:
            with suppress(OSError, OverflowError):
                os.utime(path, (stamp, stamp) if is_sound else None)
        if not is_sound:
            return None
    return table
