"""Sudoku in a book."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from rizume import sudoku
from rizume.core.kind import Kind
from rizume.core.order import Order
from rizume.core.record import Record
from rizume.errors import OptionError, ParseError
from rizume.publish.chapter import BookSettings, ChapterType, Entry, Lesson, UnfitError
from rizume.publish.figures import Figure
from rizume.sudoku import Grid, Rating, Status
from rizume.sudoku.auditor.checks import examine, other_scale_note, scale_for
from rizume.sudoku.formats.pdf.remarks import is_undrawn, remarks
from rizume.sudoku.formats.programs import puzzlink
from rizume.sudoku.formats.tables.spreadsheet import grid_cell
from rizume.sudoku.formats.variant import (
    LISTS,
    columns_of,
    list_in,
    read_list,
    shorthand_fields,
    with_rule_list,
)
from rizume.sudoku.model.geometry import added_rules, is_shorthand, rule_sentences, with_rules
from rizume.sudoku.pictures.printed import draw_puzzle, most_zoom, shaded_boxes
from rizume.sudoku.printing import hints, lessons
from rizume.sudoku.printing.variants import variant_name
from rizume.sudoku.reasoning.steps import Step
from rizume.sudoku.scales import choose
from rizume.sudoku.scales.rating import BANDS, band_name
from rizume.wording import listed, paragraph, say


class SudokuChapter(ChapterType):
    columns = ("size", "diagonal", "regions", "level", "minutes")
    has_prizes = True

    def __init__(self, kind: Kind, settings: BookSettings) -> None:
        super().__init__(kind, settings)
        self._scales = choose(None, settings.scale_files)

    def order(self, **options: Any) -> Order:
        scales = [one for one in self._scales if one.kind == "points" or one.kind in options]
        return super().order(**options, scale=scales)

    def read(self, source: Path | BinaryIO, **options: Any) -> Iterator[Record]:
        for record in super().read(source, **options):
            # A player's digits and notes are no part of the puzzle.
            if grid := record.puzzle:
                record.puzzle = replace(grid, placed=None, marks=grid.marks if grid.marks_are_clues else None)
            yield record

    def from_columns(self, columns: Mapping[str, str], **options: Any) -> Any:
        lists = {
            name: read_list(name, text) for name in LISTS if list_in(name, text := columns.get(name, ""))
        }
        stated = shorthand_fields(columns)
        if "grids" in lists:
            return Grid.from_json({"puzzle": columns["puzzle"], **stated, **lists})
        return with_rule_list(super().from_columns(columns, **stated), lists.get("rules", []))

    def figure(self, puzzle: Grid, solved: Any = None) -> Figure:
        if solved is None:
            boxes = [] if puzzle.marks is not None else shaded_boxes(puzzle.geometry)
            zoom = most_zoom(puzzle.geometry)
            return Figure(draw_puzzle(puzzle), boxes, zoomed=lambda: Figure(draw_puzzle(puzzle, zoom), boxes))
        # Cages, lines and dots would only crowd the small digits of an answer.
        geometry = puzzle.geometry
        plain = with_rules(geometry.size, tuple(filter(is_shorthand, geometry.rules)), geometry.grids)
        drawing = sudoku.draw(replace(puzzle, geometry=plain), solution=solved.solution, labels=False)
        return Figure(drawing, shaded_boxes(plain), is_solution=True)

    def entry(self, puzzle: Grid) -> Entry:
        points, *others = (one for one in self._scales if one.kind in ("points", "minutes"))
        scales = [scale_for(puzzle, points), *others]
        audited = examine(("", sudoku.Record(None, puzzle)), scales[0], self.settings.timeout).puzzle
        if audited.status != Status.UNIQUE:
            raise UnfitError(audited.findings[0].text)
        if audited.level is None:
            raise UnfitError(say("it has no empty cell"))
        rating, geometry = sudoku.rate(puzzle, scale=scales), puzzle.geometry
        overlaps = geometry.layout.is_overlapping
        return Entry(
            puzzle=puzzle,
            figure=self.figure(puzzle),
            answer=self.figure(puzzle, rating),
            level=rating.level,
            grade=BANDS.index(rating.band or "") + 1,
            minutes=_minutes(rating),
            variant=variant_name(puzzle),
            caption=_caption(rating),
            hardness=(overlaps * len(puzzle.givens), rating.level or 0, rating.points or 0),
            rules=tuple(_rules(puzzle, self.settings.hints)),
            remark="\n".join(remarks(geometry)),
            columns={
                "puzzle": grid_cell(puzzle),
                **columns_of(geometry),
                "level": rating.level,
                "minutes": rating.minutes,
                "solution": rating.solution,
            },
            hint=hints.hint(self._path(puzzle)) if self.settings.hints else "",
            url=puzzlink.write(puzzle) if _suits_puzzlink(puzzle) else "",
            warnings=(
                *(finding.text for finding in audited.findings),
                *[other_scale_note()] * (scales[0] is not points),
            ),
            is_large=overlaps or geometry.size > 12,
        )

    def late_cells(self, entry: Entry) -> Sequence[tuple[tuple[int, int], int]]:
        grid = entry.puzzle
        solution = Grid.from_json({"puzzle": entry.columns["solution"], **grid.geometry.to_json()})
        return hints.late_cells(self._path(grid), grid, solution.givens)

    def rules(self, entries: Sequence[Entry]) -> list[str]:
        size, *others = sizes = sorted({entry.puzzle.geometry.size for entry in entries})
        if not others:
            basic = say(
                "Fill each empty cell so that every row, every column and every block inside the thick lines "
                "holds each of the numbers 1 to {size} once.",
                size=size,
            )
        else:
            ranges = [say("1 to {size} in a {size}×{size} grid", size=one) for one in sizes]
            basic = say(
                "Fill each empty cell so that every row, every column and every block inside the thick lines "
                "holds each number once: {ranges}.",
                ranges=listed(ranges),
            )
        counted = [say("The hints number the blocks in reading order.")] * self.settings.hints
        return [basic, *super().rules(entries), *counted]

    def notes(self, captioned: Sequence[Entry]) -> list[str]:
        low, high = (pick(entry.level or 0 for entry in captioned) for pick in (min, max))
        notes = [say("The Sudoku run from level {low} to level {high}.", low=low, high=high)] * (low < high)
        if any(entry.minutes for entry in captioned):
            notes.append(say("Minutes are what a typical solver can expect."))
        return [paragraph(notes)]

    def worked_example(self, entries: Sequence[Entry]) -> Lesson:
        return lessons.worked_example(entries)

    def techniques(self, entries: Sequence[Entry]) -> list[Lesson]:
        return lessons.techniques(entries, self._path)

    def _path(self, grid: Grid) -> Sequence[Step]:
        return sudoku.explain(grid, short=True, timeout=self.settings.timeout).steps


CHAPTER = SudokuChapter


def _suits_puzzlink(grid: Grid) -> bool:
    try:
        return not grid.geometry.layout.is_overlapping and sudoku.parse(puzzlink.write(grid)) == grid
    except (OptionError, ParseError):
        return False


def _caption(rating: Rating) -> str:
    level = say("Level {level} · {band}", level=rating.level, band=band_name(rating.band or ""))
    minutes = _minutes(rating)
    return f"{level} · {say('{minutes} min', minutes=minutes)}" if minutes else level


def _minutes(rating: Rating) -> int | None:
    return None if rating.minutes is None else max(1, round(rating.minutes))


def _rules(grid: Grid, has_hints: bool) -> Iterator[str]:
    if grid.geometry.layout.is_overlapping:
        yield say(
            "Where grids overlap, each 9×9 grid follows these rules by itself, with the numbers 1 to 9. "
            "A block that lies in several grids counts for each of them."
        )
        if has_hints:
            yield say("The hints number overlapping grids by their top left corners, in reading order.")
    unseen = {rule.sentence(): rule.title() for rule in added_rules(grid.geometry) if is_undrawn(type(rule))}
    for sentence in rule_sentences(grid.geometry):
        if sentence in unseen:
            yield say(
                "Only where a puzzle names {rule}: {sentence}", rule=unseen[sentence], sentence=sentence
            )
        else:
            yield sentence
    if grid.marks_are_clues:
        yield say("Where a cell shows small numbers, it must take one of them.")
