"""Numberlink: solving against thomasahle/numberlink, and how many boards are decided in time.

python -m bench.numberlink --unique --hard
"""

import argparse
import csv
import string
import subprocess
import time
from pathlib import Path

from bench.timing import DATA, Race, best_seconds, check, print_header, print_row
from rizume import numberlink
from rizume.numberlink import Board


def boards_in(path: Path) -> dict[str, Board]:
    return {record.title: record.board for record in numberlink.read(path)}


def as_letters(board: Board) -> str:
    letters = dict(zip(board.ends, string.ascii_letters + string.digits, strict=False))
    text = "".join(letters.get(label, ".") for label in board.cells)
    rows = (text[at : at + board.width] for at in range(0, len(text), board.width))
    return "\n".join([f"{board.width} {board.height}", *rows, ""])


def race(path: Path, peer: Path) -> Race:
    boards = list(boards_in(path).values())
    text = "".join(map(as_letters, boards))

    def ours() -> None:
        check(
            all(numberlink.solve(one.puzzle()).status == "solved" for one in numberlink.read(path)), path.name
        )

    def theirs() -> None:
        subprocess.run([peer], input=text, capture_output=True, text=True, check=True)

    our_seconds, their_seconds = best_seconds(ours, theirs)
    return Race("Solve Numberlink", len(boards), our_seconds, "thomasahle", their_seconds)


def count_decided(folder: Path, name: str, seconds: float, *, unique: bool) -> None:
    with (folder / "verdicts.tsv").open() as file:
        verdicts = {row["name"]: row["verdict"] for row in csv.DictReader(file, delimiter="\t")}
    boards, left, started = boards_in(folder / name), [], time.perf_counter()
    for title, board in boards.items():
        status = numberlink.solve(board, unique=unique, repair=False, timeout=seconds).status
        check(status != "none", title)
        # A second solution has passed the checker, so it would outrank the table.
        check(not (status == "unique" and verdicts.get(title) == "multiple"), title)
        if status == "multiple" and verdicts.get(title) == "unique":
            print(f"{title} has two solutions, though verdicts.tsv calls it unique")
        left += [title] * (status == "unknown")
    job = f"{name}, {'`--unique`' if unique else 'solve'}, {seconds:g} s each"
    print_row(job, f"{len(boards) - len(left)} of {len(boards)}", f"{time.perf_counter() - started:.1f} s")
    if left:
        print("Undecided:", *left, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unique", action="store_true", help="prove janko.txt unique, which takes minutes")
    parser.add_argument("--hard", action="store_true", help="solve large.txt and contest.txt")
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    folder = options.data / "numberlink"
    print_header("Job", "Decided", "Time in all")
    for name in ("large.txt", "contest.txt") if options.hard else ():
        count_decided(folder, name, 60, unique=False)
    if options.unique:
        count_decided(folder, "janko.txt", 10, unique=True)


if __name__ == "__main__":
    main()
