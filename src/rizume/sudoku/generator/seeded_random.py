"""Random choices that are the same on every machine, and in every version of Python."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random
from typing import TypeVar

T = TypeVar("T")


class SeededRandom:
    def __init__(self, *seed: object) -> None:
        # Of all that `random` offers, only this function's results are promised never to change.
        self.fraction = Random(repr(seed)).random

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self.fraction() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())

    def weighted(self, weights: Sequence[float]) -> int:
        """An index."""
        drawn = self.fraction() * sum(weights)
        return sum(reached <= drawn for reached in accumulate(weights[:-1]))
