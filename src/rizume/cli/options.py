"""The options that every command takes."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import click

from rizume.batch import MAX_JOBS
from rizume.errors import check_timeout
from rizume.wording import LANGUAGES, language, locale_language


@dataclass(frozen=True)
class Common:
    json: bool
    output: Path | None
    jobs: int | None
    timeout: float | None
    seed: int | None
    resume: bool = False
    scheduler: str | None = None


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


def common_options(command: Callable[..., int], *, takes_folder: bool = False) -> Callable[..., int]:
    """Adds the options, and passes them on as the first argument."""

    @functools.wraps(command)
    def run(lang: str | None, **arguments: Any) -> int:
        common = Common(
            **{one.name: arguments.pop(one.name) for one in fields(Common) if one.name in arguments}
        )
        with language(lang or locale_language()):
            check_timeout(common.timeout)
            return command(common, **arguments)

    target = click.Path(dir_okay=takes_folder, allow_dash=True, readable=False, path_type=Path)
    first = (
        click.option("--json", is_flag=True, help="Print one JSON object for each puzzle."),
        click.option("-o", "--output", type=target, help="Write to this file."),
    )
    for option in reversed((*first, *_OPTIONS)):
        run = option(run)
    return run


common_options_or_folder = functools.partial(common_options, takes_folder=True)
