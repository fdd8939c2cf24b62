"""One position seen in four tables: digits by cell, and places by block, by row and by column.

A *place* is a cell as one of its houses sees it, lettered row by row: r2c3 is B1-f, R2-c and C3-b.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any, NamedTuple

from rizume.sudoku.formats import parse
from rizume.sudoku.geometry import Cell, Geometry, House, HouseKind
from rizume.sudoku.grid import Grid
from rizume.sudoku.position import DeadEnd, Position, house_kinds
from rizume.sudoku.solver import Status, solve


class Views(NamedTuple):
    """Digits in cells, in four coordinates. Indices count from 0, and places are strings of letters."""

    cells: list[list[list[int]]]
    """By row and column, the digits."""
    blocks: list[list[str]]
    """By block and digit, the places."""
    rows: list[list[str]]
    """By row and digit, the places."""
    columns: list[list[str]]
    """By digit and column, the places."""


@dataclass(frozen=True, slots=True)
class Tables:
    """The first four tables hold the candidates of the open cells, laid out as in `Views`."""

    cells: list[list[list[int]]]
    blocks: list[list[str]]
    rows: list[list[str]]
    columns: list[list[str]]
    filled: Views
    """The clues and the placed digits."""
    dead_ends: list[DeadEnd]
    houses: list[HouseKind]
    """The kinds of house that the analysis used."""
    grid: Grid
    status: Status
    """Of the puzzle, under all the rules."""
    reason: str | None

    def to_json(self) -> dict[str, Any]:
        """The record that `rizume sudoku tables --json` prints."""
        return self.grid.to_json() | {
            "status": self.status.value,
            "reason": self.reason,
            "houses": self.houses,
            **{name: getattr(self, name) for name in Views._fields},
            "filled": self.filled._asdict(),
            "dead_ends": [_dead_end_json(*end) for end in self.dead_ends],
        }


def tables(
    puzzle: str | Grid | Position, *, houses: str | Iterable[str] | None = None, timeout: float | None = None
) -> Tables:
    """The candidate table and the three place tables of any puzzle, sound or not.

    `houses` limits the analysis to some of "row", "column" and "box". Raises as `Position` does.
    """
    grid = puzzle.grid() if isinstance(puzzle, Position) else parse(puzzle)
    kinds = house_kinds(houses)
    position = Position(grid, houses=kinds)
    verdict = solve(grid, timeout=timeout)
    return Tables(
        *_views(grid.geometry, lambda cell: position.candidates(*cell)),
        _views(grid.geometry, lambda cell: [digit] if (digit := position.digit(*cell)) else []),
        position.dead_ends(),
        sorted(kinds),
        grid,
        verdict.status,
        verdict.reason,
    )


def _views(geometry: Geometry, digits_in: Callable[[Cell], list[int]]) -> Views:
    size = geometry.size
    cells = [digits_in(geometry.cell(index)) for index in range(size * size)]

    def places(house: House, digit: int) -> str:
        return "".join(ascii_lowercase[at] for at, cell in enumerate(house.cells) if digit in cells[cell])

    def by_digit(kind: HouseKind) -> list[list[str]]:
        houses = (house for house in geometry.houses if house.kind == kind)
        return [[places(house, digit) for digit in range(1, size + 1)] for house in houses]

    return Views(
        [cells[start : start + size] for start in range(0, len(cells), size)],
        by_digit("block"),
        by_digit("row"),
        [list(columns) for columns in zip(*by_digit("column"), strict=True)],
    )


def _dead_end_json(where: Cell | House, digit: int | None) -> dict[str, Any]:
    if isinstance(where, Cell):
        return {"cell": list(where)}
    return {"house": where.kind, "number": where.number, "digit": digit}
