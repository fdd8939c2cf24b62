"""Sudoku Explainer's number: the dearest step on a path of cheapest steps."""

from typing import TYPE_CHECKING

from rizume import _core
from rizume.sudoku import techniques
from rizume.sudoku.scales.scale import Scale, Table
from rizume.wording import say

if TYPE_CHECKING:
    from rizume.sudoku.rating import Rating


class ExplainerScale(Scale):
    # Sudoku Explainer itself rates a few puzzles differently in disguise.
    _as_given = True

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        table.only(*self.HEAD, "steps", "lengths")
        lengths, known = table.table("lengths"), techniques.rungs_by_name()
        prices = []
        for step in table.tables("steps"):
            step.only("technique", "value", "lengths", "rivals_last")
            name = step.choice("lengths", ["", *lengths.values], "")
            limits = sorted(map(int, lengths.numbers(name))) if name else []
            rivals_last = step.values.get("rivals_last", False)
            if not isinstance(rivals_last, bool):
                step.fail("rivals_last", say("must be true or false"))
            for rung in known[step.choice("technique", list(known))]:
                prices.append(
                    (techniques.native_rung(rung), tenths(step.number("value", 0, 100)), limits, rivals_last)
                )
        self._grader = _core.DearestStep(prices)

    def _measure(self, position: _core.Position, limits: _core.Limits, rating: "Rating") -> bool:
        found = self._grader.grade(position, limits)
        if found is not None and found >= 0:
            rating.se = found / 10
        return found is not None


def tenths(value: float) -> int:
    return round(10 * value)


SCALE = ExplainerScale
