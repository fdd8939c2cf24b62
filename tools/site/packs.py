"""Python's files as packs, which js/package/python.js unpacks.

A pack is xz, which is a quarter smaller than gzip. It holds a line of JSON with each file's path and size,
and then the files.
"""

import io
import json
import lzma
import re
import shutil
import tomllib
from collections.abc import Iterable, Iterator
from hashlib import sha256
from importlib.metadata import Distribution, distributions
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from rizume.publish.fonts import WEIGHTS
from tools.site import native
from tools.site.toolchain import PYTHON, ROOT, WORK, emscripten, libraries, pyodide, run

LIBRARIES = {
    "rizume": ["charset-normalizer", "lazy-loader", "polib", "puremagic", "segno", "typing-extensions"],
    "sat": ["python-sat"],
    "workbooks": ["openpyxl", "et-xmlfile"],
    "books": ["fpdf2", "fonttools", "font-source-sans-pro"],
    "japanese-font": ["noto-cjk-sans-jp-regular"],
}
LATER = ("books", "japanese-font")
"""These are too large to store before they are needed."""

_SITE_PACKAGES = f"/lib/python{PYTHON}/site-packages"
_UNUSED = re.compile(
    r"(_pyrepl|concurrent/futures/process|multiprocessing|wsgiref|xmlrpc|dbm|doctest|pdb|bdb|pydoc"
    r"|_pydatetime|_pyio|pickletools|mailbox|imaplib|smtplib|ftplib|poplib|optparse|http/(server|cookie\w+)"
    r"|profile|cProfile|pstats|trace|wave|modulefinder|zipapp|tabnanny|pyclbr|socketserver)(/|\.py)"
    r"|rizume/(cli|web/static/(?!player/)|sudoku/formats/photos/digits)|rizume/\w+/commands"
    r"|pysat/(examples|allies|integer|pb|process)|segno/(cli|helpers)|charset_normalizer/cli|.*\.(c|pyx|pxd|so\.\w+)$"
    rf"|font_source_sans_pro/files/(?!SourceSansPro-({'|'.join(one.file for one in WEIGHTS.values())})\.ttf)"
)

Files = dict[str, bytes]


def installed() -> dict[str, Distribution]:
    """At the versions that pyproject.toml allows."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    allowed = {re.split("[=><~]", one)[0]: one for one in project["dependencies"]}
    folder = libraries([allowed.get(name, name) for names in LIBRARIES.values() for name in names])
    return {one.name.lower().replace("_", "-"): one for one in distributions(path=[str(folder)])}


def _files_of(library: Distribution) -> Iterator[tuple[str, bytes]]:
    for file in library.files or ():
        if not re.match(r"\.\.|bin/|[^/]+\.(dist-info|data)/", file.as_posix()):
            yield file.as_posix(), file.read_binary()


def _own_files() -> Iterator[tuple[str, bytes]]:
    for path in (ROOT / "src" / "rizume").rglob("*"):
        if path.is_file() and path.suffix not in (".pyc", ".so", ".pyd"):
            yield path.relative_to(ROOT / "src").as_posix(), path.read_bytes()
    yield "rizume/_core.so", native.build().read_bytes()


def _compiled(name: str, files: Iterable[tuple[str, bytes]], *, keep_source: bool = False) -> Files:
    """Compiling in the browser would take seconds at every start."""
    folder = WORK / "compiled" / name
    shutil.rmtree(folder, ignore_errors=True)
    for path, data in files:
        if not _UNUSED.match(path):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    # Docstrings and the columns of tracebacks would be a fifth of the download.
    options = ["--invalidation-mode", "checked-hash", *(() if keep_source else ("-b", "-o2"))]
    python = emscripten() / "bin" / "python"
    run(python, "-X", "no_debug_ranges", "-m", "compileall", "-q", "-s", folder, *options, folder)
    paths = (one for one in folder.rglob("*") if one.is_file() and (keep_source or one.suffix != ".py"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(paths)}


def _standard_files(*, for_books: bool) -> list[tuple[str, bytes]]:
    """Only fpdf2 imports unittest."""
    with ZipFile(pyodide() / "python_stdlib.zip") as source:
        names = [one.filename for one in source.infolist() if not one.is_dir()]
        return [(name, source.read(name)) for name in names if name.startswith("unittest/") == for_books]


def _standard_library() -> bytes:
    """A zip that compresses nothing itself, since its files compress better together."""
    with ZipFile(result := io.BytesIO(), "w") as library:
        for path, data in _compiled("standard-library", _standard_files(for_books=False)).items():
            library.writestr(ZipInfo(path), data)
    return result.getvalue()


def _joined(files: Files) -> bytes:
    index = [(f"{_SITE_PACKAGES}/{path}", len(data)) for path, data in files.items()]
    return b"".join([json.dumps(index).encode(), b"\n", *files.values()])


def _compressed(name: str, data: bytes) -> bytes:
    """The last is kept, since the large ones take many seconds and seldom change."""
    kept = WORK / "compressed" / name / sha256(data).hexdigest()
    if not kept.exists():
        shutil.rmtree(kept.parent, ignore_errors=True)
        kept.parent.mkdir(parents=True)
        filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}]
        kept.write_bytes(lzma.compress(data, check=lzma.CHECK_CRC32, filters=filters))
    return kept.read_bytes()


def build() -> tuple[Files, dict[str, str]]:
    """Each pack, and the pack of each module that does not come at the start."""
    packs = {"interpreter": (pyodide() / "pyodide.asm.wasm").read_bytes()}
    packs["standard-library"] = _standard_library()
    modules, found = {}, installed()
    for pack, names in LIBRARIES.items():
        sources = [file for name in names for file in _files_of(found[name])]
        if pack == "rizume":
            sources += _own_files()
        if pack == "books":
            sources += _standard_files(for_books=True)
        # fpdf2's licence lets users replace it, so it comes with its source.
        files = _compiled(pack, sources, keep_source=pack in LATER)
        packs[pack] = _joined(files)
        if pack != "rizume":
            modules |= {re.split("[./]", path)[0]: pack for path in files}
    return {name: _compressed(name, data) for name, data in packs.items()}, modules


def licences() -> Iterator[tuple[str, Path]]:
    """The licence files of every library, by where they go."""
    for name, library in sorted(installed().items()):
        for file in library.files or ():
            if re.search("LICEN[CS]E|COPYING", file.name.upper()):
                yield f"{name}/{file.name}", Path(file.locate())
