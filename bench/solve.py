"""Sudoku solving and minimal generation, against tdoku.

python -m bench.solve --tdoku PATH/libtdoku_shared.so
"""

import argparse
import ctypes
from pathlib import Path

from bench.timing import DATA, best_seconds, check, print_header, print_row
from rizume import sudoku

FILES = ("easy", "ordinary", "17clue", "multiple", "top1465", "hardest11plus", "hardest1106")


class Tdoku:
    def __init__(self, path: Path) -> None:
        self._library = ctypes.CDLL(str(path))
        self._solve = self._library.TdokuSolverDpllTriadSimd
        self._solve.restype = ctypes.c_size_t
        self._solution = ctypes.create_string_buffer(82)
        self._guesses = ctypes.byref(ctypes.c_size_t())

    def counts(self, puzzles: list[bytes], limit: int = 2) -> list[int]:
        """Its fastest mode, which counts and keeps no solution."""
        solve, solution, guesses, most = self._solve, self._solution, self._guesses, ctypes.c_size_t(limit)
        return [solve(puzzle, most, 0, solution, guesses) for puzzle in puzzles]

    def idle(self, puzzles: list[bytes]) -> list[int]:
        """The same calls to a function that does nothing, to take the cost of ctypes off its time."""
        nothing, solution, guesses, most = (
            ctypes.CDLL(None).abs,
            self._solution,
            self._guesses,
            ctypes.c_size_t(2),
        )
        return [nothing(puzzle, most, 0, solution, guesses) for puzzle in puzzles]

    def solution(self, puzzle: bytes) -> str:
        self._solve(puzzle, ctypes.c_size_t(1), 1, self._solution, self._guesses)
        return self._solution.value.decode()

    def minimal_puzzle(self) -> str:
        grid = ctypes.create_string_buffer(b"." * 81)
        self._library.TdokuConstrain(False, grid)
        self._library.TdokuMinimize(False, False, grid)
        return grid.value.decode()


def race(name: str, puzzles: list[str], peer: Tdoku) -> None:
    encoded = [puzzle.encode() for puzzle in puzzles]
    for text, verdict, count in zip(encoded, sudoku.solve_many(puzzles), peer.counts(encoded), strict=True):
        check(verdict.count == count, verdict.puzzle)
        check(
            peer.solution(text if count == 1 else verdict.solution.encode()) == verdict.solution,
            verdict.puzzle,
        )
    ours, theirs, overhead = best_seconds(
        lambda: sudoku.solve_many(puzzles), lambda: peer.counts(encoded), lambda: peer.idle(encoded)
    )
    theirs -= overhead
    many = puzzles * round(0.3 / ours + 0.5)
    one, two = best_seconds(lambda: sudoku.solve_many(many), lambda: sudoku.solve_many(many, jobs=2))
    size = len(puzzles)
    print_row(
        name, f"{size / ours:,.0f}", f"{size / theirs:,.0f}", f"{theirs / ours:.2f}", f"{one / two:.2f}"
    )


def race_generators(peer: Tdoku, size: int = 2000) -> None:
    def generate(jobs: int = 1) -> list[str]:
        return [made.puzzle for made in sudoku.generate(size, minimal=True, unrated=True, jobs=jobs, seed=1)]

    for puzzle in generate()[:200]:
        fewer = [f"{puzzle[:at]}.{puzzle[at + 1 :]}".encode() for at in range(81) if puzzle[at] != "."]
        check(peer.counts([puzzle.encode(), *fewer]) == [1] + [2] * len(fewer), puzzle)
    ours, theirs, two = best_seconds(
        generate, lambda: [peer.minimal_puzzle() for _ in range(size)], lambda: generate(2), rounds=3
    )
    print_row(
        "generate minimal",
        f"{size / ours:,.0f}",
        f"{size / theirs:,.0f}",
        f"{theirs / ours:.2f}",
        f"{ours / two:.2f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tdoku", type=Path, required=True, help="tdoku, built as a shared library")
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    peer = Tdoku(options.tdoku)
    print_header("File", "Rizume, puzzles/s", "tdoku, puzzles/s", "Ratio", "Two threads / one")
    for name in FILES:
        race(name, (options.data / "sudoku" / "speed" / f"{name}.txt").read_text().split(), peer)
    race_generators(peer)


if __name__ == "__main__":
    main()
