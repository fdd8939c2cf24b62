import json
import time

import openpyxl
import pytest

from tests.cli.shell import records, run, spawn, start
from tests.data import EASY, EASY_SOLUTION, EMPTY, NO_SOLUTION, TWO_SOLUTIONS
from tests.platforms.systems import interrupt, not_on_windows


@pytest.mark.parametrize(
    ("puzzle", "word", "status"),
    [
        (EASY.replace(".", "-"), "unique", 0),
        (TWO_SOLUTIONS, "multiple", 1),
        (NO_SOLUTION, "none", 1),
        (EASY[1:], "invalid", 2),
    ],
)
def test_verdict_and_exit_status(puzzle, word, status):
    done = spawn("sudoku", "solve", puzzle)
    assert (done.stdout.splitlines()[-1].split()[0], done.returncode) == (word, status)


def test_the_printed_grid_reads_back():
    assert records("sudoku", "solve", stdin=run("sudoku", "solve", EASY).stdout)[0]["puzzle"] == EASY_SOLUTION


def test_json_has_a_record_for_each_puzzle_in_order():
    found = records("sudoku", "solve", "--count", 9, stdin=f"{EASY}\n{EASY[1:]}\n{TWO_SOLUTIONS}\n")
    assert [(r["status"], r["line"], r.get("count")) for r in found] == [
        ("unique", 1, 1),
        ("invalid", 2, None),
        ("multiple", 3, 2),
    ]


def test_generate_feeds_rate():
    made = records("sudoku", "generate", "-n", 4, "--seed", 5)
    rated = records("sudoku", "rate", stdin=run("sudoku", "generate", "-n", 4, "--seed", 5, "-j", 1).stdout)
    assert [(r["puzzle"], r["level"]) for r in made] == [(r["puzzle"], r["level"]) for r in rated]


def test_the_reported_seed_repeats_the_run():
    first = run("sudoku", "generate")
    assert run("sudoku", "generate", "--seed", first.stderr.split()[1]).stdout == first.stdout


def test_the_locale_sets_the_language():
    assert "唯一解" in spawn("sudoku", "solve", EASY, LC_ALL="ja_JP.UTF-8").stdout


@pytest.mark.parametrize("arguments", [["solve", "missing.txt"], ["solve", "-"], ["generate", "--clues", 16]])
def test_a_failed_run_leaves_the_old_file(tmp_path, arguments):
    (old := tmp_path / "old.txt").write_text("precious")
    assert run("sudoku", *arguments, "-o", old, stdin="\0" * 99).returncode == 2
    assert (old.read_text(encoding="utf-8"), list(tmp_path.iterdir())) == ("precious", [old])


@not_on_windows("Windows has no /dev/full")
def test_a_full_disk_is_a_clear_error():
    done = run("sudoku", "solve", EASY, "-o", "/dev/full")
    assert done.returncode == 2
    assert "Error" in done.stderr


def test_a_pipe_gets_each_answer_at_once_and_ctrl_c_ends_it():
    with start("sudoku", "solve", "--json") as process:
        for _ in range(3):
            print(EASY, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["solution"] == EASY_SOLUTION
        interrupt(process)
        assert (process.wait(20), process.stderr.read()) == (130, "")


def test_ctrl_c_keeps_the_finished_records(tmp_path):
    (source := tmp_path / "in.txt").write_text(f"{EASY}\n" * 50 + f"{EMPTY}\n", encoding="utf-8")
    with start("sudoku", "solve", source, "--count", 10**15, "--json", "-o", tmp_path / "out") as process:
        while not any(path.stat().st_size for path in tmp_path.glob("out*")):
            time.sleep(0.05)
        time.sleep(0.5)
        interrupt(process)
        assert process.wait(20) == 130
    assert len((tmp_path / "out").read_text(encoding="utf-8").splitlines()) == 50


def test_solutions_join_the_columns_of_a_book(tmp_path):
    (tmp_path / "book.csv").write_text(
        f"title,puzzle\nFirst,{EASY}\nSecond,{TWO_SOLUTIONS}\n", encoding="utf-8"
    )
    done = run("sudoku", "solve", tmp_path / "book.csv", "--count", 5, "-o", tmp_path / "solved.xlsx")
    header, first, second = openpyxl.load_workbook(tmp_path / "solved.xlsx").active.values
    assert header == ("title", "puzzle", "status", "solution", "count", "reason")
    assert first[:5] == ("First", EASY, "unique", EASY_SOLUTION, 1)
    assert (second[2], second[4], done.returncode) == ("multiple", 2, 1)
