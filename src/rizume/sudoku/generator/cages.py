"""Cutting a solution into killer cages, and cutting parts of it anew until the puzzle meets its order."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rizume.sudoku.generator.seeded_random import SeededRandom
from rizume.sudoku.rules.cage import Cage
from rizume.sudoku.rules.layout import Layout
from rizume.sudoku.rules.places import beside

_LARGEST = 6
_SIZES = {
    1: (0, 0, 85, 15),
    4: (0, 0, 76, 19, 5),
    6: (0, 0, 66, 22, 9, 3),
    9: (0, 0, 55, 26, 13, 6),
    11: (0, 0, 35, 35, 20, 10),
}
"""From each level on, how often a cage is to have 0, 1, 2 and more cells. Leftover cells come on top."""
_ALLOWED_WORSENING = 3


class Miss(NamedTuple):
    """How far a puzzle is from its order."""

    distance: int
    is_too_hard: bool
    cells: Sequence[int]
    """Where it is too hard, if that is known."""


class _Piece(NamedTuple):
    cells: tuple[int, ...]
    digits: int


_Cut = list[_Piece]
"""The piece that each cell belongs to."""


class Cutter:
    """A join of two cells is repeated in each of their images, so cages are connected and symmetric."""

    def __init__(
        self,
        layout: Layout,
        solution: bytes,
        images: Sequence[Sequence[int]],
        level: int,
        random: SeededRandom,
    ) -> None:
        self._layout, self._solution, self._images, self._random = layout, solution, images, random
        self._beside = [layout.indices(beside(cell, layout)) for cell in layout.cells]
        self._alone = [_Piece((cell,), 1 << digit) for cell, digit in enumerate(solution)]
        self._sizes = _SIZES[max(start for start in _SIZES if start <= level)]
        self._largest = min(_LARGEST, layout.size - 1)

    def search(self, judge: Callable[[list[Cage]], Miss], moves: int) -> tuple[list[Cage], Miss]:
        """The nearest that it came."""
        cut = self._filled(list(self._alone), range(len(self._alone)))
        miss = judge(self._cages(cut))
        for _ in range(moves):
            if not miss.distance:
                break
            if (changed := self._changed(cut, miss)) != cut:
                found = judge(self._cages(changed))
                if found.distance <= miss.distance + _ALLOWED_WORSENING * (self._random.fraction() < 0.2):
                    cut, miss = changed, found
        return self._cages(cut), miss

    def _cages(self, cut: _Cut) -> list[Cage]:
        cells, digits = self._layout.cells, self._solution
        return [
            Cage(tuple([cells[at] for at in own]), sum([digits[at] for at in own]))
            for first, (own, _) in enumerate(cut)
            if own[0] == first
        ]

    def _changed(self, cut: _Cut, miss: Miss) -> _Cut:
        """Cuts a cage and two of its neighbours anew. If the puzzle is too easy, it may join two instead."""
        random, cell = self._random, self._random.choice(miss.cells or range(len(cut)))
        around = random.shuffled(other for own in cut[cell].cells for other in self._beside[own])
        if not miss.is_too_hard and random.fraction() < 0.25:
            return next(filter(None, (self._joined(cut, cell, other, 5) for other in around)), cut)
        pieces = list(dict.fromkeys(cut[one] for one in (cell, *around)))[: 3 if miss.is_too_hard else 4]
        freed = sorted({image[one] for piece in pieces for one in piece.cells for image in self._images})
        changed = list(cut)
        for one in freed:
            changed[one] = self._alone[one]
        return self._filled(changed, freed)

    def _filled(self, cut: _Cut, cells: Iterable[int]) -> _Cut:
        """Puts these cells into cages, beginning each time with one that is hemmed in."""
        random, alone = self._random, self._alone

        def free_beside(cell: int) -> list[int]:
            return [other for other in self._beside[cell] if cut[other] is alone[other]]

        waiting = random.shuffled(cells)
        while waiting := [cell for cell in waiting if cut[cell] is alone[cell]]:
            cell = min(waiting[:40], key=lambda one: len(free_beside(one)))
            waiting.remove(cell)
            size = min(random.weighted(self._sizes), self._largest)
            while len(cut[cell].cells) < size:
                pairs = random.shuffled((own, other) for own in cut[cell].cells for other in free_beside(own))
                if not (
                    grown := next(filter(None, (self._joined(cut, *pair, size + 1) for pair in pairs)), None)
                ):
                    break
                cut = grown
            if cut[cell] is alone[cell]:
                others = sorted(random.shuffled(self._beside[cell]), key=lambda one: len(cut[one].cells))
                joined = (self._joined(cut, cell, other, self._largest) for other in others)
                cut = next(filter(None, joined), cut)
        return cut

    def _joined(self, cut: _Cut, cell: int, other: int, most: int) -> _Cut | None:
        """None if nothing changes, or a cage would hold a digit twice or have more than `most` cells."""
        if cut[cell] is cut[other]:
            return None
        cut = list(cut)
        for image in self._images:
            one, two = cut[image[cell]], cut[image[other]]
            if one is two:
                continue
            if one.digits & two.digits or len(one.cells) + len(two.cells) > min(most, self._largest):
                return None
            piece = _Piece(tuple(sorted(one.cells + two.cells)), one.digits | two.digits)
            for own in piece.cells:
                cut[own] = piece
        return cut
