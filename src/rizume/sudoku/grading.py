"""Grading an answer, which is a grid or a list of moves."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rizume.core.deadline import Deadline
from rizume.core.status import Status
from rizume.errors import OptionError, ParseError, check_timeout
from rizume.sudoku.formats import Given, parse
from rizume.sudoku.formats.answers import read_answer
from rizume.sudoku.model.geometry import Candidate, Cell
from rizume.sudoku.model.grid import Grid, digit_too_large, to_cells, to_text, unplayed
from rizume.sudoku.solving.solver import solve
from rizume.sudoku.solving.verdicts import some
from rizume.wording import say

Answer = Given | Mapping[str, object]


@dataclass(frozen=True, slots=True)
class Grade:
    """`status` is solved or wrong, or unknown if time ran out."""

    grid: Grid
    status: Status
    reason: str | None = None
    answer: str | None = None
    """The board as the answer leaves it. None if it could not be read."""
    solution: str | None = None
    """The one that it was held against."""
    mistakes: tuple[Candidate, ...] = ()
    """The wrong digits on that board, as they were written."""
    changed_givens: tuple[Cell, ...] = ()
    """Those of the mistakes that stand where the puzzle has a clue."""
    empty: tuple[Cell, ...] = ()
    moves: tuple[Candidate, ...] | None = None
    """None if the answer was a grid."""
    first_wrong_move: int | None = None
    """Its number from 1, even if a later move mends it."""

    @property
    def puzzle(self) -> str:
        return str(self.grid)

    @property
    def valid(self) -> bool:
        return self.status == Status.SOLVED

    def to_json(self) -> dict[str, Any]:
        """The record that `rizume sudoku check --json` prints."""
        return self.grid.to_json() | {
            "status": self.status.value,
            "valid": self.valid,
            "reason": self.reason,
            "answer": self.answer,
            "solution": self.solution,
            "mistakes": list(map(list, self.mistakes)),
            "changed_givens": list(map(list, self.changed_givens)),
            "empty": list(map(list, self.empty)),
            "moves": None if self.moves is None else list(map(list, self.moves)),
            "first_wrong_move": self.first_wrong_move,
        }


def check(
    puzzle: Given, answer: Answer | None = None, *, moves: Answer | None = None, timeout: float | None = None
) -> Grade:
    """Grade an answer: a grid or moves, as text or as lists. `moves` is never taken for a grid.

    Without either, it grades the digits that a player has placed in the puzzle. If there are several
    solutions, each is right. An answer that cannot be read is wrong, and `reason` says why.
    Raises ParseError for text that is not one puzzle, and OptionError for no answer or two.
    """
    grid, deadline = parse(puzzle), Deadline(check_timeout(timeout))
    if answer is not None and moves is not None:
        raise OptionError(say("give an answer or moves, not both"))
    if answer is None and moves is None and grid.placed is None:
        raise OptionError(say("there is no answer to check"))
    try:
        if moves is not None:
            return _Grader(grid, deadline).grade(read_answer(moves, grid, only_moves=True))
        return _Grader(grid, deadline).grade(grid.filled if answer is None else read_answer(answer, grid))
    except ParseError as error:
        return Grade(grid, Status.WRONG, error.cause)
    except TimeoutError:
        return Grade(grid, Status.UNKNOWN, say("ran out of time"))


class _Grader:
    def __init__(self, grid: Grid, deadline: Deadline) -> None:
        self._grid, self._geometry, self._deadline = grid, grid.geometry, deadline
        self._puzzle, self._is_unique = unplayed(grid), False

    def grade(self, answer: bytes | list[Candidate]) -> Grade:
        """Raises ParseError for a number that is no digit of the grid, and TimeoutError."""
        givens, size, cell = self._grid.givens, self._geometry.size, self._geometry.cell
        moves = None if isinstance(answer, bytes) else tuple(answer)
        # An answer may leave out the clues.
        board = (
            bytes(digit or clue for digit, clue in zip(answer, givens, strict=True))
            if isinstance(answer, bytes)
            else self._played(answer)
        )
        if max(board) > size:
            raise digit_too_large(self._geometry, board.index(max(board)), max(board))
        solution = self._nearest(board)
        if solution is None:
            return Grade(
                self._grid, Status.WRONG, say("the puzzle has no solution"), to_text(board, size), moves=moves
            )
        wrong = [at for at, digit in enumerate(board) if digit and digit != solution[at]]
        grade = Grade(
            self._grid,
            Status.SOLVED,
            None,
            to_text(board, size),
            to_text(solution, size),
            tuple(Candidate(*cell(at), board[at]) for at in wrong),
            tuple(cell(at) for at in wrong if givens[at]),
            tuple(cell(at) for at, digit in enumerate(board) if not digit),
            moves,
            self._first_wrong(moves, solution) if moves else None,
        )
        if board == solution and all(map(self._is_possible, moves or ())):
            return grade
        return replace(grade, status=Status.WRONG, reason=self._reason(grade))

    def _is_possible(self, move: Candidate) -> bool:
        return move.cell in self._geometry.layout.index and 0 <= move.digit <= self._geometry.size

    def _played(self, moves: Sequence[Candidate]) -> bytes:
        """The digit 0 takes a move back."""
        board = bytearray(self._grid.filled)
        for move in filter(self._is_possible, moves):
            at = self._geometry.index(move)
            board[at] = move.digit or self._grid.givens[at]
        return bytes(board)

    def _solution_with(self, board: bytes | bytearray) -> bytes | None:
        verdict = solve(replace(self._puzzle, givens=bytes(board)), timeout=self._deadline.left())
        if verdict.status == Status.UNKNOWN:
            raise TimeoutError
        self._is_unique |= board == self._grid.givens and verdict.status == Status.UNIQUE
        return to_cells(verdict.solution) if verdict.solution else None

    def _nearest(self, board: bytes) -> bytes | None:
        """A solution that fits the whole board, or else as much of it as a greedy search can."""
        kept = bytearray(self._grid.givens)
        board = bytes(clue or digit for clue, digit in zip(kept, board, strict=True))
        if whole := self._solution_with(board):
            return whole
        if (solution := self._solution_with(kept)) is None or self._is_unique:
            return solution
        # A wrong digit has more clashes than its neighbours, so it is tried last, and is the one reported.
        clashes = Counter(
            at
            for house in self._geometry.houses
            for at in house.cells
            if sum(board[other] == board[at] for other in house.cells) > 1
        )
        for at in sorted((at for at in range(len(board)) if board[at] != kept[at]), key=clashes.__getitem__):
            kept[at] = board[at]
            if found := solution if solution[at] == board[at] else self._solution_with(kept):
                solution = found
            else:
                kept[at] = 0
        return solution

    def _first_wrong(self, moves: Sequence[Candidate], solution: bytes) -> int | None:
        """The first that changes a clue, or after which no solution is left."""
        givens = self._grid.givens
        # Digits that were wrong before the first move are not its fault.
        board = bytearray(
            digit * (digit == true) for digit, true in zip(self._grid.filled, solution, strict=True)
        )
        for number, move in enumerate(moves, 1):
            if not self._is_possible(move) or givens[at := self._geometry.index(move)] not in (0, move.digit):
                return number
            board[at] = move.digit
            if move.digit not in (0, solution[at]):
                if self._is_unique or (other := self._solution_with(board)) is None:
                    return number
                solution = other
        return None

    def _reason(self, grade: Grade) -> str:
        parts, moves = [], grade.moves or ()
        if number := grade.first_wrong_move:
            parts.append(
                say("the first wrong move is number {number}, {move}", number=number, move=moves[number - 1])
            )
        if outside := [move for move in moves if not self._is_possible(move)]:
            parts.append(say("moves that do not fit the grid: {moves}", moves=some(outside)))
        if changed := [one for one in grade.mistakes if one.cell in grade.changed_givens]:
            parts.append(say("changed givens: {digits}", digits=some(changed)))
        if wrong := [one for one in grade.mistakes if one not in changed]:
            parts.append(say("wrong digits: {digits}", digits=some(wrong)))
        if grade.empty:
            parts.append(say("empty cells: {count}", count=len(grade.empty)))
        return say("; ").join(parts)
