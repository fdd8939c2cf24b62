"""The Sudoku in a PDF, found from each page's text and lines."""

import math
from collections import Counter
from collections.abc import Iterator

from rizume.errors import ParseError
from rizume.files import pdf
from rizume.files.origin import Origin
from rizume.files.pdf import Box, Page
from rizume.sudoku.formats import photos, scanner
from rizume.sudoku.formats.pdf.grids import Table
from rizume.sudoku.formats.pdf.headings import lines_of, text_of, words_of
from rizume.sudoku.formats.pdf.view import FEWEST_DIGITS, View, rounded
from rizume.sudoku.formats.record import Record, RefusedError
from rizume.sudoku.formats.solutions import paired_at_once
from rizume.sudoku.formats.variant import Variant
from rizume.wording import say

_SMALLEST_PICTURE = 70


def read_pdf(data: bytes, variant: Variant) -> list[Record]:
    """In reading order. A printed solution becomes the field `solution` of its puzzle."""
    records: list[Record] = []
    diagrams: list[Record] = []
    for page in pdf.pages(data):
        records += _on_page(page, variant, diagrams) if isinstance(page, Page) else [Record(None, error=page)]
    # Grids with coordinates are the puzzles themselves, unless the file has other puzzles.
    labelled = set(map(id, diagrams))
    plain = [one for one in records if id(one) not in labelled]
    if any(0 in one.grid.givens if one.grid else isinstance(one.error, RefusedError) for one in plain):
        records = plain
    if not records:
        raise ParseError(say("no grid was found in the PDF"))
    return paired_at_once(records)


def _on_page(page: Page, variant: Variant, diagrams: list[Record]) -> list[Record]:
    """Those with coordinates round them are added to `diagrams` too."""
    angles = Counter(glyph.angle for glyph in page.glyphs if glyph.text.isdecimal())
    turns = {0, *(angle for angle, count in angles.most_common(8) if count >= FEWEST_DIGITS)}
    views = [View(page, angle) for angle in sorted(turns, reverse=True)]
    own: list[list[Record]] = [[] for _ in views]
    for view, records in zip(views, own, strict=True):
        for table in view.tables:
            records += (read := _in_table(page, view, table, variant))
            diagrams += read if view.is_diagram(table) else ()
    found = [record for records in own for record in records]
    for box in page.pictures:
        if min(box[2] - box[0], box[3] - box[1]) > _SMALLEST_PICTURE and not any(
            _overlap(box, one) for one in found
        ):
            found += _in_picture(page, box, is_expected=not page.glyphs and page.number > 1)
    # A grid takes its heading from the text that is turned as it is, or else from the upright text.
    for view, records in zip(views, own, strict=True):
        view.add_headings(found, records if view.angle else [one for one in found if not one.title])
    if found or any(view.has_lattices for view in views) or not (found := list(_in_text(page, variant))):
        strays = filter(None, (view.stray_digits() for view in views))
        cause = say("some digits look like a grid, but no lines of one were found")
        found = _in_reading_order([*found, *(_failed(ParseError(cause), box) for box in strays)])
    for record in found:
        record.origin = record.origin._replace(page=page.number)
        if record.error:
            record.error.restate(record.origin.added_to(record.error.cause))
    return found


def _in_table(page: Page, view: View, table: Table, variant: Variant) -> list[Record]:
    box = view.on_page(table.lattice.box)
    try:
        grid = table.grid(variant)
    except RefusedError as error:
        # Without any text, the marks may be digits that were turned into outlines.
        margin = table.lattice.pitch / 2
        wider = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
        seen = [] if table.texts or table.size != 9 else _in_picture(page, wider, is_expected=False)
        return seen or [_failed(error, box)]
    except ParseError as error:
        return [_failed(error, box)]
    return [Record(None, grid, origin=Origin(box=box))] if grid else []


def _failed(error: ParseError, box: Box) -> Record:
    return Record(None, error=error, origin=Origin(box=rounded(box)))


def _overlap(box: Box, record: Record) -> bool:
    other = record.origin.box
    return bool(other and box[0] < other[2] and other[0] < box[2] and box[1] < other[3] and other[1] < box[3])


def _in_reading_order(records: list[Record]) -> list[Record]:
    """Row by row. A row ends at the middle of its first grid."""
    boxes = sorted(
        ((record.origin.box or (0, 0, 0, 0), at) for at, record in enumerate(records)),
        key=lambda one: one[0][1],
    )
    keys, row = {}, -math.inf
    for (left, top, _, bottom), at in boxes:
        row = row if top < row else (top + bottom) / 2
        keys[at] = row, left
    return [records[at] for at in sorted(keys, key=keys.__getitem__)]


def _in_picture(page: Page, box: Box, is_expected: bool) -> list[Record]:
    """Unless a grid `is_expected`, a picture without one is taken for an ornament or a cover."""
    left, top, right, bottom = (
        max(box[0], 0),
        max(box[1], 0),
        min(box[2], page.width),
        min(box[3], page.height),
    )
    if min(right - left, bottom - top) < 1:
        return []
    pixels, scale = page.render((left, top, right, bottom))
    try:
        records = photos.read_image(pixels)
        if is_expected and not records:
            raise ParseError(say("no 9×9 grid was found in the picture"))
    except ParseError as error:
        return [_failed(error, box)]
    for record in records:
        a, b, c, d = (value / scale for value in record.origin.box or (0, 0, 0, 0))
        if record.error:
            record.error.restate(record.error.cause.removesuffix(record.origin.added_to("")))
        record.origin = record.origin._replace(box=rounded((left + a, top + b, left + c, top + d)))
    return records


def _in_text(page: Page, variant: Variant) -> Iterator[Record]:
    """A text file that was printed has its grids as rows of characters."""
    lines = lines_of(words_of(glyph for glyph in page.glyphs if not glyph.angle))
    texts = [(number, text_of(line)) for number, line in enumerate(lines, 1)]
    return scanner.read_loose(texts, variant)
