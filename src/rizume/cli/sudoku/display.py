"""Grids and statuses as they look in a terminal."""

from collections.abc import Collection
from itertools import zip_longest

from rizume.cli.output import Output
from rizume.sudoku import Status
from rizume.wording import say

_COLOURS = {Status.UNIQUE: "green", Status.MULTIPLE: "yellow", Status.UNKNOWN: "yellow"}
_RULE = "+-------+-------+-------+"


def status_name(status: Status) -> str:
    match status:
        case Status.UNIQUE:
            return say("unique")
        case Status.MULTIPLE:
            return say("multiple")
        case Status.NONE:
            return say("none")
        case Status.UNKNOWN:
            return say("unknown")
        case Status.INVALID:
            return say("invalid")


def styled_status(output: Output, status: Status, width: int = 0) -> str:
    return output.style(status_name(status).ljust(width), fg=_COLOURS.get(status, "red"), bold=True)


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


def print_beside(output: Output, *columns: list[str]) -> None:
    for parts in zip_longest(*columns, fillvalue=""):
        output.line("   ".join(parts).rstrip())
