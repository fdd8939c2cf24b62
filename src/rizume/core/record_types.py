"""What each puzzle's `records` are built from.

Those types are the source of the shipped schemas and of the routes' description. A docstring, of a class or
of a field, becomes its description.
"""

from collections.abc import Callable, Iterable
from types import new_class
from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict


class Keywords:
    """JSON Schema keywords for an `Annotated` type. pydantic finds the method, so we need not import it."""

    def __init__(self, **keywords: object) -> None:
        self._keywords = keywords

    def __get_pydantic_json_schema__(self, schema: object, handler: Callable[[object], Any]) -> Any:
        return handler(schema) | self._keywords


def exactly(length: int, description: str) -> Keywords:
    return Keywords(minItems=length, maxItems=length, description=description)


def one_of(names: Iterable[str]) -> Keywords:
    """For names that the library lists already."""
    return Keywords(enum=list(names))


Count = Annotated[int, Keywords(minimum=0)]
Positive = Annotated[int, Keywords(minimum=1)]
Cell = Annotated[list[Positive], exactly(2, "[row, column]")]
Box = Annotated[
    list[float],
    exactly(4, "[left, top, right, bottom] from the top left: a picture's pixels, a PDF's points"),
]


class Source(TypedDict, total=False):
    """Where a puzzle was read, and what came with it."""

    file: str
    """Its file, if several were read."""
    member: str
    """Its file within an archive."""
    sheet: str
    path: str
    """Its place within a nested value."""
    page: Positive
    """Its page in a PDF. A picture is page 1."""
    box: Box
    doubtful: list[Cell]
    """For a puzzle read from print, the cells that may have been misread."""
    title: str
    fields: dict[str, str]
    """Its other columns, by their headers."""
    warnings: list[str]


class Listed(Source):
    line: Positive | None


class Unreadable(Listed):
    """Input that could not be read, or that does not suit the command."""

    status: Literal["invalid"]
    reason: str


class Message(TypedDict):
    """A sentence to translate."""

    key: str
    """The English, as in gettext. For a list of `items`, how to join them."""
    values: "dict[str, int | str | Message | list[int | str | Message]]"


class StepMessage(Message):
    """A step's reason to translate, and its outcome."""

    outcome: Message


class OutlineLine(TypedDict):
    """A sentence, and the lines that follow under its supposition."""

    text: str
    lines: NotRequired["list[OutlineLine]"]


class Branches(TypedDict, total=False):
    heading: str
    """The conclusion of a step that has an `outline`."""
    outline: list[OutlineLine]


class _Read(Source):
    # The routes and `to_json` give the same record without it.
    line: NotRequired[Positive | None]


def with_source(record: type) -> Any:
    """The record as a command prints it for a puzzle of its input."""
    about = {"__doc__": record.__doc__, "__module__": record.__module__}
    return new_class(record.__name__, (record, _Read), exec_body=lambda body: body.update(about))


class Pictured(TypedDict):
    """A route's answer, if it was asked to draw its search."""

    picture: NotRequired[str]
    """The text of the SVG or HTML file."""
