"""The loop of every command that reads puzzles: read, work on threads, print in order."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import click

from rizume import batch
from rizume.cli.options import Common
from rizume.cli.output import Output, note, open_output, printable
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
class _OnGrids(Generic[R]):
    """Applies work to the readable entries of a chunk, and keeps the others in their places."""

    work: Callable[[list[Any]], Iterable[R]]
    reads_traces: bool

    def __call__(self, chunk: list[Entry]) -> Iterator[tuple[Entry, R | None]]:
        readable = [entry.record for entry in chunk if entry.record.grid]
        results = iter(self.work([r.trace if self.reads_traces else r.grid for r in readable]))
        for entry in chunk:
            yield entry, next(results) if entry.record.grid else None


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
    tally: Counter[str] = Counter()
    invalid = status_name(Status.INVALID)
    exit_status = 0
    with (
        open_output(common.output, as_json=common.json) as output,
        progress_bar(output, lambda: Reached(tally.total(), reading.fraction())),
        closing(
            _JsonPrinter(output, task.unreadable) if common.json else _PeoplePrinter(output, task)
        ) as printer,
    ):
        items = batch.unblocked(entries) if reading.may_block else entries
        work = _OnGrids(task.work, task.reads_traces)
        with closing(batch.run(work, items, common.jobs, on_wait=output.flush)) as results:
            for entry, result in results:
                printer.print(entry, result)
                tally[task.tally_name(result) if result else invalid] += 1
                if result and task.also:
                    task.also(result)
                exit_status = max(
                    exit_status, 0 if result and task.is_positive(result) else 1 if result else 2
                )
        output.failed = tally[invalid] == tally.total()
    if not common.json and (tally.total() > 1 or (common.output and exit_status)):
        counts = say(", ").join(f"{count:,} {name}" for name, count in tally.most_common())
        note(say("{total:,} read: {counts}", total=tally.total(), counts=counts))
    return exit_status


class _JsonPrinter:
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

    def __init__(self, output: Output, task: Task[R]) -> None:
        self._output = output
        self._task = task
        self._held: tuple[Entry, R | None] | None = None
        self._several = False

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
