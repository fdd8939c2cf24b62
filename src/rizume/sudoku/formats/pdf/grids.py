"""A table of a PDF as a Sudoku. Its digits are taken as they stand, and never corrected."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from rizume.errors import OptionError, ParseError
from rizume.files.pdf import Glyph
from rizume.sudoku.formats import overlaps, scanner
from rizume.sudoku.formats.cells import BLANKS, plain
from rizume.sudoku.formats.pdf.cages import Cages, is_sum, outlined_areas, with_sums
from rizume.sudoku.formats.pdf.headings import are_pairs
from rizume.sudoku.formats.pdf.lattice import Lattice, Place
from rizume.sudoku.formats.pdf.marks import Marks, boxes_of
from rizume.sudoku.formats.pdf.remarks import layout_in, rules_in
from rizume.sudoku.formats.record import RefusedError
from rizume.sudoku.formats.variant import UNSTATED, Variant, with_rule_list
from rizume.sudoku.model.geometry import Geometry
from rizume.sudoku.model.grid import Grid
from rizume.sudoku.rules.regions import region_letters
from rizume.wording import say

_SMALLER = 0.7
_SIZES = (4, 5, 6, 7, 8, 9, 12, 16, 25)
_WINDOWS = {frozenset(product(*sides)) for sides in product((range(1, 4), range(5, 8)), repeat=2)}
_MOST_PRIZE_CELLS = 9


class Table(NamedTuple):
    lattice: Lattice
    texts: dict[Place, str]
    marks: Marks
    cages: Cages
    has_others: bool
    """Whether it has other small print or shapes, which may be rules."""
    remark: str = ""
    """What a book says over it about its rules."""
    has_question: bool = False
    """Whether one stands under it, as under a prize puzzle."""

    @classmethod
    def of(cls, lattice: Lattice, glyphs: Sequence[tuple[Place, Glyph]], marks: Marks) -> "Table":
        seen = [(place, one) for place, one in glyphs if abs(one.ink - marks.shades[place]) > 0.05]
        cages = None
        if areas := outlined_areas(lattice, marks.others):
            cages = with_sums(areas, (pair for pair in seen if is_sum(lattice, *pair)))
            # Outlines without any sum may mean anything, unless they are a windoku's.
            if cages and not any(cages.values()) and cages.keys() != _WINDOWS:
                cages = None
        if cages:
            seen = [pair for pair in seen if not is_sum(lattice, *pair)]
        tallest = max((_height(one) for _, one in seen if plain(one.text).isdecimal()), default=0)
        # Text is made bold by printing it twice.
        cells: dict[Place, dict[int, str]] = {}
        has_others = bool(marks.others) and not cages
        for place, glyph in sorted(seen, key=lambda pair: pair[1].box):
            text = plain(glyph.text)
            if text.isdecimal() and _height(glyph) < _SMALLER * tallest:
                has_others = True
            elif text.isalnum() or text not in BLANKS:
                own = cells.setdefault(place, {})
                if all(abs(at - 100 * glyph.box[0]) > 20 * _height(glyph) for at in own):
                    own[round(100 * glyph.box[0])] = text
                has_others |= _straddles(lattice, place, glyph)
                # Where there are no clues to compare them with, pencil marks are known by their size.
                has_others |= bool(cages) and _height(glyph) < lattice.pitch / 4
        texts = {place: "".join(own.values()) for place, own in cells.items()}
        return cls(lattice, texts, marks, cages or {}, has_others)

    @property
    def size(self) -> int:
        """Of its digits. 0 if it has a shape that no Sudoku has."""
        height, width, count = (
            len(self.lattice.across) - 1,
            len(self.lattice.down) - 1,
            len(self.lattice.cells),
        )
        if count == height * width and height == width:
            return height if height in _SIZES else 0
        return 9 if min(height, width) > 9 and count % 9 == 0 and 81 < count < height * width else 0

    def grid(self, variant: Variant) -> Grid | None:
        """None if it is some other table, or empty. Raises ParseError for a Sudoku that cannot be read."""
        lattice, size = self.lattice, self.size
        rows, columns = len(lattice.across) - 1, len(lattice.down) - 1
        digits = [text for text in self.texts.values() if len(text) == 1 and text.isdecimal()]
        if (
            not size
            and {rows, columns} <= {8, 9, 10}
            and len(digits) == len(self.texts) >= 17
            and not are_pairs(digits)
        ):
            raise ParseError(
                say(
                    "a table of {rows} rows and {columns} columns looks like a grid",
                    rows=rows,
                    columns=columns,
                )
            )
        boxes = boxes_of(lattice, self.marks) if size else None
        has_boxes = bool(boxes) and all(len(box) == size or len(box) == 9 for box in boxes or ())
        is_empty = not (self.texts or self.cages or self.has_others)
        if not size or is_empty or not (has_boxes or self.cages or self._has_sudoku_digits()):
            return None
        is_full = len(self.texts) == len(lattice.cells)
        if self.has_others and not is_full:
            raise _unread()
        if len(lattice.cells) > size**2 or (size == 12 and boxes and len(boxes) == 16):
            grid = self._overlapping(variant.stating(None, (), layout_in(self.remark)))
            if boxes and not has_boxes:
                raise _unread()
        else:
            grid = self._single(variant, boxes if has_boxes else None)
            if boxes and not has_boxes and not variant.rules:
                raise ParseError(
                    say(
                        "the heavier lines of a grid do not part it into {size} regions of {size} cells",
                        size=size,
                    )
                )
        return grid if is_full else self._with_rules(self._with_shading(grid, boxes or ()))

    def _with_rules(self, grid: Grid) -> Grid:
        rules: list[dict[str, Any]] = [{"rule": name} for name in rules_in(self.remark)]
        for area, total in self.cages.items():
            cells = [[row + 1, column + 1] for row, column in sorted(area)]
            is_window = self.cages.keys() == _WINDOWS and total is None
            rules.append(
                {"cells": cells} | ({"rule": "distinct"} if is_window else {"rule": "cage", "sum": total})
            )
        return with_rule_list(grid, rules) if rules else grid

    def _has_sudoku_digits(self) -> bool:
        """For a table without boxes. Numberlink labels are paired or ringed, and magic numbers larger."""
        counts = Counter(text for text in self.texts.values() if text != "0")
        digits = sum(
            count
            for text, count in counts.items()
            if text.isdecimal() and len(text) < 3 and int(text) <= self.size
        )
        fewest = 17 if self.size >= 9 else self.size
        return (
            self.size not in (5, 7)
            and digits >= max(fewest, 0.9 * counts.total())
            and set(counts.values()) != {2}
            and sum(shape.is_curved for shape in self.marks.others) < len(self.texts)
        )

    def _rows(self, gap: str = "") -> list[list[str]]:
        lattice = self.lattice
        return [
            [
                self.texts.get((row, column), "." if (row, column) in lattice.cells else gap)
                for column in range(len(lattice.down) - 1)
            ]
            for row in range(len(lattice.across) - 1)
        ]

    def _overlapping(self, variant: Variant) -> Grid:
        found = overlaps.read_aligned(list(enumerate(self._rows(), 1)), variant)
        if not found or len(found[1]) != 1:
            raise ParseError(overlaps.no_fit(variant))
        [record] = found[1]
        if not record.grid:
            raise ParseError(record.error.cause if record.error else "")
        return record.grid

    def _single(self, variant: Variant, boxes: Collection[frozenset[Place]] | None) -> Grid:
        size, rows = self.size, self._rows()
        places = sorted(self.lattice.cells)
        regions = boxes and region_letters(next(box for box in boxes if place in box) for place in places)
        try:
            usual = Geometry.of(size) if size not in (5, 7) else None
            geometry = (
                usual
                if usual and regions in (None, region_letters(usual.blocks))
                else Geometry.of(regions=regions or None)
            )
        except OptionError as error:
            raise ParseError(str(error)) from None
        if size > 9:
            return Grid(_large_givens(rows, variant), geometry=geometry)
        for (row, column), text in sorted(self.texts.items()):
            if not (text.isdecimal() and len(text) == 1 and int(text) <= size):
                cell = f"r{row + 1}c{column + 1}"
                raise ParseError(
                    say(
                        "{cell} is {text}, which is neither a digit nor a blank",
                        cell=cell,
                        text=repr(text[:20]),
                    )
                )
        return Grid(bytes(int(self.texts.get(place, 0)) for place in places), geometry=geometry)

    def _with_shading(self, grid: Grid, boxes: Collection[frozenset[Place]]) -> Grid:
        """Shading may show boxes, clues, diagonals, windows or prize cells. Any other is refused."""
        size, shaded, shades = self.size, self.marks.shaded(), self.marks.shades
        crossed = {(row, column) for row in range(size) for column in (row, size - 1 - row)}
        geometry = grid.geometry
        blocks = boxes or [
            frozenset((cell.row - 1, cell.column - 1) for cell in map(geometry.cell, house.cells))
            for house in geometry.houses
            if house.kind == "block"
        ]
        is_diagonal = self.marks.diagonals == 2 or shaded == crossed

        def shows_boxes(cells: Collection[Place]) -> bool:
            return all(len({shades[place] for place in box if place in cells}) < 2 for box in blocks)

        plain_cells = self.lattice.cells - crossed if is_diagonal else self.lattice.cells
        shows_clues = self.texts.keys() in (shaded, self.lattice.cells - shaded)
        shows_windows = self.cages.keys() == _WINDOWS and shaded == set().union(*_WINDOWS)
        shows_prize = self.has_question and len(shaded) <= _MOST_PRIZE_CELLS and shaded.isdisjoint(self.texts)
        is_explained = shows_clues or shows_windows or shows_prize or shows_boxes(plain_cells)
        if self.marks.diagonals == 1 or not is_explained:
            raise _unread()
        return Variant.of(None, True, None).shaped(grid) if is_diagonal else grid


def _height(glyph: Glyph) -> float:
    return glyph.box[3] - glyph.box[1]


def _straddles(lattice: Lattice, place: Place, glyph: Glyph) -> bool:
    """As an X, a V or a sign does, between two cells."""
    left, top, right, bottom = glyph.box
    across, down = (right - left) / 4, (bottom - top) / 4
    return (
        not lattice.place_at(left + across, top + down)
        == place
        == lattice.place_at(right - across, bottom - down)
    )


def _large_givens(rows: list[list[str]], variant: Variant) -> bytes:
    """The text reader knows the alphabets of large grids."""
    lines = [(number, " ".join(row)) for number, row in enumerate(rows, 1)]
    found = list(scanner.read(lines, "rows", replace(UNSTATED, size=len(rows), symbols=variant.symbols)))
    if len(found) == 1 and found[0].grid:
        return found[0].grid.givens
    causes = (record.error.cause for record in found if record.error)
    raise ParseError(next(causes, say("the cells of a grid cannot be read as its digits")))


def _unread() -> ParseError:
    return RefusedError(say("a grid has lines, shading or other marks, which may be rules and are not read"))
