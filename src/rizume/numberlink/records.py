"""The records of the Numberlink commands. After a change, run `python -m tools.schemas`."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from rizume.core.record_types import (
    Branches,
    Cell,
    Count,
    Keywords,
    Listed,
    Positive,
    StepMessage,
    Unreadable,
    exactly,
    with_source,
)

Rows = Annotated[
    list[list[int | str]],
    Keywords(description="Rows of labels, with 0 for a blank and # for a blocked cell."),
]
Paths = Annotated[dict[str, list[Cell]], Keywords(description="For each label, the cells of its line.")]
Standing = Literal["unique", "multiple", "none", "unknown"]
Ends = Annotated[list[Cell], Keywords(minItems=2, maxItems=2)]


class Repair(TypedDict):
    """Pairs to add, after which the board has one solution. `label` and `cells` give the first."""

    label: str
    cells: Ends
    pairs: dict[str, Ends]
    """Every pair to add, by its label."""
    board: Rows
    paths: Paths
    svg: NotRequired[str]
    """Only from the route."""


class Saving(TypedDict):
    """A search without one heuristic."""

    nodes: Count
    finished: bool


class BoardStats(TypedDict, total=False):
    """What the search cost. The counts depend on the method."""

    nodes: Count
    routings: Count
    conflicts: Count
    widest_frontier: Count
    without: dict[str, Saving]


class BoardSolution(TypedDict):
    """Lines that join every pair."""

    board: Rows
    status: Literal["solved", "unique", "multiple", "none", "unknown"]
    paths: Paths | None
    fill: bool
    no_touch: bool
    reason: str | None
    other_paths: NotRequired[Paths]
    """A second solution, with the status `multiple`."""
    repair: NotRequired[Repair | None]
    repair_status: NotRequired[Literal["unique", "none", "unknown"] | None]
    """`none` if it is proven that no added pairs give one solution, and null if no repair was sought."""
    repair_reason: NotRequired[str | None]
    """Why the search for a repair gave none."""
    stats: NotRequired[BoardStats]


class LevelScale(TypedDict):
    name: str
    version: Positive


class BoardRating(TypedDict):
    """How hard a board is. Only a unique one gets figures."""

    board: Rows
    status: Standing
    reason: str | None
    level: Annotated[int, Keywords(minimum=1, maximum=10)] | None
    points: Count | None
    hardest: str | None
    techniques: dict[str, Positive] | None
    """How many steps take each."""
    scale: LevelScale


class NewBoard(TypedDict):
    """A new board, and its only solution."""

    board: Rows
    status: Literal["unique"]
    paths: Paths
    pairs: Count
    difficulty: float
    level: NotRequired[Positive]
    """If the order named one."""
    seed: Count


class BoardVerdict(TypedDict):
    """Whether an answer keeps the rules."""

    board: Rows
    status: Literal["solved", "wrong", "unknown"]
    valid: bool
    reason: str | None
    mistakes: list[str]
    paths: Paths
    """The answer's lines, as far as they could be followed."""


Link = Annotated[list[Cell], exactly(2, "Two neighbouring cells.")]
Assumes = list[Literal["fill", "unique"]]


class LinkInference(TypedDict):
    """Were `draw` left out, or `rule_out` drawn, the rule would find a contradiction."""

    rule: str
    draw: NotRequired[Link]
    rule_out: NotRequired[Link]
    cell: NotRequired[Cell]
    link: NotRequired[Link]
    labels: NotRequired[list[str]]
    cells: NotRequired[list[Cell]]
    then: NotRequired["list[LinkInference]"]


class LinkStep(Branches):
    """One deduction."""

    technique: str
    text: str
    message: StepMessage
    draw: list[Link]
    rule_out: list[Link]
    proof: list[LinkInference]


class LinkHintStep(LinkStep):
    nudge: str
    """Where to look."""
    clue: str
    """Also with which technique."""


class LinkTrace(TypedDict):
    board: Rows
    fill: bool
    no_touch: bool
    status: Standing
    reason: str | None
    trace_version: Literal[1]
    solved: bool
    assumes: Assumes
    """What the steps rely on beyond the rules. The solver has proven it."""
    links: list[Link]
    """The player's, from which the steps start."""
    mistakes: list[Link]


class BoardExplanation(LinkTrace):
    """A path through a board."""

    steps: list[LinkStep]


class BoardHint(LinkTrace):
    """The mistakes in the lines so far, or else the steps up to the next link."""

    steps: list[LinkHintStep]


class BoardVerification(TypedDict):
    """Whether every step of a trace follows from its proof."""

    board: Rows
    status: Standing
    valid: bool
    reason: str | None
    checked: Count
    solved: bool
    assumes: Assumes
    assumes_game: bool


class PlainBoard(TypedDict):
    """A board in the format `json`."""

    board: Rows
    paths: NotRequired[Paths]
    fill: NotRequired[bool]
    no_touch: NotRequired[bool]
    title: NotRequired[str]


class ConvertedBoard(TypedDict):
    """A board, and its text in another format."""

    board: Rows
    text: str
    line: Positive | None


class BoardFinding(TypedDict):
    kind: Literal["invalid", "none", "multiple", "unknown", "duplicate"]
    text: str
    other: NotRequired[Count]
    """The index, from 0, of the record that it repeats."""


class AuditedBoard(Listed):
    """A board of a collection, and what is wrong with it."""

    board: Rows | None
    fill: NotRequired[bool]
    no_touch: NotRequired[bool]
    status: Standing | Literal["invalid"]
    reason: NotRequired[str]
    """Why it could not be read."""
    findings: list[BoardFinding]


class UnreadableBoard(Unreadable):
    board: None


class UnsolvedBoard(UnreadableBoard):
    paths: None


class UnratedBoard(UnreadableBoard):
    level: None


class UncheckedBoard(UnreadableBoard):
    valid: Literal[False]


RECORDS = {
    "solve": with_source(BoardSolution) | UnsolvedBoard,
    "explain": with_source(BoardExplanation) | UnreadableBoard,
    "hint": with_source(BoardHint) | UnreadableBoard,
    "verify": with_source(BoardVerification) | UncheckedBoard,
    "rate": with_source(BoardRating) | UnratedBoard,
    "audit": AuditedBoard,
    "generate": NewBoard,
    "check": with_source(BoardVerdict) | UncheckedBoard,
    "convert": PlainBoard | ConvertedBoard | UnreadableBoard,
}
