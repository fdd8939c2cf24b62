"""Sudoku's side of the loop that reads puzzles, works and prints."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

import click

from rizume.cli import runner
from rizume.cli.options import Common
from rizume.cli.runner import Item, R, Reader
from rizume.sudoku import Grid, Record, read
from rizume.sudoku.formats import FORMATS
from rizume.sudoku.formats.cells import count_cells, plain


def input_options(command: Callable[..., int]) -> Callable[..., int]:
    command = click.option("--format", type=click.Choice(FORMATS), help="Override the detected format.")(
        command
    )
    return click.argument("inputs", nargs=-1, metavar="[PUZZLE | FILE | -]...")(command)


@dataclass(frozen=True)
class Task(runner.Task[R]):
    reads_traces: bool = False
    """Whether the work takes the JSON of traces in place of grids."""
    check: Callable[[Record], Record] = lambda record: record
    """May turn a record that does not suit the command into an unreadable one."""


def run_task(task: Task[R], common: Common, inputs: Sequence[str], format: str | None) -> int:
    """Returns the exit status."""

    def items(stream: BinaryIO) -> Iterator[Item]:
        for record in map(task.check, read(stream, format=format)):
            trace = record.trace if task.reads_traces and record.grid else None
            yield Item(record.line, record.grid, record.error, record.title, record.fields, trace)

    reader = Reader(items, _is_inline, {"--format": format}, Grid.to_json, _with_game, {"puzzle": None})
    return runner.run_task(task, common, inputs, reader)


def _is_inline(text: str) -> bool:
    return count_cells(plain(text)) >= 16 and "/" not in text[:2]


def _with_game(grid: Grid, data: dict[str, Any]) -> dict[str, Any]:
    return (
        grid.to_json() | data if grid.is_game and "candidates" not in data and "steps" not in data else data
    )
