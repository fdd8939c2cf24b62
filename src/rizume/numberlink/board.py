"""A board, the rules, and a solution's lines."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

MAX_SIDE = 200

Cell = tuple[int, int]
"""A row and a column, from 1."""
Paths = Mapping[str, tuple[Cell, ...]]
"""For each label, its line's cells from end to end."""


class Rules(NamedTuple):
    fill: bool = False
    """Every cell is used."""
    no_touch: bool = False
    """No line runs beside itself."""


@dataclass(frozen=True)
class Board:
    """`cells` runs row by row, with "" for a blank. Each label is in exactly two."""

    width: int
    height: int
    cells: tuple[str, ...]

    @cached_property
    def ends(self) -> Mapping[str, tuple[int, ...]]:
        """The indices of each label's cells, in the order in which the labels first appear."""
        found: dict[str, tuple[int, ...]] = {}
        for index, label in enumerate(self.cells):
            if label:
                found[label] = (*found.get(label, ()), index)
        return found

    def cell(self, index: int) -> Cell:
        return index // self.width + 1, index % self.width + 1

    def neighbours(self, index: int) -> Iterator[int]:
        row, column = divmod(index, self.width)
        if row > 0:
            yield index - self.width
        if column > 0:
            yield index - 1
        if column + 1 < self.width:
            yield index + 1
        if row + 1 < self.height:
            yield index + self.width
