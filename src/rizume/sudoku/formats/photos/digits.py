"""Reading the cells of a grid that has been found, and saying which readings are in doubt."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

import numpy as np

from rizume import _core
from rizume.sudoku.formats.photos.mesh import Array, Mesh, flattened, points_at
from rizume.sudoku.formats.photos.network import OTHER, Probabilities, classify, cut_cells

_SURE = 0.98
_SURE_IF_FAULTY = 0.998
"""A puzzle without exactly one solution is more often misread than misprinted."""
_OTHER_RARITY = 10
"""How much rarer letters and blots are in a puzzle than they were in training."""
_LEAST_ODDS = 0.25
"""Of a reading that the solver may choose, against the likeliest."""
_CLEAR = 1.5
"""The unclarity below which no other turn is tried."""
_MOST_READINGS = 100
_SHIFTS = (0.05, 0.03), (-0.03, -0.05)
"""Each cell is seen again with the mesh moved down and across by these shares of a cell."""


class Seen(NamedTuple):
    mesh: Mesh
    """Turned so that the digits are upright."""
    turns: int
    classes: Array
    """For each cell, the chances of a blank, of each digit and of anything else."""
    marked: Array
    """For each cell, the chance that it has a mark."""
    inked: Array
    """For each cell, whether its middle has ink, whatever the network makes of it."""


class Choice(NamedTuple):
    digits: Array
    solutions: int
    """0, 1, or 2 for several."""
    doubtful: Array
    """A flag for each cell."""
    overruled: dict[int, int]
    """The likeliest digit of each cell in which the solver chose another."""


def look(image: Array, mesh: Mesh) -> Seen:
    if _has_light_digits(image, mesh):
        image = 255 - image
    turns, first = _upright(cut_cells(image, mesh))
    mesh, views = np.rot90(mesh, -turns), [first]
    for down, across in _SHIFTS:
        views.append(
            classify(cut_cells(image, points_at(mesh, np.arange(10) + down, np.arange(10) + across)))
        )
    classes, _, marked = (np.mean(chances, axis=0) for chances in zip(*views, strict=True))
    inked = (cut_cells(image, mesh)[:, 10:-10, 10:-10] > 0.5).mean(axis=(1, 2)) > 0.05
    return Seen(mesh, turns, classes, marked[:, 1], inked)


def _upright(cells: Array) -> tuple[int, Probabilities]:
    """How many quarter turns the grid lies at, and its chances once it is turned back."""

    def turned_back(turns: int) -> Probabilities:
        rows = np.rot90(cells.reshape(9, 9, *cells.shape[1:]), -turns)
        return classify(np.rot90(rows, -turns, (2, 3)).reshape(cells.shape))

    views = {0: classify(cells)}
    votes = ((1 - views[0].classes[:, :1]) * np.log(views[0].turns + 0.01)).sum(axis=0)
    for turns in np.argsort(-votes).tolist():
        views[turns] = views.get(turns) or turned_back(turns)
        if _unclarity(views[turns]) < _CLEAR:
            break
    best = min(views, key=lambda turns: _unclarity(views[turns]))
    return best, views[best]


def _unclarity(chances: Probabilities) -> float:
    """A cell that holds no digit counts the same at every turn."""
    return -float(np.log(np.maximum(chances.classes[:, :OTHER].max(axis=1), 0.2)).sum())


def _has_light_digits(image: Array, mesh: Mesh) -> bool:
    middles = flattened(image, mesh, 24, 0).reshape(9, 24, 9, 24)[:, 4:-4, :, 4:-4]
    dark, paper, light = np.percentile(middles, (3, 50, 97), axis=(1, 3))
    return bool((light - paper).sum() > 1.5 * (paper - dark).sum())


def choose(classes: Array, is_suspect: Array) -> Choice:
    """The likeliest reading, unless it is no sound puzzle and one nearly as likely is."""
    chances = classes[:, :OTHER] / (1 - classes[:, OTHER:] * (1 - 1 / _OTHER_RARITY))
    readings = list(islice(_readings(chances), _MOST_READINGS))
    counts = _solution_counts(readings)
    at = counts.index(1) if 1 in counts else 0
    digits, likeliest = readings[at], readings[0]
    doubtful = is_suspect | (chances[np.arange(81), digits] < (_SURE if counts[0] == 1 else _SURE_IF_FAULTY))
    overruled = {int(cell): int(likeliest[cell]) for cell in np.flatnonzero(digits != likeliest)}
    return Choice(digits, counts[at], doubtful, overruled)


def _readings(chances: Array) -> Iterator[Array]:
    """All that the picture leaves open, the likeliest first."""
    best = chances.argmax(axis=1)
    odds = chances / chances.max(axis=1, keepdims=True)
    changes = [(cell, digit) for cell, digit in np.argwhere(odds > _LEAST_ODDS) if digit != best[cell]]
    waiting: list[tuple[float, tuple[tuple[int, int], ...]]] = [(-1, ())]
    while waiting:
        rank, made = heappop(waiting)
        digits = best.copy()
        for cell, digit in made:
            digits[cell] = digit
        yield digits
        for cell, digit in changes:
            if (not made or cell > made[-1][0]) and -rank * odds[cell, digit] > _LEAST_ODDS:
                heappush(waiting, (rank * odds[cell, digit], (*made, (cell, digit))))


def _solution_counts(readings: list[Array]) -> list[int]:
    puzzles = ["".join(str(digit or ".") for digit in digits) for digits in readings]
    solved = _core.solve_batch(puzzles, puzzles.__getitem__, 2, _core.Limits(None, None))
    return [answer[0] if (answer := solved.answer(at)) else 0 for at in range(len(puzzles))]
