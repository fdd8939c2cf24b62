"""Processor time for a new Numberlink board, against a peer, and the boards' shape beside published ones.

python -m bench.numberlink_generate --peer "PROGRAM {side} {count}"
"""

import argparse
import os
import shlex
import subprocess
import time
from pathlib import Path
from statistics import fmean, median

from bench.timing import DATA, check, print_header, print_row
from rizume import numberlink
from rizume.numberlink.board import Board, Paths
from rizume.numberlink.difficulty import detour, difficulty

Solved = list[tuple[Board, Paths]]


def peer_seconds(command: str, side: int, count: int) -> float:
    before = os.times()
    subprocess.run(shlex.split(command.format(side=side, count=count)), capture_output=True, check=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def race(side: int, count: int, peer: str | None) -> Solved:
    started = time.process_time()
    puzzles = list(numberlink.generate(count, size=side, seed=1, jobs=1))
    ours = time.process_time() - started
    check(len(puzzles) == count, "a shortfall")
    for puzzle in puzzles:
        found = numberlink.solve(puzzle.board, unique=True)
        check(found.status == "unique" and found.paths == puzzle.paths, str(puzzle.board))
        check(sum(map(len, puzzle.paths.values())) == side * side, str(puzzle.board))
    theirs = peer_seconds(peer, side, count) if peer else None
    rival = (f"{1000 * theirs / count:,.0f}", f"{theirs / ours:.1f}") if theirs else ("", "")
    print_row(f"{side}×{side}", count, f"{1000 * ours / count:,.1f}", *rival)
    return [(puzzle.board, puzzle.paths) for puzzle in puzzles]


def published(data: Path, side: int) -> Solved:
    """Those whose lines can fill the board."""
    boards = (record.board for record in numberlink.read(data / "numberlink" / "janko.txt"))
    chosen = (board for board in boards if board and board.width == board.height == side)
    answers = (numberlink.solve(board, fill=True, no_touch=True, timeout=5) for board in chosen)
    return [(answer.board, answer.paths) for answer in answers if answer.paths]


def print_shape(name: str, solved: Solved) -> None:
    lines = [path for _, paths in solved for path in paths.values()]
    bends = (sum(a != c and b != d for (a, b), (c, d) in zip(line, line[2:], strict=False)) for line in lines)
    print_row(
        name,
        len(solved),
        f"{median(len(paths) for _, paths in solved):g}",
        f"{fmean(map(len, lines)):.1f}",
        f"{fmean(bends):.1f}",
        f"{median(detour(board) / len(board.cells) for board, _ in solved):.0%}",
        f"{median(difficulty(board) for board, _ in solved):.1f}",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", help="a command that makes {count} boards of {side}×{side} on one thread")
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    print_header("Size", "Boards", "Rizume, ms", "Peer, ms", "Ratio")
    made = {side: race(side, count, options.peer) for side, count in ((10, 100), (15, 30))}
    made[20] = race(20, 6, None)
    print()
    print_header("Boards", "Count", "Pairs", "Cells a line", "Bends a line", "Detour", "Difficulty")
    for side, solved in made.items():
        print_shape(f"{side}×{side}, new", solved)
        print_shape(f"{side}×{side}, janko.txt", published(options.data, side))


if __name__ == "__main__":
    main()
