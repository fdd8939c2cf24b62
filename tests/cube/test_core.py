"""The native solvers' own checks. `make sanitize` runs these under ASan and UBSan."""

import mmap

import pytest

from rizume import _core, cube
from rizume.cube import cache
from tests.cube.reference import solves, turned

UNLIMITED = _core.Limits(None, None)
SOLVED = bytes([*range(8), *[0] * 8, *range(12), *[0] * 12])
FLIPPED = SOLVED[:-1] + b"\1"


def two_phase():
    return _core.TwoPhase(cache.load("two-phase"))


@pytest.mark.parametrize(
    "call",
    [
        lambda: _core.cube_table_size("pocket"),
        lambda: _core.TwoPhase(memoryview(bytes(64))),
        lambda: _core.Optimal(cache.load("two-phase"), False),
        lambda: _core.build_cube_table(
            "two-phase", cache.load("two-phase"), 1, _core.TableProgress(), UNLIMITED
        ),
        lambda: two_phase().solve(SOLVED[1:], 20, UNLIMITED),
        lambda: two_phase().solve(FLIPPED, 20, UNLIMITED),
        lambda: two_phase().solve(bytes([200] * 40), 20, UNLIMITED),
        lambda: two_phase().solve(SOLVED, -1, UNLIMITED),
    ],
)
def test_bad_arguments_raise(call):
    with pytest.raises((ValueError, TypeError)):
        call()


def test_a_stop_flag_ends_a_build():
    stop = _core.StopFlag()
    stop.set()
    buffer = memoryview(mmap.mmap(-1, _core.cube_table_size("two-phase")))
    with pytest.raises(_core.Stopped):
        _core.build_cube_table("two-phase", buffer, 2, _core.TableProgress(), _core.Limits(None, stop))


def test_two_phase_finds_a_shortest_length_and_proves_that_there_is_no_shorter():
    scramble = "R U F' D2 L B' U2 R' F"
    stickers = turned(scramble)
    shortest = cube.solve(stickers, method="bidirectional").length
    found = cube.solve(stickers, method="two-phase", max_moves=shortest)
    assert found.length == shortest == 9
    assert solves(scramble, found.moves)
    assert cube.solve(stickers, method="two-phase", max_moves=shortest - 1).status == "none"
