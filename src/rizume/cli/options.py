"""The options that every command takes."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rizume.cli.destination import Writes, run_command
from rizume.cli.guard import OutputPath
from rizume.errors import check_timeout
from rizume.files.held import explaining_refusals
from rizume.jobs.batch import MAX_JOBS
from rizume.wording import LANGUAGES, language, locale_language

if TYPE_CHECKING:
    from rizume.cli.documents import Document, Layout


@dataclass(frozen=True)
class Common:
    json: bool
    output: Path | None
    jobs: int | None
    timeout: float | None
    seed: int | None
    resume: bool = False
    scheduler: str | None = None
    json_is_implied: bool = False
    """Whether `json` comes from the name after -o. Remarks for people are then still wanted."""
    document: "Document | None" = None
    """The file that was asked for, if `output` only holds the records that it is made from."""

    @property
    def target(self) -> Path | None:
        """The path after -o."""
        return self.document.path if self.document else self.output

    @property
    def is_quiet(self) -> bool:
        """Whether to leave out remarks that the JSON records hold."""
        return self.json and not self.json_is_implied

    @property
    def wants_table(self) -> bool:
        return self.document is not None and self.document.format not in ("json", "npy")

    def lay_out(self, layout: "Layout") -> None:
        """Sets how the records become a table, if -o names one."""
        if self.document:
            self.document.layout = layout


_OPTIONS = (
    click.option(
        "-j", "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Threads.  [default: every core]"
    ),
    click.option("--timeout", type=float, metavar="SECONDS", help="Time allowed for each puzzle."),
    click.option("--seed", type=click.IntRange(0, 2**64 - 1), metavar="N", help="Fix any random choices."),
    click.option(
        "--lang", type=click.Choice(LANGUAGES), help="Language of the output.  [default: the locale]"
    ),
)


def job_options(command: Callable[..., int]) -> Callable[..., int]:
    """For commands that may run long. Stands above `common_options`, which passes these on too."""
    command = click.option(
        "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler."
    )(command)
    return click.option("--resume", is_flag=True, help="Continue a broken run that wrote to -o FILE.")(
        command
    )


def common_options(command: Callable[..., int], **writes: Any) -> Callable[..., int]:
    """Adds the options, and passes them on as the first argument. `writes` are the fields of `Writes`."""
    how = Writes(**writes)

    @functools.wraps(command)
    def run(lang: str | None, **arguments: Any) -> int:
        common = Common(
            **{one.name: arguments.pop(one.name) for one in fields(Common) if one.name in arguments}
        )
        with language(lang or locale_language()), explaining_refusals():
            check_timeout(common.timeout)
            return run_command(command, common, arguments, how)

    target = OutputPath(dir_okay=how.takes_folder, allow_dash=True)
    first = (
        click.option("--json", is_flag=True, help="Print one JSON object for each puzzle."),
        click.option(
            "-o", "--output", type=target, help="Write to this file, in the format of its extension."
        ),
    )
    for option in reversed((*first, *_OPTIONS)):
        run = option(run)
    return run


def common_options_with(**writes: Any) -> Callable[[Callable[..., int]], Callable[..., int]]:
    return functools.partial(common_options, **writes)
