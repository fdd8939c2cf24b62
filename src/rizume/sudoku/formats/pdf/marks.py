"""What is drawn on a table besides its digits: its boxes, its shading, and anything that may be a rule."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from rizume.files.pdf import Shape, box_around
from rizume.sudoku.formats.pdf.lattice import GridLine, Lattice, Place, areas_of, beside, strokes_of

_HEAVIER = 1.25


class Marks(NamedTuple):
    shades: dict[Place, float]
    """Each cell's ink."""
    diagonals: int
    """How many of the two have a line along them."""
    others: list[Shape]

    def shaded(self) -> set[Place]:
        """The cells that differ from most."""
        [(usual, _)] = Counter(self.shades.values()).most_common(1)
        return {place for place, shade in self.shades.items() if shade != usual}


def marks_on(lattice: Lattice, shapes: Iterable[Shape]) -> Marks:
    (left, top, right, bottom), pitch = lattice.box, lattice.pitch
    shades, diagonals, others = dict.fromkeys(lattice.cells, 0.0), set[bool](), list[Shape]()
    for shape in shapes:
        box = box_around(shape.points)
        if (
            box[2] < left + pitch / 20
            or box[0] > right - pitch / 20
            or box[3] < top + pitch / 20
            or box[1] > bottom - pitch / 20
        ):
            continue
        margins = left - box[0], top - box[1], box[2] - right, box[3] - bottom
        if (is_falling := _diagonal_under(lattice, shape)) is not None:
            diagonals.add(is_falling)
        elif _is_area(lattice, shape):
            inside = [place for place in shades if _holds(box, *lattice.centre(place))]
            shades |= dict.fromkeys(inside, round(shape.fill or 0, 2))
        elif min(margins) < -pitch / 4 and not _is_harmless(lattice, shape):
            others.append(shape)
    return Marks(shades, len(diagonals), others)


def _diagonal_under(lattice: Lattice, shape: Shape) -> bool | None:
    """True for a line along the falling diagonal, and False for the rising one. It may stop at each digit."""
    if len(shape.points) != 2 or not shape.stroke:
        return None
    (left, top, right, bottom), slack = lattice.box, 0.05 / len(lattice.down)
    shares = [((x - left) / (right - left), (y - top) / (bottom - top)) for x, y in shape.points]
    if all(abs(x - y) < slack for x, y in shares):
        return True
    return False if all(abs(x + y - 1) < slack for x, y in shares) else None


def _holds(box: Sequence[float], x: float, y: float) -> bool:
    return box[0] < x < box[2] and box[1] < y < box[3]


def _is_on(lines: list[GridLine], at: float, slack: float) -> bool:
    """Or outside them all."""
    return not lines[0].at < at < lines[-1].at or any(abs(at - one.at) <= one.reach + slack for one in lines)


def _is_area(lattice: Lattice, shape: Shape) -> bool:
    """Whether it fills whole cells."""
    left, top, right, bottom = box_around(shape.points)
    slack = lattice.pitch / 25
    return (
        shape.fill is not None
        and not shape.is_curved
        and len(shape.points) in (4, 5)
        and min(right - left, bottom - top) > lattice.pitch / 2
        and all(_is_on(lattice.down, x, slack) and _is_on(lattice.across, y, slack) for x, y in shape.points)
    )


def _is_harmless(lattice: Lattice, shape: Shape) -> bool:
    """Whether it cannot be seen, lies in a gap between grids, or is part of the table's own lines."""
    left, top, right, bottom = box_around(shape.points)
    slack = lattice.pitch / 25
    if not (shape.fill or shape.stroke):
        return True
    if not any(
        lattice.place_at(x, y)
        for x in (left, (left + right) / 2, right)
        for y in (top, (top + bottom) / 2, bottom)
    ):
        return True
    if not shape.stroke and (bars := list(strokes_of(shape))):
        return any(
            _is_on(lattice.across if is_across else lattice.down, bar.at, slack) for is_across, bar in bars
        )
    if shape.is_curved:
        is_frame = min(right - left, bottom - top) > 1.5 * lattice.pitch
        return is_frame and all(
            _is_on(lattice.down, x, slack) or _is_on(lattice.across, y, slack) for x, y in shape.points
        )
    return all(
        (abs(y - to_y) < 1 and _is_on(lattice.across, y, slack))
        or (abs(x - to_x) < 1 and _is_on(lattice.down, x, slack))
        for (x, y), (to_x, to_y) in pairwise(shape.points)
    )


def boxes_of(lattice: Lattice, marks: Marks) -> list[frozenset[Place]] | None:
    """The areas that heavier lines part, or failing those different shades. None if nothing parts any."""
    heavy: set[frozenset[Place]] = set()
    # The lines of one way may all be heavier than those of the other.
    for way in (0, 1):
        pairs = [(one, other) for one in lattice.cells if (other := beside(one)[way]) in lattice.cells]
        weights = {frozenset(pair): lattice.weight_between(*pair) for pair in pairs}
        ordered = sorted(weights.values())
        light = ordered[len(ordered) // 8]
        limit = max(_HEAVIER * light, (light + ordered[-len(ordered) // 8]) / 2)
        heavy.update(pair for pair, weight in weights.items() if weight >= limit)
    if heavy:
        return areas_of(lattice.cells, lambda one, other: frozenset((one, other)) not in heavy)
    areas = areas_of(lattice.cells, lambda one, other: marks.shades[one] == marks.shades[other])
    return areas if len(areas) > 1 and len(set(map(len, areas))) == 1 and not _are_lines(areas) else None


def _are_lines(areas: Iterable[frozenset[Place]]) -> bool:
    """As in a table with striped rows."""
    return all(any(len(set(numbers)) == 1 for numbers in zip(*area, strict=True)) for area in areas)
