"""The techniques that stand outside the default path."""

from functools import cache
from itertools import permutations
from xml.etree import ElementTree

import pytest

import rizume
from rizume import sudoku
from rizume.sudoku.reasoning.techniques import rungs_with_extras
from tests.marks import slow

EXTRAS = [rung.technique for rung in rungs_with_extras() if rung.is_extra]
# By JPF, tarek and coloin.
EASTER_MONSTER = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1"
GOLDEN_NUGGET = ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7....."
PLATINUM_BLONDE = ".......12........3..23..4....18....5.6..7.8.......9.....85.....9...4.5..47...6..."


def offers(game, techniques=EXTRAS):
    """Each is checked against a solution, and by its proof."""
    found = sudoku.hint(game, all=True, techniques=techniques)
    assert sudoku.verify(found).valid
    solved = sudoku.parse(game)
    solution = sudoku.solve(solved).solution
    for step in found.steps:
        assert all(solution[solved.geometry.index(c)] == str(c.digit) for c in step.place), step
        assert all(solution[solved.geometry.index(c)] != str(c.digit) for c in step.remove), step
    return found.steps


def stuck(count, **order):
    puzzles = sudoku.generate(count, seed=1, **order)
    return [
        step.grid for made in puzzles for step in sudoku.explain(made.grid).steps if step.family != "singles"
    ]


@cache
def ordinary():
    return stuck(60, minimal=True, unrated=True)


def without(*gone):
    """An empty grid, less some digits in some cells."""
    marks = [511] * 81
    for digits, cells in gone:
        for row, column in cells:
            marks[9 * row + column - 10] &= ~sum(1 << digit - 1 for digit in digits)
    return sudoku.Grid(bytes(81), marks=tuple(marks), marks_are_clues=True)


TRIPLE = without(((1, 2, 3), [cell for at in range(4, 9) for cell in ((1, at), (at, 1))]))
QUAD = without(
    ((1, 2), [cell for at in range(4, 9) for cell in ((1, at), (at, 1))]),
    ((3, 4), [cell for at in range(2, 7) for cell in ((9, at), (at, 9))]),
)


def test_easter_monster_has_its_published_sk_loop():
    published = "137 253 258 268 312 524 528 583 589 731 845 854 916"
    [loop] = offers(EASTER_MONSTER, "sk-loop")
    assert " ".join(f"{r}{c}{d}" for r, c, d in loop.remove) == published
    assert set(loop.markup.cells) == {cell for a in (2, 8) for b in (1, 3, 7, 9) for cell in ((a, b), (b, a))}
    assert 16 in {len(step.markup.cells) for step in offers(EASTER_MONSTER, "msls")}


@pytest.mark.parametrize(
    ("puzzle", "digits", "targets"),
    [(GOLDEN_NUGGET, {1, 2, 4, 7}, {(4, 8), (7, 9)}), (PLATINUM_BLONDE, {6, 7, 9}, {(4, 8), (7, 8), (7, 9)})],
    ids=["nugget", "blonde"],
)
def test_the_famous_exocets_are_found(puzzle, digits, targets):
    [step] = offers(puzzle, "junior-exocet")
    assert set(step.markup.cells) == {(1, 7), (2, 7), *targets}
    assert {c.digit for c in step.markup.candidates} == digits


def test_a_triple_firework_fills_its_cells_and_clears_its_block():
    [step] = offers(TRIPLE, "fireworks")
    assert set(step.remove) == {(*cell, d) for cell in ((1, 1), (1, 9), (9, 1)) for d in range(4, 10)} | {
        (r, c, d) for r in (2, 3) for c in (2, 3) for d in (1, 2, 3)
    }


def test_a_quad_firework_leaves_each_crossing_its_pair():
    [step] = offers(QUAD, "fireworks")
    left = {cell: {d for d in range(1, 10) if (*cell, d) not in step.remove} for cell in step.markup.cells}
    assert left == {(1, 1): {1, 2}, (9, 9): {3, 4}, (1, 9): {1, 2, 3, 4}, (9, 1): {1, 2, 3, 4}}


@cache
def every_template():
    return [
        sum(1 << 9 * row + column for row, column in enumerate(columns))
        for columns in permutations(range(9))
        if all({column // 3 for column in columns[top : top + 3]} == {0, 1, 2} for top in (0, 3, 6))
    ]


def test_templates_agree_with_a_list_of_them_all():
    assert len(every_template()) == 46_656
    steps = [step for game in ordinary()[::12] for step in offers(game, "template")]
    assert {bool(step.place) for step in steps} == {False, True}
    for step in steps:
        digit = (step.place or step.remove)[0].digit
        allowed = sum(1 << at for at, marks in enumerate(step.grid.marks) if marks >> digit - 1 & 1)
        used, shared = 0, allowed
        for template in every_template():
            if template & allowed == template:
                used, shared = used | template, shared & template
        if step.place:
            filled = sum(1 << at for at in range(81) if step.grid.givens[at] or step.grid.placed[at])
            assert sum(1 << 9 * r + c - 10 for r, c, _ in step.place) == shared & ~filled
        else:
            assert sum(1 << 9 * r + c - 10 for r, c, _ in step.remove) == allowed & ~used


def test_a_mutant_fish_removes_what_no_simpler_fish_does():
    names, seen = list(sudoku.technique_families()), set()
    for game in ordinary():
        for step in offers(game, [name for name in EXTRAS if name.startswith("mutant")]):
            others = sudoku.hint(game, all=True, techniques="intersections, single-digit, fish").steps
            simpler = (one for one in others if names.index(one.technique) < names.index(step.technique))
            assert set(step.remove) - {c for one in simpler for c in one.remove}
            base, cover = (
                {house.kind for house in side} - {"block"}
                for side in (step.markup.houses, step.markup.cover_houses)
            )
            assert len(base) > 1 or len(cover) > 1 or base == cover
            seen.add(step.technique)
    assert len(seen) == 3


@pytest.mark.parametrize("code", ["ja", *slow("en")])
def test_each_is_told_and_drawn(code):
    with rizume.language(code):
        games = [EASTER_MONSTER, GOLDEN_NUGGET, TRIPLE, *ordinary()]
        steps = {
            step.technique: step
            for game in games
            for step in sudoku.hint(game, all=True, techniques=EXTRAS).steps
        }
    assert set(steps) == set(EXTRAS)
    for step in steps.values():
        assert step.text.isascii() == (code == "en")
        assert step.markup.candidates
        assert ElementTree.fromstring(step.draw().svg()).tag.endswith("svg")


def test_they_are_taken_only_when_asked_for():
    assert not {step.technique for step in sudoku.explain(EASTER_MONSTER).steps} & set(EXTRAS)
    path = sudoku.explain(EASTER_MONSTER, techniques="singles, exotic")
    assert (path.steps[0].technique, path.to_json()["trace_version"]) == ("sk-loop", 1)
    assert sudoku.verify(path).valid


@pytest.mark.parametrize(
    "variant",
    [{"diagonal": True}, {"regions": "random"}, {"size": 6}, {"rules": "anti-knight"}],
    ids=str,
)
def test_they_hold_in_variants(variant):
    assert [step for game in stuck(3, level="8-11", **variant)[:25] for step in offers(game)]
