"""Solve, check and generate Numberlink."""

from typing import TYPE_CHECKING

from rizume.lazy import lazy_names

__all__ = [
    "Board",
    "Delivery",
    "Painted",
    "Paths",
    "Puzzle",
    "Record",
    "Repair",
    "Rules",
    "Solution",
    "Status",
    "Strokes",
    "Verdict",
    "check",
    "convert",
    "draw",
    "generate",
    "parse",
    "read",
    "solve",
]

if TYPE_CHECKING:
    from rizume.numberlink.answers import check
    from rizume.numberlink.board import Board, Paths, Rules
    from rizume.numberlink.formats import parse, read
    from rizume.numberlink.formats.record import Painted, Record, Strokes
    from rizume.numberlink.formats.writing import convert
    from rizume.numberlink.generator import Delivery, Puzzle, generate
    from rizume.numberlink.picture import draw
    from rizume.numberlink.results import Repair, Solution, Status, Verdict
    from rizume.numberlink.solver import solve
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "answers": ["check"],
            "board": ["Board", "Paths", "Rules"],
            "formats": ["parse", "read"],
            "formats.record": ["Painted", "Record", "Strokes"],
            "formats.writing": ["convert"],
            "generator": ["Delivery", "Puzzle", "generate"],
            "picture": ["draw"],
            "results": ["Repair", "Solution", "Status", "Verdict"],
            "solver": ["solve"],
        },
    )


def __dir__() -> list[str]:
    return __all__
