"""An order for Sudoku: its options, and the checks that need no search."""

import datetime
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from rizume.core.options import Use, option, words_in
from rizume.core.order import Maker, Order, how_many
from rizume.core.schema import FLAG, WORD, WORDS, text, whole
from rizume.errors import OptionError, OrderError, ParseError
from rizume.files.text import is_file
from rizume.sudoku.formats import Given, each_of, parse, read, read_text
from rizume.sudoku.formats.record import Record
from rizume.sudoku.generator.difficulty import Difficulty
from rizume.sudoku.generator.likeness import LikeMaker
from rizume.sudoku.generator.maker import Puzzle, SudokuMaker, short_fingerprint
from rizume.sudoku.generator.recipes import NAMES
from rizume.sudoku.generator.sample import Sample, labelled, read_sample
from rizume.sudoku.generator.series import SeriesMaker, first_day, week_of
from rizume.sudoku.generator.shape import RANDOM, Shape
from rizume.sudoku.generator.targets import Targets
from rizume.sudoku.model.grid import Grid, unplayed
from rizume.sudoku.rules.layout import LAYOUTS
from rizume.sudoku.scales import Scale
from rizume.wording import say, translatable

_MOST_DAYS = 3660

Earlier = Given | os.PathLike[str] | Puzzle
"""A puzzle, or a file of them."""


def _grids_in(text: str) -> Iterator[Grid]:
    for record in read_text(text) if text else ():
        if record.grid is None:
            raise ParseError(f"exclude: {record.error}")
        yield record.grid


@dataclass(frozen=True, kw_only=True)
class _Variant:
    size: int | None = option(
        None, whole(4, 25), "4, 6, 8, 9, 12, 16 or 25; with regions also 5 or 7.  [default: 9]"
    )
    diagonal: bool = option(
        False, FLAG, "Both long diagonals hold each digit once.", label=translatable("Diagonals")
    )
    regions: str | None = option(
        None, WORD, "Jigsaw regions, or new ones for each puzzle.", metavar="LETTERS|random"
    )
    rules: str | Sequence[str] | None = option(
        None, WORDS, "Variants, which may be combined.", choices=NAMES, label=translatable("Rules")
    )
    layout: str | None = option(
        None, WORD, "Overlapping grids.", choices=tuple(LAYOUTS), label=translatable("Overlapping grids")
    )


@dataclass(frozen=True)
class SudokuOrder(Targets, _Variant, Order):
    n: int | None = how_many(None, "How many.  [default: 1, or one for each pattern]")
    _: KW_ONLY
    exclude: Earlier | Iterable[Earlier] = option(
        (),
        text(),
        "Avoid these puzzles, and their disguises.",
        uses=~Use.SPEC,
        takes_files=True,
        from_text=_grids_in,
    )
    like: Sample | None = option(
        None,
        text(),
        "Resemble these puzzles in clues, symmetry, techniques and ratings, and repeat none.",
        takes_files=True,
        from_text=lambda text: list(read_text(text)),
        is_text=lambda value: "\n" in value,
    )
    label: str | None = option(
        None, WORD, "Follow only the puzzles of --like with this label.", metavar="TEXT"
    )
    from_: str | datetime.date | None = option(
        None,
        WORD,
        "Date the puzzles from this day on. Seven levels are then those of Monday to Sunday.",
        uses=~Use.SPEC,
        metavar="DATE",
    )
    days: int | None = option(None, whole(1, _MOST_DAYS), "How many days, with --from.", uses=~Use.SPEC)

    def __post_init__(self) -> None:
        # To a newcomer, killers and samurai are both just kinds of Sudoku.
        for name in words_in(self.rules):
            if name in LAYOUTS:
                raise OptionError(say("{name} goes under layout, not rules", name=name))
        if self.layout in NAMES:
            raise OptionError(say("{name} goes under rules, not layout", name=self.layout))
        super().__post_init__()

    def maker(self) -> Maker[Puzzle]:
        if self.from_ is None and self.days is None:
            return self._undated_maker()
        if self.from_ is None:
            raise OptionError(say("days needs a first day: give one with from"))
        if self.days and self.n not in (None, 1, self.days):
            raise OptionError(say("give days or n, not both"))
        days = self.days or (1 if self.n is None else self.n)
        start = first_day(self.from_, days)
        return SeriesMaker.of(
            self, start, days, week_of(self.level), lambda level: replace(self, level=level)._undated_maker()
        )

    def _undated_maker(self) -> SudokuMaker:
        if self.like is not None:
            return LikeMaker.of(self, self._models(), self._maker, self.jobs, self.timeout)
        if self.label is not None:
            raise OptionError(say("label needs a sample to pick from: give one with like"))
        scales = self.chosen_scales()
        names = words_in(self.rules)
        return self._maker(
            Shape.of(self.size, self.diagonal, self.regions, names, self.layout, self.timeout), scales
        )

    def _maker(self, shape: Shape, scales: tuple[Scale, ...]) -> SudokuMaker:
        difficulty = Difficulty.of(self, scales, shape)
        is_free = self.minimal or self.pattern is not None or self.like is not None
        symmetry = self.symmetry or ("none" if is_free else "half")
        clues, patterns = self.clues_in(shape, symmetry)
        basics = self.basics(max(1, len(patterns)) if self.n is None else self.n)
        return SudokuMaker(symmetry, clues, self.minimal, patterns, difficulty, **basics)

    @cached_property
    def _sample(self) -> list[Record]:
        if self.like is None:
            return []
        regions = None if (self.regions or "").strip().lower() == RANDOM else self.regions
        return read_sample(
            self.like, size=self.size, diagonal=self.diagonal, regions=regions, layout=self.layout
        )

    def _models(self) -> list[Grid]:
        if self.rules:
            raise OrderError(say("with like, the rules are those of the sample: leave out rules"))
        records = self._sample if self.label is None else labelled(self._sample, str(self.label))
        grids = [unplayed(record.grid) for record in records if record.grid]
        if any(grid.marks_are_clues for grid in grids):
            raise OrderError(say("the sample has a Sukaku, which cannot be generated"))
        stated = {
            "size": self.size,
            "diagonal": self.diagonal,
            "regions": self.regions,
            "layout": self.layout,
        }
        for geometry in dict.fromkeys(grid.geometry for grid in grids):
            own = geometry.size, geometry.diagonal, geometry.regions, geometry.layout.is_overlapping
            for (name, asked), value in zip(stated.items(), own, strict=True):
                if asked and (not value or (name == "size" and asked != value)):
                    raise OrderError(say("{name} does not agree with the sample", name=name))
        return grids

    def excluded(self) -> Iterator[int]:
        sample = filter(None, (record.grid for record in self._sample))
        return map(short_fingerprint, chain(_grids(self.exclude), sample))


def _grids(exclude: Earlier | Iterable[Earlier]) -> Iterator[Grid]:
    for item in each_of(exclude, os.PathLike, Puzzle):
        if isinstance(item, os.PathLike) or (isinstance(item, str) and _names_a_file(item)):
            for record in read(item):
                # An unreadable record stops the order: if it were skipped, its puzzle could be repeated.
                if record.grid is None and (record.line or Path(item).stat().st_size):
                    raise ParseError(
                        say(
                            "{cause}. Mend that record, or exclude the copy that `audit --clean` writes",
                            cause=f"{os.fspath(item)}: {record.error}",
                        )
                    )
                yield from filter(None, [record.grid])
        else:
            yield item.grid if isinstance(item, Puzzle) else parse(item)


def _names_a_file(text: str) -> bool:
    """Short text that is more than cells is a file's name, even if there is no such file."""
    return is_file(text) or (len(text) < 81 and bool(text.partition(" ")[0].strip(".0123456789")))
