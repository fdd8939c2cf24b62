from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from rizume.cli.groups import PuzzleCommand
from rizume.cli.inputs import Inputs, input_options
from rizume.cli.options import Common, common_options, job_options
from rizume.cli.output import Output, printable
from rizume.cli.runner import run_task
from rizume.cli.statuses import status_name, styled_status
from rizume.cli.task import Task
from rizume.sudoku import Grid, Rating, Status, scales
from rizume.sudoku.commands.display import grid_lines, print_beside
from rizume.sudoku.commands.rule_list import map_shows_all, print_rules
from rizume.sudoku.commands.table_output import run_into_table
from rizume.sudoku.kind import KIND
from rizume.sudoku.scales.points import technique_title
from rizume.sudoku.scales.rank import RankScale
from rizume.sudoku.scales.rating import band_name, rate_chunk
from rizume.wording import say, say_plural, translated

_COLUMNS = {
    "points": ("level", "band", "points", "hardest"),
    "rank": ("rank", "rank_name"),
    "se": ("se",),
    "minutes": ("minutes",),
}

scale_file_option: Callable[[Callable[..., int]], Callable[..., int]] = click.option(
    "--scale-file",
    multiple=True,
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Use this scale in place of the built-in one of its kind.",
)


@click.command("rate", cls=PuzzleCommand)
@click.option(
    "--scale",
    multiple=True,
    metavar="LIST",
    help=f"{', '.join(scales.KINDS)}; points@1 picks a version.  [default: all]",
)
@scale_file_option
@input_options(KIND)
@job_options
@common_options
def command(
    common: Common,
    inputs: Inputs,
    scale: tuple[str, ...],
    scale_file: tuple[Path, ...],
) -> int:
    """Rate how hard puzzles are for a person.

    \b
    Examples:
      rizume sudoku rate book.csv
      rizume sudoku rate book.csv -o rated.xlsx
      rizume sudoku rate book.csv --scale points --scale-file mine.toml
      rizume sudoku generate -n 5 | rizume sudoku rate --json
    """
    chosen = scales.choose(scale or None, scale_file)
    task = Task(
        partial(rate_chunk, chosen=chosen, timeout=common.timeout),
        _in_full,
        _in_brief,
        unreadable=Rating(None, Status.INVALID, scales={one.kind: one for one in chosen}).to_json(),
        tally_name=lambda rating: band_name(rating.band) if rating.band else status_name(rating.status),
        settings={"--scale": [one.kind for one in chosen], "--scale-file": [one._contents for one in chosen]},
    )
    if common.wants_table:
        return run_into_table(task, common, inputs, partial(rating_columns, [one.kind for one in chosen]))
    return run_task(task, common, inputs)


def rating_columns(kinds: list[str], record: dict[str, Any]) -> dict[str, object]:
    names = ["status", *(name for kind in kinds for name in _COLUMNS[kind]), "reason"]
    return {name: record.get(name) for name in names}


def headline(rating: Rating) -> str:
    """The one answer to how hard it is. Empty without a level or minutes."""
    parts = []
    if rating.band:
        parts.append(say("level {level} ({band})", level=rating.level, band=band_name(rating.band)))
    if rating.minutes is not None:
        minutes = _minutes(rating.minutes)
        parts.append(
            say("roughly {minutes} min", minutes=minutes)
            if rating.minutes_extrapolated
            else say("about {minutes} min", minutes=minutes)
        )
    figures = say(", ").join(parts)
    return say("{figures}: {why}", figures=figures, why=why) if (why := rating.why) else figures


def other_scales(rating: Rating, *, brief: bool = False) -> list[str]:
    """A phrase for each, which says what it measures."""
    parts = []
    if rating.minutes_interval and not brief:
        low, high = map(_minutes, rating.minutes_interval)
        parts.append(say("likely solving time: {low} to {high} min", low=low, high=high))
    if rating.points is not None:
        parts.append(say_plural("total work: 1 point", "total work: {count:,} points", rating.points))
    if rating.se is not None:
        parts.append(say("hardest step: SE {se:.1f}", se=rating.se))
    if rating.rank is not None and isinstance(ranks := rating.scales["rank"], RankScale):
        rank = say("techniques needed: rank {rank} of {count}", rank=rating.rank, count=len(ranks.names))
        # Beside a band, a name such as Very Easy would read as a second answer.
        parts.append(rank if rating.band else f"{rank} ({printable(translated(rating.rank_name or ''))})")
    return parts


def print_rated(output: Output, grid: Grid, rating: Rating) -> None:
    if lead := headline(rating):
        output.line(output.style(lead, bold=True))
    figures = [*other_scales(rating), *_trouble(output, rating)]
    if map_shows_all(grid):
        print_beside(output, figures)
    else:
        print_beside(output, grid_lines(output, grid), ["", *figures])
    print_rules(output, grid.geometry)


def _minutes(value: float) -> str:
    return f"{value:.1f}" if value < 10 else f"{value:.0f}"


def _trouble(output: Output, rating: Rating) -> list[str]:
    return [f"{styled_status(output, rating.status)}  {rating.reason}"] if rating.reason else []


def _in_brief(output: Output, rating: Rating) -> str:
    lead, others = headline(rating), say("; ").join(other_scales(rating, brief=True))
    others = output.style(f"[{others}]", dim=True) if lead and others else others
    return "  ".join(filter(None, [lead, others, *_trouble(output, rating)]))


def _in_full(output: Output, grid: Grid, rating: Rating) -> None:
    print_rated(output, grid, rating)
    for name, count in (rating.techniques or {}).items():
        output.line(f"{count:>4} × {technique_title(name)}")
    if rating.minutes_extrapolated:
        output.line(say("Few puzzles like this one were timed, so the minutes are a rough guess."))
    if other_scales(rating):
        used = (f"{kind} {printable(one.name)} v{one.version}" for kind, one in rating.scales.items())
        output.line(output.style(say("Scales: {scales}", scales=say(", ").join(used)), dim=True))
