"""Expands * and ? in the names of input files, since no shell on Windows does.

Click can do this, but would also replace an output's name, or a puzzle whose blanks are stars.
"""

import glob
import os
import re
from collections.abc import Iterator

import click

from rizume.cli.guard import is_input

_PUZZLE = re.compile(r"[-*?.+|/,;_\d\s]{16,}")
_EXCELS_LOCK = "~$"


def expanded(root: click.Command, arguments: list[str]) -> Iterator[str]:
    command, context, rest = root, click.Context(root), iter(arguments)
    for argument in rest:
        if isinstance(command, click.Group):
            command = command.get_command(context, argument) or command
            yield argument
            continue
        flag, equals, value = argument.partition("=")
        options = (one for one in command.params if isinstance(one, click.Option) and not one.is_flag)
        if not (option := next((one for one in options if flag in one.opts), None)):
            yield from _matches(argument)
        elif not equals and (value := next(rest, "\0")) == "\0":
            yield flag
        else:
            for one in _matches(value) if option.multiple and is_input(option) else [value]:
                yield from (flag, one)


def _matches(argument: str) -> list[str]:
    """As in a POSIX shell, a pattern that matches nothing stays as it is. Brackets are plain characters."""
    if not re.search("[*?]", argument) or _PUZZLE.fullmatch(argument):
        return [argument]
    names = [
        os.curdir + os.sep + name if name.startswith("-") else name
        for name in glob.glob(argument.replace("[", "[[]"))  # noqa: PTH207
        if os.path.isfile(name) and not os.path.basename(name).startswith(_EXCELS_LOCK)  # noqa: PTH113, PTH119
    ]
    return sorted(names, key=str.casefold) or [argument]
