from functools import partial
from pathlib import Path

import click

from rizume.cli.declared import declared_options
from rizume.cli.inputs import Inputs, encoding_option
from rizume.cli.options import Common, common_options
from rizume.cli.output import Output, printable
from rizume.cli.runner import run_task
from rizume.cli.statuses import styled_status
from rizume.cli.steps import Showing, detail_option, showing_options
from rizume.cli.task import Task
from rizume.core.record import Record
from rizume.core.step import Detail
from rizume.errors import ParseError
from rizume.jobs import batch
from rizume.numberlink import Board, Hint, Status, hint
from rizume.numberlink.commands import shared
from rizume.numberlink.commands.answers import with_answers
from rizume.numberlink.commands.showing import print_links, print_steps
from rizume.numberlink.kind import KIND
from rizume.numberlink.reasoning.games import Game
from rizume.wording import say


@click.command("hint")
@detail_option
@shared.fill_option
@shared.no_touch_option
@showing_options
@declared_options(KIND.reader)
@encoding_option
@click.argument("boards", required=False)
@click.argument("lines", required=False)
@common_options
def command(
    common: Common,
    boards: str | None,
    lines: str | None,
    format: str | None,
    detail: Detail,
    fill: bool,
    no_touch: bool,
    nested: bool,
    grids: bool,
    svg: Path | None,
) -> int:
    """Find the mistakes in the lines so far, or else the next link and why.

    LINES holds the lines of each board, in any form that `check` takes. A pzprv3 file, or JSON with paths or
    links, holds its own.

    \b
    Examples:
      rizume numberlink hint board.txt --detail nudge
      rizume numberlink hint played.pzprv3 --grids
      rizume numberlink hint board.txt answer.txt
    """
    showing, paired = Showing(grids, svg, nested, detail), with_answers(boards, lines)
    task = Task(
        batch.Each(lambda game: hint(*game, fill=fill, no_touch=no_touch, timeout=common.timeout)),
        partial(_in_full, showing),
        is_positive=lambda found: found.status == Status.UNIQUE and not found.mistakes,
        also=(lambda found: showing.draw_steps(found.steps)) if svg else None,
        prepare=lambda records: map(_checked, paired(records)),
        takes=lambda record: (record.puzzle, record.full and record.full.answer),
    )
    return run_task(task, common, Inputs(KIND, [boards] if boards else [], format=format))


def _checked(record: Record) -> Record:
    try:
        if not record.error and record.full:
            Game.of(record.puzzle, record.full.answer)
    except ParseError as error:
        return record.refused(error.cause)
    return record


def _in_full(showing: Showing, output: Output, board: Board, found: Hint) -> None:
    if found.reason:
        status = "" if found.status == Status.UNIQUE else f"{styled_status(output, found.status)}  "
        output.line(status + printable(found.reason))
    elif found.solved and not found.steps:
        output.line(say("Every pair is joined, and correctly."))
    if found.mistakes and showing.grids:
        print_links(output, board, found.links, found.mistakes)
    # Nudges for all the steps would give the answer away, so only the first gets one.
    print_steps(showing, output, board, found.steps if showing.detail == "step" else found.steps[:1])
