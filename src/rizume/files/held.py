"""Files that another program holds open. Windows lets no one replace those, nor always read them."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from rizume.wording import say

__all__: list[str] = []

_SHARING_VIOLATION = 32
_PATIENCE_SECONDS = 1
"""A virus scanner holds each new file for a moment."""


class HeldError(PermissionError):
    def __init__(self, path: Path | str) -> None:
        cause = say("it is open in another program, such as Excel; close it and try again")
        super().__init__(errno.EACCES, cause, str(path))


class SavedElsewhereError(PermissionError):
    """The file was opened during the run, and the whole result has gone to another."""

    def __init__(self, path: Path, spare: Path) -> None:
        cause = say("it is open in another program, such as Excel, so the result is in {path}", path=spare)
        super().__init__(errno.EACCES, cause, str(path))


def is_held(path: Path | str) -> bool:
    """Waits a moment for it to be let go."""
    if sys.platform == "win32":
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while _is_held_now(path):
            if time.monotonic() > deadline:
                return True
            time.sleep(0.05)
    return False


def _is_held_now(path: Path | str) -> bool:
    try:
        # This changes nothing, and unlike `open` it tells a held file from a forbidden one.
        os.rename(path, path)  # noqa: PTH104
    except OSError as error:
        return getattr(error, "winerror", None) == _SHARING_VIOLATION
    return False


def refuse_if_held(path: Path) -> None:
    if path.is_file() and is_held(path):
        raise HeldError(path)


@contextmanager
def explaining_refusals() -> Iterator[None]:
    """For a held file, the system says only "Permission denied"."""
    try:
        yield
    except PermissionError as error:
        if type(error) is PermissionError and error.filename and is_held(error.filename):
            raise HeldError(error.filename) from None
        raise


def spare_path(path: Path) -> Path:
    """A free name beside it, which the same program will open."""
    names = (path.with_stem(f"{path.stem}-new{copy if copy > 1 else ''}") for copy in count(1))
    return next(name for name in names if not name.exists())


def replace(source: Path, target: Path) -> Path:
    """Returns where the file went, which is a spare name if the target is held."""
    try:
        return source.replace(target)
    except PermissionError:
        if is_held(source):
            raise
        return source.rename(spare_path(target)) if is_held(target) else source.replace(target)
