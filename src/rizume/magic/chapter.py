"""Magic squares in a book."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rizume import magic
from rizume.core.order import Order
from rizume.magic import Completion, Square
from rizume.magic.levels import LEVELS, MAX_RATED, Move, level_of, moves
from rizume.magic.square import from_cells
from rizume.publish.chapter import ChapterType, Entry, Example, Lesson, UnfitError
from rizume.publish.figures import Figure
from rizume.wording import paragraph, say

_SEED, _WORKED_STEPS = 20, 3


class MagicChapter(ChapterType):
    has_prizes = True

    def order(self, **options: Any) -> Order:
        # The generator counts a turned square as new, but the book skips it as a repeat.
        return super().order(**options | {"n": 8 * options["n"]}, puzzle=True)

    def describe(self, entry: Entry, puzzle: Square, solved: Completion) -> None:
        assert solved.solution
        if not (blanks := puzzle.cells.count(0)):
            raise UnfitError(say("it has no empty cell"))
        extra = [say("pandiagonal")] * puzzle._rules.pandiagonal + [
            say("associative")
        ] * puzzle._rules.associative
        numbers = say("1 to {most} · sum {total}", most=puzzle.order**2, total=puzzle.magic_sum)
        entry.caption, entry.hardness = " · ".join([numbers, *extra]), (puzzle.order, blanks)
        entry.columns = {"puzzle": _on_one_line(puzzle), "solution": _on_one_line(solved.solution)}
        entry.rules, entry.hint = tuple(_rules(puzzle)), _hint(puzzle, solved.solution)
        entry.terms = entry.caption
        if puzzle.order <= MAX_RATED:
            entry.level = entry.grade = level_of(puzzle.cells, puzzle.order, puzzle._rules)

    def adapt(self, entry: Entry, options: Mapping[str, Any]) -> None:
        # Only a chapter ordered by level is sorted by it, so that other books keep their numbering.
        if "level" in options and entry.level:
            entry.caption = f"{say('Level {level}', level=entry.level)} · {entry.terms}"
            entry.hardness = entry.level, *entry.hardness
            entry.columns = {**entry.columns, "level": entry.level}

    def late_cells(self, entry: Entry) -> Sequence[tuple[tuple[int, int], int]]:
        square, solution = entry.puzzle, magic.parse(str(entry.columns["solution"])).cells
        solved = [move.cell for move in _moves(square)]
        stalled = [at for at, number in enumerate(square.cells) if not number and at not in solved]
        return [(_place(square, at), solution[at]) for at in reversed(solved + stalled)]

    def worked_example(self, entries: Sequence[Entry]) -> Lesson:
        made = next(magic.generate(4, level=1, seed=_SEED, jobs=1))
        square, cells, examples = made.square, made.square.cells, []
        for number, move in enumerate(_moves(square)[:_WORKED_STEPS], 1):
            assert move.line
            cells[move.cell] = move.number
            figure = self._filled(square, from_cells(cells, square._rules))
            figure.mark([_place(square, at) for at in move.line.cells])
            text = say(
                "The other shaded cells add up to {sum}, so the last holds {total} − {sum} = {number}.",
                sum=square.magic_sum - move.number,
                total=square.magic_sum,
                number=move.number,
            )
            examples.append(Example(figure, f"{number}. {text}"))
        last = say("Each new number opens the way to others, until the grid is full.")
        lead = [
            say("Here are the first steps of an easy puzzle."),
            say("Its sum is {total}.", total=square.magic_sum),
        ]
        return Lesson(
            self.kind.title(),
            paragraph(lead),
            [*examples, Example(self._filled(square, made.solution), last)],
        )

    def techniques(self, entries: Sequence[Entry]) -> list[Lesson]:
        most = max(entry.level or LEVELS for entry in entries)
        methods = (
            say("Where a line has one empty cell, take its other numbers from the sum."),
            say(
                "Where a line has two empty cells, list the pairs of unused numbers that make up the rest. "
                "A cell must suit every line through it, and each number must go somewhere."
            ),
            say("If no pair helps, do the same for the lines with three empty cells."),
            say("If that stalls too, try each choice for the cell that has fewest, until the sums break."),
        )
        return [Lesson(self.kind.title(), "\n\n".join(methods[:most]))]

    def _filled(self, square: Square, so_far: Square) -> Figure:
        return Figure(magic.draw(square, so_far), is_solution=True)


CHAPTER = MagicChapter


def _on_one_line(square: Square) -> str:
    return " / ".join(" ".join(map(str, row)) for row in square.rows)


def _place(square: Square, cell: int) -> tuple[int, int]:
    return cell // square.order + 1, cell % square.order + 1


def _moves(square: Square) -> list[Move]:
    return list(
        moves(square.cells, square.order, square._rules, LEVELS - 1 if square.order <= MAX_RATED else 1)
    )


def _rules(square: Square) -> Iterator[str]:
    yield say(
        "Fill the empty cells so that each of the numbers named above the square appears once, and every "
        "row, every column and both long diagonals add up to the sum given."
    )
    if square._rules.pandiagonal:
        yield say("In a pandiagonal square, the diagonals that wrap round the edges have that sum too.")
    if square._rules.associative:
        yield say(
            "In an associative square, cells opposite each other across the centre add up to "
            "one more than the largest number."
        )


def _hint(square: Square, solution: Square) -> str:
    """The number where adding up first fails. If it never does, the blank whose lines are emptiest."""
    cells, emptiness, stuck = square.cells, Counter[int](), None
    for move in _moves(square):
        if move.level > 1:
            stuck = move.cell
            break
        cells[move.cell] = move.number
    cells = cells if 0 in cells else square.cells
    for line in square._rules.lines(square.order):
        blanks = [cell for cell in line.cells if not cells[cell]]
        emptiness.update(dict.fromkeys(blanks, len(blanks)))
    cell = emptiness.most_common(1)[0][0] if stuck is None else stuck
    row, column = divmod(cell, square.order)
    return say(
        "Row {row}, column {column} holds {number}.",
        row=row + 1,
        column=column + 1,
        number=solution.cells[cell],
    )
