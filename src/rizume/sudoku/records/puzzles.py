"""What every Sudoku record is built from.

Rules, techniques, families and kinds of house are plain strings, since most releases add some.
"""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from rizume.core.record_types import (
    Cell,
    Count,
    Keywords,
    Positive,
    exactly,
)
from rizume.sudoku.scales.points import LEVELS

Candidate = Annotated[list[Positive], exactly(3, "[row, column, digit]")]
House = Annotated[tuple[str, Positive], Keywords(description='Its kind and its number, as ["row", 3].')]
Level = Annotated[int, Keywords(minimum=1, maximum=LEVELS)]
Status = Literal["unique", "multiple", "none", "unknown", "invalid"]


class Rule(TypedDict):
    """An entry of a rule. Its name settles which other fields it has."""

    rule: str
    cells: NotRequired[list[Cell]]
    cell: NotRequired[Annotated[list[Count], exactly(2, "[row, column], just outside the grid")]]
    pill: NotRequired[list[Cell] | None]
    copy: NotRequired[list[Cell]]
    digits: NotRequired[list[Positive]]
    sum: NotRequired[Count | None]
    count: NotRequired[Count]
    difference: NotRequired[Count]
    ratio: NotRequired[Count]
    direction: NotRequired[Literal["falling", "rising"]]


class Setting(TypedDict, total=False):
    """What a variant, or a game in progress, adds to a puzzle."""

    size: Positive
    diagonal: bool
    regions: str | None
    """A letter for each cell of a jigsaw."""
    grids: list[Cell]
    """The top left cell of each overlapping grid."""
    rules: list[Rule]
    placed: str
    """A player's digits, laid out like the clues."""
    candidates: list[list[Positive]]
    """For each cell, the digits still possible."""
    candidates_are_clues: bool


class Sudoku(Setting):
    puzzle: str
    """The clues, row by row."""


class Judged(Sudoku):
    status: Status


class Reasoned(Judged):
    reason: str | None
