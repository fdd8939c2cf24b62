"""Where the stickers lie, and where each move takes them.

Stickers are numbered by face, U R F D L B, and row by row on the unfolded net. In space, x points right,
y up and z to the front, and the stickers' middles are two units apart.
"""

from collections.abc import Callable, Sequence
from functools import cache
from operator import itemgetter

FACES = "URFDLB"
CORNERS = ("URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB")
"""Each names its faces clockwise."""
EDGES = ("UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR")

Vector = tuple[int, ...]
Move = tuple[str, int]
"""A layer's letter, and from 1 to 3 clockwise quarter turns."""

_OUT = dict(zip(FACES, [(0, 1, 0), (1, 0, 0), (0, 0, 1), (0, -1, 0), (-1, 0, 0), (0, 0, -1)], strict=True))
_RIGHT_AND_BELOW = {"U": "RF", "R": "BD", "F": "RD", "D": "RB", "L": "FD", "B": "LD"}

LAYERS = {
    **{face: (face, (2, 3)) for face in FACES},
    **{face.lower(): (face, (0, 2, 3)) for face in FACES},
    **{letter: (face, (0,)) for letter, face in zip("MES", "LDF", strict=True)},
    **{letter: (face, (-3, -2, 0, 2, 3)) for letter, face in zip("xyz", "RUF", strict=True)},
}
"""The face that each layer turns with, and how far towards that face its stickers lie."""


def _sum(*steps: tuple[int, str]) -> Vector:
    return tuple(sum(length * _OUT[face][axis] for length, face in steps) for axis in range(3))


@cache
def _numbers(size: int) -> dict[Vector, int]:
    offsets = (-2, 0, 2) if size == 3 else (-2, 2)
    points = (
        _sum((3, face), (column, towards[0]), (row, towards[1]))
        for face, towards in _RIGHT_AND_BELOW.items()
        for row in offsets
        for column in offsets
    )
    return {point: number for number, point in enumerate(points)}


def stickers_of(piece: str, size: int) -> list[int]:
    """The stickers in a slot such as "URF", in the order of its name."""
    return [_numbers(size)[_sum((1, face), *((2, other) for other in piece))] for face in piece]


@cache
def mover(move: Move, size: int) -> Callable[[Sequence[str]], tuple[str, ...]]:
    """Takes the stickers before a move to those after it."""
    layer, turns = move
    face, depths = LAYERS[layer]
    a, b, c = _OUT[face]

    def source(point: Vector) -> int:
        x, y, z = point
        depth = a * x + b * y + c * z
        for _ in range(turns if depth in depths else 0):
            x, y, z = a * depth + b * z - c * y, b * depth + c * x - a * z, c * depth + a * y - b * x
        return _numbers(size)[x, y, z]

    return itemgetter(*map(source, _numbers(size)))
