"""The cages of a killer: outlines just inside the cells' sides, each with a small sum in a corner."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from rizume.files.pdf import Glyph, Shape
from rizume.sudoku.formats.cells import plain
from rizume.sudoku.formats.pdf.lattice import STRAIGHT, Lattice, Place, areas_of, beside, strokes_of

Cages = Mapping[frozenset[Place], int | None]
"""Each cage's sum."""

# These lengths are in cells.
_LEAST_INSET, _MOST_INSET = 0.04, 0.25
_TALLEST_SUM = 0.33


class _Wall(NamedTuple):
    """The part of an outline that runs along the side between two cells."""

    inner: Place
    outer: Place
    inset: float


def outlined_areas(lattice: Lattice, shapes: Sequence[Shape]) -> list[frozenset[Place]] | None:
    """None unless every shape is part of an outline, and every outline is closed."""
    if not all(map(_is_rectilinear, shapes)):
        return None
    walls = [wall for shape in shapes for wall in _walls(lattice, shape)]
    insets = [wall.inset for wall in walls]
    # Cages that overlap have different insets.
    if not walls or not _LEAST_INSET < min(insets) <= max(insets) < min(_MOST_INSET, min(insets) + 0.05):
        return None
    sides = {(wall.inner, wall.outer) for wall in walls}
    areas = areas_of(lattice.cells, lambda one, other: not {(one, other), (other, one)} & sides)
    outlined = [area for area in areas if any(inner in area for inner, _ in sides)]
    borders = {
        (one, other) for area in outlined for one in area for other in beside(one) if other not in area
    }
    return outlined if borders == sides else None


def _is_rectilinear(shape: Shape) -> bool:
    is_line = bool(shape.stroke) and shape.fill is None and not shape.is_curved
    slants = (min(abs(x - to_x), abs(y - to_y)) for (x, y), (to_x, to_y) in pairwise(shape.points))
    return is_line and max(slants, default=0) < STRAIGHT


def _walls(lattice: Lattice, shape: Shape) -> Iterator[_Wall]:
    for is_across, stroke in strokes_of(shape):
        along, aside = (lattice.down, lattice.across) if is_across else (lattice.across, lattice.down)
        for low, high in pairwise(line.at for line in along):
            # The sum leaves a gap at a corner, so only the middle of a side counts.
            if stroke.end < low + 0.3 * (high - low) or stroke.start > high - 0.3 * (high - low):
                continue
            point = (low + high) / 2, stroke.at
            if place := lattice.place_at(*(point if is_across else point[::-1])):
                row, column = place
                before, after = (aside[(row if is_across else column) + n].at for n in (0, 1))
                share = (stroke.at - before) / (after - before)
                step = 1 if share > 0.5 else -1
                outer = (row + step, column) if is_across else (row, column + step)
                yield _Wall(place, outer, min(share, 1 - share))


def is_sum(lattice: Lattice, place: Place, glyph: Glyph) -> bool:
    """Whether it is a small digit at the top of its cell."""
    _, top, _, bottom = glyph.box
    is_small = bottom - top < _TALLEST_SUM * lattice.pitch
    return is_small and bottom < lattice.centre(place)[1] and plain(glyph.text).isdecimal()


def with_sums(areas: Iterable[frozenset[Place]], digits: Iterable[tuple[Place, Glyph]]) -> Cages | None:
    """None if a number lies outside the areas, or an area has two."""
    numbers: dict[Place, str] = {}
    for place, glyph in sorted(digits, key=lambda pair: pair[1].box):
        numbers[place] = numbers.get(place, "") + plain(glyph.text)
    cages = {}
    for area in areas:
        own = [numbers.pop(place) for place in area if place in numbers]
        if len(own) > 1 or any(len(number) > 3 for number in own):
            return None
        cages[area] = int(own[0]) if own else None
    return None if numbers else cages
