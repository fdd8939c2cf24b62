"""What importing a library does when it is not yet downloaded, or does not exist for Pyodide."""

import sys
import warnings
from collections.abc import Mapping
from importlib import invalidate_caches

from rizume.errors import RizumeError
from rizume.wording import say, translatable, translated

_ABSENT = {
    "pypdfium2": translatable("reading a PDF or drawing a PNG"),
    "PIL": translatable("reading a picture"),
    "cv2": translatable("reading a picture"),
    "numpy": translatable("reading a NumPy file"),
    "scipy": translatable("fitting a scale"),
    "matplotlib": translatable("fitting a scale"),
    "pyarrow": translatable("reading Parquet"),
    "lzma": translatable("unpacking an xz archive"),
}


class PackNeeded(BaseException):
    """Python cannot wait for a download, so the worker fetches the pack and makes the call again.

    Like KeyboardInterrupt, it must pass through every `except Exception`.
    """


class AbsentError(RizumeError, ModuleNotFoundError):
    """A refusal to Rizume, and a missing module to a library that can do without it."""


class _Finder:
    def __init__(self, packs: Mapping[str, str]) -> None:
        self._packs = packs

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._packs:
            raise PackNeeded(self._packs[name])
        if name in _ABSENT:
            task = translated(_ABSENT[name])
            raise AbsentError(say("{task} cannot be done in a browser alone: install Rizume", task=task))


def watch_imports(packs: Mapping[str, str]) -> None:
    """`packs` names the pack of each module that comes later."""
    # Just after the finder of files, since Pyodide's own come last and would advise micropip.
    files = next(at for at, one in enumerate(sys.meta_path) if getattr(one, "__name__", "") == "PathFinder")
    sys.meta_path.insert(files + 1, _Finder(packs))


def prepare(pack: str) -> None:
    """Once a pack's files are in place."""
    invalidate_caches()
    if pack == "books":
        import http.client
        import urllib.request

        # fpdf2 builds on these for pictures from the web. Pyodide lacks them, and no book uses them.
        vars(http.client).setdefault("HTTPSConnection", type("HTTPSConnection", (), {}))
        vars(urllib.request).setdefault("HTTPSHandler", type("HTTPSHandler", (), {}))
        warnings.filterwarnings("ignore", "Pillow could not be imported")
