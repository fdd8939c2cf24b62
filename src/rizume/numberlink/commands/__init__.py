"""`rizume numberlink`: a module for each command."""

import click

from rizume.cli.groups import LazyGroup

_COMMANDS = ("solve", "explain", "hint", "verify", "rate", "audit", "generate", "check", "convert")


@click.group("numberlink", cls=LazyGroup, package=__name__, names=_COMMANDS)
def command() -> None:
    """Solve, explain, rate, check and generate Numberlink.

    \b
    Examples:
      rizume numberlink solve board.txt --unique
      rizume numberlink explain board.txt
      rizume numberlink convert board.txt --to url
    """
