"""Generating to order. Each puzzle is judged afresh, never by the rating that came with it."""

import pickle
import random
from collections import Counter

import pytest
from scipy.stats import chisquare

from rizume import OptionError, OrderError, ParseError, sudoku
from rizume.core.delivery import Delivery, Resumption
from rizume.sudoku.generator.order import SudokuOrder
from tests import data
from tests.data import EASY, ROOT
from tests.sudoku import reference

HEART = "".join((ROOT / "examples" / "heart.txt").read_text(encoding="utf-8").split())
FAMILIES = {
    name: own for name, own in sudoku.technique_families().items() if own not in ("killer", "rules", "exotic")
}


def made(n=2, **order):
    delivery = sudoku.generate(n, **{"seed": 1} | order)
    puzzles = [one.puzzle for one in delivery]
    assert (len(puzzles), delivery.missing, delivery.reason) == (n, 0, None)
    assert {verdict.status for verdict in sudoku.solve_many(puzzles)} == {"unique"}
    return puzzles


def shape(puzzle):
    return "".join("." if cell == "." else "X" for cell in puzzle)


@pytest.mark.parametrize("level", range(1, 14))
def test_every_level(level):
    assert {sudoku.rate(puzzle, scale="points").level for puzzle in made(level=level)} == {level}


def test_the_levels_of_a_range_all_come():
    assert {sudoku.rate(puzzle).level for puzzle in made(6, level="3-8")} == set(range(3, 9))


def test_levels_beyond_ten_do_not_come_unasked():
    assert (
        max(sudoku.rate(puzzle, scale="points").level for puzzle in made(150, minimal=True, scale="points"))
        == 10
    )


@pytest.mark.parametrize(
    ("name", "wanted", "least", "most"),
    [
        ("rank", 1, 1, 1),
        ("rank", "9-10", 9, 10),
        ("rank", range(19, 21), 19, 20),
        ("se", 4.2, 4.2, 4.2),
        ("se", (7, 7.5), 7, 7.5),
        ("minutes", 3, 2.5, 3.5),
        ("minutes", "10-12", 10, 12),
    ],
)
def test_other_scales(name, wanted, least, most):
    assert all(least <= getattr(sudoku.rate(puzzle), name) <= most for puzzle in made(**{name: wanted}))


def test_a_scale_file_sets_the_levels(tmp_path):
    (path := tmp_path / "mine.toml").write_text(
        sudoku.scale("points").replace("[30, 45, 80,", "[70, 75, 80,"), encoding="utf-8"
    )
    puzzles = made(level=2, scale_file=path)
    assert {(sudoku.rate(p, scale_file=path).level, sudoku.rate(p).level) for p in puzzles} == {(2, 3)}


@pytest.mark.parametrize("required", [*dict.fromkeys(FAMILIES.values()), "x-wing", "hidden-pair"])
def test_what_is_required_is_needed_and_enough(required):
    [puzzle] = made(1, require=required)
    hardest = sudoku.rate(puzzle, scale="points").hardest
    assert required in (hardest, FAMILIES[hardest])
    easier = list(FAMILIES)[: list(FAMILIES).index(hardest)]
    assert not sudoku.explain(puzzle, techniques=easier).solved


def test_targets_combine():
    [puzzle] = made(1, level=7, require="x-wing", clues="28-36", symmetry="vertical", easy_start=8)
    steps = sudoku.explain(puzzle).steps
    assert {step.family for step in steps[:8]} == {"singles"}
    assert "x-wing" in {step.technique for step in steps}
    assert not reference.solved_by_basics(puzzle, True, 4)
    assert (sudoku.rate(puzzle).level, 28 <= 81 - puzzle.count(".") <= 36) == (7, True)


def test_two_required_techniques_are_both_used():
    [puzzle] = made(1, require="naked-pair, xy-wing", techniques="singles,intersections,subsets,xy-wing")
    assert {"naked-pair", "xy-wing"} <= set(sudoku.rate(puzzle).techniques)


@pytest.mark.parametrize(("clues", "symmetry"), [(19, "none"), (20, "half")])
def test_very_few_clues(clues, symmetry):
    assert [81 - puzzle.count(".") for puzzle in made(1, clues=clues, symmetry=symmetry)] == [clues]


ROWS = [HEART[at : at + 9] for at in range(0, 81, 9)]
RULE = "------+-------+------"
FRAMED = [" | ".join(" ".join(row[at : at + 3]) for at in (0, 3, 6)) for row in ROWS]


@pytest.mark.parametrize(
    "drawing",
    [
        HEART,
        HEART.replace("X", "#").replace(".", "-"),
        f"heart {HEART}",
        "/".join(ROWS),
        "Heart 29\r\n" + "\r\n".join(" ".join(row) for row in ROWS).replace(".", "-"),
        "\n".join([*FRAMED[:3], RULE, *FRAMED[3:6], RULE, *FRAMED[6:]]),
        "\n".join(ROWS).replace("X", "X").replace(".", "."),
    ],
)
def test_patterns_as_people_draw_them(drawing, tmp_path):
    (path := tmp_path / "heart.txt").write_text(drawing.replace("/", "\n"), encoding="utf-16")
    assert made(pattern=drawing) == made(pattern=path) == made(pattern=HEART)
    assert shape(made(1, pattern=drawing)[0]) == HEART


def test_pinned_digits_stay():
    for puzzle in made(3, pattern=HEART.replace("XX...XX.XXXX", "12...34.3456"), level=6):
        assert (puzzle[:13], shape(puzzle)) == (".12...34.3456", HEART)


def test_published_patterns_take_turns():
    drawings = data.lines("sudoku/patterns.txt")[::20]
    assert [shape(one.puzzle) for one in sudoku.generate(pattern=drawings, seed=1)] == drawings


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"clues": 16}, "17 clues"),
        ({"pattern": "." * 18 + "X" * 63}, "row 1 and row 2"),
        ({"pattern": "XXXXXXX.." * 9}, "column 8 and column 9"),
        ({"pattern": "11" + HEART[2:]}, "clash"),
        ({"pattern": HEART, "clues": 30}, "29 clues"),
        ({"pattern": HEART, "symmetry": "half"}, "symmetry"),
        ({"require": "x-wing", "techniques": "singles"}, "x-wing is required"),
        ({"require": "aic", "level": 3}, "level 10"),
        ({"techniques": "fish"}, "single"),
        ({"se": 1.3}, "no step"),
        ({"level": 3, "unrated": True}, "rated"),
    ],
)
def test_impossible_orders_are_refused_with_the_reason(order, reason):
    with pytest.raises(OrderError, match=reason):
        sudoku.generate(**order)


@pytest.mark.parametrize(
    "order", [{"level": 14}, {"level": "7-3"}, {"level": 2.5}, {"rank": "x"}, {"se": True}]
)
def test_bad_targets(order):
    with pytest.raises(OptionError):
        sudoku.generate(**order)


@pytest.mark.parametrize("drawing", [HEART[1:], "\n".join(ROWS[1:]), HEART.replace("X", "?", 1), "\n"])
def test_bad_patterns(drawing):
    with pytest.raises(ParseError):
        sudoku.generate(pattern=drawing)


def test_time_running_out_delivers_what_was_made_and_no_near_miss():
    delivery = sudoku.generate(2, level=1, rank=20, timeout=0.2)
    assert (list(delivery), delivery.missing) == ([], 2)
    only_one = sudoku.generate(3, pattern=EASY, timeout=0.2)
    assert [one.puzzle for one in only_one] == [EASY]
    assert "2 of 3" in only_one.reason


def test_earlier_puzzles_are_avoided_in_any_disguise(tmp_path):
    first = made(4)
    (path := tmp_path / "old.txt").write_text(
        "\n".join(reference.disguise(p, random.Random(1)) for p in first[:3]), encoding="utf-8"
    )
    again = made(4, exclude=path)
    assert again[3] == first[3]
    assert not {sudoku.canonical(p).canonical for p in again} & {
        sudoku.canonical(p).canonical for p in first[:3]
    }
    path.write_text(EASY[1:], encoding="utf-8")
    with pytest.raises(ParseError, match="line 1"):
        sudoku.generate(exclude=path)


def test_a_delivery_can_be_continued_elsewhere():
    order = SudokuOrder(6, level="2-5", scale="points", seed=1)
    whole = list(Delivery(order))
    rest = Delivery(order, pickle.loads(pickle.dumps(order.maker())))
    rest._resume(Resumption(2), [one.grid for one in whole[:2]])
    assert list(rest) == whole[2:]


@pytest.mark.parametrize(
    "order", [{"unrated": True, "minimal": True}, {"level": 6, "symmetry": "none", "scale": "points"}]
)
def test_no_digit_and_no_place_is_favoured(order):
    puzzles = list(sudoku.generate(1500, seed=2, **order))
    assert len({one.solution for one in puzzles}) == len(puzzles)
    clues = [(cell, digit) for one in puzzles for cell, digit in enumerate(one.puzzle) if digit != "."]
    for counted in (Counter(cell for cell, _ in clues), Counter(digit for _, digit in clues), Counter(clues)):
        assert chisquare(list(counted.values())).pvalue > 0.001


def test_levels_still_take_turns_when_earlier_runs_of_the_seed_are_excluded():
    earlier = []
    for _ in range(3):
        puzzles = made(12, level="2-7", seed=2026, exclude=earlier)
        assert [sudoku.rate(one, scale="points").level for one in puzzles] == [*range(2, 8)] * 2
        earlier += puzzles
    assert len(set(earlier)) == 36
