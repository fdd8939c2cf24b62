"""A rule is one file: those in extra_rules/ work everywhere once their folder is searched."""

import io
import json
import pickle
from functools import cache
from itertools import permutations, product
from pathlib import Path

import pytest

from rizume import OptionError, ParseError, RizumeError, sudoku
from rizume.sudoku import Geometry, Grid, rules
from rizume.sudoku.conversion.targets import TARGETS
from rizume.sudoku.generator.patterns import fewest_clues
from rizume.sudoku.generator.shape import Shape
from rizume.sudoku.model.engines import native
from rizume.sudoku.model.geometry import rule_sentences
from rizume.sudoku.model.grid import to_cells
from rizume.sudoku.rules.rule import all_rules, rule_named
from rizume.sudoku.solving.sat import SatModel
from tests.data import EASY, EASY_SOLUTION

WINDOKU = [
    {"rule": "window", "cells": [[top + r, left + c] for r in range(3) for c in range(3)]}
    for top in (2, 6)
    for left in (2, 6)
]
CENTRE = {"rule": "window", "cells": [[2, 2], [2, 3], [3, 2], [3, 3]]}


@pytest.fixture(autouse=True)
def extra_rules(monkeypatch):
    monkeypatch.setattr(rules, "__path__", [*rules.__path__, str(Path(__file__).with_name("extra_rules"))])
    all_rules.cache_clear()
    yield
    rule_named.cache_clear()
    all_rules.cache_clear()


def ruled(puzzle, *entries):
    return Grid.from_json({"puzzle": puzzle, "rules": list(entries)})


def odd(index):
    return {"rule": "unlowered-odd", "row": index // 9 + 1, "column": index % 9 + 1}


@cache
def latin_squares():
    squares = product(permutations(range(1, 5)), repeat=4)
    return [sum(rows, ()) for rows in squares if all(len(set(line)) == 4 for line in zip(*rows, strict=True))]


@pytest.mark.parametrize(
    "stated", [{"diagonal": True}, {"regions": "AAABABBBCCDDCCDD"}, {"rules": [CENTRE]}], ids=str
)
def test_holds_and_constraints_agree_on_every_small_grid(stated):
    empty = Grid.from_json({"puzzle": "." * 16, **stated})
    geometry, [rule] = empty.geometry, empty.geometry.rules
    boxed = [one for one in latin_squares() if len(set(zip(geometry.blocks, one, strict=True))) == 16]
    squares = latin_squares() if geometry.regions else boxed
    kept = [
        one
        for one in squares
        if rule.holds(dict(zip(geometry.layout.cells, one, strict=True)), geometry.layout)
    ]
    assert 0 < len(kept) < len(squares)
    assert sudoku.solve(empty, count=1000).count == len(kept)


def test_a_windoku_is_solved_explained_and_proven():
    solution = sudoku.solve(ruled("." * 81, *WINDOKU)).solution
    puzzle = solution
    for at in range(81):
        if sudoku.solve(ruled(fewer := f"{puzzle[:at]}.{puzzle[at + 1 :]}", *WINDOKU)).status == "unique":
            puzzle = fewer
    assert sudoku.solve(puzzle).status == "multiple"
    explanation = sudoku.explain(ruled(puzzle, *WINDOKU))
    assert any("window 4" in step.text for step in explanation.steps)
    trace = json.loads(json.dumps(explanation.to_json()))
    assert (sudoku.verify(trace).valid, sudoku.verify(trace).solved) == (True, True)
    assert not sudoku.verify(trace | {"rules": []}).valid


def test_a_solution_that_breaks_a_rule_is_never_returned():
    assert sudoku.solve(ruled(EASY, odd(EASY_SOLUTION.index("1")))).solution == EASY_SOLUTION
    with pytest.raises(RizumeError, match="breaks odd cells"):
        sudoku.solve(ruled(EASY, odd(EASY_SOLUTION.index("2"))))


def test_a_rule_turns_off_the_classic_shortcuts():
    geometry = ruled(EASY, odd(0)).geometry
    assert not geometry.is_classic
    assert native(geometry) is not native(Geometry.of())
    assert fewest_clues(Shape(9, geometry.grids, geometry.rules, geometry, ())) == 0


def test_sat_counts_relabelled_solutions_only_where_the_rules_allow():
    for entry, count in ((CENTRE, 24), (odd(0), 1)):
        model = SatModel(ruled("." * 16, entry).geometry, [0b1111] * 16)
        model.next_solution(1000)
        assert model.total == count


@pytest.mark.parametrize("technique", ["unique-rectangle-1", "bug"])
def test_no_pattern_is_deadly_under_a_rule_that_a_swap_may_break(technique):
    made = next(sudoku.generate(require=technique, seed=1, jobs=1))
    rule, trace = odd(made.solution.index("1")), sudoku.explain(made.puzzle).to_json()
    assert sudoku.verify(trace).assumes_unique
    assert "not deadly" in sudoku.verify(trace | {"rules": [rule]}).reason
    explanation = sudoku.explain(ruled(made.puzzle, rule))
    assert (explanation.solved, explanation.assumes_unique) == (True, False)


@pytest.mark.parametrize("to", TARGETS)
@pytest.mark.parametrize(
    ("entries", "title", "carriers"),
    [(WINDOKU, "windows", ("json", "fpuzzles")), ([odd(0)], "odd cells", ("json",))],
)
def test_a_format_carries_a_rule_or_refuses_it_by_name(to, entries, title, carriers):
    grid = ruled(EASY, *entries)
    if to in (*carriers, "csv", "tsv", "xlsx", "parquet"):
        assert [one.grid for one in sudoku.read(io.BytesIO(sudoku.convert(grid, to).data))] == [grid]
    else:
        with pytest.raises(ParseError, match=f"{to} cannot state {title}"):
            sudoku.convert(grid, to)


def test_other_output_does_not_drop_a_rule_either():
    grid = ruled(EASY, odd(EASY_SOLUTION.index("1")))
    with pytest.raises(OptionError, match="cannot state odd cells"):
        _ = grid.geometry.words
    assert Grid.from_json(sudoku.solve(grid).to_json()) == grid
    assert sudoku.parse(grid, diagonal=True).geometry.rules[1:] == grid.geometry.rules


def test_a_rule_draws_and_words_itself():
    grid = ruled("." * 16, CENTRE)
    assert sudoku.draw(grid).svg().count("<circle") == 4
    assert rule_sentences(ruled(EASY, *WINDOKU).geometry) == ["Each window holds every number once."]


def test_the_shorthand_means_the_same_as_the_rules():
    letters = "AAABABBBCCDDCCDD"
    grid = ruled("." * 16, {"rule": "diagonal"}, {"rule": "regions", "letters": letters})
    assert grid == Grid(to_cells("." * 16), geometry=Geometry.of(regions=letters, diagonal=True))
    assert pickle.loads(pickle.dumps(grid)).geometry.houses == grid.geometry.houses


@pytest.mark.parametrize(
    ("stated", "name"), [([{"rule": "wheel"}], "wheel"), (["x"], "rules"), ({"a": 1}, "rules")]
)
@pytest.mark.parametrize("more", [{}, {"status": "unique"}])
def test_an_unknown_rule_is_refused_by_name(stated, name, more):
    record = {"puzzle": EASY, "rules": stated, **more}
    for read in (Grid.from_json, lambda record: sudoku.parse(json.dumps(record))):
        with pytest.raises(ParseError, match=f"not supported: {name}"):
            read(record)
