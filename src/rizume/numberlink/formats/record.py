"""One board as it was read, and the pieces that all formats share."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from rizume.errors import ParseError
from rizume.files.origin import NOWHERE, Origin
from rizume.numberlink.board import Board, Cell, Paths, cell_name, label_fault
from rizume.wording import say


class Strokes(NamedTuple):
    """An answer as the links between neighbouring cells."""

    width: int
    height: int
    links: tuple[tuple[Cell, Cell], ...]


class Painted(NamedTuple):
    """An answer as the label of the line in each cell."""

    width: int
    height: int
    cells: tuple[str, ...]


Answer = Paths | Strokes | Painted


class _Fields(NamedTuple):
    line: int | None
    board: Board | None
    error: ParseError | None = None
    title: str = ""
    answer: Answer | None = None
    """Lines that came with the board, or in its place."""


class Record(_Fields):
    """A board, or else the error that kept it from being read. `line` is where it starts."""

    origin: Origin = NOWHERE
    """Its sheet or its file in an archive, and any warnings. It is not part of the tuple."""
    trace: str | None = None
    """The JSON of `explain` or `hint`, if that is what was read."""
    number: int | None = None
    """Its number in a collection, which only JSON can state."""

    def puzzle(self) -> Board:
        """Raises ParseError if there is none."""
        if self.board is None:
            raise self.error or ParseError(say("this is an answer, not a puzzle"), self.line)
        return self.board


def board_of(
    rows: Sequence[tuple[int, Sequence[str]]], must_fill: bool = False, no_touch: bool = False
) -> Board:
    """The rows have one length. Each comes with its line's number, for an error to name."""
    width, cells = len(rows[0][1]), tuple(chain.from_iterable(row for _, row in rows))
    if "+" in cells:
        row, column = divmod(cells.index("+"), width)
        cause = say("{place} is +, a bridge, which is not supported", place=cell_name((row + 1, column + 1)))
        raise ParseError(cause, rows[row][0])
    try:
        return Board(width, len(rows), cells, must_fill, no_touch)
    except ParseError:
        if fault := label_fault(cells, width):
            raise ParseError(fault[1], rows[fault[0] // width][0]) from None
        raise


def check_widths(rows: Sequence[tuple[int, Sequence[object]]], width: int, height: int | None = None) -> None:
    """Each row comes with its line's number, for the error to name."""
    for number, (at, row) in enumerate(rows, 1):
        if len(row) != width:
            cause = say("row {row} has {count} cells, not {width}", row=number, count=len(row), width=width)
            raise ParseError(cause, at)
    if height not in (None, len(rows)):
        raise ParseError(say("has {count} rows, not {height}", count=len(rows), height=height))


def _is_cell(cell: Any) -> bool:
    return isinstance(cell, list | tuple) and [type(part) for part in cell] == [int, int]


def as_paths(data: Any) -> Paths:
    if not isinstance(data, Mapping) or not all(
        isinstance(path, list | tuple) and all(map(_is_cell, path)) for path in data.values()
    ):
        raise ParseError(say("paths must give each label a list of cells, each as [row, column]"))
    return {str(label): tuple((row, column) for row, column in path) for label, path in data.items()}


def as_strokes(board: Board, data: Any) -> Strokes:
    def is_link(link: Any) -> bool:
        return isinstance(link, list | tuple) and len(link) == 2 and all(map(is_on_board, link))

    def is_on_board(cell: Any) -> bool:
        return _is_cell(cell) and 0 < cell[0] <= board.height and 0 < cell[1] <= board.width

    if not isinstance(data, list | tuple) or not all(map(is_link, data)):
        raise ParseError(say("links must be a list of pairs of the board's cells, each as [row, column]"))
    return Strokes(board.width, board.height, tuple((tuple(one), tuple(other)) for one, other in data))
