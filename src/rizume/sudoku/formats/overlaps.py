"""Finding overlapping grids in rows of cells, whatever those came in.

A layout shows in its outline, if gaps and blanks are written differently. Otherwise it is the known layout
that has a cell for every clue.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rizume.errors import ParseError
from rizume.sudoku.formats.cells import BLANKS
from rizume.sudoku.formats.record import Record, bad_record
from rizume.sudoku.formats.variant import Variant
from rizume.sudoku.model.grid import Grid
from rizume.sudoku.model.houses import basic_houses
from rizume.sudoku.model.layout_names import layout_name
from rizume.sudoku.rules.layout import (
    LAYOUTS,
    MOST_LINES,
    Cell,
    Grids,
    Layout,
    boxes,
    cells_of,
    layout_of,
    named_grids,
)
from rizume.wording import say

FILLERS = BLANKS + "#~=@"
"""What may stand in a gap."""
Rows = Sequence[tuple[int, Sequence[str]]]
"""Each row's line and cells. An empty cell is "", and a row may end early."""
MOST_EMPTY = 2
"""Lines without a clue at an edge, where blanks are not written."""

_DIGITS = {str(digit): digit for digit in range(1, 10)}
_WRITTEN = frozenset(["", *BLANKS, *_DIGITS])
_BOX = tuple(product(range(3), repeat=2))


class Reading(NamedTuple):
    """One way to take some cells as a puzzle."""

    layout: Layout
    givens: bytes
    repeats: int
    """How many clues repeat a digit in a house. A wrong reading has many."""
    stray: tuple[Cell, str] | None = None
    """The first cell that holds neither a digit nor a blank."""

    @staticmethod
    def of(layout: Layout, cells: Sequence[str], variant: Variant) -> "Reading":
        givens = bytes(_DIGITS.get(cell, 0) for cell in cells)
        # The blocks may be regions of any shape.
        houses = [one for one in basic_houses(layout) if one.kind != "block" or not variant.rules]
        clues = [list(filter(None, map(givens.__getitem__, house.cells))) for house in houses]
        strays = (pair for pair in zip(layout.cells, cells, strict=True) if pair[1] not in _WRITTEN)
        return Reading(layout, givens, sum(len(own) - len(set(own)) for own in clues), next(strays, None))

    @property
    def clues(self) -> list[Cell]:
        return [cell for cell, digit in zip(self.layout.cells, self.givens, strict=True) if digit]

    @property
    def is_likely(self) -> bool:
        """Whether its clues alone speak for it, and could not be separate grids or one of another size."""
        clues, grids = self.clues, self.layout.grids
        if len(set(self.givens) - {0}) < 7 or len(clues) < max(8 * len(grids), 12 * self.repeats):
            return False
        if min(max(lines) - min(lines) + 1 for lines in zip(*clues, strict=True)) <= 10:
            return False
        # Four grids three cells apart would be a samurai with no clue between them.
        return all(len(own) <= 9 or not own.isdisjoint(clues) for own in _unshared_cells(grids))


@lru_cache(maxsize=32)
def _unshared_cells(grids: Grids) -> list[set[Cell]]:
    others = (tuple(other for other in grids if other != grid) for grid in grids)
    return [set(cells_of(9, grids)).difference(cells_of(9, rest)) for rest in others]


def plain_layout(grids: Grids) -> Layout:
    return layout_of(9, grids, boxes(9, 3, grids))


@lru_cache(maxsize=16)
def layouts_for(grids: Grids | None) -> tuple[Layout, ...]:
    """The one that is stated, or else the named ones and their mirror images."""
    if grids:
        return (plain_layout(grids),)
    named = list(map(named_grids, LAYOUTS))
    mirrored = [tuple(sorted(Cell(r, max(c for _, c in one) + 1 - c) for r, c in one)) for one in named]
    return tuple(map(plain_layout, dict.fromkeys(named + mirrored)))


@lru_cache(maxsize=32)
def row_widths(grids: Grids) -> tuple[int, ...]:
    counts = Counter(cell.row for cell in plain_layout(grids).cells)
    return tuple(counts[row] for row in range(1, max(counts) + 1))


def read_aligned(
    rows: Rows, variant: Variant, slack: int = 0, room: int = 0
) -> tuple[int, list[Record]] | None:
    """The puzzles that lie side by side from the first row on, and how many rows they take.

    `slack` is how many empty lines a puzzle may have at an edge, where empty cells are blanks. `room` is
    how many empty rows lie above the first.
    """
    table = {
        (r, c): cell for r, (_, row) in enumerate(rows[:MOST_LINES]) for c, cell in enumerate(row) if cell
    }
    if variant.size not in (None, 9) or not table:
        return None
    used = {row for row, _ in table}

    def chosen(layouts: Iterable[Layout]) -> tuple[int, list[Record]] | None:
        ways = [
            (height, band)
            for layout, above in product(layouts, range(min(slack, room) + 1))
            if (height := layout.height - above) <= len(rows) and not (above and height in used)
            for band in _bands(table, layout, -above, variant, slack)
        ]
        return _chosen(ways, rows[0][0], variant)

    return chosen(layouts_for(variant.grids)) or (None if variant.grids else chosen(_outlined(table)))


def read_packed(rows: Rows, variant: Variant) -> tuple[int, list[Record]] | None:
    """As `read_aligned`, for rows that leave their gaps out. A solution may follow on the same rows."""
    ways = []
    for layout, count in product(layouts_for(variant.grids) if variant.size in (None, 9) else (), (1, 2)):
        widths, own = row_widths(layout.grids), [cells for _, cells in rows[: layout.height]]
        if list(map(len, own)) != [count * width for width in widths]:
            continue
        parts = [
            [
                cell
                for row, width in zip(own, widths, strict=True)
                for cell in row[n * width : (n + 1) * width]
            ]
            for n in range(count)
        ]
        band = [Reading.of(layout, cells, variant) for cells in parts]
        if variant.grids or all(one.is_likely for one in band):
            ways.append((layout.height, band))
    return _chosen(ways, rows[0][0], variant)


def chosen_grid(readings: Sequence[Reading], variant: Variant) -> Grid | None:
    """The best reading of one puzzle. Raises ParseError if two are as good."""
    found = _chosen([(0, [one]) for one in readings], 0, variant)
    if found and (error := found[1][0].error):
        raise ParseError(error.cause)
    return found[1][0].grid if found else None


def _chosen(
    ways: list[tuple[int, list[Reading]]], line: int, variant: Variant
) -> tuple[int, list[Record]] | None:
    """A large layout may begin with a smaller one, so size counts first."""

    def rank(way: tuple[int, list[Reading]]) -> tuple[int, int]:
        return -len(way[1][0].givens), sum(one.repeats for one in way[1])

    if not ways:
        return None
    (height, band), *rivals = [way for way in ways if rank(way) == min(map(rank, ways))]
    if rivals:
        first, second = (layout_name(one[0].layout.grids) for one in (band, rivals[0][1]))
        if first == second:
            cause = say("it is unclear where the overlapping grids begin; mark their blank cells with 0")
        else:
            cause = say(
                "the grids may lie in two ways; settle it with --layout {first} or --layout {second}",
                first=first,
                second=second,
            )
        return height, [bad_record(line, cause)]
    if stray := next((one.stray for one in band if one.stray), None):
        cause = say(
            "{cell} is {text}, which is neither a digit nor a blank", cell=stray[0], text=repr(stray[1])
        )
        return height, [bad_record(line, cause)]
    try:
        geometry = variant.overlapping(band[0].layout.grids)
    except ParseError as error:
        return height, [bad_record(line, error.cause)]
    puzzles = [one for one in band if not any(_solves(one.givens, other.givens) for other in band)]
    return height, [Record(line, Grid(one.givens, geometry=geometry)) for one in puzzles]


def no_fit(variant: Variant) -> str:
    if variant.grids:
        return say("the cells do not fit the layout {layout}", layout=layout_name(variant.grids))
    return say(
        "looks like overlapping grids, but its cells fit no known layout; mend it, or state one with --layout"
    )


def _solves(full: bytes, puzzle: bytes) -> bool:
    return (
        0 not in full
        and 0 in puzzle
        and all(clue in (0, digit) for digit, clue in zip(full, puzzle, strict=True))
    )


_Table = dict[tuple[int, int], str]
"""The cells that are not empty, by row and column from 0."""


def _bands(table: _Table, layout: Layout, top: int, variant: Variant, slack: int) -> list[list[Reading]]:
    """Puzzles of this layout that take up all that lies in their rows. Two ways if their place is unclear."""
    columns = sorted({column for row, column in table if row < top + layout.height})
    best, rival = [], []
    while columns:
        earlier = range(columns[0] - slack, columns[0])
        lefts = [columns[0], *(left for left in earlier if left + layout.width not in columns)]
        found = [(one, left) for left in lefts if (one := reading_at(table, layout, top, left, variant))]
        if not found:
            return []
        (first, left), *others = sorted(found, key=lambda pair: pair[0].repeats)
        best.append(first)
        rival.append(others[0][0] if others and others[0][0].repeats == first.repeats else first)
        columns = [column for column in columns if column >= left + layout.width]
    return [] if not best else [best] if rival == best else [best, rival]


def reading_at(table: _Table, layout: Layout, top: int, left: int, variant: Variant) -> Reading | None:
    fillers: set[str] = set()
    for row, column in product(range(0, layout.height, 3), range(0, layout.width, 3)):
        if (row + 1, column + 1) not in layout.index:
            gap = {table.get((top + row + down, left + column + right), "") for down, right in _BOX}
            if len(gap) > 1 or not gap.isdisjoint(_DIGITS):
                return None
            fillers |= gap
    cells = [table.get((top + row - 1, left + column - 1), "") for row, column in layout.cells]
    signs = set(cells).difference(_DIGITS)
    # Among blanks that are written out, an empty cell means that a row is too short.
    if ("" in signs and not signs.isdisjoint(BLANKS)) or sum(cell not in _WRITTEN for cell in cells) > 2:
        return None
    reading = Reading.of(layout, cells, variant)
    # A 12×12 has as many cells as a butterfly, and may have only a few digits above 9.
    if reading.stray and not (fillers or variant.grids):
        return None
    return reading if variant.grids or (fillers and signs.isdisjoint(fillers)) or reading.is_likely else None


def _outlined(table: _Table) -> Iterator[Layout]:
    """For each possible filler, the layout that the fewest rows outline. Another puzzle may follow it."""
    found = set()
    for filler in {"", *set(table.values()).intersection(FILLERS)}:
        first = min((c for (r, c), cell in table.items() if r == 0 and cell != filler), default=0)
        corners = [
            (r, c) for (r, c), cell in table.items() if r % 3 == (c - first) % 3 == 0 and cell != filler
        ]
        heights = range(12, max(corners, default=(0, 0))[0] + 4, 3)
        layouts = (_grids_over({corner for corner in corners if corner[0] < height}) for height in heights)
        found.add(next(filter(None, layouts), ()))
    return map(plain_layout, sorted(filter(None, found)))


def _grids_over(corners: set[tuple[int, int]]) -> Grids:
    """From the top left cell of each box. Empty unless just one set of joined grids has these boxes."""
    # A full rectangle is more likely a table of something else.
    if len(corners) == len({r for r, _ in corners}) * len({c for _, c in corners}):
        return ()
    spans = {(r, c): {(r + 3 * down, c + 3 * right) for down, right in _BOX} for r, c in corners}
    grids = {corner: span for corner, span in spans.items() if span <= corners}
    covers = Counter(box for span in grids.values() for box in span)
    if len(grids) < 2 or len(covers) < len(corners):
        return ()
    if not all(1 in map(covers.__getitem__, span) for span in grids.values()):
        return ()
    joined = set(next(iter(grids.values())))
    for _ in grids:
        joined.update(*(span for span in grids.values() if span & joined))
    if joined != corners:
        return ()
    top, left = map(min, zip(*grids, strict=True))
    return tuple(sorted(Cell(r - top + 1, c - left + 1) for r, c in grids))
