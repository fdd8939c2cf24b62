"""The guard that keeps a run's outputs off its inputs, off read-only files, and off each other."""

import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from rizume.errors import OptionError
from rizume.wording import say

__all__: list[str] = []

PARTIAL = ".partial"

File = Path | int
"""A path, or an open descriptor."""
_Identity = tuple[int, int | str] | str


def _identity(file: File) -> _Identity | None:
    """A key that all names of a file share. None for a device or a pipe, which cannot be overwritten."""
    try:
        found = os.stat(file)  # noqa: PTH116
    except (OSError, ValueError):
        return None if isinstance(file, int) else _true_name(file)
    if not stat.S_ISREG(found.st_mode):
        return None
    # Some network drives on Windows give every file the number 0.
    return found.st_dev, found.st_ino or (str(file) if isinstance(file, int) else _true_name(file))


def _true_name(path: Path) -> str:
    return os.path.normcase(os.path.realpath(path))


def side_path(target: Path, suffix: str) -> Path:
    """Beside the file itself, if `target` is a link to it."""
    target = Path(os.path.realpath(target)) if target.is_symlink() else target
    return target.parent / (target.name + suffix)


class Guard:
    """Is told of inputs and outputs in any order, and raises OptionError as soon as two collide."""

    def __init__(self, inputs: Iterable[Path] = ()) -> None:
        self._inputs: set[_Identity] = set()
        self._outputs: dict[_Identity, str] = {}
        for path in inputs:
            self.reads(path)

    def reads(self, file: File) -> None:
        if isinstance(key := _identity(file), tuple):
            if key in self._outputs:
                raise _is_input(self._outputs[key])
            self._inputs.add(key)

    def writes(self, path: Path, sides: Sequence[str] = (PARTIAL,)) -> None:
        """`sides` are the suffixes of the temporary files that are written beside it."""
        for one in (path, *(side_path(path, suffix) for suffix in sides)):
            self.check(one)
            self.may_write(one, str(one))

    def may_write(self, file: File, name: str) -> None:
        """Reserves a file that the run may never write. The check for read-only waits until it does."""
        if (key := _identity(file)) is None:
            return
        if key in self._inputs:
            raise _is_input(name)
        if key in self._outputs:
            raise OptionError(say("two outputs would both go to {path}; give each its own file", path=name))
        self._outputs[key] = name

    def check(self, path: Path) -> None:
        """Refuses an input or a read-only file."""
        if isinstance(key := _identity(path), tuple):
            if key in self._inputs:
                raise _is_input(str(path))
            # Renaming over a file needs no permission on it, and root has every permission.
            if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
                raise OptionError(say("{path} is read-only; write to another file", path=path))


def _is_input(name: str) -> OptionError:
    return OptionError(say("{path} is an input of this run; write to another file", path=name))


_current: ContextVar[Guard] = ContextVar("guard")


def current_guard() -> Guard:
    """The current run's guard. Outside a run it is a new one, which refuses only read-only files."""
    return _current.get(None) or Guard()


@contextmanager
def guarding(guard: Guard) -> Iterator[Guard]:
    """Every file that is written inside the block is checked against this guard first."""
    token = _current.set(guard)
    try:
        yield guard
    finally:
        _current.reset(token)
