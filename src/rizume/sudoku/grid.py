"""A puzzle as it was read."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from rizume.errors import ParseError
from rizume.sudoku.geometry import CLASSIC, Cell, Geometry, House
from rizume.wording import say

_TO_TEXT = bytes.maketrans(bytes(range(10)), b".123456789")
_FROM_TEXT = bytes.maketrans(b".0123456789", b"\0" + bytes(range(10)))
_DIGITS = bytes(range(10))


def to_text(cells: bytes) -> str:
    return cells.translate(_TO_TEXT).decode()


def to_cells(text: str) -> bytes:
    return text.encode().translate(_FROM_TEXT)


class Clash(NamedTuple):
    """Two clues of one digit in one house."""

    first: Cell
    second: Cell
    digit: int
    house: House


@dataclass(frozen=True, slots=True)
class Grid:
    """The clues, a byte a cell, row by row, with 0 for a blank. `parse` makes one from text."""

    givens: bytes
    placed: bytes | None = None
    """A player's digits, laid out like the clues."""
    marks: tuple[int, ...] | None = None
    """Pencil marks, a mask a cell: bit d - 1 is set where digit d is still possible."""
    marks_are_clues: bool = False
    """Whether the marks are part of the puzzle, as in Sukaku, and not a player's notes."""

    def __post_init__(self) -> None:
        if not isinstance(self.givens, bytes) or len(self.givens) != 81 or self.givens.strip(_DIGITS):
            raise ParseError(say("a grid needs 81 bytes, each from 0 to 9"))

    def __str__(self) -> str:
        return to_text(self.givens)

    def __repr__(self) -> str:
        return f"<Grid {self}>"

    @property
    def geometry(self) -> Geometry:
        return CLASSIC

    @property
    def clues(self) -> int:
        return len(self.givens) - self.givens.count(0)

    def to_json(self) -> dict[str, Any]:
        """The fields of a record that state the puzzle and the game on it."""
        record: dict[str, Any] = {"puzzle": str(self)}
        if self.placed:
            record["placed"] = to_text(self.placed)
        if self.marks:
            digits = range(1, self.geometry.size + 1)
            record["candidates"] = [[d for d in digits if mask >> d - 1 & 1] for mask in self.marks]
            record["candidates_are_clues"] = self.marks_are_clues
        return record

    def clashes(self) -> list[Clash]:
        """Each pair of clues that break the rules, once."""
        found: dict[tuple[int, int], Clash] = {}
        for house in self.geometry.houses:
            for a, b in combinations([cell for cell in house.cells if self.givens[cell]], 2):
                if self.givens[a] == self.givens[b]:
                    found[a, b] = Clash(self.geometry.cell(a), self.geometry.cell(b), self.givens[a], house)
        return [found[pair] for pair in sorted(found)]
