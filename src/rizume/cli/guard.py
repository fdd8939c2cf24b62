"""Tells the guard of a command's files before it starts. They are found from its parameters.

An output is a parameter of the type `OutputPath`. An input is any other path, any parameter with FILE in its
metavar, and any text argument without a metavar. So a path that nobody declared counts as an input.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from rizume import kinds
from rizume.cli import windows
from rizume.cli.pictures import picture_names
from rizume.errors import OptionError
from rizume.files.held import refuse_if_held
from rizume.files.overwrite import PARTIAL, File, Guard
from rizume.wording import say

_SIDES = (PARTIAL, ".resume", ".records", f".records{PARTIAL}", ".records.resume")


class OutputPath(click.Path):
    """A file that the command writes, or with `folder` a folder. `numbered` pictures may come after it."""

    def __init__(self, *, folder: bool = False, numbered: bool = False, **options: Any) -> None:
        options = {"file_okay": not folder, "dir_okay": folder} | options
        super().__init__(readable=False, path_type=Path, **options)
        self.numbered = numbered or folder


def is_input(parameter: click.Parameter) -> bool:
    if isinstance(parameter.type, click.Path):
        return not isinstance(parameter.type, OutputPath)
    if parameter.metavar:
        return "FILE" in parameter.metavar
    return isinstance(parameter, click.Argument) and parameter.type is click.STRING


def guard_for(context: click.Context, *, draws: bool, writes_scale: bool) -> Guard:
    """Raises OptionError. `draws` if -o gets numbered pictures; `writes_scale` if it may replace a scale."""
    guard, values = Guard(), context.params
    stdout = _standard_output()
    for name, file in _inputs(context.command.params, values):
        # `--exclude FILE >> FILE` adds to an archive, which has been read to its end by then.
        if not (name == "exclude" and stdout and os.path.samestat(os.stat(file), os.fstat(stdout))):  # noqa: PTH116
            guard.reads(file)
        if sys.platform == "win32" and isinstance(file, Path) and os.path.isfile(file):  # noqa: PTH113
            file.open("rb").close()  # Now, and not after an hour on the files before it.
    # `-o /dev/stdout` is the same output, and no second one.
    if stdout and not str(values["output"]).startswith(("/dev/", "/proc/")):
        guard.may_write(stdout, say("the file on standard output"))
    outputs = [
        (parameter.name == "output", parameter.type, path)
        for parameter in context.command.params
        if isinstance(parameter.type, OutputPath) and (path := values[parameter.name or ""])
        if str(path) != "-"
    ]
    for is_main, kind, path in outputs:
        if sys.platform == "win32":
            windows.check_name(path)
        guard.writes(path, _SIDES if is_main else (PARTIAL,) * kind.file_okay)
        refuse_if_held(path)
        if not (is_main and writes_scale):
            _spare_users_work(path)
        if kind.numbered or (is_main and draws):
            for picture in _pictures(path, not kind.file_okay, [other for _, _, other in outputs]):
                guard.may_write(picture, str(picture))
    return guard


def _standard_output() -> int | None:
    with suppress(AttributeError, OSError, ValueError):
        return sys.stdout.fileno()
    return None


def _inputs(parameters: list[click.Parameter], values: Mapping[str, Any]) -> Iterator[tuple[str, File]]:
    for parameter in filter(is_input, parameters):
        value = values[name := parameter.name or ""]
        texts = [str(one) for one in (value if isinstance(value, tuple) else [value]) if one]
        is_argument = isinstance(parameter, click.Argument)
        for text in texts or ["-"] * is_argument:
            yield name, 0 if is_argument and text == "-" else Path(text)


def _pictures(path: Path, is_folder: bool, outputs: list[Path]) -> set[Path]:
    """The files that bear a picture's name, among those that are there and the run's other outputs."""
    folder, form = picture_names(Path(os.path.normcase(path)), is_folder)
    names = {one.name for one in outputs if one.parent.resolve() == folder.resolve()}
    with suppress(OSError):
        names |= {one.name for one in folder.iterdir()}
    return {folder / name for name in names if form.fullmatch(os.path.normcase(name).removesuffix(PARTIAL))}


def _spare_users_work(path: Path) -> None:
    for kind in kinds.every().values() if path.is_file() else ():
        if reason := kind.protects(path):
            raise OptionError(reason)
