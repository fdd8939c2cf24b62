"""The fit itself. `shares[puzzle, rung]` counts discounted steps: points are shares @ prices."""

import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import median_filter
from scipy.optimize import isotonic_regression, minimize
from scipy.special import expit
from scipy.stats import rankdata, spearmanr

from rizume.sudoku.calibration.grades import GradeKind
from rizume.sudoku.scales.points import LEVELS, MOST_POINTS

Floats = NDArray[np.float64]

_FOLDS = 5
_MOST_PAIRS = 40_000
# How firmly each price keeps its old ratio to the one below it. It settles the prices that lack data.
_STIFFNESS = 0.3
_SHARPEST = 200
# The share of pairs taken to be plainly mislabelled, so that a few of them cannot bend the prices.
_MISLABELLED = 0.01
_BOOK_LEVELS = 10
# The gain in log likelihood that a change of discount must bring.
_LEAST_GAIN = 1.5


def correlation(points: Floats, grades: Floats) -> float | None:
    """Spearman's; None if all the points are equal."""
    with warnings.catch_warnings(action="ignore"):
        value = float(spearmanr(points, grades)[0])
    return None if np.isnan(value) else round(value, 4)


def _pairs(grades: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Easier and harder puzzles: every pair, or in a long book each puzzle with partners at even strides."""
    order, count = np.argsort(grades, kind="stable"), len(grades)
    strides = np.unique(np.linspace(1, count - 1, max(16, 2 * _MOST_PAIRS // count)).astype(int))
    easier = np.concatenate([order[: count - stride] for stride in strides])
    harder = np.concatenate([order[stride:] for stride in strides])
    differ = grades[easier] < grades[harder]
    return easier[differ], harder[differ]


def _fit_prices(shares: Floats, grades: Floats, old: Floats) -> tuple[float, Floats]:
    """Prices that never fall up the ladder, and make the harder of two puzzles likely to get more points.

    The chance of that is modelled as logistic in the log of the ratio of their points, so only the order
    of the grades matters. Returns the loss too.
    """
    start = np.maximum.accumulate(old)
    if np.ptp(grades) == 0:
        return 0, start
    easier, harder = _pairs(grades)
    count, sizes = len(grades), start + 1

    def loss(variables: Floats) -> tuple[float, Floats]:
        prices, sharpness = np.cumsum(variables[:-1] * sizes), np.exp(variables[-1])
        points = shares @ prices + 1
        logs = np.log(points)
        margins = sharpness * (logs[harder] - logs[easier])
        agree = expit(margins)
        chances = _MISLABELLED + (1 - 2 * _MISLABELLED) * agree
        pulls = (1 - 2 * _MISLABELLED) * agree * (1 - agree) / chances * count / len(margins)
        by_log = sharpness * (np.bincount(easier, pulls, count) - np.bincount(harder, pulls, count))
        drift = np.diff(np.log((prices + 1) / sizes), prepend=0)
        by_price = (by_log / points) @ shares - 2 * _STIFFNESS * np.diff(drift, append=0) / (prices + 1)
        value = -count * np.log(chances).mean() + _STIFFNESS * drift @ drift
        return value, np.append(np.cumsum(by_price[::-1])[::-1] * sizes, -pulls @ margins)

    # The variables are the rises from rung to rung, so that plain bounds keep the ladder's order.
    first = np.append(np.diff(start, prepend=0) / sizes, 1)
    bounds = [(0, 100)] * len(old) + [(0, np.log(_SHARPEST))]
    found = minimize(loss, first, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 300})
    prices: Floats = np.cumsum(found.x[:-1] * sizes)
    if not (shares @ prices).any():
        return found.fun, start
    # A ranking does not fix the unit, so scale the prices to keep the book's typical points.
    prices *= np.exp(np.mean(np.log((shares @ start + 1) / (shares @ prices + 1))))
    return found.fun, np.minimum(prices, MOST_POINTS).round(2)


def fit(shares: Sequence[Floats], grades: Floats, old: Floats) -> tuple[int, Floats]:
    """`shares` has a table for each discount to try. The first is kept unless another is clearly better."""
    fits = [_fit_prices(table, grades, old) for table in shares]
    best = min(range(len(fits)), key=lambda at: fits[at][0] + _LEAST_GAIN * bool(at))
    return best, fits[best][1]


def held_out_places(shares: Sequence[Floats], grades: Floats, old: Floats) -> Floats:
    """Each puzzle's place in the book by a fit that never saw its grade, nor that of a repeat of it."""
    seen: dict[bytes, int] = {}
    folds = np.zeros(len(grades), int)
    for index in np.argsort(grades, kind="stable"):
        folds[index] = seen.setdefault(shares[0][index].tobytes(), len(seen) % _FOLDS)
    # Compare ranks and not points, since each fold's points are on a different scale.
    places = np.zeros(len(grades))
    for fold in range(min(len(seen), _FOLDS)) if len(seen) > 1 else ():
        kept = folds != fold
        best, prices = fit([table[kept] for table in shares], grades[kept], old)
        places[~kept] = rankdata(np.ceil(shares[best] @ prices))[~kept]
    return places


def _level_runs(
    kind: GradeKind, grades: Floats, own_labels: bool
) -> list[tuple[NDArray[np.bool_], int, int]]:
    """Groups of puzzles, each with its first and last level."""
    classes = np.unique(grades)
    if kind == "levels":
        return [(grades == level, int(level), int(level)) for level in classes]
    if kind != "labels" or len(classes) >= LEVELS:
        return [(np.ones(len(grades), bool), 1, _BOOK_LEVELS)]
    bands = classes.astype(int).tolist()
    if own_labels or len(set(bands)) < len(bands):
        bands = list(range(len(classes)))
    width = min(3, (LEVELS - 1) // len(classes))
    return [
        (grades == one, width * band + 1, width * (band + 1))
        for one, band in zip(classes, bands, strict=True)
    ]


def _cut(points: Floats, below: NDArray[np.bool_]) -> float:
    """The limit that leaves the fewest puzzles on its wrong side."""
    values = np.unique(points)
    cuts = np.append((values[:-1] + values[1:]) / 2, values[-1])
    wrong = np.searchsorted(np.sort(points[~below]), cuts, "right") - np.searchsorted(
        np.sort(points[below]), cuts, "right"
    )
    best = cuts[wrong == wrong.min()]
    return float(best[len(best) // 2])


def fit_limits(
    points: Floats, grades: Floats, kind: GradeKind, own_labels: bool, old: Sequence[int]
) -> list[int]:
    """A book's levels stay its levels, a label gets a run of them, and any other book spans 1 to 10."""
    known: dict[int, float] = {}
    skipped: set[int] = set()  # Levels that the book jumps over stay empty.
    below = np.zeros(len(points), bool)
    low = 0.0
    for group, first, last in _level_runs(kind, grades, own_labels):
        if below.any():
            skipped.update(range(max(known) + 1, first))
        known.setdefault(first - 1, low or max(0, points.min() - 1))
        below |= group
        high = max(low, points.max() if below.all() else _cut(points, below))
        inside = points[(points > low) & (points <= high)]
        for level in range(first, last) if len(inside) else ():
            known[level] = float(np.quantile(inside, (level - first + 1) / (last - first + 1)))
        known[last] = low = high
    known.pop(LEVELS, None)
    # Levels that the book lacks are spaced evenly in ratio, up to the old last limit.
    known.setdefault(LEVELS - 1, max(old[-1], 2 * points.max()))
    known[0] = points.min() / 2
    levels = sorted(known)
    logs = np.interp(range(1, LEVELS), levels, [np.log1p(known[level]) for level in levels])
    limits = [0]
    for level, limit in enumerate(np.expm1(logs), 1):
        limits.append(max(int(min(limit, 10 * MOST_POINTS) + 1e-6), limits[-1] + (level not in skipped)))
    return limits[1:]


def trend(points: Floats, grades: Floats) -> Floats:
    """The typical points for each puzzle's grade: a running median, made to rise."""
    order = np.argsort(grades, kind="stable")
    logs = np.log1p(points[order])
    running = median_filter(logs, 2 * min(max(2, len(logs) // 20), 100) + 1, mode="reflect")
    _, starts, inverse, sizes = np.unique(grades[order], True, True, True)
    typical = [
        np.median((logs if size >= 5 else running)[start : start + size])
        for start, size in zip(starts, sizes, strict=True)
    ]
    expected = np.empty(len(points))
    expected[order] = np.expm1(isotonic_regression(typical, weights=sizes).x)[inverse]
    return expected


def find_outliers(points: Floats, grades: Floats) -> NDArray[np.bool_]:
    """Puzzles that are both out of order and off the trend, and in one of the two far more than the rest."""
    places = rankdata(points)
    gaps = places - np.clip(places, rankdata(grades, "min"), rankdata(grades, "max"))
    misses = np.log1p(points) - np.log1p(trend(points, grades))
    both = (abs(gaps) > max(1.5, 0.1 * len(points))) & (abs(misses) > np.log(1.15)) & (gaps * misses > 0)
    # A median deviation is two thirds of a standard one, so this allows a little over three of those.
    unusual = [abs(values) > 5 * np.median(abs(values)) for values in (gaps, misses)]
    return np.asarray(both & (unusual[0] | unusual[1]))
