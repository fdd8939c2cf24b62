"""The loop of every command that reads puzzles: read, work on threads, print in order."""

import zlib
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import click

from rizume import batch
from rizume.cli.jobs import Job, open_job
from rizume.cli.options import Common
from rizume.cli.output import Output, note, printable
from rizume.cli.progress import Reached, progress_bar
from rizume.cli.sources import Reading, find_sources
from rizume.cli.sudoku.display import status_name, styled_status
from rizume.sudoku import Grid, Record, Status, read
from rizume.sudoku.formats import FORMATS
from rizume.sudoku.formats.cells import count_cells, plain
from rizume.wording import say


class Result(Protocol):
    @property
    def status(self) -> Status: ...
    def to_json(self) -> dict[str, Any]: ...


R = TypeVar("R", bound=Result)


class Entry(NamedTuple):
    file: str
    """Empty unless several files are read."""
    record: Record

    @property
    def place(self) -> str:
        return printable(":".join(str(part) for part in (self.file, self.record.line) if part))


def input_options(command: Callable[..., int]) -> Callable[..., int]:
    command = click.option("--format", type=click.Choice(FORMATS), help="Override the detected format.")(
        command
    )
    return click.argument("inputs", nargs=-1, metavar="[PUZZLE | FILE | -]...")(command)


@dataclass(frozen=True)
class _OnReadable(Generic[R]):
    """Applies work to a chunk, in which None keeps the place of an unreadable record."""

    work: Callable[[list[Any]], Iterable[R]]

    def __call__(self, chunk: list[Any]) -> Iterator[R | None]:
        results = iter(self.work([item for item in chunk if item is not None]))
        for item in chunk:
            yield None if item is None else next(results)


@dataclass(frozen=True)
class Task(Generic[R]):
    work: Callable[[list[Any]], Iterable[R]]
    """Takes grids, or with `reads_traces` the JSON of traces."""
    in_full: Callable[[Output, Grid, R], None]
    in_brief: Callable[[Output, R], str] | None = None
    """A line for each puzzle, used when there are several."""
    is_positive: Callable[[R], bool] = lambda result: result.status == Status.UNIQUE
    reads_traces: bool = False
    check: Callable[[Record], Record] = lambda record: record
    """May turn a record that does not suit the command into an unreadable one."""
    unreadable: Mapping[str, Any] = field(default_factory=dict)
    """More fields for the JSON of an unreadable record."""
    also: Callable[[R], None] | None = None
    """Called with each result, in order."""
    tally_name: Callable[[R], str] = lambda result: status_name(result.status)
    settings: Mapping[str, object] | None = None
    """The command's own options, by name, if it can be resumed."""


@dataclass
class _Account:
    """What the records so far add up to."""

    tally: Counter[str] = field(default_factory=Counter)
    exit_status: int = 0
    streamed: int = 0
    """A checksum of the entries, where the input cannot be checked beforehand."""


def run_task(task: Task[R], common: Common, inputs: Sequence[str], format: str | None) -> int:
    """Returns the exit status."""
    reading = Reading(
        find_sources(inputs, lambda text: count_cells(plain(text)) >= 16 and "/" not in text[:2])
    )
    entries = (
        Entry(name if reading.has_several_files else "", task.check(record))
        for name, stream in reading
        for record in read(stream, format=format)
    )
    settings = task.settings and {**task.settings, "--format": format}
    with open_job(common, settings, reading) as job:
        account = _Account(**job.state)
        account.tally = Counter(account.tally)
        if not job.is_finished:
            _skip_done(job, account, entries, reading)
            _work_through(task, common, job, account, entries, reading)
    tally, exit_status = account.tally, account.exit_status
    if not common.json and (tally.total() > 1 or (common.output and exit_status)):
        counts = say(", ").join(f"{count:,} {name}" for name, count in tally.most_common())
        note(say("{total:,} read: {counts}", total=tally.total(), counts=counts))
    return exit_status


def _checksum(entry: Entry, earlier: int) -> int:
    record = entry.record
    parts = record.line, record.grid and record.grid.to_json(), record.error, record.title, record.fields
    return zlib.crc32(ascii(parts).encode(), earlier)


def _skip_done(job: Job, account: _Account, entries: Iterator[Entry], reading: Reading) -> None:
    streamed = 0
    for entry in islice(entries, account.tally.total()):
        if reading.may_block:
            streamed = _checksum(entry, streamed)
    if streamed != account.streamed:
        job.refuse(say("the input has changed"))


def _work_through(
    task: Task[R], common: Common, job: Job, account: _Account, entries: Iterator[Entry], reading: Reading
) -> None:
    waiting: deque[Entry] = deque()

    def puzzles() -> Iterator[Grid | str | None]:
        for entry in entries:
            waiting.append(entry)
            yield entry.record.trace if task.reads_traces and entry.record.grid else entry.record.grid

    def between_records() -> None:
        if not printer.is_holding:
            job.checkpoint()

    def on_wait() -> None:
        output.flush()
        between_records()

    tally, invalid = account.tally, status_name(Status.INVALID)
    checks_stream = reading.may_block and job.is_resumable
    with (
        job.executor() as executor,
        job.writing(lambda: vars(account)) as output,
        progress_bar(output, lambda: Reached(tally.total(), reading.fraction())),
        closing(
            _JsonPrinter(output, task.unreadable)
            if common.json
            else _PeoplePrinter(output, task, bool(tally))
        ) as printer,
    ):
        items = batch.unblocked(puzzles()) if reading.may_block else puzzles()
        results = batch.run(_OnReadable(task.work), items, common.jobs, executor=executor, on_wait=on_wait)
        with closing(results):
            for result in results:
                entry = waiting.popleft()
                printer.print(entry, result)
                tally[task.tally_name(result) if result else invalid] += 1
                if result and task.also:
                    task.also(result)
                if not (result and task.is_positive(result)):
                    account.exit_status = max(account.exit_status, 1 if result else 2)
                if checks_stream:
                    account.streamed = _checksum(entry, account.streamed)
                between_records()
        output.failed = tally[invalid] == tally.total()


class _JsonPrinter:
    is_holding = False

    def __init__(self, output: Output, unreadable: Mapping[str, Any]) -> None:
        self._output = output
        self._unreadable = {"puzzle": None, "status": "invalid", **unreadable}

    def print(self, entry: Entry, result: Result | None) -> None:
        record = entry.record
        data: dict[str, Any] = (
            result.to_json() if result else self._unreadable | {"reason": str(record.error)}
        )
        if record.grid and record.grid.is_game and "candidates" not in data and "steps" not in data:
            data = record.grid.to_json() | data
        data["line"] = record.line
        for name, value in (("file", entry.file), ("title", record.title), ("fields", record.fields)):
            if value:
                data[name] = value
        self._output.record(data)

    def close(self) -> None:
        pass


class _PeoplePrinter(Generic[R]):
    """Shows a lone puzzle in full, so it holds the first back until it knows of a second."""

    def __init__(self, output: Output, task: Task[R], several: bool) -> None:
        self._output = output
        self._task = task
        self._held: tuple[Entry, R | None] | None = None
        self._several = several

    @property
    def is_holding(self) -> bool:
        return not self._several

    def print(self, entry: Entry, result: R | None) -> None:
        if not self._several and not self._held:
            self._held = entry, result
            return
        self._several = True
        self.close()
        self._show(entry, result)

    def close(self) -> None:
        held, self._held = self._held, None
        if held:
            self._show(*held)

    def _show(self, entry: Entry, result: R | None) -> None:
        output, record = self._output, entry.record
        place = f"{entry.place:>5}  " if self._several else ""
        if result is None or record.grid is None:
            output.line(f"{place}{styled_status(output, Status.INVALID)}  {printable(str(record.error))}")
        elif self._several and self._task.in_brief:
            title = f"  {output.style(printable(record.title), dim=True)}" if record.title else ""
            output.line(f"{place}{self._task.in_brief(output, result)}{title}")
        else:
            where = entry.place if entry.file else say("line {line}", line=entry.place)
            if heading := "  ".join(filter(None, [where if self._several else "", printable(record.title)])):
                output.line(output.style(heading, bold=True))
            self._task.in_full(output, record.grid, result)
            if self._several:
                output.line()
