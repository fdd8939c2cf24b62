"""Timing that holds up on a shared machine: the rivals take turns, and each keeps its best round."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

DATA = Path(__file__).parents[2] / "shared" / "data"


@dataclass(frozen=True)
class Race:
    """The seconds that each side took for the same `count` cases."""

    HEADER: ClassVar = ("Job", "Rizume, a second", "Best peer", "Its rate", "Ratio")

    job: str
    count: int
    ours: float
    peer: str
    theirs: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours

    def row(self) -> list[str]:
        ours, theirs = rate(self.count, self.ours), rate(self.count, self.theirs)
        return [self.job, ours, self.peer, theirs, f"{self.ratio:.2f}"]


def rate(count: int, seconds: float) -> str:
    """To three figures."""
    return f"{float(f'{count / seconds:.3g}'):,.10g}"


def best_seconds(*rivals: Callable[[], object], rounds: int = 7) -> list[float]:
    best = [float("inf")] * len(rivals)
    for _ in range(rounds):
        for index, rival in enumerate(rivals):
            started = time.perf_counter()
            rival()
            best[index] = min(best[index], time.perf_counter() - started)
    return best


def check(condition: object, what: str) -> None:
    if not condition:
        raise SystemExit(f"wrong answer: {what}")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names: str) -> None:
    print_row(*names)
    print("|" + "---|" * len(names))
