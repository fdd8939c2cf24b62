"""A tour of Rizume, by the commands that a user would type: python -m tools.demo [FOLDER]"""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import click

from rizume import sudoku

ROOT = Path(__file__).parents[1]
PUZZLES = 20_000


def heading(text: str) -> None:
    click.secho(f"\n{text}\n{'=' * len(text)}", bold=True)


def run(command: str, folder: Path) -> None:
    click.secho(f"$ rizume {command}", fg="green")
    subprocess.run([sys.executable, "-m", "rizume", *command.split()], cwd=folder, check=True)


def killer(folder: Path) -> None:
    heading("A new killer, made to a level")
    run("sudoku generate --rules killer --level 6 --seed 7 -o killer.jsonl", folder)
    run("sudoku rate killer.jsonl", folder)


def reasoning(folder: Path) -> None:
    heading("A hint for a player who is stuck, and a check of every step's proof")
    made = next(sudoku.generate(require="xy-chain", seed=7))
    chain = next(step for step in sudoku.explain(made.grid).steps if step.technique == "xy-chain")
    (folder / "game.json").write_text(json.dumps(chain.grid.to_json()), encoding="utf-8")
    run("sudoku hint game.json --grids", folder)
    (folder / "puzzle.txt").write_text(made.puzzle, encoding="utf-8")
    run("sudoku explain puzzle.txt -o steps.jsonl", folder)
    run("sudoku verify steps.jsonl", folder)


def speed() -> None:
    heading("Speed, on one core of this machine")
    start = time.process_time()
    puzzles = [one.puzzle for one in sudoku.generate(PUZZLES, minimal=True, unrated=True, seed=7, jobs=1)]
    click.echo(f"Generated {len(puzzles):,} minimal puzzles in {time.process_time() - start:.1f} s.")
    start = time.perf_counter()
    verdicts = sudoku.solve_many(puzzles, jobs=1)
    seconds = time.perf_counter() - start
    unique = sum(one.status == "unique" for one in verdicts)
    click.echo(f"Solved them in {1000 * seconds:.0f} ms, and proved {unique:,} of them unique.")


def numberlink(folder: Path) -> None:
    heading("Numberlink, proven to have one solution")
    run("numberlink generate --size 12x7 --seed 7 -o board.txt", folder)
    run("numberlink solve board.txt --unique", folder)


def book(folder: Path) -> None:
    heading("A book with its cover, and an audit of the printed pages")
    shutil.copy(ROOT / "examples/book.toml", folder)
    run("book book.toml", folder)
    run("sudoku audit book.pdf", folder)


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default="build/demo")
def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    killer(folder)
    reasoning(folder)
    speed()
    numberlink(folder)
    book(folder)
    heading("Next")
    click.echo(
        f"Open {folder / 'book.pdf'} and {folder / 'book-cover.pdf'}. Then try:\n\n"
        "  . .venv/bin/activate\n"
        "  rizume --help\n"
        "  rizume serve    # play, set and print in a browser\n\n"
        "docs/start.md has a short path for self-publishers, editors, setters, app developers and teachers."
    )


if __name__ == "__main__":
    main()
