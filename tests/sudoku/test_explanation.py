import json
import random
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import rizume
from rizume import sudoku
from rizume.jobs import batch
from rizume.sudoku.reasoning import packed_steps
from tests import data
from tests.data import EASY, EASY_SOLUTION, EMPTY, HARDEST, NO_SOLUTION, TWO_SOLUTIONS
from tests.marks import slow
from tests.sudoku import reference

FAMILY_OF_CODE = {
    "00": "singles",
    "010": "intersections",
    "011": "subsets",
    "02": "subsets",
    "030": "fish",
    "031": "fish",
    "032": "fish",
    "033": "fish",
    "034": "fish",
    "036": "fish",
    "04": "single-digit",
    "05": "colouring",
    "06": "uniqueness",
    "07": "chains",
    "08": "wings",
    "09": "als",
    "11": "als",
    "12": "template",
}


def assert_true_in(solution, steps):
    for step in steps:
        assert all(solution[9 * r + c - 10] == str(d) for r, c, d in step.place), step
        assert all(solution[9 * r + c - 10] != str(d) for r, c, d in step.remove), step


def check_path(puzzle):
    path = sudoku.explain(puzzle)
    assert_true_in(sudoku.solve(puzzle).solution, path.steps)
    checked = sudoku.verify(json.dumps(path.to_json()))
    assert (checked.valid, checked.solved, checked.reason) == (True, True, None), puzzle
    assert checked.assumes_unique == path.assumes_unique
    return path


@cache
def fresh(count):
    return [made.puzzle for made in sudoku.generate(count, minimal=True, unrated=True, seed=3)]


@pytest.mark.parametrize("count", [60, *slow(200)])
def test_fresh_puzzles_are_finished_by_true_and_proven_steps(count):
    rare = [next(sudoku.generate(require=family, seed=1)).puzzle for family in ("als", "forcing")]
    families = {step.family for puzzle in fresh(200)[:count] + rare for step in check_path(puzzle).steps}
    assert families == set(sudoku.technique_families().values()) - {"killer", "rules", "exotic"}


@pytest.mark.slow
@pytest.mark.parametrize("source", ["ordinary", "top1465", "hardest", "generated"])
def test_whole_collections_are_finished_by_true_and_proven_steps(source):
    if source == "hardest":
        puzzles = [row["puzzle"] for row in data.table("sudoku/se_ratings_hardest.csv")]
    else:
        puzzles = fresh(100_000) if source == "generated" else data.lines(f"sudoku/speed/{source}.txt")
    assert all(path.solved for path in batch.run(batch.Each(check_path), puzzles, None))


def test_assumptions_nest_and_are_counted():
    path = check_path(HARDEST)
    assert path.depth >= 2
    assert path.trials > sum(step.depth > 0 for step in path.steps) > 0


def test_assumptions_alone_finish_a_puzzle_with_singles():
    path = sudoku.explain(data.lines("sudoku/speed/top1465.txt")[500], techniques="singles, assumption")
    assert {step.depth for step in path.steps} == {0, 1}
    assert sudoku.verify(path).solved


@settings(max_examples=20)
@given(reference.grids())
def test_on_any_grid_the_steps_hold_in_every_solution(grid):
    solutions = reference.solutions(grid, 3)
    for answer in (
        sudoku.explain(grid),
        sudoku.hint(grid, all=True, techniques="fish,wings,chains,uniqueness"),
    ):
        assert answer.status == ["none", "unique", "multiple", "multiple"][len(solutions)]
        assert len(solutions) == 1 or not answer.assumes_unique
        assert sudoku.verify(answer).valid
        for solution in solutions:
            assert_true_in(solution, answer.steps)


def test_every_step_on_offer_is_true_proven_and_can_be_shown():
    seen = {}
    for puzzle in fresh(200)[:40]:
        stuck = next((step for step in sudoku.explain(puzzle).steps if step.family == "chains"), None)
        if stuck:
            offers = sudoku.hint(stuck.grid, all=True)
            assert offers.steps[0].technique == stuck.technique
            assert_true_in(sudoku.solve(puzzle).solution, offers.steps)
            assert sudoku.verify(offers).valid
            seen |= {step.technique: step for step in offers.steps}
    assert len(seen) > 25
    for step in seen.values():
        assert step.text.startswith(step.title)
        assert str((step.place or step.remove)[0].cell) in step.text
        assert ElementTree.fromstring(step._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize("every", [5, pytest.param(1, marks=pytest.mark.slow)])
def test_the_published_cases_are_found(every):
    def triples(field):
        return {(int(r), int(c), int(d)) for d, r, c in field.split()}

    found = []
    for line in data.path("sudoku/technique_cases.txt").read_text(encoding="utf-8").splitlines()[::every]:
        _, code, _, _, _, remove, place, *_ = [*line.split(":"), ""]
        family = FAMILY_OF_CODE.get(code[:2]) or FAMILY_OF_CODE[code[:3]]
        steps = sudoku.hint(line, all=True, techniques=family).steps
        assert_true_in(sudoku.solve(line).solution, steps)
        if code.endswith("-x"):
            assert {"0606": "hidden-rectangle", "0610": "bug"}[code[:4]] not in {s.technique for s in steps}
            continue
        removed = {c for step in steps for c in step.remove}
        placed = {c for step in steps for c in step.place}
        found.append(triples(remove) <= removed and triples(place) <= placed)
        if family == "template" and not found[-1]:
            # HoDoKu lets the templates of all digits thin each other out, which for us is a path.
            path = sudoku.explain(line, techniques="hidden-single, intersections, template").steps
            placed = {c for step in path for c in step.place}
            assert triples(place) <= placed
            marks = path[-1].grid.marks
            left = {(r, c, d) for r, c, d in triples(remove) if marks[9 * r + c - 10] >> d - 1 & 1}
            assert left <= set(path[-1].remove)
    assert sum(found) >= 0.98 * len(found) > 800 // every


def test_only_the_chosen_techniques_are_used():
    path = sudoku.explain(HARDEST, techniques=["singles", "pointing"])
    assert {step.family for step in path.steps} <= {"singles", "intersections"}
    assert (path.solved, path.status) == (False, "unique")
    assert "do not finish" in path.reason


@pytest.mark.parametrize(
    ("puzzle", "status"), [(TWO_SOLUTIONS, "multiple"), (EMPTY, "multiple"), (NO_SOLUTION, "none")]
)
@pytest.mark.parametrize("ask", [sudoku.explain, sudoku.hint])
def test_a_puzzle_without_one_solution_is_called_so(ask, puzzle, status):
    answer = ask(puzzle)
    assert (answer.status, answer.reason, answer.solved) == (status, sudoku.solve(puzzle).reason, False)


def test_running_out_of_time_is_unknown():
    assert sudoku.explain(HARDEST, timeout=0.001).status == "unknown"


def test_a_hint_reports_mistakes_first():
    marks = [511] * 81
    marks[1] ^= 1 << int(EASY_SOLUTION[1]) - 1
    game = replace(sudoku.parse(EASY), placed=bytes([5] + [0] * 80), marks=tuple(marks))
    found = sudoku.hint(game)
    assert (found.mistakes, found.steps) == (((1, 1, 5), (1, 2, 6)), ())
    assert sudoku.verify(sudoku.explain(game)).solved


@pytest.mark.parametrize("name", ["hint_all_bad_proof", "hint_misses_dead_end"])
def test_a_dead_end_is_reported_in_a_puzzle_with_several_solutions(name):
    game = sudoku.Grid.from_json(json.loads((data.ROOT / f"tests/stored/faults/{name}.json").read_bytes()))
    found = sudoku.hint(game, all=True)
    assert (found.status, found.steps, len(found.mistakes)) == ("multiple", (), 1)
    assert "no solution is left" in found.reason
    assert sudoku.explain(game).grid.marks is None
    # As clues, the same marks make a puzzle with no solution, whose path must still hold.
    path = sudoku.explain(replace(game, marks_are_clues=True), techniques="als-aic,als-nice-loop")
    assert (path.status, sudoku.verify(path).valid) == ("none", True)


def test_the_mistakes_are_just_the_moves_that_keep_every_solution_out():
    houses = [{4 * r + c for c in range(4)} for r in range(4)] + [set(range(c, 16, 4)) for c in range(4)]
    houses += [{at, at + 1, at + 4, at + 5} for at in (0, 2, 8, 10)]
    solutions = [(1,)]
    for cell in range(1, 16):
        peers = {peer for house in houses if cell in house for peer in house if peer < cell}
        solutions = [(*one, d) for one in solutions for d in {1, 2, 3, 4} - {one[peer] for peer in peers}]
    chance, puzzle, dead = random.Random(4), sudoku.parse("1" + "." * 15), 0
    for _ in range(150):
        placed = bytes([0, *(chance.choice([0] * 20 + [1, 2, 3, 4]) for _ in range(15))])
        marks = (15, *(chance.choice([15] * 30 + list(range(15))) for _ in range(15)))
        misfits = [
            {c for c, d in enumerate(one) if (placed[c] != d if placed[c] else not marks[c] >> d - 1 & 1)}
            for one in solutions
        ]
        found = sudoku.hint(replace(puzzle, placed=placed, marks=marks), all=True)
        blamed = {4 * row + column - 5 for row, column, _ in found.mistakes}
        assert blamed in misfits
        assert not any(other < blamed for other in misfits)
        assert sudoku.verify(found).valid
        dead += bool(blamed)
    assert 10 < dead < 140  # Games of both kinds were met.


@pytest.mark.parametrize("ask", [sudoku.explain, sudoku.hint])
def test_a_step_without_a_proof_is_never_shown(ask, monkeypatch):
    finding = packed_steps.Finding
    monkeypatch.setattr(packed_steps, "Finding", lambda *fields: finding(*fields)._replace(premises=[]))
    with pytest.raises(rizume.RizumeError, match="could not be proven"):
        print(ask(EASY).steps[0].text)


def test_a_hint_goes_on_from_the_game():
    steps = sudoku.explain(fresh(200)[1]).steps
    for step in steps[::7]:
        [offered] = sudoku.hint(step.grid).steps
        assert (offered.place, offered.remove) == (step.place, step.remove)


def test_a_nudge_gives_nothing_away():
    [step] = sudoku.hint(EASY).steps
    assert step.tell("nudge").startswith("Look at block")
    assert step.title in step.tell("technique")
    assert str(step.place[0].cell) not in step.tell("technique")


def test_steps_keep_the_language_that_they_were_made_in():
    with rizume.language("ja"):
        path = sudoku.explain(EASY)
    assert "隠れたシングル" in path.steps[0].text
    assert path._repr_html_().count("<svg") == len(path.steps)
