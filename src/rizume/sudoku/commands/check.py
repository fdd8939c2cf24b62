import io
import os
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO, cast

import click

from rizume.cli.declared import declared_options, given
from rizume.cli.groups import PuzzleCommand
from rizume.cli.inputs import Inputs, encoding_option
from rizume.cli.options import Common, common_options
from rizume.cli.output import Output, printable
from rizume.cli.runner import run_task
from rizume.cli.statuses import status_name
from rizume.cli.task import Task
from rizume.core.record import Record
from rizume.files.pipe import Pipe
from rizume.files.text import is_file
from rizume.jobs import batch
from rizume.sudoku import Grid, Status
from rizume.sudoku.commands.display import grid_lines, print_beside
from rizume.sudoku.commands.table_output import run_into_table
from rizume.sudoku.formats import read_keeping
from rizume.sudoku.formats.answer_files import AnswerReader
from rizume.sudoku.formats.answers import ANSWER_NAMES, answer_key, count_digits, moves_in
from rizume.sudoku.formats.names import key_of
from rizume.sudoku.formats.variant import Variant
from rizume.sudoku.grading import Grade, check
from rizume.sudoku.kind import KIND
from rizume.wording import say


@click.command("check", cls=PuzzleCommand)
@click.option("--column", metavar="NAME", help="The column or key of the answers.  [default: detected]")
@declared_options(KIND.reader)
@encoding_option
@click.argument("inputs", metavar="[PUZZLE | FILE | - [ANSWER | FILE | -]]", nargs=-1)
@common_options
def command(common: Common, inputs: tuple[str, ...], column: str | None, **options: Any) -> int:
    """Grade answers: wrong cells, changed givens, and the first wrong move.

    An answer is a grid, or moves such as r1c2=3, and may stand amid prose. The answers follow the puzzles
    as a second argument, in the same order, or stand beside them in a table or in JSON.

    \b
    Examples:
      rizume sudoku solve book.txt --json -o solved.jsonl
      rizume sudoku check book.txt solved.jsonl
      rizume sudoku check solved.jsonl --column solution -o graded.csv
    """
    if len(inputs) > 2 or inputs == ("-", "-"):
        raise click.UsageError(say("give the puzzles, and then at most one answer or file of answers"))
    puzzles = _Puzzles(inputs[:1], column, options)
    answers = _source(inputs[1]) if inputs[1:] else None

    def grade(pair: tuple[Grid, object]) -> Grade:
        return check(*cast(Any, pair), timeout=common.timeout)

    task = Task(
        batch.Each(grade),
        _in_full,
        _in_brief,
        unreadable={"valid": False},
        tally_name=_name,
        prepare=lambda records: _paired(records, answers, column) if answers else _with_own(records, column),
        takes=lambda record: (record.puzzle, record.full),
    )
    return (
        run_into_table(task, common, puzzles, _columns)
        if common.wants_table
        else run_task(task, common, puzzles)
    )


class _Puzzles(Inputs):
    """Its records keep their answers as fields."""

    def __init__(self, arguments: tuple[str, ...], column: str | None, options: dict[str, Any]) -> None:
        super().__init__(KIND, arguments, **options)
        self._keys = [*ANSWER_NAMES, key_of(column or ANSWER_NAMES[0])]

    def records(self, in_blocks: bool = False) -> Iterator[Record]:
        stated, _ = KIND.reader(**given(self.options)), self._sources
        variant = Variant.of(stated.size, stated.diagonal, stated.regions, stated.symbols, stated.layout)
        return (
            Record(one.line, one.grid, one.error, one.title, one.origin, one, one.fields, one.row)
            for _, stream in self.streams()
            for one in read_keeping(stream, self._keys, stated.format, variant)
        )


def _source(argument: str) -> Path | BinaryIO:
    if argument == "-":
        return cast(BinaryIO, Pipe(0, closefd=False))
    if is_file(argument):
        return Path(argument)
    if not (moves_in(argument) or count_digits(argument, 4) >= 12 or len(argument.split()) > 3):
        raise click.UsageError(say("{path}: no such file, and not an answer either", path=argument[:200]))
    return io.BytesIO(os.fsencode(argument))


def _with_own(records: Iterator[Record], column: str | None) -> Iterator[Record]:
    """A grid that follows its puzzle is known only once the next record has been read."""
    waiting: list[Record] = []
    for record in records:
        yield from (_own(one, column) for one in waiting)
        has_answer = record.error or record.puzzle.placed or answer_key(record.fields, column)
        waiting = [] if has_answer else [record]
        if has_answer:
            yield _own(record, column)
    yield from (_own(one, column) for one in waiting)


def _own(record: Record, column: str | None) -> Record:
    """With its answer as `full`, which is None for a game, whose answer is in its grid."""
    key = answer_key(record.fields, column)
    if record.error or (not column and record.puzzle.placed and key_of(key or "solution") == "solution"):
        return replace(record, full=None)
    if key:
        return replace(record, full=record.fields[key])
    if not column and record.full.answer:
        return replace(record, full=record.full.answer.grid)
    if not column and (moves_in(record.title) or count_digits(record.title, 4) >= 16):
        return replace(record, full=record.title, title="")
    cause = (
        say("has no answer under {name}", name=repr(column)) if column else say("there is no answer to check")
    )
    return replace(record.refused(cause), fields=record.fields, row=record.row)


def _paired(records: Iterator[Record], source: Path | BinaryIO, column: str | None) -> Iterator[Record]:
    head = list(islice(records, 2))
    first = next((record.puzzle for record in head if record.puzzle), None)
    answers = AnswerReader(first, len(head) == 1, column).read(source)
    for record in chain(head, records):
        answer = next(answers, None)
        if record.error:
            yield record
        elif answer is None or answer.error:
            cause = (
                say("in the answers: {cause}", cause=answer.error)
                if answer
                else say("there is no answer to check")
            )
            yield replace(record.refused(cause), fields=record.fields, row=record.row)
        else:
            yield replace(record, full="" if answer.value is None else answer.value)
    if answer := next(answers, None):
        cause = say("there are more answers than puzzles, from line {line} of the answers", line=answer.line)
        yield Record(None, None).refused(cause)


def _columns(record: dict[str, Any]) -> dict[str, object]:
    counts = {
        name: len(record[name]) if record.get("solution") else None
        for name in ("mistakes", "changed_givens", "empty")
    }
    return {"status": record["status"], **counts} | {
        name: record.get(name) for name in ("first_wrong_move", "reason")
    }


def _name(grade: Grade) -> str:
    return {Status.SOLVED: say("correct"), Status.WRONG: say("wrong")}.get(grade.status) or status_name(
        grade.status
    )


def _in_brief(output: Output, grade: Grade) -> str:
    name = output.style(_name(grade), fg="green" if grade.valid else "red", bold=True)
    return f"{name}  {printable(grade.reason or '')}".rstrip()


def _in_full(output: Output, grid: Grid, grade: Grade) -> None:
    if grade.answer:
        marked = set(map(grid.geometry.index, grade.mistakes))
        print_beside(output, grid_lines(output, grid, grade.answer, marked))
    output.line(_in_brief(output, grade))
