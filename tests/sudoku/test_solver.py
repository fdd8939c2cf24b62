import _thread
import random
import threading

import pytest

from rizume import OptionError, ParseError, _core, sudoku
from tests import data
from tests.data import EASY, EASY_SOLUTION, EMPTY, NO_SOLUTION, SPARSE_NO_SOLUTION, TWO_SOLUTIONS
from tests.sudoku import reference


@pytest.mark.parametrize("solver", _core.solver_names())
def test_published_counts(solver):
    rows = [line.split(":") for line in data.lines("sudoku/solution_counts.txt")]
    solved = _core.solve_batch([row[0] for row in rows], str, 10**6, _core.Limits(None, None), solver)
    for index, (_, count, *solution) in enumerate(rows):
        assert solved.answer(index)[0] == int(count)
        assert solution in ([], [solved.answer(index)[2]])


@pytest.mark.parametrize("name", ["easy", "17clue", "hardest1106", "multiple"])
def test_benchmark_files(name):
    puzzles = data.lines(f"sudoku/speed/{name}.txt")[:400]
    for puzzle, verdict in zip(puzzles, sudoku.solve_many(puzzles), strict=True):
        assert verdict.status == ("multiple" if name == "multiple" else "unique")
        assert reference.solves(verdict.solution, puzzle)


def test_two_solutions_are_counted_and_compared():
    verdict = sudoku.solve(TWO_SOLUTIONS, count=10)
    assert (verdict.status, verdict.count, verdict.count_is_exact) == ("multiple", 2, True)
    one, other = reference.solutions(TWO_SOLUTIONS, 3)
    assert verdict.differences == [(i // 9 + 1, i % 9 + 1) for i in range(81) if one[i] != other[i]]


def test_a_count_of_one_still_proves_uniqueness():
    verdict = sudoku.solve(TWO_SOLUTIONS, count=1)
    assert (verdict.status, verdict.count, verdict.count_is_exact) == ("multiple", 1, False)


def test_clashing_clues_are_named():
    assert "r1c1 and r1c3 are both 4" in sudoku.solve("4" + EASY[1:]).reason
    assert sudoku.solve(NO_SOLUTION).clashes == []


def test_a_hidden_contradiction_is_found_in_every_disguise():
    dice = random.Random(1)
    puzzles = [reference.disguise(SPARSE_NO_SOLUTION, dice) for _ in range(200)]
    assert {verdict.status for verdict in sudoku.solve_many(puzzles, timeout=20)} == {"none"}


def test_running_out_of_time_is_never_none():
    verdict = sudoku.solve(EMPTY, count=2**62, timeout=0.01)
    assert (verdict.status, verdict.count_is_exact) == ("multiple", False)
    hard = data.lines("sudoku/speed/hardest1106.txt")
    assert {verdict.status for verdict in sudoku.solve_many(hard, timeout=1e-9)} == {"unique", "unknown"}


def test_ctrl_c_ends_a_native_call():
    threading.Timer(0.05, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        sudoku.solve(EMPTY, count=2**62, timeout=60)


@pytest.mark.parametrize("jobs", [1, 3])
def test_many_keeps_order_and_survives_bad_items(jobs):
    items = [EASY, "nonsense", TWO_SOLUTIONS, EASY.replace(".", "-") + "\n", sudoku.parse(NO_SOLUTION)] * 20
    verdicts = sudoku.solve_many(items, jobs)
    assert [v.status for v in verdicts] == ["unique", "invalid", "multiple", "unique", "none"] * 20
    assert (verdicts[-2].puzzle, verdicts[-2].solution) == (EASY, EASY_SOLUTION)
    assert [v.status for v in verdicts[1:3]] == ["invalid", "multiple"]
    assert items[3].endswith("\n")
    assert len(sudoku.solve_many([], jobs)) == 0


def test_errors_are_typed():
    with pytest.raises(ParseError, match="80 cells"):
        sudoku.solve(EASY[:80])
    for options in ({"count": 0}, {"count": 2**70}, {"timeout": -1}, {"timeout": float("nan")}, {"jobs": 0}):
        with pytest.raises(OptionError):
            sudoku.solve_many([EASY], **options)
    for wrong in (EASY, [None]):
        with pytest.raises(TypeError):
            sudoku.solve_many(wrong)
