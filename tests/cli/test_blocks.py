"""Plain lines go a block at a time. A time limit sends every record the general way, which must agree."""

import gzip
import json
import signal
import zipfile
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from rizume import cli, sudoku
from rizume.cli import blocks
from rizume.files import text
from tests.cli.test_resume import broken
from tests.data import EASY, EASY_SOLUTION, TWO_SOLUTIONS
from tests.platforms.systems import KILL
from tests.sudoku import reference

PLAIN = [one.puzzle for one in sudoku.generate(250, seed=1, unrated=True)]
ODD = [
    [""],
    ["# a comment"],
    ["Puzzle 7"],
    [EASY.replace(".", "0")],
    [TWO_SOLUTIONS],
    ["11" + EASY[2:]],
    [EASY[1:]],
    [f"{EASY} 第1問"],
    [EASY, *PLAIN[:5], EASY_SOLUTION],
    [EASY_SOLUTION[:-2] + ".."],
    ["." * 81],
    [EASY[at : at + 9] for at in range(0, 81, 9)],
    [json.dumps({"puzzle": EASY})],
    ["[", *(f'"{one}",' for one in PLAIN[:3]), f'"{EASY}"]'],
    ["123456789" * 8 + "12.4.6.89"] * 9,
]
SINGLY = ["--timeout", "1000"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    return tmp_path


@pytest.fixture
def in_blocks(monkeypatch):
    """The texts that went in blocks."""
    seen, results_of = [], blocks.results_of
    monkeypatch.setattr(
        blocks, "results_of", lambda block, **how: seen.extend(block.texts) or results_of(block, **how)
    )
    return seen


def outcome(capsys, *arguments):
    return cli._run(["sudoku", *map(str, arguments)]), *capsys.readouterr()


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(
    st.lists(st.tuples(st.sampled_from(ODD), st.sampled_from([0, 1, 30, 250])), max_size=5),
    st.sampled_from([["solve"], ["solve", "--json"], ["canonical"], ["canonical", "--json"]]),
    st.sampled_from([["-j", 1], ["-j", 2], ["--lang", "ja"]]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([700, 4100, 1 << 16]),
)
def test_both_ways_give_the_same_bytes(
    folder, capsys, monkeypatch, in_blocks, parts, command, more, end, size
):
    monkeypatch.setattr(text, "_BLOCK", size)
    lines = PLAIN + [line for odd, count in parts for line in odd + PLAIN[:count]]
    (folder / "mixed.txt").write_bytes(end.join(lines).encode())
    in_blocks.clear()
    singly = outcome(capsys, *command, "mixed.txt", *more, *SINGLY)
    assert not in_blocks
    assert outcome(capsys, *command, "mixed.txt", *more) == singly
    assert in_blocks[:50] == PLAIN[200:]


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_every_odd_line_and_container_keeps_its_place(folder, capsys, in_blocks, flags):
    content = "\n".join(line for odd in ODD for line in PLAIN + odd)
    (folder / "100%s.txt").write_text(content, encoding="utf-8")
    (folder / "b.gz").write_bytes(gzip.compress("\n".join(PLAIN).encode()))
    with zipfile.ZipFile(folder / "c.zip", "w") as archive:
        archive.writestr('a "b".txt', "\n".join(PLAIN))
    arguments = ["solve", "100%s.txt", "b.gz", "c.zip", *flags]
    assert outcome(capsys, *arguments) == outcome(capsys, *arguments, *SINGLY)
    assert len(in_blocks) > 40 * (len(ODD) + 2)


def test_a_table_is_not_taken_for_plain_lines(folder, capsys):
    (folder / "a.csv").write_text("\n".join(["puzzle,title", f"{EASY},first", *PLAIN]), encoding="utf-8")
    (folder / "b.txt").write_text("\n".join(PLAIN), encoding="utf-8")
    for name in ("a.csv", "b.txt"):
        assert outcome(capsys, "solve", name, "-o", "1.csv") == outcome(
            capsys, "solve", name, "-o", "2.csv", *SINGLY
        )
        assert (folder / "1.csv").read_bytes() == (folder / "2.csv").read_bytes()


def test_the_answers_in_blocks_are_right(folder, capsys):
    random = Random(1)
    puzzles = [reference.disguise(one, random) for one in PLAIN * 4]
    (folder / "a.txt").write_text("\n".join(puzzles), encoding="utf-8")
    rows = [line.split() for line in outcome(capsys, "solve", "a.txt")[1].splitlines()]
    assert [row[0] for row in rows] == [str(line) for line in range(1, 1001)]
    assert all(reference.solves(row[2], puzzle) for row, puzzle in zip(rows, puzzles, strict=True))
    forms = [line.split()[1] for line in outcome(capsys, "canonical", "a.txt")[1].splitlines()]
    assert forms == forms[:250] * 4
    assert len(set(forms)) == 250


@pytest.mark.parametrize(("calls", "ending"), [(203, KILL), (205, signal.SIGINT)])
def test_a_run_resumes_within_a_block(folder, capsys, calls, ending):
    (folder / "a.txt").write_text("\n".join([*PLAIN, TWO_SOLUTIONS] * 8), encoding="utf-8")
    whole = outcome(capsys, "solve", "a.txt", "-o", "whole.txt")
    broken(["sudoku", "solve", "a.txt", "-o", "out.txt"], calls=calls, ending=ending)
    status, _, remarks = outcome(capsys, "solve", "a.txt", "-o", "out.txt", "--resume")
    assert (status, remarks.splitlines()[-1]) == (whole[0], whole[2].splitlines()[-1])
    assert (folder / "out.txt").read_bytes() == (folder / "whole.txt").read_bytes()


@given(st.integers(1, 12_000), st.integers(1, 3500))
def test_line_numbers_are_written_as_usual(first, count):
    lines = range(first, first + count)
    assert blocks.Alike(None, {}, lines).line_numbers() == list(map(str, lines))
