from functools import partial

import click

from rizume import batch
from rizume.cli.groups import PuzzleCommand
from rizume.cli.options import Common, common_options
from rizume.cli.output import Output
from rizume.cli.sudoku.display import grid_lines, print_beside, styled_status
from rizume.cli.sudoku.runner import Task, input_options, run_task
from rizume.sudoku import Grid, Rating, rate
from rizume.wording import say


@click.command("rate", cls=PuzzleCommand)
@input_options
@common_options
def command(common: Common, inputs: tuple[str, ...], format: str | None) -> int:
    """Rate how hard puzzles are for a person.

    \b
    Examples:
      rizume sudoku rate book.csv
      rizume sudoku generate -n 5 | rizume sudoku rate --json
    """
    work = batch.Each(partial(rate, timeout=common.timeout))
    return run_task(Task(work, _in_full, _in_brief), common, inputs, format)


def summary(rating: Rating) -> list[str]:
    level = say("level {level} ({band})", level=rating.level, band=rating.band)
    return [level, say("{points} points", points=rating.points), rating.hardest or ""]


def _in_brief(output: Output, rating: Rating) -> str:
    if rating.level is None:
        return f"{styled_status(output, rating.status)}  {rating.reason}"
    return "  ".join(summary(rating))


def _in_full(output: Output, grid: Grid, rating: Rating) -> None:
    uses = [f"{count:>3} x {name}" for name, count in rating.techniques.items()]
    print_beside(output, grid_lines(output, str(grid)), ["", _in_brief(output, rating), "", *uses])
