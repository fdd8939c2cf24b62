"""The changes that a puzzle's symmetry, its pattern and its kept cells allow."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import product
from operator import ne

from rizume.sudoku.adjuster.judge import Judge, copied, with_clues, without
from rizume.sudoku.generator.patterns import ANY_CLUE
from rizume.sudoku.generator.seeded_random import SeededRandom
from rizume.sudoku.model.grid import Grid, allowed, to_digits

Cells = tuple[int, ...]


class Moves:
    """Clues come and go an orbit of the symmetry at a time. A clue's digit may change by itself."""

    def __init__(
        self,
        grid: Grid,
        orbits: Sequence[Cells],
        kept: Collection[int],
        pattern: bytes | None,
        random: SeededRandom,
    ) -> None:
        self.original, self._geometry, self._pattern = grid.givens, grid.geometry, pattern
        self.orbits = random.shuffled(orbits)
        pins = [(cell, digit) for cell, digit in enumerate(pattern or b"") if digit != ANY_CLUE]
        self.start = with_clues(grid.givens, pins)
        """With the blanks and the digits that the pattern demands."""
        self.fixed = {*kept, *(cell for cell, _ in pins)}
        self.free = [orbit for orbit in self.orbits if not pattern and self.fixed.isdisjoint(orbit)]
        self._loose_cells = [cell for orbit in self.orbits for cell in orbit if cell not in self.fixed]

    @cached_property
    def _peers(self) -> list[set[int]]:
        """Each cell is among its own."""
        peers: list[set[int]] = [set() for _ in self.original]
        for house in self._geometry.houses:
            for cell in house.cells:
                peers[cell].update(house.cells)
        return peers

    def cost(self, givens: bytes) -> int:
        return sum(map(ne, givens, self.original))

    def conformed(self, givens: bytes, solution: bytes) -> bytes:
        """With each orbit filled or emptied, whichever changes less."""
        for orbit in self.orbits:
            kept = [cell for cell in orbit if cell in self.fixed]
            if self._pattern or kept:
                fills = (self._pattern or givens)[(kept or orbit)[0]] > 0
            else:
                fills = 2 * sum(givens[cell] > 0 for cell in orbit) >= len(orbit)
            givens = copied(givens, orbit, solution) if fills else without(givens, orbit)
        return givens

    def conforms(self, givens: bytes) -> bool:
        return givens == self.start and self.conformed(givens, bytes(one or 1 for one in givens)) == givens

    def removals(self, givens: bytes) -> Iterator[bytes]:
        return (without(givens, orbit) for orbit in self.free if givens[orbit[0]])

    def gaps(self, givens: bytes) -> list[Cells]:
        return [orbit for orbit in self.free if not givens[orbit[0]]]

    def replacements(self, givens: bytes) -> Iterator[bytes]:
        """With another digit for one clue, which no clue in its houses has."""
        for cell in self._loose_cells:
            if givens[cell]:
                taken = set(map(givens.__getitem__, self._peers[cell]))
                for digit in range(1, self._geometry.size + 1):
                    if digit not in taken:
                        yield with_clues(givens, [(cell, digit)])

    def undoings(self, givens: bytes) -> Iterator[bytes]:
        """With one change taken back: a digit, or a whole orbit."""
        original = self.original
        for cell in self._loose_cells:
            if 0 != givens[cell] != original[cell] != 0:
                yield copied(givens, [cell], original)
        for orbit in self.free:
            was_whole = len({original[cell] > 0 for cell in orbit}) == 1
            if was_whole and any(givens[cell] != original[cell] for cell in orbit):
                yield copied(givens, orbit, original)

    def toward(self, solution: bytes, cost: int, adds_first: bool) -> Iterator[bytes]:
        """Every puzzle with just so many changes, whose new clues are those of the solution."""
        clues = [orbit for orbit in self.free if self.original[orbit[0]]]
        gaps = self.gaps(self.original)
        for lost in range(cost + 1) if adds_first else range(cost, -1, -1):
            if next(_subsets(gaps, cost - lost), None) is None:
                continue
            for removed in _subsets(clues, lost):
                rest = without(self.original, removed)
                yield from (copied(rest, added, solution) for added in _subsets(gaps, cost - lost))

    def every(self, cost: int, judge: Judge) -> Iterator[bytes]:
        """Every puzzle with just so many changes, but for some that plainly have no solution."""
        original, gaps = self.original, self.gaps(self.original)
        clues = [orbit for orbit in self.free if original[orbit[0]]]
        cells: list[Cells] = [(cell,) for cell in self._loose_cells if original[cell]]
        for new in range(cost, -1, -1):
            if next(_subsets(gaps, new), None) is None:
                continue
            for swapped in range(cost - new, -1, -1):
                for removed in _subsets(clues, cost - new - swapped):
                    for replaced in _subsets([one for one in cells if one[0] not in removed], swapped):
                        rest = without(original, removed + replaced)
                        if digits := self._digits(rest, judge):
                            for added in _subsets(gaps, new):
                                filled = replaced + added
                                choices = ([d for d in digits[at] if d != original[at]] for at in filled)
                                for chosen in product(*choices):
                                    yield with_clues(rest, zip(filled, chosen, strict=True))
                        # Yield even when there is nothing to try, so that the caller can stop.
                        yield original

    def _digits(self, givens: bytes, judge: Judge) -> Sequence[Sequence[int]]:
        """For each empty cell, all that a solution may have there. Nothing if there is no solution."""
        total, found = judge.solve(givens)
        judge.goal.work += len(givens) // 2
        if total > 1:
            return list(map(to_digits, allowed(self._geometry, givens)))
        return [[digit] for digit in found[0]] if total else ()


def _subsets(groups: Sequence[Cells], size: int) -> Iterator[Cells]:
    """The cells of each choice of groups that has just so many."""
    if not size:
        yield ()
        return
    for at, group in enumerate(groups):
        if len(group) <= size:
            for rest in _subsets(groups[at + 1 :], size - len(group)) if len(group) < size else [()]:
                yield group + rest
