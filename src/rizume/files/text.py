"""Bytes to numbered lines of text, as they arrive and in bounded memory."""

import codecs
import os
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from rizume.errors import OptionError, ParseError
from rizume.wording import say

__all__: list[str] = []

MAX_LINE = 1_000_000
_BLOCK = 1 << 16
_NARROW = ["utf_8", "cp1252", "cp932"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_FOREIGN_WORD = re.compile(rb"[@-\x7f]{0,20}[\x80-\xff][@-\xff]*")
_UNDECODED = "\udcff"
codecs.register_error("rizume.mark", lambda error: (_UNDECODED, getattr(error, "end", 0)))

Line = tuple[int, str]
"""A line's number, from 1, and its text without the line ending."""
Runs = Iterator[list[Line] | ParseError]
"""Lines, as many at a time as each read brings. An unreadable line is empty, after an error."""


class Lookahead:
    """Lines that can be looked at before they are taken."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self.source = iter(lines)
        self.held: deque[Line] = deque()

    def __iter__(self) -> Iterator[Line]:
        held, source = self.held, self.source
        while line := held.popleft() if held else next(source, None):
            yield line

    def peek(self) -> Iterator[Line]:
        for at in range(len(self.held)):
            yield self.held[at]
        for line in self.source:
            self.held.append(line)
            yield line

    def skip_through(self, number: int) -> None:
        """Takes the lines that were looked at, up to the one with this number."""
        while self.held and self.held[0][0] <= number:
            self.held.popleft()


def is_file(text: str) -> bool:
    """Unlike `Path.exists`, this does not raise for a name that is too long, as a puzzle may be."""
    # Windows drops the dots that end a name, so it takes an empty grid for the current folder.
    if sys.platform == "win32" and text.endswith("..."):
        return False
    return os.path.exists(text)  # noqa: PTH110


def check_encoding(name: str | None) -> str | None:
    try:
        # Unlike `codecs.lookup`, this refuses codecs that give no text, such as base64.
        b"abcd".decode("utf-8" if name is None else name, "ignore")
    except (LookupError, ValueError):
        hint = say("choose from {choices}", choices="utf-8, utf-16, cp932, cp1252, euc-jp, …")
        raise OptionError(
            say("unknown {name} {value}: {hint}", name="encoding", value=repr(name), hint=hint)
        ) from None
    return name


def read_blocks(stream: BinaryIO) -> Iterator[bytes]:
    """The first block is long enough to tell what kind of file it is."""
    # read1 returns what a pipe holds now, where read would wait for a whole block.
    blocks = iter(partial(getattr(stream, "read1", stream.read), _BLOCK), b"")
    head = b""
    while len(head) < 8 and not head.endswith(b"\n") and (more := next(blocks, b"")):
        head += more
    return chain([head], blocks)


def read_lines(stream: BinaryIO, max_line: int = MAX_LINE, encoding: str | None = None) -> Iterator[Line]:
    """Raises ParseError at a line that cannot be read."""
    return all_lines(split_blocks(decode(read_blocks(stream), encoding), max_line))


def split_lines(text: str, max_line: int = MAX_LINE) -> Runs:
    return split_blocks((text[at : at + _BLOCK] for at in range(0, len(text), _BLOCK)), max_line)


def all_lines(runs: Runs) -> Iterator[Line]:
    for run in runs:
        if isinstance(run, ParseError):
            raise run
        yield from run


def decode(blocks: Iterator[bytes], encoding: str | None = None) -> Iterator[str]:
    """Raises ParseError for what is not text."""
    # ASCII reads the same in any narrow encoding, so the choice waits for the first other character.
    while not encoding and (block := next(blocks, b"")):
        if block.isascii() and not _is_wide(block):
            yield block.decode()
            continue
        # A byte below @ is never part of a longer character.
        while block[-1:] >= b"@" and len(block) < MAX_LINE and (more := next(blocks, b"")):
            block += more
        encoding, blocks = _encoding_of(block), chain([block], blocks)
    try:
        yield from codecs.iterdecode(blocks, encoding or "ascii", "rizume.mark")
    except UnicodeError:  # "utf-16" wants a byte order mark.
        raise ParseError(_not_in_encoding()) from None


def _is_wide(block: bytes) -> bool:
    return 30 * block.count(0) > len(block) or block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _encoding_of(block: bytes) -> str:
    from charset_normalizer import from_bytes

    if _is_wide(block):
        sample, encodings = block[: len(block) & ~3][:4096] or block, _WIDE
    else:
        # The library judges by proportion, so a few titles would be lost among the digits.
        words = _FOREIGN_WORD.findall(block)
        sample, encodings = b" ".join((words[:-1] if len(block) >= MAX_LINE else words) * 4), _NARROW
    matches = from_bytes(sample, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    # Valid UTF-8 is never chance. A lone high byte is more likely a sign like ° than a half-width kana.
    ranked = sorted(
        matches, key=lambda m: (m.encoding != "utf_8", m.encoding == "cp932" and not m.multi_byte_usage)
    )
    if not ranked:
        raise ParseError(_not_in_encoding())
    return ranked[0].encoding


def _not_in_encoding() -> str:
    return say("has bytes that are not text in its encoding; name the right one with --encoding")


def split_blocks(blocks: Iterable[str], max_line: int) -> Runs:
    number = 1
    pieces: list[str] = []
    length = 0
    after_return = False
    for block in chain(filter(None, blocks), [None]):
        if block is None:
            texts = ["", ""] if length else [""]
        else:
            start = after_return and block.startswith("\n")
            after_return = block.endswith("\r")
            # Files joined with `cat` keep a byte order mark each.
            even = block[start:].replace("\ufeff", "")
            texts = (even.replace("\r\n", "\n").replace("\r", "\n") if "\r" in even else even).split("\n")
        if length <= max_line < length + len(texts[0]):
            yield ParseError(say("longer than the limit of {limit:,} characters", limit=max_line), number)
        length += len(texts[0])
        pieces = [*pieces, texts[0]] if length <= max_line else []
        if len(texts) == 1:
            continue
        texts[0] = "".join(pieces)
        pieces = [texts.pop()]
        length = len(pieces[0])
        if _UNDECODED in texts[0] or _UNDECODED in (block or ""):
            for at in [at for at, text in enumerate(texts) if _UNDECODED in text]:
                yield ParseError(_not_in_encoding(), number + at)
                texts[at] = ""
        yield list(enumerate(texts, number))
        number += len(texts)
