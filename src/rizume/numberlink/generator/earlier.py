"""The boards that an order keeps out."""

import io
import os
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import Path

from rizume.errors import ParseError
from rizume.numberlink.board import Board
from rizume.numberlink.difficulty import views
from rizume.numberlink.formats import read
from rizume.numberlink.formats.record import Record


def fingerprint(board: Board) -> int:
    """The same for a board that is turned, mirrored or relabelled."""
    return int.from_bytes(blake2b(repr(min(views(board))).encode(), digest_size=8).digest())


def boards_in_text(text: str) -> Iterator[Board]:
    return _boards("exclude", read(io.BytesIO(text.encode(errors="replace"))) if text else ())


def boards_in_file(path: str | os.PathLike[str]) -> Iterator[Board]:
    return _boards(os.fspath(path), read(path) if Path(path).stat().st_size else ())


def _boards(source: str, records: Iterable[Record]) -> Iterator[Board]:
    for record in records:
        # An unreadable record stops the order: if it were skipped, its board could be repeated.
        if record.board is None:
            raise ParseError(f"{source}: {record.error}")
        yield record.board
