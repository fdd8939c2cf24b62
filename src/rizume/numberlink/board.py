"""A board, the rules, and a solution's lines."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rizume.errors import ParseError
from rizume.numberlink.labels import is_number, label_of, numbers
from rizume.wording import listed, say

if TYPE_CHECKING:
    from rizume.drawing import Drawing

MAX_SIDE = 200
MAX_LABEL = 12
BLOCKED = "#"
"""In place of a label: a cell that no line may enter, and that need not be filled."""
FILL_NOTE, NO_TOUCH_NOTE = RULE_NOTES = "rules: fill", "rules: no-touch"
"""The comments that state a board's own rules, in formats with no other place for them."""

Cell = tuple[int, int]
"""A row and a column, from 1."""
Paths = Mapping[str, tuple[Cell, ...]]
"""For each label, its line's cells from end to end."""


class Rules(NamedTuple):
    fill: bool = False
    """Every cell is used."""
    no_touch: bool = False
    """No line runs beside itself."""


@dataclass(frozen=True)
class Board:
    """`cells` runs row by row, with "" for a blank and "#" for a blocked cell. Each label is in two."""

    width: int
    height: int
    cells: tuple[str, ...]
    must_fill: bool = False
    """The puzzle itself demands that every cell is used, as an Arukone does."""
    no_touch: bool = False
    """The puzzle itself demands that no line runs beside itself."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", tuple(self.cells))
        check_size(self.width, self.height)
        if len(self.cells) != (needed := self.width * self.height):
            raise ParseError(say("has {count} cells, not {needed}", count=len(self.cells), needed=needed))
        if not self.ends:
            raise ParseError(say("the board has no labels"))
        if found := _fault_among(self.ends, self.width):
            raise ParseError(found[1])

    @cached_property
    def ends(self) -> Mapping[str, tuple[int, ...]]:
        """The indices of each label's cells, in the order in which the labels first appear."""
        return {label: tuple(indices) for label, indices in _places(self.cells).items()}

    @cached_property
    def blocked(self) -> frozenset[int]:
        """The indices of the blocked cells."""
        if BLOCKED not in self.cells:
            return frozenset()
        return frozenset(index for index, label in enumerate(self.cells) if label == BLOCKED)

    def cell(self, index: int) -> Cell:
        return index // self.width + 1, index % self.width + 1

    def index(self, cell: Cell) -> int:
        return (cell[0] - 1) * self.width + cell[1] - 1

    def neighbours(self, index: int) -> Iterator[int]:
        """The cells that a line may step to. A blocked cell is no cell's neighbour, and has none."""
        cells, width = self.cells, self.width
        if cells[index] == BLOCKED:
            return
        if index >= width and cells[index - width] != BLOCKED:
            yield index - width
        if index % width and cells[index - 1] != BLOCKED:
            yield index - 1
        if (index + 1) % width and cells[index + 1] != BLOCKED:
            yield index + 1
        if index + width < len(cells) and cells[index + width] != BLOCKED:
            yield index + width

    def rows(self) -> list[list[int | str]]:
        """As in JSON: 0 for a blank, and a number for a label that is one."""
        cells = [int(label) if is_number(label) else label or 0 for label in self.cells]
        return [cells[at : at + self.width] for at in range(0, len(cells), self.width)]

    def rules(self, fill: bool = False, no_touch: bool = False) -> Rules:
        """The rules asked for, together with the board's own."""
        return Rules(fill or self.must_fill, no_touch or self.no_touch)

    def _notes(self) -> list[str]:
        return [f"# {note}" for note, applies in zip(RULE_NOTES, self.rules(), strict=True) if applies]

    def spelt_rows(self, blank: str, names: Mapping[str, str] | None = None) -> list[list[str]]:
        """Labels become numbers unless all are alphanumeric. Others may be misread, or run as formulas."""
        if names is None:
            is_plain = all(label.isalnum() and label_of(label) == label for label in self.ends)
            names = {label: label if is_plain else str(at) for label, at in numbers(self.ends).items()}
        cells = [label if label == BLOCKED else names.get(label, blank) for label in self.cells]
        return [cells[at : at + self.width] for at in range(0, len(cells), self.width)]

    def __str__(self) -> str:
        rows = self.spelt_rows(".")
        span = max(len(text) for row in rows for text in row)
        lines = [" ".join(text.rjust(span) for text in row) for row in rows]
        return "\n".join([*self._notes(), *lines])

    def _repr_svg_(self) -> str:
        return self._drawing().svg()

    def _drawing(self, paths: Paths | None = None) -> "Drawing":
        from rizume.numberlink.shapes import draw_board

        ends = {label: list(map(self.cell, pair)) for label, pair in self.ends.items()}
        return draw_board(self.width, self.height, ends, paths, list(map(self.cell, sorted(self.blocked))))


def cell_name(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}"


def paths_json(paths: Paths | None) -> dict[str, list[list[int]]] | None:
    return None if paths is None else {label: [list(cell) for cell in path] for label, path in paths.items()}


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise ParseError(
            say(
                "the board is {width}×{height}, and each side must be from 1 to {most}",
                width=width,
                height=height,
                most=MAX_SIDE,
            )
        )


def label_fault(cells: Sequence[str], width: int) -> tuple[int, str] | None:
    """The index of a cell whose label is wrong, and why."""
    return _fault_among(_places(cells), width)


def _fault_among(places: Mapping[str, Sequence[int]], width: int) -> tuple[int, str] | None:
    for label, indices in places.items():
        is_plain = isinstance(label, str) and label.isprintable() and " " not in label
        is_sound = is_plain and len(label) <= MAX_LABEL
        if is_sound and len(indices) == 2:
            continue
        names = [cell_name((index // width + 1, index % width + 1)) for index in indices[:4]]
        if not is_sound:
            return indices[0], say(
                "{place} holds {text}, and a label is one word of at most {most} characters",
                place=names[0],
                text=repr(label)[:30],
                most=MAX_LABEL,
            )
        if len(indices) == 1:
            return indices[0], say("label {label} appears only once, at {place}", label=label, place=names[0])
        if len(indices) > len(names):
            names.append(say("{count} more", count=len(indices) - len(names)))
        return indices[2], say(
            "label {label} appears {count} times, at {places}",
            label=label,
            count=len(indices),
            places=listed(names),
        )
    return None


def _places(cells: Sequence[str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for index, label in enumerate(cells):
        if label != "":
            found.setdefault(label, []).append(index)
    found.pop(BLOCKED, None)
    return found
