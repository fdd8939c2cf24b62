"""Makes the command's streams, signals and file names behave on Windows as they do elsewhere."""

import errno
import io
import os
import re
import signal
import stat
import sys
from pathlib import PureWindowsPath

from rizume.errors import OptionError
from rizume.wording import say

_DEVICE = re.compile(r"(con|prn|aux|nul|com[1-9¹²³]|lpt[1-9¹²³]) *(\..*)?", re.IGNORECASE)
_FORBIDDEN = re.compile(r'[<>:"|?*\x00-\x1f]|[. ]$')


def prepare() -> None:
    # A pipe would otherwise get CR LF, and the system's code page, which may have no Japanese.
    encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=stream.errors, newline="\n")
    if encoding and isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")
    if sys.stdout and sys.stdout.isatty():
        import colorama

        colorama.just_fix_windows_console()
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.default_int_handler)


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a write to a closed pipe an invalid argument."""
    return error.errno == errno.EINVAL and not error.filename and stat.S_ISFIFO(os.fstat(1).st_mode)


def check_name(path: os.PathLike[str]) -> None:
    """Windows would quietly send "nul.txt" to a device, and "a:b" into a hidden part of the file "a"."""
    whole = PureWindowsPath(path)
    if str(whole).upper() in ("NUL", "CON"):
        return
    for part in whole.parts[bool(whole.anchor) :]:
        if part != ".." and (_DEVICE.fullmatch(part) or _FORBIDDEN.search(part)):
            raise OptionError(say("Windows does not allow the name {name}; choose another", name=part))
