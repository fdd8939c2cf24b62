"""A page, turned so that the text at one angle stands upright, with the tables that hold such text."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from rizume.files.pdf import Box, Glyph, Page, Point, Shape, box_around
from rizume.sudoku.formats.pdf.grids import Table
from rizume.sudoku.formats.pdf.headings import (
    Word,
    has_coordinates,
    has_outside_clues,
    has_question_under,
    headings,
    remark_over,
    stray_digits,
    text_of,
    words_of,
)
from rizume.sudoku.formats.pdf.lattice import Lattice, lattices
from rizume.sudoku.formats.pdf.marks import marks_on
from rizume.sudoku.formats.record import Record
from rizume.sudoku.formats.solutions import number_in

FEWEST_DIGITS = 4


def rounded(box: Box) -> Box:
    left, top, right, bottom = (round(value, 1) for value in box)
    return left, top, right, bottom


def _turning(angle: int) -> Callable[[Point], Point]:
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return lambda point: (point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos)


def _turned(box: Box, turn: Callable[[Point], Point]) -> Box:
    return box_around([turn((x, y)) for x in box[::2] for y in box[1::2]])


class View:
    def __init__(self, page: Page, angle: int) -> None:
        self.angle, glyphs, shapes = angle, page.glyphs, page.shapes
        if angle:
            turn = _turning(-angle)
            glyphs = [one._replace(box=_turned(one.box, turn), origin=turn(one.origin)) for one in glyphs]
            shapes = [one._replace(points=tuple(map(turn, one.points))) for one in shapes]
        self._loose, self._lattices = glyphs, list[Lattice]()
        tables = self._take_tables(shapes, with_edges=False)
        if sum(glyph.text.isdecimal() for glyph in self._loose) >= FEWEST_DIGITS:
            tables += self._take_tables(shapes, with_edges=True)
        self._words = words_of(glyph for glyph in self._loose if glyph.angle == angle)
        self._rings = [box_around(one.points) for one in shapes if one.is_curved and one.stroke]
        self._framed: dict[Box, Box] = {}
        """For each table's place on the page, the box that holds it and its remarks."""
        self.tables = list(map(self._with_words, tables))

    @property
    def has_lattices(self) -> bool:
        return bool(self._lattices)

    def on_page(self, box: Box) -> Box:
        return rounded(_turned(box, _turning(self.angle)))

    def stray_digits(self) -> Box | None:
        """Those in rings are a Numberlink's, whose lines may hide its table."""
        bare = (word for word in self._words if not any(_is_inside(word, ring) for ring in self._rings))
        return (box := stray_digits(bare)) and self.on_page(box)

    def is_diagram(self, table: Table) -> bool:
        return has_coordinates(table.lattice.box, self._words)

    def add_headings(self, every: Sequence[Record], wanted: Sequence[Record]) -> None:
        """The line with a number is the `title`, and any other a field."""
        places = (one.origin.box or (0, 0, 0, 0) for one in every)
        boxes = [self._framed.get(box) or _turned(box, _turning(-self.angle)) for box in places]
        for record, (title, caption) in zip(
            every, headings(boxes, self._words) if wanted else (), strict=False
        ):
            if any(record is one for one in wanted):
                if not title or (number_in(caption) and not number_in(title)):
                    title, caption = caption, title
                record.title, record.fields = title, {"caption": caption} if caption else {}

    def _with_words(self, table: Table) -> Table:
        """The words of its remarks are then no longer candidates for a heading."""
        left, top, right, bottom = box = table.lattice.box
        remark = remark_over(box, self._words)
        self._words = [word for word in self._words if word not in remark]
        top = min((word.baseline - word.height for word in remark), default=top)
        self._framed[self.on_page(box)] = left, top, right, bottom
        return table._replace(
            has_others=table.has_others or has_outside_clues(table.lattice, self._words),
            remark=text_of(remark),
            has_question=has_question_under(box, self._words),
        )

    def _take_tables(self, shapes: Sequence[Shape], with_edges: bool) -> list[Table]:
        """Their glyphs are then no longer loose."""
        tables = []
        for lattice in lattices(shapes, with_edges):
            if any(one.place_at(*lattice.centre(min(lattice.cells))) for one in self._lattices):
                continue
            self._lattices.append(lattice)
            places = [(lattice.place_at(*_centre(one)), one) for one in self._loose]
            inside = [(place, glyph) for place, glyph in places if place]
            self._loose = [glyph for place, glyph in places if not place]
            [(angle, _)] = Counter(glyph.angle for _, glyph in inside).most_common(1) or [(0, 0)]
            if angle == self.angle:
                tables.append(Table.of(lattice, inside, marks_on(lattice, shapes)))
        return tables


def _is_inside(word: Word, box: Box) -> bool:
    left, top, right, bottom = box
    return left < word.left < word.right < right and top < word.baseline < bottom < top + 5 * word.height


def _centre(glyph: Glyph) -> Point:
    left, top, right, bottom = glyph.box
    return (left + right) / 2, (top + bottom) / 2
