"""Counting the solutions of a grid of any geometry."""

from functools import lru_cache
from typing import NamedTuple

from rizume import _core, batch
from rizume.sudoku.geometry import Geometry
from rizume.sudoku.grid import Grid


class Found(NamedTuple):
    total: int
    gave_up: bool
    solutions: list[bytes]
    """The first two."""


@lru_cache(maxsize=256)
def _solver(geometry: Geometry) -> _core.GeneralSolver:
    return _core.GeneralSolver(geometry.size, [house.cells for house in geometry.houses])


def count_solutions(grid: Grid, limit: int, timeout: float | None) -> Found:
    marks = grid.marks if grid.marks and grid.marks_are_clues else ()
    return Found(*_solver(grid.geometry).solve(grid.givens, marks, limit, 2**63, batch.limits(timeout)))
