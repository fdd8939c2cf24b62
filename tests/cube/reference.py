"""The moves as an independent library makes them."""

import magiccube

FACES = "URFDLB"


def turned(moves, size=3):
    """Its stickers in its own colours."""
    other = magiccube.Cube(size, hist=False)
    for move in moves.split():
        other.rotate(move.upper() if move[0] in "xyz" else move)
    faces = (other.get_face(magiccube.Face[face]) for face in FACES)
    return "".join(colour.name for face in faces for row in face for colour in row)


def solves(scramble, moves, size=3):
    stickers, each = turned(f"{scramble} {moves}", size), size * size
    return all(len(set(stickers[at : at + each])) == 1 for at in range(0, 6 * each, each))
