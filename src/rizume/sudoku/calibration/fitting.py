"""The arithmetic of calibration. `shares[puzzle, rung]` sums the discounts, so points are `shares @ prices`."""

import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import rankdata, spearmanr

from rizume.sudoku.calibration.grades import Kind
from rizume.sudoku.scales.points import LEVELS, MOST_POINTS

Floats = NDArray[np.float64]

_FOLDS = 5
_MOST_PAIRS = 40_000
# How firmly each price keeps its old ratio to the one below it. It decides what the book leaves open.
_STIFFNESS = 0.3
_SHARPEST = 200
_BOOK_LEVELS = 10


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


def fit_prices(shares: Floats, grades: Floats, old: Floats) -> Floats:
    """Prices that never fall up the ladder, and make the harder of two puzzles likely to get more points.

    The chance of that is modelled as logistic in the log of the ratio of their points, so only the order
    of the grades matters.
    """
    start = np.maximum.accumulate(old)
    if np.ptp(grades) == 0:
        return start
    easier, harder = _pairs(grades)
    count, sizes = len(grades), start + 1

    def loss(variables: Floats) -> tuple[float, Floats]:
        prices, sharpness = np.cumsum(variables[:-1] * sizes), np.exp(variables[-1])
        points = shares @ prices + 1
        logs = np.log(points)
        margins = sharpness * (logs[harder] - logs[easier])
        pulls = expit(-margins) * count / len(margins)
        by_log = sharpness * (np.bincount(easier, pulls, count) - np.bincount(harder, pulls, count))
        drift = np.diff(np.log((prices + 1) / sizes), prepend=0)
        by_price = (by_log / points) @ shares - 2 * _STIFFNESS * np.diff(drift, append=0) / (prices + 1)
        value = count * np.logaddexp(0, -margins).mean() + _STIFFNESS * drift @ drift
        return value, np.append(np.cumsum(by_price[::-1])[::-1] * sizes, -pulls @ margins)

    # The variables are the rises from rung to rung, so that plain bounds keep the ladder's order.
    first = np.append(np.diff(start, prepend=0) / sizes, 1)
    bounds = [(0, 100)] * len(old) + [(0, np.log(_SHARPEST))]
    found = minimize(loss, first, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 300})
    prices: Floats = np.cumsum(found.x[:-1] * sizes)
    if not (shares @ prices).any():
        return start
    # An order fixes no unit, so the book keeps its typical number of points.
    prices *= np.exp(np.mean(np.log((shares @ start + 1) / (shares @ prices + 1))))
    return np.minimum(prices, MOST_POINTS).round(2)


def held_out_points(shares: Floats, grades: Floats, old: Floats) -> Floats:
    """Each puzzle's points by a fit that never saw it, nor a repeat of it."""
    seen: dict[bytes, int] = {}
    folds = np.zeros(len(grades), int)
    for index in np.argsort(grades, kind="stable"):
        folds[index] = seen.setdefault(shares[index].tobytes(), len(seen) % _FOLDS)
    points = shares @ old
    for fold in np.unique(folds):
        if (kept := folds != fold).any():
            points[~kept] = shares[~kept] @ fit_prices(shares[kept], grades[kept], old)
    return np.ceil(points)


def _level_runs(kind: Kind, grades: Floats, own_labels: bool) -> list[tuple[NDArray[np.bool_], int, int]]:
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
    return [(grades == one, width * band + 1, width * (band + 1)) for one, band in zip(classes, bands, strict=True)]


def _cut(points: Floats, below: NDArray[np.bool_]) -> float:
    """The limit that leaves the fewest puzzles on its wrong side."""
    values = np.unique(points)
    cuts = np.append((values[:-1] + values[1:]) / 2, values[-1])
    wrong = np.searchsorted(np.sort(points[~below]), cuts, "right") - np.searchsorted(
        np.sort(points[below]), cuts, "right"
    )
    best = cuts[wrong == wrong.min()]
    return float(best[len(best) // 2])


def fit_limits(points: Floats, grades: Floats, kind: Kind, own_labels: bool, old: Sequence[int]) -> list[int]:
    """A book's levels stay its levels, a label gets a run of levels, and any other book spans levels 1 to 10."""
    known: dict[int, float] = {}
    below = np.zeros(len(points), bool)
    low = 0.0
    for group, first, last in _level_runs(kind, grades, own_labels):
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
    for limit in np.expm1(logs):
        limits.append(max(int(min(limit, 10 * MOST_POINTS) + 1e-6), limits[-1] + 1))
    return limits[1:]


def trend(points: Floats, grades: Floats) -> Floats:
    """The points that each puzzle would have if the book were in perfect order."""
    return np.asarray(np.interp(rankdata(grades) - 1, range(len(points)), np.sort(points)))


def find_outliers(points: Floats, grades: Floats) -> NDArray[np.bool_]:
    """Puzzles that are many places from where their grade puts them, and well off the trend in points too."""
    places = rankdata(points)
    gaps = np.abs(places - np.clip(places, rankdata(grades, "min"), rankdata(grades, "max")))
    # The median gap is two thirds of a standard deviation, so this allows about three.
    allowed = max(1.5, 0.1 * len(points), 4.5 * float(np.median(gaps)))
    off_trend = np.abs(np.log1p(points) - np.log1p(trend(points, grades))) > np.log(1.15)
    return np.asarray((gaps > allowed) & off_trend)
