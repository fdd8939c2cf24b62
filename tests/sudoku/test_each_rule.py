"""Every rule against brute force, against cases made by hand, and with each fault that it can have."""

import re
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from rizume import OptionError, ParseError, sudoku
from rizume.sudoku import Geometry, Grid
from rizume.sudoku.rules.layout import Cell, named_grids
from rizume.sudoku.rules.moves import moved_rules, normal_rules
from rizume.sudoku.rules.rule import Disguise, all_rules, rule_named
from tests.data import EASY_SOLUTION
from tests.marks import slow
from tests.sudoku.rule_samples import MARKED, SWITCHES, cells, entry, full_grids, meets, samples

NAMES = list(samples(Random(0), 4))
SEEDS = st.integers(0, 10**6)
JIGSAW = "AAABABBBCCDDCCDD"


def rule_of(stated):
    return all_rules()[stated["rule"]].from_json(stated)


def holds(rules, layout, grid):
    solution = dict(zip(layout.cells, grid, strict=True))
    return all(rule.holds(solution, layout) for rule in rules)


def count(geometry):
    return sudoku.solve(Grid(bytes(len(geometry.blocks)), geometry=geometry), count=1000).count


def test_every_rule_has_a_sample():
    assert {*NAMES, "regions"} == set(all_rules())
    assert all(rule_named(name) is kind for name, kind in all_rules().items())
    assert [rule_named(name) for name in ("line", "wheel", "a.b", "anti_king", "")] == [None] * 5


@pytest.mark.parametrize("size", [4, 9, *slow(6, 16)])
@pytest.mark.parametrize("name", NAMES)
def test_constraints_allow_just_the_grids_in_which_it_holds(name, size):
    layout, grids = Geometry.of(size).layout, full_grids(size)[:: 20 if name in SWITCHES and size > 4 else 1]

    @settings(max_examples=1 if name in SWITCHES else 12 if size == 4 else 3)
    @given(SEEDS)
    def compare(seed):
        stated = samples(Random(seed), size)[name]
        rules = [rule_of(stated)]
        expected = [holds(rules, layout, grid) for grid in grids]
        try:
            geometry = Geometry.of(size, rules=[stated])
        except OptionError:
            assert not any(expected)
            return
        lowered = list(geometry.rules[0].constraints(layout))
        assert [all(meets(one, grid) for one in lowered) for grid in grids] == expected
        if size == 4:
            assert count(geometry) == sum(expected)

    compare()


def fitting(random, size=4, most=3, **shape):
    """A few random rules together."""
    while True:
        try:
            return Geometry.of(size, rules=random.sample([*samples(random, size).values()], most), **shape)
        except OptionError:
            pass


@settings(max_examples=60)
@given(SEEDS)
def test_rules_combine_in_a_jigsaw(seed):
    geometry = fitting(Random(seed), most=2, regions=JIGSAW)
    assert count(geometry) == sum(holds(geometry.rules, geometry.layout, grid) for grid in JIGSAW_GRIDS)


ROWS = [row for row in product(range(1, 5), repeat=4) if len(set(row)) == 4]
TOPS = [a + b for a, b in product(ROWS, repeat=2) if all(x != y for x, y in zip(a, b, strict=True))]
JIGSAW_GRIDS = [
    grid
    for top, bottom in product(TOPS, [half for half in TOPS if len({*half[:2], *half[4:6]}) == 4])
    if len(set(zip(JIGSAW, grid := top + bottom, strict=True)))
    == len(set(zip("abcd" * 4, grid, strict=True)))
    == 16
]


@pytest.mark.parametrize("name", sorted({*NAMES} - {"anti-king", "anti-ratio", "non-consecutive", "anti-xv"}))
def test_a_rule_works_on_overlapping_grids_or_says_so(name):
    rules, grids = [samples(Random(4), 9)[name]], named_grids("twin")
    if name in ("sandwich", "x-sum", "skyscraper", "little-killer") or name.endswith("indexer"):
        with pytest.raises(OptionError, match="overlapping"):
            Geometry.of(rules=rules, grids=grids)
    else:
        results = [
            sudoku.solve(Grid(bytes(len(one.blocks)), geometry=one)).status
            for one in (Geometry.of(rules=rules, grids=grids), Geometry.of(rules=rules))
        ]
        assert results[0] == results[1]


# 264 785 193
# 318 694 275
# 759 321 486
# 582 473 619
# 691 258 347
# 473 916 528
# 847 532 961
# 936 147 852
# 125 869 734
@pytest.mark.parametrize(
    ("name", "true", "false"),
    [
        ("odd", "14 21", "14 11"),
        ("even", "11 12", "11 14"),
        ("greater", "12 11", "11 12"),
        ("distinct", "11 12 21", "11 27"),
        ("thermometer", "22 11 12", "43 54 55"),
        ("slow-thermometer", "43 54 55", "11 12 13"),
        ("palindrome", "43 44 54", "43 44 55"),
        ("between-line", "11 21 12", "43 54 55"),
        ("lockout", "11 22 12", "11 22 21"),
        ("lockout", "12 23 11", "11 13 12"),
        ("renban", "22 11 21 22", "11 13 21 12"),
        ("nabner", "11 12 13", "11 12 21"),
        ("region-sum-line", "22 23 25", "22 23 24"),
        ("region-sum-line", "12 24 11 13", "13 24 11"),
        ("zipper-line", "11 12 13", "12 11 13"),
        ("zipper-line", "11 21 13 32", "11 21 32 13"),
        ("double-arrow", "11 22 32 13", "11 22 13"),
        ("entropic-line", "11 12 23 22", "11 12 13"),
        ("modular-line", "11 12 13", "11 12 21"),
        ("arrow", "12 11 13", "11 12 13"),
        ("white-dot", "14 15", "11 12"),
        ("black-dot", "13 23", "11 12"),
        ("minimum", "22", "21"),
        ("maximum", "23 33", "23"),
        ("row-indexer", "44 55", "11"),
        ("column-indexer", "55 66", "11"),
        ("box-indexer", "13 55", "11"),
    ],
)
def test_holds_for_cells_chosen_by_hand(name, true, false):
    layout, grid = Geometry.of().layout, map(int, EASY_SOLUTION)
    solution = dict(zip(layout.cells, grid, strict=True))
    assert [rule_of(entry(name, one)).holds(solution, layout) for one in (true, false)] == [True, False]


@pytest.mark.parametrize(
    ("stated", "field", "true", "false"),
    [
        (entry("cage", "11 12"), "sum", 8, 9),
        (entry("xv", "12 13"), "sum", 10, 5),
        (entry("white-dot", "11 12"), "difference", 4, 1),
        (entry("black-dot", "11 12"), "ratio", 3, 2),
        (entry("whisper", "11 12 22"), "difference", 4, 5),
        (entry("little-killer", "12 21"), "sum", 9, 8),
        (entry("sandwich", cell=[1, 0]), "sum", 0, 9),
        (entry("sandwich", cell=[10, 2]), "sum", 13, 23),
        (entry("x-sum", cell=[1, 10]), "sum", 13, 8),
        (entry("skyscraper", cell=[0, 1]), "count", 5, 2),
        (entry("quadruple", "43 44 53 54"), "digits", [2, 2], [1, 1]),
        (entry("clone", "11 12"), "copy", cells("27 24"), cells("24 27")),
        (entry("arrow", "18 19 29 28 37"), "pill", cells("17 18"), cells("18 28")),
    ],
)
def test_holds_for_clues_chosen_by_hand(stated, field, true, false):
    rules = (rule_of({**stated, field: value}) for value in (true, false))
    assert [holds([rule], Geometry.of().layout, map(int, EASY_SOLUTION)) for rule in rules] == [True, False]


def is_possible(puzzle, *rules):
    return sudoku.solve(Grid.from_json({"puzzle": puzzle.ljust(81, "."), "rules": [*rules]})).count > 0


def test_a_mark_exempts_its_edge_from_the_negative_rules():
    white, black, v = entry("white-dot", "12 11"), entry("black-dot", "11 12"), entry("xv", "11 12", sum=5)
    for name in "non-consecutive", "anti-ratio":
        assert [is_possible("12", entry(name), *dot) for dot in ([], [white], [black])] == [False, True, True]
    assert [is_possible("23", entry("anti-xv"), *one) for one in ([], [white], [v])] == [False, False, True]
    assert not is_possible("23", entry("non-consecutive"), v)


def test_marks_of_one_kind_are_not_compared_even_in_two_entries():
    assert is_possible("12", entry("minimum", "11"), entry("minimum", "12"))
    assert not is_possible("12", entry("minimum", "12"))


@pytest.mark.parametrize(
    ("name", "puzzle"),
    [
        ("anti-knight", "..1" + "." * 10 + "1"),
        ("anti-king", "..1" + "." * 9 + "1"),
        ("disjoint-groups", "1" + "." * 29 + "1"),
    ],
)
def test_a_whole_grid_rule_keeps_two_digits_apart(name, puzzle):
    assert (is_possible(puzzle), is_possible(puzzle, entry(name))) == (True, False)
    assert is_possible(puzzle[:-1] + "2", entry(name))


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        (entry("thermometer", "11 12 11"), "thermometer at r1c1: r1c1 is there twice"),
        (entry("odd", "11 01"), "r0c1 is outside the grid"),
        (entry("thermometer", "11 12 13 14 15 16 17 18 19 29"), "needs 2 to 9 cells, not 10"),
        (entry("nabner", "11 12 13 14 15 16"), "needs 2 to 5 cells, not 6"),
        (entry("distinct", "11 12 13 14 15 16 17 18 19 29"), "10 cells cannot all"),
        (entry("greater", "11 12 13"), "needs 2 cells, not 3"),
        (entry("white-dot", "11 22"), "white-dot at r1c1: r1c1 and r2c2 do not share a side"),
        (entry("white-dot", "11 12", difference=9), "no digits meet it"),
        (entry("black-dot", "11 12", ratio=1), "no digits meet it"),
        (entry("xv", "11 12", sum=7), "10 for an X"),
        (entry("xv", "11 12"), "sum is missing"),
        (entry("whisper", "11 12", difference=9), "only 1 to 8"),
        (entry("whisper", "11 12 12", difference=5), "r1c2 is there twice"),
        (entry("entropic-line", "11 12 22 21 11"), "multiple of 3 cells, not 4"),
        (entry("sandwich", cell=[0, 1], sum=1), "sandwich at r0c1: no digits meet it"),
        (entry("sandwich", cell=[0, 1], sum=36), "only 0 to 35"),
        (entry("x-sum", cell=[0, 1], sum=2), "no digits meet it"),
        (entry("skyscraper", cell=[1, 1], count=2), "beside the grid"),
        (entry("skyscraper", cell=[0, 0], count=2), "beside the grid"),
        (entry("skyscraper", cell=[0, 11], count=2), "beside the grid"),
        (entry("little-killer", "13 22", sum=9), "edge to edge"),
        (entry("little-killer", "55", sum=9), "edge to edge"),
        (entry("little-killer", "12 21", sum=19), "only 2 to 18"),
        (entry("quadruple", "11 12 13 14", digits=[1]), "around a corner"),
        (entry("quadruple", "11 12 21 22", digits=[1, 1]), "no digits meet it"),
        (entry("quadruple", "11 12 21 22", digits=[10]), "no digits meet it"),
        (entry("quadruple", "11 12 21 22", digits=[]), "1 to 4 digits"),
        (entry("clone", "11 12", copy=cells("55")), "its copy has 1"),
        (entry("arrow", "12 13", pill=cells("12 11")), "left to right"),
        (entry("arrow", "13 14", pill=cells("11 12")), "first cell"),
        (entry("single-diagonal", direction="up"), "falling"),
        (entry("non-consecutive", _marked=[]), "not one of its fields"),
    ],
)
def test_a_fault_has_its_cause_and_place(stated, message):
    with pytest.raises(ParseError, match=re.escape(message)):
        Grid.from_json({"puzzle": "." * 81, "rules": [stated]})


def turns(size):
    def turn(flips_rows, flips_columns, transposes):
        def move(cell):
            lines = [
                size + 1 - line if flips else line
                for line, flips in zip(cell, (flips_rows, flips_columns), strict=True)
            ]
            return Cell(*lines[:: -1 if transposes else 1])

        return move

    return [turn(*choices) for choices in product((False, True), repeat=3)]


@pytest.mark.parametrize("name", NAMES)
def test_a_moved_rule_holds_in_the_moved_grids_and_keeps_is_true(name):
    layout, grids = Geometry.of(4).layout, full_grids(4)[::7]
    for seed in range(3):
        rule = rule_of(samples(Random(seed), 4)[name])
        expected = [holds([rule], layout, grid) for grid in grids]
        for number, move in enumerate(turns(4)):
            order = sorted(range(16), key=lambda at: move(layout.cells[at]))
            turned = [[grid[at] for at in order] for grid in grids]
            if (rules := moved_rules([rule], move, layout)) is None:
                assert number
                assert name == "arrow" or name in MARKED[-3:]
            else:
                assert [holds(rules, layout, grid) for grid in turned] == expected
            if Disguise.TURN in rule.keeps:
                assert [holds([rule], layout, grid) for grid in turned] == expected
        if Disguise.RELABEL in rule.keeps:
            assert [holds([rule], layout, [digit % 4 + 1 for digit in grid]) for grid in grids] == expected


def test_only_order_without_meaning_is_sorted():
    def normal(*stated):
        return normal_rules(map(rule_of, stated), Geometry.of().layout)

    for name, is_alike in {
        "cage": True,
        "white-dot": True,
        "renban": True,
        "greater": False,
        "arrow": False,
    }.items():
        assert (normal(entry(name, "11 12")) == normal(entry(name, "12 11"))) == is_alike
    assert normal(entry("odd", "11 12")) == normal(entry("odd", "12"), entry("odd", "11"))
    assert normal(entry("sandwich", cell=[0, 1], sum=5)) == normal(entry("sandwich", cell=[10, 1], sum=5))


def test_only_a_whole_house_allows_deadly_patterns():
    short, whole = (Geometry.of(4, rules=[entry("distinct", one)]) for one in ("22 33", "22 23 32 33"))
    assert (Disguise.SWAP in short.keeps, Disguise.SWAP in whole.keeps) == (False, True)
    assert str(whole.houses[-1]) == "extra region 1"
