"""The one form that all disguises of a puzzle share.

A disguise relabels the digits, may transpose the grid, and reorders the bands, the stacks, and the rows and
columns within them.
"""

from dataclasses import dataclass
from typing import Any

from rizume import _core
from rizume.sudoku.formats import parse
from rizume.sudoku.grid import Grid, to_text
from rizume.sudoku.solver import Status, solve

_NO_LIMITS = _core.Limits(None, None)


@dataclass(frozen=True, slots=True)
class CanonicalForm:
    """Two puzzles are disguises of each other exactly when their `canonical` is the same."""

    puzzle: str
    status: Status
    canonical: str
    """The lexicographically least disguise of the givens, with "." for a blank, which comes before 1."""

    def to_json(self) -> dict[str, Any]:
        """The record that `rizume sudoku canonical --json` prints."""
        return {"puzzle": self.puzzle, "status": self.status.value, "canonical": self.canonical}


def canonical_givens(givens: bytes) -> bytes:
    """The least disguise of `Grid.givens`, without solving. No grid takes more than milliseconds."""
    form = _core.canonical_form(givens, _NO_LIMITS)
    assert form is not None
    return form


def canonical(puzzle: str | Grid, *, timeout: float | None = None) -> CanonicalForm:
    """The least disguise of a puzzle's givens, even if they clash. `timeout` limits the search for `status`.

    Raises ParseError for text that is not one puzzle.
    """
    grid = parse(puzzle)
    return CanonicalForm(
        str(grid), solve(grid, timeout=timeout).status, to_text(canonical_givens(grid.givens))
    )
