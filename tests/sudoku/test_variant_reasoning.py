"""Explaining, rating and generating variants, checked against rules that are spelt out here."""

import json
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given, settings, strategies

import rizume
from rizume import sudoku
from rizume.sudoku.generator.shape import Shape
from rizume.sudoku.reasoning import techniques
from tests import data
from tests.cli import shell
from tests.marks import slow

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
VARIANTS = [
    {"size": size, "diagonal": diagonal, "regions": regions}
    for size, diagonal, regions in product((4, 5, 6, 7, 8, 9, 12, 16, 25), (False, True), (None, "random"))
    if (size <= 9 if regions else size in BOXES) and (size, diagonal, regions) != (9, False, None)
]
LARGE_DIAGONALS = [one for one in VARIANTS if one["diagonal"] and one["size"] > 12]


def numbers(text):
    return [int(cell) for cell in (text.split() if " " in text else text.replace(".", "0"))]


def houses(record):
    size = record["size"]
    height, width = BOXES.get(size, (1, 1))
    found = {}
    for cell, (r, c) in enumerate(product(range(size), repeat=2)):
        names = [("row", r), ("column", c)]
        names.append(record["regions"][cell] if record["regions"] else (r // height, c // width))
        names += ["falling"] * (record["diagonal"] and r == c) + ["rising"] * (
            record["diagonal"] and r + c == size - 1
        )
        for name in names:
            found.setdefault(name, []).append(cell)
    return list(found.values())


def count_solutions(record, limit=2):
    cells, units, digits = numbers(record["puzzle"]), houses(record), set(range(1, record["size"] + 1))
    peers = [{peer for unit in units if cell in unit for peer in unit} for cell in range(len(cells))]

    def search():
        options = {
            at: digits - {cells[peer] for peer in peers[at]} for at, own in enumerate(cells) if not own
        }
        if not options:
            return 1
        at, total = min(options, key=lambda at: len(options[at])), 0
        for digit in options[at]:
            cells[at] = digit
            if (total := total + search()) >= limit:
                break
        cells[at] = 0
        return total

    return search()


def check(made):
    """Returns the steps."""
    record, size, solution = made.to_json(), made.geometry.size, numbers(made.solution)
    assert all(
        sorted(solution[cell] for cell in house) == list(range(1, size + 1)) for house in houses(record)
    )
    assert all(clue in (0, digit) for clue, digit in zip(numbers(made.puzzle), solution, strict=True))
    path = sudoku.explain(made.grid)
    for step in path.steps:
        assert all(solution[size * (r - 1) + c - 1] == d for r, c, d in step.place), step
        assert all(solution[size * (r - 1) + c - 1] != d for r, c, d in step.remove), step
    checked = sudoku.verify(json.dumps(path.to_json()))
    assert (checked.valid, checked.solved, checked.reason) == (True, True, None), record
    return path.steps


@pytest.mark.parametrize(
    "variant",
    [one for one in VARIANTS if one not in LARGE_DIAGONALS] + slow(*LARGE_DIAGONALS),
    ids=lambda one: "-".join(map(str, one.values())),
)
def test_generated_variants_keep_their_rules_and_are_proven(variant):
    made = list(sudoku.generate(3 if variant["size"] <= 9 else 1, seed=1, **variant))
    assert made
    for one in made:
        record = one.to_json()
        assert (record["size"], record["diagonal"]) == (variant["size"], variant["diagonal"])
        assert (record["se"], record["minutes"]) == (None, None)
        assert 1 <= record["level"] <= 10
        assert record["rank"] >= 1
        check(one)
        if variant["size"] <= 6:
            assert count_solutions(record) == 1


@pytest.mark.parametrize(
    "variant", [{"diagonal": True}, *slow({"size": 8, "regions": "random"}, {"size": 12})], ids=str
)
def test_hard_variants_use_every_family_soundly(variant):
    made = sudoku.generate(12, level="10-12", seed=1, **variant)
    families = {step.family for one in made for step in check(one)}
    assert families >= {"singles", "intersections", "subsets", "fish", "single-digit", "wings", "chains"}


@pytest.mark.slow
@pytest.mark.parametrize("variant", [one for one in VARIANTS if 6 <= one["size"] <= 12], ids=str)
def test_all_that_is_on_offer_in_minimal_variants_is_proven(variant):
    for made in sudoku.generate(30, minimal=True, unrated=True, seed=2, **variant):
        for step in [step for step in check(made) if step.family != "singles"][-1:]:
            assert sudoku.verify(sudoku.hint(step.grid, all=True)).valid


def test_a_rectangle_across_a_diagonal_is_not_used():
    """In the classic grid it is a deadly pattern, and the diagonal breaks it."""
    marks = [511] * 81
    for cell in (0, 3, 9):
        marks[cell] = 0b11
    game = sudoku.Grid(bytes(81), marks=tuple(marks))
    rungs = techniques.select("unique-rectangle-1")

    def offers(grid):
        position = techniques.start(grid, with_game=True)
        return len(techniques.ladder(rungs).offers(position, True, rizume.jobs.batch.limits(None)).rungs)

    assert offers(game) == 1
    assert offers(replace(game, geometry=sudoku.Geometry.of(diagonal=True))) == 0


def test_a_proof_that_needs_the_diagonals_fails_without_them():
    trace = sudoku.explain(next(sudoku.generate(diagonal=True, seed=1)).grid).to_json()
    assert sudoku.verify(trace).valid
    assert not sudoku.verify(trace | {"diagonal": False}).valid


def test_a_mistake_in_a_large_game_is_found():
    made = next(sudoku.generate(size=16, seed=1))
    at = numbers(made.puzzle).index(0)
    wrong = numbers(made.solution)[at] % 16 + 1
    game = replace(made.grid, placed=bytes(wrong * (cell == at) for cell in range(256)))
    assert sudoku.hint(game).mistakes == ((at // 16 + 1, at % 16 + 1, wrong),)


def test_published_large_grids_are_not_all_hard():
    grids = [record.grid for record in sudoku.read(data.path("sudoku/large/16x16_published.txt"))]
    bands = Counter(rating.band for rating in sudoku.rate_many(grids))
    assert bands["easy"] > 30
    assert not bands["beyond"]


@settings(max_examples=25)
@given(strategies.integers(4, 9), strategies.integers(0, 2**64 - 1))
def test_random_regions_are_whole_and_are_no_lines(size, seed):
    letters = Shape.of(size, False, "random", (), None, None).geometry(seed, 0, 0).regions
    assert set(Counter(letters).values()) == {size}
    for letter in set(letters):
        cells = {divmod(at, size) for at, own in enumerate(letters) if own == letter}
        reached = [min(cells)]
        for r, c in reached:
            reached += ({(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & cells).difference(reached)
        assert len(reached) == size
        assert len({r for r, _ in cells}) > 1 < len({c for _, c in cells})


def test_targets_hold_in_variants():
    for made in sudoku.generate(2, size=16, level=3, clues="100-130", symmetry="quarter", seed=1):
        cells = numbers(made.puzzle)
        assert sudoku.rate(made.grid).level == 3
        assert 100 <= sum(map(bool, cells)) <= 130
        assert all(
            bool(cells[16 * r + c]) == bool(cells[16 * c + 15 - r]) for r in range(16) for c in range(16)
        )
    pattern = "X..X.X/.X.X../X....X/.X..X./..X..X/X.X.X."
    made = next(sudoku.generate(size=6, pattern=pattern, seed=1))
    assert [cell != "." for cell in made.puzzle] == [cell == "X" for cell in pattern.replace("/", "")]
    record = next(sudoku.generate(size=6, diagonal=True, minimal=True, seed=1)).to_json()
    for at in (at for at, cell in enumerate(record["puzzle"]) if cell != "."):
        assert (
            count_solutions(record | {"puzzle": f"{record['puzzle'][:at]}.{record['puzzle'][at + 1 :]}"}) > 1
        )


def test_tiny_grids_repeat_only_in_disguise_and_jobs_change_nothing():
    made = [one.puzzle for one in sudoku.generate(400, size=4, seed=1, jobs=2)]
    assert len(set(made)) == 400
    assert made[:50] == [one.puzzle for one in sudoku.generate(50, size=4, seed=1, jobs=1)]
    assert not set(made) & {one.puzzle for one in sudoku.generate(20, size=4, seed=1, exclude=made)}


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"size": 5}, "needs regions"),
        ({"size": 10}, "no grid has size 10"),
        ({"size": 12, "regions": "random"}, "from 4 to 9"),
        ({"regions": "AAAAABBBCCDDCCDD"}, "region 'A' has 5 cells"),
        ({"regions": "AAABCABBCCDBCDDD", "diagonal": True}, "can be filled"),
        ({"size": 6, "se": 2}, "only for classic"),
        ({"diagonal": True, "minutes": 5}, "only for classic"),
        ({"size": 16, "clues": 14}, "fewer than 15"),
    ],
)
def test_impossible_variants_are_refused_by_name(order, cause):
    with pytest.raises(rizume.OptionError, match=cause):
        sudoku.generate(**order)


@pytest.mark.parametrize(
    "options", ["--size 4", "--size 7 --regions random --diagonal", "--diagonal", "--size 12"]
)
def test_generated_lines_read_back_with_their_rules(options):
    order = ["sudoku", "generate", "-n", 3, "--seed", 1, *options.split()]
    rated = shell.records("sudoku", "rate", stdin=shell.run(*order).stdout)
    fields = ("puzzle", "size", "diagonal", "regions", "level", "status")
    assert [[one[name] for name in fields] for one in rated] == [
        [one[name] for name in fields] for one in shell.records(*order)
    ]
