"""The record of `tables`."""

from typing import NotRequired

from typing_extensions import TypedDict

from rizume.core.record_types import (
    Cell,
    Positive,
)
from rizume.sudoku.records.puzzles import Reasoned


class Views(TypedDict):
    """Digits in cells, in four coordinates. Places in a house are letters from `a`."""

    cells: list[list[list[Positive]]]
    """By row and column, the digits."""
    blocks: list[list[str]]
    """By block and digit, the places."""
    rows: list[list[str]]
    """By row and digit, the places."""
    columns: list[list[str]]
    """By digit and column, the places."""
    diagonals: NotRequired[list[list[str]]]


class EmptyCell(TypedDict):
    """A cell without a candidate."""

    cell: Cell


class HomelessDigit(TypedDict):
    """A digit without a place in a house."""

    house: str
    number: Positive
    digit: Positive


class Tables(Reasoned, Views):
    """Each cell's candidates, and each digit's places in every house."""

    houses: list[str]
    filled: Views
    """The clues and the placed digits."""
    dead_ends: list[EmptyCell | HomelessDigit]
