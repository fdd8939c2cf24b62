"""Numberlink by reasoning, against every solution that brute force finds."""

import ast
import copy
import csv
import json
import pickle
from contextlib import nullcontext
from itertools import pairwise
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings, strategies as st

import rizume
from rizume import numberlink
from rizume.numberlink.reasoning import checker
from rizume.numberlink.reasoning.techniques import TITLES
from tests import data
from tests.cli.walk import call, folder as folder
from tests.numberlink import brute

RINGED = "1 . . . 2\n. . . . .\n. . 3 . .\n. . . . .\n1 3 . . 2"

NARROW = """
.........1
.2........
...3..4...
........5.
..........
.6........
.......32.
45.....1..
.6........
..........
"""


def made(level, size=10, seed=1):
    return next(numberlink.generate(size=size, level=level, seed=seed))


def links_of(paths):
    return {tuple(sorted(pair)) for path in paths.values() for pair in pairwise(path)}


def check_steps(steps, solutions):
    for step in steps:
        for solution in solutions:
            assert solution >= set(step.links), step.text
            assert solution.isdisjoint(step.rule_out), step.text


@settings(max_examples=300)
@given(st.integers(0, 10**9), st.sampled_from(brute.RULES), st.sampled_from([0, 3]))
def test_no_step_is_false_on_any_board(seed, rules, blocked):
    board = brute.random_board(Random(seed), most_blocked=blocked)
    solutions = list(map(links_of, brute.solutions(board, **rules)))
    path = numberlink.explain(board, **rules)
    check_steps(path.steps, solutions)
    assert path.solved == (len(solutions) == 1) == (path.status == "unique")
    assert numberlink.verify(json.dumps(path.to_json())).valid
    if "unique" in path.assumes:
        assert brute.verdict(board) == "unique"
    if "fill" in path.assumes:
        assert [len(links) + len(board.ends) + len(board.blocked) for links in solutions] == [
            len(board.cells)
        ]


def random_inference(random, board, depth=0):
    cells = [list(board.cell(at)) for at in range(len(board.cells))]

    def link():
        at = random.randrange(len(cells))
        return sorted([cells[at], cells[random.choice([*board.neighbours(at), at][:4])]])

    rule, labels = random.choice([*checker._RULES][: None if depth < 2 else -1]), list(board.ends)
    count = {"cut": random.randint(1, 2), "crossing": 2}.get(rule, 1)
    inference = {"rule": rule, "cell": random.choice(cells), "link": link()}
    inference |= {"labels": random.choices(labels, k=count), "cells": random.sample(cells, count - 1)}
    inference[random.choice(["draw", "rule_out"])] = link()
    if rule == "suppose":
        *links, last = (random_inference(random, board, depth + 1) for _ in range(random.randint(1, 2)))
        inference["then"] = [*links, {key: last[key] for key in last.keys() - {"draw", "rule_out"}}]
    return inference


def test_whatever_the_checker_accepts_holds_in_every_solution():
    random, accepted = Random(1), set()
    for _ in range(300):
        board = brute.random_board(random, most_cells=16, most_blocked=random.choice([0, 3]))
        rules = random.choice(brute.RULES)
        if not (solutions := list(map(links_of, brute.solutions(board, **rules)))):
            continue
        granted = [name for name, on in rules.items() if on]
        granted += ["unique", "no_touch"] * (brute.verdict(board) == "unique")
        printed = {board.cell(at): label for at, label in enumerate(board.cells) if label != "#"}
        game = checker.Checker(printed, granted)
        begun = sorted(random.choice(solutions))
        for link in random.sample(begun, random.randrange(len(begun))):
            game.decide(link, True)
        solutions = [links for links in solutions if game.drawn <= links]
        for _ in range(150):
            inference = random_inference(random, board)
            step = {key: [inference[key]] if key in inference else [] for key in ("draw", "rule_out")}
            try:
                game.take(step | {"proof": [inference]})
            except checker.UnprovenError:
                continue
            accepted.add(inference["rule"])
            assert all(game.drawn <= links and links.isdisjoint(game.out) for links in solutions), inference
    assert accepted >= checker._RULES.keys() - {"corner", "loop"}


def test_a_line_does_not_turn_round_an_empty_cell_of_a_unique_board():
    printed = {(1, 1): "", (1, 2): "1", (2, 1): "1", (2, 2): ""}
    proof = [{"rule": "corner", "cell": [2, 2]}]
    step = {"draw": [], "rule_out": [[[1, 1], [2, 1]]]}
    step["proof"] = [{"rule": "suppose", "rule_out": [[1, 1], [2, 1]], "then": proof}]
    for granted, is_half_drawn, holds in (
        (["unique"], True, True),
        ([], True, False),
        (["unique"], False, False),
    ):
        game = checker.Checker(printed, granted)
        if is_half_drawn:
            game.decide(((1, 1), (1, 2)), True)
        with nullcontext() if holds else pytest.raises(checker.UnprovenError):
            game.take(step)


def test_mutated_proofs_are_rejected():
    trace = numberlink.explain(made(7).board).to_json()
    assert numberlink.verify(trace).solved
    swap = {"draw": "rule_out", "rule_out": "draw"}
    for at, step in list(enumerate(trace["steps"]))[::7]:
        flipped = [{swap.get(key, key): value for key, value in one.items()} for one in step["proof"]]
        for mutant in (
            step | {"proof": step["proof"][:-1]},
            step | {"draw": step["rule_out"], "rule_out": step["draw"], "proof": flipped},
            step | {"proof": [{"rule": "trust me"}]},
        ):
            result = numberlink.verify(trace | {"steps": [*trace["steps"][:at], mutant]})
            assert (result.valid, result.checked) == (False, at)
    forged = copy.deepcopy(trace)
    next(step for step in forged["steps"] if "outline" in step)["proof"][0]["then"].pop()
    for changes in ({"assumes": ["fill"]}, {"assumes": ["unique"]}, {"status": "multiple"}, forged):
        assert not numberlink.verify(trace | changes).valid


def test_the_checker_imports_nothing_that_finds_or_solves():
    tree = ast.parse(Path(checker.__file__).read_text(encoding="utf-8"))
    modules = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {name for name in modules if name.startswith("rizume")} == {"rizume.wording"}


def published(most_side):
    rows = csv.DictReader(
        data.path("numberlink/verdicts.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"
    )
    unique = {row["name"] for row in rows if row["verdict"] == "unique"}
    records = numberlink.read(data.path("numberlink/janko.txt"))
    return [
        one.board
        for one in records
        if one.title in unique and max(one.board.width, one.board.height) <= most_side
    ]


@pytest.mark.parametrize("every", [20, pytest.param(1, marks=pytest.mark.slow)])
def test_published_boards_are_explained_to_the_end(every):
    for board in published(10)[::every]:
        path = numberlink.explain(board)
        check_steps(path.steps, [links_of(numberlink.solve(board).paths)])
        assert numberlink.verify(path).solved


def test_every_technique_has_words_in_both_languages_and_a_picture():
    random = Random(2)
    boards = [made(level, seed=seed).board for level in (6, 9) for seed in range(4)]
    boards += [brute.random_board(random, 30) for _ in range(150)]
    # Only the published boards that leave cells empty need nested suppositions.
    roomy = [
        one
        for one in published(10)
        if len(links_of(numberlink.solve(one).paths)) + len(one.ends) < len(one.cells)
    ]
    u_turn = [((1, 1), (1, 2)), ((1, 1), (2, 1)), ((2, 1), (2, 2))]
    with rizume.language("ja"):
        paths = [
            *map(numberlink.explain, [*boards, *roomy, NARROW]),
            numberlink.hint(". . . 1\n. . . 1", u_turn),
        ]
    japanese = {step.technique: step for path in paths for step in path.steps}
    assert japanese.keys() == TITLES.keys()
    for step in japanese.values():
        assert not [word for word in step.text.split() if word.isascii() and word.isalpha()], step.text
        assert step.message["key"].isascii()
        assert ElementTree.fromstring(step.draw().svg()).tag.endswith("svg")
        assert step.draw().svg() != step.draw("nudge").svg()


def test_hints_lead_from_an_empty_board_to_the_solution():
    puzzle, links = made(5, size=7), []
    while (found := numberlink.hint(puzzle.board, links)).steps:
        assert numberlink.verify(found).valid
        assert [bool(step.links) for step in found.steps] == [False] * (len(found.steps) - 1) + [True]
        links += found.steps[-1].links
    assert found.solved
    assert set(links) == links_of(puzzle.paths)


def test_a_hint_takes_lines_in_every_form_and_reports_mistakes_first():
    right, wrong = ((1, 1), (2, 1)), ((1, 1), (1, 2))
    board = numberlink.parse("1 # 2\n. # .\n1 # 2")
    for lines in (
        [right],
        {"1": right},
        "1 # 2\n1 # .\n1 # .",
        numberlink.convert(board, "json", paths={"1": right}),
    ):
        found = numberlink.hint(board, lines)
        assert (right in found.links, found.mistakes, len(found.steps) > 0) == (True, (), True)
    for lines, mistakes in ([right, wrong], (wrong,)), ({"2": right}, (right,)):
        found = numberlink.hint(board, lines)
        assert (found.mistakes, found.steps) == (mistakes, ())
        assert "r1c1–" in found.reason
    for lines, cause in (
        ([((1, 1), (3, 1))], "jumps from r1c1 to r3c1"),
        ([((0, 1), (1, 1))], "the board's cells"),
    ):
        with pytest.raises(rizume.ParseError, match=cause):
            numberlink.hint(board, lines)


@settings(max_examples=200)
@given(st.integers(0, 10**9))
def test_lines_are_blamed_just_when_no_solution_has_them(seed):
    random = Random(seed)
    board = brute.random_board(random, most_cells=16)
    every = [
        (board.cell(a), board.cell(b)) for a in range(len(board.cells)) for b in board.neighbours(a) if a < b
    ]
    links = set(random.sample(every, min(len(every), random.randint(1, 4))))
    if solutions := list(map(links_of, brute.solutions(board))):
        found, left = numberlink.hint(board, list(links)), [one for one in solutions if one >= links]
        assert bool(found.mistakes) == (not left)
        assert not found.mistakes or not any(one >= set(found.mistakes) for one in solutions)
        check_steps(found.steps, left)


@pytest.mark.parametrize("level", [2, 5, 8])
def test_a_board_has_its_ordered_level_however_it_is_turned(level):
    ratings = [numberlink.rate(board) for board in brute.disguises(made(level).board)]
    assert {(one.level, one.points, one.hardest) for one in ratings} == {
        (level, ratings[0].points, ratings[0].hardest)
    }
    assert sum(ratings[0].techniques.values()) == len(numberlink.explain(ratings[0].board).steps)


def test_levels_take_turns_and_bad_ones_are_refused():
    assert [one.level for one in numberlink.generate(4, size=8, level="2-3", seed=1)] == [2, 3, 2, 3]
    with pytest.raises(rizume.OptionError, match="from 1 to 10"):
        numberlink.generate(level=11)
    assert numberlink.rate(RINGED).to_json()["level"] is None


def test_the_levels_never_drift():
    """A failure means that a change moved users' ratings. Undo it, or give the scale a new version."""
    pins = list(
        map(
            json.loads,
            (data.ROOT / "tests/stored/ratings/numberlink@1.jsonl").read_text(encoding="utf-8").splitlines(),
        )
    )
    assert [numberlink.rate(pin["board"]).to_json() for pin in pins] == pins
    assert {pin["level"] for pin in pins} == set(range(1, 11))


def test_a_stored_trace_holds_and_results_can_be_pickled():
    stored = (data.ROOT / "tests/stored/numberlink-trace-1.json").read_text(encoding="utf-8")
    assert (numberlink.verify(stored).valid, numberlink.verify(stored).solved) == (True, True)
    path = numberlink.explain(json.loads(stored)["board"])
    assert pickle.loads(pickle.dumps(path)).to_json() == path.to_json()
    assert path._repr_html_().count("<svg") == len(path.steps)


@pytest.mark.usefixtures("folder")
def test_the_commands_do_the_whole_job(capsys):
    assert call("numberlink generate -n 2 --size 7x7 --level 4 --seed 1 -o new.txt") == 0
    assert call("numberlink explain new.txt --json -o paths.jsonl") == 0
    assert call("numberlink verify paths.jsonl") == call("numberlink rate new.txt") == 0
    printed = capsys.readouterr().out
    assert (printed.count("they join every pair"), printed.count("level 4 of 10")) == (2, 2)
    Path("game.json").write_text(
        json.dumps({"board": [[1, 0, 1], [2, 0, 2]], "links": [[[1, 2], [2, 2]]]}), encoding="utf-8"
    )
    assert call("numberlink hint game.json --grids") == 1
    assert "these links are wrong: r1c2–r2c2" in capsys.readouterr().out
    assert call("numberlink verify new.txt") == 2
