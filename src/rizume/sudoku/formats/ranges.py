"""Grids laid out in a table, a cell to a field, where an empty field may be a blank or just empty space."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from operator import le
from typing import NamedTuple

from rizume.sudoku.formats.cells import BLANKS, CELL, dotted, plain
from rizume.sudoku.formats.delimited import TableRow
from rizume.sudoku.formats.record import Record, bad_record, grid_record
from rizume.wording import say

# Some programs write a whole number as 4.0.
_WHOLE_NUMBER = re.compile(r"^(\d)[.,]0+(?:[eE]\+?0+)?$")
_CELL = re.compile(f"{CELL}?")
_MOST_HELD = 20_000


class _Row(NamedTuple):
    line: int
    cells: list[str]
    """A character for each field, or "" for an empty one. A field that is no cell is kept as it is."""

    @property
    def used(self) -> bool:
        return any(self.cells)


def has_ranges(head: list[TableRow]) -> bool:
    """Whether a table needs this reader. Rows that spell out all their cells do not."""
    rows = [row for line, fields in head if len(fields) >= 9 and (row := _as_row(line, fields)) and row.used]
    spelt_out = all(sum(map(bool, row.cells)) == 9 for row in rows)
    return len(rows) >= 3 and not spelt_out and max(len(row.cells) for row in rows) not in range(79, 84)


def read(table: Iterable[TableRow]) -> Iterator[Record]:
    title = ""
    rows: list[_Row] = []
    for line, fields in table:
        row = _as_row(line, fields)
        if row and len(rows) < _MOST_HELD:
            rows.append(row)
            continue
        yield from _grids(rows, title)
        rows = [row] if row else []
        title = "" if row else " ".join(filter(None, map(str.strip, fields)))
    yield from _grids(rows, title)


def _as_row(line: int, fields: list[str]) -> _Row | None:
    """None for a heading."""
    cells = [_WHOLE_NUMBER.sub(r"\1", plain(field).strip()) for field in fields]
    filled = list(filter(None, cells))
    strangers = [cell for cell in filled if not _CELL.fullmatch(cell)]
    if filled and (len(fields) == 1 or 2 * len(strangers) >= len(filled)):
        return None
    return _Row(line, cells)


def _grids(rows: list[_Row], title: str) -> Iterator[Record]:
    # A line with no separators at all is never a row: a spreadsheet writes them even for an empty one.
    rows = [row for row in rows if len(row.cells) > 1]
    used = [row for row in rows if row.used]
    if not used:
        return
    if all(sum(map(bool, row.cells)) >= 9 for row in used) and any(c in BLANKS for c in used[0].cells if c):
        rows = used
    tops = _placements([row.used for row in rows])
    if tops is None:
        yield from _misfit(rows)
        return
    for top in tops:
        band = rows[top : top + 9]
        width = max(9, *(len(row.cells) for row in band))
        padded = [row.cells + [""] * (width - len(row.cells)) for row in band]
        lefts = _placements([any(column) for column in zip(*padded, strict=True)])
        if lefts is None:
            yield bad_record(band[0].line, _unclear())
        for left in lefts or ():
            yield _record(band, [cells[left : left + 9] for cells in padded], title)
            title = ""


def _record(band: list[_Row], block: list[list[str]], title: str) -> Record:
    for number, (row, cells) in enumerate(zip(band, block, strict=True), 1):
        for cell in cells:
            if not _CELL.fullmatch(cell):
                cause = say(
                    "row {row} holds {character}, which is neither a digit nor a blank",
                    row=number,
                    character=repr(cell),
                )
                return bad_record(row.line, cause)
    return grid_record(band[0].line, dotted("".join(cell or "." for cells in block for cell in cells)), title)


def _misfit(rows: list[_Row]) -> Iterator[Record]:
    """Saves the grids that stand clear of a damaged one."""
    runs = [list(run) for _, run in groupby(rows, lambda row: row.used)]
    parts = [list(part) for _, part in groupby(runs, lambda run: len(run) == 9 and run[0].used)]
    if len(parts) > 1:
        for part in parts:
            yield from _grids(list(chain.from_iterable(part)), "")
        return
    used = [row for row in rows if row.used]
    span = rows.index(used[-1]) - rows.index(used[0]) + 1
    if span <= 9 < len(rows):
        yield bad_record(used[0].line, _unclear())
    else:
        yield bad_record(
            used[0].line,
            say("has {count} rows up to line {last}, and a grid needs 9", count=span, last=used[-1].line),
        )


def _unclear() -> str:
    return say("it is unclear which 9 rows and 9 columns are the grid; mark its blank cells with 0")


def _placements(used: list[bool]) -> list[int] | None:
    """Where ranges of nine start, if they can cover the used lines in just one way."""
    earliest = _latest_placements(used[::-1])
    latest = _latest_placements(used)
    if earliest is None or latest is None:
        return None
    earliest = [len(used) - 9 - start for start in reversed(earliest)]
    if earliest == latest:
        return _if_plausible(used, latest)
    if len(earliest) != len(latest):
        return None
    # Grids with an empty first or last line are pinned down by their neighbours, if all are evenly spaced.
    spacings = (
        list(range(first, first + stride * len(latest), stride))
        for first in range(earliest[0], latest[0] + 1)
        for stride in range(9, 20)
    )
    even = [starts for starts in spacings if all(map(le, earliest, starts)) and all(map(le, starts, latest))]
    return _if_plausible(used, even[0]) if len(even) == 1 else None


def _if_plausible(used: list[bool], starts: list[int]) -> list[int] | None:
    """A stray line must not pass for a grid of its own."""
    return starts if len(starts) == 1 or all(sum(used[at : at + 9]) > 3 for at in starts) else None


def _latest_placements(used: list[bool]) -> list[int] | None:
    starts: list[int] = []
    for at, is_used in enumerate(used):
        if is_used and (not starts or at >= starts[-1] + 9):
            starts.append(at)
    bound = len(used)
    for index in reversed(range(len(starts))):
        bound = starts[index] = min(starts[index], bound - 9)
    return starts if bound >= 0 else None
