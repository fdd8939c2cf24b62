"""The records of `generate` and `adjust`."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from rizume.core.record_types import (
    Cell,
    Count,
    Positive,
)
from rizume.sudoku.records.puzzles import Level, Rule
from rizume.sudoku.records.ratings import Rating


class NewSudoku(Rating):
    """A new puzzle, with its solution and its rating."""

    solution: str
    seed: Count
    date: NotRequired[str]
    """With `--from`: its day, as 2027-01-01."""
    likeness: NotRequired[Literal["close", "rough"]]
    """With `--like`: how near it comes to the sample."""


class ClueChange(TypedDict):
    action: Literal["add", "remove", "replace"]
    cell: Cell
    before: Positive | None
    after: Positive | None


class RuleChange(TypedDict):
    action: Literal["join", "drop"]
    rules_before: list[Rule]
    rules_after: list[Rule]


class SpareClue(TypedDict):
    """A clue without which the puzzle still has one solution."""

    cell: Cell
    digit: Positive
    level: Level | None
    """Without it."""
    partners: list[Cell]
    """The clues that must go with it to keep the symmetry."""
    level_without_partners: Level | None


class Changes(TypedDict):
    solution: str | None
    seed: Count
    changes: list[ClueChange | RuleChange]


class Adjusted(Rating, Changes):
    """A puzzle after the changes that meet the targets."""

    original: str
    is_fewest: bool
    keeps_solution: bool
    removable: list[SpareClue] | None
