"""A build for any platform has every vector path that the processor allows, and gives the same answers."""

import hashlib
import platform
from importlib.metadata import distribution

from numpy._core._multiarray_umath import __cpu_features__ as FEATURES  # noqa: N812

from rizume import _core, magic, numberlink, sudoku
from tests.data import HARDEST, OTHER


def has(names):
    return all(FEATURES.get(name) for name in names.split())


def test_the_vector_paths_are_those_that_numpy_finds_the_processor_to_have():
    avx2 = has("AVX2")
    avx512 = has("AVX512F AVX512VL AVX512BW AVX512VPOPCNTDQ")
    assert _core.solver_names() == ["avx512"] * avx512 + ["avx2"] * avx2 + ["portable"]
    assert _core.link_kernels() == 1 + avx2
    assert _core.cube_kernels() == 1 + has("SSE42 POPCNT")


def test_seeded_answers_are_the_same_everywhere():
    answers = [
        [one.puzzle for one in sudoku.generate(3, seed=7)],
        [one.to_json()["puzzle"] for one in sudoku.generate(1, seed=7, rules="killer", size=6)],
        [step.text for step in sudoku.explain(OTHER).steps],
        sudoku.solve(HARDEST).solution,
        [str(one.board) for one in numberlink.generate(2, size=6, seed=7)],
        [str(one) for one in magic.generate(5, seed=7)],
    ]
    assert hashlib.sha256(repr(answers).encode()).hexdigest()[:16] == "e6fdaaa78a0be4b7"


def test_the_notices_of_what_is_compiled_in_come_with_it():
    names = {file.name for file in distribution("rizume").files if "licenses" in file.parts}
    mingw = {"mingw-w64.txt"} if platform.system() == "Windows" else set()
    assert names >= {"LICENSE", "nanobind.txt", "robin_map.txt"} | mingw
