"""The answers of the Numberlink routes: each command's record, and its pictures.

An optional field that is never sent stays, since a release described it.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from rizume.core.record_types import Listed, Pictured
from rizume.numberlink import records


class BoardChoices(TypedDict):
    numberlink_formats: list[str]


class ListedBoard(Listed):
    board: records.Rows | None
    fill: NotRequired[bool]
    no_touch: NotRequired[bool]
    number: NotRequired[int]
    links: NotRequired[list[records.Link]]
    status: NotRequired[Literal["invalid"]]
    reason: NotRequired[str]


class ShownBoard(ListedBoard):
    svg: str | None


class AuditedBoard(records.AuditedBoard):
    number: NotRequired[int]


class BoardSolution(records.BoardSolution, Pictured):
    svg: str
    other_svg: NotRequired[str]


class NewBoard(records.NewBoard):
    svg: str
    solution_svg: str
    reason: NotRequired[str | None]


class BoardVerdict(records.BoardVerdict):
    svg: NotRequired[str | None]


class StepMarks(TypedDict):
    """Cells to look at and where the contradiction would be, and the links that follow from a supposition."""

    look: list[list[int]]
    fault: list[list[int]]
    supposed: list[records.Link]
    supposed_out: list[records.Link]


class DrawnStep(records.LinkStep):
    title: str
    marks: NotRequired[StepMarks]
    svg: NotRequired[str]


class BoardExplanation(records.LinkTrace):
    steps: list[DrawnStep]


class DrawnHintStep(records.LinkHintStep):
    title: str
    marks: NotRequired[StepMarks]
    svg: NotRequired[dict[Literal["nudge", "technique", "step"], str]]


class BoardHint(records.LinkTrace):
    steps: list[DrawnHintStep]
