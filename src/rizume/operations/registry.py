"""Every operation, by the name of its route."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from typing_extensions import TypedDict

from rizume import kinds
from rizume.core.kind import Json
from rizume.core.options import Use, options_of
from rizume.core.schema import WORDS
from rizume.operations import book, rewording
from rizume.operations.base import Operation, Work
from rizume.operations.standard import standard_operations
from rizume.schemas import schema, schema_names
from rizume.wording import translated


class FormField(TypedDict):
    name: str
    label: str
    type: str
    example: Any
    choices: list[str]
    """With the type "array", any number of them may be chosen."""


class Schemas(TypedDict):
    schemas: dict[str, Json]


def _choices() -> Iterator[Callable[[], Json]]:
    """A kind's module may have a function `choices`, which returns a TypedDict."""
    for kind in kinds.every().values():
        if choices := getattr(kind.part("operations"), "choices", None):
            yield choices


def _form(order: type) -> list[FormField]:
    return [
        FormField(
            name=one.name,
            label=translated(one.label),
            type="array" if one.choices and one.schema == WORDS else one.schema.get("type", "string"),
            example=one.example,
            choices=list(one.choices),
        )
        for one in sorted(options_of(order, Use.REQUEST), key=lambda one: one.name == "seed")
        if one.label
    ]


def options(request: None, work: Work) -> Json:
    """The names that other requests take, and under `orders` the fields of each kind's form."""
    found: Json = {"orders": {name: _form(kind.order) for name, kind in kinds.every().items() if kind.order}}
    for choices in _choices():
        found |= choices()
    return found


def schemas(request: None, work: Work) -> Json:
    """By command, such as "sudoku solve", the JSON Schema of its records."""
    return {"schemas": {name: schema(name) for name in schema_names()}}


@cache
def operations() -> dict[str, Operation]:
    fields = {"orders": dict[str, list[FormField]]}
    for choices in _choices():
        fields |= choices.__annotations__["return"].__annotations__
    found = [Operation("options", options, TypedDict("Options", fields))]  # type: ignore[operator]
    found.append(Operation("schemas", schemas, Schemas))
    found += (one for name in kinds.every() for one in _of_kind(name).values())
    return {one.name: one for one in (*found, rewording.OPERATION, *book.OPERATIONS)}


def operation_named(name: str) -> Operation:
    """A puzzle's own operation is found without loading the other puzzles. Raises KeyError."""
    return _of_kind(name.partition("/")[0]).get(name) or operations()[name]


@cache
def _of_kind(name: str) -> dict[str, Operation]:
    if not (kind := kinds.find(name)):
        return {}
    own = part.OPERATIONS if (part := kind.part("operations")) else standard_operations(kind)
    return {f"{name}/{one.name}": one._replace(name=f"{name}/{one.name}") for one in own}
