"""Plain text in which grids on one line, grids in nine rows and headings may all occur."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rizume.errors import ParseError
from rizume.sudoku.formats import hodoku, jsonl, links, sdk, sized_lines, sized_rows, sukaku
from rizume.sudoku.formats.cells import plain
from rizume.sudoku.formats.lines import find_grid
from rizume.sudoku.formats.record import Record, bad_record, grid_record
from rizume.sudoku.formats.rows import RowGatherer, is_rule, read_marked_row, read_row
from rizume.sudoku.formats.variant import UNSTATED, Variant
from rizume.sudoku.grid import Grid, to_cells
from rizume.textfile import Line
from rizume.wording import say

_BARE_GRID = re.compile(r"[0-9.]{81}")
_COMMENT = re.compile(r"#(?!\d+\s.{81})|//")
_GAME_READERS = {"hodoku": hodoku.read_line, "sukaku": sukaku.read_line}


def read(
    lines: Iterable[Line], name: str | None = None, variant: Variant = UNSTATED, head: Sequence[Line] = ()
) -> Iterator[Record]:
    """`name` is the one format to accept, or None for any. `head` repeats the first lines."""
    if name in links.FORMATS:
        kept = (line for line in lines if line[1].strip() and not _COMMENT.match(line[1].lstrip()))
        return (links.read_line(at, text, name) for at, text in kept)
    if name in _GAME_READERS:
        texts = ((number, plain(original).strip()) for number, original in lines)
        return (_GAME_READERS[name](at, text) for at, text in texts if text and not _COMMENT.match(text))
    return _read_mixed(lines, name, variant, head)


def game_on_line(number: int, text: str) -> Record | None:
    """A HoDoKu line or a Sukaku, if the text is meant as either."""
    if hodoku.claims(text):
        return hodoku.read_line(number, text)
    return sukaku.read_line(number, text) if sukaku.claims(text) else None


def _read_mixed(
    lines: Iterable[Line], name: str | None, variant: Variant, head: Sequence[Line]
) -> Iterator[Record]:
    one_line, nine_rows = name in (None, "lines", "csv"), name != "lines"
    with_marks = name in (None, "pencilmarks", "sdx")
    rows = RowGatherer(name)
    among_classic = any(sized_lines.CLASSIC_GRID.search(plain(line)) for _, line in head)
    is_alone = sum(bool(line.strip()) for _, line in head) == 1
    ahead = sized_rows.Lookahead(lines)
    held, source = ahead.held, ahead.source
    while line := held.popleft() if held else next(source, None):
        number, original = line
        if one_line and rows.is_empty and _BARE_GRID.fullmatch(original):
            yield Record(number, Grid(to_cells(original)), None, rows.title, {})
            rows.title, among_classic = "", True
            continue
        if name is None and jsonl.claims(original):
            yield from rows.end()
            yield from jsonl.read_line(number, original)
            continue
        text = plain(original).strip().rstrip("\x1a")
        is_classic = len(text) > 80 and sized_lines.CLASSIC_GRID.search(text) is not None
        may_be_variant = len(text) >= 15 and (not is_classic or "diagonal" in text or "=" in text)
        if not text.strip(",;\t "):
            yield from rows.gap()
        elif name is None and not _COMMENT.match(text) and links.claims(original):
            yield from rows.end()
            linked = links.read_line(number, original)
            linked.title, rows.title = linked.title or rows.title, ""
            yield linked
        elif (
            text[0] in "#["
            and name in (None, "sdk", "rows")
            and sdk.claims(text)
            and (
                found := sdk.read(
                    line, ahead, lambda part: read(part, "lines" if len(part) == 1 else "rows", variant)
                )
            )
        ):
            yield from rows.end()
            rows.title = ""
            yield from found
        elif (
            nine_rows
            and not is_classic
            and rows.is_empty
            and (found := sized_rows.read((number, text), ahead, variant))
        ):
            found[0].title, rows.title = rows.title, ""
            yield from found
        elif (
            one_line
            and may_be_variant
            and (record := _variant_on_line(number, text, variant, among_classic, is_alone))
        ):
            yield from rows.end()
            record.title, rows.title = record.title or rows.title, ""
            yield record
        elif is_rule(text) and text.count(".") < 78:
            if nine_rows and (row := read_row(number, text)):
                yield from rows.add(row)
        elif with_marks and not is_classic and (row := read_marked_row(number, text)):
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


def _variant_on_line(
    number: int, text: str, variant: Variant, among_classic: bool, is_alone: bool
) -> Record | None:
    if len(text) - text.count(" ") < 15 or _COMMENT.match(text):
        return None
    try:
        if stated := sized_lines.split_words(text, variant):
            text, variant = stated
        is_expected = is_alone or bool(stated)
        if found := sized_lines.find_grid(
            text, variant, among_classic=among_classic and not stated, is_expected=is_expected
        ):
            return Record(number, found[0], None, found[1])
    except ParseError as error:
        return bad_record(number, error.cause)
    if stated and (record := game_on_line(number, text) or _grid_on_line(number, text)):
        return variant.applied(record)
    return None


def _grid_on_line(number: int, text: str) -> Record | None:
    try:
        found = find_grid(text) if len(text) > 6 else None
    except ParseError as error:
        return bad_record(number, error.cause)
    return found and grid_record(number, *found)
