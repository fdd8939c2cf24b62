"""Boards in a sheet of a workbook, or a table of a web page."""

import unicodedata
from collections.abc import Iterator
from itertools import product

from rizume.files.tables import Table
from rizume.numberlink.board import RULE_NOTES
from rizume.numberlink.formats.grids import read_table
from rizume.numberlink.formats.record import Record
from rizume.numberlink.labels import BLANKS


def read_sheet(table: Table, as_answer: bool) -> Iterator[Record]:
    rows = [(line, [unicodedata.normalize("NFKC", cell).strip() for cell in row]) for line, row in table.rows]
    notes = [note for note in RULE_NOTES if any(f"# {note}" in row for _, row in rows)]
    yield from (Record(None, None, title=note) for note in notes)
    kept = [(line, row) for line, row in rows if not any(f"# {note}" in row for note in notes)]
    used = {(at, column) for at, (_, row) in enumerate(kept) for column, cell in enumerate(row) if cell}
    if not used:
        return
    if not any(BLANKS.intersection(row) for _, row in kept):
        # Where blanks are not marked, the borders show how far a board goes.
        index = {line: at for at, (line, _) in enumerate(kept)}
        ruled = {(index[line], column) for line, column in table.ruled if line in index}
        is_board = table.is_whole and all(len(cell) <= 3 for _, row in kept for cell in row)
        for at, column in product(range(len(kept)), range(len(kept[0][1]))) if is_board else _enclosed(ruled):
            kept[at][1][column] = kept[at][1][column] or "."
            used.add((at, column))
    (top, bottom), (left, right) = ((min(part), max(part) + 1) for part in zip(*used, strict=True))
    for record in read_table([(line, row[left:right]) for line, row in kept[top:bottom]], as_answer):
        yield record if record.title else record._replace(title=table.name)


def _enclosed(ruled: set[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The rectangle that each frame spans, since a board may be ruled only round its edge."""
    for top, left in ruled:
        if (top - 1, left) not in ruled and (top, left - 1) not in ruled:
            bottom, right = top, left
            while (bottom + 1, left) in ruled:
                bottom += 1
            while (top, right + 1) in ruled:
                right += 1
            yield from ((r, c) for r in range(top, bottom + 1) for c in range(left, right + 1))
