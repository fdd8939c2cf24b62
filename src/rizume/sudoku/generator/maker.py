"""Making one puzzle of a checked order."""

import datetime
import math
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from typing import Any, Literal

from rizume import _core
from rizume.core.order import Attempt, Maker
from rizume.core.ranges import Span
from rizume.core.status import Status
from rizume.sudoku.generator.difficulty import Difficulty
from rizume.sudoku.generator.fitting import Fitter, without_covered_marks
from rizume.sudoku.generator.overlaps import solvable_alone
from rizume.sudoku.generator.patterns import CluePattern
from rizume.sudoku.generator.recipes import KILLER
from rizume.sudoku.model.engines import native
from rizume.sudoku.model.geometry import CLASSIC, Geometry, check_solution
from rizume.sudoku.model.grid import Grid, to_cells, to_text
from rizume.sudoku.model.symmetry import orbits
from rizume.sudoku.scales.points import LEVELS
from rizume.sudoku.scales.rating import Rating, rate
from rizume.sudoku.solving.canonical import fingerprint
from rizume.sudoku.solving.solver import solve
from rizume.wording import listed, say

_MOVES = 3000
_MOVES_FOR_ONE_LEVEL = 300
_RETRIES_FOR_ONE_LEVEL = 500
_RETRIES_FOR_ONE_RUN = 4
_RETRIES_BEYOND_SINGLES = 8
"""After so many, a pattern or a list of techniques seems to allow nothing but singles."""
_MOVES_WHEN_FITTED = 25
_EASIEST_KILLER = 3
"""The lowest level that a killer reaches without givens."""
_USUAL_KILLER = 6
_RETRIES_FOR_KILLER = 50
"""After so many, the order seems to need givens."""
_FEWEST_IN_BULK = 8
_LEAST_SECONDS_IN_BULK = 0.01
"""With fewer puzzles most of the solver's lanes are idle, and they cannot keep a shorter time limit."""


@dataclass(slots=True)
class Puzzle:
    """A new puzzle."""

    puzzle: str
    solution: str
    seed: int
    rating: Rating | None
    geometry: Geometry = field(default=CLASSIC, repr=False)
    likeness: Literal["close", "rough"] | None = None
    """With `like`: how near it came to the puzzle of the sample that it was modelled on."""
    date: datetime.date | None = None
    """Its day in a series."""

    @property
    def grid(self) -> Grid:
        """The puzzle with its rules, which the text of a variant lacks."""
        return Grid(to_cells(self.puzzle), geometry=self.geometry)

    def to_json(self) -> dict[str, Any]:
        """The record that `rizume sudoku generate --json` prints."""
        rating = self.rating or Rating(self.puzzle, Status.UNIQUE, geometry=self.geometry)
        record = rating.to_json() | {"solution": self.solution, "seed": self.seed}
        record |= {"date": self.date.isoformat()} if self.date else {}
        return record | {"likeness": self.likeness} if self.likeness else record

    def _repr_svg_(self) -> str:
        return self.grid._repr_svg_()


def _digest(cells: bytes) -> int:
    """Short, since millions are kept. A chance match only costs a puzzle that is then made again."""
    return int.from_bytes(blake2b(cells, digest_size=8).digest())


def _solution_digest(solution: str) -> int:
    return _digest(b"solution" + solution.encode())


def short_fingerprint(grid: Grid) -> int:
    """The same for a puzzle and its disguises."""
    return _digest(fingerprint(grid))


@dataclass(frozen=True)
class SudokuMaker(Maker[Puzzle]):
    symmetry: str
    clues: tuple[int, int]
    minimal: bool
    patterns: tuple[CluePattern, ...]
    difficulty: Difficulty
    tied: tuple[tuple[int, ...], ...] = ()
    """The orbits of the clues, if no single name gives them."""
    moves: int = _MOVES

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native_orders"}

    def make_one(self, attempt: Attempt) -> Puzzle | None:
        made = self._make(attempt, beyond_singles=False)
        if made and made.rating and self.difficulty.is_hard_by_singles_alone(made.rating):
            may_be_forbidden = self.patterns or self.difficulty.allowed
            if not (may_be_forbidden and attempt.retry >= _RETRIES_BEYOND_SINGLES):
                # Only a second try asks for this, so that a seed's other puzzles stay as released.
                return self._make(attempt, beyond_singles=True)
        return made

    def first_attempts(self, numbers: list[int]) -> Iterable[tuple[Puzzle, tuple[Hashable, ...]] | None]:
        difficulty, deadline = self.difficulty, self.deadline
        is_plain = difficulty.shape.is_classic and not (difficulty.scales or self.patterns)
        has_time = (self.timeout or math.inf) >= _LEAST_SECONDS_IN_BULK and not deadline.has_passed()
        if is_plain and has_time and len(numbers) >= _FEWEST_IN_BULK:
            order = self._native_order(None, self._levels, beyond_singles=False)
            if dug := order.dig_many(native(CLASSIC), self.seed, numbers, deadline.limits()):
                return [
                    one
                    and (Puzzle(one[0], one[1], self.seed, None), (_digest(one[2]), _solution_digest(one[1])))
                    for one in dug
                ]
        return super().first_attempts(numbers)

    def _make(self, attempt: Attempt, beyond_singles: bool) -> Puzzle | None:
        (number, retry, _, deadline), difficulty = attempt, self.difficulty
        levels, moves = self._aim(attempt)
        pattern = self.patterns[number % self.groups] if self.patterns else None
        order = self._native_order(pattern, levels, beyond_singles)
        geometry = difficulty.shape.geometry(self.seed, number, retry)
        if difficulty.shape.fitted:
            geometry, made = self._fit(geometry, order, levels, attempt)
        else:
            made = order.attempt(native(geometry), self.seed, number, retry, moves, deadline.limits())
        if not made or (geometry.layout.is_overlapping and solvable_alone(geometry, made[0])):
            return None
        check_solution(geometry, made[1])
        grid = Grid(made[0], geometry=geometry)
        # Only a minimal large grid can take longer to rate than to make.
        timeout = deadline.left() if difficulty.may_be_beyond else None
        rating = rate(grid, scale=difficulty.scales, timeout=timeout) if difficulty.scales else None
        if rating and not difficulty.holds(rating):
            return None
        return Puzzle(str(grid), to_text(made[1], geometry.size), self.seed, rating, geometry)

    def _fit(
        self, geometry: Geometry, order: _core.Order, levels: Span | None, attempt: Attempt
    ) -> tuple[Geometry, tuple[bytes, bytes] | None]:
        """The geometry with its fitted rules, and then the givens and the solution."""
        (number, retry, _, deadline), names = attempt, self.difficulty.shape.fitted
        fitter = Fitter(geometry, self.symmetry, self.seed, attempt)
        if not (solution := fitter.solution()):
            return geometry, None
        least, most = levels.whole() if levels else (1, LEVELS)
        geometry = fitter.marked(names, solution, least)
        if KILLER in names:
            needs_givens = (
                most < _EASIEST_KILLER or self.clues[0] or self.patterns or retry >= _RETRIES_FOR_KILLER
            )
            level = max(least, min(most, _USUAL_KILLER))
            geometry, is_done = fitter.caged(geometry, solution, None if needs_givens else order, level)
            if not needs_givens:
                return geometry, (bytes(len(solution)), solution) if is_done else None
        made = order.attempt(
            native(geometry), self.seed, number, retry, _MOVES_WHEN_FITTED, deadline.limits(), solution
        )
        return without_covered_marks(geometry, made[0]) if made else geometry, made

    def groups_of_cells(self) -> tuple[tuple[int, ...], ...]:
        """Those that are all clues or all blanks."""
        return self.tied or orbits(self.symmetry, self.difficulty.shape.size, self.difficulty.shape.grids)

    def puzzle_of(self, made: Puzzle) -> Grid:
        return made.grid

    def fingerprints(self, puzzle: Grid, made: Puzzle | None) -> tuple[int, ...]:
        # Small grids have too few solutions to give each puzzle its own.
        if puzzle.geometry.size < 9:
            return (short_fingerprint(puzzle),)
        solution = (made or solve(puzzle)).solution or ""
        return short_fingerprint(puzzle), _solution_digest(solution)

    @property
    def groups(self) -> int:
        return len(self.patterns) or 1

    def shortfall(self, missing: int, only_repeats: bool, given_up: Collection[int]) -> str:
        text = super().shortfall(missing, only_repeats, given_up)
        if self.groups == 1:
            return text
        lines = listed([str(self.patterns[at].line) for at in sorted(given_up)])
        return say("{text} The patterns at these lines were given up: {lines}.", text=text, lines=lines)

    def settings(self) -> dict[str, object]:
        shape, scales = self.difficulty.shape, self.difficulty.scales
        return {
            "--size": None if shape.is_classic else shape.size,
            "--scale": [one.kind for one in scales],
            "--scale-file": [one._contents for one in scales],
            "--symmetry": self.symmetry,
            "--pattern": list(map(str, self.patterns)),
        }

    def _aim(self, attempt: Attempt) -> tuple[Span | None, int]:
        """The levels to aim at, and the moves allowed.

        A search would stop at the edge of a range of levels, so the levels take turns. The replacement for a
        repeat keeps its level, until so many have failed that the level seems to be used up.
        """
        asked = self.difficulty.level
        if len(asked) > 1 and attempt.is_first and attempt.retry < _RETRIES_FOR_ONE_LEVEL:
            level = asked[attempt.number % len(asked)]
            return Span(level, level), _MOVES_FOR_ONE_LEVEL
        if len(asked) > 1 and len(runs := self.difficulty.runs()) > 1:
            own = next(at for at, run in enumerate(runs) if run.holds(asked[attempt.number % len(asked)]))
            return runs[(own + attempt.retry // _RETRIES_FOR_ONE_RUN) % len(runs)], self.moves
        return self._levels, self.moves

    @cached_property
    def _levels(self) -> Span | None:
        return self.difficulty.levels()

    @cached_property
    def _native_orders(self) -> dict[tuple[CluePattern | None, Span | None, bool], _core.Order]:
        return {}

    def _native_order(
        self, pattern: CluePattern | None, levels: Span | None, beyond_singles: bool
    ) -> _core.Order:
        if (order := self._native_orders.get(key := (pattern, levels, beyond_singles))) is None:
            if len(self._native_orders) > 100:
                self._native_orders.clear()
            shape, cells = self.difficulty.shape, pattern.cells if pattern else None
            targets = self.difficulty.targets(levels, beyond_singles)
            if (fixed := shape.fixed) and fixed.layout.is_overlapping and not shape.fitted:
                targets.append(shape.engine.Target.judged_by(lambda givens: -solvable_alone(fixed, givens)))
            order = shape.engine.Order(self.groups_of_cells(), *self.clues, self.minimal, cells, targets)
            self._native_orders[key] = order
        return order
