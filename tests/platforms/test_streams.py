"""Pipes and Ctrl-C, with real processes. Each of these takes other code on Windows."""

import json
import subprocess

import psutil
import pytest

from tests.cli.shell import COMMAND, ENVIRONMENT
from tests.data import EASY, EASY_SOLUTION, EMPTY, HARDEST
from tests.platforms.systems import INTERRUPTIBLE, interrupt, is_running, until

ENDLESS = ["sudoku", "solve", "--count", 10**15, "--timeout", 100, "--json"]
# The corners differ in colour on a chessboard, which the SAT solver takes for ever to notice.
ENDLESS_BOARD = json.dumps({"board": [[1] + [0] * 19, *[[0] * 20] * 18, [0] * 19 + [1]]})


def start(*arguments):
    pipe = subprocess.PIPE
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=ENVIRONMENT, **INTERRUPTIBLE)


def send(process, text):
    process.stdin.write(text.encode())
    process.stdin.flush()


def test_pipes_carry_utf8_with_plain_line_ends():
    output, errors = start("sudoku", "solve", "--lang", "ja").communicate(
        f"{EASY} 第一問🙂\r\n{EASY[1:]}\r\n".encode()
    )
    assert "第一問🙂" in output.decode()
    assert EASY_SOLUTION in output.decode()
    assert not errors.decode().isascii()
    assert b"\r" not in output + errors


def test_a_piped_spec_is_utf8(tmp_path):
    spec = '[[chapter]]\n"題名" = 1\n'
    assert "題名" in start("book", "-", "-o", tmp_path / "book.pdf").communicate(spec.encode())[1].decode()


def test_a_closed_pipe_ends_the_run_quietly():
    with start("sudoku", "generate", "-n", 10**6, "--unrated", "--seed", 1) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (141, b"")


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("then", ["", f"{EMPTY}\n"], ids=["waiting for input", "searching"])
def test_ctrl_c_keeps_the_finished_records(tmp_path, jobs, then):
    out = tmp_path / "out.jsonl"
    with start(*ENDLESS, "-j", jobs, "-o", out) as process:
        send(process, f"{EASY}\n{then}")
        until(lambda: any(path.stat().st_size for path in tmp_path.glob("*.partial")))
        interrupt(process)
        assert process.wait(60) == 130
        assert process.stderr.read() == b"Run the same command with --resume to go on.\n"
    assert json.loads(out.read_bytes())["solution"] == EASY_SOLUTION


@pytest.mark.parametrize("end", [interrupt, subprocess.Popen.kill], ids=["Ctrl-C", "kill"])
def test_no_worker_outlives_the_command(end):
    with start("sudoku", "explain", "--json", "-j", 2) as process:
        family = psutil.Process(process.pid)

        def workers():
            send(process, f"{HARDEST}\n")
            assert process.stdout.readline()
            return [one.pid for one in family.children(recursive=True) if "_serve" in " ".join(one.cmdline())]

        found = until(workers)
        end(process)
        process.wait(60)
        assert b"Traceback" not in process.stderr.read()
    until(lambda: not any(map(is_running, found)), 20)
