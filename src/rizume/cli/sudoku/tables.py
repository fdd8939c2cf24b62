from collections.abc import Sequence
from functools import partial

import click

from rizume import batch
from rizume.cli.groups import PuzzleCommand
from rizume.cli.options import Common, common_options
from rizume.cli.output import Output
from rizume.cli.statuses import styled_status
from rizume.cli.sudoku.display import blocks_of, framed_lines
from rizume.cli.sudoku.runner import Inputs, Task, input_options, run_task
from rizume.sudoku import Grid, Tables, tables
from rizume.sudoku.position import house_kinds
from rizume.wording import say


@click.command("tables", cls=PuzzleCommand)
@click.option("--houses", metavar="LIST", help="Use only these of row, column and box.  [default: all]")
@input_options
@common_options
def command(common: Common, inputs: Inputs, houses: str | None) -> int:
    """Show each cell's candidates, and each digit's places in every house.

    Places are lettered a to i within a house, so r2c3 is B1-f, R2-c and C3-b.

    \b
    Examples:
      rizume sudoku tables puzzle.txt
      rizume sudoku tables game.sdx --houses row,column
    """
    work = batch.Each(partial(tables, houses=house_kinds(houses), timeout=common.timeout))
    return run_task(Task(work, _in_full, is_positive=lambda _: True), common, inputs)


def _in_full(output: Output, grid: Grid, found: Tables) -> None:
    size, filled = grid.geometry.size, found.filled

    def show(
        title: str, side: str, top: str, left: Sequence[Sequence[str]], done: Sequence[Sequence[str]]
    ) -> None:
        entries = [
            [_entry(output, *pair) for pair in zip(*rows, strict=True)]
            for rows in zip(left, done, strict=True)
        ]
        labels = ([f"{prefix}{number}" for number in range(1, size + 1)] for prefix in (side, top))
        for line in (
            output.style(title, bold=True),
            *framed_lines(output, entries, next(labels), next(labels), blocks_of(grid.geometry)),
            "",
        ):
            output.line(line)

    show(say("Candidates: row × column"), "r", "c", _as_text(found.cells), _as_text(filled.cells))
    show(say("Places: block × digit"), "B", "", found.blocks, filled.blocks)
    show(say("Places: row × digit"), "R", "", found.rows, filled.rows)
    show(say("Places: digit × column"), "", "C", found.columns, filled.columns)
    output.line(say("[ ] is filled in. Places run from a within each house: r2c3 is B1-f, R2-c and C3-b."))
    for end in found.dead_ends:
        output.line(output.style(str(end), fg="red"))
    output.line(f"{styled_status(output, found.status)}  {found.reason or say('exactly one solution')}")


def _as_text(cells: list[list[list[int]]]) -> list[list[str]]:
    return [["".join(map(str, digits)) for digits in row] for row in cells]


def _entry(output: Output, left: str, filled: str) -> str:
    text = (output.style(f"[{filled}]", bold=True) if filled else "") + (
        left and output.style(left, fg="cyan")
    )
    return text or output.style("-", fg="red", bold=True)
