"""A grid's shape as data: its size and its houses."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, NamedTuple

from rizume import _core
from rizume.wording import say

HouseKind = Literal["block", "row", "column"]


class Cell(NamedTuple):
    """Rows and columns count from 1."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}"


class Candidate(NamedTuple):
    """A digit in a cell. Rows and columns count from 1."""

    row: int
    column: int
    digit: int

    @property
    def cell(self) -> Cell:
        return Cell(self.row, self.column)

    def __str__(self) -> str:
        return f"r{self.row}c{self.column}={self.digit}"


class House(NamedTuple):
    """Cells that hold each digit once. `number` counts from 1, and `cells` are indices from 0."""

    kind: HouseKind
    number: int
    cells: tuple[int, ...]

    def __str__(self) -> str:
        match self.kind:
            case "block":
                return say("block {number}", number=self.number)
            case "row":
                return say("row {number}", number=self.number)
            case "column":
                return say("column {number}", number=self.number)


@dataclass(frozen=True)
class Geometry:
    """A cell's index runs row by row from 0. `blocks` gives each cell's block, from 0."""

    size: int
    blocks: tuple[int, ...]

    @cached_property
    def houses(self) -> tuple[House, ...]:
        """The blocks, then the rows, then the columns."""
        size, cells = self.size, range(self.size**2)
        return (
            *(House("block", n + 1, tuple(c for c in cells if self.blocks[c] == n)) for n in range(size)),
            *(House("row", n + 1, tuple(cells[n * size : (n + 1) * size])) for n in range(size)),
            *(House("column", n + 1, tuple(cells[n::size])) for n in range(size)),
        )

    def cell(self, index: int) -> Cell:
        return Cell(index // self.size + 1, index % self.size + 1)

    def index(self, cell: Cell | Candidate) -> int:
        return (cell.row - 1) * self.size + cell.column - 1


CLASSIC = Geometry(9, tuple(cell // 27 * 3 + cell % 9 // 3 for cell in range(81)))


@cache
def native(geometry: Geometry) -> _core.Geometry:
    return _core.Geometry(geometry.size, [house.cells for house in geometry.houses])
