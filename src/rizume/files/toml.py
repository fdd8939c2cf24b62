"""TOML that people edit: checked reading, whose errors name the file, the line and the key; and writing."""

import io
import re
import tomllib
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn

from rizume.errors import OptionError, ParseError, check_choice
from rizume.files.text import read_lines
from rizume.files.toml_advice import advice
from rizume.wording import say

__all__: list[str] = []

MOST_BYTES = 500_000
# Finding a line parses the file again and again, up to this many characters in all.
_MOST_REREAD = 5_000_000

_Path = tuple[str | int, ...]


class TableError(ParseError):
    """A mistake in such a file. A form shows `problem` beside the field that `path` leads to."""

    path: _Path = ()
    problem = ""


@dataclass(frozen=True)
class Table:
    """A table of a file. Each reader raises `error`."""

    values: Mapping[str, Any]
    file: str
    error: type[ParseError]
    lines: Sequence[str] = ()
    path: _Path = ()

    def fail(self, key: str, cause: str) -> NoReturn:
        """An empty key blames the table itself."""
        if key.isidentifier() and key not in self.values:
            cause = say("is missing")
        parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in (*self.path, key))
        line = _line_of(self.lines, (*self.path, key) if key in self.values else self.path)
        place = [self.file, say("line {line}", line=line) if line else "", "".join(parts).strip(".")]
        error = self.error(": ".join([*filter(None, place), cause]))
        error.line = line
        if isinstance(error, TableError):
            error.path, error.problem = (*self.path, key) if key else self.path, cause
        raise error

    def only(self, *keys: str) -> None:
        """A misspelt key would otherwise be passed over in silence."""
        for key in self.values:
            self._known("key", key, key, keys)

    def text(self, key: str, default: str | None = None) -> str:
        value = self.values.get(key, default)
        return value if isinstance(value, str) else self.fail(key, say("must be text in quotes"))

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.values.get(key, default)
        return value if isinstance(value, bool) else self.fail(key, say("must be true or false"))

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
        return self._table(self.values.get(key), key)

    def tables(self, key: str) -> Iterator["Table"]:
        return (self._table(value, key, at) for at, value in enumerate(self._list(key)))

    def _list(self, key: str) -> list[Any]:
        value = self.values.get(key)
        return value if isinstance(value, list) else self.fail(key, say("must be a list in brackets"))

    def _table(self, value: object, key: str, *index: int) -> "Table":
        if not isinstance(value, dict):
            self.fail(key, say("must be a table"))
        return replace(self, values=value, path=(*self.path, key, *index))

    def _number(self, key: str, value: object, least: float, most: float) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
            self.fail(key, say("must be a number from {least:.16g} to {most:.16g}", least=least, most=most))
        return value

    def _known(self, what: str, key: str, value: str, choices: Sequence[str]) -> str:
        try:
            return check_choice(what, value, choices)
        except OptionError as error:
            self.fail(key, str(error))


def read_table(contents: bytes, file: str, error: type[ParseError], most_bytes: int = MOST_BYTES) -> Table:
    try:
        if len(contents) > most_bytes:
            raise ParseError(say("larger than the limit of {limit:,} bytes", limit=most_bytes))
        lines = [text for _, text in read_lines(io.BytesIO(contents), most_bytes // 50)]
        return Table(tomllib.loads("\n".join(lines)), file, error, lines)
    except tomllib.TOMLDecodeError as fault:
        line, cause = advice(str(fault), lines)
    except ParseError as fault:
        line, cause = fault.line or 0, fault.cause
    except (ValueError, RecursionError):
        line, cause = 0, say("a number is too long, or brackets are nested too deeply")
    refusal = error(": ".join(filter(None, [file, say("line {line}", line=line) if line else "", cause])))
    refusal.line = line or None
    if isinstance(refusal, TableError):
        refusal.problem = cause
    raise refusal


def written(values: Mapping[str, Any], path: str = "") -> str:
    """A file that reads as these values, which are JSON's. A null is left out."""
    lines, tables = [], []
    for name, value in values.items():
        key = _key(name)
        if isinstance(value, dict):
            tables.append(f"\n[{path}{key}]\n{written(value, f'{path}{key}.')}")
        elif isinstance(value, list) and value and all(isinstance(one, dict) for one in value):
            tables += (f"\n[[{path}{key}]]\n{written(one, f'{path}{key}.')}" for one in value)
        elif value is not None:
            lines.append(f"{key} = {_literal(value)}\n")
    return "".join(lines + tables)


def _key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else quoted(name)


def _literal(value: object) -> str:
    if isinstance(value, str):
        is_plainer_in_single_quotes = '"' in value and "'" not in value and value.isprintable()
        return f"'{value}'" if is_plainer_in_single_quotes else quoted(value).replace("\\u000a", "\\n")
    if isinstance(value, list):
        items = [_literal(one) for one in value if one is not None]
        if len(line := f"[{', '.join(items)}]") <= 80:
            return line
        return "".join(["[\n", *(f"  {one},\n" for one in items), "]"])
    if isinstance(value, dict):
        pairs = (f"{_key(name)} = {_literal(one)}" for name, one in value.items() if one is not None)
        return f"{{ {', '.join(pairs)} }}"
    return str(value).lower()


def quoted(text: str) -> str:
    """As a TOML string."""
    safe = text.encode(errors="replace").decode()
    return '"' + re.sub(r'[\x00-\x1f\x7f"\\]', lambda found: f"\\u{ord(found[0]):04x}", safe) + '"'


def _line_of(lines: Sequence[str], path: _Path) -> int | None:
    """The parser keeps no positions, so look for the shortest start of the file that holds the path."""
    allowance = _MOST_REREAD

    def holds(count: int) -> bool:
        """Whether the first `count` lines hold the path. A value that they cut off is read to its end."""
        nonlocal allowance
        for end in range(count, len(lines) + 1):
            # Only a comment lets a whole file end in a comma.
            if end and lines[end - 1].rstrip().endswith(",") and "#" not in lines[end - 1]:
                continue
            if (allowance := allowance - len(text := "\n".join(lines[:end]))) < 0:
                break
            try:
                found: Any = tomllib.loads(text)
                for part in path:
                    found = found[part]
            except tomllib.TOMLDecodeError:
                continue
            except LookupError:
                return False
            return True
        return False

    line = bisect_left(range(len(lines) + 1), True, key=holds)
    return line if path and allowance >= 0 and line <= len(lines) else None
