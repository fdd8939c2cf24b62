"""What all scales share: the head of the file, checked reading of its tables, and the way to measure."""

import io
import re
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NoReturn

from rizume import _core
from rizume.errors import OptionError, ParseError, check_choice
from rizume.textfile import read_lines
from rizume.wording import say

if TYPE_CHECKING:
    from rizume.sudoku.rating import Rating

KINDS: tuple[str, ...] = ("points", "minutes", "rank", "se")
"""Quickest first."""
FORMAT = 1
MOST_BYTES = 500_000


class ScaleError(ParseError):
    """A mistake in a scale file."""


@dataclass(frozen=True)
class Table:
    """A table of a scale file. Each reader raises ScaleError, naming the file and the key."""

    values: Mapping[str, Any]
    file: str
    prefix: str = ""

    def fail(self, key: str, cause: str) -> NoReturn:
        if key.isidentifier() and key not in self.values:
            cause = say("is missing")
        raise ScaleError(f"{self.file}: {self.prefix}{key}: {cause}")

    def only(self, *keys: str) -> None:
        """A misspelt key would otherwise be passed over in silence."""
        for key in self.values:
            self._known("key", key, key, keys)

    def text(self, key: str, default: str | None = None) -> str:
        value = self.values.get(key, default)
        return value if isinstance(value, str) else self.fail(key, say("must be text in quotes"))

    def choice(self, key: str, choices: Sequence[str], default: str | None = None) -> str:
        return self._known(key, key, self.text(key, default), choices)

    def number(self, key: str, least: float = 0, most: float = 1e9, default: float | None = None) -> float:
        return self._number(key, self.values.get(key, default), least, most)

    def whole(self, key: str, least: int = 0, most: int = 10**9, default: int | None = None) -> int:
        value = self.number(key, least, most, default)
        return int(value) if value == int(value) else self.fail(key, say("must be a whole number"))

    def numbers(self, key: str, least: float = 0, most: float = 1e9) -> list[float]:
        return [self._number(key, value, least, most) for value in self._list(key)]

    def texts(self, key: str, choices: Sequence[str]) -> list[str]:
        return [self._known("name", key, value, choices) for value in self._list(key)]

    def table(self, key: str) -> "Table":
        return self._table(key, self.values.get(key))

    def tables(self, key: str) -> Iterator["Table"]:
        return (self._table(f"{key}[{n}]", value) for n, value in enumerate(self._list(key), 1))

    def _list(self, key: str) -> list[Any]:
        value = self.values.get(key)
        return value if isinstance(value, list) else self.fail(key, say("must be a list in brackets"))

    def _table(self, key: str, value: object) -> "Table":
        if not isinstance(value, dict):
            self.fail(key, say("must be a table"))
        return Table(value, self.file, f"{self.prefix}{key}.")

    def _number(self, key: str, value: object, least: float, most: float) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
            self.fail(key, say("must be a number from {least:g} to {most:g}", least=least, most=most))
        return value

    def _known(self, what: str, key: str, value: str, choices: Sequence[str]) -> str:
        try:
            return check_choice(what, value, choices)
        except OptionError as error:
            self.fail(key, str(error))


def read_table(contents: bytes, file: str) -> Table:
    lines: list[str] = []
    try:
        if len(contents) > MOST_BYTES:
            raise ParseError(say("larger than the limit of {limit:,} bytes", limit=MOST_BYTES))
        for run in read_lines(io.BytesIO(contents), 10_000):
            if isinstance(run, ParseError):
                raise run
            lines += (text for _, text in run)
        return Table(tomllib.loads("\n".join(lines)), file)
    except (ValueError, RecursionError) as error:
        # The parser's own message names the line.
        raise ScaleError(f"{file}: {error}") from None


def quoted(text: str) -> str:
    """As a TOML string."""
    safe = text.encode(errors="replace").decode()
    return '"' + re.sub(r'[\x00-\x1f\x7f"\\]', lambda found: f"\\u{ord(found[0]):04x}", safe) + '"'


class Scale(ABC):
    """A way to rate puzzles, read from a file. A name and a version always stand for the same figures."""

    _as_given = False
    """Whether it measures the puzzle as it stands, and not its canonical form."""

    _classic_only = False
    """Whether its figures mean nothing for a variant."""

    HEAD = ("format", "kind", "name", "version")

    def __init__(self, table: Table) -> None:
        if table.whole("format", 1) > FORMAT:
            table.fail("format", say("needs a newer Rizume"))
        self._table = table
        self.kind: str = table.text("kind")
        self.name: str = table.text("name")
        self.version: int = table.whole("version", 1)

    def __repr__(self) -> str:
        return f"<Scale {self.kind}: {self.name} version {self.version}>"

    def __reduce__(self) -> tuple[Callable[..., "Scale"], tuple[type["Scale"], str]]:
        return _revived, (type(self), self._contents)

    @cached_property
    def _contents(self) -> str:
        """All that the file says, without its layout and comments."""
        import json

        return json.dumps(self._table.values, default=str)

    @abstractmethod
    def _measure(self, position: _core.Position, limits: _core.Limits, rating: "Rating") -> bool:
        """Fills in this scale's fields of `rating`. False if time ran out."""


# A scale travels to a worker and back with every chunk, and is slow to build.
@lru_cache(maxsize=32)
def _revived(kind: type[Scale], contents: str) -> Scale:
    import json

    return kind(Table(json.loads(contents), ""))
