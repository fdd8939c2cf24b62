import json
from itertools import islice, pairwise
from statistics import fmean

import pytest
from hypothesis import given, settings, strategies as st

from rizume import _core, numberlink
from rizume.errors import OptionError, OrderError
from rizume.jobs import batch
from rizume.numberlink.difficulty import difficulty, views
from tests.cli import shell


def solutions(board):
    """Every way to join the pairs, by plain brute force."""
    pairs = list(board.ends.values())

    def extend(done, line, used):
        goal = pairs[len(done)][1]
        for cell in board.neighbours(line[-1]):
            if cell == goal and len(done) + 1 == len(pairs):
                yield [*done, [*line, cell]]
            elif cell == goal:
                yield from extend([*done, [*line, cell]], [pairs[len(done) + 1][0]], used)
            elif not board.cells[cell] and cell not in used:
                yield from extend(done, [*line, cell], used | {cell})

    return extend([], [pairs[0][0]], frozenset())


def disguises(board):
    """The pairs' places in each orientation, without their labels."""
    for flip_rows, flip_columns, swap in ((a, b, c) for a in (1, -1) for b in (1, -1) for c in (1, -1)):
        rows, columns = range(board.height)[::flip_rows], range(board.width)[::flip_columns]
        yield frozenset(
            frozenset((rows[end // board.width], columns[end % board.width])[::swap] for end in ends)
            for ends in board.ends.values()
        )


def assert_sound(puzzle):
    board = puzzle.board
    assert len({cell for path in puzzle.paths.values() for cell in path}) == len(board.cells)
    assert sum(map(len, puzzle.paths.values())) == len(board.cells)
    for label, path in puzzle.paths.items():
        assert (path[0], path[-1]) == tuple(map(board.cell, board.ends[label]))
        assert all(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in pairwise(path))
        assert board.ends[label][1] not in board.neighbours(board.ends[label][0])


def run(*arguments, text=""):
    return shell.run("numberlink", *arguments, stdin=text)


@settings(max_examples=150)
@given(st.integers(1, 5), st.integers(3, 6), st.booleans(), st.integers(0, 2**64 - 1))
def test_brute_force_finds_just_the_given_solution(narrow, long, wide, seed):
    size = (long, narrow) if wide else (narrow, long)
    [puzzle] = numberlink.generate(size=size, seed=seed, jobs=1)
    assert (puzzle.board.width, puzzle.board.height) == size
    assert_sound(puzzle)
    [lines] = islice(solutions(puzzle.board), 2)
    assert [tuple(map(puzzle.board.cell, line)) for line in lines] == list(puzzle.paths.values())


def test_usual_boards_have_few_pairs_and_winding_lines():
    puzzles = list(numberlink.generate(30, seed=1))
    assert {len(puzzle.paths) for puzzle in puzzles} == {6, 7, 8}
    for puzzle in puzzles:
        assert_sound(puzzle)
    paths = [path for puzzle in puzzles for path in puzzle.paths.values()]
    assert fmean(sum(a != c and b != d for (a, b), (c, d) in zip(p, p[2:], strict=False)) for p in paths) > 3


@pytest.mark.parametrize("size", ["15x15", "40x6", pytest.param("20x20", marks=pytest.mark.slow)])
def test_large_boards(size):
    [puzzle] = numberlink.generate(size=size, seed=2)
    assert_sound(puzzle)
    assert numberlink.solve(puzzle.board, unique=True).status == "unique"


@pytest.mark.parametrize(
    ("pairs", "counts"), [(5, {5}), ("１２", {12}), ("9-10", {9, 10}), (range(6, 8), {6, 7})]
)
def test_pairs(pairs, counts):
    assert {len(one.paths) for one in numberlink.generate(8, size="8×8", pairs=pairs, seed=3)} == counts


def test_only_the_seed_matters():
    def made(seed, jobs):
        return list(numberlink.generate(40, size=5, seed=seed, jobs=jobs))

    assert made(4, 1) == made(4, 3) != made(5, 1)
    assert numberlink.generate().seed != numberlink.generate().seed


@pytest.mark.parametrize("size", ["3x3", pytest.param("4x3", marks=pytest.mark.slow)])
def test_no_repeats_even_when_boards_run_out(size):
    delivery = numberlink.generate(100, size=size, seed=1)
    seen = set()
    for puzzle in delivery:
        forms = set(disguises(puzzle.board))
        assert seen.isdisjoint(forms)
        seen |= forms
    assert 1 < delivery.delivered == 100 - delivery.missing < 100
    assert "repeats" in delivery.reason


@pytest.mark.parametrize(
    "order", [{"size": 2}, {"size": "2x1"}, {"size": 26}, {"size": "201x1"}, {"pairs": 1}, {"pairs": "34-50"}]
)
def test_impossible_orders_are_refused_at_once(order):
    with pytest.raises(OrderError):
        numberlink.generate(**order)


@pytest.mark.parametrize(
    "order", [{"size": "ten"}, {"size": (0, 5)}, {"size": 5.5}, {"pairs": "8-6"}, {"n": -1}, {"timeout": 0}]
)
def test_bad_options_are_named(order):
    with pytest.raises(OptionError, match=next(iter(order))):
        numberlink.generate(**order)


@pytest.mark.parametrize("order", [(0, 5, 1, 0), (5, 5, 0, 0), (5, 5, 4, 26)])
def test_the_core_checks_its_arguments(order):
    with pytest.raises(ValueError, match="out of range"):
        _core.weave_lines(*order, 1000, 0, 0, 0, batch.limits(None))


def test_difficulty_ignores_orientation_and_grows_with_size():
    small, large = (list(numberlink.generate(8, size=size, seed=6)) for size in ("6x5", "12x10"))
    assert fmean(one.difficulty for one in small) + 2 < fmean(one.difficulty for one in large)
    for width, height, labels in views(large[0].board):
        turned = numberlink.Board(width, height, tuple(str(label or "") for label in labels))
        assert difficulty(turned) == large[0].difficulty
    assert difficulty(numberlink.parse("1 . 1\n2 . 2")) == 0


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_solve_reads_what_the_command_prints(flags):
    made = run("generate", "-n", "3", "--size", "9x7", "--seed", "7", *flags)
    solved = run("solve", "--unique", "--json", text=made.stdout)
    assert (made.returncode, solved.returncode) == (0, 0)
    expected = [puzzle.to_json() for puzzle in numberlink.generate(3, size=(9, 7), seed=7)]
    for line, record in zip(solved.stdout.splitlines(), expected, strict=True):
        assert all(json.loads(line)[name] == record[name] for name in ("board", "status", "paths"))


def test_a_shortfall_is_reported_and_spares_the_file(tmp_path):
    (path := tmp_path / "old.txt").write_text("kept")
    done = run("generate", "-n", "2", "--size", "20x20", "--pairs", "2", "--timeout", "0.1", "-o", str(path))
    assert done.returncode == 1
    assert "Time ran out: 2 of 2" in done.stderr
    assert path.read_text(encoding="utf-8") == "kept"


def test_excluded_boards_are_not_made_even_in_disguise(tmp_path):
    def made(**options):
        return [one.board for one in numberlink.generate(2, size=5, seed=3, jobs=1, **options)]

    first, second = made()
    turned = numberlink.parse(
        [[cell and f"x{cell}" for cell in row] for row in zip(*first.rows(), strict=True)]
    )
    (path := tmp_path / "old.txt").write_text(str(turned), encoding="utf-8")
    for exclude in (turned, str(turned), path, [str(path)]):
        boards = made(exclude=exclude)
        assert (len(boards), first in boards, second in boards) == (2, False, True)
    path.write_text(f"{turned}\n\n1 . .\n. . .\n", encoding="utf-8")
    with pytest.raises(ValueError, match=r"old\.txt: line 7"):
        made(exclude=path)
