"""Solve, rate and generate Sudoku."""

from rizume.sudoku.formats import parse, read, read_text
from rizume.sudoku.formats.record import Record
from rizume.sudoku.generator import Puzzle, generate
from rizume.sudoku.geometry import Cell, House
from rizume.sudoku.grid import Clash, Grid
from rizume.sudoku.rating import Rating, rate
from rizume.sudoku.solver import Status, Verdict, solve, solve_many
from rizume.sudoku.techniques import technique_families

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
