"""The files inside zip, tar, gzip, bzip2 and xz archives. A workbook is a zip, so it has the same limits."""

import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module

from rizume.errors import ParseError, RizumeError
from rizume.wording import say

MAX_BYTES = 100_000_000
"""The limit for both the packed and the unpacked size."""
MAX_MEMBERS = 5_000
MAX_RATIO = 100
"""The largest ratio of unpacked to packed size, beyond the first two megabytes."""

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_SMALL = 2_000_000
_COMPRESSORS = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh\d1AY", "lzma": rb"\xfd7zXZ"}
# What archivers and file managers add for their own use.
_LITTER = re.compile(r"(?:^|/)(?:__MACOSX/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$|~\$|\.git/)")


def claims(head: bytes) -> bool:
    return head.startswith(ZIP) or _is_tar(head) or _compressor(head) is not None


def gather(blocks: Iterable[bytes]) -> bytes:
    data = io.BytesIO()
    for block in blocks:
        if data.write(block) and data.tell() > MAX_BYTES:
            raise ParseError(say("larger than the limit of {limit:,} bytes", limit=MAX_BYTES))
    return data.getvalue()


class Unpacker:
    """Unpacks a file and all the archives within it, under one shared limit."""

    def __init__(self, packed: int) -> None:
        self._most = self._room = min(MAX_BYTES, max(_SMALL, packed * MAX_RATIO))
        self._count = 0

    def unpack(self, data: bytes) -> list[tuple[str, bytes]]:
        """Each file with its name, which is empty for one that was only compressed. Raises ParseError."""
        with _damage_reported():
            members = self._zip(data) if data.startswith(ZIP) else self._other(data)
            return [(name, content) for name, content in members if not _LITTER.search(name)]

    def _zip(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

        with ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            self._take(sum(member.file_size for member in members), len(members))
            for member in members:
                if member.flag_bits & 1:
                    raise ParseError(say("the archive has a password; unpack it first"))
                # zipfile unpacks the other methods without a bound.
                if member.compress_type not in (ZIP_DEFLATED, ZIP_STORED):
                    raise ParseError(
                        say("the archive is packed by a method that is not read; unpack it first")
                    )
                if not member.is_dir():
                    with archive.open(member) as file:
                        yield member.filename, file.read(member.file_size)

    def _other(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        import tarfile

        if compressor := _compressor(data):
            with import_module(compressor).open(io.BytesIO(data)) as file:
                data = file.read(self._room + 1)
            self._take(len(data), 1)
        if not _is_tar(data):
            yield "", data
            return
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
            for member in archive:
                self._take(member.size if member.issparse() or not compressor else 0, 1)
                if member.isfile() and (content := archive.extractfile(member)):
                    yield member.name, content.read()

    def _take(self, size: int, count: int) -> None:
        self._room -= size
        self._count += count
        if self._room < 0:
            raise ParseError(say("unpacks to more than the limit of {most:,} bytes", most=self._most))
        if self._count > MAX_MEMBERS:
            raise ParseError(say("has more than {most:,} parts", most=MAX_MEMBERS))


def _compressor(head: bytes) -> str | None:
    return next((name for name, start in _COMPRESSORS.items() if re.match(start, head)), None)


def _is_tar(head: bytes) -> bool:
    return head[257:263] in (b"ustar\0", b"ustar ") and b"\0" in head[:257]


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except RizumeError:
        raise
    except Exception as error:  # Each format has its own errors, and lets others through.
        raise ParseError(say("this archive or xlsx workbook is damaged or cut short")) from error
