"""The variants that can be ordered by name, and the rules that each stands for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from math import isqrt

from rizume.errors import OrderError
from rizume.sudoku.generator.seeded_random import SeededRandom
from rizume.sudoku.rules.anti_knight import AntiKnight
from rizume.sudoku.rules.anti_ratio import AntiRatio
from rizume.sudoku.rules.anti_xv import AntiXV
from rizume.sudoku.rules.arrow import Arrow
from rizume.sudoku.rules.black_dot import BlackDot
from rizume.sudoku.rules.distinct import ExtraRegion
from rizume.sudoku.rules.even import Even
from rizume.sudoku.rules.greater import Greater
from rizume.sudoku.rules.layout import Cell, Grids, Layout
from rizume.sudoku.rules.non_consecutive import NonConsecutive
from rizume.sudoku.rules.odd import Odd
from rizume.sudoku.rules.places import pairs_apart
from rizume.sudoku.rules.rule import Rule
from rizume.sudoku.rules.thermometer import Thermometer
from rizume.sudoku.rules.white_dot import WhiteDot
from rizume.sudoku.rules.xv import XV
from rizume.wording import say

KILLER = "killer"
_SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)
_CORNERS = (1, 1), (1, -1), (-1, 1), (-1, -1)
_MARKED_SHARE = 0.45
_LINED_SHARE = 0.4
_SIGNS_IN_SPARSE = 0.6


@dataclass
class Filled:
    """A solution for clues to fit, and the room that earlier clues have left in it."""

    layout: Layout
    digits: dict[Cell, int]
    orbits: Sequence[Sequence[int]]
    random: SeededRandom
    is_sparse: bool
    """Whether to leave out some signs and dots, as puzzles that have them all were too easy."""
    used_cells: set[Cell] = field(default_factory=set)
    used_edges: set[tuple[Cell, Cell]] = field(default_factory=set)
    used_corners: set[tuple[int, int]] = field(default_factory=set)

    def neighbours(self) -> list[tuple[Cell, Cell]]:
        return sorted(pairs_apart(self.layout, _SIDES[:2]))

    def take(
        self, marks: Sequence[Greater | WhiteDot | BlackDot | XV], closing: Sequence[Rule] = ()
    ) -> list[Rule]:
        """Those whose edges are free. `closing` says that all are shown, and comes only if that is true."""
        taken: list[Rule] = []
        for mark in marks:
            edge = min(mark.cells), max(mark.cells)
            if edge not in self.used_edges and not (
                self.is_sparse and self.random.fraction() > _SIGNS_IN_SPARSE
            ):
                self.used_edges.add(edge)
                taken.append(mark)
        return [*taken, *closing] if len(taken) == len(marks) and not self.is_sparse else taken


def _windows(size: int, grids: Grids) -> Iterator[Rule]:
    if (side := isqrt(size)) ** 2 != size:
        raise OrderError(say("windoku needs a grid whose boxes are square"))
    starts, steps = range(1, size - side, side + 1), list(product(range(side), repeat=2))
    for (top, left), down, right in product(grids, starts, starts):
        yield ExtraRegion(tuple(Cell(top + down + row, left + right + column) for row, column in steps))


def _parities(filled: Filled) -> Iterator[Rule]:
    cells = filled.layout.cells
    chosen = (
        cells[at] for orbit in filled.orbits if filled.random.fraction() < _MARKED_SHARE for at in orbit
    )
    marked = sorted(set(chosen) - filled.used_cells)
    for kind, rest in (Odd, 1), (Even, 0):
        if own := tuple(cell for cell in marked if filled.digits[cell] % 2 == rest):
            yield kind(own)


def _signs(filled: Filled) -> list[Rule]:
    blocks, index, digits = filled.layout.blocks, filled.layout.index, filled.digits
    pairs = (pair for pair in filled.neighbours() if blocks[index[pair[0]]] == blocks[index[pair[1]]])
    return filled.take([Greater(pair if digits[pair[0]] > digits[pair[1]] else pair[::-1]) for pair in pairs])


def _dots(filled: Filled) -> list[Rule]:
    dots: list[WhiteDot | BlackDot] = []
    for pair in filled.neighbours():
        low, high = sorted(filled.digits[cell] for cell in pair)
        # 1 and 2 can have either.
        if kinds := [WhiteDot(pair)] * (high == low + 1) + [BlackDot(pair)] * (high == 2 * low):
            dots.append(filled.random.choice(kinds))
    return filled.take(dots, [NonConsecutive(), AntiRatio()])


def _letters(filled: Filled) -> list[Rule]:
    sums = ((pair, sum(filled.digits[cell] for cell in pair)) for pair in filled.neighbours())
    return filled.take([XV(pair, total) for pair, total in sums if total in (5, 10)], [AntiXV()])


def _corner(cell: Cell, other: Cell) -> tuple[int, int]:
    return min(cell.row, other.row), min(cell.column, other.column)


def _paths(
    filled: Filled, path: list[Cell], most: int, may_go: Callable[[list[int]], bool]
) -> Iterator[list[Cell]]:
    """Lines that begin so. They cross nothing, and never come back to touch themselves at a side."""
    yield path
    if len(path) == most:
        return
    last = path[-1]
    for down, right in (*filled.random.shuffled(_SIDES), *filled.random.shuffled(_CORNERS)):
        cell = Cell(last.row + down, last.column + right)
        if (
            cell in filled.digits
            and cell not in filled.used_cells
            and all(abs(cell.row - row) + abs(cell.column - column) > 1 for row, column in path[:-1])
            and not (down and right and _corner(last, cell) in filled.used_corners)
            and not _crosses_itself(path, cell)
            and may_go([filled.digits[one] for one in (*path, cell)])
        ):
            yield from _paths(filled, [*path, cell], most, may_go)


def _slanted(path: Sequence[Cell]) -> list[tuple[int, int]]:
    """The corners that it passes through."""
    steps = pairwise(path)
    return [
        _corner(one, other) for one, other in steps if one.row != other.row and one.column != other.column
    ]


def _crosses_itself(path: list[Cell], cell: Cell) -> bool:
    return bool(set(_slanted([path[-1], cell])) & set(_slanted(path)))


def _lines(
    filled: Filled,
    lengths: Sequence[int],
    may_go: Callable[[list[int]], bool],
    may_end: Callable[[list[int]], bool],
) -> Iterator[tuple[Cell, ...]]:
    goal = len(filled.used_cells) + _LINED_SHARE * (len(filled.digits) - len(filled.used_cells))
    for start in filled.random.shuffled(filled.layout.cells) * 2:
        if start in filled.used_cells or len(filled.used_cells) >= goal:
            continue
        length = filled.random.choice(lengths)
        for path in _paths(filled, [start], length, may_go):
            if len(path) == length and may_end([filled.digits[cell] for cell in path]):
                filled.used_cells.update(path)
                filled.used_corners.update(_slanted(path))
                yield tuple(path)
                break


def _thermometers(filled: Filled) -> Iterable[Rule]:
    lengths = [length for length in (3, 4, 4, 5, 5, 6) if length < filled.layout.size]
    return map(Thermometer, _lines(filled, lengths, lambda digits: digits[-1] > digits[-2], lambda _: True))


def _arrows(filled: Filled) -> Iterable[Rule]:
    def rest(digits: list[int]) -> int:
        return digits[0] - sum(digits[1:])

    return map(Arrow, _lines(filled, (3, 3, 4, 4), lambda one: rest(one) >= 0, lambda one: rest(one) == 0))


FIXED: dict[str, Callable[[int, Grids], Iterable[Rule]]] = {
    "windoku": _windows,
    "non-consecutive": lambda size, grids: [NonConsecutive()],
    "anti-knight": lambda size, grids: [AntiKnight()],
}
"""The rules that a solution is found for."""
FITTED: dict[str, Callable[[Filled], Iterable[Rule]]] = {
    "arrow": _arrows,
    "thermometer": _thermometers,
    "odd-even": _parities,
    "kropki": _dots,
    "xv": _letters,
    "greater-than": _signs,
}
"""The rules that are made to fit a solution, those that need most room first. Cages come last."""
NAMES = (KILLER, *FIXED, *FITTED)
MADE_BY = {name: name for name in ("non-consecutive", "anti-knight", "arrow", "thermometer", "xv")} | {
    "cage": KILLER,
    "distinct": "windoku",
    "odd": "odd-even",
    "even": "odd-even",
    "white-dot": "kropki",
    "black-dot": "kropki",
    "anti-ratio": "kropki",
    "anti-xv": "xv",
    "greater": "greater-than",
}
"""For the name of a rule, the variant that has it."""
