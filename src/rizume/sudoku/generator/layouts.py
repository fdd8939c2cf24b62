"""Clue patterns: drawings of the cells that are to hold clues."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rizume.errors import OrderError, ParseError
from rizume.sudoku.formats.cells import plain
from rizume.sudoku.geometry import CLASSIC
from rizume.sudoku.grid import Grid
from rizume.sudoku.solver import Status, solve
from rizume.sudoku.symmetry import orbits
from rizume.textfile import Line, is_file, read_lines, split_lines
from rizume.wording import say

ANY_CLUE = 255
# Proved by McGuire, Tugemann and Civario in 2012.
FEWEST_CLUES = 17

_CELLS = dict.fromkeys("Xx#■●", ANY_CLUE) | dict.fromkeys(".0-_*□○・·", 0) | {str(d): d for d in range(1, 10)}
_FRAME = re.compile(r"[\s|,;+\x1a\"]")
_RULE = re.compile(r"[-+=|\s]*(\+|=|-{10}|---\|)[-+=|\s]*")

Patterns = str | os.PathLike[str] | Iterable[str]
"""A drawing or several in one text, a file of them, or a list of drawings."""


@dataclass(frozen=True)
class Layout:
    cells: bytes
    """0 for a blank, a digit that is pinned, or ANY_CLUE."""
    line: int

    def __str__(self) -> str:
        return "".join("X" if cell == ANY_CLUE else str(cell or ".") for cell in self.cells)

    @property
    def clues(self) -> int:
        return len(self.cells) - self.cells.count(0)

    def check(self, symmetry: str, clues: tuple[int, int]) -> None:
        """Raises OrderError if no unique puzzle can have this pattern."""
        if fault := self._fault(symmetry, clues):
            raise OrderError(say("the pattern at line {line}: {fault}", line=self.line, fault=fault))

    def _fault(self, symmetry: str, clues: tuple[int, int]) -> str | None:
        if self.clues < FEWEST_CLUES:
            return say("no puzzle with fewer than 17 clues has just one solution")
        if not clues[0] <= self.clues <= clues[1]:
            return say("it has {count} clues, which is not the number asked for", count=self.clues)
        if any(len({bool(self.cells[cell]) for cell in orbit}) > 1 for orbit in orbits(symmetry, 9)):
            return say("it lacks the symmetry asked for")
        for first in range(9, 27, 3):
            lines = CLASSIC.houses[first : first + 3]
            if len(empty := [line for line in lines if not any(self.cells[c] for c in line.cells)]) > 1:
                return say(
                    "{one} and {other} are empty and cross the same blocks, so they could be swapped",
                    one=empty[0],
                    other=empty[1],
                )
        pins = solve(Grid(self.cells.replace(bytes([ANY_CLUE]), b"\0")))
        if pins.status == Status.NONE or (pins.status == Status.MULTIPLE and ANY_CLUE not in self.cells):
            return pins.reason
        return None


def read_layouts(source: Patterns) -> tuple[Layout, ...]:
    """Raises ParseError for a drawing that is not 81 cells, and OSError for a file that cannot be opened."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
        with Path(source).open("rb") as stream:
            found = tuple(_layouts(_lines(read_lines(stream))))
    else:
        text = source if isinstance(source, str) else "\n\n".join(source)
        # Nine rows in one argument may be parted by slashes.
        found = tuple(_layouts(_lines(split_lines(text.replace("/", "\n")))))
    if not found:
        raise ParseError(say("no pattern found: draw 81 cells, with X for a clue and . for a blank"))
    return found


def _names_a_file(text: str) -> bool:
    """A short line with a letter in it is a file's name, even if there is no such file."""
    return is_file(text) or (len(text) < 81 and "\n" not in text and bool(re.search(r"[^\W\d_Xx]", text)))


def _lines(runs: Iterable[list[Line] | ParseError]) -> Iterator[Line]:
    for run in runs:
        if isinstance(run, ParseError):
            raise run
        yield from run


def _layouts(lines: Iterable[Line]) -> Iterator[Layout]:
    rows: list[bytes] = []
    start = 0
    for number, original in lines:
        text = plain(original).strip()
        cells = _cells(text, number)
        if len(cells) != 81 and (_RULE.fullmatch(text) or not text.strip(",; \t\x1a")):
            continue
        if len(cells) == 9:
            start = start if rows else number
            rows.append(cells)
        elif cells and len(cells) != 81 and (rows or len(cells) > 5):
            raise ParseError(
                say("has {count} cells, and a pattern has 81, or 9 in a row", count=len(cells)), number
            )
        elif rows:
            break
        elif len(cells) == 81:
            yield Layout(cells, number)
        if len(rows) == 9:
            yield Layout(b"".join(rows), start)
            rows = []
    if rows:
        raise ParseError(say("the pattern has {count} rows, and needs 9", count=len(rows)), start)


def _cells(text: str, number: int) -> bytes:
    """Empty for a title. A whole pattern may have a name before it or a remark after it."""
    whole = [word for word in re.split(r"[\s,;\"]+", text) if len(word) >= 60]
    symbols = whole[0] if whole else _FRAME.sub("", text)
    strangers = [symbol for symbol in symbols if symbol not in _CELLS]
    if strangers and len(strangers) * 4 < len(symbols) and len(symbols) in (9, 81):
        raise ParseError(say("{symbol} is neither a clue nor a blank", symbol=repr(strangers[0])), number)
    return b"" if strangers else bytes(_CELLS[symbol] for symbol in symbols)
