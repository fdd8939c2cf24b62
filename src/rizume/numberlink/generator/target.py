"""The size and pairs that an order asks for, and how each attempt at it is aimed."""

import math
import re
import unicodedata
from dataclasses import dataclass

from rizume.core.ranges import to_span
from rizume.errors import OptionError, OrderError
from rizume.files.literals import from_python
from rizume.numberlink.board import MAX_SIDE
from rizume.wording import say

MAX_NARROW_SIDE = 25
MAX_CELLS = 1000
_SHORTEST_LINE = 3
_MOST_PAIRS_PER_CELL = {1: 0.3, 2: 0.25, 3: 0.2, 4: 0.15, 5: 0.12}
"""By level."""

Size = int | str | tuple[int, int]
"""10, "15x10", or a width and a height."""
Pairs = int | str | tuple[int, int] | range
"""7, (6, 8) with both ends included, range(6, 9), or text such as "6-8"."""


@dataclass(frozen=True)
class Target:
    width: int
    height: int
    pairs: range

    @classmethod
    def of(cls, size: Size, pairs: Pairs | None, level: int | None = None) -> "Target":
        """Without `pairs`, a `level` moves their usual number."""
        width, height = _read_size(size)
        # One line that never runs beside itself cannot cover a block of two by two cells.
        fewest, most = min(2, width, height), width * height // _SHORTEST_LINE
        if fewest > most:
            raise OrderError(
                say("a {width}×{height} board is too small for a puzzle", width=width, height=height)
            )
        asked = to_span("pairs", pairs, 0, 10**9)
        low, high = asked.whole() if asked else _pairs_for(width, height, level)
        if not (possible := range(max(low, fewest), min(high, most) + 1)):
            raise OrderError(
                say(
                    "a {width}×{height} puzzle cannot have fewer pairs than {fewest}, or more than {most}",
                    width=width,
                    height=height,
                    fewest=fewest,
                    most=most,
                )
            )
        return cls(width, height, possible)

    def aim(self, number: int, retry: int) -> tuple[int, int, int]:
        """The pairs, the reach (see weave.hpp) and the nodes for the proof, for one try at one board."""
        area, narrow = self.width * self.height, min(self.width, self.height)
        # Each number of pairs gets a few tries in turn, or the easiest would fill the whole order.
        pairs = self.pairs[(number + retry // 4) % len(self.pairs)]
        # Published boards reach about 0.6 of their cells. A proof on a wide board needs more than that.
        share = min(0.94, max(0.55, 0.63 + 0.034 * (narrow - 15)))
        reach = min(share * area, 0.5 * pairs * (self.width + self.height))
        # Neither setting suits every order, so a long run of failures varies both.
        patience = retry // 16 % 4
        return pairs, int(reach * (1 - 0.1 * patience)), max(50_000, 4 * area**2) << patience


def _pairs_for(width: int, height: int, level: int | None) -> tuple[int, int]:
    """More pairs make a board easier."""
    low, high = _usual_pairs(width, height)
    if level is None:
        return low, high
    share = _MOST_PAIRS_PER_CELL.get(level)
    return (low, max(high, round(share * width * height))) if share else (low - (level > 6), high)


def _usual_pairs(width: int, height: int) -> tuple[int, int]:
    """Published lines average 1.4 times the side of a square board. The caps keep a proof within reach."""
    area = width * height
    usual = area / min(1.39 * math.sqrt(area), 22, 2 * min(width, height) + 2)
    spread = max(1, round(usual / 10))
    return round(usual) - spread, round(usual) + spread


def _two_numbers(value: object) -> tuple[int, int] | None:
    """One number stands for both."""
    if isinstance(value, str):
        found = re.fullmatch(
            r"\s*(\d{1,9})\s*(?:[xX×*]\s*(\d{1,9})\s*)?", unicodedata.normalize("NFKC", value)
        )
        return (int(found[1]), int(found[2] or found[1])) if found else None
    both = value if isinstance(value, tuple | list) else (value, value)
    both = from_python(both)
    return (both[0], both[1]) if [type(one) for one in both] == [int, int] else None


def _read_size(size: Size) -> tuple[int, int]:
    sides = _two_numbers(size)
    if sides is None or min(sides) < 1:
        raise OptionError(
            say("size must be a width and a height, as in 15x10, not {value}", value=repr(size))
        )
    if min(sides) > MAX_NARROW_SIDE or max(sides) > MAX_SIDE or math.prod(sides) > MAX_CELLS:
        raise OrderError(
            say(
                "a new board has at most {cells:,} cells, and sides of at most {narrow} and {long}",
                cells=MAX_CELLS,
                narrow=MAX_NARROW_SIDE,
                long=MAX_SIDE,
            )
        )
    return sides
