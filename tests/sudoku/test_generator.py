import pytest

from rizume import OptionError, sudoku
from tests.sudoku import reference

IMAGES = {
    "half": [lambda r, c: (8 - r, 8 - c)],
    "quarter": [lambda r, c: (8 - c, r)],
    "horizontal": [lambda r, c: (8 - r, c)],
    "vertical": [lambda r, c: (r, 8 - c)],
    "diagonal": [lambda r, c: (c, r)],
    "antidiagonal": [lambda r, c: (8 - c, 8 - r)],
    "full": [lambda r, c: (c, r), lambda r, c: (8 - r, c)],
}


def made(n=3, **options):
    puzzles = list(sudoku.generate(n, **{"seed": 1} | options))
    assert len(puzzles) == n
    for puzzle in puzzles:
        assert reference.solutions(puzzle.puzzle, 2) == [puzzle.solution]
    return [puzzle.puzzle for puzzle in puzzles]


def clue_cells(puzzle):
    return {divmod(cell, 9) for cell in range(81) if puzzle[cell] != "."}


@pytest.mark.parametrize("symmetry", [None, *IMAGES])
def test_symmetry(symmetry):
    for cells in map(clue_cells, made(symmetry=symmetry)):
        for image in IMAGES[symmetry or "half"]:
            assert {image(*cell) for cell in cells} == cells


@pytest.mark.parametrize(("clues", "symmetry"), [(21, "none"), (23, "half"), (31, "half"), (80, "full")])
def test_clues(clues, symmetry):
    assert {len(clue_cells(puzzle)) for puzzle in made(clues=clues, symmetry=symmetry)} == {clues}


@pytest.mark.parametrize("symmetry", [None, "half"])
def test_minimal(symmetry):
    for puzzle in made(2, minimal=True, unrated=True, symmetry=symmetry):
        for cell in (cell for cell in range(81) if puzzle[cell] != "."):
            assert len(reference.solutions(puzzle[:cell] + "." + puzzle[cell + 1 :], 2)) == 2


def test_techniques():
    assert all(map(reference.solved_by_basics, made(10, techniques="singles")))
    assert all(map(reference.solved_by_basics, made(5, techniques=["singles"], minimal=True)))


def test_the_seed_alone_decides():
    assert made(12, jobs=1) == made(12, jobs=3)
    assert made(4) != made(4, seed=2)
    assert next(sudoku.generate()).seed != next(sudoku.generate()).seed


@pytest.mark.parametrize(
    "options", [{"clues": 16}, {"clues": 30, "symmetry": "quarter"}, {"techniques": "x"}, {"seed": -1}]
)
def test_impossible_orders_are_refused_at_once(options):
    with pytest.raises(OptionError):
        sudoku.generate(**options)


@pytest.mark.parametrize(("band", "levels"), [("easy", [1, 2, 3]), ("Hard", [7, 8, 9])])
def test_a_band_asks_for_its_levels(band, levels):
    ratings = [sudoku.rate(puzzle) for puzzle in made(level=band)]
    assert [(one.band, one.level) for one in ratings] == [(band.lower(), level) for level in levels]
