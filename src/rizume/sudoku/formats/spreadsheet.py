"""Writing records as a table that a spreadsheet opens safely, and that `read` takes back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count

from rizume.sudoku.formats.record import Record
from rizume.sudoku.grid import Grid

# Japanese Excel also takes the full-width signs.
_FORMULA = re.compile(r"\s*[-=+@\uff0d\uff1d\uff0b\uff20]|[\t\r]")
_HARMLESS = re.compile(r"[-+]?\d+(?:[.,]\d+)?|-+")


def as_text(value: str) -> str:
    """With an apostrophe before anything that a spreadsheet would run as a formula."""
    return "'" + value if _FORMULA.match(value) and not _HARMLESS.fullmatch(value) else value


def grid_cell(grid: Grid) -> str:
    """The puzzle without a player's work: 81 characters, or 729 for a Sukaku."""
    if not (grid.marks and grid.marks_are_clues):
        return str(grid)
    return "".join(str(bit + 1) if mask >> bit & 1 else "." for mask in grid.marks for bit in range(9))


def table_lines(
    records: Sequence[Record], added: Mapping[str, Sequence[object]] | None = None, separator: str = ","
) -> Iterator[str]:
    """A header, then a row for each record, without line ends.

    The columns are the puzzle, the titles unless a column holds them, the records' own columns, and `added`.
    A name that is taken gets a number, so that no column is lost.
    """
    columns: dict[str, Sequence[object]] = {}

    def add(name: str, values: Sequence[object]) -> None:
        spellings = (name if copy == 1 else f"{name} ({copy})" for copy in count(1))
        columns[next(spelling for spelling in spellings if spelling not in columns)] = values

    add("puzzle", [grid_cell(record.grid) if record.grid else "" for record in records])
    for name in dict.fromkeys(name for record in records for name in record.fields):
        add(name, [record.fields.get(name, "") for record in records])
    if any(record.title and record.title not in map(str.strip, record.fields.values()) for record in records):
        add("title", [record.title for record in records])
    for name, values in (added or {}).items():
        add(name, values)
    # Without this mark, Excel reads UTF-8 in the system's own encoding.
    is_ascii = all(str(value).isascii() for values in (columns, *columns.values()) for value in values)
    yield ("" if is_ascii else "\ufeff") + _line(columns, separator)
    for row in zip(*columns.values(), strict=True):
        yield _line(row, separator)


def _line(values: Iterable[object], separator: str) -> str:
    line = io.StringIO()
    csv.writer(line, delimiter=separator).writerow(
        "" if value is None else as_text(str(value)) for value in values
    )
    return line.getvalue().removesuffix("\r\n")
