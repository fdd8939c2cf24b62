"""Parquet files, read and written some rows at a time. Only they need pyarrow."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

from rizume.errors import ParseError
from rizume.files.tables import Row
from rizume.wording import say

MAGIC = b"PAR1"
ROWS_AT_ONCE = 4096
_ROWS_READ = 256
_BYTES_IN_GROUP = 4_000_000
# Only numbers that lose nothing: no leading zero, and no grid of digits.
_WHOLE = "0|-?[1-9][0-9]{0,14}"
_TEXT_FORMS = {
    "bool": re.compile("true|false"),
    "int64": re.compile(_WHOLE),
    "float64": re.compile(rf"(?:{_WHOLE})(?:\.[0-9]{{1,17}})?"),
}
_VALUE_TYPES: dict[str, set[type]] = {
    "bool": {bool},
    "int64": {int},
    "uint64": {int},
    "float64": {int, float},
}
_compact = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode


def claims(head: bytes) -> bool:
    """A text may begin with the same four letters."""
    return head.startswith(MAGIC) and head[4:5] < b" " and head[4:5] not in b"\t\r\n"


def require_extra() -> None:
    """Raises ParseError."""
    if not find_spec("pyarrow"):
        raise ParseError(
            say("Parquet needs pyarrow: run pip install pyarrow, or in a clone pip install '.[parquet]'")
        )


def read(file: IO[bytes]) -> Iterator[Row]:
    """The names of the columns as line 0, and then each row as text, with lists as JSON.

    The file must be seekable. Raises ParseError.
    """
    require_extra()
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        # With the defaults it would load a whole group of rows, which may be the whole file.
        table = ParquetFile(file, buffer_size=1 << 16, pre_buffer=False)
        yield 0, table.schema_arrow.names
        line = 1
        for part in table.iter_batches(_ROWS_READ, use_threads=False):
            columns = [map(_text, column.to_pylist()) for column in part.columns]
            yield from enumerate(map(list, zip(*columns, strict=True)), line)
            line += len(part)
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise ParseError(say("this Parquet file is damaged, or encrypted")) from error


def column_types(paths: Iterable[Path]) -> dict[str, Any]:
    """Of those that are Parquet files, by the columns' names."""
    import pyarrow
    from pyarrow.parquet import read_schema

    found: dict[str, Any] = {}
    for path in paths:
        with suppress(pyarrow.ArrowException, OSError, ValueError):
            if path.is_file():
                with path.open("rb") as file:
                    found |= {column.name: column.type for column in read_schema(file)}
    return found


def write(
    file: IO[bytes],
    tables: Iterable[Sequence[Sequence[object]]],
    types: Mapping[str, Any] | None = None,
    folder: Path | None = None,
) -> None:
    """One table from several, each with its own header. A column gets its type in `types` if its values fit.

    Later rows may bring a new column or a wider type, so all first go to a temporary file in `folder`.
    """
    require_extra()
    import pickle
    import tempfile

    import pyarrow
    from pyarrow.parquet import ParquetWriter

    columns: dict[str, _Column] = {}
    lengths = []
    with tempfile.TemporaryFile(dir=folder) as spool:
        for header, *rows in tables:
            part = {}
            for name, values in zip(_names(header), zip(*rows, strict=True), strict=False):
                part[name] = columns.setdefault(name, _Column((types or {}).get(name))).take(values)
            pickle.dump(part, spool)
            lengths.append(len(rows))
        spool.seek(0)
        schema = pyarrow.schema((name, column.type) for name, column in columns.items())
        with ParquetWriter(file, schema) as writer:
            group = []
            for number, length in enumerate(lengths, 1):
                part = pickle.load(spool)
                arrays = [_typed(part.get(one.name) or [None] * length, one.type) for one in schema]
                group.append(pyarrow.record_batch(arrays, schema=schema))
                if number == len(lengths) or sum(one.nbytes for one in group) > _BYTES_IN_GROUP:
                    writer.write_table(pyarrow.Table.from_batches(group))
                    group = []


def _names(header: Sequence[object]) -> list[str]:
    from rizume.files.table_writer import unused_name

    names: list[str] = []
    for number, name in enumerate(header, 1):
        names.append(unused_name(_encodable(str(name)) or f"column {number}", names))
    return names


def _encodable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bytes):
        return value.decode("latin-1")
    return "" if value is None else _compact(value) if isinstance(value, bool | list | dict) else str(value)


def _typed(texts: list[str | None], kind: Any) -> Any:
    """The inverse of `_text`."""
    import pyarrow
    from pyarrow import types

    if types.is_nested(kind):
        return pyarrow.array([text and json.loads(text) for text in texts], kind)
    if types.is_binary(kind) or types.is_large_binary(kind):
        return pyarrow.array([text and text.encode("latin-1") for text in texts], kind)
    return pyarrow.array(texts, pyarrow.string()).cast(kind)


class _Column:
    """The types that suit every value so far, the best first."""

    def __init__(self, wanted: Any) -> None:
        self._wanted, self._names, self._is_empty = wanted, list(_VALUE_TYPES), True

    @property
    def type(self) -> Any:
        import pyarrow

        if self._wanted is not None:
            return self._wanted
        return pyarrow.type_for_alias(self._names[0] if self._names and not self._is_empty else "string")

    def take(self, values: Sequence[object]) -> list[str | None]:
        """The values as text, with None for an empty one."""
        texts = [_encodable(_text(value)) or None for value in values]
        filled = [value for value in values if value is not None and value != ""]
        self._is_empty &= not filled
        self._names = [name for name in self._names if _have_form(filled, name) and _fit(texts, name)]
        if self._wanted is not None and not _fit(texts, self._wanted):
            self._wanted = None
        return texts


def _have_form(values: list[object], name: str) -> bool:
    form, types = _TEXT_FORMS.get(name), _VALUE_TYPES[name]
    return all(form and form.fullmatch(one) if isinstance(one, str) else type(one) in types for one in values)


def _fit(texts: list[str | None], kind: Any) -> bool:
    import pyarrow

    try:
        _typed(texts, pyarrow.type_for_alias(kind) if isinstance(kind, str) else kind)
    except (pyarrow.ArrowException, ValueError, TypeError, OverflowError, RecursionError):
        return False
    return True
