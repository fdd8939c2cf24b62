"""FILE.resume: what a run was asked to do, and how far it got.

It is JSON Lines: a head, then checkpoints. Lines are only ever added, so a kill can tear only the last.
A checkpoint holds a checksum of the output so far, and counts only while the output still matches it.
A finished file keeps the head and its last checkpoint as a receipt, in an extended attribute.
Where Python has none, as on Windows and macOS, the receipt goes to the cache folder.
"""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from rizume.files.atomic_file import SideFile, blocks
from rizume.files.cache_folder import cache_folder

FORMAT = 1
_RECEIPT = "user.rizume.job"
DOCUMENT_RECEIPT = "user.rizume.document"
"""Has a name of its own, since the same job with --json gives other bytes."""
_MOST_RECEIPTS = 4096


class Head(NamedTuple):
    format: int
    version: str
    """Rizume's."""
    command: str
    settings: dict[str, str]
    inputs: str
    seed: int | None


class Checkpoint(NamedTuple):
    size: int
    checksum: int
    state: dict[str, Any]

    def advanced(self, descriptor: int, size: int, state: dict[str, Any]) -> "Checkpoint":
        checksum = self.checksum
        for block in blocks(descriptor, self.size, size):
            checksum = zlib.crc32(block, checksum)
        return Checkpoint(size, checksum, state)


START = Checkpoint(0, 0, {})


class Journal(SideFile):
    def __init__(self, target: Path) -> None:
        super().__init__(target, ".resume")

    def add(self, entry: Head | Checkpoint) -> None:
        self.append(_line(entry))

    def _lines(self) -> list[bytes]:
        return b"".join(blocks(self.descriptor, 0, self.size())).split(b"\n")[:-1]

    def read(self) -> tuple[Head, list[Checkpoint]] | None:
        """None if no head was written. Raises ValueError for one that is damaged or of another format."""
        lines = self._lines()
        return _parsed(lines) if lines else None

    def keep(self, checkpoints: int) -> None:
        self.cut(sum(len(line) + 1 for line in self._lines()[: 1 + checkpoints]))


def _line(entry: Head | Checkpoint) -> bytes:
    text = json.dumps(entry._asdict())
    return f'{text[:-1]}, "check": {zlib.crc32(text.encode())}}}\n'.encode()


def _fields(line: bytes) -> Any:
    fields = json.loads(line)
    if not isinstance(fields, dict) or fields.pop("check", None) != zlib.crc32(json.dumps(fields).encode()):
        raise ValueError("damaged")
    return fields


def _parsed(lines: list[bytes]) -> tuple[Head, list[Checkpoint]]:
    head = _fields(lines[0])
    if head.get("format") != FORMAT:
        raise ValueError("another format")
    checkpoints = []
    with suppress(ValueError):
        for line in lines[1:]:
            checkpoints.append(Checkpoint(**_fields(line)))
    return Head(**head), checkpoints


def count_matching(path: Path, checkpoints: list[Checkpoint]) -> int:
    """How many of the checkpoints the file bears out."""
    reached = START
    with suppress(FileNotFoundError), path.open("rb", 0) as file:
        for count, checkpoint in enumerate(checkpoints):
            reached = reached.advanced(file.fileno(), checkpoint.size, checkpoint.state)
            if reached != checkpoint:
                return count
        return len(checkpoints)
    return 0


def _cached_receipt(path: Path, name: str) -> Path:
    """Files share a few places, so the folder stays small. A lost receipt only means redoing a run."""
    key = zlib.crc32(os.fsencode(name + os.path.normcase(os.path.realpath(path))))
    return cache_folder() / "receipts" / str(key % _MOST_RECEIPTS)


def write_receipt(draft: SideFile, head: Head, last: Checkpoint, name: str = _RECEIPT) -> None:
    receipt = _line(head) + _line(last)
    with suppress(OSError):
        if hasattr(os, "setxattr"):
            os.setxattr(draft.descriptor, name, receipt)
        else:
            (place := _cached_receipt(draft.target, name)).parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(receipt)


def pass_receipt(records: Path, document: SideFile) -> None:
    """From a file of records to the document that was made from them."""
    if receipt := read_receipt(records):
        last = START.advanced(document.descriptor, document.size(), receipt[1].state)
        write_receipt(document, receipt[0], last, DOCUMENT_RECEIPT)


def read_receipt(path: Path, name: str = _RECEIPT) -> tuple[Head, Checkpoint] | None:
    """None unless the file is just as a finished run left it."""
    with suppress(OSError, ValueError, IndexError):
        receipt = (
            os.getxattr(path, name) if hasattr(os, "getxattr") else _cached_receipt(path, name).read_bytes()
        )
        head, [last] = _parsed(receipt.splitlines())
        if last.size == path.stat().st_size and count_matching(path, [last]):
            return head, last
    return None
