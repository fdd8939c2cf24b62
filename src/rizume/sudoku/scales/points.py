"""Points: the sum over a puzzle's steps, and the 13 levels that follow from it."""

from bisect import bisect_left
from collections import Counter
from typing import TYPE_CHECKING

from rizume import _core
from rizume.sudoku import techniques
from rizume.sudoku.scales.scale import Scale, Table
from rizume.wording import translated

if TYPE_CHECKING:
    from rizume.sudoku.rating import Rating


def technique_title(name: str) -> str:
    return translated(next(rung.title for rung in techniques.all_rungs() if rung.technique == name))


class PointsScale(Scale):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        known = {(rung.technique, rung.variant): rung for rung in techniques.all_rungs()}
        rows = list(table.tables("ladder"))
        self._rungs = tuple(known[row.text("technique"), row.text("variant", "")] for row in rows)
        self._points = [row.whole("points") for row in rows]
        self._limits = table.numbers("limits")
        self._ladder = techniques.ladder(self._rungs)

    def _measure(self, position: _core.Position, limits: _core.Limits, rating: "Rating") -> bool:
        path = self._ladder.climb(position, limits)
        if path.gave_up:
            return False
        used = sorted(path.rungs)
        rating.techniques = dict(Counter(self._rungs[index].technique for index in used))
        rating.hardest = self._rungs[used[-1]].technique if used else None
        rating.points = sum(self._points[index] for index in used)
        rating.level = bisect_left(self._limits, rating.points) + 1
        return True


SCALE = PointsScale
