"""What is proven of a board before any reasoning, and a player's lines on it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rizume.core.deadline import Deadline
from rizume.core.status import Status
from rizume.errors import ParseError
from rizume.numberlink.answers import painted_names
from rizume.numberlink.board import BLOCKED, Board, Cell, Paths, Rules, cell_name
from rizume.numberlink.formats import Given, parse_record
from rizume.numberlink.formats.record import Painted, Strokes, as_paths, as_strokes
from rizume.numberlink.reasoning.finder import Facts, Finder, Link, link_of, links_of
from rizume.numberlink.solving.solver import Solver
from rizume.wording import say

Lines = str | Strokes | Painted | Mapping[str, Sequence[Sequence[int]]] | Sequence[Sequence[Sequence[int]]]
"""Text in any format that holds lines, paths that need not be finished, or a list of links."""


class Standing(NamedTuple):
    rules: Rules
    status: Status
    reason: str | None
    solution: Paths | None
    """Only if it is the only one."""
    facts: Facts

    @classmethod
    def of(cls, board: Board, rules: Rules, deadline: Deadline) -> "Standing":
        """Reasoning from `unique` takes short cuts, so it must hold even where cells may stay empty."""
        solver = Solver(unique=True, repair=False)
        found = replace(solver, **rules._asdict(), timeout=deadline.left())(board)
        if found.status != Status.UNIQUE or not found.paths:
            reason = found.reason or say("has more than one solution")
            return cls(rules, found.status, reason, None, Facts(*rules, unique=False))
        free = replace(board, must_fill=False, no_touch=False)
        is_unique = not any(rules) or replace(solver, timeout=deadline.left())(free).status == Status.UNIQUE
        return cls.of_solved(board, rules, found.paths, is_unique)

    @classmethod
    def of_solved(cls, board: Board, rules: Rules, solution: Paths, is_unique: bool) -> "Standing":
        """With the only solution under `rules`. `is_unique` tells whether it is the only one without them."""
        is_filled = sum(map(len, solution.values())) + len(board.blocked) == len(board.cells)
        return cls(
            rules, Status.UNIQUE, None, solution, Facts(is_filled, rules.no_touch or is_unique, is_unique)
        )


class Game(NamedTuple):
    board: Board
    links: tuple[Link, ...] = ()
    labels: Mapping[Cell, str] = {}
    """The line that the player has put each cell in, where the form of the lines tells."""

    @classmethod
    def of(cls, given: Given, lines: Lines | None) -> "Game":
        """Without `lines`, those that came with the board's text count. Raises ParseError."""
        record = parse_record(given)
        board = record.puzzle()
        answer = parse_record(lines, as_answer=True).answer if isinstance(lines, str) else lines
        answer = record.answer if lines is None else answer
        if isinstance(answer, Strokes | Painted) and answer[:2] != (board.width, board.height):
            size, needed = f"{answer.width}×{answer.height}", f"{board.width}×{board.height}"
            raise ParseError(say("the answer is {size}, and the board {needed}", size=size, needed=needed))
        labels: dict[Cell, str] = {}
        if isinstance(answer, Painted):
            labels = _painted(board, answer)
            pairs = ((cell, board.cell(at)) for cell in labels for at in board.neighbours(board.index(cell)))
            answer = [(one, other) for one, other in pairs if labels[one] == labels.get(other)]
        elif isinstance(answer, Mapping):
            paths = as_paths(answer)
            labels, answer = {cell: label for label, path in paths.items() for cell in path}, links_of(paths)
        strokes = answer if isinstance(answer, Strokes) else as_strokes(board, answer or [])
        links = tuple(sorted({link_of(*link) for link in strokes.links}))
        for one, other in links:
            if abs(one[0] - other[0]) + abs(one[1] - other[1]) != 1:
                raise ParseError(
                    say("a line jumps from {place} to {other}", place=cell_name(one), other=cell_name(other))
                )
        return cls(board, links, labels)

    def mistakes(self, standing: Standing, deadline: Deadline) -> tuple[Link, ...]:
        """Links that are not in the only solution, or else some that no solution has all of."""
        if not standing.solution:
            wrong = self._branching() or Finder(self.board, standing.facts, self.links).mistakes(deadline)
            return tuple(wrong)
        right = {
            link_of(*link): label
            for label, path in standing.solution.items()
            for link in links_of({label: path})
        }
        return tuple(
            link
            for link in self.links
            if link not in right or any(self.labels.get(cell, right[link]) != right[link] for cell in link)
        )

    def _branching(self) -> list[Link]:
        counts = Counter(cell for link in self.links for cell in link)

        def has_too_many(cell: Cell) -> bool:
            return counts[cell] > {"": 2, BLOCKED: 0}.get(self.board.cells[self.board.index(cell)], 1)

        return [link for link in self.links if any(map(has_too_many, link))]


def _painted(board: Board, painted: Painted) -> dict[Cell, str]:
    names = painted_names(board, painted)
    return {
        board.cell(at): names.get(text, text)
        for at, text in enumerate(painted.cells)
        if text not in ("", BLOCKED)
    }
