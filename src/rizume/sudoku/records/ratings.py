"""The records of `rate`, `scale` and `calibrate`."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from rizume.core.record_types import (
    Count,
    Keywords,
    Positive,
    exactly,
    one_of,
)
from rizume.sudoku.calibration.grades import GradeKind
from rizume.sudoku.records.puzzles import Level, Reasoned, Status
from rizume.sudoku.scales.rating import BANDS
from rizume.sudoku.scales.scale import KINDS


class ScaleName(TypedDict):
    name: str
    version: int


Scales = Annotated[dict[str, ScaleName], Keywords(propertyNames={"enum": list(KINDS)})]


class Figures(TypedDict):
    points: Count | None
    level: Level | None
    band: Annotated[str, one_of(BANDS)] | None
    why: str | None
    """The reason for the level, in a few words."""
    rank: int | None
    rank_name: str | None
    se: float | None
    minutes: float | None
    minutes_interval: Annotated[list[float], exactly(2, "[least, most]")] | None
    minutes_extrapolated: bool | None
    hardest: str | None
    techniques: dict[str, Count] | None
    """How often each is used."""
    scales: Scales


class Rating(Reasoned, Figures):
    """How hard a puzzle is. A figure is null unless it is unique, and that scale was asked for."""


class ReleasedScale(ScaleName):
    kind: Annotated[str, one_of(KINDS)]


class ScaleCopy(TypedDict):
    toml: str


class Cause(TypedDict):
    """A technique that costs an outlier more, or less, than it costs puzzles of the same grade."""

    technique: str
    variant: str
    uses: Count
    step_numbers: list[Positive]
    points: float
    usual_points: float


class Outlier(TypedDict):
    number: Positive
    """Its place in the book."""
    line: Positive | None
    title: str
    puzzle: str
    label: str
    direction: Literal["above", "below"]
    points: int
    expected: int
    steps: list[Cause]
    text: str


class Skipped(TypedDict):
    number: Positive
    line: Positive | None
    status: Status
    reason: str


class Calibration(TypedDict):
    """The points scale, fitted to a book's grades. `before` and `after` are rank correlations with them."""

    before: float | None
    after: float | None
    outliers: list[Outlier]
    puzzles: Count
    skipped: list[Skipped]
    kind: GradeKind
    column: str | None
    scales: Scales
    toml: NotRequired[str]
    """The new scale, with `-o -`."""
