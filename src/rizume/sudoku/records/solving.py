"""The records of `solve`, `canonical`, `disguise` and `check`."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from rizume.core.record_types import (
    Cell,
    Count,
    Positive,
    exactly,
)
from rizume.sudoku.records.puzzles import Candidate, Judged, Reasoned, Rule, Sudoku


class BrokenRule(TypedDict):
    """Clues that break a rule by themselves."""

    rule: str
    cells: list[Cell]


class SearchStats(TypedDict):
    """The work of a classic search, up to its first solution."""

    nodes: Count
    widest_frontier: Count


class Verdict(Reasoned):
    """Whether a puzzle has one solution, several or none."""

    solution: str | None
    count: Count
    count_is_exact: bool
    other_solution: NotRequired[str | None]
    """With the status `multiple`, as is `differences`."""
    differences: NotRequired[list[Cell]]
    clashes: NotRequired[list[Annotated[list[Cell], exactly(2, "Two clues that cannot both stand.")]]]
    """With the status `none`."""
    broken_rules: NotRequired[list[BrokenRule]]
    method: NotRequired[Literal["bfs", "dfs", "astar"]]
    stats: NotRequired[SearchStats]
    warnings: NotRequired[list[str]]


class Canonical(Judged):
    """The form that all disguises of a puzzle share."""

    canonical: str
    canonical_regions: NotRequired[str]
    canonical_grids: NotRequired[list[Cell]]
    canonical_rules: NotRequired[list[Rule]]


class Disguised(Judged):
    """A puzzle that differs from its original only in looks."""

    solution: str | None
    original: str
    seed: Count
    is_repeat: bool
    """Whether it is the original or an earlier disguise again, since the rules allow no more."""


class Grade(Sudoku):
    """What is wrong with an answer."""

    status: Literal["solved", "wrong", "unknown"]
    valid: bool
    reason: str | None
    answer: str | None
    """The board as the answer leaves it, if it could be read."""
    solution: str | None
    """The one that it was held against."""
    mistakes: list[Candidate]
    changed_givens: list[Cell]
    empty: list[Cell]
    moves: list[Annotated[list[int], exactly(3, "[row, column, digit], as it was written")]] | None
    first_wrong_move: Positive | None
    """Its number from 1."""
