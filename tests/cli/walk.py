"""Every command, with arguments that make it run. A new command fails the tests until it is listed here."""

import json
import os
from pathlib import Path

import click
import pytest

from rizume import cli, numberlink, sudoku
from tests.data import EASY, OTHER, ROOT

BOARD = "1 . 1\n2 . 2\n"
RUNS = {
    "sudoku solve": "p.txt",
    "sudoku explain": "p.txt",
    "sudoku hint": "p.txt",
    "sudoku verify": "trace.txt",
    "sudoku tables": "p.txt",
    "sudoku rate": "p.txt --scale points",
    "sudoku scale": "",
    "sudoku calibrate": "book.txt",
    "sudoku audit": "p.txt",
    "sudoku generate": "-n 2 --unrated --seed 1",
    "sudoku adjust": "p.txt --scale points --seed 1",
    "sudoku canonical": "p.txt",
    "sudoku disguise": "p.txt -n 2 --seed 1",
    "sudoku check": "p.txt solved.txt",
    "sudoku convert": "p.txt",
    "numberlink solve": "boards.txt",
    "numberlink explain": "boards.txt",
    "numberlink hint": "boards.txt",
    "numberlink verify": "links.txt",
    "numberlink rate": "boards.txt",
    "numberlink audit": "links.txt",
    "numberlink generate": "-n 2 --size 5x5 --seed 1",
    "numberlink check": "boards.txt answers.txt",
    "numberlink convert": "boards.txt",
    "cube solve": "cubes.txt --method bfs",
    "cube scramble": "-n 2 --size 2 --seed 1",
    "cube show": "cubes.txt",
    "cube census": "--depth 2",
    "cube tables": "",
    "magic make": "3",
    "magic generate": "4 -n 2 --seed 1",
    "magic complete": "squares.txt",
    "magic check": "squares.txt",
    "magic count": "3",
    "book": "spec.toml",
}


def _walk(command, names=()):
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from _walk(command.get_command(None, name), (*names, name))
    elif names not in (("serve",), ("schema",)):
        yield " ".join(names), command


COMMANDS = dict(_walk(cli.rizume))


def call(*arguments):
    return cli._run(" ".join(map(str, arguments)).split())


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    book = (ROOT / "tests" / "stored" / "ratings" / "puzzles.txt").read_text(encoding="utf-8").split()[:12]
    texts = {
        "p.txt": f"{EASY}\n{OTHER}\n",
        "solved.txt": f"{sudoku.solve(EASY).solution}\n{sudoku.solve(OTHER).solution}\n",
        "book.txt": "\n".join(book),
        "trace.txt": json.dumps(sudoku.hint(EASY).to_json()),
        "links.txt": json.dumps(numberlink.hint(BOARD).to_json()),
        "boards.txt": f"{BOARD}\n{BOARD}",
        "answers.txt": "1 1 1\n2 2 2\n\n1 1 1\n2 2 2\n",
        "cubes.txt": "R U\nF\n",
        "squares.txt": "2 7 6\n9 5 1\n4 3 8\n",
        "spec.toml": '[[chapter]]\nfile = "p.txt"\n',
    }
    for name, text in texts.items():
        Path(name).write_text(text, encoding="utf-8")
    return tmp_path


@pytest.fixture
def redirect():
    """Opens a file as the process's standard input."""
    before = os.dup(0)

    def redirected(name):
        with Path(name).open() as file:
            os.dup2(file.fileno(), 0)

    yield redirected
    os.dup2(before, 0)
    os.close(before)
