"""Numberlink in a book."""

import math
from collections.abc import Iterator, Sequence

from rizume import numberlink
from rizume.numberlink import Board, Solution, lessons
from rizume.numberlink.reasoning.rating import LEVELS
from rizume.numberlink.reasoning.steps import Step
from rizume.numberlink.reasoning.techniques import TITLES
from rizume.publish.chapter import ChapterType, Entry, Lesson
from rizume.wording import paragraph, say


class NumberlinkChapter(ChapterType):
    def describe(self, entry: Entry, puzzle: Board, solved: Solution) -> None:
        fits_a_link, timeout = not (puzzle.blocked or puzzle.no_touch), self.settings.timeout
        text = numberlink.convert(puzzle, "url" if fits_a_link else "json").strip()
        rating = numberlink.rate(puzzle, timeout=timeout)
        rules = [
            say(
                "Join each pair of equal numbers with a line. Lines run through the centres of cells, "
                "across or down. They never cross or branch, and no cell holds two."
            )
        ]
        if puzzle.blocked:
            rules.append(say("No line enters a black cell."))
        if puzzle.must_fill:
            rules.append(say('Where a puzzle says "fill", the lines must pass through every cell.'))
        if puzzle.no_touch:
            rules.append(say('Where a puzzle says "no touching", no line may run beside itself.'))
        if self.settings.hints:
            rules.append(say("In the hints, r2c3 is the cell in row 2 and column 3."))
            first = [step.text for step in numberlink.hint(puzzle, timeout=timeout).steps]
            entry.hint = paragraph([*first, *_past_hardest(self._path(puzzle), solved)])
        # A board that cannot be rated in time is among the hardest.
        level = rating.level or LEVELS
        caption = say("Level {level} · {pairs} pairs", level=level, pairs=len(puzzle.ends))
        entry.terms = " · ".join([say("fill")] * puzzle.must_fill + [say("no touching")] * puzzle.no_touch)
        entry.caption = " · ".join(filter(None, [caption, entry.terms]))
        entry.level, entry.grade = level, (level + 1) // 2
        entry.hardness = level, math.inf if rating.points is None else rating.points
        entry.rules, entry.url = tuple(rules), text if fits_a_link else ""
        entry.columns = {"puzzle": text, "level": level}

    def worked_example(self, entries: Sequence[Entry]) -> Lesson:
        return lessons.worked_example()

    def techniques(self, entries: Sequence[Entry]) -> list[Lesson]:
        return lessons.techniques(entries, self._path)

    def _path(self, board: Board) -> Sequence[Step]:
        return numberlink.explain(board, timeout=self.settings.timeout).steps


CHAPTER = NumberlinkChapter


def _past_hardest(steps: Sequence[Step], solved: Solution) -> Iterator[str]:
    """Whose line takes the first cell that the hardest step leads to."""
    ladder = list(TITLES)
    hardest = max(range(len(steps)), key=lambda at: ladder.index(steps[at].technique), default=0)
    owners = {cell: label for label, path in (solved.paths or {}).items() for cell in path[1:-1]}
    drawn = {cell for step in steps[: max(1, hardest)] for link in step.links for cell in link}
    later = (cell for step in steps[hardest:] for link in step.links for cell in link)
    if cell := next((cell for cell in later if cell in owners and cell not in drawn), None):
        yield say(
            "Later on, the line of {label} passes through {cell}.",
            label=owners[cell],
            cell="r{}c{}".format(*cell),
        )
