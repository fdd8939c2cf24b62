"""How hard a puzzle is for a person."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rizume import batch
from rizume.sudoku import techniques
from rizume.sudoku.formats import parse
from rizume.sudoku.grid import Grid
from rizume.sudoku.solver import Status, solve
from rizume.wording import say

_POINTS = (1, 4, 4, 10, 20, 25, 40, 40, 50, 80, 80, 80, 100, 100, *range(110, 1000, 10))
_LEVEL_LIMITS = (120, 140, 155, 170, 185, 200, 240, 300, 380, 500, 800, 3000)
_BANDS = ("easy", "normal", "hard", "very-hard", "beyond")


@dataclass(slots=True)
class Rating:
    """The figures are None unless the puzzle is unique; `reason` then says why."""

    puzzle: str | None
    status: Status
    reason: str | None = None
    solution: str | None = None
    points: int | None = None
    level: int | None = None
    hardest: str | None = None
    techniques: Mapping[str, int] = field(default_factory=dict)

    @property
    def band(self) -> str | None:
        return None if self.level is None else _BANDS[(self.level - 1) // 3]

    def to_json(self) -> dict[str, Any]:
        """The record that `rizume sudoku rate --json` prints."""
        names = ("puzzle", "status", "points", "level", "band", "hardest", "techniques", "reason")
        return {name: getattr(self, name) for name in names}


def rate(puzzle: str | Grid, *, timeout: float | None = None) -> Rating:
    """Rate a puzzle by the steps that solve it. Raises ParseError for text that is not one puzzle."""
    grid = parse(puzzle)
    verdict = solve(grid, timeout=timeout)
    if verdict.status != Status.UNIQUE:
        return Rating(verdict.puzzle, verdict.status, verdict.reason)
    rungs = techniques.all_rungs()
    path = techniques.ladder(rungs).climb(techniques.start(grid), batch.limits(timeout))
    if path.gave_up:
        return Rating(verdict.puzzle, Status.UNKNOWN, say("ran out of time"))
    used = sorted(path.rungs)
    rating = Rating(verdict.puzzle, Status.UNIQUE, solution=verdict.solution)
    rating.techniques = dict(Counter(rungs[index].technique for index in used))
    rating.hardest = rungs[used[-1]].technique if used else None
    rating.points = sum(_POINTS[index] for index in used)
    rating.level = bisect_left(_LEVEL_LIMITS, rating.points) + 1
    return rating
