"""Output that cannot grow a record at a time: a JSON list, a table, a workbook or an array.

The command writes JSON Lines to FILE.records, which `--resume` can continue, and FILE is made from those.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import click

from rizume.cli.output import note
from rizume.files import npy, parquet
from rizume.files.atomic_file import AtomicFile
from rizume.files.held import SavedElsewhereError
from rizume.files.overwrite import side_path
from rizume.files.table_writer import (
    SEPARATORS,
    Rows,
    Sheet,
    delimited_lines,
    encoded_lines,
    unused_name,
    xlsx_bytes,
)
from rizume.jobs import journal
from rizume.wording import say

Records = Iterable[dict[str, Any]]
Layout = Callable[[Records], list[Sheet]]


def record_table(records: Records) -> list[Sheet]:
    """A row for each record, with a column for each field, and then the input's own columns."""
    rows = list(records)
    own = [row.pop("fields", {}) for row in rows]
    names, own_names = (list(dict.fromkeys(chain.from_iterable(part))) for part in (rows, own))
    header = list(names)
    for name in own_names:
        header.append(unused_name(name, header))
    body = (
        [*(_cell(row.get(name)) for name in names), *map(fields.get, own_names)]
        for row, fields in zip(rows, own, strict=True)
    )
    return [Sheet([header, *body])]


def _cell(value: object) -> object:
    if isinstance(value, list) and all(isinstance(one, dict) and "text" in one for one in value):
        return " | ".join(one["text"] for one in value)
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value


def grids(field: str) -> Layout:
    """The grid in this field of each record, a cell to a cell."""
    return lambda records: [Sheet(record[field], is_grid=True) for record in records]


def write_parquet(file: BinaryIO, tables: Iterable[Rows], target: Path) -> None:
    """The columns of the command's Parquet inputs keep their types."""
    inputs = click.get_current_context().params.get("inputs", ())
    parquet.write(file, tables, parquet.column_types(map(Path, inputs)), target.parent)


@dataclass
class Document:
    path: Path
    format: str
    keeps_lone_record: bool = False
    """Whether JSON of one record is that record, and no list."""
    layout: Layout = record_table
    grids: Callable[[Records], Iterable[bytes]] | None = None
    """For an array: each record's cells."""

    @property
    def records(self) -> Path:
        return side_path(self.path, ".records")

    def write(self, run: Callable[[], int], resume: bool) -> int:
        """`run` writes the records, and returns the exit status."""
        if self.format == "parquet":
            parquet.require_extra()
        with AtomicFile(self.path) as draft:
            if not resume:
                self.records.unlink(missing_ok=True)
            try:
                status = run()
                # A run that --resume found finished writes none.
                if self.records.exists():
                    self._publish(draft, status)
            except SavedElsewhereError:
                self.records.unlink(missing_ok=True)
                raise
            except BaseException:
                draft.cut(0)
                with suppress(OSError):
                    if self.records.stat().st_size:
                        note(say("The finished records are in {path}.", path=self.records))
                raise
            self.records.unlink(missing_ok=True)
        return status

    def _lines(self) -> Iterator[bytes]:
        with self.records.open("rb") as file:
            yield from file

    def _publish(self, draft: AtomicFile, status: int) -> None:
        draft.cut(0)
        statuses = (json.loads(line).get("status") for line in self._lines())
        if status and self.path.exists() and all(one == "invalid" for one in statuses):
            note(say("{path} was left as it was.", path=self.path))
            return
        if self.format in ("npy", "parquet"):
            with draft.rewriting() as file:
                self._data_set(file)
        else:
            for part in self._json() if self.format == "json" else [self._table()]:
                draft.append(part)
        journal.pass_receipt(self.records, draft)
        draft.publish()

    def _json(self) -> Iterator[bytes]:
        if self.keeps_lone_record and len(first := list(islice(self._lines(), 2))) == 1:
            yield first[0]
            return
        lines, start = self._lines(), b"\n"
        yield b"["
        while chunk := [line.rstrip(b"\n") for line in islice(lines, 200)]:
            yield start + b",\n".join(chunk)
            start = b",\n"
        yield b"\n]\n"

    def _data_set(self, file: BinaryIO) -> None:
        records = map(json.loads, self._lines())
        if self.grids and self.format == "npy":
            npy.write(file, self.grids(records))
        else:
            parts = iter(lambda: list(islice(records, parquet.ROWS_AT_ONCE)), [])
            write_parquet(file, map(self._rows, parts), self.path)

    def _rows(self, records: list[dict[str, Any]]) -> Rows:
        """Parquet has no sheets, so a grid stays in its record."""
        first, *_ = self.layout(records)
        return (record_table(records)[0] if first.is_grid else first).rows

    def _table(self) -> bytes:
        sheets = self.layout(map(json.loads, self._lines())) or [Sheet([])]
        if self.format == "xlsx":
            return xlsx_bytes(sheets)
        # An empty line parts the sheets.
        rows = [row for sheet in sheets for row in ([], *sheet.rows)][1:]
        return encoded_lines(delimited_lines(rows, SEPARATORS[self.format]))
