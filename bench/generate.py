"""Generating to order, beside qqwing, and filling patterns, against puzzle-generator.

python -m bench.generate --qqwing PATH/qqwing --filler PATH/NP.jar
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from bench.timing import DATA, check, print_header, print_row
from rizume import sudoku

PATTERN_SECONDS = 30


def ours(n: int, **order: object) -> tuple[float, list[sudoku.Puzzle]]:
    started = time.process_time()
    made = list(sudoku.generate(n, jobs=1, seed=1, **order))
    return time.process_time() - started, made


def child_seconds(*command: object, limit: float | None = None) -> tuple[float, str]:
    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = used()
    try:
        text = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=limit).stdout
    except subprocess.TimeoutExpired:
        text = ""
    return used() - before, text


def orders(qqwing: Path | None) -> None:
    print_header("Order", "Puzzles/s")
    rates = {}
    for level in range(1, 14):
        seconds, made = ours(200 if level <= 10 else 30, level=level)
        check(all(sudoku.rate(one.puzzle, scale="points").level == level for one in made), f"level {level}")
        rates[level] = len(made) / seconds
    for levels in ((1, 2, 3), (4, 5, 6), (7, 8, 9, 10), (11, 12, 13)):
        print_row(f"Levels {', '.join(map(str, levels))}", "; ".join(f"{rates[n]:,.0f}" for n in levels))
    for difficulty in ("easy", "intermediate") if qqwing else ():
        seconds, text = child_seconds(qqwing, "--generate", 100, "--difficulty", difficulty, "--one-line")
        check([verdict.status for verdict in sudoku.solve_many(text.split())] == ["unique"] * 100, "qqwing")
        print_row(f"qqwing, {difficulty}", f"{100 / seconds:.0f}")
    families = sudoku.technique_families()
    for family in dict.fromkeys(families.values()):
        seconds, made = ours(10, require=family)
        check(all(families[sudoku.rate(one.puzzle).hardest] == family for one in made), family)
        print_row(f"`--require {family}`", f"{len(made) / seconds:,.1f}")


def peer_fill_seconds(jar: Path, pattern: str) -> float:
    """Less the time that Java takes to start."""
    with tempfile.TemporaryDirectory() as folder:
        rows = (" ".join(pattern[at : at + 9]).replace(".", "-") for at in range(0, 81, 9))
        (source := Path(folder, "pattern.txt")).write_text("\n".join(["pattern", *rows, ""]))
        started = time.perf_counter()
        child_seconds("java", "-jar", jar, "-g", source, Path(folder, "out.txt"), limit=PATTERN_SECONDS)
        whole = time.perf_counter() - started
        started = time.perf_counter()
        child_seconds("java", "-jar", jar)
        return whole - (time.perf_counter() - started)


def patterns(path: Path, jar: Path | None) -> None:
    drawings, times = path.read_text().split(), []
    for drawing in drawings:
        seconds, made = ours(1, pattern=drawing, timeout=PATTERN_SECONDS)
        for one in made:
            check([cell != "." for cell in one.puzzle] == [cell == "X" for cell in drawing], drawing)
            check(sudoku.solve(one.puzzle).status == "unique", drawing)
        times.append(seconds if made else float("inf"))
    print()
    print_header("Filler", "Patterns", f"Filled within {PATTERN_SECONDS} s", "Median, ms", "Longest, ms")
    rows = {"Rizume": times}
    if jar:
        rows |= {
            "Rizume, every tenth": times[::10],
            "puzzle-generator": [peer_fill_seconds(jar, d) for d in drawings[::10]],
        }
    for name, seconds in rows.items():
        filled = sum(each < PATTERN_SECONDS - 1 for each in seconds)
        print_row(
            name,
            len(seconds),
            filled,
            f"{1000 * statistics.median(seconds):,.1f}",
            f"{1000 * max(seconds):,.0f}",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--qqwing", type=Path)
    parser.add_argument("--filler", type=Path, help="puzzle-generator's NP.jar")
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    orders(options.qqwing)
    patterns(options.data / "sudoku" / "patterns.txt", options.filler)


if __name__ == "__main__":
    main()
