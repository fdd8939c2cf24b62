"""Output that appears whole or not at all. It is written to a locked file beside its target, then renamed."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self, TextIO, TypeVar

from rizume.files import held
from rizume.files.overwrite import PARTIAL, current_guard, side_path
from rizume.wording import say

__all__: list[str] = []

R = TypeVar("R")

_BLOCK = 1 << 20
_APPENDING = os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
_FAR_PAST_THE_END = 1 << 40


def try_lock(descriptor: int) -> bool:
    """Locks an open file until it is closed or the process ends. False if another process has the lock."""
    try:
        if sys.platform == "win32":
            import msvcrt

            # No one else can read a locked byte. That rules out the filelock package, which takes the first.
            os.lseek(descriptor, _FAR_PAST_THE_END, os.SEEK_SET)
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error comes from a network file system that has no locks.
        return error.errno not in (errno.EACCES, errno.EAGAIN)
    return True


class SideFile:
    """A file such as FILE.partial, which one run at a time may open. It is removed if left empty."""

    def __init__(self, target: Path, suffix: str) -> None:
        self.target, self.path = side_path(target, ""), side_path(target, suffix)
        for path in (target, self.path):
            current_guard().check(path)
        self._final_size: int | None = None
        """Set once it is closed."""

    def __enter__(self) -> Self:
        with self.naming_errors():
            while True:
                self.descriptor = os.open(self.path, _APPENDING, 0o666)
                if not try_lock(self.descriptor):
                    os.close(self.descriptor)
                    raise OSError(errno.EBUSY, say("another run is writing this file"))
                # The last holder may have renamed or removed it just before unlocking it.
                if self._is_in_place():
                    return self
                os.close(self.descriptor)

    def __exit__(self, *error: object) -> None:
        if self._final_size is None:
            self._close(self._remove if not self.size() and self._is_in_place() else lambda: None)

    def _remove(self) -> None:
        with suppress(PermissionError):  # On Windows, the next run may have opened it already.
            self.path.unlink()

    def _close(self, last_step: Callable[[], R]) -> R:
        """The step renames or removes it. That is done under the lock, but Windows moves no open file."""
        self._final_size = self.size()
        if sys.platform == "win32":
            os.close(self.descriptor)
            return last_step()
        try:
            return last_step()
        finally:
            os.close(self.descriptor)

    def _is_in_place(self) -> bool:
        if sys.platform == "win32":
            return True
        with suppress(FileNotFoundError):
            return os.path.samestat(os.fstat(self.descriptor), self.path.stat())
        return False

    @contextmanager
    def naming_errors(self) -> Iterator[None]:
        """Makes errors name the target, which is the file that the user knows."""
        try:
            yield
        except OSError as error:
            if error.errno and error.filename in (None, self.path, str(self.path)):
                error.filename = str(self.target)
            raise

    def size(self) -> int:
        return os.fstat(self.descriptor).st_size if self._final_size is None else self._final_size

    def cut(self, size: int) -> None:
        if self._final_size is None:
            os.ftruncate(self.descriptor, size)

    def append(self, data: bytes) -> None:
        with self.naming_errors():
            while data:
                data = data[os.write(self.descriptor, data) :]


class AtomicFile(SideFile):
    """FILE.partial, which `publish` renames to FILE."""

    def __init__(self, target: Path) -> None:
        super().__init__(target, PARTIAL)

    @contextmanager
    def appending(self) -> Iterator[TextIO]:
        with (
            self.naming_errors(),
            open(
                self.descriptor, "a", encoding="utf-8", errors="replace", newline="\n", closefd=False
            ) as text,
        ):
            yield text

    @contextmanager
    def rewriting(self) -> Iterator[BinaryIO]:
        """Empties it, for a writer that may seek."""
        with self.naming_errors(), self.path.open("wb") as file:
            yield file

    def drop_unfinished_line(self) -> None:
        start = max(0, self.size() - _BLOCK)
        self.cut(start + b"".join(blocks(self.descriptor, start, start + _BLOCK)).rfind(b"\n") + 1)

    def publish(self) -> None:
        """Closes it. Raises SavedElsewhereError if another program holds the target."""
        with self.naming_errors():
            # Some file systems report a full disk only at this point.
            os.fsync(self.descriptor)
            with suppress(FileNotFoundError):
                self.path.chmod(stat.S_IMODE(self.target.stat().st_mode))
            saved = self._close(lambda: held.replace(self.path, self.target))
        if saved != self.target:
            raise held.SavedElsewhereError(self.target, saved)


def write_whole(target: Path, data: bytes) -> None:
    """A failure leaves the file as it was. Raises OptionError for a file that the guard refuses."""
    if target.exists() and not target.is_file():
        target.write_bytes(data)  # A device or a pipe must not be renamed over.
        return
    with AtomicFile(target) as file:
        file.cut(0)
        try:
            file.append(data)
            file.publish()
        except OSError:
            file.cut(0)
            raise


def blocks(descriptor: int, start: int, end: int) -> Iterator[bytes]:
    """Moves the file's position, which an appending writer does not use."""
    while start < end:
        os.lseek(descriptor, start, os.SEEK_SET)
        if not (block := os.read(descriptor, min(_BLOCK, end - start))):
            return
        start += len(block)
        yield block
