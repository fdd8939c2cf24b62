"""Games in progress: placed digits and pencil marks, in each format that holds them."""

import json

import pytest
from hypothesis import given, strategies as st

from rizume import ParseError, _core, sudoku
from rizume.sudoku import Grid
from tests import data
from tests.cli.shell import records, run
from tests.data import EASY, EASY_SOLUTION, EMPTY, OTHER, TWO_SOLUTIONS
from tests.marks import slow
from tests.sudoku import reference
from tests.sudoku.test_formats import found, nine

ALL = "123456789"


def groups_of(puzzle):
    options = reference.candidates(puzzle)
    return ["".join(sorted(options.get(cell, puzzle[cell]))) for cell in range(81)]


def marks_of(grid):
    return ["".join(map(str, digits)) for digits in grid.to_json()["candidates"]]


def sdx(groups, between=" "):
    return "".join(between.join(groups[at : at + 9]) + "\n" for at in range(0, 81, 9))


def framed(groups, top="*-----*", middle="|--+--|", bottom="*-----*"):
    rows = ["| {} {} {} | {} {} {} | {} {} {} |".format(*groups[at : at + 9]) for at in range(0, 81, 9)]
    return "\n".join([top, *rows[:3], middle, *rows[3:6], middle, *rows[6:], bottom, ""])


def sukaku(groups, blank="."):
    return ["".join(digit if digit in group else blank for digit in ALL) for group in groups]


def forum(groups):
    styles = ["#{}", "*{}", "{}*", "a{}", "({})", "{}", "-{}"]
    return framed([styles[at % 7].format(group) for at, group in enumerate(groups)])


LAYOUTS = {
    "pencilmarks": framed,
    "pencilmarks, dotted frame": lambda g: framed(g, ".------.------.", ":------+------:", "'------'------'"),
    "pencilmarks, forum": forum,
    "pencilmarks, full width": lambda g: framed(g).translate({c: c + 0xFEE0 for c in range(0x21, 0x7F)}),
    "sdx": sdx,
    "sdx, tabs": lambda g: sdx(g, "\t"),
    "sukaku": lambda g: "".join(sukaku(g)) + "\n",
    "sukaku, with an id": lambda g: f"12 {''.join(sukaku(g, '0'))} ED=7.1/1.2\n",
    "sukaku, spaced": lambda g: " ".join(sukaku(g)) + "\n",
    "sukaku, rows": lambda g: sdx(sukaku(g)),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("puzzle", [EASY, EASY_SOLUTION[:9] + TWO_SOLUTIONS[9:], "5" + EMPTY[1:]])
def test_marks_are_detected_or_selected(layout, puzzle):
    groups, name = groups_of(puzzle), layout.split(",")[0]
    text = LAYOUTS[layout](groups)
    grid = sudoku.parse(text)
    assert marks_of(grid) == groups
    assert str(grid) == "".join(group if len(group) == 1 else "." for group in groups)
    assert grid.marks_are_clues == (name == "sukaku")
    assert sudoku.parse(text, format=name) == grid
    assert found(f"{OTHER}\n{text}\n{text}{nine(OTHER)}") == [OTHER, str(grid), str(grid), OTHER]


def test_sdx_tells_placed_digits_from_clues_and_leaves_a_blank_open():
    grid = sudoku.parse(sdx(["u5", "26", *EASY[2:]]))
    assert (str(grid), grid.to_json()["placed"]) == (EASY, "5" + EMPTY[1:])
    assert marks_of(grid)[:6] == ["5", "26", "4", "7", "8", ALL]


@pytest.mark.parametrize("ending", ["", ":", ":::", ":421:212:extra"])
def test_a_hodoku_line(ending):
    grid = sudoku.parse(f":0100-1:35:+5{EASY[1:]}:612 312 921{ending}")
    assert (str(grid), grid.placed[:2]) == (EASY, b"\5\0")
    assert (marks_of(grid)[1], marks_of(grid)[9], marks_of(grid)[5]) == ("1245789", "12345678", ALL)
    assert sudoku.parse(f"+5{EASY[1:]}").placed == grid.placed


def test_a_table_may_hold_games():
    text = f"name,puzzle\none,:0000:x:{EASY}:211::\ntwo,{''.join(sukaku(groups_of(EASY)))}\n"
    one, two = sudoku.read_text(text)
    assert (one.title, marks_of(one.grid)[0], marks_of(two.grid)) == (
        "one",
        ALL.replace("2", ""),
        groups_of(EASY),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (framed(["", *groups_of(EASY)[1:]]), "row 1 has 8 cells"),
        (framed(["225", *groups_of(EASY)[1:]]), "r1c1 is '225'"),
        (sdx(["u25", "u6", *EASY[2:]]), "r1c1 is 'u25'"),
        (sdx(["25", *EASY[1:]]), "row 1 has 10 cells"),
        (f":0000:x:{EASY[1:]}:::", "has 80 cells"),
        (f":0000:x:+{EASY}:::", "cell 1 is '+'"),
        (f":0000:x:{EASY}:210::", "'210'"),
        ((ALL * 81)[1:], "has 728 cells"),
        ("2" + (ALL * 81)[1:], "the 1 of r1c1"),
        ('{"puzzle": "' + EASY, "not JSON"),
        ('{"puzzle": ' + "[" * 100_000, "nested"),
        ('{"puzzle": null, "reason": "too short"}', "too short"),
    ],
    ids=lambda value: value[:14],
)
def test_a_damaged_game_names_its_cause_and_costs_no_other(text, cause):
    first, error, last = found(f"{EASY}\n{text}\n{OTHER}")
    assert (first, last) == (EASY, OTHER)
    assert error.startswith("line ")
    assert cause in error


def test_a_grid_that_looks_like_a_sukaku_row_is_still_a_grid():
    assert found(f"{ALL * 9}\n{EASY}") == [ALL * 9, EASY]


@pytest.mark.parametrize("name", ["hodoku", "sukaku", "json", "sdx", "pencilmarks"])
def test_a_chosen_format_refuses_another(name):
    with pytest.raises(ParseError, match="line 1"):
        sudoku.parse(EASY, format=name)


@pytest.mark.parametrize(
    "change",
    [
        {"puzzle": 5},
        {"puzzle": EASY[1:]},
        {"placed": EASY.translate(str.maketrans("123456789", "234567891"))},
        {"placed": ""},
        {"candidates": [[1]] * 80},
        {"candidates": [[0]] * 81},
        {"candidates": [[True]] * 81},
        {"candidates": ["12"] * 81},
        {"candidates_are_clues": True},
        {"candidates": [[1]] * 81, "candidates_are_clues": "no"},
        {"diagonal": "yes"},
        {"size": 6},
    ],
)
def test_a_malformed_record_is_refused(change):
    with pytest.raises(ParseError):
        Grid.from_json({"puzzle": EASY} | change)


@pytest.mark.parametrize(
    "game",
    [
        {"placed": b"\1"},
        {"marks": (512,) * 81},
        {"marks": [1] * 81},
        {"marks": ()},
        {"marks_are_clues": True},
    ],
)
def test_a_malformed_game_is_refused(game):
    with pytest.raises(ParseError):
        Grid(bytes(81), **game)


@given(st.lists(st.integers(0, 511), min_size=81, max_size=81), st.integers(1, 9), st.sampled_from([None, 2]))
def test_a_game_survives_json_and_never_affects_the_solution(marks, digit, indent):
    grid = Grid(sudoku.parse(EASY).givens, bytes([digit]) + bytes(80), tuple(marks))
    verdict = sudoku.solve(grid)
    assert (verdict.status, verdict.solution) == ("unique", EASY_SOLUTION)
    assert sudoku.parse(json.dumps(verdict.to_json(), indent=indent)) == grid


def test_a_json_record_may_be_longer_than_other_lines():
    assert found(json.dumps({"puzzle": EASY, "steps": "x" * 2_000_000})) == [EASY]


@given(st.randoms(use_true_random=True))
def test_sukaku_marks_bind_the_solver(random):
    puzzle = "." * 18 + EASY_SOLUTION[18:]
    groups = [c if c != "." else "".join(random.sample(ALL, 8)) for c in puzzle]
    allowed = [s for s in reference.solutions(puzzle, 999) if all(map(str.__contains__, groups, s))]
    plain, bound = sudoku.solve_many([puzzle, "".join(sukaku(groups))], count=999)
    assert (plain.count, bound.count) == (len(reference.solutions(puzzle, 999)), len(allowed))
    assert bound.solution in (allowed or [None])


@pytest.mark.parametrize("tidied", [(EASY, [512] * 81), (EASY, [1] * 80), (EASY,), (EASY, None)])
def test_the_core_checks_marks(tidied):
    with pytest.raises(ValueError, match="mask"):
        _core.solve_batch([None], lambda index: tidied, 2, _core.Limits(None, None))


@pytest.mark.parametrize("command", ["solve", "rate"])
def test_json_output_pipes_back_in(command):
    text = f"{EASY} first\n:0000:x:+2{EASY[1:]}:612::\n{EASY[1:]}\n{'.23456789' + ALL * 80}\n"
    direct = records("sudoku", "solve", stdin=text)
    piped = records("sudoku", "solve", stdin=run("sudoku", command, "--json", stdin=text).stdout)
    assert [record["status"] for record in piped] == ["unique", "unique", "invalid", "multiple"]
    assert [piped[at] for at in (0, 1, 3)] == [direct[at] for at in (0, 1, 3)]
    assert ["candidates" in record for record in piped] == [False, True, False, True]


def test_real_files():
    expected = {row["file"]: row["first_givens"] for row in data.table("sudoku/formats/expected.tsv")}
    for name, count in (("input.sdx", None), ("pencilmarks.txt", 1), ("sukaku729.txt", 130)):
        (record,) = sudoku.read(data.path("sudoku/formats") / name)
        assert str(record.grid) == expected[name]
        assert count in (None, sudoku.solve(record.grid, count=1000).count)


@pytest.mark.parametrize("step", [5, *slow(1)])
def test_every_technique_case_reads(step):
    lines = data.path("sudoku/technique_cases.txt").read_text(encoding="utf-8").splitlines()[::step]
    for line, record in zip(lines, sudoku.read_text("\n".join(lines)), strict=True):
        cells, deleted = line.split(":")[3:5]
        grid, filled, marks = record.grid, record.grid.filled, marks_of(record.grid)
        assert sum(map(bool, grid.placed or b"")) == cells.count("+")
        gone = {
            f"{d}{c // 9 + 1}{c % 9 + 1}"
            for c in range(81)
            for d in ALL
            if not filled[c] and d not in marks[c]
        }
        assert gone == set(deleted.split())
