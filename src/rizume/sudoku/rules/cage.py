"""A killer cage: different digits, which may have to add up to a given sum."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from rizume.errors import OptionError
from rizume.sudoku.rules.canvas import Canvas, Shapes
from rizume.sudoku.rules.constraints import Distinct, Sum
from rizume.sudoku.rules.fields import Cells
from rizume.sudoku.rules.fpuzzles_fields import Entry, cell_names, cells_named, entries, value_in
from rizume.sudoku.rules.layout import Layout
from rizume.sudoku.rules.rule import Constraint, Rule, Solution
from rizume.wording import say


@dataclass(frozen=True)
class Cage(Rule):
    cells: Cells
    sum: int | None = None

    name = "cage"
    fpuzzles_keys = ("killercage",)

    def constraints(self, layout: Layout) -> Iterable[Constraint]:
        cells, count, size = layout.indices(self.cells), len(self.cells), layout.size
        if len(set(cells)) < count:
            twice = next(cell for cell in self.cells if self.cells.count(cell) > 1)
            raise OptionError(say("{cell} is there twice", cell=twice))
        if count > size:
            raise OptionError(say("{count} cells cannot all hold different digits", count=count))
        if self.sum is None:
            return (Distinct(cells),)
        least = count * (count + 1) // 2
        most = least + count * (size - count)
        if not least <= self.sum <= most:
            sums = {"sum": self.sum, "least": least, "most": most}
            raise OptionError(
                say(
                    "no digits make {sum} in a {count}-cell cage, only {least} to {most}", count=count, **sums
                )
            )
        return Distinct(cells), Sum(cells, self.sum)

    @classmethod
    def check_together(cls, rules: Sequence[Self], layout: Layout) -> None:
        total, whole = sum([cage.sum or 0 for cage in rules]), len(layout.cells) * (layout.size + 1) // 2
        if total != whole and sorted(cell for cage in rules if cage.sum for cell in cage.cells) == [
            *layout.cells
        ]:
            raise OptionError(
                say("the cages cover the grid and add up to {total}, not {whole}", total=total, whole=whole)
            )

    def holds(self, solution: Solution, layout: Layout) -> bool:
        digits = set(map(solution.__getitem__, self.cells))
        return len(digits) == len(self.cells) and self.sum in (None, sum(digits))

    def title(self) -> str:
        return say("killer cages")

    def sentence(self) -> str:
        return say(
            "The numbers in a dotted cage are all different, and add up to the small number in its corner."
        )

    def shapes(self, layout: Layout, canvas: Canvas) -> Shapes:
        return canvas.cage(self.cells, str(self.sum or ""))

    def normal(self, layout: Layout) -> Iterable[Self]:
        return (type(self)(tuple(sorted(self.cells)), self.sum),)

    def to_fpuzzles(self) -> Entry:
        value = {} if self.sum is None else {"value": str(self.sum)}
        return {"killercage": [{"cells": cell_names(self.cells), **value}]}

    @classmethod
    def from_fpuzzles(cls, puzzle: Entry) -> Iterable[Self]:
        for entry in entries(puzzle, "killercage", "cells", "value"):
            yield cls(cells_named(entry.get("cells")), value_in(entry) or None)


RULE = Cage
