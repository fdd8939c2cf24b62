"""Checking a collection of boards before it is printed."""

import os
from collections.abc import Generator, Hashable, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from rizume.errors import ParseError, check_timeout
from rizume.jobs import batch
from rizume.numberlink.difficulty import views
from rizume.numberlink.formats import Given, parse_record, read
from rizume.numberlink.formats.record import Record
from rizume.numberlink.results import Status
from rizume.numberlink.solving.solver import solve
from rizume.wording import say

FindingKind = Literal["invalid", "none", "multiple", "unknown", "duplicate"]
_KINDS: dict[Status, FindingKind] = {
    Status.INVALID: "invalid",
    Status.NONE: "none",
    Status.MULTIPLE: "multiple",
    Status.UNKNOWN: "unknown",
}


@dataclass(frozen=True, slots=True)
class AuditFinding:
    """One thing that is wrong with a board."""

    kind: FindingKind
    text: str
    other: int | None = None
    """For `duplicate`: the index of the board's first appearance."""

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind, "text": self.text} | ({} if self.other is None else {"other": self.other})


@dataclass(frozen=True, slots=True)
class AuditedBoard:
    """One entry of a collection."""

    record: Record
    status: Status
    findings: tuple[AuditFinding, ...] = ()
    file: str = ""
    """Empty unless several files were read."""

    @property
    def place(self) -> str:
        return self.record.origin.place(self.record.line, self.file)

    def to_json(self) -> dict[str, Any]:
        """The record that `rizume numberlink audit --json` prints."""
        line, board, error, title, _ = self.record
        data: dict[str, Any] = {"board": board.rows()} if board else {"board": None, "reason": str(error)}
        data |= {
            "status": self.status.value,
            "line": line,
            "findings": [one.to_json() for one in self.findings],
        }
        stated = {**(board.rules()._asdict() if board else {}), "title": title, "file": self.file}
        return data | {name: value for name, value in stated.items() if value} | self.record.origin.to_json()


def audit(
    boards: str | os.PathLike[str] | Iterable[Given],
    *,
    format: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    timeout: float | None = batch.DEFAULT_TIMEOUT,
) -> list[AuditedBoard]:
    """Find the boards of a file or a list that lack exactly one solution, or repeat an earlier one.

    A repeat may be turned, mirrored or relabelled. In a list, a board's line is its place, from 1.
    `timeout` is for each board. Raises OptionError for a bad option, and OSError.
    """
    if isinstance(boards, str | os.PathLike):
        records = read(boards, format=format, encoding=encoding)
    else:
        records = (_record(line, board, format) for line, board in enumerate(boards, 1))
    return list(audit_each((("", record) for record in records), jobs, check_timeout(timeout)))


def audit_each(
    entries: Iterable[tuple[str, Record]], jobs: int | None, timeout: float | None
) -> Generator[AuditedBoard, None, None]:
    """Each entry is a file's name and a record of it."""
    firsts: dict[Hashable, tuple[int, str]] = {}
    with closing(batch.run(batch.Each(partial(_examined, timeout=timeout)), entries, jobs)) as results:
        for index, one in enumerate(results):
            if board := one.record.board:
                first, place = firsts.setdefault((min(views(board)), board.rules()), (index, one.place))
                if first != index:
                    text = say("{place} repeats {other}", place=one.place, other=place)
                    one = AuditedBoard(
                        one.record, one.status, (AuditFinding("duplicate", text, first),), one.file
                    )
            yield one


def _record(line: int, board: Given, format: str | None) -> Record:
    try:
        return parse_record(board, format=format)._replace(line=line)
    except ParseError as error:
        return Record(line, None, ParseError(error.cause, line))


def _examined(entry: tuple[str, Record], timeout: float | None) -> AuditedBoard:
    file, record = entry
    if record.board:
        solved = solve(record.board, unique=True, repair=False, timeout=timeout)
        status, reason = solved.status, solved.reason or say("has more than one solution")
    else:
        status, reason = Status.INVALID, record.error.cause if record.error else ""
    return AuditedBoard(
        record, status, (AuditFinding(_KINDS[status], reason),) if status in _KINDS else (), file
    )
