"""What an order asks of difficulty: checked at once, steered towards natively, and confirmed by rating."""

from bisect import bisect_left
from dataclasses import dataclass
from math import ceil, floor
from typing import cast

from rizume import _core
from rizume.core.ranges import Span, to_numbers, to_span
from rizume.core.status import Status
from rizume.errors import OrderError
from rizume.jobs import batch
from rizume.sudoku.generator.shape import Shape
from rizume.sudoku.generator.targets import Targets
from rizume.sudoku.model.grid import Grid
from rizume.sudoku.reasoning import techniques as registry
from rizume.sudoku.reasoning.techniques import Rung
from rizume.sudoku.scales import Scale, builtin_scale
from rizume.sudoku.scales.points import LEVELS, PointsScale
from rizume.sudoku.scales.rank import RankScale
from rizume.sudoku.scales.rating import LEVEL_WORDS, Rating
from rizume.sudoku.scales.se import ExplainerScale
from rizume.wording import say

_ORDINARY_LEVELS = 10
_EVERY_STEP = 10_000
_HARD = LEVEL_WORDS["hard"].start
_RANK_OF_SINGLES = 3
_SE_BEYOND_SINGLES = 1.7


@dataclass(frozen=True)
class Difficulty:
    scales: tuple[Scale, ...]
    """Empty for an unrated order."""
    level: tuple[int, ...]
    """Any of these, in the order in which they take turns. Empty if none is asked for."""
    rank: Span | None
    se: Span | None
    minutes: Span | None
    allowed: tuple[Rung, ...] | None
    required: tuple[tuple[Rung, ...], ...]
    easy_start: int
    shape: Shape
    may_be_beyond: bool
    """Whether any level will do, where none is asked for."""
    points: Span | None = None
    hardest: tuple[Rung, ...] = ()
    """With `points`: the hardest step is one of these. Empty for any."""

    @classmethod
    def of(cls, order: Targets, scales: tuple[Scale, ...], shape: Shape) -> "Difficulty":
        """Raises OptionError for a bad value, and OrderError for targets that no puzzle can meet."""
        difficulty = cls.unchecked(order, scales, shape)
        if fault := difficulty._fault():
            raise OrderError(fault)
        return difficulty

    @classmethod
    def unchecked(cls, order: Targets, scales: tuple[Scale, ...], shape: Shape) -> "Difficulty":
        """Raises OptionError for a bad value."""
        techniques, require = order.techniques, order.require
        ranks = next((len(scale.names) for scale in scales if isinstance(scale, RankScale)), 26)
        time = to_span("minutes", order.minutes, 0, 10_000, whole=False)
        if time and time.least == time.most:
            # An estimate has decimals, and one number asks for whatever rounds to it.
            margin = 0.05 if time.least % 1 else 0.5
            time = Span(time.least - margin, time.most + margin - 0.005)
        return cls(
            scales,
            to_numbers("level", order.level, 1, LEVELS, LEVEL_WORDS),
            to_span("rank", order.rank, 1, ranks),
            to_span("se", order.se, 1, 100, whole=False),
            time,
            None if techniques is None else _allowed(techniques),
            () if require is None else tuple(map(_required, registry.split(require))),
            order.easy_start,
            shape,
            order.minimal and shape.size > 9,
        )

    @property
    def _is_graded(self) -> bool:
        return any((self.level, self.rank, self.se, self.minutes, self.points))

    def _scale(self, kind: str) -> Scale:
        return next(scale for scale in self.scales if scale.kind == kind)

    def _least_level(self) -> int:
        """What the required techniques' floors and points demand."""
        points = cast(PointsScale, self._scale("points"))
        floors = {price.rung: price.floor for price in points.prices}
        return max((min(floors.get(rung, 1) for rung in group) for group in self.required), default=1)

    def _fault(self) -> str | None:
        if not self.shape.is_classic and (self.se or self.minutes):
            return say("the {kind} scale is only for classic 9×9 grids", kind="se" if self.se else "minutes")
        if not self.shape.has_only_houses:
            if self.rank:
                return say("the {kind} scale does not cover these rules", kind="rank")
            if any(isinstance(one, PointsScale) and not one.covers_rules for one in self.scales):
                return say("the {kind} scale does not cover these rules", kind="points")
        for kind, span in zip(("points", "rank", "se", "minutes"), self._spans(), strict=True):
            if span and all(scale.kind != kind for scale in self.scales):
                return say("a target on the {kind} scale needs the puzzles to be rated on it", kind=kind)
        for group in self.required:
            if not any(map(self.shape.has_use_for, group)):
                return say("{name} is required, but has no use under these rules", name=_name(group))
        if self.allowed is not None:
            if all(rung.family != "singles" for rung in self.allowed):
                return say("no puzzle can be finished without a single: allow one")
            for group in self.required:
                if not set(group) & set(self.allowed):
                    return say(
                        "{name} is required, but is not among the techniques allowed", name=_name(group)
                    )
        if self.level and self.required and self._least_level() > max(self.level):
            return say("what is required makes a puzzle level {level} or more", level=self._least_level())
        if self.se:
            values = cast(ExplainerScale, self._scale("se")).values
            if not any(self.se.holds(value / 10) for value in values):
                return say("no step has such a value on the se scale")
        return None

    def _spans(self) -> tuple[Span | None, ...]:
        level = Span(min(self.level), max(self.level)) if self.level else None
        return level, self.rank, self.se, self.minutes

    def runs(self) -> list[Span]:
        """The levels asked for, as unbroken ranges."""
        firsts = sorted(one for one in self.level if one - 1 not in self.level)
        return list(map(Span, firsts, sorted(one for one in self.level if one + 1 not in self.level)))

    def levels(self) -> Span | None:
        """Levels beyond the ordinary come only when some target asks for them."""
        if self._is_graded or self.may_be_beyond or all(scale.kind != "points" for scale in self.scales):
            return self._spans()[0]
        least = self._least_level()
        return Span(1, _ORDINARY_LEVELS if least <= _ORDINARY_LEVELS else max(least, LEVELS - 1))

    def holds(self, rating: Rating) -> bool:
        figures = rating.level, rating.rank, rating.se, rating.minutes
        spans = self.levels(), *self._spans()[1:]
        met = all(span is None or span.holds(figure) for span, figure in zip(spans, figures, strict=True))
        return met and rating.status == Status.UNIQUE and (not self.level or rating.level in self.level)

    def is_hard_by_singles_alone(self, rating: Rating) -> bool:
        """Whoever orders a hard puzzle expects some technique, unless their other targets rule that out."""
        if not (self.level and self.shape.is_classic and (rating.level or 0) >= _HARD):
            return False
        families = registry.technique_families()
        if not rating.hardest or any(families[name] != "singles" for name in rating.techniques or ()):
            return False
        beyond = [rung for rung in self.allowed or registry.all_rungs() if rung.family != "singles"]
        own, usual = (cast(PointsScale, one) for one in (self._scale("points"), builtin_scale("points")))
        return (
            any(map(self.shape.has_use_for, beyond))
            and not (self.rank and self.rank.most <= _RANK_OF_SINGLES)
            and not (self.se and self.se.most < _SE_BEYOND_SINGLES)
            # On a publisher's own scale, even high levels may need only singles.
            and own.limits == usual.limits
        )

    def targets(self, levels: Span | None, beyond_singles: bool = False) -> list[_core.Target]:
        engine, targets = self.shape.engine, []
        singles = registry.ladder(registry.select("singles"), engine)
        if beyond_singles:
            targets.append(engine.Target.stuck_on(singles))
        if self.required:
            rungs = registry.all_rungs()
            groups = [[rungs.index(rung) for rung in group] for group in self.required]
            # Unless the order has a target on a scale, nothing harder than the required technique may occur.
            last = max(map(max, groups))
            if self._is_graded:
                beyond = self._rungs_beyond(levels)
                last = max([last, *(at for at, rung in enumerate(rungs) if rung not in beyond)])
            ladder = rungs[: last + 1]
            targets.append(
                engine.Target.path_using(registry.ladder(ladder, engine), groups, not self._is_graded)
            )
        if self.allowed is not None:
            targets.append(engine.Target.steps_on(registry.ladder(self.allowed, engine), _EVERY_STEP))
        if self.easy_start:
            targets.append(engine.Target.steps_on(singles, min(self.easy_start, _EVERY_STEP)))
        if levels:
            points, (least, most) = cast(PointsScale, self._scale("points")), levels.whole()
            targets.append(
                engine.Target.level_within(
                    points.model_in(engine), least, most, [0, *points.limits][least - 1]
                )
            )
        if self.rank:
            targets.append(
                engine.Target.grade_within(
                    cast(RankScale, self._scale("rank")).grader_in(engine), *self.rank.whole()
                )
            )
        figures = [self._points_target(self.points)] if self.points else []
        if self.se:
            tenths = ceil(10 * self.se.least - 1e-6), floor(10 * self.se.most + 1e-6)
            figures.append(
                engine.Target.grade_within(cast(ExplainerScale, self._scale("se")).grader, *tenths)
            )
        if self.minutes:
            figures.append(engine.Target.judged_by(self._excess_minutes))
        # Narrow ranges of all three are seldom met at once, so the search gains them one by one.
        return targets + ([engine.Target.in_turn(figures)] if self.points else figures)

    def _points_target(self, points: Span) -> _core.Target:
        scale, engine = cast(PointsScale, self._scale("points")), self.shape.engine
        rungs = [
            at for at, price in enumerate(scale.prices) if not self.hardest or price.rung in self.hardest
        ]
        highest = max(
            1 + bisect_left(scale.limits, points.most), *(one.floor for one in scale.prices[: rungs[-1] + 1])
        )
        return engine.Target.points_within(scale.model_in(engine), *points.whole(), rungs, highest)

    def _rungs_beyond(self, levels: Span | None) -> set[Rung]:
        prices = cast(PointsScale, self._scale("points")).prices if levels else []
        return {price.rung for price in prices if levels and price.floor > levels.most}

    def _excess_minutes(self, givens: bytes) -> int:
        figures = self._scale("minutes")._measure(registry.start(Grid(givens)), batch.limits(None)) or {}
        found, wanted = max(figures.get("minutes", 0), 0.01), cast(Span, self.minutes)
        if found > wanted.most:
            return ceil(30 * (1 - wanted.most / found))
        return -ceil(30 * (1 - found / wanted.least)) if found < wanted.least else 0


def _on_path(name: str) -> tuple[Rung, ...]:
    return tuple(rung for rung in registry.select([name]) if not rung.is_extra)


def _allowed(names: registry.Names) -> tuple[Rung, ...]:
    """A family leaves out its extras, unless it has nothing else, so that seeds keep their puzzles."""
    wanted = {rung for name in registry.split(names) for rung in _on_path(name) or registry.select([name])}
    return tuple(rung for rung in registry.select(names) if rung in wanted)


def _required(name: str) -> tuple[Rung, ...]:
    if not (rungs := _on_path(name)):
        raise OrderError(
            say(
                "{name} cannot be required, since the default path never uses it; it can only be allowed",
                name=name,
            )
        )
    return rungs


def _name(group: tuple[Rung, ...]) -> str:
    return group[0].technique if len({rung.technique for rung in group}) == 1 else group[0].family
