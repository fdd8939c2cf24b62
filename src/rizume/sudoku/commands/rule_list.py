"""The rules that a grid's cells do not show in a terminal: a map of its cages, and a list of the rest."""

import shutil
import textwrap
from collections.abc import Iterator

from rizume.cli.output import Output
from rizume.sudoku.commands.display import framed_lines, labels_of
from rizume.sudoku.model.geometry import Cell, Geometry, is_shorthand
from rizume.sudoku.model.grid import Grid
from rizume.sudoku.rules.cage import Cage
from rizume.sudoku.rules.layout import Layout
from rizume.sudoku.rules.places import pieces
from rizume.sudoku.rules.rule import Rule
from rizume.wording import say


def map_shows_all(grid: Grid) -> bool:
    """Whether it is a killer with nothing in its cells, on the usual boxes."""
    geometry = grid.geometry
    return not any(grid.filled) and 0 < len(_mappable_cages(geometry)) == len(geometry.rules)


def print_rules(output: Output, geometry: Geometry) -> None:
    cages = _mappable_cages(geometry)
    for line in _cage_map(output, geometry.layout, cages) if cages else ():
        output.line(line)
    listed: dict[str, list[str]] = {}
    for rule in geometry.rules:
        if not is_shorthand(rule) and rule not in cages:
            listed.setdefault(rule.title(), []).append(" ".join(_fields(rule)))
    width = max(40, min(shutil.get_terminal_size().columns, 110))
    for title, entries in listed.items():
        text = f"{title}: {say('; ').join(entries)}" if any(entries) else title
        output.line(textwrap.fill(text, width, subsequent_indent="  ", break_on_hyphens=False))


def _fields(rule: Rule) -> Iterator[str]:
    """Under the names that a record gives them."""
    for name in rule.to_json():
        if name != "rule" and (value := getattr(rule, name)) is not None:
            parts = value if type(value) is tuple else (value,)
            text = (" " if name == "cells" else ",").join(map(str, parts))
            yield text if name in ("cell", "cells") else f"{name}={text}"


def _mappable_cages(geometry: Geometry) -> list[Cage]:
    """An outline cannot show a cage that is in pieces, or that overlaps another."""
    cages, taken = [], set[Cell]()
    for rule in geometry.rules:
        if isinstance(rule, Cage) and taken.isdisjoint(rule.cells) and len(list(pieces(rule.cells))) == 1:
            cages.append(rule)
            taken.update(rule.cells)
    return cages


def _cage_map(output: Output, layout: Layout, cages: list[Cage]) -> list[str]:
    """Each sum stands in its cage's first cell, and a dot in each cell that no cage has."""
    numbers = {cell: number for number, cage in enumerate(cages, 1) for cell in cage.cells}
    sums = {min(cage.cells): output.style(str(cage.sum), fg="magenta") for cage in cages if cage.sum}
    entries = [sums.get(cell, "" if cell in numbers else ".") for cell in layout.cells]
    blocks = layout.in_rows([numbers.get(cell, 0) for cell in layout.cells], None)
    return framed_lines(output, layout.in_rows(entries, ""), *labels_of(layout), blocks)
