"""The fonts of this computer, for a character that none of ours has."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_ENDINGS = (".ttf", ".otf", ".ttc")
_WINDOWS_FIRST = ("segoeui", "seguisym", "malgun", "msyh", "msjh", "arial")
"""Regular weights, which between them cover most scripts."""
_WINDOWS_COLOUR = "seguiemj"


def candidates(code: int) -> list[tuple[str, int]]:
    """Each font that may have the character, as its file and its index there. The best come first."""
    found = _in_windows_folders() if sys.platform == "win32" else _from_fontconfig(code)
    return [(file, index) for file, index in found if file.lower().endswith(_ENDINGS)]


def _from_fontconfig(code: int) -> list[tuple[str, int]]:
    if not (program := shutil.which("fc-list")):
        return []
    query = [program, f":charset={code:x}:outline=true:color=false:variable=false:slant=0", "-f"]
    found = subprocess.run([*query, "%{weight}\t%{index}\t%{file}\n"], capture_output=True).stdout
    rows = (line.split("\t") for line in os.fsdecode(found).splitlines())
    # Weight 80 is regular.
    ranked = sorted((weight != "80", int(index), file) for weight, index, file in rows)
    return [(file, index) for _, index, file in ranked]


def _in_windows_folders() -> list[tuple[str, int]]:
    folders = ("%WINDIR%/Fonts", "%LOCALAPPDATA%/Microsoft/Windows/Fonts")
    files = {
        one.stem.lower(): one for name in folders for one in Path(os.path.expandvars(name)).glob("*.?t?")
    }
    names = dict.fromkeys([*_WINDOWS_FIRST, *sorted(files)])
    return [(str(files[name]), 0) for name in names if name in files and name != _WINDOWS_COLOUR]
