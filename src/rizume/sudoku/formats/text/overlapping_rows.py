"""Overlapping grids in rows of text: with spaces or a filler in the gaps, or with the gaps left out."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from math import isqrt

from rizume.files.text import Line, Lookahead
from rizume.sudoku.formats import overlaps
from rizume.sudoku.formats.cells import has_clue, plain
from rizume.sudoku.formats.overlaps import FILLERS
from rizume.sudoku.formats.record import Record, bad_record
from rizume.sudoku.formats.variant import Variant
from rizume.sudoku.model.layout_names import layout_name
from rizume.sudoku.rules.layout import MOST_LINES
from rizume.wording import say

_SIGNS = re.escape(FILLERS)
_CELL = re.compile(f"[1-9{_SIGNS}]")
_ROW = re.compile(rf"""[1-9{_SIGNS}\s|!+:,;\[\]()"'`/\\]{{0,600}}""")
_LARGE_DIGIT = re.compile(r"(?<![^\s,;|])[12]\d(?![^\s,;|])")
_WRITTEN_BLANK = re.compile(f"[{_SIGNS}]")


class OverlappingRows:
    def __init__(self, ahead: Lookahead, variant: Variant) -> None:
        self._ahead, self._variant = ahead, variant
        self._searched = 0
        """The end of a block that is something else, so as not to search it again from each line."""

    def read(self, first: Line) -> list[Record]:
        """The puzzles that begin at a line, whose other lines are then taken. Empty if none does."""
        if first[0] <= self._searched or not self._may_begin(plain(first[1])):
            return []
        lines, clued = [], 0
        for line in self._lines(first):
            lines.append(line)
            clued += has_clue(line[1])
            # Most grids are 9×9, and those should cost little here.
            if clued == 9 and not self._variant.grids and not any(_is_wide(text) for _, text in lines):
                self._searched = _end_of_block(lines)
                return []
        for rows, reader in [*((rows, _read) for rows in _rows_among(lines)), (lines, _read_spaces)]:
            if found := reader(rows, self._variant):
                self._ahead.skip_through(rows[min(found[0], len(rows)) - 1][0])
                return found[1]
        for rows in _rows_among(lines):
            if damage := _damage(rows, self._variant):
                self._ahead.skip_through(rows[damage[0] - 1][0])
                return [damage[1]]
        self._searched = _end_of_block(lines)
        return []

    def _may_begin(self, text: str) -> bool:
        if self._variant.size not in (None, 9) or not _is_row(text):
            return False
        cells = _CELL.findall(text)
        if len(cells) in (16, 36, 64, 81) and all(
            int(cell) <= isqrt(len(cells)) for cell in cells if cell.isdigit()
        ):
            return False  # A whole grid on one line.
        if not _WRITTEN_BLANK.search(text) and (len(text) > 11 or "  " in text):
            return bool(cells)
        return len(cells) in range(9, 2 * MOST_LINES + 1, 3) and (has_clue(text) or "+" not in text)

    def _lines(self, first: Line) -> Iterator[Line]:
        """With empty lines and those of a frame, which may take as much room as the rows."""
        for number, original in islice(chain([first], self._ahead.peek()), 2 * MOST_LINES + 1):
            if not _is_row(text := plain(original).rstrip().rstrip("\x1a").expandtabs()):
                return
            yield number, text


def _is_row(text: str) -> bool:
    """A number such as 12 among written blanks belongs to a large grid, or to a heading."""
    return bool(_ROW.fullmatch(text)) and not (_LARGE_DIGIT.search(text) and _WRITTEN_BLANK.search(text))


def _is_wide(text: str) -> bool:
    if not has_clue(text):
        return text.count(".") + text.count("0") > 11
    return len(_CELL.findall(text)) > 11 or (
        len(text) > 11 and "   " in text.strip() and not _WRITTEN_BLANK.search(text)
    )


def _end_of_block(lines: list[Line]) -> int:
    return next((number for number, text in lines if not text), lines[-1][0])


def _rows_among(lines: list[Line]) -> Iterator[list[Line]]:
    """A line of dashes is a row of blanks in some files, and part of the frame in others."""
    signs = {sign for _, text in lines if has_clue(text) for sign in _WRITTEN_BLANK.findall(text)}

    def rows(signs: set[str]) -> list[Line]:
        return [
            (number, text)
            for number, text in lines
            if has_clue(text)
            or ("+" not in text and len(cells := _CELL.findall(text)) > 8 and signs >= set(cells))
        ]

    with_dashes = rows(signs or {".", "0"})
    without = [line for line in with_dashes if set(_CELL.findall(line[1])) - set("-=")]
    return filter(None, [with_dashes, without] if without != with_dashes else [without])


def _read(rows: list[Line], variant: Variant) -> tuple[int, list[Record]] | None:
    """Cells that stand one above another are a column. Failing that, the spacing means nothing."""
    places = [{found.start(): found[0] for found in _CELL.finditer(text)} for _, text in rows[:MOST_LINES]]
    numbers = [number for number, _ in rows]
    packed = [(number, list(row.values())) for number, row in zip(numbers, places, strict=False)]
    ways = []
    # The next puzzle may be spaced differently, so its columns must not count.
    for height in {
        len(places),
        *(at for at in range(12, len(places), 3) if numbers[at] > numbers[at - 1] + 1),
    }:
        if len(columns := sorted(set().union(*places[:height]))) % 3 == 0:
            aligned = [
                (number, [row.get(x, "") for x in columns])
                for number, row in zip(numbers, places[:height], strict=False)
            ]
            ways.append(overlaps.read_aligned(aligned, variant))
    found = max(filter(None, ways), key=lambda way: way[0], default=None)
    return found or overlaps.read_aligned(packed, variant) or overlaps.read_packed(packed, variant)


def _read_spaces(lines: list[Line], variant: Variant) -> tuple[int, list[Record]] | None:
    """With spaces for blanks too, an empty line is a row."""
    rows = [(number, list(map(str.strip, text))) for number, text in lines]
    places = {at % 2 for _, row in rows for at, cell in enumerate(row) if cell}
    if len(places) == 1:
        rows = [(number, row[min(places) :: 2]) for number, row in rows]
    found = overlaps.read_aligned(rows, variant, overlaps.MOST_EMPTY, overlaps.MOST_EMPTY)
    # An empty first or last row cannot be told from the end of the puzzle.
    return (
        found
        if found
        and found[0] % 3 == 0
        and has_clue("".join(text for _, text in lines[found[0] - 1 : found[0]]))
        else None
    )


def _damage(rows: list[Line], variant: Variant) -> tuple[int, Record] | None:
    """The fault in rows that come close to a layout, and how many rows it concerns."""
    counts = [len(_CELL.findall(text)) for _, text in rows]
    near = []
    for layout in overlaps.layouts_for(variant.grids):
        for widths in (overlaps.row_widths(layout.grids), (layout.width,) * layout.height):
            alike = [width for width, count in zip(widths, counts, strict=False) if width == count]
            is_clear = variant.grids or max(widths) > 12
            if (
                is_clear
                and len(alike) >= 0.7 * len(widths)
                and all(alike.count(width) > 1 for width in widths)
            ):
                near.append((len(alike), layout, widths))
    if not near:
        return None
    _, layout, widths = max(near, key=lambda one: one[0])
    name, height = layout_name(layout.grids), min(len(rows), layout.height)
    # If a row is missing, the last would be the first of the next puzzle.
    height -= height % 3 == 0 and rows[height - 1][0] > rows[height - 2][0] + 1
    if height < layout.height:
        cause = say(
            "has {count} rows up to line {last}, and the layout {layout} needs {rows}",
            count=height,
            last=rows[height - 1][0],
            layout=name,
            rows=layout.height,
        )
        return height, bad_record(rows[0][0], cause)
    for at, (count, width) in enumerate(zip(counts, widths, strict=False)):
        if count != width:
            cause = say(
                "row {row} has {count} cells, and the layout {layout} needs {cells}",
                row=at + 1,
                count=count,
                layout=name,
                cells=width,
            )
            return height, bad_record(rows[at][0], cause)
    return height, bad_record(rows[0][0], overlaps.no_fit(variant))
