"""The cube's two-phase solver against min2phase, and its optimal solver against vcube.

python -m bench.cube --min2phase CLASSES --vcube PATH/vc-optimal
"""

import argparse
import csv
import subprocess
from pathlib import Path

from bench.timing import DATA, best_seconds, check, print_header, print_row
from rizume import cube


def output_of(command: list[object], lines: list[str], folder: Path | None = None) -> list[str]:
    text = "".join(line + "\n" for line in lines)
    done = subprocess.run(
        list(map(str, command)), input=text, capture_output=True, text=True, cwd=folder, check=True
    )
    return done.stdout.splitlines()


def check_solutions(cubes: list[str], solutions: list[str], most: int) -> None:
    for state, moves in zip(cubes, solutions, strict=True):
        check(cube.parse(state).turn(moves).is_solved and len(moves.split()) <= most, state)


def race_two_phase(folder: Path, classes: Path) -> None:
    cubes = (folder / "random.txt").read_text().split()
    check_solutions(cubes, [found.moves for found in cube.solve_many(cubes, jobs=1)], 20)
    [ours] = best_seconds(lambda: cube.solve_many(cubes, jobs=1), rounds=2)
    seconds, *solutions = output_of(
        ["java", "-cp", classes, Path(__file__).with_name("TimeMin2Phase.java")], cubes
    )
    check_solutions(cubes, solutions, 20)
    theirs = float(seconds)
    print_row(
        "Two-phase, random.txt",
        len(cubes),
        f"{1000 * ours / len(cubes):.2f}",
        f"{1000 * theirs / len(cubes):.2f}",
        f"{theirs / ours:.1f}",
    )


def race_optimal(folder: Path, program: Path, length: int, count: int) -> None:
    with (folder / "optimal_half_turn.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if int(row["length"]) == length][:count]
    cubes = [row["facelets"] for row in rows]
    found: list[cube.Solution] = []
    cube.solve(cubes[0], method="optimal")
    [ours] = best_seconds(lambda: found.extend(cube.solve_many(cubes, method="optimal", jobs=1)), rounds=1)
    check_solutions(cubes, [solution.moves for solution in found], length)
    # Each line is a number, the seconds, the length and the moves. Loading the table is not in them.
    command = [program.resolve(), "--coord=108", "--workers=1"]
    answers = [line.split() for line in output_of(command, [row["scramble"] for row in rows], program.parent)]
    check([int(answer[2]) for answer in answers] == [length] * len(rows), "vcube")
    theirs = sum(float(answer[1]) for answer in answers)
    print_row(
        f"Optimal, length {length}",
        len(rows),
        f"{1000 * ours / len(rows):,.0f}",
        f"{1000 * theirs / len(rows):,.0f}",
        f"{theirs / ours:.1f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--min2phase", type=Path, help="the folder of its compiled classes")
    parser.add_argument("--vcube", type=Path, help="vc-optimal, with its 325 MB table 108 enabled")
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    print_header("Job", "Cubes", "Rizume, ms", "Peer, ms", "Ratio")
    if options.min2phase:
        race_two_phase(options.data / "cube", options.min2phase)
    for length, count in ((15, 40), (16, 15)) if options.vcube else ():
        race_optimal(options.data / "cube", options.vcube, length, count)


if __name__ == "__main__":
    main()
