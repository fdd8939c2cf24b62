"""Making a puzzle harder when its givens cannot: joining cages, and dropping marks and lines."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from itertools import chain, combinations
from typing import NamedTuple

from rizume.sudoku.adjuster.judge import Goal, Judge, Miss
from rizume.sudoku.generator.seeded_random import SeededRandom
from rizume.sudoku.model.geometry import Geometry, added_rules, with_rules
from rizume.sudoku.rules.cage import Cage
from rizume.sudoku.rules.rule import HouseRule, Rule

_MOST_TRIED = 24
"""For each change, once one has been found that keeps the puzzle unique."""


class Loosening(NamedTuple):
    """Two cages that became one, or a mark or a line that went."""

    before: tuple[Rule, ...]
    after: tuple[Rule, ...]


class Loosener:
    def __init__(
        self, geometry: Geometry, solution: bytes, kept: Collection[int], images: Sequence[Sequence[int]]
    ) -> None:
        """`images` say where each move of the symmetry to be kept takes each cell."""
        self._geometry, self._solution, self._kept, self._images = geometry, solution, set(kept), images

    def loosened(self, givens: bytes, goal: Goal, random: SeededRandom) -> tuple[Geometry, list[Loosening]]:
        """Takes the change that comes nearest, until the puzzle is hard enough or no change is left."""
        geometry, taken = self._geometry, list[list[Loosening]]()
        while best := self._best_group(geometry, givens, goal, random):
            miss, group = best
            geometry, taken = _changed(geometry, group), [*taken, group]
            if not miss.distance:
                return self._pruned(taken, givens, goal)
            if miss.too_hard:
                break
        return geometry, list(chain(*taken))

    def _best_group(
        self, geometry: Geometry, givens: bytes, goal: Goal, random: SeededRandom
    ) -> tuple[Miss, list[Loosening]] | None:
        """One that makes the puzzle too hard comes last, since givens must then be added."""
        found = []
        for tried, group in enumerate(random.shuffled(self._groups(geometry))):
            if miss := self._miss(_changed(geometry, group), givens, goal):
                if not miss.distance:
                    return miss, group
                found.append((miss, group))
            if tried >= _MOST_TRIED and any(not miss.too_hard for miss, _ in found):
                break
        return min(found, key=lambda one: (one[0].too_hard, one[0].distance), default=None)

    def _miss(self, geometry: Geometry, givens: bytes, goal: Goal) -> Miss | None:
        judge = Judge(geometry, goal)
        return judge.miss(givens) if judge.solve(givens) == (1, [self._solution]) else None

    def _pruned(
        self, taken: list[list[Loosening]], givens: bytes, goal: Goal
    ) -> tuple[Geometry, list[Loosening]]:
        """Without the groups that turn out not to be needed."""
        for group in taken[-2::-1]:
            rest = [other for other in taken if other is not group]
            joined_again = {rule for one in group for rule in one.after} & {
                rule for one in chain(*rest) for rule in one.before
            }
            miss = None if joined_again else self._miss(reduce(_changed, rest, self._geometry), givens, goal)
            if miss and not miss.distance:
                taken = rest
        return reduce(_changed, taken, self._geometry), list(chain(*taken))

    def _groups(self, geometry: Geometry) -> Iterator[list[Loosening]]:
        """Changes that the symmetry makes together."""
        single = dict(self._changes(geometry))
        done: set[frozenset[int]] = set()
        for cells in single:
            images = list(dict.fromkeys(frozenset(image[cell] for cell in cells) for image in self._images))
            if cells not in done and all(one in single for one in images):
                done.update(images)
                old = [rule for one in images for rule in single[one].before]
                if len(set(old)) == len(old):
                    yield [single[one] for one in images]

    def _changes(self, geometry: Geometry) -> Iterator[tuple[frozenset[int], Loosening]]:
        rules, cages = added_rules(geometry), []
        for rule in rules:
            cells = frozenset(geometry.layout.indices(getattr(rule, "cells", ())))
            if not cells or cells & self._kept or isinstance(rule, HouseRule):
                continue
            if isinstance(rule, Cage) and rule.sum:
                cages.append((rule, cells))
            # The last rule of a kind stays, or the puzzle would become another variant.
            elif len(rules) > len(self._images):
                yield cells, Loosening((rule,), ())
        for (one, own), (other, others) in combinations(cages, 2):
            digits = [self._solution[cell] for cell in (*own, *others)]
            if len(set(digits)) == len(digits) and _touch(one, other):
                joined = Cage(tuple(sorted(one.cells + other.cells)), sum(digits))
                yield own | others, Loosening((one, other), (joined,))


def _touch(one: Cage, other: Cage) -> bool:
    return any(abs(a.row - b.row) + abs(a.column - b.column) == 1 for a in one.cells for b in other.cells)


def _changed(geometry: Geometry, changes: Sequence[Loosening]) -> Geometry:
    """What is new takes the place of the first rule that it replaces."""
    new = {rule: () if at else one.after for one in changes for at, rule in enumerate(one.before)}
    rules = tuple(rule for old in geometry.rules for rule in new.get(old, (old,)))
    return with_rules(geometry.size, rules, geometry.grids)
