"""The solution that a collection prints beside a puzzle."""

import re
from dataclasses import replace
from typing import NamedTuple

from rizume.sudoku.formats.cells import plain
from rizume.sudoku.formats.record import Record
from rizume.sudoku.grid import Grid, to_cells
from rizume.wording import listed, say

_HEADER = re.compile(r"(?i)(solutions?|answers?|solved|解答?|答え?|正解)([ _]?(grid|string))?")
_FULL_GRID = re.compile(r"(?<![\d.])(?:\d{70,90}|\d{9}(?:[ /|]\d{9}){8})(?!\d)")
_SPACING = re.compile(r"[\s,;/|'\"\[\]]")
_MANGLED = re.compile(r"\d(?:[.,]\d+)?[eE]\+?80")
_MOST_NAMED = 6


class Printed(NamedTuple):
    column: str | None
    """None if it stands in the title."""
    text: str

    @property
    def cells(self) -> str:
        return _SPACING.sub("", plain(self.text))


def printed_solution(record: Record) -> Printed | None:
    """The column named as the solution, or else a full grid in any column or in the title."""
    for name, text in record.fields.items():
        # A column called "solutions" may only count them.
        if _HEADER.fullmatch(plain(name).strip()) and (len(text) > 20 or _MANGLED.fullmatch(text.strip())):
            return Printed(name, text) if text.strip() else None
    for column, text in (*record.fields.items(), (None, record.title)):
        found = _FULL_GRID.search(text) if len(text) >= 70 else None
        # Many zeros make it another spelling of a puzzle.
        if found and found[0].count("0") < 9:
            return Printed(column, found[0])
    return None


def with_solution(record: Record, printed: Printed, solution: str) -> Record:
    """A copy with other text in place of the printed solution."""
    fields = dict(record.fields)
    if printed.column is not None:
        fields[printed.column] = fields[printed.column].replace(printed.text, solution)
    return replace(record, title=record.title.replace(printed.text, solution).strip(), fields=fields)


def fault(printed: str, grid: Grid, solution: str | None) -> str | None:
    """Why `printed` does not solve the puzzle, or None if it does. `solution` is the only one, if known."""
    if printed == solution:
        return None
    if _MANGLED.fullmatch(printed):
        return say("a spreadsheet turned the printed solution into a number, and its digits are lost")
    if len(printed) != len(grid.givens):
        return say("the printed solution has {count} cells, not 81", count=len(printed))
    marks = grid.marks if grid.marks_are_clues else None
    wrong = [
        grid.geometry.cell(at)
        for at, (digit, known) in enumerate(zip(printed, solution or str(grid), strict=True))
        if digit not in "123456789"
        or known not in (".", digit)
        or (marks and not marks[at] >> int(digit) - 1 & 1)
    ]
    if not wrong:
        wrong = sorted(
            {cell for clash in Grid(to_cells(printed)).clashes() for cell in (clash.first, clash.second)}
        )
    return (
        say("the printed solution is wrong at {cells}", cells=some(list(map(str, wrong)))) if wrong else None
    )


def some(names: list[str]) -> str:
    """A list in words, cut short if it is long."""
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], say("{count} more", count=len(names) - _MOST_NAMED)]
    return listed(names)
