"""The time and memory of `rizume sudoku audit` on one thread, at two sizes, beside `rate --scale points`.

python -m bench.audit
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.timing import check, print_header, print_row
from rizume import sudoku

_PLANTED_EVERY = 1000


def write_book(path: Path, puzzles: list[tuple[str, str]]) -> dict[int, str]:
    """Returns the kind of fault that was planted on each line."""
    planted, rows, draw = {}, ["id,puzzle,solution"], random.Random(1)
    for at, (puzzle, solution) in enumerate(puzzles):
        if at % _PLANTED_EVERY == _PLANTED_EVERY - 1:
            planted[at + 2] = kind = draw.choice(["duplicate", "multiple", "solution"])
            if kind == "duplicate":
                puzzle, solution = (text[::-1] for text in puzzles[at - 1])
            elif kind == "multiple":
                puzzle = puzzle.replace(puzzle.strip(".")[0], ".", 1)
            else:
                solution = solution[1:] + solution[0]
        rows.append(f"p{at},{puzzle},{solution}")
    path.write_text("\n".join(rows))
    return planted


def measure(*arguments: object) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    child = subprocess.Popen(
        [sys.executable, "-m", "rizume", "sudoku", *map(str, arguments), "--json", "-j1"]
    )
    usage = os.wait4(child.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[25_000, 100_000])
    sizes = sorted(parser.parse_args().sizes)
    made = sudoku.generate(sizes[-1], symmetry="none", minimal=True, unrated=True, seed=1)
    puzzles = [(str(one.puzzle), str(one.solution)) for one in made]
    print_header("Puzzles", "CPU s", "CPU ms a puzzle", "Peak MB", "Time / `rate`")
    with tempfile.TemporaryDirectory() as folder:
        book, report = Path(folder, "book.csv"), Path(folder, "report.jsonl")
        rating = None
        for size in sizes:
            planted = write_book(book, puzzles[:size])
            rating = rating or measure("rate", book, "--scale", "points", "-o", report)[0] / size
            seconds, megabytes = measure("audit", book, "-o", report)
            with report.open() as lines:
                found = {
                    record["line"]: finding["kind"]
                    for record in map(json.loads, lines)
                    for finding in record["findings"]
                    if finding["kind"] != "guessing"
                }
            check(found == planted, "the findings are not the planted faults")
            each = seconds / size
            print_row(
                f"{size:,}",
                f"{seconds:.1f}",
                f"{1000 * each:.2f}",
                f"{megabytes:.0f}",
                f"{each / rating:.2f}",
            )


if __name__ == "__main__":
    main()
