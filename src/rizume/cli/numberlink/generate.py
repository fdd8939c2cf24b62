from contextlib import closing

import click

from rizume.cli.numberlink import shared
from rizume.cli.options import Common, common_options
from rizume.cli.output import Output, note, open_output
from rizume.cli.progress import Reached, progress_bar
from rizume.numberlink.formats.writing import convert
from rizume.numberlink.generator import DEFAULT_TIMEOUT, Puzzle, generate
from rizume.wording import say


@click.command("generate")
@click.option("-n", type=click.IntRange(0, 2**63 - 1), default=1, metavar="N", help="How many.  [default: 1]")
@click.option("--size", default="10x10", metavar="WxH", help="Width and height.  [default: 10x10]")
@click.option("--pairs", metavar="A[-B]", help="Number of pairs.  [default: as in published boards]")
@common_options
def command(common: Common, n: int, size: str, pairs: str | None) -> int:
    """Make new boards, each with exactly one solution, which fills it.

    If no board comes within --timeout, 60 seconds by default, it stops with what it has.

    \b
    Examples:
      rizume numberlink generate -n 10 --seed 7
      rizume numberlink generate -n 50 --size 15x10 --pairs 8-9 -o new.txt
      rizume numberlink generate --size 12x12 | rizume numberlink solve --unique
    """
    timeout = common.timeout or DEFAULT_TIMEOUT
    delivery = generate(n, size=size, pairs=pairs, seed=common.seed, jobs=common.jobs, timeout=timeout)
    if common.seed is None and not common.json:
        note(say("seed {seed}", seed=delivery.seed))
    with (
        closing(delivery),
        open_output(common.output, as_json=common.json) as output,
        progress_bar(output, lambda: Reached(delivery.delivered, delivery.delivered / max(1, n))),
    ):
        for puzzle in delivery:
            if common.json:
                output.record(puzzle.to_json())
                continue
            if delivery.delivered > 1:
                output.line()
            _print(output, puzzle)
        output.failed = bool(delivery.missing) and not delivery.delivered
    if delivery.reason:
        note(delivery.reason)
    return int(delivery.missing > 0)


def _print(output: Output, puzzle: Puzzle) -> None:
    summary = say(
        "{width}×{height}, pairs: {pairs}, difficulty: {difficulty}",
        width=puzzle.board.width,
        height=puzzle.board.height,
        pairs=len(puzzle.paths),
        difficulty=puzzle.difficulty,
    )
    if output.is_terminal:
        shared.print_board(output, puzzle.board)
        output.line(summary)
    else:
        output.line(convert(puzzle.board, "grid", title=summary).rstrip("\n"))
