"""Making puzzles like those of a sample. Each takes its figures from one of them, but not its clues."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from math import ceil, floor
from typing import Any, NamedTuple, cast

from rizume.core.order import Attempt
from rizume.core.ranges import Span
from rizume.errors import OrderError
from rizume.jobs import batch
from rizume.sudoku.generator.difficulty import Difficulty
from rizume.sudoku.generator.maker import Puzzle, SudokuMaker
from rizume.sudoku.generator.patterns import ANY_CLUE, CluePattern
from rizume.sudoku.generator.seeded_random import SeededRandom
from rizume.sudoku.generator.shape import Shape
from rizume.sudoku.generator.targets import Targets
from rizume.sudoku.model.engines import native
from rizume.sudoku.model.grid import Grid
from rizume.sudoku.model.symmetry import SYMMETRIES, clue_counts, images
from rizume.sudoku.reasoning.techniques import Rung
from rizume.sudoku.rules.cage import Cage
from rizume.sudoku.rules.layout import Grids
from rizume.sudoku.scales import Scale, choose
from rizume.sudoku.scales.points import LEVELS, PointsScale
from rizume.sudoku.scales.rating import Rating, rate
from rizume.wording import say

_MOST_MODELS = 1000
_GOLDEN = 0.6180339887498949
"""Steps of this part of the sample cover it evenly, wherever they stop."""
_MOVES = {"very-hard": 300, "beyond": 100}
"""For each attempt, by the model's band. In the others a move costs far less."""
_USUAL_MOVES = 1000
_MOVES_WHEN_LARGE = 60
_FEW_CLUES, _FEW_SYMMETRIC_CLUES = 22, 26
_FEWEST_FILLED = 20
"""Removing clues seldom gets down to so many, and filling a pattern that is known to work is quicker."""
_RETRIES_FOR_FITTED = 4
"""For each step of slack. Cages and marks are drawn anew for each attempt, and many do not suit."""
_CLOSE = 3
"""The most slack of a close likeness."""
_SLACK_OF_CLUES = 7
_MOST_SLACK = 30
_NEIGHBOURS = 0.06
"""The share of the sample on either side of a model that its figures may reach at first."""
_NARROWEST, _WIDEST = 0.02, 0.2
_SE_OF_CHAINS = 6
"""From here on, a tenth more is only a longer chain."""
_MOST_POINTS = 1_000_000


class Model(NamedTuple):
    grid: Grid
    level: int
    band: str
    points: int
    hardest: str | None
    minutes: float | None
    variant: int
    """Its place among the makers."""


@dataclass(frozen=True, kw_only=True)
class LikeMaker(SudokuMaker):
    """Its own fields are those of the order. They win over a model's."""

    models: tuple[Model, ...]
    """Sorted, so that neighbours are alike."""
    makers: tuple[SudokuMaker, ...]
    """The order for each variant in the sample, with the scales that models are measured on."""
    points: tuple[float, ...]
    minutes: tuple[float, ...]
    """Those of all the models, rising."""
    follows_symmetry: bool
    follows_clues: bool

    @classmethod
    def of(
        cls,
        order: Targets,
        grids: Sequence[Grid],
        maker_for: Callable[[Shape, tuple[Scale, ...]], SudokuMaker],
        jobs: int | None,
        timeout: float | None,
    ) -> "LikeMaker":
        """Raises OrderError if no puzzle of the sample can be a model."""
        asked = order.chosen_scales()
        scales = choose([*asked, *({"points", "se", "minutes"} - {one.kind for one in asked})])
        shapes = {geometry: Shape.like(geometry) for geometry in dict.fromkeys(one.geometry for one in grids)}
        variants = list(dict.fromkeys(shapes.values()))
        makers = tuple(maker_for(shape, scales) for shape in variants)
        shuffled = [(grid, variants.index(shapes[grid.geometry])) for grid in SeededRandom().shuffled(grids)]
        work = batch.Each(partial(_model, makers=makers, timeout=timeout))
        with closing(batch.run(work, shuffled, jobs)) as found:
            models = list(islice(filter(None, found), _MOST_MODELS))
        if not models:
            raise OrderError(say("no puzzle of the sample has one solution and meets the other targets"))
        models.sort(key=lambda one: (one.variant, one.level, one.grid.clues, one.points))
        first = makers[0]
        return cls(
            first.symmetry,
            first.clues,
            first.minimal,
            first.patterns,
            replace(first.difficulty, scales=asked),
            n=first.n,
            seed=first.seed,
            timeout=first.timeout,
            models=tuple(models),
            makers=makers,
            points=tuple(sorted(one.points for one in models)),
            minutes=tuple(sorted(one.minutes for one in models if one.minutes)),
            follows_symmetry=not (order.symmetry or order.minimal or first.patterns),
            follows_clues=order.clues is None and not first.patterns,
        )

    def first_attempts(self, numbers: list[int]) -> list[None]:
        """Each puzzle has an order of its own."""
        return [None] * len(numbers)

    def make_one(self, attempt: Attempt) -> Puzzle | None:
        place = (SeededRandom(self.seed).fraction() + attempt.number * _GOLDEN) % 1
        model = self.models[int(place * len(self.models))]
        is_fitted = self.makers[model.variant].difficulty.shape.fitted
        slack = min(attempt.retry // (_RETRIES_FOR_FITTED if is_fitted else 1), _MOST_SLACK)
        maker = self._maker(model, slack)
        few = _FEW_CLUES if len(maker.groups_of_cells()) == 81 else _FEW_SYMMETRIC_CLUES
        has_own_clues = self.follows_symmetry and maker.clues == (model.grid.clues, model.grid.clues)
        if has_own_clues and model.grid.geometry.is_classic and model.grid.clues <= few:
            maker = replace(
                maker, patterns=(_shuffled_pattern(model.grid, SeededRandom(self.seed, *attempt[:2])),)
            )
        if made := maker.make_one(attempt):
            made.likeness = "close" if slack <= _CLOSE else "rough"
            if (scales := self.difficulty.scales) != self.makers[0].difficulty.scales:
                made.rating = rate(made.grid, scale=scales) if scales else None
        return made

    def settings(self) -> dict[str, object]:
        return super().settings() | {"--like": [one.grid.to_json() for one in self.models]}

    def _maker(self, model: Model, slack: int) -> SudokuMaker:
        """The more slack, the less of the model is asked for."""
        maker = self.makers[model.variant]
        is_large = len(model.grid.givens) > 81
        moves = (_MOVES_WHEN_LARGE if is_large else _MOVES.get(model.band, _USUAL_MOVES)) // (
            1 if slack else 3
        )
        maker = replace(maker, seed=self.seed, moves=moves, difficulty=self._difficulty(model, slack))
        if self.follows_symmetry:
            maker = replace(maker, **_symmetry_of(model.grid))
        if self.follows_clues:
            count, is_classic = model.grid.clues, model.grid.geometry.is_classic
            spread = max(0, slack - (_SLACK_OF_CLUES if is_classic else _CLOSE)) * ceil(
                len(model.grid.givens) / 81
            )
            if is_classic and slack > _CLOSE:
                spread += max(0, _FEWEST_FILLED - count)
            # The order's own symmetry may not allow the model's number.
            counts = clue_counts(maker.symmetry, *_layout(model.grid))
            spread = max(spread, min(abs(one - count) for one in counts))
            maker = replace(maker, clues=(max(0, count - spread), min(maker.clues[1], count + spread)))
        return maker

    def _difficulty(self, model: Model, slack: int) -> Difficulty:
        own = self.makers[model.variant].difficulty
        least, most = _near(model.points, self.points, slack)
        points = Span(floor(least), min(ceil(most), _MOST_POINTS))
        found = replace(own, points=points, hardest=tuple(_rungs_like(model.hardest, slack, own)))
        if model.minutes:
            found = replace(
                found, minutes=_within(own.minutes, *_near(model.minutes, self.minutes, slack + 1))
            )
        if own.shape.is_classic and (se := _se(model.grid, own._scale("se"))):
            margin = 0.1 * (slack * (se >= _SE_OF_CHAINS) + max(0, slack - 2) ** 2)
            found = replace(found, se=_within(own.se, max(1, se - margin), se + margin))
        if own.level or own.shape.fitted:
            # Cages and marks are drawn to suit a level.
            spread = max(0, slack - _CLOSE)
            near = range(max(1, model.level - spread), min(LEVELS, model.level + spread) + 1)
            found = replace(found, level=tuple(one for one in near if one in (own.level or near)))
        return found


def _model(entry: tuple[Grid, int], makers: Sequence[SudokuMaker], timeout: float | None) -> Model | None:
    """None unless it has one solution and meets the order's targets of difficulty."""
    grid, variant = entry
    difficulty = makers[variant].difficulty
    slow = {"se": difficulty.se, "rank": difficulty.rank}
    rating = rate(grid, scale=[one for one in difficulty.scales if slow.get(one.kind, True)], timeout=timeout)
    if not (rating.level and rating.points and _meets(grid, rating, difficulty, timeout)):
        return None
    return Model(
        grid, rating.level, rating.band or "", rating.points, rating.hardest, rating.minutes, variant
    )


def _meets(grid: Grid, rating: Rating, difficulty: Difficulty, timeout: float | None) -> bool:
    if not replace(difficulty, may_be_beyond=True).holds(rating) or difficulty.is_hard_by_singles_alone(
        rating
    ):
        return False
    if difficulty.allowed is None and not difficulty.required and not difficulty.easy_start:
        return True
    # A target on points allows techniques harder than the required ones.
    targets = replace(difficulty, points=Span(0, _MOST_POINTS)).targets(None)
    order = difficulty.shape.engine.Order([], 0, 0, False, None, targets)
    return not order.miss(native(grid.geometry), grid.givens, batch.limits(timeout))[0]


@lru_cache(maxsize=_MOST_MODELS)
def _se(grid: Grid, scale: Scale) -> float | None:
    """It is slow for a hard puzzle, so only the models that are used get one."""
    return rate(grid, scale=scale, timeout=batch.DEFAULT_TIMEOUT).se


def _near(figure: float, every: Sequence[float], slack: int) -> Span:
    """The range of its neighbours in the sample, so that the new puzzles do not blur a narrow spread."""
    at, reach = bisect_left(every, figure), ceil(len(every) * _NEIGHBOURS * (1 + slack / 2))
    narrowest, widest = (1 + _NARROWEST * 1.5**slack), (1 + _WIDEST * (1 + slack))
    least = max(every[max(0, at - reach)], figure / widest)
    most = min(every[min(len(every) - 1, at + reach)], figure * widest)
    return Span(min(least, figure / narrowest), max(most, figure * narrowest))


def _within(asked: Span | None, least: float, most: float) -> Span:
    return Span(max(least, asked.least), min(most, asked.most)) if asked else Span(least, most)


def _rungs_like(hardest: str | None, slack: int, difficulty: Difficulty) -> Iterator[Rung]:
    """That technique at first, and then those of its family or of nearly its level. Singles stand apart."""
    prices = cast(PointsScale, difficulty._scale("points")).prices
    if own := next((price for price in prices if price.rung.technique == hardest), None):
        for rung, _, floor_level, _ in prices:
            is_near = abs(floor_level - own.floor) <= slack // 2 and (rung.family == "singles") == (
                own.rung.family == "singles"
            )
            if (
                rung.technique == hardest
                or (slack and (rung.family == own.rung.family or is_near))
                or slack > 2 * _CLOSE
            ):
                yield rung


def _shuffled_pattern(grid: Grid, random: SeededRandom) -> CluePattern:
    """Its rows and columns move alike, and opposite ones together, which keeps every symmetry."""
    first = random.shuffled(random.choice([range(3), range(6, 9)]))
    half = [*first, random.choice([3, 5])]
    lines = [*half, 4, *(8 - line for line in reversed(half))]
    return CluePattern(
        bytes(ANY_CLUE * (grid.givens[9 * row + column] > 0) for row in lines for column in lines), 0
    )


def _layout(grid: Grid) -> tuple[int, Grids]:
    return grid.geometry.size, grid.geometry.grids


def _symmetry_of(grid: Grid) -> dict[str, Any]:
    """The fields of a maker: the largest symmetry with a name, and the orbits of them all together."""
    layout, marks = grid.geometry.layout, [digit > 0 for digit in grid.givens]
    shapes = {frozenset(layout.indices(rule.cells)) for rule in grid.geometry.rules if isinstance(rule, Cage)}

    def holds(image: Sequence[int]) -> bool:
        keeps_cages = all(frozenset(image[cell] for cell in cells) in shapes for cells in shapes)
        return keeps_cages and [marks[cell] for cell in image] == marks

    held = {
        name: own for name in SYMMETRIES if (own := images(name, *_layout(grid))) and all(map(holds, own))
    }
    every = [image for own in held.values() for image in own]
    tied = tuple(sorted({tuple(sorted(set(cells))) for cells in zip(*every, strict=True)}))
    return {"symmetry": max(held, key=lambda name: len(held[name])), "tied": tied}
