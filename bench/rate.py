"""How long `rate` takes on one thread, beside the bare solving path that it prices.

python -m bench.rate
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bench.timing import DATA, check, print_header, print_row
from rizume import sudoku

_ROUNDS = 3
_CHUNK = 250


def seconds(work: Callable[[str], object], puzzles: list[str]) -> float:
    started = time.process_time()
    for puzzle in puzzles:
        work(puzzle)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    puzzles = (parser.parse_args().data / "sudoku" / "speed" / "ordinary.txt").read_text().split()
    for puzzle in puzzles[:500]:
        uses = sudoku.rate(puzzle, scale="points").techniques
        check(sum(uses.values()) == len(sudoku.explain(puzzle).steps), puzzle)
    rivals = {"explain, left packed": sudoku.explain} | {
        f"--scale {scale}": partial(sudoku.rate, scale=scale) for scale in ("points", "points,minutes")
    }
    totals = dict.fromkeys(rivals, 0.0)
    for at in range(0, len(puzzles), _CHUNK):
        for name, work in rivals.items():
            totals[name] += min(seconds(work, puzzles[at : at + _CHUNK]) for _ in range(_ROUNDS))
    print_header("Job, on ordinary.txt", "CPU ms a puzzle", "Ratio")
    for name, total in totals.items():
        print_row(name, f"{1000 * total / len(puzzles):.2f}", f"{total / next(iter(totals.values())):.2f}")


if __name__ == "__main__":
    main()
