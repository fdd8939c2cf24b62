"""On a real pseudo-terminal."""

import json
import os
import re
import threading
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rizume import cli, sudoku
from rizume.files.toml import quoted
from tests.cli.walk import BOARD, COMMANDS, RUNS
from tests.data import EASY, OTHER

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals of this kind")
tty = pytest.importorskip("tty")
pytestmark = pytest.mark.usefixtures("folder")

NASTY = "a\x1b]0;PWN\x07\x1b[31;5m\x9b2J\x08\x7f\u202e\u2066z"
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
OUR_COLOURS = re.compile(r"\x1b\[(?:\d+|[34]8;5;\d+)m")


@pytest.fixture
def shown(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)

    def run(*arguments):
        master, slave = pty.openpty()
        tty.setraw(slave)
        blocks = []

        def read():
            with suppress(OSError):
                while block := os.read(master, 1 << 16):
                    blocks.append(block)

        (reader := threading.Thread(target=read)).start()
        with (
            os.fdopen(slave, "w", encoding="utf-8") as screen,
            redirect_stdout(screen),
            redirect_stderr(screen),
        ):
            cli._run([os.ttyname(slave) if one == "TTY" else one for one in arguments])
        reader.join()
        os.close(master)
        return b"".join(blocks).decode()

    # The bar moves the cursor, and would show on a slow machine.
    monkeypatch.setattr("rizume.cli.progress._QUIET_SECONDS", 1000)
    return run


@pytest.mark.parametrize("name", COMMANDS)
def test_nothing_of_a_users_steers_the_terminal(name, shown):
    rows = Path("book.txt").read_text().split()
    Path("book.txt").write_text(f"puzzle,level{NASTY}\n" + "".join(f"{p},{n}\n" for n, p in enumerate(rows)))
    Path("p.txt").write_text(f"title,puzzle,level,{NASTY}\n{NASTY},{EASY},{NASTY},1\nb,{OTHER}{NASTY},a,2\n")
    Path("boards.txt").write_text(f"# {NASTY}\n{BOARD}\n\x9b . \x9b\n\u202e . \u202e\n")
    Path("cubes.txt").write_text(f"R {NASTY}\nR\n")
    Path("squares.txt").write_text(f"1 2 {NASTY}\n" + "1 2 3\n" * 2)
    Path("spec.toml").write_text(f"{quoted(NASTY)} = 1\n[[chapter]]\ncount = 1\n")
    run = [*name.split(), *RUNS[name].split()]
    for more in ([], ["--json"], [NASTY], [f"--{NASTY}"], ["-o", f"{NASTY}/x"], ["-o", "TTY"]):
        text = shown(*run, *more)
        assert text
        assert not UNSAFE.search(OUR_COLOURS.sub("", text)), (more, text)


def test_our_colours_work_and_a_users_do_not(shown):
    Path("mine.toml").write_text(sudoku.scale("points", name="\x1b[35m\u202e"))
    assert "\x1b[32m\x1b[1munique\x1b[0m" in shown("sudoku", "solve", EASY)
    assert "\u202e" not in shown("sudoku", "rate", EASY, "--scale-file", "mine.toml")
    assert "\\u001b[35m.png holds" in shown("sudoku", "solve", EASY, "-o", "\x1b[35m.png")


def test_data_means_the_same_on_a_terminal_and_is_untouched_in_a_pipe(shown, capsys):
    Path("p.txt").write_text(json.dumps({"puzzle": EASY, "title": "a\\\x9b\u202e\x7fz"}))
    for options in (["--json"], ["--to", "json"], ["--to", "opensudoku"]):
        cli._run(["sudoku", "convert", "p.txt", *options])
        piped, seen = capsys.readouterr().out, shown("sudoku", "convert", "p.txt", *options)
        meaning = ElementTree.canonicalize if "opensudoku" in options else json.loads
        assert meaning(piped) == meaning(seen)
        assert ("\u202e" in piped, "\u202e" in seen) == (True, False)
