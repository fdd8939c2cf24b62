"""The records of `convert` and `audit`."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from rizume.core.record_types import (
    Count,
    Listed,
    Positive,
    Unreadable,
)
from rizume.sudoku.auditor.results import FindingKind
from rizume.sudoku.records.puzzles import Candidate, Judged, Level, Setting, Status


class Converted(Judged, Listed):
    """A puzzle in another format."""

    text: str | None
    """For a picture, the name of its file."""
    lost: list[Literal["title", "placed", "candidates"]]
    lost_fields: list[str]


class Unconverted(Setting, Unreadable):
    """Input that could not be read, or a puzzle that the format cannot hold."""

    puzzle: str | None
    text: NotRequired[None]


class Finding(TypedDict):
    kind: FindingKind
    text: str
    repair: NotRequired[list[Candidate]]
    other_line: NotRequired[Positive | None]
    """Where the original of a duplicate is, as are the other `other_` fields."""
    other_file: NotRequired[str]
    other_member: NotRequired[str]
    other_sheet: NotRequired[str]
    other_path: NotRequired[str]
    other_page: NotRequired[Positive]


class Audited(Setting, Listed):
    """A puzzle of a collection, and what is wrong with it."""

    puzzle: str | None
    status: Status
    reason: NotRequired[str]
    """Why it could not be read."""
    level: Level | None
    points: Count | None
    findings: list[Finding]
