"""Solve, check and generate Numberlink."""

from typing import TYPE_CHECKING

from rizume.lazy import lazy_names

__all__ = [
    "Board",
    "Record",
    "Repair",
    "Solution",
    "Status",
    "Verdict",
    "check",
    "convert",
    "draw",
    "parse",
    "read",
    "solve",
]

if TYPE_CHECKING:
    from rizume.numberlink.answers import check
    from rizume.numberlink.board import Board
    from rizume.numberlink.formats import parse, read
    from rizume.numberlink.formats.record import Record
    from rizume.numberlink.formats.writing import convert
    from rizume.numberlink.picture import draw
    from rizume.numberlink.results import Repair, Solution, Status, Verdict
    from rizume.numberlink.solver import solve
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "answers": ["check"],
            "board": ["Board"],
            "formats": ["parse", "read"],
            "formats.record": ["Record"],
            "formats.writing": ["convert"],
            "picture": ["draw"],
            "results": ["Repair", "Solution", "Status", "Verdict"],
            "solver": ["solve"],
        },
    )


def __dir__() -> list[str]:
    return __all__
