"""Making a puzzle whose rules are drawn to fit a solution: cages, lines and marks."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rizume import _core
from rizume.core.order import Attempt
from rizume.sudoku.generator.cages import Cutter, Miss
from rizume.sudoku.generator.recipes import FITTED, KILLER, Filled
from rizume.sudoku.generator.seeded_random import SeededRandom
from rizume.sudoku.model.engines import native, native_constraints, native_houses
from rizume.sudoku.model.geometry import Geometry, House, with_rules
from rizume.sudoku.model.symmetry import images, orbits
from rizume.sudoku.rules.marked_cells import MarkedCells
from rizume.sudoku.rules.rule import Rule

_CUTS_PER_CELL = 1
_GUESSES_PER_CELL = 20
_AMBIGUOUS = 1000
"""Further than any unique puzzle is from its order."""
_RETRIES_WITH_EVERY_SIGN = 3
_HARD = 8
"""From this level on, few puzzles can show every sign."""


class Fitter:
    """One attempt. `plain` has the rules that the solution is found for."""

    def __init__(self, plain: Geometry, symmetry: str, seed: int, attempt: Attempt) -> None:
        self._plain, self._symmetry, self._attempt = plain, symmetry, attempt
        self._random = SeededRandom(seed, attempt.number, attempt.retry)
        self._shuffler = _core.Shuffler(seed, (attempt.retry << 40 | attempt.number) ^ 1 << 62)

    def solution(self) -> bytes | None:
        _, _, found = self._solve(self._plain, 1, self._shuffler)
        return found[0] if found else None

    def marked(self, names: Sequence[str], solution: bytes, level: int) -> Geometry:
        """With the lines and marks that these names stand for."""
        layout = self._plain.layout
        filled = Filled(
            layout,
            dict(zip(layout.cells, solution, strict=True)),
            orbits(self._symmetry, layout.size, layout.grids),
            self._random,
            self._attempt.retry >= (1 if level >= _HARD else _RETRIES_WITH_EVERY_SIGN),
        )
        return _adding(
            self._plain, [rule for name in names if name != KILLER for rule in FITTED[name](filled)]
        )

    def caged(
        self, geometry: Geometry, solution: bytes, order: _core.Order | None, level: int
    ) -> tuple[Geometry, bool]:
        """With cages, and whether it then meets the order without a given. With no order, any will do."""
        layout, deadline = geometry.layout, self._attempt.deadline
        cutter = Cutter(
            layout, solution, images(self._symmetry, layout.size, layout.grids), level, self._random
        )

        def judge(cages: Iterable[Rule]) -> Miss:
            caged = _adding(geometry, cages)
            count, gave_up, found = self._solve(caged, 2)
            if count > 1 or gave_up or not order:
                cells = [at for at, digit in enumerate(solution) if any(one[at] != digit for one in found)]
                return Miss(_AMBIGUOUS, True, cells)
            return Miss(*order.miss(native(caged), bytes(len(solution)), deadline.limits()))

        cages, miss = cutter.search(judge, _CUTS_PER_CELL * len(solution) if order else 0)
        return _adding(geometry, cages), not miss.distance

    def _solve(
        self, geometry: Geometry, limit: int, shuffler: _core.Shuffler | None = None
    ) -> tuple[int, bool, list[bytes]]:
        houses, count = (
            native_houses(geometry.layout, tuple(geometry._constraints[House])),
            len(geometry.blocks),
        )
        limits, guesses = self._attempt.deadline.limits(), _GUESSES_PER_CELL * count
        return houses.solve(native_constraints(geometry), bytes(count), (), limit, limits, guesses, shuffler)


def _adding(geometry: Geometry, rules: Iterable[Rule]) -> Geometry:
    return with_rules(geometry.size, (*geometry.rules, *rules), geometry.grids)


def without_covered_marks(geometry: Geometry, givens: bytes) -> Geometry:
    """A circle or a square under a given would say nothing."""
    rules: list[Rule] = []
    for rule in geometry.rules:
        if not isinstance(rule, MarkedCells):
            rules.append(rule)
        elif cells := tuple(cell for cell in rule.cells if not givens[geometry.index(cell)]):
            rules.append(replace(rule, cells=cells))
    return (
        geometry
        if tuple(rules) == geometry.rules
        else with_rules(geometry.size, tuple(rules), geometry.grids)
    )
