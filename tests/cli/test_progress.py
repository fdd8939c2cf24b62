"""Progress bars, with standard error on a real pseudo-terminal."""

import json
import os
import re
import select
import signal
import subprocess
from contextlib import contextmanager, suppress

import pytest

from tests.cli.shell import COMMAND, ENVIRONMENT

pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals of this kind")

HIDE_CURSOR, SHOW_CURSOR, ERASE_LINE = "\x1b[?25l", "\x1b[?25h", "\x1b[2K"
# Counting the solutions of an empty grid uses up whatever time it is given.
SLOWLY = ["sudoku", "solve", "--count", 10**15, "--json", "--timeout"]
EMPTY = "." * 81


class Screen:
    def __init__(self, descriptor):
        self._descriptor, self._bytes = descriptor, b""

    def read(self, until=r"(?!)"):
        """All that has been written, once it matches or the command has ended."""
        with suppress(OSError):  # Linux reports the end of a terminal's output as an error.
            while not re.search(until, self._bytes.decode(errors="ignore")):
                assert select.select([self._descriptor], [], [], 60)[0], self._bytes
                self._bytes += (block := os.read(self._descriptor, 1 << 16))
                if not block:
                    break
        return self._bytes.decode(errors="ignore")


@contextmanager
def on_terminal(*arguments, records_too=False, **environment):
    master, slave = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        stdout=slave if records_too else subprocess.PIPE,
        stderr=slave,
        env=ENVIRONMENT | {"TERM": "xterm", "COLUMNS": "120"} | environment,
    ) as process:
        os.close(slave)
        try:
            yield process, Screen(master)
        finally:
            process.kill()
            os.close(master)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_long_run_counts_its_records_and_then_clears_the_bar(jobs):
    with on_terminal(*SLOWLY, 0.1, *[EMPTY] * 12 * jobs, "--jobs", jobs) as (process, screen):
        text = screen.read()
        records = [json.loads(line) for line in process.stdout]
    counts = [int(count) for count in re.findall(r"(\d+) puzzles", text)]
    assert counts == sorted(counts)
    assert 0 < counts[0] < counts[-1] <= len(records) == 12 * jobs
    assert re.search(r"\d+%", text)
    assert text.rpartition(SHOW_CURSOR)[2].endswith(ERASE_LINE)


def test_a_short_run_shows_no_bar():
    with on_terminal(*SLOWLY, 0.001, EMPTY) as (_, screen):
        assert screen.read() == ""


def test_records_on_the_terminal_need_no_bar():
    with on_terminal(*SLOWLY, 0.1, *[EMPTY] * 8, "--jobs", 1, records_too=True) as (_, screen):
        text = screen.read()
    assert text.count('"multiple"') == 8
    assert "\x1b" not in text


def test_a_table_that_is_being_built_has_a_bar_and_ctrl_c_restores_the_cursor(tmp_path):
    arguments = "cube", "tables", "build", "two-phase", "--jobs", 1
    with on_terminal(*arguments, RIZUME_CACHE=str(tmp_path)) as (process, screen):
        assert HIDE_CURSOR in screen.read(until=r"Building the two-phase table.*\d+%")
        process.send_signal(signal.SIGINT)
        assert SHOW_CURSOR in screen.read()
        assert process.wait(30) == 130
