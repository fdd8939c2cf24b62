"""Where a game has left the puzzle's solution."""

from dataclasses import replace

from rizume.sudoku.geometry import Candidate
from rizume.sudoku.grid import Grid, to_cells
from rizume.sudoku.solver import solve
from rizume.sudoku.verdicts import Status, Verdict
from rizume.wording import say


def find_mistakes(grid: Grid, verdict: Verdict) -> tuple[Candidate, ...]:
    """Wrong digits as they were placed, and true candidates that were erased.

    With several solutions, only a digit that is in none of them is wrong.
    """
    if not grid.is_game or not verdict.solution:
        return ()
    solution, filled, found = to_cells(verdict.solution), grid.filled, []
    for index, true in enumerate(solution):
        cell, digit = grid.geometry.cell(index), filled[index]
        if digit and digit != true and (verdict.status == Status.UNIQUE or not _is_possible(grid, index)):
            found.append(Candidate(*cell, digit))
        elif (
            not digit
            and grid.marks
            and not grid.marks[index] >> true - 1 & 1
            and verdict.status == Status.UNIQUE
        ):
            found.append(Candidate(*cell, true))
    return tuple(found)


def _is_possible(grid: Grid, index: int) -> bool:
    givens = grid.givens[:index] + grid.filled[index : index + 1] + grid.givens[index + 1 :]
    return solve(replace(grid, givens=givens, placed=None)).status != Status.NONE


def describe_mistakes(grid: Grid, mistakes: tuple[Candidate, ...]) -> str:
    filled = grid.filled
    return say("; ").join(
        say("the {digit} in {cell} is wrong", cell=mistake.cell, digit=mistake.digit)
        if filled[grid.geometry.index(mistake)]
        else say("{digit} was erased from {cell} in error", cell=mistake.cell, digit=mistake.digit)
        for mistake in mistakes
    )
