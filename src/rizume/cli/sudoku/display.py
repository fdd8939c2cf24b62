"""Grids and statuses as they look in a terminal."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from math import isqrt

import click

from rizume.cli.output import Output
from rizume.sudoku import Candidate, Cell, Grid, Markup
from rizume.sudoku.markup import Role
from rizume.wording import say

_RULE = "+-------+-------+-------+"
_NOTATION = {
    Role.PATTERN: ("({})", "bright_blue"),
    Role.OTHER: ("[{}]", "yellow"),
    Role.REMOVE: ("-{}", "red"),
    Role.PLACE: ("={}", "green"),
}


def grid_lines(
    output: Output, puzzle: str, filled: str | None = None, marked: Collection[int] = ()
) -> list[str]:
    """Clues are bold. A marked cell has a star after it, which also shows without colour."""

    def cell(index: int) -> str:
        text = (filled or puzzle)[index]
        if index in marked:
            return output.style(text + "*", fg="red", bold=True)
        return (
            output.style(text, bold=True) if puzzle[index] != "." else output.style(text, fg="cyan")
        ) + " "

    lines = [_RULE]
    for row in range(9):
        thirds = ("".join(map(cell, range(start, start + 3))) for start in range(9 * row, 9 * row + 9, 3))
        lines.append("| " + "| ".join(thirds) + "|")
        if row % 3 == 2:
            lines.append(_RULE)
    return lines


def marked_grid_lines(output: Output, grid: Grid, markup: Markup) -> list[str]:
    """A pencil-mark grid and a line of legend. Signs carry every role, and colour only repeats them."""
    # Loaded here, since the commands that only solve never need it.
    from rizume.sudoku.position import Position

    geometry, position, roles = grid.geometry, Position(grid), markup.roles()
    markup.check(geometry)
    numbers = range(1, geometry.size + 1)
    starred = set(markup.cells)
    if not starred and not roles:
        starred = {geometry.cell(index) for house in markup.houses for index in house.cells}

    def signed(role: Role, digits: str) -> str:
        form, colour = _NOTATION[role]
        return output.style(form.format(digits), fg=colour, bold=True)

    def entry(cell: Cell) -> str:
        filled = position.digit(*cell)
        marked = {digit: roles[mark] for digit in numbers if (mark := Candidate(*cell, digit)) in roles}
        rest = "".join(
            str(d) for d in ([filled] if filled else position.candidates(*cell)) if d not in marked
        )
        text = rest and output.style(rest, bold=bool(filled), dim=not filled)
        for role in _NOTATION:
            if digits := "".join(str(digit) for digit in marked if marked[digit] == role):
                text += signed(role, digits)
        return ("*" if cell in starred else "") + (text or "!")

    meanings = {
        Role.PATTERN: say("pattern"),
        Role.OTHER: say("second role"),
        Role.REMOVE: say("remove"),
        Role.PLACE: say("place"),
    }
    legend = [f"* {say('look here')}"] if starred else []
    legend += [f"{signed(role, 'n')} {meanings[role]}" for role in _NOTATION if role in roles.values()]
    if houses := [say(", ").join(map(str, part)) for part in (markup.houses, markup.cover_houses) if part]:
        legend.append(" → ".join(houses))
    entries = [[entry(Cell(row, column)) for column in numbers] for row in numbers]
    lines = framed_lines(output, entries, [f"r{n}" for n in numbers], [f"c{n}" for n in numbers])
    return [*lines, "   " + "   ".join(legend)] if legend else lines


def framed_lines(
    output: Output, entries: Sequence[Sequence[str]], side: Sequence[str], top: Sequence[str]
) -> list[str]:
    """A square table of styled entries, ruled like a grid, with a label for each row and column."""
    band, margin = isqrt(len(entries)), max(map(len, side))
    widths = [max(len(click.unstyle(text)) for text in column) for column in zip(top, *entries, strict=True)]
    starts = range(0, len(widths), band)

    def joined(texts: Sequence[str], bar: str) -> str:
        padded = [
            text + " " * (width - len(click.unstyle(text))) for text, width in zip(texts, widths, strict=True)
        ]
        return bar + "".join(f" {'  '.join(padded[at : at + band])} {bar}" for at in starts)

    indent = " " * (margin + 1)
    rule = indent + joined([""] * len(widths), "+").replace(" ", "-")
    lines = [output.style(indent + joined(top, " ").rstrip(), dim=True)]
    for at, (label, row) in enumerate(zip(side, entries, strict=True)):
        if at % band == 0:
            lines.append(rule)
        lines.append(f"{output.style(label.rjust(margin), dim=True)} {joined(row, '|')}")
    return [*lines, rule]


def print_beside(output: Output, *columns: list[str]) -> None:
    for parts in zip_longest(*columns, fillvalue=""):
        output.line("   ".join(parts).rstrip())
