"""Steps as `explain` and `hint` show them."""

import shutil
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import TypeVar

import click

from rizume.cli.output import Output
from rizume.cli.sudoku.display import marked_grid_lines
from rizume.sudoku import Markup, Step
from rizume.sudoku.steps import Detail

C = TypeVar("C", bound=Callable[..., int])


def step_options(command: C) -> C:
    for option in (
        click.option(
            "--svg",
            type=click.Path(file_okay=False, path_type=Path),
            metavar="FOLDER",
            help="Draw each step there, as PUZZLE-STEP.svg.",
        ),
        click.option("--grids", is_flag=True, help="Print the grid at each step, with the pattern marked."),
        click.option("--techniques", metavar="LIST", help="Use only these techniques or families."),
    ):
        command = option(command)
    return command


@dataclass
class Showing:
    grids: bool
    folder: Path | None
    detail: Detail = "step"
    _puzzles: "count[int]" = field(default_factory=lambda: count(1))

    def print_steps(self, output: Output, steps: tuple[Step, ...], *, numbered: bool) -> None:
        for number, step in enumerate(steps, 1):
            label = f"{number:>3}. " if numbered else ""
            text = step.tell(self.detail)
            if output.is_terminal:
                width = max(40, min(shutil.get_terminal_size().columns, 110) - len(label) - 1)
                text = f"\n{' ' * len(label)}".join(textwrap.wrap(text, width, break_on_hyphens=False))
            if self.detail == "step":
                text = text.replace(step.title, output.style(step.title, bold=True), 1)
            output.line(output.style(label, dim=True) + text)
            if self.grids:
                markup = step.markup if self.detail == "step" else Markup()
                output.line("\n".join([*marked_grid_lines(output, step.grid, markup), ""]))

    def draw_steps(self, steps: tuple[Step, ...]) -> None:
        if self.folder:
            self.folder.mkdir(parents=True, exist_ok=True)
            puzzle = next(self._puzzles)
            for number, step in enumerate(steps, 1):
                path = self.folder / f"{puzzle}-{number:03}.svg"
                path.write_text(step.draw(self.detail).svg(), encoding="utf-8")
