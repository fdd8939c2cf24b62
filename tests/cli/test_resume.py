"""Broken runs are real processes, which a hook ends at a chosen system call or record."""

import json
import signal
import subprocess
import sys
import time

import pytest
from hypothesis import given, settings, strategies as st

from rizume import cli, sudoku
from tests.cli.shell import COMMAND, ENVIRONMENT, run, start
from tests.marks import slow
from tests.platforms.systems import KILL, KILLED, capped

PUZZLES = [one.puzzle for one in sudoku.generate(40, seed=1, unrated=True)]
BOOK = "\n".join(
    [PUZZLES[0], PUZZLES[1][:-1], "." * 81, *(f"{one} 第{n}問" for n, one in enumerate(PUZZLES))]
)
BREAKER = """
import os, sys
from signal import SIGINT, raise_signal
from rizume import cli
from rizume.files import atomic_file
from rizume.cli import output
from rizume.jobs import journal, resume
resume._MOST_GAP_SECONDS = 0
place, calls, signal = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
owner, name = place.rsplit(".", 1)
original = getattr(eval(owner), name)
def counted(*arguments):
    global calls
    calls -= 1
    if not calls:
        raise_signal(signal) if signal == SIGINT else os.kill(os.getpid(), signal)
    return original(*arguments)
setattr(eval(owner), name, counted)
del sys.argv[1:4]
cli.main()
"""
MIDWAY = "output.Output.line"


def broken(arguments, place=MIDWAY, calls=20, ending=KILL, stdin=""):
    command = [sys.executable, "-c", BREAKER, place, str(calls), str(int(ending)), *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", env=ENVIRONMENT)
    assert done.returncode == (130 if ending == signal.SIGINT else KILLED), done.stderr
    return done


def call(*arguments):
    return cli._run([*map(str, arguments)])


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    (tmp_path / "book").write_text(BOOK, encoding="utf-8")
    return tmp_path / "out"


def unbroken(arguments, out):
    status = call(*arguments)
    expected = status, files(out.parent)
    out.unlink()
    return expected


SOLVE = ["sudoku", "solve", "book", "-o", "out"]
RATE = ["sudoku", "rate", "book", "--scale", "points", "-o", "out"]
GENERATE = ["sudoku", "generate", "-n", 30, "-o", "out"]
# There are so few of these that a run which forgot its earlier puzzles would repeat one.
BOARDS = ["numberlink", "generate", "-n", 30, "--size", 5, "--seed", 5, "-o", "out"]
SQUARES = ["magic", "generate", 4, "-n", 44, "--pandiagonal", "--seed", 5, "-o", "out"]
SEEDED = [*GENERATE, "--seed", 5]
TEXT, JSON = [], ["--json"]


@pytest.mark.parametrize(
    ("job", "form"),
    [
        *((SOLVE, JSON), (SEEDED, TEXT), (BOARDS, TEXT), (SQUARES, JSON)),
        *slow((SOLVE, TEXT), (RATE, TEXT), (RATE, JSON), (SEEDED, JSON), (BOARDS, JSON), (SQUARES, TEXT)),
    ],
)
def test_a_run_killed_twice_ends_as_an_unbroken_one(out, job, form):
    expected = unbroken([*job, *form], out)
    broken([*job, *form], calls=9)
    with out.with_name("out.partial").open("ab") as partial:
        partial.write("half a 行".encode()[:-1])
    broken([*job, *form, "--resume", "--jobs", 1], calls=9)
    assert out.with_name("out.partial").read_bytes().count(b"\n") >= 16
    assert (call(*job, *form, "--resume", "--jobs", 3), files(out.parent)) == expected


@pytest.mark.parametrize(
    ("place", "calls"),
    [
        ("os.write", 1),
        ("os.ftruncate", 2),
        (MIDWAY, 2),
        ("os.fsync", 1),
        ("os.ftruncate", 3),
        ("os.unlink", 1),
    ],
)
def test_a_kill_at_each_stage_spares_the_old_file(out, place, calls):
    expected = unbroken(SOLVE, out)
    out.write_text("old")
    broken(SOLVE, place, calls)
    assert out.read_bytes() in (b"old", expected[1]["out"])
    assert (call(*SOLVE, "--resume"), files(out.parent)) == expected


def test_ctrl_c_can_be_resumed_without_doing_the_work_again(out):
    expected = unbroken(SOLVE, out)
    assert "--resume" in broken(SOLVE, ending=signal.SIGINT).stderr
    assert len(out.read_bytes().splitlines()) == 19
    broken([*SOLVE, "--resume"], calls=3, ending=signal.SIGINT)
    assert len(out.with_name("out.partial").read_bytes().splitlines()) == 21
    assert (call(*SOLVE, "--resume"), files(out.parent)) == expected


def test_side_files_that_lost_any_tail_still_resume(out):
    expected = unbroken(SOLVE, out)
    broken(SOLVE)
    left = {name: data for name, data in files(out.parent).items() if name != "book"}

    @settings(max_examples=30)
    @given(st.tuples(*(st.integers(0, len(data)) for data in left.values())))
    def check(sizes):
        out.unlink(missing_ok=True)
        for (name, data), size in zip(left.items(), sizes, strict=True):
            out.with_name(name).write_bytes(data[:size] + bytes(size % 3))
        assert (call(*SOLVE, "--resume"), files(out.parent)) == expected

    check()


def test_generate_goes_on_with_the_seed_it_drew_and_then_stays_finished(out):
    seed = broken(GENERATE).stderr.split()[1]
    assert call(*GENERATE, "--resume", "--seed", int(seed) + 1) == 2
    assert call(*GENERATE, "--resume") == 0
    finished = files(out.parent)
    assert out.read_text(encoding="utf-8").split() == [
        one.puzzle for one in sudoku.generate(30, seed=int(seed))
    ]
    call(*GENERATE, "--resume")
    assert files(out.parent) == finished
    out.unlink()
    out.write_bytes(finished["out"])
    call(*GENERATE, "--resume")
    assert files(out.parent) == finished


def test_generate_remembers_a_pattern_that_it_gave_up(out):
    hopeless = "X" * 18 + "." * 9 + ("X........" * 2 + "." * 9) * 2
    job = [*GENERATE, "--seed", 1, "--timeout", 0.5, "--pattern", f"{hopeless}/{'X' * 80}."]
    expected = unbroken(job, out)
    broken(job, calls=5)
    assert (call(*job, "--resume"), files(out.parent)) == expected
    assert (expected[0], len(out.read_text(encoding="utf-8").split())) == (1, 15)


def test_resume_with_nothing_to_resume_runs_and_keeps_its_status(out):
    expected = unbroken(SOLVE, out)
    for _ in range(2):
        assert (call(*SOLVE, "--resume"), files(out.parent)) == expected
    out.write_text("edited")
    assert (call(*SOLVE, "--resume"), files(out.parent)) == expected
    assert call(*SOLVE[:3], "--resume") == 2


def test_changes_are_refused_with_the_reason(out, capsys):
    (scale := out.with_name("mine.toml")).write_text(sudoku.scale("points"), encoding="utf-8")
    job = [*RATE, "--scale-file", scale]
    broken(job)

    def refused(arguments, reason):
        before = files(out.parent)
        assert call(*arguments, "--resume") == 2
        assert reason in capsys.readouterr().err
        assert files(out.parent) == before

    refused([*job, "--json", "--timeout", 9], "--json and --timeout")
    refused([*job, "--lang", "ja"], "--lang")
    refused(SOLVE, "begun by rate")
    out.with_name("book").write_text(BOOK[:-1], encoding="utf-8")
    refused(job, "input has changed")
    scale.write_text(sudoku.scale("points", name="other"), encoding="utf-8")
    refused(job, "--scale-file")
    out.with_name("out.resume").write_text(json.dumps({"format": 2}) + "\n", encoding="utf-8")
    refused(job, "newer Rizume")


def test_a_pipe_must_bring_the_same_puzzles_again(out):
    expected = unbroken(SOLVE, out)
    job = ["sudoku", "solve", "-o", "out"]
    broken(job, stdin=BOOK)
    assert "input has changed" in run(*job, "--resume", stdin=BOOK.replace("第3問", "")).stderr
    assert (run(*job, "--resume", stdin=BOOK).returncode, files(out.parent)) == expected


def test_a_second_run_on_the_file_is_turned_away(out, capsys):
    with start("sudoku", "solve", "--json", "-o", out) as first:
        print(PUZZLES[0], file=first.stdin, flush=True)
        while not files(out.parent).get("out.partial"):
            time.sleep(0.02)
        for second in (SOLVE, [*SOLVE, "--resume"], ["sudoku", "canonical", "book", "-o", out]):
            assert call(*second) == 2
            assert "another run" in capsys.readouterr().err
        first.communicate()
    assert json.loads(out.read_text(encoding="utf-8"))["puzzle"] == PUZZLES[0]


@pytest.mark.parametrize("room", [100, 5000])
def test_a_full_disk_loses_nothing(out, room):
    job = [*SOLVE, "--json"]
    expected = unbroken(job, out)
    out.write_text("old")
    done = subprocess.run(
        [*COMMAND, *job],
        capture_output=True,
        text=True,
        **capped("RLIMIT_FSIZE", room),
    )
    assert (done.returncode, out.read_text(encoding="utf-8")) == (2, "old")
    assert "Make room" in done.stderr
    assert "Error: out: File too large" in done.stderr
    fitted = expected[1]["out"][:room]
    assert files(out.parent).get("out.partial", b"") == fitted[: fitted.rfind(b"\n") + 1]
    assert (call(*job, "--resume"), files(out.parent)) == expected


def test_cubes_are_resumed_too(out):
    out.with_name("cubes").write_text(
        "".join(f"R{one} U{other} F\n" for one in "123" for other in "123"), encoding="utf-8"
    )
    job = ["cube", "solve", "cubes", "--method", "bfs", "--json", "-o", "out"]
    expected = unbroken(job, out)
    broken(job, calls=5)
    assert out.with_name("out.partial").read_bytes().count(b"\n") == 4
    assert (call(*job, "--resume"), files(out.parent)) == expected
