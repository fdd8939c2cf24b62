"""Plain text in which grids on one line, grids in nine rows and headings may all occur."""

import re
from collections.abc import Iterable, Iterator

from rizume.errors import ParseError
from rizume.sudoku.formats import hodoku, jsonl, sukaku
from rizume.sudoku.formats.cells import plain
from rizume.sudoku.formats.lines import find_grid
from rizume.sudoku.formats.record import Record, bad_record, grid_record
from rizume.sudoku.formats.rows import RowGatherer, is_rule, read_marked_row, read_row
from rizume.textfile import Line
from rizume.wording import say

_BARE_GRID = re.compile(r"[0-9.]{81}")
_COMMENT = re.compile(r"#(?!\d+\s.{81})|//")
_GAME_READERS = {"hodoku": hodoku.read_line, "sukaku": sukaku.read_line}


def read(lines: Iterable[Line], name: str | None = None) -> Iterator[Record]:
    """`name` is the one format to accept, or None for any."""
    if name in _GAME_READERS:
        texts = ((number, plain(original).strip()) for number, original in lines)
        return (_GAME_READERS[name](at, text) for at, text in texts if text and not _COMMENT.match(text))
    return _read_mixed(lines, name)


def game_on_line(number: int, text: str) -> Record | None:
    """A HoDoKu line or a Sukaku, if the text is meant as either."""
    if hodoku.claims(text):
        return hodoku.read_line(number, text)
    return sukaku.read_line(number, text) if sukaku.claims(text) else None


def _read_mixed(lines: Iterable[Line], name: str | None) -> Iterator[Record]:
    one_line, nine_rows = name in (None, "lines", "csv"), name != "lines"
    with_marks = name in (None, "pencilmarks", "sdx")
    rows = RowGatherer(name)
    for number, original in lines:
        if one_line and rows.is_empty and _BARE_GRID.fullmatch(original):
            yield grid_record(number, original, rows.title)
            rows.title = ""
            continue
        if name is None and jsonl.claims(original):
            yield from rows.end()
            yield from jsonl.read_line(number, original)
            continue
        text = plain(original).strip().rstrip("\x1a")
        if not text.strip(",;\t "):
            yield from rows.gap()
        elif is_rule(text) and text.count(".") < 78:
            if nine_rows and (row := read_row(number, text)):
                yield from rows.add(row)
        elif with_marks and (row := read_marked_row(number, text)):
            yield from rows.add(row)
        elif _COMMENT.match(text):
            yield from rows.gap()
            rows.title = original.strip().lstrip("#/ ")
        elif record := (name is None and game_on_line(number, text)) or _grid_on_line(number, text):
            yield from rows.end()
            record.title, rows.title = record.title or rows.title, ""
            yield record if one_line else bad_record(number, say("has a whole grid, not one of its rows"))
        elif row := read_row(number, text):
            if nine_rows:
                yield from rows.add(row)
            else:
                yield bad_record(number, say("has {count} cells, and a grid needs 81", count=len(row.cells)))
        else:
            yield from rows.end()
            rows.title = original.strip()
    yield from rows.end()


def _grid_on_line(number: int, text: str) -> Record | None:
    try:
        found = find_grid(text) if len(text) > 6 else None
    except ParseError as error:
        return bad_record(number, error.cause)
    return found and grid_record(number, *found)
