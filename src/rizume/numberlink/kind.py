"""Numberlink, for the command line, the routes and the book."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from rizume import numberlink
from rizume.core.kind import Json, Kind
from rizume.core.options import option
from rizume.core.record import PuzzleReader, Record
from rizume.core.schema import WORD
from rizume.numberlink.board import Board
from rizume.numberlink.formats import FORMATS, is_inline
from rizume.wording import say

if TYPE_CHECKING:
    from rizume.core.order import Order
    from rizume.drawing import Drawing


@dataclass(frozen=True, kw_only=True)
class BoardReader(PuzzleReader):
    format: str | None = option(None, WORD, "Override the detected format.", choices=FORMATS)

    def read(self, source: Path | BinaryIO, encoding: str | None = None) -> Iterator[Record]:
        for one in numberlink.read(source, format=self.format, encoding=encoding):
            yield Record(one.line, one.board, one.error, one.title, one.origin, one)


class Numberlink(Kind):
    name = "numberlink"
    noun = "board"
    metavar = "BOARD | URL"
    examples = ("generate --size 10x10",)
    reader = BoardReader

    @property
    def order(self) -> "type[Order]":
        from rizume.numberlink.generator import BoardOrder

        return BoardOrder

    def title(self) -> str:
        return say("Numberlink")

    def is_inline(self, argument: str) -> bool:
        return is_inline(argument)

    def solve(self, puzzle: Board, timeout: float | None) -> "numberlink.Solution":
        return numberlink.solve(puzzle, unique=True, repair=False, timeout=timeout)

    def draw(self, puzzle: Board, solved: "numberlink.Solution | None" = None) -> "Drawing":
        return numberlink.draw(puzzle, solved.paths if solved else None)

    def to_json(self, puzzle: Board) -> Json:
        return {"board": puzzle.rows(), "fill": puzzle.must_fill} | (
            {"no_touch": True} if puzzle.no_touch else {}
        )

    def fingerprint(self, puzzle: Board) -> Hashable:
        from rizume.numberlink.difficulty import views

        return min(views(puzzle))


KIND = Numberlink()
