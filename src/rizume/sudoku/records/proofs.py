"""The inferences of a proof, and the record of `verify`."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from rizume.core.record_types import (
    Cell,
    Count,
    Keywords,
    Positive,
)
from rizume.sudoku.records.puzzles import Candidate, Reasoned

Constraint = Annotated[
    tuple[str, Positive, Positive] | tuple[Literal["escape"], list[Candidate]],
    Keywords(description='["cell", row, column], [kind of house, number, digit] or ["escape", pattern]'),
]


_In = TypedDict("_In", {"in": Constraint})


class Single(_In):
    """The last candidate of a constraint is true."""

    rule: Literal["single"]
    true: Candidate


class Empty(_In):
    """A constraint has no candidate left."""

    rule: Literal["empty"]


class Cover(TypedDict):
    """Every candidate is in at least as many covers as bases."""

    rule: Literal["cover"]
    base: list[Constraint]
    cover: list[Constraint]


class _Suppose(TypedDict):
    rule: Literal["suppose"]
    then: "list[Inference]"


class SupposeTrue(_Suppose):
    """If the candidate were true, `then` would end in a contradiction."""

    true: Candidate


class SupposeFalse(_Suppose):
    """If the candidate were false, `then` would end in a contradiction."""

    false: Candidate


class Sum(TypedDict):
    """What some houses and cages add up to."""

    of: list[tuple[int, str, Positive]]
    """Each is a factor, and a house or "rule" with its number."""
    terms: list[tuple[int, Positive, Positive]]
    """Each is a weight, a row and a column."""
    total: int


class Fillings(TypedDict):
    """With any one of the candidates in `false`, the cells cannot be filled."""

    rule: Literal["fillings"]
    cells: list[Cell]
    false: list[Candidate]
    under: NotRequired[list[Positive]]
    """Numbers of the puzzle's `rules`, from 1."""
    sum: NotRequired[Sum]


Inference = Single | Empty | Cover | SupposeTrue | SupposeFalse | Fillings


class Verification(Reasoned):
    """Whether every proof of a trace holds."""

    valid: bool
    checked: Count
    solved: bool
    assumes_unique: bool
    assumes_game: bool
