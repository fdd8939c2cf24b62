"""Timing that holds up on a shared machine: the rivals take turns, and each keeps its best round."""

import time
from collections.abc import Callable
from pathlib import Path

DATA = Path(__file__).parents[2] / "shared" / "data"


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
