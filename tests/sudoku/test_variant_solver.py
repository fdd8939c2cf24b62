import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given, settings, strategies as st

from rizume import _core
from rizume.jobs import batch
from rizume.sudoku import solve, solve_many
from rizume.sudoku.model.geometry import Geometry
from rizume.sudoku.model.grid import Grid, to_cells
from rizume.sudoku.solving import general
from rizume.sudoku.solving.sat import SatModel
from rizume.sudoku.solving.solver import solve_chunk
from tests import data

SMALL = [
    Geometry.of(4),
    Geometry.of(4, diagonal=True),
    Geometry.of(regions="AAAB ABBB CCDD CCDD"),
    Geometry.of(regions="AAABB AABBB CCCDD CCEDD EEEED"),
    Geometry.of(6),
    Geometry.of(6, diagonal=True),
]


def blank(geometry):
    return Grid(bytes(geometry.size**2), geometry=geometry)


def large(name, size):
    lines = data.path(f"sudoku/large/{name}").read_text(encoding="utf-8").splitlines()
    return [Grid(to_cells(line), geometry=Geometry.of(size)) for line in lines]


def solves(grid, solution):
    digits = list(range(1, grid.geometry.size + 1))
    return all(clue in (0, digit) for clue, digit in zip(grid.givens, solution, strict=True)) and all(
        sorted(solution[cell] for cell in house.cells) == digits for house in grid.geometry.houses
    )


def every_solution(grid):
    """Plain backtracking, cell by cell."""
    cells = list(grid.givens)
    houses = [house.cells for house in grid.geometry.houses]
    peers = [{c for house in houses if cell in house for c in house} - {cell} for cell in range(len(cells))]

    def fill(cell):
        if cell == len(cells):
            yield bytes(cells)
            return
        for digit in [grid.givens[cell]] if grid.givens[cell] else range(1, grid.geometry.size + 1):
            if all(cells[peer] != digit for peer in peers[cell]) and (
                not grid.marks or grid.marks[cell] >> digit - 1 & 1
            ):
                cells[cell] = digit
                yield from fill(cell + 1)
        cells[cell] = grid.givens[cell]

    return set(fill(0))


def thinned(geometry, share, random):
    digits = [0, *random.sample(range(1, geometry.size + 1), geometry.size)]
    full = to_cells(solve(blank(geometry)).solution)
    return bytearray(digits[digit] if random.random() < share else 0 for digit in full)


@st.composite
def small_grids(draw):
    geometry, random = draw(st.sampled_from(SMALL)), Random(draw(st.integers(0, 10**6)))
    cells = thinned(geometry, 0.05 * geometry.size, random)
    if random.random() < 0.3:
        cells[random.randrange(len(cells))] = random.randint(1, geometry.size)
    marks = None
    if random.random() < 0.3:
        marks = tuple(geometry.every_digit & ~(1 << random.randrange(30)) for _ in cells)
    return Grid(bytes(cells), None, marks, marks is not None, geometry)


@settings(max_examples=120, derandomize=True, deadline=None)
@given(small_grids())
def test_each_method_agrees_with_plain_backtracking(grid):
    expected = every_solution(grid)
    verdict = solve(grid, count=10**6)
    assert (verdict.count, verdict.count_is_exact) == (len(expected), True)
    shown = {to_cells(text) for text in (verdict.solution, verdict.other_solution) if text}
    assert shown <= expected
    assert len(shown) == min(2, len(expected))

    solver = general._solver(grid.geometry)
    search = _core.GeneralSearch(solver, grid.givens, grid.marks or (), looking=True)
    while (found := search.advance(10**6, 1, batch.limits(None)))[1]:
        pass
    assert found[0] == len(expected)

    if (candidates := solver.candidates(grid.givens, grid.marks or ())) and len(expected) < 300:
        model = SatModel(grid.geometry, candidates)
        while not model.exhausted:
            model.next_solution(100)
        assert model.total == len(expected)
        assert len(set(model.solutions) & expected) == min(2, len(expected))


@pytest.mark.parametrize(("size", "diagonal", "grids"), [(4, False, 288), (4, True, 48), (6, True, 8640)])
@pytest.mark.parametrize("guesses", [None, 1])
def test_published_counts(size, diagonal, grids, guesses, monkeypatch):
    if guesses:  # Hands over at once, so that the methods take turns.
        monkeypatch.setattr(general, "_PLAIN_GUESSES", guesses)
        monkeypatch.setattr(general, "_GUESSES_A_TURN", guesses)
    grid = blank(Geometry.of(size, diagonal=diagonal))
    verdict = solve(grid, count=10**6)
    assert (verdict.count, verdict.count_is_exact) == (grids, True)
    verdict = solve(grid, count=40)
    assert (verdict.count, verdict.count_is_exact) == (40, False)


@pytest.mark.parametrize("size", [8, 9, 12, 16, 25])
@pytest.mark.parametrize("share", [0, 0.1])
def test_sparse_grids_with_diagonals(size, share):
    geometry = Geometry.of(size, diagonal=True)
    grid = Grid(bytes(thinned(geometry, share, Random(size))), geometry=geometry)
    verdict = solve(grid, count=100)
    assert verdict.status == "multiple"
    assert solves(grid, to_cells(verdict.solution))
    assert solves(grid, to_cells(verdict.other_solution))
    assert verdict.differences


def test_a_layout_without_a_solution():
    # Row 1 and region A differ by a cell each, so r1c9 must equal r2c8, and the rising diagonal holds both.
    regions = "AAAAAAAAB BBBBBBBAB" + "".join(letter * 9 for letter in "CDEFGHI")
    verdict = solve(blank(Geometry.of(regions=regions, diagonal=True)))
    assert (verdict.status, verdict.clashes) == ("none", [])


def test_records_of_a_large_grid():
    cells = bytearray(256)
    cells[0] = cells[255] = 12
    record = solve(Grid(bytes(cells), geometry=Geometry.of(16, diagonal=True))).to_json()
    assert record["puzzle"] == "12 " + "0 " * 254 + "12"
    assert (record["size"], record["diagonal"], record["regions"]) == (16, True, None)
    assert record["clashes"] == [[(1, 1), (16, 16)]]
    assert "falling diagonal" in record["reason"]
    verdict = solve(Grid(bytes(cells), geometry=Geometry.of(16)))
    pairs = enumerate(zip(verdict.solution.split(), verdict.other_solution.split(), strict=True))
    assert verdict.differences == [(at // 16 + 1, at % 16 + 1) for at, (a, b) in pairs if a != b]


def test_variants_keep_their_place_in_a_batch():
    puzzles = [data.EASY, blank(SMALL[1]), "nonsense", blank(Geometry.of(9, diagonal=True))] * 5
    records = [verdict.to_json() for verdict in solve_many(puzzles)]
    assert [record["status"] for record in records] == ["unique", "multiple", "invalid", "multiple"] * 5
    assert [record.get("size") for record in records] == [None, 4, None, 9] * 5
    assert [verdict.to_json() for verdict in solve_many(puzzles, 3)] == records
    with ThreadPoolExecutor(2) as pool:
        assert [verdict.to_json() for verdict in solve_many(puzzles, executor=pool)] == records


def test_time_runs_out():
    verdict = solve(blank(Geometry.of(16)), count=10**15, timeout=0.3)
    assert not verdict.count_is_exact
    assert solve(large("25x25_minimal.txt", 25)[8], timeout=0.05).status == "unknown"


def test_a_stop_keeps_what_was_finished():
    stop = _core.StopFlag()
    token = batch._stop.set(stop)
    threading.Timer(0.5, stop.set).start()
    try:
        verdicts = solve_chunk([blank(SMALL[0]), blank(Geometry.of(16))], count=10**15, timeout=None)
        assert next(verdicts).count == 288
        with pytest.raises(_core.Stopped):
            next(verdicts)
    finally:
        batch._stop.reset(token)


def test_published_jigsaws():
    for row in data.table("sudoku/jigsaw.tsv"):
        verdict = solve(Grid(to_cells(row["givens"]), geometry=Geometry.of(regions=row["regions"])))
        assert (verdict.status, verdict.solution) == ("unique", row["solution"])


@pytest.mark.parametrize(
    ("name", "size", "which"),
    [
        ("16x16_published.txt", 16, slice(None)),
        ("25x25_minimal.txt", 25, slice(1, 3)),
        pytest.param("25x25_minimal.txt", 25, slice(None), marks=pytest.mark.slow),
    ],
)
def test_published_large_grids(name, size, which):
    grids = large(name, size)[which]
    for grid, verdict in zip(grids, solve_many(grids), strict=True):
        assert verdict.status == "unique"
        assert solves(grid, to_cells(verdict.solution))
