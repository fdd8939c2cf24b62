"""Finds the examples in the docs and in `--help`, and supplies the files that they name."""

import re
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import click
from PIL import Image

from rizume import cli, numberlink, publish, sudoku
from tests.data import ROOT

PAGES = [
    str(path.relative_to(ROOT))
    for pattern in ("README.md", "CONTRIBUTING.md", "docs/*.md", "examples/README.md")
    for path in sorted(ROOT.glob(pattern))
]
_FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"(?:\S*/)?(rizume|make|python3?|pipx?|dask|curl|cibuildwheel) ")


class Example(NamedTuple):
    language: str
    text: str


def _commands(command, name):
    yield name, command
    if isinstance(command, click.Group):
        for child in command.list_commands(None):
            yield from _commands(command.get_command(None, child), f"{name} {child}")


COMMANDS = dict(_commands(cli.rizume, "rizume"))


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def prose(page):
    return _FENCED.sub("", text_of(page))


def inline_commands(page):
    return [code for code in re.findall(r"`([^`]+)`", prose(page)) if _COMMAND.match(code)]


def examples(source):
    """Those of a page, or of a command's help, in order."""
    if source in COMMANDS:
        lines = map(str.strip, COMMANDS[source].help.splitlines())
        return [Example("sh", line) for line in lines if line.startswith("rizume ")]
    found = []
    for language, code in _FENCED.findall(text_of(source)):
        if language == "python":
            found.append(Example("python", code))
        elif language in ("sh", "bash", "shell", "console") or _COMMAND.match(code):
            lines = (re.sub(r"(^|\s+)#( .*)?$", "", line) for line in code.replace("\\\n", "").splitlines())
            found += [Example("sh", line.strip()) for line in lines if line.strip()]
    return found


@cache
def _files():
    made = list(sudoku.generate(12, level="1-6", seed=1))
    lines = [f"{one.puzzle}\n" for one in made]
    table = "puzzle,difficulty\n" + "".join(f"{one.puzzle},{one.rating.band}\n" for one in made)
    timed = "puzzle,seconds\n" + "".join(f"{one.puzzle},{one.rating.minutes * 60:.0f}\n" for one in made)
    jigsaws = [one.grid for one in sudoku.generate(2, size=6, regions="random", seed=1)]
    link, other = numberlink.generate(2, size=5, seed=1)
    labels = {cell: label for label, path in link.paths.items() for cell in path}
    return {
        **dict.fromkeys(["book.csv", "last-issue.csv", "spring.csv"], table),
        **dict.fromkeys(["book.txt", "big.txt", "next.txt"], "".join(lines)),
        **dict.fromkeys(["puzzle.txt", "draft.txt"], lines[0]),
        "issue1.txt": "".join(lines[:6]),
        "issue2.txt": "".join(lines[6:]),
        "tested.csv": timed,
        "puzzle.sdk": sudoku.convert(made[0].grid, "sdk").text,
        "game.sdx": sudoku.convert(made[0].grid, "sdx").text,
        "jigsaws.csv": sudoku.convert(jigsaws, "csv").text,
        "samurai.txt": sudoku.convert(next(sudoku.generate(layout="samurai", seed=1)).grid, "grid").text,
        "mine.toml": sudoku.scale("points"),
        "sunday.toml": re.findall(r"```toml\n(.*?)```", text_of("docs/start.md"), re.DOTALL)[0],
        "heart.txt": text_of("examples/heart.txt"),
        "board.txt": numberlink.convert(link.board, "grid"),
        "boards.txt": "\n\n".join(numberlink.convert(one.board, "grid") for one in (link, other)),
        "answer.txt": "".join(" ".join(labels[r, c] for c in range(1, 6)) + "\n" for r in range(1, 6)),
        "played.pzprv3": numberlink.convert(link.board, "pzprv3", paths=link.paths),
        "Q01.txt": numberlink.convert(link.board, "contest"),
        "scrambles.txt": "R U R' F2 D\n",
    }


def supply_files(example):
    """Writes the inputs that it names, unless an earlier example has."""
    for name in re.findall(r"(?<!-o )(?<![\w/-])[\w-]+\.\w+", example.text):
        if Path(name).exists():
            continue
        if name == "boards.xlsx":
            assert cli._run(["numberlink", "convert", _files()["board.txt"], "-o", name]) == 0
        elif name == "photo.jpg":
            drawing = sudoku.draw(_files()["puzzle.txt"])
            Image.open(BytesIO(publish.picture(drawing, "png"))).reduce(4).convert("L").save(name)
        elif name == "proof.pdf":
            spec = 'seed = 1\n[[chapter]]\ncount = 12\nlevel = "1-6"'
            Path(name).write_bytes(publish.book(spec).pdf)
        elif name in _files():
            Path(name).write_text(_files()[name], encoding="utf-8")
