"""No argument may crash the native core. `make sanitize` runs these under ASan and UBSan."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rizume import _core
from rizume.sudoku import techniques
from rizume.sudoku.engines import native
from rizume.sudoku.geometry import CLASSIC
from tests.data import EASY, EMPTY
from tests.sudoku import reference

UNLIMITED = _core.Limits(None, None)
HOUSES = [house.cells for house in CLASSIC.houses]


def solve(items, limit=2, limits=UNLIMITED, solver=None):
    return _core.solve_batch(items, lambda index: None, limit, limits, solver)


@pytest.mark.parametrize("solver", _core.solver_names())
@given(reference.grids())
def test_each_solver_agrees_with_the_plain_one(solver, grid):
    expected = reference.solutions(grid, 4)
    count, gave_up, first, second = solve([grid], 4, solver=solver).answer(0)
    assert (count, gave_up) == (len(expected), False)
    found = {first, second} - {None}
    assert len(found) == min(count, 2)
    assert all(reference.solves(solution, grid) for solution in found)


@given(reference.grids())
def test_all_solvers_find_the_same_solutions(grid):
    assert len({solve([grid], solver=name).answer(0) for name in _core.solver_names()}) == 1


@given(st.text(max_size=90) | st.text("/:-.09é\0", min_size=81, max_size=81) | st.binary() | st.none())
def test_only_digits_and_dots_are_read(item):
    is_grid = isinstance(item, str) and len(item) == 81 and set(item) <= set(".0123456789")
    assert (solve([item]).answer(0) is not None) == is_grid


def test_a_stop_flag_keeps_the_finished_grids():
    stop = _core.StopFlag()
    stop.set()
    assert len(solve([EASY, EMPTY, EASY], 2**62, _core.Limits(None, stop))) == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda: solve([EASY], 0),
        lambda: solve([EASY], -1),
        lambda: solve([EASY], solver="abacus"),
        lambda: solve([EASY]).answer(1),
        lambda: _core.solve_batch(items := ["?", "?"], lambda index: items.clear(), 2, UNLIMITED),
        lambda: _core.Limits(float("nan"), None),
        lambda: _core.Geometry(9, HOUSES[:-1]),
        lambda: _core.Geometry(99, HOUSES),
        lambda: _core.Geometry(9, [HOUSES[1], *HOUSES[1:]]),
        lambda: _core.Geometry(9, [(-1, *HOUSES[0][1:]), *HOUSES[1:]]),
        lambda: _core.Rung("telepathy", {}, []),
        lambda: _core.Rung("naked_subset", {"size": 1000}, []),
        lambda: _core.Position(native(CLASSIC), bytes(81), None, [1] * 80),
    ],
)
def test_bad_arguments_raise(call):
    with pytest.raises((ValueError, TypeError, IndexError)):
        call()


@given(
    st.binary(min_size=79, max_size=82)
    | st.lists(st.sampled_from([0] * 20 + [*range(11)]), min_size=81, max_size=81).map(bytes)
)
def test_the_ladder_survives_any_cells(cells):
    ladder = techniques.ladder(techniques.all_rungs())
    with suppress(ValueError):
        ladder.climb(_core.Position(native(CLASSIC), cells), _core.Limits(0.01, None))
        assert len(cells) == 81
        assert max(cells) <= 9
