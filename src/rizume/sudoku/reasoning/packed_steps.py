"""The steps of a native path, which stay packed until they are read."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, takewhile
from typing import Any

from rizume import _core
from rizume.errors import RizumeError
from rizume.sudoku.model.grid import Grid
from rizume.sudoku.reasoning.checker import UnprovenError
from rizume.sudoku.reasoning.findings import Finding, State, numbering
from rizume.sudoku.reasoning.patterns import Pattern
from rizume.sudoku.reasoning.prover import NoProofError
from rizume.sudoku.reasoning.steps import Notation, Step
from rizume.sudoku.reasoning.techniques import Rung
from rizume.sudoku.reasoning.traces import checker_for
from rizume.wording import current_language, say

MOST_LEMMAS = 30_000
"""Steps under assumptions, in a path through a puzzle with rules."""


def _lemma_count(fields: Sequence[Any]) -> int:
    return sum(1 + _lemma_count(lemma) for lemma in Finding(*fields).lemmas)


class PackedSteps:
    """Steps in their native form, until `unpack` proves them."""

    def __init__(
        self,
        path: _core.Path,
        rungs: Sequence[Rung],
        grid: Grid,
        notation: Notation,
        *,
        in_turn: bool,
        is_solvable: bool = True,
    ) -> None:
        """With `in_turn`, each step follows the one before. Otherwise all start from `grid`."""
        self.rungs = [rungs[index] for index in path.rungs]
        if not grid.geometry.has_only_houses:
            counts = (
                rung.is_last_resort and _lemma_count(path.step(at)) for at, rung in enumerate(self.rungs)
            )
            self.rungs = self.rungs[: sum(1 for _ in takewhile(MOST_LEMMAS.__ge__, accumulate(counts)))]
        self.is_cut_short = len(self.rungs) < len(path.rungs)
        self.solved = path.solved and is_solvable and not self.is_cut_short
        self._fields_of = path.step
        self.single_at: Callable[[int], tuple[int, int]] | None = path.single
        """The constraint and the candidate of a single, without unpacking it."""
        self.grid = grid
        self._in_turn = in_turn
        self._is_solvable = is_solvable
        self._language = current_language()
        self._notation = notation

    def __getstate__(self) -> dict[str, Any]:
        """A native path cannot be pickled, so a list stands in for it."""
        fields = list(map(self._fields_of, range(len(self.rungs))))
        return vars(self) | {"_fields_of": fields.__getitem__, "single_at": None}

    def beside(self, path: _core.Path, rungs: Sequence[Rung]) -> "PackedSteps":
        """Another path through the same puzzle."""
        return PackedSteps(path, rungs, self.grid, self._notation, in_turn=True)

    def unpack(self) -> tuple[Step, ...]:
        """Raises RizumeError if a finder was wrong."""
        steps = []
        # The prover rejects a wrong pattern, but trusts a rule's fillings, so those go through the checker.
        checker = None if self.grid.geometry.has_only_houses else checker_for(self.grid)
        for rung, finding, state in self.findings():
            try:
                step = self.step(rung, finding, state)
                if checker:
                    (checker if self._in_turn else checker.branch()).take(step._claim())
                steps.append(step)
            except (NoProofError, UnprovenError) as error:
                # Without a solution, a pattern may itself be the contradiction. The path ends there.
                if not self._is_solvable:
                    break
                cause = say(
                    "a step of {technique} in {puzzle} could not be proven; please report this",
                    technique=rung.technique,
                    puzzle=self.grid,
                )
                raise RizumeError(cause) from error
        return tuple(steps)

    def findings(self) -> Iterator[tuple[Rung, Finding, State]]:
        """Each with the position before it."""
        numbers, state = numbering(self.grid.geometry), State.of(self.grid)
        for index, rung in enumerate(self.rungs):
            finding = self.finding(index)
            yield rung, finding, state
            if self._in_turn:
                state = state.after(numbers, finding)

    def finding(self, index: int) -> Finding:
        return Finding(*self._fields_of(index))

    def step(self, rung: Rung, finding: Finding, state: State) -> Step:
        """Raises NoProofError."""
        pattern = Pattern(rung, finding, numbering(self.grid.geometry), state)
        return Step(pattern, self.grid, self._language, self._notation)
