"""Click classes shared by all commands."""

import re
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import click

from rizume.wording import say


class LazyGroup(click.Group):
    """Imports a command's module only when it is run or listed. The module defines `command`."""

    def __init__(self, *arguments: Any, lazy: Mapping[str, str], **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._lazy = lazy

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._lazy)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._lazy:
            return None
        command: click.Command = import_module(self._lazy[cmd_name]).command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self._lazy and not ctx.resilient_parsing:
            homes = [
                f"`{ctx.command_path} {name} {args[0]}`"
                for name in self._lazy
                if isinstance(group := self.get_command(ctx, name), click.Group)
                and args[0] in group.list_commands(ctx)
            ]
            if homes:
                ctx.fail(say("name the puzzle first: {commands}", commands=", ".join(homes)))
        return super().resolve_command(ctx, args)


class PuzzleCommand(click.Command):
    """Takes a puzzle that begins with a dash for an argument, not for an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(
            ctx, [f" {arg}" if re.match(r"-[-+|\d\s]{20}", arg) else arg for arg in args]
        )
