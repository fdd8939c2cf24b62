"""The cube's two-phase solver against min2phase, and its optimal solver against vcube."""

import csv
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.timing import Race, best_seconds, check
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


def take_turns(ours: Callable[[], object], theirs: Callable[[], float]) -> tuple[float, float]:
    """These peers report their own seconds, which leave out making or loading their tables."""
    reported: list[float] = []
    best, _ = best_seconds(ours, lambda: reported.append(theirs()), rounds=3)
    return best, min(reported)


def race_two_phase(folder: Path, classes: Path) -> Race:
    cubes = (folder / "random.txt").read_text().split()
    check_solutions(cubes, [found.moves for found in cube.solve_many(cubes, jobs=1)], 20)

    def min2phase() -> float:
        timer = Path(__file__).with_name("TimeMin2Phase.java")
        seconds, *solutions = output_of(["java", "-cp", classes, timer], cubes)
        check_solutions(cubes, solutions, 20)
        return float(seconds)

    ours, theirs = take_turns(lambda: cube.solve_many(cubes, jobs=1), min2phase)
    return Race("Cube in 20 moves", len(cubes), ours, "min2phase", theirs)


def race_optimal(folder: Path, program: Path, length: int, count: int) -> Race:
    with (folder / "optimal_half_turn.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if int(row["length"]) == length][:count]
    cubes, scrambles = [row["facelets"] for row in rows], [row["scramble"] for row in rows]

    def solve() -> None:
        found = cube.solve_many(cubes, method="optimal", jobs=1)
        check_solutions(cubes, [solution.moves for solution in found], length)

    def vcube() -> float:
        # Each line is a number, the seconds, the length and the moves.
        command = [program.resolve(), "--coord=108", "--workers=1"]
        answers = [line.split() for line in output_of(command, scrambles, program.parent)]
        check([int(answer[2]) for answer in answers] == [length] * len(rows), "vcube")
        return sum(float(answer[1]) for answer in answers)

    ours, theirs = take_turns(solve, vcube)
    return Race(f"Optimal cube of {length} moves", len(rows), ours, "vcube", theirs)


def races(folder: Path, min2phase: Path | None, vcube: Path | None) -> Iterator[Race]:
    if min2phase:
        yield race_two_phase(folder, min2phase)
    for length, count in ((15, 40), (16, 15)) if vcube else ():
        yield race_optimal(folder, vcube, length, count)
