"""A puzzle as it was read."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from rizume.errors import ParseError
from rizume.sudoku.geometry import CLASSIC, Cell, Geometry, House
from rizume.wording import say

_TO_TEXT = bytes.maketrans(bytes(range(10)), b".123456789")
_FROM_TEXT = bytes.maketrans(b".0123456789", b"\0" + bytes(range(10)))
_DIGITS = bytes(range(10))
_TEXT = re.compile(r"[0-9.]{81}")

EVERY_DIGIT = (1 << CLASSIC.size) - 1


def to_text(cells: bytes) -> str:
    return cells.translate(_TO_TEXT).decode()


def to_cells(text: str) -> bytes:
    return text.encode().translate(_FROM_TEXT)


def to_mask(digits: Iterable[int]) -> int:
    return sum(1 << digit - 1 for digit in set(digits))


def to_digits(mask: int) -> list[int]:
    return [digit for digit in range(1, mask.bit_length() + 1) if mask >> digit - 1 & 1]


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
    """Pencil marks, a mask a cell: bit d - 1 is set where digit d is still possible.

    A mask may hold digits that a clue or a placed digit rules out. Readers give a filled cell its own digit.
    """
    marks_are_clues: bool = False
    """Whether the marks are part of the puzzle, as in Sukaku, and not a player's notes."""

    def __post_init__(self) -> None:
        _check_cells(self.givens)
        if self.placed is not None:
            _check_cells(self.placed)
            for index, digit in enumerate(self.placed):
                if digit and self.givens[index]:
                    cell = self.geometry.cell(index)
                    raise ParseError(say("{cell} holds both a clue and a placed digit", cell=cell))
        if (self.marks is not None or self.marks_are_clues) and not (
            isinstance(self.marks, tuple) and len(self.marks) == 81 and _within(self.marks, 0, EVERY_DIGIT)
        ):
            raise ParseError(say("marks need a tuple of 81 masks, each from 0 to 511"))

    def __str__(self) -> str:
        return to_text(self.givens)

    def __repr__(self) -> str:
        return f"<Grid {self}>"

    def _repr_svg_(self) -> str:
        from rizume.sudoku.picture import draw

        return draw(self).svg()

    @property
    def geometry(self) -> Geometry:
        return CLASSIC

    @property
    def clues(self) -> int:
        return len(self.givens) - self.givens.count(0)

    @property
    def is_game(self) -> bool:
        """Whether there is more to it than its givens."""
        return self.placed is not None or self.marks is not None

    @property
    def filled(self) -> bytes:
        """The clues and the placed digits together."""
        return bytes(map(max, self.givens, self.placed)) if self.placed else self.givens

    @classmethod
    def from_json(cls, record: Mapping[str, Any]) -> "Grid":
        """The inverse of `to_json`, which ignores a command's other fields. Raises ParseError."""
        if not isinstance(record, Mapping):
            raise ParseError(say("a record must be a JSON object"))
        for name, classic in (("size", CLASSIC.size), ("diagonal", False), ("regions", None)):
            if record.get(name) not in (None, classic):
                raise ParseError(say("{field} asks for a variant that is not supported", field=name))
        are_clues = record.get("candidates_are_clues", False)
        if not isinstance(are_clues, bool):
            raise ParseError(say("{field} must be true or false", field="candidates_are_clues"))
        return cls(
            _cells_field(record, "puzzle"),
            None if record.get("placed") is None else _cells_field(record, "placed"),
            None if record.get("candidates") is None and not are_clues else _marks_field(record),
            are_clues,
        )

    def to_json(self) -> dict[str, Any]:
        """The fields of a record that state the puzzle and the game on it."""
        record: dict[str, Any] = {"puzzle": str(self)}
        if self.placed:
            record["placed"] = to_text(self.placed)
        if self.marks:
            record["candidates"] = [to_digits(mask) for mask in self.marks]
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


def _check_cells(cells: object) -> None:
    if not isinstance(cells, bytes) or len(cells) != 81 or cells.strip(_DIGITS):
        raise ParseError(say("a grid needs 81 bytes, each from 0 to 9"))


def _within(numbers: Iterable[object], least: int, most: int) -> bool:
    return all(type(number) is int and least <= number <= most for number in numbers)


def _cells_field(record: Mapping[str, Any], name: str) -> bytes:
    text = record.get(name)
    if not isinstance(text, str) or not _TEXT.fullmatch(text):
        raise ParseError(say("{field} must be a string of 81 digits and dots", field=name))
    return to_cells(text)


def _marks_field(record: Mapping[str, Any]) -> tuple[int, ...]:
    cells = record.get("candidates")
    if not isinstance(cells, list) or len(cells) != 81:
        raise ParseError(say("candidates must be 81 lists of digits, one for each cell"))
    for index, digits in enumerate(cells):
        if not isinstance(digits, list) or not _within(digits, 1, CLASSIC.size):
            cell = CLASSIC.cell(index)
            raise ParseError(say("the candidates of {cell} must be a list of digits from 1 to 9", cell=cell))
    return tuple(map(to_mask, cells))
