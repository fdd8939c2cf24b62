"""Reading boards from text and files, in whichever format they come."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import BinaryIO

from rizume.core import puzzlink
from rizume.errors import ParseError, check_choice
from rizume.files.literals import Array, Node, from_python
from rizume.files.reading import Reader, Text
from rizume.files.tables import Table
from rizume.numberlink.board import FILL_NOTE, NO_TOUCH_NOTE, RULE_NOTES, Board
from rizume.numberlink.formats import blocks, values
from rizume.numberlink.formats.record import Record
from rizume.numberlink.formats.workbook import read_sheet
from rizume.wording import say

FORMATS = ("grid", "letters", "csv", "xlsx", "url", "pzprv3", "contest", "json", "flow")

Given = str | Board | Sequence[object] | Array
"""A board: its text, a Board, or its rows as lists or a NumPy array."""


def parse(text: Given, *, format: str | None = None) -> Board:
    """The one board in a text, a list of rows or an array. Raises ParseError, with the line and cause."""
    return parse_record(text, format=format).puzzle()


def is_inline(argument: str) -> bool:
    """Whether it is a board, and not the name of a file."""
    is_row = len(words := argument.split()) > 1 and all(len(word) < 4 for word in words)
    is_link = "://" in argument or bool(puzzlink.URL.search(argument))
    return is_row or is_link or "\n" in argument or argument.startswith(("{", "[["))


def as_board(board: Given) -> Board:
    return board if isinstance(board, Board) else parse(board)


def parse_record(given: Given, *, format: str | None = None, as_answer: bool = False) -> Record:
    if isinstance(given, Board):
        return Record(None, given)
    reader = _Reader(format, as_answer)
    if isinstance(given, str):
        records: Iterable[Record] = reader.read_text(given)
    elif isinstance(rows := from_python(given), list):
        records = reader.in_value(Node(rows, 1))
    else:
        raise TypeError(f"expected a Board, its text or its rows, not {type(given).__name__}")
    first, *others = islice(records, 2)
    if first.error:
        raise first.error
    if others:
        raise ParseError(say("holds more than one puzzle"), others[0].line)
    return first


def read(
    source: str | os.PathLike[str] | BinaryIO, *, format: str | None = None, encoding: str | None = None
) -> Iterator[Record]:
    """Every record of a file or binary stream, as it arrives. One that cannot be read has an `error`."""
    return _Reader(format, as_answer=False).read(source, encoding)


def read_answers(stream: BinaryIO, encoding: str | None = None) -> Iterator[Record]:
    return _Reader(None, as_answer=True).read(stream, encoding)


class _Reader(Reader[Record]):
    def __init__(self, format: str | None, as_answer: bool) -> None:
        self.format = format and check_choice("format", format, FORMATS)
        self._as_answer = as_answer

    def in_text(self, text: Text) -> Iterable[Record]:
        records = self._titled(blocks.read(text.lines(), self.format, self._as_answer))
        return (record for record in records if not (text.is_prose and record.error))

    def in_table(self, table: Table) -> Iterable[Record]:
        return self._titled(read_sheet(table, self._as_answer))

    def in_value(self, node: Node) -> Iterable[Record]:
        return self._titled(values.read(node, lambda lines: blocks.read(lines, None, self._as_answer)))

    def failed(self, error: ParseError) -> Record:
        return Record(error.line, None, error)

    def nothing_found(self) -> str:
        return say("there is no board in the input")

    def _titled(self, records: Iterable[Record]) -> Iterator[Record]:
        """Gives each record the heading before it."""
        title, notes = "", set[str]()
        for record in records:
            line, board, error, own_title, answer = record
            if not (board or error or answer is not None):
                if own_title in RULE_NOTES:
                    notes.add(own_title)
                else:
                    title = own_title or title
                continue
            if not (board or error or self._as_answer):
                error = ParseError(say("this is an answer, not a puzzle"), line)
            if board and notes:
                fill, no_touch = board.rules(FILL_NOTE in notes, NO_TOUCH_NOTE in notes)
                board = replace(board, must_fill=fill, no_touch=no_touch)
            finished = Record(line, board, error, own_title or title, answer)
            vars(finished).update(vars(record))
            yield finished
            title, notes = "", set()
