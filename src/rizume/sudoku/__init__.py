"""Solve, rate and generate Sudoku."""

from typing import TYPE_CHECKING

from rizume.lazy import lazy_names

__all__ = [
    "Cell",
    "Clash",
    "Grid",
    "House",
    "Puzzle",
    "Rating",
    "Record",
    "Status",
    "Verdict",
    "generate",
    "parse",
    "rate",
    "read",
    "read_text",
    "solve",
    "solve_many",
    "technique_families",
]

if TYPE_CHECKING:
    from rizume.sudoku.formats import parse, read, read_text
    from rizume.sudoku.formats.record import Record
    from rizume.sudoku.generator import Puzzle, generate
    from rizume.sudoku.geometry import Cell, House
    from rizume.sudoku.grid import Clash, Grid
    from rizume.sudoku.rating import Rating, rate
    from rizume.sudoku.solver import Status, Verdict, solve, solve_many
    from rizume.sudoku.techniques import technique_families
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "formats": ["parse", "read", "read_text"],
            "formats.record": ["Record"],
            "generator": ["Puzzle", "generate"],
            "geometry": ["Cell", "House"],
            "grid": ["Clash", "Grid"],
            "rating": ["Rating", "rate"],
            "solver": ["Status", "Verdict", "solve", "solve_many"],
            "techniques": ["technique_families"],
        },
    )


def __dir__() -> list[str]:
    return __all__
