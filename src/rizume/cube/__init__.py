"""Solve, scramble and draw Rubik's cube and the 2×2×2."""

from rizume.cube.state import Cube, parse

__all__ = ["Cube", "parse"]
