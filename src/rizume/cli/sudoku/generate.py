import click

from rizume.cli.options import Common, common_options
from rizume.cli.output import note, open_output
from rizume.cli.progress import Reached, progress_bar
from rizume.cli.sudoku.display import grid_lines, print_beside
from rizume.cli.sudoku.rate import summary
from rizume.sudoku import generate
from rizume.sudoku.generator import new_seed
from rizume.sudoku.symmetry import SYMMETRIES
from rizume.wording import say


@click.command("generate")
@click.option("-n", type=click.IntRange(0), default=1, metavar="N", help="How many puzzles.  [default: 1]")
@click.option("--symmetry", type=click.Choice(SYMMETRIES), help="[default: half; none with --minimal]")
@click.option("--clues", type=int, metavar="N", help="Number of clues.")
@click.option("--techniques", metavar="LIST", help="Solvable with these techniques or families alone.")
@click.option("--minimal", is_flag=True, help="No single clue can go.")
@click.option("--unrated", is_flag=True, help="Only prove uniqueness.")
@common_options
def command(
    common: Common,
    n: int,
    symmetry: str | None,
    clues: int | None,
    techniques: str | None,
    minimal: bool,
    unrated: bool,
) -> int:
    """Make new puzzles, each with exactly one solution.

    \b
    Examples:
      rizume sudoku generate -n 10 --seed 7
      rizume sudoku generate -n 100 --clues 30 --techniques singles -o easy.txt
    """
    seed = new_seed() if common.seed is None else common.seed
    puzzles = generate(
        n,
        symmetry=symmetry,
        clues=clues,
        minimal=minimal,
        techniques=techniques,
        unrated=unrated,
        seed=seed,
        jobs=common.jobs,
        timeout=common.timeout or 60,
    )
    if common.seed is None and not common.json:
        note(say("seed {seed}", seed=seed))
    made = 0
    with (
        open_output(common.output, as_json=common.json) as output,
        progress_bar(output, lambda: Reached(made, made / n)),
    ):
        for puzzle in puzzles:
            made += 1
            if common.json:
                output.record(puzzle.to_json())
            elif output.is_terminal:
                print_beside(
                    output,
                    grid_lines(output, puzzle.puzzle),
                    ["", *summary(puzzle.rating)] if puzzle.rating else [],
                )
            else:
                output.line(puzzle.puzzle)
    if made < n:
        note(say("Time ran out: {missing:,} of {n:,} puzzles are missing.", missing=n - made, n=n))
    return int(made < n)
