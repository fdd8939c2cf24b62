"""Finding tables of equal cells among a page's lines, however those were drawn.

stroke   a straight segment across or down, or a thin filled bar
run      strokes that continue one another
line     the runs that make one line of a table
"""

from bisect import bisect, bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from rizume.files.pdf import Box, Point, Shape, box_around

Place = tuple[int, int]
"""A row and a column, from 0."""

STRAIGHT = 0.35
_THICKEST = 5
_LARGEST_DOT = 1.4
_HAIRLINE = 0.15


class Stroke(NamedTuple):
    at: float
    """Its y if it runs across, and otherwise its x."""
    start: float
    end: float
    width: float
    ink: float


class _Run(NamedTuple):
    at: float
    start: float
    end: float
    strokes: list[Stroke]


class GridLine(NamedTuple):
    at: float
    reach: float
    """How far its strokes lie from `at`, at most."""
    strokes: list[Stroke]

    def weight(self, place: float) -> float:
        """How heavy it looks there: 0 if it is absent."""
        if not (here := [one for one in self.strokes if one.start <= place <= one.end]):
            return 0
        width = max(one.at + one.width / 2 for one in here) - min(one.at - one.width / 2 for one in here)
        return max(width, _HAIRLINE) * max(one.ink for one in here)


class Lattice(NamedTuple):
    across: list[GridLine]
    down: list[GridLine]
    cells: frozenset[Place]
    """Those with four sides. Overlapping grids have gaps."""

    @property
    def box(self) -> Box:
        return self.down[0].at, self.across[0].at, self.down[-1].at, self.across[-1].at

    @property
    def pitch(self) -> float:
        """The shorter side of a cell."""
        return min((lines[-1].at - lines[0].at) / (len(lines) - 1) for lines in (self.across, self.down))

    def centre(self, place: Place) -> Point:
        return _middle(self.down, place[1]), _middle(self.across, place[0])

    def place_at(self, x: float, y: float) -> Place | None:
        place = bisect(self.across, y, key=_at) - 1, bisect(self.down, x, key=_at) - 1
        return place if place in self.cells else None

    def weight_between(self, one: Place, other: Place) -> float:
        x, y = self.centre(one)
        return (
            self.down[max(one[1], other[1])].weight(y)
            if one[0] == other[0]
            else self.across[max(one[0], other[0])].weight(x)
        )


def _at(line: GridLine | _Run) -> float:
    return line.at


def _middle(lines: Sequence[GridLine], index: int) -> float:
    return (lines[index].at + lines[index + 1].at) / 2


def strokes_of(shape: Shape, with_edges: bool = False) -> Iterator[tuple[bool, Stroke]]:
    """Each with whether it runs across. `with_edges` counts the sides of a filled area too."""
    left, top, right, bottom = box_around(shape.points)
    thin, long = sorted((right - left, bottom - top))
    if shape.fill and long < _LARGEST_DOT:
        # A dot of a dotted line may belong to either way.
        x, y = (left + right) / 2, (top + bottom) / 2
        yield True, Stroke(y, x - _LARGEST_DOT, x + _LARGEST_DOT, thin, shape.fill)
        yield False, Stroke(x, y - _LARGEST_DOT, y + _LARGEST_DOT, thin, shape.fill)
    elif shape.fill and not shape.is_curved and thin <= min(_THICKEST, long / 2):
        is_across = right - left > bottom - top
        at, start, end = ((top + bottom) / 2, left, right) if is_across else ((left + right) / 2, top, bottom)
        yield is_across, Stroke(at, start, end, thin + shape.width * bool(shape.stroke), shape.fill)
    elif shape.stroke or (with_edges and shape.fill is not None):
        width, ink = (shape.width, shape.stroke) if shape.stroke else (0, 1)
        for (x, y), (to_x, to_y) in pairwise(shape.points):
            if abs(y - to_y) < STRAIGHT < abs(x - to_x):
                yield True, Stroke(y, min(x, to_x), max(x, to_x), width, ink)
            elif abs(x - to_x) < STRAIGHT < abs(y - to_y):
                yield False, Stroke(x, min(y, to_y), max(y, to_y), width, ink)


def lattices(shapes: Iterable[Shape], with_edges: bool) -> Iterator[Lattice]:
    """`with_edges` also finds cells that are drawn as separate tiles."""
    strokes = [found for shape in shapes for found in strokes_of(shape, with_edges)]
    gap = 5 if with_edges else 1.2
    across, down = (_runs([one for way, one in strokes if way == wanted], gap) for wanted in (True, False))
    for own_across, own_down in _joined(across, down, gap):
        if min(len(own_across), len(own_down)) > 4:
            yield from _tables(_grid_lines(own_across, with_edges), _grid_lines(own_down, with_edges))


def _collinear(strokes: Iterable[Stroke]) -> list[list[Stroke]]:
    found: list[list[Stroke]] = []
    for stroke in sorted(strokes):
        if found and stroke.at - found[-1][0].at <= 2 * STRAIGHT:
            found[-1].append(stroke)
        else:
            found.append([stroke])
    return found


def _runs(strokes: list[Stroke], gap: float) -> list[_Run]:
    runs: list[_Run] = []
    for line in _collinear(strokes):
        first = len(runs)
        for stroke in sorted(line, key=lambda one: one.start):
            # Cell by cell, a line may stop at each one that crosses it.
            if len(runs) > first and stroke.start <= runs[-1].end + max(gap, 3):
                runs[-1].strokes.append(stroke)
                runs[-1] = runs[-1]._replace(end=max(runs[-1].end, stroke.end))
            else:
                runs.append(_Run(stroke.at, stroke.start, stroke.end, [stroke]))
    return sorted((run for run in runs if _length(run) > 4 * _LARGEST_DOT), key=_at)


def _joined(across: list[_Run], down: list[_Run], gap: float) -> Iterator[tuple[list[_Run], list[_Run]]]:
    """The groups of runs that cross or touch."""
    roots = list(range(len(across) + len(down)))

    def root(at: int) -> int:
        while roots[at] != at:
            roots[at] = roots[roots[at]]
            at = roots[at]
        return at

    for one, run in enumerate(across):
        for other in range(bisect_left(down, run.start - gap, key=_at), bisect(down, run.end + gap, key=_at)):
            if down[other].start - gap <= run.at <= down[other].end + gap:
                roots[root(len(across) + other)] = root(one)
    groups: dict[int, tuple[list[_Run], list[_Run]]] = {}
    for at, run in enumerate([*across, *down]):
        groups.setdefault(root(at), ([], []))[at >= len(across)].append(run)
    return iter(groups.values())


def _grid_lines(runs: list[_Run], with_edges: bool) -> list[GridLine]:
    """A cage's outline lies near a line, and is left out of it. The other half of a double line is not."""
    longest = max(map(_length, runs))
    places = [run.at for run in runs if _length(run) > longest / 6]
    gaps = sorted(b - a for a, b in pairwise(places) if b - a > 2 * STRAIGHT) or [1]
    pitch, lines = gaps[4 * len(gaps) // 5], list[GridLine]()
    # The longest come first, so that a stroke through the middles of cells is left out.
    for main in sorted(runs, key=_length, reverse=True):
        if _length(main) < 3 * min(pitch, longest / 4):
            break
        if any(abs(main.at - line.at) < 0.6 * pitch for line in lines):
            continue
        near = runs[
            bisect_left(runs, main.at - pitch / 3, key=_at) : bisect(runs, main.at + pitch / 3, key=_at)
        ]
        strokes = [
            stroke
            for run in near
            if with_edges
            or abs(run.at - main.at) < max(pitch / 25, STRAIGHT)
            or _length(run) > 0.99 * _length(main)
            for stroke in run.strokes
        ]
        lines.append(
            GridLine(main.at, max(abs(one.at - main.at) + one.width / 2 for one in strokes), strokes)
        )
    return sorted(lines, key=_at)


def _length(run: _Run) -> float:
    return run.end - run.start


def _tables(across: list[GridLine], down: list[GridLine]) -> Iterator[Lattice]:
    """Lines may be shared by a row for the heading, or by several grids."""
    if min(len(across), len(down)) < 5:
        return
    cells = {
        (row, column)
        for row, column in product(_usual(across), _usual(down))
        if all(line.weight(_middle(down, column)) for line in across[row : row + 2])
        and all(line.weight(_middle(across, row)) for line in down[column : column + 2])
    }
    for part in areas_of(cells, lambda one, other: True):
        (top, bottom), (left, right) = ((min(own), max(own)) for own in zip(*part, strict=True))
        own_cells = frozenset((row - top, column - left) for row, column in part)
        if min(bottom - top, right - left) >= 3:
            yield Lattice(across[top : bottom + 2], down[left : right + 2], own_cells)


def _usual(lines: list[GridLine]) -> list[int]:
    """The rows or columns of about the usual size."""
    gaps = [b.at - a.at for a, b in pairwise(lines)]
    usual = sorted(gaps)[len(gaps) // 2]
    return [at for at, gap in enumerate(gaps) if 0.7 * usual < gap < 1.4 * usual]


def areas_of(cells: Iterable[Place], joins: Callable[[Place, Place], bool]) -> list[frozenset[Place]]:
    left, areas = set(cells), []
    while left:
        area, waiting = {start := min(left)}, [start]
        while waiting:
            at = waiting.pop()
            new = {other for other in beside(at) if other in left and other not in area and joins(at, other)}
            area |= new
            waiting += new
        left -= area
        areas.append(frozenset(area))
    return areas


def beside(place: Place) -> list[Place]:
    row, column = place
    return [(row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)]
