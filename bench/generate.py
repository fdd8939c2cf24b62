"""Generating to order, beside qqwing, and filling patterns, against puzzle-generator.

python -m bench.generate
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from bench.timing import DATA, Race, check, print_header, print_row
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


def race_qqwing(program: Path, count: int = 200) -> Race:
    """Its "easy" puzzles need only singles."""
    seconds, made = ours(count, techniques="singles", symmetry="none")
    theirs, text = child_seconds(program, "--generate", count, "--difficulty", "easy", "--one-line")
    puzzles = [one.puzzle for one in made] + text.split()
    check(
        [sudoku.explain(one, techniques="singles").solved for one in puzzles] == [True] * 2 * count, "singles"
    )
    return Race("Generate easy, rated", count, seconds, "qqwing", theirs)


def orders() -> None:
    print_header("Order", "Puzzles/s")
    rates = {}
    for level in range(1, 14):
        seconds, made = ours(200 if level <= 10 else 30, level=level)
        check(all(sudoku.rate(one.puzzle, scale="points").level == level for one in made), f"level {level}")
        rates[level] = len(made) / seconds
    for levels in ((1, 2, 3), (4, 5, 6), (7, 8, 9, 10), (11, 12, 13)):
        print_row(f"Levels {', '.join(map(str, levels))}", "; ".join(f"{rates[n]:,.0f}" for n in levels))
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


def fill_seconds(drawing: str) -> float:
    seconds, made = ours(1, pattern=drawing, timeout=PATTERN_SECONDS)
    for one in made:
        check([cell != "." for cell in one.puzzle] == [cell == "X" for cell in drawing], drawing)
        check(sudoku.solve(one.puzzle).status == "unique", drawing)
    return seconds if made else float("inf")


def patterns(path: Path) -> None:
    times = list(map(fill_seconds, path.read_text().split()))
    print()
    print_header("Patterns", f"Filled within {PATTERN_SECONDS} s", "Median, ms", "Longest, ms")
    filled, median = sum(each < PATTERN_SECONDS for each in times), statistics.median(times)
    print_row(len(times), filled, f"{1000 * median:,.1f}", f"{1000 * max(times):,.0f}")


def race_filler(jar: Path, path: Path) -> Race:
    drawings = path.read_text().split()[::10]
    theirs = sum(peer_fill_seconds(jar, drawing) for drawing in drawings)
    return Race(
        "Fill a clue pattern", len(drawings), sum(map(fill_seconds, drawings)), "puzzle-generator", theirs
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    orders()
    patterns(options.data / "sudoku" / "patterns.txt")


if __name__ == "__main__":
    main()
