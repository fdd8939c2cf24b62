"""A command's input: files, standard input, or text given as an argument."""

import functools
import io
import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

import click

from rizume.cli.declared import Command, by_flag, declared_options, given
from rizume.core.kind import Kind
from rizume.core.options import Use, options_of
from rizume.core.record import Record
from rizume.files.pipe import Pipe
from rizume.files.reading import assumed_encoding
from rizume.files.text import check_encoding, is_file
from rizume.wording import say

_WINDOWS_PATH = re.compile(r"[A-Za-z]:[\\/]|\.{0,2}\\")


def _assume_encoding(context: click.Context, _: click.Parameter, name: str | None) -> None:
    context.call_on_close(
        functools.partial(assumed_encoding.reset, assumed_encoding.set(check_encoding(name)))
    )


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    expose_value=False,
    callback=_assume_encoding,
    help="Of the files that are read, such as cp932 or cp1252.  [default: detected]",
)


class _Source(NamedTuple):
    name: str
    """A file's name as it was given; empty for standard input or text."""
    open: Callable[[], BinaryIO]
    size: int | None
    """None for a stream, which may keep us waiting."""


def _source(argument: str, is_inline: Callable[[str], bool]) -> _Source:
    if argument == "-":
        return _Source("", lambda: cast(BinaryIO, Pipe(0, closefd=False)), None)
    if is_file(argument):
        path = Path(argument)
        if path.is_dir():
            raise click.UsageError(say("{path} is a folder, not a file", path=argument))
        return _Source(
            argument, lambda: cast(BinaryIO, Pipe(path)), path.stat().st_size if path.is_file() else None
        )
    if _WINDOWS_PATH.match(argument) or not is_inline(argument):
        raise click.UsageError(say("{path}: no such file, and not a puzzle either", path=argument[:200]))
    text = (
        argument.encode(encoding, "replace")
        if (encoding := assumed_encoding.get())
        else os.fsencode(argument)
    )
    return _Source("", lambda: io.BytesIO(text), len(text))


class Inputs:
    """The records of a command's arguments, and how far the reading has got.

    It checks nothing until it is used, since the command's language is not yet set when it is made.
    """

    def __init__(self, kind: Kind, arguments: Sequence[str], **options: Any) -> None:
        """`options` are those of the kind's reader."""
        self.kind, self.options, self._arguments = kind, options, arguments
        self._finished_bytes = 0
        self._stream: BinaryIO | None = None

    @functools.cached_property
    def _sources(self) -> list[_Source]:
        if not self._arguments and (sys.stdin is None or sys.stdin.isatty()):
            raise click.UsageError(say("give a puzzle, a file, or - for standard input"))
        return [_source(argument, self.kind.is_inline) for argument in self._arguments or ["-"]]

    @property
    def may_block(self) -> bool:
        return any(source.size is None for source in self._sources)

    @property
    def settings(self) -> dict[str, object]:
        """For `--resume`."""
        return by_flag(self.options | {"encoding": assumed_encoding.get()})

    def __iter__(self) -> Iterator[Record]:
        return self.records()

    def records(self, in_blocks: bool = False) -> Iterator[Record]:
        """The options and every argument are checked at once, before any work starts."""
        reader, _ = self.kind.reader(**given(self.options)), self._sources

        def records() -> Iterator[Record]:
            for name, stream in self.streams():
                for record in reader.read_in_blocks(stream) if in_blocks else reader.read(stream):
                    record.file = name
                    yield record

        return records()

    def streams(self) -> Iterator[tuple[str, BinaryIO]]:
        """Each after its file's name, which is empty unless there are several."""
        for source in self._sources:
            with source.open() as self._stream:
                yield source.name if len(self._sources) > 1 else "", self._stream
            self._finished_bytes += source.size or 0

    def is_flooded(self) -> bool:
        return isinstance(self._stream, Pipe) and self._stream.is_flooded()

    def fingerprints(self) -> list[str]:
        """What each source holds. A stream can be read only once, so it has none."""
        import hashlib

        prints = []
        for source in self._sources:
            digest = hashlib.sha256(os.fsencode(source.name) if len(self._sources) > 1 else b"")
            if source.size is not None:
                with source.open() as stream:
                    while block := stream.read(1 << 20):
                        digest.update(block)
            prints.append(digest.hexdigest())
        return prints

    def fraction(self) -> float | None:
        if self.may_block:
            return None
        try:
            within = self._stream.tell() if self._stream else 0
        except ValueError:
            within = 0
        return (self._finished_bytes + within) / max(1, sum(source.size or 0 for source in self._sources))


def input_options(kind: Kind) -> Callable[[Command], Command]:
    """Adds the arguments and the options of the kind's reader, and passes them on as `inputs`."""
    names = [one.name for one in options_of(kind.reader, Use.COMMAND)]

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(inputs: Sequence[str], **others: Any) -> int:
            options = {name: others.pop(name) for name in names}
            return command(inputs=Inputs(kind, inputs, **options), **others)

        argument = click.argument("inputs", nargs=-1, metavar=f"[{kind.metavar} | FILE | -]...")
        return argument(declared_options(kind.reader)(encoding_option(run)))

    return decorate
