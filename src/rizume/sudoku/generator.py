"""Making puzzles."""

import os
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import Any

from rizume import _core, batch
from rizume.errors import OptionError, OrderError, check_choice, check_timeout, check_whole
from rizume.sudoku import techniques as registry
from rizume.sudoku.geometry import CLASSIC, native
from rizume.sudoku.grid import to_text
from rizume.sudoku.rating import Rating, rate
from rizume.sudoku.solver import Status
from rizume.sudoku.symmetry import SYMMETRIES, clue_counts, orbits
from rizume.wording import say

# Proved by McGuire, Tugemann and Civario in 2012.
_FEWEST_CLUES = 17


@dataclass(slots=True)
class Puzzle:
    """A new puzzle."""

    puzzle: str
    solution: str
    seed: int
    rating: Rating | None

    def to_json(self) -> dict[str, Any]:
        """The record that `rizume sudoku generate --json` prints."""
        rating = self.rating or Rating(self.puzzle, Status.UNIQUE)
        return rating.to_json() | {"solution": self.solution, "seed": self.seed}


@dataclass(frozen=True)
class _Order:
    symmetry: str
    clues: tuple[int, int]
    minimal: bool
    rungs: tuple[registry.Rung, ...] | None
    unrated: bool
    seed: int
    timeout: float | None

    def __call__(self, index: int) -> Puzzle | None:
        made = _native_order(self).attempt(native(CLASSIC), self.seed, index, batch.limits(self.timeout))
        if made is None:
            return None
        puzzle, solution = map(to_text, made)
        return Puzzle(puzzle, solution, self.seed, None if self.unrated else rate(puzzle))


@lru_cache(maxsize=8)
def _native_order(order: _Order) -> _core.Order:
    ladder = registry.ladder(order.rungs) if order.rungs else None
    return _core.Order(orbits(order.symmetry, 9), *order.clues, order.minimal, ladder)


def new_seed() -> int:
    return int.from_bytes(os.urandom(6))


def generate(
    n: int = 1,
    *,
    symmetry: str | None = None,
    clues: int | tuple[int, int] | None = None,
    minimal: bool = False,
    techniques: registry.Names | None = None,
    unrated: bool = False,
    seed: int | None = None,
    jobs: int | None = None,
    timeout: float | None = 60,
) -> Iterator[Puzzle]:
    """Make `n` unique puzzles."""
    symmetry = check_choice("symmetry", symmetry or ("none" if minimal else "half"), SYMMETRIES)
    low, high = (clues, clues) if isinstance(clues, int) else clues or (_FEWEST_CLUES, 81)
    if high < _FEWEST_CLUES:
        raise OrderError(say("no puzzle with fewer than 17 clues has just one solution"))
    if not clue_counts(symmetry, 9).intersection(range(low, high + 1)):
        raise OptionError(say("no pattern with that symmetry has that many clues"))
    rungs = None if techniques is None else registry.select(techniques)
    seed = new_seed() if seed is None else check_whole("seed", seed, 0, 2**64 - 1)
    order = _Order(symmetry, (low, min(high, 81)), minimal, rungs, unrated, seed, check_timeout(timeout))
    return _deliver(order, check_whole("n", n, 0), jobs)


def _deliver(order: _Order, wanted: int, jobs: int | None) -> Iterator[Puzzle]:
    last = time.monotonic()
    with closing(batch.run(batch.Each(order), count(), jobs)) as attempts:
        while wanted and (order.timeout is None or time.monotonic() - last < order.timeout):
            if puzzle := next(attempts):
                yield puzzle
                wanted -= 1
                last = time.monotonic()
