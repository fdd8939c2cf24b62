"""One puzzle with its checked targets, from the search to the rated result."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from rizume.core.deadline import Deadline
from rizume.core.status import Status
from rizume.errors import OptionError, OrderError, check_seed, check_timeout
from rizume.sudoku.adjuster.judge import Goal, Judge, fits, without
from rizume.sudoku.adjuster.loosening import Loosener, Loosening
from rizume.sudoku.adjuster.moves import Moves
from rizume.sudoku.adjuster.options import AdjustOptions
from rizume.sudoku.adjuster.results import Adjustment, Change, RuleChange, SpareClue
from rizume.sudoku.adjuster.search import ImpossibleError, Search
from rizume.sudoku.auditor.symmetry import symmetries
from rizume.sudoku.generator.difficulty import Difficulty
from rizume.sudoku.generator.seeded_random import SeededRandom
from rizume.sudoku.generator.shape import Shape
from rizume.sudoku.model.engines import engine_of
from rizume.sudoku.model.geometry import Geometry
from rizume.sudoku.model.grid import Grid, to_cells, unplayed
from rizume.sudoku.model.symmetry import images
from rizume.sudoku.reasoning.techniques import start
from rizume.sudoku.scales.points import LEVELS, PointsScale
from rizume.sudoku.scales.rating import Rating, rate
from rizume.sudoku.solving.solver import solve
from rizume.wording import say

_SHARE_OF_SEARCH = 0.8
"""Of the time. The rest is for rating what was found."""
_LOOSENINGS = 12
_LOOSENING_WORK = 50_000


class _Try(NamedTuple):
    search: Search
    geometry: Geometry
    loosenings: list[Loosening]


class Task:
    def __init__(self, grid: Grid, options: AdjustOptions) -> None:
        """Raises OptionError, and OrderError for targets that this puzzle cannot meet."""
        if grid.marks_are_clues:
            raise OrderError(say("a Sukaku cannot be adjusted, since its clues are candidates"))
        self._grid, self._options = unplayed(grid), options
        self._seed, geometry = check_seed(options.seed), grid.geometry
        shape = Shape.of_geometry(geometry)
        self._difficulty = replace(Difficulty.of(options, options.chosen_scales(), shape), may_be_beyond=True)
        asked = options.symmetry or ("none" if options.minimal or options.pattern is not None else None)
        self._clues, patterns = options.clues_in(shape, asked or "none")
        if len(patterns) > 1:
            raise OrderError(say("a puzzle can be adjusted to only one pattern"))
        self._pattern = patterns[0].cells if patterns else None
        own = symmetries(grid)

        def moves_of(*names: str) -> list[tuple[int, ...]]:
            return sorted({one for name in ("none", *names) for one in images(name, shape.size, shape.grids)})

        self._rule_images = moves_of(*(() if grid.clues or asked == "none" else own))
        clue_images = moves_of(*([asked] if asked else own if grid.clues else ()))
        self._orbits = sorted({tuple(sorted(set(cells))) for cells in zip(*clue_images, strict=True)})
        self._kept = self._kept_cells()
        self._check_kept()

    def _kept_cells(self) -> set[int]:
        kept, index = set(), self._grid.geometry.layout.index
        for corners in self._options.kept_corners():
            if outside := [cell for cell in corners if cell not in index]:
                raise OptionError(say("keep: {cell} is outside the grid", cell=outside[0]))
            (top, bottom), (left, right) = map(sorted, zip(*corners, strict=True))
            kept |= {at for (r, c), at in index.items() if top <= r <= bottom and left <= c <= right}
        return kept

    def _check_kept(self) -> None:
        givens, pattern, kept = self._grid.givens, self._pattern, self._kept
        for orbit in self._orbits:
            own = [cell for cell in orbit if cell in kept]
            breaks_pattern = pattern and any(
                pattern[cell] != givens[cell]
                and not (givens[cell] and pattern[cell] > self._grid.geometry.size)
                for cell in own
            )
            if breaks_pattern or len({givens[cell] > 0 for cell in own}) > 1:
                cell = self._grid.geometry.cell(own[0])
                raise OrderError(say("keeping {cell} would break the symmetry or the pattern", cell=cell))
        counts = {0}
        for orbit in self._orbits:
            sizes = {len(orbit) * (givens[cell] > 0) for cell in orbit if cell in kept} or {0, len(orbit)}
            counts = {total + size for total in counts for size in sizes}
        if not any(self._clues[0] <= total <= self._clues[1] for total in counts):
            raise OrderError(say("the symmetry and the kept cells do not allow that many clues"))

    def run(self, timeout: float | None) -> Adjustment:
        grid, whole = self._grid, Deadline(check_timeout(timeout))
        goal = self._goal(Deadline(timeout and timeout * _SHARE_OF_SEARCH))
        verdict = solve(grid, timeout=goal.deadline.left())
        solution = (
            to_cells(verdict.solution) if verdict.solution and verdict.status == Status.UNIQUE else None
        )
        if self._options.keep_solution and verdict.status == Status.NONE:
            return self._failure(say("it has no solution to keep"))
        try:
            found = self._search(goal, solution)
        except ImpossibleError:
            return self._failure(say("the rules and the kept cells leave no solution"))
        if found is None or found.search.best is None:
            if goal.deadline.has_passed():
                return self._failure(say("time ran out before any changes met the targets"))
            return self._failure(say("no changes were found that meet the targets"))
        search, geometry, rule_changes = found
        made, scales = Grid(found.search.best, geometry=geometry), self._difficulty.scales
        if scales:
            rating = rate(made, scale=scales, timeout=whole.left())
        else:
            proof = solve(made, timeout=whole.left())
            rating = Rating(str(made), proof.status, proof.reason, proof.solution, geometry=geometry)
        if rating.status == Status.UNIQUE and not self._difficulty.holds(rating):
            return self._failure(say("no changes were found that meet the targets"))
        changes = tuple(
            Change(geometry.cell(at), old or None, new or None)
            for at, (old, new) in enumerate(zip(grid.givens, made.givens, strict=True))
            if old != new
        )
        result = Adjustment(made, grid, rating, self._seed, changes, tuple(map(_recorded, rule_changes)))
        result.is_fewest = len(rule_changes) + len(changes) == 1 if rule_changes else search.is_fewest
        if rating.solution:
            result.keeps_solution = fits(grid.givens, to_cells(rating.solution))
            with suppress(TimeoutError):
                result.removable = self._spare_clues(
                    Judge(geometry, self._goal(whole), is_exact=True), made.givens
                )
        return result

    def _goal(self, deadline: Deadline) -> Goal:
        return Goal(self._difficulty, self._clues, self._options.minimal, deadline)

    def _search(self, goal: Goal, solution: bytes | None) -> _Try | None:
        """The best that was found in time."""
        tries: list[_Try] = []
        with suppress(TimeoutError):
            for one, rounds in self._tries(goal, solution, tries):
                tries.append(one)
                one.search.run(rounds)
        found = (one for one in tries if one.search.best)
        return min(found, key=lambda one: len(one.loosenings) + one.search.cost, default=None)

    def _tries(
        self, goal: Goal, solution: bytes | None, done: list[_Try]
    ) -> Iterator[tuple[_Try, int | None]]:
        """Each with its rounds of search. Rules are loosened only if the givens cannot do it."""
        grid, random = self._grid, SeededRandom(self._seed)
        moves = Moves(grid, self._orbits, self._kept, self._pattern, random)

        def search(judge: Judge) -> Search:
            return Search(judge, moves, random, solution, self._options.keep_solution)

        judge = Judge(grid.geometry, goal)
        judge.proven = (grid.givens, solution) if solution else None
        as_it_is = _Try(search(judge), grid.geometry, [])
        if not solution or grid.geometry.has_only_houses or not self._is_too_easy(judge, grid.givens):
            yield as_it_is, None
            return
        bare = without(grid.givens, (cell for orbit in moves.free for cell in orbit))
        givens_may_help = judge.solve(bare).total > 1 or not self._is_too_easy(judge, bare)
        if givens_may_help:
            yield as_it_is, 1
        loosener, began = Loosener(grid.geometry, solution, self._kept, self._rule_images), goal.work
        for number in () if self._options.keep_rules or as_it_is.search.best else count():
            has_done_enough = number >= _LOOSENINGS or goal.work > began + _LOOSENING_WORK
            if has_done_enough and any(one.search.best for one in done):
                return
            geometry, changes = loosener.loosened(grid.givens, goal, random)
            if not changes:
                break
            yield _Try(search(Judge(geometry, goal)), geometry, changes), 1
        yield _Try(search(judge), grid.geometry, []), None if givens_may_help else 1

    def _is_too_easy(self, judge: Judge, givens: bytes) -> bool:
        distance, too_hard = judge.miss(givens)
        return distance > 0 and not too_hard and not judge.goal.clue_gap(self._grid.givens)

    def _failure(self, reason: str) -> Adjustment:
        grid, scales = self._grid, {one.kind: one for one in self._difficulty.scales}
        rating = Rating(str(grid), Status.UNKNOWN, reason, scales=scales, geometry=grid.geometry)
        return Adjustment(grid, grid, rating, self._seed)

    def _spare_clues(self, judge: Judge, givens: bytes) -> tuple[SpareClue, ...]:
        geometry, levels = judge.geometry, dict[bytes, int | None]()
        scales = (one for one in self._difficulty.scales if one._covers(geometry))
        points = next((one for one in scales if isinstance(one, PointsScale)), None)

        def level(rest: bytes) -> int | None:
            if points and rest not in levels:
                # Stop once the puzzle is known to be of the top level, which is the slowest to rate.
                position = start(Grid(rest, geometry=geometry))
                score = points.model_in(engine_of(geometry)).score(position, judge.goal.limits(), LEVELS - 1)
                if score.gave_up:
                    raise TimeoutError
                levels[rest] = score.level
            return levels.get(rest)

        found, orbit_of = [], {cell: orbit for orbit in self._orbits for cell in orbit}
        for cell in [cell for cell in judge.spare(givens) if cell not in self._kept]:
            rest = without(givens, orbit := orbit_of[cell])
            can_go = self._kept.isdisjoint(orbit) and judge.solve(rest).total == 1
            partners = tuple(geometry.cell(other) for other in orbit if other != cell)
            alone, together = level(without(givens, [cell])), level(rest) if can_go else None
            found.append(SpareClue(geometry.cell(cell), givens[cell], alone, partners, together))
        return tuple(found)


def _recorded(change: Loosening) -> RuleChange:
    return RuleChange(*([rule.to_json() for rule in rules] for rules in change))
