"""The records of `explain` and `hint`."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from rizume.core.record_types import (
    Branches,
    Cell,
    Count,
    Positive,
    StepMessage,
)
from rizume.sudoku.records.proofs import Inference
from rizume.sudoku.records.puzzles import Candidate, House, Reasoned


class Link(TypedDict):
    source: list[Candidate]
    target: list[Candidate]
    strong: bool


class Markup(TypedDict):
    """What a step's picture marks."""

    houses: list[House]
    cover_houses: list[House]
    cells: list[Cell]
    candidates: list[Candidate]
    others: list[Candidate]
    """Candidates in a second role."""
    place: list[Candidate]
    remove: list[Candidate]
    links: list[Link]


class BriefStep(TypedDict):
    technique: str
    family: str
    place: list[Candidate]
    remove: list[Candidate]
    text: str


class Step(BriefStep, Branches):
    """One deduction."""

    eureka: str | None
    """As a chain, if it is one."""
    message: StepMessage
    markup: Markup
    proof: list[Inference]
    depth: NotRequired[Positive]
    """How deep an assumption nests."""
    trials: NotRequired[Count]
    """How many assumptions were tried."""


class HintStep(Step):
    """One deduction, and two ways to say less."""

    nudge: str
    """Where to look."""
    clue: str
    """Where to look, and with which technique."""


class Trace(Reasoned):
    trace_version: Literal[1, 2]
    assumes_unique: bool
    mistakes: list[Candidate]
    solved: bool


class Path(Trace):
    depth: Count
    trials: Count


class Explanation(Path):
    """Every step from the clues, or from where a game stands."""

    steps: list[Step]


class Alternatives(Trace):
    alternatives: Literal[True]
    """Each step starts from the same position."""


class Hint(Alternatives):
    """A game's mistakes, or else its next step."""

    steps: list[HintStep]
