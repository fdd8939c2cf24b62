"""A table with a header row, and a grid in one column of each row."""

import re
from collections.abc import Iterable, Iterator
from itertools import count, zip_longest

from rizume.errors import ParseError
from rizume.sudoku.formats.cells import dotted, plain
from rizume.sudoku.formats.delimited import TableRow
from rizume.sudoku.formats.lines import find_grid
from rizume.sudoku.formats.record import Record, bad_record, grid_record
from rizume.sudoku.formats.text import game_on_line
from rizume.wording import say

_GRID_HEADERS = (
    *("puzzle", "puzzles", "quiz", "quizzes", "grid", "givens", "clues", "sudoku", "question", "problem"),
    *("board", "問題", "盤面"),
)
_TITLE_HEADERS = ("title", "name", "id", "no", "no.", "タイトル", "題名", "番号")
_BARE_GRID = re.compile(r"[0-9.]{81}")


def find_header(head: list[TableRow]) -> tuple[TableRow, int] | None:
    """The header row and the index of the grid column, if the first rows of a table have them."""
    first = next((at for at, (_, fields) in enumerate(head) if any(map(_is_like_a_grid, fields))), None)
    if first is None:
        return None
    data = [fields for _, fields in head[first : first + 20]]
    columns = list(zip_longest(*data, fillvalue=""))
    grids = [at for at, column in enumerate(columns) if any(map(_is_like_a_grid, column))]
    above = [row for row in reversed(head[:first]) if len(row[1]) > 1]
    for row in above:
        names = [_key(name) for name in row[1]]
        if named := [at for at in grids if at < len(names) and names[at] in _GRID_HEADERS]:
            return row, named[0]
    # Under any other name, the puzzle is the column that has blanks; the full one is its solution.
    column = max(grids, key=lambda at: sum(dotted(plain(field)).count(".") for field in columns[at]))
    for row in above:
        if len(row[1]) >= len(data[0]) > 1 and row[1][column].strip() and _filled(row[1]) > 1:
            return row, column
    return None


def read(table: Iterable[TableRow], header: TableRow, column: int) -> Iterator[Record]:
    names = _distinct(header[1])
    title = next((name for key in _TITLE_HEADERS for name in names if _key(name) == key), "")
    for line, values in table:
        if line <= header[0] or values == header[1]:
            continue
        cell = values[column].strip() if column < len(values) else ""
        if _is_note(values):
            continue
        while len(names) < len(values):
            names.append(f"column {len(names) + 1}")
        fields = dict(zip(names, values, strict=False))
        fields.pop(names[column], None)
        if game := game_on_line(line, plain(cell)):
            yield Record(line, game.grid, game.error, fields.get(title, "").strip(), fields)
            continue
        try:
            # An unquoted separator in an earlier field pushes the grid to the right.
            shifted = values[column : column + max(0, len(values) - len(header[1])) + 1]
            cells = _cells(next(filter(_is_like_a_grid, shifted), cell) if len(shifted) > 1 else cell)
        except ParseError as error:
            yield bad_record(line, error.cause, fields)
            continue
        if cells:
            yield grid_record(line, cells, fields.get(title, "").strip(), fields)
        else:
            yield bad_record(line, say("has no grid in the column {name}", name=repr(names[column])), fields)


def _is_note(values: list[str]) -> bool:
    """An empty row, a subheading or a footer."""
    return _filled(values) < 2 and not any(map(_is_like_a_grid, values))


def _cells(field: str) -> str | None:
    if _BARE_GRID.fullmatch(field):
        return field
    found = find_grid(plain(field))
    return found[0] if found else None


def _is_like_a_grid(field: str) -> bool:
    try:
        return len(field) > 4 and _cells(field) is not None
    except ParseError:
        return True


def _filled(fields: list[str]) -> int:
    return sum(bool(field.strip()) for field in fields)


def _key(name: str) -> str:
    return plain(name).strip().lower()


def _distinct(headers: list[str]) -> list[str]:
    names: list[str] = []
    for number, header in enumerate(headers, 1):
        name = header.strip() or f"column {number}"
        spellings = (name if copy == 1 else f"{name} ({copy})" for copy in count(1))
        names.append(next(spelling for spelling in spellings if spelling not in names))
    return names
