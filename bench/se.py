"""The `se` scale against skfr, for speed and for agreement with Sudoku Explainer's own ratings.

python -m bench.se --skfr PATH/skfr
"""

import argparse
import csv
import os
import re
import subprocess
import tempfile
from pathlib import Path

from bench.timing import DATA, Race, best_seconds, check, print_header, print_row
from rizume import sudoku


def skfr_ratings(program: Path, puzzles: list[str]) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.txt").write_text("\n".join(puzzles) + "\n")
        one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
        subprocess.run([program.resolve(), "--input=in"], cwd=folder, env=one_thread, capture_output=True)
        rated = dict(re.findall(r"(\S{81}) ED= ?([\d.]+)", Path(folder, "in_rat.txt").read_text()))
    return [float(rated.get(puzzle, 0)) for puzzle in puzzles]


def our_ratings(puzzles: list[str]) -> list[float]:
    return [sudoku.rate(puzzle, scale="se").se for puzzle in puzzles]


def shares(found: list[float], rows: list[dict[str, str]]) -> list[str]:
    errors = [abs(round(10 * (se - float(row["se"])))) for se, row in zip(found, rows, strict=True)]
    return [f"{sum(error <= most for error in errors) / len(errors):.1%}" for most in (0, 2, 3)]


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open() as file:
        return list(csv.DictReader(file))


def race(program: Path, rows: list[dict[str, str]]) -> tuple[Race, dict[str, list[float]]]:
    """With each side's ratings."""
    puzzles = [row["puzzle"] for row in rows]
    found: dict[str, list[float]] = {}
    ours, theirs = best_seconds(
        lambda: found.update(Rizume=our_ratings(puzzles)),
        lambda: found.update(skfr=skfr_ratings(program, puzzles)),
        rounds=2,
    )
    exact = sum(se == float(row["se"]) for se, row in zip(found["Rizume"], rows, strict=True))
    check(all(found["Rizume"]) and exact > 0.99 * len(rows), "se")
    return Race("Rate on the se scale", len(rows), ours, "skfr", theirs), found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--skfr", type=Path, required=True)
    parser.add_argument("--hardest", action="store_true", help="also rate the hardest, which takes minutes")
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    rows = read_rows(options.data / "sudoku" / "se_ratings.csv")
    _, found = race(options.skfr, rows)
    print_header("Rater", "Exact", "Within 0.2", "Within 0.3")
    for name, ratings in found.items():
        print_row(name, *shares(ratings, rows))
    if options.hardest:
        rows = read_rows(options.data / "sudoku" / "se_ratings_hardest.csv")
        print_row("Rizume, the hardest", *shares(our_ratings([row["puzzle"] for row in rows]), rows))


if __name__ == "__main__":
    main()
